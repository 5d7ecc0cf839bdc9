/* A bar for each of the console's last frames, by what the CPU spent it on, and a line for the GPU.
 */
#include "device/clock.h"
#include "editor/game/view.h"
#include "editor/widgets.h"

enum {
    FRAMES = 100,
    WIDTH = 2 * FRAMES,
    /* The figures are the means of this many frames, and are renewed half as often. */
    AVERAGED = 20,
    ROW_CPU = STAGE_COUNT,
    ROW_GPU,
    ROW_COUNT,
};

static const double cycles_per_millisecond = CLOCK_CYCLES_PER_SECOND / 1000.0;

/* Of the budget, up to the top of the graph. */
static const double headroom = 1.5;

static const struct {
    const char *name;
    guint32 color;
} rows[ROW_COUNT] = {
    [STAGE_SCRIPT] = {"Scripts", 0x3F8FF5},   [STAGE_COLLECTOR] = {"Collector", 0x8FC1FF},
    [STAGE_PHYSICS] = {"Physics", 0x4FC46B},  [STAGE_ANIMATION] = {"Animation", 0xB07CF0},
    [STAGE_EFFECTS] = {"Effects", 0xF07CC0},  [STAGE_UI] = {"UI", 0x3CC8C8},
    [STAGE_AUDIO] = {"Audio", 0xE8D04A},      [STAGE_SAVE] = {"Saving", 0x9A9A9A},
    [STAGE_RENDER] = {"Rendering", 0xF0923C}, [ROW_CPU] = {"CPU", 0},
    [ROW_GPU] = {"GPU, the white line", 0},
};

struct Graph {
    GtkWidget *widget, *easel;
    GtkLabel *values[ROW_COUNT], *budget, *late;
    FrameStats frames[FRAMES];
    guint count, late_count;
};

static const FrameStats *frame_before(const Graph *graph, guint age)
{
    return &graph->frames[(graph->count - 1 - age) % FRAMES];
}

static double cycles_of(const FrameStats *frame, int row)
{
    return row == ROW_GPU   ? frame->shown.gpu_cycles
           : row == ROW_CPU ? monitor_busy_cycles(&frame->built)
                            : frame->built.cycles[row];
}

static void block(GtkSnapshot *snapshot, graphene_rect_t rect, guint32 color, double opacity)
{
    easel_fill(snapshot, rect, 0, easel_color(color, opacity));
}

static void paint(void *user, GtkSnapshot *snapshot, int width, int height)
{
    const Graph *graph = user;
    easel_fill(snapshot, easel_rect(0, 0, width, height), 4, easel_color(0x17171A, 1));
    for (guint age = 0; age < MIN(graph->count, FRAMES); age++) {
        const FrameStats *frame = frame_before(graph, age);
        double x = width - 2.0 * (age + 1);
        double scale = height / headroom / MAX(frame->built.budget, 1);
        block(snapshot, easel_rect(x, 0, 2, frame->shown.late > 0 ? height : 0), 0xF0505A, 0.35);
        double sum = 0;
        for (int stage = 0; stage < STAGE_COUNT; stage++) {
            double bottom = round(sum * scale);
            sum += cycles_of(frame, stage);
            double top = round(sum * scale);
            block(snapshot, easel_rect(x, height - top, 2, top - bottom), rows[stage].color, 1);
        }
        block(snapshot, easel_rect(x, height - 1 - round(cycles_of(frame, ROW_GPU) * scale), 2, 2),
              0xFFFFFF, 1);
    }
    block(snapshot, easel_rect(0, round(height - height / headroom), width, 1), 0xF0505A, 1);
}

static void show_figures(const Graph *graph)
{
    guint count = MIN(graph->count, AVERAGED);
    for (int row = 0; row < ROW_COUNT; row++) {
        double sum = 0;
        for (guint age = 0; age < count; age++) {
            sum += cycles_of(frame_before(graph, age), row);
        }
        g_autofree char *text =
            g_strdup_printf("%.1f ms", sum / MAX(count, 1) / cycles_per_millisecond);
        gtk_label_set_text(graph->values[row], text);
    }
    g_autofree char *budget = g_strdup_printf(
        "of %.1f ms",
        count > 0 ? frame_before(graph, 0)->built.budget / cycles_per_millisecond : 0);
    g_autofree char *late = g_strdup_printf("%u", graph->late_count);
    gtk_label_set_text(graph->budget, count > 0 ? budget : "");
    gtk_label_set_text(graph->late, late);
}

/* Returns the label of its value. */
static GtkLabel *add_row(GtkBox *box, const char *name, guint32 color, const char *style)
{
    GtkBox *row = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    if (color != 0) {
        g_autofree char *dot = g_strdup_printf("<span color='#%06X'>●</span>", color);
        gtk_box_append(row, g_object_new(GTK_TYPE_LABEL, "use-markup", TRUE, "label", dot, NULL));
    }
    gtk_box_append(row, widgets_label(name, style));
    GtkLabel *value = g_object_new(GTK_TYPE_LABEL, "hexpand", TRUE, "xalign", 1.0, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(value), "numeric");
    gtk_box_append(row, GTK_WIDGET(value));
    gtk_box_append(box, GTK_WIDGET(row));
    return value;
}

Graph *graph_new(void)
{
    Graph *graph = g_new0(Graph, 1);
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 3));
    gtk_widget_add_css_class(GTK_WIDGET(box), "frame-times");
    graph->budget = add_row(box, "Frame Time", 0, "heading");
    graph->easel = easel_new("frame-graph", "Frame times", paint, graph);
    g_object_set(graph->easel, "width-request", WIDTH, "height-request", 108, "vexpand", FALSE,
                 "focusable", FALSE, "margin-top", 3, "margin-bottom", 5, "tooltip-text",
                 "The CPU and the GPU work at the same time. Each must stay under the red line.",
                 NULL);
    gtk_box_append(box, graph->easel);
    for (int i = 0; i < ROW_COUNT; i++) {
        int row = (i + ROW_CPU) % ROW_COUNT;
        graph->values[row] = add_row(box, rows[row].name, rows[row].color, NULL);
        if (row == ROW_GPU) {
            graph->late = add_row(box, "Late frames", 0, NULL);
            gtk_box_append(box, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
        }
    }
    gtk_widget_set_name(GTK_WIDGET(graph->values[ROW_CPU]), "cpu-time");
    graph->widget = widgets_scroller(GTK_WIDGET(box));
    gtk_widget_set_hexpand(graph->widget, FALSE);
    g_object_set_data_full(G_OBJECT(graph->widget), "graph", graph, g_free);
    return graph;
}

GtkWidget *graph_widget(const Graph *graph)
{
    return graph->widget;
}

void graph_clear(Graph *graph)
{
    graph->count = graph->late_count = 0;
    show_figures(graph);
}

void graph_add(Graph *graph, const GArray *figures)
{
    for (guint i = 0; i < figures->len && gtk_widget_get_visible(graph->widget); i++) {
        const FrameStats *frame = &g_array_index(figures, FrameStats, i);
        graph->frames[graph->count++ % FRAMES] = *frame;
        graph->late_count += frame->shown.late > 0;
        if (graph->count % (AVERAGED / 2) == 0) {
            show_figures(graph);
        }
        gtk_widget_queue_draw(graph->easel);
    }
}
