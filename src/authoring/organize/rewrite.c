#include "authoring/organize/rewrite.h"

#include "authoring/organize/paths.h"
#include "format/name.h"
#include "pipeline/naming.h"
#include "project/edit/file.h"
#include "project/files.h"
#include "project/meta.h"
#include "project/references.h"

typedef struct Rewriting {
    Edit *edit;
    GHashTable *moves;
    GRegex *typed_path;  /* a file without a match has only GUIDs, and need not be parsed */
    GHashTable *changes; /* to the strings of the file at hand, both in JSON */
} Rewriting;

char *rewrite_path(GHashTable *moves, const char *path)
{
    g_autofree char *above = g_strdup(path);
    for (char *end = above + strlen(above); end != NULL; end = strrchr(above, '/')) {
        *end = '\0';
        const char *to = g_hash_table_lookup(moves, above);
        if (to != NULL) {
            return g_strconcat(to, path + strlen(above), NULL);
        }
    }
    return NULL;
}

/* In place, so that the steps of the history, which share the string, follow too. */
static void change(const Rewriting *rewriting, json_t *string, const char *text)
{
    g_autofree char *before = g_strstrip(document_format(string));
    json_string_set(string, text);
    g_hash_table_insert(rewriting->changes, g_steal_pointer(&before),
                        g_strstrip(document_format(string)));
}

static void visit(void *user, json_t *string, G_GNUC_UNUSED gboolean is_property)
{
    const Rewriting *rewriting = user;
    const char *typed = json_string_value(string);
    const Asset *asset = assets_find(rewriting->edit->assets, typed);
    g_autofree char *to = asset != NULL ? rewrite_path(rewriting->moves, asset->path) : NULL;
    if (to != NULL && !meta_is_guid(typed)) {
        gboolean has_root = g_ascii_strncasecmp(typed, PATHS_ROOT, strlen(PATHS_ROOT)) == 0;
        change(rewriting, string, has_root ? to : to + strlen(PATHS_ROOT "/"));
    }
}

static void rewrite_settings(Rewriting *rewriting, json_t *root)
{
    json_t *start = json_object_get(root, "startScene");
    json_t *licence = json_object_get(root, "licenseFile");
    if (json_is_string(start)) {
        const Asset *scene =
            naming_resolve(rewriting->edit->assets, "Scene.Load", json_string_value(start));
        g_autofree char *to = scene != NULL ? rewrite_path(rewriting->moves, scene->path) : NULL;
        visit(rewriting, start, FALSE);
        if (to != NULL && !naming_fits(scene, to, json_string_value(start))) {
            to[paths_stem_length(to)] = '\0';
            change(rewriting, start, paths_name(to));
        }
    }
    g_autofree char *moved =
        json_is_string(licence) ? rewrite_path(rewriting->moves, json_string_value(licence)) : NULL;
    if (moved != NULL) {
        change(rewriting, licence, moved);
    }
}

static gboolean rewrite_json(Rewriting *rewriting, const char *path, json_t *root)
{
    g_hash_table_remove_all(rewriting->changes);
    references_visit(path, root, visit, rewriting);
    if (strcmp(path, SETTINGS_PATH) == 0) {
        rewrite_settings(rewriting, root);
    }
    return g_hash_table_size(rewriting->changes) > 0;
}

static void replace_in(void *before, void *after, void *text)
{
    g_string_replace(text, before, after, 0);
}

/* A file keeps its layout, unless the same string also stands where it is no reference. */
static char *rewrite_document(Rewriting *rewriting, const char *path, const char *text)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(text, strlen(text));
    gboolean may_change =
        strcmp(path, SETTINGS_PATH) == 0 || g_regex_match(rewriting->typed_path, text, 0, NULL);
    g_autoptr(Document) document = may_change ? document_parse(path, bytes, NULL) : NULL;
    if (document == NULL || !rewrite_json(rewriting, path, document->root)) {
        return NULL;
    }
    g_autoptr(GString) patched = g_string_new(text);
    g_hash_table_foreach(rewriting->changes, replace_in, patched);
    g_autoptr(GBytes) new_bytes = g_bytes_new_static(patched->str, patched->len);
    g_autoptr(Document) outcome = document_parse(path, new_bytes, NULL);
    return outcome != NULL && json_equal(outcome->root, document->root)
               ? g_strdup(patched->str)
               : document_format(document->root);
}

/* Written as `name` was: with as many folders, the same separator, and any extension. */
static char *name_like(const char *name, const Asset *asset, const char *to)
{
    const char *extension = asset->path + paths_stem_length(asset->path);
    gboolean has_extension = name_equal(name + paths_stem_length(name), extension);
    g_autofree char *typed =
        g_strndup(name, has_extension ? paths_stem_length(name) : strlen(name));
    g_autofree char *whole = g_strndup(to, paths_stem_length(to));
    g_auto(GStrv) typed_parts = g_strsplit_set(typed, "./", -1);
    g_auto(GStrv) parts = g_strsplit(whole, "/", -1);
    guint count = g_strv_length(parts);
    guint kept =
        name_equal(typed_parts[0], PATHS_ROOT) ? count : MIN(g_strv_length(typed_parts), count - 1);
    g_autofree char *joined =
        g_strjoinv(strchr(typed, '/') != NULL ? "/" : ".", parts + count - kept);
    return g_strconcat(joined, has_extension ? extension : "", NULL);
}

