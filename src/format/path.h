/* How a script's name for an asset, such as "lib.vector" or "Enemies/Bat", finds its file. The
 * build gathers assets by this rule and the runtime looks them up by it. */
#pragma once

#include <stdint.h>

/* A path or a name that does not fit, with its terminator, matches nothing. */
enum { PATH_SIZE = 256 };

typedef enum PathMatch {
    PATH_DIFFERS,
    PATH_ENDS_ALIKE, /* the name leaves out some leading folders */
    PATH_SAME,       /* the name is the whole path, with or without "Assets/" */
} PathMatch;

/* `path` is like "Assets/lib/vector.lua". `name` is in any letter case, with or without the
 * extension, and with dots or slashes between folders. */
PathMatch path_match(const char *path, const char *name);

/* The index of the item that `name` fits best, or -1. An item opens with the offset of its path in
 * `file`. */
int32_t path_find(const void *file, const void *items, uint32_t count, uint32_t item_size,
                  const char *name);
