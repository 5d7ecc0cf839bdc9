#include "player/play/play.h"

#include "device/desktop/card.h"
#include "device/desktop/cd.h"
#include "device/desktop/clock.h"
#include "device/desktop/gpu.h"
#include "device/desktop/gte.h"
#include "device/desktop/pad.h"
#include "device/desktop/spu.h"

/* More than a PAL video frame lasts. */
enum { TICK_PAIRS = 1024 };

typedef struct Play {
    Machine machine;
    Devices devices;
    Game game;
    void *memory;
    const MachineOutput *output; /* during a step */

    PlaySetup setup; /* with the newest disc, and no fault once that has been staged */
    CardPresence presence[CARD_SLOTS];

    Screen screen;
    bool screen_is_current;
} Play;

static Play *play_of(Machine *machine)
{
    return (Play *)machine;
}

static bool read_sector(void *user, uint32_t number, Sector *sector)
{
    return disc_read_sector(((Play *)user)->setup.disc, number, sector);
}

static void on_vblank(void *user, uint32_t pairs)
{
    Play *play = user;
    int16_t samples[2 * TICK_PAIRS];
    cd_advance(play->devices.cd, pairs);
    spu_mix(play->devices.spu, samples, pairs);
    play->machine.input_frame = monitor_input_frame(play->devices.monitor);
    if (play->output != NULL) {
        play->output->sound(play->output->user, samples, pairs);
    }
}

static void stage_fault(Play *play)
{
    if (play->setup.fault.kind != CARD_FAULT_NONE && play->presence[0].present) {
        card_simulate(play->devices.card, 0, play->setup.fault, play->game.settings.save.file_name);
        play->setup.fault.kind = CARD_FAULT_NONE;
    }
}

static void on_record(void *user, const MonitorRecord *record, const void *data)
{
    Play *play = user;
    /* By the end of the first load the game knows the name of its save, and no script has run. */
    if (record->kind == MONITOR_LOAD) {
        stage_fault(play);
    }
    if (play->output != NULL) {
        play->output->record(play->output->user, record, data);
    }
}

static void look_for_newer_disc(Play *play)
{
    Disc *newer = play->setup.newer_disc != NULL ? play->setup.newer_disc(play->setup.user) : NULL;
    if (newer != NULL) {
        disc_unref(play->setup.disc);
        play->setup.disc = disc_ref(newer);
        cd_swap(play->devices.cd);
        game_reload(&play->game);
    }
}

static gboolean step(Machine *machine, const MachineOutput *output, G_GNUC_UNUSED GError **error)
{
    Play *play = play_of(machine);
    play->output = output;
    play->screen_is_current = false;
    look_for_newer_disc(play);
    monitor_set_wishes(play->devices.monitor, machine->wishes);
    game_step(&play->game);
    play->output = NULL;
    machine->input_frame = monitor_input_frame(play->devices.monitor);
    return TRUE;
}

static void set_controls(Machine *machine, const Controls *controls)
{
    Play *play = play_of(machine);
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        pad_set_state(play->devices.pad, port, controls->pads[port]);
        CardPresence card = controls->cards[port];
        if (card.insertions != play->presence[port].insertions) {
            card_insert(play->devices.card, port, play->setup.cards[port]);
        }
        if (!card.present) {
            card_remove(play->devices.card, port);
        }
        play->presence[port] = card;
    }
}

static const Screen *screen(Machine *machine)
{
    Play *play = play_of(machine);
    if (!play->screen_is_current) {
        screen_resize(&play->screen, gpu_width(play->devices.gpu), SCREEN_HEIGHT);
        gpu_read_screen(play->devices.gpu, play->screen.pixels);
        play->screen_is_current = play->output == NULL;
    }
    return &play->screen;
}

static PadRumble rumble(Machine *machine, unsigned port)
{
    return pad_rumble(play_of(machine)->devices.pad, port);
}

Game *play_game(Machine *machine)
{
    Game *game = &play_of(machine)->game;
    return game->state == GAME_PLAYING ? game : NULL;
}

void play_set_fault(Machine *machine, CardFault fault)
{
    Play *play = play_of(machine);
    card_insert(play->devices.card, 0, play->setup.cards[0]);
    play->setup.fault = fault;
    if (play->game.state == GAME_PLAYING) {
        stage_fault(play);
    }
}

const CardImage *play_card(Machine *machine)
{
    return card_in_slot(play_of(machine)->devices.card, 0);
}

static void free_play(Machine *machine)
{
    Play *play = play_of(machine);
    const Devices *devices = &play->devices;
    card_free(devices->card);
    pad_free(devices->pad);
    cd_free(devices->cd);
    clock_free(devices->clock);
    spu_free(devices->spu);
    monitor_free(devices->monitor);
    gte_free(devices->gte);
    gpu_free(devices->gpu);
    disc_unref(play->setup.disc);
    screen_clear(&play->screen);
    g_free(play->memory);
    g_free(play);
}

static void make_devices(Play *play)
{
    Devices *devices = &play->devices;
    devices->gpu = gpu_new(false);
    devices->gte = gte_new();
    devices->monitor = monitor_new(on_record, play);
    devices->spu = spu_new();
    devices->clock = clock_new(devices->gpu, on_vblank, play);
    devices->cd = cd_new(read_sector, play, devices->spu);
    devices->pad = pad_new(devices->monitor);
    devices->card = card_new(devices->clock);
}

Machine *play_new(const PlaySetup *setup)
{
    static const MachineType type = {
        .live_cards = CARD_SLOTS,
        .step = step,
        .set_controls = set_controls,
        .screen = screen,
        .rumble = rumble,
        .free = free_play,
    };
    Play *play = g_new0(Play, 1);
    play->machine = (Machine){.type = &type, .can_remove_cards = true, .reporting = true};
    for (PadKind kind = 0; kind < PAD_KIND_COUNT; kind++) {
        play->machine.can_connect[kind] = true;
    }
    play->setup = *setup;
    disc_ref(setup->disc);
    make_devices(play);
    for (unsigned slot = 0; slot < CARD_SLOTS; slot++) {
        play->presence[slot].present = true;
        card_insert(play->devices.card, slot, play->setup.cards[slot]);
    }
    play->memory = g_malloc0(GAME_MEMORY_SIZE);
    game_init(&play->game, &play->devices, play->memory);
    g_strlcpy(play->game.scene, setup->scene != NULL ? setup->scene : "", sizeof play->game.scene);
    return &play->machine;
}
