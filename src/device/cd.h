/* The CD drive: a queue of reads, and one stream of XA sound. Both run in the background, with
 * retries. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/devices.h"

enum { CD_QUEUE_LENGTH = 16 };

typedef enum CdStatus {
    CD_OK,
    CD_RETRYING, /* a read failed and is being tried again */
    CD_LID_OPEN, /* reads go on by themselves once it is shut on the same disc */
    CD_WRONG_DISC,
    CD_FAILED, /* several tries have failed; the drive keeps trying */
} CdStatus;

/* Console only: takes the drive from the BIOS. Reads may be queued at once. */
void cd_init(void);

/* Queues a read of `count` 2,048-byte sectors into word-aligned memory. Reads finish in order.
 * One that starts where the last one ends, or a few sectors on, and is queued before that ends,
 * needs no seek. Returns false if the queue is full. */
bool cd_read(Cd *cd, uint32_t sector, uint32_t count, void *destination);

/* Sectors delivered, and seeks made, since boot. */
uint32_t cd_sectors_read(Cd *cd);
uint32_t cd_seeks(Cd *cd);

CdStatus cd_status(Cd *cd);

/* XA sound in every TRACK_LANES-th sector, which the drive decodes into the SPU's CD input. */
typedef struct CdStream {
    uint32_t sector; /* the first */
    uint32_t span;   /* sectors of the disc that pass while it plays */
    uint8_t file, channel;
    bool loop;
} CdStream;

/* Plays in place of any other stream, from `position` sectors into its span. Reads come first: the
 * stream waits while any is queued, and then goes on. */
void cd_play(Cd *cd, const CdStream *stream, uint32_t position);

/* Silences the stream at once, as cd_play does the one that it replaces. */
void cd_stop(Cd *cd);

/* True from cd_play until cd_stop or the end of a stream that does not loop. */
bool cd_playing(Cd *cd);

/* How far into its span the stream is, or was when it stopped. */
uint32_t cd_position(Cd *cd);
