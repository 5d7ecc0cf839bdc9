/* Reads the three files back as the console would, without drawing. */
#include <string.h>

#include "format/crc32.h"
#include "format/mesh.h"
#include "format/vram.h"
#include "import/model/triple.h"
#include "pipeline/graphics/graphics.h"
#include "support/art.h"

enum { MOST_PICTURES = 200 };

typedef struct Seen {
    Triple corners[3];
    double uv[3][2];
    Material material;
    guint32 color, cluster_flags;
} Seen;

typedef struct Stage {
    GraphicsCache *cache;
    Graphics *graphics;
    GraphicsFiles *files;
    guint screen_width;
    GPtrArray *pictures; /* whose paths are their indices */
    GPtrArray *models;
    guint16 vram[VRAM_HEIGHT][VRAM_WIDTH];
} Stage;

static const Picture *find_picture(void *user, const char *path)
{
    const GPtrArray *pictures = ((Stage *)user)->pictures;
    guint64 index = g_ascii_strtoull(path, NULL, 10);
    return index < pictures->len ? pictures->pdata[index] : NULL;
}

static void sheet_free(void *data)
{
    Model *model = data;
    g_free((void *)model->parts->vertices);
    g_free((void *)model->parts->indices);
    g_free((void *)model->parts->texture);
    g_free(model->parts);
    g_free(model);
}

static Stage *stage_new(guint screen_width, gboolean lit)
{
    Stage *stage = g_new0(Stage, 1);
    stage->cache = graphics_cache_new();
    stage->graphics = graphics_new(stage->cache, screen_width, lit, find_picture, stage);
    stage->screen_width = screen_width;
    stage->pictures = g_ptr_array_new_with_free_func((GDestroyNotify)picture_free);
    stage->models = g_ptr_array_new_with_free_func(sheet_free);
    return stage;
}

static void stage_free(Stage *stage)
{
    g_clear_pointer(&stage->files, graphics_files_free);
    graphics_free(stage->graphics);
    graphics_cache_free(stage->cache);
    g_ptr_array_unref(stage->pictures);
    g_ptr_array_unref(stage->models);
    g_free(stage);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Stage, stage_free)

/* Four quarters, in colours that tell one picture from the next. */
static int add_picture(Stage *stage, guint width, guint height, PictureDepth depth)
{
    guint index = stage->pictures->len;
    g_autoptr(Raster) raster = raster_new(width, height);
    for (guint i = 0; i < width * height; i++) {
        guint quarter = 2 * (i % width) / width + 2 * (2 * (i / width) / height);
        raster->pixels[i] = (RasterPixel){
            {(guint8)(80 * quarter), (guint8)(index % 16 * 17), (guint8)(index / 16 * 17)}, 255};
    }
    g_autoptr(GBytes) artifact = picture_compile(
        raster, &(PictureSettings){.max_size = 256, .depth = (int)depth, .alpha_cutoff = 0.5});
    g_ptr_array_add(stage->pictures, picture_load(artifact));
    return (int)index;
}

/* A square floor of `cells` by `cells` from the origin to (size, 0, size), whose UVs run from 0 to
 * `repeats`. A `picture` of -1 is none. */
static Model *new_sheet(Stage *stage, guint cells, float size, float repeats, int picture)
{
    guint side = cells + 1;
    ModelVertex *vertices = g_new(ModelVertex, side * side);
    for (guint i = 0; i < side * side; i++) {
        guint row = i / side;
        float x = (float)(i % side) / (float)cells;
        float z = (float)row / (float)cells;
        vertices[i] = (ModelVertex){.position = {x * size, 0, z * size},
                                    .normal = {0, 1, 0},
                                    .uv = {x * repeats, z * repeats},
                                    .color = {255, 255, 255},
                                    .swatch = {255, 255, 255}};
    }
    guint32 *indices = g_new(guint32, 6 * cells * cells);
    for (guint i = 0; i < cells * cells; i++) {
        guint32 at = i / cells * side + i % cells;
        const guint32 two[] = {at, at + side, at + 1, at + 1, at + side, at + side + 1};
        memcpy(indices + 6 * i, two, sizeof two);
    }
    Model *model = g_new0(Model, 1);
    *model = (Model){.parts = g_new(ModelPart, 1), .part_count = 1};
    *model->parts = (ModelPart){.style.tint = {1, 1, 1},
                                .texture = picture >= 0 ? g_strdup_printf("%d", picture) : NULL,
                                .vertices = vertices,
                                .indices = indices,
                                .vertex_count = side * side,
                                .triangle_count = 2 * cells * cells};
    g_ptr_array_add(stage->models, model);
    return model;
}

