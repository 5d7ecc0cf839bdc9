#include "project/document.h"

#include "project/error.h"
#include "project/files.h"

/* Jansson keeps no positions, but it keeps keys in order. So the colons of the text, outside its
 * strings, pair up with the keys of the tree. */
typedef struct ColonScan {
    const char *at;
    int line;
} ColonScan;

static int next_colon_line(ColonScan *scan)
{
    for (gboolean quoted = FALSE; quoted || *scan->at != ':'; scan->at++) {
        scan->line += *scan->at == '\n';
        quoted ^= *scan->at == '"';
        scan->at += *scan->at == '\\';
    }
    scan->at++;
    return scan->line;
}

static void note_lines(GHashTable *lines, json_t *value, ColonScan *scan)
{
    for (void *member = json_object_iter(value); member != NULL;
         member = json_object_iter_next(value, member)) {
        g_hash_table_insert(lines, member, GINT_TO_POINTER(next_colon_line(scan)));
        note_lines(lines, json_object_iter_value(member), scan);
    }
    for (size_t i = 0; i < json_array_size(value); i++) {
        note_lines(lines, json_array_get(value, i), scan);
    }
}

/* Before parsing, since a value can take hundreds of times the memory of its text. */
static gboolean check_extent(const char *path, const char *text, GError **error)
{
    int line = 1;
    int depth = 0;
    int objects = 0;
    int values = 0;
    gboolean quoted = FALSE;
    for (const char *at = text; *at != '\0'; at++) {
        line += *at == '\n';
        quoted = *at != '\n' && quoted != (*at == '"');
        if (quoted) {
            at += *at == '\\' && at[1] != '\0';
            continue;
        }
        depth += (*at == '{' || *at == '[') - (*at == '}' || *at == ']');
        objects += *at == '{';
        values += *at == ',' || *at == '[';
        if (depth > DOCUMENT_MOST_DEPTH) {
            return error_set(error, "%s:%d: this is nested more than %d deep; flatten it", path,
                             line, DOCUMENT_MOST_DEPTH);
        }
        if (objects > DOCUMENT_MOST_OBJECTS) {
            return error_set(error, "%s:%d: the file has more than %d pairs of { }; split it", path,
                             line, DOCUMENT_MOST_OBJECTS);
        }
        if (values > DOCUMENT_MOST_VALUES) {
            return error_set(error, "%s:%d: the file has more than %d values; split it", path, line,
                             DOCUMENT_MOST_VALUES);
        }
    }
    return TRUE;
}

/* What people type that JSON does not allow, told by the token at which Jansson stopped. */
static const char *advise(const char *problem)
{
    static const char *const slips[][2] = {
        {"string or '}' expected near '}'", "remove the comma before it"},
        {"unexpected token near ']'", "remove the comma before it"},
        {"near '/'", "JSON has no comments, so remove this one"},
        {"near '''", "put texts and keys in double quotes"},
        {"'[' or '{' expected near end of file", "the file is empty, so write {} in it at least"},
        {"near '<'", "finish the merge that git has marked there"},
        {"near 'fileFormatVersion'", "this .meta is Unity's, so delete it"},
        {"near '“'", "put texts and keys in straight double quotes"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(slips); i++) {
        if (g_str_has_suffix(problem, slips[i][0])) {
            return slips[i][1];
        }
    }
    return g_str_has_prefix(problem, "invalid escape") ? "write a path with / instead of \\"
                                                       : "mend the JSON there";
}

Document *document_new(const char *path, json_t *root)
{
    Document *document = g_new(Document, 1);
    *document = (Document){
        .path = g_strdup(path),
        .root = root,
        .lines = g_hash_table_new(NULL, NULL),
        .memory = g_ptr_array_new_with_free_func(g_free),
    };
    return document;
}

gboolean document_check_text(const char *path, GBytes *bytes, GError **error)
{
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    const char *fault = NULL;
    if (g_utf8_validate_len(text, size, &fault)) {
        return TRUE;
    }
    int line = 1;
    while (text < fault) {
        line += *text++ == '\n';
    }
    return error_set(error, "%s:%d: this is not UTF-8 text; save it again as UTF-8", path, line);
}

Document *document_parse(const char *path, GBytes *bytes, GError **error)
{
    if (!document_check_text(path, bytes, error)) {
        return NULL;
    }
    const char *text = g_bytes_get_data(bytes, NULL);
    const char *start = text + files_mark_length(text, g_bytes_get_size(bytes));
    if (!check_extent(path, start, error)) {
        return NULL;
    }
    json_error_t problem;
    json_t *root = json_loads(start, JSON_REJECT_DUPLICATES, &problem);
    if (root == NULL) {
        error_set(error, "%s:%d: %s; %s", path, problem.line, problem.text, advise(problem.text));
        return NULL;
    }
    g_autoptr(Document) document = document_new(path, root);
    if (!json_is_object(root)) {
        error_set(error, "%s:1: this is a list; the file must be one object, in { }", path);
        return NULL;
    }
    note_lines(document->lines, root, &(ColonScan){start, 1});
    if (json_number_value(json_object_get(root, "version")) > DOCUMENT_VERSION) {
        g_set_error(error, TRIGON_ERROR, ERROR_NEWER_FILE,
                    "%s:%d: this file is from a newer Trigon; update Trigon to open it", path,
                    document_line(document, root, "version"));
        return NULL;
    }
    return g_steal_pointer(&document);
}

GBytes *document_read(const char *folder, const char *path, GError **error)
{
    g_autofree char *file = g_build_filename(folder, path, NULL);
    GBytes *bytes = files_read_up_to(file, DOCUMENT_MOST_MEGABYTES, error);
    if (bytes == NULL) {
        g_prefix_error(error, "%s: ", path);
    }
    return bytes;
}

Document *document_load(const char *folder, const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = document_read(folder, path, error);
    return bytes != NULL ? document_parse(path, bytes, error) : NULL;
}

void document_free(Document *document)
{
    g_free(document->path);
    json_decref(document->root);
    g_hash_table_unref(document->lines);
    g_ptr_array_unref(document->memory);
    g_free(document);
}

int document_line(const Document *document, json_t *object, const char *key)
{
    void *member = key != NULL ? json_object_iter_at(object, key) : NULL;
    return GPOINTER_TO_INT(
        g_hash_table_lookup(document->lines, member != NULL ? member : json_object_iter(object)));
}

void *document_allocate(Document *document, gsize size)
{
    void *memory = g_malloc0(MAX(size, 1));
    g_ptr_array_add(document->memory, memory);
    return memory;
}
