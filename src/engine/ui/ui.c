#include "engine/ui/ui.h"

#include <string.h>

#include "engine/game.h"
#include "engine/ui/check.h"
#include "engine/ui/parts.h"

void *ui_state(const World *world, const Member *member)
{
    UiLook *look = member_state(world, member);
    if (!look->ready) {
        memcpy(look, member_record(world, member), member_header(world, member)->state_size);
    }
    return look;
}

const Member *ui_first_member(const World *world, const Object *object, uint32_t kinds)
{
    kinds &= object->components;
    return kinds != 0 ? ui_last_member(world, object, kinds & -kinds) : NULL;
}

const Member *ui_last_member(const World *world, const Object *object, uint32_t kinds)
{
    const Member *member = &world->members[object->members];
    for (kinds &= object->components; kinds != 0; member++) {
        if ((kinds &= ~(1U << member->kind)) == 0) {
            return member;
        }
    }
    return NULL;
}

/* Returns whether the section's counts are right. */
static bool fill_slots(Ui *ui, const World *world)
{
    uint32_t layers = 0;
    uint32_t widgets = 0;
    for (int kind = COMPONENT_TILE_MAP; kind <= COMPONENT_SPRITE; kind++) {
        WORLD_EACH (world, kind, 0, member) {
            if (layers++ < ui->section->layers) {
                ui->layers[layers - 1] = (UiSlot){0, (uint32_t)(member - world->members)};
            }
        }
    }
    for (uint32_t i = 0; i < world->count; i++) {
        if (world->objects[i].components & UI_WIDGETS && widgets++ < ui->section->widgets) {
            ui->widgets[widgets - 1] = (UiSlot){0, i};
        }
    }
    return layers == ui->section->layers && widgets == ui->section->widgets;
}

static void set_width(Ui *ui, uint32_t screen_width)
{
    ui->zoom = ui_zoom(screen_width);
    ui->width = (int32_t)screen_width / ui->zoom;
}

bool ui_open(Ui *ui, const World *world, uint32_t screen_width)
{
    uint32_t size = 0;
    *ui = (Ui){
        .section = world_section(world, SECTION_UI, &size),
        .textures = world_section(world, SECTION_TEXTURES, &size),
        .layers = world->section_states[SECTION_UI],
    };
    set_width(ui, screen_width);
    if (!ui_check(world)) {
        return false;
    }
    ui->widgets = ui->layers + ui->section->layers;
    /* A live reload may have changed a font. */
    WORLD_EACH (world, COMPONENT_TEXT, 0, member) {
        ((UiText *)member_state(world, member))->measured_for = 0;
    }
    return fill_slots(ui, world);
}

bool ui_load(Game *game)
{
    return ui_open(&game->ui, &game->world, game->display.width);
}

void ui_update(Game *game)
{
    sheets_update(game);
    menus_update(game);
    viewpoint_update(&game->ui, &game->world);
}

static void draw(const Ui *ui, World *world, const Display *display, DrawList *list, bool sketched)
{
    Canvas front;
    Canvas back;
    canvas_begin(&front, display, list, 0);
    canvas_begin(&back, display, list, list->buckets - 1);
    if (ui->section->layers > 0 && ui->onlooker == NULL) {
        layers_draw(ui, world, &front);
    }
    widgets_draw(ui, world, &front, &back);
    if (sketched) {
        sketch_draw(&ui->sketch, &front);
    }
    canvas_end(&front);
    canvas_end(&back);
}

void ui_draw_world(const Ui *ui, World *world, const Display *display, DrawList *list)
{
    draw(ui, world, display, list, false);
}

void ui_draw(Game *game, DrawList *list)
{
    /* The editor draws one scene at several widths. */
    set_width(&game->ui, game->display.width);
    draw(&game->ui, &game->world, &game->display, list, game->ui.sketch.frame == game->frame);
}
