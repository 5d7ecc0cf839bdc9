/* The seam between the engine and a machine. Each device has a small header here and two
 * implementations: registers in ps1/, software in desktop/. The console has one of each, so its
 * drivers ignore the handles. */
#pragma once

typedef struct Card Card;
typedef struct Cd Cd;
typedef struct Clock Clock;
typedef struct Gpu Gpu;
typedef struct Gte Gte;
typedef struct Monitor Monitor;
typedef struct Pad Pad;
typedef struct Spu Spu;

typedef struct Devices {
    Card *card;
    Cd *cd;
    Clock *clock;
    Gpu *gpu;
    Gte *gte;
    Monitor *monitor;
    Pad *pad;
    Spu *spu;
} Devices;
