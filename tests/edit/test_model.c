/* The editable model, with no window: objects, prefabs, history, and files on the disk. */
#include <glib/gstdio.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "pipeline/pipeline.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/objects.h"
#include "project/edit/recovery.h"
#include "project/edit/space.h"
#include "project/edit/tiles.h"
#include "project/edit/tree.h"
#include "project/edit/value.h"
#include "project/files.h"
#include "support/game.h"

#define SCENE "Assets/Main.scene"

static const char *project;
static Edit *edit;

static void reopen(void)
{
    g_clear_pointer(&edit, edit_free);
    edit = edit_open(project, NULL);
    assert_non_null(edit);
}

static void open_objects(const char *objects)
{
    project = test_project(objects);
    reopen();
}

static EditNode *node(const char *name)
{
    EditNode *found = edit_next(edit->root);
    while (found != NULL && strcmp(edit_name(found), name) != 0) {
        found = edit_next(found);
    }
    assert_non_null(found);
    return found;
}

static void select_one(const char *name)
{
    edit_select(edit, &node(name)->id, 1);
}

static const char *quoted(const json_t *value)
{
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_COMPACT | JSON_REAL_PRECISION(9));
    return g_strdelimit(test_keep(text), "\"", '\'');
}

static const char *disk_text(const char *path)
{
    return g_bytes_get_data(test_keep(test_read(project, path)), NULL);
}

static void outline_below(GString *text, const EditNode *parent)
{
    for (guint i = 0; i < parent->children->len; i++) {
        const EditNode *child = parent->children->pdata[i];
        g_string_append_printf(text, "%s%s", i > 0 ? "," : "", edit_name(child));
        if (child->children->len > 0) {
            outline_below(g_string_append_c(text, '('), child);
            g_string_append_c(text, ')');
        }
    }
}

/* Such as "A(B,C),D". */
static const char *outline(void)
{
    GString *text = g_string_new(NULL);
    outline_below(text, edit->root);
    return test_keep(g_string_free(text, FALSE));
}

static void assert_refused(const char *reason)
{
    assert_true(edit->changes & EDIT_REFUSAL);
    assert_contains(edit->refusal, reason);
    edit->changes = 0;
}

TEST(an_unchanged_scene_keeps_its_bytes_and_a_changed_one_keeps_what_is_unknown)
{
    static const char typed[] =
        "\xEF\xBB\xBF{ \"note\":[0.1, 0.30000000000000004, 1e30, 2.0, \"é\"],\r\n\"objects\":[7,{"
        "\"mood\":{},\"name\":\"A\",\"components\":{\"Script\":{\"script\":\"gone.lua\"}}}]}";
    open_objects("");
    test_write(project, SCENE, typed);
    reopen();
    edit_rename(edit, node("A")->id, "B");
    edit_undo(edit);
    assert_int_equal(edit_count_unsaved(edit), 0);
    assert_true(edit_save_all(edit, NULL));
    assert_string_equal(disk_text(SCENE), typed);

    edit_redo(edit);
    assert_true(edit_save_all(edit, NULL));
    assert_string_equal(disk_text(SCENE),
                        "{\n  \"note\": [0.1, 0.30000000000000004, 1e+30, 2.0, \"é\"],\n"
                        "  \"objects\": [\n    7,\n    {\n      \"mood\": {},\n"
                        "      \"name\": \"B\",\n      \"components\": {\n        \"Script\": {\n"
                        "          \"script\": \"gone.lua\"\n        }\n      }\n    }\n  ]\n}\n");
}

TEST(a_drag_is_one_step_and_can_be_taken_back)
{
    open_objects("{'name': 'A'}");
    EditId id = node("A")->id;
    for (int kept = 0; kept < 2; kept++) {
        edit_begin(edit, "Move");
        for (int i = 1; i <= 50; i++) {
            edit_set_vector(edit, id, "position", (double[]){i / 3.0, 0, 1e9});
        }
        assert_true(edit_source(edit, node("A"))->position[0] == 16.6667);
        assert_null(edit_undo_label(edit));
        if (!kept) {
            edit_roll_back(edit);
        }
        edit_end(edit);
        assert_int_equal(edit_count_unsaved(edit), kept);
    }
    assert_string_equal(edit_undo_label(edit), "Move");
    edit_undo(edit);
    assert_null(edit_undo_label(edit));
    assert_string_equal(quoted(edit_node(edit, id)->own), "{'name':'A'}");
}

