/* Feeds the CD machine from two interrupts, and carries out its commands. */
#include "device/cd.h"

#include <stddef.h>

#include "device/cd_machine.h"
#include "device/ps1/cd_port.h"
#include "device/ps1/interrupt.h"

enum { MIXER_UNITY = 0x80, MIXER_APPLY = 0x20 };
enum { BUSY_PATIENCE = 30 }; /* in vertical blanks */

static CdMachine machine;
static bool mixer_open;
static uint32_t busy_vblanks;

static void set_mixer(bool open)
{
    mixer_open = open;
    CD_BANK = 2;
    CD_LEFT_TO_LEFT = open ? MIXER_UNITY : 0;
    CD_LEFT_TO_RIGHT = 0;
    CD_BANK = 3;
    CD_RIGHT_TO_RIGHT = open ? MIXER_UNITY : 0;
    CD_RIGHT_TO_LEFT = 0;
    CD_MIXER_CONTROL = MIXER_APPLY;
}

/* A busy controller is asked again at the next interrupt. One that has lost a command to the lid,
 * as PCSX-ReARMed's does, stays busy until it is given another. */
static void obey_machine(void)
{
    if (machine.audible != mixer_open) {
        set_mixer(machine.audible);
    }
    CdCommand command;
    if ((cd_port_free() || busy_vblanks > BUSY_PATIENCE) &&
        cd_machine_command(&machine, &command)) {
        cd_port_send(&command);
    }
}

/* A sector that will not open is dropped, and the machine finds it missing. The acknowledgement
 * comes last, since it lets the controller offer the next sector in place of this one. */
static void take_sector(void)
{
    CdHeader header = {0};
    bool opened = cd_port_open_sector(&header);
    void *destination = opened ? cd_machine_sector(&machine, header.address) : NULL;
    if (destination != NULL) {
        cd_port_take(destination, SECTOR_DATA_SIZE);
        cd_machine_stored(&machine);
    }
    cd_port_acknowledge();
}

static void on_signal(void)
{
    CdSignal signal = cd_port_signal();
    if (signal == CD_SIGNAL_SECTOR) {
        take_sector();
    } else if (signal != CD_SIGNAL_NONE) {
        uint8_t result[CD_RESULT_SIZE];
        cd_port_result(result);
        cd_port_acknowledge();
        cd_machine_answer(&machine, signal, result);
    }
    obey_machine();
}

static void on_vblank(void)
{
    cd_machine_tick(&machine);
    busy_vblanks = CD_PORT_STATUS & CD_PORT_BUSY ? busy_vblanks + 1 : 0;
    /* The interrupt is an edge: a signal whose edge was missed would block the drive for ever. */
    on_signal();
}

void cd_init(void)
{
    cd_port_init();
    set_mixer(false);
    interrupt_attach(INTERRUPT_CD, on_signal);
    interrupt_attach(INTERRUPT_VBLANK, on_vblank);
}

bool cd_read(Cd *cd, uint32_t sector, uint32_t count, void *destination)
{
    (void)cd;
    uint32_t saved = interrupt_disable();
    bool queued = cd_machine_read(&machine, sector, count, destination);
    obey_machine();
    interrupt_restore(saved);
    return queued;
}

void cd_play(Cd *cd, const CdStream *stream, uint32_t position)
{
    (void)cd;
    uint32_t saved = interrupt_disable();
    cd_machine_play(&machine, stream, position);
    obey_machine();
    interrupt_restore(saved);
}

void cd_stop(Cd *cd)
{
    (void)cd;
    uint32_t saved = interrupt_disable();
    cd_machine_stop(&machine);
    obey_machine();
    interrupt_restore(saved);
}

CdStatus cd_status(Cd *cd)
{
    (void)cd;
    uint32_t saved = interrupt_disable();
    CdStatus status = cd_machine_status(&machine);
    interrupt_restore(saved);
    return status;
}

/* The machine as the interrupts have left it, for reading one field. */
static const CdMachine *latest(Cd *cd)
{
    (void)cd;
    memory_barrier();
    return &machine;
}

uint32_t cd_sectors_read(Cd *cd)
{
    return latest(cd)->sectors_read;
}

uint32_t cd_seeks(Cd *cd)
{
    return latest(cd)->seeks;
}

bool cd_playing(Cd *cd)
{
    return latest(cd)->playing;
}

uint32_t cd_position(Cd *cd)
{
    return latest(cd)->position;
}
