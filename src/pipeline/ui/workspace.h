/* What the makers of the UI's components share while one scene is built. */
#pragma once

#include "format/ui.h"
#include "pipeline/components/maker.h"

typedef struct UiWorkspace {
    GHashTable *textures; /* from a Picture to the index of its first piece */
    GPtrArray *pieces;    /* Picture */
    GPtrArray *fonts;
} UiWorkspace;
