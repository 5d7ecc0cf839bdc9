/* trigon card: makes, lists, checks and edits memory-card images. */
#include <stdio.h>
#include <string.h>

#include "cli/cli.h"
#include "project/card_entries.h"
#include "project/card_file.h"
#include "project/card_saves.h"
#include "project/error.h"
#include "project/files.h"

typedef struct Request {
    const char *path;
    CardImage *image;
    unsigned block; /* of the save that is named */
    char **rest;    /* the arguments after that */
    gboolean force;
    const char *culprit; /* the file that an error is about, or NULL if the error says */
} Request;

typedef enum Needs {
    NEEDS_CARD = 1,
    NEEDS_SAVE = 2, /* found from the argument after the card, if there is one */
    NEEDS_WRITING = 4,
} Needs;

typedef struct Action {
    const char *name, *arguments;
    guint least, most;
    unsigned needs;
    gboolean (*run)(Request *request, GError **error);
} Action;

static gboolean may_create(Request *request, const char *path, GError **error)
{
    request->culprit = NULL;
    return request->force || !g_file_test(path, G_FILE_TEST_EXISTS) ||
           error_set(error, "%s: already exists; give --force to replace it", path);
}

static gboolean run_new(Request *request, GError **error)
{
    request->image = g_new(CardImage, 1);
    card_image_format(request->image);
    return may_create(request, request->path, error);
}

static gboolean run_list(Request *request, G_GNUC_UNUSED GError **error)
{
    const CardImage *image = request->image;
    printf("Block  Size  %-*s  Title\n", CARD_NAME_LENGTH, "Name");
    for (unsigned block = 1; block < CARD_BLOCKS; block++) {
        if (card_saves_starts_at(image, block)) {
            g_autofree char *name = card_saves_name(image, block);
            g_autofree char *title = card_saves_title(image, block);
            printf("%5u  %4u  %-*s  %s\n", block, image->frames[block].entry.size / CARD_BLOCK_SIZE,
                   CARD_NAME_LENGTH, name, title);
        }
    }
    printf("%u of %d blocks free\n", card_saves_free_blocks(image), CARD_BLOCKS - 1);
    return TRUE;
}

static gboolean run_check(Request *request, GError **error)
{
    g_autoptr(GPtrArray) problems = card_saves_check(request->image);
    for (guint i = 0; i < problems->len; i++) {
        cli_fail("%s: %s", request->path, (const char *)problems->pdata[i]);
    }
    if (problems->len != 0) {
        return error_set(error, "the card is damaged");
    }
    printf("%s: no problems found\n", request->path);
    return TRUE;
}

static gboolean print_entries(const Request *request, unsigned block, GError **error)
{
    CardEntries entries;
    if (!card_entries_read(request->image, block, &entries, error)) {
        return FALSE;
    }
    g_autofree char *name = card_saves_name(request->image, block);
    g_autofree char *text = card_entries_describe(&entries);
    printf("# %s, version %u\n%s", name, entries.game_version, text);
    return TRUE;
}

static gboolean run_entries(Request *request, GError **error)
{
    if (request->block != 0) {
        return print_entries(request, request->block, error);
    }
    gboolean all_read = TRUE;
    for (unsigned block = 1; block < CARD_BLOCKS; block++) {
        if (card_saves_starts_at(request->image, block) &&
            card_entries_is_ours(request->image, block)) {
            all_read &= print_entries(request, block, all_read ? error : NULL);
        }
    }
    return all_read;
}

/* Also unset, whose value is the NULL that ends the arguments. */
static gboolean run_set(Request *request, GError **error)
{
    return card_entries_set(request->image, request->block, request->rest[0], request->rest[1],
                            error);
}

static gboolean run_delete(Request *request, GError **error)
{
    return card_saves_delete(request->image, request->block, error);
}

static gboolean run_export(Request *request, GError **error)
{
    g_autoptr(GBytes) mcs = card_saves_export(request->image, request->block, error);
    return mcs != NULL && may_create(request, request->rest[0], error) &&
           files_write(request->rest[0], mcs, FILES_PRECIOUS, error);
}

