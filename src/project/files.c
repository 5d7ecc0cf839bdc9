#include "project/files.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>
#include <string.h>

#include "project/error.h"

/* GLib's messages name the system call and any temporary file, and end with the cause. */
static const char *cause_of(const GError *failure)
{
    const char *last = g_strrstr(failure->message, ": ");
    return last != NULL ? last + 2 : failure->message;
}

static GBytes *read_whole(const char *path, GError **error)
{
    char *contents = NULL;
    gsize size = 0;
    g_autoptr(GError) failure = NULL;
    if (!g_file_get_contents(path, &contents, &size, &failure)) {
        error_set(error, "cannot read it: %s", cause_of(failure));
        return NULL;
    }
    return g_bytes_new_take(contents, size);
}

GBytes *files_read(const char *path, GError **error)
{
    GBytes *bytes = read_whole(path, error);
    if (bytes == NULL) {
        g_prefix_error(error, "%s: ", path);
    }
    return bytes;
}

GBytes *files_read_up_to(const char *path, guint megabytes, GError **error)
{
    guint64 size = files_facts(path).size;
    if (size > (guint64)megabytes << 20) {
        error_set(error,
                  "the file has %.1f MB, and the limit for its kind is %u MB; split or shrink it",
                  (double)size / (1 << 20), megabytes);
        return NULL;
    }
    return read_whole(path, error);
}

gsize files_mark_length(const char *text, gsize size)
{
    return size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
}

char *files_digest(const char *path)
{
    FILE *file = g_fopen(path, "rb");
    if (file == NULL) {
        return NULL;
    }
    g_autoptr(GChecksum) checksum = g_checksum_new(G_CHECKSUM_SHA256);
    guchar piece[1 << 16];
    for (size_t size = 0; (size = fread(piece, 1, sizeof piece, file)) > 0;) {
        g_checksum_update(checksum, piece, (gssize)size);
    }
    (void)fclose(file);
    return g_strdup(g_checksum_get_string(checksum));
}

gboolean files_refuse_link(const char *path, GError **error)
{
    return !g_file_test(path, G_FILE_TEST_IS_SYMLINK) ||
           error_set(error,
                     "%s: this is a link, which may lead out of the project; remove it, or put the "
                     "real thing in its place",
                     path);
}

gboolean files_make_folder(const char *path, GError **error)
{
    return g_mkdir_with_parents(path, 0777) == 0 ||
           error_set(error, "%s: cannot make this folder: %s", path, g_strerror(errno));
}

gboolean files_write(const char *path, GBytes *bytes, FilesWorth worth, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    gsize size = 0;
    const char *data = g_bytes_get_data(bytes, &size);
    /* ONLY_EXISTING spares new files the wait. */
    GFileSetContentsFlags flags =
        G_FILE_SET_CONTENTS_CONSISTENT |
        (worth == FILES_PRECIOUS ? G_FILE_SET_CONTENTS_DURABLE : G_FILE_SET_CONTENTS_ONLY_EXISTING);
    if (!files_make_folder(folder, error)) {
        return FALSE;
    }
    g_autoptr(GError) failure = NULL;
    return g_file_set_contents_full(path, data, (gssize)size, flags, 0666, &failure) ||
           error_set(error, "%s: cannot write it: %s", path, cause_of(failure));
}

gboolean files_write_text(const char *path, const char *text, FilesWorth worth, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    return files_write(path, bytes, worth, error);
}

static gint64 time_of(GFileInfo *info, const char *seconds, const char *microseconds)
{
    return (gint64)g_file_info_get_attribute_uint64(info, seconds) * G_USEC_PER_SEC +
           g_file_info_get_attribute_uint32(info, microseconds);
}

FileFacts files_facts(const char *path)
{
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    g_autoptr(GFileInfo) info = g_file_query_info(file, "standard::size,time::*", 0, NULL, NULL);
    if (info == NULL) {
        return (FileFacts){0};
    }
    return (FileFacts){
        .size = (guint64)g_file_info_get_size(info),
        .created = time_of(info, G_FILE_ATTRIBUTE_TIME_CREATED, G_FILE_ATTRIBUTE_TIME_CREATED_USEC),
        .modified =
            time_of(info, G_FILE_ATTRIBUTE_TIME_MODIFIED, G_FILE_ATTRIBUTE_TIME_MODIFIED_USEC),
        .changed = time_of(info, G_FILE_ATTRIBUTE_TIME_CHANGED, G_FILE_ATTRIBUTE_TIME_CHANGED_USEC),
    };
}

char *files_fold(const char *path)
{
    g_autofree char *valid = g_utf8_make_valid(path, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

GPtrArray *files_list(const char *folder)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    const char *name = NULL;
    while (entries != NULL && (name = g_dir_read_name(entries)) != NULL) {
        g_ptr_array_add(names, g_strdup(name));
    }
    g_ptr_array_sort(names, compare_names);
    return names;
}

void files_remove_tree(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        g_autoptr(GPtrArray) names = files_list(path);
        for (guint i = 0; i < names->len; i++) {
            g_autofree char *child = g_build_filename(path, names->pdata[i], NULL);
            files_remove_tree(child);
        }
    }
    (void)g_remove(path);
}
