#include "pipeline/graphics/graphics.h"

#include <string.h>

#include "format/mesh.h"
#include "pipeline/graphics/atlas.h"
#include "pipeline/graphics/tile.h"
#include "project/error.h"

struct GraphicsCache {
    GMutex lock;
    GHashTable *meshes; /* CompiledMesh, by the key of its request */
    GHashTable *models; /* simplified ones, by their requests */
};

typedef struct Entry {
    char *path;
    const CompiledMesh *compiled;
    GBytes *mesh; /* the compiled one's bytes, or what has replaced them */
} Entry;

struct Graphics {
    GraphicsCache *cache;
    guint screen_width;
    gboolean lit;
    GraphicsLookup *lookup;
    void *user;

    Atlas *atlas;
    GPtrArray *loose; /* the pictures added without a mesh */
    GArray *cards;    /* MeshSurface */
    GPtrArray *owned; /* CompiledMesh that are not the cache's */
    GArray *entries;
    GHashTable *indices; /* in `entries`, by CompiledMesh */
};

GraphicsCache *graphics_cache_new(void)
{
    GraphicsCache *cache = g_new(GraphicsCache, 1);
    g_mutex_init(&cache->lock);
    cache->meshes =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref,
                              (GDestroyNotify)compiled_mesh_free);
    cache->models =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)model_free);
    return cache;
}

void graphics_cache_free(GraphicsCache *cache)
{
    g_hash_table_unref(cache->meshes);
    g_hash_table_unref(cache->models);
    g_mutex_clear(&cache->lock);
    g_free(cache);
}

static GBytes *request_key(const Model *model, const Look *looks, const Recipe *recipe)
{
    GByteArray *key = g_byte_array_append(g_byte_array_new(), (const void *)recipe, sizeof *recipe);
    for (guint i = 0; i < model->part_count; i++) {
        const MaterialStyle *style = &looks[i].style;
        const guintptr fields[] = {(guintptr)model,        (guintptr)looks[i].picture,
                                   (guintptr)looks[i].own, (guintptr)style->blend,
                                   style->unlit,           style->two_sided};
        g_byte_array_append(key, (const void *)fields, sizeof fields);
        g_byte_array_append(key, (const void *)style->tint, sizeof style->tint);
    }
    return g_byte_array_free_to_bytes(key);
}

static const CompiledMesh *cache_compile(GraphicsCache *cache, const Model *model,
                                         const Look *looks, const Recipe *recipe)
{
    g_autoptr(GBytes) key = request_key(model, looks, recipe);
    g_mutex_lock(&cache->lock);
    CompiledMesh *compiled = g_hash_table_lookup(cache->meshes, key);
    if (compiled == NULL && (compiled = compile_mesh(model, looks, recipe)) != NULL) {
        g_hash_table_insert(cache->meshes, g_steal_pointer(&key), compiled);
    }
    g_mutex_unlock(&cache->lock);
    return compiled;
}

static void entry_clear(void *entry)
{
    g_free(((Entry *)entry)->path);
    g_bytes_unref(((Entry *)entry)->mesh);
}

static GArray *array_with_clear(guint item_size, GDestroyNotify clear)
{
    GArray *array = g_array_new(FALSE, FALSE, item_size);
    g_array_set_clear_func(array, clear);
    return array;
}

Graphics *graphics_new(GraphicsCache *cache, guint screen_width, gboolean lit,
                       GraphicsLookup *lookup, void *user)
{
    Graphics *graphics = g_new(Graphics, 1);
    *graphics = (Graphics){
        .cache = cache,
        .screen_width = screen_width,
        .lit = lit,
        .lookup = lookup,
        .user = user,
        .atlas = atlas_new(),
        .loose = g_ptr_array_new(),
        .cards = g_array_new(FALSE, FALSE, sizeof(MeshSurface)),
        .owned = g_ptr_array_new_with_free_func((GDestroyNotify)compiled_mesh_free),
        .entries = array_with_clear(sizeof(Entry), entry_clear),
        .indices = g_hash_table_new(NULL, NULL),
    };
    return graphics;
}

