/* The CD drive: a queue of reads that run in the background, with retries. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/devices.h"

enum { CD_QUEUE_LENGTH = 16 };

typedef enum CdStatus {
    CD_OK,
    CD_RETRYING, /* a read failed and is being tried again */
    CD_LID_OPEN, /* reads go on by themselves once it is shut on the same disc */
    CD_FAILED,   /* several tries have failed; the drive keeps trying */
} CdStatus;

/* Queues a read of `count` 2,048-byte sectors into word-aligned memory. Reads finish in order.
 * One that starts where the last one ends, and is queued before that ends, needs no seek. Returns
 * false if the queue is full. */
bool cd_read(Cd *cd, uint32_t sector, uint32_t count, void *destination);

/* Sectors delivered, and seeks made, since boot. */
uint32_t cd_sectors_read(Cd *cd);
uint32_t cd_seeks(Cd *cd);

CdStatus cd_status(Cd *cd);
