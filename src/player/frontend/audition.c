#include "player/frontend/audition.h"

#include <math.h>
#include <stdlib.h>

#include "import/sound/resampler.h"
#include "import/sound/vag.h"
#include "player/frontend/speaker.h"
#include "player/machine.h"

enum {
    PIECE = MACHINE_SAMPLE_RATE / 100,
    /* Of a long track's stretch, only this many units are listened to for its peak. */
    MOST_UNITS_HEARD = 16,
};

/* Goes through a track's sectors, or a clip's blocks. */
typedef struct Decoder {
    const XaSound *sectors; /* NULL for a clip */
    Vag vag;
    size_t count, next;
    AdpcmHistory history[2];
    int16_t samples[2 * XA_SECTOR_FRAMES];
} Decoder;

struct Audition {
    GBytes *sound;
    Decoder decoder;
    size_t loop;
    float frames[2 * XA_SECTOR_FRAMES];
    size_t filled, taken;
    Resampler *resampler;

    Speaker *speaker;
    GThread *thread;
    gint stopping, ended;
    gint heard; /* pairs, since the start of the sound */
};

static void decoder_open(Decoder *decoder, GBytes *sound, gboolean streaming)
{
    gsize size = 0;
    *decoder = (Decoder){.sectors = streaming ? g_bytes_get_data(sound, &size) : NULL,
                         .vag = streaming ? (Vag){.rate = XA_RATE} : vag_read(sound)};
    decoder->count = streaming ? size / sizeof(XaSound) : decoder->vag.count;
}

static size_t frames_in_unit(const Decoder *decoder)
{
    return decoder->sectors != NULL ? XA_SECTOR_FRAMES : ADPCM_RUN;
}

/* Returns how many samples there are. */
static size_t decode(Decoder *decoder)
{
    if (decoder->sectors != NULL) {
        adpcm_decode_xa(&decoder->sectors[decoder->next++], decoder->history, decoder->samples);
        return 2 * XA_SECTOR_FRAMES;
    }
    adpcm_decode_block(&decoder->vag.blocks[decoder->next++], decoder->history, decoder->samples);
    return ADPCM_RUN;
}

static size_t supply(void *user, const float **frames, size_t wanted)
{
    Audition *audition = user;
    Decoder *decoder = &audition->decoder;
    if (audition->taken == audition->filled && decoder->next < decoder->count) {
        gboolean is_mono = decoder->sectors == NULL;
        gboolean repeats = is_mono && decoder->vag.blocks[decoder->next].flags & ADPCM_REPEAT;
        decode(decoder);
        audition->taken = 0;
        audition->filled = frames_in_unit(decoder);
        for (size_t i = 0; i < 2 * audition->filled; i++) {
            audition->frames[i] = (float)decoder->samples[i >> is_mono] / -(float)INT16_MIN;
        }
        decoder->next = repeats ? audition->loop : decoder->next;
    }
    size_t count = MIN(wanted, audition->filled - audition->taken);
    *frames = audition->frames + 2 * audition->taken;
    audition->taken += count;
    return count;
}

static double pairs_in(const Decoder *decoder, size_t units)
{
    return (double)(units * frames_in_unit(decoder)) * MACHINE_SAMPLE_RATE / decoder->vag.rate;
}

Audition *audition_new(GBytes *sound, gboolean streaming, double from)
{
    Audition *audition = g_new0(Audition, 1);
    Decoder *decoder = &audition->decoder;
    audition->sound = g_bytes_ref(sound);
    decoder_open(decoder, sound, streaming);
    decoder->next = MIN((size_t)(CLAMP(from, 0, 1) * (double)decoder->count), decoder->count - 1);
    audition->heard = (gint)pairs_in(decoder, decoder->next);
    for (size_t i = 0; i < decoder->vag.count; i++) {
        audition->loop = decoder->vag.blocks[i].flags & ADPCM_LOOP_START ? i : audition->loop;
    }
    audition->resampler =
        resampler_new(decoder->vag.rate, MACHINE_SAMPLE_RATE, 2, supply, audition);
    return audition;
}

void audition_free(Audition *audition)
{
    if (audition->thread != NULL) {
        g_atomic_int_set(&audition->stopping, TRUE);
        g_thread_join(audition->thread);
        g_clear_pointer(&audition->speaker, speaker_close);
    }
    resampler_free(audition->resampler);
    g_bytes_unref(audition->sound);
    g_free(audition);
}

size_t audition_read(Audition *audition, int16_t *samples, size_t pairs)
{
    const Decoder *decoder = &audition->decoder;
    size_t count = resampler_read(audition->resampler, samples, pairs);
    double length = pairs_in(decoder, decoder->count);
    double lead_in = pairs_in(decoder, audition->loop);
    double heard = g_atomic_int_get(&audition->heard) + (double)count;
    if (decoder->sectors == NULL && decoder->vag.blocks[decoder->count - 1].flags & ADPCM_REPEAT &&
        heard > length) {
        heard = lead_in + fmod(heard - lead_in, length - lead_in);
    }
    g_atomic_int_set(&audition->heard, (gint)MIN(heard, length));
    return count;
}

/* It goes on with silence for a while, so that the speaker's queue plays out. */
static void *feed(void *data)
{
    enum { TRAILING_PIECES = 20 };
    Audition *audition = data;
    gint64 due = g_get_monotonic_time();
    for (int silent = 0; silent < TRAILING_PIECES && !g_atomic_int_get(&audition->stopping);) {
        int16_t samples[2 * PIECE];
        silent += audition_read(audition, samples, PIECE) == 0;
        speaker_play(audition->speaker, samples, PIECE);
        due += (gint64)G_USEC_PER_SEC * PIECE / MACHINE_SAMPLE_RATE;
        gint64 early = due - g_get_monotonic_time();
        g_usleep((gulong)MAX(early, 0));
    }
    g_atomic_int_set(&audition->ended, TRUE);
    return NULL;
}

void audition_play(Audition *audition)
{
    audition->speaker = speaker_open();
    audition->thread = g_thread_new("audition", feed, audition);
}

double audition_place(Audition *audition)
{
    return g_atomic_int_get(&audition->ended)
               ? 2
               : g_atomic_int_get(&audition->heard) /
                     pairs_in(&audition->decoder, audition->decoder.count);
}

void audition_peaks(GBytes *sound, gboolean streaming, float *peaks, guint count)
{
    g_autofree Decoder *decoder = g_new(Decoder, 1);
    decoder_open(decoder, sound, streaming);
    int peak = 0;
    for (guint i = 0; i < count; i++) {
        size_t end = (decoder->count * (i + 1) + count - 1) / count;
        peak = decoder->next < end ? 0 : peak;
        if (streaming && end - decoder->next > MOST_UNITS_HEARD) {
            decoder->next = end - MOST_UNITS_HEARD;
            decoder->history[0] = decoder->history[1] = (AdpcmHistory){0};
        }
        while (decoder->next < end) {
            for (size_t at = decode(decoder); at-- > 0;) {
                peak = MAX(peak, abs(decoder->samples[at]));
            }
        }
        peaks[i] = (float)peak / -(float)INT16_MIN;
    }
}
