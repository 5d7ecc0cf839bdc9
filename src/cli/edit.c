#include <errno.h>

#include "cli/cli.h"
#include "project/system.h"

static CliStatus run(const CliCommand *command, char **words)
{
    g_auto(GStrv) arguments = cli_parse(command, words, NULL, 0, 1);
    if (arguments == NULL) {
        return CLI_WRONG_USAGE;
    }
    g_autofree char *editor = system_program("trigon-editor");
    system_become((char *[]){editor, arguments[0], NULL});
    return cli_fail("%s: %s; keep it in the same folder as trigon", editor, g_strerror(errno));
}

const CliCommand cli_edit = {"edit", "[DIR]", "Opens a project in the editor, or its start page.",
                             "  trigon edit MyGame", run};
