#include "pipeline/light/bake.h"

#include "pipeline/light/buried.h"
#include "pipeline/light/detail.h"

static const double SOFTNESS = 0.45; /* the radius of a sample, as a share of the detail */
/* Levels of colour within which a flat face is given one shade, which halves the GPU's work. */
static const double EVEN_ENOUGH = 3;

static void add_blockers(const BakeObject *object, GArray *blockers)
{
    gboolean mirrored = frame_is_mirrored(&object->frame);
    for (guint p = 0; p < object->model->part_count; p++) {
        const ModelPart *part = &object->model->parts[p];
        const Look *look = &object->looks[p];
        Blocker blocker = {
            .stencil =
                look->picture != NULL && picture_has_cut_out(look->picture) ? look->picture : NULL,
            .owner = object,
            .casts = object->casts && look->style.blend == BLEND_OPAQUE,
        };
        for (gsize i = 0; i < part->triangle_count; i++) {
            for (gsize c = 0; c < 3; c++) {
                const ModelVertex *vertex =
                    &part->vertices[part->indices[3 * i + (mirrored ? 2 - c : c)]];
                blocker.corners[c] =
                    frame_point(&object->frame, triple_from_floats(vertex->position));
                blocker.uv[c][0] = vertex->uv[0];
                blocker.uv[c][1] = vertex->uv[1];
            }
            g_array_append_val(blockers, blocker);
        }
    }
}

typedef struct Painting {
    const Bake *bake;
    Sampler *sampler;
    const Receiver *receiver;
    Corner *corners; /* four for each polygon */
} Painting;

static void even_out(Corner *corners, guint count)
{
    Triple mean = triple(0, 0, 0);
    for (guint i = 0; i < count; i++) {
        mean = triple_add(mean, triple_scale(corners[i].baked, 1.0 / count));
    }
    for (guint i = 0; i < count; i++) {
        if (triple_distance(corners[i].normal, corners->normal) > 0 ||
            triple_distance(corners[i].baked, mean) > EVEN_ENOUGH) {
            return;
        }
    }
    for (guint i = 0; i < count; i++) {
        corners[i].baked = mean;
    }
}

static void paint_polygon(void *user, guint index)
{
    const Painting *painting = user;
    const Shape *shape = painting->receiver->refiner.shape;
    const Polygon *polygon = shape_polygon(shape, index);
    const gboolean lit = shape->parts[polygon->part].lighting != 0;
    Corner *corners = &painting->corners[4 * (gsize)index];
    for (guint i = 0; i < polygon->count; i++) {
        corners[i] = *shape_corner(shape, polygon->corners[i]);
        /* Simplifying can leave a corner with the normal of a face that has gone. */
        if (lit && painting->receiver->detail == 0 &&
            triple_dot(corners[i].normal, shape_facing(shape, polygon)) <= 0) {
            corners[i].normal = triple_unit(shape_facing(shape, polygon));
        }
        const Triple light = lit ? detail_light(painting->sampler, painting->receiver, &corners[i])
                                 : triple(0, 0, 0);
        for (int c = 0; c < 3; c++) {
            corners[i].baked.axis[c] = MIN(corners[i].color.axis[c] * light.axis[c], 255);
        }
    }
    even_out(corners, polygon->count);
    for (guint i = 0; lit && !painting->bake->live && i < polygon->count; i++) {
        corners[i].color = corners[i].baked;
        corners[i].baked = corners[i].normal = triple(0, 0, 0);
    }
}

/* Gives each polygon corners of its own, with the light in them. */
static void paint(const Bake *bake, Sampler *sampler, const Receiver *receiver)
{
    Shape *shape = receiver->refiner.shape;
    const guint count = shape->polygons->len;
    GArray *corners = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Corner)), 4 * count);
    sampler_spread(count, paint_polygon,
                   &(Painting){bake, sampler, receiver, (void *)corners->data});
    g_array_unref(shape->corners);
    shape->corners = corners;
    for (guint i = 0; i < 4 * count; i++) {
        shape_polygon(shape, i / 4)->corners[i % 4] = i;
    }
    shape->flags |= MESH_BAKED;
    for (ShapePart *part = shape->parts; part < shape->parts + shape->part_count; part++) {
        part->lighting = part->lighting != 0 && bake->live ? MATERIAL_LIT | MATERIAL_BAKED : 0;
    }
}

/* Its shape is NULL if there is nothing to bake. */
static Receiver open_receiver(const BakeObject *object, GHashTable *cuts)
{
    Shape *shape =
        object->receives ? shape_new(object->model, object->looks, &object->recipe) : NULL;
    Receiver receiver = {{shape, object->frame, cuts}, object->distant ? 0 : object->detail, 0};
    if (shape == NULL) {
        return receiver;
    }
    const double size = shape->size / shape->unit * frame_stretch(&object->frame);
    receiver.radius = MIN(SOFTNESS * MIN(object->detail, 4), size / 2);
    if (object->distant) {
        /* Its corners speak for large faces, and may lie within the full mesh. */
        receiver.radius = MAX(receiver.radius, size / sqrt(shape->polygons->len + 4));
    }
    if (object->recipe.lamp_steps[0] > 0) {
        refine_for_lamps(&receiver.refiner, object->recipe.lamp_steps);
    }
    return receiver;
}

void bake_run(const Bake *bake)
{
    g_autoptr(GArray) blockers = g_array_new(FALSE, FALSE, sizeof(Blocker));
    g_autoptr(GArray) receivers = g_array_new(FALSE, FALSE, sizeof(Receiver));
    g_autoptr(GPtrArray) owners = g_ptr_array_new();
    g_autoptr(GHashTable) cuts = refine_cuts_new();
    g_autoptr(GHashTable) distant_cuts = refine_cuts_new();
    for (BakeObject *object = bake->objects; object < bake->objects + bake->count; object++) {
        const Receiver receiver = open_receiver(object, object->distant ? distant_cuts : cuts);
        if (receiver.refiner.shape != NULL) {
            g_array_append_val(receivers, receiver);
            g_ptr_array_add(owners, object);
        }
        if (!object->distant) {
            add_blockers(object, blockers);
        }
    }
    g_autoptr(Tracer) tracer = tracer_new(blockers);
    g_autoptr(Sampler) sampler = sampler_new(bake->lamps, tracer);
    detail_cut(sampler, (const void *)receivers->data, receivers->len);
    for (guint i = 0; i < receivers->len; i++) {
        const Receiver *receiver = &g_array_index(receivers, Receiver, i);
        BakeObject *object = owners->pdata[i];
        g_autoptr(Shape) shape = receiver->refiner.shape;
        refine_close(&receiver->refiner);
        buried_sink_faces(tracer, &receiver->refiner, object);
        paint(bake, sampler, receiver);
        object->baked = shape_compile(shape, object->looks);
    }
}
