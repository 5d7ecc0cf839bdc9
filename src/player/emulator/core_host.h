/* What a libretro core calls back: our answers to its questions, and the ends of its video, sound
 * and input. The callbacks carry no pointer, so a process has one host at a time. */
#pragma once

#include "device/pad.h"
#include "player/emulator/core_library.h"
#include "player/screen.h"

typedef struct CoreHost {
    char *folder; /* for the core's BIOS and its own files */
    GHashTable *options;
    enum retro_pixel_format format;
    /* The core's number for each kind of controller; RETRO_DEVICE_NONE for those that it lacks. */
    unsigned devices[PAD_KIND_COUNT];
    struct retro_disk_control_callback drive; /* zeros if the core has no lid */
    char *complaint;                          /* its latest warning or error */

    PadState pads[PAD_PORTS];
    PadRumble rumble[PAD_PORTS];
    Screen screen;
    GArray *sound; /* of int16_t */
} CoreHost;

/* Returns false if another host is attached. */
bool core_host_attach(CoreHost *host, const CoreLibrary *library);
void core_host_detach(CoreHost *host);
