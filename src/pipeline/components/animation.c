#include <math.h>
#include <string.h>

#include "engine/animation/playback.h"
#include "engine/world.h"
#include "format/name.h"
#include "pipeline/animation/cast.h"
#include "pipeline/animation/write.h"
#include "pipeline/components/maker.h"

/* Lengths are shown to the hundredth, and a time that is copied from there must do. */
static const double TIME_SLACK = 0.005;

static const char *model_path(const SceneItem *item)
{
    return ((const RendererSource *)item->source->components[COMPONENT_RENDERER])->mesh->path;
}

/* Reports a name that is no clip's. */
static const ModelClip *need_clip(const Making *making, const Model *model, int line,
                                  const char *name)
{
    const ModelClip *clip = animation_find_clip(model, name);
    if (clip == NULL) {
        g_autofree char *list = skeleton_list_clips(&model->skeleton);
        scene_build_complain(making->scene, making->item, line,
                             "%s has no clip named \"%s\"; use one of: %s",
                             model_path(making->item), name, list);
    }
    return clip;
}

static int compare_events(const void *a, const void *b)
{
    return ((const AnimatorEvent *)a)->time - ((const AnimatorEvent *)b)->time;
}

static gboolean add_events(Making *making, const Model *model, const AnimatorSource *animator)
{
    const AnimatorEventSource *sources = animator->events.items;
    const guint count = animator->events.count;
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(AnimatorEvent));
    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < count; i++) {
        const AnimatorEventSource *source = &sources[i];
        const ModelClip *clip = need_clip(making, model, source->line,
                                          *source->clip != '\0' ? source->clip : animator->clip);
        if (clip != NULL && source->time > clip->length + TIME_SLACK) {
            scene_build_complain(making->scene, making->item, source->line,
                                 "the event \"%s\" is at %g s, and the clip \"%s\" ends at %.2f s; "
                                 "make it earlier",
                                 source->name, source->time, clip->name, clip->length);
        } else if (clip != NULL) {
            const AnimatorEvent event = {
                rig_clip_hash(clip->name),
                (int32_t)lround(ldexp(fmin(source->time, clip->length), RIG_TIME_SHIFT)),
                (uint32_t)(sizeof(SceneAnimator) + count * sizeof event + names->len),
            };
            g_array_append_val(events, event);
            g_string_append_len(names, source->name, (gssize)strlen(source->name) + 1);
        }
    }
    g_array_sort(events, compare_events);
    making_add(making, events->data, events->len * sizeof(AnimatorEvent));
    making_add(making, names->str, names->len);
    return events->len == count;
}

gboolean make_animator(Making *making, const void *source)
{
    const AnimatorSource *animator = source;
    const SceneItem *item = making->item;
    const Model *model = animation_model(making->scene, item);
    if (item->source->components[COMPONENT_RENDERER] == NULL) {
        return scene_build_complain(making->scene, item, animator->line,
                                    "an Animator plays the model of its own object's "
                                    "MeshRenderer; add one, or move the Animator there");
    }
    if (model == NULL) {
        return FALSE;
    }
    if (model->skeleton.clip_count == 0) {
        return scene_build_complain(making->scene, item, animator->line,
                                    "%s has no clips for the Animator to play; export it with its "
                                    "animations, as glTF or FBX",
                                    model_path(item));
    }
    const char *const *listed = animator->clips.items;
    for (guint i = 0; i < animator->clips.count; i++) {
        need_clip(making, model, animator->line, listed[i]);
    }
    const ModelClip *first =
        *animator->clip != '\0' ? need_clip(making, model, animator->line, animator->clip) : NULL;
    const int mesh = animation_mesh(making->scene, model);
    const SceneAnimator record = {
        .mesh = (uint32_t)mesh,
        .clip = first != NULL ? rig_clip_hash(first->name) : RIG_REST,
        .speed = making_fixed(animator->speed),
        .loop = animator->loop,
        .event_count = (uint16_t)animator->events.count,
    };
    making->state_size = sizeof(Playback);
    making_add(making, &record, sizeof record);
    return add_events(making, model, animator) && mesh >= 0;
}

gboolean make_attachment(Making *making, const void *source)
{
    const AttachmentSource *attachment = source;
    const SceneBuild *build = making->scene;
    const SceneItem *item = making->item;
    const SceneItem *parent =
        item->parent != SCENE_NONE ? scene_build_item(build, item->parent) : NULL;
    /* The root of a prefab is given its parent by a script. */
    if (parent != NULL ? parent->source->components[COMPONENT_ANIMATOR] == NULL : !item->spawned) {
        return scene_build_complain(build, item, attachment->line,
                                    "an Attachment follows a bone of its parent; make this object "
                                    "a child of one that has an Animator");
    }
    if (item->pinned) {
        return scene_build_complain(build, item, attachment->line,
                                    "it is static, or something below it is; turn that off to "
                                    "let it follow a bone");
    }
    const Model *model = parent != NULL ? animation_model(build, parent) : NULL;
    if (model != NULL && model->skeleton.clip_count > 0 &&
        animation_find_bone(model, attachment->bone) == 0) {
        g_autofree char *list = skeleton_list_bones(&model->skeleton);
        return scene_build_complain(build, item, attachment->line,
                                    "%s has no bone named \"%s\"; use one of: %s",
                                    model_path(parent), attachment->bone, list);
    }
    making->state_size = sizeof(Attachment);
    return making_add(making, &(SceneAttachment){name_hash(attachment->bone)},
                      sizeof(SceneAttachment));
}

const Stage animation_stage = {animation_prepare, animation_finish};
