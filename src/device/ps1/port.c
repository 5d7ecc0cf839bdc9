/* Feeds device/port.h from four interrupts: the vertical blank, timer 1 for the scanline at which
 * the pads are due, the serial port for acknowledgements, and timer 0 for all delays. */
#include "device/ps1/port.h"

#include <stddef.h>

#include "device/gpu.h"
#include "device/monitor.h"
#include "device/port.h"
#include "device/ps1/interrupt.h"
#include "device/ps1/registers.h"

/* psx-spx: Serial Interfaces (SIO) */
#define SERIAL_DATA IO8(0x40)
#define SERIAL_STATUS IO16(0x44)
#define SERIAL_MODE IO16(0x48)
#define SERIAL_CONTROL IO16(0x4A)
#define SERIAL_BAUD IO16(0x4E)

enum {
    STATUS_RECEIVED = 1 << 1,
    STATUS_ACKNOWLEDGING = 1 << 7,
    STATUS_INTERRUPT = 1 << 9,
    MODE_8_BITS = 0x0D,
    CONTROL_TRANSMIT = 1 << 0,
    CONTROL_SELECT = 1 << 1,
    CONTROL_CLEAR_INTERRUPT = 1 << 4,
    CONTROL_RESET = 1 << 6,
    CONTROL_INTERRUPT_ON_ACKNOWLEDGE = 1 << 12,
    CONTROL_PORT_SHIFT = 13,
    RECEIVE_QUEUE_SIZE = 8,

    DELAY_TIMER = 0,
    LINE_TIMER = 1,
    TIMER_INTERRUPT_AT_TARGET = 0x58,
    TIMER_COUNT_LINES = 0x100,

    NTSC_LINES = 263,
    PAL_LINES = 314,
    /* 4.5 ms: room for the six exchanges of two pads that have both just been plugged in. */
    PAD_LINES = 72,
    /* An acknowledgement lasts about 100 cycles. */
    ACKNOWLEDGE_CYCLES = 400,
};

/* Shared with port_pump.S, which takes acknowledgements while the position is below the end. */
Port port_bus;
uint32_t port_pump_end;
void port_pump(void);
_Static_assert(offsetof(Port, position) == 0 && offsetof(Port, request) == 4 &&
                   offsetof(Port, reply) == 144,
               "port_pump.S");

static uint16_t control;
static uint32_t frames_told;
static bool awaiting_release;

/* Some emulators raise the interrupt when the mode is written, so it is cleared afterwards. */
static void start_timer(uint32_t timer, uint16_t mode, uint16_t target)
{
    TIMER_TARGET(timer) = target;
    TIMER_MODE(timer) = mode;
    INTERRUPT_STATUS = ~(1U << (INTERRUPT_TIMER_0 + timer));
}

static void start_delay(uint16_t cycles)
{
    start_timer(DELAY_TIMER, cycles != 0 ? TIMER_INTERRUPT_AT_TARGET : 0, cycles);
}

static void tell_monitor(void)
{
    if (frames_told != port_bus.frames_sealed) {
        frames_told = port_bus.frames_sealed;
        monitor_input_read(NULL, frames_told);
        /* A blank that has begun but is not yet counted came too soon for the host to know. */
        port_bus.blanks_to_wait += INTERRUPT_STATUS >> INTERRUPT_VBLANK & 1;
    }
}

static void select_port(unsigned number)
{
    SERIAL_CONTROL = 0;
    /* The first read is made even of an empty queue: Beetle PSX receives nothing before it. */
    unsigned reads = 0;
    do {
        (void)SERIAL_DATA;
    } while ((SERIAL_STATUS & STATUS_RECEIVED) && ++reads < RECEIVE_QUEUE_SIZE);
    control = (uint16_t)(CONTROL_TRANSMIT | CONTROL_SELECT | CONTROL_INTERRUPT_ON_ACKNOWLEDGE |
                         number << CONTROL_PORT_SHIFT);
    SERIAL_CONTROL = control | CONTROL_CLEAR_INTERRUPT;
}

