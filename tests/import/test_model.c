#include <string.h>

#include "import/model/triple.h"
#include "support/art.h"

#define SQUARE_OBJ                                                                                 \
    "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n"
#define SQUARE_OF(material) "{'material': " #material ", " ART_SQUARE("") "}"
#define TEXTURE(uri) "'textures': [{'source': 0}], 'images': [{'uri': '" uri "'}]"
#define TEXTURED(texture, material)                                                                \
    "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0" texture              \
    "}}" material "}], "

static Model *import_gltf(const char *members)
{
    const char *folder = test_folder();
    art_write_picture(folder, "t.png", 8, 8, art_quarters);
    art_write_gltf(folder, "m.gltf", members);
    return art_import_model(folder, "m.gltf", NULL);
}

static void assert_refused(const char *folder, const char *path, const char *reason)
{
    g_autoptr(GError) error = NULL;
    assert_null(model_import(art_job(folder, path), &(ModelSettings){.scale = 1}, &error));
    assert_true(g_str_has_prefix(error->message, path));
    assert_contains(error->message, reason);
}

static void assert_near_point(Triple seen, Triple expected)
{
    for (int i = 0; i < 3; i++) {
        assert_float_equal(seen.axis[i], expected.axis[i], 0.01);
    }
}

static void assert_bounds(const Model *model, Triple low, Triple high)
{
    Bounds bounds = model_bounds(model);
    assert_near_point(bounds.low, low);
    assert_near_point(bounds.high, high);
}

static Triple facing(const ModelPart *part, gsize triangle)
{
    const guint32 *at = part->indices + 3 * triangle;
    return triple_unit(triple_facing(triple_from_floats(part->vertices[at[0]].position),
                                     triple_from_floats(part->vertices[at[1]].position),
                                     triple_from_floats(part->vertices[at[2]].position)));
}

static const ModelVertex *vertex_at(const ModelPart *part, float x, float y)
{
    const ModelVertex *vertex = part->vertices;
    while (vertex->position[0] != x || vertex->position[1] != y) {
        assert_true(++vertex < part->vertices + part->vertex_count);
    }
    return vertex;
}

static void assert_uv(const ModelPart *part, float x, float y, double u, double v)
{
    const float *uv = vertex_at(part, x, y)->uv;
    assert_near_point(triple(uv[0], uv[1], 0), triple(u, v, 0));
}

TEST(nodes_are_merged_with_their_transforms_and_the_scale)
{
    const char *folder = test_folder();
    art_write_gltf(
        folder, "m.gltf",
        "'scenes': [{'nodes': [0]}], 'nodes': ["
        "{'translation': [10, 0, 0], 'rotation': [0, 0.70711, 0, 0.70711], 'children': [1]},"
        "{'mesh': 0, 'translation': [0, 0, 1], 'scale': [3, 1, 1]}],"
        "'meshes': [{'primitives': [{" ART_SQUARE(", 'NORMAL': 8") "}]}]");
    g_autoptr(Model) model = art_import_model(folder, "m.gltf", &(ModelSettings){.scale = 2});
    assert_bounds(model, triple(22, -2, -6), triple(22, 2, 6));
    assert_near_point(triple_from_floats(model->parts->vertices->normal), triple(1, 0, 0));
}

TEST(mirrored_node_keeps_its_front_and_its_normals)
{
    g_autoptr(Model) model =
        import_gltf("'scenes': [{'nodes': [0, 1]}], 'nodes': [{'mesh': 0, 'scale': [-1, 1, 1]},"
                    "{'mesh': 0, 'scale': [1, 1, -1]}],"
                    "'meshes': [{'primitives': [{" ART_SQUARE(", 'NORMAL': 8") "}]}]");
    const ModelPart *part = model->parts;
    for (gsize i = 0; i < 4; i++) {
        Triple front = triple(0, 0, i < 2 ? 1 : -1);
        assert_near_point(facing(part, i), front);
        assert_near_point(triple_from_floats(part->vertices[part->indices[3 * i]].normal), front);
    }
}

