#include "import/picture/raster.h"

#include <stb_image.h>
#include <string.h>

#include "import/picture/exif.h"
#include "project/error.h"

#define SCALE_DOWN "scale it to 16384 x 16384 or less"

enum {
    LARGEST_AREA = 16384 * 16384,
    STB_BUFFER = 128, /* stb reads ahead by this much */
};

/* stb fills in what a JPEG, TGA or BMP lacks without a word, so we watch it read. */
typedef struct Reader {
    const guint8 *data;
    gsize size, position;
    gboolean ran_out;
} Reader;

static int reader_read(void *user, char *out, int wanted)
{
    Reader *reader = user;
    gsize count = MIN((gsize)wanted, reader->size - reader->position);
    gboolean first = reader->position == 0;
    memcpy(out, reader->data + reader->position, count);
    reader->position += count;
    if (first) {
        /* Telling the format may look past the end of a tiny file. */
        memset(out + count, 0, (gsize)wanted - count);
        return wanted;
    }
    reader->ran_out |= count < (gsize)wanted && (count == 0 || wanted != STB_BUFFER);
    return (int)count;
}

static void reader_skip(void *user, int count)
{
    Reader *reader = user;
    reader->position += MIN((gsize)count, reader->size - reader->position);
}

static int reader_at_end(void *user)
{
    const Reader *reader = user;
    return reader->position == reader->size;
}

/* EXIF numbers the eight ways to store a picture: 1 to 4 keep its rows, 5 to 8 make them columns.
 */
static Raster *upright(const RasterPixel *stored, guint width, guint height, guint orientation)
{
    gboolean transposed = orientation >= 5;
    gboolean from_right = orientation == 2 || orientation == 3 || orientation >= 7;
    gboolean from_bottom =
        orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Raster *raster = transposed ? raster_new(height, width) : raster_new(width, height);
    for (gsize y = 0; y < height; y++) {
        const RasterPixel *row = stored + (from_bottom ? height - 1 - y : y) * width;
        for (gsize x = 0; x < width; x++) {
            raster->pixels[transposed ? x * height + y : y * width + x] =
                row[from_right ? width - 1 - x : x];
        }
    }
    return raster;
}

static guint32 word_at(const guint8 *data)
{
    guint32 word = 0;
    memcpy(&word, data, sizeof word);
    return GUINT32_FROM_LE(word);
}

/* Some programs, Paint.NET among them, leave bytes between a true-colour BMP's header and its
 * pixels, which stb refuses. */
static GBytes *without_bmp_gap(GBytes *file)
{
    enum {
        PIXELS_AT = 10,
        HEADER_AT = 14,
        BITS_AT = 28,
        FORM_AT = 30,
        PLAIN_HEADER = 40,
        MASKS = 12
    };
    gsize size = 0;
    const guint8 *data = g_bytes_get_data(file, &size);
    if (size < HEADER_AT + PLAIN_HEADER || memcmp(data, "BM", 2) != 0 || data[BITS_AT] < 16) {
        return g_bytes_ref(file);
    }
    gsize header = word_at(data + HEADER_AT);
    gsize end = HEADER_AT + header + (header == PLAIN_HEADER && data[FORM_AT] != 0 ? MASKS : 0);
    gsize pixels = word_at(data + PIXELS_AT);
    if (header < PLAIN_HEADER || pixels <= end || pixels > size) {
        return g_bytes_ref(file);
    }
    guint8 *closed = g_memdup2(data, size);
    guint32 moved = GUINT32_TO_LE((guint32)end);
    memcpy(closed + PIXELS_AT, &moved, sizeof moved);
    memcpy(closed + end, data + pixels, size - pixels);
    return g_bytes_new_take(closed, end + size - pixels);
}

Raster *raster_decode(const char *name, GBytes *file, GError **error)
{
    g_autoptr(GBytes) bytes = without_bmp_gap(file);
    Reader reader = {0};
    reader.data = g_bytes_get_data(bytes, &reader.size);
    if (reader.size == 0) {
        error_set(error, "%s: the file is empty; save the picture again", name);
        return NULL;
    }
    int width = 0;
    int height = 0;
    if (stbi_info_from_memory(reader.data, (int)MIN(reader.size, G_MAXINT), &width, &height,
                              NULL) &&
        (gint64)width * ABS((gint64)height) > LARGEST_AREA) {
        error_set(error, "%s: %d x %d pixels are too many; " SCALE_DOWN, name, width, height);
        return NULL;
    }

    const stbi_io_callbacks callbacks = {reader_read, reader_skip, reader_at_end};
    void *pixels = stbi_load_from_callbacks(&callbacks, &reader, &width, &height, NULL, 4);
    Raster *raster = NULL;
    if (reader.ran_out) {
        error_set(error, "%s: the picture is cut short; copy or save it again", name);
    } else if (pixels == NULL && strcmp(stbi_failure_reason(), "too large") == 0) {
        error_set(error, "%s: it has too many pixels; " SCALE_DOWN, name);
    } else if (pixels == NULL || width == 0 || height == 0) {
        error_set(error, "%s: cannot read this picture (%s); save it as PNG, JPEG, TGA or BMP",
                  name, pixels == NULL ? stbi_failure_reason() : "no pixels");
    } else {
        raster = upright(pixels, (guint)width, (guint)height,
                         exif_orientation(reader.data, reader.size));
    }
    stbi_image_free(pixels);
    return raster;
}
