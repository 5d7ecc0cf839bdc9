/* The manual: its Lua examples run, and its links lead somewhere. */
#include <string.h>

#include "project/files.h"
#include "support/arm.h"
#include "support/art.h"
#include "support/game.h"
#include "support/sound.h"

typedef void Check(const char *page, const char *found, const void *user);

/* Calls `check` with the first group of each match on each page, and returns how many there were.
 */
static int each_match(const char *pattern, Check *check, const void *user)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_DOTALL | G_REGEX_MULTILINE, 0, NULL);
    g_autoptr(GPtrArray) names = files_list(TRIGON_ROOT "/docs");
    g_ptr_array_add(names, g_strdup("../README.md"));
    int count = 0;
    for (guint i = 0; i < names->len; i++) {
        if (!g_str_has_suffix(names->pdata[i], ".md")) {
            continue;
        }
        const char *page = test_path(TRIGON_ROOT "/docs", names->pdata[i]);
        g_autoptr(GBytes) text = test_read(page, "");
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(regex, g_bytes_get_data(text, NULL), 0, &match);
             g_match_info_matches(match); g_match_info_next(match, NULL), count++) {
            g_autofree char *found = g_match_info_fetch(match, 1);
            check(page, found, user);
        }
    }
    return count;
}

static void write_hero(const char *project)
{
    static const char *const clips[][2] = {{"Lift", "Idle"}, {"Twist", "Run"}, {"Flick", "Attack"}};
    arm_write(project, "Assets/hero.gltf", "");
    g_autoptr(GBytes) arm = test_read(project, "Assets/hero.gltf");
    g_autoptr(GString) hero = g_string_new(g_bytes_get_data(arm, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(clips); i++) {
        g_string_replace(hero, clips[i][0], clips[i][1], 0);
    }
    test_write(project, "Assets/hero.gltf", hero->str);
}

/* Has all that the examples name. */
static const char *stage_project(void)
{
    const char *project = test_project(
        "{'name': 'Driver', 'components': {'Script': {'script': 'example.lua'}}},"
        "{'name': 'Hero', 'tags': ['player'], 'components': {'CharacterController': {},"
        " 'MeshRenderer': {'mesh': 'hero.gltf'}, 'Animator': {}, 'AudioSource': {'clip': "
        "'tick.wav'},"
        " 'Sprite': {'picture': 'hero.png', 'clips': [{'name': 'idle'}, {'name': 'run'}]}}},"
        "{'name': 'New', 'tags': ['player', 'coin']}, {'name': 'Sparks', 'components': "
        "{'Particles': {}}},"
        "{'name': 'Status', 'children': [{'name': 'Score', 'components': {'Text': {}}},"
        " {'name': 'Life', 'components': {'Bar': {}}}]},"
        "{'components': {'Camera': {}, 'FollowCamera': {'target': 'Hero'}}}");
    test_project_settings(project,
                          "'input': {'actions': [{'name': 'Jump', 'buttons': ['cross']}]}");
    write_hero(project);
    art_write_picture(project, "Assets/hero.png", 16, 16, art_quarters);
    static const char *const sounds[] = {"Assets/tick.wav", "Assets/step.wav", "Assets/click.wav",
                                         "Assets/treasure.wav", "Assets/title_theme.wav"};
    for (size_t i = 0; i < G_N_ELEMENTS(sounds); i++) {
        tone_write(project, sounds[i], (Tone){440, .seconds = 0.1});
    }
    test_stream(project, "Assets/title_theme.wav");
    test_write(project, "Assets/Coin.prefab", "{}");
    test_write(project, "Assets/Cave.scene", "{}");
    test_write(project, "Assets/Level1.scene", "{}");
    return project;
}

/* The example's callbacks are called for the hero, some while buttons are down, and the rest once
 * at the end. A fragment finds the variables that the manual takes as given. */
static void run_example(const char *page, const char *example, const void *project)
{
    g_autofree char *script = g_strconcat(
        "local id, coin = GameObject.Find('Hero'), GameObject.Find('New') local hero, enemy = id, "
        "id "
        "local x, y, z, hx, hy, hz, stars, life, speed = 0, 0, 0, 1, 2, 3, 4, 5, 6 "
        "local own = setmetatable({}, {__index = _G}) local function example(_ENV) ",
        example,
        "end\n"
        "function Start()\n"
        "  local migration = example(own)\n"
        "  if migration then migration({}, 1) end\n"
        "  if own.Start then own.Start(id) end\n"
        "end\n"
        "function Update(_, dt)\n"
        "  if own.Update then own.Update(id, dt) end\n"
        "  if Time.GetFrame() < 20 then return end\n"
        "  for name, callback in pairs(own) do\n"
        "    if type(callback) == 'function' and name ~= 'Start' and name ~= 'Update' then\n"
        "      callback(id, coin)\n"
        "    end\n"
        "  end\n"
        "  print('the end')\n"
        "end\n",
        NULL);
    test_write(project, "Assets/example.lua", script);
    test_write(project, "input.txt",
               "3 pad1 press cross\n4 pad1 press square\n5 pad1 press select\n6 pad1 left 1 1\n");
    const TestCommand *play =
        test_command(TRIGON_COMMAND, "play", project, "--headless", "--frames", "20", "--input",
                     test_path(project, "input.txt"), NULL);
    if (play->status != 0 || strstr(play->out, "the end") == NULL) {
        fail_msg("%s: this example fails:\n%s%s", page, example, play->err);
    }
}

TEST(every_lua_example_runs)
{
    assert_true(each_match("^ *```lua\n(.*?)^ *```", run_example, stage_project()) > 20);
}

static void follow_link(const char *page, const char *link, G_GNUC_UNUSED const void *user)
{
    g_autofree char *folder = g_path_get_dirname(page);
    if (!g_file_test(test_path(folder, link), G_FILE_TEST_EXISTS)) {
        fail_msg("%s: there is no %s", page, link);
    }
}

TEST(every_link_leads_to_a_file)
{
    assert_true(each_match("\\]\\(([^):#]+)[#)]", follow_link, NULL) > 40);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_lua_example_runs),
        cmocka_unit_test(every_link_leads_to_a_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
