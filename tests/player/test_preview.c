/* What the Scene view draws, picks and drags, with no window. */
#include <stdio.h>

#include "engine/game.h"
#include "engine/render/card.h"
#include "player/preview/gizmo.h"
#include "player/preview/pick.h"
#include "player/preview/portrait.h"
#include "player/preview/sketch.h"
#include "support/art.h"
#include "support/game.h"

enum { WIDTH = 800, HEIGHT = 450 };
enum { RED = 0xFF0000, MAGENTA = 0xFF00FF, PLAIN_GREY = 0xB2B2B2, OUTLINE = 0xFF8A1F };

#define CUBE "'components': {'MeshRenderer': {'mesh': 'Builtin/Cube', 'material': 'red.mat'}}"

/* AddressSanitizer's, for which GCC has no header. */
// NOLINTNEXTLINE(bugprone-reserved-identifier)
size_t __sanitizer_get_current_allocated_bytes(void);

static const Eye ahead = {.distance = 5};
static const char *project;
static Stock *stock;
static Painter *painter;
static Frame frame;

static Stock *load_stock(const char *folder)
{
    g_autoptr(Report) report = report_new(NULL, NULL);
    g_autoptr(Build) build = pipeline_load(folder, NULL, report);
    return stock_new(build);
}

static int set_up(G_GNUC_UNUSED void **state)
{
    project = test_path(test_folder(), "Game");
    test_command(TRIGON_COMMAND, "new", project, NULL);
    test_write_json(project, "Assets/red.mat", "{'tint': [1, 0, 0]}");
    test_write_json(project, "Assets/pair.prefab",
                    "{" CUBE ", 'children': [{'position': [2, 0, 0], " CUBE "}]}");
    test_write(project, "Assets/bad.glb", "not a model");
    stock = load_stock(project);
    painter = painter_new();
    /* The stock keeps it as broken; the game that one test plays must build. */
    return remove(test_path(project, "Assets/bad.glb"));
}

static int tear_down(G_GNUC_UNUSED void **state)
{
    frame_clear(&frame);
    painter_free(painter);
    stock_unref(stock);
    return 0;
}

static Preview *compile_with(Stock *own, const char *objects)
{
    g_autofree char *text = g_strdelimit(g_strdup_printf("{'objects': [%s]}", objects), "'", '"');
    json_t *scene = json_loads(text, 0, NULL);
    assert_non_null(scene);
    return preview_new(own, scene, (PreviewOptions){0});
}

static Lens draw(Preview *preview, const Eye *eye)
{
    Lens lens = eye_lens(eye, WIDTH, HEIGHT, true);
    painter_draw(painter, preview, &lens, &frame);
    return lens;
}

static guint32 color_at(Pixel pixel)
{
    return frame.pixels[(int)pixel.y * frame.width + (int)pixel.x] & 0xFFFFFF;
}

static guint32 color_of(const Lens *lens, Triple point)
{
    return color_at(lens_project(lens, point));
}

static void assert_triple(Triple actual, Triple expected)
{
    if (triple_distance(actual, expected) > 0.002) {
        fail_msg("(%g, %g, %g) is not (%g, %g, %g)", actual.x, actual.y, actual.z, expected.x,
                 expected.y, expected.z);
    }
}

TEST(at_the_consoles_resolution_it_is_the_games_own_picture)
{
    test_write_json(
        project, "Assets/Main.scene",
        "{'background': [0.2, 0.4, 0.6], 'objects': ["
        "{'position': [0, 1, 3], 'components': {'Camera': {}}},"
        "{'rotation': [-50, 30, 0], 'components': {'Light': {}}},"
        "{'components': {'MeshRenderer': {'mesh': 'Builtin/Plane', 'material': 'grass.png'}}},"
        "{'position': [0, 0.5, 0], 'rotation': [0, 30, 0],"
        " 'components': {'MeshRenderer': {'mesh': 'cube.obj', 'material': 'crate.png'}}}]}");
    const TestGame *game = test_play(project, 0);
    g_autoptr(Document) scene = document_load(project, "Assets/Main.scene", NULL);
    g_autoptr(Preview) preview = preview_new(stock, json_incref(scene->root), (PreviewOptions){0});
    const Lens lens = lens_of_camera(&preview->parts[0].pose,
                                     preview->parts[0].components[COMPONENT_CAMERA], 320, 240);
    painter_draw(painter, preview, &lens, &frame);
    for (int i = 0; i < 320 * 240; i++) {
        assert_int_equal(frame.pixels[i] & 0xFFFFFF, test_pixel(game, i % 320, i / 320));
    }
}

