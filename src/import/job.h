/* What an importer is given: one source file, and a way to read the files that it refers to.
 *
 * An importer is a pure function from these and its settings to the bytes of an artifact. It reads
 * no file by itself, so the cache knows all that a result depends on, and nothing from outside the
 * project reaches a disc. Importers run on any thread. Their errors open with `path`. */
#pragma once

#include <glib.h>

typedef struct ImportJob {
    const char *root; /* the project's folder */
    GPtrArray *files; /* every file that may be read, as sorted paths from `root`; may be NULL */
    const char *path; /* the source, from `root`, such as "Assets/Fox.glb" */
    GBytes *source;

    GPtrArray *references; /* each `written` that import_job_read was asked for */
    GPtrArray *digests;    /* of what it gave for each, or empty */
    GPtrArray *warnings;
} ImportJob;

/* Borrows all its arguments. */
ImportJob *import_job_new(const char *root, GPtrArray *files, const char *path, GBytes *source);
void import_job_free(ImportJob *job);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ImportJob, import_job_free)

/* Finds the file that the source means by `written`, which may have backslashes, percent escapes,
 * another letter case or the artist's own drive. The exact path wins; then the file of that name
 * that is nearest to the source and shares most folders with `written`. Returns one of `files`, or
 * NULL. */
const char *import_job_find(const ImportJob *job, const char *written);

/* Reads that file, and makes the result depend on it, or on its absence. `found` may be NULL. */
GBytes *import_job_read(ImportJob *job, const char *written, const char **found);

/* How the cache names a file's contents. */
char *import_digest(GBytes *bytes);

/* Adds a warning, after the source's path. */
void import_job_warn(ImportJob *job, const char *format, ...) G_GNUC_PRINTF(2, 3);
