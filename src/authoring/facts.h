/* What an imported asset has become, and what it costs, in words. */
#pragma once

#include "pipeline/content.h"
#include "pipeline/graphics/graphics.h"

/* Names and values in turn; none if the asset is broken. A model is compiled to learn its size, so
 * this may take long, and run on any thread. */
GPtrArray *facts_of(const Project *project, const Asset *asset, GraphicsCache *cache);

/* Such as "12,345". */
char *facts_count(guint64 count);

/* Such as "12.1 KB", of 1,024 bytes. */
char *facts_size(guint64 bytes);

/* Of a resident clip, or of a track. */
double facts_seconds(GBytes *sound, gboolean streaming);
