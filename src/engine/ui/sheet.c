/* Pictures as grids of frames, and the clips that run through them. */
#include "engine/game.h"
#include "engine/ui/parts.h"

UiSheet *sheet_of(const World *world, const Member *member)
{
    _Static_assert(offsetof(UiSprite, sheet) == offsetof(UiTileMap, sheet) &&
                       offsetof(UiImage, sheet) == offsetof(UiPanel, sheet),
                   "each pair keeps its sheet in one place");
    void *state = ui_state(world, member);
    return 1 << member->kind & UI_LAYERS ? &((UiSprite *)state)->sheet : &((UiImage *)state)->sheet;
}

const UiClip *sheet_clips(const World *world, const Member *member)
{
    return (const UiClip *)scene_next_component(member_header(world, member)) -
           sheet_of(world, member)->clip_count;
}

Area sheet_frame(const UiSheet *sheet, uint32_t frame)
{
    int32_t width = sheet->frame_size[0];
    int32_t height = sheet->frame_size[1];
    int32_t columns = sheet->size[0] / width;
    int32_t top = (int32_t)frame / columns * height;
    return (Area){{(int32_t)frame % columns * width, top + height <= sheet->size[1] ? top : 0},
                  {width, height}};
}

void sheet_draw(const Ui *ui, Canvas *canvas, const UiSheet *sheet, const Area *from,
                const Area *to)
{
    canvas_picture(canvas, &ui->textures[sheet->texture], ui_pieces(sheet->size[0]), from, to);
}

static void advance(Game *game, const Member *member, uint32_t ticks)
{
    const uint32_t frame_time = UI_TICKS_PER_SECOND << UI_RATE_SHIFT;
    World *world = &game->world;
    UiSheet *sheet = sheet_of(world, member);
    if (sheet->clip == UI_NONE) {
        return;
    }
    const UiClip *clip = &sheet_clips(world, member)[sheet->clip];
    for (; sheet->phase >= frame_time; sheet->phase -= frame_time) {
        if (sheet->frame != clip->to) {
            sheet->frame = (uint16_t)(sheet->frame + (clip->to > clip->from ? 1 : -1));
        } else if (clip->loop) {
            sheet->frame = clip->from;
        } else {
            sheet->clip = UI_NONE;
            scripts_notify(game, member_object(world, member), "OnClipEnd", NULL, clip->name);
            return;
        }
    }
    sheet->phase += ticks * clip->rate * sheet->speed >> UI_RATE_SHIFT;
}

void sheets_update(Game *game)
{
    const uint32_t idle = OBJECT_HIDDEN | OBJECT_FROZEN;
    uint32_t ticks = ui_frame_ticks(game);
    WORLD_EACH (&game->world, COMPONENT_SPRITE, idle, member) {
        advance(game, member, ticks);
    }
    WORLD_EACH (&game->world, COMPONENT_IMAGE, idle, member) {
        advance(game, member, ticks);
    }
}
