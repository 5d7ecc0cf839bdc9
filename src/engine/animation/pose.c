/* Each bone is sampled, joined to its parent and applied to its points in one go, so its matrix
 * reaches the GTE from registers, and the whole loop stays in the instruction cache. */
#include "engine/animation/pose.h"

#include "engine/fixed.h"

enum { PHASE_SHIFT = 16 };

typedef uint32_t __attribute__((may_alias)) Word;
typedef uint16_t __attribute__((may_alias)) Half;

/* A posed bone, as the GTE's rotation and translation registers take it. */
typedef struct Slot {
    uint32_t rotation[5];
    uint32_t translation[3];
} Slot;

typedef struct Value {
    int32_t x, y, z, w;
} Value;

typedef struct MixerLayer {
    const RigTrack *tracks;
    uint32_t phase; /* the share of the clip that has passed, below 1 */
    int32_t weight;
} MixerLayer;

/* The layers, ready to be sampled. */
typedef struct Mixer {
    const RigKey *keys;
    const MixerLayer *end;
    MixerLayer layers[POSE_MOST_LAYERS];
} Mixer;

/* The scratchpad, which is read in one cycle where the stack takes eight. */
typedef struct Workbench {
    Slot slots[RIG_SLOTS];
    Mixer mixer;
} Workbench;
_Static_assert(sizeof(Workbench) <= GTE_SCRATCHPAD_SIZE, "it lies in the scratchpad");

#define POSE_INLINE static inline __attribute__((always_inline))

POSE_INLINE uint32_t pair(int32_t low, int32_t high)
{
    return (uint32_t)high << 16 | ((uint32_t)low & 0xFFFF);
}

/* Two loads instead of four. */
POSE_INLINE Value read_key(const RigKey *key)
{
    uint32_t xy = ((const Word *)key)[0];
    uint32_t zw = ((const Word *)key)[1];
    return (Value){(int16_t)xy, (int32_t)xy >> 16, (int16_t)zw, (int32_t)zw >> 16};
}

POSE_INLINE int32_t mix_number(int32_t a, int32_t b, int32_t share)
{
    return a + ((b - a) * share >> FIXED_SHIFT);
}

POSE_INLINE Value mix(Value a, Value b, int32_t share)
{
    return (Value){mix_number(a.x, b.x, share), mix_number(a.y, b.y, share),
                   mix_number(a.z, b.z, share), mix_number(a.w, b.w, share)};
}

POSE_INLINE Value sample_track(const RigKey *keys, RigTrack track, uint32_t phase)
{
    const RigKey *key = keys + (track >> RIG_INTERVAL_BITS);
    uint32_t intervals = track & RIG_MOST_INTERVALS;
    if (intervals == 0) {
        return read_key(key);
    }
    uint32_t place = intervals * phase;
    key += place >> PHASE_SHIFT;
    return mix(read_key(key), read_key(key + 1), (int32_t)(place & 0xFFFF) >> 4);
}

/* In unsigned numbers, so that keys from a damaged disc wrap. */
POSE_INLINE uint32_t dot(Value a, Value b)
{
    return (uint32_t)(a.x * b.x) + (uint32_t)(a.y * b.y) + (uint32_t)(a.z * b.z) +
           (uint32_t)(a.w * b.w);
}

/* Lays the later layers over the first. A quaternion and its opposite are the same rotation, and
 * the nearer of the two gives the shorter way. */
static __attribute__((noinline)) Value sample_layers(const Mixer *mixer, uint32_t track,
                                                     bool rotation)
{
    Value value = {0};
    for (const MixerLayer *layer = mixer->layers; layer != mixer->end; layer++) {
        Value next = sample_track(mixer->keys, layer->tracks[track], layer->phase);
        if (layer == mixer->layers) {
            value = next;
            continue;
        }
        if (rotation && (int32_t)dot(value, next) < 0) {
            next = (Value){-next.x, -next.y, -next.z, -next.w};
        }
        value = mix(value, next, layer->weight);
    }
    return value;
}

/* Most bones keep one position in all clips, and the build gives equal constants the same key. */
POSE_INLINE Value sample(const Mixer *mixer, uint32_t track, bool rotation)
{
    const RigTrack first = mixer->layers->tracks[track];
    for (const MixerLayer *layer = mixer->layers + 1; layer != mixer->end; layer++) {
        if (rotation || (first & RIG_MOST_INTERVALS) != 0 || layer->tracks[track] != first) {
            return sample_layers(mixer, track, rotation);
        }
    }
    return sample_track(mixer->keys, first, mixer->layers->phase);
}

