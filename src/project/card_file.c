#include "project/card_file.h"

#include "project/error.h"
#include "project/files.h"

CardImage *card_file_read(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = files_read_up_to(path, 1, error);
    if (bytes == NULL) {
        g_prefix_error(error, "%s: ", path);
        return NULL;
    }
    if (g_bytes_get_size(bytes) != CARD_SIZE) {
        error_set(error,
                  "%s: is not a memory-card image, as it has %zu bytes instead of %d; use a raw "
                  ".mcr or .mcd file, or make one with `trigon card new`",
                  path, g_bytes_get_size(bytes), CARD_SIZE);
        return NULL;
    }
    return g_memdup2(g_bytes_get_data(bytes, NULL), CARD_SIZE);
}

CardImage *card_file_read_or_new(const char *path, GError **error)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS)) {
        return card_file_read(path, error);
    }
    CardImage *image = g_new(CardImage, 1);
    card_image_format(image);
    return image;
}

gboolean card_file_write(const char *path, const CardImage *image, GError **error)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(image, sizeof *image);
    return files_write(path, bytes, FILES_PRECIOUS, error);
}