static void act(PortAction action)
{
    switch (action.verb) {
    case PORT_SEND:
        SERIAL_CONTROL = control | CONTROL_CLEAR_INTERRUPT;
        SERIAL_DATA = action.value;
        break;
    case PORT_SELECT:
        select_port(action.value);
        break;
    case PORT_RELEASE:
        SERIAL_CONTROL = CONTROL_CLEAR_INTERRUPT;
        tell_monitor();
        break;
    default:
        return;
    }
    port_pump_end = port_bus.routine_end;
    start_delay(action.timeout);
}

static bool is_acknowledged(uint32_t status)
{
    return (status & STATUS_INTERRUPT) && (status & STATUS_RECEIVED);
}

/* An acknowledgement with no byte is noise, or a mouse, which holds the line from power-on until it
 * is addressed. The delay that is running then decides. */
static void on_serial(void)
{
    uint32_t status = SERIAL_STATUS;
    if (!is_acknowledged(status)) {
        return;
    }
    /* The interrupt cannot be cleared while the line is held (psx-spx: DSR). */
    if ((status & STATUS_ACKNOWLEDGING) && !awaiting_release) {
        awaiting_release = true;
        port_pump_end = 0;
        start_delay(ACKNOWLEDGE_CYCLES);
        return;
    }
    awaiting_release = false;
    act(port_acknowledged(&port_bus, SERIAL_DATA));
}

/* An acknowledgement that came in time counts, however late we are to look. */
static void on_delay(void)
{
    if (is_acknowledged(SERIAL_STATUS)) {
        on_serial();
    } else {
        act(port_timeout(&port_bus, SERIAL_DATA));
    }
}

static void on_line(void)
{
    port_bus.ignored_pads = monitor_wishes(NULL) / MONITOR_WISH_EMPTY_PORT;
    act(port_pads_due(&port_bus));
}

static void on_vblank(void)
{
    start_timer(LINE_TIMER, TIMER_INTERRUPT_AT_TARGET | TIMER_COUNT_LINES,
                (gpu_is_pal(NULL) ? PAL_LINES : NTSC_LINES) - PAD_LINES);
    act(port_vblank(&port_bus));
}

void port_init(void)
{
    SERIAL_CONTROL = CONTROL_RESET;
    SERIAL_MODE = MODE_8_BITS;
    SERIAL_BAUD = PORT_BIT_CYCLES;
    SERIAL_CONTROL = 0;
    start_delay(0);
    interrupt_set_entry(port_pump);
    /* When several are pending at once, this order keeps a delay that has run out from being taken
     * for one that another handler has just started. */
    interrupt_attach(INTERRUPT_VBLANK, on_vblank);
    interrupt_attach(INTERRUPT_TIMER_0, on_delay);
    interrupt_attach(INTERRUPT_PORT, on_serial);
    interrupt_attach(INTERRUPT_TIMER_1, on_line);
}

void pad_configure(Pad *pad, bool analog, uint32_t frame_vblanks)
{
    (void)pad;
    uint32_t saved = interrupt_disable();
    port_configure(&port_bus, analog, frame_vblanks);
    interrupt_restore(saved);
}

/* Only the first frame, or one that follows the last at once, finds its samples not yet there. */
void pad_read(Pad *pad, uint32_t frame, PadSample samples[PAD_PORTS])
{
    (void)pad;
    (void)frame;
    for (bool taken = false; !taken;) {
        uint32_t saved = interrupt_disable();
        taken = port_take(&port_bus, samples);
        tell_monitor();
        interrupt_restore(saved);
    }
}

void pad_set_rumble(Pad *pad, unsigned port, PadRumble rumble)
{
    (void)pad;
    port_bus.pads[port].rumble = rumble;
}

void card_start(Card *card, unsigned slot, CardTransfer *transfers, unsigned count)
{
    (void)card;
    uint32_t saved = interrupt_disable();
    port_card_start(&port_bus.card, slot, transfers, count);
    interrupt_restore(saved);
}

CardStatus card_status(Card *card)
{
    (void)card;
    memory_barrier();
    CardStatus status = port_bus.card.status;
    memory_barrier();
    return status;
}
