#include "player/stats/stats.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "project/files.h"

struct Stats {
    json_int_t frames, frames_late;
    json_int_t triangles_drawn, triangles_dropped;
    json_int_t total_cycles, stage_cycles[STAGE_COUNT], gpu_cycles;
    json_t *loads;
    bool timed;
    FrameStatsGatherer gatherer;
    Profile *profile;
};

Stats *stats_new(bool timed, Profile *profile)
{
    Stats *stats = g_new0(Stats, 1);
    stats->loads = json_array();
    stats->timed = timed;
    stats->profile = profile;
    return stats;
}

void stats_free(Stats *stats)
{
    json_decref(stats->loads);
    g_clear_pointer(&stats->profile, profile_free);
    g_free(stats);
}

static void add_frame(Stats *stats, const MonitorFrame *frame)
{
    stats->frames++;
    stats->triangles_drawn += frame->triangles_drawn;
    stats->triangles_dropped += frame->triangles_dropped;
    stats->total_cycles += monitor_busy_cycles(frame);
    for (MonitorStage stage = 0; stage < STAGE_COUNT; stage++) {
        stats->stage_cycles[stage] += frame->cycles[stage];
    }
}

static void add_load(Stats *stats, const MonitorLoad *load, const char *name, size_t length)
{
    g_autofree char *scene = g_utf8_make_valid(name, (gssize)length);
    json_array_append_new(stats->loads,
                          json_pack("{s:s, s:f, s:I, s:I}", "scene", scene, "seconds",
                                    load->milliseconds / 1000.0, "bytes", (json_int_t)load->bytes,
                                    "seeks", (json_int_t)load->seeks));
}

const FrameStats *stats_add(Stats *stats, const MonitorRecord *record, const void *data)
{
    union {
        MonitorFrame frame;
        MonitorShown shown;
        MonitorLoad load;
    } figures = {0};
    memcpy(&figures, data, MIN(record->size, sizeof figures));
    if (record->kind == MONITOR_FRAME) {
        add_frame(stats, &figures.frame);
    } else if (record->kind == MONITOR_SHOWN) {
        stats->frames_late += figures.shown.late > 0;
        stats->gpu_cycles += figures.shown.gpu_cycles;
    } else if (record->kind == MONITOR_LOAD && record->size >= sizeof figures.load) {
        add_load(stats, &figures.load, (const char *)data + sizeof figures.load,
                 record->size - sizeof figures.load);
    }
    const FrameStats *complete = frame_stats_gather(&stats->gatherer, record, data);
    if (stats->profile != NULL) {
        profile_add_record(stats->profile, record, data);
        if (complete != NULL) {
            profile_add_frame(stats->profile, complete);
        }
    }
    return complete;
}

static json_int_t whole_mean(const Stats *stats, json_int_t sum)
{
    return (sum + stats->frames / 2) / MAX(stats->frames, 1);
}

static json_t *to_json(const Stats *stats)
{
    json_t *root = json_pack("{s:I, s:I, s:f, s:I}", "frames", stats->frames, "frames_late",
                             stats->frames_late, "triangles_drawn",
                             (double)stats->triangles_drawn / (double)MAX(stats->frames, 1),
                             "triangles_dropped", stats->triangles_dropped);
    if (stats->timed) {
        json_t *cycles = json_pack("{s:I, s:I}", "total", whole_mean(stats, stats->total_cycles),
                                   "gpu", whole_mean(stats, stats->gpu_cycles));
        for (MonitorStage stage = 0; stage < STAGE_COUNT; stage++) {
            json_object_set_new(cycles, monitor_stage_names[stage],
                                json_integer(whole_mean(stats, stats->stage_cycles[stage])));
        }
        json_object_set_new(root, "cycles", cycles);
        json_object_set(root, "loads", stats->loads);
    }
    if (stats->profile != NULL) {
        json_object_set_new(root, "profile", profile_to_json(stats->profile));
    }
    return root;
}

char *stats_report(const Stats *stats)
{
    if (stats->profile == NULL) {
        return NULL;
    }
    json_t *root = to_json(stats);
    char *report = profile_report(root);
    json_decref(root);
    return report;
}

gboolean stats_save(const Stats *stats, const char *path, GError **error)
{
    json_t *root = to_json(stats);
    char *json = json_dumps(root, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
    g_autofree char *text = g_strconcat(json, "\n", NULL);
    free(json);
    json_decref(root);
    return files_write_text(path, text, FILES_GENERATED, error);
}
