#include <errno.h>
#include <unistd.h>

#include "cli/cli.h"

static CliStatus run(const CliCommand *command, char **words)
{
    g_auto(GStrv) arguments = cli_parse(command, words, NULL, 0, 1);
    if (arguments == NULL) {
        return CLI_WRONG_USAGE;
    }
    g_autoptr(GError) error = NULL;
    g_autofree char *self = g_file_read_link("/proc/self/exe", &error);
    if (self == NULL) {
        return cli_fail("%s", error->message);
    }
    g_autofree char *folder = g_path_get_dirname(self);
    g_autofree char *editor = g_build_filename(folder, "trigon-editor", NULL);
    execv(editor, (char *[]){editor, arguments[0], NULL});
    return cli_fail("%s: %s; keep it in the same folder as trigon", editor, g_strerror(errno));
}

const CliCommand cli_edit = {"edit", "[DIR]", "Opens a project in the editor, or its start page.",
                             "  trigon edit MyGame", run};
