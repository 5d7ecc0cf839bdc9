#include "engine/ui/text.h"

#include <string.h>

#include "engine/fixed.h"
#include "format/utf8.h"

TextStyle text_plain_style(int32_t zoom)
{
    return (TextStyle){.textures = font_textures,
                       .scale = {zoom, 1},
                       .pitch = FONT_LINE_HEIGHT,
                       .reveal = INT32_MAX};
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

static int32_t line_height(const TextStyle *style)
{
    return (style->font != NULL ? style->font->line_height : FONT_LINE_HEIGHT) * style->scale[1];
}

int32_t text_measure(const TextStyle *style, const char *text, int32_t width, int32_t size[2])
{
    int32_t lines = 0;
    size[0] = 0;
    for (; text != NULL; lines++) {
        Line line = break_line(style, text, width);
        size[0] = fixed_max(size[0], fixed_min(line.width, width));
        text = line.next;
    }
    size[1] = line_height(style) + (lines - 1) * style->pitch;
    return lines;
}

enum { RUN_LENGTH = 32 };

typedef struct Placed {
    int32_t x, y;
    uint32_t texel, size; /* as a stamp takes them */
} Placed;

/* Glyphs of one texture page, laid out once for all the passes of an effect. */
typedef struct Run {
    uint32_t count;
    const Texture *texture; /* one in that page */
    Placed glyphs[RUN_LENGTH];
} Run;

static void draw_run(Canvas *canvas, const TextStyle *style, const Run *run, int32_t x, int32_t y)
{
    Stamps stamps = style->scale[0] == 1
                        ? canvas_open_stamps(canvas, run->texture->page, run->count)
                        : (Stamps){NULL, 0};
    for (uint32_t i = 0; i < run->count; i++) {
        uint32_t texel = run->glyphs[i].texel;
        uint32_t size = run->glyphs[i].size;
        if (stamps.next != NULL) {
            canvas_stamp(&stamps, canvas_point(run->glyphs[i].x + x, run->glyphs[i].y + y), texel,
                         size);
            continue;
        }
        const Texture page = {.page = run->texture->page, .palette = (uint16_t)(texel >> 16)};
        const Area from = {{(uint8_t)texel, (uint8_t)(texel >> 8)},
                           {(uint8_t)size, (uint8_t)(size >> 16)}};
        const Area to = {{run->glyphs[i].x + x, run->glyphs[i].y + y},
                         {from.size[0] * style->scale[0], from.size[1] * style->scale[1]}};
        canvas_picture(canvas, &page, 1, &from, &to);
    }
    if (stamps.next != NULL) {
        canvas_close_stamps(canvas, stamps.next);
    }
}

/* In the pen's colour, over the style's effect. */
static void flush(Canvas *canvas, const TextStyle *style, Run *run)
{
    /* A shadow is the first of these, and an outline the rest. */
    static const int16_t shifts[][2] = {{1, 1}, {0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    static const uint8_t passes[][2] = {[UI_EFFECT_SHADOW] = {0, 1}, [UI_EFFECT_OUTLINE] = {1, 5}};
    if (run->count == 0) {
        return;
    }
    uint32_t color = canvas->color;
    canvas->color = style->effect_color;
    for (int i = passes[style->effect][0]; i < passes[style->effect][1]; i++) {
        draw_run(canvas, style, run, shifts[i][0] * style->scale[1] * canvas->zoom,
                 shifts[i][1] * style->scale[1]);
    }
    canvas->color = color;
    draw_run(canvas, style, run, 0, 0);
    run->count = 0;
}

static void add_glyph(Canvas *canvas, const TextStyle *style, Run *run, const UiGlyph *glyph,
                      int32_t x, int32_t y)
{
    const Texture *texture = &style->textures[glyph->texture];
    if (run->count == RUN_LENGTH ||
        (texture != run->texture && texture->page != run->texture->page)) {
        flush(canvas, style, run);
    }
    uint32_t i = run->count++;
    run->texture = texture;
    run->glyphs[i].x = x + glyph->offset[0] * style->scale[0];
    run->glyphs[i].y = y + glyph->offset[1] * style->scale[1];
    run->glyphs[i].texel = canvas_texel(texture, glyph->at[0], glyph->at[1]);
    run->glyphs[i].size = canvas_point(glyph->size[0], glyph->size[1]);
}

static void draw_line(Canvas *canvas, const TextStyle *style, const char *text, const char *end,
                      int32_t x, int32_t y, int32_t reveal)
{
    Run run;
    run.count = 0;
    run.texture = style->textures;
    const bool built_in = style->font == NULL;
    const int32_t across = style->scale[0];
    const int32_t top = y + FONT_HEADROOM * style->scale[1];
    const uint32_t palette = (uint32_t)font_textures->palette << 16;
    for (const int32_t right = canvas->width; text < end && reveal > 0 && x < right; reveal--) {
        uint32_t code = (uint8_t)*text;
        if (built_in && code > ' ' && code <= '~' && x >= 0 && run.count < RUN_LENGTH) {
            uint32_t found = font_find_ascii(code);
            run.glyphs[run.count++] =
                (Placed){x, top, palette | (found & 0xFFFF), FONT_GLYPH_HEIGHT << 16 | found >> 16};
            x += (int32_t)((found >> 16) + 1) * across;
            text++;
            continue;
        }
        Letter letter;
        take_letter(style, &text, &letter);
        for (int i = 0; i < letter.count && letter.code != ' ' && x + letter.advance > -UI_PIECE;
             i++) {
            add_glyph(canvas, style, &run, &letter.parts[i], x, y);
        }
        x += letter.advance;
    }
    flush(canvas, style, &run);
}

void text_draw(Canvas *canvas, const TextStyle *style, const char *text, int32_t wrap,
               const Area *area, uint32_t color)
{
    int32_t reveal = style->reveal;
    int32_t highest = -2 * line_height(style);
    canvas_set_pen(canvas, color,
                   style->font != NULL && style->font->blended ? UI_AVERAGE : UI_OPAQUE);
    for (int32_t y = area->at[1]; text != NULL && y < SCREEN_HEIGHT; y += style->pitch) {
        Line line = style->single_line > 0 ? (Line){text + strlen(text), NULL, style->single_line}
                                           : break_line(style, text, wrap);
        int32_t slack = (area->size[0] - line.width) * (int32_t)style->align / 2;
        if (y > highest) {
            draw_line(canvas, style, text, line.end, area->at[0] + slack - slack % canvas->zoom, y,
                      reveal);
        }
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
