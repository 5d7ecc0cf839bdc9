/* psx-spx: Sound Processing Unit. Its registers take only halfwords, and act on the next sample. */
#include "device/spu.h"

#include <stddef.h>

#include "device/clock.h"
#include "device/ps1/registers.h"
#include "format/adpcm.h"
#include "format/sound.h"

#define SPU_BUS_TIMING IO32(0x14)

/* PCSX-ReARMed finds the SPU only in KUSEG. Writes queue up there, but keep their order, and each
 * access to KSEG1, such as a look at the clock, waits for them (psx-spx: Write queue). */
#define SPU16(offset) (*(volatile uint16_t *)(0x1F801000U + (offset)))

#define VOICE_LEFT(voice) SPU16(0xC00U + (voice)*16U)
#define VOICE_RIGHT(voice) SPU16(0xC02U + (voice)*16U)
#define VOICE_PITCH(voice) SPU16(0xC04U + (voice)*16U)
#define VOICE_START(voice) SPU16(0xC06U + (voice)*16U)
#define VOICE_ATTACK_DECAY(voice) SPU16(0xC08U + (voice)*16U)
#define VOICE_SUSTAIN_RELEASE(voice) SPU16(0xC0AU + (voice)*16U)
#define VOICE_REPEAT(voice) SPU16(0xC0EU + (voice)*16U)

#define REVERB_AREA SPU16(0xDA2)
#define TRANSFER_ADDRESS SPU16(0xDA6)
#define SPU_CONTROL SPU16(0xDAA)
#define TRANSFER_CONTROL SPU16(0xDAC)
#define SPU_STATUS SPU16(0xDAE)
#define REVERB_REGISTER(index) SPU16(0xDC0U + (index)*2U)

/* Two halfwords each: left and right, or the low and high voices. */
typedef enum RegisterPair {
    MAIN_VOLUME = 0xD80,
    REVERB_VOLUME = 0xD84,
    KEY_ON = 0xD88,
    KEY_OFF = 0xD8C,
    MODULATED_VOICES = 0xD90,
    NOISE_VOICES = 0xD94,
    WET_VOICES = 0xD98,
    CD_VOLUME = 0xDB0,
    EXTERNAL_VOLUME = 0xDB4,
} RegisterPair;

enum {
    CONTROL_CD = 1,
    CONTROL_DMA_WRITE = 2 << 4,
    CONTROL_REVERB = 1 << 7,
    CONTROL_UNMUTE = 1 << 14,
    CONTROL_ENABLE = 1 << 15,
    STATUS_MODE = 0x3F,
    STATUS_BUSY = 1 << 10,

    USUAL_BUS_TIMING = 0x200931E1,
    TRANSFER_NORMAL = 4,
    ADDRESS_UNIT = 8,
    SAMPLE_CYCLES = CLOCK_CYCLES_PER_SECOND / SPU_RATE,
    /* Longer than a key takes to act, or the transfer queue to empty. */
    SETTLING_SAMPLES = 8,
    STATUS_PATIENCE_SAMPLES = 128,

    /* The fastest attack, no decay, a sustain that never steps, and a linear release of 128 a
     * sample. An envelope of zeros would fade by itself. */
    ENVELOPE_ATTACK_DECAY = 0x00FF,
    ENVELOPE_SUSTAIN_RELEASE = 0x1FC7,
};

static uint16_t control;

static void write_voices(RegisterPair pair, uint32_t voices)
{
    SPU16(pair) = (uint16_t)voices;
    SPU16(pair + 2U) = (uint16_t)(voices >> 16);
}

static void write_volume(RegisterPair pair, uint16_t volume)
{
    SPU16(pair) = volume;
    SPU16(pair + 2U) = volume;
}

static void wait_samples(uint32_t samples)
{
    uint32_t start = clock_cycles(NULL);
    while (clock_cycles(NULL) - start < samples * SAMPLE_CYCLES) {
    }
}

/* Waits until the SPU has taken up the new mode, and is not in a transfer. */
static void write_control(uint16_t value)
{
    SPU_CONTROL = value;
    uint32_t start = clock_cycles(NULL);
    uint32_t watched = value & CONTROL_DMA_WRITE ? STATUS_MODE : STATUS_MODE | STATUS_BUSY;
    while ((SPU_STATUS & watched) != (value & STATUS_MODE) &&
           clock_cycles(NULL) - start < STATUS_PATIENCE_SAMPLES * SAMPLE_CYCLES) {
    }
}

static void begin_transfer(uint32_t address)
{
    TRANSFER_ADDRESS = (uint16_t)(address / ADDRESS_UNIT);
    write_control(control | CONTROL_DMA_WRITE);
}

static void transfer(const void *data, uint32_t size)
{
    uint32_t blocks = size / SOUND_RAM_STEP << 16 | SOUND_RAM_STEP / sizeof(uint32_t);
    dma_start(DMA_SPU, data, blocks, DMA_FROM_RAM | DMA_IN_BLOCKS);
    dma_wait(DMA_SPU);
}

/* DMA is done when the last block is in the SPU's queue, which is before it is in sound RAM. */
static void end_transfer(void)
{
    wait_samples(SETTLING_SAMPLES);
    write_control(control);
}

