#include "engine/notice.h"

#include "engine/fixed.h"
#include "engine/ui/text.h"

enum {
    BUCKETS = 2,
    /* Televisions hide the picture's edges. */
    MARGIN = 24,
    MESSAGE_BACKGROUND = 0x401810,
    MESSAGE_TOP = SCREEN_HEIGHT / 3,
    BANNER_MARGIN = 13,
    BANNER_HEIGHT = 40,
    TEXT_COLOR = 0xF0F0F0,
    BAR_WIDTH = 96,
    BAR_HEIGHT = 3,
    BAR_GAP = 2,
    GLINT_WIDTH = 8,
};

static void begin(Notice *notice, const Display *display, DrawList *list, Canvas *canvas,
                  uint32_t background)
{
    gpu_wait(display->devices->gpu);
    display_begin(display, list, notice->packets, NOTICE_SIZE, BUCKETS, background);
    canvas_begin(canvas, display, list, 1);
}

static Area safe_area(const Canvas *canvas)
{
    return canvas_inset((Area){{0, 0}, {canvas->width, SCREEN_HEIGHT}}, MARGIN * canvas->zoom,
                        MARGIN);
}

/* A glint runs along it, to show life while the drive seeks. */
static void draw_bar(Canvas *canvas, const LoadingSettings *settings, Area bar, int32_t progress,
                     uint32_t step)
{
    int32_t width = bar.size[0];
    int32_t glint = (int32_t)(step * 2 % (BAR_WIDTH - GLINT_WIDTH));
    canvas_set_pen(canvas, settings->track_color, UI_OPAQUE);
    canvas_fill(canvas, &bar);
    bar.size[0] = 1 + (width - 1) * progress / FIXED_ONE;
    canvas->color = settings->bar_color;
    canvas_fill(canvas, &bar);
    bar.at[0] += glint * canvas->zoom;
    bar.size[0] = GLINT_WIDTH * canvas->zoom;
    canvas_set_pen(canvas, settings->bar_color, UI_AVERAGE);
    canvas_fill(canvas, &bar);
}

static void draw_progress(const Notice *notice, Canvas *canvas, int32_t progress, uint32_t step)
{
    const LoadingSettings *settings = notice->loading;
    TextStyle style = text_plain_style(canvas->zoom);
    style.align = (UiAlign)(settings->anchor % 3);
    Area area = safe_area(canvas);
    int32_t size[2];
    text_measure(&style, settings->text, area.size[0], size);
    area.at[1] += (area.size[1] - size[1] - BAR_GAP - BAR_HEIGHT) * (settings->anchor / 3) / 2;
    text_draw(canvas, &style, settings->text, area.size[0], &area, settings->text_color);
    if (settings->bar) {
        int32_t width = BAR_WIDTH * canvas->zoom;
        const Area bar = {{area.at[0] + (area.size[0] - width) * (int32_t)style.align / 2,
                           area.at[1] + size[1] + BAR_GAP},
                          {width, BAR_HEIGHT}};
        draw_bar(canvas, settings, bar, progress, step);
    }
}

/* The next scene's textures may take all of VRAM, so the picture goes straight to the screen. */
static void paint_picture(Notice *notice, const Display *display, VramRect screen)
{
    const LoadingSettings *settings = notice->loading;
    uint32_t color = settings->background;
    uint32_t background = (color >> 3 & 31) | (color >> 11 & 31) << 5 | (color >> 19 & 31) << 10;
    uint32_t bits = settings->bits <= 8 ? settings->bits : 16;
    uint32_t width = (uint32_t)settings->width * settings->stretch;
    const uint16_t *palette = notice->picture;
    const uint16_t *texels = palette + loading_palette_size(settings);
    VramRect line = {(uint16_t)((screen.width - width) / 2),
                     (uint16_t)(screen.y + (SCREEN_HEIGHT - settings->height) / 2), (uint16_t)width,
                     1};
    gpu_wait(display->devices->gpu);
    for (uint32_t y = 0; y < settings->height; y++, line.y++, texels += loading_stride(settings)) {
        uint32_t pair = 0;
        for (uint32_t x = 0; x < width; x++) {
            uint32_t bit = (x >> (settings->stretch - 1)) * bits;
            uint32_t texel = (uint32_t)texels[bit / 16] >> bit % 16 & ((1U << bits) - 1);
            texel = bits < 16 ? palette[texel] : texel;
            texel = texel != 0 ? texel : background;
            pair = x % 2 == 0 ? texel : pair | texel << 16;
            notice->packets[x / 2] = pair;
        }
        gpu_upload(display->devices->gpu, line, notice->packets);
    }
}

void notice_show_loading(Notice *notice, Display *display, int32_t progress, uint32_t step)
{
    DrawList list;
    Canvas canvas;
    notice->painted = step > 0 ? notice->painted : 0;
    begin(notice, display, &list, &canvas, notice->loading->background);
    if (notice->painted < 2) {
        const Display before = *display;
        notice->painted++;
        display_submit(display, &list, 1, 0);
        if (notice->picture != NULL) {
            paint_picture(notice, display, display_newest(display));
        }
        begin(notice, &before, &list, &canvas, 0);
        display_keep_picture(&list);
        draw_progress(notice, &canvas, progress, step);
        display_draw_aside(&before, &list);
    } else {
        display_keep_picture(&list);
        draw_progress(notice, &canvas, progress, step);
        display_submit(display, &list, 1, 0);
    }
}

static void draw_message(Canvas *canvas, const char *text)
{
    /* Magnified letters would take more packets than there is room for. */
    const TextStyle style = text_plain_style(1);
    Area area = safe_area(canvas);
    area.at[1] = MESSAGE_TOP;
    text_draw(canvas, &style, text, area.size[0], &area, TEXT_COLOR);
}

void notice_draw_banner(const Display *display, DrawList *list, const char *message)
{
    Canvas canvas;
    canvas_begin(&canvas, display, list, 0);
    canvas_set_pen(&canvas, MESSAGE_BACKGROUND, UI_OPAQUE);
    canvas_fill(&canvas, &(Area){{0, MESSAGE_TOP - BANNER_MARGIN}, {canvas.width, BANNER_HEIGHT}});
    draw_message(&canvas, message);
    canvas_end(&canvas);
}

static void build_message(Notice *notice, const Display *display, DrawList *list, const char *text)
{
    Canvas canvas;
    notice->painted = 0;
    begin(notice, display, list, &canvas, MESSAGE_BACKGROUND);
    draw_message(&canvas, text);
}

void notice_show_message(Notice *notice, Display *display, const char *message)
{
    DrawList list;
    build_message(notice, display, &list, message);
    display_submit(display, &list, 1, 0);
}

void notice_show_now(Notice *notice, Display *display, const char *message)
{
    DrawList list;
    build_message(notice, display, &list, message);
    gpu_show(display->devices->gpu, display_draw_aside(display, &list).y);
}
