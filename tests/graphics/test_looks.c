/* What models, pictures and materials look like on the console. */
#include "support/stage.h"

#define TEXTURED(picture)                                                                          \
    "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}],"                 \
    "'textures': [{'source': 0}], 'images': [{'uri': '" picture "'}]"

/* A square 4 m across whose UVs run from 0 to `repeats`, down and to the right. */
static void write_tiled(const char *project, const char *name, const char *picture, int repeats,
                        int wrap)
{
    g_autofree char *path = g_strdup_printf("Assets/%s.gltf", name);
    g_autofree char *members =
        g_strdup_printf("'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0, 'scale': [2, 2, 2]}],"
                        "'meshes': [{'primitives': [{'material': 0, " ART_SQUARE(
                            "") "}]}],"
                                "'extensionsUsed': ['KHR_texture_transform'], 'materials': "
                                "[{'pbrMetallicRoughness': "
                                "{'baseColorTexture': {'index': 0, 'extensions': "
                                "{'KHR_texture_transform': {'scale': [%d, %d]}}}}}],"
                                "'samplers': [{'wrapS': %d, 'wrapT': %d}], 'textures': [{'source': "
                                "0, 'sampler': 0}],"
                                "'images': [{'uri': '%s'}]",
                        repeats, repeats, wrap, wrap, picture);
    art_write_gltf(project, path, members);
}

enum { GLTF_REPEAT = 10497, GLTF_MIRROR = 33648, GLTF_CLAMP = 33071 };

TEST(textures_repeat_mirror_and_clamp)
{
    static const struct {
        const char *name, *picture;
        int wrap;
        const char *halves; /* which half of the picture each eighth of the square shows */
    } cases[] = {
        {"window", "quarters.png", GLTF_REPEAT, "01010101"},
        {"wide", "wide.png", GLTF_REPEAT, "01010101"},
        {"odd", "odd.png", GLTF_REPEAT, "01010101"},
        {"tiny", "tiny.png", GLTF_REPEAT, "01010101"},
        {"mirror", "quarters.png", GLTF_MIRROR, "01100110"},
        {"clamp", "quarters.png", GLTF_CLAMP, "01111111"},
    };
    const char *project = stage_project(
        FRONT_CAMERA OBJECT(AT(-5, 3), MESH("window.gltf")) OBJECT(AT(0, 3), MESH("wide.gltf"))
            OBJECT(AT(5, 3), MESH("odd.gltf")) OBJECT(AT(-5, -3), MESH("tiny.gltf"))
                OBJECT(AT(0, -3), MESH("mirror.gltf")) OBJECT(AT(5, -3), MESH("clamp.gltf")));
    art_write_picture(project, "Assets/wide.png", 128, 256, art_quarters);
    art_write_picture(project, "Assets/odd.png", 50, 38, art_quarters);
    art_write_picture(project, "Assets/tiny.png", 2, 2, art_quarters);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        write_tiled(project, cases[i].name, cases[i].picture, 4, cases[i].wrap);
    }
    const TestGame *game = test_both(project, 0);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        for (guint cell = 0; cell < 64; cell++) {
            guint row = cell / 8;
            guint32 color =
                art_quarters(cases[i].halves[cell % 8] == '1', cases[i].halves[row] == '1', 2, 2);
            assert_at(game, i % 3 * 5.0 - 6.75 + cell % 8 * 0.5, (i < 3 ? 4.75 : -1.25) - row * 0.5,
                      color >> 8);
        }
    }
    int painted = test_count_pixels(game, RED) + test_count_pixels(game, GREEN) +
                  test_count_pixels(game, BLUE) + test_count_pixels(game, YELLOW);
    assert_int_equal(painted, 6 * 80 * 80);
}