void spu_upload(Spu *spu, uint32_t address, const void *data, uint32_t size)
{
    (void)spu;
    if (size > 0) {
        begin_transfer(address);
        transfer(data, size);
        end_transfer();
    }
}

static void clear_from(uint32_t address)
{
    static uint32_t zeros[128];
    address -= address % SOUND_RAM_STEP;
    begin_transfer(address);
    while (address < SOUND_RAM_SIZE) {
        uint32_t left = SOUND_RAM_SIZE - address, size = left < sizeof zeros ? left : sizeof zeros;
        transfer(zeros, size);
        address += size;
    }
    end_transfer();
}

void spu_set_reverb(Spu *spu, Reverb reverb, uint16_t volume)
{
    (void)spu;
    /* The work area is read even while the reverb is off, so its volume must be zero too. */
    write_volume(REVERB_VOLUME, 0);
    control &= (uint16_t)~CONTROL_REVERB;
    write_control(control);

    const ReverbPreset *preset = &reverb_presets[reverb];
    uint32_t area = SOUND_RAM_SIZE - (reverb == REVERB_NONE ? SOUND_RAM_STEP : preset->bytes);
    REVERB_AREA = (uint16_t)(area / ADDRESS_UNIT);
    for (uint32_t i = 0; i < REVERB_REGISTERS; i++) {
        REVERB_REGISTER(i) = preset->registers[i];
    }
    if (reverb != REVERB_NONE) {
        clear_from(area);
        control |= CONTROL_REVERB;
        write_control(control);
        write_volume(REVERB_VOLUME, volume);
    }
}

void spu_cue(Spu *spu, uint32_t voice, uint32_t start, uint32_t repeat)
{
    (void)spu;
    VOICE_START(voice) = (uint16_t)(start / ADDRESS_UNIT);
    VOICE_REPEAT(voice) = (uint16_t)(repeat / ADDRESS_UNIT);
}

/* The top bit of a voice's or the main volume would start a sweep, so they are written halved. */
void spu_set_tone(Spu *spu, uint32_t voice, SpuTone tone)
{
    (void)spu;
    VOICE_LEFT(voice) = tone.left / 2;
    VOICE_RIGHT(voice) = tone.right / 2;
    VOICE_PITCH(voice) = tone.pitch;
}

void spu_key(Spu *spu, uint32_t on, uint32_t off, uint32_t wet)
{
    (void)spu;
    write_voices(WET_VOICES, wet);
    if (off != 0) {
        write_voices(KEY_OFF, off);
    }
    if (on != 0) {
        write_voices(KEY_ON, on);
    }
}

void spu_set_cd_volume(Spu *spu, uint16_t volume)
{
    (void)spu;
    write_volume(CD_VOLUME, volume);
}

/* A voice never stops reading. One left to wander could meet ADPCM_LOOP_START in stale memory, and
 * lose the repeat address that it has just been given: hence the second round of cues. */
static void park_voices(void)
{
    for (uint32_t voice = 0; voice < SPU_VOICES; voice++) {
        spu_set_tone(NULL, voice, (SpuTone){.pitch = SPU_UNIT_PITCH});
        spu_cue(NULL, voice, SOUND_RAM_SILENCE, SOUND_RAM_SILENCE);
    }
    spu_key(NULL, SPU_ALL_VOICES, 0, 0);
    wait_samples(SETTLING_SAMPLES);
    for (uint32_t voice = 0; voice < SPU_VOICES; voice++) {
        spu_cue(NULL, voice, SOUND_RAM_SILENCE, SOUND_RAM_SILENCE);
    }
}

void spu_silence(Spu *spu)
{
    wait_samples(SETTLING_SAMPLES);
    write_voices(KEY_OFF, SPU_ALL_VOICES);
    wait_samples(SPU_RELEASE_SAMPLES);
    park_voices();
    spu_set_reverb(spu, REVERB_NONE, 0);
}

void spu_init(void)
{
    _Alignas(uint32_t) static const AdpcmBlock silence[SOUND_RAM_STEP / sizeof(AdpcmBlock)] = {
        {.flags = ADPCM_END},
    };
    SPU_BUS_TIMING = USUAL_BUS_TIMING;
    write_volume(MAIN_VOLUME, 0);
    write_volume(EXTERNAL_VOLUME, 0);
    write_voices(MODULATED_VOICES, 0);
    write_voices(NOISE_VOICES, 0);
    TRANSFER_CONTROL = TRANSFER_NORMAL;
    control = CONTROL_ENABLE | CONTROL_UNMUTE | CONTROL_CD;
    spu_set_reverb(NULL, REVERB_NONE, 0);

    spu_upload(NULL, SOUND_RAM_SILENCE, silence, sizeof silence);
    for (uint32_t voice = 0; voice < SPU_VOICES; voice++) {
        VOICE_ATTACK_DECAY(voice) = ENVELOPE_ATTACK_DECAY;
        VOICE_SUSTAIN_RELEASE(voice) = ENVELOPE_SUSTAIN_RELEASE;
    }
    park_voices();
    spu_set_cd_volume(NULL, SPU_FULL_VOLUME);
    write_volume(MAIN_VOLUME, SPU_FULL_VOLUME / 2);
}
