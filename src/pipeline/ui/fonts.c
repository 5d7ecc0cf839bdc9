#include "pipeline/ui/fonts.h"

#include <string.h>

#include "engine/ui/text.h"
#include "pipeline/blob.h"

typedef struct SceneFont {
    const Asset *asset;
    int size;
    GArray *codes; /* gunichar */
    FontSheet *sheet;
} SceneFont;

static const struct {
    FontSet set;
    gunichar first, last;
} set_ranges[] = {
    {FONT_SET_DIGITS, '+', ':'},     {FONT_SET_DIGITS, '%', '%'},
    {FONT_SET_ASCII, ' ', '~'},      {FONT_SET_LATIN_1, ' ', '~'},
    {FONT_SET_LATIN_1, 0xA0, 0xFF},  {FONT_SET_LATIN_EXTENDED, 0x100, 0x17F},
    {FONT_SET_GREEK, 0x384, 0x3CE},  {FONT_SET_CYRILLIC, 0x400, 0x45F},
    {FONT_SET_KANA, 0x3001, 0x3002}, {FONT_SET_KANA, 0x3041, 0x30FF},
};

static void scene_font_free(void *data)
{
    SceneFont *font = data;
    g_array_unref(font->codes);
    g_clear_pointer(&font->sheet, font_sheet_free);
    g_free(font);
}

static int size_of(const TextSource *source)
{
    return source->size > 0 ? MAX(source->size, 6) : source->font->settings.font.size;
}

static guint find_font(const UiWorkspace *workspace, const TextSource *source)
{
    for (guint i = 0; i < workspace->fonts->len; i++) {
        const SceneFont *font = workspace->fonts->pdata[i];
        if (font->asset == source->font && font->size == size_of(source)) {
            return i;
        }
    }
    return UI_NONE;
}

static void add_text(GArray *codes, const char *text)
{
    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    for (const char *at = composed; at != NULL && *at != '\0'; at = g_utf8_next_char(at)) {
        g_array_append_vals(codes, &(gunichar){g_utf8_get_char(at)}, 1);
    }
}

/* Which string goes to which Text cannot be known, so each font gets them all. */
static void add_scripts(const SceneBuild *build, GArray *codes)
{
    gboolean cased = g_hash_table_contains(build->strings, "upper") ||
                     g_hash_table_contains(build->strings, "lower");
    GHashTableIter strings;
    void *string = NULL;
    for (g_hash_table_iter_init(&strings, build->strings);
         g_hash_table_iter_next(&strings, &string, NULL);) {
        g_autofree char *valid = g_utf8_make_valid(string, -1);
        g_autofree char *upper = g_ascii_strup(valid, -1);
        g_autofree char *lower = g_ascii_strdown(valid, -1);
        add_text(codes, valid);
        add_text(codes, cased ? upper : "");
        add_text(codes, cased ? lower : "");
    }
}

static int compare_codes(const void *a, const void *b)
{
    return (int)*(const gunichar *)a - (int)*(const gunichar *)b;
}

FontSheet *ui_fonts_draw(GBytes *font, const FontSettings *settings, GArray *codes, guint stretch)
{
    add_text(codes, " ");
    for (size_t i = 0; i < G_N_ELEMENTS(set_ranges); i++) {
        for (gunichar code = set_ranges[i].first; code <= set_ranges[i].last; code++) {
            g_array_append_vals(codes, &code, (guint)(settings->sets >> set_ranges[i].set & 1));
        }
    }
    g_array_sort(codes, compare_codes);
    guint count = 0;
    for (guint i = 0; i < codes->len; i++) {
        gunichar code = g_array_index(codes, gunichar, i);
        if (code >= ' ' && (count == 0 || code != g_array_index(codes, gunichar, count - 1))) {
            g_array_index(codes, gunichar, count++) = code;
        }
    }
    g_array_set_size(codes, count);
    return font_draw_sheet(font, settings, codes, stretch);
}

