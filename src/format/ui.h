/* The records of the UI's and the 2D world's components, and SECTION_UI, which holds fonts.
 *
 * Lengths are in UI pixels. One is as wide as ui_zoom pixels of the screen, and one line high. Each
 * component's state starts as a copy of its record, or of the opening of it. */
#pragma once

#include "format/file.h"
#include "format/limits.h"

enum {
    UI_NONE = 0xFFFF,
    /* A picture lies in VRAM in pieces of this many texels a side, row by row. */
    UI_PIECE = 256,
    /* No place or size is further from 0. */
    UI_REACH = 4096,
    /* A clip's time is counted in steps that the frames of both NTSC and PAL are whole in. */
    UI_TICKS_PER_SECOND = 300,
    UI_RATE_SHIFT = 6,
    UI_ORDERS = 500, /* on each side of 0 */
};

/* The whole number that makes pixels most nearly square. */
static inline int32_t ui_zoom(uint32_t screen_width)
{
    return screen_width >= 512 ? 2 : 1;
}

/* The first nine are three rows of three. */
typedef enum UiAnchor { UI_ANCHOR_CENTER = 4, UI_ANCHOR_FILL = 9 } UiAnchor;

/* Between these two are the GPU's four modes. */
typedef enum UiBlend { UI_OPAQUE, UI_AVERAGE, UI_THREE_QUARTERS = 5 } UiBlend;
#define UI_BLEND_NAMES "opaque", "average", "add", "subtract", "addQuarter", "threeQuarters"

typedef enum UiAlign { UI_ALIGN_LEFT, UI_ALIGN_CENTER, UI_ALIGN_RIGHT } UiAlign;
typedef enum UiEffect { UI_EFFECT_NONE, UI_EFFECT_SHADOW, UI_EFFECT_OUTLINE } UiEffect;
typedef enum UiGradient { UI_GRADIENT_NONE, UI_GRADIENT_RIGHT, UI_GRADIENT_DOWN } UiGradient;
typedef enum UiDirection { UI_RIGHT, UI_DOWN, UI_LEFT, UI_UP } UiDirection;

/* Opens every record. */
typedef struct UiLook {
    uint8_t ready; /* 1, by which a state is known to have been copied */
    uint8_t blend, anchor;
    uint8_t enabled;
    uint32_t color;
} UiLook;

/* Opens the records of what is laid out on the screen. */
typedef struct UiWidget {
    UiLook look;
    int16_t at[2], size[2];
} UiWidget;
_Static_assert(sizeof(UiWidget) == 16, "disc layout");

typedef struct UiClip {
    char name[LIMIT_NAME + 1];
    uint16_t from, to;
    uint16_t rate; /* frames a second, with UI_RATE_SHIFT bits of fraction */
    uint16_t loop;
} UiClip;
_Static_assert(sizeof(UiClip) == 56, "disc layout");

/* A picture, as a grid of frames. */
typedef struct UiSheet {
    uint16_t texture; /* its first piece in SECTION_TEXTURES, or UI_NONE */
    uint16_t size[2], frame_size[2];
    uint16_t frame;
    uint16_t clip_count; /* the UiClips that end the record */
    uint16_t clip;       /* the one that plays, or UI_NONE */
    uint32_t speed;      /* with UI_RATE_SHIFT bits of fraction */
    uint32_t phase;      /* how far into its frame the clip is */
} UiSheet;
_Static_assert(sizeof(UiSheet) == 24, "disc layout");

typedef struct UiPanel {
    UiWidget widget;
    UiSheet sheet;
    uint32_t end_color, border_color;
    uint16_t border;
    uint8_t gradient, behind;
} UiPanel;

typedef struct UiImage {
    UiWidget widget;
    UiSheet sheet;
    uint32_t behind;
} UiImage;

typedef struct UiBar {
    UiWidget widget;
    int32_t value; /* wide */
    uint32_t track_color, border_color;
    uint16_t border, direction;
} UiBar;

