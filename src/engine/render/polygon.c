#include "engine/render/polygon.h"

/* Puts a polygon at the head of a bucket, and returns its end. */
RENDER_PASS(c1)
RENDER_APART uint32_t *add(uint32_t *packet, uint32_t *bucket, const Ink *ink,
                           const Corners *corners, int count)
{

    const uint32_t *color = corners->color;
    const bool smooth =
        ((color[0] ^ color[1]) | (color[0] ^ color[2]) | (color[0] ^ color[3])) != 0;
    return polygon_write(packet, bucket, ink, corners, count, smooth);
}

/* Fades the colours, and returns the end of the overlay, if there is one. */
RENDER_APART uint32_t *veil(Gte *gte, uint32_t *packet, uint32_t *bucket, Corners *corners,
                            int count)
{
    const Pen *pen = pen_of(gte);
    uint32_t faded[4];
    for (int i = 0; i < 4; i++) {
        faded[i] = polygon_fade(gte, corners->color[i], corners->veil[i]);
    }
    if (pen->overlay.command != 0) {
        for (int i = 0; i < 4; i++) {
            corners->color[i] = polygon_fade(gte, pen->overlay_color, VEIL_FULL - corners->veil[i]);
        }
        packet = add(packet, bucket, &pen->overlay, corners, count);
    }
    for (int i = 0; i < 4; i++) {
        corners->color[i] = faded[i];
    }
    return packet;
}

RENDER_PASS(c1)
void polygon_draw(Gte *gte, DrawList *list, Corners *corners, int count, uint32_t key)
{
    const Pen *pen = pen_of(gte);
    uint32_t *packet = list->next;
    if (RENDER_RARELY(list->end - packet < POLYGON_MAX_WORDS)) {
        list->triangles_dropped += (uint32_t)count - 2;
        return;
    }
    list->triangles_drawn += (uint32_t)count - 2;
    uint32_t *bucket = list->table + 1 + polygon_bucket(gte, pen, key);
    if (corners->veil[0] | corners->veil[1] | corners->veil[2] | corners->veil[3]) {
        packet = veil(gte, packet, bucket, corners, count);
    }
    list->next = add(packet, bucket, &pen->ink, corners, count);
}