TEST(skinned_mesh_follows_its_joints_and_not_its_node)
{
    g_autoptr(Model) model = import_gltf(
        "'scenes': [{'nodes': [0, 1]}], 'skins': [{'joints': [1], 'inverseBindMatrices': 7}],"
        "'nodes': [{'name': 'Arm', 'mesh': 0, 'skin': 0, 'translation': [50, 0, 0]},"
        "{'name': 'Arm', 'translation': [0, 5, 0]}],"
        "'meshes': [{'primitives': [{" ART_SQUARE(", 'JOINTS_0': 5, 'WEIGHTS_0': 6") "}]}]");
    assert_bounds(model, triple(-1, 3, 0), triple(1, 5, 0));
}

TEST(fbx_units_and_axes_become_metres_with_y_up)
{
    const char *folder = test_folder();
    test_write(folder, "m.FBX",
               "; FBX 7.4.0 project file\nFBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
               "GlobalSettings: {\nProperties70: {\n"
               "P: \"UpAxis\", \"int\", \"Integer\", \"\",2\n"
               "P: \"FrontAxis\", \"int\", \"Integer\", \"\",1\n"
               "P: \"FrontAxisSign\", \"int\", \"Integer\", \"\",-1\n"
               "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.54\n}\n}\n"
               "Objects: {\nGeometry: 1, \"Geometry::\", \"Mesh\" {\n"
               "Vertices: *9 {\na: 0,0,0,100,0,0,0,-50,200\n}\n"
               "PolygonVertexIndex: *3 {\na: 0,1,-3\n}\n}\n"
               "Model: 2, \"Model::Sail\", \"Mesh\" {\nVersion: 232\n}\n}\n"
               "Connections: {\nC: \"OO\",2,0\nC: \"OO\",1,2\n}\n");
    g_autoptr(Model) model = art_import_model(folder, "m.FBX", NULL);
    assert_bounds(model, triple(0, 0, 0), triple(2.54, 5.08, 1.27));
}

TEST(gltf_colours_are_linear_and_obj_colours_are_not)
{
    g_autoptr(Model) gltf = import_gltf(
        ART_ONE_NODE
        "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [0.2, 0.5, 1, 1]}}],"
        "'meshes': [{'primitives': [{'material': 0, " ART_SQUARE(", 'COLOR_0': 4") "}]}]");
    const double *tint = gltf->parts->style.tint;
    assert_memory_equal(gltf->parts->vertices->color, ((guint8[]){188, 124, 0}), 3);
    assert_near_point(triple(tint[0], tint[1], tint[2]), triple(0.485, 0.735, 1));

    const char *folder = test_folder();
    test_write(folder, "m.obj", "v 0 0 0 0.5 0.2 0\nv 1 0 0 0 0 0\nv 0 1 0 0 0 0\nf 1 2 3\n");
    g_autoptr(Model) obj = art_import_model(folder, "m.obj", NULL);
    assert_memory_equal(obj->parts->vertices->color, ((guint8[]){128, 51, 0}), 3);
    assert_true(obj->parts->style.tint[0] == 1);
}

TEST(each_material_makes_a_part_in_its_style)
{
    g_autoptr(Model) model = import_gltf(
        ART_ONE_NODE
        "'extensionsUsed': ['KHR_materials_unlit'], 'materials': ["
        "{'doubleSided': true, 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.5]}},"
        "{'extensions': {'KHR_materials_unlit': {}}},"
        "{'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.5]}},"
        "{'alphaMode': 'MASK', 'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.2]}}],"
        "'meshes': [{'primitives': [" SQUARE_OF(0) "," SQUARE_OF(1) "," SQUARE_OF(2) "," SQUARE_OF(
            3) "]}]");
    assert_int_equal(model->part_count, 3);
    for (guint i = 0; i < 3; i++) {
        assert_int_equal(model->parts[i].style.two_sided, i == 0);
        assert_int_equal(model->parts[i].style.unlit, i == 1);
        assert_int_equal(model->parts[i].style.blend, i == 2 ? BLEND_AVERAGE : BLEND_OPAQUE);
    }
}