TEST(floor_of_a_hundred_metres_repeats_fifty_times_without_cracks)
{
    const char *project =
        stage_project("{'name': 'Camera', 'position': [0.5, 3, 0.5], 'rotation': [-50, 0, 0], "
                      "'components': {'Camera': {}}}" OBJECT(
                          "'rotation': [-90, 0, 0], 'scale': [25, 25, 25]", MESH("floor.gltf")));
    write_tiled(project, "floor", "floor.png", 50, GLTF_REPEAT);
    for (guint size = 64; size <= 256; size *= 4) {
        art_write_picture(project, "Assets/floor.png", size, size, art_quarters);
        const TestGame *game = test_both(project, 0);
        assert_int_equal(test_stat(game, "triangles_dropped"), 0);
        assert_int_equal(test_count_pixels(game, BACKGROUND), 0);
        /* The middles of the squares of one metre that lie ahead. */
        double focal = 120 / tan(G_PI / 6);
        double pitch = 50 * G_PI / 180;
        for (guint ahead = 1; ahead <= 6; ahead++) {
            double depth = ahead * cos(pitch) + 3 * sin(pitch);
            int y = (int)(120 - focal * (ahead * sin(pitch) - 3 * cos(pitch)) / depth);
            assert_pixel(game, 160, y, ahead % 2 == 1 ? BLUE : RED);
            assert_pixel(game, 160 + (int)(focal / depth), y, ahead % 2 == 1 ? YELLOW : GREEN);
        }
    }
}

TEST(mirrored_node_shows_its_front_and_only_two_sided_faces_show_their_backs)
{
    const char *project = stage_project(
        FRONT_CAMERA OBJECT(AT(-5, 0), MESH("mirrored.gltf"))
            OBJECT(AT(0, 0) ", 'rotation': [0, 180, 0]", MESH("square.gltf"))
                OBJECT(AT(5, 0) ", 'rotation': [0, 180, 0]", SQUARE("both"))
                    OBJECT(AT(5, 3) ", 'rotation': [0, 180, 0]", MESH("double.gltf")));
    art_write_gltf(project, "Assets/mirrored.gltf",
                   "'scenes': [{'nodes': [0]}], 'nodes': [{'mesh': 0, 'scale': [-1, 1, 1]}],"
                   "'meshes': [{'primitives': [{'material': 0, " ART_SQUARE("") "}]}], " TEXTURED(
                       "quarters.png"));
    art_write_gltf(project, "Assets/double.gltf",
                   ART_ONE_SQUARE "'materials': [{'doubleSided': true}]");
    stage_write_material(project, "both", "'twoSided': true");
    const TestGame *game = test_both(project, 0);
    assert_at(game, -5.5, 0.5, GREEN);
    assert_at(game, -4.5, -0.5, BLUE);
    assert_at(game, 0, 0, BACKGROUND);
    assert_at(game, 5, 0, WHITE);
    assert_at(game, 5, 3, WHITE);
}

TEST(two_sided_box_is_drawn_once_from_outside_and_seen_from_within)
{
    const char *places[] = {"'scale': [1, 1, 1]", "'scale': [4, 4, 9], 'rotation': [0, 20, 0]"};
    for (int within = 0; within < 2; within++) {
        g_autofree char *objects = g_strdup_printf(
            FRONT_CAMERA OBJECT("%s", MESH("box.obj") ", 'material': 'Assets/both.mat'"),
            places[within]);
        const char *project = stage_project(objects);
        test_write(
            project, "Assets/box.obj",
            "v -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\nv -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\n"
            "f 1 2 3 4\nf 8 7 6 5\nf 2 6 7 3\nf 5 1 4 8\nf 4 3 7 8\nf 5 6 2 1\n");
        stage_write_material(project, "both", "'twoSided': true");
        const TestGame *game = test_both(project, 0);
        assert_int_equal(test_count_pixels(game, WHITE), within ? 320 * 240 : 48 * 48);
        assert_true(within || test_stat(game, "triangles_drawn") == 2);
    }
}

TEST(poster_stays_on_top_of_its_wall)
{
    const char *project =
        stage_project(FRONT_CAMERA OBJECT("'rotation': [0, 30, 0]", MESH("wall.obj")));
    test_write(
        project, "Assets/wall.obj",
        "v -3 -2 0 1 1 1\nv 3 -2 0 1 1 1\nv 3 2 0 1 1 1\nv -3 2 0 1 1 1\nf 1 2 3 4\n"
        "v 1 -.5 .01 1 0 0\nv 2 -.5 .01 1 0 0\nv 2 .5 .01 1 0 0\nv 1 .5 .01 1 0 0\nf 5 6 7 8\n");
    assert_in_range(test_count_pixels(test_both(project, 0), RED), 200, 260);
}

