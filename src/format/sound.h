/* A scene's file of sounds, and the AudioSource record of its file of objects.
 *
 *     SoundFile | SoundClip... | paths | samples, as they lie in sound RAM from SOUND_RAM_CLIPS
 *
 * All before the samples is the table, which stays in main RAM. No block of samples has
 * ADPCM_LOOP_START, and the last that sounds in each clip has ADPCM_END and ADPCM_REPEAT. So the
 * repeat address given to a voice alone decides whether it loops or falls silent, and any clip can
 * do either.
 *
 *     Sound RAM:  capture buffers | silence | clips ->     <- reverb work area */
#pragma once

#include <stdint.h>

#include "format/file.h"

enum {
    SOUND_RAM_SIZE = 512 * 1024,
    SOUND_RAM_STEP = 64, /* uploads come in multiples of this */
    SOUND_RAM_SILENCE = 4096,
    SOUND_RAM_CLIPS = SOUND_RAM_SILENCE + SOUND_RAM_STEP,
    /* The most that clips and reverb can share, when each is rounded out to a whole step. */
    SOUND_RAM_USABLE = SOUND_RAM_SIZE - SOUND_RAM_CLIPS - 2 * SOUND_RAM_STEP,

    SOUND_MAX_CLIPS = 256,
    SOUND_TABLE_SIZE = 16 * 1024,
    SOUND_UNIT = 4096, /* full volume, and a clip's own pitch */
    SOUND_MIN_PITCH = SOUND_UNIT / 16,
    SOUND_MAX_PITCH = SOUND_UNIT * 16,
    SOUND_DEFAULT_MIN_DISTANCE = 1, /* in metres */
    SOUND_DEFAULT_MAX_DISTANCE = 30,
};

typedef struct SoundClip {
    uint32_t key;              /* sound_name_key of its path, without the extension */
    uint32_t rate;             /* in hertz */
    uint16_t start, loop, end; /* in AdpcmBlocks from the start of sound RAM */
    uint16_t path;             /* an offset */
} SoundClip;
_Static_assert(sizeof(SoundClip) == 16, "disc layout");

typedef struct SoundFile {
    FileHeader header;
    FileTable clips;
    uint32_t samples;       /* the offset of the rest of the file: whole SOUND_RAM_STEPs */
    uint16_t reverb;        /* a Reverb */
    uint16_t reverb_volume; /* up to SOUND_UNIT */
} SoundFile;
_Static_assert(sizeof(SoundFile) == 32, "disc layout");

/* A hash of one of the words into which dots and slashes divide a name: the last, or the one
 * `from_end` before it. It spares a search from comparing most paths. */
uint32_t sound_name_key(const char *name, int from_end);

/* SoundSource.flags */
enum {
    SOUND_LOOP = 1,
    SOUND_PLAY_ON_START = 2,
    SOUND_SPATIAL = 4,
    SOUND_DRY = 8, /* kept out of the scene's reverb */
};

typedef struct SoundSource {
    uint8_t clip; /* in the scene's file of sounds */
    uint8_t flags;
    uint16_t volume; /* up to SOUND_UNIT */
    uint32_t pitch;  /* up to SOUND_MAX_PITCH */
    /* In 1/4096 m. A spatial source is at full volume within the first, and silent beyond the
     * second, which is greater. */
    int32_t min_distance, max_distance;
} SoundSource;
_Static_assert(sizeof(SoundSource) == 16, "disc layout");
_Static_assert(SOUND_MAX_CLIPS <= UINT8_MAX + 1, "SoundSource.clip names every clip");
