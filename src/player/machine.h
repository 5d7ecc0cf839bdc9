/* Something that runs a game: the emulated console, or Play Mode. Each kind puts a Machine first in
 * its own struct. */
#pragma once

#include "device/desktop/monitor.h"
#include "device/spu.h"
#include "player/input/controls.h"
#include "player/screen.h"

enum { MACHINE_SAMPLE_RATE = SPU_RATE };

/* `pairs` of left and right. Sound flows even in silence, so it is also the machine's clock. */
typedef void MachineSound(void *user, const int16_t *samples, size_t pairs);

typedef struct MachineOutput {
    MonitorReader *record;
    MachineSound *sound;
    void *user;
} MachineOutput;

typedef struct Machine Machine;

typedef struct MachineType {
    unsigned live_cards; /* the first slots, whose images are up to date at any time */
    bool timed;          /* whether its cycles and loading times are a console's */
    /* Runs for at least one video frame. At most one game frame reads the pads meanwhile. */
    gboolean (*step)(Machine *machine, const MachineOutput *output, GError **error);
    void (*set_controls)(Machine *machine, const Controls *controls);
    /* What is on the screen now, even in the middle of a step. It lasts until the next call. */
    const Screen *(*screen)(Machine *machine);
    PadRumble (*rumble)(Machine *machine, unsigned port);
    /* Leaves the card images up to date. */
    void (*free)(Machine *machine);
} MachineType;

struct Machine {
    const MachineType *type;
    bool can_connect[PAD_KIND_COUNT];
    bool can_remove_cards;
    bool reporting;       /* whether a Trigon game has started on it */
    uint32_t input_frame; /* the newest game frame that has read the pads */
    uint32_t wishes;      /* MonitorWish bits, which each step passes on to the game */
};

static inline void machine_free(Machine *machine)
{
    machine->type->free(machine);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Machine, machine_free)
