#include "authoring/indent.h"

#include <string.h>

#include "pipeline/lua_text.h"

#define BLANKS " \t"

static const char *const openers[] = {"function", "if", "do", "repeat", "{", "(", "[", NULL};
static const char *const dividers[] = {"then", "else", "elseif", NULL};
static const char *const closers[] = {"end", "until", "}", ")", "]", NULL};

/* The starts of two lines. */
typedef struct Block {
    const char *opening;
    const char *latest; /* within it; NULL if there is none yet */
} Block;

/* A word, or one character. */
static char *token_at(const char *code)
{
    gsize length = 0;
    while (lua_text_is_letter(code[length])) {
        length++;
    }
    return g_strndup(code, MAX(length, 1));
}

gboolean indent_closes(const char *code)
{
    g_autofree char *token = token_at(code + strspn(code, BLANKS));
    return g_strv_contains(closers, token) || g_strv_contains(dividers, token);
}

static Block innermost_block(const char *code, const char *end)
{
    g_autoptr(GArray) outer = g_array_new(FALSE, FALSE, sizeof(Block));
    Block block = {"", ""};
    const char *line = code;
    for (const char *at = code; at < end;) {
        g_autofree char *token = token_at(at);
        if (at == line && g_ascii_isgraph(line[strspn(line, BLANKS)])) {
            block.latest = line;
        }
        if (g_strv_contains(openers, token)) {
            g_array_append_val(outer, block);
            block = (Block){line, NULL};
        } else if (g_strv_contains(dividers, token)) {
            block.latest = NULL;
        } else if (g_strv_contains(closers, token) && outer->len > 0) {
            block = g_array_index(outer, Block, outer->len - 1);
            g_array_set_size(outer, outer->len - 1);
        }
        at += strlen(token);
        line = *token == '\n' ? at : line;
    }
    return block;
}

char *indent_of_line(const char *text, gsize start, const char *step)
{
    g_autofree char *code = lua_text_blank(text, strlen(text));
    Block block = innermost_block(code, code + start);
    gboolean closes = indent_closes(code + start);
    const char *model = closes || block.latest == NULL ? block.opening : block.latest;
    return g_strdup_printf("%.*s%s", (int)strspn(model, BLANKS), model,
                           !closes && block.latest == NULL ? step : "");
}
