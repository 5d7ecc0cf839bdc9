#include "common/scratch.h"

#include <stdlib.h>
#include <string.h>

#include "project/files.h"

static char *scratch;

void test_require(gboolean done, const char *what)
{
    if (!done) {
        g_printerr("Cannot %s.\n", what);
        exit(EXIT_FAILURE);
    }
}

void *test_keep(void *memory)
{
    static GSList *kept;
    kept = g_slist_prepend(kept, memory);
    return memory;
}

static void remove_scratch(void)
{
    if (g_getenv("TRIGON_KEEP") != NULL) {
        g_printerr("Kept %s\n", scratch);
    } else {
        files_remove_tree(scratch);
    }
}

const char *test_folder(void)
{
    static unsigned count;
    if (scratch == NULL) {
        scratch = g_dir_make_tmp("trigon-test-XXXXXX", NULL);
        test_require(scratch != NULL && atexit(remove_scratch) == 0, "make a scratch folder");
    }
    char *folder = test_keep(g_strdup_printf("%s/%u", scratch, ++count));
    test_require(files_make_folder(folder, NULL), "make a scratch folder");
    return folder;
}

const char *test_path(const char *folder, const char *path)
{
    return test_keep(g_build_filename(folder, path, NULL));
}

void test_write(const char *folder, const char *path, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    test_write_bytes(folder, path, bytes);
}

void test_write_bytes(const char *folder, const char *path, GBytes *bytes)
{
    g_autofree char *what = g_strconcat("write ", path, NULL);
    test_require(files_write(test_path(folder, path), bytes, FILES_GENERATED, NULL), what);
}

void test_write_json(const char *folder, const char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    test_write(folder, path, g_strdelimit(text, "'", '"'));
}

void test_project_settings(const char *project, const char *members)
{
    test_write_json(project, "project.json",
                    "{'version': 1, 'name': 'Test', 'startScene': 'Main'%s%s}",
                    *members != '\0' ? ",\n" : "", members);
}

void test_stream(const char *project, const char *sound)
{
    g_autofree char *meta = g_strconcat(sound, ".meta", NULL);
    test_write_json(project, meta, "{'settings': {'streaming': true}}");
}

static void copy_tree(const char *from, const char *to, const char *name)
{
    g_autoptr(GBytes) bytes = files_read(test_path(from, name), NULL);
    if (bytes != NULL) {
        test_write_bytes(to, name, bytes);
    }
    g_autoptr(GPtrArray) names = files_list(test_path(from, name));
    for (guint i = 0; i < names->len; i++) {
        copy_tree(from, to, test_path(name, names->pdata[i]));
    }
}

const char *test_copy_project(const char *project)
{
    const char *copy = test_folder();
    copy_tree(project, copy, "project.json");
    copy_tree(project, copy, "Assets");
    return copy;
}

const char *test_find_assets(void)
{
    const char *named = g_getenv("TRIGON_TEST_ASSETS");
    const char *folder = named != NULL ? named : TRIGON_ROOT "/../shared/assets";
    return g_file_test(folder, G_FILE_TEST_IS_DIR) ? folder : NULL;
}

double test_number(json_t *json, const char *path)
{
    g_auto(GStrv) keys = g_strsplit(path, ".", -1);
    for (char **key = keys; *key != NULL; key++) {
        json = json_is_array(json) ? json_array_get(json, strtoul(*key, NULL, 10))
                                   : json_object_get(json, *key);
    }
    g_autofree char *what = g_strconcat("find the number ", path, NULL);
    test_require(json_is_number(json), what);
    return json_number_value(json);
}
