#include <string.h>

#include "device/desktop/spu.h"
#include "engine/audio.h"
#include "pipeline/sound_bank.h"
#include "support/sound.h"
#include "support/test.h"

static const char *const paths[] = {
    "Assets/Étoile.wav",
    "Assets/a/hit.wav",
    "Assets/b/hit.ogg",
    "Assets/jump.wav",
    "Assets/old/jump.wav",
    "Assets/step.01.wav",
    "Assets/Очень-длинное-имя-этого-звука.wav",
};

/* So many clips follow these that the table takes two blocks. */
static GBytes *build_file(void)
{
    g_autoptr(GBytes) vag =
        tone_import((Tone){440, .seconds = 0.01}, (SoundSettings){.sample_rate = 22050});
    SoundBankClip clips[SOUND_MAX_CLIPS];
    for (size_t i = 0; i < SOUND_MAX_CLIPS; i++) {
        clips[i] =
            (SoundBankClip){i < G_N_ELEMENTS(paths) ? paths[i] : "Assets/Sounds/filler.wav", vag};
    }
    clips[SOUND_MAX_CLIPS - 1].path = "Assets/last.wav";
    SoundBank bank = {"Main", clips, SOUND_MAX_CLIPS, REVERB_ROOM, 1, SOUND_RAM_USABLE};
    return sound_bank_build(&bank, NULL);
}

/* Each block gets memory of its own, so that the sanitizer sees a read beyond it. */
static const char *load(Audio *audio, const uint8_t *file, size_t size)
{
    static _Alignas(8) uint8_t memory[SOUND_TABLE_SIZE];
    Arena arena = {memory, memory + sizeof memory};
    const char *problem = NULL;
    audio_unload(audio);
    for (size_t offset = 0; offset < size && problem == NULL; offset += FILE_BLOCK) {
        g_autofree void *block = g_malloc0(FILE_BLOCK);
        memcpy(block, &file[offset], MIN(size - offset, FILE_BLOCK));
        problem = audio_load_block(audio, block, &arena);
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
    static const struct {
        const char *name;
        int32_t clip;
    } names[] = {
        {"éTOILE", 0},
        {"a/hit", 1},
        {"assets/B/Hit.OGG", 2},
        {"hit.ogg", 2},
        {"jump", 3},
        {"old.jump", 4},
        {"step.01", 5},
        {"ОЧЕНЬ-длинное-имя-этого-звука", 6},
        {"last", 255},
        {"hit", AUDIO_SEVERAL_CLIPS},
        {"miss", AUDIO_NO_CLIP},
        {"wav", AUDIO_NO_CLIP},
        {"", AUDIO_NO_CLIP},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        assert_int_equal(audio_find_clip(&audio, names[i].name), names[i].clip);
    }
    assert_false(audio_source_is_valid(&audio, &(SoundSource){.volume = SOUND_UNIT + 1}));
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
    assert_true(refused > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_are_found_by_stem_or_path_in_any_case),
        cmocka_unit_test(no_damage_to_the_table_reaches_outside_a_block_or_sound_ram),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
