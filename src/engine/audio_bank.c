/* The part of audio.h that loads a scene's clips and finds them. */
#include <string.h>

#include "engine/audio.h"
#include "format/adpcm.h"
#include "format/name.h"

static bool layout_is_valid(const SoundFile *file)
{
    uint32_t size = file->header.size;
    return file->clips.count <= SOUND_MAX_CLIPS && file->samples <= FILE_BLOCK &&
           file->samples <= size && (file->samples | size) % SOUND_RAM_STEP == 0 &&
           file->clips.offset == sizeof *file &&
           sizeof *file + file->clips.count * sizeof(SoundClip) <= file->samples &&
           file->reverb < REVERB_COUNT && file->reverb_volume <= SOUND_UNIT &&
           size - file->samples <=
               SOUND_RAM_SIZE - SOUND_RAM_CLIPS - reverb_presets[file->reverb].bytes;
}

static bool clip_is_valid(const SoundFile *file, const SoundClip *clip)
{
    uint32_t end = SOUND_RAM_CLIPS + file->header.size - file->samples;
    return clip->start >= SOUND_RAM_CLIPS / sizeof(AdpcmBlock) && clip->start <= clip->loop &&
           clip->loop < clip->end && clip->end <= end / sizeof(AdpcmBlock) &&
           clip->rate <= 4 * SPU_RATE;
}

static bool take_table(Audio *audio, const SoundFile *file)
{
    if (file->header.size < sizeof *file || !layout_is_valid(file)) {
        return false;
    }
    const SoundClip *clips = file_at(file, file->clips.offset);
    for (uint32_t i = 0; i < file->clips.count; i++) {
        if (!clip_is_valid(file, &clips[i])) {
            return false;
        }
    }
    audio->file = *file;
    memcpy(audio->clips, clips, file->clips.count * sizeof *clips);
    return true;
}

const char *audio_load_block(Audio *audio, const void *block)
{
    const SoundFile *file = &audio->file;
    uint32_t offset = audio->loaded;
    if (offset == 0 ? !take_table(audio, block) : offset == file->header.size) {
        return "its table of clips is damaged";
    }
    uint32_t from = offset == 0 ? file->samples : offset;
    audio->loaded =
        file->header.size - offset < FILE_BLOCK ? file->header.size : offset + FILE_BLOCK;
    spu_upload(audio->spu, SOUND_RAM_CLIPS + from - file->samples, file_at(block, from - offset),
               audio->loaded - from);
    if (audio->loaded == file->header.size) {
        spu_set_reverb(audio->spu, file->reverb,
                       (uint16_t)(file->reverb_volume * SPU_FULL_VOLUME / SOUND_UNIT));
    }
    return NULL;
}

bool audio_source_is_valid(const Audio *audio, const SoundSource *source)
{
    return source->clip < audio->file.clips.count && source->volume <= SOUND_UNIT &&
           source->pitch <= SOUND_MAX_PITCH &&
           (!(source->flags & SOUND_SPATIAL) ||
            (source->min_distance >= 0 && source->min_distance < source->max_distance));
}

int32_t audio_find_clip(const Audio *audio, const char *name)
{
    uint32_t hash = name_hash(name);
    int32_t found = AUDIO_NO_CLIP;
    for (int32_t i = 0; i < (int32_t)audio->file.clips.count; i++) {
        if (audio->clips[i].path_hash == hash) {
            return i;
        }
        if (audio->clips[i].stem_hash == hash) {
            found = found == AUDIO_NO_CLIP ? i : AUDIO_SEVERAL_CLIPS;
        }
    }
    return found;
}
