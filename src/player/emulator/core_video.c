#include "player/emulator/core_video.h"

#include "format/vram.h"

/* Beetle shows a whole television line, of 2,800 video clocks from clock 488 on, and for PAL the
 * 288 lines from line 20 on. Games start their picture at clock 608, and on PAL at line 43. */
enum {
    LINE_CLOCKS = 2800,
    LINE_START = 488,
    PICTURE_START = 608,
    PAL_LINES = 288,
    PAL_TOP = 43 - 20,
};

static const struct {
    uint32_t width, clocks_per_pixel;
} modes[] = {{256, 10}, {320, 8}, {368, 7}, {512, 5}, {640, 4}};

static VramRect picture_within(const CoreFrame *frame)
{
    VramRect picture = {0, 0, (uint16_t)frame->width, (uint16_t)frame->height};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        uint32_t clocks = modes[i].clocks_per_pixel;
        if (frame->width == LINE_CLOCKS / clocks) {
            picture.x = (uint16_t)(PICTURE_START / clocks - LINE_START / clocks);
            picture.width = (uint16_t)modes[i].width;
        }
    }
    if (frame->height == PAL_LINES) {
        picture.y = PAL_TOP;
        picture.height = SCREEN_HEIGHT;
    }
    return picture;
}

static uint16_t pack(uint32_t red, uint32_t green, uint32_t blue)
{
    return (uint16_t)((red & 31) | (green & 31) << 5 | (blue & 31) << 10);
}

void core_video_crop(const CoreFrame *frame, Screen *screen)
{
    VramRect picture = picture_within(frame);
    screen_resize(screen, picture.width, picture.height);
    uint16_t *to = screen->pixels;
    /* The sixth bit of green is below the console's five. */
    uint32_t spare = frame->format == RETRO_PIXEL_FORMAT_RGB565;
    for (uint32_t y = 0; y < picture.height; y++) {
        const void *row = (const uint8_t *)frame->pixels + (picture.y + y) * frame->pitch;
        for (uint32_t x = picture.x; x < picture.x + picture.width; x++) {
            if (frame->format == RETRO_PIXEL_FORMAT_XRGB8888) {
                uint32_t pixel = ((const uint32_t *)row)[x];
                *to++ = pack(pixel >> 19, pixel >> 11, pixel >> 3);
            } else {
                uint32_t pixel = ((const uint16_t *)row)[x];
                *to++ = pack(pixel >> (10 + spare), pixel >> (5 + spare), pixel);
            }
        }
    }
}
