#include "import/sound/vag.h"

#include "import/sound/encoder.h"

enum { VAG_VERSION = 0x20 };

/* Its numbers are big-endian. */
typedef struct VagHeader {
    char magic[4];
    uint32_t version, interleave, size, rate;
    uint8_t reserved[12];
    char name[16];
} VagHeader;
_Static_assert(sizeof(VagHeader) == 48, "file layout");

GBytes *vag_write(Vag vag)
{
    guint size = (guint)(vag.count * sizeof(AdpcmBlock));
    VagHeader header = {.magic = "VAGp",
                        .version = g_htonl(VAG_VERSION),
                        .size = g_htonl(size),
                        .rate = g_htonl(vag.rate)};
    GByteArray *file = g_byte_array_new();
    g_byte_array_append(file, (const guint8 *)&header, sizeof header);
    g_byte_array_append(file, (const guint8 *)vag.blocks, size);
    return g_byte_array_free_to_bytes(file);
}

Vag vag_read(GBytes *file)
{
    gsize size = 0;
    const VagHeader *header = g_bytes_get_data(file, &size);
    g_assert(size >= sizeof *header + 2 * sizeof(AdpcmBlock));
    return (Vag){g_ntohl(header->rate), (const AdpcmBlock *)(header + 1),
                 (size - sizeof *header) / sizeof(AdpcmBlock)};
}

static AdpcmBlock pack_block(const EncodedRun *run)
{
    AdpcmBlock block = {.coding = run->coding};
    for (int i = 0; i < ADPCM_RUN / 2; i++) {
        block.codes[i] = (uint8_t)(run->codes[2 * i] | run->codes[2 * i + 1] << 4);
    }
    return block;
}

void vag_encode(const int16_t *samples, size_t count, AdpcmHistory *history, AdpcmBlock *blocks)
{
    for (size_t done = 0; done < count; done += ENCODER_MAX_RUNS) {
        EncodedRun runs[ENCODER_MAX_RUNS];
        size_t piece = MIN(count - done, ENCODER_MAX_RUNS);
        encoder_search(&samples[done * ADPCM_RUN], piece, ADPCM_SPU_FILTERS, history, runs);
        for (size_t i = 0; i < piece; i++) {
            blocks[done + i] = pack_block(&runs[i]);
        }
    }
}
