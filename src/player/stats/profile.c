#include "player/stats/profile.h"

#include <glib.h>
#include <string.h>

enum { WORST_FRAMES = 5, FUNCTIONS_OF_A_FRAME = 3 };

/* A tally maps a name to its number of samples. */
typedef enum TallyKind { TALLY_FUNCTIONS, TALLY_CALLS, TALLY_ADDRESSES, TALLY_COUNT } TallyKind;

typedef struct WorstFrame {
    FrameStats figures;
    GHashTable *functions;
} WorstFrame;

struct Profile {
    char *project;
    GHashTable *names; /* by address */
    GHashTable *in_flight[FRAMES_IN_FLIGHT][TALLY_COUNT], *total[TALLY_COUNT];
    uint64_t busy_cycles, samples;
    uint32_t frames, budget, lua_heap_peak;
    WorstFrame worst[WORST_FRAMES]; /* from the slowest down */
};

static GHashTable *tally_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

static guint tally_get(GHashTable *tally, const char *name)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(tally, name));
}

/* Takes `name`. */
static void tally_add(GHashTable *tally, char *name, guint count)
{
    g_hash_table_insert(tally, name, GUINT_TO_POINTER(tally_get(tally, name) + count));
}

static void add_entry(void *name, void *count, void *tally)
{
    tally_add(tally, g_strdup(name), GPOINTER_TO_UINT(count));
}

static void count_entry(G_GNUC_UNUSED void *name, void *count, void *sum)
{
    *(uint64_t *)sum += GPOINTER_TO_UINT(count);
}

static int compare_counts(const void *a, const void *b, void *tally)
{
    int more = (int)tally_get(tally, b) - (int)tally_get(tally, a);
    return more != 0 ? more : strcmp(a, b);
}

Profile *profile_new(const char *project)
{
    Profile *profile = g_new0(Profile, 1);
    profile->project = g_strdup(project);
    profile->names = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (TallyKind kind = 0; kind < TALLY_COUNT; kind++) {
        profile->total[kind] = tally_new();
        for (size_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
            profile->in_flight[i][kind] = tally_new();
        }
    }
    return profile;
}

void profile_free(Profile *profile)
{
    for (TallyKind kind = 0; kind < TALLY_COUNT; kind++) {
        g_hash_table_unref(profile->total[kind]);
        for (size_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
            g_hash_table_unref(profile->in_flight[i][kind]);
        }
    }
    for (size_t i = 0; i < WORST_FRAMES; i++) {
        g_clear_pointer(&profile->worst[i].functions, g_hash_table_unref);
    }
    g_hash_table_unref(profile->names);
    g_free(profile->project);
    g_free(profile);
}

static void add_sample(Profile *profile, const MonitorSample *sample)
{
    GHashTable **tallies = profile->in_flight[sample->frame % FRAMES_IN_FLIGHT];
    const char *script = g_hash_table_lookup(profile->names, GUINT_TO_POINTER(sample->script));
    const char *callee = g_hash_table_lookup(profile->names, GUINT_TO_POINTER(sample->callee));
    tally_add(tallies[TALLY_ADDRESSES], g_strdup_printf("%08x", sample->address), 1);
    if (script == NULL) {
        return;
    }
    tally_add(tallies[TALLY_FUNCTIONS], g_strdup_printf("%s:%u", script, sample->line), 1);
    if (sample->callee != 0) {
        tally_add(tallies[TALLY_CALLS],
                  g_strdup(callee != NULL ? callee : "(unnamed, such as iterators)"), 1);
    }
}

void profile_add_record(Profile *profile, const MonitorRecord *record, const void *data)
{
    MonitorSample sample;
    uint32_t address = 0;
    if (record->kind == MONITOR_SAMPLE && record->size == sizeof sample) {
        memcpy(&sample, data, sizeof sample);
        add_sample(profile, &sample);
    } else if (record->kind == MONITOR_NAME && record->size >= sizeof address) {
        memcpy(&address, data, sizeof address);
        g_hash_table_insert(profile->names, GUINT_TO_POINTER(address),
                            g_utf8_make_valid((const char *)data + sizeof address,
                                              (gssize)(record->size - sizeof address)));
    }
}

/* A frame takes as long as the slower of the two processors. */
static uint32_t duration(const FrameStats *figures)
{
    return MAX(monitor_busy_cycles(&figures->built), figures->shown.gpu_cycles);
}

static void rank_frame(Profile *profile, const FrameStats *figures, GHashTable *functions)
{
    WorstFrame *place = &profile->worst[WORST_FRAMES - 1];
    if (duration(figures) <= duration(&place->figures)) {
        return;
    }
    g_clear_pointer(&place->functions, g_hash_table_unref);
    for (; place > profile->worst && duration(figures) > duration(&place[-1].figures); place--) {
        place[0] = place[-1];
    }
    *place = (WorstFrame){*figures, tally_new()};
    g_hash_table_foreach(functions, add_entry, place->functions);
}

