#include "import/digests.h"

#include "project/files.h"
#include "project/library.h"

#define DIGESTS_NAME "digests.json"

/* File times are coarse: a file this fresh could change again and keep its time. */
#define SETTLING_TIME (2 * G_TIME_SPAN_SECOND)

/* Both map a file's path, size and times to its digest. */
struct Digests {
    const char *folder;
    json_t *before, *now;
    GMutex lock;
};

Digests *digests_open(const char *folder)
{
    Digests *digests = g_new0(Digests, 1);
    digests->folder = folder;
    digests->before = library_load_json(folder, DIGESTS_NAME);
    digests->now = json_object();
    g_mutex_init(&digests->lock);
    return digests;
}

void digests_close(Digests *digests)
{
    library_save_json(digests->folder, DIGESTS_NAME, digests->now, digests->before);
    json_decref(digests->before);
    json_decref(digests->now);
    g_mutex_clear(&digests->lock);
    g_free(digests);
}

char *digests_get(Digests *digests, const char *path)
{
    if (path == NULL) {
        return g_strdup("");
    }
    g_autofree char *file = g_build_filename(digests->folder, path, NULL);
    FileFacts facts = files_facts(file);
    gboolean settled = g_get_real_time() - facts.changed > SETTLING_TIME;
    g_autofree char *key =
        g_strdup_printf("%s %" G_GUINT64_FORMAT " %" G_GINT64_FORMAT " %" G_GINT64_FORMAT, path,
                        facts.size, facts.modified, facts.changed);
    char *digest = g_strdup(json_string_value(json_object_get(digests->before, key)));
    if (digest == NULL) {
        digest = files_digest(file);
    }
    if (digest == NULL) {
        return g_strdup("");
    }
    if (settled) {
        g_mutex_lock(&digests->lock);
        json_object_set_new(digests->now, key, json_string(digest));
        g_mutex_unlock(&digests->lock);
    }
    return digest;
}
