/* Compiles and packages the project on another thread, one job at a time, and shows how it goes in
 * the status bar. */
#include <string.h>

#include "editor/shell/shell.h"
#include "editor/widgets.h"
#include "editor/work.h"
#include "project/edit/file.h"

/* Milliseconds: from an edit to its compile, and between looks at the progress. */
enum { QUIET_TIME = 250, PROGRESS_TIME = 100 };

typedef struct Waiter {
    EditorBuilt *built;
    void *user;
} Waiter;

typedef struct Job {
    Editor *editor;
    char *folder;
    GHashTable *drafts;
    gboolean packages, imported;
    GArray *waiters;
    Report *report;
    Build *build;
    const char *task; /* these two are under the report's lock */
    double fraction;
} Job;

struct Compiler {
    Editor *editor;
    Job *running, *next; /* `next` gathers what is asked for meanwhile */
    guint start_timer, progress_timer;
    Build *imported, *compiled;
    Report *problems;

    GtkLabel *status;
    GtkProgressBar *progress;
    GtkWidget *cancel, *icon;
};

static void job_free(Job *job)
{
    g_free(job->folder);
    g_clear_pointer(&job->drafts, g_hash_table_unref);
    g_array_unref(job->waiters);
    g_clear_pointer(&job->report, report_free);
    g_clear_pointer(&job->build, build_unref);
    g_free(job);
}

static void replace(Build **held, Build *build)
{
    g_clear_pointer(held, build_unref);
    *held = build != NULL ? build_ref(build) : NULL;
}

static gboolean is_cancelled(Job *job)
{
    return g_cancellable_is_cancelled(job->report->cancellation);
}

static void note_progress(void *user, const char *task, guint64 done, guint64 total)
{
    Job *job = user;
    job->task = task;
    job->fraction = (double)done / (double)MAX(total, 1);
}

static void show_status(const Compiler *compiler, const char *icon, const char *style,
                        const char *text)
{
    gtk_image_set_from_icon_name(GTK_IMAGE(compiler->icon), icon);
    gtk_widget_set_css_classes(compiler->icon, (const char *[]){style, NULL});
    gtk_label_set_text(compiler->status, text);
    gtk_widget_set_visible(GTK_WIDGET(compiler->progress), style == NULL);
    gtk_widget_set_visible(compiler->cancel, style == NULL);
}

static gboolean show_progress(void *user)
{
    const Compiler *compiler = user;
    Job *job = compiler->running;
    gboolean given_up = is_cancelled(job) && compiler->next == NULL;
    g_mutex_lock(&job->report->lock);
    g_autofree char *text = g_strconcat(given_up ? "Cancelling" : job->task, "…", NULL);
    double fraction = job->fraction;
    g_mutex_unlock(&job->report->lock);
    gtk_progress_bar_set_fraction(compiler->progress, fraction);
    show_status(compiler, "emblem-synchronizing-symbolic", NULL, text);
    return G_SOURCE_CONTINUE;
}

static void show_outcome(const Compiler *compiler, const Job *job)
{
    guint errors = job->report->errors->len;
    guint warnings = job->report->warnings->len;
    g_autofree char *text =
        errors > 0     ? g_strdup_printf("%u error%s", errors, errors > 1 ? "s" : "")
        : warnings > 0 ? g_strdup_printf("%u warning%s", warnings, warnings > 1 ? "s" : "")
                       : g_strdup("No problems");
    show_status(compiler,
                errors > 0     ? "dialog-error-symbolic"
                : warnings > 0 ? "dialog-warning-symbolic"
                               : "emblem-ok-symbolic",
                errors > 0     ? "error"
                : warnings > 0 ? "warning"
                               : "success",
                text);
    if (job->packages && errors == 0) {
        g_autofree char *name = g_filename_display_basename(job->build->cue);
        g_autofree char *path = widgets_short_path(job->build->cue);
        editor_log(job->editor, EDITOR_LOG, "Built %s", path);
        editor_toast(job->editor, "Built Build/%s", name);
    } else if (errors > 0 && job->waiters->len > 0) {
        editor_toast(job->editor, "The project has %s; see the Console", text);
        editor_show_panel(job->editor, "console");
    }
}

