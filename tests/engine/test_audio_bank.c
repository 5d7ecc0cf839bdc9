#include <string.h>

#include "device/desktop/spu.h"
#include "engine/audio.h"
#include "pipeline/sound/bank.h"
#include "support/sound.h"
#include "support/test.h"

static GBytes *build_file(void)
{
    g_autoptr(GBytes) vag =
        tone_import((Tone){440, .seconds = 0.3}, (SoundSettings){.sample_rate = 22050});
    SoundBankClip clips[] = {
        {"Assets/Étoile.wav", vag}, {"Assets/a/hit.wav", vag}, {"Assets/b/hit.wav", vag}};
    return sound_bank_build(&(SoundBank){"Main", clips, 3, REVERB_ROOM, 1, SOUND_RAM_USABLE}, NULL);
}

/* Each block gets memory of its own, so that the sanitizer sees a read beyond it. */
static const char *load(Audio *audio, const uint8_t *file, size_t size)
{
    const char *problem = NULL;
    audio_unload(audio);
    for (size_t offset = 0; offset < size && problem == NULL; offset += FILE_BLOCK) {
        g_autofree void *block = g_malloc0(FILE_BLOCK);
        memcpy(block, &file[offset], MIN(size - offset, FILE_BLOCK));
        problem = audio_load_block(audio, block);
    }
    return problem;
}

TEST(clips_are_found_by_stem_or_path_in_any_case)
{
    g_autoptr(GBytes) file = build_file();
    g_autoptr(Spu) spu = spu_new();
    Audio audio;
    audio_init(&audio, &(Devices){.spu = spu}, false, 2);
    assert_null(load(&audio, g_bytes_get_data(file, NULL), g_bytes_get_size(file)));
    assert_int_equal(audio_find_clip(&audio, "éTOILE"), 0);
    assert_int_equal(audio_find_clip(&audio, "assets/B/Hit.WAV"), 2);
    assert_int_equal(audio_find_clip(&audio, "hit"), AUDIO_SEVERAL_CLIPS);
    assert_int_equal(audio_find_clip(&audio, "miss"), AUDIO_NO_CLIP);
    assert_false(audio_source_is_valid(&audio, &(SoundSource){.clip = 3}));
    assert_false(audio_source_is_valid(&audio, &(SoundSource){.flags = SOUND_SPATIAL}));
    audio_unload(&audio);
    assert_int_equal(audio_find_clip(&audio, "Étoile"), AUDIO_NO_CLIP);
}

/* The table is used before the file's checksum can be known. */
TEST(no_damage_to_the_table_reaches_outside_a_block_or_sound_ram)
{
    g_autoptr(GBytes) good = build_file();
    g_autoptr(Spu) spu = spu_new();
    Audio audio;
    audio_init(&audio, &(Devices){.spu = spu}, false, 2);
    gsize size = g_bytes_get_size(good);
    g_autofree uint8_t *file = g_memdup2(g_bytes_get_data(good, NULL), size);
    int refused = 0;
    for (size_t bit = 0; bit < 8 * (sizeof(SoundFile) + sizeof(SoundClip)); bit++) {
        file[bit / 8] ^= (uint8_t)(1U << bit % 8);
        refused += load(&audio, file, size) != NULL;
        file[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }
    assert_true(refused > 150);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_are_found_by_stem_or_path_in_any_case),
        cmocka_unit_test(no_damage_to_the_table_reaches_outside_a_block_or_sound_ram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
