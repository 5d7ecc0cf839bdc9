/* Compresses a scene's file for the disc, as format/packed.h has it. */
#pragma once

#include <glib.h>

#include "format/file.h"

GBytes *pack_file(GBytes *plain, FileKind kind);
