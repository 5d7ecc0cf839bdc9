/* The last frame's figures, above a graph of the frames before it. */
#include <stdio.h>
#include <string.h>

#include "engine/game.h"
#include "engine/ui/text.h"

enum {
    /* Clear of what a television crops. */
    LEFT = 12,
    TOP = 14,
    MARGIN = 3,
    STAGE_ROWS = 3,
    COLUMN_WIDTH = 2,
    WIDTH = PROFILER_HISTORY * COLUMN_WIDTH,
    /* In pixels: a frame that takes all its time, and the most that is shown. */
    GRAPH_FULL = 20,
    GRAPH_HEIGHT = 30,
};

/* Blue, green, red. */
enum { WHITE = 0xFFFFFF, GREY = 0x909090, GREEN = 0x60E060, BLUE = 0xFFB060, RED = 0x5050FF };

typedef struct Pen {
    const Game *game;
    DrawList *list;
    uint32_t y;
} Pen;

static void fill(DrawList *list, uint32_t x, uint32_t y, uint32_t width, uint32_t height,
                 uint32_t color)
{
    uint32_t *words = display_add(list, 0, 3);
    if (words != NULL) {
        words[0] = GP0_RECTANGLE | color;
        words[1] = y << 16 | x;
        words[2] = height << 16 | width;
    }
}

static void write_row(Pen *pen, const char *name, const char *figure, uint32_t color)
{
    const Area row = {{LEFT, (int32_t)pen->y}, {WIDTH, FONT_LINE_HEIGHT}};
    TextStyle style = text_plain_style(1);
    Canvas canvas;
    canvas_begin(&canvas, &pen->game->display, pen->list, 0);
    text_draw(&canvas, &style, name, WIDTH, &row, color);
    style.align = UI_ALIGN_RIGHT;
    text_draw(&canvas, &style, figure, WIDTH, &row, color);
    canvas_end(&canvas);
    pen->y += FONT_LINE_HEIGHT;
}

static void write_share(Pen *pen, const char *name, uint32_t cycles, uint32_t budget,
                        uint32_t color)
{
    char figure[16];
    unsigned thousandths = cycles / (budget / 1000);
    (void)snprintf(figure, sizeof figure, "%u.%u%%", thousandths / 10, thousandths % 10);
    write_row(pen, name, figure, cycles > budget ? RED : color);
}

static uint8_t graph_height(uint32_t cycles, uint32_t budget)
{
    return (uint8_t)fixed_min_unsigned(cycles / (budget / GRAPH_FULL) + 1, GRAPH_HEIGHT);
}

static void draw_graph(Pen *pen, const ProfilerLoad *history, uint32_t newest)
{
    pen->y += GRAPH_HEIGHT;
    for (uint32_t i = 0; i < PROFILER_HISTORY; i++) {
        ProfilerLoad load = history[(newest + 1 + i) % PROFILER_HISTORY];
        uint32_t x = LEFT + i * COLUMN_WIDTH;
        if (load.cpu != 0) {
            fill(pen->list, x, pen->y - load.gpu, COLUMN_WIDTH, 1, BLUE);
            fill(pen->list, x, pen->y - load.cpu, COLUMN_WIDTH, load.cpu,
                 load.cpu > GRAPH_FULL ? RED : GREEN);
        }
    }
    fill(pen->list, LEFT, pen->y - GRAPH_FULL - 1, WIDTH, 1, GREY);
}

static void write_largest_stages(Pen *pen, const MonitorFrame *frame)
{
    uint32_t cycles[STAGE_COUNT];
    memcpy(cycles, frame->cycles, sizeof cycles);
    for (int row = 0; row < STAGE_ROWS; row++) {
        MonitorStage largest = 0;
        for (MonitorStage stage = 1; stage < STAGE_COUNT; stage++) {
            largest = cycles[stage] > cycles[largest] ? stage : largest;
        }
        write_share(pen, monitor_stage_names[largest], cycles[largest], frame->budget, GREY);
        cycles[largest] = 0;
    }
}

static void draw_times(Pen *pen, Game *game, uint32_t cpu)
{
    const MonitorFrame *frame = &game->profiler.last;
    uint32_t gpu = gpu_drawing_cycles(game->devices->gpu);
    write_share(pen, "CPU", cpu, frame->budget, GREEN);
    write_largest_stages(pen, frame);
    write_share(pen, "GPU", gpu, frame->budget, BLUE);
    game->profiler.history[game->frame % PROFILER_HISTORY] =
        (ProfilerLoad){graph_height(cpu, frame->budget), graph_height(gpu, frame->budget)};
    draw_graph(pen, game->profiler.history, game->frame);
}

void profiler_draw(Game *game, DrawList *list)
{
    const MonitorFrame *frame = &game->profiler.last;
    if (!game->profiler.shown || frame->budget == 0) {
        return;
    }
    MonitorStage stage = profiler_enter(game, STAGE_UNCOUNTED);
    Pen pen = {game, list, TOP};
    char figure[24];
    (void)snprintf(figure, sizeof figure, "%u", (unsigned)frame->triangles_drawn);
    write_row(&pen, "triangles", figure, frame->triangles_dropped > 0 ? RED : WHITE);
    (void)snprintf(figure, sizeof figure, "%u/%u KB", (unsigned)frame->lua_heap / 1024,
                   (unsigned)game->settings.lua_heap / 1024);
    write_row(&pen, "Lua heap", figure, WHITE);
    uint32_t cpu = monitor_busy_cycles(frame);
    if (cpu != 0) {
        draw_times(&pen, game, cpu);
    } else {
        write_row(&pen, "Times:", "in trigon run", GREY);
    }
    fill(list, LEFT - MARGIN, TOP - MARGIN, WIDTH + 2 * MARGIN, pen.y - TOP + 2 * MARGIN, 0);
    profiler_enter(game, stage);
}
