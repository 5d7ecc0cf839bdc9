/* Builds that are killed, starved or doubled, files past the limits, and projects from strangers.
 */
#include <glib/gstdio.h>
#include <string.h>

#include "project/files.h"
#include "support/art.h"
#include "support/game.h"
#include "support/sound.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

/* `$1` is the command, `$2` the project, and `$3` is `more`. */
static const TestCommand *shell(const char *script, const char *project, const char *more)
{
    return test_command("bash", "-c", script, "bash", TRIGON_COMMAND, project, more, NULL);
}

static const char *digest_of(const char *project, const char *path)
{
    char *digest = files_digest(test_path(project, path));
    assert_non_null(digest);
    return test_keep(digest);
}

static const char *digests_of_assets(const char *project)
{
    return shell("cd \"$2\" && find Assets project.json -type f | sort | xargs sha256sum", project,
                 NULL)
        ->out;
}

static const char *built_project(void)
{
    const char *project = test_project(
        "{'components': {'Camera': {}, 'Script': {'script': 'main.lua'}, 'AudioSource': {'clip': "
        "'beep.wav'}, 'MeshRenderer': {'mesh': 'wall.obj', 'material': 'paint.png'}}}");
    test_write(project, "Assets/main.lua", "print('old')");
    test_write(project, "Assets/wall.obj", TRIANGLE);
    art_write_picture(project, "Assets/paint.png", 64, 64, art_noise);
    tone_write(project, "Assets/beep.wav", (Tone){440, .seconds = 0.5});
    assert_int_equal(test_build(project)->status, 0);
    return project;
}

/* Returns the digest of the disc that a clean build gives after the edit. */
static const char *edit(const char *project)
{
    test_write(project, "Assets/main.lua", "print('new')");
    art_write_picture(project, "Assets/paint.png", 32, 64, art_noise);
    const char *clean = test_folder();
    assert_int_equal(shell("cp -r \"$2/Assets\" \"$2/project.json\" \"$3\" && \"$1\" build \"$3\"",
                           project, clean)
                         ->status,
                     0);
    return digest_of(clean, "Build/Test.bin");
}

static void assert_next_build_gives(const char *project, const char *disc)
{
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 0);
    assert_string_equal(digest_of(project, "Build/Test.bin"), disc);
    assert_true(files_facts(test_path(project, "Build/disc_root/POLYGON.EXE")).size > 0);
}

static const char *refusal_of(const char *project)
{
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 1);
    return build->err;
}

/* What a build leaves behind changes only when it renames a file, so it is killed at each. */
TEST(a_build_that_is_killed_at_any_step_harms_nothing)
{
    const char *original = built_project();
    const char *old_disc = digest_of(original, "Build/Test.bin");
    int status = 1;
    int step = 1;
    for (const char *new_disc = NULL; status != 0; step++) {
        const char *project = built_project();
        if (new_disc == NULL) {
            new_disc = edit(original);
        }
        shell("cp \"$3\"/Assets/{main.lua,paint.png} \"$2/Assets\"", project, original);
        const char *assets = digests_of_assets(project);
        g_autofree char *number = g_strdup_printf("%d", step);
        status = shell("ASAN_OPTIONS=detect_leaks=0 strace -o /dev/null -e trace=/^rename "
                       "-e inject=/^rename:signal=KILL:when=$3 \"$1\" build \"$2\" || exit 1",
                       project, number)
                     ->status;
        const char *disc = digest_of(project, "Build/Test.bin");
        assert_true(g_str_equal(disc, old_disc) || g_str_equal(disc, new_disc));
        assert_string_equal(digests_of_assets(project), assets);
        assert_next_build_gives(project, new_disc);
        assert_true(step < 30);
    }
    assert_true(step > 5);
}

TEST(a_full_disk_is_reported_and_the_last_good_disc_stays)
{
    const char *project = built_project();
    const char *old_disc = digest_of(project, "Build/Test.bin");
    const char *new_disc = edit(project);
    const char *assets = digests_of_assets(project);
    static const char *const kilobytes[] = {"0", "1", "100", "600"};
    for (size_t i = 0; i < G_N_ELEMENTS(kilobytes); i++) {
        const TestCommand *build =
            shell("trap '' XFSZ; ulimit -f $3; \"$1\" build \"$2\"", project, kilobytes[i]);
        assert_int_equal(build->status, 1);
        assert_contains(build->err, "File too large");
        assert_string_equal(digest_of(project, "Build/Test.bin"), old_disc);
        assert_string_equal(digests_of_assets(project), assets);
    }
    assert_next_build_gives(project, new_disc);

    const TestCommand *printing = shell("\"$1\" build \"$2\" --json >/dev/full", project, NULL);
    assert_int_equal(printing->status, 1);
    assert_contains(printing->err, "standard output: some of it was not written");
}