/* One of the console's pixels is 2.5 of these. The wall is large enough to be subdivided. */
TEST(sharp_edges_lie_where_the_lens_says)
{
    g_autoptr(Preview) preview = compile_with(stock, "{'scale': [1, 1, 0.01], " CUBE "}");
    for (int i = 0; i < 16; i++) {
        double edge = -0.5 + i * 0.0037;
        double size = i % 2 == 0 ? 1 : 40;
        preview_move(preview, 0,
                     &(Transform){.position = triple(edge + size / 2, 0, 0),
                                  .scale = triple(size, size, 0.001)});
        Lens lens = draw(preview, &ahead);
        Pixel expected = lens_project(&lens, triple(edge, 0, 0));
        int x = 0;
        while (x < WIDTH && color_at((Pixel){x, expected.y}) == 0) {
            x++;
        }
        assert_float_equal(x, expected.x, 0.8);
    }
}

TEST(moving_a_parent_moves_what_is_drawn_and_picked)
{
    g_autoptr(Preview) preview = compile_with(stock, "{'prefab': 'pair.prefab', 'static': true}");
    preview_move(preview, 0, &(Transform){triple(0, -1, 0), triple(0, 0, 90), triple(1, 1, 1)});
    Lens lens = draw(preview, &ahead);
    assert_true(test_color_near(color_of(&lens, triple(0, 1, 0)), RED));
    assert_int_equal(color_of(&lens, triple(2, 0, 0)), 0);
    PickHit hit = pick_surface(preview, &lens, lens_project(&lens, triple(0.2, 1, 0.5)), NULL);
    assert_int_equal(hit.part, 1);
    assert_triple(hit.point, triple(0.2, 1, 0.5));
    Bounds bounds = pick_all_bounds(preview, &lens);
    assert_triple(bounds.low, triple(-0.5, -1.5, -0.5));
    assert_triple(bounds.high, triple(0.5, 1.5, 0.5));
}

#define LIT_LEVEL(sun, lamp, block)                                                                \
    "{'rotation': " sun ", 'static': true, 'components': {'Light': {'intensity': 0.4}}},"          \
    "{'position': " lamp                                                                           \
    ", 'static': true, 'components': {'Light': {'type': 'point', 'range': 6}}},"                   \
    "{'position': " block ", 'static': true, " CUBE "},"                                           \
    "{'position': [-2, 0, 0], 'static': true, 'components': {'MeshRenderer': {'mesh': "            \
    "'Builtin/Sphere'}}}"

TEST(moving_lights_and_static_objects_gives_what_compiling_again_would)
{
    g_autoptr(Preview) fresh =
        compile_with(stock, LIT_LEVEL("[-30, 60, 0]", "[0, 1, 2]", "[2, 0, 0]"));
    draw(fresh, &ahead);
    g_autofree guint32 *expected = g_memdup2(frame.pixels, WIDTH * HEIGHT * sizeof *frame.pixels);
    g_autoptr(Preview) moved =
        compile_with(stock, LIT_LEVEL("[0, 0, 0]", "[0, 40, 0]", "[300, 0, 0]"));
    for (int part = 2; part >= 0; part--) {
        draw(moved, &ahead);
        preview_move(moved, part, &fresh->parts[part].transform);
    }
    draw(moved, &ahead);
    assert_memory_equal(frame.pixels, expected, WIDTH * HEIGHT * sizeof *frame.pixels);
}

