#include "project/field.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "project/nearest.h"

typedef struct Reader {
    Document *document;
    const Assets *assets;
    Report *report;
    gboolean *failed;
    int line;
    const char *owner; /* such as `object "Fox": `, or empty */
    const char *path;  /* the groups and field being read, such as "Camera.fov" */
} Reader;

static void read_fields(const Reader *outer, json_t *object, const Field *fields, char *target);

static gboolean G_GNUC_PRINTF(2, 3) complain(const Reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    report_error(reader->report, "%s:%d: %s%s", reader->document->path, reader->line, reader->owner,
                 message);
    *reader->failed = TRUE;
    return FALSE;
}

static char *list_choices(const Field *field)
{
    GString *text = g_string_new(NULL);
    for (const char *const *choice = field->choices; *choice != NULL; choice++) {
        const char *quote = g_ascii_isdigit(**choice) ? "" : "\"";
        const char *before = choice == field->choices ? "" : choice[1] == NULL ? " or " : ", ";
        g_string_append_printf(text, "%s%s%s%s", before, quote, *choice, quote);
    }
    return g_string_free(text, FALSE);
}

static char *list_range(const Field *field)
{
    char least[G_ASCII_DTOSTR_BUF_SIZE];
    char most[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup_printf("%s to %s", g_ascii_formatd(least, sizeof least, "%.9g", field->minimum),
                           g_ascii_formatd(most, sizeof most, "%.9g", field->maximum));
}

char *field_describe(const Field *field)
{
    static const char *const openings[] = {
        [FIELD_BOOL] = "true or false",
        [FIELD_INTEGER] = "a whole number from ",
        [FIELD_NUMBER] = "a number from ",
        [FIELD_VECTOR] = "[x, y, z], each from ",
        [FIELD_COLOR] = "[red, green, blue], each from ",
        [FIELD_TEXT] = "text",
        [FIELD_TEXTS] = "a list of texts",
        [FIELD_JSON] = "an object",
        [FIELD_CHOICE] = "",
        [FIELD_CHOICES] = "a list of any of ",
        [FIELD_ASSET] = "the path or GUID of a ",
        [FIELD_ASSETS] = "a list of paths or GUIDs, each of a ",
        [FIELD_GROUP] = "an object",
        [FIELD_OPTIONAL] = "an object",
        [FIELD_LIST] = "a list of objects",
    };
    g_autofree char *rest = field->choices != NULL            ? list_choices(field)
                            : field->assets != 0              ? assets_describe_kinds(field->assets)
                            : field->minimum < field->maximum ? list_range(field)
                                                              : NULL;
    if (field->most_items > 0) {
        rest = g_strdup_printf(", %zu at most", field->most_items);
    }
    gboolean is_choice = field->type == FIELD_INTEGER && field->choices != NULL;
    return g_strconcat(is_choice ? "" : openings[field->type], rest, NULL);
}

static gboolean refuse(const Reader *reader, const Field *field, const json_t *value)
{
    char *found = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(9));
    g_autofree char *shown = g_utf8_substring(found, 0, MIN(g_utf8_strlen(found, -1), 60));
    g_autofree char *wanted = field_describe(field);
    free(found);
    return complain(reader, "%s is %s; it must be %s", reader->path, shown, wanted);
}

static int find_choice(const Field *field, const json_t *value)
{
    for (int i = 0; field->choices[i] != NULL; i++) {
        const char *choice = field->choices[i];
        if (json_is_string(value) ? g_ascii_strcasecmp(choice, json_string_value(value)) == 0
                                  : json_is_number(value) && g_ascii_isdigit(*choice) &&
                                        g_ascii_strtod(choice, NULL) == json_number_value(value)) {
            return i;
        }
    }
    return -1;
}

static gboolean read_number(const Field *field, const json_t *value, double *number)
{
    *number = json_number_value(value);
    return json_is_number(value) && *number >= field->minimum && *number <= field->maximum;
}

static gboolean read_integer(const Field *field, const json_t *value, int *integer)
{
    double number = 0;
    if (field->choices != NULL) {
        int choice = find_choice(field, value);
        *integer = choice < 0 ? 0 : (int)g_ascii_strtoll(field->choices[choice], NULL, 10);
        return choice >= 0;
    }
    gboolean valid = read_number(field, value, &number) && number == floor(number);
    *integer = valid ? (int)number : 0;
    return valid;
}

static gboolean read_vector(const Field *field, const json_t *value, double vector[3])
{
    gboolean valid = json_array_size(value) == 3;
    for (size_t i = 0; i < 3 && valid; i++) {
        valid = read_number(field, json_array_get(value, i), &vector[i]);
    }
    return valid;
}