static void draw_font(SceneBuild *build, SceneFont *font)
{
    FontSettings settings = font->asset->settings.font;
    settings.size = font->size;
    if (g_hash_table_contains(build->strings, "SetText")) {
        add_scripts(build, font->codes);
    }
    font->sheet =
        ui_fonts_draw(project_content(build->project, font->asset)->font, &settings, font->codes,
                      (guint)ui_zoom((uint32_t)build->project->settings->screen_width));
    if (font->sheet->too_large) {
        report_error(build->report,
                     "%s:1: %u characters of %s at size %d need more than all of VRAM; use fewer, "
                     "or a smaller size",
                     build->asset->path, font->codes->len, font->asset->path, font->size);
        g_array_set_size(font->sheet->glyphs, 0);
        return;
    }
    scene_build_hold(build, FILE_TEXTURES, font->asset);
    for (guint i = 0; i < font->sheet->glyphs->len; i++) {
        guint16 *texture = &g_array_index(font->sheet->glyphs, UiGlyph, i).texture;
        *texture = (guint16)graphics_add_texture(build->graphics, font->asset->path,
                                                 font->sheet->pages->pdata[*texture]);
    }
}

void ui_fonts_prepare(SceneBuild *build)
{
    UiWorkspace *workspace = build->workspaces[SECTION_UI];
    workspace->fonts = g_ptr_array_new_with_free_func(scene_font_free);
    for (guint i = 0; i < build->items->len; i++) {
        const TextSource *source = scene_build_item(build, i)->source->components[COMPONENT_TEXT];
        if (source == NULL || source->font == NULL ||
            project_content(build->project, source->font)->font == NULL) {
            continue;
        }
        if (find_font(workspace, source) == UI_NONE) {
            const SceneFont font = {source->font, size_of(source),
                                    g_array_new(FALSE, FALSE, sizeof(gunichar)), NULL};
            g_ptr_array_add(workspace->fonts, g_memdup2(&font, sizeof font));
        }
        const SceneFont *font = workspace->fonts->pdata[find_font(workspace, source)];
        add_text(font->codes, source->text);
        add_text(font->codes, source->characters);
    }
    for (guint i = 0; i < workspace->fonts->len; i++) {
        draw_font(build, workspace->fonts->pdata[i]);
    }
}

gunichar ui_fonts_missing(const char *text)
{
    const TextStyle style = text_plain_style(1);
    return text_find_missing(&style, text);
}

static gunichar find_missing(const SceneFont *font, const char *text)
{
    if (font->sheet->too_large) {
        return 0;
    }
    const UiFont header = {.glyphs.count = font->sheet->glyphs->len};
    /* Only the codes, since the pairs that glyphs point to are in no section yet. */
    g_autofree UiGlyph *glyphs = g_new0(UiGlyph, header.glyphs.count);
    for (guint i = 0; i < header.glyphs.count; i++) {
        glyphs[i].code = g_array_index(font->sheet->glyphs, UiGlyph, i).code;
    }
    return text_find_missing(&(TextStyle){.font = &header, .section = (void *)glyphs}, text);
}

guint16 ui_fonts_choose(Making *making, const TextSource *source, const char *text)
{
    const UiWorkspace *workspace = making->scene->workspaces[SECTION_UI];
    guint index = source->font != NULL ? find_font(workspace, source) : UI_NONE;
    gunichar missing = index != UI_NONE       ? find_missing(workspace->fonts->pdata[index], text)
                       : source->font == NULL ? ui_fonts_missing(text)
                                              : 0;
    if (missing != 0) {
        char shown[8] = "";
        g_unichar_to_utf8(missing, shown);
        report_warning(making->scene->report,
                       "%s:%d: object \"%s\": %s has no \"%s\" (U+%04X), so a box is drawn; use a "
                       "font file that has it",
                       making->item->file->path, source->line, making->item->source->name,
                       source->font != NULL ? source->font->path : "the built-in font", shown,
                       missing);
    }
    return (guint16)index;
}

FileTable ui_fonts_write(const UiWorkspace *workspace, GByteArray *section)
{
    g_autofree UiFont *fonts = g_new(UiFont, workspace->fonts->len);
    for (guint i = 0; i < workspace->fonts->len; i++) {
        const FontSheet *sheet = ((const SceneFont *)workspace->fonts->pdata[i])->sheet;
        fonts[i].glyphs =
            blob_add(section, sheet->glyphs->data, sheet->glyphs->len, sizeof(UiGlyph));
        fonts[i].pairs =
            blob_add(section, sheet->pairs->data, sheet->pairs->len, sizeof(UiKerning));
        fonts[i].line_height = (guint16)sheet->line_height;
        fonts[i].blended = (guint16)sheet->blended;
    }
    return blob_add(section, fonts, workspace->fonts->len, sizeof *fonts);
}