void graphics_free(Graphics *graphics)
{
    atlas_free(graphics->atlas);
    g_ptr_array_unref(graphics->loose);
    g_array_unref(graphics->cards);
    g_ptr_array_unref(graphics->owned);
    g_array_unref(graphics->entries);
    g_hash_table_unref(graphics->indices);
    g_free(graphics);
}

static gboolean choose_look(Graphics *graphics, const char *path, const ModelPart *part,
                            const GraphicsMaterial *material, Look *look, GError **error)
{
    const char *texture = material != NULL ? material->texture : part->texture;
    *look = material != NULL ? (Look){material->style, NULL, FALSE}
                             : (Look){part->style, part->picture, TRUE};
    look->style.unlit = look->style.unlit || !graphics->lit;
    if (look->picture != NULL) {
        g_autofree char *name = g_strdup_printf("%s in %s", texture, path);
        atlas_add(graphics->atlas, look->picture, name, ATLAS_FOR_MESHES);
    } else if (texture != NULL) {
        look->picture = graphics->lookup(graphics->user, texture);
        if (look->picture == NULL) {
            return error_set(error,
                             "%s: its texture %s is not a picture that imports; mend it, or "
                             "save it as PNG, JPEG, TGA or BMP",
                             path, texture);
        }
        atlas_add(graphics->atlas, look->picture, texture, ATLAS_FOR_MESHES);
    }
    return TRUE;
}

static gboolean check_scrolling(const char *path, const Picture *picture, const Recipe *recipe,
                                GError **error)
{
    for (int axis = 0; picture != NULL && axis < 2; axis++) {
        if (recipe->scrolls[axis] &&
            !tile_can_window(&(TileAxis){.size = tile_size(picture, axis)})) {
            return error_set(
                error,
                "%s: its texture of %u x %u texels cannot scroll, since the GPU only repeats "
                "sides of 8, 16, 32, 64 or 128; resize it, or set \"maxSize\" in its .meta",
                path, picture->width, picture->height);
        }
    }
    return TRUE;
}

Look *graphics_choose_looks(Graphics *graphics, const char *path, const Model *model,
                            const GraphicsMaterial *material, const Recipe *recipe, GError **error)
{
    g_autofree Look *looks = g_new(Look, model->part_count);
    for (guint i = 0; i < model->part_count; i++) {
        if (!choose_look(graphics, path, &model->parts[i], material, &looks[i], error) ||
            !check_scrolling(path, looks[i].picture, recipe, error)) {
            return NULL;
        }
    }
    return g_steal_pointer(&looks);
}

static int add_entry(Graphics *graphics, const char *path, const CompiledMesh *compiled)
{
    void *index = NULL;
    if (g_hash_table_lookup_extended(graphics->indices, compiled, NULL, &index)) {
        return GPOINTER_TO_INT(index);
    }
    for (guint i = 0; i < compiled->surfaces->len; i++) {
        atlas_align(graphics->atlas, &g_array_index(compiled->surfaces, MeshSurface, i));
    }
    Entry entry = {g_strdup(path), compiled, g_bytes_ref(compiled->mesh)};
    g_hash_table_insert(graphics->indices, (void *)compiled,
                        GUINT_TO_POINTER(graphics->entries->len));
    g_array_append_val(graphics->entries, entry);
    return (int)graphics->entries->len - 1;
}

int graphics_add_by_recipe(Graphics *graphics, const char *path, const Model *model,
                           const GraphicsMaterial *material, const Recipe *recipe, GError **error)
{
    g_autofree Look *looks = graphics_choose_looks(graphics, path, model, material, recipe, error);
    if (looks == NULL) {
        return -1;
    }
    const CompiledMesh *compiled = cache_compile(graphics->cache, model, looks, recipe);
    if (compiled == NULL) {
        error_set(error,
                  "%s: its texture repeats so often that the faces, cut at each repeat, "
                  "would not fit in memory; repeat it less, or make it 32, 64 or 128 texels "
                  "a side, which the GPU repeats by itself",
                  path);
        return -1;
    }
    return add_entry(graphics, path, compiled);
}

