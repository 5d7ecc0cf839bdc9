#include "device/desktop/monitor.h"

#include <glib.h>

struct Monitor {
    MonitorReader *reader;
    void *user;
    uint32_t input_frame, wishes;
};

Monitor *monitor_new(MonitorReader *reader, void *user)
{
    Monitor *monitor = g_new(Monitor, 1);
    *monitor = (Monitor){.reader = reader, .user = user};
    return monitor;
}

void monitor_free(Monitor *monitor)
{
    g_free(monitor);
}

void monitor_write(Monitor *monitor, MonitorKind kind, uint32_t frame, const void *data,
                   size_t size)
{
    for (size_t done = 0; done == 0 || done < size; done += MONITOR_RECORD_MAX) {
        MonitorRecord record = {(uint16_t)kind, (uint16_t)MIN(size - done, MONITOR_RECORD_MAX),
                                frame};
        monitor->reader(monitor->user, &record, (const uint8_t *)data + done);
    }
}

void monitor_input_read(Monitor *monitor, uint32_t frame)
{
    monitor->input_frame = frame;
}

uint32_t monitor_input_frame(const Monitor *monitor)
{
    return monitor->input_frame;
}

void monitor_set_wishes(Monitor *monitor, uint32_t wishes)
{
    monitor->wishes = wishes;
}

uint32_t monitor_wishes(Monitor *monitor)
{
    return monitor->wishes;
}

void monitor_sample(Monitor *monitor, const MonitorSample *sample)
{
    monitor_write(monitor, MONITOR_SAMPLE, 0, sample, sizeof *sample);
}
