/* Two shortcuts of the console's interpreter, each taken only while it must give Lua's own answer.
 * A script that could tell the difference ends it, for the life of the machine.
 *
 * Globals. Each instance has an environment that inherits the global table through __index, so
 * `ipairs` takes three lookups: a miss there, __index, and the globals. Loading sets k in each
 * instruction that reads the chunk's own _ENV, and those go straight to the third lookup unless
 * some environment has held that name. Assigning to _ENV, or touching its metatable, ends this.
 *
 * Bindings. In `Input.CROSS` or `math.floor` the table is a sealed library, and the field a C
 * function or a small integer. Loading finds it, keeps it in the padding of the field's constant
 * and sets k in the second instruction too. Replacing a library or any of its fields ends this, as
 * does hiding a bound one behind an instance's global, or giving the global table a metatable. */
#pragma once

#include <lstate.h>

/* In the spare byte of a short string, and the spare bit of a table's flags. */
enum { SHORTCUT_SHADOWED = 1, SHORTCUT_BOUND = 2, SHORTCUT_SEALED = 1 << 6 };

typedef struct Shortcut {
    Table *globals; /* NULL once the first has ended */
    /* The opcode and k of a bound instruction; once the second has ended, what none can have. */
    Instruction bound;
    TString *index_name;
    Table *inherit; /* the metatable of every environment */
} Shortcut;

#ifdef TRIGON_CONSOLE

/* The console has one machine. */
extern Shortcut shortcut;

/* The metatable and the globals are on top of the stack. */
void shortcut_open(lua_State *lua);

/* Makes libraries of the tables that are globals now. */
void shortcut_seal(void);

/* The chunk on top of the stack has just been loaded. */
void shortcut_mark_chunk(lua_State *lua);

/* A script is about to get or set the metatable of its first argument. */
void shortcut_note_metatable(lua_State *lua);

void shortcut_note_shadow(TString *name);
void shortcut_note_sealed_store(const Table *table, const TValue *slot);

/* Lua calls these as it gives a table a new key, and before it stores into a slot that it has. */
static inline void shortcut_note_key(const Table *table, const TValue *key)
{
    if (table->metatable != NULL && table->metatable == shortcut.inherit && ttisshrstring(key)) {
        shortcut_note_shadow((TString *)key->value_.gc);
    }
}

static inline void shortcut_note_store(const Table *table, const TValue *slot)
{
    if (table->flags & SHORTCUT_SEALED) {
        shortcut_note_sealed_store(table, slot);
    }
}

#else
#define shortcut_open(lua) ((void)0)
#define shortcut_seal() ((void)0)
#define shortcut_mark_chunk(lua) ((void)0)
#define shortcut_note_metatable(lua) ((void)0)
#define shortcut_note_key(table, key) ((void)0)
#define shortcut_note_store(table, slot) ((void)0)
#endif
