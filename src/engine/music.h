/* Streamed music: one track at a time, which outlives scenes.
 *
 * The drive keeps the position and loops the track by itself, and fades count vertical blanks, so
 * nothing here depends on the frame rate. Volumes run from 0 to MUSIC_FULL_VOLUME, and times are in
 * milliseconds. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/devices.h"
#include "format/track.h"

enum { MUSIC_FULL_VOLUME = 4096, MUSIC_LONGEST_FADE = 60 * 60 * 1000 };

/* The music on a disc. */
typedef struct MusicLibrary {
    const Track *tracks;
    uint32_t track_count;
    uint32_t file_sectors[TRACK_FILES]; /* where each file of DATA/X starts; 0 if it is missing */
} MusicLibrary;

typedef enum MusicState { MUSIC_STOPPED, MUSIC_PLAYING, MUSIC_PAUSED } MusicState;

/* A level on its way from one value to another. */
typedef struct MusicRamp {
    int32_t from, to;
    uint32_t start, length; /* in vertical blanks */
} MusicRamp;

typedef struct Music {
    const Devices *devices;
    const MusicLibrary *library;
    bool pal, restart_after_load;

    Track track; /* a copy, since the library may be read again */
    bool loop;
    MusicState state;
    MusicState after_fade; /* what `state` becomes when `fade` arrives */
    bool suspended;
    bool streaming;    /* the drive has been told to play */
    uint32_t position; /* in sectors of the disc, while it has not */
    MusicRamp volume, fade;
} Music;

/* Borrows `devices` and `library`. The library may change while the music is suspended: the track
 * is looked up again by its name. */
void music_init(Music *music, const Devices *devices, const MusicLibrary *library, bool pal,
                bool restart_after_load);

/* Once per frame, after the scripts. */
void music_update(Music *music);

/* Bracket a scene load, to leave the drive to it. In between, the calls below take effect silently.
 * Either may be repeated. */
void music_suspend(Music *music);
void music_unsuspend(Music *music);

/* NULL if the disc has no such track. */
const Track *music_find(const Music *music, const char *name);

/* Starts a track from its beginning, in place of any other. */
void music_play(Music *music, const Track *track, bool loop, uint32_t fade);

/* With a fade, the music counts as playing until it has faded out. */
void music_stop(Music *music, uint32_t fade);
void music_pause(Music *music, uint32_t fade);
void music_resume(Music *music, uint32_t fade);

/* The volume lasts from track to track. */
void music_set_volume(Music *music, int32_t volume, uint32_t fade);
int32_t music_volume(const Music *music);

MusicState music_state(Music *music);

/* Within the track, so it starts again with each loop; 0 when stopped. */
uint32_t music_position(Music *music);
uint32_t music_length(const Track *track);
