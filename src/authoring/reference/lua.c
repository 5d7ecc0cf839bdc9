#include <string.h>

#include "authoring/reference/reference.h"
#include "engine/lua/binding.h"

/* A Binding's signature, as lists of "name: type". */
typedef struct Signature {
    GStrv parameters, results;
} Signature;

static void signature_clear(Signature *signature)
{
    g_strfreev(signature->parameters);
    g_strfreev(signature->results);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Signature, signature_clear)

static GStrv split_list(const char *text, gsize length)
{
    g_autofree char *list = g_strndup(text, length);
    return g_strsplit(g_strstrip(list), ", ", -1);
}

static Signature signature_of(const Binding *binding)
{
    const char *text = binding->signature;
    const char *arrow = strstr(text, "->");
    const char *results = arrow != NULL ? arrow + strlen("->") : "";
    return (Signature){split_list(text, arrow != NULL ? (gsize)(arrow - text) : strlen(text)),
                       split_list(results, strlen(results))};
}

static const char *type_of(const char *item)
{
    return strchr(item, ':') + strlen(": ");
}

/* Appends the items' names, each up to any of the characters in `ends`. */
static void append_names(GString *text, GStrv items, const char *ends)
{
    for (char **item = items; *item != NULL; item++) {
        g_string_append_printf(text, "%s%.*s", item == items ? "" : ", ", (int)strcspn(*item, ends),
                               *item);
    }
}

static char *full_name(const BindingTable *table, const Binding *binding)
{
    return table->name != NULL ? g_strconcat(table->name, ".", binding->name, NULL)
                               : g_strdup(binding->name);
}

static void describe_table(GString *page, const BindingTable *table, const char *title)
{
    g_string_append_printf(page, "\n## %s\n\n%s\n\n| Function | Returns | |\n|---|---|---|\n",
                           title, table->help);
    for (const Binding *binding = table->functions; binding->name != NULL; binding++) {
        g_auto(Signature) signature = signature_of(binding);
        g_autofree char *name = full_name(table, binding);
        g_autofree char *parameters = g_strjoinv(", ", signature.parameters);
        g_autofree char *results = g_strjoinv(", ", signature.results);
        g_autofree char *call = g_strdup_printf("`%s(%s)`", name, parameters);
        g_autofree char *returned = g_strdup_printf(*results != '\0' ? "`%s`" : "%s", results);
        reference_append_cell(page, call);
        reference_append_cell(page, returned);
        reference_append_cell(page, binding->help);
        g_string_append(page, "|\n");
    }
    for (const BindingConstant *constant = table->constants;
         constant != NULL && constant->name != NULL; constant++) {
        g_string_append_printf(page, "%s`%s.%s`%s",
                               constant == table->constants ? "\nConstants: " : "", table->name,
                               constant->name, constant[1].name != NULL ? ", " : ".\n");
    }
}

char *reference_lua(void)
{
    GString *page = g_string_new(
        "# Lua reference\n\n"
        "<!-- Made by `make docs` from the binding tables in src/engine/lua/. -->\n\n"
        "[Objects and scripts](objects.md) shows how these fit together, and\n"
        "[Lua on the console](lua-runtime.md) says what there is of the standard library. A `?` "
        "marks\nwhat may be left out or be nil. An `Id` is an integer that stands for an "
        "object.\n");
    describe_table(page, &binding_callbacks, "Callbacks");
    for (const BindingTable *const *table = binding_tables; *table != NULL; table++) {
        describe_table(page, *table, (*table)->name != NULL ? (*table)->name : "Globals");
    }
    return g_string_free(page, FALSE);
}

static void define_function(GString *text, const BindingTable *table, const Binding *binding)
{
    g_auto(Signature) signature = signature_of(binding);
    g_string_append_printf(text, "\n---%s\n", binding->help);
    for (char **item = signature.parameters; *item != NULL; item++) {
        g_string_append_printf(text, "---@param %.*s %s\n", (int)strcspn(*item, ":"), *item,
                               type_of(*item));
    }
    for (char **item = signature.results; *item != NULL; item++) {
        g_string_append_printf(text, "---@return %s %.*s\n", type_of(*item),
                               (int)strcspn(*item, "?:"), *item);
    }
    g_autofree char *name = full_name(table, binding);
    g_string_append_printf(text, "function %s(", name);
    append_names(text, signature.parameters, "?:");
    g_string_append(text, ") end\n");
}

static void define_table(GString *text, const BindingTable *table)
{
    if (table->name != NULL) {
        g_string_append_printf(text, "\n---%s\n---@class %s\n%s = {}\n", table->help, table->name,
                               table->name);
    }
    for (const BindingConstant *constant = table->constants;
         constant != NULL && constant->name != NULL; constant++) {
        g_string_append_printf(text, "%s.%s = %d\n", table->name, constant->name,
                               (int)constant->value);
    }
    for (const Binding *binding = table->functions; binding->name != NULL; binding++) {
        define_function(text, table, binding);
    }
}

char *reference_definitions(void)
{
    GString *text = g_string_new(
        "---@meta\n"
        "-- Trigon's API, for editors that use lua-language-server.\n"
        "-- To bring it up to date: trigon reference definitions > trigon.d.lua\n\n"
        "---Stands for an object.\n---@alias Id integer\n\n"
        "---@class Vector\n---@field x number\n---@field y number\n---@field z number\n\n"
        "---Numbers, strings, booleans and tables of them, which outlive a scene load.\n"
        "---@type table\nPersistent = {}\n");
    define_table(text, &binding_callbacks);
    /* The server knows the global functions as Lua's own. */
    for (const BindingTable *const *table = binding_tables; *table != NULL; table++) {
        if ((*table)->name != NULL) {
            define_table(text, *table);
        }
    }
    return g_string_free(text, FALSE);
}
