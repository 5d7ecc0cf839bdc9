/* Importing, moving and deleting files, with no window. */
#include <glib/gstdio.h>

#include "authoring/organize/creation.h"
#include "authoring/organize/intake.h"
#include "authoring/organize/move.h"
#include "authoring/organize/paths.h"
#include "authoring/organize/removal.h"
#include "authoring/organize/users.h"
#include "pipeline/pipeline.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/objects.h"
#include "project/edit/tree.h"
#include "support/art.h"
#include "support/game.h"
#include "support/sound.h"

#define SCENE "Assets/Main.scene"
#define LIST(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char *project;
static Edit *edit;

static void open_project(void)
{
    g_clear_pointer(&edit, edit_free);
    edit = edit_open(project, NULL);
}

static const char *text_of(const char *path)
{
    return g_bytes_get_data(test_keep(test_read(project, path)), NULL);
}

static gboolean exists(const char *path)
{
    return g_file_test(test_path(project, path), G_FILE_TEST_EXISTS);
}

static const char *guid_of(const char *path)
{
    return test_keep(g_strdup(assets_find(edit->assets, path)->guid));
}

static void assert_builds(void)
{
    g_autoptr(Report) report = report_new(NULL, NULL);
    g_autoptr(Build) build = pipeline_compile(project, report);
    assert_string_equal(build != NULL ? "" : report->errors->pdata[0], "");
    assert_string_equal(report->warnings->len == 0 ? "" : report->warnings->pdata[0], "");
}

/* Its files are typed by hand, and name each other in every way that there is. */
static void open_typed_project(void)
{
    project = test_project(
        "{'name': 'Eye', 'components': {'Camera': {}}},\n"
        "{'name':   'Hero', 'components': {'Script': {'script': 'assets\\\\MAIN.lua'},\n"
        " 'AudioSource': {'clip': 'Sounds/hit.wav'}}},\n"
        "{'prefab': 'Assets/Crab.prefab'}");
    test_write_json(project, "Assets/Crab.prefab",
                    "{'name': 'Sounds/hit.wav', 'components': {'AudioSource': {'clip': "
                    "'Sounds/hit.wav'}}}");
    test_write(project, "Assets/lib/vector.lua", "return {}");
    test_write(
        project, "Assets/main.lua",
        "local vector = require 'lib.vector' -- 'lib.vector'\r\n"
        "local later = {'Crab'}\r\n"
        "function Start() Log.Print('hit') Audio.PlayOneShot(\r\n'hit') Scene.Load(\"main\") "
        "end\r\n");
    tone_write(project, "Assets/Sounds/hit.wav", (Tone){.hertz = 440, .seconds = 0.05});
    open_project();
}

static void rename_to(const char *path, const char *name)
{
    assert_non_null(test_keep(move_rename(edit, path, name)));
}

TEST(renaming_rewrites_what_was_typed_and_nothing_else)
{
    open_typed_project();
    const char *guid = guid_of("Assets/Sounds/hit.wav");
    const char *script = text_of("Assets/main.lua");
    rename_to("Assets/Sounds/hit.wav", "it's.wav");
    rename_to("Assets/lib", "Tools");
    rename_to(SCENE, "Level.scene");
    assert_string_equal(guid_of("Assets/Sounds/it's.wav"), guid);
    assert_false(exists("Assets/Sounds/hit.wav.meta"));
    assert_contains(text_of("Assets/Level.scene"), "{\"name\":   \"Hero\"");
    assert_contains(text_of("Assets/Level.scene"), "{\"clip\": \"Sounds/it's.wav\"}");
    assert_contains(text_of("Assets/Crab.prefab"), "\"name\": \"Sounds/hit.wav\"");
    assert_contains(text_of("project.json"), "\"Level\"");
    assert_string_equal(text_of("Assets/main.lua"),
                        "local vector = require 'Tools.vector' -- 'lib.vector'\r\n"
                        "local later = {'Crab'}\r\n"
                        "function Start() Log.Print('hit') Audio.PlayOneShot(\r\n'it\\'s') "
                        "Scene.Load(\"Level\") end\r\n");
    assert_string_equal(edit->scene->path, "Assets/Level.scene");
    assert_int_equal(edit_count_unsaved(edit), 0);
    assert_builds();

    for (int i = 0; i < 3; i++) {
        edit_undo(edit);
    }
    assert_null(edit_undo_label(edit));
    g_autoptr(GString) expected = g_string_new(script);
    g_string_replace(expected, "\"main\"", "\"Main\"", 1);
    assert_string_equal(text_of("Assets/main.lua"), expected->str);
    edit_redo(edit);
    assert_string_equal(guid_of("Assets/Sounds/it's.wav"), guid);
    assert_builds();
}