TEST(texture_transform_and_wrap_modes_are_read)
{
    g_autoptr(Model) model =
        import_gltf(ART_ONE_SQUARE "'extensionsUsed': ['KHR_texture_transform']," TEXTURED(
            ", 'extensions': {'KHR_texture_transform': "
            "{'offset': [0.25, 0.5], 'scale': [2, 3], 'rotation': 1.5707963}}",
            "") "'samplers': [{'wrapS': 33648, 'wrapT': 33071}],"
                "'textures': [{'source': 0, 'sampler': 0}], 'images': [{'uri': 't.png'}]");
    assert_uv(model->parts, -1, 1, 0.25, 0.5);
    assert_uv(model->parts, 1, 1, 0.25, -1.5);
    assert_uv(model->parts, -1, -1, 3.25, 0.5);
    assert_int_equal(model->parts->wrap[0], MODEL_WRAP_MIRROR);
    assert_int_equal(model->parts->wrap[1], MODEL_WRAP_CLAMP);
}

TEST(texture_reads_the_uv_set_that_it_names)
{
    g_autoptr(Model) model =
        import_gltf(ART_ONE_NODE TEXTURED(", 'texCoord': 1", "")
                        TEXTURE("t.png") ", 'meshes': [{'primitives': [{'material': 0, " ART_SQUARE(
                            ", 'TEXCOORD_1': 3") "}]}]");
    assert_uv(model->parts, -1, 1, 0.75, 0.75);
}

TEST(outside_texture_is_named_by_its_project_path_however_it_was_written)
{
    static const char *const written[] = {"..\\maps\\OLD wood.PNG", "D:\\Art\\Old Wood.png",
                                          "-bm 1 ../Maps/Old Wood.png"};
    const char *folder = test_folder();
    art_write_picture(folder, "Assets/Maps/Old Wood.png", 8, 8, art_quarters);
    test_write(folder, "Assets/Crate/m.obj", "mtllib M.mtl\nusemtl a\n" SQUARE_OBJ);
    for (guint i = 0; i < G_N_ELEMENTS(written); i++) {
        g_autofree char *library = g_strconcat("newmtl a\nKd .8 .8 .8\nmap_Kd ", written[i], NULL);
        test_write(folder, "Assets/Crate/m.mtl", library);
        g_autoptr(Model) model = art_import_model(folder, "Assets/Crate/m.obj", NULL);
        assert_string_equal(model_part_outside_texture(model->parts), "Assets/Maps/Old Wood.png");
        assert_true(model->parts->style.tint[0] == 1);
        assert_uv(model->parts, -1, 1, 0, 0);
    }
}

TEST(obj_with_a_mark_indents_and_windows_line_ends_reads_like_a_clean_one)
{
    const char *folder = test_folder();
    test_write(folder, "m.mtl", "\xEF\xBB\xBFnewmtl a \r\n\tKd 1 0 0\r\n");
    test_write(folder, "m.obj",
               "\xEF\xBB\xBFmtllib m.mtl \r\n usemtl a\r\n  v 0 0 0\r\n"
               "\tv 1 .0 0 # 2\r\nv 0 1 0\r\n\r\nf 1 2 3");
    g_autoptr(Model) model = art_import_model(folder, "m.obj", NULL);
    assert_bounds(model, triple(0, 0, 0), triple(1, 1, 0));
    assert_true(model->parts->style.tint[0] == 1 && model->parts->style.tint[1] == 0);
}

TEST(mtl_options_move_scale_and_clamp_the_texture)
{
    const char *folder = test_folder();
    art_write_picture(folder, "2 t.png", 8, 8, art_quarters);
    test_write(folder, "m.obj", "mtllib old name.mtl\nusemtl a\n" SQUARE_OBJ);
    test_write(folder, "m.mtl",
               "map_Kd stray.png\nnewmtl a\nbump gone.png\n"
               "map_kd -s 4 2 -clamp on -o 0.5 0.25 0 2 t.png\n");
    g_autoptr(Model) model = art_import_model(folder, "m.obj", NULL);
    assert_uv(model->parts, -1, -1, 0.5, 0.75);
    assert_uv(model->parts, 1, 1, 4.5, -1.25);
    assert_int_equal(model->parts->wrap[0], MODEL_WRAP_CLAMP);
}

