#include "engine/ui/ui.h"

#include "engine/game.h"

bool ui_load(Game *game)
{
    (void)game;
    return true;
}

void ui_update(Game *game)
{
    (void)game;
}

void ui_draw(Game *game, const View *view, DrawList *list)
{
    (void)game;
    (void)view;
    (void)list;
}
