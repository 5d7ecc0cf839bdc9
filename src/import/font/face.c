#include "import/font/face.h"

#include <ft2build.h>
#include FT_FREETYPE_H

/* FreeType counts in 64ths of a pixel. */
enum { PIXEL = 64 };

/* Four times the largest letter that can be asked for. A damaged one may take gigabytes. */
enum { LARGEST_OUTLINE = 512 * PIXEL };

struct Face {
    FT_Library library;
    FT_Face face;
    gboolean smooth;
    int stretch;
};

Face *face_open(GBytes *file, const FontSettings *settings, guint stretch)
{
    g_autoptr(Face) face = g_new0(Face, 1);
    face->smooth = settings->smooth;
    face->stretch = (int)stretch;
    gboolean usable =
        FT_Init_FreeType(&face->library) == 0 &&
        FT_New_Memory_Face(face->library, g_bytes_get_data(file, NULL),
                           (FT_Long)g_bytes_get_size(file), 0, &face->face) == 0 &&
        FT_IS_SCALABLE(face->face) && face->face->charmap != NULL &&
        FT_Set_Pixel_Sizes(face->face, (guint)settings->size * stretch, (guint)settings->size) == 0;
    return usable ? g_steal_pointer(&face) : NULL;
}

void face_free(Face *face)
{
    FT_Done_FreeType(face->library);
    g_free(face);
}

static int ascent(const Face *face)
{
    return (int)(face->face->size->metrics.ascender / PIXEL);
}

int face_line_height(const Face *face)
{
    return MAX(ascent(face) - (int)(face->face->size->metrics.descender / PIXEL), 1);
}

static Ink *ink_new(int width, int height, int left, int top, int advance)
{
    Ink *ink = g_malloc0(sizeof *ink + (gsize)width * (gsize)height);
    *ink = (Ink){width, height, left, top, advance};
    return ink;
}

/* Many fonts' own sign for a missing character is blank. */
static Ink *draw_box(const Face *face)
{
    int height = face->face->size->metrics.y_ppem * 3 / 4;
    int width = (height * 2 / 3 + 1) * face->stretch;
    Ink *ink =
        ink_new(width, height, face->stretch, ascent(face) - height, width + 2 * face->stretch);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            gboolean edge = MIN(y, height - 1 - y) == 0 || MIN(x, width - 1 - x) < face->stretch;
            ink->coverage[y * width + x] = edge ? 255 : 0;
        }
    }
    return ink;
}

Ink *face_draw(Face *face, gunichar code)
{
    if (code == 0) {
        return draw_box(face);
    }
    guint index = FT_Get_Char_Index(face->face, code);
    FT_Int32 hinting = face->smooth ? FT_LOAD_FORCE_AUTOHINT : FT_LOAD_TARGET_MONO;
    FT_GlyphSlot glyph = face->face->glyph;
    if (index == 0 || FT_Load_Glyph(face->face, index, FT_LOAD_NO_BITMAP | hinting) != 0 ||
        MAX(glyph->metrics.width, glyph->metrics.height) > LARGEST_OUTLINE ||
        FT_Render_Glyph(glyph, face->smooth ? FT_RENDER_MODE_NORMAL : FT_RENDER_MODE_MONO) != 0) {
        return NULL;
    }
    const FT_Bitmap *bitmap = &glyph->bitmap;
    Ink *ink =
        ink_new((int)bitmap->width, (int)bitmap->rows, glyph->bitmap_left,
                ascent(face) - glyph->bitmap_top, (int)((glyph->advance.x + PIXEL / 2) / PIXEL));
    for (int y = 0; y < ink->height; y++) {
        const guint8 *row = bitmap->buffer + y * bitmap->pitch;
        for (int x = 0; x < ink->width; x++) {
            ink->coverage[y * ink->width + x] =
                face->smooth ? row[x] : (row[x / 8] << x % 8 & 0x80 ? 255 : 0);
        }
    }
    return ink;
}

int face_kerning(const Face *face, gunichar left, gunichar right)
{
    FT_Vector shift = {0};
    FT_Get_Kerning(face->face, FT_Get_Char_Index(face->face, left),
                   FT_Get_Char_Index(face->face, right), FT_KERNING_DEFAULT, &shift);
    return (int)(shift.x / PIXEL);
}
