/* What is plugged into a port, and what the hands on it are doing. */
#pragma once

#include <stdint.h>

enum { CONTROLLER_PORTS = 2, CONTROLLER_STICK_CENTRE = 0x80 };

typedef enum ControllerKind {
    CONTROLLER_NONE,
    CONTROLLER_DIGITAL,
    CONTROLLER_DUALSHOCK,
    CONTROLLER_DUAL_ANALOG,
    CONTROLLER_JOYSTICK,
    CONTROLLER_KIND_COUNT,
} ControllerKind;

/* In the order of the bits on the wire (psx-spx: Standard Controllers). */
typedef enum ControllerButton {
    CONTROLLER_SELECT,
    CONTROLLER_L3,
    CONTROLLER_R3,
    CONTROLLER_START,
    CONTROLLER_UP,
    CONTROLLER_RIGHT,
    CONTROLLER_DOWN,
    CONTROLLER_LEFT,
    CONTROLLER_L2,
    CONTROLLER_R2,
    CONTROLLER_L1,
    CONTROLLER_R1,
    CONTROLLER_TRIANGLE,
    CONTROLLER_CIRCLE,
    CONTROLLER_CROSS,
    CONTROLLER_SQUARE,
    CONTROLLER_BUTTON_COUNT,
} ControllerButton;

typedef enum ControllerStick {
    CONTROLLER_LEFT_STICK,
    CONTROLLER_RIGHT_STICK,
    CONTROLLER_STICK_COUNT,
} ControllerStick;

/* As on the wire: 0 is fully left or up. */
typedef struct StickPosition {
    uint8_t x, y;
} StickPosition;

typedef struct Controller {
    ControllerKind kind;
    uint16_t held; /* a set bit for each ControllerButton that is down */
    StickPosition sticks[CONTROLLER_STICK_COUNT];
} Controller;

/* The strength of each motor. */
typedef struct Rumble {
    uint16_t small, large;
} Rumble;

static inline Controller controller_at_rest(ControllerKind kind)
{
    StickPosition centre = {CONTROLLER_STICK_CENTRE, CONTROLLER_STICK_CENTRE};
    return (Controller){.kind = kind, .sticks = {centre, centre}};
}
