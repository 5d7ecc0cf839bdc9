#include "engine/notice.h"

#include <string.h>

#include "engine/fixed.h"
#include "engine/font.h"

enum {
    BUCKETS = 2,
    /* Televisions hide the picture's edges. */
    MARGIN = 24,
    MESSAGE_BACKGROUND = 0x401810,
    TEXT_COLOR = 0xF0F0F0,
    TRACK_COLOR = 0x383030,
    BAR_COLOR = 0xF0C890,
};

static void begin(Notice *notice, const Display *display, DrawList *list, uint32_t background)
{
    gpu_wait(display->devices->gpu);
    display_begin(display, list, notice->packets, sizeof notice->packets, BUCKETS, background);
}

static void add_box(DrawList *list, uint32_t x, uint32_t y, uint32_t width, uint32_t color)
{
    const uint32_t height = 3;
    uint32_t *words = display_add(list, 1, 3);
    words[0] = GP0_RECTANGLE | color;
    words[1] = y << 16 | x;
    words[2] = height << 16 | width;
}

void notice_show_loading(Notice *notice, Display *display, int32_t progress, uint32_t step)
{
    const uint32_t width = 96;
    const uint32_t x = display->width - MARGIN - width;
    const uint32_t y = SCREEN_HEIGHT - MARGIN;
    DrawList list;
    begin(notice, display, &list, 0);
    font_draw(&list, 1, x, y - FONT_LINE_HEIGHT - 2, "Loading...", 7 + step / 12 % 4, TEXT_COLOR);
    add_box(&list, x, y, 1 + (width - 1) * (uint32_t)progress / FIXED_ONE, BAR_COLOR);
    add_box(&list, x, y, width, TRACK_COLOR);
    display_submit(display, &list, 1, 0);
}

/* How much of `text` to put on a line of `columns`, breaking at a space if there is one. */
static size_t line_length(const char *text, size_t columns)
{
    size_t length = strlen(text);
    if (length <= columns) {
        return length;
    }
    for (length = columns; length > 0 && text[length] != ' '; length--) {
    }
    return length > 0 ? length : columns;
}

static void build_message(Notice *notice, const Display *display, DrawList *list, const char *text)
{
    begin(notice, display, list, MESSAGE_BACKGROUND);
    for (uint32_t y = SCREEN_HEIGHT / 3; *text != '\0'; y += FONT_LINE_HEIGHT) {
        size_t length = line_length(text, (display->width - 2 * MARGIN) / FONT_ADVANCE);
        font_draw(list, 1, MARGIN, y, text, length, TEXT_COLOR);
        text += length + (text[length] == ' ');
    }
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