TEST(moving_mends_both_the_disk_and_unsaved_work_and_saves_none_of_that)
{
    open_typed_project();
    EditFile *script = edit_text_file(edit, "Assets/main.lua");
    edit_file_set_text(edit, script, "require('lib/vector.lua')");
    edit_rename(edit, edit_next(edit->root)->id, "Unsaved");
    move_into(edit, LIST("Assets/main.lua", "Assets/lib/vector.lua", SCENE), "Assets/Sounds");
    assert_string_equal(script->path, "Assets/Sounds/main.lua");
    assert_string_equal(script->text, "require('Sounds/vector.lua')");
    assert_true(script->unsaved && edit->scene->unsaved);
    assert_false(script->conflict || edit->scene->conflict);
    assert_null(strstr(text_of("Assets/Sounds/Main.scene"), "Unsaved"));
    assert_builds();
    assert_true(edit_save_all(edit, NULL));
    assert_contains(text_of("Assets/Sounds/Main.scene"), "Assets/Sounds/main.lua");
    assert_builds();
}

TEST(a_bad_name_or_place_is_refused)
{
    open_typed_project();
    for (const char *const *name =
             LIST("", ".hidden", "../out.lua", "a:b.lua", "x.meta", "LIB", "crab.PREFAB");
         *name != NULL; name++) {
        assert_null(move_rename(edit, "Assets/main.lua", *name));
    }
    assert_contains(edit->refusal, "is there already");
    move_into(edit, LIST("Assets/lib"), "Assets/lib");
    assert_contains(edit->refusal, "into itself");
    assert_null(creation_add_asset(edit, "Assets", "a/b", ASSET_SCRIPT));
    assert_null(edit_undo_label(edit));
    assert_string_equal(test_keep(creation_add_asset(edit, "Assets", "door.lua", ASSET_SCRIPT)),
                        "Assets/door.lua");
    rename_to("Assets/main.lua", "Main.lua");
    assert_builds();
}

static const char *users_of(const char *path)
{
    g_autoptr(Report) report = report_new(NULL, NULL);
    g_autoptr(Build) build = pipeline_load(project, NULL, report);
    g_autoptr(GArray) users = users_find(build->project, LIST(path));
    GString *text = test_keep(g_string_new(NULL));
    for (guint i = 0; i < users->len; i++) {
        const AssetUser *user = &g_array_index(users, AssetUser, i);
        g_string_append_printf(text, "%s%s ", paths_name(user->path), user->by_name ? "!" : "");
    }
    return text->str;
}

TEST(users_are_found_in_files_scripts_and_settings)
{
    open_typed_project();
    assert_string_equal(users_of("Assets/Sounds"), "Crab.prefab Main.scene main.lua ");
    assert_string_equal(users_of("Assets/Crab.prefab"), "Main.scene main.lua! ");
    assert_string_equal(users_of(SCENE), "project.json main.lua ");
}

TEST(what_is_deleted_goes_to_the_trash_and_comes_back_with_undo)
{
    open_typed_project();
    const char *guid = guid_of("Assets/main.lua");
    for (int to_trash = 0; to_trash < 2; to_trash++) {
        Removal *removal = removal_new(
            project, LIST("Assets/main.lua", "Assets/lib", "Assets/lib/vector.lua"), to_trash);
        assert_true(removal_run(removal, NULL));
        removal_record(edit, removal);
        assert_false(exists("Assets/main.lua.meta") || exists("Assets/lib"));
        assert_int_equal(g_file_test(test_path(g_get_user_data_dir(), "Trash/files/lib/vector.lua"),
                                     G_FILE_TEST_EXISTS),
                         to_trash);
        edit_undo(edit);
        edit_redo(edit);
        assert_null(assets_find(edit->assets, "Assets/main.lua"));
        edit_undo(edit);
        assert_string_equal(guid_of("Assets/main.lua"), guid);
        assert_builds();
    }
}

static const char *import(const char *const *sources, IntakeClash clash)
{
    g_autoptr(Report) report = report_new(NULL, NULL);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_auto(GStrv) arrived = intake_copy(project, "Assets", sources, clash, builder, report);
    g_auto(GStrv) added = g_strv_builder_end(builder);
    creation_record_import(edit, (const char *const *)added);
    edit_refresh(edit);
    return test_keep(report_failed(report) ? g_strdup(report->errors->pdata[0])
                                           : g_strjoinv(" ", arrived));
}

