#include "player/preview/painter.h"

#include "device/desktop/gpu.h"
#include "device/desktop/gte.h"
#include "engine/font.h"
#include "engine/game.h"
#include "pipeline/components/maker.h"
#include "player/preview/magnifier.h"

enum {
    /* As far as a packet's link reaches: some 400,000 triangles. */
    PACKET_BYTES = 16 * 1024 * 1024 - 1024,
    /* The width at which the console's pixels are square. */
    SQUARE_WIDTH = 320,
};

struct Painter {
    Devices devices;
    Magnifier *magnifier;
    uint32_t *packets;
    guint loaded; /* the serial of the preview whose textures are in VRAM */
};

Painter *painter_new(void)
{
    Painter *painter = g_new0(Painter, 1);
    painter->devices.gpu = gpu_new(false);
    painter->devices.gte = gte_new();
    painter->magnifier = magnifier_new(&painter->devices);
    painter->packets = g_malloc(PACKET_BYTES);
    font_upload(painter->devices.gpu);
    return painter;
}

void painter_free(Painter *painter)
{
    magnifier_free(painter->magnifier);
    gte_free(painter->devices.gte);
    gpu_free(painter->devices.gpu);
    g_free(painter->packets);
    g_free(painter);
}

static void load(Painter *painter, Preview *preview)
{
    gsize size = 0;
    const uint8_t *textures = g_bytes_get_data(preview->files[FILE_TEXTURES], &size);
    for (gsize start = 0; start < size; start += FILE_BLOCK) {
        loader_upload_textures(painter->devices.gpu, textures + start,
                               start == 0 ? sizeof(FileHeader) : 0,
                               (uint32_t)MIN(size - start, FILE_BLOCK));
    }
    Game *game = preview->game;
    game->devices = &painter->devices;
    game->settings.frame_vblanks = 2;
    game->settings.screen_width = (uint32_t)preview->stock->project->settings->screen_width;
    display_init(&game->display, game->devices, game->settings.screen_width, false);
    animation_load(game);
    air_load(game);
    ui_load(game);
    painter->loaded = preview->serial;
}

static void aim(View *view, const Lens *lens, uint32_t width)
{
    Placement camera = placement_identity;
    for (int axis = 0; axis < 3; axis++) {
        camera.origin[axis] = making_fixed(lens->pose.columns[3].axis[axis]);
        for (int row = 0; row < 3; row++) {
            double element = lens->pose.columns[axis].axis[row];
            camera.axes[axis][row] = (int16_t)making_fixed(element);
            camera.basis[row][axis] = (int32_t)lround(element * WIDE_ONE);
        }
    }
    double half_fov = atan2(SCREEN_HEIGHT * lens_scale(lens) / 2, lens->focal);
    const SceneCamera optics = {making_fixed(2 * half_fov / transform_radians(1)),
                                making_fixed(lens->near), making_fixed(lens->far)};
    view_init(view, &camera, optics, width);
}

void painter_draw(Painter *painter, Preview *preview, const Lens *lens, Frame *frame)
{
    Game *game = preview->game;
    if (painter->loaded != preview->serial || game->devices != &painter->devices) {
        load(painter, preview);
    }
    uint32_t width = lens->sharp ? SQUARE_WIDTH : game->settings.screen_width;
    game->display.width = width;
    View view;
    aim(&view, lens, width);
    DrawList list;
    magnifier_watch(painter->magnifier, &list, width, lens->sharp);
    display_begin(&game->display, &list, painter->packets, PACKET_BYTES, view.buckets,
                  game->world.scene->background);
    air_draw(game, &view, &list);
    ui_draw(game, &list);

    if (lens->sharp) {
        Lens whole = *lens;
        whole.sharp = false;
        const Screen *picture = magnifier_draw(painter->magnifier, lens->width, lens->height,
                                               lens_scale(lens), lens_scale(&whole));
        frame_show(frame, lens->width, lens->height, picture, lens->width, lens->height);
    } else {
        frame_show_screen(frame, lens->width, lens->height,
                          magnifier_draw(painter->magnifier, (int)width, SCREEN_HEIGHT, 1, 1));
    }
}
