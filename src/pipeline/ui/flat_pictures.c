#include "pipeline/ui/flat_pictures.h"

#include "format/ui.h"
#include "format/vram.h"

static void want(const Project *project, const Asset *asset, int width, int height)
{
    if (asset != NULL) {
        Asset *marked = project->assets->list->pdata[asset->index];
        int *size = marked->settings.picture.flat_size;
        size[0] = MAX(size[0], width);
        size[1] = MAX(size[1], height);
    }
}

static void want_whole(const Project *project, const Asset *asset)
{
    want(project, asset, PICTURE_FLAT_WHOLE, PICTURE_FLAT_WHOLE);
}

/* One that is stretched needs no more texels than it has pixels. */
static void want_image(const Project *project, const ImageSource *image)
{
    const BoxSource *box = &image->box;
    int screen = project->settings->screen_width;
    gboolean framed = image->sheet.frame_width > 0 || image->sheet.frame_height > 0;
    if (!framed && box->anchor == UI_ANCHOR_FILL) {
        want(project, image->sheet.picture, screen, SCREEN_HEIGHT);
    } else if (!framed && box->width > 0 && box->height > 0) {
        want(project, image->sheet.picture, box->width * ui_zoom((uint32_t)screen), box->height);
    } else {
        want_whole(project, image->sheet.picture);
    }
}

static void mark_objects(const Project *project, const ObjectSource *objects, guint count)
{
    for (const ObjectSource *object = objects; object < objects + count; object++) {
        const SpriteSource *sprite = object->components[COMPONENT_SPRITE];
        const TileMapSource *map = object->components[COMPONENT_TILE_MAP];
        const PanelSource *panel = object->components[COMPONENT_PANEL];
        want_whole(project, sprite != NULL ? sprite->sheet.picture : NULL);
        want_whole(project, map != NULL ? map->picture : NULL);
        want_whole(project, panel != NULL ? panel->picture : NULL);
        if (object->components[COMPONENT_IMAGE] != NULL) {
            want_image(project, object->components[COMPONENT_IMAGE]);
        }
        mark_objects(project, object->children.items, object->children.count);
    }
}

void flat_pictures_mark(const Project *project)
{
    int screen = project->settings->screen_width;
    want(project, project->settings->loading.picture, screen / ui_zoom((uint32_t)screen),
         SCREEN_HEIGHT);
    for (guint i = 0; i < project->assets->list->len; i++) {
        const Content *content = &project->contents[i];
        if (content->scene != NULL) {
            mark_objects(project, content->scene->objects.items, content->scene->objects.count);
        } else if (content->prefab != NULL) {
            mark_objects(project, &content->prefab->root, 1);
        }
    }
}
