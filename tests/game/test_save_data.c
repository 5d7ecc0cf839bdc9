/* The SaveData table, in whole games on the emulated console and in Play Mode. */
#include "project/card_file.h"
#include "project/card_saves.h"
#include "support/game.h"
#include "support/save_rig.h"

#define SAVE_SETTINGS "'save': {'id': 'DEMO', 'title': 'Demo game'"
/* Prints a call's result and the error's code. */
#define SHOW "local function show(ok) Log.Print(ok, ({SaveData.GetLastError()})[2]) end\n"

static const char *const COUNTER =
    SHOW "function Start()\n"
         "    show(SaveData.Load())\n"
         "    SaveData.Write('boots', tonumber(SaveData.Read('boots') or 0) + 1)\n"
         "    show(SaveData.Flush())\n"
         "    Log.Print(SaveData.Read('boots'))\n"
         "end\n";

static const char *save_project(const char *lua)
{
    const char *project = test_script_project(lua);
    test_project_settings(project, SAVE_SETTINGS "}");
    return project;
}

static const char *used_card(void)
{
    const char *path = test_path(test_folder(), "card.mcr");
    g_autofree CardImage *image = g_new(CardImage, 1);
    card_with_other_saves(image);
    assert_true(card_file_write(path, image, NULL));
    return path;
}

static const char *entries_on(const char *card)
{
    return test_command(TRIGON_COMMAND, "card", "entries", card, NULL)->out;
}

TEST(a_save_outlasts_a_reboot_among_other_saves_and_one_card_serves_both_machines)
{
    const char *project = save_project(COUNTER);
    const char *card = used_card();
    assert_string_equal(test_both(project, .card = card)->log, "false\tno_save\ntrue\tnil\n1\n");
    assert_string_equal(test_play(project, .card = card)->log, "true\tnil\ntrue\tnil\n2\n");
    assert_string_equal(test_run(project, .card = card)->log, "true\tnil\ntrue\tnil\n3\n");

    g_autofree CardImage *image = card_file_read(card, NULL);
    g_autoptr(GPtrArray) problems = card_saves_check(image);
    g_autofree char *title = card_saves_title(image, card_directory_find(image->frames, "BADEMO"));
    assert_other_saves_untouched(image);
    assert_int_equal(problems->len, 0);
    assert_string_equal(title, "Demo game");
}

TEST(a_background_flush_makes_no_frame_late_and_slot_2_works)
{
    const char *project =
        save_project(SHOW "local frames = 0\n"
                          "function Start()\n"
                          "    for i = 1, 32 do SaveData.Write('key' .. i, ('x'):rep(63)) end\n"
                          "    show(SaveData.FlushAsync(2))\n"
                          "end\n"
                          "function Update()\n"
                          "    frames = frames + 1\n"
                          "    if frames == 100 then Log.Print(SaveData.IsBusy()) end\n"
                          "    if frames == 160 then show(SaveData.IsBusy()) end\n"
                          "    if frames == 165 then\n"
                          "        SaveData.Clear()\n"
                          "        Log.Print(SaveData.Load(2), #SaveData.GetKeys())\n"
                          "    end\n"
                          "end\n");
    test_project_settings(project, "'frameRate': 60");
    const char *card = test_path(test_folder(), "second.mcr");
    const TestGame *game = test_run(project, .frames = 165, .extra = {"--card2", card});
    assert_string_equal(game->log, "true\tnil\ntrue\nfalse\tnil\ntrue\t32\n");
    /* The one in which Load waits. */
    assert_true(test_stat(game, "frames_late") <= 1);
}

TEST(bad_entries_each_have_their_code)
{
    const char *project = save_project(
        SHOW "show(SaveData.Write('', 'a')) show(SaveData.Write(('k'):rep(32), 'a'))\n"
             "show(SaveData.Write('a', true)) show(SaveData.Write('a', ('v'):rep(64)))\n"
             "show(SaveData.Delete({})) show(SaveData.Write('a'))\n"
             "for i = 1, 32 do assert(SaveData.Write('key' .. i, i / 2)) end\n"
             "show(SaveData.Write('more', 'a'))\n"
             "Log.Print(SaveData.Delete('key1'), SaveData.Read('key1'), SaveData.Read('key3'))\n"
             "Log.Print(SaveData.GetLastError())\n");
    assert_string_equal(test_play(project, 0)->log,
                        "false\tbad_key\nfalse\tkey_too_long\nfalse\tbad_value\n"
                        "false\tvalue_too_long\nfalse\tbad_key\nfalse\tbad_value\n"
                        "false\tentries_full\ntrue\tnil\t1.5\n"
                        "A save may hold at most 32 entries.\tentries_full\n");
}

