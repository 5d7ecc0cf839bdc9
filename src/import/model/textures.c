/* Finds each material's texture, and decides what becomes of it: colours at the vertices, a
 * reference to a picture of the project, or a picture inside the model. */
#include <string.h>

#include "import/model/draft.h"
#include "import/model/swatch.h"
#include "project/error.h"

enum {
    /* Of 255. One step of the screen's colours is 8. */
    SWATCH_ERROR = 8,
    /* The last few faces of a material may stray further, since that frees the whole texture. */
    LAST_SWATCHES_ERROR = 32,
    /* Texels looked at for one material, which bounds the time, and the least for one face. */
    SAMPLE_BUDGET = 1 << 24,
    LEAST_SAMPLES = 32,
};

/* Shares of a material's faces. Below the first it is a painted skin, which had better stay whole.
 * From the second on, the rest are its last few. */
static const double ATLAS_SHARE = 0.75;
static const double NEARLY_ALL = 0.9;
/* A blended surface fades out far below the usual cut-off. */
static const double HAZE_CUTOFF = 0.125;

typedef struct Source {
    const char *written, *name;
    gboolean embedded;
    Raster *raster; /* NULL if the file is missing */
} Source;

static const struct aiTexture *find_embedded(const struct aiScene *scene, const char *written,
                                             guint *index)
{
    for (*index = 0; *index < scene->mNumTextures; (*index)++) {
        const struct aiTexture *texture = scene->mTextures[*index];
        g_autofree char *number = g_strdup_printf("*%u", *index);
        /* With a height, it would hold raw pixels, which none of our formats has. */
        if (texture->mHeight == 0 &&
            (strcmp(written, number) == 0 || strcmp(written, texture->mFilename.data) == 0)) {
            return texture;
        }
    }
    return NULL;
}

/* Materials in a row mostly share their texture, so `source` keeps the last one. */
static gboolean open_source(Draft *draft, const char *written, Source *source, GError **error)
{
    if (source->written == written) {
        return TRUE;
    }
    g_free(source->raster);
    *source = (Source){.written = written};
    guint index = 0;
    const struct aiTexture *texture = find_embedded(draft->scene, written, &index);
    g_autoptr(GBytes) file = NULL;
    g_autofree char *label = NULL;
    if (texture != NULL) {
        label = g_strdup_printf("%s (picture %u)", draft->job->path, index + 1);
        file = g_bytes_new_static(texture->pcData, texture->mWidth);
        source->embedded = TRUE;
        g_autofree char *name = g_strdup_printf("picture %u", index + 1);
        source->name = g_string_chunk_insert_const(draft->names, name);
    } else if ((file = import_job_read(draft->job, written, &source->name)) != NULL) {
        label = g_strdup_printf("%s: its texture %s", draft->job->path, source->name);
    } else {
        return TRUE;
    }
    source->raster = raster_decode(label, file, error);
    return source->raster != NULL;
}

/* Sculpting programs name a texture that they never wrote beside the colours that they did. */
static gboolean report_missing(const Draft *draft, const DraftMaterial *material, GError **error)
{
    g_autofree char *name = g_utf8_make_valid(material->written, -1);
    if (material->has_vertex_colors) {
        import_job_warn(draft->job,
                        "its texture \"%s\" is not in the project, so only its vertex "
                        "colours show; put that file beside the model",
                        name);
        return TRUE;
    }
    return error_set(error,
                     "%s: its texture \"%s\" is not in the project; put that file beside "
                     "the model",
                     draft->job->path, name);
}

/* A texture that is mostly half there makes its material blend. Any other is cut out. */
static void choose_blend(DraftMaterial *material, const Swatch *swatches, guint count)
{
    double hazy = 0;
    double visible = 0;
    for (guint i = 0; i < count; i++) {
        hazy += swatches[i].hazy_share;
        visible += 1 - swatches[i].clear_share;
    }
    if (material->alpha == DRAFT_ALPHA_BLEND && hazy > visible / 2) {
        material->style.blend = BLEND_AVERAGE;
        material->alpha_cutoff = HAZE_CUTOFF;
    }
}