TEST(embedded_texture_is_compiled_into_the_model)
{
    const char *folder = test_folder();
    art_write_picture(folder, "t.png", 8, 8, art_quarters);
    g_autoptr(GBytes) png = test_read(folder, "t.png");
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_autofree char *members = g_strdup_printf(
        ART_ONE_SQUARE TEXTURED("", "") TEXTURE("data:image/png;base64,%s"), encoded);
    g_autoptr(Model) model = import_gltf(members);
    assert_null(model_part_outside_texture(model->parts));
    assert_int_equal(picture_color(model->parts->picture, 7, 0), art_color(0x00FF00));
}

static guint32 holed(guint x, guint y, guint width, guint height)
{
    return art_quarters(x, y, width, height) & (x == 3 ? 0xFFFFFF00 : 0xFFFFFFFF);
}

static guint32 hazy(guint x, guint y, guint width, guint height)
{
    return art_quarters(x, y, width, height) & 0xFFFFFF60;
}

TEST(alpha_mode_decides_what_a_textures_alpha_means)
{
    const char *folder = test_folder();
    art_write_picture(folder, "t.png", 8, 8, holed);
    art_write_gltf(folder, "opaque.gltf", ART_ONE_SQUARE TEXTURED("", "") TEXTURE("t.png"));
    art_write_gltf(folder, "blend.gltf",
                   ART_ONE_SQUARE TEXTURED("", ", 'alphaMode': 'BLEND'") TEXTURE("t.png"));
    g_autoptr(Model) opaque = art_import_model(folder, "opaque.gltf", NULL);
    assert_int_equal(picture_color(opaque->parts->picture, 3, 0), art_color(0xFF0000));
    g_autoptr(Model) leaves = art_import_model(folder, "blend.gltf", NULL);
    assert_string_equal(model_part_outside_texture(leaves->parts), "t.png");
    assert_int_equal(leaves->parts->style.blend, BLEND_OPAQUE);

    art_write_picture(folder, "t.png", 8, 8, hazy);
    g_autoptr(Model) glass = art_import_model(folder, "blend.gltf", NULL);
    assert_int_equal(glass->parts->style.blend, BLEND_AVERAGE);
    assert_int_equal(picture_color(glass->parts->picture, 0, 0), art_color(0xFF0000));
}

/* A flat swatch beside one that grades from top to bottom. */
static guint32 two_swatches(guint x, guint y, guint width, G_GNUC_UNUSED guint height)
{
    return x < width / 2 ? 0x123456FF : y << 24 | 0xFF;
}

TEST(faces_on_swatches_trade_the_texture_for_exact_colours)
{
    const char *folder = test_folder();
    art_write_picture(folder, "t.png", 600, 256, two_swatches);
    test_write(folder, "m.mtl", "newmtl a\nmap_Kd t.png\n");
    test_write(folder, "m.obj",
               "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 5 0 0\nv 6 0 0\nv 5 1 0\n"
               "vt 0 0\nvt 0.5 0\nvt 0.5 1\nvt 1 0\nf 1/1 2/2 3/3\nf 4/2 5/4 6/3\n");
    g_autoptr(Model) model = art_import_model(folder, "m.obj", NULL);
    assert_int_equal(model->part_count, 1);
    assert_null(model->parts->texture);
    assert_memory_equal(vertex_at(model->parts, 1, 0)->swatch, "\x12\x34\x56", 3);
    assert_memory_equal(vertex_at(model->parts, 5, 0)->swatch, "\xFF\0\0", 3);
    assert_memory_equal(vertex_at(model->parts, 5, 1)->swatch, "\0\0\0", 3);
}

