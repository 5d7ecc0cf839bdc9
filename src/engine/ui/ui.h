/* All that is flat: sprites and tile maps over the 3D scene, the UI over those, and over all, what
 * scripts sketch for one frame. */
#pragma once

#include "engine/display.h"
#include "engine/ui/sketch.h"
#include "engine/world.h"

typedef struct Game Game;

typedef struct Ui {
    const UiSection *section;
    const Texture *textures;
    UiSlot *layers;  /* members, in the order of the last drawing */
    UiSlot *widgets; /* objects */
    int32_t width;   /* of the screen, in UI pixels */
    int32_t zoom;
    /* NULL but in the editor, which then calls layers_draw itself, to see them from there. */
    const Placement *onlooker;

    Sketch sketch;
    uint32_t reported_glyph; /* the last that was found missing */
    uint32_t reports;

    /* The way that the pads push, and the ticks until that counts again. */
    int32_t push[2];
    int32_t repeat_in;
} Ui;

/* Takes up a loaded scene. Returns false if a record or the section is damaged. */
bool ui_open(Ui *ui, const World *world, uint32_t screen_width);
void ui_draw_world(const Ui *ui, World *world, const Display *display, DrawList *list);

/* After a scene has loaded, before its scripts run; and again after a live reload, which keeps the
 * objects and their state. Fails as ui_open does. */
bool ui_load(Game *game);

/* Once a frame, after the scripts. */
void ui_update(Game *game);

void ui_draw(Game *game, DrawList *list);
