/* Brings OBJ and MTL text into the form that Assimp reads in full. */
#pragma once

#include <glib.h>

/* Whether it is free of the zero bytes of UTF-16 or of an unfinished download. The functions below
 * stop at the first. */
gboolean obj_is_text(GBytes *file);

/* Whether the text breaks off within a face. A cut between lines cannot be told. */
gboolean obj_is_cut_short(GBytes *text);

/* Whether it has no normals, and all its faces are in smoothing groups. */
gboolean obj_asks_for_smoothing(GBytes *text);

/* Trims every line, and moves ZBrush's vertex colours from their comments onto the vertices. */
GBytes *obj_prepare(GBytes *text);

/* The `-o` and `-s` options of a colour texture, which Assimp passes over. */
typedef struct ObjMapping {
    float offset[2], scale[2];
} ObjMapping;

/* Keeps the statements that the console can show, and adds each material's ObjMapping to
 * `mappings` under its name. The table owns both. */
GBytes *obj_prepare_library(GBytes *text, GHashTable *mappings);