static ModelVertex *vertex_of(const Model *sheet, guint index)
{
    return (ModelVertex *)&sheet->parts->vertices[index];
}

static int add(Stage *stage, const Model *model, const GraphicsMaterial *material)
{
    g_autoptr(GError) error = NULL;
    int index = graphics_add_mesh(stage->graphics, "m.obj", model, material, &error);
    assert_no_error(error);
    return index;
}

static const void *sealed(GBytes *file, FileKind kind)
{
    const FileHeader *header = g_bytes_get_data(file, NULL);
    guint32 size = (guint32)g_bytes_get_size(file);
    assert_null(file_check(header, kind, size, crc32_update(0, header + 1, size - 16)));
    return header;
}

static void upload(Stage *stage, VramRect rect, const guint16 *pixels)
{
    assert_true(vram_rect_fits(rect));
    assert_true(rect.x >= (rect.y < VRAM_FONT_Y ? stage->screen_width : VRAM_FONT_WIDTH));
    for (guint y = 0; y < rect.height; y++) {
        for (guint x = 0; x < rect.width; x++) {
            stage->vram[rect.y + y][rect.x + x] = *pixels++;
        }
    }
}

static void finish(Stage *stage)
{
    g_autoptr(GError) error = NULL;
    stage->files = graphics_finish(stage->graphics, "Main.scene", &error);
    assert_no_error(error);
    assert_true(mesh_file_valid(sealed(stage->files->mesh_file, FILE_MESHES),
                                sealed(stage->files->material_file, FILE_MATERIALS)));
    const FileHeader *file = sealed(stage->files->texture_file, FILE_TEXTURES);
    for (guint32 at = sizeof *file; at < file->size;) {
        guint32 room = FILE_BLOCK - at % FILE_BLOCK;
        const VramRect *rect = file_at(file, at);
        if (room < sizeof *rect || rect->width == 0) {
            at += room;
            continue;
        }
        assert_true(sizeof *rect + vram_rect_bytes(*rect) <= room);
        upload(stage, *rect, (const void *)(rect + 1));
        at += (guint32)sizeof *rect + vram_rect_bytes(*rect);
    }
}

static const Mesh *mesh_at(const Stage *stage, int index)
{
    return mesh_file_mesh(g_bytes_get_data(stage->files->mesh_file, NULL), (guint)index);
}

static void read_cluster(const Mesh *mesh, const MeshCluster *cluster, Material material,
                         GArray *out)
{
    static const int halves[2][3] = {{0, 1, 2}, {2, 1, 3}};
    ClusterLayout layout = mesh_cluster_layout(cluster, material.flags);
    const MeshVector *vertices = file_at(mesh, cluster->data);
    const guint32 *colors = file_at(vertices, layout.colors);
    gboolean textured = (material.flags & MATERIAL_TEXTURED) != 0;
    Triple center = triple(cluster->center[0], cluster->center[1], cluster->center[2]);
    Triple origin =
        triple_scale(triple(mesh->center[0], mesh->center[1], mesh->center[2]), 1 / 4096.0);
    for (guint f = 0; f < (guint)cluster->quad_count + cluster->triangle_count; f++) {
        MeshTexturedFace face = {0};
        guint size = textured ? sizeof face : sizeof face.face;
        memcpy(&face, file_at(vertices, layout.quads + f * size), size);
        for (int half = 0; half < (f < cluster->quad_count ? 2 : 1); half++) {
            Seen seen = {.material = material,
                         .color = colors[face.face.shade[0]],
                         .cluster_flags = cluster->flags};
            for (int i = 0; i < 3; i++) {
                int corner = halves[half][i];
                MeshVector vertex = vertices[face.face.vertex[corner]];
                Triple units = triple(vertex.x, vertex.y, vertex.z);
                assert_true(triple_distance(units, center) <= cluster->radius);
                assert_true(triple_length(units) <= mesh->radius);
                seen.corners[i] =
                    triple_add(origin, triple_scale(units, ldexp(1, -(int)mesh->unit_shift)));
                seen.uv[i][0] = face.uv[corner][0];
                seen.uv[i][1] = face.uv[corner][1];
            }
            g_array_append_val(out, seen);
        }
    }
}

