#include "authoring/organize/paths.h"

#include "format/name.h"
#include "project/error.h"
#include "project/files.h"
#include "project/meta.h"

gsize paths_stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot != NULL ? (gsize)(dot - name) : strlen(name);
}

char *paths_described(const char *path)
{
    return g_strndup(path,
                     g_str_has_suffix(path, META_SUFFIX) ? paths_stem_length(path) : strlen(path));
}

gboolean paths_is_within(const char *path, const char *above)
{
    return g_str_has_prefix(path, above) &&
           (path[strlen(above)] == '\0' || path[strlen(above)] == '/');
}

gboolean paths_is_within_any(const char *path, const char *const *above)
{
    while (*above != NULL && !paths_is_within(path, *above)) {
        above++;
    }
    return *above != NULL;
}

gboolean paths_is_folder(const char *project, const char *path)
{
    g_autofree char *file = g_build_filename(project, path, NULL);
    return g_file_test(file, G_FILE_TEST_IS_DIR) && !g_file_test(file, G_FILE_TEST_IS_SYMLINK);
}

static gboolean is_among(const GPtrArray *names, const char *name, const char *apart_from)
{
    for (guint i = 0; i < names->len; i++) {
        if (name_equal(names->pdata[i], name) && g_strcmp0(names->pdata[i], apart_from) != 0) {
            return TRUE;
        }
    }
    return FALSE;
}

gboolean paths_is_taken(const char *project, const char *path, const char *apart_from)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *other = g_path_get_dirname(apart_from != NULL ? apart_from : "");
    g_autofree char *place = g_build_filename(project, folder, NULL);
    g_autoptr(GPtrArray) names = files_list(place);
    gboolean is_beside = apart_from != NULL && strcmp(folder, other) == 0;
    return is_among(names, paths_name(path), is_beside ? paths_name(apart_from) : NULL);
}

char *paths_find_free(const char *project, const char *folder, const char *name)
{
    g_autofree char *place = g_build_filename(project, folder, NULL);
    g_autoptr(GPtrArray) names = files_list(place);
    g_autofree char *free_name = g_strdup(name);
    int stem = (int)paths_stem_length(name);
    for (guint number = 2; is_among(names, free_name, NULL); number++) {
        g_free(free_name);
        free_name = g_strdup_printf("%.*s%u%s", stem, name, number, name + stem);
    }
    return g_strconcat(folder, "/", free_name, NULL);
}

gboolean paths_check_name(const char *name, GError **error)
{
    gboolean has_control = FALSE;
    for (const char *at = name; *at != '\0'; at++) {
        has_control |= g_ascii_iscntrl(*at);
    }
    if (has_control || strpbrk(name, "/\\:*?\"<>|") != NULL) {
        return error_set(error, "A name cannot hold any of / \\ : * ? \" < > |");
    }
    if (*name == '\0' || *name == '.' || g_str_has_suffix(name, META_SUFFIX)) {
        return error_set(error, "A name cannot be empty, start with a dot, or end in " META_SUFFIX);
    }
    return TRUE;
}

gboolean paths_copy(const char *from, const char *to, gboolean (*wanted)(const char *file),
                    GError **error)
{
    if (!paths_is_folder(from, "")) {
        g_autoptr(GFile) source = g_file_new_for_path(from);
        g_autoptr(GFile) copy = g_file_new_for_path(to);
        return g_file_copy(source, copy,
                           G_FILE_COPY_NOFOLLOW_SYMLINKS | G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL,
                           NULL, NULL, error);
    }
    g_autoptr(GPtrArray) names = files_list(from);
    gboolean copied = files_make_folder(to, error);
    for (guint i = 0; i < names->len && copied; i++) {
        g_autofree char *source = g_build_filename(from, names->pdata[i], NULL);
        g_autofree char *copy = g_build_filename(to, names->pdata[i], NULL);
        copied = (wanted != NULL && !wanted(source)) || paths_copy(source, copy, wanted, error);
    }
    return copied;
}

gboolean paths_move(const char *from, const char *to, GError **error)
{
    g_autoptr(GFile) source = g_file_new_for_path(from);
    g_autoptr(GFile) place = g_file_new_for_path(to);
    g_autofree char *folder = g_path_get_dirname(to);
    return files_make_folder(folder, error) &&
           g_file_move(source, place, G_FILE_COPY_NOFOLLOW_SYMLINKS, NULL, NULL, NULL, error);
}

gboolean paths_trash(const char *file, GError **error)
{
    g_autoptr(GFile) gone = g_file_new_for_path(file);
    return g_file_trash(gone, NULL, error);
}