TEST(missing_files_are_errors_that_name_them)
{
    const char *folder = test_folder();
    test_write(folder, "a.obj", "mtllib gone.mtl\nusemtl a\n" SQUARE_OBJ);
    assert_refused(folder, "a.obj", "\"gone.mtl\"");
    art_write_gltf(folder, "b.gltf", ART_ONE_SQUARE TEXTURED("", "") TEXTURE("gone.png"));
    assert_refused(folder, "b.gltf", "\"gone.png\"");
    test_write(folder, "gone.png", "not a picture");
    assert_refused(folder, "b.gltf", "its texture gone.png: cannot read");

    g_autoptr(GBytes) whole = test_read(folder, "b.gltf");
    g_autoptr(GString) text = g_string_new(g_bytes_get_data(whole, NULL));
    g_string_replace(text, "data:", "gone.bin\", \"name\": \"", 1);
    test_write(folder, "c.gltf", text->str);
    assert_refused(folder, "c.gltf", "\"gone.bin\"");
    test_write(folder, "gone.bin", "too short");
    assert_refused(folder, "c.gltf", "gone.bin is cut short");
}

TEST(painted_model_only_warns_of_its_missing_texture)
{
    const char *folder = test_folder();
    test_write(folder, "m.mtl", "newmtl a\nmap_Kd gone.bmp\n");
    test_write(folder, "m.obj",
               "mtllib m.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\n"
               "#MRGB ff102030ff405060\n#MRGB ff708090\nf 1 2 3\n");
    ImportJob *job = art_job(folder, "m.obj");
    g_autoptr(GBytes) artifact = model_import(job, &(ModelSettings){.scale = 1}, NULL);
    assert_contains(job->warnings->pdata[0], "\"gone.bmp\"");
    g_autoptr(Model) model = model_load(artifact);
    assert_memory_equal(vertex_at(model->parts, 0, 1)->color, "\x70\x80\x90", 3);
}

TEST(broken_models_are_errors_that_say_why)
{
    static const char *const cases[][3] = {
        {"a.glb", "", "empty"},
        {"a.glb", "glTF\2", "cut short"},
        {"a.gltf", "{\n\"asset\": {", "a.gltf:2: the model is damaged or cut short"},
        {"a.gltf", "{\"asset\": {\"version\": \"1.0\"}}", "not glTF 2.0"},
        {"a.gltf", "{\"asset\": {\"version\": \"2.0\"}, \"extensionsRequired\": [\"EXT_x\"]}",
         "EXT_x"},
        {"a.fbx", "Kaydara FBX Binary  ", "damaged or cut short"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nl 1 2\n", "no triangles"},
        {"a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n", "damaged"},
        {"a.obj", "v 0 0 0\nv 1 nan 0\nv 0 1 0\nf 1 2 3\n", "not a finite number"},
        {"a.obj", "v 0 0 0\nv 900 0 0\nv 0 1 0\nf 1 2 3\n", "900 m across, and the limit is 512"},
        {"a.obj", "v 0 0 5000\nv 1 0 5000\nv 0 1 5000\nf 1 2 3\n", "5000 m from its origin"},
        {"a.obj", SQUARE_OBJ "f 1/1 2/2 3", "cut short in its last face"},
        {"a.blend", "BLENDER", "export it as glTF"},
    };
    const char *folder = test_folder();
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_write(folder, cases[i][0], cases[i][1]);
        assert_refused(folder, cases[i][0], cases[i][2]);
    }
    art_write_gltf(folder, "a.gltf",
                   ART_ONE_NODE
                   "'meshes': [{'primitives': [{" ART_SQUARE(", 'TEXCOORD_1': 5") "}]}]");
    assert_refused(folder, "a.gltf", "TEXCOORD_1 is stored as integers");
}

/* A bumpy, flat-shaded sheet of 800 triangles; or as many that don't touch. */
static void write_sheet(const char *folder, double gap)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int cell = 0; cell < 400; cell++) {
        for (int corner = 0; corner < 4; corner++) {
            int x = cell % 20 + (corner == 1 || corner == 2);
            int y = cell / 20 + corner / 2;
            g_string_append_printf(text, "v %d %d %f\n", x, y,
                                   sin(x * 0.4) * cos(y * 0.3) + gap * cell);
        }
        g_string_append(text, "f -4 -3 -2\nf -4 -2 -1\n");
    }
    test_write(folder, "m.obj", text->str);
}

