/* Lights, live and baked. The floor here is a wall: the plane z = 0, facing the camera. */
#include "project/files.h"
#include "project/library.h"
#include "support/stage.h"

#define STATIC ", 'static': true"
#define WALL(more)                                                                                 \
    OBJECT(AT(0, 0) ", 'scale': [8, 6, 1]" more, MESH("square.gltf") ", 'bakeDetail': 0.5")
#define AMBIENT(more)                                                                              \
    NAMED("Air", AT(0, 0), "'Light': {'type': 'ambient', 'intensity': 0.25" more "}")
/* It comes from the left at 45 degrees, so what is 3 m off the wall has its shadow 3 m to the
 * right. */
#define SUN(more) NAMED("Sun", "'rotation': [0, -45, 0]", "'Light': {'intensity': 0.707" more "}")
#define SCREEN(x, y, renderer) OBJECT("'position': [" #x ", " #y ", 3]" STATIC, renderer)
#define LAMP(x, y, more)                                                                           \
    NAMED("Lamp", "'position': [" #x ", " #y ", 1]",                                               \
          "'Light': {'type': 'point', 'color': [1, 0, 0], 'range': 4" more "}")

enum { SHADE = 0x404040, SUNLIT = 0xBFBFBF };

static guint32 holed(guint x, guint y, guint width, guint height)
{
    (void)x;
    return y < height / 2 && width > 0 ? 0 : 0xFFFFFFFF;
}

TEST(static_objects_cast_shadows_on_static_objects)
{
    const char *project = stage_project(
        FRONT_CAMERA AMBIENT("") SUN("") WALL(STATIC) SCREEN(-9, 4, MESH("square.gltf"))
            SCREEN(-9, 1, MESH("square.gltf") ", 'castShadows': false")
                SCREEN(-9, -2, SQUARE("glass"))
                    OBJECT("'position': [-9, -5, 3]", MESH("square.gltf"))
                        OBJECT("'position': [9, 3, 0.5], 'scale': [3, 1, 1]" STATIC,
                               "'mesh': 'Builtin/Cube', 'bake': false"));
    stage_write_material(project, "glass", "'blend': 'average'");
    const TestGame *game = test_both(project, 0);
    assert_mean(game, -6, 4, SHADE, 12);
    assert_mean(game, -2, 4, SUNLIT, 8);
    assert_mean(game, -6, 1, SUNLIT, 8);
    assert_mean(game, -6, -2, SUNLIT, 8);
    assert_mean(game, -6, -5, SUNLIT, 8);
    assert_int_equal(test_count_pixels(game, BACKGROUND), 0);
}

TEST(light_passes_through_holes_and_corners_are_darker)
{
    const char *project = stage_project(FRONT_CAMERA AMBIENT("") SUN("") WALL(STATIC) OBJECT(
        "'position': [-13, 2, 7], 'scale': [1.5, 3, 1]" STATIC,
        MESH("square.gltf") ", 'material': 'Assets/holed.png'"));
    art_write_picture(project, "Assets/holed.png", 32, 32, holed);
    const TestGame *game = test_play(project, 0);
    assert_mean(game, -6, 3.5, SUNLIT, 12);
    assert_mean(game, -6, 0.5, SHADE, 12);

    stage_write_scene(
        project, FRONT_CAMERA NAMED("Air", AT(0, 0), "'Light': {'type': 'ambient'}") WALL(STATIC),
        OBJECT("'position': [4, 0, 1], 'rotation': [-90, 0, 0], 'scale': [3, 1, 1]" STATIC,
               MESH("square.gltf")));
    game = test_play(project, 0);
    assert_mean(game, 4, 3, WHITE, 10);
    assert_in_range(stage_mean(game, 4, 0.25) & 0xFF, 0x80, 0xD0);
}

TEST(point_light_makes_the_same_pool_baked_and_live)
{
    static const char *const scenes[] = {
        FRONT_CAMERA AMBIENT("") LAMP(0, 0, "") WALL(STATIC),
        FRONT_CAMERA AMBIENT("") LAMP(0, 0, "") WALL(""),
        FRONT_CAMERA AMBIENT("") LAMP(0, 0, ", 'mode': 'live'") WALL(STATIC),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(scenes); i++) {
        const char *project = stage_project(scenes[i]);
        const TestGame *game = i == 2 ? test_both(project, 0) : test_play(project, 0);
        assert_mean(game, 0, 0, 0xF84040, 20);
        assert_mean(game, 2, 0, 0x724040, 20);
        assert_mean(game, 5, 0, SHADE, 8);
    }
}

TEST(scripts_move_and_change_live_lights_and_leave_what_is_baked)
{
    const char *project = stage_project(
        FRONT_CAMERA DIRECTOR AMBIENT("") LAMP(0, 20, ", 'mode': 'live'")
            OBJECT(AT(-6, 0) STATIC, MESH("square.gltf")) OBJECT(AT(-3, 0), MESH("square.gltf"))
                OBJECT(AT(5, 0) ", 'scale': [0.4, 0.4, 1]", MESH("square.gltf"))
                    OBJECT(AT(6, 0) ", 'scale': [0.4, 0.4, 1], 'rotation': [0, -80, 0]",
                           MESH("square.gltf")));
    test_write(project, "Assets/main.lua",
               "function Start()\n"
               "  Effects.SetLight(GameObject.Find('Air'), 0, 0.5, 0)\n"
               "  Effects.SetLight(GameObject.Find('Lamp'), 0, 0, 1, 2)\n"
               "  Transform.SetPosition(GameObject.Find('Lamp'), 5, 0, 1)\n"
               "  Log.Print(select(2, pcall(Effects.SetLight, GameObject.Find('Air'), 0, 5, 0)))\n"
               "end\n");
    const TestGame *game = test_both(project, 0);
    assert_mean(game, -6, 0, SHADE, 8);
    assert_mean(game, -3, 0, 0x008000, 8);
    assert_mean(game, 5, 0, 0x008080, 8);
    assert_contains(game->log, "it must be from 0 to 4");
}

