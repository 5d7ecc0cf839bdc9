#include <stdio.h>

#include "authoring/new_project.h"
#include "cli/cli.h"
#include "project/template.h"

static CliStatus run(const CliCommand *command, char **words)
{
    g_autofree char *chosen = NULL;
    const GOptionEntry options[] = {
        {"template", 0, 0, G_OPTION_ARG_STRING, &chosen,
         "What to start from; by default " TEMPLATE_DEFAULT, "NAME"},
        {0},
    };
    g_auto(GStrv) names = template_names();
    g_autoptr(GString) example = g_string_append(g_string_new(command->example), "\n\nTemplates:");
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *summary = template_summary(*name);
        g_string_append_printf(example, "\n  %-13s %s", *name, summary);
    }
    CliCommand described = *command;
    described.example = example->str;
    g_auto(GStrv) arguments = cli_parse(&described, words, options, 1, 1);
    if (arguments == NULL) {
        return CLI_WRONG_USAGE;
    }
    const char *name = chosen != NULL ? chosen : TEMPLATE_DEFAULT;
    if (!g_strv_contains((const char *const *)names, name)) {
        g_autofree char *list = g_strjoinv(", ", names);
        return cli_wrong_usage(command, "there is no template \"%s\"; choose from: %s", name, list);
    }
    g_autoptr(GError) error = NULL;
    if (!new_project(name, arguments[0], &error)) {
        return cli_fail("%s", error->message);
    }
    g_autofree char *path = g_strconcat(arguments[0][0] == '-' ? "./" : "", arguments[0], NULL);
    g_autofree char *quoted = g_shell_quote(path);
    printf("Made %s. To try it: trigon play %s\n", arguments[0], quoted);
    return CLI_SUCCESS;
}

const CliCommand cli_new = {"new", "DIR", "Makes a project that builds and plays as it is.",
                            "  trigon new MyGame --template third-person", run};
