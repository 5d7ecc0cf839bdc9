/* Writes the structures of ISO 9660, with the XA attributes of a PlayStation disc. Only disc.c uses
 * it. A structure's size does not depend on where files lie, so it can be made once to be measured
 * and again to be kept. */
#pragma once

#include "disc/disc.h"
#include "format/iso.h"

enum {
    /* The descriptor, its terminator, and two copies of the path table in each byte order. */
    VOLUME_HEADER_SECTORS = 6,
    VOLUME_ROOT_SECTOR = ISO_VOLUME_SECTOR + VOLUME_HEADER_SECTORS,
};

typedef struct VolumeNode VolumeNode;
struct VolumeNode {
    DiscEntry entry;
    const char *name;    /* the last part of the path */
    VolumeNode *parent;  /* the root is its own */
    GPtrArray *children; /* of a folder, sorted by name */
    uint16_t number;     /* of a folder in the path table, from 1 */
    uint8_t xa_file;     /* the file number in an XA file's subheaders */

    GBytes *bytes; /* a data file or a directory */
    DiscXaSource *source;
    void *user;
    GDestroyNotify free_user;
};

/* Whether `name` is in 8.3 form, in capitals, digits and '_'. A folder has no extension. */
gboolean volume_name_valid(const char *name, gboolean is_folder);

/* Whole sectors. */
GBytes *volume_directory(const VolumeNode *folder);

/* The VOLUME_HEADER_SECTORS of a disc whose `folders` are in the order of their numbers. Returns
 * NULL if the path table would outgrow the BIOS's one sector. */
GBytes *volume_header(const char *name, const GPtrArray *folders, uint32_t sector_count);
