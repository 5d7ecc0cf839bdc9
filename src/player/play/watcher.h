/* Notices saves to a project's sources: project.json, and all that is under Assets/. */
#pragma once

#include <glib.h>

typedef struct Watcher Watcher;

/* Called on the watcher's own thread, once a burst of changes has died down. A change during the
 * call leads to another call. */
typedef void WatcherCallback(void *user);

/* Every change after this returns is noticed. */
Watcher *watcher_new(const char *project, WatcherCallback *callback, void *user);

/* Waits for a call that is under way. */
void watcher_free(Watcher *watcher);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Watcher, watcher_free)
