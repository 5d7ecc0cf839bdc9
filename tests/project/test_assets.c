/* The asset database and the import cache, through whole builds. */
#include <glib/gstdio.h>
#include <string.h>

#include "pipeline/pipeline.h"
#include "project/files.h"
#include "project/library.h"
#include "support/art.h"
#include "support/game.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n"

static const char *guid_of(const char *project, const char *path)
{
    g_autoptr(Report) report = report_new(NULL, NULL);
    g_autoptr(Assets) assets = assets_scan(project, report);
    const Asset *asset = g_hash_table_lookup(assets->by_path, path);
    assert_non_null(asset);
    assert_int_equal(strlen(asset->guid), GUID_LENGTH);
    return test_keep(g_strdup(asset->guid));
}

static void move(const char *project, const char *from, const char *to)
{
    g_autofree char *folder = g_path_get_dirname(test_path(project, to));
    assert_true(files_make_folder(folder, NULL));
    assert_int_equal(g_rename(test_path(project, from), test_path(project, to)), 0);
}

static void copy(const char *project, const char *from, const char *to)
{
    g_autoptr(GBytes) bytes = test_read(project, from);
    test_write_bytes(project, to, bytes);
}

/* Returns what stands for the disc's bytes. */
static const char *compile_importing(const char *project, guint imported)
{
    g_autoptr(Report) report = report_new(NULL, NULL);
    g_autoptr(Build) build = pipeline_compile(project, report);
    assert_string_equal(report_failed(report) ? report->errors->pdata[0] : "", "");
    assert_int_equal(build->imported, imported);
    return test_keep(g_strdup(build->fingerprint));
}

/* Its three assets that are imported: a script, and a model that names a picture. */
static const char *textured_project(void)
{
    const char *project = test_project("{'components': {'Camera': {},"
                                       " 'MeshRenderer': {'mesh': 'Assets/wall.obj'},"
                                       " 'Script': {'script': 'Assets/main.lua'}}}");
    test_write(project, "Assets/main.lua", "print(1)");
    test_write(project, "Assets/wall.obj", "mtllib wall.mtl\nusemtl paint\n" TRIANGLE);
    test_write(project, "Assets/wall.mtl", "newmtl paint\nmap_Kd paint.png\n");
    art_write_picture(project, "Assets/paint.png", 16, 16, art_quarters);
    return project;
}

TEST(a_reference_by_guid_survives_moves_with_or_without_the_meta)
{
    const char *project = test_script_project("print('here')");
    const char *guid = guid_of(project, "Assets/main.lua");
    test_write_json(project, "Assets/Main.scene",
                    "{'objects': [{'components': {'Script': {'script': '%s'}}}]}", guid);

    move(project, "Assets/main.lua", "Assets/a/first.lua");
    move(project, "Assets/main.lua.meta", "Assets/a/first.lua.meta");
    assert_string_equal(guid_of(project, "Assets/a/first.lua"), guid);
    move(project, "Assets/a/first.lua", "Assets/b/second.lua");
    assert_string_equal(guid_of(project, "Assets/b/second.lua"), guid);
    assert_string_equal(test_play(project, 0)->log, "here\n");

    test_write(project, "Assets/main.lua", "print('a stranger under the old name')");
    assert_string_not_equal(guid_of(project, "Assets/main.lua"), guid);
}

TEST(a_copy_with_its_meta_gets_a_guid_of_its_own_and_keeps_the_settings)
{
    for (int has_library = 0; has_library < 2; has_library++) {
        const char *project = textured_project();
        test_write_json(project, "Assets/wall.obj.meta", "{'settings': {'scale': 2.5}}");
        const char *guid = guid_of(project, "Assets/wall.obj");
        if (!has_library) {
            files_remove_tree(test_path(project, "Library"));
        }
        copy(project, "Assets/wall.obj", "Assets/a copy.obj");
        copy(project, "Assets/wall.obj.meta", "Assets/a copy.obj.meta");
        assert_string_equal(guid_of(project, "Assets/wall.obj"), guid);
        assert_string_not_equal(guid_of(project, "Assets/a copy.obj"), guid);
        g_autoptr(GBytes) meta = test_read(project, "Assets/a copy.obj.meta");
        assert_contains(g_bytes_get_data(meta, NULL), "\"scale\": 2.5");
    }
}

TEST(only_what_has_changed_is_imported_again)
{
    const char *project = textured_project();
    const char *first = compile_importing(project, 3);
    assert_string_equal(compile_importing(project, 0), first);
    test_write(project, "Assets/main.lua", "print(1)");
    assert_string_equal(compile_importing(project, 0), first);

    test_write(project, "Assets/main.lua", "print(2)");
    const char *source = compile_importing(project, 1);
    assert_string_not_equal(source, first);

    test_write(project, "Assets/wall.mtl", "newmtl paint\nKd 1 0 0\n");
    const char *dependency = compile_importing(project, 1);
    assert_string_not_equal(dependency, source);

    test_write_json(project, "Assets/wall.obj.meta", "{'guid': '%s', 'settings': {'scale': 2}}",
                    guid_of(project, "Assets/wall.obj"));
    assert_string_not_equal(compile_importing(project, 1), dependency);
}

