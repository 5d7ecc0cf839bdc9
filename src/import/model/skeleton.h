/* A model's bones and clips.
 *
 * Every node is a bone, whether vertices hang from it whole or by weights. Motion is sampled, and
 * is relative to the rest pose, in which the model's vertices stand: this leaves behind all that
 * differs from one format or exporter to the next. */
#pragma once

#include <glib.h>

enum { MODEL_INFLUENCES = 4, MODEL_WEIGHT = 64, MODEL_OFFSET_UNIT = 4096 };

/* The bones of a vertex, the strongest first. The weights sum to MODEL_WEIGHT, or are all 0 in a
 * model that has no clips. */
typedef struct ModelSkin {
    guint16 bones[MODEL_INFLUENCES];
    guint8 weights[MODEL_INFLUENCES];
    /* From the vertex to where each bone alone would have it, MODEL_OFFSET_UNIT to the metre. They
     * differ if the model was saved in another pose than it was bound in. */
    gint16 offsets[MODEL_INFLUENCES][3];
} ModelSkin;

/* In depth-first order. Bone 0 is the model's own space, which never moves. */
typedef struct ModelBone {
    guint32 parent;
    float joint[3];
} ModelBone;

/* With its parent at rest, a bone takes a point p to columns * (p - its joint at rest) + joint. */
typedef struct ModelFrame {
    float columns[3][3];
    float joint[3];
} ModelFrame;

typedef struct ModelClip {
    const char *name;
    double length;            /* in seconds, above 0 */
    gboolean morphs;          /* it also has shape keys, which are left out */
    const guint32 *bones;     /* those that leave their rest pose */
    const ModelFrame *frames; /* of each of those in turn, evenly from the start to the end */
    gsize bone_count, frame_count;
} ModelClip;

/* Empty if the model has no clips. */
typedef struct ModelSkeleton {
    const ModelBone *bones;
    const char **bone_names; /* empty for bone 0; NULL ends them */
    ModelClip *clips;
    gsize bone_count, clip_count;
} ModelSkeleton;

/* The bones, as words; the clips: name, length, morphs, bones, and frames as words; and the names
 * of the bones. */
#define MODEL_SKELETON_TYPE "(aua(aydbauau)aay)"

/* Borrows from `variant`, but for the arrays `bone_names` and `clips`, which the caller frees.
 * Fails if it is damaged. */
gboolean model_skeleton_load(ModelSkeleton *skeleton, GVariant *variant);
