/* The tables that the engine gives to scripts. Each is described once, and the Lua reference and
 * the definitions for editors are made from that description. */
#pragma once

#include "engine/game.h"

typedef struct Binding {
    const char *name;
    lua_CFunction function;
#ifndef TRIGON_CONSOLE
    /* Like "id: Id, speed?: number -> x: number, y: number", in lua-language-server's types. */
    const char *signature;
    const char *help;
#endif
} Binding;

typedef struct BindingConstant {
    const char *name;
    lua_Integer value;
} BindingConstant;

/* Each list ends in a zeroed entry. */
typedef struct BindingTable {
    const char *name; /* NULL for global functions */
    const Binding *functions;
    const BindingConstant *constants; /* may be NULL */
    const char *help;
} BindingTable;

#ifdef TRIGON_CONSOLE
#define BINDING(name, function, signature, help)                                                   \
    {                                                                                              \
        name, function                                                                             \
    }
#define BINDING_HELP(help) NULL
#else
#define BINDING(name, function, signature, help)                                                   \
    {                                                                                              \
        name, function, signature, help                                                            \
    }
#define BINDING_HELP(help) help
#endif

extern const BindingTable binding_globals, binding_log, binding_scene, binding_game_object,
    binding_transform, binding_script, binding_time, binding_input, binding_audio, binding_music,
    binding_save_data, binding_physics, binding_character, binding_camera, binding_animator,
    binding_effects, binding_renderer, binding_ui, binding_sprite, binding_profiler;

/* All of the above, and then NULL. */
extern const BindingTable *const binding_tables[];

/* What scripts define, which has no functions to call. */
extern const BindingTable binding_callbacks;

/* Puts the tables into Lua's global table. */
void binding_open(lua_State *lua);

static inline Game *binding_game(lua_State *lua)
{
    return vm_user(lua);
}

/* Pushes its id, or nil for NULL. Returns 1, for a binding to return. */
int binding_push_object(lua_State *lua, const Object *object);

/* These read an argument, or raise an error that says what is wrong with it. */
Object *binding_object(lua_State *lua, int argument);
/* One that is not static. */
Object *binding_movable(lua_State *lua, int argument);
/* An object's component; `name` is what scene files call it. */
const Member *binding_member(lua_State *lua, int argument, Component kind, const char *name);
bool binding_boolean(lua_State *lua, int argument);
/* A number, with `shift` bits of fraction. */
int32_t binding_fixed(lua_State *lua, int argument, int shift);
/* These two give `otherwise` for nil. The number has FIXED_SHIFT bits of fraction. */
bool binding_optional_boolean(lua_State *lua, int argument, bool otherwise);
int32_t binding_optional_fixed(lua_State *lua, int argument, int32_t otherwise);
/* Three numbers, from `argument` on. */
void binding_vector(lua_State *lua, int argument, int shift, int32_t vector[3]);

void binding_push_fixed(lua_State *lua, int32_t value, int shift);

/* Returns 3, for a binding to return. */
int binding_push_vector(lua_State *lua, const int32_t vector[3], int shift);
