#include "import/script_scan.h"

#include <string.h>

#include "import/script.h"

#include <ldebug.h>
#include <lopcodes.h>

static const Proto *chunk_prototype(lua_State *lua)
{
    return ((const LClosure *)lua_topointer(lua, -1))->p;
}

/* NULL for any other constant, and for a string with a zero byte, which can name nothing. */
static const char *string_constant(const Proto *function, int index)
{
    const TValue *constant = &function->k[index];
    if (!ttisstring(constant)) {
        return NULL;
    }
    const TString *string = tsvalue(constant);
    return strlen(getstr(string)) == tsslen(string) ? getstr(string) : NULL;
}

static void gather_strings(const Proto *function, GHashTable *seen, GVariantBuilder *strings)
{
    for (int i = 0; i < function->sizek; i++) {
        const char *string = string_constant(function, i);
        if (string != NULL && g_hash_table_add(seen, (char *)string)) {
            g_variant_builder_add(strings, "^ay", string);
        }
    }
    for (int i = 0; i < function->sizep; i++) {
        gather_strings(function->p[i], seen, strings);
    }
}

typedef void Gather(const Proto *function, GHashTable *seen, GVariantBuilder *strings);

static GVariant *scan_with(lua_State *lua, Gather *gather)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    GVariantBuilder strings;
    g_variant_builder_init(&strings, G_VARIANT_TYPE_BYTESTRING_ARRAY);
    gather(chunk_prototype(lua), seen, &strings);
    return g_variant_builder_end(&strings);
}

GVariant *script_scan_strings(lua_State *lua)
{
    return scan_with(lua, gather_strings);
}

/* A place in a function's code. Each take_ function steps over what it recognises. */
typedef struct Cursor {
    const Proto *function;
    int next;
} Cursor;

/* Code ends with a return, which nothing takes, so the cursor never runs past it. */
static gboolean take(Cursor *cursor, OpCode operation, int target, Instruction *instruction)
{
    *instruction = cursor->function->code[cursor->next];
    gboolean found = GET_OPCODE(*instruction) == operation && GETARG_A(*instruction) == target;
    cursor->next += found;
    return found;
}

static const char *take_literal(Cursor *cursor, int target)
{
    Instruction load;
    return take(cursor, OP_LOADK, target, &load)
               ? string_constant(cursor->function, GETARG_Bx(load))
               : NULL;
}

/* Past a function's first 256 constants, a name goes through the next register. */
static const char *take_field(Cursor *cursor, int target)
{
    Instruction get;
    if (take(cursor, OP_GETFIELD, target, &get)) {
        return GETARG_B(get) == target ? string_constant(cursor->function, GETARG_C(get)) : NULL;
    }
    Cursor ahead = *cursor;
    const char *name = take_literal(&ahead, target + 1);
    if (name == NULL || !take(&ahead, OP_GETTABLE, target, &get) || GETARG_B(get) != target) {
        return NULL;
    }
    *cursor = ahead;
    return name;
}

static gboolean is_environment(const Proto *function, int upvalue)
{
    return strcmp(getstr(function->upvalues[upvalue].name), "_ENV") == 0;
}

static const char *take_global(Cursor *cursor, int target)
{
    Instruction get;
    if (take(cursor, OP_GETTABUP, target, &get)) {
        return is_environment(cursor->function, GETARG_B(get))
                   ? string_constant(cursor->function, GETARG_C(get))
                   : NULL;
    }
    return take(cursor, OP_GETUPVAL, target, &get) &&
                   is_environment(cursor->function, GETARG_B(get))
               ? take_field(cursor, target)
               : NULL;
}

/* Whether `target` is called with the register above it still as it is. Further arguments are
 * worked out in higher registers, and no operator follows a literal without touching its own. */
static gboolean is_called_next(const Cursor *cursor, int target)
{
    for (int i = cursor->next; i < cursor->function->sizecode; i++) {
        Instruction instruction = cursor->function->code[i];
        OpCode operation = GET_OPCODE(instruction);
        if (testAMode(operation) && GETARG_A(instruction) <= target + 1) {
            return (operation == OP_CALL || operation == OP_TAILCALL) &&
                   GETARG_A(instruction) == target;
        }
    }
    return FALSE;
}

/* Returns the name of what is called, and leaves the cursor after its argument; or returns NULL. */
static char *take_call(Cursor *cursor, const char **argument)
{
    int target = GETARG_A(cursor->function->code[cursor->next]);
    const char *global = take_global(cursor, target);
    if (global == NULL) {
        return NULL;
    }
    const char *field = take_field(cursor, target);
    *argument = take_literal(cursor, target + 1);
    return *argument != NULL && is_called_next(cursor, target) ? g_strjoin(".", global, field, NULL)
                                                               : NULL;
}

