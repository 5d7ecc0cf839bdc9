#include "player/player.h"

#include <string.h>

#include "player/input/input_mixer.h"
#include "project/error.h"

enum {
    /* Seconds of the machine's time. A real BIOS shows its logos for about 15, and the guard
     * against endless loops lets one callback run for about as long again. */
    PATIENCE_AT_BOOT = 30,
    PATIENCE_IN_GAME = 180,
    /* Samples from a fatal error until its screen is surely up. */
    FATAL_SCREEN_TIME = MACHINE_SAMPLE_RATE / 4,
    /* Samples between looks at the cards. */
    CARD_INTERVAL = MACHINE_SAMPLE_RATE / 2,
};

struct Player {
    Machine *machine;
    Cards *cards;
    InputMixer *mixer;
    Stats *stats;
    Capture *capture;
    PlayerListener listener;
    bool headless;
    PlayerStatus status;

    uint32_t fed_frame;                   /* the newest whose controls are set */
    bool booted, overrun;                 /* sound is captured from the one until the other */
    uint64_t last_report, last_card_save; /* in samples */
    Screen last_picture;
};

Player *player_new(Machine *machine, Cards *cards, const PlayerOptions *options,
                   const PlayerListener *listener, GError **error)
{
    Player *player = g_new(Player, 1);
    *player = (Player){
        .machine = machine,
        .cards = cards,
        .mixer = input_mixer_new(options->input, machine, error),
        .stats = stats_new(machine->type->timed,
                           options->profile ? profile_new(options->project) : NULL),
        .listener = *listener,
        .headless = options->headless,
        .status.last_frame = options->frames,
    };
    machine->wishes = (options->overlay ? MONITOR_WISH_OVERLAY : 0U) |
                      (options->profile ? MONITOR_WISH_SAMPLES : 0U);
    if (player->mixer != NULL) {
        player->capture = capture_new(&options->capture, player->stats, error);
    }
    if (player->capture == NULL) {
        player_free(player);
        return NULL;
    }
    if (options->frames == 0 && options->headless && options->input != NULL) {
        player->status.last_frame = MAX(input_mixer_last_frame(player->mixer), 1);
    }
    return player;
}

void player_free(Player *player)
{
    g_clear_pointer(&player->machine, machine_free);
    g_clear_pointer(&player->mixer, input_mixer_free);
    g_clear_pointer(&player->capture, capture_free);
    stats_free(player->stats);
    screen_clear(&player->last_picture);
    g_free(player);
}

static bool is_past_the_end(const Player *player, uint32_t frame)
{
    return player->status.last_frame != 0 && frame > player->status.last_frame;
}

static void note_shown(Player *player, uint32_t frame)
{
    player->status.frame = frame;
    if (frame == player->status.last_frame) {
        screen_copy(&player->last_picture, player_screen(player));
        player->status.over = true;
    }
}

/* A frame is still being drawn while the next one runs, so one more than the last is run. Nothing
 * that it does counts, except a fatal error, which may keep the last from being shown. */
static void on_record(void *user, const MonitorRecord *record, const void *data)
{
    Player *player = user;
    const PlayerListener *listener = &player->listener;
    if (record->kind != MONITOR_SAMPLE) {
        player->last_report = player->status.samples;
    }
    player->overrun |= record->kind == MONITOR_FRAME && is_past_the_end(player, record->frame);
    if (player->status.over ||
        (is_past_the_end(player, record->frame) && record->kind != MONITOR_FATAL)) {
        return;
    }
    const FrameStats *figures = stats_add(player->stats, record, data);
    player->status.frames_late += figures != NULL && figures->shown.late > 0;
    if (figures != NULL && listener->frame != NULL) {
        listener->frame(listener->user, figures);
    }
    player->status.script_failed |= record->kind == MONITOR_ERROR;
    player->status.stopped |= record->kind == MONITOR_FATAL;
    if (record->kind == MONITOR_SHOWN) {
        note_shown(player, record->frame);
    } else if (record->kind == MONITOR_FRAME && record->frame == player->status.last_frame) {
        for (unsigned slot = 0; slot < player->machine->type->live_cards; slot++) {
            cards_settle(player->cards, slot);
        }
    } else if (record->kind <= MONITOR_FATAL && listener->text != NULL) {
        listener->text(listener->user, record->kind, data, record->size);
    }
}

