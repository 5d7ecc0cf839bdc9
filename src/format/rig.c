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
    const Material *materials;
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

/* Bytes of a mesh, or of a SocketPose, that a skin may write. */
typedef struct Vectors {
    uint32_t start, size;
} Vectors;

static bool vectors_hold(Vectors vectors, uint32_t target)
{
    return target - vectors.start < vectors.size &&
           (target - vectors.start) % sizeof(MeshVector) == 0;
}

/* The vertices or normals that hold `target`, or none. All else in a mesh has been checked, and
 * must stay as it is. */
static Vectors find_vectors(const RigSection *section, const Mesh *mesh, uint32_t target)
{
    for (uint32_t i = 0; i < mesh->cluster_count; i++) {
        const MeshCluster *cluster = &mesh->clusters[i];
        if (i + 1 == mesh->cluster_count || target < cluster[1].data) {
            ClusterLayout layout =
                mesh_cluster_layout(cluster, section->materials[cluster->material].flags);
            return target < cluster->data + layout.colors
                       ? (Vectors){cluster->data, layout.colors}
                       : (Vectors){cluster->data + layout.normals, layout.baked - layout.normals};
        }
    }
    return (Vectors){0};
}

/* Moves `at` past the points. Without a mesh, they are a socket's. */
static bool points_valid(const RigSection *section, uint32_t *at, uint32_t count, uint32_t size,
                         const Mesh *mesh)
{
    bool valid = file_holds(&section->extent, (FileTable){*at, count}, size);
    Vectors vectors = {0, mesh == NULL ? sizeof(SocketPose) : 0};
    for (uint32_t i = 0; valid && i < count; i++, *at += size) {
        const SkinPoint *point = file_at(section->start, *at);
        uint32_t target = point->target * 4U;
        if (mesh != NULL && !vectors_hold(vectors, target)) {
            vectors = find_vectors(section, mesh, target);
        }
        valid = vectors_hold(vectors, target);
    }
    return valid;
}

static bool runs_valid(const RigSection *section, const Skin *skin, const Mesh *mesh)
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
            !points_valid(section, &at, run->vertices, sizeof(SkinPoint), mesh) ||
            !points_valid(section, &at, run->blends, sizeof(SkinBlend), mesh) ||
            !points_valid(section, &at, run->normals, sizeof(SkinPoint), mesh)) {
            return false;
        }
    }
    return true;
}

static bool skin_valid(const RigSection *section, const Skin *skin, const Mesh *mesh)
{
    if (!rig_valid(section, skin->rig)) {
        return false;
    }
    const Rig *rig = file_at(section->start, skin->rig);
    const RigSocket *sockets = file_at(section->start, rig->sockets.offset);
    bool valid = runs_valid(section, skin, mesh);
    for (uint32_t i = 0; valid && i < rig->sockets.count; i++) {
        valid = sockets[i].skin.rig == skin->rig && runs_valid(section, &sockets[i].skin, NULL);
    }
    return valid;
}

bool rig_section_valid(const MeshFile *file, const MaterialFile *materials, const void *start,
                       uint32_t size)
{
    const RigSection section = {
        start, {.size = size}, file_at(materials, materials->materials.offset)};
    const FileTable *table = start;
    if (size < sizeof *table || table->count > file->meshes.count ||
        !file_holds(&section.extent, *table, sizeof(Skin))) {
        return false;
    }
    const Skin *skins = file_at(section.start, table->offset);
    for (uint32_t i = 0; i < table->count; i++) {
        if (skins[i].rig != 0 && !skin_valid(&section, &skins[i], mesh_file_mesh(file, i))) {
            return false;
        }
    }
    return true;
}