TEST(objects_are_copied_with_free_names_and_deleted_with_their_ids_kept)
{
    open_objects("{'name': 'A', 'children': [{'name': 'B'}]}, {'name': 'a 2'}");
    EditId child = node("B")->id;
    edit_select(edit, (EditId[]){child, node("A")->id}, 2);
    g_autofree char *copied = edit_copy(edit);
    edit_duplicate(edit);
    edit_paste(edit, copied, node("a 2")->id);
    assert_string_equal(outline(), "A(B),A 3(B),a 2(A 4(B))");
    edit_paste(edit, "some words", 0);
    assert_refused("no objects");

    select_one("A");
    edit_delete(edit);
    assert_null(edit_node(edit, child));
    assert_int_equal(edit->selection->len, 0);
    edit_undo(edit);
    assert_int_equal(edit_node(edit, child)->parent->id, edit_selected(edit));
}

TEST(reparenting_and_grouping_keep_objects_where_they_are)
{
    open_objects(
        "{'name': 'P', 'position': [1, 2, 3], 'rotation': [30, 40, 50], 'scale': [-2, 2, 2]},"
        "{'name': 'A', 'position': [5, 0, 1], 'rotation': [90, 20, 0], 'scale': [1, 3, 1]},"
        "{'name': 'B'}");
    const EditMatrix before = edit_world_matrix(edit, node("A"));
    select_one("A");
    edit_reparent(edit, node("P")->id, 0);
    edit_select_toggle(edit, node("B")->id);
    edit_group(edit);
    assert_string_equal(outline(), "P(Group(A,B))");
    const EditMatrix after = edit_world_matrix(edit, node("A"));
    for (int i = 0; i < 12; i++) {
        assert_true(fabs(before.at[i / 4][i % 4] - after.at[i / 4][i % 4]) < 1e-3);
    }
    select_one("B");
    edit_reparent(edit, 0, node("P")->id);
    assert_string_equal(outline(), "B,P(Group(A))");
    select_one("P");
    edit_reparent(edit, node("A")->id, 0);
    assert_refused("inside itself");
}

static void open_tower(void)
{
    project = test_project("{'name': 'T', 'prefab': 'Tower.prefab'}");
    test_write_json(
        project, "Assets/Tower.prefab",
        "{'pool': 3, 'tags': ['a', 'b'], 'components': {'Light': {'intensity': 2}},"
        "'children': [{'name': 'Bell'}, {'name': 'Bell', 'children': [{'name': 'Rope'}]}]}");
    reopen();
}

TEST(a_copy_of_a_prefab_holds_only_its_overrides)
{
    open_tower();
    EditId tower = node("T")->id;
    EditId rope = node("Rope")->id;
    edit_set(edit, EDIT_OBJECT(rope), EDIT_PATH("active"), json_false());
    edit_set(edit, EDIT_OBJECT(tower), EDIT_PATH("tags", "0"), NULL);
    edit_remove_component(edit, tower, "Light");
    assert_string_equal(quoted(node("T")->own),
                        "{'name':'T','prefab':'Tower.prefab','children':[{'name':'Bell'},{'name':"
                        "'Bell','children':[{'name':'Rope','active':false}]}],'tags':['b'],"
                        "'components':{'Light':null}}");
    assert_int_equal(node("Rope")->id, rope);
    assert_true(edit_is_override(edit, rope, EDIT_PATH("active")));

    select_one("Rope");
    edit_delete(edit);
    assert_refused("part of a prefab");
    edit_rename(edit, edit_add(edit, json_object(), tower), "bell");
    assert_refused("has a part named");
    edit_revert_overrides(edit, tower);
    assert_string_equal(outline(), "T(Bell,Bell(Rope))");
    assert_true(edit_source(edit, node("Rope"))->active);
}

