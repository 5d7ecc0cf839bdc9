#include "project/meta.h"

#include <glib/gstdio.h>
#include <string.h>

#include "project/field.h"
#include "project/files.h"
#include "project/library.h"

#define OWNERS_PATH "owners.json"

gboolean meta_is_guid(const char *text)
{
    return strlen(text) == GUID_LENGTH && strspn(text, "0123456789abcdefABCDEF") == GUID_LENGTH;
}

const char *meta_last_path(const Assets *assets, const char *guid)
{
    return json_string_value(json_array_get(json_object_get(assets->owners, guid), 0));
}

static char *meta_file(const Assets *assets, const char *path)
{
    return g_strconcat(assets->folder, G_DIR_SEPARATOR_S, path, META_SUFFIX, NULL);
}

static FileFacts facts_of(const Assets *assets, const Asset *asset)
{
    g_autofree char *file = g_build_filename(assets->folder, asset->path, NULL);
    return files_facts(file);
}

/* What stays the same when a file is moved. */
static char *likeness_of(const Assets *assets, const Asset *asset)
{
    FileFacts facts = facts_of(assets, asset);
    return g_strdup_printf("%" G_GUINT64_FORMAT " %" G_GINT64_FORMAT, facts.size, facts.modified);
}

/* What a .meta that was left behind and its file have in common. */
static char *clue_of(const char *likeness, const char *path, gboolean by_name)
{
    g_autofree char *name = g_path_get_basename(path);
    return g_strconcat(likeness, " ", by_name ? name : "", NULL);
}

/* Gives the .meta files that were left behind to the files that they were left by. Files from one
 * archive often share their size and date, and a clue that fits two tells nothing. */
static void reunite(const Assets *assets, GHashTable *has_meta, json_t *owners, gboolean by_name)
{
    g_autoptr(GHashTable) orphans = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (void *entry = json_object_iter(owners); entry != NULL;
         entry = json_object_iter_next(owners, entry)) {
        char *path = NULL;
        const char *likeness = NULL;
        if (json_unpack(json_object_iter_value(entry), "[ss]", &path, &likeness) == 0 &&
            g_hash_table_contains(has_meta, path) &&
            !g_hash_table_contains(assets->by_path, path)) {
            char *clue = clue_of(likeness, path, by_name);
            g_hash_table_insert(orphans, clue, g_hash_table_contains(orphans, clue) ? NULL : path);
        }
    }
    for (guint i = 0; i < assets->list->len && g_hash_table_size(orphans) > 0; i++) {
        const Asset *asset = assets->list->pdata[i];
        g_autofree char *likeness = likeness_of(assets, asset);
        g_autofree char *clue = clue_of(likeness, asset->path, by_name);
        const char *path = g_hash_table_lookup(orphans, clue);
        if (path != NULL && !g_hash_table_contains(has_meta, asset->path)) {
            g_autofree char *from = meta_file(assets, path);
            g_autofree char *to = meta_file(assets, asset->path);
            if (g_rename(from, to) == 0) {
                g_hash_table_remove(has_meta, path);
                g_hash_table_add(has_meta, g_strdup(asset->path));
            }
        }
    }
}

typedef struct Meta {
    const char *guid;
    ImportSettings settings;
} Meta;

static json_t *new_meta(const Asset *asset)
{
    json_t *settings = json_object();
    for (const Field *field = asset_types[asset->kind].settings; field->type != FIELD_END;
         field++) {
        json_object_set_new(settings, field->name,
                            json_loads(field->initial, JSON_DECODE_ANY, NULL));
    }
    return json_pack("{ssso}", "guid", "", "settings", settings);
}

/* Returns NULL if the .meta cannot be understood, in which case it must be left alone. */
static Document *read_meta(const Assets *assets, Asset *asset, gboolean exists, Report *report)
{
    const Field fields[] = {
        {FIELD("guid", FIELD_TEXT, Meta, guid, "\"\"", NULL)},
        {FIELD("settings", FIELD_GROUP, Meta, settings, "{}", NULL),
         .fields = asset_types[asset->kind].settings},
        {0},
    };
    g_autofree char *path = g_strconcat(asset->path, META_SUFFIX, NULL);
    g_autoptr(GError) error = NULL;
    g_autoptr(Document) document =
        exists ? document_load(assets->folder, path, &error) : document_new(path, new_meta(asset));
    if (error != NULL) {
        report_error(report, "%s", error->message);
        return NULL;
    }
    Meta meta;
    memset(&meta, 0, sizeof meta);
    gboolean valid = field_read(document, document->root, fields, &meta, NULL, report);
    if (asset->kind == ASSET_MODEL) {
        /* The asset outlives the document. */
        meta.settings.model.leave_out = g_intern_string(meta.settings.model.leave_out);
    }
    memcpy(&asset->settings, &meta.settings, sizeof asset->settings);
    if (meta_is_guid(meta.guid)) {
        g_autofree char *guid = g_ascii_strdown(meta.guid, -1);
        g_strlcpy(asset->guid, guid, sizeof asset->guid);
    } else if (*meta.guid != '\0') {
        report_error(report,
                     "%s:%d: guid must be 32 hexadecimal digits; mend it, or remove it to "
                     "get a new one",
                     path, document_line(document, document->root, "guid"));
        return NULL;
    }
    return valid ? g_steal_pointer(&document) : NULL;
}

