#include "project/template.h"

#include <string.h>

#include "project/error.h"
#include "project/files.h"
#include "project/resource.h"
#include "project/settings.h"

#define SUMMARY_NAME "summary.txt"

GStrv template_names(void)
{
    GStrv names = resource_list("templates/");
    for (char **name = names; *name != NULL; name++) {
        (*name)[strlen(*name) - 1] = '\0';
    }
    return names;
}

char *template_summary(const char *name)
{
    g_autofree char *path = g_strconcat("templates/", name, "/" SUMMARY_NAME, NULL);
    g_autoptr(GBytes) bytes = resource_read(path);
    return g_strstrip(g_strdup(bytes != NULL ? g_bytes_get_data(bytes, NULL) : ""));
}

static void list_files(const char *root, const char *folder, GPtrArray *paths)
{
    g_autofree char *resource = g_strconcat(root, folder, NULL);
    g_auto(GStrv) names = resource_list(resource);
    for (char **name = names; *name != NULL; name++) {
        g_autofree char *path = g_strconcat(folder, *name, NULL);
        if (g_str_has_suffix(path, "/")) {
            list_files(root, path, paths);
        } else if (strcmp(path, SUMMARY_NAME) != 0) {
            g_ptr_array_add(paths, g_steal_pointer(&path));
        }
    }
}

static GBytes *personalize(GBytes *settings, const char *folder, const char *save_id)
{
    g_autofree char *whole = g_canonicalize_filename(folder, NULL);
    g_autofree char *name = g_filename_display_basename(whole);
    g_autoptr(json_t) root =
        json_loadb(g_bytes_get_data(settings, NULL), g_bytes_get_size(settings), 0, NULL);
    json_object_set_new(root, "name", json_string(name));
    json_object_set_new(root, "save", json_pack("{ss}", "id", save_id));
    char *text = document_format(root);
    return g_bytes_new_take(text, strlen(text));
}

static gboolean copy_file(const char *root, const char *path, const char *folder,
                          const char *save_id, GError **error)
{
    g_autofree char *resource = g_strconcat(root, path, NULL);
    g_autofree char *file = g_build_filename(folder, path, NULL);
    g_autoptr(GBytes) original = resource_read(resource);
    g_autoptr(GBytes) bytes = strcmp(path, SETTINGS_PATH) == 0
                                  ? personalize(original, folder, save_id)
                                  : g_bytes_ref(original);
    return files_write(file, bytes, FILES_GENERATED, error);
}

gboolean template_create(const char *name, const char *folder, const char *save_id, GError **error)
{
    g_autofree char *root = g_strconcat("templates/", name, "/", NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    list_files(root, "", paths);
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *file = g_build_filename(folder, paths->pdata[i], NULL);
        if (g_file_test(file, G_FILE_TEST_EXISTS)) {
            return error_set(error, "%s: this exists already; name a new or empty folder", file);
        }
    }
    for (guint i = 0; i < paths->len; i++) {
        if (!copy_file(root, paths->pdata[i], folder, save_id, error)) {
            return FALSE;
        }
    }
    return TRUE;
}
