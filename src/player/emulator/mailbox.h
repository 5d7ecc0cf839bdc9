/* The host's end of the mailbox in format/monitor.h. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "device/desktop/monitor.h"

/* All zeroes is one that has not been found yet. */
typedef struct Mailbox {
    bool found;
    size_t offset; /* where its mark was last seen */
    uint32_t read, samples_read;
    uint32_t input_frame;
} Mailbox;

bool mailbox_is_in(const uint8_t *memory, size_t size);

/* Passes on each record that is new since the last call. `memory` is any block that holds main
 * RAM. Returns false if the game has written over its mailbox; those records are skipped. */
bool mailbox_read(Mailbox *mailbox, const uint8_t *memory, size_t size, MonitorReader *reader,
                  void *user);

/* Leaves MonitorWish bits in the mailbox, if it is there. Returns whether that changed `memory`. */
bool mailbox_post(Mailbox *mailbox, uint8_t *memory, size_t size, uint32_t wishes);