static void on_sound(void *user, const int16_t *samples, size_t pairs)
{
    Player *player = user;
    player->status.samples += pairs;
    player->booted |= player->machine->input_frame > 0;
    for (size_t i = 0; i < 2 * pairs && !player->booted; i++) {
        player->booted = samples[i] != 0;
    }
    if (player->booted && !player->overrun) {
        capture_add_sound(player->capture, samples, pairs);
    }
    if (player->listener.sound != NULL) {
        player->listener.sound(player->listener.device_user, samples, pairs);
    }
}

/* A frame's controls are set once and then left alone, so that a recording holds all that the game
 * saw. Until a game starts there are no frames, and live input goes straight to the BIOS. */
static void feed_next_frame(Player *player)
{
    Machine *machine = player->machine;
    uint32_t frame = machine->reporting ? machine->input_frame + 1 : 0;
    if (frame != 0 && frame <= player->fed_frame) {
        return;
    }
    PadState live[PAD_PORTS] = {controls_pad_at_rest(PAD_NONE), controls_pad_at_rest(PAD_NONE)};
    if (player->listener.read_pads != NULL) {
        player->listener.read_pads(player->listener.device_user, live);
    }
    Controls controls = input_mixer_controls(player->mixer, frame, live);
    machine->type->set_controls(machine, &controls);
    player->fed_frame = frame;
    if (frame != 0 && !is_past_the_end(player, frame)) {
        input_mixer_record(player->mixer, frame, &controls);
    }
}

static gboolean watch_for_the_end(Player *player, GError **error)
{
    PlayerStatus *status = &player->status;
    uint64_t silence = status->samples - player->last_report;
    if (status->stopped) {
        status->over |= player->headless && silence >= FATAL_SCREEN_TIME;
        return TRUE;
    }
    int patience = player->machine->reporting ? PATIENCE_IN_GAME : PATIENCE_AT_BOOT;
    if (!player->headless || silence < (uint64_t)patience * MACHINE_SAMPLE_RATE) {
        return TRUE;
    }
    return player->machine->reporting
               ? error_set(error,
                           "the game hangs: it has reported nothing for %d seconds after frame "
                           "%u; --screenshot shows where it stands",
                           patience, status->frame)
               : error_set(error,
                           "no Trigon game has started after %d seconds; check that this disc "
                           "was built by Trigon, or watch it without --headless",
                           patience);
}

static gboolean keep_cards(Player *player, GError **error)
{
    if (player->status.samples - player->last_card_save < CARD_INTERVAL) {
        return TRUE;
    }
    player->last_card_save = player->status.samples;
    return cards_save(player->cards, error);
}

gboolean player_step(Player *player, GError **error)
{
    feed_next_frame(player);
    MachineOutput output = {on_record, on_sound, player};
    gboolean going = player->machine->type->step(player->machine, &output, error) &&
                     watch_for_the_end(player, error) && keep_cards(player, error);
    player->status.over |= !going;
    return going;
}

void player_toggle_overlay(Player *player)
{
    player->machine->wishes ^= MONITOR_WISH_OVERLAY;
}

const PlayerStatus *player_status(const Player *player)
{
    return &player->status;
}

const Screen *player_screen(Player *player)
{
    return player->last_picture.pixels != NULL ? &player->last_picture
                                               : player->machine->type->screen(player->machine);
}

PadRumble player_rumble(Player *player, unsigned port)
{
    return player->machine->type->rumble(player->machine, port);
}

gboolean player_finish(Player *player, GError **error)
{
    g_autofree char *report = stats_report(player->stats);
    if (report != NULL && player->listener.text != NULL) {
        player->listener.text(player->listener.user, MONITOR_WARNING, report, strlen(report));
    }
    gboolean captured = capture_finish(player->capture, player_screen(player),
                                       input_mixer_recording(player->mixer), error);
    g_clear_pointer(&player->machine, machine_free);
    return cards_save(player->cards, captured ? error : NULL) && captured;
}
