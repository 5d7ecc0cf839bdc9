#include "player/preview/painter.h"

#include "device/desktop/gpu.h"
#include "device/desktop/gte.h"
#include "engine/font.h"
#include "engine/game.h"
#include "engine/ui/parts.h"
#include "pipeline/components/maker.h"
#include "player/preview/magnifier.h"

enum {
    /* As far as a packet's link reaches: some 400,000 triangles. */
    PACKET_BYTES = 16 * 1024 * 1024 - 1024,
    FLAT_BYTES = 1024 * 1024,
    /* The width at which the console's pixels are square. */
    SQUARE_WIDTH = 320,
    /* Screens of the 2D world that are drawn to each side of the middle one. */
    MOST_SCREENS = 8,
};

struct Painter {
    Devices devices;
    Magnifier *magnifier;
    uint32_t *packets, *flat_packets;
    guint loaded; /* the serial of the preview whose textures are in VRAM */
};

Painter *painter_new(void)
{
    Painter *painter = g_new0(Painter, 1);
    painter->devices.gpu = gpu_new(false);
    painter->devices.gte = gte_new();
    painter->magnifier = magnifier_new(&painter->devices);
    painter->packets = g_malloc(PACKET_BYTES);
    painter->flat_packets = g_malloc(FLAT_BYTES);
    font_upload(painter->devices.gpu);
    return painter;
}

void painter_free(Painter *painter)
{
    magnifier_free(painter->magnifier);
    gte_free(painter->devices.gte);
    gpu_free(painter->devices.gpu);
    g_free(painter->packets);
    g_free(painter->flat_packets);
    g_free(painter);
}

void painter_upload(Gpu *gpu, GBytes *file)
{
    gsize size = 0;
    const uint8_t *textures = g_bytes_get_data(file, &size);
    for (gsize start = 0; start < size; start += FILE_BLOCK) {
        loader_upload_textures(gpu, textures + start, start == 0 ? sizeof(FileHeader) : 0,
                               (uint32_t)MIN(size - start, FILE_BLOCK));
    }
}

static void load(Painter *painter, Preview *preview)
{
    painter_upload(painter->devices.gpu, preview->files[FILE_TEXTURES]);
    Game *game = preview->game;
    game->devices = &painter->devices;
    display_init(&game->display, game->devices, game->settings.screen_width, false);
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

/* The engine draws the 2D world a screen at a time, so the picture is tiled with screens. */
static void draw_flat_world(const Painter *painter, Game *game, const Lens *lens)
{
    const Triple *eye = &lens->pose.columns[3];
    double density = game->ui.section->pixels_per_metre;
    double scale = lens->focal / eye->z / density;
    const int sizes[2] = {SQUARE_WIDTH, SCREEN_HEIGHT};
    int reach[2];
    for (int axis = 0; axis < 2; axis++) {
        double half = ((axis == 0 ? lens->width : lens->height) / scale - sizes[axis]) / 2 + 1;
        reach[axis] = (int)MIN(ceil(half / sizes[axis]), MOST_SCREENS);
    }
    Placement onlooker = placement_identity;
    Ui ui = game->ui;
    ui.onlooker = &onlooker;
    for (int row = -reach[1]; row <= reach[1]; row++) {
        for (int column = -reach[0]; column <= reach[0]; column++) {
            double x = round(eye->x * density) + column * sizes[0];
            double y = round(eye->y * density) + row * sizes[1];
            onlooker.origin[0] = making_fixed(x / density);
            onlooker.origin[1] = making_fixed(y / density);
            DrawList list;
            Canvas canvas;
            display_begin(&game->display, &list, painter->flat_packets, FLAT_BYTES, 2, 0);
            canvas_begin(&canvas, &game->display, &list, 0);
            layers_draw(&ui, &game->world, &canvas);
            canvas_end(&canvas);
            magnifier_overlay(painter->magnifier, &list, (x - eye->x * density) * scale,
                              (eye->y * density - y) * scale, scale);
        }
    }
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
    visuals_draw(game, &view, &list);
    game->ui.onlooker = lens->flat ? &placement_identity : NULL;
    ui_draw(game, &list);

    int size[2] = {(int)width, SCREEN_HEIGHT};
    double scale = 1;
    double overlay_scale = 1;
    if (lens->sharp) {
        size[0] = lens->width;
        size[1] = lens->height;
        scale = lens_scale(lens);
        overlay_scale = lens_screen_scale(lens);
    }
    const Screen *picture = magnifier_draw(painter->magnifier, size[0], size[1], scale);
    if (lens->flat && game->ui.section->layers > 0) {
        draw_flat_world(painter, game, lens);
    }
    magnifier_overlay(painter->magnifier, &list, 0, 0, overlay_scale);
    if (lens->sharp) {
        frame_show(frame, lens->width, lens->height, picture, lens->width, lens->height);
    } else {
        frame_show_screen(frame, lens->width, lens->height, picture);
    }
}
