/* From a project's folder to a disc.
 *
 * Compiling imports what has changed, checks everything, and leaves the disc in memory, which is
 * all that Play Mode needs. Packaging writes that disc to Build/. Nothing of the last good build is
 * touched until the whole of the new one is written. */
#pragma once

#include "disc/disc.h"
#include "pipeline/budget.h"
#include "project/report.h"
#include "project/settings.h"

typedef struct Build {
    char *folder; /* the project's */
    ProjectSettings *settings;
    Disc *disc;
    GPtrArray *budgets;     /* a SceneBudgets for each scene */
    guint assets, imported; /* in all, and by this build */
    char *cue;              /* the path of the cue sheet that packaging writes */
    char *fingerprint;      /* of all that packaging writes */
} Build;

/* Returns NULL after reporting all that is wrong. It may run on any thread. */
Build *pipeline_compile(const char *folder, Report *report);

/* Does nothing if Build/ holds this very build already. */
gboolean pipeline_package(const Build *build, Report *report);

void build_free(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_free)
