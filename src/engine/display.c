#include "engine/display.h"

#include <stddef.h>

#include "device/clock.h"
#include "device/monitor.h"

enum { SETUP_WORDS = DISPLAY_FIXED_WORDS - 3 };

void display_init(Display *display, const Devices *devices, uint32_t width, bool pal)
{
    gpu_wait(devices->gpu);
    gpu_set_mode(devices->gpu, width, pal);
    *display = (Display){.devices = devices, .width = width, .pal = pal};
}

static VramRect picture(const Display *display, uint32_t index)
{
    return (VramRect){0, (uint16_t)(index * SCREEN_HEIGHT), (uint16_t)display->width,
                      SCREEN_HEIGHT};
}

/* The packet that is drawn first lies just after the table. */
static uint32_t *first_packet(const DrawList *list)
{
    return list->table + list->buckets;
}

void display_begin(const Display *display, DrawList *list, uint32_t *memory, uint32_t size,
                   uint32_t buckets, uint32_t background)
{
    uint32_t top = picture(display, display->back).y;
    gpu_clear_table(display->devices->gpu, memory, buckets);
    uint32_t *word = memory + buckets;
    *word++ = (uint32_t)SETUP_WORDS << 24 | gpu_link(&memory[buckets - 1]);
    *word++ = GP0_DRAW_MODE | GP0_DITHER | GP0_DRAW_TO_DISPLAY;
    *word++ = GP0_TEXTURE_WINDOW;
    *word++ = GP0_MASK;
    *word++ = GP0_AREA_TOP_LEFT | top << 10;
    *word++ = GP0_AREA_BOTTOM_RIGHT | (top + SCREEN_HEIGHT - 1) << 10 | (display->width - 1);
    *word++ = GP0_OFFSET | top << 11;
    *word++ = GP0_FILL | (background & 0xFFFFFF);
    *word++ = top << 16;
    *word++ = SCREEN_HEIGHT << 16 | display->width;

    memory[0] = gpu_link(word);
    *word++ = 1U << 24 | GPU_LINK_END;
    *word++ = GP0_FINISHED;
    *list = (DrawList){.table = memory, .buckets = buckets, .next = word, .end = memory + size / 4};
}

void display_keep_picture(const DrawList *list)
{
    /* The fill's three words end the first packet, which can simply be shorter. */
    *first_packet(list) -= 3U << 24;
}

void display_set_background(const DrawList *list, uint32_t color)
{
    first_packet(list)[SETUP_WORDS - 2] = GP0_FILL | (color & 0xFFFFFF);
}

uint32_t *display_add_backdrop(DrawList *list)
{
    uint32_t *first = first_packet(list);
    if (list->next == list->end) {
        return NULL;
    }
    *list->next = *first & GPU_LINK_END;
    *first = (*first & ~(uint32_t)GPU_LINK_END) | gpu_link(list->next);
    return list->next++;
}

uint32_t *display_add(DrawList *list, uint32_t bucket, uint32_t words)
{
    uint32_t *packet = list->next;
    if (list->end - packet <= (ptrdiff_t)words) {
        return NULL;
    }
    list->next += words + 1;
    *packet = words << 24 | list->table[bucket];
    list->table[bucket] = gpu_link(packet);
    return packet + 1;
}

/* Returns the vertical blank at which the newest picture reached the screen. */
static uint32_t flip(const Display *display, uint32_t interval)
{
    const Devices *devices = display->devices;
    uint32_t vblank = gpu_end_booking(devices->gpu);
    if (vblank != 0) {
        return vblank;
    }
    do {
        clock_wait_vblank(devices->clock);
        vblank = clock_vblanks(devices->clock);
    } while (vblank - display->last_flip < interval);
    if (display->drawn) {
        gpu_show(devices->gpu, display_newest(display).y);
    }
    return vblank;
}

void display_submit(Display *display, const DrawList *list, uint32_t interval, uint32_t frame)
{
    const Devices *devices = display->devices;
    gpu_wait(devices->gpu);
    display->last_flip = flip(display, interval);

    uint32_t gpu_cycles = gpu_drawing_cycles(devices->gpu);
    gpu_draw(devices->gpu, list->table, first_packet(list));
    if (display->drawn_frame != 0) {
        const uint32_t late =
            display->last_flip > display->due ? display->last_flip - display->due : 0;
        const MonitorShown shown = {late, gpu_cycles};
        monitor_write(devices->monitor, MONITOR_SHOWN, display->drawn_frame, &shown, sizeof shown);
    }
    display->drawn = true;
    display->drawn_frame = frame;
    display->back ^= 1;
    display->due = display->last_flip + interval;
    if (frame != 0) {
        gpu_book_show(devices->gpu, display_newest(display).y, display->due);
    }
}

VramRect display_draw_aside(const Display *display, const DrawList *list)
{
    gpu_draw(display->devices->gpu, list->table, first_packet(list));
    gpu_wait(display->devices->gpu);
    return picture(display, display->back);
}

VramRect display_newest(const Display *display)
{
    return picture(display, display->back ^ 1);
}