TEST(overrides_are_applied_to_the_prefab_and_a_copy_is_unpacked)
{
    open_tower();
    const Asset *prefab = edit_prefab_of(edit, node("T")->id);
    EditId other = edit_place_asset(edit, prefab, 0, (double[]){1, 0, 0});
    edit_set(edit, EDIT_OBJECT(other), EDIT_PATH("components", "Light", "intensity"),
             json_integer(3));
    edit_apply_overrides(edit, other);
    assert_int_equal(edit_count_unsaved(edit), 2);
    assert_true(edit_source(edit, node("T"))->position[0] == 0);
    edit_unpack_prefab(edit, node("T")->id);
    assert_string_equal(
        quoted(node("T")->own),
        "{'name':'T','tags':['a','b'],'components':{'Light':{'intensity':3}},"
        "'children':[{'name':'Bell'},{'name':'Bell','children':[{'name':'Rope'}]}]}");

    edit_show(edit, edit_file(edit, prefab->path));
    assert_string_equal(outline(), "Tower(Bell,Bell(Rope))");
    assert_int_equal(edit_place_asset(edit, prefab, 0, NULL), 0);
    assert_refused("copy of itself");
    edit_add(edit, json_object(), 0);
    assert_string_equal(outline(), "Tower(Bell,Bell(Rope),Object)");
    edit_undo(edit);
    edit_undo(edit);
    assert_false(edit_shows_prefab(edit));
}

TEST(unsaved_work_is_compiled_and_its_errors_lead_to_their_objects)
{
    open_objects("{'name': 'a/b: c', 'children': [{'name': 'B'}]}, {'name': 'C'}");
    assert_true(edit_make_prefab(edit, node("a/b: c")->id, "Assets"));
    assert_string_equal(outline(), "a/b: c(B),C");
    edit_add_component(edit, node("B")->id, "Script");
    g_autoptr(GHashTable) drafts = edit_drafts(edit);
    g_autoptr(Report) report = report_new(NULL, NULL);
    g_autoptr(Build) build = pipeline_load(project, drafts, report);
    assert_false(pipeline_finish(build, report));
    const char *error = report->errors->pdata[0];
    assert_contains(error, "Script.script is missing");
    assert_int_equal(edit_node_at_line(edit, (int)strtol(error + sizeof SCENE, NULL, 10)),
                     node("B")->id);
}

TEST(a_cancelled_build_fails_and_leaves_the_last_disc)
{
    open_objects("{'name': 'A'}");
    assert_int_equal(test_build(project)->status, 0);
    g_autoptr(GBytes) before = test_read(project, "Build/Test.bin");
    test_write_json(project, SCENE, "{'objects': [{'name': 'B'}]}");
    g_autoptr(Report) report = report_new(NULL, NULL);
    g_autoptr(Build) build = pipeline_compile(project, report);
    report_cancel(report);
    assert_false(pipeline_package(build, report));
    assert_null(pipeline_compile(project, report));
    assert_string_equal(report->errors->pdata[0], REPORT_CANCELLED);
    g_autoptr(GBytes) after = test_read(project, "Build/Test.bin");
    assert_true(g_bytes_equal(before, after));
}

TEST(a_file_changed_outside_is_reloaded_or_else_never_overwritten_unasked)
{
    open_objects("{'name': 'A'}");
    select_one("A");
    test_write_json(project, SCENE, "{'objects': [{'name': 'New'}, {'name': 'A'}]}");
    edit_refresh(edit);
    assert_string_equal(outline(), "New,A");
    assert_int_equal(edit_selected(edit), node("A")->id);

    edit_rename(edit, node("A")->id, "Mine");
    test_write_json(project, SCENE, "{'objects': [{'name': 'Theirs'}]}");
    g_autoptr(GError) error = NULL;
    assert_false(edit_save_all(edit, &error));
    assert_contains(error->message, SCENE ": another program");
    assert_contains(disk_text(SCENE), "Theirs");
    edit_file_reload(edit, edit->scene);
    assert_string_equal(outline(), "Theirs");
    edit_undo(edit);
    assert_true(edit_save_all(edit, NULL));
    assert_contains(disk_text(SCENE), "Mine");
}

