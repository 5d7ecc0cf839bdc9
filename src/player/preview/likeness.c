#include "player/preview/likeness.h"

#include "pipeline/ui/fonts.h"
#include "player/frontend/audition.h"
#include "player/preview/portrait.h"

#define PLATE 0xFF3A4150U

static guint32 texel_color(guint16 color)
{
    return color == 0 ? 0 : frame_color(color);
}

void likeness_of_picture(const Picture *picture, Frame *frame)
{
    frame_start(frame, (int)picture->width, (int)picture->height);
    for (guint i = 0; i < picture->width * picture->height; i++) {
        frame->pixels[i] =
            texel_color(picture_color(picture, i % picture->width, i / picture->width));
    }
}

static const UiGlyph *find_glyph(const FontSheet *sheet, gunichar code)
{
    guint i = sheet->glyphs->len - 1;
    while (i > 0 && g_array_index(sheet->glyphs, UiGlyph, i).code != code) {
        i--;
    }
    return &g_array_index(sheet->glyphs, UiGlyph, i);
}

static void stamp(const FontSheet *sheet, const UiGlyph *glyph, int left, int top, Frame *frame)
{
    for (guint i = 0; i < (guint)glyph->size[0] * glyph->size[1]; i++) {
        guint across = i % glyph->size[0];
        guint down = i / glyph->size[0];
        guint16 color = picture_color(sheet->pages->pdata[glyph->texture], glyph->at[0] + across,
                                      glyph->at[1] + down);
        int x = left + glyph->offset[0] + (int)across;
        int y = top + glyph->offset[1] + (int)down;
        gboolean is_half = sheet->blended && color & PICTURE_OPAQUE;
        if (color != 0 && x >= 0 && y >= 0 && x < frame->width && y < frame->height) {
            frame->pixels[y * frame->width + x] =
                is_half ? texel_color(color) >> 1 & 0x7F7F7F7F : texel_color(color);
        }
    }
}

/* Returns the size that the text takes. */
static Pixel set_text(const FontSheet *sheet, const char *text, int width, Frame *frame)
{
    enum { MARGIN = 2 };
    Pixel size = {0, MARGIN};
    int pen = MARGIN;
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        const UiGlyph *glyph = find_glyph(sheet, g_utf8_get_char(at));
        if (*at == '\n' || (pen > MARGIN && pen + glyph->advance + MARGIN > width)) {
            pen = MARGIN;
            size.y += sheet->line_height;
        }
        if (*at != '\n') {
            stamp(sheet, glyph, pen, (int)size.y, frame);
            pen += glyph->advance;
            size.x = MAX(size.x, pen);
        }
    }
    return (Pixel){size.x + MARGIN, size.y + sheet->line_height + MARGIN};
}

void likeness_of_font(GBytes *font, const FontSettings *settings, const char *text, int width,
                      Frame *frame)
{
    g_autoptr(GArray) codes = g_array_new(FALSE, FALSE, sizeof(gunichar));
    for (const char *at = text; *at != '\0'; at = g_utf8_next_char(at)) {
        g_array_append_vals(codes, &(gunichar){g_utf8_get_char(at)}, 1);
    }
    FontSheet *sheet = ui_fonts_draw(font, settings, codes, 1);
    Pixel size = set_text(sheet, text, width, &(Frame){0});
    frame_start(frame, (int)size.x, (int)size.y);
    set_text(sheet, text, width, frame);
    font_sheet_free(sheet);
}

/* Each pixel is the mean of a few samples, over `ground`. */
static void fit(const Frame *source, int size, guint32 ground, Frame *frame)
{
    enum { SAMPLES = 4 };
    int side = MAX(source->width, source->height);
    frame_start(frame, size, size);
    for (int i = 0; i < size * size; i++) {
        guint32 sums[2] = {0};
        for (int sample = 0; sample < SAMPLES * SAMPLES; sample++) {
            int x = (i % size * SAMPLES + sample % SAMPLES) * side / (size * SAMPLES) -
                    (side - source->width) / 2;
            int y = (i / size * SAMPLES + sample / SAMPLES) * side / (size * SAMPLES) -
                    (side - source->height) / 2;
            gboolean inside = x >= 0 && y >= 0 && x < source->width && y < source->height;
            guint32 pixel = inside ? source->pixels[y * source->width + x] : 0;
            pixel += pixel == 0 ? ground : pixel < FRAME_OPAQUE ? ground >> 1 & 0x7F7F7F7F : 0;
            sums[0] += pixel & 0xFF00FF;
            sums[1] += pixel >> 8 & 0xFF00FF;
        }
        frame->pixels[i] = (sums[0] / (SAMPLES * SAMPLES) & 0xFF00FF) |
                           (sums[1] / (SAMPLES * SAMPLES) & 0xFF00FF) << 8;
    }
}

/* Takes away the clear edges. */
static void trim(Frame *frame)
{
    int low[2] = {frame->width - 1, frame->height - 1};
    int high[2] = {0, 0};
    for (int i = 0; i < frame->width * frame->height; i++) {
        const int at[2] = {i % frame->width, i / frame->width};
        for (int axis = 0; axis < 2 && frame->pixels[i] != 0; axis++) {
            low[axis] = MIN(low[axis], at[axis]);
            high[axis] = MAX(high[axis], at[axis]);
        }
    }
    int width = MAX(high[0] - low[0], 0) + 1;
    int height = MAX(high[1] - low[1], 0) + 1;
    for (int i = 0; i < width * height; i++) {
        frame->pixels[i] = frame->pixels[(low[1] + i / width) * frame->width + low[0] + i % width];
    }
    frame->width = width;
    frame->height = height;
}

static void draw_wave(GBytes *sound, gboolean streaming, int size, Frame *frame)
{
    g_autofree float *peaks = g_new(float, (gsize)size);
    audition_peaks(sound, streaming, peaks, (guint)size);
    frame_start(frame, size, size);
    for (int i = 0; i < size * size; i++) {
        if (ABS(i / size - size / 2) <= (int)(peaks[i % size] * (float)size * 0.45F)) {
            frame->pixels[i] = FRAME_OPAQUE | likeness_sound_color(streaming);
        }
    }
}

void likeness_fitted(const Picture *picture, int size, Frame *frame)
{
    g_auto(Frame) whole = {0};
    likeness_of_picture(picture, &whole);
    fit(&whole, size, 0, frame);
}

bool likeness_thumbnail(Stock *stock, Painter *painter, const char *path, int size, Frame *frame)
{
    const Asset *asset = assets_find(stock->project->assets, path);
    const Content *content = asset != NULL ? project_content(stock->project, asset) : &(Content){0};
    g_autoptr(Preview) portrait = portrait_new(stock, path);
    g_auto(Frame) whole = {0};
    if (content->picture != NULL) {
        likeness_fitted(content->picture, size, frame);
    } else if (content->font != NULL) {
        likeness_of_font(content->font, &asset->settings.font, "Ag", G_MAXINT, &whole);
        fit(&whole, size, PLATE, frame);
    } else if (content->sound != NULL) {
        draw_wave(content->sound, project_is_track(asset), size, frame);
    } else if (portrait != NULL) {
        portrait_draw(painter, portrait, PORTRAIT_YAW, PORTRAIT_PITCH, 2 * size, 2 * size, &whole);
        trim(&whole);
        fit(&whole, size, 0, frame);
    }
    return !frame_is_blank(frame);
}
