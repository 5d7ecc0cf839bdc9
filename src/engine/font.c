#include "engine/font.h"

#include <string.h>

#include "engine/font_sheet.h"
#include "format/utf8.h"

enum {
    DRAWINGS = sizeof sheet / sizeof *sheet,
    MISSING = '~' + 1 - ' ',
    FIRST_ACCENT = MISSING + 1,
    ACCENTS = sizeof sheet_accents - 1,
    DOTLESS_I = FIRST_ACCENT + ACCENTS,
    FIRST_COMPOSED = 0xC0,

    /* In VRAM the drawings lie in cells, to the right of the palettes. Two share a cell: each has
     * one bit of its texels, and a palette that shows only that bit. */
    PALETTE_TEXELS = 16,
    CELL_WIDTH = sizeof sheet->columns,
    CELL_COLUMNS = 32,
    CELLS = CELL_COLUMNS * (VRAM_HEIGHT - VRAM_FONT_Y) / FONT_GLYPH_HEIGHT,
};
_Static_assert(DRAWINGS <= 2 * CELLS, "the font must fit its corner of VRAM");

const Texture font_textures[] = {
    {.page = 0x10, .palette = VRAM_FONT_Y << 6, .v = VRAM_FONT_Y % UI_PIECE},
    {.page = 0x10, .palette = (VRAM_FONT_Y + 1) << 6, .v = VRAM_FONT_Y % UI_PIECE},
};

/* Characters that are drawn as others are. */
static const uint16_t twins[][2] = {
    {0xA0, ' '},   {0x110, 0xD0}, {0x2013, '-'}, {0x2018, '\''}, {0x2019, '\''}, {0x201A, ','},
    {0x201C, '"'}, {0x201D, '"'}, {0x201E, '"'}, {0x202F, ' '},  {0x2212, '-'},
};

void font_upload(Gpu *gpu)
{
    static const uint32_t palettes[2][2] = {{0xFFFF0000, 0xFFFF0000}, {0, 0xFFFFFFFF}};
    for (uint32_t y = 0; y < VRAM_HEIGHT - VRAM_FONT_Y; y++) {
        uint32_t texels[VRAM_FONT_WIDTH / 2] = {palettes[y % 2][0], palettes[y % 2][1]};
        for (uint32_t i = 0; i < DRAWINGS; i++) {
            for (uint32_t x = 0;
                 x < CELL_WIDTH && i % CELLS / CELL_COLUMNS == y / FONT_GLYPH_HEIGHT; x++) {
                uint32_t u = PALETTE_TEXELS + i % CELL_COLUMNS * CELL_WIDTH + x;
                uint32_t ink = (uint32_t)sheet[i].columns[x] >> y % FONT_GLYPH_HEIGHT & 1;
                texels[u / 8] |= ink << (u % 8 * 4 + i / CELLS);
            }
        }
        gpu_upload(gpu, (VramRect){0, (uint16_t)(VRAM_FONT_Y + y), VRAM_FONT_WIDTH, 1}, texels);
    }
}

uint32_t font_find_ascii(uint32_t code)
{
    uint32_t index = code - ' ';
    return (uint32_t)sheet[index].width << 16 |
           (VRAM_FONT_Y % UI_PIECE + index / CELL_COLUMNS * FONT_GLYPH_HEIGHT) << 8 |
           (PALETTE_TEXELS + index % CELL_COLUMNS * CELL_WIDTH);
}

static int describe(uint32_t index, uint32_t code, UiGlyph *glyph)
{
    glyph->code = code;
    glyph->texture = (uint16_t)(index / CELLS);
    glyph->at[0] = (uint8_t)(PALETTE_TEXELS + index % CELL_COLUMNS * CELL_WIDTH);
    glyph->at[1] = (uint8_t)(index % CELLS / CELL_COLUMNS * FONT_GLYPH_HEIGHT);
    glyph->size[0] = code == ' ' ? 0 : sheet[index].width;
    glyph->size[1] = FONT_GLYPH_HEIGHT;
    glyph->offset[0] = 0;
    glyph->offset[1] = FONT_HEADROOM;
    glyph->advance = sheet[index].width + 1U;
    return 1;
}

static int compose(uint32_t code, UiGlyph parts[2])
{
    char plain = sheet_letters[code - FIRST_COMPOSED];
    uint32_t accent =
        (uint32_t)(strchr(sheet_accents, sheet_letter_accents[code - FIRST_COMPOSED]) -
                   sheet_accents);
    bool below = accent >= ACCENTS - 2;
    bool tall = plain < 'a' || strchr("dhjlt", plain) != NULL;
    describe(plain == 'i' && !below ? DOTLESS_I : (uint32_t)plain - ' ', code, &parts[0]);
    describe(FIRST_ACCENT + accent, code, &parts[1]);
    parts[1].offset[0] = (int16_t)((parts[0].size[0] - parts[1].size[0] + 1) / 2);
    parts[1].offset[1] = (int16_t)(below  ? FONT_HEADROOM + FONT_GLYPH_HEIGHT - 1
                                   : tall ? 0
                                          : FONT_HEADROOM - 1);
    return 2;
}

int font_find(uint32_t code, UiGlyph parts[2])
{
    if (code - ' ' < MISSING) {
        return describe(code - ' ', code, parts);
    }
    if (code - FIRST_COMPOSED < sizeof sheet_letters - 1 &&
        sheet_letters[code - FIRST_COMPOSED] != ' ') {
        return compose(code, parts);
    }
    for (size_t i = 0; i < sizeof twins / sizeof *twins; i++) {
        code = twins[i][0] == code ? twins[i][1] : code;
    }
    for (uint32_t i = 0; i < DRAWINGS && code != UTF8_REPLACEMENT; i++) {
        if (sheet[i].code == code) {
            return describe(i, code, parts);
        }
    }
    return describe(MISSING, 0, parts);
}
