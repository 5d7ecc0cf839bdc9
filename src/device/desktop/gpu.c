/* Follows lists and decodes their commands (psx-spx: GPU Render Polygon Commands and following). */
#include "device/desktop/gpu.h"

#include <glib.h>
#include <string.h>

#include "device/desktop/gpu_diversion.h"

#define GP0_RAW_TEXTURE 0x01000000U
#define GP0_FAMILY 0xE0000000U
#define GP0_COMMAND 0xFF000000U

enum {
    /* The part of the draw mode that a textured polygon sets. */
    MODE_PAGE = 0x1FF,
    MODE_FLIP_X = 1 << 12,
    MODE_FLIP_Y = 1 << 13,
    MASK_SET = 1,
    MASK_CHECK = 2,
};

struct Gpu {
    uint16_t vram[VRAM_HEIGHT * VRAM_WIDTH + RASTER_LANES];
    bool pal, showing;
    uint32_t width, shown_y;

    Canvas canvas;
    const GpuDiversion *diversion;
    uint32_t mode, window;
    int32_t offset_x, offset_y;
};

Gpu *gpu_new(bool pal)
{
    Gpu *gpu = g_new0(Gpu, 1);
    gpu->canvas.pixels = gpu->vram;
    gpu->canvas.stride = VRAM_WIDTH;
    gpu_set_mode(gpu, 320, pal);
    return gpu;
}

void gpu_free(Gpu *gpu)
{
    g_free(gpu);
}

const uint16_t *gpu_vram(const Gpu *gpu)
{
    return gpu->vram;
}

void gpu_divert(Gpu *gpu, const GpuDiversion *diversion)
{
    gpu->diversion = diversion;
}

uint32_t gpu_width(const Gpu *gpu)
{
    return gpu->width;
}

void gpu_read_screen(const Gpu *gpu, uint16_t *pixels)
{
    g_return_if_fail(gpu->shown_y + SCREEN_HEIGHT <= VRAM_HEIGHT);
    const uint16_t mask = gpu->showing ? PIXEL_COLOR : 0;
    for (uint32_t y = gpu->shown_y; y < gpu->shown_y + SCREEN_HEIGHT; y++) {
        for (uint32_t x = 0; x < gpu->width; x++) {
            *pixels++ = gpu->vram[y * VRAM_WIDTH + x] & mask;
        }
    }
}

bool gpu_is_pal(Gpu *gpu)
{
    return gpu->pal;
}

void gpu_set_mode(Gpu *gpu, uint32_t width, bool pal)
{
    gpu->width = MIN(width, VRAM_WIDTH);
    gpu->pal = pal;
    gpu->showing = false;
}

void gpu_show(Gpu *gpu, uint32_t y)
{
    gpu->shown_y = y;
    gpu->showing = true;
}

void gpu_book_show(Gpu *gpu, uint32_t y, uint32_t vblank)
{
    (void)gpu;
    (void)y;
    (void)vblank;
}

uint32_t gpu_end_booking(Gpu *gpu)
{
    (void)gpu;
    return 0;
}

void gpu_upload(Gpu *gpu, VramRect rect, const void *pixels)
{
    g_return_if_fail(vram_rect_fits(rect) && (uintptr_t)pixels % sizeof(uint32_t) == 0);
    const uint16_t *from = pixels;
    for (uint32_t y = rect.y; y < rect.y + rect.height; y++) {
        uint16_t *to = &gpu->vram[y * VRAM_WIDTH + rect.x];
        for (uint32_t x = 0; x < rect.width; x++, from++) {
            if ((to[x] & gpu->canvas.protecting_mask) == 0) {
                to[x] = *from | gpu->canvas.forced_mask;
            }
        }
    }
}

void gpu_clear_table(Gpu *gpu, uint32_t *table, uint32_t count)
{
    (void)gpu;
    for (uint32_t i = 0; i < count; i++) {
        table[i] = i == 0 ? GPU_LINK_END : gpu_link(&table[i - 1]);
    }
}

static int32_t signed_11_bits(uint32_t value)
{
    return (int32_t)(value << 21) >> 21;
}

static void read_color(Vertex *vertex, uint32_t word)
{
    vertex->values[VALUE_RED] = (uint8_t)word;
    vertex->values[VALUE_GREEN] = (uint8_t)(word >> 8);
    vertex->values[VALUE_BLUE] = (uint8_t)(word >> 16);
}

static void read_position(const Gpu *gpu, Vertex *vertex, uint32_t word)
{
    vertex->x = signed_11_bits(word) + gpu->offset_x;
    vertex->y = signed_11_bits(word >> 16) + gpu->offset_y;
}

static void read_texel(Vertex *vertex, uint32_t word)
{
    vertex->values[VALUE_U] = (uint8_t)word;
    vertex->values[VALUE_V] = (uint8_t)(word >> 8);
}