TEST(a_moved_file_is_followed_and_a_broken_one_opens_but_is_not_edited)
{
    open_objects("{'name': 'A'}");
    edit_rename(edit, node("A")->id, "B");
    assert_int_equal(g_rename(test_path(project, SCENE), test_path(project, "Assets/Moved.scene")),
                     0);
    edit_refresh(edit);
    assert_true(edit_save_all(edit, NULL));
    assert_contains(disk_text("Assets/Moved.scene"), "\"B\"");

    test_write(project, "Assets/Moved.scene", "{\n\"objects\": [,]}");
    test_write(project, "project.json", "");
    reopen();
    assert_int_equal(edit_add(edit, json_object(), 0), 0);
    assert_refused("Assets/Moved.scene:2:");
    assert_int_equal(edit_count_unsaved(edit), 0);
    test_write_json(project, "Assets/Moved.scene", "{'objects': [{'name': 'Mended'}]}");
    edit_refresh(edit);
    assert_string_equal(outline(), "Mended");
    /* Undoing the repair must not offer an empty file for saving. */
    edit_undo(edit);
    assert_string_equal(outline(), "Mended");
}

TEST(unsaved_work_comes_back_after_a_crash)
{
    open_objects("{'name': 'A'}");
    test_write(project, "Assets/a.lua", "-- old");
    assert_true(edit_recovery_claim(edit, NULL));
    g_autoptr(Edit) second = edit_open(project, NULL);
    assert_false(edit_recovery_claim(second, NULL));
    edit_rename(edit, node("A")->id, "B");
    edit_file_set_text(edit, edit_text_file(edit, "Assets/a.lua"), "-- mine");
    assert_true(edit_recovery_write(edit, NULL));

    test_write(project, "Assets/a.lua", "-- theirs");
    reopen();
    edit_recovery_restore(edit);
    assert_string_equal(outline(), "B");
    assert_false(edit_save_all(edit, NULL));
    assert_string_equal(disk_text("Assets/a.lua"), "-- theirs");
    edit_file_keep(edit, edit_text_file(edit, "Assets/a.lua"));
    assert_true(edit_save_all(edit, NULL));
    assert_string_equal(disk_text("Assets/a.lua"), "-- mine");
    assert_true(edit_recovery_write(edit, NULL));
    g_auto(GStrv) left = edit_recovery_list(edit);
    assert_null(*left);
}

static EditId any_object(GRand *random)
{
    const EditNode *found = edit_next(edit->root);
    for (int i = g_rand_int_range(random, 0, 12); i > 0 && found != NULL; i--) {
        found = edit_next(found);
    }
    return found != NULL ? found->id : 0;
}

static void do_anything(GRand *random)
{
    edit_select(edit, (EditId[]){any_object(random), any_object(random)}, 2);
    EditId id = any_object(random);
    static void (*const on_selection[])(Edit *) = {edit_delete, edit_duplicate, edit_group};
    static void (*const on_object[])(Edit *, EditId) = {edit_apply_overrides, edit_revert_overrides,
                                                        edit_unpack_prefab};
    int choice = g_rand_int_range(random, 0, 11);
    if (choice < 3) {
        on_selection[choice](edit);
    } else if (choice < 6) {
        on_object[choice - 3](edit, id);
    } else if (choice == 6) {
        edit_reparent(edit, id, 0);
    } else if (choice == 7) {
        edit_place_asset(edit, assets_resolve(edit->assets, "Tower.prefab", G_MAXUINT, NULL), id,
                         NULL);
    } else if (choice == 8) {
        edit_remove_component(edit, id, "Light");
    } else {
        edit_set_vector(edit, id, "position", (double[]){g_rand_double(random), 0, 0});
    }
}

static char *all_contents(void)
{
    g_autofree char *scene = document_format(edit->scene->root);
    g_autofree char *prefab = document_format(edit_file(edit, "Assets/Tower.prefab")->root);
    return g_strconcat(scene, prefab, NULL);
}

