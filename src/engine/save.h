/* A game's saved data: a document in memory that lasts across scenes, and the jobs that move it to
 * and from a card. Jobs run in the background, one at a time, a step for each save_update.
 *
 * Only SAVE_REPLACE overwrites a save that the document did not come from. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "engine/save_link.h"
#include "format/save.h"

typedef enum SaveJobKind {
    SAVE_LOAD,
    SAVE_FLUSH,
    SAVE_REPLACE,
    SAVE_FORMAT_CARD, /* leaves a formatted card as it is */
} SaveJobKind;

/* Brings entries written at an older game version up to date. Returns whether it could. */
typedef bool SaveMigrate(void *user, SaveDocument *document, uint32_t game_version);

typedef struct Save Save;
typedef void SaveStep(Save *save);

/* What the document has to do with the save in one slot. */
typedef struct SaveOrigin {
    /* The game has loaded, or tried to: a save that it does not know is then someone else's. Before
     * that, the card's entries are merged into the document. */
    bool looked;
    /* The headers' checksums of the save that it was read from or written to, and of one whose
     * writing may or may not have finished. */
    uint32_t known, attempted;
} SaveOrigin;

typedef struct SaveJob {
    SaveJobKind kind;
    SaveStep *next;    /* to take when the link is done; NULL when there is no job */
    SaveError failure; /* what it means if the link fails; SAVE_OK to go on regardless */
    bool claimed;      /* a new card has been written, so that a swap would show */
    bool creating, writing;
    unsigned block;
    unsigned order[SAVE_GENERATIONS], candidates, tried;
    unsigned generation;   /* the one being read, and then the one being written */
    SaveDocument outgoing; /* the document as it was when the job began */
    SaveDocument found;
    SaveBlock frames;
} SaveJob;

struct Save {
    const SaveSettings *settings;
    SaveDocument document;
    SaveDocument deleted; /* keys to leave out when merging */
    SaveError error;      /* of the last job, or of a later write that failed */
    SaveOrigin origins[CARD_SLOTS];
    unsigned queued; /* a bit for each slot that is to be flushed next */

    SaveMigrate *migrate; /* NULL if entries need no change */
    void *migrate_user;
    bool migrating;

    bool mounted; /* the link's directory is that of the card in its slot, unless that is new */
    SaveLink link;
    SaveJob job;
};

/* `settings` must outlive `save`. */
void save_init(Save *save, Card *device, const SaveSettings *settings);

/* Once a frame, outside any script. It may run the migration module. */
void save_update(Save *save);

/* Once a vertical blank while no script can run. A job that may need migration waits. */
void save_update_loading(Save *save);

/* Keeps a failure as the last error. Returns whether `error` is SAVE_OK. */
bool save_report(Save *save, SaveError error);

/* These change memory only. Entries are read and written in `document` itself. */
bool save_delete(Save *save, const char *key, size_t key_length);
void save_clear(Save *save);

static inline bool save_busy(const Save *save)
{
    return save->job.next != NULL;
}

/* Starts a job, when not busy. */
void save_start(Save *save, SaveJobKind kind, unsigned slot);

/* Starts a flush, or if busy has one follow, unless the job under way fails. */
void save_flush_soon(Save *save, unsigned slot);
