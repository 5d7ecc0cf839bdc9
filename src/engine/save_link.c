#include "engine/save_link.h"

#include <string.h>

enum { TRIES = 3 };

static CardTransfer transfer(const SaveLink *link, unsigned frame, CardFrame *data, bool write)
{
    return (CardTransfer){
        .data = data,
        .frame = (uint16_t)card_directory_locate(link->directory, frame),
        .write = write,
        .any_card = link->any_card,
    };
}

/* Each remaining frame is read, after being written if this try writes. */
static void submit(SaveLink *link)
{
    const SaveRun *run = &link->run;
    unsigned count = 0;
    for (unsigned i = 0; i < run->count; i++) {
        if (!(run->remaining >> i & 1)) {
            continue;
        }
        if (run->writing) {
            link->transfers[count++] = transfer(link, run->first + i, &run->data[i], true);
        }
        CardFrame *target = run->store ? &link->read_back[i] : &run->data[i];
        link->transfers[count++] = transfer(link, run->first + i, target, false);
    }
    if (count != 0) {
        card_start(link->device, link->slot, link->transfers, count);
    }
}

static void begin(SaveLink *link, SaveRun run)
{
    run.remaining = (1U << run.count) - 1;
    link->run = run;
    submit(link);
}

void save_link_fetch(SaveLink *link, unsigned first, unsigned count, CardFrame *data)
{
    memset(data, 0, count * sizeof *data);
    begin(link, (SaveRun){.data = data, .first = first, .count = count});
}

void save_link_store(SaveLink *link, unsigned first, unsigned count, CardFrame *data)
{
    begin(link, (SaveRun){.data = data, .first = first, .count = count, .store = true});
}

void save_link_touch(SaveLink *link, unsigned frame, CardFrame *data)
{
    begin(link, (SaveRun){data, frame, 1, .store = true, .writing = true});
}

static void strike_off_done(SaveLink *link)
{
    SaveRun *run = &link->run;
    const CardTransfer *next = link->transfers;
    for (unsigned i = 0; i < run->count; i++) {
        if (!(run->remaining >> i & 1)) {
            continue;
        }
        next += run->writing;
        if (!next->failed &&
            (!run->store || memcmp(next->data->bytes, run->data[i].bytes, CARD_FRAME_SIZE) == 0)) {
            run->remaining &= ~(1U << i);
        }
        next++;
    }
}

/* Sets the run aside to list its first remaining frame as broken. The spare may hold anything
 * meanwhile: no save depends on a frame that is being stored. */
static bool begin_listing(SaveLink *link)
{
    unsigned frame = link->run.first;
    for (uint32_t bits = link->run.remaining; !(bits & 1); bits >>= 1) {
        frame++;
    }
    if (frame < CARD_BLOCK_FRAMES || card_directory_locate(link->directory, frame) != frame) {
        return false;
    }
    for (unsigned listed = CARD_BROKEN_LIST_FRAME; listed < CARD_SPARE_FRAME; listed++) {
        link->listing = link->directory[listed];
        if (link->listing.broken == CARD_NOT_BROKEN && card_frame_intact(&link->listing)) {
            link->listing.broken = frame;
            card_frame_seal(&link->listing);
            link->set_aside = link->run;
            save_link_touch(link, listed, &link->listing);
            return true;
        }
    }
    return false;
}

static void end_listing(SaveLink *link)
{
    link->directory[link->run.first] = link->listing;
    link->run = link->set_aside;
    link->run.tries = 0;
    link->set_aside.remaining = 0;
    submit(link);
}

static SaveLinkStatus end_try(SaveLink *link)
{
    SaveRun *run = &link->run;
    strike_off_done(link);
    if (run->remaining == 0 && link->set_aside.remaining == 0) {
        return SAVE_LINK_DONE;
    }
    if (run->remaining == 0) {
        end_listing(link);
    } else if (run->store && !run->writing) {
        run->writing = true;
        submit(link);
    } else if (++run->tries < TRIES) {
        submit(link);
    } else if (!run->store || !begin_listing(link)) {
        return SAVE_LINK_FAILED;
    }
    return SAVE_LINK_BUSY;
}

SaveLinkStatus save_link_poll(SaveLink *link)
{
    if (link->run.remaining == 0) {
        return SAVE_LINK_DONE;
    }
    CardStatus card = card_status(link->device);
    if (card == CARD_BUSY) {
        return SAVE_LINK_BUSY;
    }
    SaveLinkStatus stopped = card == CARD_NEW ? SAVE_LINK_NEW_CARD : SAVE_LINK_ABSENT;
    SaveLinkStatus status = card == CARD_DONE ? end_try(link) : stopped;
    if (status != SAVE_LINK_BUSY) {
        link->run.remaining = link->set_aside.remaining = 0;
    }
    return status;
}
