/* Fog, sky, shadows, billboards, particles, fades, and what scripts do to renderers. */
#include "support/stage.h"

#define QUARTERS MESH("square.gltf") ", 'material': 'Assets/quarters.png'"
#define HOLED MESH("square.gltf") ", 'material': 'Assets/holed.png'"
/* The plane z = 0 is halfway into it. */
#define FOG(color) NAMED("Fog", AT(0, 0), "'Fog': {'color': " color ", 'start': 2, 'end': 10}")
#define FIND "local function Find(name) return GameObject.Find(name) end\n"

/* Red on the left, and a hole on the right. */
static guint32 holed(guint x, guint y, guint width, guint height)
{
    return x < width / 2 && y < height ? 0xFF0000FF : 0;
}

static const char *effects_project(const char *objects, const char *lua)
{
    const char *project = stage_project(objects);
    art_write_picture(project, "Assets/holed.png", 32, 32, holed);
    stage_write_material(project, "red", "'tint': [1, 0, 0]");
    stage_write_material(project, "green", "'tint': [0, 1, 0]");
    test_write(project, "Assets/main.lua", lua);
    return project;
}

TEST(fog_takes_every_kind_of_surface_halfway_to_its_colour)
{
    const char *project = effects_project(
        FRONT_CAMERA FOG("[0, 0.5, 1]") OBJECT(AT(-6, 3), SQUARE("red")) OBJECT(AT(-3, 3), QUARTERS)
            OBJECT(AT(0, 3), HOLED) OBJECT("'position': [0.5, 3.1, -0.2]",
                                           SQUARE("green") ", 'fog': false")
                OBJECT(AT(3, 3), SQUARE("glass")) OBJECT(AT(6, 3), SQUARE("glow")) NAMED(
                    "Card", AT(-6, 0), "'Billboard': {'picture': 'Assets/holed.png', 'height': 2}")
                    OBJECT("'position': [-6, 0, -6]", SQUARE("red"))
                        OBJECT("'position': [0, 0, -6]", SQUARE("red") ", 'fog': false")
                            OBJECT("'position': [2, 0, 4.1], 'scale': [0.2, 0.2, 1]", QUARTERS)
                                OBJECT(AT(0, -3) ", 'rotation': [-90, 0, 0], 'scale': [6, 5, 1]",
                                       HOLED),
        "");
    stage_write_material(project, "glass", "'texture': 'Assets/quarters.png', 'blend': 'average'");
    stage_write_material(project, "glow", "'tint': [1, 0, 0], 'blend': 'add'");
    const TestGame *game = test_both(project, 0);
    const guint32 fog = 0x0080FF;
    const guint32 misty_red = 0x804080;
    assert_at(game, 7, 0, fog);
    assert_mean(game, -6, 3, misty_red, 10);
    assert_mean(game, -3.5, 3.5, misty_red, 10);
    assert_mean(game, -2.5, 3.5, 0x00C080, 10);
    assert_mean(game, -0.7, 3, misty_red, 10);
    assert_at(game, 0.5, 3, GREEN);
    assert_mean(game, 2.5, 3.5, 0x4060C0, 14);
    assert_mean(game, 6, 3, 0x8080FF, 10);
    assert_mean(game, -6.5, 0, misty_red, 10);
    assert_at(game, -5.5, 0, fog);
    assert_at(game, -3, 0, fog);
    assert_at(game, 0, 0, RED);
    assert_at(game, 6, 0.3, RED);
    /* The floor, 6 m and 4 m away. */
    assert_mean(game, -2, -3, misty_red, 16);
    assert_mean(game, -2, -4.5, 0xC02040, 16);
}

TEST(script_changes_the_fog)
{
    const TestGame *game =
        test_both(effects_project(FRONT_CAMERA DIRECTOR FOG("[1, 1, 1]") OBJECT(AT(0, 0), QUARTERS),
                                  "Effects.SetFog(0, 0, 0, 5, 9)\n"
                                  "Log.Print(select(2, pcall(Effects.SetFog, 0, 0, 0, 9, 5)))\n"),
                  0);
    assert_at(game, 5, 0, 0);
    assert_mean(game, -0.5, 0.5, 0xC00000, 10);
    assert_contains(game->log, "the fog must start before it ends");
}

