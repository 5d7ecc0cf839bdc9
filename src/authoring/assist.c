#include "authoring/assist.h"

#include <string.h>

#include "import/script.h"
#include "pipeline/lua_text.h"
#include "pipeline/naming.h"
#include "project/document.h"

enum { MOST_SUGGESTIONS = 200, LONGEST_CALL = 2000 };

/* Lua's own words, by the table that they are in. */
static const char *const lua_words[][2] = {
    {"",
     "and break do else elseif end false for function goto if in local nil not or repeat return "
     "then true until while assert collectgarbage error getmetatable ipairs next pairs pcall "
     "rawequal rawget rawlen rawset select setmetatable tonumber tostring type xpcall "
     "coroutine math string table utf8 Persistent"},
    {"coroutine", "close create isyieldable resume running status wrap yield"},
    {"math",
     "abs acos asin atan ceil cos deg exp floor fmod huge log max maxinteger min mininteger "
     "modf pi rad random randomseed sin sqrt tan tointeger type ult"},
    {"string", "byte char find format gmatch gsub len lower match pack packsize rep reverse sub "
               "unpack upper"},
    {"table", "concat insert move pack remove sort unpack"},
    {"utf8", "char charpattern codepoint codes len offset"},
};

static gsize skip_back(const char *code, gsize end, const char *characters)
{
    while (end > 0 && strchr(characters, code[end - 1]) != NULL) {
        end--;
    }
    return end;
}

static char *detail_of(const Binding *binding)
{
    g_auto(GStrv) halves = g_strsplit(binding->signature, "->", 2);
    gboolean returns = halves[0] != NULL && halves[1] != NULL;
    return g_strconcat("(", halves[0] != NULL ? g_strstrip(halves[0]) : "", ")",
                       returns ? " →" : NULL, returns ? halves[1] : NULL, NULL);
}

static AssistHint hint_for(const char *name)
{
    const char *dot = strchr(name, '.');
    g_autofree char *owner = g_strndup(name, dot != NULL ? (gsize)(dot - name) : 0);
    const Binding *binding = lua_text_function(lua_text_table(owner), dot != NULL ? dot + 1 : name);
    binding = binding != NULL ? binding : lua_text_function(&binding_callbacks, name);
    g_autofree char *detail = binding != NULL ? detail_of(binding) : NULL;
    return binding != NULL
               ? (AssistHint){.signature = g_strconcat(name, detail, NULL), .help = binding->help}
               : (AssistHint){0};
}

AssistHint assist_name(const char *text, gsize place)
{
    while (lua_text_is_letter(text[place])) {
        place++;
    }
    g_autofree char *code = lua_text_blank(text, place);
    g_autofree char *name = lua_text_name_before(code, place);
    return hint_for(name);
}

AssistHint assist_call(const char *text, gsize cursor)
{
    g_autofree char *code = lua_text_blank(text, cursor);
    AssistHint hint = {0};
    guint commas = 0;
    int depth = 0;
    for (gsize at = cursor; at-- > 0 && cursor - at < LONGEST_CALL && hint.signature == NULL;) {
        commas += code[at] == ',' && depth == 0;
        depth += (strchr(")]}", code[at]) != NULL) - (strchr("([{", code[at]) != NULL);
        if (depth < 0) {
            g_autofree char *name = lua_text_name_before(code, skip_back(code, at, " "));
            hint = code[at] == '(' ? hint_for(name) : hint;
            commas = hint.signature != NULL ? commas : 0;
            depth = 0;
        }
    }
    if (hint.signature != NULL) {
        const char *start = strchr(hint.signature, '(') + 1;
        for (; commas > 0 && *start != ')' && !g_str_has_prefix(start, "..."); commas--) {
            start += strcspn(start, ",)");
            start += strspn(start, ", ");
        }
        hint.start = (guint)(start - hint.signature);
        hint.end = hint.start + (guint)strcspn(start, ",)");
    }
    return hint;
}

typedef struct Offers {
    const char *typed;
    gboolean has_arguments; /* a parenthesis follows already */
    GPtrArray *ranks[2];    /* those that open with what is typed, and those that hold it */
    GHashTable *seen;
} Offers;

static void suggestion_clear(void *data)
{
    const Suggestion *suggestion = data;
    g_free(suggestion->word);
    g_free(suggestion->signature);
    g_free(suggestion->brief);
    g_free(suggestion->insertion);
}

void suggestion_unref(void *suggestion)
{
    g_rc_box_release_full(suggestion, suggestion_clear);
}

/* A callback comes with its parameters and its end, and a function with its parentheses. */
static void describe(Suggestion *suggestion, const Binding *binding, gboolean has_arguments)
{
    suggestion->signature = binding != NULL ? detail_of(binding) : g_strdup("");
    g_auto(GStrv) names = g_regex_split_simple(": [^,)]*", suggestion->signature, 0, 0);
    suggestion->brief = g_strjoinv("", names);
    const char *brief = suggestion->brief;
    const char *body = "";
    if (binding == NULL || has_arguments) {
        brief = "";
    } else if (suggestion->kind == SUGGESTION_CALLBACK) {
        body = "\n    \nend";
        suggestion->back = (guint)strlen("\nend");
    } else {
        suggestion->back = brief[1] != ')';
        brief = "()";
    }
    suggestion->insertion =
        g_strdup_printf("%s%.*s%s", suggestion->word, (int)strcspn(brief, ")") + 1, brief, body);
}