TEST(details_stay_on_a_plate_that_lies_over_smaller_faces)
{
    static const char *const turns[] = {"0, 40", "0, -40", "40, 0", "-40, 0"};
    for (size_t i = 0; i < G_N_ELEMENTS(turns); i++) {
        g_autofree char *objects =
            g_strdup_printf(FRONT_CAMERA OBJECT("'rotation': [%s, 0]", MESH("face.obj")), turns[i]);
        const char *project = stage_project(objects);
        test_write(
            project, "Assets/face.obj",
            "v -2 -2 0 0 0 1\nv 2 -2 0 0 0 1\nv 2 0 0 0 0 1\nv -2 0 0 0 0 1\nf 1 2 3 4\n"
            "v 2 2 0 0 0 1\nv -2 2 0 0 0 1\nf 4 3 5 6\n"
            "v -2 -1.2 .02 1 1 1\nv 2 -1.2 .02 1 1 1\nv 2 1.2 .02 1 1 1\nv -2 1.2 .02 1 1 1\n"
            "f 7 8 9 10\n"
            "v 1 .3 .04 1 0 0\nv 1.7 .3 .04 1 0 0\nv 1.7 1 .04 1 0 0\nv 1 1 .04 1 0 0\n"
            "f 11 12 13 14\n");
        const TestGame *game = test_play(project, 0);
        assert_true(test_count_pixels(game, RED) > 40);
        assert_true(test_count_pixels(game, 0xFFFFFF) > test_count_pixels(game, 0x0000FF));
    }
}

/* Black above a cut-out, beside white. */
static guint32 black_hole_white(guint x, guint y, guint width, guint height)
{
    return x >= width / 2 ? 0xFFFFFFFF : y < height / 2 ? 0x000000FF : 0xFF00FF00;
}

TEST(black_is_opaque_and_low_alpha_is_cut_out_at_every_depth)
{
    static const char *const depths[] = {"4", "8", "15"};
    const char *project = stage_project(FRONT_CAMERA OBJECT(AT(-3, 0), SQUARE("4")) OBJECT(
        AT(0, 0), SQUARE("8")) OBJECT(AT(3, 0), SQUARE("15")));
    for (int i = 0; i < 3; i++) {
        g_autofree char *path = g_strdup_printf("Assets/%s.png", depths[i]);
        g_autofree char *meta = g_strconcat(path, ".meta", NULL);
        g_autofree char *members = g_strdup_printf("'texture': '%s'", path);
        art_write_picture(project, path, 300, 300, black_hole_white);
        test_write_json(project, meta, "{'settings': {'depth': '%s'}}", depths[i]);
        stage_write_material(project, depths[i], members);
    }
    const TestGame *game = test_both(project, 0);
    for (int x = -3; x <= 3; x += 3) {
        assert_at(game, x - 0.5, 0.5, 0x000000);
        assert_at(game, x - 0.5, -0.5, BACKGROUND);
        assert_at(game, x + 0.5, 0, WHITE);
    }
}

/* Swatches of two pixels, which scaling to a page would lose. */
static guint32 fine_swatches(guint x, G_GNUC_UNUSED guint y, G_GNUC_UNUSED guint width,
                             G_GNUC_UNUSED guint height)
{
    return x / 2 == 100 ? 0xE08020FF : x / 2 == 101 ? 0x20A0C0FF : 0xFF00FFFF;
}