/* Which of two files with one GUID had it first. */
static gboolean is_original(const Assets *assets, const Asset *asset, const Asset *rival)
{
    const char *owner = meta_last_path(assets, asset->guid);
    if (g_strcmp0(owner, asset->path) == 0 || g_strcmp0(owner, rival->path) == 0) {
        return strcmp(owner, asset->path) == 0;
    }
    gint64 age = facts_of(assets, rival).created - facts_of(assets, asset).created;
    return age != 0 ? age > 0 : strlen(asset->path) < strlen(rival->path);
}

/* A new GUID comes from the path, so that two copies of a project with no .meta files yet give the
 * same disc. It is never one that is in use, or that a file now gone had. */
static void give_guid(Assets *assets, Asset *asset)
{
    guint attempt = 0;
    do {
        g_autofree char *seed = g_strdup_printf("%u:%s", attempt++, asset->path);
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, seed, -1);
        g_strlcpy(asset->guid, digest, sizeof asset->guid);
        const char *owner = meta_last_path(assets, asset->guid);
        if (owner != NULL && strcmp(owner, asset->path) != 0) {
            asset->guid[0] = '\0';
        }
    } while (asset->guid[0] == '\0' || g_hash_table_contains(assets->by_guid, asset->guid));
    g_hash_table_insert(assets->by_guid, asset->guid, asset);
}

static void write_meta(const Assets *assets, const Asset *asset, json_t *root, Report *report)
{
    json_object_set_new(root, "guid", json_string(asset->guid));
    g_autofree char *file = meta_file(assets, asset->path);
    g_autofree char *text = document_format(root);
    g_autoptr(GError) error = NULL;
    if (!files_write_text(file, text, FILES_GENERATED, &error)) {
        report_error(report, "%s", error->message);
    }
}

static void remember_owners(const Assets *assets, json_t *before)
{
    g_autoptr(json_t) owners = json_object();
    for (guint i = 0; i < assets->list->len; i++) {
        const Asset *asset = assets->list->pdata[i];
        g_autofree char *likeness = likeness_of(assets, asset);
        json_object_set_new(owners, asset->guid, json_pack("[ss]", asset->path, likeness));
    }
    /* A file may be away for a while, with its .meta. */
    json_object_update_missing(owners, before);
    library_save_json(assets->folder, OWNERS_PATH, owners, before);
}

void meta_settle(Assets *assets, GHashTable *has_meta, Report *report)
{
    json_t *owners = assets->owners = library_load_json(assets->folder, OWNERS_PATH);
    reunite(assets, has_meta, owners, TRUE);
    reunite(assets, has_meta, owners, FALSE);

    g_autofree Document **documents = g_new0(Document *, assets->list->len);
    for (guint i = 0; i < assets->list->len; i++) {
        Asset *asset = assets->list->pdata[i];
        documents[i] =
            read_meta(assets, asset, g_hash_table_contains(has_meta, asset->path), report);
        const Asset *rival = g_hash_table_lookup(assets->by_guid, asset->guid);
        if (asset->guid[0] != '\0' && (rival == NULL || is_original(assets, asset, rival))) {
            g_hash_table_replace(assets->by_guid, asset->guid, asset);
        }
    }
    for (guint i = 0; i < assets->list->len; i++) {
        g_autoptr(Document) document = documents[i];
        Asset *asset = assets->list->pdata[i];
        if (document == NULL) {
            asset->broken = TRUE;
        } else if (g_hash_table_lookup(assets->by_guid, asset->guid) != asset) {
            give_guid(assets, asset);
            write_meta(assets, asset, document->root, report);
        }
    }
    remember_owners(assets, owners);
}
