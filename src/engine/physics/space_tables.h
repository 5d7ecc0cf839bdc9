/* What a space is made of, apart from space.h so that all who see a Game need not see its geometry.
 */
#pragma once

#include <stdint.h>

/* Triggers come first among the bodies, then solid colliders, then characters. */
typedef struct Space {
    struct Body *bodies;
    uint32_t triggers, colliders, count; /* where each kind ends */
    uint32_t *columns;                   /* space_column_words of them, zeroed at first */
    const void *meshes;
} Space;