TEST(swatches_vertex_colours_and_several_materials_keep_their_colours)
{
    const char *project = stage_project(FRONT_CAMERA OBJECT(AT(0, 0), MESH("kit.obj"))
                                            OBJECT(AT(-5, 0), MESH("painted.gltf")));
    art_write_picture(project, "Assets/atlas.png", 2048, 4, fine_swatches);
    test_write(project, "Assets/kit.mtl",
               "newmtl atlas\nmap_Kd atlas.png\nnewmtl plain\nKd 0.5 0 1\n"
               "newmtl picture\nmap_Kd quarters.png\n");
    test_write(project, "Assets/kit.obj",
               "mtllib kit.mtl\nv 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv -2 2 0\nv -2 0 0\nv -2 -2 "
               "0\nv 0 -2 0\n"
               "v 2 -2 0\nvt 0.0981 0.5\nvt 0.0991 0.5\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n"
               "usemtl atlas\nf 1/1 2/1 3/1 4/1\nf 6/2 1/2 4/2 5/2\nusemtl plain\nf 7 8 1 6\n"
               "usemtl picture\nf 8/3 9/4 2/5 1/6\n");
    art_write_gltf(project, "Assets/painted.gltf",
                   ART_ONE_NODE "'meshes': [{'primitives': [{" ART_SQUARE(", 'COLOR_0': 4") "}]}]");
    const TestGame *game = test_both(project, 0);
    assert_at(game, 1, 1, 0xE08020);
    assert_at(game, -1, 1, 0x20A0C0);
    assert_at(game, -1, -1, 0x8000FF);
    assert_at(game, 0.5, -0.5, RED);
    assert_at(game, 1.5, -1.5, YELLOW);
    assert_at(game, -5, 0, 0xBC7C00);
}

TEST(tint_multiplies_and_unlit_ignores_the_lights)
{
    const char *project = stage_project(
        FRONT_CAMERA
        ",{'name': 'Dusk', 'components': {'Light': {'type': 'ambient', 'intensity': 0.5}}}" OBJECT(
            AT(-3, 0), SQUARE("plain")) OBJECT(AT(0, 0), SQUARE("picture"))
            OBJECT(AT(3, 0), SQUARE("lit")));
    stage_write_material(project, "plain", "'tint': [1, 0.5, 0.25], 'unlit': true");
    stage_write_material(
        project, "picture",
        "'tint': [0.25, 0.75, 1], 'unlit': true, 'texture': 'Assets/quarters.png'");
    stage_write_material(project, "lit", "'tint': [1, 0.5, 0.25]");
    const TestGame *game = test_both(project, 0);
    assert_at(game, -3, 0, 0xFF8040);
    assert_at(game, 0.5, -0.5, 0x40C000);
    assert_at(game, 3, 0, 0x804020);
}

TEST(each_blend_mode_mixes_plain_and_textured_faces)
{
    static const struct {
        const char *mode;
        guint32 with_orange, with_black;
    } modes[] = {
        {"average", 0x805040, 0x203040},
        {"add", 0xFFA080, BACKGROUND},
        {"subtract", 0x002080, BACKGROUND},
        {"addQuarter", 0x707080, BACKGROUND},
    };
    g_autoptr(GString) objects = g_string_new(FRONT_CAMERA);
    for (int i = 0; i < 8; i++) {
        g_string_append_printf(objects, OBJECT("'position': [%d, %d, 0]", SQUARE("%c")),
                               i / 2 * 3 - 4, i % 2 * 3, 'a' + i);
    }
    const char *project = stage_project(objects->str);
    art_write_picture(project, "Assets/t.png", 32, 32, black_hole_white);
    for (int i = 0; i < 8; i++) {
        g_autofree char *members =
            g_strdup_printf("'blend': '%s', 'tint': [0.75, 0.25, 0]%s", modes[i / 2].mode,
                            i % 2 == 1 ? ", 'texture': 'Assets/t.png'" : "");
        stage_write_material(project, (char[]){(char)('a' + i), '\0'}, members);
    }
    const TestGame *game = test_both(project, 0);
    for (int i = 0; i < 4; i++) {
        int x = 3 * i - 4;
        assert_at(game, x, 0, modes[i].with_orange);
        assert_at(game, x + 0.5, 3, modes[i].with_orange);
        assert_at(game, x - 0.5, 3.5, modes[i].with_black);
        assert_at(game, x - 0.5, 2.5, BACKGROUND);
    }
}

static int count_covered(const TestGame *game, double x, double y)
{
    int count = 0;
    for (int i = 0; i < 40 * 40; i++) {
        guint32 color = test_pixel(game, (int)(140 + STAGE_PIXELS * x) + i % 40,
                                   (int)(100 - STAGE_PIXELS * y) + i / 40);
        count += test_color_near(color, BACKGROUND) ? 0 : 1;
    }
    return count;
}

