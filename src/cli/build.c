#include <stdio.h>

#include "cli/cli.h"
#include "pipeline/pipeline.h"

static void print_budgets(const Build *build)
{
    for (guint i = 0; i < build->budgets->len; i++) {
        const SceneBudgets *scene = build->budgets->pdata[i];
        printf("%s\n", scene->path);
        for (int kind = 0; kind < BUDGET_COUNT; kind++) {
            const Budget *budget = &scene->budgets[kind];
            printf("  %-13s %8" G_GUINT64_FORMAT " of %7" G_GUINT64_FORMAT " bytes %4d%%",
                   budget_types[kind].name, budget->used, budget->limit,
                   (int)(budget->used * 100 / MAX(budget->limit, 1)));
            if (kind == BUDGET_PACKETS) {
                printf("  (%u triangles in the first view)", scene->triangles_in_view);
            }
            putchar('\n');
        }
    }
    printf("Built %s (%u of %u assets imported)\n", build->cue, build->imported, build->assets);
}

static json_t *json_of_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

static json_t *json_of_messages(const GPtrArray *messages)
{
    json_t *list = json_array();
    for (guint i = 0; i < messages->len; i++) {
        json_array_append_new(list, json_of_text(messages->pdata[i]));
    }
    return list;
}

static json_t *json_of_scene(const SceneBudgets *scene)
{
    json_t *budgets = json_object();
    for (int kind = 0; kind < BUDGET_COUNT; kind++) {
        const Budget *budget = &scene->budgets[kind];
        json_t *shares = json_object();
        for (guint i = 0; i < budget->shares->len; i++) {
            const BudgetShare *share = &g_array_index(budget->shares, BudgetShare, i);
            json_object_set_new(shares, share->name, json_integer((json_int_t)share->bytes));
        }
        json_object_set_new(budgets, budget_types[kind].key,
                            json_pack("{sI sI so}", "used", (json_int_t)budget->used, "limit",
                                      (json_int_t)budget->limit, "shares", shares));
    }
    return json_pack("{ss ss si sI so}", "name", scene->name, "path", scene->path, "triangles",
                     (int)scene->triangles_in_view, "discBytes", (json_int_t)scene->disc_bytes,
                     "budgets", budgets);
}

static void print_json(const Build *build, const Report *report)
{
    g_autoptr(json_t) root =
        json_pack("{sb so so}", "ok", !report_failed(report), "errors",
                  json_of_messages(report->errors), "warnings", json_of_messages(report->warnings));
    if (build != NULL && !report_failed(report)) {
        json_t *scenes = json_array();
        for (guint i = 0; i < build->budgets->len; i++) {
            json_array_append_new(scenes, json_of_scene(build->budgets->pdata[i]));
        }
        json_object_update_new(root, json_pack("{so si si so}", "cue", json_of_text(build->cue),
                                               "assets", (int)build->assets, "imported",
                                               (int)build->imported, "scenes", scenes));
    }
    g_autofree char *text = document_format(root);
    (void)fputs(text, stdout);
}

static CliStatus run(const CliCommand *command, char **words)
{
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print the outcome and budgets as JSON", NULL},
        {0},
    };
    g_auto(GStrv) arguments = cli_parse(command, words, options, 1, 1);
    if (arguments == NULL) {
        return CLI_WRONG_USAGE;
    }
    g_autoptr(Report) report = cli_report_new();
    g_autoptr(Build) build = pipeline_compile(arguments[0], report);
    gboolean built = build != NULL && pipeline_package(build, report);
    cli_report_print(report);
    if (json) {
        print_json(build, report);
    } else if (built) {
        print_budgets(build);
    }
    return built ? CLI_SUCCESS : CLI_FAILED;
}

const CliCommand cli_build = {"build", "DIR",
                              "Imports what has changed, and writes a disc to DIR/Build/.",
                              "  trigon build MyGame", run};
