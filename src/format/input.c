#include "format/input.h"

const char *const button_names[] = {
    "select", "l3", "r3", "start",    "up",     "right", "down",   "left", "l2",
    "r2",     "l1", "r1", "triangle", "circle", "cross", "square", NULL,
};

const char *const stick_names[] = {"none", "left", "right", NULL};
