#include "import/cache.h"

#include <glib/gstdio.h>

#include "import/record.h"
#include "import/worker.h"
#include "project/files.h"
#include "project/library.h"

typedef struct Cache {
    const Assets *assets;
    Report *report;
    Digests *digests;
    Workers *workers;
    Artifact *artifacts;
    GPtrArray **messages; /* for each asset: its error or NULL, and then its warnings */
    gint done;
} Cache;

static gboolean has_importer(const Asset *asset)
{
    return asset->kind <= ASSET_FONT && !asset->broken;
}

/* The artifact is mapped, so that music takes no memory until the disc is written. */
static void take(Cache *cache, const Asset *asset, const json_t *record)
{
    GPtrArray *messages = cache->messages[asset->index];
    const json_t *warnings = json_object_get(record, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++) {
        g_ptr_array_add(messages, g_strdup(json_string_value(json_array_get(warnings, i))));
    }
    messages->pdata[0] = g_strdup(json_string_value(json_object_get(record, "error")));
    if (messages->pdata[0] != NULL) {
        return;
    }
    g_autofree char *path = record_artifact_path(cache->assets->folder, record);
    g_autofree char *file = g_build_filename(cache->assets->folder, path, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) mapped = g_mapped_file_new(file, FALSE, &error);
    if (mapped == NULL) {
        messages->pdata[0] = g_strdup_printf("%s: %s", asset->path, error->message);
        return;
    }
    cache->artifacts[asset->index].bytes = g_mapped_file_get_bytes(mapped);
    cache->artifacts[asset->index].digest = g_strdup(record_text(record, "artifact"));
}

static void settle(void *task, void *user)
{
    const Asset *asset = task;
    Cache *cache = user;
    if (report_should_stop(cache->report)) {
        return;
    }
    const char *folder = cache->assets->folder;
    g_autofree char *name = g_strconcat("records/", asset->guid, ".json", NULL);
    g_autoptr(json_t) record = library_load_json(folder, name);
    if (record_is_current(record, cache->assets, asset, cache->digests)) {
        take(cache, asset, record);
    } else {
        gint64 start = g_get_real_time();
        /* Lua's compiler is safe, and a script's edit should not wait for a worker to start. */
        g_autoptr(json_t) fresh = asset->kind == ASSET_SCRIPT
                                      ? record_import(cache->assets, asset)
                                      : workers_import(cache->workers, asset, cache->report);
        take(cache, asset, fresh);
        if (cache->artifacts[asset->index].bytes != NULL) {
            cache->artifacts[asset->index].fresh = TRUE;
            library_save_json(folder, name, fresh, record);
            g_autofree char *artifact = record_artifact_path(folder, fresh);
            digests_note(cache->digests, asset->path, record_text(fresh, "source"), start);
            /* Nothing else writes to it while the lock is held. */
            digests_note(cache->digests, artifact, record_text(fresh, "artifact"), G_MAXINT64);
        }
    }
    report_progress(cache->report, "Importing", (guint)g_atomic_int_add(&cache->done, 1) + 1,
                    cache->assets->list->len);
}

/* In the order of the assets, whatever order they were imported in. */
static void report_messages(GPtrArray *messages, Report *report)
{
    if (messages->pdata[0] != NULL) {
        report_error(report, "%s", (const char *)messages->pdata[0]);
    }
    for (guint i = 1; i < messages->len; i++) {
        report_warning(report, "%s", (const char *)messages->pdata[i]);
    }
}

/* Removes the files of a folder in Library/ whose names, less any extension, are not in `used`. */
static void prune(const char *project, const char *name, GHashTable *used)
{
    g_autofree char *folder = library_path(project, name);
    g_autoptr(GPtrArray) names = files_list(folder);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *file = g_build_filename(folder, names->pdata[i], NULL);
        if (!g_hash_table_contains(used, g_strdelimit(names->pdata[i], ".", '\0'))) {
            (void)g_remove(file);
        }
    }
}

static void artifact_clear(void *data)
{
    Artifact *artifact = data;
    g_clear_pointer(&artifact->bytes, g_bytes_unref);
    g_free(artifact->digest);
}

GArray *cache_import(const Assets *assets, Report *report)
{
    guint count = assets->list->len;
    GArray *artifacts = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Artifact)), count);
    g_array_set_clear_func(artifacts, artifact_clear);
    g_autofree char *shelf = library_path(assets->folder, "artifacts");
    if (g_file_test(shelf, G_FILE_TEST_IS_REGULAR)) {
        files_remove_tree(shelf);
    }
    g_autoptr(Digests) digests = digests_open(assets->folder);
    g_autofree GPtrArray **messages = g_new(GPtrArray *, count);
    g_autoptr(Workers) workers = workers_new(assets);
    Cache cache = {assets, report, digests, workers, (Artifact *)artifacts->data, messages, 0};

    GThreadPool *pool = g_thread_pool_new(settle, &cache, (int)g_get_num_processors(), FALSE, NULL);
    for (guint i = 0; i < count; i++) {
        messages[i] = g_ptr_array_new_with_free_func(g_free);
        g_ptr_array_add(messages[i], NULL);
        if (has_importer(assets->list->pdata[i])) {
            g_thread_pool_push(pool, assets->list->pdata[i], NULL);
        } else {
            g_atomic_int_inc(&cache.done);
        }
    }
    g_thread_pool_free(pool, FALSE, TRUE);

    g_autoptr(GHashTable) used = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < count; i++) {
        report_messages(messages[i], report);
        g_ptr_array_unref(messages[i]);
        if (cache.artifacts[i].digest != NULL) {
            g_hash_table_add(used, cache.artifacts[i].digest);
        }
    }
    /* While something is broken, what it had before may soon be wanted again. */
    if (!report_failed(report)) {
        prune(assets->folder, "artifacts", used);
        prune(assets->folder, "records", assets->by_guid);
    }
    return artifacts;
}
