#include "player/preview/stock.h"

#include <string.h>

#include "player/preview/transform.h"
#include "project/builtin.h"

enum { STAND_INS = 2 };

typedef struct Store {
    Stock stock;
    Build *build;
    Project project; /* the build's, with more contents */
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
    project->contents =
        memcpy(g_new(Content, first + STAND_INS), project->contents, first * sizeof(Content));
    for (guint i = 0; i < STAND_INS; i++) {
        store->assets[i] = (Asset){.index = first + i, .path = no_path, .kind = ASSET_MATERIAL};
        store->materials[i].style = styles[i];
        project->contents[first + i] = (Content){.material = &store->materials[i]};
    }
    store->stock.broken = &store->assets[0];
    store->stock.plain = &store->assets[1];
}

Stock *stock_new(Build *build)
{
    Store *store = g_atomic_rc_box_new0(Store);
    store->build = build_ref(build);
    store->project = *build->project;
    store->stock =
        (Stock){.project = &store->project, .cache = graphics_cache_new(), .square = make_square()};
    add_stand_ins(store);
    return &store->stock;
}

static bool same_json(const Document *a, const Document *b)
{
    return a == NULL || b == NULL ? a == b : json_equal(a->root, b->root);
}

static bool same_asset(const Project *a, const Project *b, guint index)
{
    const Asset *one = a->assets->list->pdata[index];
    const Asset *other = b->assets->list->pdata[index];
    return g_str_equal(one->path, other->path) && g_str_equal(one->guid, other->guid) &&
           (one->kind == ASSET_SCENE || one->kind == ASSET_SCRIPT ||
            (same_json(a->contents[index].document, b->contents[index].document) &&
             g_strcmp0(g_array_index(a->artifacts, Artifact, index).digest,
                       g_array_index(b->artifacts, Artifact, index).digest) == 0));
}

bool stock_matches(const Stock *stock, const Build *build)
{
    const Project *own = stock->project;
    if (build == ((const Store *)stock)->build) {
        return true;
    }
    bool same = own->artifacts->len == build->project->artifacts->len &&
                same_json(own->settings->document, build->settings->document);
    for (guint i = 0; same && i < own->artifacts->len; i++) {
        same = same_asset(own, build->project, i);
    }
    return same;
}

static void add_model(const Project *project, const Asset *asset, const Pose *pose, Bounds *bounds)
{
    const Model *model = asset != NULL ? project_content(project, asset)->model : NULL;
    Bounds own = model != NULL ? model_bounds(model) : bounds_empty();
    for (int i = 0; i < 8 && model != NULL; i++) {
        bounds_add(bounds, pose_apply(pose, bounds_corner(own, i)));
    }
}

/* `place` is where the object stands in its parent. */
static void add_object(const Project *project, const ObjectSource *object, Triple place,
                       Pose parent, Bounds *bounds)
{
    Transform transform = transform_of(object);
    transform.position = place;
    Pose pose = pose_compose(parent, transform_pose(&transform));
    const RendererSource *renderer = object->components[COMPONENT_RENDERER];
    add_model(project, renderer != NULL ? renderer->mesh : NULL, &pose, bounds);
    const ObjectSource *children = object->children.items;
    for (guint i = 0; i < object->children.count; i++) {
        add_object(project, &children[i], triple_from_doubles(children[i].position), pose, bounds);
    }
}

Bounds stock_bounds(const Stock *stock, const char *path)
{
    const Project *project = stock->project;
    const Asset *asset = assets_resolve(project->assets, path, ~0U, NULL);
    const PrefabSource *prefab = asset != NULL ? project_content(project, asset)->prefab : NULL;
    const Pose world = pose_identity();
    Bounds bounds = bounds_empty();
    add_model(project, asset, &world, &bounds);
    if (prefab != NULL) {
        add_object(project, &prefab->root, world.columns[3], world, &bounds);
    }
    return bounds_is_empty(bounds) ? (Bounds){world.columns[3], world.columns[3]} : bounds;
}

Stock *stock_ref(Stock *stock)
{
    return g_atomic_rc_box_acquire(stock);
}

static void clear_store(void *data)
{
    Store *store = data;
    graphics_cache_free(store->stock.cache);
    model_free(store->stock.square);
    g_free(store->project.contents);
    build_unref(store->build);
}

void stock_unref(Stock *stock)
{
    g_atomic_rc_box_release_full(stock, clear_store);
}
