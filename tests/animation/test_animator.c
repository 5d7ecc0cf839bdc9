/* Animators and Attachments in whole games, on the emulated console and in Play Mode. */
#include "support/arm.h"
#include "support/game.h"

#define ARM "'MeshRenderer': {'mesh': 'Assets/arm.gltf'}, 'Animator': "
#define SCRIPT "'Script': {'script': 'Assets/main.lua'}"
/* A metre is 40 pixels in the plane Z = 0. */
#define CAMERA "{'name': 'Camera', 'position': [0, 0, 5.196], 'components': {'Camera': {}}}"

enum { RED = 0xFF0000, GREEN = 0x00FF00 };

static const char *arm_project(const char *objects, const char *lua)
{
    const char *project = test_project(objects);
    arm_write(project, "Assets/arm.gltf", "");
    test_write(project, "Assets/main.lua", lua);
    return project;
}

#define assert_place(game, x, y, color)                                                            \
    assert_pixel(game, 160 + (int)((x)*40), 120 - (int)((y)*40), color)

TEST(objects_that_share_a_model_each_have_their_own_pose)
{
    const char *project = arm_project(
        CAMERA ",{'name': 'Bent', 'position': [-3.5, 1, 0],"
               "  'components': {" ARM "{'clip': 'BEND', 'loop': false, 'speed': 4}}},"
               "{'name': 'Still', 'position': [-3.5, 0, 0],"
               "  'components': {'MeshRenderer': {'mesh': 'Assets/arm.gltf'}}},"
               "{'name': 'Idle', 'position': [-3.5, -1, 0], 'components': {" ARM "{}}},"
               "{'name': 'Fading', 'position': [1, -2.5, 0],"
               "  'components': {" ARM "{'clip': 'Lift', 'loop': false, 'speed': 16}," SCRIPT "}},"
               "{'name': 'Holder',"
               "  'components': {" ARM "{'clip': 'Armature|bend', 'loop': false, 'speed': 4}},"
               "  'children': [{'name': 'Held', 'position': [1, 0, 0], 'scale': [0.4, 0.4, 0.4],"
               "    'components': {'Attachment': {'bone': 'elbow'},"
               "      'MeshRenderer': {'mesh': 'Assets/arm.gltf'}}}]}",
        "function Update(id) if Time.GetFrame() == 6 then Animator.Stop(id, 1 / 3) end end");
    const TestGame *game = test_both(project, .frames = 10);
    assert_place(game, -2.5, 2.25, GREEN);
    assert_place(game, -3.2, 1, RED);
    assert_place(game, -1.25, 0, GREEN);
    assert_place(game, -1.25, -1, GREEN);
    /* Half way from upright to level. */
    assert_place(game, 1 + 1.59, -2.5 + 1.59, GREEN);
    /* A metre along the forearm, and its own hand 0.9 m further. */
    assert_place(game, 1, 1.9, GREEN);
}

static const char EVENTS[] =
    "local function note(id, ...) Log.Print(Time.GetFrame(), GameObject.GetName(id), ...) end\n"
    "function OnAnimationEvent(id, name)\n"
    "    note(id, name)\n"
    "    if name == 'die' then GameObject.Destroy(id) end\n"
    "    if name == 'switch' then Animator.Play(id, 'Spin', 0.1, false) end\n"
    "end\n"
    "function OnAnimationLoop(id, clip) note(id, 'loop', clip) end\n"
    "function OnAnimationEnd(id, clip) note(id, 'end', clip, Animator.IsFinished(id)) end\n";

/* An arm out of view that runs the script. `animator` is the members of its Animator. */
static const char *talker(const char *name, const char *animator)
{
    return test_keep(g_strdup_printf("{'name': '%s', 'position': [0, 0, 50],"
                                     " 'components': {" ARM "{%s}," SCRIPT "}}",
                                     name, animator));
}

#define THREE_EVENTS                                                                               \
    "'clip': 'Lift', 'events': [{'time': 1, 'name': 'last'}, {'name': 'first'},"                   \
    " {'time': 0.5, 'name': 'half'}, {'clip': 'Bend', 'name': 'other'}]"

