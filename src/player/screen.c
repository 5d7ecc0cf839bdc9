#include "player/screen.h"

#include <stb_image_write.h>

#include "project/error.h"
#include "project/files.h"

enum { CHANNELS = 3 };

void screen_resize(Screen *screen, uint32_t width, uint32_t height)
{
    if (width != screen->width || height != screen->height) {
        *screen = (Screen){width, height, g_renew(uint16_t, screen->pixels, width * height)};
    }
}

void screen_copy(Screen *screen, const Screen *from)
{
    Screen copy = *from;
    copy.pixels = g_memdup2(from->pixels, from->width * from->height * sizeof *from->pixels);
    screen_clear(screen);
    *screen = copy;
}

void screen_clear(Screen *screen)
{
    g_free(screen->pixels);
    *screen = (Screen){0};
}

static void append(void *array, void *data, int size)
{
    g_byte_array_append(array, data, (guint)size);
}

gboolean screen_save_png(const Screen *screen, const char *path, GError **error)
{
    if (screen->pixels == NULL) {
        return error_set(error, "%s: not written, since nothing was shown yet", path);
    }
    uint32_t count = screen->width * screen->height * CHANNELS;
    g_autofree uint8_t *rgb = g_malloc(count);
    for (uint32_t i = 0; i < count; i++) {
        int level = screen->pixels[i / CHANNELS] >> (i % CHANNELS * 5) & 31;
        rgb[i] = (uint8_t)(level << 3 | level >> 2);
    }
    GByteArray *png = g_byte_array_new();
    stbi_write_png_to_func(append, png, (int)screen->width, (int)screen->height, CHANNELS, rgb, 0);
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(png);
    return files_write(path, bytes, FILES_GENERATED, error);
}
