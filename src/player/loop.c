#include "player/loop.h"

enum {
    /* Microseconds. Time lost beyond this is not made up, so that the game never races. */
    LONGEST_CATCH_UP = 100000,
    PAUSED_INTERVAL = 20000,
};

typedef struct Loop {
    const LoopSetup *setup;
    Player *player;
    FrontendRequests requests;
    gint64 start; /* the wall clock's time when the machine's stood at 0 */
} Loop;

static void keep_pace(Loop *loop)
{
    uint64_t elapsed = player_status(loop->player)->samples * G_USEC_PER_SEC / MACHINE_SAMPLE_RATE;
    gint64 ahead = loop->start + (gint64)elapsed - g_get_monotonic_time();
    if (ahead > 0) {
        g_usleep((gulong)ahead);
    } else if (ahead < -LONGEST_CATCH_UP) {
        loop->start -= ahead;
    }
}

/* Sound comes with each video frame, even while a script blocks, so the waiting is done here. */
static void on_sound(void *user, const int16_t *samples, size_t pairs)
{
    Loop *loop = user;
    const Frontend *frontend = loop->setup->frontend;
    if (frontend != NULL) {
        speaker_play(frontend->speaker, samples, pairs);
    }
    if (frontend != NULL || player_status(loop->player)->last_frame == 0) {
        keep_pace(loop);
    }
}

static void read_pads(void *user, PadState pads[PAD_PORTS])
{
    desktop_input_read(((Loop *)user)->setup->frontend->input, pads);
}

static void update(Loop *loop, bool resting)
{
    const Frontend *frontend = loop->setup->frontend;
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        desktop_input_rumble(frontend->input, port,
                             resting ? (PadRumble){0} : player_rumble(loop->player, port));
    }
    if (resting) {
        g_usleep(PAUSED_INTERVAL);
        loop->start += PAUSED_INTERVAL;
    }
    frontend->update(frontend->user, loop->player, resting, &loop->requests);
    if (loop->requests.toggle_overlay) {
        loop->requests.toggle_overlay = false;
        player_toggle_overlay(loop->player);
    }
}

static gboolean run_to_the_end(Loop *loop, GError **error)
{
    const PlayerStatus *status = player_status(loop->player);
    FrontendRequests *requests = &loop->requests;
    const volatile sig_atomic_t *interrupted = loop->setup->interrupted;
    while (!status->over && !requests->quit && !(interrupted != NULL && *interrupted)) {
        bool resting = requests->paused && requests->steps == 0;
        uint32_t shown = status->frame;
        if (!resting && !player_step(loop->player, error)) {
            return FALSE;
        }
        if (requests->steps > 0 && (status->frame != shown || status->stopped)) {
            requests->steps--;
        }
        if (loop->setup->frontend != NULL) {
            update(loop, resting);
        }
    }
    return TRUE;
}

gboolean loop_run(Machine *machine, Cards *cards, const LoopSetup *setup, PlayerStatus *outcome,
                  GError **error)
{
    Loop loop = {.setup = setup, .start = g_get_monotonic_time()};
    PlayerListener listener = setup->listener;
    listener.sound = on_sound;
    listener.read_pads = setup->frontend != NULL ? read_pads : NULL;
    listener.device_user = &loop;
    g_autoptr(Player) player = player_new(machine, cards, &setup->options, &listener, error);
    if (player == NULL) {
        return FALSE;
    }
    loop.player = player;
    gboolean ran = run_to_the_end(&loop, error);
    *outcome = *player_status(player);
    return player_finish(player, ran ? error : NULL) && ran;
}
