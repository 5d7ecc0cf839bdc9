#include "format/rig.h"

#include "format/name.h"

uint32_t rig_clip_hash(const char *name)
{
    uint32_t hash = name_hash(name);
    return hash != RIG_REST ? hash : 1;
}

const char *rig_clip_stem(const char *name)
{
    const char *stem = name;
    for (; *name != '\0'; name++) {
        stem = *name == '|' ? name + 1 : stem;
    }
    return stem;
}

typedef struct RigSection {
    const void *start;
    FileHeader extent; /* as if it were a file */
} RigSection;

static bool text_valid(const RigSection *section, uint32_t offset)
{
    const char *text = section->start;
    while (offset < section->extent.size && text[offset] != '\0') {
        offset++;
    }
    return offset < section->extent.size;
}

static bool clip_valid(const RigSection *section, const Rig *rig, const RigClip *clip,
                       uint32_t track_count)
{
    if (clip->length <= 0 ||
        !file_holds(&section->extent, (FileTable){clip->tracks, track_count}, sizeof(RigTrack))) {
        return false;
    }
    const RigTrack *tracks = file_at(section->start, clip->tracks);
    for (uint32_t i = 0; i < track_count; i++) {
        if ((tracks[i] >> RIG_INTERVAL_BITS) + (tracks[i] & RIG_MOST_INTERVALS) >=
            rig->keys.count) {
            return false;
        }
    }
    return text_valid(section, clip->name);
}

static bool rig_valid(const RigSection *section, uint32_t offset)
{
    if (!file_holds(&section->extent, (FileTable){offset, 1}, sizeof(Rig))) {
        return false;
    }
    const Rig *rig = file_at(section->start, offset);
    if (rig->clips.count == 0 || !file_holds(&section->extent, rig->bones, sizeof(RigBone)) ||
        !file_holds(&section->extent, rig->clips, sizeof(RigClip)) ||
        !file_holds(&section->extent, rig->keys, sizeof(RigKey)) ||
        !file_holds(&section->extent, rig->sockets, sizeof(RigSocket))) {
        return false;
    }
    bool valid = text_valid(section, rig->clip_names) && text_valid(section, rig->bone_names);
    uint32_t track_count = 0;
    const RigBone *bones = file_at(section->start, rig->bones.offset);
    for (uint32_t i = 0; i < rig->bones.count; i++) {
        valid = valid && bones[i].slot < RIG_SLOTS && bones[i].parent_slot < RIG_SLOTS &&
                bones[i].track == track_count;
        track_count += rig_bone_tracks(bones[i].flags);
    }
    const RigClip *clips = file_at(section->start, rig->clips.offset);
    for (uint32_t i = 0; valid && i < rig->clips.count; i++) {
        valid = clip_valid(section, rig, &clips[i], track_count);
    }
    return valid;
}

/* Moves `at` past the points. `room` is the number of bytes from the mesh to the section. */
static bool points_valid(const RigSection *section, uint32_t *at, uint32_t count, uint32_t size,
                         uint32_t room)
{
    bool valid = file_holds(&section->extent, (FileTable){*at, count}, size);
    for (uint32_t i = 0; valid && i < count; i++, *at += size) {
        const SkinPoint *point = file_at(section->start, *at);
        valid = point->target * sizeof(uint32_t) + sizeof(MeshVector) <= room;
    }
    return valid;
}

static bool runs_valid(const RigSection *section, const Skin *skin, uint32_t room)
{
    const Rig *rig = file_at(section->start, skin->rig);
    uint32_t at = skin->runs.offset;
    for (uint32_t i = 0; i < skin->runs.count; i++) {
        if (!file_holds(&section->extent, (FileTable){at, 1}, sizeof(SkinRun))) {
            return false;
        }
        const SkinRun *run = file_at(section->start, at);
        at += sizeof *run;
        if (run->bone >= rig->bones.count ||
            !points_valid(section, &at, run->vertices, sizeof(SkinPoint), room) ||
            !points_valid(section, &at, run->blends, sizeof(SkinBlend), room) ||
            !points_valid(section, &at, run->normals, sizeof(SkinPoint), room)) {
            return false;
        }
    }
    return true;
}

static bool skin_valid(const RigSection *section, const Skin *skin, uint32_t room)
{
    if (!rig_valid(section, skin->rig)) {
        return false;
    }
    const Rig *rig = file_at(section->start, skin->rig);
    const RigSocket *sockets = file_at(section->start, rig->sockets.offset);
    bool valid = runs_valid(section, skin, room);
    for (uint32_t i = 0; valid && i < rig->sockets.count; i++) {
        valid = sockets[i].skin.rig == skin->rig &&
                runs_valid(section, &sockets[i].skin, sizeof(SocketPose));
    }
    return valid;
}

bool rig_section_valid(const MeshFile *file, const void *start, uint32_t size)
{
    const uint32_t offset = (uint32_t)((const uint8_t *)start - (const uint8_t *)file);
    const RigSection section = {start, {.size = size}};
    const FileTable *table = start;
    if (size < sizeof *table || table->count > file->meshes.count ||
        !file_holds(&section.extent, *table, sizeof(Skin))) {
        return false;
    }
    const Skin *skins = file_at(section.start, table->offset);
    const uint32_t *meshes = file_at(file, file->meshes.offset);
    for (uint32_t i = 0; i < table->count; i++) {
        if (skins[i].rig != 0 &&
            (meshes[i] > offset || !skin_valid(&section, &skins[i], offset - meshes[i]))) {
            return false;
        }
    }
    return true;
}