/* Copies every file of a folder of samples, and returns their paths from there. */
static GPtrArray *copy_samples(const char *project, const char *folder, const char *any_file)
{
    const ImportJob *job = art_job(test_path(test_assets(), folder), any_file);
    for (guint i = 0; i < job->files->len; i++) {
        g_autoptr(GBytes) bytes = test_read(job->root, job->files->pdata[i]);
        test_write_bytes(test_path(project, "Assets"), job->files->pdata[i], bytes);
    }
    return g_ptr_array_ref(job->files);
}

/* Of eight cells across. */
static double cell_x(guint cell)
{
    return cell % 8 * 2.0 - 7;
}

static double cell_y(guint cell)
{
    guint row = cell / 8;
    return 3 - row * 2.0;
}

static void add_fitted_model(GString *objects, const char *project, const char *path, guint cell)
{
    g_autoptr(Model) model = art_import_model(test_path(project, "Assets"), path, NULL);
    Bounds bounds = model_bounds(model);
    double scale = 1.6 / bounds_longest_side(bounds);
    Triple shift = triple_scale(bounds_middle(bounds), -scale);
    g_string_append_printf(
        objects, OBJECT("'position': [%f, %f, %f], 'scale': [%f, %f, %f]", MESH("%s")),
        cell_x(cell) + shift.x, cell_y(cell) + shift.y, shift.z, scale, scale, scale, path);
}

/* From afar, so that each stays within its cell. */
static void assert_cells_show(const char *project, const char *objects, guint cells)
{
    stage_write_scene(
        project,
        "{'name': 'Camera', 'position': [0, 0, 34.03], 'components': {'Camera': {'fov': 20}}}",
        objects);
    const TestGame *game = test_both(project, 0);
    assert_int_equal(test_stat(game, "triangles_dropped"), 0);
    for (guint cell = 0; cell < cells; cell++) {
        assert_in_range(count_covered(game, cell_x(cell), cell_y(cell)), 30, 40 * 40 - 1);
    }
}

TEST(every_sample_model_shows_with_default_settings)
{
    const char *project = stage_project("");
    g_autoptr(GPtrArray) files = copy_samples(project, "models", "Fox.glb");
    g_autoptr(GString) objects = g_string_new(NULL);
    guint cells = 0;
    for (guint i = 0; i < files->len; i++) {
        if (g_regex_match_simple("\\.(gltf|glb|obj|fbx)$", files->pdata[i], 0, 0)) {
            add_fitted_model(objects, project, files->pdata[i], cells++);
        }
    }
    assert_true(cells >= 17);
    assert_cells_show(project, objects->str, cells);
}

TEST(every_sample_picture_shows_with_default_settings)
{
    const char *project = stage_project("");
    g_autoptr(GPtrArray) files = copy_samples(project, "textures", "rgba16.png");
    g_autoptr(GString) objects = g_string_new(NULL);
    for (guint i = 0; i < files->len; i++) {
        const char *name = files->pdata[i];
        g_autofree char *members = g_strdup_printf("'texture': 'Assets/%s'", name);
        stage_write_material(project, name, members);
        g_string_append_printf(
            objects, OBJECT("'position': [%f, %f, 0], 'scale': [0.9, 0.9, 0.9]", SQUARE("%s")),
            cell_x(i), cell_y(i), name);
    }
    assert_cells_show(project, objects->str, files->len);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_repeat_mirror_and_clamp),
        cmocka_unit_test(floor_of_a_hundred_metres_repeats_fifty_times_without_cracks),
        cmocka_unit_test(mirrored_node_shows_its_front_and_only_two_sided_faces_show_their_backs),
        cmocka_unit_test(two_sided_box_is_drawn_once_from_outside_and_seen_from_within),
        cmocka_unit_test(poster_stays_on_top_of_its_wall),
        cmocka_unit_test(details_stay_on_a_plate_that_lies_over_smaller_faces),
        cmocka_unit_test(black_is_opaque_and_low_alpha_is_cut_out_at_every_depth),
        cmocka_unit_test(swatches_vertex_colours_and_several_materials_keep_their_colours),
        cmocka_unit_test(tint_multiplies_and_unlit_ignores_the_lights),
        cmocka_unit_test(each_blend_mode_mixes_plain_and_textured_faces),
        cmocka_unit_test(every_sample_model_shows_with_default_settings),
        cmocka_unit_test(every_sample_picture_shows_with_default_settings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
