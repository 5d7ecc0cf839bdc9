#include "project/library.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "project/error.h"
#include "project/files.h"
#include "project/system.h"

#define WITNESS_NAME "witness"
#define ORIGIN_NAME "origin.json"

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

/* When the witness was made, to the microsecond, which no copy of it can keep or foretell. */
static json_t *origin_of(const char *witness)
{
    return json_pack("{sI}", "witnessed", (json_int_t)files_facts(witness).changed);
}

static gboolean was_made_here(const char *folder)
{
    g_autofree char *library = library_path(folder, NULL);
    g_autofree char *witness = library_path(folder, WITNESS_NAME);
    g_autofree char *noted = library_path(folder, ORIGIN_NAME);
    if (!files_refuse_link(library, NULL) || !files_refuse_link(witness, NULL) ||
        !g_file_test(witness, G_FILE_TEST_EXISTS) || !g_file_test(noted, G_FILE_TEST_IS_REGULAR)) {
        return FALSE;
    }
    g_autoptr(json_t) claimed = library_load_json(folder, ORIGIN_NAME);
    g_autoptr(json_t) actual = origin_of(witness);
    return json_equal(claimed, actual);
}

static gboolean make_afresh(const char *folder, GError **error)
{
    g_autofree char *library = library_path(folder, NULL);
    g_autofree char *witness = library_path(folder, WITNESS_NAME);
    files_remove_tree(library);
    if (g_mkdir(library, 0777) != 0) {
        return error_set(error, "%s: cannot make this folder afresh: %s", library,
                         g_strerror(errno));
    }
    if (!files_write_text(witness, "", FILES_GENERATED, error)) {
        return FALSE;
    }
    g_autoptr(json_t) origin = origin_of(witness);
    library_save_json(folder, ORIGIN_NAME, origin, NULL);
    return TRUE;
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
