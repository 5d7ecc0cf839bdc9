#include <string.h>

#include "engine/lua/flat.h"

/* Each scene reports so many missing characters. */
enum { MOST_REPORTS = 8 };

static const Member *check_widget(lua_State *lua, bool outermost)
{
    const World *world = &binding_game(lua)->world;
    const Object *object = flat_object(lua, UI_WIDGETS, "Panel, Image, Bar, Menu or Text");
    return (outermost ? ui_first_member : ui_last_member)(world, object, UI_WIDGETS);
}

static UiWidget *check_widget_state(lua_State *lua, bool outermost)
{
    return ui_state(&binding_game(lua)->world, check_widget(lua, outermost));
}

static void *check_state(lua_State *lua, Component kind, const char *name)
{
    return ui_state(&binding_game(lua)->world, binding_member(lua, 1, kind, name));
}

static int16_t check_pixels(lua_State *lua, int argument)
{
    /* Rounded, and held far off the screen, where a projected place may well lie. */
    return (int16_t)fixed_clamp(binding_fixed(lua, argument, 0), -UI_REACH, UI_REACH);
}

static int push_pair(lua_State *lua, int32_t x, int32_t y)
{
    lua_pushinteger(lua, x);
    lua_pushinteger(lua, y);
    return 2;
}

static void report_missing(lua_State *lua, const TextStyle *style, const char *text)
{
    Game *game = binding_game(lua);
    uint32_t code = game->ui.reports < MOST_REPORTS ? text_find_missing(style, text) : 0;
    if (code != 0 && code != game->ui.reported_glyph) {
        game->ui.reported_glyph = code;
        game->ui.reports++;
        luaL_where(lua, 1);
        game_report(game, MONITOR_WARNING, "%sthe font has no U+%04X, so a box is drawn; %s",
                    lua_tostring(lua, -1), (unsigned)code,
                    style->font != NULL ? "add it to the Text's \"characters\""
                                        : "use a font file that has it");
        lua_pop(lua, 1);
    }
}

static int set_text(lua_State *lua)
{
    UiText *text = check_state(lua, COMPONENT_TEXT, "Text");
    const char *string = luaL_checkstring(lua, 2);
    if (text->replaced && memcmp(text->string, &string, sizeof string) == 0) {
        return 0;
    }
    /* The registry keeps the string where it is. */
    lua_settop(lua, 2);
    lua_rawsetp(lua, LUA_REGISTRYINDEX, text);
    memcpy(text->string, &string, sizeof string);
    text->replaced = true;
    text->measured_for = 0;
    const TextStyle style = widget_text_style(&binding_game(lua)->ui, text);
    report_missing(lua, &style, string);
    return 0;
}

static int get_text(lua_State *lua)
{
    lua_pushstring(lua, widget_string(&binding_game(lua)->world,
                                      binding_member(lua, 1, COMPONENT_TEXT, "Text")));
    return 1;
}

static int set_reveal(lua_State *lua)
{
    UiText *text = check_state(lua, COMPONENT_TEXT, "Text");
    text->reveal = lua_isnoneornil(lua, 2) ? INT32_MAX : fixed_max(binding_fixed(lua, 2, 0), 0);
    return 0;
}

static int set_color(lua_State *lua)
{
    UiWidget *widget = check_widget_state(lua, false);
    widget->look.color = flat_color(lua, 2);
    return 0;
}

static int set_blend(lua_State *lua)
{
    const uint32_t kinds = 1 << COMPONENT_PANEL | 1 << COMPONENT_IMAGE | 1 << COMPONENT_BAR;
    const World *world = &binding_game(lua)->world;
    const Object *object = flat_object(lua, kinds, "Panel, Image or Bar");
    UiLook *look = ui_state(world, ui_first_member(world, object, kinds));
    look->blend = (uint8_t)flat_blend(lua, 2);
    return 0;
}

static int set_position(lua_State *lua)
{
    UiWidget *widget = check_widget_state(lua, true);
    int16_t x = check_pixels(lua, 2);
    widget->at[1] = check_pixels(lua, 3);
    widget->at[0] = x;
    return 0;
}

static int get_position(lua_State *lua)
{
    const UiWidget *widget = check_widget_state(lua, true);
    return push_pair(lua, widget->at[0], widget->at[1]);
}

