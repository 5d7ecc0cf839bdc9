/* What is said to the drive's controller, and what it answers (psx-spx: CDROM Drive). */
#pragma once

#include <stdint.h>

#include "format/sector.h"

typedef enum CdOpcode {
    CD_NOP = 0x01,
    CD_SETLOC = 0x02,
    CD_READN = 0x06, /* the drive retries a bad sector */
    CD_PAUSE = 0x09,
    CD_INIT = 0x0A,
    CD_DEMUTE = 0x0C,
    CD_SETFILTER = 0x0D,
    CD_SETMODE = 0x0E,
    CD_GETLOCL = 0x10,
    CD_READS = 0x1B, /* it does not */
} CdOpcode;

typedef struct CdCommand {
    CdOpcode opcode;
    uint8_t count;
    uint8_t parameters[3];
} CdCommand;

typedef enum CdSignal {
    CD_SIGNAL_NONE = 0,
    CD_SIGNAL_SECTOR = 1,
    CD_SIGNAL_COMPLETE = 2, /* the second answer to Init and Pause */
    CD_SIGNAL_ACKNOWLEDGE = 3,
    CD_SIGNAL_END = 4,
    CD_SIGNAL_ERROR = 5,
} CdSignal;

/* Most answers open with the status; an error's code follows it. GetlocL's is a sector's header. */
enum { CD_RESULT_SIZE = 8 };

enum {
    CD_STATUS_LID = 0x10, /* is open, or has been since the last Nop */
    CD_ERROR_NOT_READY = 0x80,

    CD_MODE_FILTER = 0x08,
    CD_MODE_HEADERS = 0x20, /* a sector starts with its CdHeader */
    CD_MODE_XA = 0x40,
    CD_MODE_DOUBLE_SPEED = 0x80,
    CD_MODE_READ = CD_MODE_DOUBLE_SPEED | CD_MODE_HEADERS,
    CD_MODE_PLAY = CD_MODE_READ | CD_MODE_XA | CD_MODE_FILTER,
};

typedef struct CdHeader {
    _Alignas(uint32_t) SectorAddress address;
    uint8_t mode;
    SectorSubheader subheader, subheader_copy;
} CdHeader;
_Static_assert(sizeof(CdHeader) == 12, "disc layout");

static inline CdCommand cd_setloc(uint32_t sector)
{
    SectorAddress address = sector_address(sector);
    return (CdCommand){CD_SETLOC, 3, {address.minute, address.second, address.frame}};
}
