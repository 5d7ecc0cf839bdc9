/* Turns a motion's frames into tracks of as few keys as stay true to them. */
#include "format/rig.h"

#include <string.h>

#include "format/limits.h"
#include "format/name.h"
#include "pipeline/animation/write.h"
#include "pipeline/blob.h"
#include "project/error.h"

/* How far a track may stray: a rotation by about 0.4 degrees, a stretch by 0.3%, and a position by
 * this share of the model's size. */
enum { TOLERANCE = 14 };
static const double POSITION_TOLERANCE = 1.0 / 1500;

_Static_assert(sizeof(RigKey) << (32 - RIG_INTERVAL_BITS) > LIMIT_GAME_MEMORY,
               "a track reaches every key that fits the budget");

/* A RigKey before it is rounded. */
typedef struct Sample {
    double value[4];
} Sample;

typedef struct Writer {
    const Motion *motion;
    Sample **samples; /* for each clip, each bone, each kind of track, each frame */
    RigBone *bones;
    GArray *keys;
    GHashTable *constants; /* the index of each such key, by its eight bytes */
} Writer;

static Sample *track_samples(const Writer *writer, guint clip, guint bone, guint kind)
{
    return writer->samples[clip] +
           ((gsize)bone * RIG_MOST_TRACKS + kind) * writer->motion->clips[clip].frame_count;
}

static Sample sample_of(Triple vector, double factor)
{
    return (Sample){{vector.x * factor, vector.y * factor, vector.z * factor, 0}};
}

/* The rotation nearest to a matrix, by Newton's iteration for the polar decomposition. A matrix
 * that flattens things has none, and leaves `rotation` as it is. */
static void find_rotation(Pose matrix, Pose *rotation)
{
    if (fabs(pose_determinant(&matrix)) < 1e-6) {
        return;
    }
    *rotation = pose_scaled(matrix, pose_mirrors(&matrix) ? -1 : 1);
    double change = 1;
    for (int round = 0; round < 64 && change > 1e-6; round++) {
        const Pose inverse = pose_inverse(*rotation);
        change = 0;
        for (int i = 0; i < 3; i++) {
            Triple row = triple(inverse.columns[0].axis[i], inverse.columns[1].axis[i],
                                inverse.columns[2].axis[i]);
            change += triple_distance(row, rotation->columns[i]);
            rotation->columns[i] = triple_mix(rotation->columns[i], row, 0.5);
        }
    }
}

