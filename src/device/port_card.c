#include "device/port_card.h"

#include <string.h>

enum {
    ADDRESS = 0x81,
    FLAG_NEW = 0x08,
    GOOD = 'G',

    /* The frame's number, its data and their checksum lie together, here. */
    READ_BODY = 8,
    WRITE_BODY = 4,
    BODY_SIZE = 2 + CARD_FRAME_SIZE + 1,
    READ_LENGTH = READ_BODY + BODY_SIZE + 1,
    WRITE_LENGTH = WRITE_BODY + BODY_SIZE + 3,

    /* A card may ignore the bus while it programs a frame. */
    SILENT_TURNS = 4,
};
_Static_assert((int)READ_LENGTH == PORT_CARD_MAX_LENGTH, "a read is the longest command");

void port_card_start(PortCard *card, unsigned slot, CardTransfer *transfers, unsigned count)
{
    card->status = CARD_BUSY;
    card->slot = slot;
    card->next = transfers;
    card->end = transfers + count;
    card->silences = 0;
}

static uint8_t body_checksum(const uint8_t *body)
{
    uint8_t sum = 0;
    for (unsigned i = 0; i < BODY_SIZE - 1; i++) {
        sum ^= body[i];
    }
    return sum;
}

unsigned port_card_request(PortCard *card, uint8_t *bytes)
{
    const CardTransfer *transfer = card->next;
    /* Like the BIOS, write at most every second turn (psx-spx: Poor Memcard Performance). */
    bool goes = card->status == CARD_BUSY && !(transfer->write && card->just_wrote);
    card->just_wrote = goes && transfer->write;
    if (!goes) {
        return 0;
    }
    memset(bytes, 0, PORT_CARD_MAX_LENGTH);
    bytes[0] = ADDRESS;
    bytes[1] = transfer->write ? 'W' : 'R';
    uint8_t *body = bytes + WRITE_BODY;
    body[0] = (uint8_t)(transfer->frame >> 8);
    body[1] = (uint8_t)transfer->frame;
    if (!transfer->write) {
        return READ_LENGTH;
    }
    memcpy(body + 2, transfer->data, CARD_FRAME_SIZE);
    body[BODY_SIZE - 1] = body_checksum(body);
    return WRITE_LENGTH;
}

bool port_card_accepts(const PortCard *card, uint8_t flag)
{
    return card->next->any_card || !(flag & FLAG_NEW);
}

static bool take_read(const CardTransfer *transfer, const uint8_t *bytes)
{
    const uint8_t *body = bytes + READ_BODY;
    if ((body[0] << 8 | body[1]) != transfer->frame || body[BODY_SIZE - 1] != body_checksum(body)) {
        return false;
    }
    memcpy(transfer->data, body + 2, CARD_FRAME_SIZE);
    return true;
}

/* FLAG's bit 2, which owns up to a failed write one command late, is not needed: callers read back
 * what they write. */
static bool take_transfer(const CardTransfer *transfer, const uint8_t *bytes, unsigned length)
{
    return length == (transfer->write ? WRITE_LENGTH : READ_LENGTH) && bytes[2] == 0x5A &&
           bytes[3] == 0x5D && bytes[length - 1] == GOOD &&
           (transfer->write || take_read(transfer, bytes));
}

void port_card_reply(PortCard *card, const uint8_t *bytes, unsigned length)
{
    if (length == 0) {
        card->status = ++card->silences < SILENT_TURNS ? CARD_BUSY : CARD_ABSENT;
    } else if (length > 1 && !port_card_accepts(card, bytes[1])) {
        card->status = CARD_NEW;
    } else {
        card->silences = 0;
        card->next->failed = !take_transfer(card->next, bytes, length);
        card->status = ++card->next == card->end ? CARD_DONE : CARD_BUSY;
    }
}
