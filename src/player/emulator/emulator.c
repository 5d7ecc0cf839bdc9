#include "player/emulator/emulator.h"

#include "project/error.h"

typedef struct Emulator {
    Machine machine;
    Core *core;
} Emulator;

static Core *core_of(Machine *machine)
{
    return ((Emulator *)machine)->core;
}

static gboolean step(Machine *machine, const MachineOutput *output, GError **error)
{
    Core *core = core_of(machine);
    core_set_wishes(core, machine->wishes);
    bool intact = core_run(core, output->record, output->user);
    machine->reporting = core_mailbox(core)->found;
    machine->input_frame = core_mailbox(core)->input_frame;
    size_t pairs = 0;
    const int16_t *samples = core_sound(core, &pairs);
    output->sound(output->user, samples, pairs);
    return intact || error_set(error, "the game has written over its own reports, or restarted; "
                                      "this is a fault in Trigon or in the emulator");
}

static void set_controls(Machine *machine, const Controls *controls)
{
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        core_set_pad(core_of(machine), port, controls->pads[port]);
    }
}

static const Screen *screen(Machine *machine)
{
    return core_screen(core_of(machine));
}

static PadRumble rumble(Machine *machine, unsigned port)
{
    return core_rumble(core_of(machine), port);
}

static void free_emulator(Machine *machine)
{
    core_close(core_of(machine));
    g_free(machine);
}

Machine *emulator_new(const CoreSetup *setup, GError **error)
{
    static const MachineType type = {
        .live_cards = 1,
        .timed = true,
        .step = step,
        .set_controls = set_controls,
        .screen = screen,
        .rumble = rumble,
        .free = free_emulator,
    };
    Core *core = core_open(setup, error);
    if (core == NULL) {
        return NULL;
    }
    Emulator *emulator = g_new(Emulator, 1);
    *emulator = (Emulator){.machine.type = &type, .core = core};
    for (PadKind kind = 0; kind < PAD_KIND_COUNT; kind++) {
        emulator->machine.can_connect[kind] = core_can_connect(core, kind);
    }
    return &emulator->machine;
}
