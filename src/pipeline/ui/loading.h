/* The project's loading screen. */
#pragma once

#include "format/loading.h"
#include "pipeline/content.h"

/* Reports what is wrong with it. */
void loading_describe(LoadingSettings *settings, const Project *project, Report *report);

/* The file of its picture, or NULL if it has none. */
GBytes *loading_picture(const Project *project);
