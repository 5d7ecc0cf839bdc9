#include "project/assets.h"

#include <string.h>

#include "project/builtin.h"
#include "project/error.h"
#include "project/files.h"
#include "project/meta.h"
#include "project/nearest.h"

int assets_kind_of(const char *path)
{
    const char *dot = strrchr(path, '.');
    g_autofree char *extension = g_ascii_strdown(dot != NULL ? dot + 1 : "", -1);
    for (int kind = 0; kind < ASSET_KIND_COUNT; kind++) {
        if (g_strv_contains(asset_types[kind].extensions, extension)) {
            return kind;
        }
    }
    return -1;
}

static void asset_free(void *data)
{
    Asset *asset = data;
    g_free(asset->path);
    g_free(asset->stem);
    g_free(asset->script_path);
    g_free(asset);
}

/* A path as people type it: in any case, with either slash, and with or without "Assets/". */
static char *loosen(const char *path)
{
    g_autofree char *folded = g_strdelimit(files_fold(path), "\\", '/');
    g_autofree char *rooted = g_canonicalize_filename(folded, "/");
    return g_strdup(rooted + (g_str_has_prefix(rooted, "/assets/") ? strlen("/assets") : 0));
}

static void add_file(Assets *assets, const char *path)
{
    g_ptr_array_add(assets->files, g_strdup(path));
    int kind = assets_kind_of(path);
    if (kind < 0) {
        return;
    }
    Asset *asset = g_new0(Asset, 1);
    asset->index = assets->list->len;
    asset->kind = (AssetKind)kind;
    asset->path = g_strdup(path);
    asset->script_path = g_utf8_normalize(path, -1, G_NORMALIZE_DEFAULT_COMPOSE);
    const char *name = strrchr(asset->script_path, '/') + 1;
    asset->stem = g_strndup(name, (gsize)(strrchr(name, '.') - name));
    g_ptr_array_add(assets->list, asset);
    /* A loose path opens with a slash, so it cannot hide an exact one. */
    g_hash_table_insert(assets->by_path, g_strdup(path), asset);
    g_hash_table_insert(assets->by_path, loosen(path), asset);
}

static void add_meta(const Assets *assets, const char *path, GHashTable *metas, Report *report)
{
    char *owner = g_strndup(path, strlen(path) - strlen(META_SUFFIX));
    g_autofree char *file = g_build_filename(assets->folder, owner, NULL);
    if (assets_kind_of(owner) < 0 && !g_file_test(file, G_FILE_TEST_EXISTS)) {
        report_warning(
            report, "%s: this describes no file; give it the file's whole name, as in hit.wav.meta",
            path);
    }
    g_hash_table_add(metas, owner);
}

static void walk(Assets *assets, const char *path, GHashTable *metas, Report *report)
{
    g_autofree char *file = g_build_filename(assets->folder, path, NULL);
    if (!g_utf8_validate(path, -1, NULL)) {
        g_autofree char *shown = g_utf8_make_valid(path, -1);
        report_warning(report, "%s: its name is not UTF-8, so it is left out; rename it", shown);
    } else if (g_file_test(file, G_FILE_TEST_IS_SYMLINK)) {
        report_warning(report,
                       "%s: links are left out, since they may lead out of the project; copy "
                       "the file in instead",
                       path);
    } else if (g_file_test(file, G_FILE_TEST_IS_DIR)) {
        g_autoptr(GPtrArray) names = files_list(file);
        g_ptr_array_add(assets->folders, g_strdup(path));
        for (guint i = 0; i < names->len; i++) {
            const char *name = names->pdata[i];
            g_autofree char *child = g_strconcat(path, "/", name, NULL);
            if (name[0] != '.') {
                walk(assets, child, metas, report);
            }
        }
    } else if (!g_str_has_suffix(path, META_SUFFIX)) {
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR)) {
            add_file(assets, path);
        }
    } else if (files_facts(file).size > 0) {
        /* A power cut can leave a new one empty. */
        add_meta(assets, path, metas, report);
    }
}