TEST(sky_shows_its_gradient_and_its_panorama_behind_everything)
{
    const char *project = effects_project(
        "{'name': 'Camera', 'position': [900, 0, 6], 'components': {'Camera': {'fov': 90, 'far': "
        "8}}}" NAMED(
            "Sky", AT(0, 0),
            "'Sky': {'top': [0, 0, 1], 'horizon': [0, 0, 0], 'bottom': [0, 1, 0],"
            " 'picture': 'Assets/holed.png', 'repeat': 8, 'pictureBottom': 5, 'pictureTop': 25}")
            OBJECT("'position': [902, 2, -1.9], 'scale': [0.5, 0.5, 1]", SQUARE("green")),
        "");
    const TestGame *game = test_both(project, 0);
    assert_int_equal(test_count_pixels(game, BACKGROUND), 0);
    assert_mean(game, 0, 5.8, 0x0000C4, 20);
    assert_mean(game, 0, -5.8, 0x00C400, 20);
    assert_mean(game, 0, 0, 0, 20);
    assert_at(game, 0.5, 1.5, RED);
    assert_mean(game, -1, 1.5, 0x000060, 20);
    assert_at(game, 1.5, 1.5, GREEN);
}

/* From above, with the ground as the plane of the stage. */
#define OVERHEAD                                                                                   \
    "{'name': 'Camera', 'position': [0, 6, 0], 'rotation': [-90, 0, 0], 'components': {'Camera': " \
    "{'fov': 90}}}"
#define FLAT(name, position, more)                                                                 \
    NAMED(name, "'position': " position ", 'rotation': [-90, 0, 0]" more,                          \
          "'MeshRenderer': {" MESH("square.gltf") "}")
#define CASTER(name, position, more)                                                               \
    NAMED(name, "'position': " position, "'Shadow': {'radius': 0.6" more "}")

TEST(shadow_lies_on_the_first_ground_below)
{
    const char *project = effects_project(
        OVERHEAD DIRECTOR FLAT("Floor", "[0, 0, 0]", ", 'scale': [7, 4, 1]")
            FLAT("Table", "[-2, 3, 0]", ", 'scale': [0.8, 0.8, 1]")
                FLAT("Lift", "[2, 3, 9]", ", 'scale': [0.8, 0.8, 1]")
                    CASTER("Walker", "[-5, 0, -3]", "") CASTER("A", "[-2, 4, 0]", "")
                        CASTER("B", "[2, 4, 0]", "") CASTER("High", "[0, 5, 3]", ", 'reach': 2")
                            CASTER("Off", "[0, 1, 5]", "") CASTER("Under", "[0, -2, 0]", ""),
        FIND "function Update()\n"
             "  local x = Transform.GetPosition(Find('Walker'))\n"
             "  Transform.SetPosition(Find('Walker'), x + 0.25, 0, -3)\n"
             "  if x > -4 then Transform.SetPosition(Find('Lift'), 2, 3, 0) end\n"
             "end\n");
    const TestGame *game = test_both(project, .frames = 40);
    const guint32 shade = 0x7C7C7C;
    assert_at(game, 5, 3, shade);
    assert_at(game, 5.5, 3, shade);
    assert_at(game, 5.8, 3, WHITE);
    assert_at(game, -4.8, 0, shade);
    assert_at(game, -2, 0, WHITE);
    assert_at(game, 4.8, 0, shade);
    assert_at(game, 0, -3, WHITE);
    assert_at(game, 0, -5, BACKGROUND);
    assert_at(game, 0, 0, WHITE);
}

TEST(a_search_for_the_ground_leaves_the_shadow_before_it_whole)
{
    const char *project =
        effects_project(OVERHEAD OBJECT("'scale': [14, 0.01, 8]", "'mesh': 'Builtin/Sphere'")
                            CASTER("A", "[-2, 0, 0]", "") CASTER("B", "[2, 0, 0]", ""),
                        "");
    const TestGame *first = test_both(project, .frames = 1);
    const TestGame *settled = test_play(project, .frames = 2);
    assert_int_not_equal(test_pixel(first, STAGE_X(-2), STAGE_Y(0)),
                         test_pixel(first, STAGE_X(-4), STAGE_Y(0)));
    assert_memory_equal(first->pixels, settled->pixels,
                        3 * (size_t)first->width * (size_t)first->height);
}