/* Mixing shortens a quaternion, which one division makes up for. */
POSE_INLINE void rotation_columns(Value q, Value columns[3])
{
    const uint32_t squares = dot(q, q);
    /* Twice the inverse of that, with 14 bits of fraction. No mix is a quarter as long as a key. */
    const int32_t scale = (int32_t)((1U << 31) / (squares >> 8 > 4096 ? squares >> 8 : 4096));
    const int32_t x = q.x * scale >> 12;
    const int32_t y = q.y * scale >> 12;
    const int32_t z = q.z * scale >> 12;
    const int32_t xx = q.x * x;
    const int32_t yy = q.y * y;
    const int32_t zz = q.z * z;
    const int32_t xy = q.x * y;
    const int32_t xz = q.x * z;
    const int32_t yz = q.y * z;
    const int32_t wx = q.w * x;
    const int32_t wy = q.w * y;
    const int32_t wz = q.w * z;
    columns[0] = (Value){RIG_ONE - ((yy + zz) >> 14), (xy + wz) >> 14, (xz - wy) >> 14, 0};
    columns[1] = (Value){(xy - wz) >> 14, RIG_ONE - ((xx + zz) >> 14), (yz + wx) >> 14, 0};
    columns[2] = (Value){(xz + wy) >> 14, (yz - wx) >> 14, RIG_ONE - ((xx + yy) >> 14), 0};
}

POSE_INLINE void store_columns(const Value columns[3], Slot *slot)
{
    slot->rotation[0] = pair(columns[0].x, columns[1].x);
    slot->rotation[1] = pair(columns[2].x, columns[0].y);
    slot->rotation[2] = pair(columns[1].y, columns[2].y);
    slot->rotation[3] = pair(columns[0].z, columns[1].z);
    slot->rotation[4] = (uint32_t)columns[2].z;
}

POSE_INLINE void use_slot(Gte *gte, const Slot *slot)
{
    gte_set_control(gte, GTE_ROTATION + 0, slot->rotation[0]);
    gte_set_control(gte, GTE_ROTATION + 1, slot->rotation[1]);
    gte_set_control(gte, GTE_ROTATION + 2, slot->rotation[2]);
    gte_set_control(gte, GTE_ROTATION + 3, slot->rotation[3]);
    gte_set_control(gte, GTE_ROTATION + 4, slot->rotation[4]);
    gte_set_control(gte, GTE_TRANSLATION + 0, slot->translation[0]);
    gte_set_control(gte, GTE_TRANSLATION + 1, slot->translation[1]);
    gte_set_control(gte, GTE_TRANSLATION + 2, slot->translation[2]);
}

POSE_INLINE void set_vector(Gte *gte, Value vector)
{
    gte_set(gte, GTE_VXY0, pair(vector.x, vector.y));
    gte_set(gte, GTE_VZ0, (uint32_t)vector.z);
}

POSE_INLINE Value rotate(Gte *gte, Value vector)
{
    set_vector(gte, vector);
    gte_run(gte, GTE_ROTATE);
    return (Value){(int32_t)gte_get(gte, GTE_IR1), (int32_t)gte_get(gte, GTE_IR2),
                   (int32_t)gte_get(gte, GTE_IR3), 0};
}

/* Leaves the bone in its slot and in the GTE. */
POSE_INLINE void pose_bone(Gte *gte, const Mixer *mixer, uint32_t track, const Slot *parent,
                           Slot *slot)
{
    use_slot(gte, parent);
    set_vector(gte, sample(mixer, track + RIG_TRACK_POSITION, false));
    gte_run(gte, GTE_TRANSFORM);
    Value columns[3];
    rotation_columns(sample(mixer, track + RIG_TRACK_ROTATION, true), columns);
    gte_store(gte, GTE_MAC1, &slot->translation[0]);
    gte_store(gte, GTE_MAC2, &slot->translation[1]);
    gte_store(gte, GTE_MAC3, &slot->translation[2]);
    columns[0] = rotate(gte, columns[0]);
    columns[1] = rotate(gte, columns[1]);
    columns[2] = rotate(gte, columns[2]);
    store_columns(columns, slot);
    use_slot(gte, slot);
}

static __attribute__((noinline)) void stretch_bone(Gte *gte, const Mixer *mixer, uint32_t track,
                                                   Slot *slot)
{
    Value columns[3];
    for (uint32_t i = 0; i < 3; i++) {
        columns[i] = rotate(gte, sample_layers(mixer, track + RIG_TRACK_STRETCH + i, false));
    }
    store_columns(columns, slot);
    use_slot(gte, slot);
}

/* Takes the stretch out of the GTE's matrix, or normals would grow and shrink with the bone. */
static __attribute__((noinline)) void undo_stretch(Gte *gte)
{
    static const Value axes[3] = {{.x = RIG_ONE}, {.y = RIG_ONE}, {.z = RIG_ONE}};
    Value columns[3];
    for (int i = 0; i < 3; i++) {
        Value column = rotate(gte, axes[i]);
        int32_t unit[3] = {column.x, column.y, column.z};
        fixed_normalize(unit);
        columns[i] = (Value){unit[0], unit[1], unit[2], 0};
    }
    Slot plain = {0};
    store_columns(columns, &plain);
    use_slot(gte, &plain);
}

/* The loops below read each point while the GTE works on the one before. So they read two words
 * past their last, which a section always has. */
typedef struct Point {
    uint32_t xy, rest;
} Point;

POSE_INLINE Point read_point(const Word *words)
{
    /* Volatile, or the compiler would move these away from where the GTE is busy. */
    const volatile Word *in_order = words;
    const uint32_t xy = in_order[0];
    return (Point){xy, in_order[1]};
}

