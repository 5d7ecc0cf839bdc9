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

static void advance(Game *game, const Member *member, UiSheet *sheet, uint32_t ticks)
{
    const uint32_t frame_time = UI_TICKS_PER_SECOND << UI_RATE_SHIFT;
    World *world = &game->world;
    const UiClip *clip = (const UiClip *)scene_next_component(member_header(world, member)) -
                         sheet->clip_count + sheet->clip;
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
    static const uint8_t kinds[][2] = {{COMPONENT_SPRITE, offsetof(UiSprite, sheet)},
                                       {COMPONENT_IMAGE, offsetof(UiImage, sheet)}};
    const World *world = &game->world;
    uint32_t ticks = (uint32_t)game_frame_length(game, UI_TICKS_PER_SECOND);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        WORLD_EACH (world, kinds[i][0], OBJECT_HIDDEN | OBJECT_FROZEN, member) {
            UiSheet *sheet = (void *)((uint8_t *)ui_quick_state(world, member) + kinds[i][1]);
            if (sheet->clip != UI_NONE) {
                advance(game, member, sheet, ticks);
            }
        }
    }
}
