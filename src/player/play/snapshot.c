#include "player/play/snapshot.h"

#include <string.h>

enum { MOST_FIELDS = 8, MOST_TEXT = 80, TABLE_DEPTH = 2, FUNCTION_DEPTH = 3, STACK_ROOM = 20 };

static void add_object(const World *world, const Object *object, int depth, GArray *objects)
{
    SnapshotObject seen = {
        .id = world_id(world, object),
        .name = g_utf8_make_valid(world_name(world, object), -1),
        .depth = depth,
        .active = !(object->flags & SCENE_OBJECT_INACTIVE),
        .hidden = object->flags & OBJECT_HIDDEN,
        .spawned = world_index(world, object) >= world->scene->placed,
        .failed = object->flags & OBJECT_SCRIPT_FAILED,
        .components = object->components,
    };
    for (int axis = 0; axis < 3; axis++) {
        seen.position[axis] = object->position[axis] / (double)FIXED_ONE;
        seen.rotation[axis] = object->rotation[axis] / (double)FIXED_ONE;
        seen.scale[axis] = object->scale[axis] / (double)WIDE_ONE;
    }
    g_array_append_val(objects, seen);
    for (uint32_t i = object->child; i != SCENE_NONE; i = world->objects[i].sibling) {
        add_object(world, &world->objects[i], depth + 1, objects);
    }
}

/* Nothing here may allocate in Lua's heap or call a metamethod, or the game could tell. */
static void describe(lua_State *lua, int value, int depth, GString *text);

static void describe_table(lua_State *lua, int table, int depth, GString *text)
{
    int count = 0;
    g_string_append_c(text, '{');
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        g_string_append(text, count++ > 0 ? ", " : "");
        if (depth == TABLE_DEPTH || count > MOST_FIELDS) {
            g_string_append(text, "…");
            break;
        }
        if (lua_type(lua, -2) == LUA_TSTRING) {
            g_string_append_printf(text, "%.*s = ", MOST_TEXT, lua_tostring(lua, -2));
        } else if (!lua_isinteger(lua, -2) || lua_tointeger(lua, -2) != count) {
            describe(lua, lua_absindex(lua, -2), TABLE_DEPTH, g_string_append_c(text, '['));
            g_string_append(text, "] = ");
        }
        describe(lua, lua_gettop(lua), depth + 1, text);
    }
    g_string_append_c(text, '}');
}

static void describe(lua_State *lua, int value, int depth, GString *text)
{
    int top = lua_gettop(lua);
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    if (lua_isinteger(lua, value)) {
        g_string_append_printf(text, "%d", (int)lua_tointeger(lua, value));
    } else if (lua_type(lua, value) == LUA_TNUMBER) {
        g_string_append(text,
                        g_ascii_formatd(number, sizeof number, "%.6g", lua_tonumber(lua, value)));
    } else if (lua_type(lua, value) == LUA_TSTRING) {
        g_string_append_printf(text, "\"%.*s%s\"", MOST_TEXT, lua_tostring(lua, value),
                               lua_rawlen(lua, value) > MOST_TEXT ? "…" : "");
    } else if (lua_isboolean(lua, value)) {
        g_string_append(text, lua_toboolean(lua, value) ? "true" : "false");
    } else if (lua_istable(lua, value)) {
        describe_table(lua, value, depth, text);
    } else {
        g_string_append(text, lua_typename(lua, lua_type(lua, value)));
    }
    lua_settop(lua, top);
}

static bool is_of_script(lua_State *lua, const char *script)
{
    lua_Debug about;
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &about);
    return g_str_has_suffix(about.source, script);
}

/* Notes the value on top of the stack; or if that is a function, the locals that it uses. */
static void add_variable(lua_State *lua, Snapshot *snapshot, const char *name, int depth)
{
    if (lua_isfunction(lua, -1)) {
        const char *local = NULL;
        for (int i = 1; depth < FUNCTION_DEPTH && is_of_script(lua, snapshot->script) &&
                        (local = lua_getupvalue(lua, -1, i)) != NULL;
             i++) {
            add_variable(lua, snapshot, local, depth + 1);
            lua_pop(lua, 1);
        }
        return;
    }
    for (guint i = 0; i < snapshot->variables->len; i++) {
        if (strcmp(g_array_index(snapshot->variables, SnapshotVariable, i).name, name) == 0) {
            return;
        }
    }
    if (strcmp(name, "_ENV") != 0) {
        g_autoptr(GString) text = g_string_new(NULL);
        describe(lua, lua_gettop(lua), 0, text);
        SnapshotVariable variable = {g_utf8_make_valid(name, -1), g_utf8_make_valid(text->str, -1)};
        g_array_append_val(snapshot->variables, variable);
    }
}

static int compare_variables(const void *a, const void *b)
{
    return g_ascii_strcasecmp(((const SnapshotVariable *)a)->name,
                              ((const SnapshotVariable *)b)->name);
}

static void look_at_script(Game *game, const Object *object, Snapshot *snapshot)
{
    const World *world = &game->world;
    const SceneScript *script = world_component(world, object, COMPONENT_SCRIPT);
    if (script == NULL) {
        return;
    }
    snapshot->script = g_strdup(scripts_path(world, scripts_entry(world, script->script)));
    lua_State *lua = game->scripts.lua;
    int top = lua_gettop(lua);
    if (!(object->flags & OBJECT_SCRIPT_MADE) || !lua_checkstack(lua, STACK_ROOM)) {
        return;
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, SCRIPTS_INSTANCES);
    if (lua_rawgeti(lua, -1, scripts_key(world, object)) == LUA_TTABLE) {
        for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1)) {
            if (lua_type(lua, -2) == LUA_TSTRING) {
                add_variable(lua, snapshot, lua_tostring(lua, -2), 0);
            }
        }
    }
    lua_settop(lua, top);
    g_array_sort(snapshot->variables, compare_variables);
}

static void clear_object(void *object)
{
    g_free(((SnapshotObject *)object)->name);
}

static void clear_variable(void *variable)
{
    g_free(((SnapshotVariable *)variable)->name);
    g_free(((SnapshotVariable *)variable)->value);
}

Snapshot *snapshot_take(Game *game, int32_t watched)
{
    const World *world = &game->world;
    Snapshot *snapshot = g_new(Snapshot, 1);
    *snapshot = (Snapshot){
        .scene = g_utf8_make_valid(game->scene, -1),
        .objects = g_array_new(FALSE, FALSE, sizeof(SnapshotObject)),
        .watched = watched,
        .variables = g_array_new(FALSE, FALSE, sizeof(SnapshotVariable)),
    };
    g_array_set_clear_func(snapshot->objects, clear_object);
    g_array_set_clear_func(snapshot->variables, clear_variable);
    for (const Object *object = world->objects; object < world->objects + world->count; object++) {
        if (!(object->flags & OBJECT_DEAD) && object->parent == SCENE_NONE) {
            add_object(world, object, 0, snapshot->objects);
        }
    }
    const Object *object = world_object(world, watched);
    if (object != NULL) {
        look_at_script(game, object, snapshot);
    }
    return snapshot;
}

void snapshot_free(Snapshot *snapshot)
{
    g_free(snapshot->scene);
    g_free(snapshot->script);
    g_array_unref(snapshot->objects);
    g_array_unref(snapshot->variables);
    g_free(snapshot);
}
