/* The installed tree, moved to an awkward path and used with nothing else at hand. */
#include <string.h>

#include "project/files.h"
#include "support/game.h"
#include "support/sound.h"

#define AWKWARD "it's \"ゲーム\" $HOME; ü"

static const char *prefix, *command;

static int install(G_GNUC_UNUSED void **state)
{
    const char *first = test_path(test_folder(), "first");
    prefix = test_path(test_folder(), AWKWARD);
    command = test_path(prefix, "bin/trigon");
    return test_command("cmake", "--install", TRIGON_CONSOLE_FOLDER "/..", "--prefix", first, NULL)
               ->status ||
           test_command("mv", first, prefix, NULL)->status;
}

/* In the C locale, with no program on the path. */
#define bare(...)                                                                                  \
    test_command("env", "-i", "PATH=/nowhere", "LC_ALL=C", "SDL_AUDIODRIVER=dummy", command,       \
                 __VA_ARGS__, NULL)

TEST(a_game_is_made_built_run_and_played)
{
    const char *project = test_path(test_folder(), AWKWARD);
    const char *picture = test_path(project, AWKWARD ".png");
    assert_int_equal(bare("new", project)->status, 0);
    test_write(project, "Assets/spin.lua", "print(1 / 2, require('модуль'))");
    test_write(project, "Assets/" AWKWARD "/модуль.lua", "return 'é'");
    assert_int_equal(bare("build", project)->status, 0);
    static const char *const runners[] = {"run", "play"};
    for (size_t i = 0; i < G_N_ELEMENTS(runners); i++) {
        files_remove_tree(picture);
        const TestCommand *game =
            bare(runners[i], project, "--headless", "--frames", "2", "--screenshot", picture);
        assert_true(g_str_has_prefix(game->out, "0.5\té\n"));
        assert_true(game->status == 0 && files_facts(picture).size > 1000);
    }
    assert_contains(bare("edit", project)->err, "there is no display");
}

TEST(another_release_stages_the_music_anew)
{
    const char *project = test_project("");
    const char *staged = test_path(project, "Build/disc_root/DATA/X/000.XA");
    tone_write(project, "Assets/song.wav", (Tone){440, .seconds = 0.3});
    test_stream(project, "Assets/song.wav");
    assert_int_equal(bare("build", project)->status, 0);
    const gint64 written = files_facts(staged).modified;
    test_command("truncate", "--size=+2048", test_path(prefix, "share/trigon/POLYGON.EXE"), NULL);
    assert_int_equal(bare("build", project)->status, 0);
    assert_true(files_facts(staged).modified > written);
}

TEST(the_desktop_entry_man_page_and_completion_are_sound)
{
    const TestCommand *entry = test_command(
        "desktop-file-validate", test_path(prefix, "share/applications/trigon.desktop"), NULL);
    assert_int_equal(entry->status, 0);

    const TestCommand *page = test_command("groff", "-man", "-Tutf8", "-ww", "-P-cbou",
                                           test_path(prefix, "share/man/man1/trigon.1"), NULL);
    assert_string_equal(page->err, "");
    assert_contains(page->out, "trigon convert wall.png wall.tim");

    const TestCommand *completed = test_command(
        "bash", "-c",
        "PATH=$1/bin:$PATH; . \"$1/share/bash-completion/completions/trigon\"\n"
        "try() { COMP_WORDS=(trigon \"$@\"); COMP_CWORD=$#; _trigon; echo \"${COMPREPLY[*]}\"; }\n"
        "try bu; try run x --scr; try new --template ba; try build My",
        "bash", prefix, NULL);
    assert_string_equal(completed->out, "build\n--screenshot\nbasic\n\n");
}

TEST(every_command_has_help_with_an_example)
{
    g_autoptr(GRegex) listed = g_regex_new("^  ([a-z]+)  ", G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int count = 0;
    for (g_regex_match(listed, bare("--help")->out, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL), count++) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *example = g_strconcat("Example:\n  trigon ", name, NULL);
        assert_contains(bare(name, "--help")->out, example);
        assert_contains(bare("help", name)->out, example);
    }
    assert_true(count >= 9);
}

TEST(the_doctor_says_what_is_missing_and_how_to_get_it)
{
    const TestCommand *healthy = bare("doctor");
    assert_int_equal(healthy->status, 0);
    assert_null(strstr(healthy->out, "MISSING"));
    assert_string_equal(healthy->err, "");

    files_remove_tree(test_path(prefix, "bin/trigon-editor"));
    files_remove_tree(test_path(prefix, "share/trigon/POLYGON.EXE"));
    const TestCommand *ill = test_command("env", "TRIGON_CORE=/nowhere.so", "SDL_AUDIODRIVER=dummy",
                                          command, "doctor", NULL);
    assert_int_equal(ill->status, 1);
    assert_contains(ill->out, "POLYGON.EXE: this part of Trigon is missing; keep bin/ and share/");
    assert_contains(ill->out, "trigon-editor is missing");
    assert_contains(ill->out, "/nowhere.so: cannot load this core");
    assert_contains(bare("build", test_project(""))->err, "this part of Trigon is missing");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_is_made_built_run_and_played),
        cmocka_unit_test(another_release_stages_the_music_anew),
        cmocka_unit_test(the_desktop_entry_man_page_and_completion_are_sound),
        cmocka_unit_test(every_command_has_help_with_an_example),
        cmocka_unit_test(the_doctor_says_what_is_missing_and_how_to_get_it),
    };
    return cmocka_run_group_tests(tests, install, NULL);
}
