/* The components of the 2D world and of the UI, as scene files describe them. */
#pragma once

#include "project/field.h"

typedef struct SpriteClipSource {
    int line;
    const char *name;
    int from, to;
    double rate;
    bool loop;
} SpriteClipSource;

typedef struct FramesSource {
    const Asset *picture;
    int frame_width, frame_height, frame;
    FieldList clips; /* SpriteClipSource */
    const char *clip;
} FramesSource;

typedef struct TintSource {
    double color[3];
    int blend; /* a UiBlend */
} TintSource;

typedef struct LayerSource {
    int order;
    double parallax_x, parallax_y;
    TintSource tint;
} LayerSource;

typedef struct SpriteSource {
    int line;
    FramesSource sheet;
    LayerSource layer;
    int anchor; /* a UiAnchor */
    bool flip_x, flip_y, repeat_x, repeat_y;
} SpriteSource;

typedef struct TileSource {
    int line;
    const char *key;
    int tile;
    bool solid, trigger;
    FieldList tags; /* const char * */
    const Asset *prefab;
} TileSource;

typedef struct TileMapSource {
    int line;
    const Asset *picture;
    int tile_width, tile_height;
    FieldList legend; /* TileSource */
    FieldList rows;   /* const char * */
    LayerSource layer;
} TileMapSource;

typedef struct Camera2dSource {
    int line;
    const char *target, *bounds;
    int zoom;
    int dead_zone_x, dead_zone_y, offset_x, offset_y;
    bool sort_by_height;
} Camera2dSource;

typedef struct BoxSource {
    int anchor; /* a UiAnchor */
    int x, y, width, height;
    bool enabled;
} BoxSource;

typedef struct BorderSource {
    int width;
    double color[3];
} BorderSource;

typedef struct PanelSource {
    int line;
    BoxSource box;
    TintSource tint;
    int gradient; /* a UiGradient */
    double end_color[3];
    BorderSource border;
    const Asset *picture;
    bool behind;
} PanelSource;

typedef struct ImageSource {
    int line;
    BoxSource box;
    FramesSource sheet;
    TintSource tint;
    bool behind;
} ImageSource;

typedef struct BarSource {
    int line;
    BoxSource box;
    TintSource tint;
    double value;
    double track_color[3];
    BorderSource border;
    int direction; /* a UiDirection */
} BarSource;

typedef struct MenuSource {
    int line;
    BoxSource box;
    int spacing, columns, column_spacing;
    bool wrap;
    double color[3], disabled_color[3];
    const char *cursor;
    int confirm, cancel; /* a bit for each Button */
} MenuSource;

typedef struct TextSource {
    int line;
    const char *text, *characters;
    BoxSource box;
    const Asset *font;
    int size, scale, line_spacing;
    int align;  /* one more than a UiAlign, or 0 to follow the anchor */
    int effect; /* a UiEffect */
    double color[3], effect_color[3];
} TextSource;

/* The group "loading" of project.json. */
typedef struct LoadingSource {
    const Asset *picture; /* it lasts only as long as the Assets */
    const char *text;
    int anchor;
    bool bar;
    double background[3], text_color[3], bar_color[3], track_color[3];
} LoadingSource;

extern const Field camera_2d_fields[], tile_map_fields[], sprite_fields[], panel_fields[],
    image_fields[], bar_fields[], menu_fields[], text_fields[], loading_fields[];

#define UI_ANCHOR_NAMES                                                                            \
    "topLeft", "top", "topRight", "left", "center", "right", "bottomLeft", "bottom", "bottomRight"

/* Each with its name in files, kind, source, fields, maker (pipeline/components/) and help. */
#define UI_COMPONENTS(ENTRY)                                                                       \
    ENTRY("Camera2D", COMPONENT_CAMERA_2D, Camera2dSource, camera_2d_fields, make_camera_2d,       \
          "Puts the middle of the screen at the object's X and Y, for sprites and tile maps.")     \
    ENTRY("TileMap", COMPONENT_TILE_MAP, TileMapSource, tile_map_fields, make_tile_map,            \
          "A level typed as rows of characters, with its bottom left corner at the object.")       \
    ENTRY("Sprite", COMPONENT_SPRITE, SpriteSource, sprite_fields, make_sprite,                    \
          "A picture, or an animated frame of one, at the object's X and Y in the 2D world.")      \
    ENTRY("Panel", COMPONENT_PANEL, PanelSource, panel_fields, make_panel,                         \
          "A rectangle of the UI: flat, a gradient, or a picture cut in nine.")                    \
    ENTRY("Image", COMPONENT_IMAGE, ImageSource, image_fields, make_image, "A picture in the UI.") \
    ENTRY("Bar", COMPONENT_BAR, BarSource, bar_fields, make_bar,                                   \
          "A rectangle of the UI that is partly full.")                                            \
    ENTRY("Menu", COMPONENT_MENU, MenuSource, menu_fields, make_menu,                              \
          "Lays out the object's active children as items, and lets the pads choose among them.")  \
    ENTRY("Text", COMPONENT_TEXT, TextSource, text_fields, make_text, "Words in the UI.")
