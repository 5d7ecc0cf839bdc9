/* Memory-card images on disk: the raw 128 KB that emulators call .mcr or .mcd. */
#pragma once

#include <glib.h>

#include "format/card.h"

/* Free the result with g_free. */
CardImage *card_file_read(const char *path, GError **error);

/* The same, but a newly formatted card where there is no such file. */
CardImage *card_file_read_or_new(const char *path, GError **error);

/* Replaces the file in one step, making its folders. */
gboolean card_file_write(const char *path, const CardImage *image, GError **error);
