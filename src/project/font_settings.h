/* The "settings" of a font's .meta file. The cache hashes the struct, so it holds no pointers. */
#pragma once

#include <stdbool.h>

typedef enum FontSet {
    FONT_SET_DIGITS,
    FONT_SET_ASCII,
    FONT_SET_LATIN_1,
    FONT_SET_LATIN_EXTENDED,
    FONT_SET_GREEK,
    FONT_SET_CYRILLIC,
    FONT_SET_KANA,
} FontSet;

typedef struct FontSettings {
    int size;
    int outline, shadow;
    int sets; /* a bit for each FontSet */
    bool smooth;
} FontSettings;
