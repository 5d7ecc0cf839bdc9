/* Pictures of imported assets, as the console will have them. Any thread may make one. What is not
 * drawn is clear, and colours are premultiplied. */
#pragma once

#include "player/preview/painter.h"

/* Of a waveform. */
static inline guint32 likeness_sound_color(gboolean streaming)
{
    return streaming ? 0x4FB286 : 0xE8A033;
}

/* A pixel for each texel. */
void likeness_of_picture(const Picture *picture, Frame *frame);

/* Enlarged or shrunk to fit a square of `size` pixels. */
void likeness_fitted(const Picture *picture, int size, Frame *frame);

/* `text` as the game would draw it, wrapped at `width` pixels. */
void likeness_of_font(GBytes *font, const FontSettings *settings, const char *text, int width,
                      Frame *frame);

/* A square of `size` pixels. Returns false if the asset is missing or broken, or its kind has none.
 */
bool likeness_thumbnail(Stock *stock, Painter *painter, const char *path, int size, Frame *frame);