static void offer(const Offers *offers, SuggestionKind kind, const char *word,
                  const Binding *binding, const char *help)
{
    g_autofree char *folded = g_ascii_strdown(word, -1);
    g_autofree char *wanted = g_ascii_strdown(offers->typed, -1);
    const char *found = strstr(folded, wanted);
    gboolean is_inside = found != folded;
    if (found == NULL || (is_inside && kind == SUGGESTION_NAME && help == NULL) ||
        offers->ranks[is_inside]->len == MOST_SUGGESTIONS ||
        !g_hash_table_add(offers->seen, g_strdup(word))) {
        return;
    }
    Suggestion *suggestion = g_rc_box_new(Suggestion);
    *suggestion = (Suggestion){
        .kind = kind, .word = g_strdup(word), .typed = (guint)strlen(offers->typed), .help = help};
    describe(suggestion, binding, offers->has_arguments);
    g_ptr_array_add(offers->ranks[is_inside], suggestion);
}

static void offer_table(const Offers *offers, const BindingTable *table, SuggestionKind kind)
{
    for (const Binding *each = table->functions; each->name != NULL; each++) {
        offer(offers, kind, each->name, each, each->help);
    }
    for (const BindingConstant *each = table->constants; each != NULL && each->name != NULL;
         each++) {
        offer(offers, SUGGESTION_NAME, each->name, NULL, table->help);
    }
}

static void offer_words(const Offers *offers, const char *text)
{
    for (const char *at = text; *at != '\0';) {
        gsize length = 0;
        while (lua_text_is_letter(at[length])) {
            length++;
        }
        if (length >= strlen(offers->typed) && length > 0 && !g_ascii_isdigit(*at) &&
            g_ascii_strncasecmp(at, offers->typed, strlen(offers->typed)) == 0) {
            g_autofree char *word = g_strndup(at, length);
            offer(offers, SUGGESTION_NAME, word, NULL, NULL);
        }
        at += MAX(length, 1);
    }
}

static void offer_members(const Offers *offers, const char *owner, const char *text, gsize cursor)
{
    gboolean is_known = lua_text_table(owner) != NULL;
    if (is_known) {
        offer_table(offers, lua_text_table(owner), SUGGESTION_FUNCTION);
    }
    for (const BindingTable *const *table = binding_tables; *table != NULL; table++) {
        if (*owner == '\0' && (*table)->name != NULL) {
            offer(offers, SUGGESTION_NAME, (*table)->name, NULL, (*table)->help);
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(lua_words); i++) {
        if (strcmp(lua_words[i][0], owner) == 0) {
            offer_words(offers, lua_words[i][1]);
            is_known = TRUE;
        }
    }
    if ((*owner == '\0' || !is_known) && *offers->typed != '\0') {
        g_autofree char *code = lua_text_blank(text, strlen(text));
        memset(code + cursor - strlen(offers->typed), ' ', strlen(offers->typed));
        offer_words(offers, code);
    }
}

static void offer_assets(const Offers *offers, const char *callee, const Assets *assets)
{
    for (guint i = 0; i < assets->list->len; i++) {
        const Asset *asset = assets->list->pdata[i];
        if (naming_takes(callee, asset)) {
            offer(offers, SUGGESTION_ASSET, asset->stem, NULL, NULL);
        }
    }
}

GPtrArray *assist_suggest(const char *text, gsize cursor, const Assets *assets)
{
    g_autofree char *code = lua_text_blank(text, cursor);
    g_autofree char *name = lua_text_name_before(code, cursor);
    gsize quote = skip_back(code, cursor, (const char[]){LUA_TEXT_STRING, '\0'});
    gsize owned = skip_back(name, strlen(name), G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_");
    g_autofree char *typed =
        quote < cursor ? g_strndup(text + quote + 1, cursor - quote - 1) : g_strdup(name + owned);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const Offers offers = {typed,
                           text[cursor] == '(',
                           {g_ptr_array_new_with_free_func(suggestion_unref), g_ptr_array_new()},
                           seen};
    gsize before = skip_back(code, MIN(quote, cursor - strlen(name)), quote < cursor ? " (" : " ");
    g_autofree char *previous = lua_text_name_before(code, before);
    g_autofree char *owner = g_strndup(name, owned - (owned > 0));
    if (quote < cursor) {
        offer_assets(&offers, previous, assets);
    } else if (strcmp(previous, "function") == 0 && before < cursor && owned == 0) {
        offer_table(&offers, &binding_callbacks, SUGGESTION_CALLBACK);
    } else if ((cursor == 0 || code[cursor - 1] != LUA_TEXT_COMMENT) && !g_ascii_isdigit(*name) &&
               strcmp(previous, "local") != 0 && (owned == 0 || *owner != '\0')) {
        offer_members(&offers, owner, text, cursor);
    }
    g_ptr_array_extend_and_steal(offers.ranks[0], offers.ranks[1]);
    for (guint i = 0; i < offers.ranks[0]->len; i++) {
        const Suggestion *suggestion = offers.ranks[0]->pdata[i];
        if (strcmp(suggestion->insertion, typed) == 0) {
            g_ptr_array_set_size(offers.ranks[0], 0);
        }
    }
    return offers.ranks[0];
}

void assist_check(const char *path, const char *text, Report *report)
{
    g_autoptr(GBytes) source = g_bytes_new_static(text, strlen(text));
    g_autoptr(GError) error = NULL;
    if (assets_kind_of(path) == ASSET_SCRIPT) {
        g_autoptr(ImportJob) job = import_job_new("", NULL, path, source);
        g_bytes_unref(script_import(job, &error));
        lua_text_check(path, text, text, report);
    } else {
        Document *document = document_parse(path, source, &error);
        g_clear_pointer(&document, document_free);
    }
    if (error != NULL) {
        report_error(report, "%s", error->message);
    }
}
