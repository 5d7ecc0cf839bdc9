/* Loading, flushing and formatting, as chains of steps. A step starts one run of the link and names
 * the step that follows it, or finishes the job. The file reads from the last step to the first:
 *
 *     read the directory -> read the headers and the newest whole payload -> decide
 *         -> store the payload -> its header -> (a new or replaced save: clear the other header
 *         -> the title and icon) -> the directory entry, if it is not there
 *
 * The header makes a flush count, and the directory entry a creation. Until then the card holds
 * what it held before. */
#include <string.h>

#include "engine/save.h"

static void finish(Save *save, SaveError error)
{
    save->job.next = NULL;
    save->error = error;
    if (save->job.kind == SAVE_LOAD) {
        save->origins[save->link.slot].looked = true;
    }
    if (error != SAVE_OK) {
        save->mounted = false;
        save->queued = 0;
    }
}

static void fetch(Save *save, unsigned first, unsigned count, SaveStep *next)
{
    SaveJob *job = &save->job;
    /* What cannot be read is no reason not to replace it. */
    job->failure = job->kind == SAVE_REPLACE ? SAVE_OK : SAVE_UNREADABLE;
    job->next = next;
    save_link_fetch(&save->link, job->block * CARD_BLOCK_FRAMES + first, count,
                    &job->frames.frames[first]);
}

static void store(Save *save, unsigned first, unsigned count, SaveStep *next)
{
    SaveJob *job = &save->job;
    job->next = next;
    save_link_store(&save->link, job->block * CARD_BLOCK_FRAMES + first, count,
                    &job->frames.frames[first]);
}

static void fetch_directory(Save *save, unsigned first, unsigned count, SaveStep *next)
{
    save->job.failure = SAVE_UNREADABLE;
    save->job.next = next;
    save_link_fetch(&save->link, first, count, &save->link.directory[first]);
}

static void store_directory(Save *save, unsigned first, unsigned count, SaveStep *next)
{
    save->job.next = next;
    save_link_store(&save->link, first, count, &save->link.directory[first]);
}

static void begin_writing(SaveJob *job)
{
    job->writing = true;
    job->failure = job->creating ? SAVE_CREATION_FAILED : SAVE_INCOMPLETE_WRITE;
}

static const SaveHeader *header_at_hand(const SaveJob *job)
{
    return &job->frames.generations[job->generation].header;
}

static void succeed(Save *save)
{
    for (unsigned slot = 0; slot < CARD_SLOTS; slot++) {
        save->origins[slot].looked = true;
    }
    save->origins[save->link.slot].known = header_at_hand(&save->job)->checksum;
    finish(save, SAVE_OK);
}

static void store_entry(Save *save)
{
    unsigned block = save->job.block;
    CardFrame *entry = &save->link.directory[block];
    if (!save->job.creating && card_entry_sound(entry)) {
        succeed(save);
        return;
    }
    card_entry_make(entry, CARD_FIRST, save->settings->file_name, 1, 0);
    store_directory(save, block, 1, succeed);
}

static void store_cover(Save *save)
{
    const CardFrame *cover = save->settings->cover;
    memcpy(save->job.frames.cover, cover, sizeof save->job.frames.cover);
    store(save, 0, 1U + cover->title.icon_flag - CARD_ICON_FLAG, store_entry);
}

/* It may be left from a deleted save, or belong to the one being replaced. */
static void clear_other_header(Save *save)
{
    unsigned frame = save_header_frame(save->job.generation ^ 1);
    memset(&save->job.frames.frames[frame], 0, sizeof(CardFrame));
    store(save, frame, 1, store_cover);
}

static void store_header(Save *save)
{
    SaveJob *job = &save->job;
    bool afresh = job->creating || job->kind == SAVE_REPLACE;
    save->origins[save->link.slot].attempted = header_at_hand(job)->checksum;
    store(save, save_header_frame(job->generation), 1, afresh ? clear_other_header : store_entry);
}

static void store_payload(Save *save)
{
    SaveJob *job = &save->job;
    SaveGeneration *generations = job->frames.generations;
    uint32_t sequence = job->candidates != 0 ? generations[job->order[0]].header.sequence + 1 : 1;
    job->generation = job->candidates != 0 ? job->generation ^ 1 : 0;
    save_encode(&generations[job->generation], &job->outgoing, save->settings->file_name,
                save->settings->game_version, sequence);
    begin_writing(job);
    store(save, save_header_frame(job->generation) + 1, save_payload_frames(header_at_hand(job)),
          store_header);
}

static bool migrate_found(Save *save)
{
    uint32_t version = header_at_hand(&save->job)->game_version;
    if (version == save->settings->game_version || save->migrate == NULL) {
        return true;
    }
    save->migrating = true;
    bool migrated = save->migrate(save->migrate_user, &save->job.found, version);
    save->migrating = false;
    return migrated;
}

