/* The line from a game to whoever hosts it; format/monitor.h has the records. */
#pragma once

#include <stddef.h>

#include "device/devices.h"
#include "format/monitor.h"

void monitor_write(Monitor *monitor, MonitorKind kind, uint32_t frame, const void *data,
                   size_t size);

/* Says that `frame` has read the pads. */
void monitor_input_read(Monitor *monitor, uint32_t frame);

/* MonitorWish bits. */
uint32_t monitor_wishes(Monitor *monitor);

/* May interrupt monitor_write. */
void monitor_sample(Monitor *monitor, const MonitorSample *sample);