#define CARD(name, place, more)                                                                    \
    NAMED(name, place, "'Billboard': {'picture': 'Assets/quarters.png'" more "}")
#define SHEET ", 'columns': 2, 'rows': 2"

TEST(billboards_face_the_camera_and_play_their_sheets)
{
    const char *project = effects_project(
        FRONT_CAMERA DIRECTOR CARD("Turned", AT(-6, 3) ", 'rotation': [20, 90, 0]", ", 'height': 2")
            CARD("Tree", AT(-3, 3), ", 'standing': true, 'width': 2")
                CARD("Mirror", AT(0, 3) ", 'scale': [-2, 2, 2]", "")
                    CARD("Loop", AT(-6, 0), SHEET ", 'fps': 15")
                        CARD("Once", AT(-4, 0), SHEET ", 'fps': 30, 'loop': false, 'frames': 3")
                            CARD("Held", AT(-2, 0), SHEET) CARD("Back", AT(0, 0), SHEET)
                                CARD("Dim", AT(2, 0),
                                     SHEET ", 'fps': 0, 'frame': 3, 'tint': [0.5, 0, 1]"),
        FIND "function Start() Renderer.SetFrame(Find('Held'), 3)\n"
             "  Log.Print(select(2, pcall(Renderer.SetFrame, Find('Held'), 4))) end\n"
             "function Update() Renderer.PlayFrames(Find('Back'), 3, 1, 30)\n"
             "  Log.Print(Renderer.GetFrame(Find('Back'))) end\n");
    const TestGame *game = test_both(project, .frames = 10);
    assert_at(game, -6.9, 3.9, RED);
    assert_at(game, -5.1, 2.1, YELLOW);
    assert_at(game, -7.1, 3, BACKGROUND);
    assert_at(game, -3.9, 3.9, RED);
    assert_at(game, -3, 2.9, BACKGROUND);
    assert_at(game, 0.9, 3.9, RED);
    assert_at(game, -6, 0, GREEN);
    assert_at(game, -4, 0, BLUE);
    assert_at(game, -2, 0, YELLOW);
    assert_at(game, 2, 0, 0x800000);
    assert_contains(game->log, "the sheet's frames are 0 to 3)\n3\n2\n1\n3\n");
}

#define EMITTER(name, place, more)                                                                 \
    NAMED(name, place,                                                                             \
          "'Particles': {'blend': 'opaque', 'variation': 0, 'spread': 0, 'size': 0.5, 'endSize': " \
          "0.5" more "}")
#define ALL(color) ", 'color': " color ", 'endColor': " color

TEST(particles_fly_fall_end_and_keep_to_their_limit)
{
    const char *project = effects_project(
        FRONT_CAMERA DIRECTOR EMITTER("Jet", AT(-6, -3),
                                      ", 'rate': 30, 'speed': 6, 'life': 0.5" ALL("[1, 0, 0]"))
            EMITTER("Drop", AT(-3, 3),
                    ", 'rate': 0, 'burst': 1, 'speed': 0, 'gravity': 10, 'life': 5" ALL(
                        "[0, 1, 0]")) EMITTER("Puff", AT(0, 40),
                                              ", 'rate': 0, 'limit': 4, 'speed': 0, 'life': 2, "
                                              "'color': [0, 0, 1], 'endColor': [0, 0, 0]")
                EMITTER("Sheet", AT(3, 3),
                        ", 'rate': 0, 'burst': 1, 'speed': 0, 'life': 1.6, 'picture': "
                        "'Assets/quarters.png'" SHEET ALL("[1, 1, 1]"))
                    EMITTER("Tap", AT(6, 0), ", 'life': 0.2" ALL("[1, 1, 1]")),
        FIND "local frame = 0\n"
             "function Update() frame = frame + 1\n"
             "  if frame == 1 then Effects.Burst(Find('Puff'), 1, 0, 3, 0) "
             "Effects.Burst(Find('Puff'), 99, 0, 0, 0) end\n"
             "  if frame == 10 then Effects.SetRate(Find('Tap'), 0) end\n"
             "  if frame == 30 then for _, name in ipairs{'Jet', 'Puff', 'Tap'} do\n"
             "    Log.Print(Effects.CountParticles(Find(name))) end end\n"
             "end\n");
    const TestGame *game = test_both(project, .frames = 30);
    assert_string_equal(game->log, "15\n4\n0\n");
    assert_at(game, -6, -3, RED);
    assert_at(game, -6, -0.3, RED);
    assert_at(game, -6, 0.6, BACKGROUND);
    assert_at(game, -3, -1.8, GREEN);
    assert_at(game, 0, 0, 0x000080);
    assert_at(game, 0, 3, BACKGROUND);
    assert_at(game, 3, 3, BLUE);
}

