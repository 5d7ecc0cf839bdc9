/* A project that is compiled again, in the background, whenever one of its sources is saved. */
#pragma once

#include "pipeline/pipeline.h"

typedef struct LiveProject LiveProject;

/* Compiles the project. Returns NULL if that fails. */
LiveProject *live_project_new(const char *folder, Report *report);
void live_project_free(LiveProject *live);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LiveProject, live_project_free)

/* The last good build, which only live_project_poll replaces. */
const Build *live_project_build(const LiveProject *live);

/* Never waits. If the outcome of compiling has changed since the last call, returns its report,
 * which the caller frees; otherwise NULL. `changed` says whether live_project_build is now another.
 */
Report *live_project_poll(LiveProject *live, bool *changed);
