/* Lets the pads walk the menu that appeared last. */
#include "engine/game.h"
#include "engine/ui/parts.h"

/* A held direction repeats after 0.4 s, every 0.1 s. */
enum { REPEAT_DELAY = UI_TICKS_PER_SECOND * 4 / 10, REPEAT_INTERVAL = UI_TICKS_PER_SECOND / 10 };

Object *menu_next_item(const World *world, const Object *menu, const Object *item)
{
    uint32_t index = item != NULL ? item->sibling : menu->child;
    while (index != SCENE_NONE &&
           world->objects[index].flags & (OBJECT_DEAD | SCENE_OBJECT_INACTIVE)) {
        index = world->objects[index].sibling;
    }
    return index != SCENE_NONE ? &world->objects[index] : NULL;
}

int32_t menu_count_items(const World *world, const Object *menu, const Object *end)
{
    int32_t count = 0;
    for (const Object *item = menu_next_item(world, menu, NULL); item != NULL && item != end;
         item = menu_next_item(world, menu, item)) {
        count++;
    }
    return count;
}

bool menu_item_enabled(const World *world, const Object *item)
{
    const Member *last = ui_last_member(world, item, UI_WIDGETS);
    const Member *member = ui_first_member(world, item, UI_WIDGETS);
    while (last != NULL && member <= last && ((const UiLook *)ui_state(world, member))->enabled) {
        member++;
    }
    return last == NULL || member > last;
}

Object *menu_selected(const World *world, const Member *member)
{
    UiMenu *menu = ui_state(world, member);
    const Object *owner = member_object(world, member);
    Object *chosen = NULL;
    for (Object *item = menu_next_item(world, owner, NULL); item != NULL;
         item = menu_next_item(world, owner, item)) {
        if ((chosen == NULL || world_id(world, item) == menu->selected) &&
            menu_item_enabled(world, item)) {
            chosen = item;
        }
    }
    menu->selected = chosen != NULL ? world_id(world, chosen) : 0;
    return chosen;
}

/* Gives the item at an index, or NULL. */
static Object *item_at(const World *world, const Object *owner, int32_t index)
{
    Object *item = menu_next_item(world, owner, NULL);
    for (; item != NULL && index > 0; index--) {
        item = menu_next_item(world, owner, item);
    }
    return item;
}

/* The next enabled item along an axis of the grid, or `from` if there is none. */
static Object *step(const World *world, const Member *member, Object *from, int axis, int32_t way,
                    bool wrap)
{
    const UiMenu *menu = ui_state(world, member);
    const Object *owner = member_object(world, member);
    int32_t count = menu_count_items(world, owner, NULL);
    int32_t index = menu_count_items(world, owner, from);
    int32_t cell[2] = {index % menu->columns, index / menu->columns};
    int32_t length = axis == 0 ? menu->columns : (count + menu->columns - 1) / menu->columns;
    for (int32_t tried = 1; tried < length; tried++) {
        cell[axis] += way;
        if (!wrap && (cell[axis] < 0 || cell[axis] >= length)) {
            break;
        }
        cell[axis] = (cell[axis] + length) % length;
        /* Going down into a short last row lands on its last item. */
        index = cell[1] * menu->columns + cell[0];
        Object *item = item_at(world, owner, axis == 1 ? fixed_min(index, count - 1) : index);
        if (item != NULL && menu_item_enabled(world, item)) {
            return item;
        }
    }
    return from;
}

static void tell(Game *game, Object *object, const char *callback, const Object *item)
{
    while (!(object->components >> COMPONENT_SCRIPT & 1) && object->parent != SCENE_NONE) {
        object = &game->world.objects[object->parent];
    }
    scripts_notify(game, object, callback, item, NULL);
}

