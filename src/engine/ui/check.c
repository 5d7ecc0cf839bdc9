#include "engine/ui/check.h"

#include "engine/ui/parts.h"

typedef struct Checker {
    const World *world;
    const UiSection *section;
    uint32_t size, textures;
} Checker;

static bool holds(const Checker *checker, FileTable table, uint32_t item_size)
{
    return table.offset % 4 == 0 &&
           table.offset + (uint64_t)table.count * item_size <= checker->size;
}

static bool font_valid(const Checker *checker, const UiFont *font)
{
    bool valid = font->glyphs.count > 0 && holds(checker, font->glyphs, sizeof(UiGlyph)) &&
                 holds(checker, font->pairs, sizeof(UiKerning));
    for (uint32_t i = 0; valid && i < font->glyphs.count; i++) {
        const UiGlyph *glyph = (const UiGlyph *)file_at(checker->section, font->glyphs.offset) + i;
        valid = glyph->texture < checker->textures && glyph->at[0] + glyph->size[0] <= UI_PIECE &&
                glyph->at[1] + glyph->size[1] <= UI_PIECE &&
                (uint32_t)glyph->first_pair + glyph->pair_count <= font->pairs.count;
    }
    return valid;
}

/* `tail` is the bytes of the record after its struct. */
static bool sheet_valid(const Checker *checker, const UiSheet *sheet, uint32_t tail)
{
    return sheet->texture + ui_pieces(sheet->size[0]) * ui_pieces(sheet->size[1]) <=
               checker->textures &&
           sheet->frame_size[0] - 1U < sheet->size[0] &&
           sheet->frame_size[1] - 1U < sheet->size[1] &&
           sheet->clip_count * sizeof(UiClip) <= tail &&
           (sheet->clip == UI_NONE || sheet->clip < sheet->clip_count);
}

/* A colour's top byte would join the GPU's command. */
static bool color_valid(uint32_t color)
{
    return color <= CANVAS_WHITE;
}

/* Its clips end at `end`. */
static bool clips_valid(const UiSheet *sheet, const void *end)
{
    const UiClip *clip = (const UiClip *)end - sheet->clip_count;
    while (clip != end && clip->name[LIMIT_NAME] == '\0') {
        clip++;
    }
    return clip == end;
}

static bool record_valid(const Checker *checker, const Member *member, uint32_t tail)
{
    const SceneComponent *header = member_header(checker->world, member);
    const void *record = header + 1;
    bool terminated = tail > 0 && ((const char *)record)[header->size - 1] == '\0';
    const UiPanel *panel = record;
    const UiBar *bar = record;
    const UiMenu *menu = record;
    const UiText *text = record;
    const UiTileMap *map = record;
    if (!color_valid(((const UiLook *)record)->color)) {
        return false;
    }
    switch (member->kind) {
    case COMPONENT_PANEL:
        return color_valid(panel->end_color | panel->border_color) &&
               (panel->sheet.texture == UI_NONE || sheet_valid(checker, &panel->sheet, 0));
    case COMPONENT_IMAGE:
    case COMPONENT_SPRITE: {
        const UiSheet *sheet = member->kind == COMPONENT_IMAGE ? &((const UiImage *)record)->sheet
                                                               : &((const UiSprite *)record)->sheet;
        return sheet_valid(checker, sheet, tail) &&
               clips_valid(sheet, scene_next_component(header));
    }
    case COMPONENT_BAR:
        return color_valid(bar->track_color | bar->border_color);
    case COMPONENT_TILE_MAP:
        return sheet_valid(checker, &map->sheet, 0) && header->state_size == header->size &&
               (uint32_t)map->cells[0] * map->cells[1] <= tail;
    case COMPONENT_MENU:
        return color_valid(menu->disabled_color) && menu->columns > 0 &&
               menu->cursor[sizeof menu->cursor - 1] == '\0';
    case COMPONENT_TEXT:
        return color_valid(text->effect_color) && terminated && !text->replaced &&
               text->effect <= UI_EFFECT_OUTLINE &&
               (text->font == UI_NONE || text->font < checker->section->fonts.count);
    default:
        return terminated && ((const UiCamera *)record)->zoom > 0;
    }
}

bool ui_check(const World *world)
{
    static const uint8_t sizes[COMPONENT_COUNT] = {
        [COMPONENT_CAMERA_2D] = sizeof(UiCamera), [COMPONENT_TILE_MAP] = sizeof(UiTileMap),
        [COMPONENT_SPRITE] = sizeof(UiSprite),    [COMPONENT_PANEL] = sizeof(UiPanel),
        [COMPONENT_IMAGE] = sizeof(UiImage),      [COMPONENT_BAR] = sizeof(UiBar),
        [COMPONENT_MENU] = sizeof(UiMenu),        [COMPONENT_TEXT] = sizeof(UiText),
    };
    Checker checker = {.world = world};
    world_section(world, SECTION_TEXTURES, &checker.textures);
    checker.textures /= sizeof(Texture);
    const UiSection *section = checker.section = world_section(world, SECTION_UI, &checker.size);
    bool valid = checker.size >= sizeof *section &&
                 holds(&checker, section->fonts, sizeof(UiFont)) && section->pixels_per_metre > 0 &&
                 ((uint64_t)section->layers + section->widgets) * sizeof(UiSlot) <=
                     world->scene->state_sizes[SECTION_UI];
    for (uint32_t i = 0; valid && i < section->fonts.count; i++) {
        valid = font_valid(&checker, (const UiFont *)file_at(section, section->fonts.offset) + i);
    }
    for (int kind = COMPONENT_CAMERA_2D; kind <= UI_LAST_WIDGET; kind++) {
        WORLD_EACH (world, kind, 0, member) {
            const SceneComponent *header = member_header(world, member);
            valid = valid && header->state_size >= sizes[kind] &&
                    header->size >= header->state_size &&
                    record_valid(&checker, member, (uint32_t)header->size - sizes[kind]);
        }
    }
    return valid;
}