TEST(events_come_once_and_in_order_out_of_view_and_in_either_direction)
{
    g_autofree char *objects =
        g_strjoin(",", talker("Loops", THREE_EVENTS),
                  talker("Back", THREE_EVENTS ", 'speed': -2, 'loop': false"),
                  talker("Dies", "'clip': 'Lift', 'events': [{'time': 0.1, 'name': 'die'},"
                                 " {'time': 0.1, 'name': 'never'}]"),
                  talker("Turns", "'clip': 'Lift', 'events': [{'time': 0.2, 'name': 'switch'},"
                                  " {'time': 0.2, 'name': 'never'}]"),
                  NULL);
    const char *project = arm_project(objects, EVENTS);
    assert_string_equal(test_both(project, .frames = 36)->log,
                        "1\tLoops\tfirst\n1\tBack\tlast\n3\tDies\tdie\n6\tTurns\tswitch\n"
                        "8\tBack\thalf\n15\tLoops\thalf\n15\tBack\tfirst\n"
                        "15\tBack\tend\tLift\ttrue\n30\tLoops\tlast\n30\tLoops\tloop\tLift\n"
                        "30\tLoops\tfirst\n36\tTurns\tend\tSpin\ttrue\n");
}

TEST(a_clip_takes_as_long_on_pal_and_at_any_frame_rate)
{
    const char *project = arm_project(talker("Arm", "'clip': 'Lift', 'loop': false"), EVENTS);
    test_project_settings(project, "'region': 'PAL'");
    assert_string_equal(test_both(project, .frames = 26)->log, "25\tArm\tend\tLift\ttrue\n");
    test_project_settings(project, "'frameRate': 60");
    assert_string_equal(test_play(project, .frames = 61)->log, "60\tArm\tend\tLift\ttrue\n");
}

TEST(a_step_that_goes_round_more_than_once_skips_no_event)
{
    const char *project = arm_project(
        talker("Arm", "'clip': 'Flick', 'speed': -16, 'events': [{'time': 0.25, 'name': 'tick'}]"),
        "local ticks, loops = 0, 0\n"
        "function OnAnimationEvent() ticks = ticks + 1 end\n"
        "function OnAnimationLoop() loops = loops + 1 end\n"
        "function Update() if Time.GetFrame() == 11 then Log.Print(ticks, loops) end end\n");
    test_project_settings(project, "'frameRate': 20, 'region': 'PAL'");
    /* Ten steps of 0.96 s, through a clip of half a second. */
    assert_string_equal(test_play(project, .frames = 11)->log, "19\t19\n");
}

static const char CONTROLS[] =
    "local function near(a, b) assert(math.abs(a - b) < 0.01, a .. ' is not ' .. b) end\n"
    "local function at(x, y, ax, ay) near(ax, x) near(ay, y) end\n"
    "function Start() Time.Run(function()\n"
    "    local arm, grip = GameObject.Find('Arm'), GameObject.Find('Grip')\n"
    "    at(14, 0, Transform.GetWorldPosition(grip))\n"
    "    assert(Animator.GetClip(arm) == nil and Animator.IsFinished(arm))\n"
    "    near(Animator.GetLength(arm, 'lift'), 1)\n"
    "    for _ = 1, 6 do Animator.Play(arm, 'LIFT', 0.1) Time.Wait() end\n"
    "    assert(Animator.GetClip(arm) == 'Lift' and not Animator.IsFinished(arm))\n"
    "    near(Animator.GetTime(arm), 0.2)\n"
    "    Time.SetPaused(true) Time.Wait(0.1) Time.SetPaused(false)\n"
    "    GameObject.SetActive(arm, false) Time.Wait(0.1) GameObject.SetActive(arm, true)\n"
    "    Animator.SetSpeed(arm, 0) Time.Wait(0.1)\n"
    "    near(Animator.GetTime(arm), 0.2)\n"
    "    Animator.SetTime(arm, 2.5)\n"
    "    near(Animator.GetTime(arm), 0.5)\n"
    "    at(11.414, 1.414, Animator.GetBonePosition(arm, 'ELBOW'))\n"
    "    Animator.SetSpeed(arm, 4) Animator.Play(arm, 'Lift', 0, false) Time.Wait(0.2)\n"
    "    assert(Animator.IsFinished(arm) and Animator.GetSpeed(arm) == 4)\n"
    "    near(Animator.GetTime(arm), 1)\n"
    "    at(10, 4, Transform.GetWorldPosition(grip))\n"
    "    Transform.SetParent(grip, nil)\n"
    "    local ring = GameObject.Spawn('ring', 0, 0, 0)\n"
    "    Transform.SetParent(ring, arm) Transform.SetPosition(ring, 0, 0, 0) Time.Wait()\n"
    "    at(10, 2, Transform.GetWorldPosition(ring))\n"
    "    Animator.SetSpeed(arm, -3) Time.Wait()\n"
    "    near(Animator.GetTime(arm), 0.9)\n"
    "    Animator.SetSpeed(arm, 4) Time.Wait()\n"
    "    Animator.Play(arm, 'Lift')\n"
    "    near(Animator.GetTime(arm), 0)\n"
    "    Animator.Stop(arm) Time.Wait()\n"
    "    at(10, 4, Transform.GetWorldPosition(grip))\n"
    "    at(12, 0, Transform.GetWorldPosition(ring))\n"
    "    for _ = 1, 2 do\n"
    "        local copy = GameObject.Spawn('copy', 0, 0, 0)\n"
    "        assert(Animator.GetClip(copy) == 'Bend' and Animator.GetTime(copy) == 0)\n"
    "        Animator.Play(copy, 'Lift') Time.Wait() GameObject.Destroy(copy) Time.Wait()\n"
    "    end\n"
    "    Animator.Play(arm, string.reverse('poH'))\n"
    "    local function fails(...) Log.Print(select(2, pcall(...))) end\n"
    "    fails(Animator.Play, arm, 'Lft')\n"
    "    fails(Animator.Play, arm, string.reverse('nips'))\n"
    "    fails(Animator.Play, arm, 'Lift', -1)\n"
    "    fails(Animator.Play, grip, 'Lift')\n"
    "    fails(Animator.SetSpeed, arm, 17)\n"
    "    fails(Animator.GetBonePosition, arm, 'Knee')\n"
    "    fails(Animator.GetBonePosition, arm, string.reverse('redluohS'))\n"
    "end) end\n";

