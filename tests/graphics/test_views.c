/* The renderer from hundreds of places, at the ends of its ranges. On the console its loops are in
 * assembly, and in Play Mode in C; both must draw the same triangles. */
#include "support/stage.h"

typedef struct Trial {
    int width;
    double fov, near, far;
    double size;   /* of the room */
    double offset; /* of the room from the origin */
    gboolean fog;
} Trial;

/* A cube seen from within, whose picture repeats. */
static const char room[] =
    "v -1 -1 -1\nv 1 -1 -1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 1\nv 1 -1 1\nv 1 1 1\nv -1 1 1\n"
    "vt 0 0\nvt 3 0\nvt 3 3\nvt 0 3\n"
    "f 1/1 2/2 3/3 4/4\nf 6/1 5/2 8/3 7/4\nf 5/1 1/2 4/3 8/4\n"
    "f 2/1 6/2 7/3 3/4\nf 4/1 3/2 7/3 8/4\nf 5/1 6/2 2/3 1/4\n";

/* In the room's own space, and clear of its walls. */
static const char flight[] =
    "local function within(size) return (math.random() * 2 - 1) * size end\n"
    "function Update(id)\n"
    "  Transform.SetPosition(id, within(0.8), within(0.8), within(0.8))\n"
    "  Transform.SetRotation(id, within(90), within(180), within(180))\n"
    "end\n";

static const char *write_trial(const Trial *trial)
{
    const char *project = stage_project("");
    g_autofree char *settings = g_strdup_printf("'screenWidth': %d", trial->width);
    g_autofree char *fog = g_strdup_printf(", 'Fog': {'color': [1, 1, 1], 'start': %g, 'end': %g}",
                                           trial->size / 4, trial->size * 4);
    g_autofree char *objects = g_strdup_printf(
        "{'name': 'Room', 'position': [%g, 0, 0], 'scale': [%g, %g, %g], 'components': {"
        "'MeshRenderer': {'mesh': 'Assets/room.obj', 'material': 'Assets/quarters.png'}%s}, "
        "'children': ["
        "{'name': 'Camera', 'components': {'Camera': {'fov': %g, 'near': %g, 'far': %g}, 'Script': "
        "{'script': 'Assets/main.lua'}}},"
        "{'name': 'Ball', 'scale': [0.5, 0.5, 0.5], 'components': {'MeshRenderer': {'mesh': "
        "'Builtin/Sphere'}, 'Light': {'type': 'ambient'}}},"
        "{'name': 'Card', 'position': [0.5, -0.5, 0], 'components': {'Light': {}, 'Shadow': {},"
        " 'Billboard': {'picture': 'Assets/quarters.png', 'standing': true}}}]}",
        trial->offset, trial->size, trial->size, trial->size, trial->fog ? fog : "", trial->fov,
        trial->near, trial->far);
    stage_write_scene(project, objects, "");
    test_project_settings(project, settings);
    test_write(project, "Assets/room.obj", room);
    test_write(project, "Assets/main.lua", flight);
    return project;
}

TEST(console_and_play_mode_draw_the_same_from_anywhere)
{
    static const Trial trials[] = {
        {320, 60, 0.1, 100, 10, 0, TRUE},
        {640, 140, 0.05, 2000, 250, 1700, FALSE},
        {256, 10, 0.01, 1, 0.1, -2000, TRUE},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++) {
        const TestGame *game = test_both(write_trial(&trials[i]), .frames = 50);
        assert_float_equal(test_stat(game, "triangles_drawn"),
                           test_stat(game->play, "triangles_drawn"), 1e-6);
        assert_int_equal(test_stat(game, "triangles_dropped"), 0);
        assert_int_equal(test_count_pixels(game, BACKGROUND), 0);
    }
}

TEST(object_that_comes_into_view_from_far_away_is_drawn)
{
    g_autoptr(GString) crowd = g_string_new(NULL);
    for (int i = 0; i < 100; i++) {
        g_string_append_printf(
            crowd, NAMED("N%d", "'position': [%d, 0, 900]", "'MeshRenderer': {" SQUARE("red") "}"),
            i, i * 37 % 100 * 4);
    }
    const char *project = stage_project("");
    stage_write_scene(project, FRONT_CAMERA DIRECTOR, crowd->str);
    stage_write_material(project, "red", "'tint': [1, 0, 0]");
    test_write_json(project, "Assets/Late.prefab",
                    "{'version': 1, 'components': {'MeshRenderer': {" MESH("square.gltf") "}}}");
    test_write(project, "Assets/main.lua",
               "local frame = 0\n"
               "function Update() frame = frame + 1\n"
               "  if frame == 3 then Transform.SetPosition(GameObject.Find('N57'), -3, 0, 0)\n"
               "    GameObject.Spawn('Late', 3, 0, 0) end\n"
               "end\n");
    const TestGame *game = test_both(project, .frames = 3);
    assert_at(game, -3, 0, RED);
    assert_at(game, 3, 0, WHITE);
    assert_int_equal(test_count_pixels(game, RED), 40 * 40);
}

TEST(band_stays_on_top_of_a_stave_that_is_narrower)
{
    const char *project =
        stage_project(FRONT_CAMERA OBJECT(AT(0, 0) ", 'rotation': [25, 0, 0]", MESH("stave.obj")));
    test_write(project, "Assets/stave.obj",
               "v -.3 -2 0 1 0 0\nv .3 -2 0 1 0 0\nv .3 2 0 1 0 0\nv -.3 2 0 1 0 0\nf 1 2 3 4\n"
               "v -.8 -1.6 .1 0 1 0\nv .8 -1.6 .1 0 1 0\nv .8 -1.1 .1 0 1 0\nv -.8 -1.1 .1 0 1 "
               "0\nf 5 6 7 8\n");
    assert_at(test_play(project, 0), 0, -1.15, GREEN);
}

TEST(a_mesh_of_many_kilometres_gets_the_depths_and_the_fog_of_its_own_units)
{
    for (int half = 25; half <= 200; half *= 2) {
        const char *project = stage_project(
            "{'components': {'Camera': {'far': 2000}, 'Fog': {'color': [0, 0, 1], 'start': 0, "
            "'end': 2000}}}" OBJECT("'position': [0, 0, -1000], 'scale': [1000, 1000, 1000]",
                                    MESH("wall.obj")));
        g_autofree char *wall = g_strdup_printf(
            "v -%d -1 0 1 0 0\nv %d -1 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n", half, half);
        test_write(project, "Assets/wall.obj", wall);
        assert_mean(test_play(project, 0), 0, 0, 0x800080, 12);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(console_and_play_mode_draw_the_same_from_anywhere),
        cmocka_unit_test(object_that_comes_into_view_from_far_away_is_drawn),
        cmocka_unit_test(band_stays_on_top_of_a_stave_that_is_narrower),
        cmocka_unit_test(a_mesh_of_many_kilometres_gets_the_depths_and_the_fog_of_its_own_units),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