Assets *assets_scan(const char *folder, Report *report)
{
    Assets *assets = g_new(Assets, 1);
    *assets = (Assets){
        .folder = g_strdup(folder),
        .folders = g_ptr_array_new_with_free_func(g_free),
        .files = g_ptr_array_new_with_free_func(g_free),
        .list = g_ptr_array_new_with_free_func(asset_free),
        .builtins = g_ptr_array_new_with_free_func(asset_free),
        .by_guid = g_hash_table_new(g_str_hash, g_str_equal),
        .by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_autoptr(GHashTable) metas = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    walk(assets, "Assets", metas, report);
    if (assets->folders->len == 0) {
        report_warning(report, "Assets: there is no such folder; make it, with a capital A");
    }
    meta_settle(assets, metas, report);
    for (Builtin shape = 0; shape < BUILTIN_COUNT; shape++) {
        Asset *asset = builtin_asset(shape, assets->list->len + shape);
        g_ptr_array_add(assets->builtins, asset);
        g_hash_table_insert(assets->by_guid, asset->guid, asset);
        g_hash_table_insert(assets->by_path, loosen(asset->path), asset);
    }
    return assets;
}

void assets_free(Assets *assets)
{
    g_free(assets->folder);
    g_hash_table_unref(assets->by_guid);
    g_hash_table_unref(assets->by_path);
    g_ptr_array_unref(assets->folders);
    g_ptr_array_unref(assets->files);
    g_ptr_array_unref(assets->list);
    g_ptr_array_unref(assets->builtins);
    g_clear_pointer(&assets->drafts, g_hash_table_unref);
    json_decref(assets->owners);
    g_free(assets);
}

char *assets_describe_kinds(unsigned kinds)
{
    GString *text = g_string_new(NULL);
    for (int kind = 0; kind < ASSET_KIND_COUNT; kind++) {
        if (kinds >> kind & 1) {
            const char *before = text->len == 0 ? "" : kinds >> kind == 1 ? " or " : ", ";
            g_string_append_printf(text, "%s%s", before, asset_types[kind].name);
        }
    }
    return g_string_free(text, FALSE);
}

static char *list_extensions(unsigned kinds)
{
    GString *text = g_string_new("its file's name must end in one of");
    for (int kind = 0; kind < ASSET_KIND_COUNT; kind++) {
        const char *const *extension = asset_types[kind].extensions;
        for (; kinds >> kind & 1 && *extension != NULL; extension++) {
            g_string_append_printf(text, " .%s", *extension);
        }
    }
    return g_string_free(text, FALSE);
}

static void explain_missing(const Assets *assets, const char *reference, unsigned kinds,
                            GError **error)
{
    g_autofree char *wanted = assets_describe_kinds(kinds);
    if (meta_is_guid(reference)) {
        const char *last = meta_last_path(assets, reference);
        error_set(error,
                  "no asset has the GUID %s%s%s; put the %s back with its .meta file, or refer to "
                  "another",
                  reference, last != NULL ? ", which was that of " : "", last != NULL ? last : "",
                  wanted);
        return;
    }
    g_autofree char *name = g_path_get_basename(reference);
    Nearest nearest = {.typed = reference};
    guint files = assets->list->len;
    for (guint i = 0; i < files + assets->builtins->len; i++) {
        const Asset *asset =
            i < files ? assets->list->pdata[i] : assets->builtins->pdata[i - files];
        if (kinds >> asset->kind & 1) {
            nearest_consider(&nearest, asset->path);
            if (g_ascii_strcasecmp(strrchr(asset->path, '/') + 1, name) == 0 ||
                g_ascii_strcasecmp(asset->stem, name) == 0) {
                nearest = (Nearest){reference, asset->path, 0};
            }
        }
    }
    g_autofree char *otherwise = assets_kind_of(name) < 0
                                     ? list_extensions(kinds)
                                     : g_strdup("add it to Assets/, or mend the path");
    g_autofree char *advice = nearest_advice(&nearest, otherwise);
    error_set(error, "there is no %s \"%s\"; %s", wanted, reference, advice);
}

const Asset *assets_find(const Assets *assets, const char *reference)
{
    const Asset *asset = g_hash_table_lookup(assets->by_path, reference);
    if (asset == NULL) {
        gboolean is_guid = meta_is_guid(reference);
        g_autofree char *key = is_guid ? g_ascii_strdown(reference, -1) : loosen(reference);
        asset = g_hash_table_lookup(is_guid ? assets->by_guid : assets->by_path, key);
    }
    return asset;
}

const Asset *assets_resolve(const Assets *assets, const char *reference, unsigned kinds,
                            GError **error)
{
    const Asset *asset = assets_find(assets, reference);
    if (asset == NULL) {
        explain_missing(assets, reference, kinds, error);
    } else if (!(kinds >> asset->kind & 1)) {
        g_autofree char *wanted = assets_describe_kinds(kinds);
        error_set(error, "%s is a %s; refer to a %s", asset->path, asset_types[asset->kind].name,
                  wanted);
        return NULL;
    }
    return asset;
}
