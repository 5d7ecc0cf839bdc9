/* Finds the bodies in a box, without looking at the others.
 *
 * The ground plane is cut into columns along X and along Z, which repeat every 64 m. Each column
 * has a bit for each body that reaches into it, so those that may be in a box are the ones in any
 * of its X columns and any of its Z columns. Moving a body changes a few bits, or none. */
#pragma once

#include "engine/physics/body.h"
#include "engine/physics/space_tables.h"

enum { SPACE_COLUMNS = 32, SPACE_COLUMN_SHIFT = FIXED_SHIFT + 1 };

/* Which bodies a question is about: solid colliders, and these. */
typedef struct SpaceFilter {
    uint32_t layers;
    bool characters, triggers;
    /* Passes over the bodies for which this is true. May be NULL. */
    bool (*skip)(const void *user, const Body *body);
    const void *user;
} SpaceFilter;

typedef void BodyVisitor(void *user, Body *body);

static inline uint32_t space_words(uint32_t bits)
{
    return (bits + 31) / 32;
}

static inline uint32_t space_column_words(uint32_t body_count)
{
    return 2 * SPACE_COLUMNS * space_words(body_count);
}

/* Call after changing a body's bounds. */
void space_moved(Space *space, Body *body);

/* Visits the bodies from `first` up to `end` that are on any of `layers` and whose bounds touch the
 * box. */
void space_visit(const Space *space, uint32_t first, uint32_t end, uint32_t layers, const Box *box,
                 BodyVisitor *visit, void *user);

/* Visits the surfaces of bodies as body_visit does. */
void space_visit_surfaces(const Space *space, const SpaceFilter *filter, const Box *box,
                          SurfaceVisitor *visit, void *user);
