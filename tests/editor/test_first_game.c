/* Follows docs/first-game.md from the start page to a disc, with only the pointer and the keys, and
 * then boots that disc. The script is the one on that page, and its pictures are this test's. */
#include <string.h>

#include "editor/shell/application.h"
#include "editor/support/user.h"
#include "project/edit/file.h"
#include "support/sound.h"

#define EXAMPLE TRIGON_ROOT "/examples/island/Assets/"

static const char *tutorial_script(void)
{
    const char *page =
        g_bytes_get_data(test_keep(test_read(TRIGON_ROOT, "docs/first-game.md")), NULL);
    const char *start = strstr(page, "```lua\n") + strlen("```lua\n");
    return test_keep(g_strndup(start, (gsize)(strstr(start, "```") - start)));
}

static const char *make_project(void)
{
    application_open(NULL, NULL);
    user_click("New Project");
    user_type("Lanterns");
    user_screenshot("first-game-new");
    user_click("Create");

    user_click("objects>Crate");
    user_keys("Delete");
    user_click("objects>Ground");
    user_pick("Add Component", "Collider");
    user_click("Collider.shape");
    user_click("Collider.shape>Mesh");
    return test_path(g_get_home_dir(), "Lanterns");
}

static void import(const char *path, const char *fact)
{
    user_click("import");
    user_choose_file(path);
    user_find(fact);
}

static void place(const char *asset, const char *object)
{
    user_drag(user_point(asset, 0.5, 0.5), user_point("scene-view", 0.6, 0.7));
    user_find(object);
}

static void make_hero(void)
{
    place("assets>puffin.glb", "objects>puffin");
    user_fill("object-name", "Hero");
    user_click("reset-position");
    user_pick("Add Component", "Character Controller");
    user_pick("Add Component", "Animator");
    user_pick("Add Component", "Script");
    user_pick("Script.script", "New Script");
    user_click("script-text");
    gdk_clipboard_set_text(gdk_display_get_clipboard(gdk_display_get_default()), tutorial_script());
    user_keys("ctrl+a ctrl+v");
    USER_AWAIT(
        strstr(edit_text_file(editor_model(user_editor()), "Assets/Hero.lua")->text, "lantern"));
    user_keys("ctrl+s");
    user_fill("Script.properties.speed", "5");
    user_screenshot("first-game-script");

    user_click("objects>Camera");
    user_pick("Add Component", "Follow Camera");
    user_pick("choose-FollowCamera.target", "Hero");
}

static void make_lanterns(void)
{
    user_click("scene-tab");
    place("assets>lantern.glb", "objects>lantern");
    user_click("reset-position");
    user_fill("position.z", "-3");
    user_pick("Add Component", "Collider");
    user_click("Collider.trigger");
    user_right_click("objects>lantern");
    user_click("Make Prefab");
    user_keys("ctrl+d");
    user_find("objects>lantern 2");
    user_fill("position.z", "-6");
    user_keys("ctrl+z ctrl+z");
    assert_null(user_peek("objects>lantern 2"));
    user_keys("ctrl+shift+z ctrl+shift+z");
    assert_string_equal(gtk_editable_get_text(GTK_EDITABLE(user_find("position.z"))), "-6");
    user_move(user_point("scene-view", 0.53, 0.5));
    user_xdotool("click", "--repeat", "8", "--delay", "5", "4", NULL);
    user_await_compile();
    user_screenshot("first-game-scene");
}

static void make_score(void)
{
    user_click("create-object");
    user_click("UI");
    user_click("create-object>Text");
    user_fill("object-name", "Score");
    user_click("Text.text");
    user_keys("ctrl+a");
    user_type("Lanterns: 0");
    user_fill("Text.x", "16");
    user_fill("Text.y", "16");
}

static void play(const char *button, const char *picture)
{
    user_click("clear-console");
    user_click(button);
    USER_AWAIT(user_can("pause"));
    user_xdotool("keydown", "w", NULL);
    user_find("console>Gathered 1");
    user_xdotool("keyup", "w", NULL);
    user_screenshot(picture);
    user_click("play");
    USER_AWAIT(user_can("run-console"));
}

TEST(the_tutorial_leads_from_nothing_to_a_disc_that_boots)
{
    assert_string_equal(g_get_home_dir(), g_getenv("HOME"));
    const char *project = make_project();
    import(EXAMPLE "Models/puffin.glb", "asset-facts>Triangles");
    import(EXAMPLE "Models/lantern.glb", "inspector>lantern.glb");
    import(EXAMPLE "Sounds/treasure.wav", "Listen");
    user_await_compile();
    user_screenshot("first-game-import");
    make_hero();
    make_lanterns();
    make_score();
    user_click("console-tab");
    play("play", "first-game-play");
    user_click("build");
    user_find("console>Built *");
    user_find("status>No problems");
    play("run-console", "first-game-console");

    const TestGame *game = test_run(test_path(project, "Build/Lanterns.cue"), .frames = 45,
                                    .input = "2 pad1 left 0 1\n");
    assert_string_equal(game->log, "Gathered 1\nGathered 2\n");
    assert_true(wave_seconds(wave_audible(wave_read(game->audio, WAVE_LEFT))) > 0.2);
    assert_true(test_stat(game, "triangles_drawn") > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tutorial_leads_from_nothing_to_a_disc_that_boots),
    };
    return cmocka_run_group_tests(tests, user_start, user_stop);
}
