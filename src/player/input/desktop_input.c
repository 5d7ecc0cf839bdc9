#include "player/input/desktop_input.h"

#include "device/desktop/pad.h"
#include "player/input/controls.h"

enum {
    /* Mouse movement within one game frame that pushes a stick all the way. */
    MOUSE_REACH = 24,
    RUMBLE_MILLISECONDS = 200,
    HAT_DIRECTIONS = 4,
};

/* How far an axis must move to press a button. */
static const double threshold = 0.5;

typedef struct Port {
    SDL_Joystick *joystick;
    SDL_GameController *controller; /* the same device, if SDL knows its layout */
    double *levels;                 /* from 0 to 1, for each binding */
    uint16_t tapped;
} Port;

struct DesktopInput {
    GArray *bindings;
    Port ports[PAD_PORTS];
    int mouse[2]; /* movement since the last frame */
};

static const ControlBinding *binding_at(const DesktopInput *input, guint index)
{
    return &g_array_index(input->bindings, ControlBinding, index);
}

static bool is_on_a_device(SourceKind kind)
{
    return kind >= SOURCE_CONTROLLER_BUTTON;
}

DesktopInput *desktop_input_new(GArray *bindings)
{
    DesktopInput *input = g_new0(DesktopInput, 1);
    input->bindings = g_array_ref(bindings);
    for (unsigned i = 0; i < PAD_PORTS; i++) {
        input->ports[i].levels = g_new0(double, bindings->len);
    }
    return input;
}

static void close_device(DesktopInput *input, Port *port)
{
    g_clear_pointer(&port->controller, SDL_GameControllerClose);
    g_clear_pointer(&port->joystick, SDL_JoystickClose);
    for (guint i = 0; i < input->bindings->len; i++) {
        if (is_on_a_device(binding_at(input, i)->source.kind)) {
            port->levels[i] = 0;
        }
    }
}

void desktop_input_free(DesktopInput *input)
{
    for (unsigned i = 0; i < PAD_PORTS; i++) {
        close_device(input, &input->ports[i]);
        g_free(input->ports[i].levels);
    }
    g_array_unref(input->bindings);
    g_free(input);
}

/* With a NULL joystick, finds a free port. */
static Port *port_with(DesktopInput *input, const SDL_Joystick *joystick)
{
    for (unsigned i = 0; i < PAD_PORTS; i++) {
        if (input->ports[i].joystick == joystick) {
            return &input->ports[i];
        }
    }
    return NULL;
}

static Port *port_of(DesktopInput *input, SDL_JoystickID device)
{
    const SDL_Joystick *joystick = SDL_JoystickFromInstanceID(device);
    return joystick != NULL ? port_with(input, joystick) : NULL;
}

/* Devices keep their ports; one that had none takes a port that has come free. */
static void assign_ports(DesktopInput *input)
{
    for (unsigned i = 0; i < PAD_PORTS; i++) {
        Port *port = &input->ports[i];
        if (port->joystick != NULL && !SDL_JoystickGetAttached(port->joystick)) {
            close_device(input, port);
        }
    }
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        Port *port = port_with(input, NULL);
        if (port != NULL && port_of(input, SDL_JoystickGetDeviceInstanceID(device)) == NULL) {
            port->joystick = SDL_JoystickOpen(device);
            port->controller = SDL_GameControllerOpen(device);
        }
    }
}

/* `device` is the port of the controller or joystick that moved. */
static ControlTarget move(DesktopInput *input, Port *device, ControlSource source, double value)
{
    ControlTarget command = TARGET_NONE;
    for (guint i = 0; i < input->bindings->len; i++) {
        const ControlBinding *binding = binding_at(input, i);
        if (binding->source.kind != source.kind || binding->source.code != source.code) {
            continue;
        }
        Port *port = device != NULL ? device : &input->ports[binding->port];
        double level = CLAMP(value * binding->sign, 0, 1);
        bool pressed = level > threshold && port->levels[i] <= threshold;
        port->levels[i] = level;
        if (pressed && binding->target < TARGET_LEFT_STICK) {
            port->tapped |= (uint16_t)(1U << binding->target);
        } else if (pressed && binding->target >= TARGET_PAUSE) {
            command = binding->target;
        }
    }
    return command;
}

/* SDL reports a controller twice: as itself, and as the joystick beneath it. */
static ControlTarget move_device(DesktopInput *input, SDL_JoystickID device, ControlSource source,
                                 double value)
{
    Port *port = port_of(input, device);
    bool as_controller = source.kind < SOURCE_JOYSTICK_BUTTON;
    return port != NULL && as_controller == (port->controller != NULL)
               ? move(input, port, source, value)
               : TARGET_NONE;
}

