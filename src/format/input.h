/* The controller's buttons, and a project's input settings as the manifest carries them. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "format/limits.h"

/* Bit numbers, in the order of the wire (psx-spx: Standard Controllers). */
typedef enum Button {
    BUTTON_SELECT,
    BUTTON_L3,
    BUTTON_R3,
    BUTTON_START,
    BUTTON_UP,
    BUTTON_RIGHT,
    BUTTON_DOWN,
    BUTTON_LEFT,
    BUTTON_L2,
    BUTTON_R2,
    BUTTON_L1,
    BUTTON_R1,
    BUTTON_TRIANGLE,
    BUTTON_CIRCLE,
    BUTTON_CROSS,
    BUTTON_SQUARE,
    BUTTON_COUNT,
} Button;

typedef enum Stick { STICK_NONE, STICK_LEFT, STICK_RIGHT } Stick;

/* In the order of their enums, each ending in NULL. */
extern const char *const button_names[BUTTON_COUNT + 1];
extern const char *const stick_names[STICK_RIGHT + 2];

enum {
    INPUT_ONE = 4096, /* a stick pushed all the way */
    INPUT_MAX_ACTIONS = 32,
};

/* The masks have a bit for each Button. */
typedef struct InputAction {
    char name[LIMIT_NAME + 1];
    uint16_t buttons;
    uint16_t left, right, down, up; /* buttons that push its axes */
    uint16_t stick;                 /* a Stick */
} InputAction;
_Static_assert(sizeof(InputAction) == 60, "disc layout");

typedef struct InputSettings {
    uint16_t dead_zone; /* a radius, of INPUT_ONE */
    uint8_t analog;     /* whether to switch a DualShock to analog mode and lock it there */
    uint8_t action_count;
    InputAction actions[INPUT_MAX_ACTIONS];
} InputSettings;
