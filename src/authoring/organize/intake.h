/* Copies files and folders into a project. A model brings the textures and buffers that it names.
 *
 * Each copy appears whole, so a build never reads half of one. */
#pragma once

#include "project/report.h"

typedef enum IntakeClash {
    INTAKE_KEEP_BOTH, /* the copy gets a number */
    INTAKE_REPLACE,   /* the old file goes to the trash, and leaves its GUID and settings */
} IntakeClash;

/* Where a source would go, from the project's folder. */
char *intake_destination(const char *folder, const char *source);

/* `sources` are the system's paths. Returns where those that were copied lie now, and reports the
 * rest. Every file and folder that is new goes into `added`. It may run on any thread. */
GStrv intake_copy(const char *project, const char *folder, const char *const *sources,
                  IntakeClash clash, GStrvBuilder *added, Report *report);
