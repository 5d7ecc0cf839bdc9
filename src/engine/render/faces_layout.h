/* Where faces_loops.S finds things. faces.c holds these to the structures. */
#pragma once

#define PEN_KEY_BIAS 8
#define PEN_BUCKET_BIAS 12
#define PEN_LAST_BUCKET 16
#define PEN_SCREEN 20
#define PEN_INK 44
#define PEN_OVERLAY 64
#define PEN_OVERLAY_COLOR 84
#define PEN_SCROLL 88
#define PEN_FRONT 92
#define PEN_GROUND 96
#define PEN_CAREFUL 100
#define PEN_SHADING 104

#define INK_COMMAND 0
#define INK_PALETTE 4
#define INK_PAGE 8
#define INK_STATE 12
#define INK_STATE_BYTES 16

#define SCRATCH_SPARE 108
#define SCRATCH_PLACES 128
#define SCRATCH_DEPTHS 416
#define SCRATCH_SHADES 704

#define LIST_TABLE 0
#define LIST_NEXT 8
#define LIST_END 12
#define LIST_DRAWN 16
#define LIST_DROPPED 20

#define FACES_MAX_BYTES 120

/* The corners of a face whose veils differ by no more than this share one. That is about a step of
 * the screen's colours, and a flat overlay takes the GPU a quarter of the time. */
#define FACES_EVEN_VEIL 10
