/* A Mode 2 sector of a CD (psx-spx: CDROM Sector Encoding). */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
    SECTOR_SIZE = 2352,
    SECTOR_BODY_SIZE = 2336,
    SECTOR_DATA_SIZE = 2048,   /* Form 1, which has error correction */
    SECTOR_FORM_2_SIZE = 2324, /* Form 2, which has none */
};

/* Bits of a subheader's submode. */
enum {
    SUBMODE_END_OF_RECORD = 0x01,
    SUBMODE_AUDIO = 0x04,
    SUBMODE_DATA = 0x08,
    SUBMODE_FORM_2 = 0x20,
    SUBMODE_REAL_TIME = 0x40,
    SUBMODE_END_OF_FILE = 0x80,
};

/* A subheader of sound: its submode, and its coding for 37.8 kHz stereo in four bits. */
enum {
    SUBMODE_SOUND = SUBMODE_AUDIO | SUBMODE_FORM_2 | SUBMODE_REAL_TIME,
    SECTOR_CODING_STEREO = 0x01,
};

/* A sector's number as a time, in BCD. Sector 0 is two seconds into the disc. */
typedef struct SectorAddress {
    uint8_t minute, second, frame;
} SectorAddress;

typedef struct SectorSubheader {
    uint8_t file, channel, submode, coding;
} SectorSubheader;

typedef struct SectorBody {
    SectorSubheader subheader, subheader_copy;
    uint8_t data[SECTOR_FORM_2_SIZE + 4]; /* followed, within this, by its EDC and any ECC */
} SectorBody;
_Static_assert(sizeof(SectorBody) == SECTOR_BODY_SIZE, "disc layout");

typedef struct Sector {
    uint8_t sync[12];
    SectorAddress address;
    uint8_t mode;
    SectorBody body;
} Sector;
_Static_assert(sizeof(Sector) == SECTOR_SIZE, "disc layout");

SectorAddress sector_address(uint32_t number);

/* Negative in the two seconds before sector 0. */
int32_t sector_number(SectorAddress address);

/* Fills in the sync mark, the address and the mode. */
void sector_set_header(Sector *sector, uint32_t number);

static inline void sector_set_subheader(SectorBody *body, SectorSubheader subheader)
{
    body->subheader = subheader;
    body->subheader_copy = subheader;
}
