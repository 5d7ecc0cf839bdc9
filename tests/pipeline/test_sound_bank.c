#include "format/crc32.h"
#include "format/limits.h"
#include "format/sound.h"
#include "import/sound/vag.h"
#include "pipeline/sound_bank.h"
#include "support/test.h"

static GBytes *silent_vag(uint32_t rate, size_t bytes)
{
    g_autofree AdpcmBlock *blocks = g_malloc0(bytes);
    return vag_write((Vag){rate, blocks, bytes / sizeof *blocks});
}

static SoundBank bank_of(const SoundBankClip *clips, guint count)
{
    return (SoundBank){"Assets/Main.scene", clips, count, .budget = DEFAULT_SOUND_MEMORY};
}

static void assert_builds(const SoundBank *bank)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) file = sound_bank_build(bank, &error);
    assert_no_error(error);
    gsize size = 0;
    const FileHeader *header = g_bytes_get_data(file, &size);
    uint32_t checksum = crc32_update(0, header + 1, size - sizeof *header);
    assert_null(file_check(header, FILE_SOUNDS, (uint32_t)size, checksum));
}

static void assert_fails(const SoundBank *bank, const char *message)
{
    g_autoptr(GError) error = NULL;
    assert_null(sound_bank_build(bank, &error));
    assert_contains(error->message, message);
}

TEST(clips_may_fill_the_budget_to_the_byte_and_reverb_counts)
{
    g_autoptr(GBytes) large = silent_vag(22050, DEFAULT_SOUND_MEMORY - 32);
    g_autoptr(GBytes) small = silent_vag(22050, 32);
    SoundBankClip clips[] = {{"a.wav", large}, {"b.wav", small}, {"c.wav", small}};
    SoundBank bank = bank_of(clips, 2);
    assert_int_equal(sound_bank_bytes(&bank), DEFAULT_SOUND_MEMORY);
    assert_builds(&bank);
    bank.reverb = REVERB_HALL;
    assert_fails(&bank, "44512 over the budget");
    assert_fails(&bank, "the \"hall\" reverb: 44512 bytes");
    bank = bank_of(clips, 3);
    assert_fails(&bank, "32 over the budget of 491520");
}

TEST(error_lists_the_largest_first_with_what_each_change_saves)
{
    g_autoptr(GBytes) step = silent_vag(11025, 1600);
    g_autoptr(GBytes) song = silent_vag(44100, 400016);
    g_autoptr(GBytes) wind = silent_vag(22100, 100016);
    SoundBankClip clips[] = {{"step.wav", step}, {"song.wav", song}, {"wind.wav", wind}};
    SoundBank bank = bank_of(clips, 3);
    assert_fails(&bank, "Assets/Main.scene: its sounds need 501632 bytes");
    assert_fails(
        &bank,
        "\n  song.wav: 400016 bytes at 44100 Hz; \"sampleRate\": 22050 would save "
        "200000, \"sampleRate\": 11025 would save 300000, \"streaming\": true would save 400016"
        "\n  wind.wav: 100016 bytes at 22050 Hz; \"sampleRate\": 11025 would save 50000, "
        "\"streaming\": true would save 100016"
        "\n  step.wav: 1600 bytes at 11025 Hz; \"streaming\": true would save 1600");
}

TEST(a_scene_holds_from_no_clips_up_to_the_limit)
{
    g_autoptr(GBytes) vag = silent_vag(22050, 32);
    char paths[SOUND_MAX_CLIPS + 1][16];
    SoundBankClip clips[SOUND_MAX_CLIPS + 1];
    for (int i = 0; i <= SOUND_MAX_CLIPS; i++) {
        g_snprintf(paths[i], sizeof paths[i], "%d.wav", i);
        clips[i] = (SoundBankClip){paths[i], vag};
    }
    SoundBank bank = bank_of(clips, 0);
    assert_builds(&bank);
    bank.clip_count = SOUND_MAX_CLIPS;
    assert_builds(&bank);
    bank.clip_count++;
    assert_fails(&bank, "257 sound clips, over the limit of 256");
}

TEST(paths_that_overflow_the_table_are_an_error)
{
    g_autoptr(GBytes) vag = silent_vag(22050, 32);
    g_autofree char *path = g_strnfill(199, 'a');
    SoundBankClip clips[76];
    for (size_t i = 0; i < G_N_ELEMENTS(clips); i++) {
        clips[i] = (SoundBankClip){path, vag};
    }
    SoundBank bank = bank_of(clips, 75);
    assert_builds(&bank);
    bank.clip_count++;
    assert_fails(&bank, "takes 16448 bytes, over the limit of 16384; shorten their paths");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clips_may_fill_the_budget_to_the_byte_and_reverb_counts),
        cmocka_unit_test(error_lists_the_largest_first_with_what_each_change_saves),
        cmocka_unit_test(a_scene_holds_from_no_clips_up_to_the_limit),
        cmocka_unit_test(paths_that_overflow_the_table_are_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
