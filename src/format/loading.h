/* The loading screen, as the manifest describes it. Its picture is the file DATA/LOADING.BIN, which
 * stays in main RAM: a palette of 2^bits colours unless there are 15 bits, and then rows of whole
 * halfwords, the leftmost texel lowest. */
#pragma once

#include "format/file.h"

#define LOADING_NAME "LOADING.BIN"

typedef struct LoadingSettings {
    uint32_t background, text_color, bar_color, track_color;
    uint16_t width, height; /* of the picture, which is no larger than the screen; 0 for none */
    uint8_t bits;
    uint8_t stretch; /* pixels of the screen for each texel across */
    uint8_t anchor;  /* a UiAnchor, for the text and the bar */
    uint8_t bar;
    char text[96];
} LoadingSettings;

static inline uint32_t loading_palette_size(const LoadingSettings *settings)
{
    return settings->bits <= 8 ? 1U << settings->bits : 0;
}

/* In halfwords. */
static inline uint32_t loading_stride(const LoadingSettings *settings)
{
    return (settings->width * (settings->bits <= 8 ? settings->bits : 16U) + 15) / 16;
}

static inline uint32_t loading_picture_bytes(const LoadingSettings *settings)
{
    return settings->width > 0
               ? 2 * (loading_palette_size(settings) + loading_stride(settings) * settings->height)
               : 0;
}

/* It is read in whole sectors. */
static inline uint32_t loading_picture_room(const LoadingSettings *settings)
{
    return file_sectors(loading_picture_bytes(settings)) * FILE_SECTOR;
}