/* The constant that an instruction uses as a value, and not as a key; or -1. */
static int value_of(Instruction instruction)
{
    switch (GET_OPCODE(instruction)) {
    case OP_LOADK:
        return GETARG_Bx(instruction);
    case OP_EQK:
        return GETARG_B(instruction);
    case OP_SETTABUP:
    case OP_SETTABLE:
    case OP_SETI:
    case OP_SETFIELD:
        return TESTARG_k(instruction) ? GETARG_C(instruction) : -1;
    default:
        return -1;
    }
}

static void gather_names(const Proto *function, GHashTable *seen, GVariantBuilder *names)
{
    /* Their argument is no asset, or is one of a kind that the call itself tells. */
    static const char *const telling[] = {
        "require",          "Audio.PlayOneShot",   "Audio.PlayOneShotAt",
        "GameObject.Spawn", "GameObject.Find",     "GameObject.FindWithTag",
        "Script.Object",    "Log.Print",           "print",
        "Input.GetButton",  "Input.GetButtonDown", "Input.GetButtonUp",
        "Input.GetAxis",    "SaveData.Read",       "SaveData.Write",
        "Scene.Load",       "Music.Play",          NULL,
    };
    for (int i = 0; i < function->sizecode; i++) {
        Cursor cursor = {function, i};
        const char *name = NULL;
        g_autofree char *callee = take_call(&cursor, &name);
        int value = value_of(function->code[i]);
        if (callee != NULL && g_strv_contains(telling, callee)) {
            i = cursor.next - 1;
        } else if (value >= 0 && (name = string_constant(function, value)) != NULL &&
                   g_hash_table_add(seen, (char *)name)) {
            g_variant_builder_add(names, "^ay", name);
        }
    }
    for (int i = 0; i < function->sizep; i++) {
        gather_names(function->p[i], seen, names);
    }
}

GVariant *script_scan_names(lua_State *lua)
{
    return scan_with(lua, gather_names);
}

static void gather_calls(const Proto *function, GStringChunk *names, GArray *calls)
{
    for (int i = 0; i < function->sizecode; i++) {
        Cursor cursor = {function, i};
        const char *argument = NULL;
        g_autofree char *callee = take_call(&cursor, &argument);
        if (callee != NULL) {
            ScriptCall call = {g_string_chunk_insert(names, callee), argument,
                               luaG_getfuncline(function, cursor.next - 1)};
            g_array_append_val(calls, call);
        }
    }
    for (int i = 0; i < function->sizep; i++) {
        gather_calls(function->p[i], names, calls);
    }
}

static int compare_lines(const void *a, const void *b)
{
    return ((const ScriptCall *)a)->line - ((const ScriptCall *)b)->line;
}

GVariant *script_scan_calls(lua_State *lua)
{
    g_autoptr(GStringChunk) names = g_string_chunk_new(256);
    g_autoptr(GArray) calls = g_array_new(FALSE, FALSE, sizeof(ScriptCall));
    gather_calls(chunk_prototype(lua), names, calls);
    g_array_sort(calls, compare_lines);

    GVariantBuilder list;
    g_variant_builder_init(&list, G_VARIANT_TYPE("a(ayayi)"));
    for (guint i = 0; i < calls->len; i++) {
        const ScriptCall *call = &g_array_index(calls, ScriptCall, i);
        g_variant_builder_add(&list, "(^ay^ayi)", call->callee, call->argument, call->line);
    }
    return g_variant_builder_end(&list);
}

GVariant *script_scan_definitions(lua_State *lua)
{
    const Proto *chunk = chunk_prototype(lua);
    GVariantBuilder list;
    g_variant_builder_init(&list, G_VARIANT_TYPE("a(aybi)"));
    for (int i = 0; i < chunk->sizecode; i++) {
        const Instruction instruction = chunk->code[i];
        const char *name = GET_OPCODE(instruction) == OP_SETTABUP
                               ? string_constant(chunk, GETARG_B(instruction))
                               : NULL;
        if (name != NULL &&
            (g_ascii_isupper(*name) || (i > 0 && GET_OPCODE(chunk->code[i - 1]) == OP_CLOSURE))) {
            g_variant_builder_add(&list, "(^aybi)", name, FALSE, luaG_getfuncline(chunk, i));
        }
    }
    for (int i = 0; i < chunk->sizelocvars; i++) {
        const LocVar *local = &chunk->locvars[i];
        if (local->startpc > 0 && GET_OPCODE(chunk->code[local->startpc - 1]) == OP_CLOSURE) {
            const Proto *function = chunk->p[GETARG_Bx(chunk->code[local->startpc - 1])];
            g_variant_builder_add(&list, "(^aybi)", getstr(local->varname), TRUE,
                                  function->linedefined);
        }
    }
    return g_variant_builder_end(&list);
}
