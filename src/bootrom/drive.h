/* The boot ROM's way with the drive: polling, at double speed. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

void drive_start(void);

/* Tries for some seconds. Leaves the drive reading, since another read soon follows. */
bool drive_read(uint32_t sector, uint32_t count, void *destination);

/* Leaves the drive paused, with nothing more to say. */
void drive_finish(void);
