/* Finds what a mistyped name was meant to be. */
#pragma once

#include <glib.h>

typedef struct Nearest {
    const char *typed;
    const char *best; /* NULL while no name has been near enough */
    guint distance;
} Nearest;

void nearest_consider(Nearest *nearest, const char *name);

/* `did you mean "name"?`, or else `otherwise`. */
char *nearest_advice(const Nearest *nearest, const char *otherwise);