TEST(the_2d_world_is_drawn_beyond_one_screen_with_what_its_maps_place)
{
    g_autoptr(Preview) preview = compile_with(
        stock,
        "{'components': {'TileMap': {'picture': 'grass.png', 'rows': ['#.p'], 'legend': ["
        "  {'key': '#', 'tile': 0, 'solid': true}, {'key': 'p', 'prefab': 'pair.prefab'}]}}},"
        "{'position': [50, 20, 0], 'components': {'Sprite': {'picture': 'crate.png'}}}");
    const Eye eye = {.pivot = triple(25, 10, 0), .distance = 40, .flat = true};
    Lens lens = draw(preview, &eye);
    int sprite = g_array_index(preview->object_parts, int, 1);
    assert_int_equal(sprite, preview->count - 1);
    assert_int_equal(preview->parts[sprite - 1].object, 0);
    Bounds bounds = bounds_empty();
    pick_bounds(preview, sprite, &lens, &bounds);
    for (int i = 0; i < 4; i++) {
        Triple inside = triple_mix(bounds_middle(bounds), bounds_corner(bounds, i), 0.9);
        assert_int_not_equal(color_of(&lens, inside), 0);
        assert_int_equal(color_of(&lens, triple_mix(bounds_middle(bounds), inside, 1.25)), 0);
        assert_int_equal(pick_part(preview, &lens, lens_project(&lens, inside), true), sprite);
    }
    assert_int_not_equal(color_of(&lens, triple(0.5, 0.5, 0)), 0);
}

TEST(what_is_broken_is_magenta_and_the_rest_is_drawn)
{
    g_autoptr(Preview) preview = compile_with(
        stock, "{'position': [-2, 0, 0], 'components': {'MeshRenderer': {'mesh': 'gone.obj'}}},"
               "{'position': 'here', 'scale': [1, 1], 'children': [7], " CUBE "},"
               "{'prefab': 'gone.prefab', 'components': {'Script': {'script': 'gone.lua'}}},"
               "{'position': [2, 0, 0], 'components': {'MeshRenderer': {'mesh': 'bad.glb'}}}");
    Lens lens = draw(preview, &ahead);
    assert_true(test_color_near(color_of(&lens, triple(-2, 0, 0)), MAGENTA));
    assert_true(test_color_near(color_of(&lens, triple(0, 0, 0)), RED));
    assert_true(test_color_near(color_of(&lens, triple(2, 0, 0)), MAGENTA));
    assert_null(portrait_new(stock, "Assets/bad.glb"));
}

TEST(an_empty_scene_shows_its_background_and_has_nothing_to_pick)
{
    g_autoptr(Preview) empty = compile_with(stock, "");
    Lens lens = draw(empty, &ahead);
    assert_int_equal(color_of(&lens, triple(0, 0, 0)), 0);
    assert_int_equal(pick_part(empty, &lens, (Pixel){1, 1}, true), PREVIEW_NONE);
}

/* As it is just after Add Component, which is often an error. */
TEST(any_component_with_nothing_set_leaves_the_rest_to_be_seen)
{
    for (const Field *field = component_fields; field->name != NULL; field++) {
        g_autofree char *objects = g_strdup_printf(
            "{'position': [2, 0, 0], 'components': {'%s': {}}}, {'position': [-3, 0, 0], " CUBE "},"
            "{'components': {'Sprite': {'picture': 'crate.png'}}}",
            field->name);
        g_autoptr(Preview) preview = compile_with(stock, objects);
        Lens lens = eye_lens(&(Eye){.distance = 9, .flat = true}, 160, 120, true);
        painter_draw(painter, preview, &lens, &frame);
        sketch_collider(&frame, &lens, preview, 0, 1);
        sketch_reach(&frame, &lens, preview, 0);
        sketch_silhouette(&frame, &lens, preview, (const guint8[]){1, 0, 0});
        assert_false(preview->textures_dropped);
        assert_int_equal(pick_surface(preview, &lens, (Pixel){80, 60}, NULL).part, 2);
        assert_int_equal(
            pick_surface(preview, &lens, lens_project(&lens, triple(-3, 0, 0)), NULL).part, 1);
    }
}

TEST(a_scene_over_the_consoles_memory_is_drawn_whole)
{
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < 3200; i++) {
        g_string_append_printf(objects, "{'position': [%d, %d, -60], " CUBE "},", i % 80 - 40,
                               i / 80 - 20);
    }
    g_autoptr(Preview) preview = compile_with(stock, g_string_append(objects, "{}")->str);
    Lens lens = draw(preview, &ahead);
    assert_false(preview->textures_dropped);
    assert_true(test_color_near(color_of(&lens, triple(39, 19, -59.5)), RED));
}

