#include <assimp/cimport.h>

#include "import/model/draft.h"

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
        !draft_gather_triangles(&draft, settings, error) || !draft_apply_textures(&draft, error)) {
        return NULL;
    }
    if (settings->triangles > 0) {
        draft_simplify(&draft, (guint)settings->triangles);
    }
    return draft_sample_clips(&draft, error) ? draft_write_artifact(&draft) : NULL;
}
