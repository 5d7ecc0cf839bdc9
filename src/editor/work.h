/* Work on another thread, on behalf of a widget that may be gone by the time it is done. */
#pragma once

#include <gtk/gtk.h>

typedef void WorkRun(void *data);

/* Always called, on the main thread, to free `data`. It may touch the editor only if the result is
 * still `wanted`: the owner is in a window that is not closing. */
typedef void WorkEnd(void *data, gboolean wanted);

void work_start(GtkWidget *owner, WorkRun *run, WorkEnd *end, void *data);

/* The program does not end while this holds. */
gboolean work_is_running(void);

/* For work whose `data` goes with `held`, which is kept until `done` has run on the main thread.
 * `held` may be NULL. The program does not wait for this work. */
void work_start_holding(GtkWidget *held, WorkRun *run, WorkRun *done, void *data);