TEST(any_edits_are_undone_and_redone_exactly)
{
    open_tower();
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(GPtrArray) states = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(states, all_contents());
    for (int i = 0; i < 150; i++) {
        edit->changes = 0;
        do_anything(random);
        g_autofree char *now = all_contents();
        if (edit->changes & EDIT_HISTORY) {
            g_ptr_array_add(states, g_steal_pointer(&now));
        } else {
            assert_string_equal(now, states->pdata[states->len - 1]);
        }
    }
    assert_true(states->len > 50);
    for (guint i = 1; i < 2 * states->len - 1; i++) {
        (i < states->len ? edit_undo : edit_redo)(edit);
        g_autofree char *now = all_contents();
        assert_string_equal(now, states->pdata[abs((int)(states->len - 1 - i))]);
    }
}

TEST(the_rows_of_a_tile_map_are_saved_one_under_another)
{
    open_objects("{'name': 'A', 'components': {'TileMap': {'rows': ['#.', '##']}}}");
    edit_rename(edit, node("A")->id, "B");
    assert_true(edit_save_all(edit, NULL));
    assert_contains(disk_text(SCENE), "[\n            \"#.\",\n            \"##\"\n          ]");
}

static gboolean paint(guint brush, int column, int row)
{
    g_autoptr(GArray) palette = edit_tile_palette(edit_tile_map(edit, node("A")->id), 2);
    return edit_paint_tile(edit, node("A")->id, &g_array_index(palette, TileSource, brush), column,
                           row);
}

TEST(painting_grows_a_tile_map_and_its_legend)
{
    enum { ERASER, UNLISTED, LISTED, INVISIBLE };
    open_objects("{'name': 'A', 'components': {'TileMap': {'legend': [{'key': '#'}, "
                 "{'key': 'é', 'tile': 1}], 'rows': ['é#é']}}}");
    assert_true(paint(ERASER, 1, 0) && paint(ERASER, 9, 9) && paint(LISTED, -1, 0));
    assert_true(paint(UNLISTED, 2, 2) && paint(UNLISTED, 0, 2) && paint(INVISIBLE, 4, 0));
    assert_false(paint(LISTED, 300, 300));
    assert_refused("at most 65000 cells");
    assert_string_equal(
        quoted(edit_get(edit, EDIT_OBJECT(node("A")->id), EDIT_PATH("components", "TileMap"))),
        "{'legend':[{'key':'#'},{'key':'é','tile':1},{'key':'0','tile':0,'solid':true}],"
        "'rows':['0 0','','é é #']}");
}

static void link_to(const char *target, const char *path)
{
    files_remove_tree(test_path(project, path));
    assert_int_equal(test_command("ln", "-s", target, test_path(project, path), NULL)->status, 0);
}

static void assert_not_opened(const char *reason)
{
    g_autoptr(GError) error = NULL;
    assert_null(edit_open(project, &error));
    assert_contains(error->message, reason);
}

TEST(a_strangers_links_lead_the_editor_nowhere)
{
    const char *outside = test_folder();
    test_write(outside, "owners.json", "mine");
    project = test_project("");
    link_to(outside, "Library");
    reopen();
    link_to(outside, "Library");
    edit_refresh(edit);
    assert_string_equal(g_bytes_get_data(test_keep(test_read(outside, "owners.json")), NULL),
                        "mine");

    link_to(outside, "Assets");
    assert_not_opened("Assets: this is a link");
    link_to(test_path(outside, "owners.json"), "project.json");
    assert_not_opened("project.json: this is a link");
}

TEST(a_project_from_a_newer_release_is_not_opened_or_written_to)
{
    project = test_project("");
    test_write_json(project, "project.json", "{'version': 2}");
    assert_not_opened("project.json:1: this file is from a newer Trigon");
    assert_false(g_file_test(test_path(project, SCENE ".meta"), G_FILE_TEST_EXISTS));
    assert_false(g_file_test(test_path(project, "Library"), G_FILE_TEST_EXISTS));
}