/* It has a higher priority than the job's end, so the job is still there. */
static gboolean on_imported(void *user)
{
    Job *job = user;
    job->imported = TRUE;
    replace(&job->editor->compiler->imported, job->build);
    edit_notify(job->editor->edit, EDITOR_IMPORTED);
    return G_SOURCE_REMOVE;
}

static void run_job(void *data)
{
    Job *job = data;
    job->build = pipeline_load(job->folder, job->drafts, job->report);
    if (job->build != NULL && !report_should_stop(job->report)) {
        g_idle_add_full(G_PRIORITY_HIGH, on_imported, job, NULL);
        if (pipeline_finish(job->build, job->report) && job->packages) {
            pipeline_package(job->build, job->report);
        }
    }
}

static gboolean start(void *user);

static void conclude(Compiler *compiler, Job *job)
{
    gboolean good = !report_failed(job->report) && !is_cancelled(job);
    if (is_cancelled(job)) {
        if (compiler->next == NULL) {
            show_status(compiler, "process-stop-symbolic", "dim-label", "Cancelled");
        }
    } else {
        show_outcome(compiler, job);
        replace(&compiler->compiled, job->build);
        g_clear_pointer(&compiler->problems, report_free);
        compiler->problems = g_steal_pointer(&job->report);
        edit_notify(compiler->editor->edit, EDITOR_COMPILED);
    }
    for (guint i = 0; i < job->waiters->len; i++) {
        const Waiter *waiter = &g_array_index(job->waiters, Waiter, i);
        if (waiter->built != NULL) {
            waiter->built(waiter->user, good ? job->build : NULL);
        }
    }
}

static void end_job(void *data)
{
    Job *job = data;
    Compiler *compiler = job->editor->compiler;
    compiler->running = NULL;
    g_clear_handle_id(&compiler->progress_timer, g_source_remove);
    if (!compiler->editor->closing) {
        conclude(compiler, job);
        if (compiler->start_timer == 0) {
            start(compiler);
        }
    }
    job_free(job);
}

static gboolean start(void *user)
{
    Compiler *compiler = user;
    compiler->start_timer = 0;
    if (compiler->running != NULL || compiler->next == NULL) {
        return G_SOURCE_REMOVE;
    }
    const Edit *edit = compiler->editor->edit;
    Job *job = compiler->running = g_steal_pointer(&compiler->next);
    job->folder = g_strdup(edit->folder);
    job->drafts = edit_drafts(edit);
    job->report = report_new(note_progress, job);
    compiler->progress_timer = g_timeout_add(PROGRESS_TIME, show_progress, compiler);
    work_start_holding(GTK_WIDGET(compiler->editor), run_job, end_job, job);
    return G_SOURCE_REMOVE;
}

static Job *next_job(Compiler *compiler)
{
    if (compiler->next == NULL) {
        compiler->next = g_new(Job, 1);
        *compiler->next = (Job){.editor = compiler->editor,
                                .waiters = g_array_new(FALSE, FALSE, sizeof(Waiter)),
                                .task = "Importing"};
    }
    g_clear_handle_id(&compiler->start_timer, g_source_remove);
    /* What nobody waits for is out of date now, but its imports would only be begun again. */
    const Job *running = compiler->running;
    if (running != NULL && running->waiters->len == 0 && running->imported) {
        report_cancel(running->report);
    }
    return compiler->next;
}

static void ask(Compiler *compiler, gboolean packages, Waiter waiter)
{
    Job *job = next_job(compiler);
    job->packages |= packages;
    g_array_append_val(job->waiters, waiter);
    start(compiler);
}

