/* The serial bus that both pads and both cards share, as a state machine. Its driver reports events
 * and does what each answer says; nothing here touches hardware or waits.
 *
 *     vertical blank                              the last 4.5 ms
 *     | one card frame, 7 to 9 ms |     idle      | pad 1 | pad 2 |      |
 *
 * The pads come last, so that a game frame starts with input that is new and already there.
 *
 * A host that replays input sets the pads for frame N + 1 at the first vertical blank after it is
 * told that frame N is sealed. So a frame is sealed only when a round of polls that began after
 * that blank has ended. Normally it is sealed as it is taken. At one frame for each blank that
 * would be too late for the next, so there it is sealed as soon as the round ends. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "device/port_card.h"
#include "device/port_pad.h"

/* In CPU cycles (psx-spx: Controller and Memory Card Signals; Timings). */
enum {
    PORT_BIT_CYCLES = 136, /* 250 kHz */
    PORT_BYTE_CYCLES = 8 * PORT_BIT_CYCLES,
    /* A DualShock does not answer sooner than 60 us after it is selected. */
    PORT_SELECT_CYCLES = 2100,
    PORT_RELEASE_CYCLES = 700,
    /* Half as long again as the 100 us that the BIOS waits for an acknowledgement. */
    PORT_PAD_ANSWER_CYCLES = PORT_BYTE_CYCLES + 5100,
    /* Sony's cards pause for 31,000 cycles in the middle of a read. */
    PORT_CARD_ANSWER_CYCLES = 60000,
    /* A command's last byte is not acknowledged. */
    PORT_LAST_BYTE_CYCLES = PORT_BYTE_CYCLES + 2 * PORT_BIT_CYCLES,
};

typedef enum PortVerb {
    PORT_CARRY_ON, /* leave the wire and the timer as they are */
    PORT_SELECT,   /* select port `value`, in place of the other */
    PORT_SEND,     /* send the byte `value` */
    PORT_RELEASE,  /* select neither port */
} PortVerb;

typedef struct PortAction {
    uint8_t verb, value;
    uint16_t timeout; /* cycles from now until port_timeout; 0 stops the timer */
} PortAction;

typedef enum PortPhase { PORT_IDLE, PORT_SELECTING, PORT_EXCHANGING, PORT_RELEASING } PortPhase;

/* All zeros is a bus at rest. */
typedef struct Port {
    uint32_t position; /* of the byte on the wire */
    uint8_t request[PORT_CARD_MAX_LENGTH], reply[PORT_CARD_MAX_LENGTH];
    uint32_t length;
    /* Below this position an acknowledgement is routine: the byte is kept, and the next is sent
     * with the same timeout. A driver may do that by itself. */
    uint32_t routine_end;
    PortPhase phase;
    bool with_card;

    PortCard card;
    bool card_due;

    PortPad pads[PAD_PORTS];
    bool pads_due, pads_were_due; /* the latter, since the last vertical blank */
    unsigned ignored_pads;        /* a bit for each port whose pad counts as silent */
    bool in_round;
    unsigned turn;

    PadSample gathering[PAD_PORTS], sealed[PAD_PORTS];
    uint32_t frames_sealed, frames_taken;
    unsigned blanks_to_wait; /* before a round can count for the frame being gathered */
    bool round_counts, gathered, seal_early;
} Port;

PortAction port_vblank(Port *port);
PortAction port_pads_due(Port *port);

/* `byte` is what came in while the last one went out. */
PortAction port_acknowledged(Port *port, uint8_t byte);
PortAction port_timeout(Port *port, uint8_t byte);

/* As pad_configure. */
void port_configure(Port *port, bool analog, uint32_t frame_vblanks);

/* Takes the next frame's samples. Returns false if they are not there yet. */
bool port_take(Port *port, PadSample samples[PAD_PORTS]);
