/* A drive that behaves as psx-spx describes, and misbehaves when told to, joined to a CD machine as
 * the console's driver joins them. It fails the test if the machine breaks the protocol. */
#pragma once

#include "device/cd_machine.h"

/* Time is counted in moments, so that both sectors and ticks take a whole number. */
enum { MOCK_SECOND = 300, MOCK_SEEK = MOCK_SECOND / 5, MOCK_MAX_HEARD = 4096 };

typedef enum MockMotion { MOCK_PAUSED, MOCK_SEEKING, MOCK_READING } MockMotion;

typedef struct MockDrive {
    CdMachine machine;
    uint32_t now;

    /* What a test sets. */
    uint32_t disc; /* tells one disc's contents from another's */
    bool lid_open;
    bool deaf;                    /* commands get no answer */
    bool busy;                    /* commands cannot be sent */
    uint32_t bad_from, bad_to;    /* these sectors raise an error... */
    uint32_t bad_tries;           /* ...this many times... */
    bool bad_silently;            /* ...or just never come */
    uint32_t lose_at, lose_count; /* sectors that pass unannounced, once */

    /* What a test reads: each sector that reached the speakers. */
    uint32_t heard[MOCK_MAX_HEARD], heard_count;
    MockMotion motion;

    bool lid_seen_open, lid_latch, demuted;
    uint8_t mode, file, channel;
    uint32_t head, target, last_header, arrival, ready_at;
    bool has_command;
    CdCommand command;
    uint32_t complete_at; /* when the second answer is due, or 0 */
} MockDrive;

/* The word that fills a sector. */
static inline uint32_t mock_drive_word(uint32_t disc, uint32_t sector)
{
    return disc << 24 | sector;
}

/* From here on the disc is XA sound: file 1, in which each sector's channel is its lane. */
enum { MOCK_SOUND_START = 8000 };

void mock_drive_run(MockDrive *drive, uint32_t moments);
