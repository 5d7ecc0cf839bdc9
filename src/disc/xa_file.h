/* One track as a file of its own, for other tools. */
#pragma once

#include <glib.h>

/* Wraps what sound_import made of a streaming sound in whole 2,352-byte sectors. */
GBytes *xa_file_wrap(GBytes *track);
