/* Collects all that is wrong with a project, so that one build lists it at once, and passes on the
 * progress of long work. Any thread may write to a report. */
#pragma once

#include <gio/gio.h>

/* Called from any thread, one call at a time. `task` is a phrase such as "Importing". */
typedef void ReportProgress(void *user, const char *task, guint64 done, guint64 total);

/* Of errors, and of warnings. One more says that the rest are left out. */
enum { REPORT_MOST_MESSAGES = 1000 };

typedef struct Report {
    GPtrArray *errors, *warnings; /* "file:line: what is wrong; what to do", each only once */
    GHashTable *said;             /* from each of them to its list */
    ReportProgress *progress;
    void *user;
    GCancellable *cancellation;
    GMutex lock;
} Report;

/* `progress` may be NULL. */
Report *report_new(ReportProgress *progress, void *user);
void report_free(Report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Report, report_free)

void report_error(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);
void report_warning(Report *report, const char *format, ...) G_GNUC_PRINTF(2, 3);
void report_progress(Report *report, const char *task, guint64 done, guint64 total);

/* Asks the work to stop soon, and to fail with the error REPORT_CANCELLED. */
#define REPORT_CANCELLED "cancelled"
void report_cancel(Report *report);

/* For the work to ask between its parts. The error is added here, on the work's own threads. */
gboolean report_should_stop(Report *report);

static inline gboolean report_failed(const Report *report)
{
    return report->errors->len > 0;
}

/* What a message says about `path`, after "path:line: " or "path: "; NULL if it opens otherwise.
 * The line is 0 if it gives none. */
const char *report_about(const char *message, const char *path, int *line);
