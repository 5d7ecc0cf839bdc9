/* Tables of fields. Each setting and component is described once, by one of these, and reading,
 * checking and the reference all come from it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "project/assets.h"
#include "project/document.h"
#include "project/report.h"

/* Each with the type of the member that it is read into. */
typedef enum FieldType {
    FIELD_END,
    FIELD_BOOL,     /* bool */
    FIELD_INTEGER,  /* int; one of `choices`, if there are any */
    FIELD_NUMBER,   /* double */
    FIELD_VECTOR,   /* double[3] */
    FIELD_COLOR,    /* double[3] */
    FIELD_TEXT,     /* const char * */
    FIELD_TEXTS,    /* FieldList of const char * */
    FIELD_JSON,     /* json_t *: an object, for the caller to check; NULL by default */
    FIELD_CHOICE,   /* int: an index of `choices` */
    FIELD_CHOICES,  /* int: a bit for each of `choices` */
    FIELD_ASSET,    /* const Asset *, or NULL */
    FIELD_ASSETS,   /* FieldList of const Asset * */
    FIELD_GROUP,    /* a struct of `fields` */
    FIELD_INLINE,   /* the same, with no name: its fields stand among the others */
    FIELD_OPTIONAL, /* a pointer to such a struct, or NULL */
    FIELD_LIST,     /* FieldList of such structs */
} FieldType;

typedef struct Field {
    const char *name;
    FieldType type;
    unsigned assets; /* a bit for each AssetKind that will do */
    size_t offset;
    const char *initial; /* the default, as JSON; NULL if the field is required */
    const char *help;

    double minimum, maximum;
    const char *const *choices; /* ending in NULL */
    const struct Field *fields; /* ending in a zeroed one */
    /* Of an optional or listed struct. It opens with `int line`, where it is in the file. */
    size_t item_size;
    const char *item_name; /* what messages call a listed struct; or what a text names */
    size_t most_items;     /* of a list whose items cost far more than their text; else 0 */
} Field;

#define FIELD(key, kind, owner, member, default_json, help_text)                                   \
    .name = (key), .type = (kind), .offset = offsetof(owner, member), .initial = (default_json),   \
    .help = (help_text)
#define FIELD_RANGE(least, most) .minimum = (least), .maximum = (most)
#define FIELD_OF(item, table) .fields = (table), .item_size = sizeof(item)
#define FIELD_NAMES_OBJECT .item_name = "object"
#define FIELD_AMONG(...)                                                                           \
    .choices = (const char *const[])                                                               \
    {                                                                                              \
        __VA_ARGS__, NULL                                                                          \
    }

typedef struct FieldList {
    void *items;
    guint count;
} FieldList;

/* Fills `target` from `object`, which may be NULL for all defaults, and reports whatever is wrong.
 * A bad value leaves its default. Text and lists belong to the document. `assets` may be NULL if no
 * field refers to one. Returns whether there was no error. */
gboolean field_read(Document *document, json_t *object, const Field *fields, void *target,
                    const Assets *assets, Report *report);

static inline gboolean field_names_object(const Field *field)
{
    return field->type == FIELD_TEXT && g_strcmp0(field->item_name, "object") == 0;
}

/* What a field takes, such as "a number from 0 to 1". */
char *field_describe(const Field *field);
