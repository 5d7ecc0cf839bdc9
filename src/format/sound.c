#include "format/sound.h"

#include <string.h>

#include "format/name.h"

enum { KEY_BYTES = 31 };

uint32_t sound_name_key(const char *name, int from_end)
{
    size_t start = strlen(name) + 1, end = 0;
    for (; from_end >= 0 && start > 0; from_end--) {
        end = --start;
        while (start > 0 && name[start - 1] != '.' && name[start - 1] != '/') {
            start--;
        }
    }
    /* A character that the cut would halve is left out whole. */
    while (end - start > KEY_BYTES || (end > start && (name[end] & 0xC0) == 0x80)) {
        end--;
    }
    char word[KEY_BYTES + 1];
    memcpy(word, &name[start], end - start);
    word[end - start] = '\0';
    return name_hash(word);
}