static int set_size(lua_State *lua)
{
    UiWidget *widget = check_widget_state(lua, true);
    const int16_t size[2] = {check_pixels(lua, 2), check_pixels(lua, 3)};
    luaL_argcheck(lua, size[0] >= 0 && size[1] >= 0, size[0] < 0 ? 2 : 3, "it is negative");
    memcpy(widget->size, size, sizeof size);
    return 0;
}

static int get_size(lua_State *lua)
{
    const Game *game = binding_game(lua);
    const Area area = widget_area(&game->ui, &game->world, check_widget(lua, true));
    return push_pair(lua, (area.size[0] + game->ui.zoom - 1) / game->ui.zoom, area.size[1]);
}

static int get_screen_size(lua_State *lua)
{
    return push_pair(lua, binding_game(lua)->ui.width, SCREEN_HEIGHT);
}

static int set_value(lua_State *lua)
{
    UiBar *bar = check_state(lua, COMPONENT_BAR, "Bar");
    bar->value = fixed_clamp(binding_fixed(lua, 2, WIDE_SHIFT), 0, WIDE_ONE);
    return 0;
}

static int get_value(lua_State *lua)
{
    binding_push_fixed(lua, ((UiBar *)check_state(lua, COMPONENT_BAR, "Bar"))->value, WIDE_SHIFT);
    return 1;
}

static int set_enabled(lua_State *lua)
{
    const World *world = &binding_game(lua)->world;
    const Member *last = check_widget(lua, false);
    bool enabled = binding_boolean(lua, 2);
    for (const Member *member = check_widget(lua, true); member <= last; member++) {
        ((UiLook *)ui_state(world, member))->enabled = enabled;
    }
    return 0;
}

static int is_enabled(lua_State *lua)
{
    const World *world = &binding_game(lua)->world;
    lua_pushboolean(lua, menu_item_enabled(world, member_object(world, check_widget(lua, true))));
    return 1;
}

static int select_item(lua_State *lua)
{
    const World *world = &binding_game(lua)->world;
    const Member *member = binding_member(lua, 1, COMPONENT_MENU, "Menu");
    const Object *item = binding_object(lua, 2);
    luaL_argcheck(lua, item->parent == member->object, 2, "it is not a child of the menu");
    ((UiMenu *)ui_state(world, member))->selected = world_id(world, item);
    return 0;
}

static int get_selected(lua_State *lua)
{
    return binding_push_object(lua, menu_selected(&binding_game(lua)->world,
                                                  binding_member(lua, 1, COMPONENT_MENU, "Menu")));
}

/* Takes the optional colour at `color`. `text` is NULL for a rectangle. */
static void add_mark(lua_State *lua, SketchMark mark, int color, const char *text)
{
    Game *game = binding_game(lua);
    Sketch *sketch = &game->ui.sketch;
    size_t length = text != NULL ? strlen(text) + 1 : 0;
    mark.color = lua_isnoneornil(lua, color) ? CANVAS_WHITE : flat_color(lua, color);
    mark.size = (uint32_t)(sizeof mark + (length + 3) / 4 * 4);
    if (sketch->frame != game->frame) {
        sketch->frame = game->frame;
        sketch->used = 0;
    }
    while (sketch->used + mark.size > sketch->room) {
        uint32_t room = 2 * (sketch->used + mark.size);
        uint8_t *marks = lua_newuserdatauv(lua, room, 0);
        /* Meanwhile a finalizer may have drawn, and made more room than this. */
        if (room > sketch->room) {
            if (sketch->used > 0) {
                memcpy(marks, sketch->marks, sketch->used);
            }
            lua_rawsetp(lua, LUA_REGISTRYINDEX, sketch);
            sketch->marks = marks;
            sketch->room = room;
        }
    }
    memcpy(sketch->marks + sketch->used, &mark, sizeof mark);
    if (text != NULL) {
        memcpy(sketch->marks + sketch->used + sizeof mark, text, length);
    }
    sketch->used += mark.size;
}

