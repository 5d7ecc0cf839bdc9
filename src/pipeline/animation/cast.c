#include "pipeline/animation/cast.h"

#include <string.h>

#include "format/name.h"
#include "format/rig.h"
#include "pipeline/animation/write.h"
#include "pipeline/blob.h"

/* A model whose rig is in the section. */
typedef struct Actor {
    Motion *motion;
    guint32 rig;
    int mesh;
} Actor;

typedef struct Cast {
    GHashTable *actors; /* by Model */
    GArray *skins;      /* Skin, by mesh */
    GByteArray *section;
} Cast;

const Model *animation_model(const SceneBuild *build, const SceneItem *item)
{
    const RendererSource *renderer = item->source->components[COMPONENT_RENDERER];
    return renderer != NULL && renderer->mesh != NULL
               ? project_content(build->project, renderer->mesh)->model
               : NULL;
}

const ModelClip *animation_find_clip(const Model *model, const char *typed)
{
    const ModelClip *found = NULL;
    for (gsize i = 0; i < model->skeleton.clip_count; i++) {
        const ModelClip *clip = &model->skeleton.clips[i];
        if (name_equal(clip->name, typed)) {
            return clip;
        }
        found = name_equal(clip->name, rig_clip_stem(typed)) ? clip : found;
    }
    return found;
}

guint animation_find_bone(const Model *model, const char *typed)
{
    for (guint i = 1; i < model->skeleton.bone_count; i++) {
        if (name_equal(model->skeleton.bone_names[i], typed)) {
            return i;
        }
    }
    return 0;
}

/* Adds the literals of the scene's scripts and their properties, if the scripts use `word`. */
static void add_strings(const SceneBuild *build, const char *word, GPtrArray *names)
{
    if (g_hash_table_contains(build->strings, word)) {
        GHashTableIter strings;
        g_hash_table_iter_init(&strings, build->names);
        for (void *string = NULL; g_hash_table_iter_next(&strings, &string, NULL);) {
            g_ptr_array_add(names, string);
        }
    }
}

/* Every Attachment counts, since a script may give it any parent. */
static GArray *choose_sockets(const SceneBuild *build, const Model *model)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    add_strings(build, "GetBonePosition", names);
    for (guint i = 0; i < build->items->len; i++) {
        const AttachmentSource *attachment =
            scene_build_item(build, i)->source->components[COMPONENT_ATTACHMENT];
        if (attachment != NULL) {
            g_ptr_array_add(names, (void *)attachment->bone);
        }
    }
    g_autofree gboolean *named = g_new0(gboolean, model->skeleton.bone_count);
    for (guint i = 0; i < names->len; i++) {
        named[animation_find_bone(model, names->pdata[i])] = TRUE;
    }
    GArray *sockets = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 1; i < model->skeleton.bone_count; i++) {
        g_array_append_vals(sockets, &i, named[i] ? 1 : 0);
    }
    return sockets;
}

/* All that may be the name of one of the clips that are played on a model. */
static GPtrArray *gather_names(const SceneBuild *build, const Model *model)
{
    GPtrArray *names = g_ptr_array_new();
    for (guint i = 0; i < build->items->len; i++) {
        const SceneItem *item = scene_build_item(build, i);
        const AnimatorSource *animator = item->source->components[COMPONENT_ANIMATOR];
        if (animator == NULL || animation_model(build, item) != model) {
            continue;
        }
        g_ptr_array_add(names, (void *)animator->clip);
        for (guint j = 0; j < animator->clips.count; j++) {
            g_ptr_array_add(names, ((void **)animator->clips.items)[j]);
        }
        const AnimatorEventSource *events = animator->events.items;
        for (guint j = 0; j < animator->events.count; j++) {
            g_ptr_array_add(names, (void *)events[j].clip);
        }
    }
    add_strings(build, "Animator", names);
    return names;
}

/* In the model's order, so that the disc does not depend on hashing. */
static GPtrArray *choose_clips(const Model *model, const GPtrArray *names)
{
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < names->len; i++) {
        g_hash_table_add(named, (void *)animation_find_clip(model, names->pdata[i]));
    }
    GPtrArray *clips = g_ptr_array_new();
    for (gsize i = 0; i < model->skeleton.clip_count; i++) {
        if (g_hash_table_contains(named, &model->skeleton.clips[i])) {
            g_ptr_array_add(clips, &model->skeleton.clips[i]);
        }
    }
    return clips;
}

