/* Live light. The GTE sums ambient light and three directional ones at each normal. A point light
 * is to a small mesh as a directional one; on a MESH_ANCHORED one it is worked out shade by shade.
 */
#pragma once

#include "engine/render/pen.h"
#include "format/limits.h"
#include "format/visuals.h"

typedef struct Lamp Lamp;

/* A point light that may fall on something in view. */
struct Lamp {
    Sphere sphere;
    const SceneLight *light;
    /* For the anchored mesh that is being drawn: where it is from the mesh's centre, along the
     * object's axes, and the wide size of the mesh's units along them. */
    int32_t local[3], scale[3];
    const Lamp *next;
};

/* The colours of the GTE's lights. */
typedef struct Glow {
    Matrix colors;
    int32_t ambient[3];
} Glow;

/* The GTE's lights for one mesh. */
typedef struct Shine {
    Matrix directions;
    const Glow *glow; /* a daylight's, or: */
    Glow own;
} Shine;

/* Lights that are the same everywhere. */
typedef struct Daylight {
    Glow glow;
    int32_t toward[LIMIT_DIRECTIONAL_LIGHTS][3];
    int32_t colors[3][LIMIT_DIRECTIONAL_LIGHTS]; /* by channel */
    int32_t count;
    bool any;
} Daylight;

typedef struct Lighting {
    Daylight daylights[2]; /* all of them, and those that are not baked */
    Lamp lamps[LIMIT_POINT_LIGHTS];
    uint32_t lamp_count;
} Lighting;

/* What a script has made of a light. */
typedef struct LightState {
    uint32_t changed;
    SceneLight light;
} LightState;

const SceneLight *lighting_light(const World *world, const Member *member);

/* It overwrites the GTE's rotation. */
void lighting_gather(const Easel *easel, Lighting *lighting);

/* It overwrites the GTE's light directions. */
void lighting_aim(Gte *gte, const Lighting *lighting, const Placement *placement, const Mesh *mesh,
                  const Sphere *bound, Shine *shine);

void lighting_load(Gte *gte, const Glow *glow);

/* The list of those that reach a MESH_ANCHORED mesh. It lasts until the next call. */
const Lamp *lighting_find_lamps(Lighting *lighting, const Placement *placement, const Mesh *mesh,
                                const Sphere *bound);

/* Adds a lamp's light to the shades of a lit cluster. */
void lighting_shine(const Lamp *lamp, const Mesh *mesh, const MeshCluster *cluster,
                    uint32_t *shades);

/* Each channel stops at 255. */
static inline uint32_t lighting_add(uint32_t a, uint32_t b)
{
    uint32_t carries = ((a & b) + ((a ^ b) >> 1 & 0x7F7F7F)) << 1 & 0x1010100;
    return (a + b - carries) | (carries - (carries >> 8));
}
