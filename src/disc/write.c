#include "disc/write.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "disc/parity.h"
#include "project/error.h"
#include "project/files.h"

/* Few enough to stay in the processor's cache between being made and being written. */
enum { BATCH_SECTORS = 128 };

/* A file that takes the same part of each sector. */
typedef struct Output {
    const char *path;
    size_t offset, size;
    uint64_t limit; /* bytes still to write, since a data file ends within a sector */
    FILE *file;
} Output;

typedef struct Writer {
    const Disc *disc;
    Report *report;
    Sector sectors[BATCH_SECTORS];
    uint8_t parts[BATCH_SECTORS * SECTOR_BODY_SIZE];
} Writer;

static Writer *writer_new(const Disc *disc, Report *report)
{
    Writer *writer = g_new(Writer, 1);
    writer->disc = disc;
    writer->report = report;
    return writer;
}

static Output whole_sectors(const char *path)
{
    return (Output){.path = path, .size = SECTOR_SIZE, .limit = UINT64_MAX};
}

static Output sector_bodies(const char *path)
{
    return (Output){path, offsetof(Sector, body), SECTOR_BODY_SIZE, UINT64_MAX, NULL};
}

static Output sector_data(const char *path, uint64_t limit)
{
    return (Output){path, offsetof(Sector, body.data), SECTOR_DATA_SIZE, limit, NULL};
}

static gboolean refuse(const Output *output, GError **error)
{
    return error_set(error,
                     "%s: cannot write this file: %s; check that the disk has room, and that you "
                     "may write there",
                     output->path, g_strerror(errno));
}

static gboolean open_output(Output *output, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(output->path);
    if (!files_make_folder(folder, error)) {
        return FALSE;
    }
    output->file = g_fopen(output->path, "wb");
    return output->file != NULL || refuse(output, error);
}

static gboolean write_batch(Writer *writer, Output *output, uint32_t count, GError **error)
{
    const void *data = writer->sectors;
    if (output->size != SECTOR_SIZE) {
        for (uint32_t i = 0; i < count; i++) {
            memcpy(writer->parts + i * output->size,
                   (const uint8_t *)&writer->sectors[i] + output->offset, output->size);
        }
        data = writer->parts;
    }
    size_t size = MIN(count * output->size, output->limit);
    output->limit -= size;
    return fwrite(data, 1, size, output->file) == size || refuse(output, error);
}

static void make_batch(Writer *writer, uint32_t first, uint32_t count, gboolean seal)
{
    for (uint32_t i = 0; i < count; i++) {
        disc_read_sector(writer->disc, first + i, &writer->sectors[i]);
        if (seal) {
            parity_seal(&writer->sectors[i]);
        }
    }
}

static void tell_progress(const Writer *writer, uint32_t sector)
{
    if (writer->report != NULL) {
        report_progress(writer->report, "Writing the disc", sector,
                        disc_sector_count(writer->disc));
    }
}

static gboolean write_sectors(Writer *writer, uint32_t sector, uint32_t end, Output output,
                              GError **error)
{
    if (!open_output(&output, error)) {
        return FALSE;
    }
    gboolean good = TRUE;
    while (sector < end && good) {
        uint32_t count = MIN(end - sector, BATCH_SECTORS);
        make_batch(writer, sector, count, output.size > SECTOR_DATA_SIZE);
        good = write_batch(writer, &output, count, error);
        sector += count;
        tell_progress(writer, sector);
        if (good && writer->report != NULL && report_should_stop(writer->report)) {
            good = error_set(error, REPORT_CANCELLED);
        }
    }
    if (fclose(output.file) != 0 && good) {
        good = refuse(&output, error);
    }
    return good;
}

gboolean disc_write_image(const Disc *disc, DiscImage image, const char *path, Report *report,
                          GError **error)
{
    g_autofree Writer *writer = writer_new(disc, report);
    Output output = image == DISC_BIN ? whole_sectors(path) : sector_data(path, UINT64_MAX);
    return write_sectors(writer, 0, disc_sector_count(disc), output, error);
}

static gboolean write_entry(Writer *writer, const DiscEntry *entry, const char *folder,
                            GError **error)
{
    g_autofree char *path = g_build_filename(folder, entry->path, NULL);
    if (entry->kind == DISC_FOLDER) {
        return files_make_folder(path, error);
    }
    Output output = entry->kind == DISC_XA ? sector_bodies(path) : sector_data(path, entry->size);
    return write_sectors(writer, entry->sector, entry->sector + entry->sectors, output, error);
}

gboolean disc_write_folder(const Disc *disc, const char *folder, gboolean with_xa, GError **error)
{
    g_autofree Writer *writer = writer_new(disc, NULL);
    gboolean good = TRUE;
    for (guint i = 0; good && disc_entry(disc, i) != NULL; i++) {
        const DiscEntry *entry = disc_entry(disc, i);
        good = (entry->kind == DISC_XA && !with_xa) || write_entry(writer, entry, folder, error);
    }
    return good;
}
