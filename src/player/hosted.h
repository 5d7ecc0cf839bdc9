/* A game that runs on a thread of its own, with sound and controllers, for a program that has a
 * main loop and must never wait. It is Play Mode or the emulated console. All calls are for the
 * thread that started it. */
#pragma once

#include "player/hands.h"
#include "player/play.h"
#include "player/player.h"
#include "player/survey.h"

typedef struct HostedLine {
    MonitorKind kind; /* MONITOR_LOG, MONITOR_WARNING or MONITOR_ERROR */
    char *text;       /* valid UTF-8, without its newline */
} HostedLine;

/* The card in slot 1, and the entries that the game holds in memory. */
typedef struct HostedSave {
    bool present;
    CardImage card;
    SaveDocument entries;
} HostedSave;

/* All that has happened since the last. */
typedef struct HostedNews {
    Screen screen;   /* empty if it has not changed */
    GArray *lines;   /* HostedLine */
    GArray *figures; /* FrameFigures */
    PlayerStatus status;
    bool paused, mouse_looks;
    bool ended; /* this is the last, and the cards are saved */
    /* In Play Mode, a few times a second; else NULL. The listener may take either. */
    Survey *survey;
    HostedSave *save;
} HostedNews;

typedef struct HostedSetup {
    const char *folder; /* the project's, whose cards it uses */
    Disc *disc;         /* for Play Mode, or... */
    const char *cue;    /* ...for the emulated console */
    const char *scene;  /* as in PlaySetup */
    CardFault fault;
    /* Called from the default main context. It may free the run. */
    void (*listener)(void *user, HostedNews *news);
    void *user;
} HostedSetup;

typedef struct Hosted Hosted;

/* A run that cannot start says why in a line, and ends. */
Hosted *hosted_start(const HostedSetup *setup);

/* Ends the run, and waits for that: for a frame at most. There is no more news. */
void hosted_free(Hosted *hosted);

/* One of the Targets that are commands. */
void hosted_command(Hosted *hosted, Target command);

/* An event of the keyboard or the mouse, for the mapping. */
void hosted_send(Hosted *hosted, const SDL_Event *event);

/* These are for Play Mode. */
void hosted_reload(Hosted *hosted, Disc *disc);
void hosted_set_fault(Hosted *hosted, CardFault fault);
void hosted_watch(Hosted *hosted, int32_t object);

/* Has the next news bring a survey and the save, even while it is paused. */
void hosted_ask_again(Hosted *hosted);
