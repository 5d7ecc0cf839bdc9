/* Whole files and folders. */
#pragma once

#include <glib.h>

typedef enum FilesWorth {
    FILES_GENERATED, /* can be made again, so not worth waiting for the disk */
    FILES_PRECIOUS,  /* must survive a power cut */
} FilesWorth;

/* A '\0' follows the bytes, uncounted. */
GBytes *files_read(const char *path, GError **error);

/* The same, but refuses a file that is larger, without reading it. The caller adds the file's name
 * to the error. */
GBytes *files_read_up_to(const char *path, guint megabytes, GError **error);

/* How many bytes a text opens with that are UTF-8's byte-order mark. */
gsize files_mark_length(const char *text, gsize size);

/* Its SHA-256, in little memory; NULL if it cannot be read. */
char *files_digest(const char *path);

/* Fails if `path` is a link, which in a stranger's project may lead anywhere. */
gboolean files_refuse_link(const char *path, GError **error);

/* Replaces the file in one step, making its folders. An error opens with a path. */
gboolean files_write(const char *path, GBytes *bytes, FilesWorth worth, GError **error);
gboolean files_write_text(const char *path, const char *text, FilesWorth worth, GError **error);

gboolean files_make_folder(const char *path, GError **error);

/* Times are in microseconds since 1970. All is 0 for a file that is missing. */
typedef struct FileFacts {
    guint64 size;
    gint64 created;  /* 0 where the file system does not keep it */
    gint64 modified; /* as programs may set it */
    gint64 changed;  /* in any way, which no program can hide */
} FileFacts;

FileFacts files_facts(const char *path);

/* A name or path for comparing: without case, and with accents composed alike whether macOS or
 * Windows wrote them. */
char *files_fold(const char *path);

/* The names in a folder, sorted; none if it cannot be read. */
GPtrArray *files_list(const char *folder);

/* Removes what it can, and follows no links. */
void files_remove_tree(const char *path);
