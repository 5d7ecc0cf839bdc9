/* Turns what sound_import made back into samples, as the console will. */
#pragma once

#include <glib.h>

/* Each returns an array of int16_t. */

/* Plays a .vag to its end, and then its loop, if it has one, `repeats` times more. */
GArray *sound_decode_vag(GBytes *file, guint repeats);

/* Left and right in turn. */
GArray *sound_decode_xa(GBytes *track);
