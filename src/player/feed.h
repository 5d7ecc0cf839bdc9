/* Decides each game frame's controls, from an input file and from live hands, and records them. */
#pragma once

#include "player/machine.h"

typedef struct Feed Feed;

/* `path` is an input file, or NULL. An event that `machine` cannot make is an error. */
Feed *feed_new(const char *path, const Machine *machine, GError **error);
void feed_free(Feed *feed);

/* The frame of the file's last event; 0 if there is none. */
uint32_t feed_last_frame(const Feed *feed);

/* The file's controls for `frame`, with `live` added to them. Frames never go back. */
Controls feed_controls(Feed *feed, uint32_t frame, const PadState live[PAD_PORTS]);

/* Notes what `frame` was given. */
void feed_record(Feed *feed, uint32_t frame, const Controls *controls);
const char *feed_recording(const Feed *feed);
