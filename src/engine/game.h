/* A running game: it boots from the disc in the drive, loads scenes and plays them, one frame for
 * each call of game_step. The console and Play Mode differ only in the devices that they pass. */
#pragma once

#include "engine/animation/animation.h"
#include "engine/audio.h"
#include "engine/catalog.h"
#include "engine/display.h"
#include "engine/input.h"
#include "engine/loader.h"
#include "engine/lua/persistent.h"
#include "engine/lua/scripts.h"
#include "engine/music.h"
#include "engine/notice.h"
#include "engine/physics/physics.h"
#include "engine/profiler.h"
#include "engine/save.h"
#include "engine/ui/ui.h"
#include "engine/visuals/visuals.h"
#include "engine/world.h"
#include "format/monitor.h"
#include "vm/vm.h"

enum { GAME_MEMORY_SIZE = LIMIT_GAME_MEMORY * VM_MEMORY_SCALE, GAME_MESSAGE_SIZE = 256 };

typedef enum GameState {
    GAME_BOOTING, /* reading the manifest and the directories */
    GAME_LOADING,
    GAME_PLAYING,
    GAME_STOPPED, /* for good, with `message` on the screen */
} GameState;

/* What a load began with: for its figures, and for live reload. */
typedef struct GameLoad {
    uint32_t vblanks, sectors, seeks;
    uint32_t steps;
    bool trouble_reported;
    bool picture_asked; /* for the loading screen, since the manifest was read */
    /* A live reload keeps the objects, and calls this in place of scripts_open, if the scene's file
     * still has the checksum. Only game_reload names it, so the console goes without its code. */
    void (*reload)(Game *game);
    uint32_t checksum;
} GameLoad;

typedef struct Game {
    const Devices *devices;
    GameState state;
    uint32_t frame; /* the one being run, or else the next; the first is 1 */
    char message[GAME_MESSAGE_SIZE];

    union {
        Catalog catalog;
        ManifestGame settings; /* a short way to those that the catalog opens with */
    };
    uint32_t settings_checksum; /* of those that were applied last */
    char scene[LIMIT_NAME + 1]; /* the one that is playing or loading */
    int32_t next_scene;         /* in the manifest, once a script has asked for it; else -1 */
    GameLoad load;
    bool overflow_reported;

    uint8_t *memory;
    uint32_t *packets[2];
    void *lua_heap, *loading_picture;
    Arena scene_arena; /* as it is while no scene is loaded */
    Arena arena;

    Loader loader;
    Display display;
    Notice notice;
    Profiler profiler;
    World world;
    Scripts scripts;
    Persistent persistent;
    Physics physics;
    Fade fade;
    Ui ui;
    Audio audio;
    Music music;
    Input input;
    Save save;
} Game;
_Static_assert(offsetof(Catalog, manifest.game) == 0, "Game.settings");

/* Borrows `devices`, and GAME_MEMORY_SIZE bytes aligned to 8. There is nothing to free. */
void game_init(Game *game, const Devices *devices, void *memory);

/* Runs one game frame, or one frame of the loading screen or of a message. */
void game_step(Game *game);

/* Call between steps, after the disc has been swapped for a newer build. The scene is read again
 * with the next step. Changed models, pictures, sounds and scripts are swapped in under the running
 * objects; a scene whose own objects have changed starts afresh. */
void game_reload(Game *game);

/* Sends a line of text to the host, as one of the MonitorKinds that are text. */
void game_report(Game *game, MonitorKind kind, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Vertical blanks in a second of game time, which is a little longer than a real one. */
int32_t game_vblank_rate(const Game *game);

/* Of one game frame, in units of which a second has `rate`, rounded down. */
int32_t game_frame_length(const Game *game, int32_t rate);

/* Lets one vertical blank pass, for a script call that blocks. */
void game_wait(Game *game);
