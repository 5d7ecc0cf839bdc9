/* What a running game tells the program that hosts it: its log, its errors and its figures.
 *
 * In Play Mode a record is a function call. On the console, records go into a mailbox in main RAM
 * that an emulator's host reads once per video frame. The host writes only its wishes, and a disc
 * with nobody listening behaves as if there were none. */
#pragma once

#include <stdint.h>

typedef enum MonitorKind {
    MONITOR_LOG,     /* text for standard output; each line ends in '\n' */
    MONITOR_WARNING, /* text for standard error */
    MONITOR_ERROR,   /* text for standard error; the game goes on, but the run has failed */
    MONITOR_FATAL,   /* text for standard error; the game has stopped, with that on the screen */
    MONITOR_FRAME,   /* a MonitorFrame: this frame is built, and all its records are written */
    MONITOR_SHOWN,   /* a MonitorShown: this frame is on the screen from this vertical blank on */
    MONITOR_LOAD,    /* a MonitorLoad, followed by the scene's name */
    MONITOR_NAME,    /* the 32-bit `script` or `callee` of samples to come, followed by its name */
    MONITOR_SAMPLE,  /* a MonitorSample; these have their own ring, and no frame in their record */
} MonitorKind;

/* The parts of a frame that the CPU is timed in. */
typedef enum MonitorStage {
    STAGE_SCRIPT,
    STAGE_COLLECTOR, /* its step at the end of the frame */
    STAGE_PHYSICS,
    STAGE_ANIMATION,
    STAGE_EFFECTS,
    STAGE_UI,
    STAGE_AUDIO,
    STAGE_SAVE,
    STAGE_RENDER,
    STAGE_COUNT,
    STAGE_UNCOUNTED = STAGE_COUNT, /* waiting, loading, and the profiler's overlay */
} MonitorStage;

extern const char *const monitor_stage_names[STAGE_COUNT];

typedef enum MonitorWish {
    MONITOR_WISH_OVERLAY = 1, /* each change of it shows or hides the overlay */
    MONITOR_WISH_SAMPLES = 2, /* from boot on, and for good */
    /* Shifted left by a port's number: the emulator cannot empty it, so ignore its pad. */
    MONITOR_WISH_EMPTY_PORT = 4,
} MonitorWish;

/* Followed by `size` bytes, unpadded. Text longer than MONITOR_RECORD_MAX takes several records. */
typedef struct MonitorRecord {
    uint16_t kind;
    uint16_t size;
    /* The game frame that it belongs to. Loading a scene and its Start calls belong to the frame
     * that follows them. */
    uint32_t frame;
} MonitorRecord;
_Static_assert(sizeof(MonitorRecord) == 8, "shared with the host");

typedef struct MonitorFrame {
    uint32_t triangles_drawn, triangles_dropped;
    uint32_t lua_heap; /* bytes in use */
    uint32_t budget;   /* the cycles from one frame to the next, if it is on time */
    uint32_t cycles[STAGE_COUNT];
} MonitorFrame;

uint32_t monitor_busy_cycles(const MonitorFrame *frame);

typedef struct MonitorShown {
    uint32_t late;       /* vertical blanks */
    uint32_t gpu_cycles; /* how long it took to draw, in cycles of the CPU */
} MonitorShown;

/* What the CPU was doing at one moment. `script`, `callee` and `line` are a VmSample's. */
typedef struct MonitorSample {
    uint32_t address; /* of the instruction */
    uint32_t script, callee;
    uint16_t line;
    uint8_t stage;
    uint8_t frame; /* its low bits */
} MonitorSample;
_Static_assert(sizeof(MonitorSample) == 16, "shared with the host");

typedef struct MonitorLoad {
    uint32_t milliseconds, bytes, seeks;
} MonitorLoad;

enum {
    MONITOR_ADDRESS = 0x100, /* in main RAM */
    MONITOR_RING_SIZE = 8192,
    MONITOR_RECORD_MAX = 1024,
    MONITOR_SAMPLE_CYCLES = 32768,
    MONITOR_SAMPLES = 32, /* more than a video frame has */
};

/* The mailbox opens with this, each byte inverted, so that the mark appears nowhere else in RAM or
 * in a save state. */
#define MONITOR_MARK "Trigon's mailbox"

typedef struct MonitorMailbox {
    uint8_t mark[16];
    /* Bytes ever written; it only counts whole records. It grows by at most half the ring between
     * two vertical blanks, so a host that looks once per video frame misses nothing. */
    uint32_t written;
    /* The newest game frame that has read the pads: what the host sets now is for the next one. */
    uint32_t input_frame;
    uint32_t wishes;        /* MonitorWish bits */
    uint32_t samples_taken; /* ever */
    MonitorSample samples[MONITOR_SAMPLES];
    uint8_t ring[MONITOR_RING_SIZE];
} MonitorMailbox;
