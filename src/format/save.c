#include "format/save.h"

#include <string.h>

#include "format/crc32.h"

static const struct {
    const char *code, *message;
} errors[SAVE_ERROR_COUNT] = {
    [SAVE_OK] = {"ok", "No error."},
    [SAVE_NO_CARD] = {"no_card", "There is no memory card in the slot."},
    [SAVE_UNFORMATTED] = {"unformatted", "The memory card is not formatted."},
    [SAVE_NO_SAVE] = {"no_save", "The memory card has no save for this game."},
    [SAVE_CARD_FULL] = {"card_full", "The memory card is full; a save needs one free block."},
    [SAVE_BAD_KEY] = {"bad_key", "A key must be a string, not empty and without zero bytes."},
    [SAVE_KEY_TOO_LONG] = {"key_too_long", "A key may be at most 31 bytes long."},
    [SAVE_BAD_VALUE] = {"bad_value", "A value must be a number, or a string without zero bytes."},
    [SAVE_VALUE_TOO_LONG] = {"value_too_long", "A value may be at most 63 bytes long."},
    [SAVE_ENTRIES_FULL] = {"entries_full", "A save may hold at most 32 entries."},
    [SAVE_CREATION_FAILED] = {"creation_failed", "The save could not be created on the card."},
    [SAVE_INCOMPLETE_WRITE] = {"incomplete_write", "Writing to the memory card did not finish."},
    [SAVE_CARD_CHANGED] = {"card_changed", "The memory card has been changed."},
    [SAVE_CORRUPT] = {"corrupt", "The save is corrupt."},
    [SAVE_NEWER_VERSION] = {"newer_version", "The save is from a newer version of the game."},
    [SAVE_UNREADABLE] = {"unreadable", "The memory card cannot be read."},
    [SAVE_MIGRATION_FAILED] = {"migration_failed", "The save could not be brought up to date."},
};

const char *save_error_code(SaveError error)
{
    return errors[error].code;
}

const char *save_error_message(SaveError error)
{
    return errors[error].message;
}

SaveError save_check_key(const char *key, size_t length)
{
    if (length == 0 || memchr(key, '\0', length) != NULL) {
        return SAVE_BAD_KEY;
    }
    return length > SAVE_MAX_KEY ? SAVE_KEY_TOO_LONG : SAVE_OK;
}

/* The count, if the key is absent. */
static uint32_t index_of(const SaveDocument *document, const char *key)
{
    uint32_t index = 0;
    while (index < document->count && strcmp(document->entries[index].key, key) != 0) {
        index++;
    }
    return index;
}

SaveError save_document_set(SaveDocument *document, const char *key, size_t key_length,
                            const char *value, size_t value_length)
{
    SaveError error = save_check_key(key, key_length);
    if (error != SAVE_OK) {
        return error;
    }
    if (memchr(value, '\0', value_length) != NULL) {
        return SAVE_BAD_VALUE;
    }
    if (value_length > SAVE_MAX_VALUE) {
        return SAVE_VALUE_TOO_LONG;
    }
    SaveEntry entry = {0};
    memcpy(entry.key, key, key_length);
    memcpy(entry.value, value, value_length);
    uint32_t index = index_of(document, entry.key);
    if (index == SAVE_MAX_ENTRIES) {
        return SAVE_ENTRIES_FULL;
    }
    document->entries[index] = entry;
    document->count += index == document->count;
    return SAVE_OK;
}

const char *save_document_get(const SaveDocument *document, const char *key)
{
    uint32_t index = index_of(document, key);
    return index < document->count ? document->entries[index].value : NULL;
}

void save_document_remove(SaveDocument *document, const char *key)
{
    uint32_t index = index_of(document, key);
    if (index < document->count) {
        /* The last entry fills the gap, so that the others stay in the frames they are in. */
        document->entries[index] = document->entries[--document->count];
    }
}

static uint32_t header_checksum(const SaveHeader *header)
{
    return crc32_update(0, header, offsetof(SaveHeader, checksum));
}

