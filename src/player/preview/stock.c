#include "player/preview/stock.h"

#include "project/builtin.h"
#include "project/library.h"

enum { STAND_INS = 2 };

typedef struct Store {
    Stock stock;
    ProjectSettings *settings;
    Asset assets[STAND_INS];
    MaterialSource materials[STAND_INS];
} Store;

static Model *make_square(void)
{
    static const float corners[][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(ModelVertex));
    for (size_t i = 0; i < G_N_ELEMENTS(corners); i++) {
        const ModelVertex vertex = {.position = {corners[i][0] / 2, corners[i][1] / 2}};
        g_array_append_val(vertices, vertex);
    }
    return model_from_triangles(vertices);
}

/* Their contents follow those of the project's own assets. */
static void add_stand_ins(Store *store)
{
    static const MaterialStyle styles[STAND_INS] = {{.tint = {1, 0, 1}}, {.tint = {0.7, 0.7, 0.7}}};
    static char no_path[] = "";
    Project *project = store->stock.project;
    guint first = project->assets->list->len + BUILTIN_COUNT;
    project->contents = g_renew(Content, project->contents, first + STAND_INS);
    for (guint i = 0; i < STAND_INS; i++) {
        store->assets[i] = (Asset){.index = first + i, .path = no_path, .kind = ASSET_MATERIAL};
        store->materials[i].style = styles[i];
        project->contents[first + i] = (Content){.material = &store->materials[i]};
    }
    store->stock.broken = &store->assets[0];
    store->stock.plain = &store->assets[1];
}

Stock *stock_load(const char *folder, Report *report)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Document) document = settings_load_document(folder, &error);
    g_autoptr(LibraryLock) lock = document != NULL ? library_lock(folder, &error) : NULL;
    if (lock == NULL) {
        report_error(report, "%s", error->message);
        return NULL;
    }
    Store *store = g_atomic_rc_box_new0(Store);
    Assets *assets = assets_scan(folder, report);
    store->settings = settings_read(g_steal_pointer(&document), assets, report);
    store->stock.project = project_load(store->settings, assets, report);
    store->stock.cache = graphics_cache_new();
    store->stock.square = make_square();
    add_stand_ins(store);
    return &store->stock;
}

Stock *stock_ref(Stock *stock)
{
    return g_atomic_rc_box_acquire(stock);
}

static void clear_store(void *data)
{
    Store *store = data;
    Assets *assets = store->stock.project->assets;
    graphics_cache_free(store->stock.cache);
    model_free(store->stock.square);
    project_free(store->stock.project);
    settings_free(store->settings);
    assets_free(assets);
}

void stock_unref(Stock *stock)
{
    g_atomic_rc_box_release_full(stock, clear_store);
}