TEST(a_draft_that_a_killed_build_left_is_removed_even_when_nothing_has_changed)
{
    const char *project = built_project();
    test_write(project, "Build/.draft/Test.bin", "half");
    assert_int_equal(test_build(project)->status, 0);
    assert_false(g_file_test(test_path(project, "Build/.draft"), G_FILE_TEST_EXISTS));
}

TEST(no_damage_to_the_library_reaches_the_disc)
{
    static const char *const harms[] = {
        "for f in $(find . -type f); do truncate -s 9 $f; done",
        "for f in artifacts/*; do printf XXXX | dd of=$f bs=1 seek=20 conv=notrunc; done",
        "for f in records/* digests.json owners.json package.json; do echo '{\"a\": 1}' >$f; done",
        "rm -r artifacts",
        "for f in artifacts/* records/*; do rm $f; mkdir $f; done",
        "rm -r artifacts records; touch artifacts records",
        "cd ../..; rm -r Library; touch Library",
    };
    const char *project = built_project();
    const char *disc = digest_of(project, "Build/Test.bin");
    for (size_t i = 0; i < G_N_ELEMENTS(harms); i++) {
        assert_int_equal(shell("cd \"$2\"/Library/*/ && eval \"$3\"", project, harms[i])->status,
                         0);
        assert_next_build_gives(project, disc);
    }
}

TEST(builds_at_the_same_time_all_succeed)
{
    const char *project = built_project();
    const char *disc = edit(project);
    assert_int_equal(shell("rm -r \"$2/Library\"; for i in 1 2 3; do \"$1\" build \"$2\" & "
                           "builds+=($!); done; for i in ${builds[@]}; do wait $i || exit; done",
                           project, NULL)
                         ->status,
                     0);
    assert_string_equal(digest_of(project, "Build/Test.bin"), disc);
}

TEST(a_model_that_crashes_its_importer_is_one_broken_asset)
{
    const char *project = built_project();
    /* Assimp follows the nodes by recursion, and its stack does not hold so many. */
    g_autoptr(GString) nodes = g_string_new("'scenes': [{'nodes': [0]}], 'nodes': [");
    for (int i = 1; i < 100000; i++) {
        g_string_append_printf(nodes, "{'children': [%d]},", i);
    }
    g_string_append(nodes, "{'mesh': 0}], 'meshes': [{'primitives': [{" ART_SQUARE("") "}]}]");
    art_write_gltf(project, "Assets/deep.gltf", nodes->str);
    test_write(project, "Assets/later.obj", "f 1 2 3\n");
    const char *errors = refusal_of(project);
    assert_contains(errors, "Assets/deep.gltf: the importer crashed on this model");
    assert_contains(errors, "Assets/later.obj: ");
}

TEST(a_file_past_a_limit_is_refused_unread)
{
    static const char *const cases[][2] = {
        {"big.glb", "512 MB"}, {"big.png", "1024 MB"}, {"big.wav", "2048 MB"},
        {"big.lua", "4 MB"},   {"big.scene", "16 MB"}, {"big.ttf", "128 MB"},
    };
    const char *project = test_project("");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        shell("truncate -s 20G \"$2/Assets/$3\"", project, cases[i][0]);
    }
    const char *errors = refusal_of(project);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *message =
            g_strdup_printf("Assets/%s: the file has 20480.0 MB, and the limit for its kind is %s",
                            cases[i][0], cases[i][1]);
        assert_contains(errors, message);
    }
}

TEST(nesting_and_prefabs_that_multiply_are_refused)
{
    const char *project = test_project("{'prefab': '9.prefab'}");
    test_write_json(project, "Assets/0.prefab", "{}");
    for (int level = 1; level < 10; level++) {
        g_autoptr(GString) copies = g_string_new("{}");
        for (int i = 0; i < 20; i++) {
            g_string_append_printf(copies, ", {'prefab': '%d.prefab'}", level - 1);
        }
        g_autofree char *path = g_strdup_printf("Assets/%d.prefab", level);
        test_write_json(project, path, "{'children': [%s]}", copies->str);
    }
    g_autofree char *opening = g_strnfill(200, '[');
    g_autofree char *closing = g_strnfill(200, ']');
    test_write_json(project, "Assets/deep.mat", "{\n'note': %s%s}", opening, closing);
    const char *errors = refusal_of(project);
    assert_contains(errors,
                    "Assets/4.prefab:1: its copies of prefabs come to more than 20000 objects");
    assert_contains(errors, "Assets/deep.mat:2: this is nested more than 128 deep");
}

