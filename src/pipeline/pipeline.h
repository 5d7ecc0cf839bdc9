/* From a project's folder to a disc.
 *
 * Compiling imports what has changed, checks everything, and leaves the disc in memory, which is
 * all that Play Mode needs. Packaging writes that disc to Build/. Nothing of the last good build is
 * touched until the whole of the new one is written. */
#pragma once

#include "disc/disc.h"
#include "pipeline/budget.h"
#include "pipeline/content.h"
#include "project/report.h"
#include "project/settings.h"

typedef struct Build {
    char *folder; /* the project's */
    ProjectSettings *settings;
    Project *project; /* and its Assets; NULL from pipeline_compile */
    Disc *disc;
    gboolean has_disc;       /* it has been laid out, without an error */
    GPtrArray *budgets;      /* a SceneBudgets for each scene */
    guint assets, imported;  /* in all, and by this build */
    char *cue;               /* the path of the cue sheet that packaging writes */
    char *fingerprint;       /* of all that packaging writes */
    char *music_fingerprint; /* of its files of music */
} Build;

/* Returns NULL after reporting all that is wrong. It may run on any thread. */
Build *pipeline_compile(const char *folder, Report *report);

/* The same in two halves, for an editor, which has use for a build that failed. The first reads
 * and imports, and gives NULL only if it cannot read project.json. `drafts`, from paths to GBytes,
 * stand in for JSON files, and may be NULL. The second only reads the settings and the project, so
 * other threads may read those meanwhile; it returns whether there is a disc. */
Build *pipeline_load(const char *folder, GHashTable *drafts, Report *report);
gboolean pipeline_finish(Build *build, Report *report);

/* Does nothing if Build/ holds this very build already. */
gboolean pipeline_package(const Build *build, Report *report);

/* On any thread. */
Build *build_ref(Build *build);
void build_unref(Build *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Build, build_unref)
