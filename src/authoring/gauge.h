/* A scene's budgets as a person reads them, each with what costs most. */
#pragma once

#include "pipeline/pipeline.h"

typedef enum GaugeKind {
    GAUGE_RAM,
    GAUGE_VRAM,
    GAUGE_SOUND,
    GAUGE_TRIANGLES,
    GAUGE_SCENE_BUFFER,
    GAUGE_DISC,
    GAUGE_LOAD,
    GAUGE_COUNT,
} GaugeKind;

typedef struct GaugeType {
    const char *name;
    const char *shares; /* a heading for them */
    const char *help;
} GaugeType;

extern const GaugeType gauge_types[GAUGE_COUNT];

typedef struct Gauge {
    char *figure;
    Budget budget; /* with no limit if it has none, or is not known */
} Gauge;

/* `build` is from pipeline_finish, whether that failed or not, and `scene` one of its budgets. */
Gauge gauge_read(const Build *build, const SceneBudgets *scene, GaugeKind kind);
void gauge_clear(Gauge *gauge);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Gauge, gauge_clear)

/* How long the console takes to load it when the drive has not far to seek. */
double gauge_load_seconds(const SceneBudgets *scene);
