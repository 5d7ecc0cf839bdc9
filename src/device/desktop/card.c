#include "device/desktop/card.h"

#include "device/clock.h"

typedef struct Slot {
    CardImage *image; /* NULL while empty */
    bool is_new;
    CardFault fault;
    unsigned writes;
    CardImage spoiled;
} Slot;

struct Card {
    Clock *clock;
    uint32_t vblanks; /* how far the work has got */
    bool just_wrote;
    Slot slots[CARD_SLOTS];

    CardStatus status;
    Slot *slot;
    CardTransfer *next, *end;
};

Card *card_new(Clock *clock)
{
    Card *card = g_new0(Card, 1);
    card->clock = clock;
    return card;
}

void card_free(Card *card)
{
    g_free(card);
}

/* The test frame is no part of a save. */
static bool counts_to_removal(const Slot *slot, const CardTransfer *transfer)
{
    return slot->fault.kind == CARD_FAULT_REMOVE_AFTER && transfer->write &&
           transfer->frame != CARD_TEST_FRAME;
}

static void write_frame(Slot *slot, const CardTransfer *transfer)
{
    CardFault *fault = &slot->fault;
    if (fault->kind != CARD_FAULT_BAD_FRAME || fault->number != transfer->frame) {
        slot->image->frames[transfer->frame] = *transfer->data;
    }
    slot->is_new = false;
    slot->writes++;
    if (counts_to_removal(slot, transfer) && --fault->number == 0) {
        slot->image = NULL;
    }
}

static CardStatus transfer_next(Card *card)
{
    Slot *slot = card->slot;
    CardTransfer *transfer = card->next++;
    if (counts_to_removal(slot, transfer) && slot->fault.number == 0) {
        slot->image = NULL;
    }
    if (slot->image == NULL) {
        return CARD_ABSENT;
    }
    if (slot->is_new && !transfer->any_card) {
        return CARD_NEW;
    }
    transfer->failed = slot->fault.kind == CARD_FAULT_UNREADABLE;
    if (!transfer->failed && transfer->write) {
        write_frame(slot, transfer);
    } else if (!transfer->failed) {
        *transfer->data = slot->image->frames[transfer->frame];
    }
    return card->next == card->end ? CARD_DONE : CARD_BUSY;
}

/* Does the work of the vertical blanks that have passed since the last look. */
static void catch_up(Card *card)
{
    for (uint32_t now = clock_vblanks(card->clock); card->vblanks != now; card->vblanks++) {
        bool works = card->status == CARD_BUSY && !(card->just_wrote && card->next->write);
        card->just_wrote = works && card->next->write;
        if (works) {
            card->status = transfer_next(card);
        }
    }
}

void card_start(Card *card, unsigned slot, CardTransfer *transfers, unsigned count)
{
    catch_up(card);
    card->status = CARD_BUSY;
    card->slot = &card->slots[slot];
    card->next = transfers;
    card->end = transfers + count;
}

CardStatus card_status(Card *card)
{
    catch_up(card);
    return card->status;
}

void card_insert(Card *card, unsigned slot, CardImage *image)
{
    catch_up(card);
    card->slots[slot].image = image;
    card->slots[slot].is_new = true;
    card->slots[slot].fault = (CardFault){0};
}

void card_remove(Card *card, unsigned slot)
{
    card_insert(card, slot, NULL);
}

void card_simulate(Card *card, unsigned slot, CardFault fault, const char *file_name)
{
    Slot *target = &card->slots[slot];
    if (fault.kind == CARD_FAULT_MISSING) {
        card_remove(card, slot);
    } else if (card_fault_is_in_image(fault)) {
        card_insert(card, slot, &target->spoiled);
        card_fault_apply(fault, &target->spoiled, file_name);
    } else {
        catch_up(card);
        target->fault = fault;
    }
}

const CardImage *card_in_slot(const Card *card, unsigned slot)
{
    return card->slots[slot].image;
}

unsigned card_writes(Card *card, unsigned slot)
{
    catch_up(card);
    return card->slots[slot].writes;
}