/* Of the two that stand for a rotation, the one nearer to `near`. */
static Sample quaternion_of(const Pose *rotation, Sample near)
{
    const Triple x = rotation->columns[0];
    const Triple y = rotation->columns[1];
    const Triple z = rotation->columns[2];
    /* Each row is the quaternion times four times one of its parts. The largest is the surest. */
    const double rows[4][4] = {
        {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    int best = 0;
    for (int i = 1; i < 4; i++) {
        best = rows[i][i] > rows[best][best] ? i : best;
    }
    double agreement = 0;
    for (int i = 0; i < 4; i++) {
        agreement += rows[best][i] * near.value[i];
    }
    for (int i = 0; i < 4; i++) {
        near.value[i] = rows[best][i] * copysign(RIG_ONE / 2.0, agreement) / sqrt(rows[best][best]);
    }
    return near;
}

/* Splits a bone's frames into its tracks, and returns whether it stretches. */
static gboolean split_frames(const Writer *writer, guint clip, guint bone)
{
    const Motion *motion = writer->motion;
    const Pose identity = pose_identity();
    Pose rotation = identity;
    Sample quaternion = {{0, 0, 0, RIG_ONE}};
    gboolean stretches = FALSE;
    for (gsize f = 0; f < motion->clips[clip].frame_count; f++) {
        const Pose frame = motion->clips[clip].frames[f * motion->bone_count + bone];
        find_rotation(frame, &rotation);
        quaternion = quaternion_of(&rotation, quaternion);
        track_samples(writer, clip, bone, RIG_TRACK_ROTATION)[f] = quaternion;
        track_samples(writer, clip, bone, RIG_TRACK_POSITION)[f] =
            sample_of(frame.columns[3], ldexp(1, (int)motion->unit_shift));
        const Pose stretch = pose_compose(pose_inverse(rotation), frame);
        for (guint i = 0; i < 3; i++) {
            track_samples(writer, clip, bone, RIG_TRACK_STRETCH + i)[f] =
                sample_of(stretch.columns[i], RIG_ONE);
            stretches |=
                triple_distance(stretch.columns[i], identity.columns[i]) * RIG_ONE > TOLERANCE;
        }
    }
    return stretches;
}

/* Reads evenly spread samples at `phase`, from 0 to 1. */
static Sample read_at(const Sample *samples, gsize intervals, double phase)
{
    if (intervals == 0) {
        return samples[0];
    }
    double place = phase * (double)intervals;
    gsize index = MIN((gsize)place, intervals - 1);
    Sample sample = samples[index];
    for (int i = 0; i < 4; i++) {
        sample.value[i] +=
            (samples[index + 1].value[i] - sample.value[i]) * (place - (double)index);
    }
    return sample;
}

/* Fills in keys for so many intervals, and returns whether they stay near all the samples. */
static gboolean try_keys(const Sample *samples, gsize last, Sample *keys, gsize intervals,
                         double tolerance)
{
    for (gsize i = 0; i <= intervals; i++) {
        keys[i] = read_at(samples, last, i > 0 ? (double)i / (double)intervals : 0);
    }
    for (gsize f = 1; f <= last; f++) {
        Sample read = read_at(keys, intervals, (double)f / (double)last);
        for (int i = 0; i < 4; i++) {
            if (fabs(read.value[i] - samples[f].value[i]) > tolerance) {
                return FALSE;
            }
        }
    }
    return TRUE;
}

static RigKey round_key(Sample sample)
{
    RigKey key;
    for (int i = 0; i < 4; i++) {
        key.value[i] = (gint16)lround(CLAMP(sample.value[i], -G_MAXINT16, G_MAXINT16));
    }
    return key;
}

static RigTrack add_track(Writer *writer, const Sample *samples, gsize count, double tolerance)
{
    g_autofree Sample *keys = g_new(Sample, count);
    gsize intervals = 0;
    while (!try_keys(samples, count - 1, keys, intervals, tolerance) && intervals < count - 1) {
        intervals = MIN(intervals + 1 + intervals / 16, count - 1);
    }
    guint first = writer->keys->len;
    if (intervals == 0) {
        RigKey key = round_key(keys[0]);
        void *known = NULL;
        gint64 bytes = 0;
        memcpy(&bytes, &key, sizeof bytes);
        if (g_hash_table_lookup_extended(writer->constants, &bytes, NULL, &known)) {
            return GPOINTER_TO_UINT(known) << RIG_INTERVAL_BITS;
        }
        g_hash_table_insert(writer->constants, g_memdup2(&bytes, sizeof bytes),
                            GUINT_TO_POINTER(first));
    }
    for (gsize i = 0; i <= intervals; i++) {
        RigKey key = round_key(keys[i]);
        g_array_append_val(writer->keys, key);
    }
    return first << RIG_INTERVAL_BITS | (guint32)intervals;
}

static RigClip write_clip(Writer *writer, GByteArray *section, guint index)
{
    const Motion *motion = writer->motion;
    const MotionClip *clip = &motion->clips[index];
    const double apart = ldexp(motion->size * POSITION_TOLERANCE, (int)motion->unit_shift);
    g_autoptr(GArray) tracks = g_array_new(FALSE, FALSE, sizeof(RigTrack));
    for (guint bone = motion->first_bone; bone < motion->bone_count; bone++) {
        for (guint kind = 0; kind < rig_bone_tracks(writer->bones[bone].flags); kind++) {
            RigTrack track =
                add_track(writer, track_samples(writer, index, bone, kind), clip->frame_count,
                          kind == RIG_TRACK_POSITION ? MAX(apart, 0.5) : TOLERANCE);
            g_array_append_val(tracks, track);
        }
    }
    RigClip written = {
        .hash = index > 0 ? rig_clip_hash(clip->name) : RIG_REST,
        .name = blob_add_text(section, clip->name),
        .length = (gint32)lround(ldexp(clip->length, RIG_TIME_SHIFT)),
    };
    written.tracks = blob_add(section, tracks->data, tracks->len, sizeof(RigTrack)).offset;
    return written;
}

/* A last child takes over its parent's slot, so only forks use them up. Returns the highest. */
static guint choose_slots(const Writer *writer)
{
    const Motion *motion = writer->motion;
    g_autofree guint *last_child = g_new0(guint, motion->bone_count);
    for (guint i = 1; i < motion->bone_count; i++) {
        last_child[motion->bones[i].parent] = i;
    }
    guint highest = 0;
    for (guint i = 1; i < motion->bone_count && highest < RIG_SLOTS; i++) {
        guint parent = motion->bones[i].parent;
        RigBone *bone = &writer->bones[i];
        bone->parent_slot = writer->bones[parent].slot;
        bone->slot = (guint8)(bone->parent_slot + (last_child[parent] != i));
        bone->flags |= writer->bones[parent].flags & RIG_BONE_DISTORTED;
        highest = MAX(highest, bone->slot);
    }
    return highest;
}

char *skeleton_list_clips(const ModelSkeleton *skeleton)
{
    GString *list = g_string_new(NULL);
    for (gsize i = 0; i < skeleton->clip_count; i++) {
        g_string_append_printf(list, "%s%s", i > 0 ? ", " : "", skeleton->clips[i].name);
    }
    return g_string_free(list, FALSE);
}

char *skeleton_list_bones(const ModelSkeleton *skeleton)
{
    return g_strjoinv(", ", (char **)skeleton->bone_names + 1);
}

/* Adds a run for each bone from the top down to `bone`, and returns how many. The last moves so
 * many vertices and normals. */
static guint32 write_chain(const Motion *motion, GByteArray *section, guint bone, guint16 vertices,
                           guint16 normals)
{
    if (bone == 0) {
        return 0;
    }
    guint32 above = write_chain(motion, section, motion->bones[bone].parent, 0, 0);
    const SkinRun run = {vertices, 0, normals, (guint16)(bone - motion->first_bone)};
    blob_add(section, &run, 1, sizeof run);
    return above + 1;
}

static FileTable write_sockets(const Motion *motion, GByteArray *section, guint32 rig)
{
    enum { WORDS = sizeof(MeshVector) / 4 };
    static const SkinPoint points[] = {{.target = 0},
                                       {.x = RIG_ONE, .target = WORDS},
                                       {.y = RIG_ONE, .target = 2 * WORDS},
                                       {.z = RIG_ONE, .target = 3 * WORDS}};
    g_autofree RigSocket *sockets = g_new(RigSocket, motion->sockets->len);
    for (guint i = 0; i < motion->sockets->len; i++) {
        const guint bone = g_array_index(motion->sockets, guint, i);
        FileTable runs = blob_add(section, NULL, 0, sizeof(SkinRun));
        runs.count = write_chain(motion, section, motion->owners[bone], 1, 3);
        blob_add(section, points, G_N_ELEMENTS(points), sizeof *points);
        sockets[i] = (RigSocket){name_hash(motion->skeleton->bone_names[bone]), {rig, runs}};
    }
    return blob_add(section, sockets, motion->sockets->len, sizeof *sockets);
}

static guint32 write_tables(Writer *writer, GByteArray *section)
{
    const Motion *motion = writer->motion;
    g_autofree RigClip *clips = g_new(RigClip, motion->clip_count);
    for (guint i = 0; i < motion->clip_count; i++) {
        clips[i] = write_clip(writer, section, i);
    }
    for (guint i = motion->first_bone + 1; i < motion->bone_count; i++) {
        const RigBone *before = &writer->bones[i - 1];
        writer->bones[i].track = before->track + rig_bone_tracks(before->flags);
    }
    Rig rig = {0};
    const guint32 offset = blob_add(section, &rig, 1, sizeof rig).offset;
    rig.bones = blob_add(section, writer->bones + motion->first_bone,
                         motion->bone_count - motion->first_bone, sizeof(RigBone));
    rig.clips = blob_add(section, clips, motion->clip_count, sizeof *clips);
    rig.keys = blob_add(section, writer->keys->data, writer->keys->len, sizeof(RigKey));
    rig.sockets = write_sockets(motion, section, offset);
    g_autofree char *clip_names = skeleton_list_clips(motion->skeleton);
    g_autofree char *bone_names = skeleton_list_bones(motion->skeleton);
    rig.clip_names = blob_add_text(section, clip_names);
    rig.bone_names = blob_add_text(section, bone_names);
    memcpy(section->data + offset, &rig, sizeof rig);
    return offset;
}

guint32 motion_write_rig(GByteArray *section, const Motion *motion, const char *path,
                         GError **error)
{
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < motion->clip_count; i++) {
        gsize count = motion->clips[i].frame_count * motion->bone_count * RIG_MOST_TRACKS;
        g_ptr_array_add(samples, g_new(Sample, count));
    }
    g_autofree RigBone *bones = g_new0(RigBone, motion->bone_count);
    g_autoptr(GArray) keys = g_array_new(FALSE, FALSE, sizeof(RigKey));
    g_autoptr(GHashTable) constants =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Writer writer = {motion, (Sample **)samples->pdata, bones, keys, constants};
    for (guint clip = 0; clip < motion->clip_count; clip++) {
        for (guint bone = 0; bone < motion->bone_count; bone++) {
            if (split_frames(&writer, clip, bone)) {
                bones[bone].flags = RIG_BONE_STRETCHES | RIG_BONE_DISTORTED;
            }
        }
    }
    if (choose_slots(&writer) >= RIG_SLOTS) {
        error_set(error, "%s: its moving bones fork more than %d levels deep; join some of them",
                  path, RIG_SLOTS - 1);
        return 0;
    }
    return write_tables(&writer, section);
}
