/* The CRC-32 of zip and PNG, which guards scene files and saves. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Start with 0, and pass each result back in to go on. */
uint32_t crc32_update(uint32_t crc, const void *data, size_t size);