TEST(simplifying_reaches_the_count)
{
    const char *folder = test_folder();
    for (int apart = 0; apart < 2; apart++) {
        write_sheet(folder, apart * 0.01);
        for (int most = 1; most < 800; most *= 7) {
            g_autoptr(Model) model =
                art_import_model(folder, "m.obj", &(ModelSettings){.scale = 1, .triangles = most});
            assert_in_range(model_triangle_count(model), (guint)(most + 1) / 2, (guint)most);
        }
    }
}

static void *import_again(void *job)
{
    const ImportJob *first = job;
    g_autoptr(ImportJob) own =
        import_job_new(first->root, first->files, first->path, first->source);
    return model_import(own, &(ModelSettings){.scale = 1, .triangles = 100}, NULL);
}

TEST(threads_import_the_same_bytes)
{
    const char *folder = test_folder();
    write_sheet(folder, 0);
    ImportJob *job = art_job(folder, "m.obj");
    GThread *threads[] = {g_thread_new("a", import_again, job),
                          g_thread_new("b", import_again, job)};
    g_autoptr(GBytes) first = g_thread_join(threads[0]);
    g_autoptr(GBytes) second = g_thread_join(threads[1]);
    assert_true(g_bytes_equal(first, second));
    g_autoptr(GBytes) half = g_bytes_new_from_bytes(first, 0, g_bytes_get_size(first) / 2);
    assert_null(model_load(half));
}

TEST(sample_models_have_their_size_and_keep_only_painted_textures)
{
    static const struct {
        const char *path;
        gsize triangles;
        double low[3], high[3];
        gboolean textured;
    } samples[] = {
        {"CesiumMan.glb", 4672, {-0.13, 0, -0.57}, {0.18, 1.51, 0.57}, TRUE},
        {"Fox.glb", 576, {-12.59, -0.12, -88.10}, {12.59, 78.91, 66.62}, TRUE},
        {"kaykit/barrel_large.obj", 561, {-0.9, 0, -0.9}, {0.9, 2, 0.9}, FALSE},
        {"kaykit/wall_doorway.fbx", 1068, {-2, 0, -0.5}, {2, 4, 0.5}, FALSE},
        {"kenney/character.glb", 550, {-0.6, 0, -0.32}, {0.6, 1.1, 0.31}, FALSE},
        {"ufbx/blender_279_color_sets_7400_binary.fbx", 12, {-.5, -.5, -.5}, {.5, .5, .5}, FALSE},
    };
    const char *folder = test_path(test_assets(), "models");
    for (guint i = 0; i < G_N_ELEMENTS(samples); i++) {
        const double *low = samples[i].low;
        const double *high = samples[i].high;
        g_autoptr(Model) model = art_import_model(folder, samples[i].path, NULL);
        assert_int_equal(model_triangle_count(model), samples[i].triangles);
        assert_bounds(model, triple(low[0], low[1], low[2]), triple(high[0], high[1], high[2]));
        assert_int_equal(model->part_count, 1);
        assert_int_equal(model->parts->texture != NULL, samples[i].textured);
    }
}

TEST(a_simplified_knight_keeps_its_body_and_the_names_of_its_bones)
{
    g_autoptr(Model) model =
        art_import_model(test_path(test_assets(), "models/kaykit"), "Knight.glb",
                         &(ModelSettings){.scale = 1, .triangles = 1000});
    const Bounds whole = model_bounds(model);
    for (guint most = 80; most < 1000; most *= 2) {
        g_autoptr(Model) simple = model_simplify(model, most);
        const Bounds left = model_bounds(simple);
        assert_in_range(model_triangle_count(simple), most / 2, most);
        assert_true(left.high.axis[1] - left.low.axis[1] >
                    0.7 * (whole.high.axis[1] - whole.low.axis[1]));
        assert_null(simple->skeleton.bone_names[simple->skeleton.bone_count]);
    }
}