static gboolean swatch_serves(const Swatch *swatch, const DraftMaterial *material, int most_error)
{
    return swatch->error <= most_error && swatch->least_alpha >= material->alpha_cutoff * 255;
}

static double share_served(const Swatch *swatches, guint count, const DraftMaterial *material,
                           int most_error)
{
    guint served = 0;
    for (guint i = 0; i < count; i++) {
        served += swatch_serves(&swatches[i], material, most_error) ? 1 : 0;
    }
    return (double)served / count;
}

/* Faces that stray by no more than the result lose their texture. */
static int choose_most_error(const Swatch *swatches, guint count, const DraftMaterial *material)
{
    double share = share_served(swatches, count, material, SWATCH_ERROR);
    if (share >= NEARLY_ALL && share_served(swatches, count, material, LAST_SWATCHES_ERROR) == 1) {
        return LAST_SWATCHES_ERROR;
    }
    return share >= ATLAS_SHARE ? SWATCH_ERROR : -1;
}

static GBytes *embed(Draft *draft, const Source *source, double alpha_cutoff)
{
    g_autofree char *key = g_strdup_printf("%s %ld", source->name, lround(alpha_cutoff * 255));
    GBytes *picture = g_hash_table_lookup(draft->pictures, key);
    if (picture == NULL) {
        PictureSettings settings = PICTURE_DEFAULTS;
        settings.alpha_cutoff = alpha_cutoff;
        picture = picture_compile(source->raster, &settings);
        g_hash_table_insert(draft->pictures, g_steal_pointer(&key), picture);
    }
    return picture;
}

static void apply_texture(Draft *draft, DraftMaterial *material, const Source *source,
                          const GPtrArray *triangles)
{
    guint count = triangles->len;
    g_autofree Swatch *swatches = g_new(Swatch, count);
    for (guint i = 0; i < count; i++) {
        const DraftTriangle *triangle = triangles->pdata[i];
        swatches[i] = swatch_measure(source->raster, material->wrap, triangle->corners,
                                     MAX(SAMPLE_BUDGET / count, LEAST_SAMPLES));
    }
    choose_blend(material, swatches, count);
    int most_error = choose_most_error(swatches, count, material);

    gboolean has_holes = FALSE;
    for (guint i = 0; i < count; i++) {
        DraftTriangle *triangle = triangles->pdata[i];
        triangle->textured = !swatch_serves(&swatches[i], material, most_error);
        if (triangle->textured) {
            material->texture = source->name;
            has_holes |= swatches[i].least_alpha < PICTURE_DEFAULTS.alpha_cutoff * 255;
        }
        for (int c = 0; !triangle->textured && c < 3; c++) {
            memcpy(triangle->corners[c].swatch, swatches[i].corners[c].rgb, 3);
        }
    }
    /* The project's own copy would have holes where this material wants none. */
    gboolean needs_copy = has_holes && (material->alpha == DRAFT_ALPHA_IGNORED ||
                                        material->alpha_cutoff == HAZE_CUTOFF);
    if (material->texture != NULL && (source->embedded || needs_copy)) {
        material->picture = embed(draft, source, material->alpha_cutoff);
    }
}

gboolean draft_apply_textures(Draft *draft, GError **error)
{
    Source source = {0};
    gboolean ok = TRUE;
    for (guint m = 0; ok && m < draft->scene->mNumMaterials; m++) {
        DraftMaterial *material = &draft->materials[m];
        g_autoptr(GPtrArray) triangles = g_ptr_array_new();
        for (guint i = 0; material->written != NULL && i < draft->triangles->len; i++) {
            if (draft_triangle(draft, i)->material == m) {
                g_ptr_array_add(triangles, draft_triangle(draft, i));
            }
        }
        if (triangles->len == 0) {
            continue;
        }
        ok = open_source(draft, material->written, &source, error);
        if (source.raster != NULL) {
            apply_texture(draft, material, &source, triangles);
        } else if (ok) {
            ok = report_missing(draft, material, error);
        }
    }
    g_free(source.raster);
    return ok;
}
