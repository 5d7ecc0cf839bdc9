#include "device/port.h"

#include <string.h>

/* A card's FLAG is the second byte of its reply. */
enum { CARD_FLAG_END = 2 };

static void start_gathering(Port *port)
{
    for (unsigned i = 0; i < PAD_PORTS; i++) {
        memset(port->gathering[i].changes, 0, sizeof port->gathering[i].changes);
    }
    port->blanks_to_wait = 1;
    port->round_counts = port->gathered = false;
}

static void seal_if_ready(Port *port)
{
    if (port->gathered && port->frames_sealed == port->frames_taken) {
        memcpy(port->sealed, port->gathering, sizeof port->sealed);
        port->frames_sealed++;
        start_gathering(port);
    }
}

void port_configure(Port *port, bool analog, uint32_t frame_vblanks)
{
    for (unsigned i = 0; i < PAD_PORTS; i++) {
        PortPad *pad = &port->pads[i];
        pad->wants_analog = analog;
        pad->rumble = (PadRumble){0};
        /* Whatever is there goes through configuration again. */
        pad->probes = pad->state.kind == PAD_DUALSHOCK ? 1 : pad->probes;
        pad->setup = PORT_PAD_POLL;
    }
    memset(port->gathering, 0, sizeof port->gathering);
    port->frames_sealed = port->frames_taken = 0;
    port->seal_early = frame_vblanks == 1;
    start_gathering(port);
}

bool port_take(Port *port, PadSample samples[PAD_PORTS])
{
    seal_if_ready(port);
    if (port->frames_sealed == port->frames_taken) {
        return false;
    }
    memcpy(samples, port->sealed, sizeof port->sealed);
    port->frames_taken++;
    return true;
}

static PortAction select_port(Port *port, unsigned number, unsigned length, bool with_card)
{
    port->phase = PORT_SELECTING;
    port->with_card = with_card;
    port->position = 0;
    port->length = length;
    return (PortAction){PORT_SELECT, (uint8_t)number, PORT_SELECT_CYCLES};
}

static void begin_round(Port *port)
{
    port->pads_due = false;
    port->in_round = true;
    port->round_counts = port->blanks_to_wait == 0;
    port->turn = 0;
    port_pad_begin_turn(&port->pads[0]);
}

/* With the bus free. */
static PortAction begin_next(Port *port)
{
    if (port->pads_due && !port->in_round) {
        begin_round(port);
    }
    if (port->in_round) {
        port_pad_request(&port->pads[port->turn], port->request);
        return select_port(port, port->turn, PORT_PAD_MAX_LENGTH, false);
    }
    unsigned length = port->card_due ? port_card_request(&port->card, port->request) : 0;
    port->card_due = false;
    if (length != 0) {
        return select_port(port, port->card.slot, length, true);
    }
    port->phase = PORT_IDLE;
    return (PortAction){PORT_RELEASE, 0, 0};
}

static void end_turn(Port *port)
{
    pad_sample_add(&port->gathering[port->turn], port->pads[port->turn].state);
    if (++port->turn < PAD_PORTS) {
        port_pad_begin_turn(&port->pads[port->turn]);
        return;
    }
    port->in_round = false;
    port->gathered = port->gathered || port->round_counts;
    if (port->seal_early) {
        seal_if_ready(port);
    }
}

/* A pad is sent as much as any could want, and stops acknowledging when it has had enough. */
static bool take_pad_reply(Port *port)
{
    unsigned length = port->position > 1 ? port_pad_length(port->reply[1]) : 0;
    bool whole = length != 0 && port->position >= length && !(port->ignored_pads >> port->turn & 1);
    return port_pad_reply(&port->pads[port->turn], whole ? port->reply : NULL);
}

static PortAction end_exchange(Port *port)
{
    port->routine_end = 0;
    if (port->with_card) {
        port_card_reply(&port->card, port->reply, port->position);
    } else if (!take_pad_reply(port)) {
        end_turn(port);
        if (port->in_round) {
            return begin_next(port);
        }
    }
    /* A port that is used again must first be seen to be released. */
    bool more = port->in_round || port->pads_due || port->card_due;
    port->phase = more ? PORT_RELEASING : PORT_IDLE;
    return (PortAction){PORT_RELEASE, 0, more ? PORT_RELEASE_CYCLES : 0};
}

static PortAction send_next(Port *port)
{
    uint16_t timeout = PORT_PAD_ANSWER_CYCLES;
    port->routine_end = port->length - 1;
    if (port->with_card) {
        bool last = port->position == port->length - 1;
        timeout = last ? PORT_LAST_BYTE_CYCLES : PORT_CARD_ANSWER_CYCLES;
        port->routine_end = port->position < CARD_FLAG_END ? CARD_FLAG_END - 1 : port->length - 2;
    }
    return (PortAction){PORT_SEND, port->request[port->position], timeout};
}

static PortAction begin_if_idle(Port *port)
{
    return port->phase == PORT_IDLE ? begin_next(port) : (PortAction){PORT_CARRY_ON, 0, 0};
}

PortAction port_vblank(Port *port)
{
    port->blanks_to_wait -= port->blanks_to_wait != 0;
    port->card_due = true;
    /* A change of video standard can end a field before the pads were due. */
    port->pads_due = port->pads_due || !port->pads_were_due;
    port->pads_were_due = false;
    return begin_if_idle(port);
}

PortAction port_pads_due(Port *port)
{
    port->pads_due = port->pads_were_due = true;
    return begin_if_idle(port);
}

PortAction port_acknowledged(Port *port, uint8_t byte)
{
    if (port->phase != PORT_EXCHANGING) {
        return (PortAction){PORT_CARRY_ON, 0, 0};
    }
    port->reply[port->position++] = byte;
    bool refused =
        port->with_card && port->position == CARD_FLAG_END && !port_card_accepts(&port->card, byte);
    return refused || port->position == port->length ? end_exchange(port) : send_next(port);
}

PortAction port_timeout(Port *port, uint8_t byte)
{
    switch (port->phase) {
    case PORT_SELECTING:
        port->phase = PORT_EXCHANGING;
        return send_next(port);
    case PORT_EXCHANGING:
        if (!port->with_card || port->position == port->length - 1) {
            port->reply[port->position++] = byte;
        }
        return end_exchange(port);
    default:
        return begin_next(port);
    }
}
