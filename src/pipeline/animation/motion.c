#include "pipeline/animation/motion.h"

#include "format/limits.h"
#include "format/rig.h"
#include "project/error.h"

/* Half of what 16 bits hold, less some room: the GTE takes the way from a joint to a vertex. */
enum { MOST_REACH = 15000, CENTER_SHIFT = 12 };

/* The bones that move a vertex or a socket. */
static gboolean *find_needed(const Model *model, const GArray *sockets)
{
    gboolean *needed = g_new0(gboolean, model->skeleton.bone_count);
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        for (gsize i = 0; i < part->vertex_count * MODEL_INFLUENCES; i++) {
            needed[part->vertices[i / MODEL_INFLUENCES].skin.bones[i % MODEL_INFLUENCES]] = TRUE;
        }
    }
    for (guint i = 0; i < sockets->len; i++) {
        needed[g_array_index(sockets, guint, i)] = TRUE;
    }
    for (gsize i = model->skeleton.bone_count - 1; i > 0; i--) {
        needed[model->skeleton.bones[i].parent] |= needed[i];
    }
    return needed;
}

static void choose_bones(Motion *motion, const Model *model, const GPtrArray *clips)
{
    const ModelSkeleton *skeleton = &model->skeleton;
    g_autofree gboolean *needed = find_needed(model, motion->sockets);
    g_autofree gboolean *moves = g_new0(gboolean, skeleton->bone_count);
    for (guint i = 0; i < clips->len; i++) {
        const ModelClip *clip = clips->pdata[i];
        for (gsize j = 0; j < clip->bone_count; j++) {
            moves[clip->bones[j]] = needed[clip->bones[j]];
        }
    }
    for (guint i = 0; i < motion->sockets->len; i++) {
        moves[g_array_index(motion->sockets, guint, i)] = TRUE;
    }
    motion->bones = g_new0(MotionBone, skeleton->bone_count);
    motion->owners = g_new0(guint, skeleton->bone_count);
    motion->bone_count = 1;
    for (guint i = 1; i < skeleton->bone_count; i++) {
        guint parent = motion->owners[skeleton->bones[i].parent];
        motion->owners[i] = moves[i] ? motion->bone_count++ : parent;
        if (moves[i]) {
            motion->bones[motion->owners[i]] =
                (MotionBone){parent, triple_from_floats(skeleton->bones[i].joint)};
        }
    }
}

/* `source` is NULL for the rest pose. */
static MotionClip make_clip(const Motion *motion, const ModelClip *source)
{
    MotionClip clip = {"", 1, 1, NULL};
    if (source != NULL) {
        clip = (MotionClip){source->name, source->length, source->frame_count, NULL};
    }
    clip.frames = g_new(Pose, clip.frame_count * motion->bone_count);
    for (gsize i = 0; i < clip.frame_count * motion->bone_count; i++) {
        const MotionBone *bone = &motion->bones[i % motion->bone_count];
        clip.frames[i] = pose_identity();
        clip.frames[i].columns[3] = triple_subtract(bone->joint, motion->bones[bone->parent].joint);
    }
    for (gsize i = 0; source != NULL && i < source->bone_count * clip.frame_count; i++) {
        const ModelFrame *frame = &source->frames[i];
        const guint own = source->bones[i / clip.frame_count];
        const guint bone = motion->owners[own];
        if (bone == motion->owners[motion->skeleton->bones[own].parent]) {
            continue; /* it moves nothing, and has joined its parent */
        }
        clip.frames[i % clip.frame_count * motion->bone_count + bone] = (Pose){{
            triple_from_floats(frame->columns[0]),
            triple_from_floats(frame->columns[1]),
            triple_from_floats(frame->columns[2]),
            triple_subtract(triple_from_floats(frame->joint),
                            motion->bones[motion->bones[bone].parent].joint),
        }};
    }
    return clip;
}

/* From each bone's space to the mesh's. */
static void pose_frame(const Motion *motion, const MotionClip *clip, gsize frame, Pose *posed)
{
    posed[0] = pose_identity();
    for (guint i = 1; i < motion->bone_count; i++) {
        posed[i] = pose_compose(posed[motion->bones[i].parent],
                                clip->frames[frame * motion->bone_count + i]);
    }
}

static double growth(const Pose *pose)
{
    return fmax(triple_length(pose->columns[0]),
                fmax(triple_length(pose->columns[1]), triple_length(pose->columns[2])));
}

static gboolean check_clip(const Motion *motion, const MotionClip *clip, const char *path,
                           GError **error)
{
    g_autofree Pose *posed = g_new(Pose, motion->bone_count);
    for (gsize frame = 0; frame < clip->frame_count; frame++) {
        pose_frame(motion, clip, frame, posed);
        for (guint i = 1; i < motion->bone_count; i++) {
            const Pose *own = &clip->frames[frame * motion->bone_count + i];
            if (fmax(growth(own), growth(&posed[i])) * RIG_ONE > G_MAXINT16) {
                return error_set(error,
                                 "%s: the clip \"%s\" makes a part 8 or more times as large as it "
                                 "is at rest; save the model with that part at its full size",
                                 path, clip->name);
            }
            if (triple_length(posed[i].columns[3]) > LIMIT_POSITION) {
                return error_set(error,
                                 "%s: a clip takes a bone over %d m from the origin; lower "
                                 "\"scale\" in the .meta file, or move the object from a script",
                                 path, LIMIT_POSITION);
            }
        }
    }
    return TRUE;
}

