#include "authoring/organize/companions.h"

#include "authoring/organize/paths.h"
#include "import/job.h"
#include "project/assets.h"
#include "project/document.h"
#include "project/files.h"

enum { LONGEST_NAME = 400, LONGEST_EXTENSION = 4, MOST_NEARBY = 5000, DEEPEST = 2 };

typedef struct Search {
    char *folder;      /* the model's */
    GPtrArray *nearby; /* the files in and under it that a model may need */
    GPtrArray *found;
    GHashTable *tried;
} Search;

static gboolean has_extension(const char *name, const char *extension)
{
    return g_ascii_strcasecmp(name + paths_stem_length(name), extension) == 0;
}

static gboolean may_be_needed(const char *name)
{
    return assets_kind_of(name) == ASSET_PICTURE || has_extension(name, ".bin") ||
           has_extension(name, ".mtl");
}

/* Level by level, so that a crowded folder such as Downloads costs little. */
static void list_nearby(const Search *search)
{
    g_autoptr(GPtrArray) folders = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(folders, g_strdup(""));
    for (guint next = 0, seen = 0; next < folders->len && seen < MOST_NEARBY; next++) {
        g_autofree char *place = g_build_filename(search->folder, folders->pdata[next], NULL);
        g_autoptr(GPtrArray) names = files_list(place);
        g_auto(GStrv) levels = g_strsplit(folders->pdata[next], "/", -1);
        for (guint i = 0; i < names->len; i++, seen++) {
            g_autofree char *path = g_build_path("/", folders->pdata[next], names->pdata[i], NULL);
            if (may_be_needed(path)) {
                g_ptr_array_add(search->nearby, g_steal_pointer(&path));
            } else if (g_strv_length(levels) < DEEPEST && *paths_name(path) != '.' &&
                       paths_is_folder(search->folder, path)) {
                g_ptr_array_add(folders, g_steal_pointer(&path));
            }
        }
    }
}

static gboolean is_plain_file(const Search *search, const char *path)
{
    g_autofree char *file = g_build_filename(search->folder, path, NULL);
    return g_file_test(file, G_FILE_TEST_IS_REGULAR) && !g_file_test(file, G_FILE_TEST_IS_SYMLINK);
}

/* A folder beside the model's own is as far as a path may lead. */
static char *find_beside(const Search *search, const char *written)
{
    g_autofree char *unescaped = g_uri_unescape_string(written, NULL);
    g_autofree char *path =
        g_strdelimit(g_strdup(unescaped != NULL ? unescaped : written), "\\", '/');
    return g_str_has_prefix(path, "../") && strstr(path + 1, "..") == NULL &&
                   is_plain_file(search, path)
               ? g_steal_pointer(&path)
               : NULL;
}

static void search_file(const Search *search, const char *path);

/* In OBJ and MTL a name follows other words on its line, and may hold spaces itself. */
static void take(const Search *search, const char *line)
{
    const ImportJob job = {.files = search->nearby, .path = "model"};
    char *path = NULL;
    for (const char *written = line; written != NULL && path == NULL;
         written = strpbrk(written, " \t")) {
        written += strspn(written, " \t");
        path = find_beside(search, written);
        path = path != NULL ? path : g_strdup(import_job_find(&job, written));
    }
    if (path == NULL || !is_plain_file(search, path) ||
        g_ptr_array_find_with_equal_func(search->found, path, g_str_equal, NULL)) {
        g_free(path);
        return;
    }
    g_ptr_array_add(search->found, path);
    if (has_extension(path, ".mtl")) {
        search_file(search, path);
    }
}

/* The text that ends at `end`, back to a quote or a control character. */
static void take_before(const Search *search, const char *first, const char *end)
{
    const char *start = end;
    while (start > first && end - start < LONGEST_NAME && !g_ascii_iscntrl(start[-1]) &&
           start[-1] != '"') {
        start--;
    }
    g_autofree char *quoted = g_strdup_printf("\"%.*s\"", (int)(end - start), start);
    g_autoptr(json_t) string =
        start > first && start[-1] == '"' ? json_loads(quoted, JSON_DECODE_ANY, NULL) : NULL;
    char *line = string != NULL ? g_strdup(json_string_value(string))
                                : g_strndup(start, (gsize)(end - start));
    if (g_hash_table_add(search->tried, line)) {
        take(search, line);
    }
}

static void search_file(const Search *search, const char *path)
{
    g_autofree char *file = g_build_filename(search->folder, path, NULL);
    g_autoptr(GBytes) bytes = files_read_up_to(file, asset_types[ASSET_MODEL].most_megabytes, NULL);
    gsize size = 0;
    const char *first = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;
    for (gsize at = 0; at < size; at++) {
        if (first[at] == '.' && g_ascii_isalpha(first[at + 1])) {
            char extension[LONGEST_EXTENSION + 2] = ".";
            for (gsize i = 1; i <= LONGEST_EXTENSION && g_ascii_isalnum(first[at + i]); i++) {
                extension[i] = first[at + i];
            }
            if (may_be_needed(extension)) {
                take_before(search, first, first + at + strlen(extension));
            }
        }
    }
}

GPtrArray *companions_find(const char *model)
{
    g_autofree char *folder = g_path_get_dirname(model);
    g_autofree char *name = g_path_get_basename(model);
    g_autoptr(GPtrArray) nearby = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) tried = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Search search = {folder, nearby, g_ptr_array_new_with_free_func(g_free), tried};
    list_nearby(&search);
    search_file(&search, name);
    return search.found;
}