int graphics_add_mesh(Graphics *graphics, const char *path, const Model *model,
                      const GraphicsMaterial *material, GError **error)
{
    return graphics_add_by_recipe(graphics, path, model, material, &(Recipe){0}, error);
}

int graphics_add_compiled(Graphics *graphics, const char *path, CompiledMesh *compiled)
{
    g_ptr_array_add(graphics->owned, compiled);
    return add_entry(graphics, path, compiled);
}

const Model *graphics_simplify(Graphics *graphics, const Model *model, guint most_triangles)
{
    GraphicsCache *cache = graphics->cache;
    g_autofree char *key = g_strdup_printf("%u of %p", most_triangles, (const void *)model);
    g_mutex_lock(&cache->lock);
    Model *simple = g_hash_table_lookup(cache->models, key);
    if (simple == NULL) {
        simple = model_simplify(model, most_triangles);
        g_hash_table_insert(cache->models, g_steal_pointer(&key), simple);
    }
    g_mutex_unlock(&cache->lock);
    return simple;
}

const CompiledMesh *graphics_compiled_mesh(const Graphics *graphics, guint index)
{
    return g_array_index(graphics->entries, Entry, index).compiled;
}

void graphics_replace_mesh(Graphics *graphics, guint index, GBytes *mesh)
{
    Entry *entry = &g_array_index(graphics->entries, Entry, index);
    g_bytes_unref(entry->mesh);
    entry->mesh = mesh;
}

int graphics_add_texture(Graphics *graphics, const char *name, const Picture *picture)
{
    guint index = graphics->loose->len;
    if (!g_ptr_array_find(graphics->loose, picture, &index)) {
        g_ptr_array_add(graphics->loose, (void *)picture);
        atlas_add(graphics->atlas, picture, name, ATLAS_AS_IT_IS);
    }
    return (int)index;
}

guint graphics_add_card(Graphics *graphics, const char *name, const Picture *picture, Blend blend)
{
    for (guint i = 0; i < graphics->cards->len; i++) {
        const MeshSurface *card = &g_array_index(graphics->cards, MeshSurface, i);
        if (card->picture == picture && card->blend == (int)blend) {
            return i;
        }
    }
    const MeshSurface card = {.flags = (picture != NULL ? MATERIAL_TEXTURED : 0U) |
                                       (blend != BLEND_OPAQUE ? MATERIAL_BLENDED : 0U),
                              .blend = (int)blend,
                              .picture = picture};
    if (picture != NULL) {
        atlas_add(graphics->atlas, picture, name, ATLAS_FOR_MESHES);
        atlas_align(graphics->atlas, &card);
    }
    g_array_append_val(graphics->cards, card);
    return graphics->cards->len - 1;
}

static CardPicture place_card(const Atlas *atlas, const MeshSurface *card)
{
    guint8 corner[2];
    const Material material = atlas_material(atlas, card, corner);
    const Texture texture = card->picture != NULL
                                ? atlas_texture(atlas, card->picture, ATLAS_FOR_MESHES)
                                : (Texture){0};
    return (CardPicture){material, corner[0], corner[1], texture.width, texture.height};
}

static guint16 find_material(GArray *materials, Material wanted)
{
    guint index = 0;
    while (index < materials->len &&
           memcmp(&g_array_index(materials, Material, index), &wanted, sizeof wanted) != 0) {
        index++;
    }
    if (index == materials->len) {
        g_array_append_val(materials, wanted);
    }
    return (guint16)index;
}

/* Points a copy of a compiled mesh at the scene's materials and at its pictures' places. */
static void link_mesh(Mesh *mesh, const GArray *surfaces, const Atlas *atlas, GArray *materials)
{
    for (guint i = 0; i < mesh->cluster_count; i++) {
        MeshCluster *cluster = &mesh->clusters[i];
        guint8 offset[2];
        Material material =
            atlas_material(atlas, &g_array_index(surfaces, MeshSurface, cluster->material), offset);
        cluster->material = find_material(materials, material);
        if ((material.flags & MATERIAL_TEXTURED) == 0) {
            continue;
        }
        ClusterLayout layout = mesh_cluster_layout(cluster, material.flags);
        MeshTexturedFace *faces = (void *)((guint8 *)mesh + cluster->data + layout.quads);
        for (int face = 0; face < cluster->quad_count + cluster->triangle_count; face++) {
            for (int corner = 0; corner < 4; corner++) {
                faces[face].uv[corner][0] += offset[0];
                faces[face].uv[corner][1] += offset[1];
            }
        }
    }
}

