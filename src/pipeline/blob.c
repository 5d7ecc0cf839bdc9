#include "pipeline/blob.h"

#include <string.h>

GByteArray *blob_new(gsize header_size)
{
    return g_byte_array_new_take(g_malloc0(header_size), header_size);
}

FileTable blob_add(GByteArray *blob, const void *items, gsize count, gsize item_size)
{
    static const guint8 zeros[3];
    g_byte_array_append(blob, zeros, -blob->len % 4);
    FileTable table = {blob->len, (uint32_t)count};
    g_byte_array_append(blob, items, (guint)(count * item_size));
    return table;
}

uint32_t blob_add_text(GByteArray *blob, const char *text)
{
    uint32_t offset = blob->len;
    g_byte_array_append(blob, (const guint8 *)text, (guint)strlen(text) + 1);
    return offset;
}

GBytes *blob_finish(GByteArray *blob, FileKind kind, const void *header, gsize header_size)
{
    memcpy(blob->data, header, header_size);
    file_seal(blob->data, kind, blob->len);
    return g_byte_array_free_to_bytes(blob);
}
