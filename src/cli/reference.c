#include "authoring/reference/reference.h"

#include <stdio.h>
#include <string.h>

#include "cli/cli.h"

static CliStatus run(const CliCommand *command, char **words)
{
    static const struct {
        const char *name;
        char *(*make)(void);
    } texts[] = {
        {"lua", reference_lua},
        {"fields", reference_fields},
        {"definitions", reference_definitions},
    };
    g_auto(GStrv) arguments = cli_parse(command, words, NULL, 1, 1);
    if (arguments == NULL) {
        return CLI_WRONG_USAGE;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (strcmp(arguments[0], texts[i].name) == 0) {
            g_autofree char *text = texts[i].make();
            (void)fputs(text, stdout);
            return CLI_SUCCESS;
        }
    }
    return cli_wrong_usage(command, "there is no reference \"%s\"", arguments[0]);
}

const CliCommand cli_reference = {
    "reference", "lua|fields|definitions",
    "Prints the Lua API, every file's fields, or definitions for lua-language-server.",
    "  trigon reference lua\n  trigon reference definitions > MyGame/trigon.d.lua", run};
