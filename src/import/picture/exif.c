#include "import/picture/exif.h"

#include <string.h>

enum {
    UPRIGHT = 1,
    MARKER_EXIF = 0xE1,
    MARKER_SCAN = 0xDA,
    TAG_ORIENTATION = 0x112,
    ENTRY_SIZE = 12,
};

typedef struct Numbers {
    const guint8 *data;
    gsize size;
    gboolean big_endian;
} Numbers;

/* 0 beyond the end. */
static guint32 number_at(Numbers numbers, gsize at, guint bytes)
{
    guint32 value = 0;
    for (guint i = 0; i < bytes && at + bytes <= numbers.size; i++) {
        value = value << 8 | numbers.data[at + (numbers.big_endian ? i : bytes - 1 - i)];
    }
    return value;
}

static guint tiff_orientation(Numbers tiff)
{
    gsize directory = number_at(tiff, 4, 4);
    guint count = number_at(tiff, directory, 2);
    for (guint i = 0; i < count; i++) {
        gsize entry = directory + 2 + i * ENTRY_SIZE;
        guint value = number_at(tiff, entry + 8, 2);
        if (number_at(tiff, entry, 2) == TAG_ORIENTATION && value >= 1 && value <= 8) {
            return value;
        }
    }
    return UPRIGHT;
}

guint exif_orientation(const guint8 *file, gsize size)
{
    Numbers jpeg = {file, size, TRUE};
    if (number_at(jpeg, 0, 2) != 0xFFD8) {
        return UPRIGHT;
    }
    gsize at = 2;
    while (at + 4 <= size && file[at] == 0xFF && file[at + 1] != MARKER_SCAN) {
        gsize end = MIN(size, at + 2 + number_at(jpeg, at + 2, 2));
        gsize tiff = at + 10;
        if (file[at + 1] == MARKER_EXIF && tiff < end && memcmp(file + at + 4, "Exif\0", 6) == 0) {
            return tiff_orientation((Numbers){file + tiff, end - tiff, file[tiff] == 'M'});
        }
        at = end;
    }
    return UPRIGHT;
}
