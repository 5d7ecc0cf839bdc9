/* Keeps a scene's bake in a file: a seal, made of the inputs and of the rest, and then the meshes.
 */
#include <string.h>

#include "pipeline/light/bake.h"
#include "project/files.h"

/* Covers the sources that compile and bake meshes too. */
extern const char import_code_digest[];

/* For each object, maybe: its mesh, triangles, bytes of packets, and surfaces. A surface is its
 * flags, blend, windows, and the part whose picture it has. */
#define MESHES_TYPE "am(ayuua(uibbu))"

enum { SEAL_SIZE = 32 };

static void digest_model(GChecksum *sum, const Model *model)
{
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        const gsize fields[] = {part->vertex_count, part->triangle_count, part->wrap[0],
                                part->wrap[1]};
        g_checksum_update(sum, (const void *)fields, sizeof fields);
        g_checksum_update(sum, (const void *)part->vertices,
                          (gssize)(part->vertex_count * sizeof(ModelVertex)));
        g_checksum_update(sum, (const void *)part->indices,
                          (gssize)(part->triangle_count * 3 * sizeof(guint32)));
    }
}

/* Only its size and its holes matter, so that repainting a texture costs no bake. */
static void digest_picture(GChecksum *sum, const Picture *picture)
{
    const guint size[] = {picture->width, picture->height};
    g_checksum_update(sum, (const void *)size, sizeof size);
    if (picture_has_cut_out(picture)) {
        g_checksum_update(sum, g_variant_get_data(picture->artifact),
                          (gssize)g_variant_get_size(picture->artifact));
    }
}

/* Numbers models and pictures from 1, as they are first met. Returns whether this is that time. */
static gboolean digest_number(GChecksum *sum, GHashTable *numbers, const void *thing)
{
    guint number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, thing));
    const gboolean first = number == 0 && thing != NULL;
    if (first) {
        number = g_hash_table_size(numbers) + 1;
        g_hash_table_insert(numbers, (void *)thing, GUINT_TO_POINTER(number));
    }
    g_checksum_update(sum, (const void *)&number, sizeof number);
    return first;
}

static void digest_object(GChecksum *sum, GHashTable *numbers, const BakeObject *object)
{
    const double fields[] = {object->detail, object->distant, object->receives, object->casts};
    g_checksum_update(sum, (const void *)fields, sizeof fields);
    g_checksum_update(sum, (const void *)&object->frame, sizeof object->frame);
    g_checksum_update(sum, (const void *)&object->recipe, sizeof object->recipe);
    if (digest_number(sum, numbers, object->model)) {
        digest_model(sum, object->model);
    }
    for (const Look *look = object->looks; look < object->looks + object->model->part_count;
         look++) {
        const MaterialStyle *style = &look->style;
        const double more[] = {style->tint[0],   style->tint[1], style->tint[2], style->unlit,
                               style->two_sided, style->blend,   look->own};
        g_checksum_update(sum, (const void *)more, sizeof more);
        if (digest_number(sum, numbers, look->picture)) {
            digest_picture(sum, look->picture);
        }
    }
}

static GChecksum *digest_inputs(const Bake *bake)
{
    GChecksum *sum = g_checksum_new(G_CHECKSUM_SHA256);
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    const guint counts[] = {bake->count, bake->lamps->len, (guint)bake->live};
    g_checksum_update(sum, (const guchar *)import_code_digest, -1);
    g_checksum_update(sum, (const void *)counts, sizeof counts);
    for (guint i = 0; i < bake->lamps->len; i++) {
        const Luminaire *lamp = &g_array_index(bake->lamps, Luminaire, i);
        const Triple fields[] = {lamp->color, lamp->place,
                                 triple(lamp->kind, lamp->reach, lamp->shadows)};
        g_checksum_update(sum, (const void *)fields, sizeof fields);
    }
    for (guint i = 0; i < bake->count; i++) {
        digest_object(sum, numbers, &bake->objects[i]);
    }
    return sum;
}

static void make_seal(GChecksum *inputs, const guint8 *file, gsize size, guint8 *seal)
{
    g_autoptr(GChecksum) sum = g_checksum_copy(inputs);
    gsize seal_size = SEAL_SIZE;
    g_checksum_update(sum, file + SEAL_SIZE, (gssize)(size - SEAL_SIZE));
    g_checksum_get_digest(sum, seal, &seal_size);
}

