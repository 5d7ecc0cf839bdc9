/* A scene file being written. */
#pragma once

#include <glib.h>

#include "format/file.h"

/* Starts with `header_size` zeros. */
GByteArray *blob_new(gsize header_size);

/* Appends a word-aligned array. */
FileTable blob_add(GByteArray *blob, const void *items, gsize count, gsize item_size);

/* Appends a terminated string, and returns its offset. */
uint32_t blob_add_text(GByteArray *blob, const char *text);

/* Writes `header` at the start, seals the file and frees the blob. */
GBytes *blob_finish(GByteArray *blob, FileKind kind, const void *header, gsize header_size);
