#include "project/template.h"

#include <string.h>

#include "project/error.h"
#include "project/files.h"
#include "project/resource.h"
#include "project/settings.h"

/* An example is a template too, since its installed copy cannot be written to. */
static const char *const shelves[] = {"templates/", "examples/"};

GStrv template_names(void)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(shelves); i++) {
        g_auto(GStrv) folders = resource_list(shelves[i]);
        for (char **folder = folders; *folder != NULL; folder++) {
            (*folder)[strlen(*folder) - 1] = '\0';
            g_strv_builder_add(names, *folder);
        }
    }
    return g_strv_builder_end(names);
}

static char *root_of(const char *name)
{
    g_autofree char *folder = g_strconcat(name, "/", NULL);
    g_auto(GStrv) templates = resource_list(shelves[0]);
    return g_strconcat(shelves[!g_strv_contains((const char *const *)templates, folder)], folder,
                       NULL);
}

char *template_summary(const char *name)
{
    g_autofree char *root = root_of(name);
    g_autofree char *path = g_strconcat(root, "summary.txt", NULL);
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
        } else {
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
    json_object_set_new(root, "save",
                        json_pack("{ss sO*}", "id", save_id, "icon",
                                  json_object_get(json_object_get(root, "save"), "icon")));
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
    g_autofree char *root = root_of(name);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    list_files(root, "Assets/", paths);
    g_ptr_array_add(paths, g_strdup(SETTINGS_PATH));
    for (guint i = 0; i < paths->len; i++) {
        g_autofree char *file = g_build_filename(folder, paths->pdata[i], NULL);
        if (g_file_test(file, G_FILE_TEST_EXISTS)) {
            return error_set(error, "%s: this exists already; name a new or empty folder", file);
        }
    }
    guint copied = 0;
    while (copied < paths->len && copy_file(root, paths->pdata[copied], folder, save_id, error)) {
        copied++;
    }
    /* Half a project would be in the way of the next try. */
    for (guint i = 0; copied < paths->len && i < copied; i++) {
        g_autofree char *file = g_build_filename(folder, paths->pdata[i], NULL);
        files_remove_tree(file);
    }
    return copied == paths->len;
}
