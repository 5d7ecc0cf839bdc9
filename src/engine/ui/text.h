/* Lays out and draws UTF-8, in the screen's pixels. Lines break at newlines, and when they are too
 * long at a space, after a hyphen, or failing both between any two characters. */
#pragma once

#include "engine/font.h"
#include "engine/ui/canvas.h"

typedef struct TextStyle {
    /* An imported font, with the section that it is in; or NULL for the built-in one. */
    const UiFont *font;
    const UiSection *section;
    const Texture *textures; /* that its glyphs are in */
    int32_t scale[2];
    int32_t pitch; /* from one line to the next */
    UiAlign align;
    UiEffect effect;
    uint32_t effect_color;
    int32_t reveal;      /* how many characters are drawn */
    int32_t single_line; /* the width of a text that is known to take one line, or 0 */
} TextStyle;

/* The built-in font at its own size. */
TextStyle text_plain_style(int32_t zoom);

/* The size of `text`, when its lines may be `width` long. Returns how many there are. */
int32_t text_measure(const TextStyle *style, const char *text, int32_t width, int32_t size[2]);

/* Wraps at `wrap`, and aligns each line within `area`, from its top. */
void text_draw(Canvas *canvas, const TextStyle *style, const char *text, int32_t wrap,
               const Area *area, uint32_t color);

/* The first character that the font lacks, or 0. */
uint32_t text_find_missing(const TextStyle *style, const char *text);
