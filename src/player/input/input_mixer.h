/* Decides each game frame's controls, from an input file and from live input, and records them. */
#pragma once

#include "player/machine.h"

typedef struct InputMixer InputMixer;

/* `path` is an input file, or NULL. An event that `machine` cannot make is an error. */
InputMixer *input_mixer_new(const char *path, const Machine *machine, GError **error);
void input_mixer_free(InputMixer *mixer);

/* The frame of the file's last event; 0 if there is none. */
uint32_t input_mixer_last_frame(const InputMixer *mixer);

/* The file's controls for `frame`, with `live` added to them. Frames never go back. */
Controls input_mixer_controls(InputMixer *mixer, uint32_t frame, const PadState live[PAD_PORTS]);

/* Notes what `frame` was given. */
void input_mixer_record(InputMixer *mixer, uint32_t frame, const Controls *controls);
const char *input_mixer_recording(const InputMixer *mixer);
