#include "authoring/facts.h"

#include "format/limits.h"
#include "format/sector.h"
#include "import/sound/vag.h"
#include "pipeline/graphics/packer.h"
#include "pipeline/sound_bank.h"
#include "pipeline/ui/fonts.h"

enum { MOST_CLIPS_SHOWN = 100 };

char *facts_count(guint64 count)
{
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%" G_GUINT64_FORMAT, count);
    for (gssize at = (gssize)text->len - 3; at > 0; at -= 3) {
        g_string_insert_c(text, at, ',');
    }
    return g_string_free(text, FALSE);
}

char *facts_size(guint64 bytes)
{
    gboolean is_large = bytes >= 10 << 20;
    double size = (double)bytes / (is_large ? 1 << 20 : 1 << 10);
    g_autofree char *whole = facts_count((guint64)(size + 0.5));
    const char *unit = is_large ? "MB" : "KB";
    return bytes < 1024 ? g_strdup_printf("%u B", (guint)bytes)
           : size < 100 ? g_strdup_printf("%.1f %s", size, unit)
                        : g_strdup_printf("%s %s", whole, unit);
}

double facts_seconds(GBytes *sound, gboolean streaming)
{
    gsize sectors = g_bytes_get_size(sound) / sizeof(XaSound);
    return streaming ? (double)sectors * XA_SECTOR_FRAMES / XA_RATE
                     : (double)(vag_read(sound).count - 1) * ADPCM_RUN / vag_read(sound).rate;
}

/* Takes `value`. */
static void add(GPtrArray *facts, const char *name, char *value)
{
    g_ptr_array_add(facts, g_utf8_make_valid(name, -1));
    g_ptr_array_add(facts, value);
}

static void add_share(GPtrArray *facts, const char *name, guint64 bytes, guint64 limit)
{
    g_autofree char *count = facts_count(bytes);
    add(facts, name,
        g_strdup_printf("%s bytes (%.1f%%)", count, 100.0 * (double)bytes / (double)MAX(limit, 1)));
}

static void add_vram(GPtrArray *facts, const Project *project, const char *name, guint64 bytes)
{
    add_share(facts, name, bytes, packer_available_bytes((guint)project->settings->screen_width));
}

static guint vram_of(const Picture *picture)
{
    return 2 * (picture_stride(picture) * picture->height + picture->palette_size);
}

static void describe_picture(GPtrArray *facts, const Project *project, const Picture *picture)
{
    add(facts, "Size", g_strdup_printf("%u × %u texels", picture->width, picture->height));
    add(facts, "Depth",
        picture->palette_size > 0
            ? g_strdup_printf("%u bits, %u colours", picture->bits, picture->palette_size)
            : g_strdup("15 bits, no palette"));
    add_vram(facts, project, "VRAM", vram_of(picture));
    if (picture->whole != NULL) {
        add(facts, "Drawn flat",
            g_strdup_printf("%u × %u texels", picture->whole->width, picture->whole->height));
        add_vram(facts, project, "VRAM, flat", vram_of(picture->whole));
    }
}

static void describe_sound(GPtrArray *facts, const Project *project, const Asset *asset,
                           GBytes *sound)
{
    double seconds = facts_seconds(sound, project_is_track(asset));
    add(facts, "Length",
        seconds < 60 ? g_strdup_printf("%.2f s", seconds)
                     : g_strdup_printf("%d min %d s", (int)seconds / 60, (int)seconds % 60));
    g_autofree char *rate = facts_count(project_is_track(asset) ? XA_RATE : vag_read(sound).rate);
    if (project_is_track(asset)) {
        add(facts, "Format", g_strdup_printf("CD-XA, %s Hz, stereo", rate));
        add(facts, "Sound RAM", g_strdup("None; it streams"));
        add(facts, "Disc", facts_size(g_bytes_get_size(sound) / sizeof(XaSound) * sizeof(Sector)));
    } else {
        const SoundBank bank = {.clips = &(SoundBankClip){asset->path, sound}, .clip_count = 1};
        add(facts, "Format",
            g_strdup_printf("ADPCM, %s Hz, mono%s", rate,
                            asset->settings.sound.loop ? ", looped" : ""));
        add_share(facts, "Sound RAM", sound_bank_bytes(&bank),
                  (guint64)project->settings->budgets.sound);
    }
}

