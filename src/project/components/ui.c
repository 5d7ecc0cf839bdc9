#include "project/components/ui.h"

#include "format/input.h"
#include "format/ui.h"

#define PART(owner, member, table)                                                                 \
    {                                                                                              \
        FIELD(NULL, FIELD_INLINE, owner, member, "{}", ""), .fields = (table)                      \
    }
#define COLOR(key, owner, member, initial, help)                                                   \
    {                                                                                              \
        FIELD(key, FIELD_COLOR, owner, member, initial, help), FIELD_RANGE(0, 1)                   \
    }
#define WHOLE(key, owner, member, initial, least, most, help)                                      \
    {                                                                                              \
        FIELD(key, FIELD_INTEGER, owner, member, initial, help), FIELD_RANGE(least, most)          \
    }
#define PICTURE(owner, initial, help)                                                              \
    {                                                                                              \
        FIELD("picture", FIELD_ASSET, owner, picture, initial, help), .assets = 1 << ASSET_PICTURE \
    }

static const Field clip_fields[] = {
    {FIELD("name", FIELD_TEXT, SpriteClipSource, name, NULL, "What `Sprite.Play` calls it.")},
    WHOLE("from", SpriteClipSource, from, "0", 0, UI_NONE - 1, "Its first frame."),
    WHOLE("to", SpriteClipSource, to, "-1", -1, UI_NONE - 1,
          "Its last frame, which may come before the first. -1 is the same as the first."),
    {FIELD("fps", FIELD_NUMBER, SpriteClipSource, rate, "10", "Frames a second."),
     FIELD_RANGE(0.1, 60)},
    {FIELD("loop", FIELD_BOOL, SpriteClipSource, loop, "true",
           "Starts again after its last frame.")},
    {0},
};

static const Field sheet_fields[] = {
    PICTURE(FramesSource, NULL, "One picture, or a grid of frames with no gaps."),
    WHOLE("frameWidth", FramesSource, frame_width, "0", 0, UI_REACH,
          "In texels; 0 is the picture's width."),
    WHOLE("frameHeight", FramesSource, frame_height, "0", 0, UI_REACH,
          "In texels; 0 is the picture's height."),
    WHOLE("frame", FramesSource, frame, "0", 0, UI_NONE - 1,
          "The frame that shows, counted from 0 along the rows."),
    {FIELD("clips", FIELD_LIST, FramesSource, clips, "[]", "Named runs of frames."),
     FIELD_OF(SpriteClipSource, clip_fields), .item_name = "clip", .most_items = 1024},
    {FIELD("clip", FIELD_TEXT, FramesSource, clip, "\"\"", "The clip that plays from the start.")},
    {0},
};

static const Field tint_fields[] = {
    COLOR("color", TintSource, color, "[1, 1, 1]", "Its colour, which multiplies a picture."),
    {FIELD("blend", FIELD_CHOICE, TintSource, blend, "\"opaque\"",
           "How it meets what is behind: covering it, half and half, added, taken away, a quarter "
           "added, or covering three quarters of it, which is drawn twice."),
     FIELD_AMONG(UI_BLEND_NAMES)},
    {0},
};

static const Field layer_fields[] = {
    WHOLE("order", LayerSource, order, "0", -UI_ORDERS, UI_ORDERS,
          "Higher orders cover lower ones. Within one, sprites cover tile maps, and later objects "
          "earlier ones."),
    {FIELD("parallaxX", FIELD_NUMBER, LayerSource, parallax_x, "1",
           "How much it scrolls sideways with the camera: 0 is not at all, as the far sky."),
     FIELD_RANGE(0, 8)},
    {FIELD("parallaxY", FIELD_NUMBER, LayerSource, parallax_y, "1", "The same, up and down."),
     FIELD_RANGE(0, 8)},
    PART(LayerSource, tint, tint_fields),
    {0},
};

const Field sprite_fields[] = {
    PART(SpriteSource, sheet, sheet_fields),
    {FIELD("anchor", FIELD_CHOICE, SpriteSource, anchor, "\"center\"",
           "The point of the frame that is at the object. A character's is its bottom."),
     FIELD_AMONG(UI_ANCHOR_NAMES)},
    {FIELD("flipX", FIELD_BOOL, SpriteSource, flip_x, "false", "Mirrors it left to right.")},
    {FIELD("flipY", FIELD_BOOL, SpriteSource, flip_y, "false", "Mirrors it top to bottom.")},
    {FIELD("repeatX", FIELD_BOOL, SpriteSource, repeat_x, "false",
           "Repeats it for ever to both sides, unless it is turned.")},
    {FIELD("repeatY", FIELD_BOOL, SpriteSource, repeat_y, "false", "The same, up and down.")},
    PART(SpriteSource, layer, layer_fields),
    {0},
};