POSE_INLINE void set_point(Gte *gte, Point point)
{
    gte_set(gte, GTE_VXY0, point.xy);
    gte_set(gte, GTE_VZ0, point.rest);
}

POSE_INLINE uint32_t *target_of(Point point, uint32_t *mesh)
{
    /* Keeps this arithmetic after the loads before it, in whose wait it is free. */
    __asm__ volatile("" : "+r"(point.rest));
    uint32_t *target = mesh + (point.rest >> 16);
    __asm__ volatile("" : "+r"(target));
    return target;
}

POSE_INLINE void store_point(Gte *gte, uint32_t *target)
{
    const uint32_t x = gte_get(gte, GTE_IR1);
    const uint32_t y = gte_get(gte, GTE_IR2);
    gte_store(gte, GTE_IR3, target + 1);
    ((Half *)target)[0] = (uint16_t)x;
    ((Half *)target)[1] = (uint16_t)y;
}

/* These two return the end of their points. */

POSE_INLINE const Word *move_points(Gte *gte, const Word *words, uint32_t count, uint32_t *mesh,
                                    bool normals)
{
    const Word *end = words + count * (sizeof(SkinPoint) / 4);
    if (words != end) {
        Point point = read_point(words);
        do {
            set_point(gte, point);
            if (normals) {
                gte_run(gte, GTE_ROTATE);
            } else {
                gte_run(gte, GTE_TRANSFORM);
            }
            const Point moved = point;
            point = read_point(words + sizeof(SkinPoint) / 4);
            uint32_t *target = target_of(moved, mesh);
            words += sizeof(SkinPoint) / 4;
            store_point(gte, target);
        } while (words != end);
    }
    return end;
}

POSE_INLINE const Word *blend_vertices(Gte *gte, const Word *words, uint32_t count, uint32_t *mesh)
{
    const Word *end = words + count * (sizeof(SkinBlend) / 4);
    if (words != end) {
        Point point = read_point(words);
        do {
            set_point(gte, point);
            gte_run(gte, GTE_TRANSFORM);
            uint32_t *target = mesh + (point.rest >> 16);
            const uint32_t share = ((const volatile Word *)words)[2];
            const Point before = read_point(target);
            gte_set(gte, GTE_IR0, share);
            gte_run(gte, GTE_SCALE);
            words += sizeof(SkinBlend) / 4;
            point = read_point(words);
            gte_set(gte, GTE_IR1, before.xy);
            gte_set(gte, GTE_IR2, before.xy >> 16);
            gte_set(gte, GTE_IR3, before.rest);
            gte_set(gte, GTE_IR0, RIG_ONE - share);
            gte_run(gte, GTE_SCALE_ADD);
            store_point(gte, target);
        } while (words != end);
    }
    return end;
}

uint32_t pose_share(int32_t time, int32_t length)
{
    uint32_t part = (uint32_t)fixed_clamp(time, 0, length);
    uint32_t whole = (uint32_t)length;
    for (; whole >> PHASE_SHIFT != 0; whole >>= 1) {
        part >>= 1;
    }
    return part < whole ? (part << PHASE_SHIFT) / whole : (1U << PHASE_SHIFT) - 1;
}

void pose_mesh(Gte *gte, void *room, const void *section, const Skin *skin, const PoseLayer *layers,
               uint32_t layer_count, void *mesh)
{
    const Rig *rig = file_at(section, skin->rig);
    Workbench *workbench = room;
    Mixer *mixer = &workbench->mixer;
    mixer->keys = file_at(section, rig->keys.offset);
    mixer->end = mixer->layers + layer_count;
    for (uint32_t i = 0; i < layer_count; i++) {
        mixer->layers[i] =
            (MixerLayer){file_at(section, layers[i].clip->tracks),
                         pose_share(layers[i].time, layers[i].clip->length), layers[i].weight};
    }
    Slot *slots = workbench->slots;
    slots[0] = (Slot){.rotation = {RIG_ONE, 0, RIG_ONE, 0, RIG_ONE}};

    const Word *next = file_at(section, skin->runs.offset);
    const RigBone *bones = file_at(section, rig->bones.offset);
    for (uint32_t left = skin->runs.count; left > 0; left--) {
        const SkinRun *run = (const SkinRun *)next;
        const RigBone *bone = &bones[run->bone];
        const uint32_t track = bone->track;
        const uint32_t flags = bone->flags;
        Slot *slot = &slots[bone->slot];
        pose_bone(gte, mixer, track, &slots[bone->parent_slot], slot);
        if (flags & RIG_BONE_STRETCHES) {
            stretch_bone(gte, mixer, track, slot);
        }
        const uint32_t normals = run->normals;
        next = move_points(gte, (const Word *)(run + 1), run->vertices, mesh, false);
        next = blend_vertices(gte, next, run->blends, mesh);
        if (flags & RIG_BONE_DISTORTED && normals > 0) {
            undo_stretch(gte);
        }
        next = move_points(gte, next, normals, mesh, true);
    }
}
