/* Packs the clips of one scene into its file of sounds (format/sound.h), within the budget. */
#pragma once

#include <glib.h>

#include "format/reverb.h"

typedef struct SoundBankClip {
    const char *path; /* from the project's folder */
    GBytes *vag;      /* from sound_import */
} SoundBankClip;

typedef struct SoundBank {
    const char *scene;          /* the path that errors open with */
    const SoundBankClip *clips; /* each only once, in the order that SoundSource.clip counts */
    guint clip_count;
    Reverb reverb;
    double reverb_volume; /* 0 to 1 */
    guint budget;         /* bytes of sound RAM, at most SOUND_RAM_USABLE */
} SoundBank;

/* The bytes of sound RAM that the clips and the reverb take. */
guint64 sound_bank_bytes(const SoundBank *bank);

/* Returns the sealed file. */
GBytes *sound_bank_build(const SoundBank *bank, GError **error);
