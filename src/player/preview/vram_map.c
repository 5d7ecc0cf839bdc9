#include "player/preview/vram_map.h"

#include "device/desktop/gpu.h"
#include "player/preview/painter.h"

/* A halfword shows its first texel. */
static void draw_rect(const uint16_t *vram, VramRect rect, const VramPlace *indexed, Frame *frame)
{
    for (guint i = 0; i < (guint)rect.width * rect.height; i++) {
        guint x = rect.x + i % rect.width;
        guint y = rect.y + i / rect.width;
        guint16 color = vram[y * VRAM_WIDTH + x];
        if (indexed != NULL) {
            color = vram[indexed->palette.y * VRAM_WIDTH + indexed->palette.x +
                         color % (1 << indexed->bits)];
        }
        frame->pixels[y * VRAM_WIDTH + x] = frame_color(color);
    }
}

void vram_map_draw(const SceneBudgets *scene, Frame *frame)
{
    Gpu *gpu = gpu_new(false);
    painter_upload(gpu, scene->texture_file);
    const uint16_t *vram = gpu_vram(gpu);
    frame_start(frame, VRAM_WIDTH, VRAM_HEIGHT);
    for (guint i = 0; i < scene->vram->len; i++) {
        const VramPlace *place = &g_array_index(scene->vram, VramPlace, i);
        draw_rect(vram, place->texels, place->palette.width > 0 ? place : NULL, frame);
        draw_rect(vram, place->palette, NULL, frame);
    }
    gpu_free(gpu);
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
