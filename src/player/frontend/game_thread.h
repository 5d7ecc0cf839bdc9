/* A game that runs on a thread of its own, with sound and controllers, for a program that has a
 * main loop and must never wait. It is Play Mode or the emulated console. All calls are for the
 * thread that started it. */
#pragma once

#include "player/input/desktop_input.h"
#include "player/play/play.h"
#include "player/play/snapshot.h"
#include "player/player.h"

typedef struct GameThreadLine {
    MonitorKind kind; /* MONITOR_LOG, MONITOR_WARNING or MONITOR_ERROR */
    char *text;       /* valid UTF-8, without its newline */
} GameThreadLine;

/* The card in slot 1, and the entries that the game holds in memory. */
typedef struct GameThreadSave {
    bool present;
    CardImage card;
    SaveDocument entries;
} GameThreadSave;

/* All that has happened since the last. */
typedef struct GameThreadNews {
    Screen screen;   /* empty if it has not changed */
    GArray *lines;   /* GameThreadLine */
    GArray *figures; /* FrameStats */
    PlayerStatus status;
    bool paused, mouse_looks;
    bool ended; /* this is the last, and the cards are saved */
    /* In Play Mode, a few times a second; else NULL. The listener may take either. */
    Snapshot *snapshot;
    GameThreadSave *save;
} GameThreadNews;

typedef struct GameThreadSetup {
    const char *folder; /* the project's, whose cards it uses */
    Disc *disc;         /* for Play Mode, or... */
    const char *cue;    /* ...for the emulated console */
    const char *scene;  /* as in PlaySetup */
    CardFault fault;
    /* Called from the default main context. It may free the run. */
    void (*listener)(void *user, GameThreadNews *news);
    void *user;
} GameThreadSetup;

typedef struct GameThread GameThread;

/* A run that cannot start says why in a line, and ends. */
GameThread *game_thread_start(const GameThreadSetup *setup);

/* Ends the run, and waits for that: for a frame at most. There is no more news. */
void game_thread_free(GameThread *game_thread);

/* One of the ControlTargets that are commands. */
void game_thread_command(GameThread *game_thread, ControlTarget command);

/* An event of the keyboard or the mouse, for the mapping. */
void game_thread_send(GameThread *game_thread, const SDL_Event *event);

/* These are for Play Mode. */
void game_thread_reload(GameThread *game_thread, Disc *disc);
void game_thread_set_fault(GameThread *game_thread, CardFault fault);
void game_thread_watch(GameThread *game_thread, int32_t object);

/* Has the next news bring a snapshot and the save, even while it is paused. */
void game_thread_ask_again(GameThread *game_thread);
