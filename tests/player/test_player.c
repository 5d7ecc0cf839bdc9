/* The player over a machine whose every step is a second long, so that waiting costs nothing. */
#include "player/player.h"
#include "support/test.h"

typedef struct Stalling {
    Machine machine;
    uint32_t frames; /* it shows this many, and then nothing more */
    Screen screen;
} Stalling;

static gboolean step(Machine *machine, const MachineOutput *output, G_GNUC_UNUSED GError **error)
{
    static const int16_t silence[2 * MACHINE_SAMPLE_RATE];
    if (machine->input_frame < ((Stalling *)machine)->frames) {
        const MonitorShown shown = {0};
        machine->reporting = true;
        output->record(output->user,
                       &(MonitorRecord){MONITOR_SHOWN, sizeof shown, ++machine->input_frame},
                       &shown);
    }
    output->sound(output->user, silence, MACHINE_SAMPLE_RATE);
    return TRUE;
}

static void set_controls(G_GNUC_UNUSED Machine *machine, G_GNUC_UNUSED const Controls *controls)
{
}

static const Screen *screen(Machine *machine)
{
    return &((Stalling *)machine)->screen;
}

static void free_machine(Machine *machine)
{
    g_free(machine);
}

/* Steps for at most ten minutes, and returns the seconds that passed. */
static uint64_t run(uint32_t frames, bool headless, GError **error)
{
    static const MachineType type = {
        .step = step, .set_controls = set_controls, .screen = screen, .free = free_machine};
    Stalling *stalling = g_new(Stalling, 1);
    *stalling = (Stalling){.machine.type = &type, .frames = frames};
    g_autoptr(Cards) cards = cards_open(NULL, NULL, NULL);
    g_autoptr(Player) player =
        player_new(&stalling->machine, cards, &(PlayerOptions){.frames = 50, .headless = headless},
                   &(PlayerListener){0}, NULL);
    for (int i = 0; i < 600 && !player_status(player)->over; i++) {
        player_step(player, error);
    }
    assert_true(player_finish(player, NULL));
    return player_status(player)->samples / MACHINE_SAMPLE_RATE;
}

TEST(a_headless_run_gives_up_on_a_disc_that_never_reports)
{
    g_autoptr(GError) error = NULL;
    assert_int_equal(run(0, true, &error), 30);
    assert_contains(error->message, "no Trigon game has started after 30 seconds");
}

TEST(a_headless_run_gives_up_on_a_game_that_hangs)
{
    g_autoptr(GError) error = NULL;
    assert_in_range(run(40, true, &error), 219, 220);
    assert_contains(error->message, "reported nothing for 180 seconds after frame 40");
}

TEST(a_run_that_somebody_watches_never_gives_up)
{
    g_autoptr(GError) error = NULL;
    assert_int_equal(run(0, false, &error), 600);
    assert_no_error(error);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_headless_run_gives_up_on_a_disc_that_never_reports),
        cmocka_unit_test(a_headless_run_gives_up_on_a_game_that_hangs),
        cmocka_unit_test(a_run_that_somebody_watches_never_gives_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
