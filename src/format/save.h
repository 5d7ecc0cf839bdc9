/* A game's save: one block of a memory card, holding a small table of strings twice over.
 *
 *     frames 0-3     title, palette and icon
 *     frames 4-28    generation 0: a header, then up to 24 frames of payload
 *     frames 29-53   generation 1
 *
 * A write goes to the generation that does not hold the save, header last, so that one of the two
 * is always whole. The header's layout is the same for every version; the payload's is not. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "format/card.h"

enum {
    SAVE_FORMAT = 1, /* the version of the payload that we write */

    SAVE_MAX_ENTRIES = 32,
    SAVE_MAX_KEY = 31,
    SAVE_MAX_VALUE = 63,
    SAVE_MAX_ID = CARD_NAME_LENGTH - 2,
    SAVE_MAX_MODULE = 127,

    SAVE_COVER_FRAMES = 1 + CARD_ICON_FRAMES,
    SAVE_PAYLOAD_FRAMES = 24,
    SAVE_GENERATIONS = 2,
};

/* The numbers are stable, and so are the codes that scripts see. Add at the end. */
typedef enum SaveError {
    SAVE_OK,
    SAVE_NO_CARD,
    SAVE_UNFORMATTED,
    SAVE_NO_SAVE,
    SAVE_CARD_FULL,
    SAVE_BAD_KEY,
    SAVE_KEY_TOO_LONG,
    SAVE_BAD_VALUE,
    SAVE_VALUE_TOO_LONG,
    SAVE_ENTRIES_FULL,
    SAVE_CREATION_FAILED,
    SAVE_INCOMPLETE_WRITE,
    SAVE_CARD_CHANGED,
    SAVE_CORRUPT,
    SAVE_NEWER_VERSION,
    SAVE_UNREADABLE,
    SAVE_MIGRATION_FAILED,
    SAVE_ERROR_COUNT,
} SaveError;

const char *save_error_code(SaveError error);
const char *save_error_message(SaveError error);

/* A project's save settings, as the manifest carries them. */
typedef struct SaveSettings {
    CardFrame cover[SAVE_COVER_FRAMES]; /* the title frame and the icon */
    uint32_t game_version;
    char file_name[24];
    char migration[SAVE_MAX_MODULE + 1]; /* a module's name, or empty */
} SaveSettings;
_Static_assert(sizeof(SaveSettings) == 668, "disc layout");

/* Both strings are padded with zeros. */
typedef struct SaveEntry {
    char key[SAVE_MAX_KEY + 1];
    char value[SAVE_MAX_VALUE + 1];
} SaveEntry;

/* A save in memory. All zeros is an empty one. */
typedef struct SaveDocument {
    uint32_t count;
    SaveEntry entries[SAVE_MAX_ENTRIES];
} SaveDocument;

/* Keys and values come with their lengths, as Lua's strings may hold zero bytes. */
SaveError save_check_key(const char *key, size_t length);
SaveError save_document_set(SaveDocument *document, const char *key, size_t key_length,
                            const char *value, size_t value_length);
const char *save_document_get(const SaveDocument *document, const char *key);
void save_document_remove(SaveDocument *document, const char *key);

typedef struct SaveHeader {
    char magic[4];     /* "TRGS" */
    uint32_t format;   /* the payload's version */
    uint32_t sequence; /* one more than that of the save it follows; it wraps */
    uint32_t game_version;
    uint32_t payload_size;
    uint32_t payload_checksum;
    char file_name[24];
    uint8_t reserved[76];
    uint32_t checksum; /* CRC-32 of the rest of the header */
} SaveHeader;
_Static_assert(sizeof(SaveHeader) == CARD_FRAME_SIZE, "card layout");

typedef struct SaveGeneration {
    SaveHeader header;
    uint8_t payload[SAVE_PAYLOAD_FRAMES * CARD_FRAME_SIZE];
} SaveGeneration;

typedef union SaveBlock {
    CardFrame frames[CARD_BLOCK_FRAMES];
    struct {
        CardFrame cover[SAVE_COVER_FRAMES];
        SaveGeneration generations[SAVE_GENERATIONS];
    };
} SaveBlock;
_Static_assert(sizeof(SaveBlock) == CARD_BLOCK_SIZE, "card layout");

/* Where in the block a generation's header is. Its payload follows. */
static inline unsigned save_header_frame(unsigned generation)
{
    return SAVE_COVER_FRAMES + generation * (1 + SAVE_PAYLOAD_FRAMES);
}

void save_header_seal(SaveHeader *header);

/* Whether this was written as a header of that file. It is valid if its checksum holds too. */
bool save_header_names(const SaveHeader *header, const char *file_name);

/* The frames that the payload of a valid header takes. */
unsigned save_payload_frames(const SaveHeader *header);

/* Lists the generations that have valid headers, newest first, and returns how many. */
unsigned save_rank_generations(const SaveBlock *block, const char *file_name,
                               unsigned order[SAVE_GENERATIONS]);

void save_encode(SaveGeneration *generation, const SaveDocument *document, const char *file_name,
                 uint32_t game_version, uint32_t sequence);

/* Reads a generation with a valid header, by the decoder for its payload's version. */
SaveError save_decode(const SaveGeneration *generation, SaveDocument *document);

/* Reads the newest whole generation of a block, and says which that is. */
SaveError save_decode_block(const SaveBlock *block, const char *file_name, SaveDocument *document,
                            unsigned *generation);
