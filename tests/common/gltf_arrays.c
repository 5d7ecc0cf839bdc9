#include "common/gltf_arrays.h"

char *gltf_arrays_describe(const GltfArray *arrays, guint count)
{
    g_autoptr(GByteArray) buffer = g_byte_array_new();
    g_autoptr(GString) views = g_string_new(NULL);
    g_autoptr(GString) accessors = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        const char *comma = i > 0 ? "," : "";
        g_string_append_printf(views, "%s{'buffer': 0, 'byteOffset': %u, 'byteLength': %u}", comma,
                               buffer->len, arrays[i].size);
        g_string_append_printf(
            accessors, "%s{'bufferView': %u, 'type': '%s', 'count': %u, 'componentType': %u}",
            comma, i, arrays[i].type, arrays[i].count, arrays[i].component);
        g_byte_array_append(buffer, arrays[i].data, arrays[i].size);
    }
    g_autofree char *encoded = g_base64_encode(buffer->data, buffer->len);
    return g_strdup_printf(
        "'bufferViews': [%s],\n'accessors': [%s],\n"
        "'buffers': [{'byteLength': %u, 'uri': 'data:application/octet-stream;base64,%s'}]",
        views->str, accessors->str, buffer->len, encoded);
}