static void describe_font(GPtrArray *facts, const Project *project, const Asset *asset,
                          GBytes *font)
{
    g_autoptr(GArray) codes = g_array_new(FALSE, FALSE, sizeof(gunichar));
    FontSheet *sheet = ui_fonts_draw(font, &asset->settings.font, codes,
                                     (guint)ui_zoom((uint32_t)project->settings->screen_width));
    guint bytes = 0;
    for (guint i = 0; i < sheet->pages->len; i++) {
        bytes += vram_of(sheet->pages->pdata[i]);
    }
    add(facts, "Line height", g_strdup_printf("%u pixels", sheet->line_height));
    add(facts, "Characters",
        g_strdup_printf("%u, and those that a scene's texts use", sheet->glyphs->len - 1));
    add_vram(facts, project, "VRAM, at least", bytes);
    font_sheet_free(sheet);
}

static const Picture *find_picture(void *user, const char *path)
{
    const Project *project = user;
    const Asset *asset = assets_find(project->assets, path);
    return asset != NULL ? project_content(project, asset)->picture : NULL;
}

static void measure_model(GPtrArray *facts, const Project *project, const Asset *asset,
                          GraphicsCache *cache)
{
    g_autoptr(Graphics) graphics = graphics_new(cache, (guint)project->settings->screen_width, TRUE,
                                                find_picture, (void *)project);
    g_autoptr(GError) error = NULL;
    int mesh = graphics_add_mesh(graphics, asset->path, project_content(project, asset)->model,
                                 NULL, &error);
    g_autoptr(GraphicsFiles) files =
        mesh >= 0 ? graphics_finish(graphics, asset->path, &error) : NULL;
    if (files == NULL) {
        const char *said = report_about(error->message, asset->path, &(int){0});
        add(facts, "Does not fit", g_utf8_make_valid(said != NULL ? said : error->message, -1));
        return;
    }
    add_share(facts, "RAM, when lit", g_array_index(files->meshes, GraphicsMesh, mesh).bytes,
              LIMIT_GAME_MEMORY);
    add_vram(facts, project, "VRAM", files->vram_used);
}

static void describe_model(GPtrArray *facts, const Project *project, const Asset *asset,
                           GraphicsCache *cache)
{
    const Model *model = project_content(project, asset)->model;
    guint64 triangles = 0;
    for (guint i = 0; i < model->part_count; i++) {
        triangles += model->parts[i].triangle_count;
    }
    Bounds bounds = model_bounds(model);
    Triple size = triple_subtract(bounds.high, bounds.low);
    add(facts, "Triangles", facts_count(triangles));
    add(facts, "Materials", facts_count(model->part_count));
    add(facts, "Size", g_strdup_printf("%.2f × %.2f × %.2f m", size.x, size.y, size.z));
    measure_model(facts, project, asset, cache);
    const ModelSkeleton *skeleton = &model->skeleton;
    add(facts, "Clips",
        skeleton->clip_count > 0
            ? g_strdup_printf("%zu, on %zu bones", skeleton->clip_count, skeleton->bone_count - 1)
            : g_strdup("None"));
    for (gsize i = 0; i < MIN(skeleton->clip_count, MOST_CLIPS_SHOWN); i++) {
        g_autofree char *name = g_strconcat("    ", skeleton->clips[i].name, NULL);
        add(facts, name, g_strdup_printf("%.2f s", skeleton->clips[i].length));
    }
}

GPtrArray *facts_of(const Project *project, const Asset *asset, GraphicsCache *cache)
{
    GPtrArray *facts = g_ptr_array_new_with_free_func(g_free);
    const Content *content = project_content(project, asset);
    if (content->picture != NULL) {
        describe_picture(facts, project, content->picture);
    } else if (content->sound != NULL) {
        describe_sound(facts, project, asset, content->sound);
    } else if (content->font != NULL) {
        describe_font(facts, project, asset, content->font);
    } else if (content->model != NULL) {
        describe_model(facts, project, asset, cache);
    } else if (content->script != NULL) {
        add_share(facts, "RAM", g_bytes_get_size(content->script->bytecode), LIMIT_GAME_MEMORY);
    }
    return facts;
}