/* Every triangle of a mesh, as Seen. */
static GArray *read_mesh(const Stage *stage, int index)
{
    const MaterialFile *file = g_bytes_get_data(stage->files->material_file, NULL);
    const Material *materials = file_at(file, file->materials.offset);
    const Mesh *mesh = mesh_at(stage, index);
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(Seen));
    for (guint i = 0; i < mesh->cluster_count; i++) {
        read_cluster(mesh, &mesh->clusters[i], materials[mesh->clusters[i].material], triangles);
    }
    assert_int_equal(triangles->len,
                     g_array_index(stage->files->meshes, GraphicsMesh, index).triangles);
    return triangles;
}

static Seen first_triangle(const Stage *stage, int index)
{
    g_autoptr(GArray) triangles = read_mesh(stage, index);
    return g_array_index(triangles, Seen, 0);
}

/* The texel that the GPU takes at a mix of a triangle's corners. */
static guint16 fetch(const Stage *stage, const Seen *seen, const double weights[3])
{
    Material material = seen->material;
    guint uv[2];
    for (int axis = 0; axis < 2; axis++) {
        guint mask = (material.window >> 5 * axis & 31) * 8;
        guint offset = (material.window >> (10 + 5 * axis) & 31) * 8;
        double at = weights[0] * seen->uv[0][axis] + weights[1] * seen->uv[1][axis] +
                    weights[2] * seen->uv[2][axis];
        uv[axis] = ((guint)lround(at) & ~mask) | (offset & mask);
    }
    guint bits = 4U << (material.page >> 7 & 3);
    guint halfword = stage->vram[(material.page >> 4 & 1U) * 256 + uv[1]]
                                [(material.page & 15U) * 64 + uv[0] * bits / 16];
    if (bits == 16) {
        return (guint16)halfword;
    }
    guint entry = halfword >> uv[0] * bits % 16 & ((1U << bits) - 1);
    return stage->vram[material.palette >> 6][(material.palette & 63U) * 16 + entry];
}

static double wrapped(double uv, ModelWrap wrap)
{
    double turn = uv - 2 * floor(uv / 2);
    return wrap == MODEL_WRAP_CLAMP    ? CLAMP(uv, 0.25, 0.75)
           : wrap == MODEL_WRAP_MIRROR ? MIN(turn, 2 - turn)
                                       : uv - floor(uv);
}

/* Checks the texels all over a sheet: the right quarter, but near its borders, and always of the
 * right picture. Returns the sheet's triangles. */
static guint assert_mapped(const Stage *stage, int index, const Model *sheet)
{
    static const double spots[][3] = {{1, 0, 0},       {0, 1, 0},       {0, 0, 1},
                                      {.61, .27, .12}, {.13, .58, .29}, {.31, .17, .52}};
    const ModelPart *part = sheet->parts;
    const ModelVertex *first = part->vertices;
    const ModelVertex *last = first + part->vertex_count - 1;
    const Picture *picture = find_picture((void *)stage, part->texture);
    g_autoptr(GArray) triangles = read_mesh(stage, index);
    double area = 0;
    for (guint i = 0; i < triangles->len * G_N_ELEMENTS(spots); i++) {
        const Seen *seen = &g_array_index(triangles, Seen, i / G_N_ELEMENTS(spots));
        const double *weights = spots[i % G_N_ELEMENTS(spots)];
        area += triple_facing(seen->corners[0], seen->corners[1], seen->corners[2]).y / 12;
        double uv[2];
        gboolean clear = TRUE;
        for (int axis = 0; axis < 2; axis++) {
            double at = 0;
            for (int c = 0; c < 3; c++) {
                at += weights[c] * seen->corners[c].axis[2 * axis] / last->position[0];
            }
            uv[axis] = wrapped(first->uv[axis] + at * (last->uv[axis] - first->uv[axis]),
                               part->wrap[axis]);
            clear &= fabs(fmod(uv[axis], 0.5) - 0.25) < 0.2;
        }
        guint16 expected = picture_color(picture, uv[0] < 0.5 ? 0 : picture->width - 1,
                                         uv[1] < 0.5 ? 0 : picture->height - 1);
        guint mask = clear ? 0xFFFF : 0xFFE0;
        assert_int_equal(fetch(stage, seen, weights) & mask, expected & mask);
    }
    assert_float_equal(area / last->position[0] / last->position[2], 1, 0.001);
    return triangles->len;
}

