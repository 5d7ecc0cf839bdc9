#include "player/loop.h"

enum {
    /* Microseconds. Time lost beyond this is not made up, so that the game never races. */
    LONGEST_CATCH_UP = 100000,
    PAUSED_INTERVAL = 20000,
};

typedef struct Loop {
    const LoopSetup *setup;
    Player *player;
    WindowWishes wishes;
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

/* Sound comes once for each video frame, even while a script blocks, so the waiting is done here.
 */
static void on_sound(void *user, const int16_t *samples, size_t pairs)
{
    Loop *loop = user;
    Window *window = loop->setup->window;
    if (window != NULL) {
        window_play(window, samples, pairs);
    }
    if (window != NULL || player_status(loop->player)->last_frame == 0) {
        keep_pace(loop);
    }
}

static void read_pads(void *user, PadState pads[PAD_PORTS])
{
    hands_read(window_hands(((Loop *)user)->setup->window), pads);
}

static void attend_to_window(Loop *loop, bool resting)
{
    Window *window = loop->setup->window;
    const char *name = loop->setup->title;
    g_autofree char *title = resting ? g_strdup_printf("%s - paused at frame %u", name,
                                                       player_status(loop->player)->frame)
                                     : g_strdup(name);
    window_show(window, player_screen(loop->player), title);
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        hands_rumble(window_hands(window), port,
                     resting ? (PadRumble){0} : player_rumble(loop->player, port));
    }
    if (resting) {
        g_usleep(PAUSED_INTERVAL);
        loop->start += PAUSED_INTERVAL;
    }
    window_poll(window, &loop->wishes);
    if (loop->wishes.toggle_overlay) {
        loop->wishes.toggle_overlay = false;
        player_toggle_overlay(loop->player);
    }
}

static gboolean run_to_the_end(Loop *loop, GError **error)
{
    const PlayerStatus *status = player_status(loop->player);
    WindowWishes *wishes = &loop->wishes;
    while (!status->over && !wishes->quit && !*loop->setup->interrupted) {
        bool resting = wishes->paused && wishes->steps == 0;
        uint32_t shown = status->frame;
        if (!resting && !player_step(loop->player, error)) {
            return FALSE;
        }
        if (wishes->steps > 0 && (status->frame != shown || status->stopped)) {
            wishes->steps--;
        }
        if (loop->setup->window != NULL) {
            attend_to_window(loop, resting);
        }
    }
    return TRUE;
}

gboolean loop_run(Machine *machine, Cards *cards, const LoopSetup *setup, PlayerStatus *outcome,
                  GError **error)
{
    Loop loop = {.setup = setup, .start = g_get_monotonic_time()};
    PlayerListener listener = {
        .log = setup->log,
        .problem = setup->problem,
        .profile = setup->problem,
        .sound = on_sound,
        .read_pads = setup->window != NULL ? read_pads : NULL,
        .user = &loop,
    };
    g_autoptr(Player) player = player_new(machine, cards, &setup->options, &listener, error);
    if (player == NULL) {
        return FALSE;
    }
    loop.player = player;
    gboolean ran = run_to_the_end(&loop, error);
    *outcome = *player_status(player);
    return player_finish(player, ran ? error : NULL) && ran;
}
