/* The one EXIF tag that changes how a photo looks. */
#pragma once

#include <glib.h>

/* 1 to 8. It is 1, upright, for a file that is no JPEG or doesn't say. */
guint exif_orientation(const guint8 *file, gsize size);
