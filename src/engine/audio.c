#include "engine/audio.h"

#include <string.h>

#include "device/clock.h"
#include "device/monitor.h"
#include "engine/audio_space.h"
#include "engine/vector.h"
#include "format/adpcm.h"

#define NO_OBJECT UINT32_MAX

void audio_init(Audio *audio, const Devices *devices, bool pal, uint32_t frame_vblanks)
{
    memset(audio, 0, sizeof *audio);
    audio->spu = devices->spu;
    audio->monitor = devices->monitor;
    audio->frame_samples = SPU_RATE * 1000 * frame_vblanks / clock_refresh_millihertz(pal);
}

void audio_unload(Audio *audio)
{
    spu_silence(audio->spu);
    for (int i = 0; i < SPU_VOICES; i++) {
        audio->voices[i].source = NULL;
    }
    audio->starting = audio->stopping = 0;
    audio->clip_count = 0;
    audio->loaded = 0;
}

static uint32_t voice_bit(const Audio *audio, const AudioVoice *voice)
{
    return 1U << (voice - audio->voices);
}

static int find_voice(const Audio *audio, const SoundSource *source)
{
    for (int i = 0; i < SPU_VOICES; i++) {
        if (audio->voices[i].source == source) {
            return i;
        }
    }
    return -1;
}

static void free_voice(Audio *audio, AudioVoice *voice)
{
    voice->source = NULL;
    voice->freed = ++audio->turn;
}

/* Takes the voice that has been free longest, which leaves the others time to fade out. */
static AudioVoice *take_voice(Audio *audio, const SoundSource *source, uint32_t object)
{
    AudioVoice *taken = NULL;
    for (AudioVoice *voice = audio->voices; voice < audio->voices + SPU_VOICES; voice++) {
        if (voice->source == NULL && (taken == NULL || voice->freed < taken->freed)) {
            taken = voice;
        }
    }
    if (taken == NULL) {
        audio->refused++;
        return NULL;
    }
    const SoundClip *clip = &audio->clips[source->clip];
    taken->source = source;
    taken->object = object;
    taken->left = (uint32_t)(clip->end - clip->start) * ADPCM_RUN * SPU_UNIT_PITCH;
    audio->starting |= voice_bit(audio, taken);
    return taken;
}

bool audio_play(Audio *audio, const SoundSource *source, uint32_t object)
{
    audio_stop(audio, source);
    return take_voice(audio, source, object) != NULL;
}

bool audio_play_one_shot(Audio *audio, const SoundSource *source, const int32_t position[3])
{
    AudioVoice *voice = take_voice(audio, source, NO_OBJECT);
    if (voice == NULL) {
        return false;
    }
    voice->one_shot = *source;
    voice->source = &voice->one_shot;
    vector_copy(voice->position, position);
    return true;
}

void audio_stop(Audio *audio, const SoundSource *source)
{
    int index = find_voice(audio, source);
    if (index >= 0) {
        free_voice(audio, &audio->voices[index]);
        audio->starting &= ~(1U << index);
        audio->stopping |= 1U << index;
    }
}

bool audio_is_playing(const Audio *audio, const SoundSource *source)
{
    return find_voice(audio, source) >= 0;
}

static uint16_t voice_pitch(const Audio *audio, const SoundSource *source)
{
    _Static_assert((int)SOUND_UNIT == SPU_UNIT_PITCH, "a source's pitch has the SPU's scale");
    /* What does not fit in 32 bits is far past the SPU's limit. */
    uint64_t exact = (uint64_t)audio->clips[source->clip].rate * source->pitch + SPU_RATE / 2;
    uint32_t pitch = exact > UINT32_MAX ? SPU_MAX_PITCH : (uint32_t)exact / SPU_RATE;
    return (uint16_t)fixed_clamp((int32_t)pitch, 1, SPU_MAX_PITCH);
}

static SpuTone voice_tone(const Audio *audio, const AudioVoice *voice, World *world)
{
    const SoundSource *source = voice->source;
    AudioGains gains = {SOUND_UNIT, SOUND_UNIT};
    if (source->flags & SOUND_SPATIAL) {
        const int32_t *position =
            voice->object == NO_OBJECT
                ? voice->position
                : world_placement(world, &world->objects[voice->object])->origin;
        gains = audio_space_gains(source, position, world_camera_placement(world));
    }
    int32_t volume = source->volume * SPU_FULL_VOLUME / SOUND_UNIT;
    return (SpuTone){(uint16_t)(volume * gains.left / SOUND_UNIT),
                     (uint16_t)(volume * gains.right / SOUND_UNIT), voice_pitch(audio, source)};
}

static void cue_voice(Audio *audio, uint32_t index)
{
    const SoundSource *source = audio->voices[index].source;
    const SoundClip *clip = &audio->clips[source->clip];
    uint32_t block = sizeof(AdpcmBlock);
    spu_cue(audio->spu, index, clip->start * block,
            source->flags & SOUND_LOOP ? clip->loop * block : SOUND_RAM_SILENCE);
    audio->wet &= ~(1U << index);
    audio->wet |= source->flags & SOUND_DRY ? 0 : 1U << index;
}

/* A sound may be keyed at any moment of its first frame, so that frame is not counted. A voice that
 * is freed here is not keyed off: it has fallen silent by itself. */
static void update_voice(Audio *audio, uint32_t index, World *world)
{
    AudioVoice *voice = &audio->voices[index];
    SpuTone tone = voice_tone(audio, voice, world);
    spu_set_tone(audio->spu, index, tone);
    if (audio->starting >> index & 1) {
        cue_voice(audio, index);
    } else if (!(voice->source->flags & SOUND_LOOP)) {
        uint32_t played = voice->pitch * audio->frame_samples;
        if (played >= voice->left) {
            free_voice(audio, voice);
        }
        voice->left -= played;
    }
    voice->pitch = tone.pitch;
}

void audio_update(Audio *audio, World *world, uint32_t frame)
{
    static const char refusal[] = "Audio: no channel available\n";
    for (uint32_t i = 0; i < SPU_VOICES; i++) {
        if (audio->voices[i].source != NULL) {
            update_voice(audio, i, world);
        }
    }
    if ((audio->starting | audio->stopping) != 0) {
        spu_key(audio->spu, audio->starting, audio->stopping & ~audio->starting, audio->wet);
        audio->starting = audio->stopping = 0;
    }
    for (; audio->refused > 0; audio->refused--) {
        monitor_write(audio->monitor, MONITOR_WARNING, frame, refusal, sizeof refusal - 1);
    }
}
