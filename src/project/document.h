/* A JSON file that a person may have typed, and the line that each of its keys is on. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* The version of project.json, scenes and materials that this release reads and writes. */
enum { DOCUMENT_VERSION = 1 };

enum {
    DOCUMENT_MOST_MEGABYTES = 16,
    DOCUMENT_MOST_DEPTH = 128,
    DOCUMENT_MOST_OBJECTS = 200000,
    DOCUMENT_MOST_VALUES = 1000000,
};

typedef struct Document {
    char *path;   /* as messages show it */
    json_t *root; /* an object */
    GHashTable *lines;
    GPtrArray *memory; /* freed with the document: what has been read from it */
} Document;

/* Reads `folder`/`path`. Refuses a file from a newer release. */
Document *document_load(const char *folder, const char *path, GError **error);

/* Its two halves. A '\0' must follow the bytes. */
GBytes *document_read(const char *folder, const char *path, GError **error);
Document *document_parse(const char *path, GBytes *bytes, GError **error);

/* Fails, naming the line, unless the bytes are UTF-8. */
gboolean document_check_text(const char *path, GBytes *bytes, GError **error);

/* Takes `root`, which came from no file. */
Document *document_new(const char *path, json_t *root);

void document_free(Document *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Document, document_free)

/* The line of `key` in `object`, or else that of the object's first key. It is 0 for a key that
 * is not from the file, such as one that a prefab brought. */
int document_line(const Document *document, json_t *object, const char *key);

/* Zeroed memory that lasts as long as the document. */
void *document_allocate(Document *document, gsize size);

/* JSON as Trigon writes it: keys in the order given and one to a line, lists of numbers on one
 * line, each in the fewest digits that read back the same, and a newline at the end. */
char *document_format(json_t *value);