static gboolean read_choices(const Field *field, const json_t *value, int *bits)
{
    *bits = 0;
    for (size_t i = 0; i < json_array_size(value); i++) {
        int choice = find_choice(field, json_array_get(value, i));
        if (choice < 0) {
            return FALSE;
        }
        *bits |= 1 << choice;
    }
    return json_is_array(value);
}

static gboolean read_asset(const Reader *reader, const Field *field, const json_t *value,
                           const Asset **asset)
{
    *asset = NULL;
    if (!json_is_string(value)) {
        return json_is_null(value) && field->type == FIELD_ASSET && field->initial != NULL;
    }
    g_autoptr(GError) error = NULL;
    *asset = assets_resolve(reader->assets, json_string_value(value), field->assets, &error);
    if (*asset == NULL) {
        complain(reader, "%s: %s", reader->path, error->message);
    }
    return TRUE;
}

static gboolean read_item(const Reader *outer, const Field *field, json_t *value, char *item)
{
    Reader reader = *outer;
    reader.line = *(int *)item = MAX(document_line(outer->document, value, NULL), outer->line);
    if (json_is_object(value)) {
        read_fields(&reader, value, field->fields, item);
    }
    return json_is_object(value);
}

static gboolean read_listed(const Reader *outer, const Field *field, json_t *value, char *item)
{
    const char *name = json_string_value(json_object_get(value, "name"));
    g_autofree char *owner = name != NULL ? g_strdup_printf("%s \"%s\": ", field->item_name, name)
                                          : g_strdup_printf("unnamed %s: ", field->item_name);
    Reader reader = *outer;
    reader.owner = owner;
    reader.path = "";
    return read_item(&reader, field, value, item);
}

static gboolean read_text(const json_t *value, const char **text)
{
    *text = json_is_string(value) ? json_string_value(value) : "";
    return json_is_string(value);
}

static gboolean read_list(const Reader *reader, const Field *field, json_t *value, FieldList *list)
{
    size_t size = field->type == FIELD_LIST ? field->item_size : sizeof(void *);
    const size_t count = json_array_size(value);
    /* No file has so many objects, so that is a list of something else, and needs no room. */
    if ((field->type == FIELD_LIST && count > DOCUMENT_MOST_OBJECTS) ||
        (field->most_items > 0 && count > field->most_items)) {
        *list = (FieldList){0};
        return FALSE;
    }
    list->count = (guint)count;
    list->items = document_allocate(reader->document, list->count * size);
    for (guint i = 0; i < list->count; i++) {
        void *item = (char *)list->items + i * size;
        json_t *element = json_array_get(value, i);
        if (!(field->type == FIELD_LIST    ? read_listed(reader, field, element, item)
              : field->type == FIELD_TEXTS ? read_text(element, item)
                                           : read_asset(reader, field, element, item))) {
            list->count = 0;
            return FALSE;
        }
    }
    return json_is_array(value);
}

/* Returns FALSE if the value is not of the field's kind. */
static gboolean read_value(const Reader *reader, const Field *field, json_t *value, void *member)
{
    switch (field->type) {
    case FIELD_BOOL:
        *(bool *)member = json_is_true(value);
        return json_is_boolean(value);
    case FIELD_INTEGER:
        return read_integer(field, value, member);
    case FIELD_NUMBER:
        return read_number(field, value, member);
    case FIELD_VECTOR:
    case FIELD_COLOR:
        return read_vector(field, value, member);
    case FIELD_TEXT:
        return read_text(value, member);
    case FIELD_JSON:
        *(json_t **)member = json_is_object(value) ? value : NULL;
        return json_is_object(value) || json_is_null(value);
    case FIELD_CHOICE:
        *(int *)member = find_choice(field, value);
        return *(int *)member >= 0;
    case FIELD_CHOICES:
        return read_choices(field, value, member);
    case FIELD_ASSET:
        return read_asset(reader, field, value, member);
    case FIELD_GROUP:
        read_fields(reader, json_is_object(value) ? value : NULL, field->fields, member);
        return json_is_object(value);
    case FIELD_OPTIONAL:
        *(void **)member =
            json_is_object(value) ? document_allocate(reader->document, field->item_size) : NULL;
        return json_is_null(value) ||
               (json_is_object(value) && read_item(reader, field, value, *(char **)member));
    default:
        return read_list(reader, field, value, member);
    }
}

static void read_default(const Reader *reader, const Field *field, void *member)
{
    g_autoptr(json_t) value = json_loads(field->initial, JSON_DECODE_ANY, NULL);
    gboolean valid = read_value(reader, field, value, member);
    g_assert(valid);
    if (field->type == FIELD_TEXT) {
        *(const char **)member = g_intern_string(*(const char **)member);
    }
}

