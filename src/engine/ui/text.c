#include "engine/ui/text.h"

#include "engine/fixed.h"
#include "format/utf8.h"

TextStyle text_plain_style(int32_t zoom)
{
    return (TextStyle){.scale = {zoom, 1}, .pitch = FONT_LINE_HEIGHT, .reveal = INT32_MAX};
}

/* Carriage returns, soft hyphens, byte-order marks and the like take no room. */
static bool is_invisible(uint32_t code)
{
    return code == '\r' || (code >= 0xAD && (code == 0xAD || code - 0x200B < 5 || code == 0xFE0F ||
                                             code == 0xFEFF));
}

static const UiGlyph *find_imported(const TextStyle *style, uint32_t code)
{
    const UiGlyph *glyphs = file_at(style->section, style->font->glyphs.offset);
    uint32_t low = 0;
    for (uint32_t high = style->font->glyphs.count; high - low > 1;) {
        uint32_t middle = (low + high) / 2;
        if (glyphs[middle].code <= code) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &glyphs[glyphs[low].code == code ? low : 0];
}

/* One character of a text. */
typedef struct Letter {
    uint32_t code;
    int32_t advance;
    int count;
    const UiGlyph *parts;
    UiGlyph room[2];
} Letter;

static void take_letter(const TextStyle *style, const char **text, Letter *letter)
{
    uint32_t code = utf8_take(text);
    letter->code = code = code == '\t' ? ' ' : code;
    if (code == '\n' || is_invisible(code)) {
        letter->advance = letter->count = 0;
        return;
    }
    letter->parts = style->font != NULL ? find_imported(style, code) : letter->room;
    letter->count = style->font != NULL ? 1 : font_find(code, letter->room);
    int32_t advance = letter->parts->advance;
    if (style->font != NULL && letter->parts->pair_count > 0) {
        const UiKerning *pairs = file_at(style->section, style->font->pairs.offset);
        const char *ahead = *text;
        uint32_t next = utf8_take(&ahead);
        pairs += letter->parts->first_pair;
        for (uint32_t i = 0; i < letter->parts->pair_count && pairs[i].next <= next; i++) {
            advance += pairs[i].next == next ? pairs[i].shift : 0;
        }
    }
    letter->advance = advance * style->scale[0];
}

typedef struct Line {
    const char *end;
    const char *next; /* NULL after the last */
    int32_t width;
} Line;

static Line break_line(const TextStyle *style, const char *text, int32_t limit)
{
    Line fitting = {text, NULL, 0};
    int32_t width = 0;
    bool in_gap = false;
    for (const char *at = text;;) {
        const char *here = at;
        if (*at == '\0' || *at == '\n') {
            return (Line){at, *at == '\n' ? at + 1 : NULL, width};
        }
        Letter letter;
        take_letter(style, &at, &letter);
        if (letter.code == ' ') {
            fitting = in_gap ? (Line){fitting.end, at, fitting.width} : (Line){here, at, width};
        } else if (width + letter.advance > limit && here != text && letter.count > 0) {
            return fitting.end != text ? fitting : (Line){here, here, width};
        } else if (letter.code == '-' && !in_gap && here != text) {
            fitting = (Line){at, at, width + letter.advance};
        }
        in_gap = letter.code == ' ';
        width += letter.advance;
    }
}

void text_measure(const TextStyle *style, const char *text, int32_t width, int32_t size[2])
{
    size[0] = 0;
    size[1] =
        (style->font != NULL ? style->font->line_height : FONT_LINE_HEIGHT) * style->scale[1] -
        style->pitch;
    while (text != NULL) {
        Line line = break_line(style, text, width);
        size[0] = fixed_max(size[0], fixed_min(line.width, width));
        size[1] += style->pitch;
        text = line.next;
    }
}

static void draw_line(Canvas *canvas, const TextStyle *style, const char *text, const char *end,
                      int32_t x, int32_t y, int32_t reveal)
{
    const Texture *textures = style->font != NULL ? style->textures : font_textures;
    int32_t across = style->scale[0];
    int32_t down = style->scale[1];
    for (; text < end && reveal > 0 && x < canvas->width; reveal--) {
        Letter letter;
        take_letter(style, &text, &letter);
        for (int i = 0; i < letter.count; i++) {
            const UiGlyph *glyph = &letter.parts[i];
            const Area from = {{glyph->at[0], glyph->at[1]}, {glyph->size[0], glyph->size[1]}};
            const Area to = {{x + glyph->offset[0] * across, y + glyph->offset[1] * down},
                             {glyph->size[0] * across, glyph->size[1] * down}};
            canvas_picture(canvas, &textures[glyph->texture], 1, &from, &to);
        }
        x += letter.advance;
    }
}

void text_draw(Canvas *canvas, const TextStyle *style, const char *text, int32_t wrap,
               const Area *area, uint32_t color)
{
    /* A shadow is the first of these, and an outline the rest. */
    static const int16_t shifts[][2] = {{1, 1}, {0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    static const uint8_t passes[][2] = {[UI_EFFECT_SHADOW] = {0, 1}, [UI_EFFECT_OUTLINE] = {1, 5}};
    UiBlend blend = style->font != NULL && style->font->blended ? UI_AVERAGE : UI_OPAQUE;
    int32_t down = style->scale[1];
    int32_t reveal = style->reveal;
    for (int32_t y = area->at[1]; text != NULL && y < SCREEN_HEIGHT; y += style->pitch) {
        Line line = break_line(style, text, wrap);
        int32_t slack = (area->size[0] - line.width) * (int32_t)style->align / 2;
        int32_t x = area->at[0] + slack - slack % canvas->zoom;
        canvas_set_pen(canvas, style->effect_color, blend);
        for (int i = passes[style->effect][0]; i < passes[style->effect][1]; i++) {
            draw_line(canvas, style, text, line.end, x + shifts[i][0] * down * canvas->zoom,
                      y + shifts[i][1] * down, reveal);
        }
        canvas->color = color;
        draw_line(canvas, style, text, line.end, x, y, reveal);
        for (; line.next != NULL && text < line.next; text++) {
            reveal -= (*text & 0xC0) != 0x80;
        }
        text = line.next;
    }
}

uint32_t text_find_missing(const TextStyle *style, const char *text)
{
    while (*text != '\0') {
        Letter letter;
        take_letter(style, &text, &letter);
        if (letter.count > 0 && letter.parts->code == 0) {
            return letter.code;
        }
    }
    return 0;
}