TEST(an_edit_that_keeps_the_size_and_the_date_is_still_seen)
{
    const char *project = test_script_project("print(1)");
    const char *script = test_path(project, "Assets/main.lua");
    assert_int_equal(test_command("touch", "-d", "2001-01-01", script, NULL)->status, 0);
    assert_string_equal(test_play(project, 0)->log, "1\n");
    test_write(project, "Assets/main.lua", "print(2)");
    assert_int_equal(test_command("touch", "-d", "2001-01-01", script, NULL)->status, 0);
    assert_string_equal(test_play(project, 0)->log, "2\n");
}

TEST(a_record_of_another_importer_or_a_damaged_artifact_is_not_trusted)
{
    const char *project = textured_project();
    const char *first = compile_importing(project, 3);

    g_autofree char *name = g_strdup_printf("records/%s.json", guid_of(project, "Assets/main.lua"));
    g_autoptr(json_t) record = library_load_json(project, name);
    json_object_set_new(record, "importer", json_string("older"));
    library_save_json(project, name, record, NULL);
    assert_string_equal(compile_importing(project, 1), first);

    g_autofree char *artifacts = library_path(project, "artifacts");
    g_autoptr(GPtrArray) names = files_list(artifacts);
    for (guint i = 0; i < names->len; i++) {
        test_write(artifacts, names->pdata[i], "damaged");
    }
    assert_string_equal(compile_importing(project, 3), first);
}

TEST(a_source_that_has_broken_does_not_fall_back_on_its_old_artifact)
{
    const char *project = textured_project();
    compile_importing(project, 3);
    test_write(project, "Assets/paint.png", "not a picture");
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 1);
    assert_contains(build->err, "Assets/paint.png: ");
}

TEST(a_meta_that_cannot_be_read_is_reported_and_left_alone)
{
    static const char *const cases[][2] = {
        {"{\"guid\": \"12\"}", "Assets/paint.png.meta:1: guid must be 32 hexadecimal digits"},
        {"{\n<<<<<<< HEAD\n", "finish the merge"},
        {"fileFormatVersion: 2\n", "Unity"},
        {"{\"version\": 2}", "from a newer Trigon"},
        {"{\n\n\"note\": \"caf\xE9\"}", "Assets/paint.png.meta:3: this is not UTF-8"},
        {"{\"setings\": {}}", "did you mean \"settings\"?"},
    };
    const char *project = textured_project();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        test_write(project, "Assets/paint.png.meta", cases[i][0]);
        assert_contains(test_build(project)->err, cases[i][1]);
        g_autoptr(GBytes) meta = test_read(project, "Assets/paint.png.meta");
        assert_string_equal(g_bytes_get_data(meta, NULL), cases[i][0]);
    }
}

TEST(files_of_one_size_and_date_that_move_together_keep_their_own_guids)
{
    const char *project = test_project("");
    static const char *const paths[][2] = {{"Assets/a.lua", "Assets/new/a.lua"},
                                           {"Assets/b.lua", "Assets/new/b.lua"}};
    const char *guids[2];
    for (int i = 0; i < 2; i++) {
        test_write(project, paths[i][0], "");
        test_command("touch", "-d", "2001-01-01", test_path(project, paths[i][0]), NULL);
        guids[i] = guid_of(project, paths[i][0]);
    }
    for (int i = 0; i < 2; i++) {
        move(project, paths[i][0], paths[i][1]);
    }
    for (int i = 0; i < 2; i++) {
        assert_string_equal(guid_of(project, paths[i][1]), guids[i]);
    }
}

TEST(a_pointer_that_git_lfs_left_is_named_as_one)
{
    const char *project = textured_project();
    test_write(project, "Assets/wall.obj", "version https://git-lfs.example/spec/v1\nsize 12\n");
    assert_contains(test_build(project)->err, "Assets/wall.obj: this is only Git LFS's pointer");
}

TEST(no_library_of_code_is_looked_for_in_the_project)
{
    const char *project = textured_project();
    test_write(project, "libjansson.so.4", "not a library");
    /* An empty entry, which a careless profile leaves, stands for the working folder. */
    assert_int_equal(
        test_command("env", "LD_LIBRARY_PATH=/nowhere:", TRIGON_COMMAND, "build", project, NULL)
            ->status,
        0);
}

TEST(what_a_copy_inherits_is_cited_at_the_copy_and_warned_of_in_the_prefab)
{
    const char *project = test_project("{},\n{'prefab': 'a.prefab'}");
    test_write_json(project, "Assets/a.prefab",
                    "{\n\n'mood': 1, 'children': [{'components': {'Camera': {'far': 0.05}}}]}");
    const char *errors = test_build(project)->err;
    assert_contains(errors, "Assets/Main.scene:3: object \"Object\": Camera.near");
    assert_contains(errors, "Assets/a.prefab:3: there is no field \"mood\"");
    assert_null(strstr(errors, "\": there is no field"));
}

