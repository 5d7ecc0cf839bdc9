#include "player/loop.h"

enum {
    /* Microseconds. Time lost beyond this is not made up, so that the game never races. */
    LONGEST_CATCH_UP = 100000,
    PAUSED_INTERVAL = 20000,
};

static void play_sound(void *window, const int16_t *samples, size_t pairs)
{
    window_play(window, samples, pairs);
}

static void read_pads(void *window, PadState pads[PAD_PORTS])
{
    hands_read(window_hands(window), pads);
}

void loop_connect_window(PlayerListener *listener, Window *window)
{
    listener->sound = play_sound;
    listener->read_pads = read_pads;
    listener->user = window;
}

/* Waits until the wall clock has caught up with the machine's. `start` is when that stood at 0. */
static void keep_pace(gint64 *start, uint64_t samples)
{
    gint64 ahead =
        *start + (gint64)(samples * G_USEC_PER_SEC / MACHINE_SAMPLE_RATE) - g_get_monotonic_time();
    if (ahead > 0) {
        g_usleep((gulong)ahead);
    } else if (ahead < -LONGEST_CATCH_UP) {
        *start -= ahead;
    }
}

static void present(Player *player, Window *window, const char *title, bool resting)
{
    g_autofree char *full_title =
        resting ? g_strdup_printf("%s - paused at frame %u", title, player_status(player)->frame)
                : g_strdup(title);
    window_show(window, player_screen(player), full_title);
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        hands_rumble(window_hands(window), port,
                     resting ? (PadRumble){0} : player_rumble(player, port));
    }
}

gboolean loop_run(Player *player, Window *window, const char *title,
                  const volatile sig_atomic_t *interrupted, GError **error)
{
    const PlayerStatus *status = player_status(player);
    WindowWishes wishes = {0};
    gint64 start = g_get_monotonic_time();
    while (!status->over && !wishes.quit && !*interrupted) {
        bool resting = wishes.paused && wishes.steps == 0;
        uint32_t shown = status->frame;
        if (!resting && !player_step(player, error)) {
            return FALSE;
        }
        if (wishes.steps > 0 && (status->frame != shown || status->stopped)) {
            wishes.steps--;
        }
        if (window != NULL) {
            present(player, window, title, resting);
        }
        if (resting) {
            g_usleep(PAUSED_INTERVAL);
            start += PAUSED_INTERVAL;
        } else if (window != NULL || status->last_frame == 0) {
            keep_pace(&start, status->samples);
        }
        if (window != NULL) {
            window_poll(window, &wishes);
        }
    }
    return TRUE;
}
