#include "player/preview/portrait.h"

#include "player/preview/pick.h"

/* Each pixel is the mean of this many by this many, which smooths the edges. */
enum { SAMPLES = 2 };

static json_t *stage_for(const Asset *asset, const Content *content)
{
    json_t *object = NULL;
    if (content->prefab != NULL) {
        object = json_pack("{ss}", "prefab", asset->path);
    } else if (content->model != NULL) {
        object = json_pack("{s{s{ss}}}", "components", "MeshRenderer", "mesh", asset->path);
    } else if (content->material != NULL) {
        object = json_pack("{s{s{ssss}}}", "components", "MeshRenderer", "mesh", "Builtin/Sphere",
                           "material", asset->path);
    }
    return object != NULL ? json_pack("{s[o]}", "objects", object) : NULL;
}

Preview *portrait_new(Stock *stock, const char *path)
{
    const Asset *asset = assets_resolve(stock->project->assets, path, ~0U, NULL);
    json_t *scene = asset != NULL ? stage_for(asset, project_content(stock->project, asset)) : NULL;
    const PreviewOptions options = {
        .without = PREVIEW_BIT(COMPONENT_FOG) | PREVIEW_BIT(COMPONENT_SKY), .studio = true};
    return scene != NULL ? preview_new(stock, scene, options) : NULL;
}

/* Premultiplied, as cairo and GDK_MEMORY_DEFAULT have it. */
static void shrink(Frame *frame)
{
    int width = frame->width / SAMPLES;
    int height = frame->height / SAMPLES;
    for (int i = 0; i < width * height; i++) {
        guint32 sums[2] = {0};
        for (int sample = 0; sample < SAMPLES * SAMPLES; sample++) {
            int at = (i / width * SAMPLES + sample / SAMPLES) * frame->width + i % width * SAMPLES +
                     sample % SAMPLES;
            guint32 pixel = frame->covered[at] ? frame->pixels[at] : 0;
            sums[0] += pixel & 0xFF00FF;
            sums[1] += pixel >> 8 & 0xFF00FF;
        }
        frame->pixels[i] = (sums[0] / (SAMPLES * SAMPLES) & 0xFF00FF) |
                           (sums[1] / (SAMPLES * SAMPLES) & 0xFF00FF) << 8;
        frame->covered[i] = frame->pixels[i] != 0;
    }
    frame->width = width;
    frame->height = height;
}

void portrait_draw(Painter *painter, Preview *portrait, double yaw, double pitch, int width,
                   int height, Frame *frame)
{
    Eye eye = {.yaw = yaw, .pitch = pitch, .distance = 1, .flat = pick_is_flat(portrait)};
    Lens lens = eye_lens(&eye, width * SAMPLES, height * SAMPLES, true);
    Bounds bounds = pick_all_bounds(portrait, &lens);
    if (!bounds_is_empty(bounds)) {
        eye_frame(&eye, bounds, (double)width / height);
    }
    lens = eye_lens(&eye, lens.width, lens.height, true);
    painter_draw(painter, portrait, &lens, frame);
    shrink(frame);
}
