#include "pipeline/sound_bank.h"

#include <math.h>
#include <string.h>

#include "format/sound.h"
#include "import/sound/vag.h"
#include "project/error.h"

enum { CLIPS_LISTED = 8, LOWEST_RATE = 11025, HIGHEST_RATE = 44100 };

static gsize clip_bytes(const SoundBankClip *clip)
{
    return vag_read(clip->vag).count * sizeof(AdpcmBlock);
}

guint64 sound_bank_bytes(const SoundBank *bank)
{
    guint64 bytes = reverb_presets[bank->reverb].bytes;
    for (guint i = 0; i < bank->clip_count; i++) {
        bytes += clip_bytes(&bank->clips[i]);
    }
    return bytes;
}

static int compare_largest_first(gconstpointer a, gconstpointer b)
{
    return (clip_bytes(a) < clip_bytes(b)) - (clip_bytes(a) > clip_bytes(b));
}

static void describe_savings(GString *text, const SoundBankClip *clip)
{
    Vag vag = vag_read(clip->vag);
    guint rate = HIGHEST_RATE; /* the setting, which a stretched loop plays above */
    while (rate > vag.rate && rate > LOWEST_RATE) {
        rate /= 2;
    }
    g_string_append_printf(text, "\n  %s: %zu bytes at %u Hz; ", clip->path, clip_bytes(clip),
                           rate);
    for (size_t blocks = vag.count - 1; rate > LOWEST_RATE;) {
        rate /= 2;
        blocks = (blocks + 1) / 2;
        g_string_append_printf(text, "\"sampleRate\": %u would save %zu, ", rate,
                               (vag.count - 1 - blocks) * sizeof(AdpcmBlock));
    }
    g_string_append_printf(text, "\"streaming\": true would save %zu", clip_bytes(clip));
}

static gboolean check_budget(const SoundBank *bank, GError **error)
{
    guint64 bytes = sound_bank_bytes(bank);
    if (bytes <= bank->budget) {
        return TRUE;
    }
    g_autoptr(GArray) clips = g_array_new(FALSE, FALSE, sizeof(SoundBankClip));
    g_array_append_vals(clips, bank->clips, bank->clip_count);
    g_array_sort(clips, compare_largest_first);
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < MIN(clips->len, CLIPS_LISTED); i++) {
        describe_savings(list, &g_array_index(clips, SoundBankClip, i));
    }
    if (bank->reverb != REVERB_NONE) {
        g_string_append_printf(list, "\n  the \"%s\" reverb: %u bytes", reverb_names[bank->reverb],
                               reverb_presets[bank->reverb].bytes);
    }
    return error_set(error,
                     "%s: its sounds need %" G_GUINT64_FORMAT " bytes of sound RAM, "
                     "%" G_GUINT64_FORMAT " over the budget of %u; in the .meta files of the "
                     "largest, lower the sample rate or turn on streaming:%s",
                     bank->scene, bytes, bytes - bank->budget, bank->budget, list->str);
}

static size_t table_bytes(const SoundBank *bank)
{
    size_t bytes = sizeof(SoundFile);
    for (guint i = 0; i < bank->clip_count; i++) {
        bytes += sizeof(SoundClip) + strlen(bank->clips[i].path) + 1;
    }
    return bytes;
}

static gboolean check_table(const SoundBank *bank, GError **error)
{
    if (bank->clip_count > SOUND_MAX_CLIPS) {
        return error_set(error,
                         "%s: uses %u sound clips, over the limit of %d; remove some, or split "
                         "the scene",
                         bank->scene, bank->clip_count, SOUND_MAX_CLIPS);
    }
    if (table_bytes(bank) > SOUND_TABLE_SIZE) {
        return error_set(error,
                         "%s: the list of its %u sound clips takes %zu bytes, over the limit of "
                         "%d; shorten their paths",
                         bank->scene, bank->clip_count, table_bytes(bank), SOUND_TABLE_SIZE);
    }
    return TRUE;
}

/* Copies a clip to its place, `first` blocks into sound RAM, with the flags of format/sound.h. */
static SoundClip place_clip(const SoundBankClip *source, size_t first, AdpcmBlock *blocks)
{
    Vag vag = vag_read(source->vag);
    gboolean looped = vag.blocks[vag.count - 1].flags & ADPCM_REPEAT;
    size_t sounding = looped ? vag.count : vag.count - 1;
    SoundClip clip = {.key = sound_name_key(source->path, 1),
                      .rate = vag.rate,
                      .start = (uint16_t)first,
                      .loop = (uint16_t)first,
                      .end = (uint16_t)(first + sounding)};
    for (size_t i = 0; i < sounding; i++) {
        if (vag.blocks[i].flags & ADPCM_LOOP_START) {
            clip.loop = (uint16_t)(first + i);
        }
        blocks[i] = vag.blocks[i];
        blocks[i].flags = i == sounding - 1 ? ADPCM_END | ADPCM_REPEAT : 0;
    }
    return clip;
}

static uint32_t whole_steps(guint64 bytes)
{
    return (uint32_t)((bytes + SOUND_RAM_STEP - 1) / SOUND_RAM_STEP * SOUND_RAM_STEP);
}

GBytes *sound_bank_build(const SoundBank *bank, GError **error)
{
    g_assert(bank->budget <= SOUND_RAM_USABLE);
    if (!check_budget(bank, error) || !check_table(bank, error)) {
        return NULL;
    }
    uint32_t samples = whole_steps(table_bytes(bank));
    uint32_t size =
        samples + whole_steps(sound_bank_bytes(bank) - reverb_presets[bank->reverb].bytes);
    SoundFile *file = g_malloc0(size);
    *file = (SoundFile){.clips = {sizeof *file, bank->clip_count},
                        .samples = samples,
                        .reverb = (uint16_t)bank->reverb,
                        .reverb_volume = (uint16_t)lround(bank->reverb_volume * SOUND_UNIT)};

    SoundClip *clips = (SoundClip *)(file + 1);
    AdpcmBlock *blocks = (AdpcmBlock *)((uint8_t *)file + samples);
    char *path = (char *)&clips[bank->clip_count];
    size_t used = 0;
    for (guint i = 0; i < bank->clip_count; i++) {
        clips[i] =
            place_clip(&bank->clips[i], SOUND_RAM_CLIPS / sizeof *blocks + used, &blocks[used]);
        clips[i].path = (uint16_t)(path - (char *)file);
        path = g_stpcpy(path, bank->clips[i].path) + 1;
        used += vag_read(bank->clips[i].vag).count;
    }
    file_seal(file, FILE_SOUNDS, size);
    return g_bytes_new_take(file, size);
}
