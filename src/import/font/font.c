#include "import/font/font.h"

#include <stdlib.h>

#include "import/font/face.h"
#include "project/error.h"

enum {
    /* The palette: clear, half transparent white, and then greys from black to white. */
    CLEAR,
    HALF,
    BLACK,
    WHITE = 15,
    /* A glyph keeps off its page's edges, where magnifying it takes more quads. */
    MARGIN = 1,
    LARGEST = UI_PIECE - 2 * MARGIN,
    /* Alphabets have kerning; the thousands of signs after them would take minutes to pair. */
    LAST_KERNED = 0x52F,
    MOST_PAGES = 32, /* all of VRAM */
};

GBytes *font_import(ImportJob *job, const FontSettings *settings, GError **error)
{
    g_autoptr(Face) face = face_open(job->source, settings, 1);
    if (face == NULL) {
        error_set(error,
                  "%s: this is not a TrueType or OpenType font with outlines for Unicode "
                  "characters; export or download it again",
                  job->path);
        return NULL;
    }
    return g_bytes_ref(job->source);
}

typedef struct Press {
    FontSheet *sheet;
    const FontSettings *settings;
    int stretch;
    guint16 texels[UI_PIECE][UI_PIECE]; /* of the page being filled */
    int x, y, right, bottom;
} Press;

static int coverage_at(const Ink *ink, int x, int y)
{
    return x >= 0 && y >= 0 && x < ink->width && y < ink->height ? ink->coverage[y * ink->width + x]
                                                                 : 0;
}

/* Whether a place is within the outline's width of the letter. */
static gboolean is_near(const Press *press, const Ink *ink, int x, int y)
{
    int reach = press->settings->outline;
    for (int down = -reach; down <= reach; down++) {
        for (int across = -reach * press->stretch; across <= reach * press->stretch; across++) {
            int sideways = (abs(across) + press->stretch - 1) / press->stretch;
            if (sideways * sideways + down * down <= reach * reach + reach &&
                coverage_at(ink, x + across, y + down) >= 96) {
                return TRUE;
            }
        }
    }
    return FALSE;
}

/* The GPU has no alpha. Over black, an edge can be any grey; elsewhere it is half there or not. */
static guint16 texel_at(const Press *press, const Ink *ink, int x, int y)
{
    const FontSettings *settings = press->settings;
    int coverage = coverage_at(ink, x, y);
    gboolean backed = settings->outline > 0 && is_near(press, ink, x, y);
    for (int step = 1; step <= settings->shadow; step++) {
        backed = backed || is_near(press, ink, x - step * press->stretch, y - step);
    }
    if (backed || coverage >= 168) {
        return (guint16)(backed ? BLACK + (coverage * (WHITE - BLACK) + 127) / 255 : WHITE);
    }
    return coverage >= 64 ? HALF : CLEAR;
}

static void finish_page(Press *press)
{
    guint16 palette[WHITE + 1] = {[HALF] = 0xFFFF};
    for (int i = BLACK; i <= WHITE; i++) {
        /* Pure black would be cut out. */
        palette[i] = (guint16)(0x421 * (1 + (i - BLACK) * 30 / (WHITE - BLACK)));
    }
    const Picture shape = {.width = (guint)press->right + MARGIN,
                           .height = (guint)press->bottom + MARGIN,
                           .bits = 4,
                           .palette_size = G_N_ELEMENTS(palette),
                           .palette = palette};
    g_ptr_array_add(press->sheet->pages, picture_from_texels(&shape, *press->texels, UI_PIECE));
    *press = (Press){.sheet = press->sheet, .settings = press->settings, .stretch = press->stretch};
}

/* Glyphs go left to right, on shelves. */
static void add_glyph(Press *press, gunichar code, const Ink *ink)
{
    int outline = press->settings->outline;
    int growth = ink->width > 0 ? 2 * outline + press->settings->shadow : 0;
    int width = MIN(ink->width + growth * press->stretch, LARGEST);
    int height = MIN(ink->height + growth, LARGEST);
    if (press->x + width > LARGEST) {
        press->x = 0;
        press->y = press->bottom - MARGIN;
    }
    if (press->y + height > LARGEST) {
        finish_page(press);
    }
    const UiGlyph glyph = {
        .code = code,
        .texture = (guint16)press->sheet->pages->len,
        .at = {(guint8)(press->x + MARGIN), (guint8)(press->y + MARGIN)},
        .size = {(guint8)width, (guint8)height},
        .offset = {(gint16)ink->left, (gint16)ink->top},
        .advance = (guint16)MAX(ink->advance + (ink->advance > 0) * outline * press->stretch, 0),
    };
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            press->texels[glyph.at[1] + y][glyph.at[0] + x] =
                texel_at(press, ink, x - outline * press->stretch, y - outline);
        }
    }
    g_array_append_val(press->sheet->glyphs, glyph);
    press->x += width;
    press->right = MAX(press->right, glyph.at[0] + width);
    press->bottom = MAX(press->bottom, glyph.at[1] + height);
}

static void add_kerning(FontSheet *sheet, const Face *face)
{
    UiGlyph *glyphs = (UiGlyph *)sheet->glyphs->data;
    guint count = 1;
    while (count < sheet->glyphs->len && glyphs[count].code <= LAST_KERNED) {
        count++;
    }
    for (guint left = 1; left < count && sheet->pairs->len + count <= G_MAXUINT16; left++) {
        glyphs[left].first_pair = (guint16)sheet->pairs->len;
        for (guint right = 1; right < count; right++) {
            const UiKerning pair = {
                (guint16)glyphs[right].code,
                (gint16)face_kerning(face, glyphs[left].code, glyphs[right].code)};
            if (pair.shift != 0) {
                g_array_append_val(sheet->pairs, pair);
                glyphs[left].pair_count++;
            }
        }
    }
}

FontSheet *font_draw_sheet(GBytes *artifact, const FontSettings *settings, const GArray *codes,
                           guint stretch)
{
    g_autoptr(Face) face = face_open(artifact, settings, stretch);
    FontSheet *sheet = g_new(FontSheet, 1);
    *sheet = (FontSheet){
        .glyphs = g_array_new(FALSE, FALSE, sizeof(UiGlyph)),
        .pairs = g_array_new(FALSE, FALSE, sizeof(UiKerning)),
        .pages = g_ptr_array_new_with_free_func((GDestroyNotify)picture_free),
        .line_height = (guint)(face_line_height(face) + 2 * settings->outline),
        .blended = settings->smooth,
    };
    g_autofree Press *press = g_new0(Press, 1);
    press->sheet = sheet;
    press->settings = settings;
    press->stretch = (int)stretch;
    for (guint i = 0; i <= codes->len && !sheet->too_large; i++) {
        gunichar code = i > 0 ? g_array_index(codes, gunichar, i - 1) : 0;
        g_autoptr(Ink) ink = face_draw(face, code);
        if (ink != NULL) {
            add_glyph(press, code, ink);
        }
        sheet->too_large = sheet->pages->len == MOST_PAGES;
    }
    finish_page(press);
    add_kerning(sheet, face);
    return sheet;
}

void font_sheet_free(FontSheet *sheet)
{
    g_array_unref(sheet->glyphs);
    g_array_unref(sheet->pairs);
    g_ptr_array_unref(sheet->pages);
    g_free(sheet);
}
