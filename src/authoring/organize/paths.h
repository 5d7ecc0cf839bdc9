/* Small things about paths from a project's folder, such as "Assets/Models/Fox.glb". */
#pragma once

#include <gio/gio.h>
#include <string.h>

#define PATHS_ROOT "Assets"

static inline const char *paths_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash != NULL ? slash + 1 : path;
}

/* The length of a name without its extension. */
gsize paths_stem_length(const char *name);

/* The path without any .meta at its end. */
char *paths_described(const char *path);

/* Whether `path` is `above`, or lies under it. */
gboolean paths_is_within(const char *path, const char *above);
gboolean paths_is_within_any(const char *path, const char *const *above);

gboolean paths_is_folder(const char *project, const char *path);

/* Whether its folder has that name, in any letter case. `apart_from` does not count, and may be
 * NULL. */
gboolean paths_is_taken(const char *project, const char *path, const char *apart_from);

/* `folder`/`name`, with a number after the stem if that is taken. */
char *paths_find_free(const char *project, const char *folder, const char *name);

/* Refuses what cannot be a file's name on every system, or would be passed over by the build. */
gboolean paths_check_name(const char *name, GError **error);

/* These take the system's paths. Copying keeps links as links, and leaves out the files that
 * `wanted` refuses; it may be NULL. Moving never replaces anything. */
gboolean paths_copy(const char *from, const char *to, gboolean (*wanted)(const char *file),
                    GError **error);
gboolean paths_move(const char *from, const char *to, GError **error);
gboolean paths_trash(const char *file, GError **error);