/* Their heights differ, so that no two can share their texels. */
TEST(textures_that_overflow_vram_give_way_to_plain_faces)
{
    const char *folder = test_project("");
    g_autoptr(GString) objects = g_string_new(NULL);
    for (guint i = 0; i < 8; i++) {
        const char *path = test_keep(g_strdup_printf("Assets/%u.png", i));
        art_write_picture(folder, path, 256, 256 - i, art_quarters);
        test_write_json(folder, test_keep(g_strconcat(path, ".meta", NULL)),
                        "{'settings': {'depth': '15'}}");
        g_string_append_printf(
            objects,
            "{'components': {'MeshRenderer': {'mesh': 'Builtin/Cube', 'material': '%s'}}},", path);
    }
    g_autoptr(Stock) own = load_stock(folder);
    g_autoptr(Preview) preview = compile_with(own, g_string_append(objects, "{}")->str);
    Lens lens = draw(preview, &ahead);
    assert_true(preview->textures_dropped);
    assert_true(test_color_near(color_of(&lens, triple(0, 0, 0)), PLAIN_GREY));
}

TEST(picking_takes_markers_then_the_nearest_face_that_is_drawn)
{
    g_autoptr(Preview) preview =
        compile_with(stock, "{'position': [0, 0, -2], 'scale': [3, 1, 1], " CUBE "}, {" CUBE "},"
                            "{'position': [0, 0, 2], 'active': false, " CUBE "},"
                            "{'scale': [30, 30, 30], " CUBE "},"
                            "{'position': [0.3, 0.3, -9], 'components': {'Camera': {}}}");
    Lens lens = eye_lens(&ahead, WIDTH, HEIGHT, true);
    Pixel camera = lens_project(&lens, triple(0.3, 0.3, -9));
    assert_int_equal(pick_part(preview, &lens, camera, true), 4);
    assert_int_equal(pick_part(preview, &lens, camera, false), 1);
    assert_int_equal(pick_part(preview, &lens, lens_project(&lens, triple(1.3, 0, -2)), true), 0);
    assert_int_equal(pick_part(preview, &lens, (Pixel){5, 5}, true), PREVIEW_NONE);

    g_autoptr(GArray) boxed = pick_box(preview, &lens, (Pixel){470, 150}, (Pixel){330, 300}, true);
    assert_int_equal(boxed->len, 2);
    assert_int_equal(g_array_index(boxed, int, 0), 1);
    assert_int_equal(g_array_index(boxed, int, 1), 4);

    lens = eye_lens(&EYE_AT_FIRST, WIDTH, HEIGHT, true);
    assert_triple(pick_landing(preview, &lens, lens_project(&lens, triple(0.1, 0.5, 0)), NULL, 10),
                  triple(0.1, 0.5, 0));
    assert_triple(pick_landing(preview, &lens, lens_project(&lens, triple(3, 0, 2)), NULL, 10),
                  triple(3, 0, 2));
}

TEST(outlines_go_around_the_selection_and_the_grid_stays_behind)
{
    g_autoptr(Preview) preview = compile_with(stock, "{" CUBE "}");
    Lens lens = draw(preview, &ahead);
    guint32 middle = color_of(&lens, triple(0, 0, 0));
    sketch_grid(&frame, &lens, &ahead);
    sketch_silhouette(&frame, &lens, preview, (const guint8[]){1});
    assert_int_equal(color_of(&lens, triple(0, 0, 0)), middle);
    assert_int_not_equal(color_of(&lens, triple(2, 0, 0)), 0);
    Pixel edge = lens_project(&lens, triple(0.5, 0.25, 0.5));
    assert_int_equal(color_at((Pixel){edge.x + 1.5, edge.y}), OUTLINE);
    assert_int_not_equal(color_at((Pixel){edge.x + 4, edge.y}), OUTLINE);
}

