#include "player/play/play.h"

#include "cli/running.h"
#include "player/play/live_project.h"

static Disc *newer_disc(void *live)
{
    bool changed = false;
    g_autoptr(Report) report = live_project_poll(live, &changed);
    if (report != NULL) {
        cli_report_print(report);
        g_printerr(report_failed(report) ? "Not reloaded; the last good version plays on.\n"
                                         : "Reloaded.\n");
    }
    return changed ? live_project_build(live)->disc : NULL;
}

static CliStatus play(const CliCommand *command, char **words)
{
    g_auto(Running) running = {0};
    g_autofree char *fault = NULL;
    const GOptionEntry options[] = {
        {"card-fault", 0, 0, G_OPTION_ARG_STRING, &fault,
         "Simulate a fault of the card in slot 1: " CARD_FAULT_NAMES, "NAME"},
        G_OPTION_ENTRY_NULL,
    };
    PlaySetup setup = {.newer_disc = newer_disc};
    if (!running_parse(&running, command, words, options)) {
        return CLI_WRONG_USAGE;
    }
    if (fault != NULL && !card_fault_parse(fault, &setup.fault)) {
        return cli_wrong_usage(command, "--card-fault takes " CARD_FAULT_NAMES ", not \"%s\"",
                               fault);
    }
    if (g_file_test(running.game, G_FILE_TEST_IS_REGULAR)) {
        return cli_fail(
            "%s: this is a file; name a project's folder, or give a disc to `trigon run`",
            running.game);
    }
    g_autoptr(Report) report = cli_report_new();
    g_autoptr(LiveProject) live = live_project_new(running.game, report);
    cli_report_print(report);
    if (live == NULL || !running_open(&running)) {
        return CLI_FAILED;
    }
    setup.disc = live_project_build(live)->disc;
    setup.user = live;
    for (unsigned slot = 0; slot < CARD_SLOTS; slot++) {
        setup.cards[slot] = cards_image(running.cards, slot);
    }
    g_autofree char *title =
        g_strdup_printf("%s - Play Mode", live_project_build(live)->settings->name);
    return running_go(&running, play_new(&setup), title);
}

const CliCommand cli_play = {
    .name = "play",
    .arguments = "DIR",
    .summary = "Plays on the desktop, reloading whatever is saved.",
    .example = "  trigon play MyGame --record input.txt\n"
               "  trigon play MyGame --headless --input input.txt --frames 300\n\n" RUNNING_KEYS,
    .run = play,
};
