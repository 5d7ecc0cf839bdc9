/* What the files of the UI, and its bindings, share. */
#pragma once

#include "engine/ui/text.h"
#include "engine/ui/ui.h"

enum {
    UI_FIRST_WIDGET = COMPONENT_PANEL,
    UI_LAST_WIDGET = COMPONENT_TEXT,
    /* As bits of Object.components. */
    UI_WIDGETS = (2 << UI_LAST_WIDGET) - (1 << UI_FIRST_WIDGET),
    UI_LAYERS = 1 << COMPONENT_SPRITE | 1 << COMPONENT_TILE_MAP,
};

/* A component as it is now. */
void *ui_state(const World *world, const Member *member);

/* The same, for inner loops. */
static inline void *ui_quick_state(const World *world, const Member *member)
{
    UiLook *look = member_state(world, member);
    return look->ready ? look : ui_state(world, member);
}

/* The first of an object's components that has a bit in `kinds`, or the last; or NULL. */
const Member *ui_first_member(const World *world, const Object *object, uint32_t kinds);
const Member *ui_last_member(const World *world, const Object *object, uint32_t kinds);

/* Of a Panel, Image, Sprite or TileMap. */
UiSheet *sheet_of(const World *world, const Member *member);
const UiClip *sheet_clips(const World *world, const Member *member);

/* Where a frame is in the picture. */
static inline Area sheet_frame(const UiSheet *sheet, uint32_t frame)
{
    int32_t width = sheet->frame_size[0];
    int32_t height = sheet->frame_size[1];
    int32_t columns = sheet->size[0] / width;
    int32_t top = (int32_t)frame / columns * height;
    return (Area){{(int32_t)frame % columns * width, top + height <= sheet->size[1] ? top : 0},
                  {width, height}};
}

static inline void sheet_draw(const Ui *ui, Canvas *canvas, const UiSheet *sheet, const Area *from,
                              const Area *to)
{
    canvas_picture(canvas, &ui->textures[sheet->texture], ui_pieces(sheet->size[0]), from, to);
}

void sheets_update(Game *game);

const char *widget_string(const World *world, const Member *member);
TextStyle widget_text_style(const Ui *ui, const UiText *text);
/* On the screen. */
Area widget_area(const Ui *ui, const World *world, const Member *member);
void widgets_draw(const Ui *ui, const World *world, Canvas *front, Canvas *back);

/* The item after `item`, or with NULL the first; NULL after the last. */
Object *menu_next_item(const World *world, const Object *menu, const Object *item);
/* Those before `end`, or with NULL all. */
int32_t menu_count_items(const World *world, const Object *menu, const Object *end);
bool menu_item_enabled(const World *world, const Object *item);
/* Moves the selection to the first enabled item, if it is on none. NULL if there is none. */
Object *menu_selected(const World *world, const Member *member);
void menus_update(Game *game);

/* The 2D world as it is seen: in the pixels of sprites, with y down. */
typedef struct Viewpoint {
    int32_t center[2], half[2];
    int32_t zoom;
    bool sort_by_height;
} Viewpoint;

UiCamera *viewpoint_settings(World *world, const Member *member);
Viewpoint viewpoint_find(const Ui *ui, World *world);
void viewpoint_pixels(const Ui *ui, const int32_t place[2], int32_t pixels[2]);
void viewpoint_update(const Ui *ui, World *world);

void layers_draw(const Ui *ui, World *world, Canvas *canvas);
