#include "project/library.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "project/error.h"
#include "project/files.h"
#include "project/system.h"

#define LIBRARY_NAME "Library"
#define WITNESS_PATH LIBRARY_NAME "/witness"
#define ORIGIN_PATH LIBRARY_NAME "/origin"

struct LibraryLock {
    int descriptor;
};

/* When the witness was made, to the microsecond, which no copy of it can keep or foretell. */
static char *origin_of(const char *folder)
{
    g_autofree char *witness = g_build_filename(folder, WITNESS_PATH, NULL);
    return g_strdup_printf("%" G_GINT64_MODIFIER "x", files_facts(witness).changed);
}

char *library_place(const char *folder, const char *name)
{
    g_autofree char *origin = origin_of(folder);
    return g_build_path("/", LIBRARY_NAME, origin, name, NULL);
}

char *library_path(const char *folder, const char *name)
{
    g_autofree char *place = library_place(folder, name);
    return g_build_filename(folder, place, NULL);
}

json_t *library_load_json(const char *folder, const char *name)
{
    g_autofree char *path = library_path(folder, name);
    g_autoptr(json_t) value = json_load_file(path, 0, NULL);
    return json_is_object(value) ? g_steal_pointer(&value) : json_object();
}

void library_save_json(const char *folder, const char *name, json_t *value, const json_t *before)
{
    if (!json_equal(value, before)) {
        g_autofree char *path = library_path(folder, name);
        g_autofree char *text = document_format(value);
        /* With the old file gone, the write does not wait for the disk. */
        (void)g_remove(path);
        files_write_text(path, text, FILES_GENERATED, NULL);
    }
}

static gboolean was_made_here(const char *folder)
{
    g_autofree char *library = g_build_filename(folder, LIBRARY_NAME, NULL);
    g_autofree char *witness = g_build_filename(folder, WITNESS_PATH, NULL);
    g_autofree char *noted = g_build_filename(folder, ORIGIN_PATH, NULL);
    if (!files_refuse_link(library, NULL) || !files_refuse_link(witness, NULL) ||
        !g_file_test(witness, G_FILE_TEST_EXISTS) || !g_file_test(noted, G_FILE_TEST_IS_REGULAR)) {
        return FALSE;
    }
    g_autoptr(GBytes) claimed = files_read_up_to(noted, 1, NULL);
    g_autofree char *actual = origin_of(folder);
    return claimed != NULL && g_str_equal(g_bytes_get_data(claimed, NULL), actual);
}

static gboolean make_afresh(const char *folder, GError **error)
{
    g_autofree char *library = g_build_filename(folder, LIBRARY_NAME, NULL);
    g_autofree char *witness = g_build_filename(folder, WITNESS_PATH, NULL);
    g_autofree char *noted = g_build_filename(folder, ORIGIN_PATH, NULL);
    files_remove_tree(library);
    if (g_mkdir(library, 0777) != 0) {
        return error_set(error,
                         "%s: cannot make this folder afresh: %s; work on a copy of the project "
                         "that you may write to",
                         library, g_strerror(errno));
    }
    if (!files_write_text(witness, "", FILES_GENERATED, error)) {
        return FALSE;
    }
    g_autofree char *origin = origin_of(folder);
    return files_write_text(noted, origin, FILES_GENERATED, error);
}

gboolean library_vet(const char *folder, GError **error)
{
    if (was_made_here(folder)) {
        return TRUE;
    }
    g_autoptr(LibraryLock) lock = library_lock(folder, error);
    return lock != NULL;
}

LibraryLock *library_lock(const char *folder, GError **error)
{
    int descriptor = system_lock(folder);
    if (descriptor < 0) {
        error_set(error, "%s: %s", folder, g_strerror(errno));
        return NULL;
    }
    if (!was_made_here(folder) && !make_afresh(folder, error)) {
        g_close(descriptor, NULL);
        return NULL;
    }
    return g_memdup2(&(LibraryLock){descriptor}, sizeof(LibraryLock));
}

void library_unlock(LibraryLock *lock)
{
    g_close(lock->descriptor, NULL);
    g_free(lock);
}
