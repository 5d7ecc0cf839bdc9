#include "project/report.h"

#include <string.h>

static const size_t END_BYTES = 2048;

Report *report_new(ReportProgress *progress, void *user)
{
    Report *report = g_new0(Report, 1);
    report->errors = g_ptr_array_new_with_free_func(g_free);
    report->warnings = g_ptr_array_new_with_free_func(g_free);
    report->said = g_hash_table_new(g_str_hash, g_str_equal);
    report->progress = progress;
    report->user = user;
    report->cancellation = g_cancellable_new();
    g_mutex_init(&report->lock);
    return report;
}

void report_free(Report *report)
{
    g_hash_table_unref(report->said);
    g_ptr_array_unref(report->errors);
    g_ptr_array_unref(report->warnings);
    g_object_unref(report->cancellation);
    g_mutex_clear(&report->lock);
    g_free(report);
}

/* Takes a message, which may quote a text of any length. Its ends have the place and the advice. */
static char *shorten(char *message)
{
    const size_t length = strlen(message);
    if (length <= 2 * END_BYTES) {
        return message;
    }
    g_autofree char *whole = message;
    const char *cut = g_utf8_prev_char(whole + END_BYTES);
    return g_strdup_printf("%.*s...%s", (int)(cut - whole), whole,
                           g_utf8_prev_char(whole + length - END_BYTES));
}

G_GNUC_PRINTF(3, 0)
static void add_once(Report *report, GPtrArray *messages, const char *format, va_list arguments)
{
    g_mutex_lock(&report->lock);
    g_autofree char *message =
        messages->len <= REPORT_MOST_MESSAGES ? shorten(g_strdup_vprintf(format, arguments)) : NULL;
    if (message != NULL && g_hash_table_lookup(report->said, message) != messages) {
        char *kept = messages->len < REPORT_MOST_MESSAGES
                         ? g_steal_pointer(&message)
                         : g_strdup("and more than can be listed; mend these to see the rest");
        g_hash_table_insert(report->said, kept, messages);
        g_ptr_array_add(messages, kept);
    }
    g_mutex_unlock(&report->lock);
}

void report_error(Report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_once(report, report->errors, format, arguments);
    va_end(arguments);
}

void report_warning(Report *report, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_once(report, report->warnings, format, arguments);
    va_end(arguments);
}

void report_progress(Report *report, const char *task, guint64 done, guint64 total)
{
    if (report->progress != NULL) {
        g_mutex_lock(&report->lock);
        report->progress(report->user, task, done, total);
        g_mutex_unlock(&report->lock);
    }
}

void report_cancel(Report *report)
{
    g_cancellable_cancel(report->cancellation);
}

gboolean report_should_stop(Report *report)
{
    gboolean cancelled = g_cancellable_is_cancelled(report->cancellation);
    if (cancelled) {
        report_error(report, REPORT_CANCELLED);
    }
    return cancelled;
}

const char *report_about(const char *message, const char *path, int *line)
{
    if (!g_str_has_prefix(message, path) || message[strlen(path)] != ':') {
        return NULL;
    }
    const char *digits = message + strlen(path) + 1;
    const char *rest = digits + strspn(digits, G_CSET_DIGITS);
    *line = (int)MIN(g_ascii_strtoull(digits, NULL, 10), G_MAXINT) * (rest > digits);
    return rest + strspn(rest, ": ");
}
