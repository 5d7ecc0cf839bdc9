/* Where faces_loops.S finds things. faces.c holds these to its structures. */
#pragma once

#define PEN_KEY_BIAS 8
#define PEN_BUCKET_BIAS 12
#define PEN_LAST_BUCKET 16
#define PEN_INK 44
#define PEN_OVERLAY 64
#define PEN_OVERLAY_COLOR 84
#define PEN_OVERLAY_EVEN 88
#define PEN_SCROLL 92
#define PEN_FRONT 96
#define PEN_GROUND 100
#define PEN_CAREFUL 104
#define PEN_VEILED 108

#define INK_COMMAND 0
#define INK_PALETTE 4
#define INK_PAGE 8
#define INK_STATE 12
#define INK_STATE_BYTES 16

#define SCRATCH_SPARE 112
#define SCRATCH_VERTICES 128
#define SCRATCH_SHADES 704

#define LIST_TABLE 0
#define LIST_NEXT 8
#define LIST_END 12
#define LIST_DRAWN 16
#define LIST_DROPPED 20

#define FACES_MAX_BYTES 120