void save_header_seal(SaveHeader *header)
{
    header->checksum = header_checksum(header);
}

bool save_header_names(const SaveHeader *header, const char *file_name)
{
    return memcmp(header->magic, "TRGS", sizeof header->magic) == 0 &&
           strncmp(header->file_name, file_name, CARD_NAME_LENGTH) == 0;
}

unsigned save_payload_frames(const SaveHeader *header)
{
    if (header->payload_size > SAVE_PAYLOAD_FRAMES * CARD_FRAME_SIZE) {
        return SAVE_PAYLOAD_FRAMES;
    }
    return (header->payload_size + CARD_FRAME_SIZE - 1) / CARD_FRAME_SIZE;
}

unsigned save_rank_generations(const SaveBlock *block, const char *file_name,
                               unsigned order[SAVE_GENERATIONS])
{
    const SaveGeneration *generations = block->generations;
    unsigned newer = (int32_t)(generations[1].header.sequence - generations[0].header.sequence) > 0;
    unsigned count = 0;
    for (unsigned i = 0; i < SAVE_GENERATIONS; i++) {
        const SaveHeader *header = &generations[i ^ newer].header;
        if (save_header_names(header, file_name) && header->checksum == header_checksum(header)) {
            order[count++] = i ^ newer;
        }
    }
    return count;
}

void save_encode(SaveGeneration *generation, const SaveDocument *document, const char *file_name,
                 uint32_t game_version, uint32_t sequence)
{
    uint32_t size = document->count * (uint32_t)sizeof(SaveEntry);
    memcpy(generation->payload, document->entries, size);
    memset(generation->payload + size, 0, sizeof generation->payload - size);
    generation->header = (SaveHeader){
        .magic = {'T', 'R', 'G', 'S'},
        .format = SAVE_FORMAT,
        .sequence = sequence,
        .game_version = game_version,
        .payload_size = size,
        .payload_checksum = crc32_update(0, generation->payload, size),
    };
    memcpy(generation->header.file_name, file_name, strlen(file_name));
    save_header_seal(&generation->header);
}

/* Version 1 is an array of SaveEntry. */
static bool decode_version_1(const uint8_t *payload, uint32_t size, SaveDocument *document)
{
    memcpy(document->entries, payload, size);
    document->count = size / sizeof(SaveEntry);
    for (uint32_t i = 0; i < document->count; i++) {
        const SaveEntry *entry = &document->entries[i];
        if (entry->key[0] == '\0' || entry->key[SAVE_MAX_KEY] != '\0' ||
            entry->value[SAVE_MAX_VALUE] != '\0') {
            return false;
        }
    }
    return size % sizeof(SaveEntry) == 0;
}

/* By the payload's version. A new format adds a decoder here and keeps the old ones. */
static bool (*const decoders[SAVE_FORMAT + 1])(const uint8_t *, uint32_t, SaveDocument *) = {
    [1] = decode_version_1,
};

SaveError save_decode(const SaveGeneration *generation, SaveDocument *document)
{
    const SaveHeader *header = &generation->header;
    if (header->format > SAVE_FORMAT) {
        return SAVE_NEWER_VERSION;
    }
    bool whole =
        decoders[header->format] != NULL && header->payload_size <= sizeof generation->payload &&
        header->payload_checksum == crc32_update(0, generation->payload, header->payload_size) &&
        decoders[header->format](generation->payload, header->payload_size, document);
    return whole ? SAVE_OK : SAVE_CORRUPT;
}

SaveError save_decode_block(const SaveBlock *block, const char *file_name, SaveDocument *document,
                            unsigned *generation)
{
    unsigned order[SAVE_GENERATIONS];
    unsigned count = save_rank_generations(block, file_name, order);
    SaveError error = SAVE_CORRUPT;
    for (unsigned i = 0; i < count && error == SAVE_CORRUPT; i++) {
        *generation = order[i];
        error = save_decode(&block->generations[order[i]], document);
    }
    return error;
}
