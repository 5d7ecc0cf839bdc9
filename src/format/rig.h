/* A scene's section of animation, and the records of an Animator and an Attachment.
 *
 * An animated model has a Rig: its bones, and the clips that were chosen. Each mesh made from it
 * has a Skin, which says how to write the mesh's vertices and normals from the posed bones. Node
 * animation is the case in which each vertex has one bone.
 *
 * A bone's space has the axes of the model at rest, and its origin at the joint, so there are no
 * bind matrices. Lengths are in the units of the mesh's vertices, times in 1/65536 s, and offsets
 * count from the start of the section. */
#pragma once

#include "format/mesh.h"

enum {
    RIG_TIME_SHIFT = 16,
    RIG_ONE = 4096, /* of a weight, a quaternion's length and a stretch */
    RIG_SLOTS = 28, /* posed bones that fit the scratchpad */
    RIG_REST = 0,   /* in place of a clip's hash: the pose in which the model was saved */
    RIG_MOST_SECONDS = 3600,
    RIG_MOST_SPEED = 16,
};

/* Keys spread evenly over a clip, as few as will do: the index of the first in the rig's keys,
 * and below that the number of intervals, which is 0 for a constant. */
typedef uint32_t RigTrack;
enum { RIG_INTERVAL_BITS = 12, RIG_MOST_INTERVALS = (1 << RIG_INTERVAL_BITS) - 1 };

/* A quaternion (x, y, z, w), or a vector and a zero. */
typedef struct RigKey {
    int16_t value[4];
} RigKey;
_Static_assert(sizeof(RigKey) == 8, "disc layout");

/* The tracks of a bone, in their order. The stretch is a matrix, by columns, that is applied before
 * the rotation; only a bone with RIG_BONE_STRETCHES has it. */
enum {
    RIG_TRACK_ROTATION,
    RIG_TRACK_POSITION,
    RIG_TRACK_STRETCH,
    RIG_MOST_TRACKS = RIG_TRACK_STRETCH + 3,
};

enum {
    RIG_BONE_STRETCHES = 1,
    RIG_BONE_DISTORTED = 2, /* it stretches, or a bone above it does */
};

/* Bones are posed in order, each from its parent's slot into its own. Slot 0 starts as the mesh's
 * space. */
typedef struct RigBone {
    uint8_t parent_slot, slot;
    uint16_t flags;
    uint32_t track; /* its first, in each clip */
} RigBone;
_Static_assert(sizeof(RigBone) == 8, "disc layout");

static inline uint32_t rig_bone_tracks(uint32_t flags)
{
    return flags & RIG_BONE_STRETCHES ? RIG_MOST_TRACKS : RIG_TRACK_STRETCH;
}

typedef struct RigClip {
    uint32_t hash; /* rig_clip_hash of its name, or RIG_REST */
    uint32_t name;
    int32_t length;
    uint32_t tracks; /* RigTrack: those of each bone in turn */
} RigClip;
_Static_assert(sizeof(RigClip) == 16, "disc layout");

typedef struct Rig {
    FileTable bones;   /* RigBone */
    FileTable clips;   /* RigClip; the first is the rest pose */
    FileTable keys;    /* RigKey */
    FileTable sockets; /* RigSocket */
    /* All that the model has, chosen or not, with ", " between. */
    uint32_t clip_names, bone_names;
} Rig;
_Static_assert(sizeof(Rig) == 40, "disc layout");

/* A vertex or a normal in its bone's space. */
typedef struct SkinPoint {
    int16_t x, y, z;
    uint16_t target; /* a MeshVector, in words from the start of the Mesh */
} SkinPoint;
_Static_assert(sizeof(SkinPoint) == 8, "disc layout");

/* Draws a vertex from where earlier bones have put it towards `point`, by `share`. */
typedef struct SkinBlend {
    SkinPoint point;
    uint32_t share;
} SkinBlend;
_Static_assert(sizeof(SkinBlend) == 12, "disc layout");

/* What one bone moves. So many SkinPoints, SkinBlends and SkinPoints follow. */
typedef struct SkinRun {
    uint16_t vertices, blends, normals, bone;
} SkinRun;
_Static_assert(sizeof(SkinRun) == 8, "disc layout");

/* The section opens with a FileTable of these, one for each mesh up to the last animated one. */
typedef struct Skin {
    uint32_t rig;   /* 0 for a mesh that is not animated */
    FileTable runs; /* SkinRun: each after that of its bone's parent */
} Skin;
_Static_assert(sizeof(Skin) == 12, "disc layout");

/* A bone that objects or scripts follow. Its skin poses just the bones above it, and writes a
 * SocketPose in the place of a Mesh. */
typedef struct RigSocket {
    uint32_t hash; /* name_hash */
    Skin skin;
} RigSocket;
_Static_assert(sizeof(RigSocket) == 16, "disc layout");

typedef struct SocketPose {
    MeshVector joint, axes[3];
} SocketPose;

typedef struct AnimatorEvent {
    uint32_t clip; /* its hash */
    int32_t time;
    uint32_t name; /* from the start of the SceneAnimator */
} AnimatorEvent;
_Static_assert(sizeof(AnimatorEvent) == 12, "disc layout");

/* The events' names follow them. */
typedef struct SceneAnimator {
    uint32_t mesh;
    uint32_t clip; /* the hash of the one to start with */
    int32_t speed; /* with 12 bits of fraction */
    uint16_t loop;
    uint16_t event_count;
    AnimatorEvent events[]; /* by time */
} SceneAnimator;
_Static_assert(sizeof(SceneAnimator) == 16, "disc layout");

typedef struct SceneAttachment {
    uint32_t bone; /* name_hash */
} SceneAttachment;
_Static_assert(sizeof(SceneAttachment) == 4, "disc layout");

/* Never RIG_REST. */
uint32_t rig_clip_hash(const char *name);

/* `name` without an exporter's prefix, such as "Armature|". */
const char *rig_clip_stem(const char *name);

/* Whether every offset and index is in range, in a section of a valid file of meshes. */
bool rig_section_valid(const MeshFile *file, const MaterialFile *materials, const void *start,
                       uint32_t size);
