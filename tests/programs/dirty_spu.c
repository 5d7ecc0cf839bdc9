/* Leaves the SPU howling, as no BIOS would, and then starts it properly and plays one beep through
 * a reverb whose work area held rubbish. */
#include "device/clock.h"
#include "device/monitor.h"
#include "device/ps1/registers.h"
#include "device/ps1/system.h"
#include "device/spu.h"
#include "format/adpcm.h"
#include "format/sound.h"

enum { BEEP_BLOCKS = 80, RUBBISH_WORDS = 2048 };

static void wait_half_a_second(void)
{
    for (int i = 0; i < 30; i++) {
        clock_wait_vblank(NULL);
    }
}

static void make_dirty(void)
{
    static uint32_t rubbish[RUBBISH_WORDS];
    for (uint32_t i = 0; i < RUBBISH_WORDS; i++) {
        rubbish[i] = i * 2654435761U;
    }
    spu_init();
    for (uint32_t address = 0; address < SOUND_RAM_SIZE; address += sizeof rubbish) {
        spu_upload(NULL, address, rubbish, sizeof rubbish);
    }
    for (uint32_t offset = 0xC00; offset < 0xE00; offset += 2) {
        IO16(offset) = (uint16_t)(offset * 40503U | 0x1000);
    }
    IO16(0xD80) = IO16(0xD82) = 0x3FFF;
    IO16(0xDAA) = 0xFF8F; /* all but interrupts and transfers */
}

static void beep(void)
{
    _Alignas(uint32_t) static AdpcmBlock blocks[BEEP_BLOCKS];
    for (int i = 0; i < BEEP_BLOCKS; i++) {
        for (int pair = 0; pair < ADPCM_RUN / 2; pair++) {
            blocks[i].codes[pair] = pair < ADPCM_RUN / 4 ? 0x33 : 0xDD;
        }
    }
    blocks[BEEP_BLOCKS - 1].flags = ADPCM_END | ADPCM_REPEAT;
    spu_upload(NULL, SOUND_RAM_CLIPS, blocks, sizeof blocks);
    for (uint32_t voice = 0; voice < SPU_VOICES; voice++) {
        spu_cue(NULL, voice, SOUND_RAM_CLIPS, SOUND_RAM_SILENCE);
        uint16_t volume = SPU_FULL_VOLUME / SPU_VOICES;
        spu_set_tone(NULL, voice, (SpuTone){volume, volume, SPU_UNIT_PITCH / 2});
    }
    spu_key(NULL, SPU_ALL_VOICES, 0, SPU_ALL_VOICES);
}

int main(void)
{
    system_init();
    make_dirty();
    wait_half_a_second();
    spu_init();
    spu_set_reverb(NULL, REVERB_DELAY, SPU_FULL_VOLUME / 2);
    wait_half_a_second();
    beep();
    wait_half_a_second();
    wait_half_a_second();
    monitor_write(NULL, MONITOR_LOG, 0, "done\n", 5);
    for (;;) {
    }
}
