#include "engine/physics/space.h"

typedef struct Columns {
    uint32_t first, count;
} Columns;

/* `side` is 0 for X and 1 for Z. */
static Columns columns_of(const Box *box, int side)
{
    int32_t first = box->low[2 * side] >> SPACE_COLUMN_SHIFT;
    int32_t count = (box->high[2 * side] >> SPACE_COLUMN_SHIFT) - first + 1;
    /* A damaged record can turn a box inside out, and the count is then negative. */
    return (Columns){(uint32_t)first % SPACE_COLUMNS,
                     fixed_min_unsigned((uint32_t)count, SPACE_COLUMNS)};
}

static uint32_t *words_of(const Space *space, uint32_t word, int side)
{
    return space->columns + (2 * word + (uint32_t)side) * SPACE_COLUMNS;
}

static void flip(uint32_t *words, Columns columns, uint32_t bit)
{
    for (uint32_t i = 0; i < columns.count; i++) {
        words[(columns.first + i) % SPACE_COLUMNS] ^= bit;
    }
}

void space_moved(Space *space, Body *body)
{
    for (int side = 0; side < 2; side++) {
        Columns before = {body->columns[side][0], body->columns[side][1]};
        Columns now = columns_of(&body->bounds, side);
        if (now.first != before.first || now.count != before.count) {
            uint32_t index = (uint32_t)(body - space->bodies);
            uint32_t *words = words_of(space, index / 32, side);
            flip(words, before, 1U << index % 32);
            flip(words, now, 1U << index % 32);
            body->columns[side][0] = (uint8_t)now.first;
            body->columns[side][1] = (uint8_t)now.count;
        }
    }
}

static uint32_t in_any(const uint32_t *words, Columns columns)
{
    uint32_t bits = 0;
    for (uint32_t i = 0; i < columns.count; i++) {
        bits |= words[(columns.first + i) % SPACE_COLUMNS];
    }
    return bits;
}

void space_visit(const Space *space, uint32_t first, uint32_t end, uint32_t layers, const Box *box,
                 BodyVisitor *visit, void *user)
{
    Columns along_x = columns_of(box, 0);
    Columns along_z = columns_of(box, 1);
    for (uint32_t start = first; start < end; start = (start | 31) + 1) {
        const uint32_t *words = words_of(space, start / 32, 0);
        uint32_t bits = in_any(words, along_x) & in_any(words + SPACE_COLUMNS, along_z);
        bits >>= start % 32;
        for (uint32_t index = start; bits != 0 && index < end; index++, bits >>= 1) {
            for (; bits % 16 == 0; bits >>= 4) {
                index += 4;
            }
            if (bits % 2 != 0 && index < end) {
                Body *body = &space->bodies[index];
                if (body->layer & layers && box_touches(&body->bounds, box)) {
                    visit(user, body);
                }
            }
        }
    }
}

typedef struct SurfaceSearch {
    const Space *space;
    const SpaceFilter *filter;
    const Box *box;
    SurfaceVisitor *visit;
    void *user;
} SurfaceSearch;

static void search_body(void *user, Body *body)
{
    const SurfaceSearch *search = user;
    const SpaceFilter *filter = search->filter;
    if (filter->skip == NULL || !filter->skip(filter->user, body)) {
        body_visit(body, search->space->meshes, search->box, search->visit, search->user);
    }
}

void space_visit_surfaces(const Space *space, const SpaceFilter *filter, const Box *box,
                          SurfaceVisitor *visit, void *user)
{
    SurfaceSearch search = {space, filter, box, visit, user};
    space_visit(space, filter->triggers ? 0 : space->triggers,
                filter->characters ? space->count : space->colliders, filter->layers, box,
                search_body, &search);
}
