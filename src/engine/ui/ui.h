#pragma once

#include "engine/display.h"
#include "engine/render/view.h"

typedef struct Game Game;

/* Zeroed at boot; it lasts across scenes. */
typedef struct Ui {
    int unused;
} Ui;

/* After a scene has loaded, before its scripts run; and again after a live reload, which keeps the
 * objects and their state. Returns false if a record or the section is damaged. */
bool ui_load(Game *game);

/* Once a frame, after the scripts. */
void ui_update(Game *game);

void ui_draw(Game *game, const View *view, DrawList *list);