static TextureAxis window_axis(uint32_t window)
{
    uint32_t mask = (window & 31) * 8;
    return (TextureAxis){.keep = (uint8_t)~mask, .set = (uint8_t)((window >> 10 & 31) * 8 & mask)};
}

/* `palette` is the word of texture coordinates that names one. */
static Brush make_brush(const Gpu *gpu, uint32_t command, uint32_t palette)
{
    static const TextureDepth depths[] = {TEXTURE_4, TEXTURE_8, TEXTURE_15, TEXTURE_15};
    bool textured = (command & GP0_TEXTURED) != 0;
    return (Brush){
        .depth = textured ? depths[gpu->mode >> 7 & 3] : TEXTURE_NONE,
        .page_rows = &gpu->vram[(gpu->mode >> 4 & 1) * 256 * VRAM_WIDTH],
        .page_x = (gpu->mode & 15) * 64,
        .palette_row = &gpu->vram[(palette >> 22) % VRAM_HEIGHT * VRAM_WIDTH],
        .palette_x = (palette >> 16 & 63) * 16,
        .u = window_axis(gpu->window),
        .v = window_axis(gpu->window >> 5),
        .blending = command & GP0_BLENDED ? (Blending)(gpu->mode >> 5 & 3) : BLENDING_NONE,
    };
}

static bool is_raw(uint32_t command)
{
    return (command & GP0_TEXTURED) != 0 && (command & GP0_RAW_TEXTURE) != 0;
}

/* A raw texture is one that is shaded by the colour that changes nothing. */
static uint32_t color_word(uint32_t command, uint32_t word)
{
    return is_raw(command) ? 0x808080 : word;
}

/* The GPU drops a triangle that is too large. */
static bool is_drawable(const Vertex *vertices)
{
    bool drawable = true;
    for (int i = 0; i < 3; i++) {
        const Vertex *next = &vertices[(i + 1) % 3];
        drawable &=
            ABS(next->x - vertices[i].x) < VRAM_WIDTH && ABS(next->y - vertices[i].y) < VRAM_HEIGHT;
    }
    return drawable;
}

static void draw_polygon(Gpu *gpu, const uint32_t *words)
{
    uint32_t command = words[0];
    bool textured = (command & GP0_TEXTURED) != 0;
    bool gouraud = (command & GP0_GOURAUD) != 0;
    uint32_t stride = 1U + textured + gouraud;
    uint32_t count = command & GP0_QUAD ? 4 : 3;
    Vertex vertices[4];
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *own = &words[i * stride];
        read_color(&vertices[i], color_word(command, gouraud ? own[0] : command));
        read_position(gpu, &vertices[i], own[1]);
        read_texel(&vertices[i], textured ? own[2] : 0);
    }
    if (textured) {
        gpu->mode = (gpu->mode & ~(uint32_t)MODE_PAGE) | (words[stride + 2] >> 16 & MODE_PAGE);
    }
    Brush brush = make_brush(gpu, command, words[2]);
    brush.dithered = (gpu->mode & GP0_DITHER) != 0 && (textured ? !is_raw(command) : gouraud);
    for (uint32_t i = 0; i + 3 <= count; i++) {
        if (!is_drawable(&vertices[i])) {
            continue;
        }
        if (gpu->diversion != NULL) {
            gpu->diversion->triangle(gpu->diversion->user, words, &brush, &vertices[i]);
        } else {
            raster_triangle(&gpu->canvas, &brush, &vertices[i]);
        }
    }
}

/* 0 if a word of the command gives it. */
static int32_t rectangle_side(uint32_t command)
{
    static const int32_t sides[] = {0, 1, 8, 16};
    return sides[command >> 27 & 3];
}

static void draw_rectangle(Gpu *gpu, const uint32_t *words)
{
    uint32_t command = words[0];
    bool textured = (command & GP0_TEXTURED) != 0;
    uint32_t texel = textured ? words[2] : 0;
    int32_t side = rectangle_side(command);
    uint32_t size = side == 0 ? words[2 + textured] : (uint32_t)(side << 16 | side);
    Rectangle rectangle = {
        .width = (int32_t)(size % VRAM_WIDTH),
        .height = (int32_t)((size >> 16) % VRAM_HEIGHT),
        .flip_x = (gpu->mode & MODE_FLIP_X) != 0,
        .flip_y = (gpu->mode & MODE_FLIP_Y) != 0,
    };
    Vertex *corner = &rectangle.corner;
    read_color(corner, color_word(command, command));
    read_position(gpu, corner, words[1]);
    corner->x = signed_11_bits((uint32_t)corner->x);
    corner->y = signed_11_bits((uint32_t)corner->y);
    /* Texels are fetched in pairs, so a flipped row starts on an odd one. */
    read_texel(corner, texel | rectangle.flip_x);
    Brush brush = make_brush(gpu, command, texel);
    if (gpu->diversion != NULL) {
        gpu->diversion->rectangle(gpu->diversion->user, &brush, &rectangle);
    } else {
        raster_rectangle(&gpu->canvas, &brush, &rectangle);
    }
}