static void warn_of_shape_keys(Report *report, const char *path, const GPtrArray *clips)
{
    for (guint i = 0; i < clips->len; i++) {
        const ModelClip *clip = clips->pdata[i];
        if (clip->morphs) {
            report_warning(report,
                           "%s: the clip \"%s\" has shape keys, which are left out; move that part "
                           "with bones",
                           path, clip->name);
        }
    }
}

static Actor *add_actor(SceneBuild *build, const SceneItem *item, const char *path,
                        const Model *model, GError **error)
{
    Cast *cast = build->workspaces[SECTION_ANIMATION];
    g_autoptr(GPtrArray) names = gather_names(build, animation_model(build, item));
    g_autoptr(GPtrArray) clips = choose_clips(model, names);
    warn_of_shape_keys(build->report, path, clips);
    g_autoptr(GArray) sockets = choose_sockets(build, model);
    g_autoptr(Motion) motion = motion_new(model, clips, sockets, path, error);
    guint32 offset = motion != NULL ? motion_write_rig(cast->section, motion, path, error) : 0;
    if (offset == 0) {
        return NULL;
    }
    Actor *actor = g_new(Actor, 1);
    *actor = (Actor){g_steal_pointer(&motion), offset, -1};
    g_hash_table_insert(cast->actors, (void *)model, actor);
    return actor;
}

int animation_add_mesh(SceneBuild *build, const SceneItem *item, const char *path,
                       const Model *model, const GraphicsMaterial *material, GError **error)
{
    Cast *cast = build->workspaces[SECTION_ANIMATION];
    if (model->skeleton.clip_count == 0) {
        return graphics_add_mesh(build->graphics, path, model, material, error);
    }
    Actor *actor = g_hash_table_lookup(cast->actors, model);
    actor = actor != NULL ? actor : add_actor(build, item, path, model, error);
    int index = actor != NULL ? graphics_add_by_recipe(build->graphics, path, model, material,
                                                       &(Recipe){.animated = TRUE}, error)
                              : -1;
    if (index < 0) {
        return -1;
    }
    g_array_set_size(cast->skins, MAX(cast->skins->len, (guint)index + 1));
    Skin *skin = &g_array_index(cast->skins, Skin, index);
    if (skin->rig == 0) {
        GBytes *mesh = motion_write_skin(cast->section, actor->motion,
                                         graphics_compiled_mesh(build->graphics, (guint)index),
                                         &skin->runs, path, error);
        if (mesh == NULL) {
            return -1;
        }
        graphics_replace_mesh(build->graphics, (guint)index, mesh);
        skin->rig = actor->rig;
        actor->mesh = index;
    }
    return index;
}

int animation_mesh(const SceneBuild *build, const Model *model)
{
    const Cast *cast = build->workspaces[SECTION_ANIMATION];
    const Actor *actor = g_hash_table_lookup(cast->actors, model);
    return actor != NULL ? actor->mesh : -1;
}

static void actor_free(void *actor)
{
    motion_free(((Actor *)actor)->motion);
    g_free(actor);
}

void animation_prepare(SceneBuild *build)
{
    Cast *cast = g_new(Cast, 1);
    *cast = (Cast){g_hash_table_new_full(NULL, NULL, NULL, actor_free),
                   g_array_new(FALSE, TRUE, sizeof(Skin)), blob_new(sizeof(FileTable))};
    build->workspaces[SECTION_ANIMATION] = cast;
}

void animation_finish(SceneBuild *build)
{
    g_autofree Cast *cast = g_steal_pointer(&build->workspaces[SECTION_ANIMATION]);
    g_autoptr(GByteArray) section = cast->section;
    if (cast->skins->len > 0) {
        FileTable skins = blob_add(section, cast->skins->data, cast->skins->len, sizeof(Skin));
        memcpy(section->data, &skins, sizeof skins);
        build->sections[SECTION_ANIMATION] = g_bytes_new(section->data, section->len);
    }
    g_hash_table_unref(cast->actors);
    g_array_unref(cast->skins);
}
