/* Play Mode while its project changes. Each test waits for the outcome, however long that takes. */
#include <glib/gstdio.h>

#include "player/play/live_project.h"
#include "player/play/play.h"
#include "player/player.h"
#include "support/arm.h"
#include "support/child.h"
#include "support/game.h"
#include "support/square.h"

enum { BLACK = 0, RED = 31, BLUE = 31 << 10, PATIENCE = 30 * G_USEC_PER_SEC };

typedef struct Session {
    const char *project;
    LiveProject *live;
    Cards *cards;
    Machine *machine;
    Player *player;
    GString *log; /* with the errors of the game and of compiling */
} Session;

static Disc *newer_disc(void *user)
{
    Session *session = user;
    bool changed = false;
    g_autoptr(Report) report = live_project_poll(session->live, &changed);
    for (guint i = 0; report != NULL && i < report->errors->len; i++) {
        g_string_append(session->log, report->errors->pdata[i]);
    }
    return changed ? live_project_build(session->live)->disc : NULL;
}

static void append(void *user, G_GNUC_UNUSED MonitorKind kind, const char *text, size_t size)
{
    g_string_append_len(((Session *)user)->log, text, (gssize)size);
}

static void step(Session *session, gint64 deadline)
{
    if (g_get_monotonic_time() > deadline) {
        fail_msg("The change never showed. The log:\n%s", session->log->str);
    }
    assert_true(player_step(session->player, NULL));
    g_usleep(10000);
}

/* The nearest of the three colours. */
static uint16_t color_at(const Screen *screen, uint32_t x)
{
    uint16_t pixel = screen_pixel(screen, x, SCREEN_HEIGHT / 2);
    return (uint16_t)((pixel & RED) > RED / 2 ? RED : (pixel & BLUE) > BLUE / 2 ? BLUE : BLACK);
}

/* The colours of three columns: within the square, beside it, and far to its right. */
static void await_picture(Session *session, uint16_t middle, uint16_t beside, uint16_t far)
{
    gint64 deadline = g_get_monotonic_time() + PATIENCE;
    const Screen *screen = NULL;
    do {
        step(session, deadline);
        screen = player_screen(session->player);
    } while (color_at(screen, 160) != middle || color_at(screen, 240) != beside ||
             color_at(screen, 300) != far);
}

static void await_log(Session *session, const char *text)
{
    gint64 deadline = g_get_monotonic_time() + PATIENCE;
    g_string_truncate(session->log, 0);
    while (g_strrstr(session->log->str, text) == NULL) {
        step(session, deadline);
    }
}

static Session *session_start(const char *lua)
{
    Session *session = g_new0(Session, 1);
    g_autoptr(Report) report = report_new(NULL, NULL);
    session->project = test_square_project(lua);
    session->live = live_project_new(session->project, report);
    assert_non_null(session->live);
    session->log = g_string_new("");
    session->cards = cards_open(NULL, NULL, NULL);
    session->machine = play_new(&(PlaySetup){
        .disc = live_project_build(session->live)->disc,
        .cards = {cards_image(session->cards, 0), cards_image(session->cards, 1)},
        .newer_disc = newer_disc,
        .user = session,
    });
    session->player = player_new(session->machine, session->cards, &(PlayerOptions){0},
                                 &(PlayerListener){.text = append, .user = session}, NULL);
    return session;
}

static void session_free(Session *session)
{
    player_free(session->player);
    cards_free(session->cards);
    live_project_free(session->live);
    g_string_free(session->log, TRUE);
    g_free(session);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Session, session_free)

static const char mover[] = "function Start(id) Transform.SetPosition(id, 0.75, 0, 0) end\n"
                            "function Update() Log.Print('first') end\n";

TEST(a_saved_script_is_swapped_in_and_its_object_stays_where_it_is)
{
    g_autoptr(Session) session = session_start(mover);
    await_picture(session, RED, RED, BLACK);
    test_write(session->project, "Assets/main.lua",
               "function Update(id) Log.Print('second at ' .. Transform.GetPosition(id)) end\n");
    gint64 deadline = g_get_monotonic_time() + PATIENCE;
    while (g_strrstr(session->log->str, "second at 0.75\n") == NULL) {
        step(session, deadline);
        /* No loading screen comes between. */
        assert_int_equal(color_at(player_screen(session->player), 240), RED);
    }
}