TEST(floor_that_repeats_fifty_times_shows_its_picture_all_over)
{
    static const struct {
        guint width, height;
        ModelWrap wrap;
        guint triangles;
    } cases[] = {
        {32, 32, MODEL_WRAP_REPEAT, 2 * 7 * 7},     {4, 64, MODEL_WRAP_REPEAT, 2 * 7 * 13},
        {128, 100, MODEL_WRAP_REPEAT, 2 * 25 * 50}, {256, 256, MODEL_WRAP_REPEAT, 2 * 50 * 50},
        {64, 64, MODEL_WRAP_MIRROR, 2 * 50 * 50},   {64, 64, MODEL_WRAP_CLAMP, 2 * 2 * 2},
    };
    g_autoptr(Stage) stage = stage_new(320, FALSE);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        int picture =
            add_picture(stage, cases[i].width, cases[i].height, (PictureDepth)(1 + i % 3));
        Model *sheet = new_sheet(stage, 1, 100, 50, picture);
        sheet->parts->wrap[0] = sheet->parts->wrap[1] = cases[i].wrap;
        add(stage, sheet, NULL);
    }
    finish(stage);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_int_equal(assert_mapped(stage, (int)i, stage->models->pdata[i]), cases[i].triangles);
    }
}

TEST(uvs_may_be_negative_and_cross_repeats_anywhere)
{
    g_autoptr(Stage) stage = stage_new(320, FALSE);
    for (guint i = 0; i < 6; i++) {
        Model *sheet = new_sheet(stage, 3, 10, -13.7F, add_picture(stage, 64 - i % 2 * 14, 32, 0));
        for (guint v = 0; v < 16; v++) {
            vertex_of(sheet, v)->uv[0] += 5.3F;
        }
        sheet->parts->wrap[0] = (ModelWrap)(i / 2);
        add(stage, sheet, NULL);
    }
    finish(stage);
    for (int i = 0; i < 6; i++) {
        assert_mapped(stage, i, stage->models->pdata[i]);
    }
}

static void toggle_edge(GHashTable *open, Triple from, Triple to)
{
    g_autofree char *back = g_strdup_printf("%a %a %a %a", to.x, to.z, from.x, from.z);
    if (!g_hash_table_remove(open, back)) {
        g_hash_table_add(open, g_strdup_printf("%a %a %a %a", from.x, from.z, to.x, to.z));
    }
}

TEST(cuts_leave_no_corner_on_a_neighbours_edge)
{
    g_autoptr(Stage) stage = stage_new(320, FALSE);
    for (guint size = 32; size <= 48; size += 16) {
        Model *sheet = new_sheet(stage, 6, 12, 1, add_picture(stage, size, size, 0));
        for (guint v = 0; v < 49; v++) {
            guint32 noise = art_noise(v, 0, 1, 1);
            vertex_of(sheet, v)->uv[0] = (float)(noise >> 8 & 255) / 19;
            vertex_of(sheet, v)->uv[1] = (float)(noise >> 16 & 255) / 23;
        }
        add(stage, sheet, NULL);
    }
    finish(stage);
    for (int index = 0; index < 2; index++) {
        g_autoptr(GArray) triangles = read_mesh(stage, index);
        assert_true(triangles->len > 150);
        g_autoptr(GHashTable) open = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (guint i = 0; i < 3 * triangles->len; i++) {
            const Triple *corners = g_array_index(triangles, Seen, i / 3).corners;
            Triple from = corners[i % 3];
            Triple to = corners[(i + 1) % 3];
            gboolean on_rim =
                (from.x == to.x && fmod(to.x, 12) == 0) || (from.z == to.z && fmod(to.z, 12) == 0);
            if (!on_rim && triple_distance(from, to) > 0) {
                toggle_edge(open, from, to);
            }
        }
        assert_int_equal(g_hash_table_size(open), 0);
    }
}