static gboolean is_among_components(const Reader *reader)
{
    return strcmp(reader->path, "components") == 0;
}

static char *join_path(const Reader *reader, const char *name)
{
    /* A component is known by its name alone. */
    gboolean alone = *reader->path == '\0' || is_among_components(reader);
    return alone ? g_strdup(name) : g_strconcat(reader->path, ".", name, NULL);
}

static gboolean has_field(const Field *fields, Nearest *nearest)
{
    for (const Field *field = fields; field->type != FIELD_END; field++) {
        if (field->type == FIELD_INLINE ? has_field(field->fields, nearest)
                                        : strcmp(field->name, nearest->typed) == 0) {
            return TRUE;
        }
        if (field->type != FIELD_INLINE) {
            nearest_consider(nearest, field->name);
        }
    }
    return FALSE;
}

/* Whether one is the other with more before or after it, such as "pos" and "position". */
static gboolean overlap(const char *key, const char *name)
{
    g_autofree char *a = g_ascii_strdown(key, -1);
    g_autofree char *b = g_ascii_strdown(name, -1);
    return MIN(strlen(a), strlen(b)) >= 3 &&
           (g_str_has_prefix(a, b) || g_str_has_suffix(a, b) || g_str_has_prefix(b, a));
}

/* What may be meant by a key that is no slip of the finger: a field of a group here, or else one
 * with a longer or shorter name. NULL if there is none. */
static char *guess(const Field *fields, const char *key)
{
    char *hint = NULL;
    for (const Field *field = fields; field->type != FIELD_END; field++) {
        if (field->type == FIELD_GROUP && has_field(field->fields, &(Nearest){.typed = key})) {
            g_free(hint);
            return g_strdup_printf("; it belongs in \"%s\"", field->name);
        }
        if (hint == NULL && field->type == FIELD_INLINE) {
            hint = guess(field->fields, key);
        } else if (hint == NULL && overlap(key, field->name)) {
            hint = g_strdup_printf("; did you mean \"%s\"?", field->name);
        }
    }
    return hint;
}

/* A name like a real one is a mistake. Any other may be a note, or another tool's. One that
 * is not `written` in this file is a prefab's, and was warned of there. */
static void check_key(const Reader *reader, const Field *fields, const char *key, gboolean written)
{
    Nearest nearest = {.typed = key};
    if (has_field(fields, &nearest)) {
        return;
    }
    g_autofree char *path = join_path(reader, key);
    const char *noun = is_among_components(reader) ? "component" : "field";
    if (nearest.best != NULL) {
        complain(reader, "there is no %s \"%s\"; did you mean \"%s\"?", noun, path, nearest.best);
    } else if (written) {
        g_autofree char *hint = guess(fields, key);
        report_warning(reader->report, "%s:%d: %sthere is no %s \"%s\", so it has no effect%s",
                       reader->document->path, reader->line, reader->owner, noun, path,
                       hint != NULL ? hint : "");
    }
}

static void read_values(const Reader *outer, json_t *object, const Field *fields, char *target)
{
    Reader reader = *outer;
    for (const Field *field = fields; field->type != FIELD_END; field++) {
        if (field->type == FIELD_INLINE) {
            read_values(outer, object, field->fields, target + field->offset);
            continue;
        }
        g_autofree char *path = join_path(outer, field->name);
        json_t *value = json_object_get(object, field->name);
        reader.path = path;
        reader.line = MAX(document_line(reader.document, object, field->name), outer->line);
        if (value != NULL && (read_value(&reader, field, value, target + field->offset) ||
                              refuse(&reader, field, value))) {
            continue;
        }
        if (field->initial != NULL) {
            read_default(&reader, field, target + field->offset);
        } else if (value == NULL) {
            g_autofree char *wanted = field_describe(field);
            read_value(&reader, field, NULL, target + field->offset);
            complain(&reader, "%s is missing; it must be %s", path, wanted);
        }
    }
}

static void read_fields(const Reader *outer, json_t *object, const Field *fields, char *target)
{
    Reader reader = *outer;
    for (void *member = json_object_iter(object); member != NULL;
         member = json_object_iter_next(object, member)) {
        const char *key = json_object_iter_key(member);
        int line = document_line(reader.document, object, key);
        reader.line = MAX(line, outer->line);
        check_key(&reader, fields, key, line > 0);
    }
    read_values(outer, object, fields, target);
}

gboolean field_read(Document *document, json_t *object, const Field *fields, void *target,
                    const Assets *assets, Report *report)
{
    gboolean failed = FALSE;
    const Reader reader = {document, assets, report, &failed, 1, "", ""};
    read_fields(&reader, object, fields, target);
    return !failed;
}