/* Heeds neither the drawing area nor the mask, and wraps around VRAM. */
static void fill(Gpu *gpu, const uint32_t *words)
{
    enum { STEP = 16 };
    uint32_t color =
        (words[0] >> 3 & 31) | (words[0] >> 11 & 31) << 5 | (words[0] >> 19 & 31) << 10;
    if (gpu->diversion != NULL) {
        gpu->diversion->fill(gpu->diversion->user, (uint16_t)color);
        return;
    }
    uint16_t run[STEP];
    for (uint32_t i = 0; i < STEP; i++) {
        run[i] = (uint16_t)color;
    }
    uint32_t left = words[1] / STEP * STEP;
    for (uint32_t y = 0; y < (words[2] >> 16) % VRAM_HEIGHT; y++) {
        uint16_t *row = &gpu->canvas.pixels[((words[1] >> 16) + y) % VRAM_HEIGHT * VRAM_WIDTH];
        for (uint32_t x = 0; x < words[2] % VRAM_WIDTH; x += STEP) {
            memcpy(&row[(left + x) % VRAM_WIDTH], run, sizeof run);
        }
    }
}

static void change_setting(Gpu *gpu, uint32_t word)
{
    Canvas *canvas = &gpu->canvas;
    int32_t x = (int32_t)(word % VRAM_WIDTH);
    int32_t y = (int32_t)((word >> 10) % VRAM_HEIGHT);
    switch (word & GP0_COMMAND) {
    case GP0_DRAW_MODE:
        gpu->mode = word;
        break;
    case GP0_TEXTURE_WINDOW:
        gpu->window = word;
        break;
    case GP0_AREA_TOP_LEFT:
        canvas->left = x;
        canvas->top = y;
        break;
    case GP0_AREA_BOTTOM_RIGHT:
        canvas->right = x + 1;
        canvas->bottom = y + 1;
        break;
    case GP0_OFFSET:
        gpu->offset_x = signed_11_bits(word);
        gpu->offset_y = signed_11_bits(word >> 11);
        break;
    case GP0_MASK:
        canvas->forced_mask = (uint16_t)(word & MASK_SET ? PIXEL_MASK : 0);
        canvas->protecting_mask = (uint16_t)(word & MASK_CHECK ? PIXEL_MASK : 0);
        break;
    case 0:
    case GP0_FLUSH_CACHE:
    case GP0_FINISHED:
        break;
    default:
        g_critical("the software GPU does not draw the command %08x", word);
    }
}

typedef struct Command {
    void (*draw)(Gpu *gpu, const uint32_t *words); /* NULL for a setting */
    uint32_t length;
} Command;

static Command identify(uint32_t word)
{
    uint32_t textured = (word & GP0_TEXTURED) != 0;
    uint32_t gouraud = (word & GP0_GOURAUD) != 0;
    if ((word & GP0_FAMILY) == GP0_POLYGON) {
        return (Command){draw_polygon,
                         (word & GP0_QUAD ? 4 : 3) * (1 + textured + gouraud) + 1 - gouraud};
    }
    if ((word & GP0_FAMILY) == GP0_RECTANGLE) {
        return (Command){draw_rectangle, 2 + textured + (rectangle_side(word) == 0)};
    }
    return (word & GP0_COMMAND) == GP0_FILL ? (Command){fill, 3} : (Command){NULL, 1};
}

static void run_packet(Gpu *gpu, const uint32_t *words, uint32_t count)
{
    g_return_if_fail(count <= GPU_FIFO_WORDS);
    while (count > 0) {
        Command command = identify(*words);
        g_return_if_fail(command.length <= count);
        if (command.draw != NULL) {
            command.draw(gpu, words);
        } else {
            change_setting(gpu, *words);
        }
        words += command.length;
        count -= command.length;
    }
}

void gpu_draw(Gpu *gpu, const uint32_t *memory, const uint32_t *first)
{
    for (const uint32_t *packet = first;;) {
        run_packet(gpu, packet + 1, *packet >> 24);
        if ((*packet & GPU_LINK_END) == GPU_LINK_END) {
            return;
        }
        packet = &memory[((*packet - gpu_link(memory)) & GPU_LINK_END) / sizeof *packet];
    }
}

void gpu_wait(Gpu *gpu)
{
    (void)gpu;
}

uint32_t gpu_drawing_cycles(Gpu *gpu)
{
    (void)gpu;
    return 0;
}