static gboolean rewrite_call(const Rewriting *rewriting, const ScriptCall *call, char **line)
{
    const Asset *asset = naming_resolve(rewriting->edit->assets, call->callee, call->argument);
    g_autofree char *to = asset != NULL ? rewrite_path(rewriting->moves, asset->path) : NULL;
    if (to == NULL || naming_fits(asset, to, call->argument)) {
        return FALSE;
    }
    g_autofree char *name = name_like(call->argument, asset, to);
    g_autofree char *callee = g_regex_escape_string(call->callee, -1);
    g_autofree char *escaped = g_regex_escape_string(call->argument, -1);
    g_auto(GStrv) pieces = g_strsplit(escaped, "'", -1);
    g_autofree char *argument = g_strjoinv("\\\\?'", pieces);
    g_autofree char *pattern = g_strdup_printf("(%s[ (]*|^\\s*)\\K([\"'])%s\\2", callee, argument);
    g_autoptr(GRegex) literal = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int start = 0;
    int end = 0;
    if (!g_regex_match(literal, *line, 0, &match) ||
        !g_match_info_fetch_pos(match, 0, &start, &end)) {
        return FALSE;
    }
    g_autofree char *before = *line;
    GString *text = g_string_new_len(before, start + 1);
    for (const char *at = name; *at != '\0'; at++) {
        g_string_append_printf(text, *at == before[start] || *at == '\\' ? "\\%c" : "%c", *at);
    }
    *line = g_string_free(g_string_append(text, before + end - 1), FALSE);
    return TRUE;
}

static char *rewrite_script(const Rewriting *rewriting, const char *path, const char *text)
{
    g_autoptr(GBytes) source = g_bytes_new_static(text, strlen(text));
    g_autoptr(ImportJob) job = import_job_new("", NULL, path, source);
    g_autoptr(GBytes) artifact = script_import(job, NULL);
    g_autoptr(Script) script = artifact != NULL ? script_load(artifact) : NULL;
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    int count = (int)g_strv_length(lines);
    gboolean changed = FALSE;
    for (size_t i = 0; script != NULL && i < script->call_count; i++) {
        /* The literal may stand on the line after its function. */
        const ScriptCall *call = &script->calls[i];
        changed |= call->line <= count &&
                   (rewrite_call(rewriting, call, &lines[call->line - 1]) ||
                    (call->line < count && rewrite_call(rewriting, call, &lines[call->line])));
    }
    return changed ? g_strjoinv("\n", lines) : NULL;
}

static char *rewrite_text(Rewriting *rewriting, const char *path, const char *text)
{
    return assets_kind_of(path) == ASSET_SCRIPT ? rewrite_script(rewriting, path, text)
                                                : rewrite_document(rewriting, path, text);
}

static void rewrite_open_file(Rewriting *rewriting, EditFile *file)
{
    if (file->root != NULL) {
        rewrite_json(rewriting, file->path, file->root);
        edit_notify(rewriting->edit, EDIT_VALUES);
        return;
    }
    g_autofree char *text = rewrite_text(rewriting, file->path, file->text);
    g_autoptr(GBytes) bytes = text != NULL ? g_bytes_new_static(text, strlen(text)) : NULL;
    if (bytes != NULL) {
        edit_file_restore(rewriting->edit, file, bytes, NULL);
    }
}

static void rewrite_file(Rewriting *rewriting, const char *path)
{
    Edit *edit = rewriting->edit;
    g_autofree char *moved = rewrite_path(rewriting->moves, path);
    g_autofree char *place = g_build_filename(edit->folder, moved != NULL ? moved : path, NULL);
    g_autoptr(GBytes) disk = files_read_up_to(place, DOCUMENT_MOST_MEGABYTES, NULL);
    const char *before = disk != NULL ? g_bytes_get_data(disk, NULL) : NULL;
    g_autofree char *text = before != NULL && strlen(before) == g_bytes_get_size(disk)
                                ? rewrite_text(rewriting, path, before)
                                : NULL;
    g_autoptr(GError) error = NULL;
    if (text != NULL && !files_write_text(place, text, FILES_PRECIOUS, &error)) {
        edit_refuse(edit, "%s still has the old name: %s", path, error->message);
    }
    for (guint i = 0; i < edit->files->len; i++) {
        EditFile *file = edit->files->pdata[i];
        if (strcmp(file->path, path) != 0 || file->problem != NULL) {
            continue;
        }
        rewrite_open_file(rewriting, file);
        if (moved != NULL) {
            g_free(file->path);
            file->path = g_strdup(moved);
        }
        /* This change on the disk is our own, and no conflict. */
        if (disk != NULL && file->disk != NULL && g_bytes_equal(disk, file->disk)) {
            edit_file_keep(edit, file);
        }
    }
}

static gboolean may_concern_scripts(const Assets *assets, GHashTable *moves)
{
    gboolean concerns = FALSE;
    for (guint i = 0; i < assets->list->len && !concerns; i++) {
        const Asset *asset = assets->list->pdata[i];
        g_autofree char *to = rewrite_path(moves, asset->path);
        concerns = to != NULL && naming_fits(asset, asset->path, asset->stem);
    }
    return concerns;
}

void rewrite_references(Edit *edit, GHashTable *moves)
{
    g_autoptr(GRegex) typed_path =
        g_regex_new("\\.[A-Za-z]\\w*\"", G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    g_autoptr(GHashTable) changes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Rewriting rewriting = {edit, moves, typed_path, changes};
    gboolean with_scripts = may_concern_scripts(edit->assets, moves);
    rewrite_file(&rewriting, SETTINGS_PATH);
    for (guint i = 0; i < edit->assets->list->len; i++) {
        const Asset *asset = edit->assets->list->pdata[i];
        if ((asset->kind == ASSET_SCRIPT && with_scripts) || asset->kind == ASSET_MATERIAL ||
            asset->kind == ASSET_PREFAB || asset->kind == ASSET_SCENE) {
            rewrite_file(&rewriting, asset->path);
        }
    }
}
