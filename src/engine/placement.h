/* Where an object is in the world, as a matrix. */
#pragma once

#include "engine/fixed.h"

/* From an object's space to the world's. */
typedef struct Placement {
    int32_t basis[3][3]; /* wide; [row][column], so column i is the object's axis i */
    int32_t origin[3];
    int32_t stretch;    /* wide: no length grows by more */
    int16_t axes[3][3]; /* the object's X, Y and Z, each of length FIXED_ONE */
    uint16_t mirrored;
} Placement;

extern const Placement placement_identity;

/* From a transform that has no parent. */
void placement_make(Placement *placement, const int32_t position[3], const int32_t rotation[3],
                    const int32_t scale[3]);

/* Puts a placement that is relative to `parent` into the world. */
void placement_attach(Placement *placement, const Placement *parent);

/* The transform that gives `placement` under `parent`, as nearly as one without shear can. */
void placement_relative(const Placement *placement, const Placement *parent, int32_t position[3],
                        int32_t rotation[3], int32_t scale[3]);

/* A point of the object's space in the world. */
void placement_point(const Placement *placement, const int32_t point[3], int32_t result[3]);

/* Moves a point of the object's space by a vector of the world. */
void placement_displace(const Placement *placement, const int32_t offset[3], int32_t point[3]);

/* A vector of the world along the object's own axes, whatever their scale. */
void placement_along_axes(const Placement *placement, const int32_t vector[3], int32_t result[3]);

/* Wide: nearly how much longer the object's own axis is in the world. */
int32_t placement_rough_scale(const Placement *placement, int axis);
