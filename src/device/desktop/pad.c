#include "device/desktop/pad.h"

#include <math.h>
#include <string.h>

#include "device/monitor.h"

struct Pad {
    Monitor *monitor;
    bool force_analog;
    PadState states[PAD_PORTS];
    PadSample samples[PAD_PORTS];
    PadRumble rumble[PAD_PORTS];
};

Pad *pad_new(Monitor *monitor)
{
    Pad *pad = g_new0(Pad, 1);
    pad->monitor = monitor;
    return pad;
}

void pad_free(Pad *pad)
{
    g_free(pad);
}

void pad_set_state(Pad *pad, unsigned port, PadState state)
{
    pad->states[port] = state;
}

PadRumble pad_rumble(const Pad *pad, unsigned port)
{
    return pad->states[port].kind == PAD_DUALSHOCK ? pad->rumble[port] : (PadRumble){0};
}

static uint8_t axis_byte(double position)
{
    position = CLAMP(position, -1, 1);
    return (uint8_t)(PAD_CENTRE + lround(position * (position < 0 ? PAD_CENTRE : PAD_CENTRE - 1)));
}

PadStick pad_stick_at(double x, double y)
{
    return (PadStick){axis_byte(x), axis_byte(-y)};
}

void pad_configure(Pad *pad, bool analog, G_GNUC_UNUSED uint32_t frame_vblanks)
{
    pad->force_analog = analog;
    memset(pad->samples, 0, sizeof pad->samples);
    memset(pad->rumble, 0, sizeof pad->rumble);
}

void pad_read(Pad *pad, uint32_t frame, PadSample samples[PAD_PORTS])
{
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        PadState state = pad->states[port];
        state.analog = state.analog || (pad->force_analog && state.kind == PAD_DUALSHOCK);
        pad_sample_add(&pad->samples[port], state);
        samples[port] = pad->samples[port];
        memset(pad->samples[port].changes, 0, sizeof pad->samples[port].changes);
    }
    if (pad->monitor != NULL) {
        monitor_input_read(pad->monitor, frame);
    }
}

void pad_set_rumble(Pad *pad, unsigned port, PadRumble rumble)
{
    pad->rumble[port] = rumble;
}
