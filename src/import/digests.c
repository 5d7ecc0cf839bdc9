#include "import/digests.h"

#include "project/files.h"
#include "project/library.h"

#define DIGESTS_NAME "digests.json"

/* File times move in steps, so a fresh file could change again and keep its time. The steps are
 * hundredths of a second at most, unless the file system keeps no fractions at all. */
static gboolean had_settled(FileFacts facts, gint64 when)
{
    gboolean coarse = facts.changed % G_TIME_SPAN_SECOND == 0;
    return when - facts.changed > (coarse ? 2 * G_TIME_SPAN_SECOND : G_TIME_SPAN_SECOND / 50);
}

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

static char *key_of(const Digests *digests, const char *path, FileFacts *facts)
{
    g_autofree char *file = g_build_filename(digests->folder, path, NULL);
    *facts = files_facts(file);
    return g_strdup_printf("%s %" G_GUINT64_FORMAT " %" G_GINT64_FORMAT " %" G_GINT64_FORMAT, path,
                           facts->size, facts->modified, facts->changed);
}

static void remember(Digests *digests, const char *key, const char *digest)
{
    g_mutex_lock(&digests->lock);
    json_object_set_new(digests->now, key, json_string(digest));
    g_mutex_unlock(&digests->lock);
}

void digests_note(Digests *digests, const char *path, const char *digest, gint64 since)
{
    FileFacts facts;
    g_autofree char *key = key_of(digests, path, &facts);
    if (had_settled(facts, since)) {
        remember(digests, key, digest);
    }
}

char *digests_get(Digests *digests, const char *path)
{
    if (path == NULL) {
        return g_strdup("");
    }
    gint64 now = g_get_real_time();
    FileFacts facts;
    g_autofree char *key = key_of(digests, path, &facts);
    g_autofree char *file = g_build_filename(digests->folder, path, NULL);
    const char *known = json_string_value(json_object_get(digests->before, key));
    char *digest = known != NULL ? g_strdup(known) : files_digest(file);
    if (digest == NULL) {
        return g_strdup("");
    }
    if (known != NULL || had_settled(facts, now)) {
        remember(digests, key, digest);
    }
    return digest;
}
