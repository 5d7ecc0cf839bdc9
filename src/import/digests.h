/* The digests of a project's files. One is worked out again only if the file system says that the
 * file has been touched, so a build does not read hours of music to learn that it is the same. Any
 * thread may ask. */
#pragma once

#include <glib.h>

typedef struct Digests Digests;

/* Borrows `folder`. */
Digests *digests_open(const char *folder);

/* Remembers those that were asked for, and frees. */
void digests_close(Digests *digests);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Digests, digests_close)

/* The import_digest of the file at `path` in the project; empty if that is NULL or unreadable. */
char *digests_get(Digests *digests, const char *path);

/* Spares the next build from reading a file whose digest was taken at some time after `since`, by
 * g_get_real_time. */
void digests_note(Digests *digests, const char *path, const char *digest, gint64 since);
