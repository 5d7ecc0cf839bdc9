#include "authoring/organize/users.h"

#include "authoring/organize/paths.h"
#include "pipeline/naming.h"
#include "project/library.h"
#include "project/references.h"

typedef struct Search {
    const Project *project;
    const char *const *paths;
    GPtrArray *sought; /* the Assets within them */
    gboolean uses, by_name;
} Search;

static gboolean is_sought(const Search *search, const Asset *asset)
{
    return asset != NULL && paths_is_within_any(asset->path, search->paths);
}

static gboolean names_one(const Search *search, const char *name)
{
    for (guint i = 0; i < search->sought->len; i++) {
        const Asset *asset = search->sought->pdata[i];
        if (naming_fits(asset, asset->path, name)) {
            return TRUE;
        }
    }
    return FALSE;
}

static void visit(void *user, json_t *string, gboolean is_property)
{
    Search *search = user;
    const Asset *asset = assets_find(search->project->assets, json_string_value(string));
    search->uses |= is_sought(search, asset);
    search->by_name |= asset == NULL && is_property && names_one(search, json_string_value(string));
}

static void search_script(Search *search, const Script *script)
{
    g_autoptr(GHashTable) called = g_hash_table_new(g_str_hash, g_str_equal);
    for (const ScriptCall *call = script->calls; call < script->calls + script->call_count;
         call++) {
        const Asset *named =
            names_one(search, call->argument)
                ? naming_resolve(search->project->assets, call->callee, call->argument)
                : NULL;
        if (named != NULL) {
            g_hash_table_add(called, (void *)call->argument);
            search->uses |= is_sought(search, named);
        }
    }
    for (const char **name = script->names; *name != NULL; name++) {
        search->by_name |= !g_hash_table_contains(called, *name) && names_one(search, *name);
    }
}

/* Its import record knows buffers and material libraries too. */
static void search_model(Search *search, const Asset *model)
{
    g_autofree char *name = g_strdup_printf("records/%s.json", model->guid);
    g_autoptr(json_t) record = library_load_json(search->project->assets->folder, name);
    const json_t *dependencies = json_object_get(record, "dependencies");
    for (size_t i = 0; i < json_array_size(dependencies); i++) {
        const char *path =
            json_string_value(json_object_get(json_array_get(dependencies, i), "path"));
        search->by_name |= path != NULL && paths_is_within_any(path, search->paths);
    }
}

static void search_settings(Search *search)
{
    const ProjectSettings *settings = search->project->settings;
    const Assets *assets = search->project->assets;
    references_visit(SETTINGS_PATH, settings->document->root, visit, search);
    search->uses |= paths_is_within_any(settings->licence_file, search->paths) ||
                    is_sought(search, assets_find(assets, settings->start_scene)) ||
                    is_sought(search, naming_resolve(assets, "Scene.Load", settings->start_scene));
}

static void conclude(Search *search, const char *path, GArray *users)
{
    if (search->uses || search->by_name) {
        g_array_append_vals(users, &(AssetUser){g_strdup(path), search->by_name}, 1);
    }
    search->uses = search->by_name = FALSE;
}

static void user_clear(void *user)
{
    g_free(((AssetUser *)user)->path);
}

GArray *users_find(const Project *project, const char *const *paths)
{
    const GPtrArray *assets = project->assets->list;
    g_autoptr(GPtrArray) sought = g_ptr_array_new();
    Search search = {.project = project, .paths = paths, .sought = sought};
    for (guint i = 0; i < assets->len; i++) {
        if (is_sought(&search, assets->pdata[i])) {
            g_ptr_array_add(sought, assets->pdata[i]);
        }
    }
    GArray *users = g_array_new(FALSE, FALSE, sizeof(AssetUser));
    g_array_set_clear_func(users, user_clear);
    search_settings(&search);
    conclude(&search, SETTINGS_PATH, users);
    for (guint i = 0; i < assets->len; i++) {
        const Asset *asset = assets->pdata[i];
        const Content *content = project_content(project, asset);
        if (is_sought(&search, asset)) {
            continue;
        }
        if (content->document != NULL) {
            references_visit(asset->path, content->document->root, visit, &search);
        } else if (content->script != NULL) {
            search_script(&search, content->script);
        } else if (content->model != NULL) {
            search_model(&search, asset);
        }
        conclude(&search, asset->path, users);
    }
    return users;
}
