#include "player/preview/magnifier.h"

#include <glib.h>
#include <math.h>
#include <string.h>

#include "device/desktop/gpu.h"
#include "device/desktop/gpu_diversion.h"
#include "device/desktop/gte.h"

enum {
    /* Sightings are found by their pixel, wrapped to a table of this size. */
    COLUMNS = 512,
    ROWS = 256,
    /* Areas are in this many parts of a pixel, so that small faces keep their sign. */
    AREA_STEPS = 256,
};

/* In the console's pixels, from the middle of its screen. */
typedef struct Spot {
    float x, y;
} Spot;

/* Many points may round to one pixel. A packet means the newest that came before it. */
typedef struct Sighting {
    uint32_t xy;
    uint32_t time;  /* how many words the list had then */
    uint32_t older; /* in the same place of the table; 0 for none */
    Spot spot;
} Sighting;

struct Magnifier {
    const Devices *devices;
    GteWitness witness;
    GpuDiversion diversion;

    const DrawList *list;
    int32_t half_width;
    Sighting *sightings; /* the first is not used */
    uint32_t count, capacity;
    uint32_t newest[COLUMNS * ROWS];

    Screen picture;
    Canvas canvas;
    float scale;
};

static uint32_t place_of(uint32_t xy)
{
    return (xy >> 16) % ROWS * COLUMNS + xy % COLUMNS;
}

static Spot rounded_spot(const Magnifier *magnifier, uint32_t xy)
{
    return (Spot){(float)((int16_t)xy - magnifier->half_width),
                  (float)(int32_t)((int16_t)(xy >> 16) - SCREEN_HEIGHT / 2)};
}

static void on_projected(void *user, uint32_t xy, float x, float y)
{
    Magnifier *magnifier = user;
    Spot rounded = rounded_spot(magnifier, xy);
    /* A point that was held within the GPU's reach belongs where it was put. */
    if (fabsf(x - rounded.x) + fabsf(y - rounded.y) > 4) {
        return;
    }
    if (magnifier->count >= magnifier->capacity) {
        magnifier->capacity = MAX(2 * magnifier->capacity, 4096);
        magnifier->sightings = g_renew(Sighting, magnifier->sightings, magnifier->capacity);
    }
    uint32_t *newest = &magnifier->newest[place_of(xy)];
    uint32_t time = (uint32_t)(magnifier->list->next - magnifier->list->table);
    magnifier->sightings[magnifier->count] = (Sighting){xy, time, *newest, {x, y}};
    *newest = magnifier->count++;
}

static Spot find_spot(const Magnifier *magnifier, uint32_t xy, uint32_t time)
{
    for (uint32_t i = magnifier->newest[place_of(xy)]; i != 0; i = magnifier->sightings[i].older) {
        if (magnifier->sightings[i].xy == xy && magnifier->sightings[i].time <= time) {
            return magnifier->sightings[i].spot;
        }
    }
    return rounded_spot(magnifier, xy);
}

static int32_t measure_area(void *user, const uint32_t xy[3])
{
    Spot a = find_spot(user, xy[0], UINT32_MAX);
    Spot b = find_spot(user, xy[1], UINT32_MAX);
    Spot c = find_spot(user, xy[2], UINT32_MAX);
    return (int32_t)(AREA_STEPS * ((b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y)));
}

static uint32_t pack(int32_t x, int32_t y)
{
    return (uint32_t)y << 16 | ((uint32_t)x & 0xFFFF);
}

static void put_on_canvas(const Magnifier *magnifier, Spot spot, int32_t *x, int32_t *y)
{
    /* Truncating rounds down only what is positive. */
    const int32_t bias = RASTER_REACH;
    *x = (int32_t)(spot.x * magnifier->scale + 0.5F + (float)bias) - bias +
         magnifier->canvas.right / 2;
    *y = (int32_t)(spot.y * magnifier->scale + 0.5F + (float)bias) - bias +
         magnifier->canvas.bottom / 2;
}

static void draw_triangle(void *user, const uint32_t *words, const Brush *brush,
                          const Vertex *vertices)
{
    const Magnifier *magnifier = user;
    Vertex moved[3];
    for (int i = 0; i < 3; i++) {
        moved[i] = vertices[i];
        Spot spot = find_spot(magnifier, pack(moved[i].x, moved[i].y),
                              (uint32_t)(words - magnifier->list->table));
        put_on_canvas(magnifier, spot, &moved[i].x, &moved[i].y);
    }
    raster_triangle(&magnifier->canvas, brush, moved);
}

static void draw_rectangle(void *user, const Brush *brush, const Rectangle *rectangle)
{
    const Magnifier *magnifier = user;
    Spot corner = rounded_spot(magnifier, pack(rectangle->corner.x, rectangle->corner.y));
    Spot opposite = {corner.x + (float)rectangle->width, corner.y + (float)rectangle->height};
    RasterArea area;
    put_on_canvas(magnifier, corner, &area.left, &area.top);
    put_on_canvas(magnifier, opposite, &area.right, &area.bottom);
    raster_stretched(&magnifier->canvas, brush, rectangle, area);
}

static void fill(void *user, uint16_t color)
{
    const Canvas *canvas = &((Magnifier *)user)->canvas;
    for (int32_t x = 0; x < canvas->stride; x++) {
        canvas->pixels[x] = color;
    }
    for (int32_t y = 1; y < canvas->bottom; y++) {
        memcpy(&canvas->pixels[y * canvas->stride], canvas->pixels,
               (size_t)canvas->stride * sizeof color);
    }
}