static GBytes *seal(GByteArray *file, FileKind kind)
{
    file_seal(file->data, kind, file->len);
    return g_byte_array_free_to_bytes(file);
}

static GBytes *write_meshes(const Graphics *graphics, GArray *materials, GArray *figures)
{
    guint count = graphics->entries->len;
    MeshFile head = {.meshes = {sizeof head, count}};
    GByteArray *file = g_byte_array_append(g_byte_array_new(), (const void *)&head, sizeof head);
    g_byte_array_set_size(file, file->len + 4 * count);
    for (guint i = 0; i < count; i++) {
        const Entry *entry = &g_array_index(graphics->entries, Entry, i);
        const CompiledMesh *compiled = entry->compiled;
        guint32 offset = file->len;
        guint size = (guint)g_bytes_get_size(entry->mesh);
        memcpy(file->data + sizeof head + i * sizeof offset, &offset, sizeof offset);
        g_byte_array_append(file, g_bytes_get_data(entry->mesh, NULL), size);
        link_mesh((void *)(file->data + offset), compiled->surfaces, graphics->atlas, materials);
        GraphicsMesh figure = {g_strdup(entry->path), size, compiled->triangles,
                               compiled->packet_bytes};
        g_array_append_val(figures, figure);
    }
    return seal(file, FILE_MESHES);
}

static GBytes *write_materials(const GArray *materials)
{
    MaterialFile head = {.materials = {sizeof head, materials->len}};
    GByteArray *file = g_byte_array_append(g_byte_array_new(), (const void *)&head, sizeof head);
    g_byte_array_append(file, (const void *)materials->data,
                        materials->len * (guint)sizeof(Material));
    return seal(file, FILE_MATERIALS);
}

static void mesh_figure_clear(void *figure)
{
    g_free(((GraphicsMesh *)figure)->path);
}

static void texture_figure_clear(void *figure)
{
    g_free(((GraphicsTexture *)figure)->path);
}

GraphicsFiles *graphics_finish(Graphics *graphics, const char *scene_path, GError **error)
{
    g_autoptr(GraphicsFiles) files = g_new0(GraphicsFiles, 1);
    files->meshes = array_with_clear(sizeof(GraphicsMesh), mesh_figure_clear);
    files->textures = array_with_clear(sizeof(GraphicsTexture), texture_figure_clear);
    files->placed = g_array_new(FALSE, FALSE, sizeof(Texture));
    files->cards = g_array_new(FALSE, FALSE, sizeof(CardPicture));
    if (!atlas_pack(graphics->atlas, graphics->screen_width, scene_path, files, error)) {
        return NULL;
    }
    for (guint i = 0; i < graphics->loose->len; i++) {
        Texture texture = atlas_texture(graphics->atlas, graphics->loose->pdata[i], ATLAS_AS_IT_IS);
        g_array_append_val(files->placed, texture);
    }
    for (guint i = 0; i < graphics->cards->len; i++) {
        CardPicture card =
            place_card(graphics->atlas, &g_array_index(graphics->cards, MeshSurface, i));
        g_array_append_val(files->cards, card);
    }
    g_autoptr(GArray) materials = g_array_new(FALSE, FALSE, sizeof(Material));
    files->mesh_file = write_meshes(graphics, materials, files->meshes);
    files->material_file = write_materials(materials);
    return g_steal_pointer(&files);
}

void graphics_survey(const Graphics *graphics, GArray *places)
{
    atlas_survey(graphics->atlas, places);
}

void graphics_files_free(GraphicsFiles *files)
{
    g_bytes_unref(files->mesh_file);
    g_bytes_unref(files->material_file);
    g_bytes_unref(files->texture_file);
    g_array_unref(files->meshes);
    g_array_unref(files->textures);
    g_array_unref(files->placed);
    g_array_unref(files->cards);
    g_free(files);
}
