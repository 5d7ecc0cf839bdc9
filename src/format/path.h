/* How a script's name for an asset, such as "lib.vector" or "Enemies/Bat", finds its file. The
 * build gathers assets by this rule and the runtime looks them up by it. */
#pragma once

typedef enum PathMatch {
    PATH_DIFFERS,
    PATH_ENDS_ALIKE, /* the name leaves out some leading folders */
    PATH_SAME,       /* the name is the whole path, with or without "Assets/" */
} PathMatch;

/* `path` is like "Assets/lib/vector.lua". `name` is in any letter case, with or without the
 * extension, and with dots or slashes between folders. */
PathMatch path_match(const char *path, const char *name);
