#include "pipeline/pack.h"

#include <lz4hc.h>

#include "format/packed.h"
#include "pipeline/blob.h"

/* Higher levels take twice as long for a hundredth less. */
enum { LEVEL = 4 };

GBytes *pack_file(GBytes *plain, FileKind kind)
{
    gsize size = 0;
    const char *bytes = g_bytes_get_data(plain, &size);
    GByteArray *blob = blob_new(sizeof(PackedFile));
    LZ4_streamHC_t *stream = LZ4_createStreamHC();
    for (gsize offset = 0; offset < size; offset += FILE_BLOCK) {
        int plain_length = (int)MIN(size - offset, FILE_BLOCK);
        if (offset == 0 || !packed_is_resident(kind)) {
            LZ4_resetStreamHC_fast(stream, LEVEL);
        }
        char packed[LZ4_COMPRESSBOUND(FILE_BLOCK)];
        int length =
            LZ4_compress_HC_continue(stream, bytes + offset, packed, plain_length, sizeof packed);
        gboolean pays = length < plain_length - plain_length / 16;
        const guint32 stored = (guint32)(pays ? length : plain_length);
        blob_add(blob, &stored, 1, sizeof stored);
        blob_add(blob, pays ? packed : bytes + offset, stored, 1);
    }
    LZ4_freeStreamHC(stream);
    blob_add(blob, NULL, 0, 1);
    const PackedFile header = {.plain_size = (uint32_t)size};
    return blob_finish(blob, kind, &header, sizeof header);
}
