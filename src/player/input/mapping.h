/* What each key, button and axis of the desktop does. docs/running.md has the file's format. */
#pragma once

#include <glib.h>

#include "format/input.h"

typedef enum SourceKind {
    SOURCE_KEY,          /* an SDL_Scancode */
    SOURCE_MOUSE_BUTTON, /* an SDL_BUTTON_ number */
    SOURCE_MOUSE_MOTION, /* 0 for x, 1 for y */
    /* The rest belong to a device, which has a port of its own. */
    SOURCE_CONTROLLER_BUTTON, /* an SDL_GameControllerButton */
    SOURCE_CONTROLLER_AXIS,   /* an SDL_GameControllerAxis */
    SOURCE_JOYSTICK_BUTTON,
    SOURCE_JOYSTICK_AXIS,
    SOURCE_JOYSTICK_HAT, /* the number of an SDL_HAT_ bit */
} SourceKind;

typedef struct ControlSource {
    SourceKind kind;
    int code;
} ControlSource;

/* Each Button is a target too, below these. */
typedef enum ControlTarget {
    TARGET_LEFT_STICK = BUTTON_COUNT, /* left, right, down, up */
    TARGET_RIGHT_STICK = TARGET_LEFT_STICK + 4,
    /* Commands to the window. */
    TARGET_PAUSE = TARGET_RIGHT_STICK + 4,
    TARGET_STEP,
    TARGET_OVERLAY,
    TARGET_FULLSCREEN,
    TARGET_GRAB_MOUSE,
    TARGET_QUIT,
    TARGET_NONE,
} ControlTarget;

typedef struct ControlBinding {
    ControlSource source;
    int sign;      /* which half of an axis: 1 or -1 */
    unsigned port; /* for the keyboard and the mouse */
    ControlTarget target;
} ControlBinding;

/* An array of ControlBinding: the defaults, changed by the file at `path`. Without a path, that is
 * the user's own controls.txt if there is one. */
GArray *mapping_read(const char *path, GError **error);
