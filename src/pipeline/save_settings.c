#include "pipeline/save_settings.h"

#include <string.h>

#include "format/crc32.h"
#include "import/picture/picture.h"
#include "import/picture/quantize.h"
#include "project/assets.h"
#include "project/card_title.h"
#include "project/error.h"
#include "project/files.h"

enum { ICON_AREA = CARD_ICON_SIDE * CARD_ICON_SIDE };

static gboolean is_set(const char *text)
{
    return text != NULL && *text != '\0';
}

char *save_settings_new_id(void)
{
    return g_strdup_printf("TRGN-%05d%08X", g_random_int_range(1, 100000), g_random_int());
}

/* The save's name on a card. Only the project's name, region and ID count. */
static char *save_settings_file_name(const SaveSource *source)
{
    static const char *const prefixes[] = {
        [REGION_NTSC_U] = "BA",
        [REGION_NTSC_J] = "BI",
        [REGION_PAL] = "BE",
    };
    if (is_set(source->id)) {
        return g_strconcat(prefixes[source->region], source->id, NULL);
    }
    return g_strdup_printf("%sTRGN-00000%08X", prefixes[source->region],
                           crc32_update(0, source->project_name, strlen(source->project_name)));
}

static gboolean check_id(const char *id, GError **error)
{
    size_t length = strspn(id, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_");
    return (id[length] == '\0' && length <= SAVE_MAX_ID) ||
           error_set(error,
                     "save.id \"%s\" cannot name a file on a memory card; use up to %d letters, "
                     "digits, - and _",
                     id, SAVE_MAX_ID);
}

/* A pyramid seen from above: three faces that meet in the middle. */
static Raster *default_icon(void)
{
    static const RasterPixel faces[] = {
        {{255, 196, 64}, 255}, {{232, 88, 72}, 255}, {{56, 120, 216}, 255}};
    Raster *icon = raster_new(CARD_ICON_SIDE, CARD_ICON_SIDE);
    for (int y = 1; y < CARD_ICON_SIDE - 1; y++) {
        for (int x = 0; x < CARD_ICON_SIDE; x++) {
            int from_middle = ABS(2 * x + 1 - CARD_ICON_SIDE);
            if (7 * from_middle <= 8 * y) {
                int side = x >= CARD_ICON_SIDE / 2;
                icon->pixels[y * CARD_ICON_SIDE + x] = faces[from_middle < 3 * (y - 9) ? 2 : side];
            }
        }
    }
    return icon;
}

/* Writes one square of a strip, at the icon's size. */
static void fit_frame(const Raster *strip, guint frame, RasterPixel *pixels)
{
    guint side = MIN(strip->width, strip->height);
    guint left = strip->width > side ? frame * side : 0;
    guint top = strip->height > side ? frame * side : 0;
    g_autoptr(Raster) square = raster_new(side, side);
    for (guint y = 0; y < side; y++) {
        memcpy(&square->pixels[(gsize)y * side], raster_at(strip, left, top + y),
               side * sizeof(RasterPixel));
    }
    g_autoptr(Raster) fitted =
        raster_fit(square, CARD_ICON_SIDE, PICTURE_DEFAULTS.alpha_cutoff, raster_is_drawn(strip));
    for (guint i = 0; i < ICON_AREA; i++) {
        pixels[i] = *raster_at(fitted, i % CARD_ICON_SIDE * fitted->width / CARD_ICON_SIDE,
                               i / CARD_ICON_SIDE * fitted->height / CARD_ICON_SIDE);
    }
}

/* Returns the icon's frames, one above the other. */
static Raster *read_icon(const char *path, GError **error)
{
    g_autoptr(GBytes) file =
        files_read_up_to(path, asset_types[ASSET_PICTURE].most_megabytes, error);
    if (file == NULL) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    g_autoptr(Raster) strip = raster_decode(path, file, error);
    if (strip == NULL) {
        return NULL;
    }
    guint side = MIN(strip->width, strip->height);
    guint length = MAX(strip->width, strip->height);
    if (length % side != 0 || length / side > CARD_ICON_FRAMES) {
        error_set(error,
                  "%s: is %u by %u pixels; use a square picture, or two or three squares in a row",
                  path, strip->width, strip->height);
        return NULL;
    }
    Raster *icon = raster_new(CARD_ICON_SIDE, length / side * CARD_ICON_SIDE);
    for (guint frame = 0; frame < length / side; frame++) {
        fit_frame(strip, frame, &icon->pixels[frame * ICON_AREA]);
    }
    return icon;
}

static gboolean compile_icon(const char *path, CardFrame *cover, GError **error)
{
    g_autoptr(Raster) icon = is_set(path) ? read_icon(path, error) : default_icon();
    if (icon == NULL) {
        g_prefix_error(error, "save.icon: ");
        return FALSE;
    }
    g_autoptr(Quantized) quantized = quantize(icon, 4, FALSE);
    cover->title.icon_flag = (uint8_t)(CARD_ICON_FLAG + icon->height / CARD_ICON_SIDE);
    memcpy(cover->title.palette, quantized->palette, sizeof cover->title.palette);
    for (guint i = 0; i < raster_area(icon); i++) {
        cover[1 + i / ICON_AREA].bytes[i % ICON_AREA / 2] |=
            (uint8_t)(quantized->texels[i] << i % 2 * 4);
    }
    return TRUE;
}

static gboolean compile_title(const SaveSource *source, CardTitle *title, GError **error)
{
    memcpy(title->magic, "SC", sizeof title->magic);
    title->blocks = 1;
    if (!is_set(source->title)) {
        /* A project's name is not chosen for this, so it is made to fit. */
        card_title_encode(source->project_name, title, NULL);
        g_autofree char *shown = card_title_decode(title);
        return *shown != '\0' || card_title_encode("Saved game", title, error);
    }
    gboolean encoded = card_title_encode(source->title, title, error);
    g_prefix_error(error, "save.title ");
    return encoded;
}

gboolean save_settings_compile(const SaveSource *source, SaveSettings *settings, GError **error)
{
    memset(settings, 0, sizeof *settings);
    if (is_set(source->id) && !check_id(source->id, error)) {
        return FALSE;
    }
    g_autofree char *file_name = save_settings_file_name(source);
    g_strlcpy(settings->file_name, file_name, sizeof settings->file_name);
    settings->game_version = source->game_version;
    if (is_set(source->migration) && g_strlcpy(settings->migration, source->migration,
                                               sizeof settings->migration) > SAVE_MAX_MODULE) {
        return error_set(error,
                         "save.migration is over %d bytes long; give the module a shorter path",
                         SAVE_MAX_MODULE);
    }
    return compile_title(source, &settings->cover->title, error) &&
           compile_icon(source->icon, settings->cover, error);
}
