#include "authoring/gauge.h"

#include "authoring/facts.h"
#include "format/adpcm.h"
#include "format/file.h"

#define UNKNOWN "Not known until it builds"

/* At double speed. */
enum { SECTORS_PER_SECOND = 150 };

/* Seconds: what each load takes besides its reading, and what the longest seek adds. */
static const double LOAD_OVERHEAD = 0.1;
static const double LONGEST_SEEK = 0.3;

const GaugeType gauge_types[GAUGE_COUNT] = {
    [GAUGE_RAM] =
        {"RAM", "Largest in RAM",
         "The Lua heap, packets, objects, scripts, meshes, collision and animation. To use "
         "less, simplify models, or lower the budgets in Project Settings."},
    [GAUGE_VRAM] =
        {"VRAM", "Largest in VRAM",
         "Textures, palettes and fonts, in what the two screens leave. To use less, lower "
         "a picture's Max Size or Depth."},
    [GAUGE_SOUND] = {"Sound RAM", "Largest in sound RAM",
                     "Resident clips and reverb. To use less, lower a sample rate, or stream long "
                     "sounds as music."},
    [GAUGE_TRIANGLES] = {"Triangles", "Most packet bytes in view",
                         "What is drawn from where the camera starts. The bar is how much of the "
                         "frame's packet buffer that fills."},
    [GAUGE_SCENE_BUFFER] =
        {"Scene buffer", "Largest in the scene's file",
         "The scene's file of objects. To use less, join objects into one model."},
    [GAUGE_DISC] = {"Disc", "Largest on the disc", "The whole game, against a disc of 74 minutes."},
    [GAUGE_LOAD] =
        {"Load time", "Largest to load, unpacked",
         "An estimate from the size of the scene's files. The longer time is with a seek "
         "across the whole disc."},
};

double gauge_load_seconds(const SceneBudgets *scene)
{
    return LOAD_OVERHEAD + (double)scene->disc_bytes / (SECTORS_PER_SECOND * FILE_SECTOR);
}

/* With `assets`, only those that are one of them. */
static void take_shares(Budget *into, const Budget *from, const Assets *assets)
{
    for (guint i = 0; i < from->shares->len; i++) {
        const BudgetShare *share = &g_array_index(from->shares, BudgetShare, i);
        if (assets == NULL || g_hash_table_contains(assets->by_path, share->name)) {
            budget_share(into, share->name, share->bytes);
        }
    }
}

static void read_disc(Budget *budget, const Build *build)
{
    const Project *project = build->project;
    budget->used = (guint64)disc_sector_count(build->disc) * FILE_SECTOR;
    budget->limit = (guint64)DISC_CAPACITY * FILE_SECTOR;
    guint64 named = 0;
    for (guint i = 0; i < build->budgets->len; i++) {
        const SceneBudgets *scene = build->budgets->pdata[i];
        budget_share(budget, scene->path, scene->disc_bytes);
        named += scene->disc_bytes;
    }
    for (guint i = 0; i < project->assets->list->len; i++) {
        const Asset *asset = project->assets->list->pdata[i];
        if (project_is_track(asset)) {
            GBytes *sound = project_content(project, asset)->sound;
            guint64 bytes = g_bytes_get_size(sound) / sizeof(XaSound) * FILE_SECTOR;
            budget_share(budget, asset->path, bytes);
            named += bytes;
        }
    }
    budget_share(budget, "the engine, and gaps between music's sectors", budget->used - named);
}

static char *figure_of(const Budget *budget)
{
    g_autofree char *used = facts_size(budget->used);
    g_autofree char *limit = facts_size(budget->limit);
    return budget->limit > 0 ? g_strdup_printf("%s of %s", used, limit) : g_strdup(UNKNOWN);
}

Gauge gauge_read(const Build *build, const SceneBudgets *scene, GaugeKind kind)
{
    static const BudgetKind sources[] = {
        [GAUGE_RAM] = BUDGET_RAM,
        [GAUGE_VRAM] = BUDGET_VRAM,
        [GAUGE_SOUND] = BUDGET_SOUND,
        [GAUGE_TRIANGLES] = BUDGET_PACKETS,
        [GAUGE_SCENE_BUFFER] = BUDGET_SCENE_BUFFER,
    };
    Gauge gauge = {.budget = budget_new()};
    if (kind < G_N_ELEMENTS(sources)) {
        const Budget *source = &scene->budgets[sources[kind]];
        gauge.budget.used = source->used;
        gauge.budget.limit = source->limit;
        take_shares(&gauge.budget, source, NULL);
    } else if (kind == GAUGE_DISC && build->has_disc) {
        read_disc(&gauge.budget, build);
    }
    for (GaugeKind each = GAUGE_RAM; kind == GAUGE_LOAD && each <= GAUGE_SOUND; each++) {
        take_shares(&gauge.budget, &scene->budgets[sources[each]], build->project->assets);
    }
    g_autofree char *triangles = facts_count(scene->triangles_in_view);
    if (kind == GAUGE_TRIANGLES && gauge.budget.limit > 0) {
        gauge.figure = g_strdup_printf("%s in view", triangles);
    } else if (kind == GAUGE_LOAD && build->has_disc) {
        gauge.figure = g_strdup_printf("%.1f to %.1f s", gauge_load_seconds(scene),
                                       gauge_load_seconds(scene) + LONGEST_SEEK);
    } else {
        gauge.figure = figure_of(&gauge.budget);
    }
    return gauge;
}

void gauge_clear(Gauge *gauge)
{
    g_free(gauge->figure);
    g_array_unref(gauge->budget.shares);
}