TEST(a_saved_picture_model_or_scene_shows)
{
    g_autoptr(Session) session = session_start(mover);
    await_picture(session, RED, RED, BLACK);
    test_square_write_picture(session->project, 0x0000FF);
    await_picture(session, BLUE, BLUE, BLACK);
    test_square_write_model(session->project, 3);
    await_picture(session, BLUE, BLUE, BLUE);
    test_write(session->project, "Assets/main.lua", "");
    test_square_write_scene(session->project, 5);
    await_picture(session, BLACK, BLACK, BLUE);
}

TEST(an_animator_plays_on_while_a_saved_script_brings_in_another_clip)
{
    g_autoptr(Session) session =
        session_start("function Start(id) pcall(Animator.SetTime, id, 0.5) end\n"
                      "function Update(id) Log.Print(pcall(Animator.GetTime, id)) end\n");
    arm_write(session->project, "Assets/arm.gltf", "");
    test_write_json(session->project, "Assets/Main.scene",
                    "{'version': 1, 'objects': [{'name': 'Arm', 'components': {"
                    " 'MeshRenderer': {'mesh': 'Assets/arm.gltf'},"
                    " 'Animator': {'clip': 'Lift', 'speed': 0},"
                    " 'Script': {'script': 'Assets/main.lua'}}}]}");
    await_log(session, "true\t0.5\n");
    test_write(
        session->project, "Assets/main.lua",
        "function Update(id)\n"
        "  Log.Print(Animator.GetClip(id), Animator.GetTime(id), Animator.GetLength(id, 'Bend'))\n"
        "end\n");
    await_log(session, "Lift\t0.5\t1.0\n");
}

TEST(a_saved_model_changes_its_collider_in_the_running_game)
{
    g_autoptr(Session) session =
        session_start("local was = false\n"
                      "function Update()\n"
                      "  local hit = Physics.Raycast(2, 0, 5, 0, 0, -1) ~= nil\n"
                      "  was = was or Physics.Raycast(0, 0, 5, 0, 0, -1) ~= nil and not hit\n"
                      "  Log.Print(was, hit)\n"
                      "end\n");
    test_write_json(session->project, "Assets/Main.scene",
                    "{'version': 1, 'objects': [{'components': {"
                    " 'Collider': {'shape': 'mesh', 'mesh': 'Assets/square.obj'},"
                    " 'Script': {'script': 'Assets/main.lua'}}}]}");
    await_log(session, "true\tfalse\n");
    test_square_write_model(session->project, 3);
    await_log(session, "true\ttrue\n");
}

TEST(a_save_with_an_error_is_reported_and_the_last_good_version_plays_on)
{
    g_autoptr(Session) session = session_start(mover);
    await_log(session, "first\n");
    test_write(session->project, "Assets/main.lua", "\nfunction Update( end\n");
    await_log(session, "main.lua:2: ");
    await_log(session, "first\nfirst\n");
    test_write(session->project, "Assets/main.lua", "function Update() Log.Print('mended') end\n");
    await_log(session, "mended\n");
}

TEST(a_script_that_has_failed_runs_again_once_it_is_mended)
{
    g_autoptr(Session) session = session_start("function Update() error('broken') end\n");
    await_log(session, "broken");
    test_write(session->project, "Assets/main.lua", "function Update() Log.Print('mended') end\n");
    await_log(session, "mended\n");
}

TEST(saves_are_noticed_in_new_folders_and_by_renaming_and_in_the_settings)
{
    g_autoptr(Session) session = session_start(mover);
    const char *project = session->project;
    test_write(project, "Assets/new/deeper/word.lua", "return {word = 'one'}");
    test_write(project, "Assets/main.lua",
               "function Update(_, dt)\n"
               "  Log.Print(require('word').word .. string.format(' %.2f', dt))\n"
               "end\n");
    await_log(session, "one 0.03\n");
    test_write(project, "elsewhere.lua", "return {word = 'two'}");
    assert_int_equal(g_rename(test_path(project, "elsewhere.lua"),
                              test_path(project, "Assets/new/deeper/word.lua")),
                     0);
    await_log(session, "two 0.03\n");
    test_project_settings(project, "'frameRate': 20");
    await_log(session, "two 0.05\n");
}