void profile_add_frame(Profile *profile, const FrameStats *figures)
{
    GHashTable **tallies = profile->in_flight[figures->frame % FRAMES_IN_FLIGHT];
    profile->frames++;
    profile->busy_cycles += monitor_busy_cycles(&figures->built);
    g_hash_table_foreach(tallies[TALLY_ADDRESSES], count_entry, &profile->samples);
    profile->budget = figures->built.budget;
    profile->lua_heap_peak = MAX(profile->lua_heap_peak, figures->built.lua_heap);
    rank_frame(profile, figures, tallies[TALLY_FUNCTIONS]);
    for (TallyKind kind = 0; kind < TALLY_COUNT; kind++) {
        g_hash_table_foreach(tallies[kind], add_entry, profile->total[kind]);
        g_hash_table_remove_all(tallies[kind]);
    }
}

/* Bytecode keeps no names of functions, so they are read from the line that defines them. */
static char *function_name(const Profile *profile, const char *file, guint line)
{
    if (line == 0) {
        return g_strdup("(the file itself)");
    }
    g_autofree char *path =
        profile->project != NULL ? g_build_filename(profile->project, file, NULL) : NULL;
    g_autofree char *source = NULL;
    if (path == NULL || !g_file_get_contents(path, &source, NULL, NULL)) {
        return g_strdup("");
    }
    g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", source, G_REGEX_RAW, 0);
    g_autoptr(GRegex) definition = g_regex_new(
        "(?|\\bfunction\\s+([\\w.:]+)|([\\w.]+)\\s*=\\s*function\\b)", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return line <= g_strv_length(lines) && g_regex_match(definition, lines[line - 1], 0, &match)
               ? g_match_info_fetch(match, 1)
               : g_strdup("");
}

static json_t *function_to_json(const Profile *profile, const char *place)
{
    const char *colon = strrchr(place, ':');
    g_autofree char *file = g_strndup(place, (gsize)(colon - place));
    guint line = (guint)g_ascii_strtoull(colon + 1, NULL, 10);
    g_autofree char *name = function_name(profile, file, line);
    return json_pack("{s:s, s:s, s:i}", "name", name, "file", file, "line", (int)MAX(line, 1));
}

/* The `most` costliest, each with its mean cycles over `frames`. */
static json_t *tally_to_json(const Profile *profile, GHashTable *tally, TallyKind kind,
                             uint32_t frames, size_t most)
{
    json_t *rows = json_array();
    g_autoptr(GList) names =
        g_list_sort_with_data(g_hash_table_get_keys(tally), compare_counts, tally);
    for (const GList *name = names; name != NULL && json_array_size(rows) < most;
         name = name->next) {
        json_t *row = kind == TALLY_FUNCTIONS ? function_to_json(profile, name->data)
                                              : json_pack("{s:s}", "name", name->data);
        uint64_t cycles = tally_get(tally, name->data) * profile->busy_cycles / profile->samples;
        json_object_set_new(row, "cycles", json_integer((json_int_t)(cycles / frames)));
        json_array_append_new(rows, row);
    }
    return rows;
}

static json_t *worst_frame_to_json(const Profile *profile, const WorstFrame *worst)
{
    const FrameStats *figures = &worst->figures;
    json_t *cycles =
        json_pack("{s:I, s:I}", "total", (json_int_t)monitor_busy_cycles(&figures->built), "gpu",
                  (json_int_t)figures->shown.gpu_cycles);
    for (MonitorStage stage = 0; stage < STAGE_COUNT; stage++) {
        json_object_set_new(cycles, monitor_stage_names[stage],
                            json_integer(figures->built.cycles[stage]));
    }
    return json_pack(
        "{s:I, s:b, s:I, s:o, s:o}", "frame", (json_int_t)figures->frame, "late",
        duration(figures) > figures->built.budget, "triangles_drawn",
        (json_int_t)figures->built.triangles_drawn, "cycles", cycles, "functions",
        tally_to_json(profile, worst->functions, TALLY_FUNCTIONS, 1, FUNCTIONS_OF_A_FRAME));
}

json_t *profile_to_json(const Profile *profile)
{
    static const char *const keys[TALLY_COUNT] = {"functions", "calls", "addresses"};
    json_t *worst = json_array();
    for (size_t i = 0; i < WORST_FRAMES && profile->worst[i].functions != NULL; i++) {
        json_array_append_new(worst, worst_frame_to_json(profile, &profile->worst[i]));
    }
    json_t *root =
        json_pack("{s:I, s:I, s:o}", "budget", (json_int_t)profile->budget, "lua_heap_peak",
                  (json_int_t)profile->lua_heap_peak, "worst_frames", worst);
    for (TallyKind kind = 0; kind < TALLY_COUNT; kind++) {
        json_object_set_new(
            root, keys[kind],
            tally_to_json(profile, profile->total[kind], kind, profile->frames, SIZE_MAX));
    }
    return root;
}