void motion_add_points(const Motion *motion, Triple position, const ModelSkin *skin, GArray *points)
{
    for (int i = 0; i < MODEL_INFLUENCES && skin->weights[i] > 0; i++) {
        const gint16 *offset = skin->offsets[i];
        MotionPoint point = {
            triple_add(position, triple_scale(triple(offset[0], offset[1], offset[2]),
                                              1.0 / MODEL_OFFSET_UNIT)),
            motion->owners[skin->bones[i]], skin->weights[i]};
        g_array_append_val(points, point);
    }
}

/* Adds to the sweep's box, and widens its radius around `middle`. */
static void sweep_frames(const Motion *motion, const GArray *points, Triple middle, Sweep *sweep)
{
    g_autofree Pose *posed = g_new(Pose, motion->bone_count);
    for (guint clip = 0; clip < motion->clip_count; clip++) {
        for (gsize frame = 0; frame < motion->clips[clip].frame_count; frame++) {
            pose_frame(motion, &motion->clips[clip], frame, posed);
            for (guint i = 0; i < points->len; i++) {
                const MotionPoint *point = &g_array_index(points, MotionPoint, i);
                Triple own = triple_subtract(point->position, motion->bones[point->bone].joint);
                Triple at = pose_apply(&posed[point->bone], own);
                bounds_add(&sweep->box, at);
                double distance = triple_distance(at, middle);
                sweep->radius = MAX(sweep->radius, distance);
            }
        }
    }
}

Sweep motion_sweep(const Motion *motion, const GArray *points)
{
    Sweep sweep = {bounds_empty(), 0};
    sweep_frames(motion, points, triple(0, 0, 0), &sweep);
    sweep.radius = 0;
    sweep_frames(motion, points, bounds_middle(sweep.box), &sweep);
    return sweep;
}

static GArray *gather_points(Motion *motion, const Model *model)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(MotionPoint));
    motion->first_bone = 1;
    for (const ModelPart *part = model->parts; part < model->parts + model->part_count; part++) {
        for (const ModelVertex *at = part->vertices; at < part->vertices + part->vertex_count;
             at++) {
            guint first = points->len;
            guint still = 0;
            motion_add_points(motion, triple_from_floats(at->position), &at->skin, points);
            for (guint i = first; i < points->len; i++) {
                still += g_array_index(points, MotionPoint, i).bone == 0;
            }
            motion->first_bone &= still == 0 || still == points->len - first;
        }
    }
    return points;
}

/* Moves the origin of bone 0 from the model's origin to `center`. */
static void move_center(Motion *motion, Triple center)
{
    motion->bones[0].joint = center;
    for (MotionClip *clip = motion->clips; clip < motion->clips + motion->clip_count; clip++) {
        for (gsize i = 0; i < clip->frame_count * motion->bone_count; i++) {
            gsize bone = i % motion->bone_count;
            if (bone > 0 && motion->bones[bone].parent == 0) {
                clip->frames[i].columns[3] = triple_subtract(clip->frames[i].columns[3], center);
            }
        }
    }
}

static void choose_units(Motion *motion, GArray *points)
{
    Sweep sweep = motion_sweep(motion, points);
    Triple center = bounds_middle(sweep.box);
    for (int axis = 0; axis < 3; axis++) {
        center.axis[axis] = ldexp(round(ldexp(center.axis[axis], CENTER_SHIFT)), -CENTER_SHIFT);
    }
    move_center(motion, center);
    motion->radius = sweep.radius + ldexp(1, -CENTER_SHIFT);

    /* The joints must fit too, and they may lie outside the mesh. */
    g_array_set_size(points, 0);
    for (guint i = 0; i < motion->bone_count; i++) {
        MotionPoint joint = {motion->bones[i].joint, i, MODEL_WEIGHT};
        g_array_append_val(points, joint);
    }
    sweep_frames(motion, points, triple(0, 0, 0), &sweep);
    motion->unit_shift = MESH_MAX_UNIT_SHIFT;
    while (motion->unit_shift > 0 &&
           ldexp(sweep.radius + ldexp(1, -CENTER_SHIFT), (int)motion->unit_shift) > MOST_REACH) {
        motion->unit_shift--;
    }
}

Motion *motion_new(const Model *model, const GPtrArray *clips, GArray *sockets, const char *path,
                   GError **error)
{
    g_autoptr(Motion) motion = g_new0(Motion, 1);
    motion->size = bounds_longest_side(model_bounds(model));
    motion->skeleton = &model->skeleton;
    motion->sockets = g_array_ref(sockets);
    choose_bones(motion, model, clips);
    motion->clip_count = 1 + clips->len;
    motion->clips = g_new0(MotionClip, motion->clip_count);
    for (guint i = 0; i < motion->clip_count; i++) {
        motion->clips[i] = make_clip(motion, i > 0 ? clips->pdata[i - 1] : NULL);
        if (!check_clip(motion, &motion->clips[i], path, error)) {
            return NULL;
        }
    }
    g_autoptr(GArray) points = gather_points(motion, model);
    choose_units(motion, points);
    return g_steal_pointer(&motion);
}

void motion_free(Motion *motion)
{
    for (guint i = 0; i < motion->clip_count; i++) {
        g_free(motion->clips[i].frames);
    }
    g_free(motion->clips);
    g_free(motion->bones);
    g_free(motion->owners);
    g_array_unref(motion->sockets);
    g_free(motion);
}