static const Field tile_fields[] = {
    {FIELD("key", FIELD_TEXT, TileSource, key, NULL,
           "The character that stands for it in `rows`.")},
    WHOLE("tile", TileSource, tile, "-1", -1, UINT8_MAX - 1,
          "What it looks like, counted from 0 along the picture's rows; -1 is nothing."),
    {FIELD("solid", FIELD_BOOL, TileSource, solid, "false",
           "Stops characters and rays, with box colliders that join neighbouring cells.")},
    {FIELD("trigger", FIELD_BOOL, TileSource, trigger, "false", "Gives it triggers instead.")},
    {FIELD("tags", FIELD_TEXTS, TileSource, tags, "[]", "The tags of those colliders' objects."),
     .most_items = 32},
    {FIELD("prefab", FIELD_ASSET, TileSource, prefab, "null",
           "A copy is placed at the middle of the bottom of each such cell."),
     .assets = 1 << ASSET_PREFAB},
    {0},
};

const Field tile_map_fields[] = {
    PICTURE(TileMapSource, NULL, "A grid of tiles with no gaps."),
    WHOLE("tileWidth", TileMapSource, tile_width, "16", 4, UI_PIECE, "In texels."),
    WHOLE("tileHeight", TileMapSource, tile_height, "16", 4, UI_PIECE, "In texels."),
    {FIELD("legend", FIELD_LIST, TileMapSource, legend, "[]",
           "What each character stands for. A space or a dot that is not listed is empty."),
     FIELD_OF(TileSource, tile_fields), .item_name = "tile", .most_items = 1024},
    {FIELD("rows", FIELD_TEXTS, TileMapSource, rows, "[]",
           "From the top down, a character for each cell. Short rows end in empty cells.")},
    PART(TileMapSource, layer, layer_fields),
    {0},
};

const Field camera_2d_fields[] = {
    {FIELD("target", FIELD_TEXT, Camera2dSource, target, "\"\"",
           "The name of an object to follow."),
     FIELD_NAMES_OBJECT},
    WHOLE("deadZoneX", Camera2dSource, dead_zone_x, "16", 0, UI_REACH,
          "Pixels that the target may move to each side before the camera does."),
    WHOLE("deadZoneY", Camera2dSource, dead_zone_y, "24", 0, UI_REACH, "The same, up and down."),
    WHOLE("offsetX", Camera2dSource, offset_x, "0", -UI_REACH, UI_REACH,
          "Pixels to the right of the target that it aims."),
    WHOLE("offsetY", Camera2dSource, offset_y, "0", -UI_REACH, UI_REACH,
          "Pixels above the target that it aims."),
    {FIELD("bounds", FIELD_TEXT, Camera2dSource, bounds, "\"\"",
           "The name of an object with a TileMap, which the view never leaves."),
     FIELD_NAMES_OBJECT},
    WHOLE("zoom", Camera2dSource, zoom, "1", 1, 4, "Magnifies the 2D world."),
    {FIELD(
        "sortByHeight", FIELD_BOOL, Camera2dSource, sort_by_height, "false",
        "Within an order, lower sprites cover higher ones, for a game that is seen from above.")},
    {0},
};

static const Field box_fields[] = {
    {FIELD(
         "anchor", FIELD_CHOICE, BoxSource, anchor, "\"topLeft\"",
         "The point of it that lies at the same point of its parent, or of the screen. With fill, "
         "it covers its parent but for margins of `x` and `y`."),
     FIELD_AMONG(UI_ANCHOR_NAMES, "fill")},
    WHOLE("x", BoxSource, x, "0", -UI_REACH, UI_REACH, "UI pixels to the right of there."),
    WHOLE("y", BoxSource, y, "0", -UI_REACH, UI_REACH, "UI pixels down from there."),
    WHOLE("width", BoxSource, width, "0", 0, UI_REACH,
          "In UI pixels. 0 is that of its text or frame, or else its parent's."),
    WHOLE("height", BoxSource, height, "0", 0, UI_REACH, "Likewise."),
    {FIELD("enabled", FIELD_BOOL, BoxSource, enabled, "true",
           "A menu dims a disabled item and passes over it. A disabled menu ignores the pads.")},
    {0},
};

static const Field border_fields[] = {
    WHOLE("border", BorderSource, width, "0", 0, UI_PIECE, "The width of its edge, in UI pixels."),
    COLOR("borderColor", BorderSource, color, "[1, 1, 1]",
          "The colour of an edge with no picture."),
    {0},
};

const Field panel_fields[] = {
    PART(PanelSource, box, box_fields),
    PART(PanelSource, tint, tint_fields),
    {FIELD("gradient", FIELD_CHOICE, PanelSource, gradient, "\"none\"",
           "The way in which `color` turns into `endColor`."),
     FIELD_AMONG("none", "right", "down")},
    COLOR("endColor", PanelSource, end_color, "[0, 0, 0]", "Where a gradient ends."),
    PART(PanelSource, border, border_fields),
    {FIELD("behind", FIELD_BOOL, PanelSource, behind, "false",
           "Draws it under the sprites and the 3D scene, as a sky.")},
    PICTURE(
        PanelSource, "null",
        "Cut in nine, `border` texels from each side. The corners keep their size, and the rest "
        "stretches."),
    {0},
};

