/* The drive's four banked registers, for the driver and the boot ROM (psx-spx: CDROM Controller I/O
 * Ports). Nothing here waits for the drive's mechanics or its controller. */
#pragma once

#include <stdbool.h>

#include "device/cd_protocol.h"
#include "device/ps1/registers.h"

#define CD_BANK IO8(0x800)
#define CD_PORT_STATUS IO8(0x800)
#define CD_RESULT IO8(0x801)
/* Bank 0 */
#define CD_COMMAND IO8(0x801)
#define CD_PARAMETER IO8(0x802)
#define CD_REQUEST IO8(0x803)
/* Bank 1 */
#define CD_SIGNAL_MASK IO8(0x802)
#define CD_SIGNALS IO8(0x803)
/* Bank 2 */
#define CD_LEFT_TO_LEFT IO8(0x802)
#define CD_LEFT_TO_RIGHT IO8(0x803)
/* Bank 3 */
#define CD_RIGHT_TO_RIGHT IO8(0x801)
#define CD_RIGHT_TO_LEFT IO8(0x802)
#define CD_MIXER_CONTROL IO8(0x803)

#define CD_BUS_TIMING IO32(0x18)
#define COMMON_BUS_TIMING IO32(0x20)

enum {
    CD_PORT_HAS_RESULT = 0x20,
    CD_PORT_HAS_DATA = 0x40,
    CD_PORT_BUSY = 0x80,

    CD_SIGNAL_BITS = 0x07,
    CD_CLEAR_SIGNALS = 0x1F,
    CD_CLEAR_PARAMETERS = 0x40,
    CD_REQUEST_DATA = 0x80,

    /* A requested sector is ready within microseconds, or not at all. */
    CD_DATA_POLLS = 1000,
    /* The BIOS lets a few microseconds pass after it empties the queue of parameters. */
    CD_CLEARING_POLLS = 8,
};

static inline void cd_port_acknowledge(void)
{
    CD_BANK = 1;
    CD_SIGNALS = CD_CLEAR_SIGNALS;
}

static inline void cd_port_init(void)
{
    CD_BUS_TIMING = 0x20943;
    COMMON_BUS_TIMING = 0x1325;
    cd_port_acknowledge();
    CD_SIGNAL_MASK = CD_SIGNAL_BITS;
    CD_BANK = 0;
    CD_REQUEST = 0;
}

/* The bits of a new signal do not all arrive at once, so a second look is the one to trust. */
static inline CdSignal cd_port_signal(void)
{
    CD_BANK = 1;
    return (CD_SIGNALS & CD_SIGNAL_BITS) != 0 ? CD_SIGNALS & CD_SIGNAL_BITS : CD_SIGNAL_NONE;
}

/* Must come before the acknowledgement, which drains it. */
static inline void cd_port_result(uint8_t result[CD_RESULT_SIZE])
{
    for (unsigned i = 0; i < CD_RESULT_SIZE; i++) {
        result[i] = CD_PORT_STATUS & CD_PORT_HAS_RESULT ? CD_RESULT : 0;
    }
}

static inline bool cd_port_free(void)
{
    return !(CD_PORT_STATUS & CD_PORT_BUSY) && cd_port_signal() == CD_SIGNAL_NONE;
}

static inline void cd_port_send(const CdCommand *command)
{
    CD_BANK = 1;
    CD_SIGNALS = CD_CLEAR_PARAMETERS;
    for (unsigned i = 0; i < CD_CLEARING_POLLS; i++) {
        (void)CD_PORT_STATUS;
    }
    CD_BANK = 0;
    for (unsigned i = 0; i < command->count; i++) {
        CD_PARAMETER = command->parameters[i];
    }
    CD_COMMAND = (uint8_t)command->opcode;
}

/* Takes the next bytes of the open sector. The CPU stands still meanwhile. */
static inline void cd_port_take(void *destination, uint32_t size)
{
    dma_start(DMA_CD, destination, size / 4, DMA_START_NOW);
    dma_wait(DMA_CD);
}

/* Drops the rest of the last sector, and opens the one that has been signalled. */
static inline bool cd_port_open_sector(CdHeader *header)
{
    CD_BANK = 0;
    CD_REQUEST = 0;
    (void)CD_REQUEST; /* lets that write land before the next */
    CD_REQUEST = CD_REQUEST_DATA;
    for (unsigned i = 0; i < CD_DATA_POLLS; i++) {
        if (CD_PORT_STATUS & CD_PORT_HAS_DATA) {
            cd_port_take(header, sizeof *header);
            return true;
        }
    }
    return false;
}
