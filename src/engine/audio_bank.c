/* The part of audio.h that loads a scene's clips and finds them. */
#include <string.h>

#include "engine/audio.h"
#include "engine/fixed.h"
#include "format/adpcm.h"
#include "format/path.h"

static bool layout_is_valid(const SoundFile *file)
{
    uint32_t size = file->header.size;
    return file->clips.count <= SOUND_MAX_CLIPS && file->samples <= SOUND_TABLE_SIZE &&
           file->samples <= size && (file->samples | size) % SOUND_RAM_STEP == 0 &&
           file->clips.offset == sizeof *file &&
           sizeof *file + file->clips.count * sizeof(SoundClip) <= file->samples &&
           file->reverb < REVERB_COUNT && file->reverb_volume <= SOUND_UNIT &&
           size - file->samples <=
               SOUND_RAM_SIZE - SOUND_RAM_CLIPS - reverb_presets[file->reverb].bytes;
}

static bool clips_are_valid(const Audio *audio, const SoundFile *file)
{
    uint32_t end = (SOUND_RAM_CLIPS + file->header.size - file->samples) / sizeof(AdpcmBlock);
    bool valid = audio->table[file->samples - 1] == '\0';
    for (uint32_t i = 0; i < file->clips.count && valid; i++) {
        const SoundClip *clip = &audio->clips[i];
        valid = clip->start >= SOUND_RAM_CLIPS / sizeof(AdpcmBlock) && clip->start <= clip->loop &&
                clip->loop < clip->end && clip->end <= end && clip->path < file->samples;
    }
    return valid;
}

const char *audio_load_block(Audio *audio, const void *block, Arena *arena)
{
    static const char damaged[] = "its table of clips is damaged";
    uint32_t start = audio->loaded;
    const SoundFile *file = start == 0 ? block : (const void *)audio->table;
    if (!layout_is_valid(file) || start == file->header.size) {
        return damaged;
    }
    if (start == 0 && (audio->table = arena_take(arena, file->samples)) == NULL) {
        return "it is too large";
    }
    uint32_t end = fixed_min_unsigned(start + FILE_BLOCK, file->header.size);
    uint32_t split = start < file->samples ? fixed_min_unsigned(file->samples, end) : start;
    if (split > start) {
        memcpy(&audio->table[start], block, split - start);
    }
    if (end > split) {
        spu_upload(audio->spu, SOUND_RAM_CLIPS + split - file->samples,
                   file_at(block, split - start), end - split);
    }
    audio->loaded = end;
    if (end < file->header.size) {
        return NULL;
    }
    spu_set_reverb(audio->spu, file->reverb,
                   (uint16_t)(file->reverb_volume * SPU_FULL_VOLUME / SOUND_UNIT));
    audio->clips = file_at(audio->table, file->clips.offset);
    audio->clip_count = file->clips.count;
    return clips_are_valid(audio, file) ? NULL : damaged;
}

bool audio_source_is_valid(const Audio *audio, const SoundSource *source)
{
    return source->clip < audio->clip_count && source->volume <= SOUND_UNIT &&
           source->pitch <= SOUND_MAX_PITCH &&
           (!(source->flags & SOUND_SPATIAL) ||
            (source->min_distance >= 0 && source->min_distance < source->max_distance));
}

int32_t audio_find_clip(const Audio *audio, const char *name)
{
    /* The name may or may not end in an extension. */
    uint32_t last = sound_name_key(name, 0), before = sound_name_key(name, 1);
    int32_t found = AUDIO_NO_CLIP;
    PathMatch best = PATH_DIFFERS;
    for (int32_t i = 0; i < (int32_t)audio->clip_count; i++) {
        const SoundClip *clip = &audio->clips[i];
        if (clip->key != last && clip->key != before) {
            continue;
        }
        PathMatch match = path_match(&audio->table[clip->path], name);
        if (match != PATH_DIFFERS && match >= best) {
            found = match > best ? i : AUDIO_SEVERAL_CLIPS;
            best = match;
        }
    }
    return found;
}