static const char *repeated(const char *text, int count)
{
    GString *all = test_keep(g_string_new(NULL));
    for (int i = 0; i < count; i++) {
        g_string_append(all, text);
    }
    return all->str;
}

TEST(json_that_would_outgrow_memory_is_refused)
{
    const char *project = test_project("");
    test_write_json(project, "Assets/heavy.prefab", "{'name': '%s'}", repeated("a", 1 << 20));
    test_write_json(project, "Assets/Heavy.scene", "{'objects': [%s{}]}",
                    repeated("{'name': '', 'prefab': 'heavy.prefab'},", 70));
    for (int i = 0; i < 3; i++) {
        test_write_json(project, test_keep(g_strdup_printf("Assets/deep%d.prefab", i)),
                        "%s{'prefab': 'deep%d.prefab'}%s", repeated("{'children': [", 40), i + 1,
                        repeated("]}", 40));
    }
    test_write_json(project, "Assets/deep3.prefab", "{'name': '\\'%s'}", repeated("[", 200));
    test_write_json(project, "Assets/Many.scene", "{'objects': [%s{}]}", repeated("{},", 200000));
    const char *errors = test_build(project)->err;
    assert_null(strstr(errors, "deep3"));
    assert_contains(errors, "Assets/Many.scene:1: the file has more than 200000 pairs of { }");
    assert_contains(errors, "Assets/Heavy.scene:1: its copies of prefabs come to more than 64 MB");
    assert_contains(errors, "Assets/deep0.prefab:1: its prefabs are nested more than 128 deep");
}

TEST(a_slip_is_told_what_was_meant)
{
    const char *project =
        test_project("{'pos': 1, 'Camera': {}, 'components': {'BoxCollider': {}, 'MeshRenderer': "
                     "{'mesh': 'wall'}, 'AudioSource': {'clip': 'song.m4a'}}}");
    test_write(project, "Assets/wall.obj", TRIANGLE);
    test_write(project, "Assets/wall.meta", "{}");
    test_write_json(project, "Assets/wall.obj.meta", "{'scale': 2}");
    test_write(project, "Assets/empty.mat", "");
    static const char *const hints[] = {
        "no field \"pos\", so it has no effect; did you mean \"position\"?",
        "no field \"Camera\", so it has no effect; it belongs in \"components\"",
        "no component \"BoxCollider\", so it has no effect; did you mean \"Collider\"?",
        "no model \"wall\"; did you mean \"Assets/wall.obj\"?",
        "no sound \"song.m4a\"; its file's name must end in one of .wav .flac",
        "Assets/wall.meta: this describes no file",
        "no field \"scale\", so it has no effect; it belongs in \"settings\"",
        "the file is empty",
    };
    const char *errors = test_build(project)->err;
    for (size_t i = 0; i < G_N_ELEMENTS(hints); i++) {
        assert_contains(errors, hints[i]);
    }
    assert_contains(test_build(test_path(project, "project.json"))->err, "this is a file");
    move(project, "Assets", "assets");
    assert_contains(test_build(project)->err, "with a capital A");
}

TEST(a_write_that_fails_names_the_file_and_the_cause)
{
    const char *project = test_script_project("");
    test_write(project, "Assets/main.lua.meta/in the way", "");
    assert_contains(test_build(project)->err, "Assets/main.lua.meta: cannot write it: ");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reference_by_guid_survives_moves_with_or_without_the_meta),
        cmocka_unit_test(a_copy_with_its_meta_gets_a_guid_of_its_own_and_keeps_the_settings),
        cmocka_unit_test(only_what_has_changed_is_imported_again),
        cmocka_unit_test(an_edit_that_keeps_the_size_and_the_date_is_still_seen),
        cmocka_unit_test(a_record_of_another_importer_or_a_damaged_artifact_is_not_trusted),
        cmocka_unit_test(a_source_that_has_broken_does_not_fall_back_on_its_old_artifact),
        cmocka_unit_test(a_meta_that_cannot_be_read_is_reported_and_left_alone),
        cmocka_unit_test(files_of_one_size_and_date_that_move_together_keep_their_own_guids),
        cmocka_unit_test(a_pointer_that_git_lfs_left_is_named_as_one),
        cmocka_unit_test(no_library_of_code_is_looked_for_in_the_project),
        cmocka_unit_test(what_a_copy_inherits_is_cited_at_the_copy_and_warned_of_in_the_prefab),
        cmocka_unit_test(json_that_would_outgrow_memory_is_refused),
        cmocka_unit_test(a_slip_is_told_what_was_meant),
        cmocka_unit_test(a_write_that_fails_names_the_file_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
