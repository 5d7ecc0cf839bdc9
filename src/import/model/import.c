#include <assimp/cimport.h>

#include "import/model/draft.h"
#include "import/model/obj.h"

/* Degrees. Assimp does not tell where one smoothing group ends, so sharper edges are taken for
 * that. */
enum { OBJ_SMOOTH_ANGLE = 60 };

static void draft_clear(Draft *draft)
{
    aiReleaseImport(draft->scene);
    g_free(draft->materials);
    g_array_unref(draft->triangles);
    g_string_chunk_free(draft->names);
    g_hash_table_unref(draft->mappings);
    g_hash_table_unref(draft->pictures);
    g_array_unref(draft->bones);
    g_hash_table_unref(draft->bone_numbers);
    g_hash_table_unref(draft->stepped);
    g_clear_pointer(&draft->skeleton, g_variant_unref);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Draft, draft_clear)

GBytes *model_import(ImportJob *job, const ModelSettings *settings, GError **error)
{
    g_auto(Draft) draft = {
        .job = job,
        .triangles = g_array_new(FALSE, FALSE, sizeof(DraftTriangle)),
        .names = g_string_chunk_new(256),
        .mappings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .pictures =
            g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref),
        .bones = g_array_new(FALSE, FALSE, sizeof(DraftBone)),
        .bone_numbers = g_hash_table_new(NULL, NULL),
        .stepped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    if (!draft_read_scene(&draft, error)) {
        return NULL;
    }
    draft_read_materials(&draft);
    if (!draft_find_bones(&draft, settings->scale, error) ||
        !draft_gather_triangles(&draft, settings, error)) {
        return NULL;
    }
    if (settings->smooth_angle > 0) {
        draft_smooth(&draft, settings->smooth_angle);
    } else if (draft.format == MODEL_OBJ && obj_asks_for_smoothing(job->source)) {
        draft_smooth(&draft, OBJ_SMOOTH_ANGLE);
    }
    if (!draft_apply_textures(&draft, error)) {
        return NULL;
    }
    if (settings->triangles > 0) {
        draft_simplify(&draft, (guint)settings->triangles);
    }
    return draft_sample_clips(&draft, error) ? draft_write_artifact(&draft) : NULL;
}
