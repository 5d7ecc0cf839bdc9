/* What the files of the Game view share. */
#pragma once

#include "editor/easel.h"
#include "editor/mirror.h"
#include "player/frontend/game_thread.h"
#include "player/preview/painter.h"

typedef enum GamePhase {
    PHASE_STOPPED,
    PHASE_BUILDING,
    PHASE_RUNNING,
    PHASE_STOPPING,
} GamePhase;

typedef struct Graph Graph;
typedef struct Running Running;
typedef struct Simulator Simulator;

typedef struct GameView {
    Editor *editor;
    GtkWidget *easel;
    Mirror *mirror; /* which shows the scene through its camera while nothing runs */
    Painter *painter;
    Frame frame;

    GamePhase phase;
    bool on_console, from_start, paused, mouse_looks;
    bool came_from_scene, reload_failed, has_logged;
    guint builds; /* that have been asked for and have not come */
    GameThread *game_thread;
    char *fingerprint; /* of the build that is playing */
    Screen screen;
    FrameStats figures; /* the newest */
    gint64 status_due;
    GHashTable *held; /* the SDL_Scancodes that are down */
    Pixel pointer;
    CardFault fault;

    GtkLabel *status;
    GtkWidget *play, *pause, *fault_button;
    Graph *graph;
    Running *running;
    Simulator *simulator; /* while its window is open */
} GameView;

/* panel.c: brings the buttons and the bar up to date. */
void game_view_refresh(GameView *view);

/* control.c: the actions that start, pause and stop. */
void game_view_add_controls(GameView *view);

/* input.c */
void game_view_take_input(GameView *view);

/* graph.c: the console's frame times. It lasts as long as its widget. */
Graph *graph_new(void);
GtkWidget *graph_widget(const Graph *graph);
void graph_clear(Graph *graph);
void graph_add(Graph *graph, const GArray *figures);

/* running.c: the running objects, over the Hierarchy and the Inspector. */
Running *running_new(GameView *view);
void running_free(Running *running);
/* Takes `snapshot`; NULL when the game has ended. */
void running_show(Running *running, Snapshot *snapshot);

/* simulator.c */
void simulator_open(void *user); /* takes the GameView */
/* What is said of a fault in a word or two. */
const char *simulator_fault_name(CardFault fault);
/* `save` is the running game's; with NULL, the card's file is read. */
void simulator_show(Simulator *simulator, const GameThreadSave *save);