TEST(scripts_control_clips_follow_bones_and_are_told_their_mistakes)
{
    const char *project =
        arm_project("{'name': 'Main', 'components': {" SCRIPT "}},"
                    "{'name': 'Arm', 'position': [10, 0, 0], 'scale': [2, 2, 2],"
                    " 'components': {" ARM "{'clips': ['hop']}}, 'children': [{'name': 'Grip',"
                    "   'position': [1, 0, 0], 'components': {'Attachment': {'bone': 'Elbow'}}}]}",
                    CONTROLS);
    test_write_json(
        project, "Assets/ring.prefab",
        "{'version': 1, 'name': 'Ring', 'components': {'Attachment': {'bone': 'Elbow'}}}");
    test_write_json(project, "Assets/copy.prefab",
                    "{'version': 1, 'name': 'Copy', 'pool': 1, 'components': {" ARM
                    "{'clip': 'Bend'}}}");
    const char *log = test_both(project, .frames = 34)->log;
    assert_contains(log, "no clip named \"Lft\"; use one of: Bend, Lift, Twist, Spin, Rise, Hop,");
    assert_contains(log, "\"spin\" is not in this scene; name it in a string literal, or add it");
    assert_contains(log, "#3 to '?' (it must be from 0 to 60)");
    assert_contains(log, "\"Grip\" has no Animator");
    assert_contains(log, "it must be from -16 to 16");
    assert_contains(log, "no bone named \"Knee\"; use one of: ");
    assert_contains(log, "Shoulder, Elbow");
    assert_contains(log, "the bone \"Shoulder\" is not in this scene");
}

