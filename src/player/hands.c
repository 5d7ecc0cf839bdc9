#include "player/hands.h"

#include "device/desktop/pad.h"
#include "player/controls.h"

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

struct Hands {
    GArray *bindings;
    Port ports[PAD_PORTS];
    int mouse[2]; /* movement since the last frame */
};

static const Binding *binding_at(const Hands *hands, guint index)
{
    return &g_array_index(hands->bindings, Binding, index);
}

static bool is_on_a_device(SourceKind kind)
{
    return kind >= SOURCE_CONTROLLER_BUTTON;
}

Hands *hands_new(GArray *bindings)
{
    Hands *hands = g_new0(Hands, 1);
    hands->bindings = g_array_ref(bindings);
    for (unsigned i = 0; i < PAD_PORTS; i++) {
        hands->ports[i].levels = g_new0(double, bindings->len);
    }
    return hands;
}

static void close_device(Hands *hands, Port *port)
{
    g_clear_pointer(&port->controller, SDL_GameControllerClose);
    g_clear_pointer(&port->joystick, SDL_JoystickClose);
    for (guint i = 0; i < hands->bindings->len; i++) {
        if (is_on_a_device(binding_at(hands, i)->source.kind)) {
            port->levels[i] = 0;
        }
    }
}

void hands_free(Hands *hands)
{
    for (unsigned i = 0; i < PAD_PORTS; i++) {
        close_device(hands, &hands->ports[i]);
        g_free(hands->ports[i].levels);
    }
    g_array_unref(hands->bindings);
    g_free(hands);
}

/* With a NULL joystick, finds a free port. */
static Port *port_with(Hands *hands, const SDL_Joystick *joystick)
{
    for (unsigned i = 0; i < PAD_PORTS; i++) {
        if (hands->ports[i].joystick == joystick) {
            return &hands->ports[i];
        }
    }
    return NULL;
}

static Port *port_of(Hands *hands, SDL_JoystickID device)
{
    const SDL_Joystick *joystick = SDL_JoystickFromInstanceID(device);
    return joystick != NULL ? port_with(hands, joystick) : NULL;
}

/* Devices keep their ports; one that had none takes a port that has come free. */
static void assign_ports(Hands *hands)
{
    for (unsigned i = 0; i < PAD_PORTS; i++) {
        Port *port = &hands->ports[i];
        if (port->joystick != NULL && !SDL_JoystickGetAttached(port->joystick)) {
            close_device(hands, port);
        }
    }
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        Port *port = port_with(hands, NULL);
        if (port != NULL && port_of(hands, SDL_JoystickGetDeviceInstanceID(device)) == NULL) {
            port->joystick = SDL_JoystickOpen(device);
            port->controller = SDL_GameControllerOpen(device);
        }
    }
}

/* `device` is the port of the controller or joystick that moved. */
static Target move(Hands *hands, Port *device, Source source, double value)
{
    Target command = TARGET_NONE;
    for (guint i = 0; i < hands->bindings->len; i++) {
        const Binding *binding = binding_at(hands, i);
        if (binding->source.kind != source.kind || binding->source.code != source.code) {
            continue;
        }
        Port *port = device != NULL ? device : &hands->ports[binding->port];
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
static Target move_device(Hands *hands, SDL_JoystickID device, Source source, double value)
{
    Port *port = port_of(hands, device);
    bool as_controller = source.kind < SOURCE_JOYSTICK_BUTTON;
    return port != NULL && as_controller == (port->controller != NULL)
               ? move(hands, port, source, value)
               : TARGET_NONE;
}

static Target move_hat(Hands *hands, const SDL_JoyHatEvent *event)
{
    Target command = TARGET_NONE;
    for (int bit = 0; bit < HAT_DIRECTIONS && event->hat == 0; bit++) {
        Target given = move_device(hands, event->which, (Source){SOURCE_JOYSTICK_HAT, bit},
                                   event->value >> bit & 1);
        command = MIN(command, given);
    }
    return command;
}

/* A held key repeats the command to step, and no other. */
static Target move_key(Hands *hands, const SDL_KeyboardEvent *event)
{
    Source source = {SOURCE_KEY, (int)event->keysym.scancode};
    for (guint i = 0; i < hands->bindings->len && event->repeat; i++) {
        const Binding *binding = binding_at(hands, i);
        if (binding->target == TARGET_STEP && binding->source.kind == SOURCE_KEY &&
            binding->source.code == source.code) {
            return TARGET_STEP;
        }
    }
    return move(hands, NULL, source, event->state);
}

Target hands_handle(Hands *hands, const SDL_Event *event)
{
    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        return move_key(hands, &event->key);
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        return move(hands, NULL, (Source){SOURCE_MOUSE_BUTTON, event->button.button},
                    event->button.state);
    case SDL_MOUSEMOTION:
        hands->mouse[0] += event->motion.xrel;
        hands->mouse[1] += event->motion.yrel;
        return TARGET_NONE;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        return move_device(hands, event->cbutton.which,
                           (Source){SOURCE_CONTROLLER_BUTTON, event->cbutton.button},
                           event->cbutton.state);
    case SDL_CONTROLLERAXISMOTION:
        return move_device(hands, event->caxis.which,
                           (Source){SOURCE_CONTROLLER_AXIS, event->caxis.axis},
                           event->caxis.value / (double)SDL_JOYSTICK_AXIS_MAX);
    case SDL_JOYBUTTONDOWN:
    case SDL_JOYBUTTONUP:
        return move_device(hands, event->jbutton.which,
                           (Source){SOURCE_JOYSTICK_BUTTON, event->jbutton.button},
                           event->jbutton.state);
    case SDL_JOYAXISMOTION:
        return move_device(hands, event->jaxis.which,
                           (Source){SOURCE_JOYSTICK_AXIS, event->jaxis.axis},
                           event->jaxis.value / (double)SDL_JOYSTICK_AXIS_MAX);
    case SDL_JOYHATMOTION:
        return move_hat(hands, &event->jhat);
    case SDL_JOYDEVICEADDED:
    case SDL_JOYDEVICEREMOVED:
        assign_ports(hands);
        return TARGET_NONE;
    default:
        return TARGET_NONE;
    }
}

static PadStick stick_from(const double *directions)
{
    return pad_stick_at(directions[1] - directions[0], directions[3] - directions[2]);
}

static PadState read_port(Hands *hands, unsigned number)
{
    Port *port = &hands->ports[number];
    bool present = port->joystick != NULL;
    double levels[TARGET_NONE + 1] = {0};
    for (guint i = 0; i < hands->bindings->len; i++) {
        const Binding *binding = binding_at(hands, i);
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

void hands_read(Hands *hands, PadState pads[PAD_PORTS])
{
    for (int axis = 0; axis < 2; axis++) {
        move(hands, NULL, (Source){SOURCE_MOUSE_MOTION, axis},
             hands->mouse[axis] / (double)MOUSE_REACH);
        hands->mouse[axis] = 0;
    }
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        pads[port] = read_port(hands, port);
    }
}

void hands_rumble(Hands *hands, unsigned port, PadRumble rumble)
{
    if (hands->ports[port].joystick != NULL) {
        SDL_JoystickRumble(hands->ports[port].joystick, (Uint16)(rumble.large * 0x101),
                           rumble.small ? UINT16_MAX : 0, RUMBLE_MILLISECONDS);
    }
}
