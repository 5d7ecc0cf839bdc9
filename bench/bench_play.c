/* How fast Play Mode runs a project, starts, and shows what is saved. It works on a copy of the
 * example, or of the project that is named. */
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdio.h>
#include <time.h>

#include "player/play/live_project.h"
#include "player/play/play.h"
#include "project/files.h"
#include "support/bench.h"

enum { FRAMES = 900, TRIES = 5, PATIENCE = 10 * G_USEC_PER_SEC };

typedef struct Bench {
    const char *project;
    Assets *assets;
    LiveProject *live;
    Machine *machine;
    bool paced;
    uint64_t samples;
    uint32_t loaded_for, shown; /* game frames */
} Bench;

static void print_times(const char *title, double seconds[TRIES], double required)
{
    double median = bench_median(seconds, TRIES);
    printf("play: %s: median %.2f s, worst %.2f s (required: under %.1f)\n", title, median,
           seconds[TRIES - 1], required);
}

static void time_start(const Bench *bench)
{
    double times[TRIES];
    for (int i = 0; i < TRIES; i++) {
        g_auto(BenchRun) run =
            bench_trigon("play", bench->project, "--headless", "--frames", "1", NULL);
        times[i] = run.seconds;
    }
    print_times("start, one frame and exit, with nothing changed", times, 0.3);
}

static void on_record(void *user, const MonitorRecord *record, G_GNUC_UNUSED const void *data)
{
    Bench *bench = user;
    test_require(record->kind != MONITOR_FATAL && record->kind != MONITOR_ERROR,
                 "play without errors");
    bench->loaded_for = record->kind == MONITOR_LOAD ? record->frame : bench->loaded_for;
    bench->shown = record->kind == MONITOR_SHOWN ? record->frame : bench->shown;
}

/* Sleeping for the whole of each video frame is a little slower than the game's own rate. */
static void on_sound(void *user, G_GNUC_UNUSED const int16_t *samples, size_t pairs)
{
    Bench *bench = user;
    bench->samples += pairs;
    if (bench->paced) {
        g_usleep(pairs * G_USEC_PER_SEC / MACHINE_SAMPLE_RATE);
    }
}

static void step(Bench *bench)
{
    bench->machine->type->step(bench->machine, &(MachineOutput){on_record, on_sound, bench}, NULL);
}

static Disc *newer_disc(void *user)
{
    Bench *bench = user;
    bool changed = false;
    g_autoptr(Report) report = live_project_poll(bench->live, &changed);
    test_require(report == NULL || !report_failed(report), "compile the changed project");
    return changed ? live_project_build(bench->live)->disc : NULL;
}

static void time_frames(Bench *bench)
{
    clock_t start = clock();
    while (bench->shown < FRAMES) {
        step(bench);
    }
    double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
    printf("play: %d frames: %.2f ms of CPU time each, %.1f times real time (required: 10)\n",
           FRAMES, seconds * 1000 / FRAMES, (double)bench->samples / MACHINE_SAMPLE_RATE / seconds);
}

/* Each makes a change that differs for each `round`. */
typedef void Edit(const char *path, int round);

static void edit_script(const char *path, int round)
{
    g_autoptr(GBytes) old = files_read(path, NULL);
    g_autofree char *text =
        g_strdup_printf("local _ = %d %s", round, (const char *)g_bytes_get_data(old, NULL));
    files_write_text(path, text, FILES_GENERATED, NULL);
}

static void edit_picture(const char *path, G_GNUC_UNUSED int round)
{
    int width = 0;
    int height = 0;
    uint8_t *pixels = stbi_load(path, &width, &height, NULL, 4);
    for (int i = 0; i < width * height; i++) {
        pixels[4 * i] ^= 0x40;
    }
    stbi_write_png(path, width, height, 4, pixels, 0);
    stbi_image_free(pixels);
}

static void set_member(const char *path, const char *key, json_t *value)
{
    json_t *root = json_load_file(path, 0, NULL);
    json_object_set_new(root, key, value);
    json_dump_file(root, path, 0);
    json_decref(root);
}

/* A new scale has the model imported again, whatever its format. */
static void edit_model(const char *path, int round)
{
    g_autofree char *meta = g_strconcat(path, ".meta", NULL);
    set_member(meta, "settings", json_pack("{s:f}", "scale", 1.01 + round / 100.0));
}

static void edit_scene(const char *path, int round)
{
    set_member(path, "background", json_pack("[f, f, f]", round / 10.0, 0.5, 0.5));
}

static const char *largest_source(const Bench *bench, const char *pattern)
{
    const char *largest = NULL;
    gsize most = 0;
    for (guint i = 0; i < bench->assets->files->len; i++) {
        const char *name = bench->assets->files->pdata[i];
        g_autofree char *path = g_build_filename(bench->project, name, NULL);
        if (g_regex_match_simple(pattern, path, 0, 0) && files_facts(path).size > most) {
            largest = name;
            most = files_facts(path).size;
        }
    }
    test_require(largest != NULL, "find a source of each kind");
    return largest;
}

static void time_reload(Bench *bench, const char *pattern, Edit *edit)
{
    const char *name = largest_source(bench, pattern);
    g_autofree char *path = g_build_filename(bench->project, name, NULL);
    double times[TRIES];
    for (int round = 0; round < TRIES; round++) {
        edit(path, round);
        gint64 start = g_get_monotonic_time();
        bench->loaded_for = UINT32_MAX;
        while (bench->shown < bench->loaded_for) {
            step(bench);
            test_require(g_get_monotonic_time() - start < PATIENCE, "see the change");
        }
        times[round] = (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC;
    }
    g_autofree char *title = g_strdup_printf("from saving %s to seeing it", name);
    print_times(title, times, 0.5);
}

int main(int count, char **words)
{
    static CardImage cards[CARD_SLOTS];
    const char *project = test_copy_project(count > 1 ? words[1] : TEST_EXAMPLE);
    g_autoptr(Report) report = report_new(NULL, NULL);
    g_autoptr(Assets) assets = assets_scan(project, report);
    Bench bench = {.project = project, .assets = assets};
    bench.live = live_project_new(project, report);
    test_require(bench.live != NULL, "compile the project");
    card_image_format(&cards[0]);
    bench.machine = play_new(&(PlaySetup){.disc = live_project_build(bench.live)->disc,
                                          .cards = {&cards[0], &cards[1]},
                                          .newer_disc = newer_disc,
                                          .user = &bench});
    Controls controls = controls_at_power_on();
    bench.machine->type->set_controls(bench.machine, &controls);

    time_start(&bench);
    time_frames(&bench);
    bench.paced = true;
    time_reload(&bench, "\\.lua$", edit_script);
    time_reload(&bench, "\\.(obj|glb|gltf|fbx)$", edit_model);
    time_reload(&bench, "\\.png$", edit_picture);
    time_reload(&bench, "\\.scene$", edit_scene);

    machine_free(bench.machine);
    live_project_free(bench.live);
    return 0;
}
