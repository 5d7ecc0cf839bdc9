/* A PlayStation disc: one Mode 2 track with an ISO 9660 file system.
 *
 * Files lie one after another in the order that they are added, after all the directories. A disc
 * only holds references to their bytes, and makes each sector when asked, so it costs next to
 * nothing until it is written (disc/write.h). The same files give the same bytes. Once finished it
 * never changes, and any thread may read it. */
#pragma once

#include <glib.h>
#include <stdint.h>

#include "format/region.h"
#include "format/sector.h"

enum {
    /* Sectors in 74 minutes, which every blank disc holds and every console's drive reaches. */
    DISC_CAPACITY = 74 * 60 * 75,
    /* Empty sectors after the last file, for the drive to overshoot into. */
    DISC_POSTGAP = 150,
};

typedef struct Disc Disc;

/* The volume's label is made from `name`, which may be any text. */
Disc *disc_new(const char *name, Region region);
Disc *disc_ref(Disc *disc);
void disc_unref(Disc *disc);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Disc, disc_unref)

/* Puts a user's licence file in place of our single line of text. `path` is for the error. */
gboolean disc_set_licence(Disc *disc, const char *path, GBytes *licence, GError **error);

/* Paths are like "DATA/S/000.BIN". Their folders are made as needed; only a folder that may stay
 * empty has to be added. What is wrong with a path is reported by disc_finish. */
void disc_add_folder(Disc *disc, const char *path);
void disc_add_file(Disc *disc, const char *path, GBytes *bytes);

/* Adds a file of whole sectors, each with its own subheader, which are made on demand. `body`
 * starts zeroed. */
typedef void DiscXaSource(const void *user, uint32_t index, SectorBody *body);
void disc_add_xa(Disc *disc, const char *path, uint32_t sectors, DiscXaSource *source, void *user,
                 GDestroyNotify free_user);

/* Lays the disc out. Fails on a bad name, on what the BIOS could not read, and past the capacity.
 * Nothing may be added after this, and all that follows needs it. */
gboolean disc_finish(Disc *disc, GError **error);

uint32_t disc_sector_count(const Disc *disc);

/* Makes a sector, all but its EDC and ECC. Returns FALSE past the end of the disc. */
gboolean disc_read_sector(const Disc *disc, uint32_t number, Sector *sector);

/* A file or a folder, and where it lies. */
typedef enum DiscEntryKind { DISC_FOLDER, DISC_DATA, DISC_XA } DiscEntryKind;

typedef struct DiscEntry {
    const char *path; /* "" for the root */
    DiscEntryKind kind;
    uint32_t sector, sectors;
    uint64_t size; /* as the directory gives it: an XA sector counts as SECTOR_DATA_SIZE */
} DiscEntry;

/* Entries in their order on the disc, folders first; NULL after the last. */
const DiscEntry *disc_entry(const Disc *disc, guint index);