const Field image_fields[] = {
    PART(ImageSource, sheet, sheet_fields),
    PART(ImageSource, box, box_fields),
    PART(ImageSource, tint, tint_fields),
    {FIELD("behind", FIELD_BOOL, ImageSource, behind, "false",
           "Draws it under the sprites and the 3D scene, as a backdrop.")},
    {0},
};

const Field bar_fields[] = {
    {FIELD("value", FIELD_NUMBER, BarSource, value, "1", "How full it is."), FIELD_RANGE(0, 1)},
    PART(BarSource, box, box_fields),
    PART(BarSource, tint, tint_fields),
    COLOR("trackColor", BarSource, track_color, "[0.2, 0.2, 0.2]", "The colour of the empty part."),
    PART(BarSource, border, border_fields),
    {FIELD("direction", FIELD_CHOICE, BarSource, direction, "\"right\"", "The way that it fills."),
     FIELD_AMONG("right", "down", "left", "up")},
    {0},
};

const Field menu_fields[] = {
    PART(MenuSource, box, box_fields),
    WHOLE("spacing", MenuSource, spacing, "16", 0, UI_REACH,
          "How far each row of items is moved down from the last. With 0, items place themselves."),
    WHOLE("columns", MenuSource, columns, "1", 1, 256, "Items in each row."),
    WHOLE("columnSpacing", MenuSource, column_spacing, "64", 0, UI_REACH,
          "How far each column is moved to the right of the last."),
    {FIELD("wrap", FIELD_BOOL, MenuSource, wrap, "true",
           "A fresh press at one end goes round to the other.")},
    COLOR("color", MenuSource, color, "[1, 0.85, 0.3]", "The colour of the selected item."),
    COLOR("disabledColor", MenuSource, disabled_color, "[0.45, 0.45, 0.45]",
          "The colour of disabled items."),
    {FIELD("cursor", FIELD_TEXT, MenuSource, cursor, "\"▶\"",
           "A few characters of the built-in font, drawn to the left of the selected item.")},
    {FIELD("confirm", FIELD_CHOICES, MenuSource, confirm, "[\"cross\"]", "Buttons that confirm."),
     .choices = button_names},
    {FIELD("cancel", FIELD_CHOICES, MenuSource, cancel, "[\"circle\", \"triangle\"]",
           "Buttons that cancel."),
     .choices = button_names},
    {0},
};

const Field text_fields[] = {
    {FIELD("text", FIELD_TEXT, TextSource, text, "\"\"",
           "What it says. It wraps at `width`, or without one at the screen's.")},
    PART(TextSource, box, box_fields),
    COLOR("color", TextSource, color, "[1, 1, 1]", "The colour of the letters."),
    {FIELD("font", FIELD_ASSET, TextSource, font, "null", "By default, the built-in one."),
     .assets = 1 << ASSET_FONT},
    WHOLE("size", TextSource, size, "0", 0, 64,
          "Takes the place of the font's own `size`, unless it is 0. The built-in font is "
          "magnified by the nearest whole number."),
    WHOLE("scale", TextSource, scale, "1", 1, 8, "Magnifies each pixel."),
    {FIELD("align", FIELD_CHOICE, TextSource, align, "\"auto\"",
           "Where each line lies. Auto goes by the anchor, and puts a text that fills in the very "
           "middle."),
     FIELD_AMONG("auto", "left", "center", "right")},
    WHOLE("lineSpacing", TextSource, line_spacing, "0", -64, 64, "More pixels between lines."),
    {FIELD("effect", FIELD_CHOICE, TextSource, effect, "\"none\"",
           "A shadow draws the text twice, and an outline five times. Those in a font's own "
           "settings cost nothing."),
     FIELD_AMONG("none", "shadow", "outline")},
    COLOR("effectColor", TextSource, effect_color, "[0, 0, 0]", "The colour of the effect."),
    {FIELD(
        "characters", FIELD_TEXT, TextSource, characters, "\"\"",
        "More of a font file's characters to bring, for text that is not written in the scene or "
        "its scripts.")},
    {0},
};

const Field loading_fields[] = {
    PICTURE(LoadingSource, "null", "Shown in the middle of the screen. It stays in main RAM."),
    COLOR("background", LoadingSource, background, "[0, 0, 0]", "The colour behind the picture."),
    {FIELD("text", FIELD_TEXT, LoadingSource, text, "\"Loading...\"", "In the built-in font.")},
    COLOR("textColor", LoadingSource, text_color, "[0.94, 0.94, 0.94]", "The colour of the text."),
    {FIELD("anchor", FIELD_CHOICE, LoadingSource, anchor, "\"bottomRight\"",
           "Where the text and the bar are."),
     FIELD_AMONG(UI_ANCHOR_NAMES)},
    {FIELD("bar", FIELD_BOOL, LoadingSource, bar, "true", "Shows how much has been read.")},
    COLOR("barColor", LoadingSource, bar_color, "[0.56, 0.78, 0.94]", "The bar's full part."),
    COLOR("trackColor", LoadingSource, track_color, "[0.19, 0.19, 0.22]", "The bar's empty part."),
    {0},
};
