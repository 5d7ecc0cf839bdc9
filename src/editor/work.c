#include "editor/work.h"

#include "editor/shell/shell.h"

typedef struct Errand {
    GtkWidget *held;
    WorkRun *run, *done;
    void *data;
} Errand;

static void perform(GTask *task, G_GNUC_UNUSED void *source, void *data,
                    G_GNUC_UNUSED GCancellable *cancellable)
{
    const Errand *errand = data;
    errand->run(errand->data);
    g_task_return_boolean(task, TRUE);
}

static void on_done(G_GNUC_UNUSED GObject *source, G_GNUC_UNUSED GAsyncResult *result, void *data)
{
    g_autofree Errand *errand = data;
    errand->done(errand->data);
    g_clear_object(&errand->held);
}

/* `held` is not the task's source: the other thread may be the last to let go of a task, and would
 * then destroy the widget there. */
void work_start_holding(GtkWidget *held, WorkRun *run, WorkRun *done, void *data)
{
    Errand *errand = g_new(Errand, 1);
    *errand = (Errand){.run = run, .done = done, .data = data};
    g_set_object(&errand->held, held);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_done, errand);
    g_task_set_task_data(task, errand, NULL);
    g_task_run_in_thread(task, perform);
}

typedef struct Work {
    WorkRun *run;
    WorkEnd *end;
    void *data;
    GWeakRef owner;
} Work;

static guint running;

static void run_work(void *data)
{
    const Work *work = data;
    work->run(work->data);
}

static void end_work(void *data)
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
    work_start_holding(NULL, run_work, end_work, work);
}

gboolean work_is_running(void)
{
    return running > 0;
}