static GVariant *mesh_variant(const BakeObject *object)
{
    const CompiledMesh *compiled = object->baked;
    GVariantBuilder surfaces;
    g_variant_builder_init(&surfaces, G_VARIANT_TYPE("a(uibbu)"));
    for (guint i = 0; i < compiled->surfaces->len; i++) {
        const MeshSurface *surface = &g_array_index(compiled->surfaces, MeshSurface, i);
        guint part = 0;
        while (object->looks[part].picture != surface->picture) {
            part++;
        }
        g_variant_builder_add(&surfaces, "(uibbu)", surface->flags, surface->blend,
                              surface->windowed[0], surface->windowed[1], part);
    }
    return g_variant_new("(@ayuua(uibbu))",
                         g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, compiled->mesh, TRUE),
                         compiled->triangles, compiled->packet_bytes, &surfaces);
}

static CompiledMesh *mesh_from(GVariant *variant, const Look *looks)
{
    CompiledMesh *compiled = g_new0(CompiledMesh, 1);
    g_autoptr(GVariant) bytes = NULL;
    g_autoptr(GVariantIter) surfaces = NULL;
    g_variant_get(variant, "(@ayuua(uibbu))", &bytes, &compiled->triangles, &compiled->packet_bytes,
                  &surfaces);
    compiled->mesh = g_bytes_new(g_variant_get_data(bytes), g_variant_get_size(bytes));
    compiled->surfaces = g_array_new(FALSE, FALSE, sizeof(MeshSurface));
    MeshSurface surface;
    guint part = 0;
    while (g_variant_iter_next(surfaces, "(uibbu)", &surface.flags, &surface.blend,
                               &surface.windowed[0], &surface.windowed[1], &part)) {
        surface.picture = looks[part].picture;
        g_array_append_val(compiled->surfaces, surface);
    }
    return compiled;
}

static gboolean recall(const Bake *bake, GChecksum *inputs, const char *path)
{
    g_autoptr(GBytes) bytes = files_read(path, NULL);
    gsize size = 0;
    const guint8 *file = bytes != NULL ? g_bytes_get_data(bytes, &size) : NULL;
    guint8 seal[SEAL_SIZE];
    if (size < SEAL_SIZE) {
        return FALSE;
    }
    make_seal(inputs, file, size, seal);
    if (memcmp(seal, file, SEAL_SIZE) != 0) {
        return FALSE;
    }
    g_autoptr(GBytes) rest = g_bytes_new_from_bytes(bytes, SEAL_SIZE, size - SEAL_SIZE);
    g_autoptr(GVariant) meshes =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE(MESHES_TYPE), rest, TRUE));
    for (guint i = 0; i < bake->count; i++) {
        g_autoptr(GVariant) mesh = NULL;
        g_variant_get_child(meshes, i, "m*", &mesh);
        bake->objects[i].baked = mesh != NULL ? mesh_from(mesh, bake->objects[i].looks) : NULL;
    }
    return TRUE;
}

static void remember(const Bake *bake, GChecksum *inputs, const char *path)
{
    GVariantBuilder builder;
    g_variant_builder_init(&builder, G_VARIANT_TYPE(MESHES_TYPE));
    for (const BakeObject *object = bake->objects; object < bake->objects + bake->count; object++) {
        g_variant_builder_add(&builder, "m@(ayuua(uibbu))",
                              object->baked != NULL ? mesh_variant(object) : NULL);
    }
    g_autoptr(GVariant) meshes = g_variant_ref_sink(g_variant_builder_end(&builder));
    GByteArray *file = g_byte_array_set_size(g_byte_array_new(), SEAL_SIZE);
    g_byte_array_append(file, g_variant_get_data(meshes), (guint)g_variant_get_size(meshes));
    make_seal(inputs, file->data, file->len, file->data);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(file);
    /* If this fails, the next build bakes again. */
    files_write(path, bytes, FILES_GENERATED, NULL);
}

void bake_run_cached(const Bake *bake, const char *path)
{
    g_autoptr(GChecksum) inputs = digest_inputs(bake);
    if (!recall(bake, inputs, path)) {
        bake_run(bake);
        remember(bake, inputs, path);
    }
}
