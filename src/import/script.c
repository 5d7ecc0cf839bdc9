#include "import/script.h"

#include <string.h>

#include "import/script_scan.h"
#include "project/assets.h"
#include "project/error.h"
#include "project/files.h"
#include "vm/vm.h"

/* The bytecode, the strings, the names, the calls and the definitions. Lua's strings are bytes, and
 * need not be UTF-8. */
#define ARTIFACT_TYPE "(ayaayaaya(ayayi)a(aybi))"

enum {
    /* The compiler's heap, most of which is never touched. */
    HEAP_PER_SOURCE_BYTE = 48,
    HEAP_BASE = 256 * 1024,
};

static gboolean starts_with(const char *text, size_t size, const char *prefix)
{
    return size >= strlen(prefix) && memcmp(text, prefix, strlen(prefix)) == 0;
}

/* Steps over a byte-order mark and a "#!" line, but not over that line's end. */
static const char *skip_preamble(const char *text, const char *end)
{
    text += files_mark_length(text, (size_t)(end - text));
    if (text != end && *text == '#') {
        while (text != end && *text != '\n' && *text != '\r') {
            text++;
        }
    }
    return text;
}

static gboolean check_is_source(const char *path, const char *text, size_t size, GError **error)
{
    if (starts_with(text, size, "\x1B")) {
        return error_set(error, "%s:1: this is compiled Lua; use the script's source text", path);
    }
    if (starts_with(text, size, "\xFF\xFE") || starts_with(text, size, "\xFE\xFF") ||
        memchr(text, '\0', MIN(size, 2)) != NULL) {
        return error_set(error, "%s:1: this is UTF-16 or not text; save it as UTF-8", path);
    }
    guint megabytes = asset_types[ASSET_SCRIPT].most_megabytes;
    if (size > (size_t)megabytes << 20) {
        return error_set(error,
                         "%s:1: the script is over %u MB, far more than the console holds; "
                         "make it smaller",
                         path, megabytes);
    }
    return TRUE;
}

/* The compiler's limits, unlike its syntax errors, come without a place. */
static void set_compile_error(const char *path, const char *message, GError **error)
{
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    if (g_str_has_prefix(message, path) || g_str_has_prefix(message, "...")) {
        /* Lua shows only the first byte of a character that is not ASCII, as a number. */
        gboolean foreign = g_regex_match_simple("near '<\\\\(19|2\\d)\\d>'$", valid, 0, 0);
        error_set(error, "%s%s", valid,
                  foreign ? "; only strings and comments may hold more than ASCII, so look for a "
                            "curly quote, a no-break space or an accent in a name"
                          : "");
    } else if (strstr(message, "C stack overflow") != NULL) {
        error_set(error, "%s:1: the script nests blocks or expressions too deeply; flatten it",
                  path);
    } else {
        error_set(error, "%s:1: %s; split the script into modules", path, valid);
    }
}

static int append_bytecode(G_GNUC_UNUSED lua_State *lua, const void *bytes, size_t size,
                           void *array)
{
    g_byte_array_append(array, bytes, (guint)size);
    return 0;
}

/* Packs the function on top of the stack. */
static GBytes *make_artifact(lua_State *lua)
{
    g_autoptr(GByteArray) bytecode = g_byte_array_new();
    lua_dump(lua, append_bytecode, bytecode, FALSE);
    GVariant *parts[] = {
        g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, bytecode->data, bytecode->len, 1),
        script_scan_strings(lua),
        script_scan_names(lua),
        script_scan_calls(lua),
        script_scan_definitions(lua),
    };
    g_autoptr(GVariant) artifact =
        g_variant_ref_sink(g_variant_new_tuple(parts, G_N_ELEMENTS(parts)));
    return g_variant_get_data_as_bytes(artifact);
}

GBytes *script_import(ImportJob *job, GError **error)
{
    size_t size = g_bytes_get_size(job->source);
    const char *file = size != 0 ? g_bytes_get_data(job->source, NULL) : "";
    const char *text = skip_preamble(file, file + size);
    size -= (size_t)(text - file);
    if (!check_is_source(job->path, text, size, error)) {
        return NULL;
    }

    size_t heap_size = HEAP_BASE + size * HEAP_PER_SOURCE_BYTE;
    g_autofree void *memory = g_malloc(heap_size * VM_MEMORY_SCALE);
    lua_State *lua = vm_open_compiler(memory, heap_size);
    g_autofree char *name = g_strconcat("@", job->path, NULL);
    if (luaL_loadbufferx(lua, text, size, name, "t") != LUA_OK) {
        set_compile_error(job->path, lua_tostring(lua, -1), error);
        return NULL;
    }
    return make_artifact(lua);
}

Script *script_load(GBytes *artifact)
{
    Script *script = g_new0(Script, 1);
    /* It is ours, by its digest. Untrusted, a list takes GLib time by the square of its length. */
    script->storage =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(ARTIFACT_TYPE), artifact, TRUE));
    g_autoptr(GVariant) bytecode = NULL;
    g_autoptr(GVariant) calls = NULL;
    g_autoptr(GVariant) definitions = NULL;
    g_variant_get(script->storage, "(@ay^a&ay^a&ay@a(ayayi)@a(aybi))", &bytecode, &script->strings,
                  &script->names, &calls, &definitions);
    script->bytecode = g_variant_get_data_as_bytes(bytecode);
    script->string_count = g_strv_length((char **)script->strings);
    script->call_count = g_variant_n_children(calls);
    script->calls = g_new(ScriptCall, script->call_count);
    for (size_t i = 0; i < script->call_count; i++) {
        ScriptCall *call = &script->calls[i];
        g_variant_get_child(calls, i, "(^&ay^&ayi)", &call->callee, &call->argument, &call->line);
    }
    script->definition_count = g_variant_n_children(definitions);
    script->definitions = g_new(ScriptDefinition, script->definition_count);
    for (size_t i = 0; i < script->definition_count; i++) {
        ScriptDefinition *made = &script->definitions[i];
        g_variant_get_child(definitions, i, "(^&aybi)", &made->name, &made->is_local, &made->line);
    }
    return script;
}

void script_free(Script *script)
{
    if (script != NULL) {
        g_bytes_unref(script->bytecode);
        g_free(script->strings);
        g_free(script->names);
        g_free(script->calls);
        g_free(script->definitions);
        g_variant_unref(script->storage);
        g_free(script);
    }
}
