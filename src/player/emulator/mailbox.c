#include "player/emulator/mailbox.h"

#include <string.h>

enum { MARK_SIZE = sizeof MONITOR_MARK - 1 };

/* A save state moves its parts about as devices come and go, but seldom. */
static bool find(Mailbox *mailbox, const uint8_t *memory, size_t size)
{
    uint8_t mark[MARK_SIZE];
    for (size_t i = 0; i < MARK_SIZE; i++) {
        mark[i] = (uint8_t)~MONITOR_MARK[i];
    }
    if (size < sizeof(MonitorMailbox)) {
        return false;
    }
    size_t places = size - sizeof(MonitorMailbox) + 1;
    if (mailbox->offset < places && memcmp(memory + mailbox->offset, mark, MARK_SIZE) == 0) {
        return true;
    }
    const uint8_t *end = memory + places;
    for (const uint8_t *at = memory; (at = memchr(at, mark[0], (size_t)(end - at))) != NULL; at++) {
        if (memcmp(at, mark, MARK_SIZE) == 0) {
            mailbox->offset = (size_t)(at - memory);
            return true;
        }
    }
    return false;
}

bool mailbox_is_in(const uint8_t *memory, size_t size)
{
    return find(&(Mailbox){0}, memory, size);
}

static void take(const MonitorMailbox *shared, uint32_t *position, void *to, size_t size)
{
    for (uint8_t *byte = to; size > 0; size--) {
        *byte++ = shared->ring[(*position)++ % MONITOR_RING_SIZE];
    }
}

static bool read_records(const MonitorMailbox *shared, uint32_t position, MonitorReader *reader,
                         void *user)
{
    while (position != shared->written) {
        uint32_t waiting = shared->written - position;
        MonitorRecord record;
        uint8_t data[MONITOR_RECORD_MAX];
        take(shared, &position, &record, sizeof record);
        if (waiting > MONITOR_RING_SIZE || record.size > sizeof data ||
            sizeof record + record.size > waiting) {
            return false;
        }
        take(shared, &position, data, record.size);
        reader(user, &record, data);
    }
    return true;
}

static void read_samples(Mailbox *mailbox, const MonitorMailbox *shared, MonitorReader *reader,
                         void *user)
{
    const MonitorRecord record = {.kind = MONITOR_SAMPLE, .size = sizeof(MonitorSample)};
    uint32_t waiting = shared->samples_taken - mailbox->samples_read;
    for (uint32_t age = waiting < MONITOR_SAMPLES ? waiting : MONITOR_SAMPLES; age > 0; age--) {
        reader(user, &record, &shared->samples[(shared->samples_taken - age) % MONITOR_SAMPLES]);
    }
    mailbox->samples_read = shared->samples_taken;
}

bool mailbox_read(Mailbox *mailbox, const uint8_t *memory, size_t size, MonitorReader *reader,
                  void *user)
{
    if (!find(mailbox, memory, size)) {
        return true;
    }
    MonitorMailbox shared;
    memcpy(&shared, memory + mailbox->offset, sizeof shared);
    uint32_t position = mailbox->read;
    mailbox->found = true;
    mailbox->read = shared.written;
    mailbox->input_frame = shared.input_frame;
    /* Records first, since they name what the samples point at. */
    bool intact = read_records(&shared, position, reader, user);
    read_samples(mailbox, &shared, reader, user);
    return intact;
}

bool mailbox_post(Mailbox *mailbox, uint8_t *memory, size_t size, uint32_t wishes)
{
    if (!mailbox->found || !find(mailbox, memory, size)) {
        return false;
    }
    uint8_t *place = memory + mailbox->offset + offsetof(MonitorMailbox, wishes);
    bool changed = memcmp(place, &wishes, sizeof wishes) != 0;
    memcpy(place, &wishes, sizeof wishes);
    return changed;
}
