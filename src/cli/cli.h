/* What the commands share: options, messages and exit statuses. */
#pragma once

#include <glib.h>

#include "project/report.h"

typedef enum CliStatus { CLI_SUCCESS, CLI_FAILED, CLI_WRONG_USAGE } CliStatus;

typedef struct CliCommand {
    const char *name;
    const char *arguments; /* as --help shows them */
    const char *summary;
    const char *example; /* whole command lines, and anything else that --help should end with */
    /* `words` starts with the command's name, and ends in NULL. */
    CliStatus (*run)(const struct CliCommand *command, char **words);
} CliCommand;

extern const CliCommand cli_new, cli_build, cli_run, cli_play, cli_edit, cli_convert, cli_card,
    cli_reference, cli_doctor;

/* Takes `options` (which may be NULL) out of `words`, and answers --help. Returns the remaining
 * arguments, or NULL after saying what is wrong unless there are `least` to `most` of them. */
GStrv cli_parse(const CliCommand *command, char **words, const GOptionEntry *options, guint least,
                guint most);

/* These print a line to standard error, and return their status. */
CliStatus cli_fail(const char *format, ...) G_GNUC_PRINTF(1, 2);
CliStatus cli_wrong_usage(const CliCommand *command, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* A report that shows the progress of long work on standard error. */
Report *cli_report_new(void);

/* Prints a report's warnings and errors to standard error. */
void cli_report_print(Report *report);
