/* What GLib has no call for. A port to another operating system rewrites this one file. */
#pragma once

#include <glib.h>

/* The path of one of Trigon's programs, which lie together in one folder. */
char *system_program(const char *name);

/* Becomes that program. `words` starts with its path. Returns only on failure, with errno set. */
void system_become(char *const *words);

/* Waits for a lock on a folder, which lasts until the descriptor is closed or the program ends.
 * Returns -1 on failure, with errno set. */
int system_lock(const char *folder);

/* The same, but fails with EWOULDBLOCK instead of waiting. */
int system_try_lock(const char *folder);

/* Whether it is a folder of this user's, and no link. */
gboolean system_is_own_folder(const char *path);

/* Makes a write to a pipe that nobody reads an error in this thread, and not the program's end. */
void system_outlive_pipes(void);

/* Has the system stop this program if it takes more memory, or more CPU time from now on. */
void system_confine(guint64 bytes, guint seconds);
