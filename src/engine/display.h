/* Draw lists, and the two pictures in VRAM that they take turns to fill.
 *
 * Three things go on at once: the screen shows frame n - 1, the GPU draws frame n, and the CPU
 * builds the list of frame n + 1. A game frame is shown on time even if the CPU is not yet done
 * with the next, which then starts to be drawn late. So one slow frame can borrow whatever time
 * the GPU does not need. */
#pragma once

#include "device/gpu.h"

/* What every list holds besides its table: the packets that begin and end a frame. */
enum { DISPLAY_FIXED_WORDS = 12 };

/* An ordering table, followed by the packets that hang from it. Higher buckets are drawn first,
 * and within a bucket the packet added last. */
typedef struct DrawList {
    uint32_t *table;
    uint32_t buckets;
    uint32_t *next, *end; /* the room for packets */
    uint32_t triangles_drawn, triangles_dropped;
} DrawList;

typedef struct Display {
    const Devices *devices;
    uint32_t width;
    bool pal;
    uint32_t back;        /* the picture, 0 or 1, that the next list draws into */
    bool drawn;           /* the other one holds a picture that is yet to be shown... */
    uint32_t drawn_frame; /* ...of this game frame, or 0 */
    uint32_t last_flip;   /* in vertical blanks */
    uint32_t due;         /* the one at which that picture should be shown */
} Display;

void display_init(Display *display, const Devices *devices, uint32_t width, bool pal);

/* Starts a list in `size` bytes that the GPU is not reading, which clears the back picture. */
void display_begin(const Display *display, DrawList *list, uint32_t *memory, uint32_t size,
                   uint32_t buckets, uint32_t background);

/* Makes a list that has been begun draw over the back picture as it is. */
void display_keep_picture(const DrawList *list);

/* Changes the colour that a list clears its picture to. */
void display_set_background(const DrawList *list, uint32_t color);

/* Returns one more bucket, drawn before all of the table's; or NULL if the list is full. */
uint32_t *display_add_backdrop(DrawList *list);

/* Adds a packet of `words` to a bucket and returns them to fill, or NULL if the list is full. */
uint32_t *display_add(DrawList *list, uint32_t bucket, uint32_t words);

/* Shows the last picture as soon as it is drawn and `interval` vertical blanks have passed since
 * the one before, and starts drawing `list`. `frame` is 0 for anything but a game frame. */
void display_submit(Display *display, const DrawList *list, uint32_t interval, uint32_t frame);

/* Draws `list` and waits for it, without changing what is shown. Returns where it is. */
VramRect display_draw_aside(const Display *display, const DrawList *list);

/* Where the list that was submitted last draws. */
VramRect display_newest(const Display *display);
