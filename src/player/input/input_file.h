/* Input files: reading one as events, and recording one. docs/running.md has the format. */
#pragma once

#include <glib.h>

#include "player/input/controls.h"

typedef enum InputEventKind {
    EVENT_CONNECT,
    EVENT_DISCONNECT,
    EVENT_PRESS,
    EVENT_RELEASE,
    EVENT_LEFT_STICK,
    EVENT_RIGHT_STICK,
    EVENT_INSERT,
    EVENT_REMOVE,
} InputEventKind;

typedef struct InputEvent {
    uint32_t frame; /* the first that sees it */
    unsigned line;
    InputEventKind kind;
    unsigned port; /* or slot, from 0 */
    PadKind pad;
    Button button;
    PadStick stick;
} InputEvent;

/* An array of InputEvent, by frame and then by line. Pad 2 is connected when it is first used,
 * unless the file sees to that itself. */
GArray *input_file_read(const char *path, GError **error);

void input_file_apply(const InputEvent *event, Controls *controls);

/* Appends the lines that turn `before` into `after` at `frame`. */
void input_file_record(GString *text, uint32_t frame, const Controls *before,
                       const Controls *after);
