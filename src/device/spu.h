/* The sound processor: 24 voices that play ADPCM from sound RAM, a reverb, and the input by which
 * the drive's music reaches the speakers. format/sound.h has the map of sound RAM. Addresses are in
 * bytes, and sets of voices are bit masks. */
#pragma once

#include <stdint.h>

#include "device/devices.h"
#include "format/reverb.h"

enum {
    SPU_VOICES = 24,
    SPU_ALL_VOICES = (1 << SPU_VOICES) - 1,
    SPU_RATE = 44100,
    SPU_FULL_VOLUME = 0x7FFF,
    SPU_UNIT_PITCH = 0x1000, /* plays SPU_RATE samples a second */
    SPU_MAX_PITCH = 0x3FFF,
    /* A keyed voice reaches full volume in three samples. One let go fades out in this many. */
    SPU_RELEASE_SAMPLES = 256,
};

typedef struct SpuTone {
    uint16_t left, right; /* up to SPU_FULL_VOLUME */
    uint16_t pitch;
} SpuTone;

/* Console only: silences the SPU, whatever the BIOS left, with the drive's input at full volume. */
void spu_init(void);

/* Fades out every voice, parks it on the silent block and turns the reverb off, so that sound RAM
 * can be replaced. Music goes on. */
void spu_silence(Spu *spu);

/* Copies word-aligned `data` into sound RAM before it returns. `size` is whole SOUND_RAM_STEPs. */
void spu_upload(Spu *spu, uint32_t address, const void *data, uint32_t size);

/* Clears the preset's work area and starts it. `volume` is up to SPU_FULL_VOLUME. */
void spu_set_reverb(Spu *spu, Reverb reverb, uint16_t volume);

/* Says where the voice starts when it is next keyed on, and where ADPCM_END sends it. */
void spu_cue(Spu *spu, uint32_t voice, uint32_t start, uint32_t repeat);

void spu_set_tone(Spu *spu, uint32_t voice, SpuTone tone);

/* Starts the voices in `on`, lets go of those in `off`, and feeds those in `wet` to the reverb. No
 * voice may be in both `on` and `off`. The SPU looks once a sample, so call it once a frame. */
void spu_key(Spu *spu, uint32_t on, uint32_t off, uint32_t wet);

/* The volume of the drive's input, up to SPU_FULL_VOLUME. Safe in an interrupt handler. */
void spu_set_cd_volume(Spu *spu, uint16_t volume);