/* Adds the card's entries that the game has neither written nor deleted. */
static bool merge_found(const Save *save, SaveDocument *document)
{
    for (uint32_t i = 0; i < save->job.found.count; i++) {
        const SaveEntry *entry = &save->job.found.entries[i];
        if (save_document_get(document, entry->key) != NULL ||
            save_document_get(&save->deleted, entry->key) != NULL) {
            continue;
        }
        if (document->count == SAVE_MAX_ENTRIES) {
            return false;
        }
        document->entries[document->count++] = *entry;
    }
    return true;
}

static SaveError merge(Save *save)
{
    if (!migrate_found(save)) {
        return SAVE_MIGRATION_FAILED;
    }
    uint32_t count = save->document.count;
    if (!merge_found(save, &save->job.outgoing) || !merge_found(save, &save->document)) {
        save->document.count = count;
        return SAVE_ENTRIES_FULL;
    }
    return SAVE_OK;
}

static bool holds_outgoing(const Save *save)
{
    const SaveJob *job = &save->job;
    const SaveHeader *header = header_at_hand(job);
    return header->format == SAVE_FORMAT && header->game_version == save->settings->game_version &&
           job->found.count == job->outgoing.count &&
           memcmp(job->found.entries, job->outgoing.entries,
                  job->found.count * sizeof(SaveEntry)) == 0;
}

static void decide_flush(Save *save)
{
    SaveOrigin *origin = &save->origins[save->link.slot];
    uint32_t identity = header_at_hand(&save->job)->checksum;
    if (identity != origin->known && identity != origin->attempted) {
        SaveError error = origin->looked ? SAVE_CARD_CHANGED : merge(save);
        if (error != SAVE_OK) {
            finish(save, error);
            return;
        }
    }
    *origin = (SaveOrigin){.looked = true, .known = identity};
    begin_writing(&save->job);
    save->job.next = holds_outgoing(save) ? store_entry : store_payload;
}

static void decide_load(Save *save)
{
    if (!migrate_found(save)) {
        finish(save, SAVE_MIGRATION_FAILED);
        return;
    }
    save->document = save->job.found;
    memset(save->origins, 0, sizeof save->origins);
    succeed(save);
}

static SaveStep read_next_payload;

static void check_payload(Save *save)
{
    SaveJob *job = &save->job;
    SaveError error = save_decode(&job->frames.generations[job->generation], &job->found);
    if (error == SAVE_OK && header_at_hand(job)->game_version > save->settings->game_version) {
        error = SAVE_NEWER_VERSION;
    }
    if (error == SAVE_CORRUPT) {
        read_next_payload(save);
    } else if (job->kind == SAVE_REPLACE) {
        job->next = store_payload;
    } else if (error != SAVE_OK) {
        finish(save, error);
    } else {
        job->next = job->kind == SAVE_LOAD ? decide_load : decide_flush;
    }
}

static void read_next_payload(Save *save)
{
    SaveJob *job = &save->job;
    if (job->tried < job->candidates) {
        job->generation = job->order[job->tried++];
        fetch(save, save_header_frame(job->generation) + 1,
              save_payload_frames(header_at_hand(job)), check_payload);
    } else if (job->kind == SAVE_REPLACE) {
        store_payload(save);
    } else {
        finish(save, SAVE_CORRUPT);
    }
}

static SaveStep read_next_torn_block;

static void rank_headers(Save *save)
{
    SaveJob *job = &save->job;
    job->candidates = save_rank_generations(&job->frames, save->settings->file_name, job->order);
    job->tried = 0;
    if (job->candidates == 0 &&
        card_directory_find(save->link.directory, save->settings->file_name) == 0) {
        read_next_torn_block(save);
    } else {
        read_next_payload(save);
    }
}

static void read_second_header(Save *save)
{
    fetch(save, save_header_frame(1), 1, rank_headers);
}

static void read_headers(Save *save)
{
    fetch(save, save_header_frame(0), 1, read_second_header);
}

static void create(Save *save)
{
    SaveJob *job = &save->job;
    job->block = card_directory_find_free(save->link.directory);
    if (job->block == 0) {
        finish(save, SAVE_CARD_FULL);
        return;
    }
    job->creating = true;
    job->candidates = 0;
    store_payload(save);
}

static void check_torn_title(Save *save)
{
    if (memcmp(save->job.frames.cover->bytes, save->settings->cover->bytes, CARD_FRAME_SIZE) == 0) {
        read_headers(save);
    } else {
        read_next_torn_block(save);
    }
}

/* A creation cut off in its last write leaves a whole save behind a damaged directory entry. Such
 * a block is ours only if no file leads to it, and it has our title and a header with our name. */