static int draw_text(lua_State *lua)
{
    static const char *const aligns[] = {"left", "center", "right", NULL};
    const char *text = luaL_checkstring(lua, 1);
    SketchMark mark = {.style = (uint32_t)luaL_checkoption(lua, 7, aligns[0], aligns)};
    for (int axis = 0; axis < 2; axis++) {
        mark.area.at[axis] = check_pixels(lua, 2 + axis);
    }
    add_mark(lua, mark, 4, text);
    const TextStyle style = text_plain_style(1);
    report_missing(lua, &style, text);
    return 0;
}

static int draw_rect(lua_State *lua)
{
    SketchMark mark = {.style = flat_blend(lua, 8)};
    for (int axis = 0; axis < 2; axis++) {
        mark.area.at[axis] = check_pixels(lua, 1 + axis);
        mark.area.size[axis] = check_pixels(lua, 3 + axis);
    }
    add_mark(lua, mark, 5, NULL);
    return 0;
}

static int measure_text(lua_State *lua)
{
    const TextStyle style = text_plain_style(1);
    int32_t size[2];
    text_measure(&style, luaL_checkstring(lua, 1), UI_REACH, size);
    return push_pair(lua, size[0], size[1]);
}

#define SOME_RGB "r?: number, g?: number, b?: number"

static const Binding functions[] = {
    BINDING("SetText", set_text, "id: Id, text: string|number", "UTF-8, of any length."),
    BINDING("GetText", get_text, "id: Id -> text: string", "What a Text says."),
    BINDING("SetReveal", set_reveal, "id: Id, count?: number",
            "Shows only the first characters of a Text, laid out as the whole is, for dialogue "
            "that types itself. With nil, all show."),
    BINDING("SetColor", set_color, "id: Id, " FLAT_RGB,
            "From 0 to 1. Of several components on one object, it colours the innermost."),
    BINDING("SetBlend", set_blend, "id: Id, blend: string",
            "One of the names that a Panel's `blend` takes."),
    BINDING("SetPosition", set_position, "id: Id, x: number, y: number",
            "From the anchor. Of several components on one object, it moves the outermost."),
    BINDING("GetPosition", get_position, "id: Id -> x: integer, y: integer", "From the anchor."),
    BINDING("SetSize", set_size, "id: Id, width: number, height: number",
            "0 gives it its natural size along that axis."),
    BINDING("GetSize", get_size, "id: Id -> width: integer, height: integer",
            "As it is laid out now, so it also measures a Text."),
    BINDING("GetScreenSize", get_screen_size, "-> width: integer, height: integer",
            "The screen in UI pixels."),
    BINDING("SetValue", set_value, "id: Id, value: number", "How full a Bar is, held to 0 to 1."),
    BINDING("GetValue", get_value, "id: Id -> value: number", "How full a Bar is."),
    BINDING("SetFrame", flat_set_frame, "id: Id, frame: integer",
            "Shows a frame of an Image, from 0. `Sprite.Play` plays an Image's clips."),
    BINDING("SetEnabled", set_enabled, "id: Id, on: boolean",
            "A disabled item is dimmed and passed over. A disabled Menu ignores the pads."),
    BINDING("IsEnabled", is_enabled, "id: Id -> on: boolean", "Of an item or a Menu."),
    BINDING("Select", select_item, "menu: Id, item: Id",
            "Moves the selection to an enabled item, without a call of `OnMenuSelect`."),
    BINDING("GetSelected", get_selected, "menu: Id -> item: Id?", "nil if no item is enabled."),
    BINDING("DrawText", draw_text,
            "text: string|number, x: number, y: number, " SOME_RGB ", align?: string",
            "Draws in the built-in font for this frame, over the rest. `y` is the top, and `x` the "
            "\"left\" (the default), \"center\" or \"right\". The default colour is white."),
    BINDING("DrawRect", draw_rect,
            "x: number, y: number, width: number, height: number, " SOME_RGB ", blend?: string",
            "Fills a rectangle for this frame, over the rest."),
    BINDING("MeasureText", measure_text, "text: string -> width: integer, height: integer",
            "What `DrawText` would cover."),
    {0},
};

const BindingTable binding_ui = {
    "UI", functions, NULL,
    BINDING_HELP("Panels, images, bars, menus and texts. Places and sizes are in UI pixels, with "
                 "y down. Show and hide them with `GameObject.SetActive`.")};
