#include "import/sound/decode.h"

#include "import/sound/vag.h"

GArray *sound_decode_vag(GBytes *file, guint repeats)
{
    Vag vag = vag_read(file);
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(int16_t));
    AdpcmHistory history = {0};
    size_t next = 0, loop = 0;
    while (next < vag.count) {
        const AdpcmBlock *block = &vag.blocks[next];
        int16_t run[ADPCM_RUN];
        adpcm_decode_block(block, &history, run);
        g_array_append_vals(samples, run, ADPCM_RUN);
        loop = block->flags & ADPCM_LOOP_START ? next : loop;
        next = block->flags & ADPCM_REPEAT && repeats-- > 0 ? loop : next + 1;
    }
    return samples;
}

GArray *sound_decode_xa(GBytes *track)
{
    gsize size = 0;
    const XaSound *sounds = g_bytes_get_data(track, &size);
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(int16_t));
    AdpcmHistory history[2] = {0};
    for (size_t i = 0; i < size / sizeof *sounds; i++) {
        int16_t sector[2 * XA_SECTOR_FRAMES];
        adpcm_decode_xa(&sounds[i], history, sector);
        g_array_append_vals(samples, sector, G_N_ELEMENTS(sector));
    }
    return samples;
}
