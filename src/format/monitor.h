/* What a running game tells the program that hosts it: its log, its errors and its figures.
 *
 * In Play Mode a record is a function call. On the console, records go into a mailbox in main RAM
 * that an emulator's host reads once per video frame. The host never writes to it, so a disc
 * behaves the same with nobody listening. */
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
} MonitorKind;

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
    uint32_t total_cycles, script_cycles, physics_cycles, render_cycles;
} MonitorFrame;

typedef struct MonitorShown {
    uint32_t late; /* vertical blanks */
    uint32_t width, height;
} MonitorShown;

typedef struct MonitorLoad {
    uint32_t milliseconds, bytes, seeks;
} MonitorLoad;

enum {
    MONITOR_ADDRESS = 0x100, /* in main RAM */
    MONITOR_RING_SIZE = 8192,
    MONITOR_RECORD_MAX = 1024,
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
    uint8_t ring[MONITOR_RING_SIZE];
} MonitorMailbox;