TEST(the_simulator_shows_each_fault_and_keeps_the_card)
{
    static const char *const cases[][3] = {
        {"remove-after=2", "false\tno_save", "creation_failed"},
        {NULL},
        {"missing", "false\tno_card", "no_card"},
        {"full", "false\tno_save", "card_full"},
        {"unformatted", "false\tunformatted", "unformatted"},
        {"unreadable", "false\tunreadable", "unreadable"},
        {"corrupt", "false\tcorrupt", "corrupt"},
        {"newer", "false\tnewer_version", "newer_version"},
        {"remove-after=1", "true\tnil", "incomplete_write"},
    };
    const char *project = save_project(COUNTER);
    const char *card = used_card();
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        if (cases[i][0] == NULL) {
            test_play(project, .card = card);
            continue;
        }
        g_autofree char *log = g_strdup_printf("%s\nfalse\t%s\n", cases[i][1], cases[i][2]);
        assert_contains(
            test_play(project, .card = card, .extra = {"--card-fault", cases[i][0]})->log, log);
    }
    assert_string_equal(entries_on(card), "# BADEMO, version 1\nboots=1\n");
}

TEST(the_console_formats_and_replaces_only_when_asked)
{
    const char *project = save_project(
        SHOW "SaveData.Write('a', 1)\n"
             "show(SaveData.Flush()) show(SaveData.Format()) show(SaveData.Replace())\n");
    const char *card = used_card();
    g_autofree CardImage *image = g_new0(CardImage, 1);
    assert_true(card_file_write(card, image, NULL));
    assert_string_equal(test_both(project, .card = card)->log,
                        "false\tunformatted\ntrue\tnil\ntrue\tnil\n");
    card_fault_apply((CardFault){.kind = CARD_FAULT_NEWER}, image, "BADEMO");
    assert_true(card_file_write(card, image, NULL));
    assert_string_equal(test_both(project, .card = card)->log,
                        "false\tnewer_version\ntrue\tnil\ntrue\tnil\n");
    assert_string_equal(entries_on(card), "# BADEMO, version 1\na=1\n");
}

TEST(the_migration_module_updates_older_entries)
{
    const char *project = save_project(COUNTER);
    const char *card = used_card();
    test_play(project, .card = card);
    test_project_settings(project, SAVE_SETTINGS ", 'version': 3, 'migration': 'Assets/old.lua'}");
    test_write(project, "Assets/old.lua", "return function(entries) entries.boots = {} end");
    const TestGame *game = test_play(project, .card = card, .status = 1);
    assert_contains(game->log, "false\tmigration_failed\nfalse\tcard_changed\n");
    assert_contains(game->errors, "the migrated entry \"boots\" cannot be saved");

    test_write(project, "Assets/old.lua",
               "return function(entries, version)\n"
               "    entries.starts, entries.boots = entries.boots + 10 * version, nil\n"
               "end\n");
    test_write(project, "Assets/main.lua",
               "coroutine.wrap(SaveData.Load)() Log.Print(SaveData.Read('starts'))");
    assert_string_equal(test_both(project, .card = card)->log, "11\n");
    assert_string_equal(entries_on(card), "# BADEMO, version 1\nboots=1\n");

    test_write(project, "Assets/main.lua",
               "if SaveData.Read('new') then return end\n"
               "SaveData.Write('new', 'yes') SaveData.FlushAsync() Scene.Load('Main')");
    test_play(project, .card = card, .frames = 60);
    assert_string_equal(entries_on(card), "# BADEMO, version 3\nnew=yes\nstarts=11\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_save_outlasts_a_reboot_among_other_saves_and_one_card_serves_both_machines),
        cmocka_unit_test(a_background_flush_makes_no_frame_late_and_slot_2_works),
        cmocka_unit_test(bad_entries_each_have_their_code),
        cmocka_unit_test(the_simulator_shows_each_fault_and_keeps_the_card),
        cmocka_unit_test(the_console_formats_and_replaces_only_when_asked),
        cmocka_unit_test(the_migration_module_updates_older_entries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