void editor_compile(Editor *editor, EditorBuilt *built, void *user)
{
    keeper_save_texts(editor);
    ask(editor->compiler, FALSE, (Waiter){built, user});
}

void editor_package(Editor *editor, EditorBuilt *built, void *user)
{
    if (keeper_save(editor)) {
        ask(editor->compiler, TRUE, (Waiter){built, user});
    } else if (built != NULL) {
        built(user, NULL);
    }
}

/* Whoever waits behind the running job is given up with it. */
static void cancel(Compiler *compiler)
{
    if (compiler->running != NULL && compiler->next != NULL) {
        const GArray *waiters = compiler->next->waiters;
        g_array_append_vals(compiler->running->waiters, waiters->data, waiters->len);
        g_clear_pointer(&compiler->next, job_free);
    }
    if (compiler->running != NULL) {
        report_cancel(compiler->running->report);
    }
}

static void on_change(void *user, unsigned changes)
{
    Compiler *compiler = user;
    if (changes & EDITOR_CLOSING) {
        g_clear_handle_id(&compiler->start_timer, g_source_remove);
        g_clear_handle_id(&compiler->progress_timer, g_source_remove);
        cancel(compiler);
        return;
    }
    next_job(compiler);
    compiler->start_timer = g_timeout_add(changes & EDIT_ASSETS ? 0 : QUIET_TIME, start, compiler);
}

Build *editor_imported(Editor *editor)
{
    return editor->compiler->imported;
}

Build *editor_compiled(Editor *editor)
{
    return editor->compiler->compiled;
}

const Report *editor_problems(Editor *editor)
{
    return editor->compiler->problems;
}

gboolean compiler_is_busy(const Compiler *compiler)
{
    return compiler->running != NULL || compiler->start_timer != 0 ||
           (compiler->editor->disk_changes > 0 && !compiler->editor->closing);
}

Compiler *compiler_new(Editor *editor)
{
    Compiler *compiler = g_new0(Compiler, 1);
    compiler->editor = editor;
    editor_watch(editor, EDIT_HISTORY | EDIT_ASSETS | EDITOR_CLOSING, on_change, compiler,
                 GTK_WIDGET(editor));
    next_job(compiler);
    start(compiler);
    return compiler;
}

GtkWidget *compiler_status_bar(Compiler *compiler)
{
    compiler->icon = gtk_image_new();
    /* Wide enough for every task, so that Cancel stays under the pointer. */
    compiler->status =
        g_object_new(GTK_TYPE_LABEL, "name", "status", "width-chars", 18, "xalign", 0.0, NULL);
    GtkWidget *outcome =
        g_object_new(GTK_TYPE_BUTTON, "has-frame", FALSE, "child",
                     widgets_row(6, compiler->icon, compiler->status, NULL), "action-name",
                     "win.show-console", "tooltip-text", "Show the Console", NULL);
    compiler->progress = g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
    compiler->cancel =
        widgets_icon_button("process-stop-symbolic", "Cancel", G_CALLBACK(cancel), compiler);
    gtk_widget_set_name(compiler->cancel, "cancel-build");
    g_autofree char *folder = widgets_short_path(compiler->editor->edit->folder);
    GtkWidget *where = widgets_label(folder, "dim-label");
    g_object_set(where, "hexpand", TRUE, "xalign", 1.0, "ellipsize", PANGO_ELLIPSIZE_START, NULL);
    show_progress(compiler);
    return widgets_styled(
        widgets_row(6, outcome, compiler->progress, compiler->cancel, where, NULL), "status-bar");
}

void compiler_free(Compiler *compiler)
{
    g_clear_pointer(&compiler->next, job_free);
    g_clear_pointer(&compiler->problems, report_free);
    replace(&compiler->imported, NULL);
    replace(&compiler->compiled, NULL);
    g_free(compiler);
}