TEST(a_portrait_fills_its_frame_on_a_clear_background)
{
    static const char *const paths[] = {"Assets/cube.obj", "Assets/pair.prefab", "Assets/red.mat"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autoptr(Preview) portrait = portrait_new(stock, paths[i]);
        portrait_draw(painter, portrait, PORTRAIT_YAW, PORTRAIT_PITCH, 64, 64, &frame);
        int covered = 0;
        for (int j = 0; j < 64 * 64; j++) {
            bool at_edge = j % 64 == 0 || j % 64 == 63 || j / 64 == 0 || j / 64 == 63;
            assert_true(!at_edge || frame.pixels[j] == 0);
            covered += frame.pixels[j] >> 24 == 0xFF;
        }
        assert_in_range(covered, 500, 3000);
    }
}

TEST(zooming_keeps_the_point_under_the_pointer_and_looking_keeps_the_eye)
{
    Eye eye = ahead;
    Lens lens = eye_lens(&eye, WIDTH, HEIGHT, true);
    Pixel pointer = lens_project(&lens, triple(1, 1, 0));
    eye_zoom(&eye, &lens, pointer, 0.5);
    lens = eye_lens(&eye, WIDTH, HEIGHT, true);
    assert_float_equal(lens_project(&lens, triple(1, 1, 0)).x, pointer.x, 0.01);
    eye_look(&eye, 40, -200);
    assert_triple(eye_pose(&eye).columns[3], lens.pose.columns[3]);
    assert_float_equal(eye.pitch, -90, 0);
}

static const Transform at_rest = {.scale.axis = {1, 1, 1}};

/* Drags whichever handle is at one point of the world to another, snapping to `step`. */
static GizmoDrag drag(GizmoTool tool, Triple from, Triple to, double step)
{
    /* From here, the gizmo is one metre long. */
    const Eye eye = {.yaw = 30,
                     .pitch = -40,
                     .distance = eye_lens(&ahead, WIDTH, HEIGHT, true).focal / GIZMO_SIZE};
    const Gizmo gizmo = {
        tool, triple(0, 0, 0), {triple(1, 0, 0), triple(0, 1, 0), triple(0, 0, 1)}, false};
    Lens lens = eye_lens(&eye, WIDTH, HEIGHT, true);
    Pixel start = lens_project(&lens, from);
    GizmoHandle handle = gizmo_handle_at(&gizmo, &lens, start);
    assert_int_not_equal(handle, GIZMO_NO_HANDLE);
    GizmoDrag dragged = gizmo_grab(&gizmo, handle, start);
    gizmo_drag(&dragged, &lens, lens_project(&lens, to), step);
    return dragged;
}

TEST(handles_follow_the_pointer_and_snap)
{
    const Pose world = pose_identity();
    GizmoDrag move = drag(GIZMO_MOVE, triple(0.8, 0, 0), triple(2.1, 0, 0), 0);
    assert_triple(gizmo_apply(&move, &at_rest, &world).position, triple(1.3, 0, 0));
    move = drag(GIZMO_MOVE, triple(0.35, 0, 0.35), triple(1.5, 0, -1), 0.5);
    assert_triple(gizmo_apply(&move, &at_rest, &world).position, triple(1, 0, -1.5));

    GizmoDrag turn = drag(GIZMO_ROTATE, triple(0.54, 0, 0.72), triple(0.8, 0, -0.55), 15);
    const Transform aside = {triple(0, 0, 2), triple(0, 350, 0), triple(1, 1, 1)};
    assert_triple(gizmo_apply(&turn, &aside, &world).position, triple(2, 0, 0));
    assert_triple(gizmo_apply(&turn, &aside, &world).rotation, triple(0, 440, 0));

    GizmoDrag scale = drag(GIZMO_SCALE, triple(0, 1, 0), triple(0, 2, 0), 0.25);
    assert_triple(gizmo_apply(&scale, &at_rest, &world).scale, triple(1, 2, 1));
    scale = drag(GIZMO_SCALE, triple(0, 1, 0), triple(0, -3, 0), 0.25);
    assert_triple(gizmo_apply(&scale, &at_rest, &world).scale, triple(1, 0.25, 1));
}