static gboolean run_import(Request *request, GError **error)
{
    g_autoptr(GBytes) mcs = files_read(request->rest[0], error);
    if (mcs == NULL || !card_saves_check_mcs(mcs, error)) {
        request->culprit = mcs != NULL ? request->rest[0] : NULL;
        return FALSE;
    }
    return card_saves_import(request->image, mcs, request->force, error);
}

enum { EDITS_SAVE = NEEDS_CARD | NEEDS_SAVE | NEEDS_WRITING };

static const Action actions[] = {
    {"new", "CARD", 1, 1, NEEDS_WRITING, run_new},
    {"list", "CARD", 1, 1, NEEDS_CARD, run_list},
    {"check", "CARD", 1, 1, NEEDS_CARD, run_check},
    {"entries", "CARD [SAVE]", 1, 2, NEEDS_CARD | NEEDS_SAVE, run_entries},
    {"set", "CARD SAVE KEY VALUE", 4, 4, EDITS_SAVE, run_set},
    {"unset", "CARD SAVE KEY", 3, 3, EDITS_SAVE, run_set},
    {"delete", "CARD SAVE", 2, 2, EDITS_SAVE, run_delete},
    {"export", "CARD SAVE OUT.mcs", 3, 3, NEEDS_CARD | NEEDS_SAVE, run_export},
    {"import", "CARD IN.mcs", 2, 2, NEEDS_CARD | NEEDS_WRITING, run_import},
};

static gboolean perform(const Action *action, Request *request, GError **error)
{
    if (action->needs & NEEDS_CARD) {
        request->image = card_file_read(request->path, error);
        request->culprit = request->image != NULL ? request->path : NULL;
        if (request->image == NULL || !card_saves_formatted(request->image, error)) {
            return FALSE;
        }
    }
    if ((action->needs & NEEDS_SAVE) && *request->rest != NULL) {
        request->block = card_saves_find(request->image, *request->rest++, error);
        if (request->block == 0) {
            return FALSE;
        }
    }
    if (!action->run(request, error)) {
        return FALSE;
    }
    request->culprit = NULL;
    return !(action->needs & NEEDS_WRITING) ||
           card_file_write(request->path, request->image, error);
}

static CliStatus run_action(const Action *action, char **arguments, gboolean force)
{
    Request request = {.path = arguments[0], .rest = arguments + 1, .force = force};
    g_autoptr(GError) error = NULL;
    gboolean done = perform(action, &request, &error);
    g_free(request.image);
    if (!done && request.culprit != NULL) {
        g_prefix_error(&error, "%s: ", request.culprit);
    }
    return done ? CLI_SUCCESS : cli_fail("%s", error->message);
}

static CliStatus run(const CliCommand *command, char **words)
{
    gboolean force = FALSE;
    const GOptionEntry options[] = {
        {"force", 0, 0, G_OPTION_ARG_NONE, &force, "Replace a file or save that is there", NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_auto(GStrv) arguments = cli_parse(command, words, options, 1, G_MAXUINT);
    if (arguments == NULL) {
        return CLI_WRONG_USAGE;
    }
    guint count = g_strv_length(arguments) - 1;
    for (const Action *action = actions; action < actions + G_N_ELEMENTS(actions); action++) {
        if (strcmp(action->name, arguments[0]) == 0) {
            return count >= action->least && count <= action->most
                       ? run_action(action, arguments + 1, force)
                       : cli_wrong_usage(command, "%s takes %s", action->name, action->arguments);
        }
    }
    return cli_wrong_usage(command, "there is no action \"%s\"", arguments[0]);
}

const CliCommand cli_card = {
    "card",
    "ACTION CARD ...",
    "Makes, lists, checks and edits memory-card images (.mcr, .mcd).",
    "  trigon card new CARD                   an empty, formatted card\n"
    "  trigon card list CARD                  its saves and free blocks\n"
    "  trigon card check CARD                 what is damaged, if anything\n"
    "  trigon card entries CARD [SAVE]        the keys and values in Trigon games' saves\n"
    "  trigon card set CARD SAVE KEY VALUE    put -- before a value that starts with -\n"
    "  trigon card unset CARD SAVE KEY\n"
    "  trigon card delete CARD SAVE\n"
    "  trigon card export CARD SAVE OUT.mcs\n"
    "  trigon card import CARD IN.mcs\n"
    "\n"
    "SAVE is a name or a block from `list`, or a project's save ID.",
    run,
};
