/* The Project panel, an asset's page and the Budgets, under real pointer and key events. */
#include <sanitizer/lsan_interface.h>
#include <string.h>

#include "editor/support/user.h"
#include "project/edit/file.h"
#include "project/edit/tree.h"
#include "support/art.h"
#include "support/sound.h"

static const char *project;
static Edit *edit;

static gboolean exists(const char *path)
{
    return g_file_test(test_path(project, path), G_FILE_TEST_EXISTS);
}

static void open_project(const char *objects)
{
    project = test_project(objects);
    tone_write(project, "Assets/hit.wav", (Tone){.hertz = 440, .seconds = 1});
    art_write_picture(project, "Assets/flag.png", 64, 32, art_quarters);
    edit = editor_model(user_open(project));
}

static void drag(const char *from, const char *to)
{
    /* GTK 4.18 leaves one of these drops unfreed. */
    __lsan_disable();
    user_drag(user_point(from, 0.5, 0.5), user_point(to, 0.5, 0.5));
    __lsan_enable();
}

TEST(a_chosen_sound_is_imported_heard_and_made_music)
{
    const char *outside = test_folder();
    tone_write(outside, "<b>song & dance.wav", (Tone){.hertz = 440, .seconds = 2});
    open_project("");
    user_click("import");
    user_choose_file(test_path(outside, "<b>song & dance.wav"));
    user_find("asset-facts>25,2*");
    user_click("Listen");
    USER_AWAIT(user_peek("0:00.0") == NULL || user_peek("Listen") != NULL);
    user_screenshot("asset-sound");
    user_find("Listen");
    user_click("settings.streaming");
    assert_false(assets_find(edit->assets, "<b>song & dance.wav")->settings.sound.streaming);
    user_click("Apply & Import");
    user_find("asset-facts>CD-XA*");
    assert_int_equal(edit_count_unsaved(edit), 0);
}

/* A window of this program stands in for a file manager. */
static GtkWindow *show_file_to_drag(const char *path)
{
    GtkWidget *label = gtk_label_new("A file");
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autofree char *uri = g_file_get_uri(file);
    GBytes *list = test_keep(g_bytes_new_take(g_strconcat(uri, "\r\n", NULL), strlen(uri) + 2));
    g_autoptr(GdkContentProvider) content =
        gdk_content_provider_new_for_bytes("text/uri-list", list);
    gtk_widget_add_controller(label, g_object_new(GTK_TYPE_DRAG_SOURCE, "content", content, NULL));
    GtkWindow *window = g_object_new(GTK_TYPE_WINDOW, "child", label, "decorated", FALSE, NULL);
    gtk_window_present(window);
    return window;
}

TEST(a_dropped_model_brings_its_texture_and_is_dragged_into_the_scene)
{
    const char *outside = test_folder();
    art_write_gltf(outside, "sign.gltf",
                   ART_ONE_SQUARE
                   "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}], "
                   "'textures': [{'source': 0}], 'images': [{'uri': 'paint.png'}]");
    art_write_picture(outside, "paint.png", 32, 32, art_noise);
    open_project("");
    GtkWindow *manager = show_file_to_drag(test_path(outside, "sign.gltf"));
    drag("A file", "assets");
    user_find("assets>paint.png");
    gtk_window_destroy(manager);
    user_find("asset-facts>Triangles");
    user_drag(user_point("asset-picture", 0.3, 0.5), user_point("asset-picture", 0.6, 0.5));

    drag("assets>sign.gltf", "scene");
    user_find("objects>sign");
    drag("assets>hit.wav", "objects>sign");
    user_find("AudioSource.clip>hit*");
    tone_write(project, "Assets/bell.wav", (Tone){.hertz = 880, .seconds = 0.1});
    drag("assets>bell.wav", "AudioSource.clip");
    user_find("AudioSource.clip>bell*");
    drag("objects>sign", "assets");
    user_find("assets>sign.prefab");

    user_click("assets>paint.png");
    user_find("used-by>sign.gltf");
    user_keys("F2");
    user_type("other");
    user_keys("Return");
    user_click("Cancel");
    assert_true(exists("Assets/paint.png"));
}

