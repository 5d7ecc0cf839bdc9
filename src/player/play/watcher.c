/* Folders are watched, not files, so that a file replaced by renaming stays in view. */
#include "player/play/watcher.h"

#include <gio/gio.h>
#include <stdbool.h>
#include <string.h>

#include "project/files.h"

/* Milliseconds. An editor saves in several steps, and the file is whole only after the last. */
enum { SETTLING_TIME = 30 };

struct Watcher {
    char *project;
    WatcherCallback *callback;
    void *user;
    GMainContext *context;
    GThread *thread;
    gint stopping;
    /* These belong to the thread, once it runs. */
    GHashTable *monitors; /* by path */
    GSource *timer;
};

static void watch_sources(Watcher *watcher);

static void free_monitor(void *monitor)
{
    g_file_monitor_cancel(monitor);
    g_object_unref(monitor);
}

static void stop_timer(Watcher *watcher)
{
    if (watcher->timer != NULL) {
        g_source_destroy(watcher->timer);
        g_clear_pointer(&watcher->timer, g_source_unref);
    }
}

/* What was put in a new folder before it came into view is there by the time of the call. */
static gboolean on_settled(void *user)
{
    Watcher *watcher = user;
    stop_timer(watcher);
    watch_sources(watcher);
    watcher->callback(watcher->user);
    return G_SOURCE_REMOVE;
}

static void on_change(GFileMonitor *monitor, GFile *file, G_GNUC_UNUSED GFile *other,
                      G_GNUC_UNUSED GFileMonitorEvent event, Watcher *watcher)
{
    g_autofree char *name = g_file_get_basename(file);
    bool at_root = monitor == g_hash_table_lookup(watcher->monitors, watcher->project);
    bool matters = at_root ? strcmp(name, "project.json") == 0 || strcmp(name, "Assets") == 0
                           : name[0] != '.' && !g_str_has_suffix(name, "~");
    if (matters) {
        stop_timer(watcher);
        watcher->timer = g_timeout_source_new(SETTLING_TIME);
        g_source_set_callback(watcher->timer, on_settled, watcher, NULL);
        g_source_attach(watcher->timer, watcher->context);
    }
}

static void watch_folder(Watcher *watcher, const char *path)
{
    g_autoptr(GFile) folder = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_directory(folder, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor != NULL) {
        g_file_monitor_set_rate_limit(monitor, 0);
        g_signal_connect(monitor, "changed", G_CALLBACK(on_change), watcher);
        g_hash_table_insert(watcher->monitors, g_strdup(path), monitor);
    }
}

/* Builds leave links out, and one may lead anywhere, even to its own folder. */
static void watch_tree(Watcher *watcher, const char *parent, const char *name)
{
    g_autofree char *path = g_build_filename(parent, name, NULL);
    if (name[0] != '.' && g_file_test(path, G_FILE_TEST_IS_DIR) &&
        !g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        watch_folder(watcher, path);
        g_autoptr(GPtrArray) names = files_list(path);
        for (guint i = 0; i < names->len; i++) {
            watch_tree(watcher, path, names->pdata[i]);
        }
    }
}

/* Starts afresh, since a path may now be another folder than it was. */
static void watch_sources(Watcher *watcher)
{
    g_hash_table_remove_all(watcher->monitors);
    watch_folder(watcher, watcher->project);
    watch_tree(watcher, watcher->project, "Assets");
}

static void *run(void *user)
{
    Watcher *watcher = user;
    g_main_context_push_thread_default(watcher->context);
    while (!g_atomic_int_get(&watcher->stopping)) {
        g_main_context_iteration(watcher->context, TRUE);
    }
    g_main_context_pop_thread_default(watcher->context);
    return NULL;
}

Watcher *watcher_new(const char *project, WatcherCallback *callback, void *user)
{
    Watcher *watcher = g_new(Watcher, 1);
    *watcher = (Watcher){
        .project = g_strdup(project),
        .callback = callback,
        .user = user,
        .context = g_main_context_new(),
        .monitors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_monitor),
    };
    g_main_context_push_thread_default(watcher->context);
    watch_sources(watcher);
    g_main_context_pop_thread_default(watcher->context);
    watcher->thread = g_thread_new("watcher", run, watcher);
    return watcher;
}

void watcher_free(Watcher *watcher)
{
    g_atomic_int_set(&watcher->stopping, TRUE);
    g_main_context_wakeup(watcher->context);
    g_thread_join(watcher->thread);
    stop_timer(watcher);
    g_hash_table_unref(watcher->monitors);
    g_main_context_unref(watcher->context);
    g_free(watcher->project);
    g_free(watcher);
}
