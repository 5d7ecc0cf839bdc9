#include "engine/music.h"

#include <stddef.h>

#include "device/cd.h"
#include "device/clock.h"
#include "device/spu.h"
#include "engine/fixed.h"
#include "format/name.h"

static uint32_t now(const Music *music)
{
    return clock_vblanks(music->devices->clock);
}

static bool ramp_arrived(const Music *music, const MusicRamp *ramp)
{
    return now(music) - ramp->start >= ramp->length;
}

static int32_t ramp_level(const Music *music, const MusicRamp *ramp)
{
    uint32_t elapsed = now(music) - ramp->start;
    return elapsed >= ramp->length
               ? ramp->to
               : ramp->from + (ramp->to - ramp->from) * (int32_t)elapsed / (int32_t)ramp->length;
}

static MusicRamp ramp_make(const Music *music, int32_t from, int32_t to, uint32_t milliseconds)
{
    uint64_t length = fixed_min_unsigned(milliseconds, MUSIC_LONGEST_FADE);
    length = (length * clock_refresh_millihertz(music->pal) + 500000) / 1000000;
    return (MusicRamp){from, to, now(music), (uint32_t)length};
}

static void start_fade(Music *music, int32_t to, uint32_t milliseconds, MusicState after)
{
    music->fade = ramp_make(music, ramp_level(music, &music->fade), to, milliseconds);
    music->after_fade = after;
}

static void start_stream(Music *music)
{
    const Track *track = &music->track;
    CdStream stream = {
        .sector = music->library->file_sectors[track->file] + track->start,
        .span = track->length * TRACK_LANES,
        .file = track_subheader_file(track->file),
        .channel = (uint8_t)track->channel,
        .loop = music->loop,
    };
    cd_play(music->devices->cd, &stream, music->position);
    music->streaming = true;
}

static void notice_end(Music *music)
{
    if (music->streaming && !cd_playing(music->devices->cd)) {
        music->streaming = false;
        music->state = MUSIC_STOPPED;
    }
}

static void stop_stream(Music *music)
{
    if (music->streaming) {
        cd_stop(music->devices->cd);
        music->position = cd_position(music->devices->cd);
        music->streaming = false;
    }
}

/* Brings the state up to date, and then the devices into line with it. */
void music_update(Music *music)
{
    notice_end(music);
    if (music->state == MUSIC_PLAYING && ramp_arrived(music, &music->fade)) {
        music->state = music->after_fade;
    }
    if (music->state != MUSIC_PLAYING || music->suspended) {
        stop_stream(music);
        return;
    }
    int32_t level = music_volume(music) * ramp_level(music, &music->fade) / MUSIC_FULL_VOLUME;
    spu_set_cd_volume(music->devices->spu, (uint16_t)(level * SPU_FULL_VOLUME / MUSIC_FULL_VOLUME));
    if (!music->streaming) {
        start_stream(music);
    }
}

void music_init(Music *music, const Devices *devices, const MusicLibrary *library, bool pal,
                bool restart_after_load)
{
    *music = (Music){
        .devices = devices,
        .library = library,
        .pal = pal,
        .restart_after_load = restart_after_load,
        .volume = {.to = MUSIC_FULL_VOLUME},
    };
}

void music_suspend(Music *music)
{
    music->suspended = true;
    music_update(music);
    if (music->restart_after_load && music->state == MUSIC_PLAYING) {
        music->position = 0;
    }
}

void music_unsuspend(Music *music)
{
    if (!music->suspended) {
        return;
    }
    music->suspended = false;
    const Track *track = music_find(music, music->track.name);
    if (track == NULL) {
        music->state = MUSIC_STOPPED;
    } else {
        music->track = *track;
        if (music->position >= track->length * TRACK_LANES) {
            music->position = 0;
        }
    }
    music_update(music);
}

const Track *music_find(const Music *music, const char *name)
{
    const MusicLibrary *library = music->library;
    for (uint32_t i = 0; i < library->track_count; i++) {
        const Track *track = &library->tracks[i];
        if (name_equal(track->name, name) && track->length > 0 && track->file < TRACK_FILES &&
            library->file_sectors[track->file] != 0) {
            return track;
        }
    }
    return NULL;
}

void music_play(Music *music, const Track *track, bool loop, uint32_t fade)
{
    stop_stream(music);
    music->track = *track;
    music->loop = loop;
    music->position = 0;
    music->state = MUSIC_PLAYING;
    music->fade = (MusicRamp){0};
    start_fade(music, MUSIC_FULL_VOLUME, fade, MUSIC_PLAYING);
    music_update(music);
}

void music_stop(Music *music, uint32_t fade)
{
    if (music_state(music) == MUSIC_PAUSED) {
        music->state = MUSIC_STOPPED;
    } else if (music->state == MUSIC_PLAYING && (music->after_fade != MUSIC_STOPPED || fade == 0)) {
        /* Asked every frame, a fade that began again each time would never end. */
        start_fade(music, 0, fade, MUSIC_STOPPED);
        music_update(music);
    }
}

void music_pause(Music *music, uint32_t fade)
{
    if (music_state(music) == MUSIC_PLAYING && (music->after_fade == MUSIC_PLAYING || fade == 0)) {
        start_fade(music, 0, fade,
                   music->after_fade == MUSIC_STOPPED ? MUSIC_STOPPED : MUSIC_PAUSED);
        music_update(music);
    }
}

void music_resume(Music *music, uint32_t fade)
{
    if (music_state(music) != MUSIC_STOPPED && music->after_fade == MUSIC_PAUSED) {
        music->state = MUSIC_PLAYING;
        start_fade(music, MUSIC_FULL_VOLUME, fade, MUSIC_PLAYING);
        music_update(music);
    }
}

void music_set_volume(Music *music, int32_t volume, uint32_t fade)
{
    volume = fixed_clamp(volume, 0, MUSIC_FULL_VOLUME);
    if (volume != music->volume.to || fade == 0) {
        music->volume = ramp_make(music, music_volume(music), volume, fade);
        music_update(music);
    }
}

int32_t music_volume(const Music *music)
{
    return ramp_level(music, &music->volume);
}

MusicState music_state(Music *music)
{
    music_update(music);
    return music->state;
}

static uint32_t milliseconds_of(uint32_t sectors)
{
    return sectors * 1000 / TRACK_SECTORS_PER_SECOND;
}

uint32_t music_position(Music *music)
{
    if (music_state(music) == MUSIC_STOPPED) {
        return 0;
    }
    return milliseconds_of(music->streaming ? cd_position(music->devices->cd) : music->position);
}

uint32_t music_length(const Track *track)
{
    return milliseconds_of(track->length * TRACK_LANES);
}
