/* A scene as it is being edited, made ready for the engine to draw.
 *
 * It need not be saved, fit the console or be free of errors: what is broken is shown in magenta or
 * left out, and budgets are not heeded. No script runs. Compiling may take long, and be done on any
 * thread; moving an object afterwards costs next to nothing. */
#pragma once

#include "format/scene.h"
#include "player/preview/eye.h"
#include "player/preview/stock.h"

enum { PREVIEW_NONE = -1, PREVIEW_MOST_PARTS = SCENE_NONE / 4 };

/* One object. They are numbered parents first, in the scene's order, with prefabs merged in. */
typedef struct PreviewPart {
    const void *components[COMPONENT_COUNT]; /* each one's source, or NULL */
    /* Its number among those that the scene lists. What a tile map adds has the map's. */
    int object;
    int parent;  /* or PREVIEW_NONE */
    int end;     /* the part after all that are below it */
    bool hidden; /* it, or something above it, is inactive */
    Transform transform;
    Pose pose;          /* in the world */
    const Model *model; /* what it draws, or NULL */
    Bounds bounds;      /* of that model */
} PreviewPart;

#define PREVIEW_BIT(component) (1U << (component))
#define PREVIEW_UI                                                                                 \
    (PREVIEW_BIT(COMPONENT_IMAGE) | PREVIEW_BIT(COMPONENT_PANEL) | PREVIEW_BIT(COMPONENT_BAR) |    \
     PREVIEW_BIT(COMPONENT_TEXT) | PREVIEW_BIT(COMPONENT_MENU))

typedef struct PreviewOptions {
    guint32 without; /* a bit for each Component to leave out of the picture */
    bool baked;      /* static objects get their baked light, which takes time */
    bool studio;     /* it gets lights and a neutral background, for an object that has no scene */
    bool as_played;  /* it keeps its levels of detail, parallax and poses */
} PreviewOptions;

typedef struct Preview {
    Stock *stock;
    PreviewPart *parts;
    int count;
    GArray *object_parts;  /* int: the part of each that the scene lists */
    bool textures_dropped; /* VRAM cannot hold them */

    /* For the painter. */
    Document *document;
    json_t *tile_objects;
    struct Game *game;
    GBytes *files[FILE_KIND_COUNT];
    guint serial; /* no other preview has it */
} Preview;

/* Takes `scene`, the JSON of a scene's file. It never fails. */
Preview *preview_new(Stock *stock, json_t *scene, PreviewOptions options);
void preview_free(Preview *preview);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Preview, preview_free)

void preview_move(Preview *preview, int part, const Transform *transform);
