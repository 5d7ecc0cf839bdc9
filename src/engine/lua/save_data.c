#include "engine/lua/binding.h"
#include "vm/guard.h"

/* In Lua instructions. It is not the time that a job takes, which differs between machines. */
enum { WORK_PER_JOB = 20000 };

/* Anything but a string gives the empty key, which is a bad one. */
static const char *to_key(lua_State *lua, int index, size_t *length)
{
    return lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, length) : "";
}

/* The value follows the key on the stack. */
static SaveError set_from_stack(lua_State *lua, SaveDocument *document, int key_index)
{
    size_t key_length = 0;
    size_t value_length = 0;
    const char *key = to_key(lua, key_index, &key_length);
    const char *value = lua_tolstring(lua, key_index + 1, &value_length);
    return value == NULL ? SAVE_BAD_VALUE
                         : save_document_set(document, key, key_length, value, value_length);
}

static void take_entries(lua_State *lua, int table, SaveDocument *document)
{
    document->count = 0;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        SaveError error = set_from_stack(lua, document, lua_gettop(lua) - 1);
        if (error != SAVE_OK) {
            luaL_error(lua, "%s: the migrated entry \"%s\" cannot be saved. %s",
                       binding_game(lua)->save.settings->migration, luaL_tolstring(lua, -2, NULL),
                       save_error_message(error));
        }
    }
}

/* Takes the document, and the game version that it was written at. */
static int run_migration(lua_State *lua)
{
    SaveDocument *document = lua_touserdata(lua, 1);
    const char *module = binding_game(lua)->save.settings->migration;
    lua_newtable(lua);
    int entries = lua_gettop(lua);
    for (uint32_t i = 0; i < document->count; i++) {
        lua_pushstring(lua, document->entries[i].value);
        lua_setfield(lua, entries, document->entries[i].key);
    }
    scripts_require(lua, module);
    if (!lua_isfunction(lua, -1)) {
        luaL_error(lua, "%s: a migration module must return a function(entries, version)", module);
    }
    lua_pushvalue(lua, entries);
    lua_pushvalue(lua, 2);
    lua_call(lua, 2, 1);
    take_entries(lua, lua_istable(lua, -1) ? lua_gettop(lua) : entries, document);
    return 0;
}

/* Runs inside a script's blocking call, or between scripts for a flush in the background. */
static bool migrate(void *user, SaveDocument *document, uint32_t game_version)
{
    Game *game = user;
    lua_State *lua = vm_running(game->scripts.lua);
    if (!lua_getstack(lua, 0, &(lua_Debug){0})) {
        vm_reset_guard(lua);
    }
    lua_pushcfunction(lua, run_migration);
    lua_pushlightuserdata(lua, document);
    lua_pushinteger(lua, (lua_Integer)game_version);
    if (vm_call(lua, 2, 0) == LUA_OK) {
        return true;
    }
    game_report(game, MONITOR_ERROR, "%s (the save was not migrated)", lua_tostring(lua, -1));
    lua_pop(lua, 1);
    return false;
}

/* Readies the save for a job, and returns the slot that the script names. */
static unsigned prepare_job(lua_State *lua)
{
    Game *game = binding_game(lua);
    Save *save = &game->save;
    lua_Integer slot = luaL_optinteger(lua, 1, 1);
    luaL_argcheck(lua, slot >= 1 && slot <= CARD_SLOTS, 1, "the slot must be 1 or 2");
    if (save->migrating) {
        luaL_error(lua, "a migration cannot use the card; change the entries that it is given");
    }
    save->migrate = save->settings->migration[0] != '\0' ? migrate : NULL;
    save->migrate_user = game;
    return (unsigned)slot - 1;
}

static void wait_until_idle(Game *game)
{
    while (save_busy(&game->save)) {
        game_wait(game);
        save_update(&game->save);
    }
}

static int run_job(lua_State *lua, SaveJobKind kind)
{
    Game *game = binding_game(lua);
    unsigned slot = prepare_job(lua);
    guard_spend(lua, WORK_PER_JOB);
    wait_until_idle(game);
    save_start(&game->save, kind, slot);
    wait_until_idle(game);
    lua_pushboolean(lua, game->save.error == SAVE_OK);
    return 1;
}

