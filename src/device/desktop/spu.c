#include "device/desktop/spu.h"

#include <string.h>

#include "device/desktop/spu_music.h"
#include "device/desktop/spu_reverb.h"
#include "device/desktop/spu_voice.h"
#include "format/sound.h"

enum { PIECE_FRAMES = 256 };

struct Spu {
    SpuVoice voices[SPU_VOICES];
    uint32_t wet;
    SpuReverb reverb;
    SpuMusic music;
    union {
        AdpcmBlock blocks[SOUND_RAM_SIZE / sizeof(AdpcmBlock)];
        int16_t samples[SOUND_RAM_SIZE / sizeof(int16_t)];
    } ram;
};

Spu *spu_new(void)
{
    Spu *spu = g_new0(Spu, 1);
    spu->ram.blocks[SOUND_RAM_SILENCE / sizeof(AdpcmBlock)].flags = ADPCM_END;
    spu_set_cd_volume(spu, SPU_FULL_VOLUME);
    return spu;
}

void spu_free(Spu *spu)
{
    g_free(spu);
}

void spu_silence(Spu *spu)
{
    spu_key(spu, 0, SPU_ALL_VOICES, 0);
    spu_set_reverb(spu, REVERB_NONE, 0);
}

void spu_upload(Spu *spu, uint32_t address, const void *data, uint32_t size)
{
    g_assert(address <= SOUND_RAM_SIZE && size <= SOUND_RAM_SIZE - address);
    /* The console waits for voices to fade out, where here no time may have passed. */
    for (int i = 0; i < SPU_VOICES; i++) {
        if (spu->voices[i].level_step < 0) {
            spu_voice_mute(&spu->voices[i]);
        }
    }
    memcpy((uint8_t *)&spu->ram + address, data, size);
}

void spu_set_reverb(Spu *spu, Reverb reverb, uint16_t volume)
{
    spu_reverb_start(&spu->reverb, reverb, volume,
                     spu->ram.samples + G_N_ELEMENTS(spu->ram.samples));
}

void spu_cue(Spu *spu, uint32_t voice, uint32_t start, uint32_t repeat)
{
    spu->voices[voice].start = start / sizeof(AdpcmBlock);
    spu->voices[voice].repeat = repeat / sizeof(AdpcmBlock);
}

void spu_set_tone(Spu *spu, uint32_t voice, SpuTone tone)
{
    spu->voices[voice].tone = tone;
}

void spu_key(Spu *spu, uint32_t on, uint32_t off, uint32_t wet)
{
    g_assert((on & off) == 0);
    spu->wet = wet;
    for (int i = 0; i < SPU_VOICES; i++) {
        if (on >> i & 1) {
            spu_voice_key_on(&spu->voices[i], spu->ram.blocks);
        } else if (off >> i & 1) {
            spu_voice_key_off(&spu->voices[i]);
        }
    }
}

void spu_set_cd_volume(Spu *spu, uint16_t volume)
{
    spu->music.volume = volume;
}

void spu_feed_xa(Spu *spu, const XaSound *sound)
{
    spu_music_feed(&spu->music, sound);
}

void spu_stop_xa(Spu *spu)
{
    spu_music_stop(&spu->music);
}

static bool is_sounding(const Spu *spu)
{
    bool sounding = spu_music_is_sounding(&spu->music) || spu_reverb_is_sounding(&spu->reverb);
    for (int i = 0; i < SPU_VOICES; i++) {
        sounding |= spu_voice_is_sounding(&spu->voices[i]);
    }
    return sounding;
}

static void mix_piece(Spu *spu, int16_t *samples, uint32_t frames)
{
    int32_t dry[2 * PIECE_FRAMES] = {0}, wet[2 * PIECE_FRAMES] = {0};
    for (int i = 0; i < SPU_VOICES; i++) {
        spu_voice_mix(&spu->voices[i], spu->ram.blocks, spu->wet >> i & 1 ? wet : dry, frames);
    }
    spu_music_mix(&spu->music, dry, frames);
    spu_reverb_mix(&spu->reverb, wet, dry, frames);
    for (uint32_t i = 0; i < 2 * frames; i++) {
        samples[i] = adpcm_saturate(dry[i] + wet[i]);
    }
}

void spu_mix(Spu *spu, int16_t *samples, size_t frames)
{
    memset(samples, 0, 2 * frames * sizeof *samples);
    for (size_t done = 0; done < frames && is_sounding(spu); done += PIECE_FRAMES) {
        mix_piece(spu, &samples[2 * done], (uint32_t)MIN(frames - done, PIECE_FRAMES));
    }
}