static ControlTarget move_hat(DesktopInput *input, const SDL_JoyHatEvent *event)
{
    ControlTarget command = TARGET_NONE;
    for (int bit = 0; bit < HAT_DIRECTIONS && event->hat == 0; bit++) {
        ControlTarget given =
            move_device(input, event->which, (ControlSource){SOURCE_JOYSTICK_HAT, bit},
                        event->value >> bit & 1);
        command = MIN(command, given);
    }
    return command;
}

/* A held key repeats the command to step, and no other. */
static ControlTarget move_key(DesktopInput *input, const SDL_KeyboardEvent *event)
{
    ControlSource source = {SOURCE_KEY, (int)event->keysym.scancode};
    for (guint i = 0; i < input->bindings->len && event->repeat; i++) {
        const ControlBinding *binding = binding_at(input, i);
        if (binding->target == TARGET_STEP && binding->source.kind == SOURCE_KEY &&
            binding->source.code == source.code) {
            return TARGET_STEP;
        }
    }
    return move(input, NULL, source, event->state);
}

ControlTarget desktop_input_handle(DesktopInput *input, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return move_key(input, &event->key);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return move(input, NULL, (ControlSource){SOURCE_MOUSE_BUTTON, event->button.button},
                    event->button.state);
    case SDL_MOUSEMOTION:
        input->mouse[0] += event->motion.xrel;
        input->mouse[1] += event->motion.yrel;
        return TARGET_NONE;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return move_device(input, event->cbutton.which,
                           (ControlSource){SOURCE_CONTROLLER_BUTTON, event->cbutton.button},
                           event->cbutton.state);
    case SDL_CONTROLLERAXISMOTION:
        return move_device(input, event->caxis.which,
                           (ControlSource){SOURCE_CONTROLLER_AXIS, event->caxis.axis},
                           event->caxis.value / (double)SDL_JOYSTICK_AXIS_MAX);
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYBUTTONUP:
        return move_device(input, event->jbutton.which,
                           (ControlSource){SOURCE_JOYSTICK_BUTTON, event->jbutton.button},
                           event->jbutton.state);
    case SDL_JOYAXISMOTION:
        return move_device(input, event->jaxis.which,
                           (ControlSource){SOURCE_JOYSTICK_AXIS, event->jaxis.axis},
                           event->jaxis.value / (double)SDL_JOYSTICK_AXIS_MAX);
    case SDL_JOYHATMOTION:
        return move_hat(input, &event->jhat);
    case SDL_JOYDEVICEADDED:
    case SDL_JOYDEVICEREMOVED:
        assign_ports(input);
        return TARGET_NONE;
    default:
        return TARGET_NONE;
    }
}

static PadStick stick_from(const double *directions)
{
    return pad_stick_at(directions[1] - directions[0], directions[3] - directions[2]);
}

static PadState read_port(DesktopInput *input, unsigned number)
{
    Port *port = &input->ports[number];
    bool present = port->joystick != NULL;
    double levels[TARGET_NONE + 1] = {0};
    for (guint i = 0; i < input->bindings->len; i++) {
        const ControlBinding *binding = binding_at(input, i);
        present |= binding->port == number;
        levels[binding->target] = MAX(levels[binding->target], port->levels[i]);
    }
    PadState pad = controls_pad_at_rest(present ? PAD_DUALSHOCK : PAD_NONE);
    pad.held = port->tapped;
    port->tapped = 0;
    for (unsigned button = 0; button < BUTTON_COUNT; button++) {
        pad.held |= (uint16_t)((levels[button] > threshold) << button);
    }
    pad.left = stick_from(&levels[TARGET_LEFT_STICK]);
    pad.right = stick_from(&levels[TARGET_RIGHT_STICK]);
    return pad;
}

void desktop_input_read(DesktopInput *input, PadState pads[PAD_PORTS])
{
    for (int axis = 0; axis < 2; axis++) {
        move(input, NULL, (ControlSource){SOURCE_MOUSE_MOTION, axis},
             input->mouse[axis] / (double)MOUSE_REACH);
        input->mouse[axis] = 0;
    }
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        pads[port] = read_port(input, port);
    }
}

void desktop_input_rumble(DesktopInput *input, unsigned port, PadRumble rumble)
{
    if (input->ports[port].joystick != NULL) {
        SDL_JoystickRumble(input->ports[port].joystick, (Uint16)(rumble.large * 0x101),
                           rumble.small ? UINT16_MAX : 0, RUMBLE_MILLISECONDS);
    }
}
