#include "editor/work.h"

#include "editor/shell/shell.h"

typedef struct Work {
    WorkRun *run;
    WorkEnd *end;
    void *data;
    GWeakRef owner;
} Work;

static guint running;

static void perform(GTask *task, G_GNUC_UNUSED void *source, void *data,
                    G_GNUC_UNUSED GCancellable *cancellable)
{
    const Work *work = data;
    work->run(work->data);
    g_task_return_boolean(task, TRUE);
}

static void on_done(G_GNUC_UNUSED GObject *source, G_GNUC_UNUSED GAsyncResult *result, void *data)
{
    g_autofree Work *work = data;
    g_autoptr(GtkWidget) owner = g_weak_ref_get(&work->owner);
    GtkRoot *root = owner != NULL ? gtk_widget_get_root(owner) : NULL;
    g_weak_ref_clear(&work->owner);
    work->end(work->data, TRIGON_IS_EDITOR(root) && !TRIGON_EDITOR(root)->closing);
    running--;
}

void work_start(GtkWidget *owner, WorkRun *run, WorkEnd *end, void *data)
{
    Work *work = g_new(Work, 1);
    *work = (Work){.run = run, .end = end, .data = data};
    g_weak_ref_init(&work->owner, owner);
    running++;
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_done, work);
    g_task_set_task_data(task, work, NULL);
    g_task_run_in_thread(task, perform);
}

gboolean work_is_running(void)
{
    return running > 0;
}
