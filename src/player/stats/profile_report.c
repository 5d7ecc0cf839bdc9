#include <glib.h>

#include "player/stats/profile.h"

enum { MOST_ROWS = 15 };

typedef struct Page {
    GString *text;
    double budget;
} Page;

static json_int_t figure(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static double percent(const Page *page, json_int_t cycles)
{
    return 100.0 * (double)cycles / page->budget;
}

static void write_row(Page *page, json_int_t cycles, const char *name)
{
    g_string_append_printf(page->text, "%10lld %6.1f%%  %s\n", (long long)cycles,
                           percent(page, cycles), name);
}

static char *row_name(const json_t *row)
{
    const char *name = json_string_value(json_object_get(row, "name"));
    const char *file = json_string_value(json_object_get(row, "file"));
    return file == NULL
               ? g_strdup(name)
               : g_strchomp(g_strdup_printf("%s:%d: %s", file, (int)figure(row, "line"), name));
}

static void write_rows(Page *page, const char *heading, const json_t *rows)
{
    size_t count = json_array_size(rows);
    if (count > 0) {
        g_string_append_printf(page->text, "\n%s\n", heading);
    }
    json_int_t rest = 0;
    for (size_t i = 0; i < count; i++) {
        const json_t *row = json_array_get(rows, i);
        if (i < MOST_ROWS) {
            g_autofree char *name = row_name(row);
            write_row(page, figure(row, "cycles"), name);
        } else {
            rest += figure(row, "cycles");
        }
    }
    if (count > MOST_ROWS) {
        g_autofree char *name = g_strdup_printf("%zu more, which --stats lists", count - MOST_ROWS);
        write_row(page, rest, name);
    }
}

static void write_stages(Page *page, const json_t *cycles)
{
    g_string_append(page->text, "\nCycles of the mean frame\n");
    write_row(page, figure(cycles, "total"), "CPU");
    for (MonitorStage stage = 0; stage < STAGE_COUNT; stage++) {
        g_autofree char *name = g_strconcat("  ", monitor_stage_names[stage], NULL);
        write_row(page, figure(cycles, monitor_stage_names[stage]), name);
    }
    write_row(page, figure(cycles, "gpu"), "GPU, at the same time");
}

static void write_worst_frame(Page *page, const json_t *frame)
{
    const json_t *cycles = json_object_get(frame, "cycles");
    const char *largest = monitor_stage_names[0];
    for (MonitorStage stage = 1; stage < STAGE_COUNT; stage++) {
        const char *name = monitor_stage_names[stage];
        largest = figure(cycles, name) > figure(cycles, largest) ? name : largest;
    }
    g_string_append_printf(page->text, "%10d %6.1f%% %6.1f%% %9d  %-4s  %s %.1f%%",
                           (int)figure(frame, "frame"), percent(page, figure(cycles, "total")),
                           percent(page, figure(cycles, "gpu")),
                           (int)figure(frame, "triangles_drawn"),
                           json_is_true(json_object_get(frame, "late")) ? "late" : "", largest,
                           percent(page, figure(cycles, largest)));
    const json_t *function = json_array_get(json_object_get(frame, "functions"), 0);
    if (function != NULL && largest == monitor_stage_names[STAGE_SCRIPT]) {
        g_autofree char *name = row_name(function);
        g_string_append_printf(page->text, ", led by %s", name);
    }
    g_string_append_c(page->text, '\n');
}

char *profile_report(const json_t *stats)
{
    const json_t *profile = json_object_get(stats, "profile");
    Page page = {g_string_new(""), (double)figure(profile, "budget")};
    if (page.budget == 0) {
        g_string_append(page.text, "No profile: no frame reached the screen.\n");
        return g_string_free(page.text, FALSE);
    }
    g_string_append_printf(page.text,
                           "Profile of %lld frames, %lld of them late. 100%% is one frame's time: "
                           "%.0f cycles.\nThe Lua heap held at most %d KB.\n",
                           (long long)figure(stats, "frames"),
                           (long long)figure(stats, "frames_late"), page.budget,
                           (int)(figure(profile, "lua_heap_peak") / 1024));
    write_stages(&page, json_object_get(stats, "cycles"));
    write_rows(&page, "Lua functions, each with its calls into the engine and the libraries",
               json_object_get(profile, "functions"));
    write_rows(&page, "Those calls", json_object_get(profile, "calls"));
    g_string_append(page.text, "\nWorst frames\n"
                               "     frame     CPU     GPU triangles        largest stage\n");
    const json_t *worst = json_object_get(profile, "worst_frames");
    for (size_t i = 0; i < json_array_size(worst); i++) {
        write_worst_frame(&page, json_array_get(worst, i));
    }
    return g_string_free(page.text, FALSE);
}