#define THING(name, place, renderer) NAMED(name, place, "'MeshRenderer': {" renderer "}")

TEST(scripts_hide_tint_and_flash_renderers)
{
    const char *project = effects_project(
        FRONT_CAMERA DIRECTOR THING("A", AT(-6, 0), QUARTERS)
            THING("B", AT(-3, 0), QUARTERS ", 'visible': false")
                THING("C", AT(0, 0), MESH("square.gltf")) THING("D", AT(3, 0), HOLED)
                    THING("E", AT(6, 0), QUARTERS)
                        THING("F", AT(0, 3), MESH("square.gltf") ", 'tint': [0, 0.5, 1]"),
        FIND "function Update()\n"
             "  Renderer.SetVisible(Find('A'), false) Renderer.SetVisible(Find('B'), true)\n"
             "  Renderer.SetTint(Find('C'), 1, 0.5, 0) Renderer.Flash(Find('D'), 1, 1, 1, 1) end\n"
             "function Start(id) Renderer.Flash(Find('E'), 1, 1, 1, 0.1)\n"
             "  Log.Print(tostring(Renderer.IsVisible(Find('B'))))\n"
             "  Log.Print(select(2, pcall(Renderer.SetTint, id, 1, 1, 1))) end\n");
    const TestGame *game = test_both(project, .frames = 5);
    assert_at(game, -6.5, 0.5, BACKGROUND);
    assert_at(game, -3.5, 0.5, RED);
    assert_at(game, 0, 0, 0xFF8000);
    assert_at(game, 2.5, 0, WHITE);
    assert_at(game, 3.5, 0, BACKGROUND);
    assert_at(game, 5.5, 0.5, RED);
    assert_at(game, 0, 3, 0x0080FF);
    assert_contains(game->log, "false\n\"Director\" has no MeshRenderer or Billboard");
}

TEST(screen_fades_to_a_colour_and_the_next_scene_fades_in)
{
    const char *project = effects_project(
        FRONT_CAMERA DIRECTOR OBJECT(AT(0, 0), MESH("square.gltf")),
        "function Start() Effects.FadeOut(0.2, 1, 0, 0) end\n"
        "function Update() if not Effects.IsFading() then Scene.Load('Next') end end\n");
    test_write_json(project, "Assets/Next.scene",
                    "{'version': 1, 'background': [0, 0, 1], 'objects': []}");
    assert_mean(test_play(project, .frames = 3), 0, 0, 0xFF8080, 10);
    assert_int_equal(test_count_pixels(test_both(project, .frames = 7), RED), 320 * 240);
    assert_in_range(stage_mean(test_play(project, .frames = 10), 0, 0) & 0xFF, 0x20, 0xC0);
    assert_at(test_play(project, .frames = 14), 0, 0, BLUE);
}

TEST(bias_orders_distance_picks_the_level_and_textures_scroll)
{
#define LEVELS(near, far)                                                                          \
    SQUARE("red")                                                                                  \
    ", 'lods': [{'distance': " #near ", 'mesh': 'Assets/small.obj'}], 'drawDistance': " #far
    const char *project = effects_project(
        FRONT_CAMERA OBJECT(AT(-6, 3), SQUARE("red"))
            OBJECT("'position': [-6.5, 3.25, -0.5]", SQUARE("green") ", 'orderBias': 0.7")
                OBJECT(AT(-3, 0), LEVELS(7, 9)) OBJECT(AT(0, 0), LEVELS(5, 9))
                    OBJECT(AT(3, 0), LEVELS(5, 6.5)) OBJECT(AT(0, 3), QUARTERS ", 'scrollU': 3")
                        OBJECT(AT(3, 3), QUARTERS ", 'scrollV': -3"),
        "");
    test_write(project, "Assets/small.obj",
               "v -.3 -.3 0\nv .3 -.3 0\nv .3 .3 0\nv -.3 .3 0\nf 1 2 3 4\n");
    const TestGame *game = test_both(project, .frames = 5);
    assert_at(game, -6, 3, GREEN);
    assert_at(game, -3.8, 0, RED);
    assert_at(game, 0, 0, RED);
    assert_at(game, -0.8, 0, BACKGROUND);
    assert_at(game, 3, 0, BACKGROUND);
    assert_at(game, -0.5, 3.5, GREEN);
    assert_at(game, 0.5, 3.5, RED);
    assert_at(game, 2.5, 3.5, BLUE);
}

