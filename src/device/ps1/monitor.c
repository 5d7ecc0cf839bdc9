#include "device/monitor.h"

#include "device/clock.h"
#include "device/ps1/registers.h"
#include "device/ps1/system.h"

#define MAILBOX ((volatile MonitorMailbox *)(0x80000000 + MONITOR_ADDRESS))

/* How much had been written when the present video frame began. */
static uint32_t frame_vblank, frame_start;

void monitor_init(void)
{
    MAILBOX->written = 0;
    MAILBOX->input_frame = 0;
    MAILBOX->wishes = 0;
    MAILBOX->samples_taken = 0;
    for (size_t i = 0; i < sizeof MAILBOX->mark; i++) {
        /* Read as volatile, or the compiler would store the inverted mark in the executable. */
        MAILBOX->mark[i] = (uint8_t) ~((const volatile char *)MONITOR_MARK)[i];
    }
}

static uint32_t put(uint32_t at, const void *data, size_t size)
{
    for (const uint8_t *byte = data; size > 0; size--) {
        // NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): it loses a struct's bytes
        MAILBOX->ring[at++ % MONITOR_RING_SIZE] = *byte++;
    }
    return at;
}

static void wait_for_room(uint32_t size)
{
    if (frame_vblank == clock_vblanks(NULL) &&
        MAILBOX->written + size - frame_start > MONITOR_RING_SIZE / 2) {
        clock_wait_vblank(NULL);
    }
    if (frame_vblank != clock_vblanks(NULL)) {
        frame_vblank = clock_vblanks(NULL);
        frame_start = MAILBOX->written;
    }
}

void monitor_write(Monitor *monitor, MonitorKind kind, uint32_t frame, const void *data,
                   size_t size)
{
    (void)monitor;
    const uint8_t *rest = data;
    do {
        MonitorRecord record = {
            .kind = (uint16_t)kind,
            .size = (uint16_t)(size < MONITOR_RECORD_MAX ? size : MONITOR_RECORD_MAX),
            .frame = frame,
        };
        /* A crash has interrupts off, and would wait for ever. */
        if (kind != MONITOR_FATAL) {
            wait_for_room(sizeof record + record.size);
        }
        MAILBOX->written = put(put(MAILBOX->written, &record, sizeof record), rest, record.size);
        rest += record.size;
        size -= record.size;
    } while (size > 0);
}

void monitor_input_read(Monitor *monitor, uint32_t frame)
{
    (void)monitor;
    MAILBOX->input_frame = frame;
}

uint32_t monitor_wishes(Monitor *monitor)
{
    (void)monitor;
    return MAILBOX->wishes;
}

void monitor_sample(Monitor *monitor, const MonitorSample *sample)
{
    (void)monitor;
    uint32_t taken = MAILBOX->samples_taken;
    MAILBOX->samples[taken % MONITOR_SAMPLES] = *sample;
    MAILBOX->samples_taken = taken + 1;
}
