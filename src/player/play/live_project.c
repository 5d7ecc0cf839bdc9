#include "player/play/live_project.h"

#include <string.h>

#include "player/play/watcher.h"

/* What one compilation came to. */
typedef struct Outcome {
    Build *build; /* NULL if it failed */
    Report *report;
} Outcome;

struct LiveProject {
    char *folder;
    Watcher *watcher;
    Build *build;
    GAsyncQueue *outcomes;
    GMutex compiling; /* guards `summary` too */
    char *summary;    /* of the newest outcome */
};

static void free_outcome(void *data)
{
    Outcome *outcome = data;
    g_clear_pointer(&outcome->build, build_unref);
    g_clear_pointer(&outcome->report, report_free);
    g_free(outcome);
}

/* Compiling writes .meta files, and editors write files of their own, so many a change changes
 * nothing. Returns whether this outcome differs from the last. */
static bool is_news(LiveProject *live, const Build *build, const Report *report)
{
    GString *summary = g_string_new(build != NULL ? build->fingerprint : "");
    for (guint i = 0; i < report->errors->len; i++) {
        g_string_append(summary, report->errors->pdata[i]);
    }
    g_autofree char *last = live->summary;
    live->summary = g_string_free(summary, FALSE);
    return g_strcmp0(last, live->summary) != 0;
}

static void compile_again(void *user)
{
    LiveProject *live = user;
    Outcome *outcome = g_new(Outcome, 1);
    outcome->report = report_new(NULL, NULL);
    g_mutex_lock(&live->compiling);
    outcome->build = pipeline_compile(live->folder, outcome->report);
    if (is_news(live, outcome->build, outcome->report)) {
        g_async_queue_push(live->outcomes, outcome);
    } else {
        free_outcome(outcome);
    }
    g_mutex_unlock(&live->compiling);
}

LiveProject *live_project_new(const char *folder, Report *report)
{
    g_autoptr(LiveProject) live = g_new0(LiveProject, 1);
    live->folder = g_strdup(folder);
    live->outcomes = g_async_queue_new_full(free_outcome);
    g_mutex_init(&live->compiling);
    /* Watching starts first, so that a save during a long first import is not missed. */
    g_mutex_lock(&live->compiling);
    live->watcher = watcher_new(folder, compile_again, live);
    live->build = pipeline_compile(folder, report);
    is_news(live, live->build, report);
    g_mutex_unlock(&live->compiling);
    return live->build != NULL ? g_steal_pointer(&live) : NULL;
}

void live_project_free(LiveProject *live)
{
    watcher_free(live->watcher);
    g_async_queue_unref(live->outcomes);
    g_clear_pointer(&live->build, build_unref);
    g_mutex_clear(&live->compiling);
    g_free(live->summary);
    g_free(live->folder);
    g_free(live);
}

const Build *live_project_build(const LiveProject *live)
{
    return live->build;
}

Report *live_project_poll(LiveProject *live, bool *changed)
{
    Outcome *outcome = g_async_queue_try_pop(live->outcomes);
    *changed = outcome != NULL && outcome->build != NULL &&
               strcmp(outcome->build->fingerprint, live->build->fingerprint) != 0;
    if (outcome == NULL) {
        return NULL;
    }
    if (*changed) {
        build_unref(live->build);
        live->build = g_steal_pointer(&outcome->build);
    }
    Report *report = g_steal_pointer(&outcome->report);
    free_outcome(outcome);
    return report;
}