TEST(a_material_that_its_library_lacks_is_warned_of)
{
    const char *folder = test_folder();
    test_write(folder, "m.mtl", "newmtl Red\nKd 1 0 0\n");
    test_write(folder, "m.obj",
               "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"
               "usemtl Red\nf 1 2 3\nusemtl Blue\nf 1 2 3\nusemtl None\nf 1 2 3\n");
    ImportJob *job = art_job(folder, "m.obj");
    g_autoptr(GBytes) artifact = model_import(job, &(ModelSettings){.scale = 1}, NULL);
    assert_non_null(artifact);
    assert_int_equal(job->warnings->len, 1);
    assert_contains(job->warnings->pdata[0], "its material \"Blue\" is not in its .mtl file");

    test_write(folder, "m.mtl", "# no materials\n");
    job = art_job(folder, "m.obj");
    g_bytes_unref(model_import(job, &(ModelSettings){.scale = 1}, NULL));
    assert_int_equal(job->warnings->len, 2);
}

TEST(gltf_with_a_mark_and_any_spelling_of_numbers_reads_like_a_clean_one)
{
    const char *folder = test_folder();
    art_write_picture(folder, "t.png", 8, 8, art_quarters);
    art_write_gltf(folder, "clean.gltf",
                   ART_ONE_SQUARE TEXTURED("", "")
                       TEXTURE("t.png") ", 'extras': {'id': 18446744073709551615}");
    g_autoptr(GBytes) clean = test_read(folder, "clean.gltf");
    g_autoptr(GRegex) whole = g_regex_new("[ \\[]\\d+(?=[,}\\]])", 0, 0, NULL);
    g_autofree char *pointed =
        g_regex_replace(whole, g_bytes_get_data(clean, NULL), -1, 0, "\\0.0", 0, NULL);
    assert_contains(pointed, "5126.0");
    test_write(folder, "saved.gltf", test_keep(g_strconcat("\xEF\xBB\xBF", pointed, NULL)));
    g_autoptr(Model) expected = art_import_model(folder, "clean.gltf", NULL);
    g_autoptr(Model) model = art_import_model(folder, "saved.gltf", NULL);
    assert_true(g_variant_equal(model->artifact, expected->artifact));
}

TEST(escapes_in_a_folders_name_tell_textures_of_one_name_apart)
{
    const char *folder = test_folder();
    art_write_picture(folder, "Set A/t.png", 8, 8, art_quarters);
    art_write_picture(folder, "Set B/t.png", 8, 8, art_quarters);
    art_write_gltf(folder, "m.gltf", ART_ONE_SQUARE TEXTURED("", "") TEXTURE("Set%20B/t.png"));
    g_autoptr(Model) model = art_import_model(folder, "m.gltf", NULL);
    assert_string_equal(model->parts->texture, "Set B/t.png");
}

TEST(obj_or_mtl_that_is_not_all_text_is_not_read_in_part)
{
    static const char unfinished[] = SQUARE_OBJ "\0\0\0\0";
    static const char wide[] = "\xFF\xFEn\0e\0w\0";
    const char *folder = test_folder();
    test_write_bytes(folder, "a.obj", test_keep(g_bytes_new(unfinished, sizeof unfinished)));
    assert_refused(folder, "a.obj", "UTF-16, or damaged");
    static const char sculpted[] = SQUARE_OBJ "\n\0\n";
    test_write_bytes(folder, "a.obj", test_keep(g_bytes_new(sculpted, sizeof sculpted - 1)));
    model_free(art_import_model(folder, "a.obj", NULL));
    test_write(folder, "b.obj", "mtllib b.mtl\nusemtl a\n" SQUARE_OBJ);
    test_write_bytes(folder, "b.mtl", test_keep(g_bytes_new(wide, sizeof wide)));
    assert_refused(folder, "b.obj", "b.mtl is UTF-16, or damaged");
}

/* Two faces that bend by 90 degrees at X = 0, and by 28 with a third at X = 1. Returns the normals
 * of the middle face's corners at those two edges. */