typedef struct UiMenu {
    UiWidget widget;
    uint32_t disabled_color;
    int16_t spacing[2];
    uint16_t columns, wrap;
    uint16_t confirm, cancel; /* a bit for each Button */
    int32_t selected;         /* an object's id, or 0 */
    uint32_t shown;           /* the frame since which it has been there, or 0 */
    char cursor[16];
} UiMenu;

/* Its text follows it. */
typedef struct UiText {
    UiWidget widget;
    uint32_t effect_color;
    uint16_t font; /* in the section, or UI_NONE for the built-in one */
    int8_t line_spacing;
    uint8_t row; /* where in its area it lies: at the top, the middle or the bottom */
    uint8_t scale, align, effect;
    uint8_t replaced;  /* by a script */
    int32_t reveal;    /* how many characters show */
    uint8_t string[8]; /* the address of the script's string, on any machine */
    /* Its size in the screen's pixels when it wraps at a width, which is 0 until it is measured. */
    int32_t measured_for, measured[2], lines;
} UiText;

typedef struct UiLayer {
    int32_t parallax[2]; /* of FIXED_ONE */
    int32_t order;
} UiLayer;

typedef struct UiSprite {
    UiLook look;
    UiLayer layer;
    UiSheet sheet;
    uint8_t flip[2], repeat[2];
} UiSprite;

/* A byte for each cell follows it, row by row: one more than its tile, or 0. */
typedef struct UiTileMap {
    UiLook look;
    UiLayer layer;
    UiSheet sheet;
    uint16_t cells[2];
} UiTileMap;

typedef struct UiCamera {
    UiLook look;
    int32_t target, bounds; /* objects' ids, or 0 */
    int16_t dead_zone[2], offset[2];
    uint16_t zoom;
    uint8_t sort_by_height;
    uint8_t started;
} UiCamera; /* The names of its first target and of its bounds follow it. */

_Static_assert(sizeof(UiPanel) == 52 && sizeof(UiImage) == 44 && sizeof(UiBar) == 32 &&
                   sizeof(UiMenu) == 56 && sizeof(UiText) == 56 && sizeof(UiSprite) == 48 &&
                   sizeof(UiTileMap) == 48 && sizeof(UiCamera) == 28,
               "disc layout");

/* Across, glyphs are measured in the screen's pixels. */
typedef struct UiGlyph {
    uint32_t code;
    uint16_t texture;
    uint8_t at[2], size[2];
    int16_t offset[2]; /* from the pen, which is at the top of the line */
    uint16_t advance;
    uint16_t first_pair, pair_count;
} UiGlyph;
_Static_assert(sizeof(UiGlyph) == 20, "disc layout");

typedef struct UiKerning {
    uint16_t next; /* a character */
    int16_t shift;
} UiKerning;

typedef struct UiFont {
    FileTable glyphs; /* UiGlyph, by code; the first, of code 0, stands for all that are missing */
    FileTable pairs;  /* UiKerning */
    uint16_t line_height;
    uint16_t blended; /* its edges are half transparent */
} UiFont;
_Static_assert(sizeof(UiFont) == 20, "disc layout");

/* Offsets count from here. The section's state is a UiSlot for each sprite and tile map, and then
 * one for each object of the UI. */
typedef struct UiSection {
    FileTable fonts; /* UiFont */
    uint32_t layers, widgets;
    int32_t pixels_per_metre;
} UiSection;
_Static_assert(sizeof(UiSection) == 20, "disc layout");

typedef struct UiSlot {
    int32_t key;
    uint32_t index;
} UiSlot;

static inline uint32_t ui_sheet_frames(const UiSheet *sheet)
{
    return (uint32_t)(sheet->size[0] / sheet->frame_size[0]) *
           (uint32_t)(sheet->size[1] / sheet->frame_size[1]);
}

static inline uint32_t ui_pieces(uint32_t texels)
{
    return (texels + UI_PIECE - 1) / UI_PIECE;
}