TEST(one_build_lists_every_mistake_with_the_real_names)
{
    const char *project = arm_project(
        "{'name': 'A', 'components': {" ARM "{'clip': 'Wlak', 'clips': ['Jump']}}},\n"
        "{'name': 'B', 'components': {" ARM "{'events': [{'clip': 'Lift', 'time': 1.5}]}},\n"
        " 'children': [{'name': 'C', 'components': {'Attachment': {'bone': 'Knee'}}},\n"
        "   {'name': 'D', 'static': true, 'components': {'Attachment': {'bone': 'Elbow'}}}]},\n"
        "{'name': 'E', 'components': {'Animator': {}}},\n"
        "{'name': 'F', 'components': {'Attachment': {'bone': 'Elbow'}}},\n"
        "{'name': 'G', 'components': {'Animator': {}, 'MeshRenderer': {'mesh': 'Assets/a.obj'}}}",
        "");
    test_write(project, "Assets/a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 1);
    assert_contains(build->err, "object \"A\": Assets/arm.gltf has no clip named \"Wlak\"; use one "
                                "of: Bend, Lift, Twist");
    assert_contains(build->err, "has no clip named \"Jump\"");
    assert_contains(build->err, "is at 1.5 s, and the clip \"Lift\" ends at 1.00 s");
    assert_contains(build->err, "object \"C\": Assets/arm.gltf has no bone named \"Knee\"");
    assert_contains(build->err, "object \"D\": it is static");
    assert_contains(build->err, "object \"E\": an Animator plays the model of its own object's");
    assert_contains(build->err, "object \"F\": an Attachment follows a bone of its parent");
    assert_contains(build->err, "object \"G\": Assets/a.obj has no clips");
}

TEST(a_clip_that_is_not_chosen_takes_no_part_in_the_build)
{
    const char *arm = talker("Arm", "'clip': 'Lift'");
    assert_int_equal(
        test_build(arm_project(arm, "Animator.Play(1, 'Bend') Effects.Burst(1, 1)"))->status, 0);
    assert_contains(test_build(arm_project(arm, "Animator.Play(1, 'Burst')"))->err,
                    "the clip \"Burst\" makes a part 8 or more times as large");
}

TEST(parts_of_a_model_can_be_left_out_and_the_rest_still_moves)
{
    const char *project = arm_project(CAMERA ",{'name': 'Arm', 'components': {" ARM
                                             "{'clip': 'Lift', 'loop': false, 'speed': 16}}}",
                                      "");
    assert_place(test_play(project, 0), 0, 2.25, GREEN);
    test_write_json(project, "Assets/arm.gltf.meta", "{'settings': {'leaveOut': 'elbow *, '}}");
    const TestGame *game = test_play(project, 0);
    assert_place(game, 0, 1.5, RED);
    assert_int_equal(test_count_pixels(game, GREEN), 0);
    assert_contains(test_build(project)->out, "(0 of");
    test_write_json(project, "Assets/arm.gltf.meta", "{'settings': {'leaveOut': 'Hat'}}");
    assert_contains(test_build(project)->err,
                    "names \"Hat\", which is no part of it; use one of: ");
}

static void copy_sample(const char *project, const char *folder, const char *name)
{
    g_autoptr(GBytes) bytes = test_read(test_path(test_assets(), folder), name);
    test_write_bytes(test_path(project, "Assets"), name, bytes);
}

TEST(real_models_move_alike_on_the_console_and_in_play_mode)
{
    const char *project = test_project(
        CAMERA
        ",{'name': 'Sun', 'components': {'Light': {}}},"
        "{'name': 'Fox', 'position': [-2, 0, 0], 'rotation': [0, 90, 0],"
        " 'scale': [0.02, 0.02, 0.02], 'components': {" SCRIPT ","
        "   'MeshRenderer': {'mesh': 'Assets/Fox.glb'}, 'Animator': {'clip': 'Walk'}}},"
        "{'name': 'Robot', 'position': [2, 0, 0], 'scale': [2, 2, 2], 'components':"
        " {'MeshRenderer': {'mesh': 'Assets/character.glb'}, 'Animator': {'clip': 'Walk'}}}");
    copy_sample(project, "models", "Fox.glb");
    copy_sample(project, "models/kenney", "character.glb");
    copy_sample(project, "models/kenney", "Textures/colormap.png");
    test_write(project, "Assets/main.lua", "function Start(id) Animator.Play(id, 'Run', 0.5) end");
    const TestGame *first = test_play(project, 0);
    const TestGame *later = test_both(project, .frames = 8);
    int changed[2] = {0};
    for (int i = 0; i < first->width * first->height; i++) {
        const int x = i % first->width;
        changed[x >= first->width / 2] +=
            (test_pixel(first, x, i / first->width) == test_pixel(first, 0, 0)) !=
            (test_pixel(later, x, i / first->width) == test_pixel(later, 0, 0));
    }
    assert_in_range(changed[0], 200, 2000);
    assert_in_range(changed[1], 200, 2000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(objects_that_share_a_model_each_have_their_own_pose),
        cmocka_unit_test(events_come_once_and_in_order_out_of_view_and_in_either_direction),
        cmocka_unit_test(a_clip_takes_as_long_on_pal_and_at_any_frame_rate),
        cmocka_unit_test(a_step_that_goes_round_more_than_once_skips_no_event),
        cmocka_unit_test(scripts_control_clips_follow_bones_and_are_told_their_mistakes),
        cmocka_unit_test(one_build_lists_every_mistake_with_the_real_names),
        cmocka_unit_test(a_clip_that_is_not_chosen_takes_no_part_in_the_build),
        cmocka_unit_test(parts_of_a_model_can_be_left_out_and_the_rest_still_moves),
        cmocka_unit_test(real_models_move_alike_on_the_console_and_in_play_mode),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
