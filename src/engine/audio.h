/* Sound effects: a scene's clips in sound RAM, and who has each of the 24 voices.
 *
 * A voice is never taken from a sound that is playing. Its end is reckoned in game frames and not
 * asked of the SPU, so scripts see the same on every machine; a late frame only keeps a silent
 * voice busy for longer. What a frame asks for reaches the SPU together, in audio_update.
 *
 * The caller owns each object's SoundSource and may change its volume and pitch at any time. It
 * must stay in place until audio_stop or audio_unload. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/spu.h"
#include "engine/arena.h"
#include "format/sound.h"

typedef struct World World;

enum { AUDIO_NO_CLIP = -1, AUDIO_SEVERAL_CLIPS = -2 };

typedef struct AudioVoice {
    const SoundSource *source; /* NULL while the voice is free */
    uint32_t object;
    SoundSource one_shot; /* the source of a sound that has no object... */
    int32_t position[3];  /* ...and its place */
    uint32_t left;        /* of the clip, in samples times SPU_UNIT_PITCH */
    uint32_t pitch;       /* at which it has played since the last frame */
    uint32_t freed;       /* when, by Audio.turn */
} AudioVoice;

typedef struct Audio {
    Spu *spu;
    Monitor *monitor;
    uint32_t frame_samples; /* a game frame, at SPU_RATE */
    uint32_t refused;       /* sounds that found no voice in this frame */

    /* The file's table, in the scene's arena. */
    char *table;
    const SoundClip *clips;
    uint32_t clip_count;
    uint32_t loaded; /* bytes of the file */

    AudioVoice voices[SPU_VOICES];
    uint32_t starting, stopping, wet; /* sets of voices */
    uint32_t turn;
} Audio;

/* A game frame lasts `frame_vblanks`. */
void audio_init(Audio *audio, const Devices *devices, bool pal, uint32_t frame_vblanks);

/* Stops every sound and forgets the scene's clips. */
void audio_unload(Audio *audio);

/* After audio_unload, takes each word-aligned FILE_BLOCK of a scene's file of sounds in turn; the
 * last may be short. Returns what is wrong with the file, or NULL. */
const char *audio_load_block(Audio *audio, const void *block, Arena *arena);

/* Whether a record from the file of objects may be played. Ask once the sounds are loaded. */
bool audio_source_is_valid(const Audio *audio, const SoundSource *source);

/* Finds a clip by the rule of format/path.h. */
int32_t audio_find_clip(const Audio *audio, const char *name);

/* Plays the source of `object` from its start. Returns false if no voice is free. */
bool audio_play(Audio *audio, const SoundSource *source, uint32_t object);

/* The same for a sound of its own, which cannot be stopped. Copies its arguments. */
bool audio_play_one_shot(Audio *audio, const SoundSource *source, const int32_t position[3]);

/* Call this too when an object is destroyed or made inactive. */
void audio_stop(Audio *audio, const SoundSource *source);

bool audio_is_playing(const Audio *audio, const SoundSource *source);

/* Ends game frame `frame`, after its scripts have run. */
void audio_update(Audio *audio, World *world, uint32_t frame);