TEST(a_face_that_is_butted_against_a_block_stays_hidden_until_the_block_goes)
{
#define BLOCK(name, x, material)                                                                   \
    NAMED(name, "'position': [" #x ", 0, 0], 'scale': [2, 2, 6]" STATIC,                           \
          "'MeshRenderer': {'mesh': 'Builtin/Cube', 'material': 'Assets/" material ".mat'}")
    const char *project = stage_project(
        "{'position': [-7, 3, 7], 'rotation': [-15, -45, 0], 'components': {'Camera': {}}}" DIRECTOR
            SUN("") BLOCK("Near", -1, "green") BLOCK("Far", 1, "red"));
    stage_write_material(project, "green", "'tint': [0, 1, 0], 'unlit': true");
    stage_write_material(project, "red", "'tint': [1, 0, 0], 'unlit': true");
    test_write(project, "Assets/main.lua",
               "function Update()\n"
               "  GameObject.SetActive(GameObject.Find('Near'), Time.GetFrame() == 1)\n"
               "end\n");
    /* The top of the near block, beside the joint. */
    assert_pixel(test_both(project, .frames = 1), 183, 120, GREEN);
    assert_pixel(test_play(project, .frames = 2), 183, 120, RED);
}

static const char *only_bake(const char *project)
{
    const char *folder = test_keep(library_path(project, "Light"));
    g_autoptr(GPtrArray) names = files_list(folder);
    assert_int_equal(names->len, 1);
    return test_path(folder, names->pdata[0]);
}

TEST(bake_is_kept_until_its_inputs_change_and_comes_out_the_same_again)
{
    const char *project = stage_project(FRONT_CAMERA DIRECTOR SUN("") WALL(STATIC)
                                            SCREEN(-3, 0, MESH("square.gltf")));
    test_write(project, "Assets/main.lua", "");
    assert_int_equal(test_build(project)->status, 0);
    const char *path = only_bake(project);
    const FileFacts first = files_facts(path);
    g_autoptr(GBytes) baked = files_read(path, NULL);

    test_write(project, "Assets/main.lua", "Log.Print('edited')");
    const TestGame *recalled = test_play(project, 0);
    assert_int_equal(files_facts(path).changed, first.changed);

    assert_true(files_write_text(path, "damaged, and longer than any seal that it could open with",
                                 FILES_GENERATED, NULL));
    assert_memory_equal(test_play(project, 0)->pixels, recalled->pixels, 320 * 240 * 3);
    g_autoptr(GBytes) again = files_read(path, NULL);
    assert_true(g_bytes_equal(baked, again));

    stage_write_scene(project, FRONT_CAMERA SUN(", 'shadows': false") WALL(STATIC),
                      SCREEN(-3, 0, MESH("square.gltf")));
    assert_mean(recalled, 0, 0, 0, 12);
    assert_mean(test_play(project, 0), 0, 0, 0x808080, 8);
}

TEST(model_with_too_many_copies_to_bake_is_shared_with_a_warning)
{
    g_autoptr(GString) balls = g_string_new(NULL);
    for (int i = 0; i < 150; i++) {
        g_string_append_printf(
            balls, OBJECT("'position': [%d, 0, -200]" STATIC, "'mesh': 'Builtin/Sphere'"), 2 * i);
    }
    const char *project = stage_project("");
    stage_write_scene(project, FRONT_CAMERA SUN(""), balls->str);
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 0);
    assert_contains(build->err, "the 150 static objects that show Builtin/Sphere are lit live");
}

TEST(a_static_object_that_is_flattened_to_a_line_is_baked_in_time)
{
    const char *project = stage_project(
        FRONT_CAMERA NAMED("Lamp", AT(0, 0), "'Light': {'type': 'point', 'mode': 'live'}")
            OBJECT(AT(0, 0) ", 'scale': [0, 1, 20]" STATIC,
                   "'mesh': 'Builtin/Plane', 'lods': [{'distance': 6}]"));
    assert_int_equal(test_build(project)->status, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(static_objects_cast_shadows_on_static_objects),
        cmocka_unit_test(light_passes_through_holes_and_corners_are_darker),
        cmocka_unit_test(point_light_makes_the_same_pool_baked_and_live),
        cmocka_unit_test(scripts_move_and_change_live_lights_and_leave_what_is_baked),
        cmocka_unit_test(a_face_that_is_butted_against_a_block_stays_hidden_until_the_block_goes),
        cmocka_unit_test(bake_is_kept_until_its_inputs_change_and_comes_out_the_same_again),
        cmocka_unit_test(model_with_too_many_copies_to_bake_is_shared_with_a_warning),
        cmocka_unit_test(a_static_object_that_is_flattened_to_a_line_is_baked_in_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
