/* The system area: the sixteen sectors before the file system, where the BIOS looks for a licence
 * line and a logo (psx-spx: System Area). We write the line, without which emulators refuse to read
 * a disc, and no logo. */
#pragma once

#include <glib.h>

#include "format/region.h"
#include "format/sector.h"

/* Accepts the usual licence file, which is the first twelve sectors' bodies, for `region`. */
gboolean licence_check(const char *path, GBytes *licence, Region region, GError **error);

/* Fills in the zeroed body of a sector of the system area. `licence` may be NULL. */
void licence_sector(GBytes *licence, Region region, uint32_t number, SectorBody *body);
