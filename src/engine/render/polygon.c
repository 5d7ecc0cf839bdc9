#include "engine/render/polygon.h"

/* Takes a colour towards the GTE's far colour. */
RENDER_INLINE uint32_t fade(Gte *gte, uint32_t color, uint32_t veil)
{
    gte_set(gte, GTE_RGBC, color);
    gte_set(gte, GTE_IR0, veil << (FIXED_SHIFT - VEIL_SHIFT));
    gte_run(gte, GTE_DPCS);
    return gte_get(gte, GTE_RGB2);
}

uint32_t *polygon_write_veiled(Gte *gte, uint32_t *packet, uint32_t *bucket,
                               const Point *const points[4], bool smooth)
{
    const Pen *pen = pen_of(gte);
    int32_t low = INT32_MAX;
    int32_t high = 0;
    for (int i = 0; i < 4; i++) {
        low = fixed_min(low, points[i]->z >> POINT_SHIFT);
        high = fixed_max(high, points[i]->z >> POINT_SHIFT);
    }
    const bool uneven = high - low > pen->veil_even || pen->overlay.command & GP0_TEXTURED;
    Point faded[4];
    const Point *const copies[4] = {faded, faded + 1, faded + 2,
                                    faded + 2 + (points[2] != points[3])};
    for (int pass = pen->overlay.command == 0; pass < 2; pass++) {
        const bool shaded = uneven || (pass == 1 && smooth);
        for (int i = 0; i < 4; i++) {
            faded[i].xy = points[i]->xy;
            faded[i].uv = points[i]->uv;
            if (i == 0 || shaded) {
                const uint32_t veil =
                    pen_veil(pen, uneven ? points[i]->z >> POINT_SHIFT : (low + high) >> 1);
                faded[i].color = pass == 0 ? fade(gte, pen->overlay_color, VEIL_FULL - veil)
                                           : fade(gte, points[i]->color, veil);
            }
        }
        packet =
            polygon_write(packet, bucket, pass == 0 ? &pen->overlay : &pen->ink, copies, shaded);
    }
    return packet;
}

RENDER_PASS(c2)
void polygon_draw(const Easel *easel, const Point *a, const Point *b, const Point *c,
                  const Point *d)
{
    Gte *gte = easel->gte;
    DrawList *list = easel->list;
    const Pen *pen = pen_of(gte);
    const uint32_t triangles = c == d ? 1 : 2;
    uint32_t *packet = list->next;
    if (RENDER_RARELY(list->end - packet < POLYGON_MAX_WORDS)) {
        list->triangles_dropped += triangles;
        return;
    }
    list->triangles_drawn += triangles;
    const int32_t farthest = fixed_max(fixed_max(a->z, b->z), fixed_max(c->z, d->z));
    const uint32_t three = (uint32_t)a->z + (uint32_t)b->z + (uint32_t)c->z;
    const uint32_t key = pen->ground ? 4 * (uint32_t)farthest
                         : c == d    ? polygon_key_of_three(three)
                                     : three + (uint32_t)d->z;
    uint32_t *bucket = polygon_bucket(gte, pen, list, key >> POINT_SHIFT);
    const bool smooth =
        ((a->color ^ b->color) | (a->color ^ c->color) | (a->color ^ d->color)) << 8 != 0;
    if (pen_veils(pen, farthest >> POINT_SHIFT)) {
        list->next =
            polygon_write_veiled(gte, packet, bucket, (const Point *[]){a, b, c, d}, smooth);
    } else {
        list->next =
            polygon_write(packet, bucket, &pen->ink, (const Point *[]){a, b, c, d}, smooth);
    }
}
