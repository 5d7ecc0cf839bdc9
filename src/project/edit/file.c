#include "project/edit/file.h"

#include <string.h>

#include "project/edit/history.h"
#include "project/edit/tree.h"
#include "project/error.h"
#include "project/files.h"
#include "project/meta.h"

static gboolean same_bytes(GBytes *a, GBytes *b)
{
    return a == NULL || b == NULL ? a == b : g_bytes_equal(a, b);
}

/* A text file gives a JSON string, so that both kinds compare alike. */
static json_t *understand(const EditFile *file, GBytes *bytes, GError **error)
{
    if (file->root != NULL) {
        g_autoptr(Document) document = document_parse(file->path, bytes, error);
        return document != NULL ? json_incref(document->root) : NULL;
    }
    return document_check_text(file->path, bytes, error)
               ? json_string(g_bytes_get_data(bytes, NULL))
               : NULL;
}

/* Takes `disk` as what is saved. */
static void note_disk(EditFile *file, GBytes *disk, GError **error)
{
    g_clear_pointer(&file->disk, g_bytes_unref);
    json_decref(file->saved);
    file->disk = disk;
    file->saved = disk != NULL ? understand(file, disk, error) : NULL;
    file->conflict = FALSE;
}

static void put_contents(Edit *edit, EditFile *file, const json_t *contents, const char *label)
{
    file->loads++;
    if (file->root == NULL) {
        g_free(file->text);
        file->text = g_strdup(contents != NULL ? json_string_value(contents) : "");
    } else {
        g_autoptr(json_t) copy = contents != NULL ? json_deep_copy(contents) : json_object();
        edit_tree_pass_on(edit, file->root, copy);
        if (label != NULL) {
            edit_begin(edit, label);
            edit_touch(edit, file, file->root);
        }
        json_object_clear(file->root);
        json_object_update(file->root, copy);
        if (label != NULL) {
            edit_end(edit);
        }
    }
    edit_file_judge(edit, file);
    edit_notify(edit, EDIT_FILES | EDIT_VALUES);
}

static void load(Edit *edit, EditFile *file, const char *label)
{
    g_autoptr(GError) error = NULL;
    note_disk(file, document_read(edit->folder, file->path, &error), &error);
    g_free(file->problem);
    file->problem = error != NULL ? g_strdup(error->message) : NULL;
    file->newer = g_error_matches(error, TRIGON_ERROR, ERROR_NEWER_FILE);
    /* A file that goes away or breaks for a moment comes back with its history intact. */
    if (error == NULL || file->loads == 0 || file->unsaved) {
        /* One that has never been whole has nothing to go back to. */
        put_contents(edit, file, file->saved, json_object_size(file->root) > 0 ? label : NULL);
    }
    edit_notify(edit, EDIT_FILES);
}

/* The asset that the file is, or that it describes. */
static char *asset_path(const EditFile *file)
{
    gboolean is_meta = g_str_has_suffix(file->path, META_SUFFIX);
    return g_strndup(file->path, strlen(file->path) - (is_meta ? strlen(META_SUFFIX) : 0));
}

static void follow_asset(Edit *edit, EditFile *file)
{
    g_autofree char *path = asset_path(file);
    const Asset *moved = g_hash_table_lookup(edit->assets->by_guid, file->guid);
    const Asset *here = g_hash_table_lookup(edit->assets->by_path, path);
    if (moved != NULL && moved != here) {
        g_autofree char *before = file->path;
        file->path = g_strconcat(moved->path, before + strlen(path), NULL);
        edit_notify(edit, EDIT_FILES);
    } else if (here != NULL) {
        g_strlcpy(file->guid, here->guid, sizeof file->guid);
    }
}

static EditFile *open_file(Edit *edit, const char *path, gboolean as_text)
{
    for (guint i = 0; i < edit->files->len; i++) {
        EditFile *file = edit->files->pdata[i];
        if (strcmp(file->path, path) == 0 && (file->root == NULL) == as_text) {
            return file;
        }
    }
    EditFile *file = g_new0(EditFile, 1);
    file->path = g_strdup(path);
    file->root = as_text ? NULL : json_object();
    g_ptr_array_add(edit->files, file);
    follow_asset(edit, file);
    load(edit, file, NULL);
    return file;
}

EditFile *edit_file(Edit *edit, const char *path)
{
    return open_file(edit, path, FALSE);
}

EditFile *edit_text_file(Edit *edit, const char *path)
{
    return open_file(edit, path, TRUE);
}

void edit_file_free(EditFile *file)
{
    g_free(file->path);
    g_free(file->text);
    g_free(file->problem);
    json_decref(file->root);
    json_decref(file->saved);
    g_clear_pointer(&file->disk, g_bytes_unref);
    g_free(file);
}

void edit_file_judge(Edit *edit, EditFile *file)
{
    gboolean differs = file->root != NULL
                           ? !json_equal(file->root, file->saved)
                           : g_strcmp0(file->text, json_string_value(file->saved)) != 0;
    gboolean unsaved = differs && file->problem == NULL;
    if (unsaved != file->unsaved) {
        file->unsaved = unsaved;
        edit_notify(edit, EDIT_FILES);
    }
}

void edit_file_set_text(Edit *edit, EditFile *file, const char *text)
{
    g_free(file->text);
    file->text = g_strdup(text);
    edit_file_judge(edit, file);
    edit_notify(edit, EDIT_FILES);
}

