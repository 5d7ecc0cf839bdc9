#include "project/library.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>

#include "project/error.h"
#include "project/files.h"

struct LibraryLock {
    int descriptor;
};

char *library_path(const char *folder, const char *name)
{
    return g_build_filename(folder, "Library", name, NULL);
}

json_t *library_load_json(const char *folder, const char *name)
{
    g_autofree char *path = library_path(folder, name);
    g_autoptr(json_t) value = json_load_file(path, 0, NULL);
    return json_is_object(value) ? g_steal_pointer(&value) : json_object();
}

void library_save_json(const char *folder, const char *name, const json_t *value,
                       const json_t *before)
{
    if (!json_equal(value, before)) {
        g_autofree char *path = library_path(folder, name);
        g_autofree char *text = document_format(value);
        /* With the old file gone, the write does not wait for the disk. */
        (void)g_remove(path);
        files_write_text(path, text, FILES_GENERATED, NULL);
    }
}

LibraryLock *library_lock(const char *folder, GError **error)
{
    /* GLib has no file locks. The system drops this one if the program is killed. */
    int descriptor = g_open(folder, O_RDONLY, 0);
    if (descriptor < 0) {
        error_set(error, "%s: %s", folder, g_strerror(errno));
        return NULL;
    }
    (void)flock(descriptor, LOCK_EX);
    return g_memdup2(&(LibraryLock){descriptor}, sizeof(LibraryLock));
}

void library_unlock(LibraryLock *lock)
{
    g_close(lock->descriptor, NULL);
    g_free(lock);
}