static void bent_normals(const char *smoothing, double angle, Triple normals[2])
{
    const char *folder = test_folder();
    test_write_json(
        folder, "m.obj",
        "v 0 -1 0\nv 0 -1 1\nv 0 0 0\nv 0 0 1\nv 1 0 0\nv 1 0 1\nv 1.88 -0.47 0\nv 1.88 -0.47 1\n"
        "%s\nf 3 4 6 5\nf 1 2 4 3\nf 5 6 8 7\n",
        smoothing);
    g_autoptr(Model) model =
        art_import_model(folder, "m.obj", &(ModelSettings){.scale = 1, .smooth_angle = angle});
    for (const ModelVertex *at = model->parts->vertices;
         at < model->parts->vertices + model->parts->vertex_count; at++) {
        if (at->position[1] == 0 && at->normal[1] >= normals[at->position[0] > 0].y) {
            normals[at->position[0] > 0] = triple_from_floats(at->normal);
        }
    }
}

TEST(smoothing_groups_and_the_setting_make_normals_across_shallow_edges)
{
    static const struct {
        const char *smoothing;
        double angle;
        gboolean smooth[2];
    } cases[] = {
        {"", 0, {FALSE, FALSE}},  {"s off", 0, {FALSE, FALSE}}, {"s 1", 0, {FALSE, TRUE}},
        {"", 20, {FALSE, FALSE}}, {"", 30, {FALSE, TRUE}},      {"s 1", 100, {TRUE, TRUE}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Triple normals[2] = {triple(0, 0, 0), triple(0, 0, 0)};
        bent_normals(cases[i].smoothing, cases[i].angle, normals);
        assert_int_equal(normals[0].x < -0.1, cases[i].smooth[0]);
        assert_int_equal(normals[1].x > 0.1, cases[i].smooth[1]);
        assert_near(triple_length(normals[1]), 1, 1e-5);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_are_merged_with_their_transforms_and_the_scale),
        cmocka_unit_test(mirrored_node_keeps_its_front_and_its_normals),
        cmocka_unit_test(skinned_mesh_follows_its_joints_and_not_its_node),
        cmocka_unit_test(fbx_units_and_axes_become_metres_with_y_up),
        cmocka_unit_test(gltf_colours_are_linear_and_obj_colours_are_not),
        cmocka_unit_test(each_material_makes_a_part_in_its_style),
        cmocka_unit_test(texture_transform_and_wrap_modes_are_read),
        cmocka_unit_test(texture_reads_the_uv_set_that_it_names),
        cmocka_unit_test(outside_texture_is_named_by_its_project_path_however_it_was_written),
        cmocka_unit_test(obj_with_a_mark_indents_and_windows_line_ends_reads_like_a_clean_one),
        cmocka_unit_test(mtl_options_move_scale_and_clamp_the_texture),
        cmocka_unit_test(embedded_texture_is_compiled_into_the_model),
        cmocka_unit_test(alpha_mode_decides_what_a_textures_alpha_means),
        cmocka_unit_test(faces_on_swatches_trade_the_texture_for_exact_colours),
        cmocka_unit_test(missing_files_are_errors_that_name_them),
        cmocka_unit_test(painted_model_only_warns_of_its_missing_texture),
        cmocka_unit_test(broken_models_are_errors_that_say_why),
        cmocka_unit_test(simplifying_reaches_the_count),
        cmocka_unit_test(threads_import_the_same_bytes),
        cmocka_unit_test(sample_models_have_their_size_and_keep_only_painted_textures),
        cmocka_unit_test(a_simplified_knight_keeps_its_body_and_the_names_of_its_bones),
        cmocka_unit_test(a_material_that_its_library_lacks_is_warned_of),
        cmocka_unit_test(gltf_with_a_mark_and_any_spelling_of_numbers_reads_like_a_clean_one),
        cmocka_unit_test(escapes_in_a_folders_name_tell_textures_of_one_name_apart),
        cmocka_unit_test(obj_or_mtl_that_is_not_all_text_is_not_read_in_part),
        cmocka_unit_test(smoothing_groups_and_the_setting_make_normals_across_shallow_edges),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