TEST(links_lead_no_write_out_of_the_project)
{
    static const char *const cases[][2] = {
        {"Build", "Build: this is a link"},
        {"Saves", "Saves: this is a link"},
        {"Library", NULL},
        {"Library/artifacts", NULL},
        {"Build/.draft", NULL},
        {"Build/disc_root", NULL},
        {"Assets/Elsewhere", NULL},
    };
    const char *outside = test_folder();
    test_write(outside, "mine.lua", "print('private')");
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *project = test_script_project("SaveData.Write('a', 'b') SaveData.Flush()");
        assert_int_equal(shell("mkdir -p \"$(dirname \"$3\")\" && ln -s \"$2\" \"$3\"", outside,
                               test_path(project, cases[i][0]))
                             ->status,
                         0);
        const TestCommand *both =
            shell("\"$1\" build \"$2\" && \"$1\" play \"$2\" --headless --frames 2", project, NULL);
        assert_int_equal(both->status, cases[i][1] != NULL);
        assert_contains(both->err, cases[i][1] != NULL ? cases[i][1] : "");
        assert_string_equal(shell("ls -A \"$2\"", outside, NULL)->out, "mine.lua\n");
    }
}

TEST(nothing_from_outside_the_project_reaches_the_disc)
{
    const char *outside = test_folder();
    const char *project = test_path(outside, "Game");
    test_write(outside, "secret.lua", "print('private')");
    art_write_picture(outside, "secret.png", 8, 8, art_quarters);
    test_project_settings(project, "'licenseFile': '../secret.lua'");
    test_write_json(project, "Assets/Main.scene",
                    "{'preload': ['../secret.lua', '%s/secret.lua', 'Assets/link.lua'], 'objects': "
                    "[{'components': {'MeshRenderer': {'mesh': 'wall.obj'}}}]}",
                    outside);
    test_write(project, "Assets/wall.obj", "mtllib wall.mtl\nusemtl paint\n" TRIANGLE);
    test_write(project, "Assets/wall.mtl", "newmtl paint\nmap_Kd ../../secret.png\n");
    shell("ln -s ../../secret.lua \"$2/Assets/link.lua\"", project, NULL);
    const char *errors = refusal_of(project);
    assert_contains(errors, "licenseFile: there is no file \"../secret.lua\"");
    assert_contains(errors, "there is no sound, script or prefab \"../secret.lua\"");
    assert_contains(errors, test_path(outside, "secret.lua\""));
    assert_contains(errors, "Assets/link.lua: links are left out");
    assert_contains(errors, "secret.png");
}

TEST(a_library_that_came_with_the_project_is_not_trusted_but_a_moved_one_is)
{
    const char *project = built_project();
    const char *elsewhere = test_path(test_folder(), "Game");
    assert_contains(shell("cp -a \"$2\" \"$3\" && \"$1\" build \"$3\"", project, elsewhere)->out,
                    "(4 of 5 assets imported)");
    assert_contains(shell("mv \"$2\" \"$2-2\" && \"$1\" build \"$2-2\"", elsewhere, NULL)->out,
                    "(0 of 5 assets imported)");
}

TEST(an_update_that_brings_files_into_the_library_gains_nothing)
{
    const char *project = built_project();
    const char *outside = test_folder();
    test_write(outside, "precious", "");
    assert_int_equal(shell("cd \"$2/Library\" && for f in artifacts records Light; do rm -rf $f; "
                           "ln -s \"$3\" $f; done",
                           project, outside)
                         ->status,
                     0);
    test_write(project, "Assets/main.lua", "print(2)");
    assert_contains(test_build(project)->out, "(1 of 5 assets imported)");
    assert_string_equal(test_command("ls", outside, NULL)->out, "precious\n");
}

TEST(a_long_chain_of_prefabs_is_refused)
{
    const char *project = test_project("");
    for (int i = 0; i < 200; i++) {
        g_autofree char *path = g_strdup_printf("Assets/%03d.prefab", i);
        test_write_json(project, path, "{'prefab': '%03d.prefab'}", i + 1);
    }
    assert_contains(test_build(project)->err,
                    "Assets/128.prefab:1: prefabs hold copies of prefabs over 128 deep");
}

