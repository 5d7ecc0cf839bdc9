#include "format/json.h"

#include <string.h>

typedef struct Reader {
    const char *at, *end;
} Reader;

static bool read_object(Reader *reader, const JsonKey *keys, uint8_t *target, bool outermost);

/* '\0' at the end. */
static char next(Reader *reader)
{
    if (reader->at == reader->end) {
        return '\0';
    }
    return *reader->at++;
}

/* Skips white space, and then `word` if that is next. */
static bool take(Reader *reader, const char *word)
{
    while (reader->at < reader->end && (uint8_t)*reader->at <= ' ') {
        reader->at++;
    }
    size_t length = strlen(word);
    if ((size_t)(reader->end - reader->at) < length || memcmp(reader->at, word, length) != 0) {
        return false;
    }
    reader->at += length;
    return true;
}

static bool read_hex_byte(Reader *reader, uint8_t *byte)
{
    static const char digits[16] = {'0', '1', '2', '3', '4', '5', '6', '7',
                                    '8', '9', 'a', 'b', 'c', 'd', 'e', 'f'};
    const char *high = memchr(digits, next(reader), sizeof digits);
    const char *low = memchr(digits, next(reader), sizeof digits);
    if (high == NULL || low == NULL) {
        return false;
    }
    *byte = (uint8_t)((high - digits) << 4 | (low - digits));
    return true;
}

/* Names hold no control characters, so the only escapes are of quotes and backslashes. */
static bool read_text(Reader *reader, char *text, size_t size)
{
    if (!take(reader, "\"")) {
        return false;
    }
    for (size_t length = 0; length < size && reader->at < reader->end; length++) {
        text[length] = next(reader);
        if (text[length] == '"') {
            text[length] = '\0';
            return true;
        }
        if (text[length] == '\\') {
            text[length] = next(reader);
        }
    }
    return false;
}

static bool read_bytes(Reader *reader, uint8_t *bytes, size_t size)
{
    if (!take(reader, "\"")) {
        return false;
    }
    for (size_t i = 0; !take(reader, "\""); i++) {
        if (i == size || !read_hex_byte(reader, &bytes[i])) {
            return false;
        }
    }
    return true;
}

static bool read_number(Reader *reader, uint8_t *target, size_t size)
{
    take(reader, "");
    const char *start = reader->at;
    uint64_t number = 0;
    while (reader->at < reader->end && *reader->at >= '0' && *reader->at <= '9' &&
           number <= UINT32_MAX) {
        number = number * 10 + (uint64_t)(next(reader) - '0');
    }
    memcpy(target, &number, size);
    return reader->at > start && number >> 8 * size == 0;
}

static bool read_list(Reader *reader, const JsonKey *key, uint8_t *owner)
{
    uint32_t count = 0;
    if (!take(reader, "[")) {
        return false;
    }
    for (; !take(reader, "]"); count++) {
        uint32_t offset = count * key->item_size;
        if (offset == key->size || (count > 0 && !take(reader, ",")) ||
            !read_object(reader, key->keys, owner + key->offset + offset, false)) {
            return false;
        }
    }
    memcpy(owner + key->count_offset, &count, sizeof count);
    return true;
}

static bool read_value(Reader *reader, const JsonKey *key, uint8_t *owner)
{
    uint8_t *value = owner + key->offset;
    switch (key->type) {
    case JSON_KEY_NUMBER:
        return read_number(reader, value, key->size);
    case JSON_KEY_BOOL:
        *value = take(reader, "true");
        return *value || take(reader, "false");
    case JSON_KEY_TEXT:
        return read_text(reader, (char *)value, key->size);
    case JSON_KEY_BYTES:
        return read_bytes(reader, value, key->size);
    case JSON_KEY_OBJECT:
        return read_object(reader, key->keys, value, false);
    default:
        return read_list(reader, key, owner);
    }
}

static bool read_object(Reader *reader, const JsonKey *keys, uint8_t *target, bool outermost)
{
    if (!take(reader, "{")) {
        return false;
    }
    do {
        char name[32];
        if (!read_text(reader, name, sizeof name) || !take(reader, ":")) {
            return false;
        }
        const JsonKey *key = keys;
        while (key->type != JSON_KEY_END && strcmp(key->name, name) != 0) {
            key++;
        }
        if (key->type == JSON_KEY_END) {
            return outermost;
        }
        if (!read_value(reader, key, target)) {
            return false;
        }
    } while (take(reader, ","));
    return take(reader, "}");
}

bool json_read(const char *text, size_t size, const JsonKey *keys, void *target)
{
    Reader reader = {text, text + size};
    return read_object(&reader, keys, target, true);
}