TEST(endless_repeats_and_unknown_textures_are_errors)
{
    g_autoptr(Stage) stage = stage_new(320, FALSE);
    const Model *models[] = {new_sheet(stage, 1, 1, 1e30F, add_picture(stage, 64, 64, 0)),
                             new_sheet(stage, 1, 1, 1, 7)};
    const char *reasons[] = {"m.obj: its texture repeats so often", "m.obj: its texture 7 is not"};
    for (int i = 0; i < 2; i++) {
        g_autoptr(GError) error = NULL;
        assert_int_equal(graphics_add_mesh(stage->graphics, "m.obj", models[i], NULL, &error), -1);
        assert_contains(error->message, reasons[i]);
    }
}

TEST(large_grid_becomes_quads_in_full_and_compact_clusters)
{
    g_autoptr(Stage) stage = stage_new(320, TRUE);
    add(stage, new_sheet(stage, 100, 100, 1, -1), NULL);
    finish(stage);
    g_autoptr(GArray) triangles = read_mesh(stage, 0);
    assert_int_equal(triangles->len, 20000);
    const Mesh *mesh = mesh_at(stage, 0);
    assert_in_range(mesh->cluster_count, 10000 / 60, 10000 / 44);
    for (guint i = 0; i < mesh->cluster_count; i++) {
        assert_int_equal(mesh->clusters[i].triangle_count, 0);
        assert_int_equal(mesh->clusters[i].shade_count, 1);
        assert_true(mesh->clusters[i].radius <= 9U << mesh->unit_shift);
        assert_int_equal(mesh->clusters[i].longest_edge,
                         ceil(ldexp(G_SQRT2, (int)mesh->unit_shift)));
    }
    const GraphicsMesh *figures = &g_array_index(stage->files->meshes, GraphicsMesh, 0);
    assert_int_equal(figures->packet_bytes, 10000 * 4 * (1 + 1 + 4));
    assert_int_equal(figures->bytes, g_bytes_get_size(stage->files->mesh_file) - 28);
}

TEST(folded_pair_stays_two_triangles)
{
    g_autoptr(Stage) stage = stage_new(320, FALSE);
    Model *sheet = new_sheet(stage, 1, 1, 1, -1);
    vertex_of(sheet, 3)->position[1] = 0.5F;
    add(stage, sheet, NULL);
    finish(stage);
    assert_int_equal(mesh_at(stage, 0)->clusters->triangle_count, 2);
}

TEST(meshes_from_a_centimetre_to_500_metres_keep_their_shape)
{
    g_autoptr(Stage) stage = stage_new(320, FALSE);
    const float sizes[] = {0.01F, 3, 500};
    for (int i = 0; i < 3; i++) {
        add(stage, new_sheet(stage, 1, sizes[i], 1, -1), NULL);
    }
    finish(stage);
    for (int i = 0; i < 3; i++) {
        Seen seen = first_triangle(stage, i);
        Bounds bounds = bounds_empty();
        for (int c = 0; c < 3; c++) {
            bounds_add(&bounds, seen.corners[c]);
        }
        assert_float_equal(bounds.low.x, 0, sizes[i] / 20000);
        assert_float_equal(bounds.high.z, sizes[i], sizes[i] / 20000);
    }
}

TEST(floor_is_ground_unless_it_hides_part_of_its_mesh)
{
    g_autoptr(Stage) stage = stage_new(320, FALSE);
    Model *floor = new_sheet(stage, 1, 4, 1, -1);
    Model *roof = new_sheet(stage, 1, 6, 1, -1);
    for (guint i = 0; i < 4; i++) {
        vertex_of(roof, i)->position[1] = 3;
    }
    Model house = {.parts = (ModelPart[]){*floor->parts, *roof->parts}, .part_count = 2};
    add(stage, &house, NULL);
    finish(stage);
    g_autoptr(GArray) triangles = read_mesh(stage, 0);
    for (guint i = 0; i < triangles->len; i++) {
        const Seen *seen = &g_array_index(triangles, Seen, i);
        assert_int_equal(seen->cluster_flags & CLUSTER_GROUND,
                         seen->corners->y == 0 ? CLUSTER_GROUND : 0);
    }
}

