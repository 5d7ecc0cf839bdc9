/* JSON for the runtime: a struct is described once by a table of keys, from which the build writes
 * it and the console reads it, with no allocation. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum JsonType {
    JSON_KEY_END,
    JSON_KEY_NUMBER, /* unsigned, of 1, 2 or 4 bytes */
    JSON_KEY_BOOL,
    JSON_KEY_TEXT,   /* a terminated array of char */
    JSON_KEY_BYTES,  /* any array, as hexadecimal digits without its trailing zero bytes */
    JSON_KEY_OBJECT, /* a struct */
    JSON_KEY_LIST,   /* an array of structs, with a uint32_t count */
} JsonType;

typedef struct JsonKey {
    const char *name;
    JsonType type;
    uint16_t offset, size;
    const struct JsonKey *keys; /* of the struct or structs, ending in a zeroed one */
    uint16_t item_size, count_offset;
} JsonKey;

#define JSON_MEMBER(key, kind, owner, member)                                                      \
    .name = (key), .type = (kind), .offset = offsetof(owner, member),                              \
    .size = sizeof(((owner *)0)->member)
#define JSON_LIST(key, owner, member, count, item_keys)                                            \
    JSON_MEMBER(key, JSON_KEY_LIST, owner, member), .keys = (item_keys),                           \
                                                    .item_size = sizeof(((owner *)0)->member[0]),  \
                                                    .count_offset = offsetof(owner, count)

/* Reads the object that opens `text` into a zeroed `target`. The first of its keys that `keys`
 * lacks ends the reading, so the text may be cut anywhere after that. Returns false if the text is
 * not as described or a value does not fit. */
bool json_read(const char *text, size_t size, const JsonKey *keys, void *target);
