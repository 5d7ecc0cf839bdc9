/* Finds the files that a model outside the project needs: textures, buffers and material libraries.
 *
 * It looks for their names among the model's bytes, which is the same for every format, and runs no
 * importer in this program. Only files near the model are taken, whatever path it gives. */
#pragma once

#include <glib.h>

/* Their paths, from the model's folder. */
GPtrArray *companions_find(const char *model);