TEST(material_takes_the_place_of_the_models_own_and_equal_requests_share)
{
    g_autoptr(Stage) stage = stage_new(320, TRUE);
    add_picture(stage, 8, 8, 0);
    Model *sheet = new_sheet(stage, 1, 1, 1, -1);
    for (guint i = 0; i < 4; i++) {
        vertex_of(sheet, i)->swatch[0] = 0x20;
    }
    GraphicsMaterial plain = {{{1, 0.5, 0}, true, true, BLEND_SUBTRACT}, NULL};
    GraphicsMaterial textured = {{{1, 0.5, 0}, false, false, BLEND_OPAQUE}, "0"};
    for (int round = 0; round < 2; round++) {
        assert_int_equal(add(stage, sheet, NULL), 0);
        assert_int_equal(add(stage, sheet, &plain), 1);
        assert_int_equal(add(stage, sheet, &textured), 2);
    }
    finish(stage);
    const guint32 colors[] = {0xFFFF20, 0x0080FF, 0x004080};
    const guint32 flags[] = {MATERIAL_LIT, MATERIAL_BLENDED | MATERIAL_TWO_SIDED,
                             MATERIAL_LIT | MATERIAL_TEXTURED};
    for (int i = 0; i < 3; i++) {
        Seen seen = first_triangle(stage, i);
        assert_int_equal(seen.color, colors[i]);
        assert_int_equal(seen.material.flags, flags[i]);
        assert_int_equal(seen.material.page >> 5 & 3, i == 1 ? 2 : 0);
    }
}

TEST(loose_texture_lies_texel_for_texel_and_is_shared_with_meshes)
{
    g_autoptr(Stage) stage = stage_new(320, FALSE);
    for (int i = 0; i < 2; i++) {
        add(stage, new_sheet(stage, 1, 1, 2, add_picture(stage, i == 0 ? 64 : 10, 32, 0)), NULL);
    }
    for (int i = 0; i < 4; i++) {
        assert_int_equal(graphics_add_texture(stage->graphics, "a", stage->pictures->pdata[i % 2]),
                         i % 2);
    }
    finish(stage);
    assert_int_equal(stage->files->textures->len, 3);
    for (int i = 0; i < 2; i++) {
        const Picture *picture = stage->pictures->pdata[i];
        Texture texture = g_array_index(stage->files->placed, Texture, i);
        assert_int_equal(texture.width, picture->width);
        assert_int_equal(texture.height, picture->height);
        for (guint x = 0; x < texture.width; x++) {
            Seen seen = {.material = {.page = texture.page, .palette = texture.palette},
                         .uv = {{texture.u + x, texture.v + 31}}};
            assert_int_equal(fetch(stage, &seen, (double[]){1, 0, 0}),
                             picture_color(picture, x, 31));
        }
        assert_mapped(stage, i, stage->models->pdata[i]);
    }
}

TEST(equal_pictures_are_stored_once)
{
    g_autoptr(Stage) stage = stage_new(320, FALSE);
    add_picture(stage, 64, 64, 0);
    g_autoptr(GBytes) artifact = g_variant_get_data_as_bytes(find_picture(stage, "0")->artifact);
    g_ptr_array_add(stage->pictures, picture_load(artifact));
    add(stage, new_sheet(stage, 1, 1, 1, 0), NULL);
    add(stage, new_sheet(stage, 1, 1, 1, 1), NULL);
    finish(stage);
    assert_int_equal(stage->files->textures->len, 1);
    assert_int_equal(stage->files->vram_used, 64 * 64 / 2 + 4 * 2);
}

TEST(mixed_pictures_fill_95_percent_of_the_pages_at_every_screen_width)
{
    static const guint widths[] = {256, 320, 368, 512, 640};
    static const guint sizes[] = {32, 50, 64, 64, 100, 128, 128, 256};
    for (guint w = 0; w < G_N_ELEMENTS(widths); w++) {
        g_autoptr(Stage) stage = stage_new(widths[w], FALSE);
        guint available = 2 * (1024 * 512 - widths[w] * 480 - 64 * 32);
        guint beside_screen = 2 * 512 * (1024 - widths[w]);
        guint used = 0;
        for (guint i = 0; used < beside_screen / 100 * 95; i++) {
            guint32 noise = art_noise(i, w, MOST_PICTURES, 1) >> 8;
            guint width = sizes[noise % 8];
            guint height = sizes[noise / 8 % 8];
            guint depth = noise / 64 % 3;
            guint bytes = width * height << depth >> 1;
            if (used + bytes < beside_screen / 100 * 96) {
                int picture = add_picture(stage, width, height, (PictureDepth)(depth + 1));
                add(stage, new_sheet(stage, 1, 1, i % 3 == 0 ? 2 : 1, picture), NULL);
                used += bytes;
            }
        }
        finish(stage);
        assert_int_equal(stage->files->vram_available, available);
        for (guint i = 0; i < stage->models->len; i++) {
            assert_mapped(stage, (int)i, stage->models->pdata[i]);
        }
    }
}

