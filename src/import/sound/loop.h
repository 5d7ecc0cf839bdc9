/* Makes a loop of any length fit the SPU, which loops only whole blocks. */
#pragma once

#include "import/sound/reader.h"

/* Returns a .vag that plays mono `samples` up to the end of `loop`, and then repeats that. Its rate
 * is `rate`, or as much higher as keeps the pitch of a loop stretched to whole blocks. */
GBytes *loop_encode(const float *samples, int samples_rate, SoundSpan loop, int rate);
