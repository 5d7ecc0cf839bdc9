/* A project that is compiled again, in the background, whenever one of its sources is saved. */
#pragma once

#include "pipeline/pipeline.h"

typedef struct Live Live;

/* Compiles the project. Returns NULL if that fails. */
Live *live_new(const char *folder, Report *report);
void live_free(Live *live);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Live, live_free)

/* The last good build, which only live_poll replaces. */
const Build *live_build(const Live *live);

/* Never waits. If the outcome of compiling has changed since the last call, returns its report,
 * which the caller frees; otherwise NULL. `changed` says whether live_build is now another. */
Report *live_poll(Live *live, bool *changed);
