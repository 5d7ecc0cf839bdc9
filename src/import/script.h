/* Lua source to bytecode, along with what the build must know to gather a script's references. */
#pragma once

#include "import/job.h"

/* A call of a global function, or of a field of a global table, whose first argument is a string
 * literal. */
typedef struct ScriptCall {
    const char *callee; /* such as "require" or "Scene.Load" */
    const char *argument;
    int line;
} ScriptCall;

/* A function that the file's top level defines, or any global that it sets whose name begins with
 * a capital, as a callback's does. */
typedef struct ScriptDefinition {
    const char *name;
    gboolean is_local;
    int line;
} ScriptDefinition;

/* Owns all that it points to. */
typedef struct Script {
    GBytes *bytecode;     /* for vm_load; the same on every machine */
    const char **strings; /* each string constant once, names of fields and globals included */
    size_t string_count;
    /* Those that may name a module, prefab or sound, and then NULL: literals, but for the arguments
     * of such as GameObject.Find. */
    const char **names;
    ScriptCall *calls; /* by line */
    size_t call_count;
    ScriptDefinition *definitions;
    size_t definition_count;
    GVariant *storage;
} Script;

/* Compiles the job's source, keeping line numbers and names for error messages. */
GBytes *script_import(ImportJob *job, GError **error);

/* Reads what script_import made. */
Script *script_load(GBytes *artifact);
void script_free(Script *script);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Script, script_free)
