#pragma once

#include "project/field.h"

typedef struct SpriteSource {
    int line;
} SpriteSource;

typedef struct ImageSource {
    int line;
} ImageSource;

typedef struct PanelSource {
    int line;
} PanelSource;

typedef struct BarSource {
    int line;
} BarSource;

typedef struct TextSource {
    int line;
} TextSource;

typedef struct MenuSource {
    int line;
} MenuSource;

extern const Field sprite_fields[], image_fields[], panel_fields[], bar_fields[], text_fields[],
    menu_fields[];

/* Each with its name in files, kind, source, fields, maker (pipeline/components/) and help. */
#define UI_COMPONENTS(ENTRY)                                                                       \
    ENTRY("Sprite", COMPONENT_SPRITE, SpriteSource, sprite_fields, make_sprite, "")                \
    ENTRY("Image", COMPONENT_IMAGE, ImageSource, image_fields, make_image, "")                     \
    ENTRY("Panel", COMPONENT_PANEL, PanelSource, panel_fields, make_panel, "")                     \
    ENTRY("Bar", COMPONENT_BAR, BarSource, bar_fields, make_bar, "")                               \
    ENTRY("Text", COMPONENT_TEXT, TextSource, text_fields, make_text, "")                          \
    ENTRY("Menu", COMPONENT_MENU, MenuSource, menu_fields, make_menu, "")
