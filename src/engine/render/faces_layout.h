/* Where faces_loops.S finds things. faces.c holds these to the structures. */
#pragma once

#define PEN_NEAR 0
#define PEN_FAR 4
#define PEN_UNSAFE 8
#define PEN_KEY_BIAS 12
#define PEN_BUCKET_BIAS 16
#define PEN_LAST_BUCKET 20
#define PEN_SCREEN 24
#define PEN_WARP 28
#define PEN_VEIL_START 32
#define PEN_VEIL_RANGE 36
#define PEN_VEIL_SLOPE 40
#define PEN_VEIL_LEAST 44
#define PEN_VEIL_EVEN 48
#define PEN_INK 56
#define PEN_OVERLAY 76
#define PEN_OVERLAY_COLOR 96
#define PEN_SCROLL 100
#define PEN_FRONT 104
#define PEN_GROUND 108
#define PEN_SHADING 112
#define PEN_CALM 116
#define PEN_EASY 120
#define PEN_EASY_SPAN 124
#define PEN_SIGNS 128
#define PEN_GUARD_LOW 132
#define PEN_GUARD_HIGH 136

#define INK_COMMAND 0
#define INK_PALETTE 4
#define INK_PAGE 8
#define INK_STATE 12
#define INK_STATE_BYTES 16

#define SCRATCH_SPARE 140
#define SCRATCH_PLACES 160
#define SCRATCH_SHADES 448
#define SCRATCH_DEPTHS 736

#define LIST_TABLE 0
#define LIST_NEXT 8
#define LIST_END 12
#define LIST_DRAWN 16
#define LIST_DROPPED 20

#define FACES_MAX_BYTES 120