Magnifier *magnifier_new(const Devices *devices)
{
    Magnifier *magnifier = g_new0(Magnifier, 1);
    magnifier->devices = devices;
    magnifier->witness = (GteWitness){on_projected, measure_area, magnifier};
    magnifier->diversion = (GpuDiversion){draw_triangle, draw_rectangle, fill, magnifier};
    gpu_divert(devices->gpu, &magnifier->diversion);
    return magnifier;
}

void magnifier_free(Magnifier *magnifier)
{
    gte_set_witness(magnifier->devices->gte, NULL);
    gpu_divert(magnifier->devices->gpu, NULL);
    screen_clear(&magnifier->picture);
    g_free(magnifier->sightings);
    g_free(magnifier);
}

void magnifier_watch(Magnifier *magnifier, const DrawList *list, uint32_t width, bool sharp)
{
    magnifier->list = list;
    magnifier->half_width = (int32_t)width / 2;
    magnifier->count = 1;
    memset(magnifier->newest, 0, sizeof magnifier->newest);
    gte_set_witness(magnifier->devices->gte, sharp ? &magnifier->witness : NULL);
}

/* Draws the list from one packet to before an entry of its table. */
static void draw_until(const Magnifier *magnifier, const uint32_t *first, uint32_t *end)
{
    uint32_t link = *end;
    *end = GPU_LINK_END;
    gpu_draw(magnifier->devices->gpu, magnifier->list->table, first);
    *end = link;
}

const Screen *magnifier_draw(Magnifier *magnifier, int width, int height, double scale)
{
    Screen *picture = &magnifier->picture;
    size_t count = (size_t)width * (size_t)height;
    *picture = (Screen){(uint32_t)width, (uint32_t)height,
                        g_renew(uint16_t, picture->pixels, count + RASTER_LANES)};
    magnifier->canvas =
        (Canvas){.pixels = picture->pixels, .stride = width, .right = width, .bottom = height};
    magnifier->scale = (float)scale;

    /* The packet that clears the screen follows the table, and the sky is in the last bucket. */
    uint32_t *table = magnifier->list->table;
    uint32_t *world = &table[magnifier->list->buckets - 2];
    draw_until(magnifier, world + 2, world);
    for (size_t i = 0; i < count; i++) {
        picture->pixels[i] &= PIXEL_COLOR;
    }
    magnifier->canvas.forced_mask = MAGNIFIER_COVERED;
    draw_until(magnifier, world, table);
    return picture;
}

/* One axis of an overlay on the picture. */
typedef struct Stretch {
    double start, scale;
    int32_t lines, limit; /* of the console's screen, and of the picture */
} Stretch;

/* The first of the picture's pixels that a line of the screen covers. */
static int32_t first_pixel(const Stretch *stretch, int32_t line)
{
    return (int32_t)CLAMP(stretch->start + line * stretch->scale + 0.5, 0, stretch->limit);
}

/* What is blended needs the picture behind it. */
static void upload_background(const Magnifier *magnifier, const Stretch *across,
                              const Stretch *down, const int32_t *columns)
{
    const Canvas *canvas = &magnifier->canvas;
    _Alignas(uint32_t) uint16_t small[VRAM_WIDTH];
    for (int32_t y = 0; y < down->lines; y++) {
        const uint16_t *row =
            &canvas->pixels[MIN(first_pixel(down, y), down->limit - 1) * canvas->stride];
        for (int32_t x = 0; x < across->lines; x++) {
            small[x] = row[MIN(columns[x], across->limit - 1)] & PIXEL_COLOR;
        }
        gpu_upload(magnifier->devices->gpu, (VramRect){0, (uint16_t)y, (uint16_t)across->lines, 1},
                   small);
    }
}

static void set_mask(Gpu *gpu, bool marks)
{
    const uint32_t packet[] = {1U << 24 | GPU_LINK_END, GP0_MASK | marks};
    gpu_draw(gpu, packet, packet);
}

void magnifier_overlay(Magnifier *magnifier, const DrawList *list, double x, double y, double scale)
{
    /* An empty bucket leads straight to the packet that ends every list. */
    if (list->table[0] == gpu_link(list->table + list->buckets + DISPLAY_FIXED_WORDS - 2)) {
        return;
    }
    const Canvas *canvas = &magnifier->canvas;
    const Stretch across = {canvas->right / 2.0 + x - magnifier->half_width * scale, scale,
                            2 * magnifier->half_width, canvas->right};
    const Stretch down = {(canvas->bottom - SCREEN_HEIGHT * scale) / 2 + y, scale, SCREEN_HEIGHT,
                          canvas->bottom};
    int32_t columns[VRAM_WIDTH + 1] = {0};
    for (int32_t line = 0; line <= across.lines; line++) {
        columns[line] = first_pixel(&across, line);
    }
    upload_background(magnifier, &across, &down, columns);

    Gpu *gpu = magnifier->devices->gpu;
    gpu_divert(gpu, NULL);
    set_mask(gpu, true);
    gpu_draw(gpu, list->table, list->table);
    set_mask(gpu, false);
    gpu_divert(gpu, &magnifier->diversion);

    for (int32_t line = 0; line < down.lines; line++) {
        const uint16_t *drawn = &gpu_vram(gpu)[line * VRAM_WIDTH];
        for (int32_t row = first_pixel(&down, line); row < first_pixel(&down, line + 1); row++) {
            for (int32_t i = 0; i < across.lines; i++) {
                for (int32_t at = columns[i]; drawn[i] & PIXEL_MASK && at < columns[i + 1]; at++) {
                    canvas->pixels[row * canvas->stride + at] = drawn[i];
                }
            }
        }
    }
}
