#include "fuzz/harness/fuzz.h"

#include <string.h>

const FuzzTarget *const fuzz_targets[] = {
    &fuzz_scene,   &fuzz_loader, &fuzz_manifest, &fuzz_directories,
    &fuzz_block,   &fuzz_card,   &fuzz_mcs,      &fuzz_input_file,
    &fuzz_mapping, &fuzz_gltf,   &fuzz_obj,      &fuzz_exif,
    &fuzz_sound,   NULL,
};

GPtrArray *fuzz_seeds(const FuzzTarget *target)
{
    GPtrArray *seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    target->add_seeds(seeds);
    return seeds;
}

gboolean fuzz_run(const FuzzTarget *target, const void *data, size_t size)
{
    /* GLib's warnings mean that it was called wrongly. */
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    g_autoptr(GBytes) input = size > 0 ? g_bytes_new(data, size) : g_bytes_new_static("", 0);
    return target->run(input);
}

void fuzz_add(GPtrArray *seeds, const void *data, size_t size)
{
    g_ptr_array_add(seeds, g_bytes_new(data, size));
}

void fuzz_add_text(GPtrArray *seeds, const char *text)
{
    g_ptr_array_add(seeds, g_bytes_new_take(g_strdelimit(g_strdup(text), "'", '"'), strlen(text)));
}

/* Tables and counts gather at the ends of files, and go wrong by a little more often than by much.
 */
void fuzz_change(const FuzzChange *change, uint8_t *bytes, size_t size)
{
    static const size_t reaches[] = {SIZE_MAX, SIZE_MAX, 4096, 256};
    size_t width = (size_t)1 << change->how % 3;
    size_t place = (size_t)(change->place[0] | change->place[1] << 8 | change->place[2] << 16);
    place = place % MIN(size / width, reaches[change->how >> 4 & 3] / width) * width;
    uint8_t *at = bytes + (change->how & 0x40 ? size / width * width - width - place : place);
    uint32_t old = 0;
    uint32_t value = 0;
    memcpy(&old, at, width);
    memcpy(&value, change->value, sizeof value);
    value = change->how & 0x80 ? old + (value & 0x7F) - (value & 0x80) : value;
    memcpy(at, &value, width);
}