TEST(a_scene_past_the_limit_is_not_read)
{
    project = test_project("");
    test_command("truncate", "-s", "17M", test_path(project, SCENE), NULL);
    reopen();
    assert_contains(edit->scene->problem, SCENE ": the file has 17.0 MB");
}

TEST(a_prefab_cannot_pass_its_keys_off_as_the_editors_marks)
{
    project = test_project("{'prefab': 'A.prefab'}");
    test_write_json(project, "Assets/A.prefab", "{'children': [{'name': 'B', '\\u0001own': 0}]}");
    reopen();
    assert_null(node("B")->own);
}

static void look_at_disk(Edit *model, G_GNUC_UNUSED void *data, G_GNUC_UNUSED gboolean undo)
{
    edit_refresh(model);
}

TEST(a_step_outlasts_a_reload_that_undoing_it_brings_about)
{
    open_objects("{'name': 'A'}");
    edit_begin(edit, "Deeds");
    edit_record(edit, look_at_disk, NULL, g_free);
    edit_record(edit, look_at_disk, NULL, g_free);
    edit_end(edit);
    test_write_json(project, SCENE, "{'objects': [{'name': 'Theirs'}]}");
    edit_undo(edit);
    assert_string_equal(outline(), "Theirs");
    assert_null(edit_redo_label(edit));
}

TEST(a_camera_keeps_its_target_through_a_rename)
{
    open_objects("{'name': 'Hero'}, {'name': 'Map'}, {'name': 'map'}, {'name': 'Eye', "
                 "'components': {'Camera2D': {'target': 'hero', 'bounds': 'Map'}}}");
    EditPath camera = EDIT_PATH("components", "Camera2D");
    edit_rename(edit, node("map")->id, "Other");
    edit_rename(edit, node("Hero")->id, "Fox");
    assert_string_equal(quoted(edit_get(edit, EDIT_OBJECT(node("Eye")->id), camera)),
                        "{'target':'Fox','bounds':'Map'}");
    edit_undo(edit);
    assert_string_equal(quoted(edit_get(edit, EDIT_OBJECT(node("Eye")->id), camera)),
                        "{'target':'hero','bounds':'Map'}");
}

int main(void)
{
    g_setenv("XDG_STATE_HOME", test_folder(), TRUE);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            an_unchanged_scene_keeps_its_bytes_and_a_changed_one_keeps_what_is_unknown),
        cmocka_unit_test(a_drag_is_one_step_and_can_be_taken_back),
        cmocka_unit_test(objects_are_copied_with_free_names_and_deleted_with_their_ids_kept),
        cmocka_unit_test(reparenting_and_grouping_keep_objects_where_they_are),
        cmocka_unit_test(a_copy_of_a_prefab_holds_only_its_overrides),
        cmocka_unit_test(overrides_are_applied_to_the_prefab_and_a_copy_is_unpacked),
        cmocka_unit_test(unsaved_work_is_compiled_and_its_errors_lead_to_their_objects),
        cmocka_unit_test(a_cancelled_build_fails_and_leaves_the_last_disc),
        cmocka_unit_test(a_file_changed_outside_is_reloaded_or_else_never_overwritten_unasked),
        cmocka_unit_test(a_moved_file_is_followed_and_a_broken_one_opens_but_is_not_edited),
        cmocka_unit_test(unsaved_work_comes_back_after_a_crash),
        cmocka_unit_test(any_edits_are_undone_and_redone_exactly),
        cmocka_unit_test(the_rows_of_a_tile_map_are_saved_one_under_another),
        cmocka_unit_test(painting_grows_a_tile_map_and_its_legend),
        cmocka_unit_test(a_strangers_links_lead_the_editor_nowhere),
        cmocka_unit_test(a_project_from_a_newer_release_is_not_opened_or_written_to),
        cmocka_unit_test(a_scene_past_the_limit_is_not_read),
        cmocka_unit_test(a_prefab_cannot_pass_its_keys_off_as_the_editors_marks),
        cmocka_unit_test(a_step_outlasts_a_reload_that_undoing_it_brings_about),
        cmocka_unit_test(a_camera_keeps_its_target_through_a_rename),
    };
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    edit_free(edit);
    return failed;
}