/* Returns the model's path. */
static const char *write_pack(ArtPainter *painter)
{
    const char *pack = test_folder();
    art_write_gltf(
        pack, "Models/crate.gltf",
        ART_ONE_SQUARE
        "'materials': [{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}], "
        "'textures': [{'source': 0}], 'images': [{'uri': 'Maps/caf\\u00e9%20wood.png'}]");
    art_write_picture(pack, "Models/Maps/café wood.png", 16, 16, painter);
    art_write_picture(pack, "Models/wood.png", 16, 16, painter);
    test_write(pack, "Models/crate.gltf.meta", "fileFormatVersion: 2\n");
    return test_path(pack, "Models/crate.gltf");
}

TEST(a_model_brings_its_textures_and_never_takes_those_of_another)
{
    project = test_project("");
    open_project();
    assert_string_equal(import(LIST(write_pack(art_quarters)), INTAKE_KEEP_BOTH),
                        "Assets/crate.gltf");
    assert_true(exists("Assets/Maps/café wood.png") && !exists("Assets/wood.png"));
    assert_string_equal(import(LIST(write_pack(art_quarters)), INTAKE_KEEP_BOTH),
                        "Assets/crate2.gltf");
    assert_string_equal(import(LIST(write_pack(art_noise)), INTAKE_KEEP_BOTH),
                        "Assets/crate/crate.gltf");
    assert_string_equal(users_of("Assets/crate/Maps/café wood.png"), "crate.gltf! ");

    const char *guid = guid_of("Assets/Maps/café wood.png");
    assert_string_equal(import(LIST(write_pack(art_noise)), INTAKE_REPLACE), "Assets/crate.gltf");
    assert_string_equal(guid_of("Assets/Maps/café wood.png"), guid);
    assert_true(g_bytes_equal(test_keep(test_read(project, "Assets/Maps/café wood.png")),
                              test_keep(test_read(project, "Assets/crate/Maps/café wood.png"))));
    assert_builds();
}

TEST(an_obj_brings_its_library_and_only_files_that_are_near)
{
    project = test_project("");
    open_project();
    const char *outer = test_folder();
    test_write(outer, "Pack/Models/a.obj",
               "mtllib my a.mtl\r\nusemtl m\r\nv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n");
    test_write(outer, "Pack/Models/my a.mtl",
               "newmtl m\nmap_Kd -s 1 1 1 ..\\Maps\\near.png\nmap_Ks ../../far.png\n"
               "map_Ka C:\\Art\\SKIN.PNG\n");
    for (const char *const *path = LIST("Pack/Maps/near.png", "far.png", "Pack/Models/T/skin.png");
         *path != NULL; path++) {
        art_write_picture(outer, *path, 8, 8, art_quarters);
    }
    assert_string_equal(import(LIST(test_path(outer, "Pack/Models/my a.mtl"),
                                    test_path(outer, "Pack/Models/a.obj")),
                               INTAKE_KEEP_BOTH),
                        "Assets/a.obj");
    assert_true(exists("Assets/Maps/near.png") && exists("Assets/T/skin.png"));
    assert_int_equal(edit->assets->files->len, 5);
    assert_string_equal(import(LIST(test_path(outer, "Pack")), INTAKE_KEEP_BOTH), "Assets/Pack");
    assert_true(exists("Assets/Pack/Models/T/skin.png"));
    assert_contains(import(LIST(project), INTAKE_KEEP_BOTH), "cannot be copied into itself");
    assert_contains(import(LIST(test_path(outer, "gone.png")), INTAKE_KEEP_BOTH), "is not there");
}

TEST(an_import_is_undone_into_the_trash_with_all_that_it_brought_and_no_more)
{
    project = test_project("");
    open_project();
    import(LIST(write_pack(art_quarters)), INTAKE_KEEP_BOTH);
    const char *guid = guid_of("Assets/crate.gltf");
    import(LIST(write_pack(art_quarters)), INTAKE_KEEP_BOTH);
    edit_undo(edit);
    assert_true(!exists("Assets/crate2.gltf") && exists("Assets/Maps/café wood.png"));
    edit_undo(edit);
    assert_false(exists("Assets/crate.gltf") || exists("Assets/crate.gltf.meta") ||
                 exists("Assets/Maps"));
    assert_true(g_file_test(test_path(g_get_user_data_dir(), "Trash/files/crate.gltf"),
                            G_FILE_TEST_EXISTS));
    test_write(project, "Assets/crate.gltf.meta", "{}");
    edit_redo(edit);
    assert_string_equal(guid_of("Assets/crate.gltf"), guid);
    assert_builds();
    edit_undo(edit);
    assert_false(exists("Assets/Maps"));
}

