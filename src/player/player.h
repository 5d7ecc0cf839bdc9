/* One run of a game on a machine: it feeds the input, passes on the reports, keeps the cards and
 * captures the results. It never prints or waits, so a window or an editor can drive it. */
#pragma once

#include "player/capture.h"
#include "player/cards.h"
#include "player/machine.h"

typedef struct PlayerOptions {
    uint32_t frames; /* the run ends with this game frame; 0 for no end */
    /* Nobody is watching, so the run ends when the game stops or falls silent, and without
     * `frames` at the end of the input file. */
    bool headless;
    const char *input;
    CapturePaths capture;
    bool overlay; /* the profiler's, from the start */
    /* Takes samples, on a machine that is timed. `project` is for profile_new. */
    bool profile;
    const char *project;
} PlayerOptions;

/* Any of these may be NULL. */
typedef struct PlayerListener {
    /* Of a kind up to MONITOR_FATAL, in pieces that need not end where lines do. The profile's
     * report comes from player_finish, as a MONITOR_WARNING. */
    void (*text)(void *user, MonitorKind kind, const char *text, size_t size);
    MachineSound *sound;
    /* Each game frame, as it reaches the screen. */
    void (*frame)(void *user, const FrameStats *figures);
    /* Asked once for each game frame, with both ports empty beforehand. */
    void (*read_pads)(void *user, PadState pads[PAD_PORTS]);
    void *user;
    void *device_user; /* what `sound` and `read_pads` get instead */
} PlayerListener;

typedef struct PlayerStatus {
    uint32_t frame; /* the newest on the screen */
    uint32_t frames_late;
    uint32_t last_frame; /* the one that the run will end with, or 0 */
    uint64_t samples;    /* the machine's time, at MACHINE_SAMPLE_RATE */
    bool script_failed;
    bool stopped; /* by a fatal error, which is on the screen */
    bool over;
} PlayerStatus;

typedef struct Player Player;

/* Takes over `machine`, even on failure. `cards` holds the images that the machine was given. */
Player *player_new(Machine *machine, Cards *cards, const PlayerOptions *options,
                   const PlayerListener *listener, GError **error);
void player_free(Player *player);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Player, player_free)

/* Runs for a video frame or a few. An error ends the run. */
gboolean player_step(Player *player, GError **error);

/* Shows or hides the profiler's overlay. */
void player_toggle_overlay(Player *player);

const PlayerStatus *player_status(const Player *player);
const Screen *player_screen(Player *player);
PadRumble player_rumble(Player *player, unsigned port);

/* Switches the machine off, and writes the cards and the captured files. Call it however the run
 * ended; afterwards only the status is left. */
gboolean player_finish(Player *player, GError **error);