static void read_next_torn_block(Save *save)
{
    const CardFrame *directory = save->link.directory;
    SaveJob *job = &save->job;
    while (++job->block < CARD_BLOCKS) {
        if (!card_entry_sound(&directory[job->block]) &&
            !card_directory_links_to(directory, job->block)) {
            fetch(save, 0, 1, check_torn_title);
            return;
        }
    }
    if (job->kind == SAVE_LOAD) {
        finish(save, SAVE_NO_SAVE);
    } else {
        create(save);
    }
}

static void find_save(Save *save)
{
    save->mounted = true;
    save->job.block = card_directory_find(save->link.directory, save->settings->file_name);
    if (save->job.block != 0) {
        read_headers(save);
    } else {
        read_next_torn_block(save);
    }
}

static void formatted(Save *save)
{
    finish(save, SAVE_OK);
}

/* The mark comes last, so that a card is not taken for formatted too soon. */
static void format_mark(Save *save)
{
    store_directory(save, 0, 1, formatted);
}

static void format_broken_list(Save *save)
{
    store_directory(save, CARD_BROKEN_LIST_FRAME, CARD_SPARES, format_mark);
}

static void format_entries(Save *save)
{
    for (unsigned number = 0; number < CARD_SPARE_FRAME; number++) {
        card_frame_format(&save->link.directory[number], number);
    }
    begin_writing(&save->job);
    store_directory(save, 1, CARD_BLOCKS - 1, format_broken_list);
}

static void check_directory(Save *save)
{
    bool is_formatted = card_is_formatted(save->link.directory);
    if (save->job.kind == SAVE_FORMAT_CARD) {
        save->job.next = is_formatted ? formatted : format_entries;
    } else if (is_formatted) {
        fetch_directory(save, CARD_BROKEN_LIST_FRAME, CARD_SPARES, find_save);
    } else {
        finish(save, SAVE_UNFORMATTED);
    }
}

static void read_directory(Save *save)
{
    save->mounted = false;
    save->link.any_card = save->job.kind == SAVE_LOAD;
    fetch_directory(save, 0, CARD_BLOCKS, check_directory);
}

/* The frame gets back what it held, and need not take it: that the card is written is enough. */
static void write_test_frame(Save *save)
{
    save->job.failure = SAVE_OK;
    save->job.next = read_directory;
    save_link_touch(&save->link, CARD_TEST_FRAME, save->job.frames.frames);
}

/* A card says that it is new until it is written (psx-spx: FLAG Byte). Loading leaves it so. */
static void claim_card(Save *save)
{
    save->mounted = false;
    save->link.any_card = true;
    save->job.claimed = true;
    save->job.failure = SAVE_UNREADABLE;
    save->job.next = write_test_frame;
    save_link_fetch(&save->link, CARD_TEST_FRAME, 1, save->job.frames.frames);
}

static void confirm_entry(Save *save)
{
    if (card_directory_find(save->link.directory, save->settings->file_name) == save->job.block) {
        read_headers(save);
    } else {
        read_directory(save);
    }
}

void save_start(Save *save, SaveJobKind kind, unsigned slot)
{
    SaveJob *job = &save->job;
    bool known = save->mounted && save->link.slot == slot && kind == SAVE_FLUSH;
    job->kind = kind;
    job->claimed = job->creating = job->writing = false;
    job->block = known ? card_directory_find(save->link.directory, save->settings->file_name) : 0;
    job->outgoing = save->document;
    save->error = SAVE_OK;
    save->link.slot = slot;
    save->link.any_card = false;
    /* A card that has stayed in its slot is spared the 36 frames of its directory. */
    if (job->block != 0) {
        fetch_directory(save, job->block, 1, confirm_entry);
    } else {
        read_directory(save);
    }
}

static void step(Save *save)
{
    SaveJob *job = &save->job;
    SaveLinkStatus status = save_link_poll(&save->link);
    if (status == SAVE_LINK_DONE || (status == SAVE_LINK_FAILED && job->failure == SAVE_OK)) {
        job->next(save);
    } else if (status == SAVE_LINK_NEW_CARD && !job->claimed && !job->writing) {
        claim_card(save);
    } else if (status == SAVE_LINK_NEW_CARD) {
        finish(save, SAVE_CARD_CHANGED);
    } else if (status != SAVE_LINK_BUSY) {
        finish(save, status == SAVE_LINK_ABSENT && !job->writing ? SAVE_NO_CARD : job->failure);
    }
}

void save_update(Save *save)
{
    if (save_busy(save)) {
        step(save);
    }
    if (!save_busy(save) && save->queued != 0) {
        unsigned slot = save->queued & 1 ? 0 : 1;
        save->queued &= ~(1U << slot);
        save_start(save, SAVE_FLUSH, slot);
    }
}

void save_update_loading(Save *save)
{
    bool deciding = save->job.next == decide_flush || save->job.next == decide_load;
    if (!deciding || header_at_hand(&save->job)->game_version == save->settings->game_version) {
        save_update(save);
    }
}