GBytes *edit_file_bytes(const EditFile *file)
{
    if (!file->unsaved && file->disk != NULL) {
        return g_bytes_ref(file->disk);
    }
    char *text = file->root != NULL ? document_format(file->root) : g_strdup(file->text);
    return g_bytes_new_take(text, strlen(text));
}

void edit_file_follow_disk(Edit *edit, EditFile *file)
{
    follow_asset(edit, file);
    g_autoptr(GBytes) disk = document_read(edit->folder, file->path, NULL);
    gboolean changed = !same_bytes(disk, file->disk);
    if (changed && !file->unsaved) {
        load(edit, file, "Reload");
    } else if (changed != file->conflict) {
        file->conflict = changed;
        edit_notify(edit, EDIT_FILES);
    }
}

gboolean edit_file_save(Edit *edit, EditFile *file, GError **error)
{
    edit_file_judge(edit, file);
    if (!file->unsaved) {
        return TRUE;
    }
    edit_file_follow_disk(edit, file);
    if (file->conflict) {
        return error_set(error, "%s: another program has changed this file; choose which to keep",
                         file->path);
    }
    g_autofree char *path = g_build_filename(edit->folder, file->path, NULL);
    g_autoptr(GBytes) bytes = edit_file_bytes(file);
    if (!files_write(path, bytes, FILES_PRECIOUS, error)) {
        return FALSE;
    }
    note_disk(file, g_steal_pointer(&bytes), NULL);
    edit_file_judge(edit, file);
    return TRUE;
}

gboolean edit_save_all(Edit *edit, GError **error)
{
    gboolean saved = TRUE;
    for (guint i = 0; i < edit->files->len; i++) {
        saved &= edit_file_save(edit, edit->files->pdata[i], saved ? error : NULL);
    }
    return saved;
}

guint edit_count_unsaved(const Edit *edit)
{
    guint count = 0;
    for (guint i = 0; i < edit->files->len; i++) {
        count += ((const EditFile *)edit->files->pdata[i])->unsaved ? 1 : 0;
    }
    return count;
}

void edit_file_reload(Edit *edit, EditFile *file)
{
    load(edit, file, "Reload");
}

void edit_file_keep(Edit *edit, EditFile *file)
{
    note_disk(file, document_read(edit->folder, file->path, NULL), NULL);
    edit_file_judge(edit, file);
    edit_notify(edit, EDIT_FILES);
}

gboolean edit_file_restore(Edit *edit, EditFile *file, GBytes *bytes, const char *label)
{
    g_autoptr(json_t) contents = understand(file, bytes, NULL);
    if (contents != NULL) {
        g_clear_pointer(&file->problem, g_free);
        file->newer = FALSE;
        put_contents(edit, file, contents, label);
    }
    return contents != NULL;
}

GHashTable *edit_drafts(const Edit *edit)
{
    GHashTable *drafts =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
    for (guint i = 0; i < edit->files->len; i++) {
        const EditFile *file = edit->files->pdata[i];
        if (file->unsaved && file->root != NULL) {
            g_hash_table_insert(drafts, g_strdup(file->path), edit_file_bytes(file));
        }
    }
    return drafts;
}

char *edit_create_file(Edit *edit, const char *folder, const char *stem, const char *extension,
                       const char *text)
{
    g_autofree char *safe = g_strstrip(g_strdelimit(g_strdup(stem), "/\\:*?\"<>|.", ' '));
    const char *name = *safe != '\0' ? safe : "Unnamed";
    for (guint number = 1;; number++) {
        g_autofree char *path = number == 1
                                    ? g_strdup_printf("%s/%s%s", folder, name, extension)
                                    : g_strdup_printf("%s/%s%u%s", folder, name, number, extension);
        g_autofree char *file = g_build_filename(edit->folder, path, NULL);
        if (g_file_test(file, G_FILE_TEST_EXISTS) ||
            assets_resolve(edit->assets, path, G_MAXUINT, NULL) != NULL) {
            continue;
        }
        g_autoptr(GError) error = NULL;
        if (!files_write_text(file, text, FILES_PRECIOUS, &error)) {
            edit_refuse(edit, "%s", error->message);
            return NULL;
        }
        if (edit_in_step(edit)) {
            edit_rescan(edit);
        }
        edit_refresh(edit);
        return g_steal_pointer(&path);
    }
}

char *edit_create_asset(Edit *edit, const char *folder, const char *stem, AssetKind kind)
{
    static const char *const texts[ASSET_KIND_COUNT] = {
        [ASSET_SCRIPT] = "-- Called once, before the object's first Update.\n"
                         "function Start(id)\n"
                         "end\n\n"
                         "-- Called every frame. dt is the frame's length in seconds.\n"
                         "function Update(id, dt)\n"
                         "end\n",
        [ASSET_MATERIAL] = "{\n  \"version\": 1\n}\n",
        [ASSET_PREFAB] = "{\n  \"version\": 1\n}\n",
        [ASSET_SCENE] = "{\n  \"version\": 1,\n  \"background\": [0.2, 0.25, 0.35],\n"
                        "  \"objects\": [\n    {\n      \"name\": \"Camera\",\n"
                        "      \"position\": [0, 1, 5],\n"
                        "      \"components\": {\n        \"Camera\": {}\n      }\n    }\n  ]\n}\n",
    };
    g_autofree char *extension = g_strconcat(".", asset_types[kind].extensions[0], NULL);
    return edit_create_file(edit, folder, stem, extension, texts[kind]);
}