TEST(overflow_gives_the_figure_the_limit_and_the_largest)
{
    g_autoptr(Stage) stage = stage_new(640, FALSE);
    add(stage, new_sheet(stage, 1, 1, 1, add_picture(stage, 32, 32, PICTURE_DEPTH_15)), NULL);
    for (int i = 0; i < 4; i++) {
        add(stage, new_sheet(stage, 1, 1, 1, add_picture(stage, 256, 256, PICTURE_DEPTH_15)), NULL);
    }
    g_autoptr(GError) error = NULL;
    assert_null(graphics_finish(stage->graphics, "Main.scene", &error));
    assert_contains(error->message, "Main.scene: its textures need 526336 bytes of VRAM, and the "
                                    "limit is 430080; the largest are 1 (256 x 256 at 15 bits");
}

TEST(a_bad_index_colour_or_window_is_refused)
{
    g_autoptr(Stage) stage = stage_new(320, FALSE);
    add(stage, new_sheet(stage, 1, 1, 1, -1), NULL);
    finish(stage);
    const MeshFile *meshes = g_bytes_get_data(stage->files->mesh_file, NULL);
    const MaterialFile *materials = g_bytes_get_data(stage->files->material_file, NULL);
    const Mesh *mesh = mesh_file_mesh(meshes, 0);
    const guint8 *data = file_at(mesh, mesh->clusters->data);
    const ClusterLayout layout = mesh_cluster_layout(mesh->clusters, 0);
    const MeshFace *face = file_at(data, layout.quads);
    const Material *material = file_at(materials, materials->materials.offset);
    const struct {
        const void *byte;
        guint8 value;
    } damages[] = {
        {&face->vertex[0], 4},
        {&face->vertex[3], 255},
        {&face->shade[2], 1},
        {data + layout.colors + 3, 0x80},
        {&mesh->clusters->flags, CLUSTER_SHADE_PER_VERTEX},
        {(const guint8 *)&material->window + 3, 1},
    };
    for (guint i = 0; i < G_N_ELEMENTS(damages); i++) {
        guint8 *byte = (guint8 *)damages[i].byte;
        const guint8 before = *byte;
        *byte = damages[i].value;
        assert_false(mesh_file_valid(meshes, materials));
        *byte = before;
    }
}

TEST(scene_without_meshes_has_valid_files)
{
    g_autoptr(Stage) stage = stage_new(320, FALSE);
    finish(stage);
    assert_int_equal(stage->files->vram_used, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(floor_that_repeats_fifty_times_shows_its_picture_all_over),
        cmocka_unit_test(uvs_may_be_negative_and_cross_repeats_anywhere),
        cmocka_unit_test(cuts_leave_no_corner_on_a_neighbours_edge),
        cmocka_unit_test(endless_repeats_and_unknown_textures_are_errors),
        cmocka_unit_test(large_grid_becomes_quads_in_full_and_compact_clusters),
        cmocka_unit_test(folded_pair_stays_two_triangles),
        cmocka_unit_test(meshes_from_a_centimetre_to_500_metres_keep_their_shape),
        cmocka_unit_test(floor_is_ground_unless_it_hides_part_of_its_mesh),
        cmocka_unit_test(material_takes_the_place_of_the_models_own_and_equal_requests_share),
        cmocka_unit_test(loose_texture_lies_texel_for_texel_and_is_shared_with_meshes),
        cmocka_unit_test(equal_pictures_are_stored_once),
        cmocka_unit_test(mixed_pictures_fill_95_percent_of_the_pages_at_every_screen_width),
        cmocka_unit_test(overflow_gives_the_figure_the_limit_and_the_largest),
        cmocka_unit_test(a_bad_index_colour_or_window_is_refused),
        cmocka_unit_test(scene_without_meshes_has_valid_files),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