TEST(level_without_a_mesh_is_a_simpler_copy)
{
#define BALL(more)                                                                                 \
    FRONT_CAMERA OBJECT(AT(0, 0) ", 'scale': [4, 4, 4]", "'mesh': 'Builtin/Sphere'" more)
    const TestGame *full = test_play(stage_project(BALL("")), 0);
    const TestGame *less = test_play(stage_project(BALL(", 'lods': [{'distance': 5}]")), 0);
    assert_in_range(test_stat(less, "triangles_drawn"), 8, test_stat(full, "triangles_drawn") / 2);
    assert_true(test_count_pixels(less, WHITE) > test_count_pixels(full, WHITE) * 3 / 4);
}

TEST(mistakes_stop_the_build_and_say_what_to_do)
{
    const char *project = effects_project(
        FRONT_CAMERA NAMED("A", AT(0, 0), "'Fog': {'start': 50}, 'Sky': {'pictureTop': -5}")
            CARD("B", AT(0, 0), SHEET ", 'frames': 5") CARD("C", AT(0, 0), SHEET ", 'frame': 4")
                CARD("D", AT(0, 0), ", 'columns': 64")
                    OBJECT(AT(0, 0), QUARTERS ", 'lods': [{'distance': 9}, {'distance': 3}]")
                        OBJECT(AT(0, 0),
                               MESH("square.gltf") ", 'material': 'Assets/odd.png', 'scrollU': 1")
                            EMITTER("E", AT(0, 0), ", 'rate': 100"),
        "");
    art_write_picture(project, "Assets/odd.png", 50, 32, art_quarters);
    static const char *const messages[] = {
        "Fog.start is not less than end", "Sky.pictureBottom is not less",
        "do not hold 5 frames",           "the sheet's frames are 0 to 3",
        "too few for 64 columns",         "list the levels from near to far",
        "50 x 32 texels cannot scroll",   "over its limit of 32",
    };
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(messages); i++) {
        assert_contains(build->err, messages[i]);
    }
}

TEST(a_particle_lasts_its_life_to_the_frame)
{
    const char *project = effects_project(
        FRONT_CAMERA DIRECTOR EMITTER("Ember", AT(0, 0), ", 'rate': 0, 'burst': 1, 'life': 20"),
        FIND "local frames = 0\n"
             "function Update() frames = frames + Effects.CountParticles(Find('Ember'))\n"
             "  if Time.GetFrame() == 610 then Log.Print(frames) end\n"
             "end\n");
    assert_string_equal(test_play(project, .frames = 610)->log, "600\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fog_takes_every_kind_of_surface_halfway_to_its_colour),
        cmocka_unit_test(script_changes_the_fog),
        cmocka_unit_test(sky_shows_its_gradient_and_its_panorama_behind_everything),
        cmocka_unit_test(shadow_lies_on_the_first_ground_below),
        cmocka_unit_test(a_search_for_the_ground_leaves_the_shadow_before_it_whole),
        cmocka_unit_test(billboards_face_the_camera_and_play_their_sheets),
        cmocka_unit_test(particles_fly_fall_end_and_keep_to_their_limit),
        cmocka_unit_test(scripts_hide_tint_and_flash_renderers),
        cmocka_unit_test(screen_fades_to_a_colour_and_the_next_scene_fades_in),
        cmocka_unit_test(bias_orders_distance_picks_the_level_and_textures_scroll),
        cmocka_unit_test(level_without_a_mesh_is_a_simpler_copy),
        cmocka_unit_test(mistakes_stop_the_build_and_say_what_to_do),
        cmocka_unit_test(a_particle_lasts_its_life_to_the_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