TEST(a_turn_is_the_same_in_the_world_under_any_parent)
{
    GizmoDrag turn = drag(GIZMO_ROTATE, triple(0.54, 0, 0.72), triple(0.8, 0, -0.55), 15);
    static const double pitches[] = {0, 35, 90, -90, 160};
    for (size_t i = 0; i < 2 * G_N_ELEMENTS(pitches); i++) {
        const Pose parent = i % 2 == 0
                                ? pose_identity()
                                : transform_pose(&(Transform){triple(1, 2, 3), triple(20, 50, 70),
                                                              triple(-2, 2, 2)});
        const Transform start = {triple(1, 0, 1), triple(pitches[i / 2], 10, 25), triple(1, 2, 3)};
        Transform end = gizmo_apply(&turn, &start, &parent);
        Pose actual = pose_compose(parent, transform_pose(&end));
        Pose expected = pose_compose(transform_turn(triple(0, 1, 0), 90),
                                     pose_compose(parent, transform_pose(&start)));
        for (int column = 0; column < 4; column++) {
            assert_triple(actual.columns[column], expected.columns[column]);
        }
    }
}

TEST(a_colour_or_window_that_would_make_a_junk_command_is_refused)
{
    g_autoptr(Preview) preview = compile_with(
        stock,
        "{'components': {'Fog': {}, 'Billboard': {'picture': 'crate.png'}, 'Particles': {}}}");
    const World *world = &preview->game->world;
    const SceneFog *fog = member_record(world, &world->members[world->first[COMPONENT_FOG]]);
    const SceneBillboard *billboard = world_component(world, world->objects, COMPONENT_BILLBOARD);
    const SceneParticles *particles = world_component(world, world->objects, COMPONENT_PARTICLES);
    const uint32_t *const words[] = {&fog->color,
                                     &card_picture(world, &billboard->sheet)->material.window,
                                     &card_picture(world, &particles->sheet)->material.window};
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        assert_true(visuals_load(preview->game));
        *(uint32_t *)words[i] ^= 1 << 24;
        assert_false(visuals_load(preview->game));
        *(uint32_t *)words[i] ^= 1 << 24;
    }
}

TEST(compiling_a_sky_again_leaves_nothing_in_the_stock)
{
    size_t used[4];
    for (size_t i = 0; i < G_N_ELEMENTS(used); i++) {
        preview_free(compile_with(stock, "{'components': {'Sky': {'picture': 'grass.png'}}}"));
        used[i] = __sanitizer_get_current_allocated_bytes();
    }
    assert_true(used[3] < used[1] + 4096);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(at_the_consoles_resolution_it_is_the_games_own_picture),
        cmocka_unit_test(sharp_edges_lie_where_the_lens_says),
        cmocka_unit_test(moving_a_parent_moves_what_is_drawn_and_picked),
        cmocka_unit_test(moving_lights_and_static_objects_gives_what_compiling_again_would),
        cmocka_unit_test(the_2d_world_is_drawn_beyond_one_screen_with_what_its_maps_place),
        cmocka_unit_test(what_is_broken_is_magenta_and_the_rest_is_drawn),
        cmocka_unit_test(an_empty_scene_shows_its_background_and_has_nothing_to_pick),
        cmocka_unit_test(any_component_with_nothing_set_leaves_the_rest_to_be_seen),
        cmocka_unit_test(a_scene_over_the_consoles_memory_is_drawn_whole),
        cmocka_unit_test(textures_that_overflow_vram_give_way_to_plain_faces),
        cmocka_unit_test(picking_takes_markers_then_the_nearest_face_that_is_drawn),
        cmocka_unit_test(outlines_go_around_the_selection_and_the_grid_stays_behind),
        cmocka_unit_test(a_portrait_fills_its_frame_on_a_clear_background),
        cmocka_unit_test(zooming_keeps_the_point_under_the_pointer_and_looking_keeps_the_eye),
        cmocka_unit_test(handles_follow_the_pointer_and_snap),
        cmocka_unit_test(a_turn_is_the_same_in_the_world_under_any_parent),
        cmocka_unit_test(a_colour_or_window_that_would_make_a_junk_command_is_refused),
        cmocka_unit_test(compiling_a_sky_again_leaves_nothing_in_the_stock),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
