#include <stdio.h>
#include <stdlib.h>

#include "cli/running.h"
#include "pipeline/pipeline.h"
#include "player/emulator/emulator.h"
#include "player/stdio_mute.h"

/* Returns the cue sheet's path, or NULL after saying what is wrong. */
static char *build_disc(const char *folder)
{
    g_autoptr(Report) report = cli_report_new();
    g_autoptr(Build) build = pipeline_compile(folder, report);
    bool built = build != NULL && pipeline_package(build, report);
    cli_report_print(report);
    return built ? g_strdup(build->cue) : NULL;
}

/* Beetle aborts on a disc that it cannot make sense of, with its output shut. */
static void on_crash(int number)
{
    // NOLINTBEGIN(bugprone-signal-handler): the process is lost anyway, and this is its last word
    if (stdio_mute_end()) {
        (void)fputs("the emulator core has crashed; check that the disc image is whole and is a "
                    "PlayStation disc, or build it again\n",
                    stderr);
        _Exit(CLI_FAILED);
    }
    (void)signal(number, SIG_DFL);
    (void)raise(number);
    // NOLINTEND(bugprone-signal-handler)
}

static CliStatus run(const CliCommand *command, char **words)
{
    g_auto(Running) running = {0};
    g_autofree char *library = NULL;
    g_autofree char *bios = NULL;
    const GOptionEntry options[] = {
        {"core", 0, 0, G_OPTION_ARG_FILENAME, &library,
         "A libretro PlayStation core, in place of Beetle PSX", "FILE"},
        {"bios", 0, 0, G_OPTION_ARG_FILENAME, &bios, "A BIOS image, in place of Trigon's boot ROM",
         "FILE"},
        {"profile", 0, 0, G_OPTION_ARG_NONE, &running.profile,
         "Afterwards, say where the cycles went: by stage, Lua function and frame", NULL},
        G_OPTION_ENTRY_NULL,
    };
    if (!running_parse(&running, command, words, options)) {
        return CLI_WRONG_USAGE;
    }
    bool is_project = g_file_test(running.game, G_FILE_TEST_IS_DIR);
    g_autofree char *cue = is_project ? build_disc(running.game) : g_strdup(running.game);
    g_autoptr(GError) error = NULL;
    if (cue != NULL && !core_check_cue(cue, &error)) {
        return cli_fail("%s", error->message);
    }
    if (cue == NULL || !running_open(&running)) {
        return CLI_FAILED;
    }
    (void)signal(SIGABRT, on_crash);
    (void)signal(SIGSEGV, on_crash);
    CoreSetup setup = {
        cue, library, bios, {cards_image(running.cards, 0), cards_image(running.cards, 1)}};
    Machine *machine = emulator_new(&setup, &error);
    if (machine == NULL) {
        return cli_fail("%s", error->message);
    }
    g_autofree char *title = g_filename_display_basename(cue);
    return running_go(&running, machine, title);
}

const CliCommand cli_run = {
    .name = "run",
    .arguments = "DIR|FILE.cue",
    .summary = "Builds if needed, and boots the disc on an emulated console.",
    .example =
        "  trigon run MyGame\n"
        "  trigon run MyGame --headless --frames 60 --screenshot frame60.png\n\n" RUNNING_KEYS,
    .run = run,
};