/* `count` copies of `item`, with commas between, in each of which # is its number. */
static const char *numbered(const char *item, int count)
{
    GString *list = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        g_string_append(list, i > 0 ? "," : "");
        for (const char *at = item; *at != '\0'; at++) {
            if (*at == '#') {
                g_string_append_printf(list, "%d", i);
            } else {
                g_string_append_c(list, *at);
            }
        }
    }
    return test_keep(g_string_free(list, FALSE));
}

TEST(lists_that_would_take_minutes_or_gigabytes_are_refused)
{
    const char *project = test_project("");
    test_write_json(project, "Assets/lists.mat", "{'note': [%s]}", numbered("[]", 500001));
    test_write_json(project, "Assets/levels.prefab",
                    "{'components': {'MeshRenderer': {'mesh': 'Builtin/Cube', 'lods': [%s]}}}",
                    numbered("{'distance': #.5}", 17));
    const char *errors = refusal_of(project);
    assert_contains(errors, "Assets/lists.mat:1: the file has more than 1000000 values");
    assert_contains(errors, "it must be a list of objects, 16 at most");
}

TEST(a_flood_of_long_messages_is_cut_short)
{
    const char *project = test_project("");
    test_write_json(project, "Assets/Main.scene", "{'objects': [{'name': '%s', %s}]}",
                    numbered("é", 5000), numbered("'note#': 0", 1500));
    const TestCommand *build = test_build(project);
    assert_int_equal(build->status, 0);
    assert_true(g_utf8_validate(build->err, -1, NULL));
    assert_contains(build->err, "there is no field \"note999\", so it has no effect\n"
                                "warning: and more than can be listed");
    assert_true(strlen(build->err) < 5000000);
}

TEST(a_model_far_too_large_for_ram_is_refused_before_it_is_compiled)
{
    const char *project = test_project("{'components': {'MeshRenderer': {'mesh': 'scan.obj'}, "
                                       "'Collider': {'shape': 'mesh'}}}");
    g_autoptr(GString) scan = g_string_new(TRIANGLE);
    for (int i = 0; i < 250000; i++) {
        g_string_append(scan, "f 1 2 3\n");
    }
    test_write(project, "Assets/scan.obj", scan->str);
    assert_contains(refusal_of(project),
                    "Assets/scan.obj: it has 250001 triangles, over the limit of 250000");
}

TEST(a_path_too_long_for_scripts_is_named)
{
    const char *project = test_script_project("require 'far'");
    test_write(project, test_keep(g_strdup_printf("Assets/%0250d/far.lua", 0)), "");
    assert_contains(refusal_of(project),
                    "scripts find paths of up to 255 bytes, so shorten Assets/0");
}

TEST(a_script_that_is_one_long_chain_of_names_reaches_its_budget)
{
    g_autoptr(GString) chain = g_string_new("function Start() print(a");
    for (int i = 0; i < 400000; i++) {
        g_string_append(chain, ".a");
    }
    g_string_append(chain, ") end");
    assert_contains(refusal_of(test_script_project(chain->str)), "the largest are Assets/main.lua");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_build_that_is_killed_at_any_step_harms_nothing),
        cmocka_unit_test(a_full_disk_is_reported_and_the_last_good_disc_stays),
        cmocka_unit_test(a_draft_that_a_killed_build_left_is_removed_even_when_nothing_has_changed),
        cmocka_unit_test(no_damage_to_the_library_reaches_the_disc),
        cmocka_unit_test(builds_at_the_same_time_all_succeed),
        cmocka_unit_test(a_model_that_crashes_its_importer_is_one_broken_asset),
        cmocka_unit_test(a_file_past_a_limit_is_refused_unread),
        cmocka_unit_test(nesting_and_prefabs_that_multiply_are_refused),
        cmocka_unit_test(links_lead_no_write_out_of_the_project),
        cmocka_unit_test(nothing_from_outside_the_project_reaches_the_disc),
        cmocka_unit_test(a_library_that_came_with_the_project_is_not_trusted_but_a_moved_one_is),
        cmocka_unit_test(an_update_that_brings_files_into_the_library_gains_nothing),
        cmocka_unit_test(a_long_chain_of_prefabs_is_refused),
        cmocka_unit_test(lists_that_would_take_minutes_or_gigabytes_are_refused),
        cmocka_unit_test(a_flood_of_long_messages_is_cut_short),
        cmocka_unit_test(a_model_far_too_large_for_ram_is_refused_before_it_is_compiled),
        cmocka_unit_test(a_path_too_long_for_scripts_is_named),
        cmocka_unit_test(a_script_that_is_one_long_chain_of_names_reaches_its_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
