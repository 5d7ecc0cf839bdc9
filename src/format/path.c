#include "format/path.h"

#include <stddef.h>
#include <string.h>

#include "format/file.h"
#include "format/name.h"

/* Copies with a slash for each dot. Returns false if there is no room. */
static bool copy_slashed(char copy[PATH_SIZE], const char *text)
{
    for (size_t i = 0; i < PATH_SIZE; i++) {
        copy[i] = (char)(text[i] == '.' ? '/' : text[i]);
        if (text[i] == '\0') {
            return true;
        }
    }
    return false;
}

static PathMatch match_ending(const char *path, const char *name)
{
    for (int skipped = 0; path != NULL; skipped++) {
        if (name_equal(path, name)) {
            return skipped <= 1 ? PATH_SAME : PATH_ENDS_ALIKE;
        }
        path = strchr(path, '/');
        path = path != NULL ? path + 1 : NULL;
    }
    return PATH_DIFFERS;
}

PathMatch path_match(const char *path, const char *name)
{
    char slashed_path[PATH_SIZE];
    char slashed_name[PATH_SIZE];
    const char *extension = strrchr(path, '.');
    if (extension == NULL || !copy_slashed(slashed_path, path) ||
        !copy_slashed(slashed_name, name)) {
        return PATH_DIFFERS;
    }
    /* The extension alone is no name. */
    PathMatch with_extension =
        strchr(slashed_name, '/') != NULL ? match_ending(slashed_path, slashed_name) : PATH_DIFFERS;
    slashed_path[extension - path] = '\0';
    return with_extension != PATH_DIFFERS ? with_extension
                                          : match_ending(slashed_path, slashed_name);
}

int32_t path_find(const void *file, const void *items, uint32_t count, uint32_t item_size,
                  const char *name)
{
    int32_t best = -1;
    PathMatch best_match = PATH_DIFFERS;
    for (uint32_t i = 0; i < count && best_match != PATH_SAME; i++) {
        const uint32_t *path = file_at(items, i * item_size);
        PathMatch match = path_match(file_at(file, *path), name);
        if (match > best_match) {
            best = (int32_t)i;
            best_match = match;
        }
    }
    return best;
}
