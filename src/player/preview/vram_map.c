#include "player/preview/vram_map.h"

#include <string.h>

#include "format/file.h"
#include "player/preview/likeness.h"

#define CUT_OUT_COLOR 0xFF000000U

typedef guint16 VramRow[VRAM_WIDTH];

static void upload(GBytes *file, VramRow *vram)
{
    gsize size = 0;
    const guint8 *bytes = g_bytes_get_data(file, &size);
    for (gsize at = sizeof(FileHeader); at + sizeof(VramRect) <= size;) {
        VramRect rect;
        memcpy(&rect, bytes + at, sizeof rect);
        gsize room = FILE_BLOCK - at % FILE_BLOCK;
        if (room < sizeof rect || rect.width == 0) {
            at += room;
            continue;
        }
        gsize row_bytes = rect.width * sizeof **vram;
        for (guint y = 0; y < rect.height; y++) {
            memcpy(&vram[rect.y + y][rect.x], bytes + at + sizeof rect + y * row_bytes, row_bytes);
        }
        at += sizeof rect + vram_rect_bytes(rect);
    }
}

/* A halfword shows its first texel. */
static void draw_rect(VramRow *vram, VramRect rect, const VramPlace *indexed, Frame *frame)
{
    for (guint i = 0; i < (guint)rect.width * rect.height; i++) {
        guint x = rect.x + i % rect.width;
        guint y = rect.y + i / rect.width;
        guint16 color = vram[y][x];
        if (indexed != NULL) {
            color = vram[indexed->palette.y][indexed->palette.x + color % (1 << indexed->bits)];
        }
        frame->pixels[y * VRAM_WIDTH + x] = likeness_color(color) | CUT_OUT_COLOR;
    }
}

void vram_map_draw(const SceneBudgets *scene, Frame *frame)
{
    g_autofree VramRow *vram = g_new0(VramRow, VRAM_HEIGHT);
    upload(scene->texture_file, vram);
    frame_clear(frame);
    *frame = (Frame){VRAM_WIDTH, VRAM_HEIGHT, g_new0(guint32, VRAM_WIDTH * VRAM_HEIGHT), NULL};
    for (guint i = 0; i < scene->vram->len; i++) {
        const VramPlace *place = &g_array_index(scene->vram, VramPlace, i);
        draw_rect(vram, place->texels, place->palette.width > 0 ? place : NULL, frame);
        draw_rect(vram, place->palette, NULL, frame);
    }
}

static gboolean holds(VramRect rect, int x, int y)
{
    return x >= rect.x && y >= rect.y && x < rect.x + rect.width && y < rect.y + rect.height;
}

const VramPlace *vram_map_find(const SceneBudgets *scene, int x, int y)
{
    for (guint i = 0; i < scene->vram->len && scene->texture_file != NULL; i++) {
        const VramPlace *place = &g_array_index(scene->vram, VramPlace, i);
        if (holds(place->texels, x, y) || holds(place->palette, x, y)) {
            return place;
        }
    }
    return NULL;
}
