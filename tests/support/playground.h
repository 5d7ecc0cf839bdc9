/* Bodies for tests of collision, without a game around them, and their triangles in floating point
 * to check the answers against. Lengths are in metres and angles in degrees. */
#pragma once

#include "engine/physics/ray.h"
#include "engine/physics/walk.h"
#include "import/model/triple.h"
#include "support/test.h"

enum { PLAYGROUND_BODIES = 96 };

typedef struct Playground {
    Space space;
    Body bodies[PLAYGROUND_BODIES];
    uint32_t columns[2 * SPACE_COLUMNS * PLAYGROUND_BODIES / 32];
    GByteArray *meshes;
    GArray *triangles; /* Triple, three to each */

    SceneCharacter character; /* 0.3 by 1.6, with steps of 0.3 and slopes of 45 */
    Footing footing;
} Playground;

typedef struct Pose {
    Triple position, rotation, scale;
} Pose;

#define PLAYGROUND_AT(x, y, z) ((Pose){triple(x, y, z), triple(0, 0, 0), triple(1, 1, 1)})

Playground *playground_new(void);
void playground_free(Playground *playground);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Playground, playground_free)

const Body *playground_box(Playground *playground, Triple center, Triple size, Triple rotation);
const Body *playground_sphere(Playground *playground, Triple center, double radius);
/* `corners` has three for each triangle. */
const Body *playground_mesh(Playground *playground, const Triple *corners, guint count, Pose pose);

void playground_put(Playground *playground, Triple feet);
/* Moves the character, and returns where its feet are. */
Triple playground_move(Playground *playground, Triple motion);

/* How far along the segment, from 0 to 1, the first triangle is; or more than 1. A triangle counts
 * as larger by `margin`, which may be negative. */
double playground_crossing(const Playground *playground, Triple from, Triple to, double margin);

void playground_to_fixed(Triple point, int32_t vector[3]);
Triple playground_from_fixed(const int32_t vector[3]);

/* Each coordinate between the two. */
Triple playground_random(GRand *random, double least, double most);
