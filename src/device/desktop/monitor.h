/* The monitor as a function call. */
#pragma once

#include "device/monitor.h"

/* `data` is the record's `size` bytes, unaligned. Long text arrives in the console's pieces. */
typedef void MonitorReader(void *user, const MonitorRecord *record, const void *data);

Monitor *monitor_new(MonitorReader *reader, void *user);
void monitor_free(Monitor *monitor);

/* The newest game frame that has read the pads. */
uint32_t monitor_input_frame(const Monitor *monitor);

void monitor_set_wishes(Monitor *monitor, uint32_t wishes);