TEST(assets_are_made_renamed_moved_found_and_deleted)
{
    open_project("{'components': {'AudioSource': {'clip': 'hit.wav'}}}");
    user_click("create-asset");
    user_click("New Folder…");
    user_type("Sounds");
    user_keys("Return");
    user_find("folders>Sounds");
    user_click("assets>hit.wav");
    user_keys("F2");
    user_screenshot("project-rename");
    user_type("bang");
    user_keys("Return");
    drag("assets>bang.wav", "assets>Sounds");
    USER_AWAIT(exists("Assets/Sounds/bang.wav"));
    user_await_compile();
    user_find("No problems");

    user_keys("ctrl+shift+f");
    user_type("sound ba");
    user_keys("Return");
    assert_string_equal(edit->selected_asset, "Assets/Sounds/bang.wav");
    user_right_click("assets>bang.wav");
    assert_null(user_peek("assets>flag.png"));
    user_screenshot("project-menu");
    user_click("Move to Trash…");
    user_find("These use it, and will miss it:\n\nAssets/Main.scene");
    user_screenshot("project-delete");
    user_click("Move to Trash");
    user_find("1 error");
    assert_true(
        g_file_test(test_path(g_get_user_data_dir(), "Trash/files/bang.wav"), G_FILE_TEST_EXISTS));
    user_click("undo");
    user_find("No problems");

    user_click("assets>bang.wav");
    user_keys("ctrl+d");
    user_find("assets>bang2.wav");
    USER_AWAIT(g_strcmp0(edit->selected_asset, "Assets/Sounds/bang2.wav") == 0);
    user_keys("ctrl+m");
    user_type("Assets");
    user_keys("Return");
    USER_AWAIT(exists("Assets/bang2.wav"));

    user_click("Assets");
    user_click("New Script…");
    user_type("hero");
    user_keys("Return");
    user_find("script-text");
    assert_true(exists("Assets/hero.lua"));
    user_click("undo");
    USER_AWAIT(user_peek("script-text") == NULL);
    user_click("undo");
    user_click("undo");
    assert_false(exists("Assets/hero.lua") || exists("Assets/Sounds/bang2.wav"));
    assert_true(exists("Assets/Sounds/bang.wav"));
}

TEST(a_file_that_breaks_outside_is_shown_as_broken_until_it_is_mended)
{
    open_project("");
    user_click("assets>flag.png");
    user_find("asset-facts>64 × 32 texels");
    test_write(project, "Assets/flag.png", "no picture");
    user_find("assets>broken");
    user_find("asset-problem");
    user_find("It could not be imported.");
    user_screenshot("asset-broken");
    art_write_picture(project, "Assets/flag.png", 16, 16, art_quarters);
    user_find("asset-facts>16 × 16 texels");
    USER_AWAIT(user_peek("assets>broken") == NULL && user_peek("asset-problem") == NULL);
}

TEST(a_budget_leads_to_its_asset_and_follows_its_settings)
{
    open_project("{'components': {'AudioSource': {'clip': 'hit.wav'}}},"
                 "{'components': {'Image': {'picture': 'flag.png'}}}");
    user_keys("ctrl+8");
    user_click("gauges>VRAM");
    user_click("shares>flag.png");
    user_find("asset-facts>1,032 bytes*");
    user_fill("settings.maxSize", "16");
    user_click("Apply & Import");
    user_find("gauges>72 B of *");
    user_click("gauges>Sound RAM");
    user_click("shares>hit.wav");
    assert_string_equal(edit->selected_asset, "Assets/hit.wav");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_chosen_sound_is_imported_heard_and_made_music),
        cmocka_unit_test(a_dropped_model_brings_its_texture_and_is_dragged_into_the_scene),
        cmocka_unit_test(assets_are_made_renamed_moved_found_and_deleted),
        cmocka_unit_test(a_file_that_breaks_outside_is_shown_as_broken_until_it_is_mended),
        cmocka_unit_test(a_budget_leads_to_its_asset_and_follows_its_settings),
    };
    return cmocka_run_group_tests(tests, user_start, user_stop);
}
