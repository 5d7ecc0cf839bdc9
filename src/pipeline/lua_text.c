#include "pipeline/lua_text.h"

#include <string.h>

#include "project/nearest.h"

/* Each costs a search of the whole text. */
enum { MOST_SUSPECTS = 100 };

/* Past the end of a long bracket such as [==[ ]==], or NULL if none opens here. */
static char *skip_long(char *at)
{
    gsize level = *at == '[' ? strspn(at + 1, "=") : 0;
    if (*at != '[' || at[level + 1] != '[') {
        return NULL;
    }
    for (char *end = strchr(at, ']'); end != NULL; end = strchr(end + 1, ']')) {
        if (strspn(end + 1, "=") == level && end[level + 1] == ']') {
            return end + level + 2;
        }
    }
    return at + strlen(at);
}

char *lua_text_blank(const char *text, gsize length)
{
    char *code = g_strndup(text, length);
    for (char *at = code; *at != '\0';) {
        gboolean is_quote = *at == '"' || *at == '\'';
        gboolean is_comment = at[0] == '-' && at[1] == '-';
        char *end = skip_long(is_comment ? at + 2 : at);
        if (is_quote) {
            for (end = at + 1; *end != '\0' && *end != '\n' && *end != *at; end++) {
                end += end[0] == '\\' && end[1] != '\0';
            }
        } else if (end == NULL && is_comment) {
            end = at + strcspn(at, "\n");
        }
        for (; end != NULL && at < end; at++) {
            *at = (char)(*at == '\n' ? '\n' : is_quote ? LUA_TEXT_STRING : LUA_TEXT_COMMENT);
        }
        at += end == NULL || (is_quote && *at != '\0');
    }
    return code;
}

gboolean lua_text_is_letter(char c)
{
    return g_ascii_isalnum(c) || c == '_';
}

char *lua_text_name_before(const char *code, gsize end)
{
    /* Each part of a chain such as a.b.c is asked for, so an endless one must not be read whole. */
    enum { LONGEST_NAME = 256 };
    gsize start = end;
    while (start > 0 && end - start < LONGEST_NAME &&
           (lua_text_is_letter(code[start - 1]) || strchr(".:", code[start - 1]) != NULL)) {
        start--;
    }
    g_autofree char *name = g_strndup(code + start, end - start);
    const char *joined = g_strrstr(name, "..");
    return g_strdup(joined != NULL ? joined + strlen("..") : name);
}

const BindingTable *lua_text_table(const char *name)
{
    const BindingTable *const *table = binding_tables;
    while (*table != NULL && strcmp((*table)->name != NULL ? (*table)->name : "", name) != 0) {
        table++;
    }
    return *table;
}

const Binding *lua_text_function(const BindingTable *table, const char *name)
{
    for (const Binding *each = table != NULL ? table->functions : NULL;
         each != NULL && each->name != NULL; each++) {
        if (strcmp(each->name, name) == 0) {
            return each;
        }
    }
    return NULL;
}

/* Whether a script has a table of that name itself, or adds that member to the engine's. */
static gboolean defines(const char *code, const char *owner, const char *member)
{
    g_autofree char *pattern =
        g_strdup_printf("\\b(local\\s+%s\\b|%s(\\.%s)?\\s*=[^=]|function\\s+%s\\.%s\\b)", owner,
                        owner, member, owner, member);
    return g_regex_match_simple(pattern, code, G_REGEX_RAW, 0);
}

/* Returns whether the member is nearly one of the engine's. */
static gboolean check_member(const char *path, int line, const char *known, char *name,
                             Report *report)
{
    char *member = strchr(name, '.');
    *member++ = '\0';
    const BindingTable *table = *name != '\0' ? lua_text_table(name) : NULL;
    if (table == NULL) {
        return FALSE;
    }
    Nearest nearest = {.typed = member};
    gboolean exists = lua_text_function(table, member) != NULL;
    for (const BindingConstant *each = table->constants; each != NULL && each->name != NULL;
         each++) {
        exists |= strcmp(each->name, member) == 0;
        nearest_consider(&nearest, each->name);
    }
    for (const Binding *each = table->functions; each->name != NULL && !exists; each++) {
        nearest_consider(&nearest, each->name);
    }
    gboolean suspect = !exists && nearest.best != NULL;
    if (suspect && !defines(known, name, member)) {
        report_warning(report, "%s:%d: %s has no %s; did you mean %s.%s?", path, line, name, member,
                       name, nearest.best);
    }
    return suspect;
}

void lua_text_check(const char *path, const char *text, const char *known, Report *report)
{
    g_autofree char *code = lua_text_blank(text, strlen(text));
    int line = 1;
    int suspects = 0;
    for (gsize at = 0; code[at] != '\0' && suspects < MOST_SUSPECTS; at++) {
        line += code[at] == '\n';
        if (lua_text_is_letter(code[at]) && !lua_text_is_letter(code[at + 1])) {
            g_autofree char *name = lua_text_name_before(code, at + 1);
            if (strchr(name, '.') != NULL && strchr(name, '.') == strrchr(name, '.') &&
                strchr(name, ':') == NULL) {
                suspects += check_member(path, line, known, name, report);
            }
        }
    }
}
