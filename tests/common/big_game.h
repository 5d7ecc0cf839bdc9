/* Generated assets, and a game of any size that is made of them. */
#pragma once

#include <glib.h>

/* Each differs with `seed`. */
void big_game_picture(const char *project, const char *name, int side, guint32 seed);
void big_game_sound(const char *project, const char *name, double seconds, gboolean streaming,
                    guint32 seed);
/* Rolling, textured ground of `cells` by `cells` square metres. */
void big_game_ground(const char *project, const char *name, int cells, guint32 seed);

typedef struct BigGame {
    int scenes; /* each with BIG_GAME_ASSETS of its own */
    int tracks;
    int frames_each; /* before the next scene; the first follows the last */
} BigGame;

enum { BIG_GAME_ASSETS = 20 };

/* Each scene spawns objects, plays sounds and a track, and logs its name and the bytes of the Lua
 * heap as it ends. The first is Main, and the rest are Scene1 and on. */
void big_game_write(const char *project, BigGame game);
