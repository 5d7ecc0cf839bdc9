/* Draws scenes of random commands over random textures, at each screen width in turn. */
#pragma once

#include <stddef.h>

#include "device/gpu.h"
#include "dice.h"

enum {
    /* The first are in PAL. An emulator shows only those of its own standard. */
    EXERCISE_PAL_SCENES = 5,
    EXERCISE_SCENES = 20,
    EXERCISE_SHAPES = 160,
    EXERCISE_LIST_WORDS = EXERCISE_SHAPES * 20 + 16,
    /* Textures and palettes lie below the picture. */
    EXERCISE_TEXTURE_Y = 256,
};

typedef struct Exercise {
    Dice dice;
    uint32_t width;
    uint32_t *packet, *next;
    uint32_t list[EXERCISE_LIST_WORDS];
} Exercise;

static inline uint32_t exercise_roll(Exercise *exercise, uint32_t limit)
{
    return dice_below(&exercise->dice, limit);
}

static inline void exercise_put(Exercise *exercise, uint32_t word)
{
    *exercise->next++ = word;
}

/* The bits of `random` are random. */
static inline void exercise_put_random(Exercise *exercise, uint32_t word, uint32_t random)
{
    exercise_put(exercise, word | (dice_word(&exercise->dice) & random));
}

static inline void exercise_end_packet(Exercise *exercise, uint32_t link)
{
    *exercise->packet = (uint32_t)(exercise->next - exercise->packet - 1) << 24 | link;
    exercise->packet = exercise->next++;
}

/* The lower half of VRAM, in which one halfword in eight is transparent. */
static inline void gpu_exercise_upload(Exercise *exercise, Gpu *gpu)
{
    exercise->dice = 7;
    for (uint32_t y = EXERCISE_TEXTURE_Y; y < VRAM_HEIGHT; y++) {
        for (uint32_t i = 0; i < VRAM_WIDTH / 2; i++) {
            uint32_t word = dice_word(&exercise->dice);
            exercise->list[i] = (word & 0x30) == 0 ? word << 16 : word;
        }
        gpu_upload(gpu, (VramRect){0, (uint16_t)y, VRAM_WIDTH, 1}, exercise->list);
    }
}

static inline void exercise_settings(Exercise *exercise)
{
    exercise_put_random(exercise, GP0_DRAW_MODE | GP0_DRAW_TO_DISPLAY | 0x10, 0x33EF);
    exercise_put_random(exercise, GP0_TEXTURE_WINDOW, exercise_roll(exercise, 3) ? 0 : 0xFFFFF);
    exercise_put_random(exercise, GP0_MASK, exercise_roll(exercise, 4) ? 0 : 3);
    exercise_put_random(exercise, GP0_AREA_TOP_LEFT, exercise_roll(exercise, 4) ? 0 : 0xFC3F);
    exercise_put(exercise, GP0_AREA_BOTTOM_RIGHT | (SCREEN_HEIGHT - 1) << 10 |
                               (exercise->width - 1 - exercise_roll(exercise, 2) * 21));
    /* From -32 to 31 each way. */
    uint32_t x = exercise_roll(exercise, 64) - 32;
    uint32_t y = exercise_roll(exercise, 64) - 32;
    exercise_put(exercise, GP0_OFFSET | (y & 0x7FF) << 11 | (x & 0x7FF));
}

static inline void exercise_point(Exercise *exercise, uint32_t x, uint32_t y, uint32_t spread)
{
    x += exercise_roll(exercise, 2 * spread) - spread;
    y += exercise_roll(exercise, spread) - spread / 2;
    exercise_put(exercise, y << 16 | (x & 0xFFFF));
}

/* Texture coordinates, under a palette or else a page that is in the lower half. */
static inline void exercise_texel(Exercise *exercise, bool page)
{
    exercise_put_random(exercise, page ? 0x00100000 : 0x40000000, page ? 0x01EFFFFF : 0x3FFFFFFF);
}

/* The first of a scene are the largest, some beyond what the GPU draws, so that few are hidden. */
static inline void exercise_shape(Exercise *exercise, uint32_t number)
{
    uint32_t spread = number < 6 ? 760 : number < 24 ? 160 : number < 100 ? 40 : 5;
    uint32_t x = exercise_roll(exercise, exercise->width);
    uint32_t y = exercise_roll(exercise, SCREEN_HEIGHT);
    uint32_t kind = exercise_roll(exercise, 24);
    if (kind == 0) {
        exercise_put_random(exercise, GP0_FILL, 0xFFFFFF);
        exercise_put(exercise, y * 7 / 8 << 16 | x);
        exercise_put_random(exercise, 0, 0x1F003F);
        return;
    }
    bool polygon = kind > 4;
    exercise_put_random(exercise, polygon ? GP0_POLYGON : GP0_RECTANGLE, 0x1FFFFFFF);
    uint32_t command = exercise->next[-1];
    uint32_t corners = !polygon ? 1 : command & GP0_QUAD ? 4 : 3;
    for (uint32_t i = 0; i < corners; i++) {
        if (i > 0 && command & GP0_GOURAUD) {
            exercise_put_random(exercise, 0, 0xFFFFFF);
        }
        exercise_point(exercise, x, y, polygon ? spread : spread / 4 + 1);
        if (command & GP0_TEXTURED) {
            exercise_texel(exercise, i == 1);
        }
    }
    if (!polygon && (command >> 27 & 3) == 0) {
        exercise_put_random(exercise, 0, number < 24 ? 0x1FF03FF : 0x1F003F);
    }
}

static inline void gpu_exercise_draw(Exercise *exercise, Gpu *gpu, uint32_t scene)
{
    static const uint32_t widths[] = {320, 256, 368, 512, 640};
    exercise->width = widths[scene % 5];
    exercise->packet = exercise->list;
    exercise->next = exercise->list + 1;
    exercise_put_random(exercise, GP0_FILL, 0xFFFFFF);
    exercise_put(exercise, 0);
    exercise_put(exercise, SCREEN_HEIGHT << 16 | exercise->width);
    for (uint32_t i = 0; i < EXERCISE_SHAPES; i++) {
        exercise_settings(exercise);
        exercise_end_packet(exercise, gpu_link(exercise->next));
        exercise_shape(exercise, i);
        exercise_end_packet(exercise, gpu_link(exercise->next));
    }
    exercise_put(exercise, GP0_FINISHED);
    exercise_end_packet(exercise, GPU_LINK_END);
    gpu_set_mode(gpu, exercise->width, scene < EXERCISE_PAL_SCENES);
    gpu_draw(gpu, exercise->list, exercise->list);
    gpu_wait(gpu);
    gpu_show(gpu, 0);
}
