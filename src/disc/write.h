/* A finished disc as files on the desktop. Each is written in place, a few sectors at a time: to
 * keep an older one safe, write under another name and rename. `report` hears the progress, and
 * may be NULL. */
#pragma once

#include "disc/disc.h"
#include "project/report.h"

/* The raw image, with EDC and ECC, and the image of 2,048-byte sectors. */
typedef enum DiscImage { DISC_BIN, DISC_ISO } DiscImage;

gboolean disc_write_image(const Disc *disc, DiscImage image, const char *path, Report *report,
                          GError **error);

/* The disc's files under `folder`, XA files as 2,336-byte sectors, which mkpsxiso takes; or all
 * but those. */
gboolean disc_write_folder(const Disc *disc, const char *folder, gboolean with_xa, GError **error);
