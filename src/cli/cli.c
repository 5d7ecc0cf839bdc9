#include "cli/cli.h"

#include <stdio.h>

/* Quick work shows no progress at all. */
#define PROGRESS_DELAY (G_TIME_SPAN_SECOND / 2)

G_GNUC_PRINTF(1, 0) static void print_line(const char *format, va_list arguments)
{
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    (void)fprintf(stderr, "%s\n", line);
}

CliStatus cli_fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    return CLI_FAILED;
}

CliStatus cli_wrong_usage(const CliCommand *command, const char *format, ...)
{
    (void)fprintf(stderr, "trigon %s: ", command->name);
    va_list arguments;
    va_start(arguments, format);
    print_line(format, arguments);
    va_end(arguments);
    cli_fail("Usage: trigon %s %s\nSee `trigon %s --help`.", command->name, command->arguments,
             command->name);
    return CLI_WRONG_USAGE;
}

/* GLib leaves "--" in when a word after it starts with a dash. */
static void drop_separator(char **words)
{
    while (*words != NULL && !g_str_equal(*words, "--")) {
        words++;
    }
    g_free(*words);
    for (; *words != NULL; words++) {
        words[0] = words[1];
    }
}

/* A shell variable that is not set leaves an empty name, which would be taken for the current
 * folder. Past the second argument comes only what `card` puts in a save, which may be empty. */
static gboolean has_empty_name(char **arguments, const GOptionEntry *options)
{
    gboolean empty = FALSE;
    for (int i = 0; i < 2 && arguments[i] != NULL; i++) {
        empty |= *arguments[i] == '\0';
    }
    for (; options != NULL && options->long_name != NULL; options++) {
        empty |= options->arg == G_OPTION_ARG_FILENAME &&
                 g_strcmp0(*(char **)options->arg_data, "") == 0;
    }
    return empty;
}

GStrv cli_parse(const CliCommand *command, char **words, const GOptionEntry *options, guint least,
                guint most)
{
    g_autofree char *program = g_strconcat("trigon ", command->name, NULL);
    g_autofree char *example = g_strconcat("Example:\n", command->example, "\n", NULL);
    g_set_prgname(program);
    g_autoptr(GOptionContext) context = g_option_context_new(command->arguments);
    g_option_context_set_summary(context, command->summary);
    g_option_context_set_description(context, example);
    if (options != NULL) {
        g_option_context_add_main_entries(context, options, NULL);
    }
    g_auto(GStrv) rest = g_strdupv(words);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &rest, &error)) {
        cli_wrong_usage(command, "%s", error->message);
        return NULL;
    }
    char **arguments = rest + 1;
    drop_separator(arguments);
    guint count = g_strv_length(arguments);
    if (count < least || count > most) {
        cli_wrong_usage(command, "too %s arguments", count < least ? "few" : "many");
        return NULL;
    }
    if (has_empty_name(arguments, options)) {
        cli_wrong_usage(command, "an argument is empty; name a file or a folder there");
        return NULL;
    }
    return g_strdupv(arguments);
}

/* A terminal gets one line that is written over; a log gets a line now and then. */
static void show_progress(void *user, const char *task, guint64 done, guint64 total)
{
    static gint64 next;
    static gboolean line_open;
    (void)user;
    gint64 now = g_get_monotonic_time();
    gboolean terminal = g_log_writer_supports_color(2);
    if (task == NULL || done == total) {
        (void)fputs(line_open ? "\r\033[K" : "", stderr);
        line_open = FALSE;
        next = task == NULL ? now + PROGRESS_DELAY : next;
    } else if (now >= next) {
        (void)fprintf(stderr, terminal ? "\r\033[K%s... %d%%" : "%s... %d%%\n", task,
                      (int)(done * 100 / total));
        line_open = terminal;
        next = now + (terminal ? G_TIME_SPAN_SECOND / 10 : 2 * G_TIME_SPAN_SECOND);
    }
}

Report *cli_report_new(void)
{
    show_progress(NULL, NULL, 0, 0);
    return report_new(show_progress, NULL);
}

void cli_report_print(Report *report)
{
    show_progress(NULL, NULL, 0, 0);
    for (guint i = 0; i < report->warnings->len; i++) {
        cli_fail("warning: %s", (const char *)report->warnings->pdata[i]);
    }
    for (guint i = 0; i < report->errors->len; i++) {
        cli_fail("%s", (const char *)report->errors->pdata[i]);
    }
}
