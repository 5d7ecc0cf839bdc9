#include "project/edit/recovery.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "project/edit/file.h"
#include "project/error.h"
#include "project/files.h"
#include "project/system.h"

/* Holds "files": for each its path, whether it is text, its contents, and a digest of what was on
 * the disk when they were made. */
#define RECOVERY_NAME "recovery.json"

static char *path_of(const Edit *edit, const char *name)
{
    g_autofree char *key = g_compute_checksum_for_string(G_CHECKSUM_SHA1, edit->folder, -1);
    return g_build_filename(g_get_user_state_dir(), "trigon", "recovery", key, name, NULL);
}

static json_t *load(const Edit *edit)
{
    g_autofree char *path = path_of(edit, RECOVERY_NAME);
    return json_load_file(path, 0, NULL);
}

gboolean edit_recovery_claim(Edit *edit, GError **error)
{
    g_autofree char *folder = path_of(edit, NULL);
    /* If it cannot be made, the first write says so. */
    files_make_folder(folder, NULL);
    edit->claim = system_try_lock(folder);
    return edit->claim >= 0 || errno != EWOULDBLOCK ||
           error_set(error, "%s: another editor has this project open; use that one", edit->folder);
}

void edit_recovery_release(Edit *edit)
{
    if (edit->claim >= 0) {
        g_autofree char *folder = path_of(edit, NULL);
        (void)g_rmdir(folder);
        g_close(edit->claim, NULL);
        edit->claim = -1;
    }
}

static char *digest_of_disk(const EditFile *file)
{
    return file->disk != NULL ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA1, file->disk)
                              : g_strdup("");
}

gboolean edit_recovery_write(const Edit *edit, GError **error)
{
    json_t *list = json_array();
    g_autoptr(json_t) root = json_pack("{so}", "files", list);
    for (guint i = 0; i < edit->files->len; i++) {
        const EditFile *file = edit->files->pdata[i];
        if (file->unsaved) {
            g_autoptr(GBytes) bytes = edit_file_bytes(file);
            g_autofree char *digest = digest_of_disk(file);
            json_array_append_new(list, json_pack("{ss sb ss ss}", "path", file->path, "isText",
                                                  file->root == NULL, "disk", digest, "contents",
                                                  (const char *)g_bytes_get_data(bytes, NULL)));
        }
    }
    if (json_array_size(list) == 0) {
        edit_recovery_discard(edit);
        return TRUE;
    }
    g_autofree char *path = path_of(edit, RECOVERY_NAME);
    g_autofree char *text = document_format(root);
    return files_write_text(path, text, FILES_GENERATED, error);
}

typedef struct Entry {
    const char *path, *disk, *contents;
    int is_text;
} Entry;

/* The entries point into `root`. */
static GArray *read_entries(const json_t *root)
{
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    const json_t *list = json_object_get(root, "files");
    for (size_t i = 0; i < json_array_size(list); i++) {
        Entry entry;
        if (json_unpack(json_array_get(list, i), "{ss sb ss ss}", "path", &entry.path, "isText",
                        &entry.is_text, "disk", &entry.disk, "contents", &entry.contents) == 0) {
            g_array_append_val(entries, entry);
        }
    }
    return entries;
}

GStrv edit_recovery_list(const Edit *edit)
{
    g_autoptr(json_t) root = load(edit);
    g_autoptr(GArray) entries = read_entries(root);
    GStrv paths = g_new0(char *, entries->len + 1);
    for (guint i = 0; i < entries->len; i++) {
        paths[i] = g_strdup(g_array_index(entries, Entry, i).path);
    }
    return paths;
}

void edit_recovery_restore(Edit *edit)
{
    g_autoptr(json_t) root = load(edit);
    g_autoptr(GArray) entries = read_entries(root);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        EditFile *file = (entry->is_text ? edit_text_file : edit_file)(edit, entry->path);
        g_autoptr(GBytes) bytes = g_bytes_new_static(entry->contents, strlen(entry->contents));
        g_autofree char *digest = digest_of_disk(file);
        if (!edit_file_restore(edit, file, bytes, "Recover")) {
            continue;
        }
        if (file->unsaved && strcmp(digest, entry->disk) != 0) {
            /* What the work was based on is gone, and is like nothing that can be on the disk. */
            g_clear_pointer(&file->disk, g_bytes_unref);
            file->disk = g_bytes_new_static("", 1);
            file->conflict = TRUE;
        }
        if (!entry->is_text && assets_kind_of(file->path) == ASSET_SCENE) {
            edit_show(edit, file);
        }
    }
}

void edit_recovery_discard(const Edit *edit)
{
    g_autofree char *path = path_of(edit, RECOVERY_NAME);
    (void)g_remove(path);
}
