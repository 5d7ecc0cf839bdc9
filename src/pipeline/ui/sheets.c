#include "pipeline/ui/sheets.h"

#include <math.h>
#include <string.h>

#include "format/name.h"
#include "project/nearest.h"

static guint place_picture(SceneBuild *build, const Asset *asset, const Picture *picture)
{
    UiWorkspace *workspace = build->workspaces[SECTION_UI];
    scene_build_hold(build, FILE_TEXTURES, asset);
    if (MAX(picture->width, picture->height) <= UI_PIECE) {
        return (guint)graphics_add_texture(build->graphics, asset->path, picture);
    }
    if (!g_hash_table_contains(workspace->textures, picture)) {
        guint columns = ui_pieces(picture->width);
        for (guint i = 0; i < columns * ui_pieces(picture->height); i++) {
            guint x = i % columns * UI_PIECE;
            guint y = i / columns * UI_PIECE;
            Picture *piece = picture_crop(picture, x, y, MIN(UI_PIECE, picture->width - x),
                                          MIN(UI_PIECE, picture->height - y));
            g_ptr_array_add(workspace->pieces, piece);
            guint index = (guint)graphics_add_texture(build->graphics, asset->path, piece);
            g_hash_table_insert(workspace->textures, (void *)picture, GUINT_TO_POINTER(index - i));
        }
    }
    return GPOINTER_TO_UINT(g_hash_table_lookup(workspace->textures, picture));
}

gboolean ui_make_sheet(Making *making, int line, const Asset *asset, int frame_width,
                       int frame_height, UiSheet *sheet)
{
    const Picture *picture =
        asset != NULL ? project_content(making->scene->project, asset)->picture : NULL;
    if (picture == NULL) {
        return FALSE;
    }
    picture = picture_flat(picture);
    *sheet = (UiSheet){
        .texture = (guint16)place_picture(making->scene, asset, picture),
        .size = {(guint16)picture->width, (guint16)picture->height},
        .frame_size = {(guint16)(frame_width > 0 ? (guint)frame_width : picture->width),
                       (guint16)(frame_height > 0 ? (guint)frame_height : picture->height)},
        .clip = UI_NONE,
        .speed = 1 << UI_RATE_SHIFT,
    };
    return ui_sheet_frames(sheet) > 0 ||
           scene_build_complain(making->scene, making->item, line,
                                "%s is %u x %u texels, smaller than one frame of %u x %u; mend the "
                                "frame's size",
                                asset->path, picture->width, picture->height, sheet->frame_size[0],
                                sheet->frame_size[1]);
}

static gboolean has_frame(Making *making, int line, const FramesSource *source,
                          const UiSheet *sheet, int frame)
{
    return (guint)frame < ui_sheet_frames(sheet) ||
           scene_build_complain(
               making->scene, making->item, line,
               "there is no frame %d; %s has the frames 0 to %u, of %u x %u texels", frame,
               source->picture->path, ui_sheet_frames(sheet) - 1, sheet->frame_size[0],
               sheet->frame_size[1]);
}

static gboolean add_clip(Making *making, const FramesSource *source, const SpriteClipSource *clip,
                         UiSheet *sheet, GByteArray *clips)
{
    UiClip record = {
        .from = (guint16)clip->from,
        .to = (guint16)(clip->to >= 0 ? clip->to : clip->from),
        .rate = (guint16)lround(clip->rate * (1 << UI_RATE_SHIFT)),
        .loop = clip->loop,
    };
    gboolean named =
        *clip->name != '\0' && g_strlcpy(record.name, clip->name, sizeof record.name) <= LIMIT_NAME;
    for (const SpriteClipSource *other = source->clips.items; other < clip; other++) {
        named = named && !name_equal(other->name, clip->name);
    }
    if (name_equal(clip->name, source->clip)) {
        sheet->clip = sheet->clip_count;
        sheet->frame = record.from;
    }
    sheet->clip_count++;
    g_byte_array_append(clips, (const void *)&record, sizeof record);
    return has_frame(making, clip->line, source, sheet, MAX(record.from, record.to)) &&
           (named || scene_build_complain(making->scene, making->item, clip->line,
                                          "clip \"%s\": each needs a name of its own, of 1 to %d "
                                          "bytes; rename it",
                                          clip->name, LIMIT_NAME));
}

gboolean ui_make_animated_sheet(Making *making, int line, const FramesSource *source,
                                UiSheet *sheet, GByteArray *clips)
{
    if (!ui_make_sheet(making, line, source->picture, source->frame_width, source->frame_height,
                       sheet)) {
        return FALSE;
    }
    sheet->frame = (guint16)source->frame;
    gboolean valid = has_frame(making, line, source, sheet, source->frame);
    Nearest nearest = {.typed = source->clip};
    for (guint i = 0; i < source->clips.count; i++) {
        const SpriteClipSource *clip = (const SpriteClipSource *)source->clips.items + i;
        valid = add_clip(making, source, clip, sheet, clips) && valid;
        nearest_consider(&nearest, clip->name);
    }
    if (*source->clip != '\0' && sheet->clip == UI_NONE) {
        g_autofree char *advice = nearest_advice(&nearest, "add it to \"clips\"");
        return scene_build_complain(making->scene, making->item, line,
                                    "there is no clip \"%s\"; %s", source->clip, advice);
    }
    return valid;
}

UiLook ui_make_look(const TintSource *tint, int anchor)
{
    return (UiLook){.ready = 1,
                    .blend = (guint8)tint->blend,
                    .anchor = (guint8)anchor,
                    .enabled = 1,
                    .color = making_color(tint->color)};
}

gboolean ui_add_state(Making *making, const void *data, gsize size)
{
    making->state_size += (guint)size;
    return making_add(making, data, size);
}