TEST(links_that_lead_in_circles_are_not_watched)
{
    const char *project = test_script_project(mover);
    test_command("sh", "-c", "cd \"$0/Assets\" && for name in a b c; do ln -s . $name; done",
                 project, NULL);
    const TestCommand *play = test_command("timeout", "-s", "KILL", "60", TRIGON_COMMAND, "play",
                                           project, "--headless", "--frames=1", NULL);
    assert_string_equal(play->out, "first\n");
}

TEST(the_command_says_what_became_of_each_save)
{
    const char *project = test_script_project(mover);
    g_autoptr(TestChild) child =
        test_child_start((const char *[]){TRIGON_COMMAND, "play", project, "--headless", NULL});
    test_child_expect(child, "first\n");
    test_write(project, "Assets/main.lua", "function (");
    test_child_expect(child, "main.lua:1: ");
    test_child_expect(child, "Not reloaded; the last good version plays on.\nfirst\n");
    test_write(project, "Assets/main.lua", "function Update() Log.Print('second') end\n");
    test_child_expect(child, "Reloaded.\nsecond\n");
    test_child_interrupt(child);
    assert_int_equal(test_child_wait(child), 0);
}

TEST(a_script_that_requires_another_module_gets_that_one_and_leaves_the_first_alone)
{
    g_autoptr(Session) session = session_start(mover);
    const char *project = session->project;
    test_write(project, "Assets/easy.lua", "return {foes = 1}");
    test_write(project, "Assets/hard.lua", "return {foes = 9}");
    static const char *const steps[][2] = {{"easy", "1\t1\n"}, {"hard", "9\t1\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_autofree char *lua =
            g_strdup_printf("local rules = require('%s')\n"
                            "function Update() Log.Print(rules.foes, require('easy').foes) end\n",
                            steps[i][0]);
        test_write(project, "Assets/main.lua", lua);
        await_log(session, steps[i][1]);
    }
    test_write(project, "Assets/hard.lua", "return {foes = 7}");
    await_log(session, "7\t1\n");
}

TEST(a_script_or_module_that_is_moved_goes_on_reloading)
{
    g_autoptr(Session) session = session_start(mover);
    const char *project = session->project;
    test_write(project, "Assets/word.lua", "return {word = 'one'}");
    test_write(project, "Assets/main.lua",
               "local kept = require('word') function Update() Log.Print(kept.word) end");
    await_log(session, "one\n");
    test_write(project, "Assets/new/word.lua", "return {word = 'two'}");
    assert_int_equal(g_remove(test_path(project, "Assets/word.lua")), 0);
    await_log(session, "two\n");

    /* The two scenes compile alike: each has one script. */
    static const char *const steps[][2] = {{"one.lua", "three"}, {"new/one.lua", "four"}};
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++) {
        g_autofree char *lua =
            g_strdup_printf("function Update() Log.Print('%s') end", steps[i][1]);
        test_write(test_path(project, "Assets"), steps[i][0], lua);
        test_write_json(project, "Assets/Main.scene",
                        "{'objects': [{'components': {'Script': {'script': '%s'}}}]}", steps[i][0]);
        await_log(session, steps[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_script_is_swapped_in_and_its_object_stays_where_it_is),
        cmocka_unit_test(a_saved_picture_model_or_scene_shows),
        cmocka_unit_test(an_animator_plays_on_while_a_saved_script_brings_in_another_clip),
        cmocka_unit_test(a_saved_model_changes_its_collider_in_the_running_game),
        cmocka_unit_test(a_save_with_an_error_is_reported_and_the_last_good_version_plays_on),
        cmocka_unit_test(a_script_that_has_failed_runs_again_once_it_is_mended),
        cmocka_unit_test(saves_are_noticed_in_new_folders_and_by_renaming_and_in_the_settings),
        cmocka_unit_test(links_that_lead_in_circles_are_not_watched),
        cmocka_unit_test(the_command_says_what_became_of_each_save),
        cmocka_unit_test(
            a_script_that_requires_another_module_gets_that_one_and_leaves_the_first_alone),
        cmocka_unit_test(a_script_or_module_that_is_moved_goes_on_reloading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
