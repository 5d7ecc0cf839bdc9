#include "disc/licence.h"

#include <string.h>

#include "project/error.h"

enum { LINE_SECTOR = 4, FILE_SECTORS = 12, FILE_SIZE = FILE_SECTORS * SECTOR_BODY_SIZE };

/* The BIOS shows the text in lines of 32, and emulators look for exactly this spacing. */
#define LINE_START "          Licensed  by          Sony Computer Entertainment "
static const char *const lines[] = {
    [REGION_NTSC_U] = LINE_START "Amer  ica ",
    [REGION_NTSC_J] = LINE_START "Inc.\n",
    [REGION_PAL] = LINE_START "Euro pe   ",
};

gboolean licence_check(const char *path, GBytes *licence, Region region, GError **error)
{
    gsize size = 0;
    const SectorBody *bodies = g_bytes_get_data(licence, &size);
    if (size != FILE_SIZE) {
        return error_set(error,
                         "%s: this has %" G_GSIZE_FORMAT " bytes, and a licence file has %d; use "
                         "one such as mkpsxiso takes, or none",
                         path, size, FILE_SIZE);
    }
    /* Four letters tell the regions apart. */
    return memcmp(bodies[LINE_SECTOR].data, lines[region], strlen(LINE_START) + 4) == 0 ||
           error_set(error,
                     "%s: this is not a licence file for the project's region; use that region's "
                     "file, or change the region",
                     path);
}

static void write_line(Region region, uint8_t *data)
{
    size_t length = strlen(lines[region]);
    memcpy(data, lines[region], length);
    if (region == REGION_NTSC_J) {
        for (size_t i = 0; length + i < SECTOR_DATA_SIZE; i++) {
            data[length + i] = i % 64 == 62 ? '\n' : '0';
        }
    }
}

void licence_sector(GBytes *licence, Region region, uint32_t number, SectorBody *body)
{
    if (number >= FILE_SECTORS) {
        sector_set_subheader(body, (SectorSubheader){.submode = SUBMODE_FORM_2});
        return;
    }
    sector_set_subheader(body, (SectorSubheader){.submode = SUBMODE_DATA});
    if (licence != NULL) {
        const SectorBody *bodies = g_bytes_get_data(licence, NULL);
        memcpy(body->data, bodies[number].data, SECTOR_DATA_SIZE);
    } else if (number == LINE_SECTOR) {
        write_line(region, body->data);
    }
}