static int load(lua_State *lua)
{
    return run_job(lua, SAVE_LOAD);
}

static int flush(lua_State *lua)
{
    return run_job(lua, SAVE_FLUSH);
}

static int replace(lua_State *lua)
{
    return run_job(lua, SAVE_REPLACE);
}

static int format_card(lua_State *lua)
{
    return run_job(lua, SAVE_FORMAT_CARD);
}

static int flush_async(lua_State *lua)
{
    save_flush_soon(&binding_game(lua)->save, prepare_job(lua));
    lua_pushboolean(lua, true);
    return 1;
}

static int is_busy(lua_State *lua)
{
    lua_pushboolean(lua, save_busy(&binding_game(lua)->save));
    return 1;
}

static int read_entry(lua_State *lua)
{
    Save *save = &binding_game(lua)->save;
    size_t length = 0;
    const char *key = to_key(lua, 1, &length);
    bool valid = save_report(save, save_check_key(key, length));
    lua_pushstring(lua, valid ? save_document_get(&save->document, key) : NULL);
    return 1;
}

static int write_entry(lua_State *lua)
{
    Save *save = &binding_game(lua)->save;
    lua_pushboolean(lua, save_report(save, set_from_stack(lua, &save->document, 1)));
    return 1;
}

static int delete_entry(lua_State *lua)
{
    size_t length = 0;
    const char *key = to_key(lua, 1, &length);
    lua_pushboolean(lua, save_delete(&binding_game(lua)->save, key, length));
    return 1;
}

static int clear(lua_State *lua)
{
    save_clear(&binding_game(lua)->save);
    return 0;
}

static int get_keys(lua_State *lua)
{
    const SaveDocument *document = &binding_game(lua)->save.document;
    lua_createtable(lua, (int)document->count, 0);
    for (uint32_t i = 0; i < document->count; i++) {
        lua_pushstring(lua, document->entries[i].key);
        lua_rawseti(lua, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int get_last_error(lua_State *lua)
{
    SaveError error = binding_game(lua)->save.error;
    if (error == SAVE_OK) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushstring(lua, save_error_message(error));
    lua_pushstring(lua, save_error_code(error));
    return 2;
}

static const Binding functions[] = {
    BINDING("Load", load, "slot?: integer -> ok: boolean",
            "Replaces the entries in memory with the card's. On failure they stay as they are."),
    BINDING("Read", read_entry, "key: string -> value: string?", "An entry in memory, or nil."),
    BINDING("Write", write_entry, "key: string, value: string|number -> ok: boolean",
            "Sets one of 32 entries in memory. A key has up to 31 bytes, and a value up to 63."),
    BINDING("Delete", delete_entry, "key: string -> ok: boolean", "Removes an entry from memory."),
    BINDING("Clear", clear, "", "Removes all entries from memory."),
    BINDING("GetKeys", get_keys, "-> keys: string[]", "The keys in memory, in no set order."),
    BINDING("Flush", flush, "slot?: integer -> ok: boolean",
            "Writes the entries to the card and verifies them, while the game waits."),
    BINDING("FlushAsync", flush_async, "slot?: integer -> started: boolean",
            "Flushes while the game runs. Once IsBusy is false, GetLastError has the outcome."),
    BINDING("IsBusy", is_busy, "-> busy: boolean", "Whether a FlushAsync is under way."),
    BINDING(
        "Replace", replace, "slot?: integer -> ok: boolean",
        "Flushes over this game's save even if that is newer, corrupt or on a card swapped in."),
    BINDING("Format", format_card, "slot?: integer -> ok: boolean",
            "Formats a card that is unformatted, and leaves any other as it is."),
    BINDING("GetLastError", get_last_error, "-> message: string?, code: string?",
            "The last failure since a card operation began, or nil."),
    {0},
};

const BindingTable binding_save_data = {
    "SaveData", functions, NULL,
    BINDING_HELP("Saved strings, kept in memory across scenes and on a memory card between runs. "
                 "`slot` is 1, the default, or 2.")};
