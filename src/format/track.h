/* Where a piece of streamed music lies.
 *
 * At double speed the drive reads eight times as many sectors as 37.8 kHz stereo needs, so a file
 * in DATA/X has eight lanes, and a track takes every eighth sector. Short tracks follow one another
 * in a lane. Each has a channel to itself within its file, and the drive plays only the file and
 * channel that it is told to, so no track can run into another. */
#pragma once

#include <stdint.h>

#include "format/limits.h"

#define TRACK_FOLDER "DATA/X"

/* A file's name there, from its number. */
#define TRACK_FILE_NAME "%03u.XA"

enum {
    TRACK_LANES = 8,
    TRACK_SECTORS_PER_SECOND = 150, /* of the disc, counting all lanes */
    /* There are 32 channels, and the silence in unused sectors takes one. */
    TRACKS_PER_FILE = 3 * TRACK_LANES,
    TRACK_FILES = (LIMIT_TRACKS + TRACKS_PER_FILE - 1) / TRACKS_PER_FILE,
};

/* An entry of the manifest's "tracks", whose keys are these fields' names. */
typedef struct Track {
    char name[LIMIT_NAME + 1];
    uint32_t file;    /* its number in DATA/X */
    uint32_t channel; /* below TRACKS_PER_FILE */
    uint32_t start;   /* its first sector, from the start of the file */
    uint32_t length;  /* in sectors of its own */
} Track;

/* The file number in the subheaders of a file in DATA/X. */
static inline uint8_t track_subheader_file(uint32_t file)
{
    return (uint8_t)(file + 1);
}