TEST(what_is_made_is_undone_unless_work_has_gone_into_it)
{
    project = test_project("");
    open_project();
    assert_null(creation_add_folder(edit, "Assets", "../out"));
    const char *folder = test_keep(creation_add_folder(edit, "Assets", "Code"));
    const char *path = test_keep(creation_add_asset(edit, folder, "hero.lua", ASSET_SCRIPT));
    assert_string_equal(path, "Assets/Code/hero.lua");
    EditFile *script = edit_text_file(edit, path);
    edit_undo(edit);
    edit_undo(edit);
    assert_false(exists(folder));
    assert_null(edit_undo_label(edit));
    for (int saved = 0; saved < 2; saved++) {
        edit_redo(edit);
        edit_redo(edit);
        edit_file_set_text(edit, script, "-- An hour's work");
        assert_true(!saved || edit_save_all(edit, NULL));
        edit_undo(edit);
        assert_contains(edit->refusal, "hero.lua has been changed since");
        edit_undo(edit);
        assert_true(exists(path) && !script->conflict);
    }
    assert_string_equal(text_of(path), "-- An hour's work");
}

TEST(making_a_prefab_is_undone_with_its_file_and_can_be_done_afresh)
{
    project = test_project("{'name': 'Lamp', 'components': {'Light': {}}}");
    open_project();
    EditId lamp = edit_next(edit->root)->id;
    for (int round = 0; round < 2; round++) {
        assert_true(creation_make_prefab(edit, lamp, "Assets"));
        assert_string_equal(edit_undo_label(edit), "Make Prefab");
        edit_undo(edit);
        assert_false(exists("Assets/Lamp.prefab") || exists("Assets/Lamp.prefab.meta"));
        edit_redo(edit);
        assert_string_equal(edit_prefab_of(edit, lamp)->path, "Assets/Lamp.prefab");
        assert_non_null(edit_source(edit, edit_node(edit, lamp))->components[COMPONENT_LIGHT]);
        edit_undo(edit);
        edit_add_component(edit, lamp, "Camera");
    }
}

TEST(a_duplicate_keeps_the_settings_and_gets_its_own_guid)
{
    open_typed_project();
    test_write_json(project, "Assets/Sounds/hit.wav.meta",
                    "{'guid': '%s', 'settings': {'loop': true}}", guid_of("Assets/Sounds/hit.wav"));
    const char *guid = guid_of("Assets/Sounds/hit.wav");
    import(LIST(test_path(project, "Assets/Sounds/hit.wav")), INTAKE_KEEP_BOTH);
    assert_true(assets_find(edit->assets, "Assets/hit.wav")->settings.sound.loop);
    assert_string_equal(guid_of("Assets/Sounds/hit.wav"), guid);
    assert_string_not_equal(guid_of("Assets/hit.wav"), guid);
}

int main(void)
{
    g_setenv("HOME", test_folder(), TRUE);
    g_setenv("XDG_DATA_HOME", test_folder(), TRUE);
    g_setenv("GIO_USE_VFS", "local", TRUE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(renaming_rewrites_what_was_typed_and_nothing_else),
        cmocka_unit_test(moving_mends_both_the_disk_and_unsaved_work_and_saves_none_of_that),
        cmocka_unit_test(a_bad_name_or_place_is_refused),
        cmocka_unit_test(users_are_found_in_files_scripts_and_settings),
        cmocka_unit_test(what_is_deleted_goes_to_the_trash_and_comes_back_with_undo),
        cmocka_unit_test(a_model_brings_its_textures_and_never_takes_those_of_another),
        cmocka_unit_test(an_obj_brings_its_library_and_only_files_that_are_near),
        cmocka_unit_test(an_import_is_undone_into_the_trash_with_all_that_it_brought_and_no_more),
        cmocka_unit_test(what_is_made_is_undone_unless_work_has_gone_into_it),
        cmocka_unit_test(making_a_prefab_is_undone_with_its_file_and_can_be_done_afresh),
        cmocka_unit_test(a_duplicate_keeps_the_settings_and_gets_its_own_guid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
