#include "player/frontend/speaker.h"

#include <SDL.h>

#include "player/machine.h"

enum {
    PAIR_SIZE = 2 * sizeof(int16_t),
    DEVICE_PAIRS = 512,
    /* The sound device's clock is not ours. Sound starts this far behind, so that it does not run
     * dry between frames, and what would make it lag by more than the limit is dropped. */
    SOUND_CUSHION = MACHINE_SAMPLE_RATE / 25 * PAIR_SIZE,
    SOUND_LIMIT = MACHINE_SAMPLE_RATE / 5 * PAIR_SIZE,
};

struct Speaker {
    SDL_AudioDeviceID device;
};

Speaker *speaker_open(void)
{
    const SDL_AudioSpec format = {
        .freq = MACHINE_SAMPLE_RATE,
        .format = AUDIO_S16SYS,
        .channels = 2,
        .samples = DEVICE_PAIRS,
    };
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0) {
        return NULL;
    }
    Speaker *speaker = g_new(Speaker, 1);
    speaker->device = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
    SDL_PauseAudioDevice(speaker->device, 0);
    if (speaker->device == 0) {
        g_clear_pointer(&speaker, speaker_close);
    }
    return speaker;
}

void speaker_close(Speaker *speaker)
{
    SDL_CloseAudioDevice(speaker->device);
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    g_free(speaker);
}

void speaker_play(Speaker *speaker, const int16_t *samples, size_t pairs)
{
    static const uint8_t silence[SOUND_CUSHION];
    Uint32 waiting = speaker != NULL ? SDL_GetQueuedAudioSize(speaker->device) : 0;
    if (speaker == NULL || waiting > SOUND_LIMIT) {
        return;
    }
    if (waiting == 0) {
        SDL_QueueAudio(speaker->device, silence, sizeof silence);
    }
    SDL_QueueAudio(speaker->device, samples, (Uint32)(pairs * PAIR_SIZE));
}
