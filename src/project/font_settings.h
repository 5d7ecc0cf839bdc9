/* The "settings" of a font's .meta file. The cache hashes the struct, so it holds no pointers. */
#pragma once

typedef struct FontSettings {
    int size;
} FontSettings;
