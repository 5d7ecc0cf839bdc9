#include <SDL.h>
#include <stdio.h>

#include "cli/cli.h"
#include "player/emulator/core_library.h"
#include "player/frontend/window.h"
#include "player/stdio_mute.h"
#include "project/error.h"
#include "project/resource.h"
#include "project/system.h"

static gboolean has_editor(GError **error)
{
    g_autofree char *editor = system_program("trigon-editor");
    g_autofree char *complaint = NULL;
    int status = 0;
    if (!g_spawn_sync(NULL, (char *[]){editor, (char[]){"--version"}, NULL}, NULL,
                      G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, &complaint, &status, NULL)) {
        return error_set(error, "%s is missing; keep it beside trigon, or install Trigon again",
                         editor);
    }
    return status == 0 || error_set(error,
                                    "%s; install the packages libadwaita-1-0 and "
                                    "libgtksourceview-5-0",
                                    g_strstrip(complaint));
}

static gboolean has_core(GError **error)
{
    CoreLibrary library = {0};
    gboolean opened = core_library_open(&library, NULL, error);
    core_library_close(&library);
    return opened;
}

static gboolean has_sound(GError **error)
{
    Speaker *speaker = speaker_open();
    gboolean opened = speaker != NULL;
    g_clear_pointer(&speaker, speaker_close);
    return opened || error_set(error, "there is no sound device, so games play silently; start "
                                      "PipeWire or PulseAudio, or capture with --audio FILE");
}

static CliStatus run(const CliCommand *command, char **words)
{
    static const struct {
        const char *name;
        gboolean (*check)(GError **error);
        gboolean needed;
    } parts[] = {
        {"The runtime, boot ROM and templates", resource_check, TRUE},
        {"The editor", has_editor, TRUE},
        {"An emulator core, for `trigon run`", has_core, TRUE},
        {"A display", window_check_display, FALSE},
        {"Sound", has_sound, FALSE},
    };
    g_auto(GStrv) arguments = cli_parse(command, words, NULL, 0, 0);
    if (arguments == NULL) {
        return CLI_WRONG_USAGE;
    }
    CliStatus status = CLI_SUCCESS;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autoptr(GError) error = NULL;
        /* The system's libraries complain of each driver that SDL tries in vain. */
        stdio_mute_begin();
        gboolean present = parts[i].check(&error);
        stdio_mute_end();
        if (present) {
            printf("ok       %s\n", parts[i].name);
        } else {
            printf("%s  %s: %s\n", parts[i].needed ? "MISSING" : "absent ", parts[i].name,
                   error->message);
            status = parts[i].needed ? CLI_FAILED : status;
        }
    }
    SDL_Quit();
    return status;
}

const CliCommand cli_doctor = {"doctor", "",
                               "Says what Trigon lacks on this computer, and how to get it.",
                               "  trigon doctor", run};
