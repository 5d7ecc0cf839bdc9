/* The TIM file (psx-spx: CDROM File Video Texture Image TIM/PXL/CLT). */
#include "import/picture/picture.h"

#include "format/vram.h"

enum {
    TIM_MAGIC = 0x10,
    TIM_HAS_PALETTE = 8,
    TIM_SECTION_HEADER = 12,
    /* A place in VRAM that two pictures of any screen width leave free. */
    TIM_X = 640,
    TIM_PALETTE_Y = 2 * SCREEN_HEIGHT,
};

static void put_halfword(GByteArray *file, guint value)
{
    const guint8 bytes[] = {(guint8)value, (guint8)(value >> 8)};
    g_byte_array_append(file, bytes, sizeof bytes);
}

static void put_word(GByteArray *file, guint value)
{
    put_halfword(file, value);
    put_halfword(file, value >> 16);
}

static void put_section_header(GByteArray *file, guint y, guint width, guint height)
{
    put_word(file, TIM_SECTION_HEADER + 2 * width * height);
    put_halfword(file, TIM_X);
    put_halfword(file, y);
    put_halfword(file, width);
    put_halfword(file, height);
}

static guint tim_color(guint16 color)
{
    return color == PICTURE_OPAQUE ? color : color & (PICTURE_OPAQUE - 1U);
}

GBytes *picture_to_tim(const Picture *picture)
{
    GByteArray *file = g_byte_array_new();
    gboolean indexed = picture->bits != 15;
    put_word(file, TIM_MAGIC);
    put_word(file, indexed ? picture->bits / 8 | TIM_HAS_PALETTE : 2);
    if (indexed) {
        put_section_header(file, TIM_PALETTE_Y, 1U << picture->bits, 1);
        for (guint i = 0; i < 1U << picture->bits; i++) {
            put_halfword(file, i < picture->palette_size ? tim_color(picture->palette[i]) : 0);
        }
    }
    guint stride = picture_stride(picture);
    put_section_header(file, 0, stride, picture->height);
    for (guint i = 0; i < stride * picture->height; i++) {
        put_halfword(file, indexed ? picture->rows[i] : tim_color(picture->rows[i]));
    }
    return g_byte_array_free_to_bytes(file);
}
