#include "disc/xa_file.h"

#include <string.h>

#include "disc/parity.h"
#include "format/adpcm.h"

GBytes *xa_file_wrap(GBytes *track)
{
    gsize size = 0;
    const XaSound *sounds = g_bytes_get_data(track, &size);
    size_t count = size / sizeof *sounds;
    Sector *sectors = g_new0(Sector, count);
    for (size_t i = 0; i < count; i++) {
        SectorSubheader subheader = {.submode = SUBMODE_SOUND, .coding = SECTOR_CODING_STEREO};
        if (i == count - 1) {
            subheader.submode |= SUBMODE_END_OF_FILE;
        }
        sector_set_header(&sectors[i], (uint32_t)i);
        sector_set_subheader(&sectors[i].body, subheader);
        memcpy(sectors[i].body.data, &sounds[i], sizeof *sounds);
        parity_seal(&sectors[i]);
    }
    return g_bytes_new_take(sectors, count * sizeof *sectors);
}
