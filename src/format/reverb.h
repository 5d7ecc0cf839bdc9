/* The reverb presets that a scene may choose from. */
#pragma once

#include <stdint.h>

typedef enum Reverb {
    REVERB_NONE,
    REVERB_ROOM,
    REVERB_STUDIO_SMALL,
    REVERB_STUDIO_MEDIUM,
    REVERB_STUDIO_LARGE,
    REVERB_HALL,
    REVERB_HALF_ECHO,
    REVERB_SPACE_ECHO,
    REVERB_CHAOS_ECHO,
    REVERB_DELAY,
    REVERB_COUNT,
} Reverb;

/* As a scene file spells them, and then NULL. */
extern const char *const reverb_names[REVERB_COUNT + 1];

/* The SPU's reverb registers, in order (psx-spx: SPU Reverb Registers). Where a place in the work
 * area has two, the right side's follows the left's. Places and delays count 8 bytes. */
typedef enum ReverbRegister {
    REVERB_ALL_PASS_DELAY = 0, /* of each of two stages */
    REVERB_REFLECTION_GAIN = 2,
    REVERB_COMB_GAIN = 3, /* of each of four taps */
    REVERB_WALL_GAIN = 7,
    REVERB_ALL_PASS_GAIN = 8, /* of each stage */
    REVERB_SAME_SIDE_TO = 10,
    REVERB_EARLY_COMBS = 12, /* two taps */
    REVERB_SAME_SIDE_FROM = 16,
    REVERB_OTHER_SIDE_TO = 18,
    REVERB_LATE_COMBS = 20, /* two taps */
    REVERB_OTHER_SIDE_FROM = 24,
    REVERB_ALL_PASS = 26, /* two stages */
    REVERB_INPUT_GAIN = 30,
    REVERB_REGISTERS = 32,
} ReverbRegister;

typedef struct ReverbPreset {
    uint32_t bytes; /* of the work area, at the top of sound RAM */
    uint16_t registers[REVERB_REGISTERS];
} ReverbPreset;

extern const ReverbPreset reverb_presets[REVERB_COUNT];
