/* Compiles a sound file: WAV, FLAC, Ogg, MP3, or anything else that libsndfile reads. */
#pragma once

#include "import/job.h"
#include "project/import_settings.h"

/* Returns a standard .vag file (import/sound/vag.h) or, for `streaming`, an array of XaSound
 * (format/adpcm.h) with nothing before or after it. Neither is ever empty. */
GBytes *sound_import(ImportJob *job, const SoundSettings *settings, GError **error);