/* Adds the one way that a pad pushes, with y down. */
static void add_push(const Input *input, const PadState *state, const int32_t before[2],
                     int32_t push[2])
{
    InputAxis stick = input_stick(input, state, STICK_LEFT);
    int32_t x = ((state->held >> BUTTON_RIGHT & 1) - (state->held >> BUTTON_LEFT & 1)) * INPUT_ONE;
    int32_t y = ((state->held >> BUTTON_DOWN & 1) - (state->held >> BUTTON_UP & 1)) * INPUT_ONE;
    const int32_t leaning[2] = {x + stick.x, y - stick.y};
    int axis = fixed_abs(leaning[1]) >= fixed_abs(leaning[0]);
    /* A stick that rests at the threshold must not chatter. */
    if (fixed_abs(leaning[axis]) > (before[axis] != 0 ? INPUT_ONE / 5 : INPUT_ONE * 2 / 5)) {
        push[axis] = leaning[axis] > 0 ? 1 : -1;
        push[!axis] = 0;
    }
}

/* Returns whether the push counts in this frame. */
static bool read_push(Game *game, bool *repeated)
{
    Ui *ui = &game->ui;
    int32_t push[2] = {0, 0};
    for (int port = PAD_PORTS - 1; port >= 0; port--) {
        add_push(&game->input, &game->input.pads[port].now, ui->push, push);
    }
    *repeated = push[0] == ui->push[0] && push[1] == ui->push[1];
    ui->push[0] = push[0];
    ui->push[1] = push[1];
    ui->repeat_in =
        *repeated ? ui->repeat_in - game_frame_length(game, UI_TICKS_PER_SECOND) : REPEAT_DELAY;
    bool counts = !*repeated || ui->repeat_in <= 0;
    ui->repeat_in += ui->repeat_in <= 0 ? REPEAT_INTERVAL : 0;
    return counts && (push[0] | push[1]) != 0;
}

static const Member *find_focus(Game *game)
{
    const World *world = &game->world;
    const Member *focus = NULL;
    uint32_t newest = 0;
    WORLD_EACH (world, COMPONENT_MENU, OBJECT_DEAD, member) {
        UiMenu *menu = ui_state(world, member);
        uint32_t flags = member_object(world, member)->flags;
        menu->shown = flags & OBJECT_HIDDEN ? 0 : menu->shown != 0 ? menu->shown : game->frame;
        if (!(flags & (OBJECT_HIDDEN | OBJECT_FROZEN)) && menu->shown >= newest &&
            menu->widget.look.enabled) {
            focus = member;
            newest = menu->shown;
        }
    }
    /* The press that has opened a menu is not meant for it. */
    return newest != game->frame ? focus : NULL;
}

void menus_update(Game *game)
{
    const World *world = &game->world;
    if (world->first[COMPONENT_MENU] == SCENE_NONE) {
        return;
    }
    bool repeated = false;
    bool pushed = read_push(game, &repeated);
    const Member *member = find_focus(game);
    if (member == NULL) {
        return;
    }
    UiMenu *menu = ui_state(world, member);
    Object *owner = member_object(world, member);
    Object *item = menu_selected(world, member);
    const int32_t *push = game->ui.push;
    uint32_t pressed = 0;
    for (const InputPad *pad = game->input.pads; pad < game->input.pads + PAD_PORTS; pad++) {
        pressed |= pad->now.held & ~(uint32_t)pad->before.held;
    }
    if (pressed & menu->cancel) {
        tell(game, owner, "OnMenuCancel", NULL);
    } else if (item != NULL && pressed & menu->confirm) {
        tell(game, owner, "OnMenuConfirm", item);
    } else if (item != NULL && pushed && push[0] != 0 && menu->columns == 1) {
        tell(game, owner, push[0] > 0 ? "OnMenuRight" : "OnMenuLeft", item);
    } else if (item != NULL && pushed) {
        int axis = push[1] != 0;
        Object *next = step(world, member, item, axis, push[axis], menu->wrap && !repeated);
        if (next != item) {
            menu->selected = world_id(world, next);
            tell(game, owner, "OnMenuSelect", next);
        }
    }
}
