/* Each instance of a script has an environment of its own, which inherits the global table through
 * __index. So `Transform` takes three lookups: a miss there, __index, and the globals.
 *
 * The console's interpreter goes straight to the third wherever that must give the same answer:
 * - the instruction reads its chunk's own _ENV, which loading marks by setting its k;
 * - no environment has ever held that name, which is marked in the string's spare byte;
 * - no script has touched an environment's metatable, or assigned to _ENV. Either ends the shortcut
 *   for the life of the machine. */
#pragma once

#include <lstate.h>

typedef struct Shortcut {
    Table *globals; /* NULL once the shortcut has ended */
    TString *index_name;
    Table *inherit; /* the metatable of every environment */
} Shortcut;

#ifdef TRIGON_CONSOLE

/* The console has one machine. */
extern Shortcut shortcut;

/* The metatable and the globals are on top of the stack. */
void shortcut_open(lua_State *lua);

/* The chunk on top of the stack has just been loaded. */
void shortcut_mark_chunk(lua_State *lua);

/* A script is about to get or set the metatable of its first argument. */
void shortcut_note_metatable(lua_State *lua);

static inline void shortcut_note_key(const Table *table, const TValue *key)
{
    if (table->metatable != NULL && table->metatable == shortcut.inherit && ttisshrstring(key)) {
        ((TString *)key->value_.gc)->extra = 1;
    }
}

#else
#define shortcut_open(lua) ((void)0)
#define shortcut_mark_chunk(lua) ((void)0)
#define shortcut_note_metatable(lua) ((void)0)
#define shortcut_note_key(table, key) ((void)0)
#endif
