/* The codes by which a drive finds and mends errors in a sector (ECMA-130, annex A; psx-spx: CDROM
 * Sector Encoding). */
#pragma once

#include "format/sector.h"

/* Fills in the EDC and, in Form 1, the ECC. The subheader says which form the sector has. */
void parity_seal(Sector *sector);
