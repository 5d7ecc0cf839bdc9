/* Finds the static variables of a loaded library. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct ModuleData {
    uint8_t *start;
    size_t size;
} ModuleData;

/* The writable data of the library whose code is at `function`. Empty on a system that cannot say
 * where that is. */
ModuleData module_data_find(void (*function)(void));
