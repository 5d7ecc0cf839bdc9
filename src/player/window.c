#include "player/window.h"

#include <string.h>

#include "player/machine.h"
#include "player/quiet.h"
#include "project/error.h"

enum {
    FIRST_WIDTH = 960,
    FIRST_HEIGHT = 720,
    PAIR_SIZE = 2 * sizeof(int16_t),
    DEVICE_PAIRS = 512,
    /* The sound device's clock is not ours. Sound starts this far behind, so that it does not run
     * dry between frames, and what would make it lag by more than the limit is dropped. */
    SOUND_CUSHION = MACHINE_SAMPLE_RATE / 25 * PAIR_SIZE,
    SOUND_LIMIT = MACHINE_SAMPLE_RATE / 5 * PAIR_SIZE,
};

struct Window {
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    SDL_AudioDeviceID speaker;
    Hands *hands;
};

/* With no display, SDL falls back on drivers that show nothing. */
static bool has_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver != NULL && (g_getenv("SDL_VIDEODRIVER") != NULL ||
                              (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0));
}

static gboolean start_sdl(Window *window, GError **error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "nearest");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || !has_display()) {
        return error_set(error, "there is no display to open a window on; add --headless and "
                                "--frames N to run without one, and --screenshot FILE to see it");
    }
    window->frame =
        SDL_CreateWindow("Trigon", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, FIRST_WIDTH,
                         FIRST_HEIGHT, SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE);
    window->renderer = window->frame != NULL ? SDL_CreateRenderer(window->frame, -1, 0) : NULL;
    if (window->renderer == NULL) {
        return error_set(error, "cannot open a window (%s); add --headless to run without one",
                         SDL_GetError());
    }
    /* Otherwise a held key may open the system's menu of accents. */
    SDL_StopTextInput();
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    SDL_AudioSpec format = {
        .freq = MACHINE_SAMPLE_RATE,
        .format = AUDIO_S16SYS,
        .channels = 2,
        .samples = DEVICE_PAIRS,
    };
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        window->speaker = SDL_OpenAudioDevice(NULL, 0, &format, NULL, 0);
        SDL_PauseAudioDevice(window->speaker, 0);
    }
    return TRUE;
}

Window *window_open(const char *controls, GError **error)
{
    g_autoptr(GArray) bindings = mapping_read(controls, error);
    if (bindings == NULL) {
        return NULL;
    }
    Window *window = g_new0(Window, 1);
    window->hands = hands_new(bindings);
    /* The system's libraries complain of each driver that SDL tries in vain. */
    quiet_begin();
    gboolean started = start_sdl(window, error);
    quiet_end();
    if (!started) {
        g_clear_pointer(&window, window_close);
    }
    return window;
}

void window_close(Window *window)
{
    hands_free(window->hands);
    g_clear_pointer(&window->renderer, SDL_DestroyRenderer);
    g_clear_pointer(&window->frame, SDL_DestroyWindow);
    SDL_Quit();
    g_free(window);
}

static void obey(Window *window, Target command, WindowWishes *wishes)
{
    switch (command) {
    case TARGET_PAUSE:
        wishes->paused = !wishes->paused;
        wishes->steps = 0;
        break;
    case TARGET_STEP:
        wishes->steps += wishes->paused;
        wishes->paused = true;
        break;
    case TARGET_OVERLAY:
        wishes->toggle_overlay = !wishes->toggle_overlay;
        break;
    case TARGET_FULLSCREEN: {
        Uint32 flags = SDL_GetWindowFlags(window->frame);
        SDL_SetWindowFullscreen(window->frame, ~flags & SDL_WINDOW_FULLSCREEN_DESKTOP);
        break;
    }
    case TARGET_GRAB_MOUSE:
        SDL_SetRelativeMouseMode(!SDL_GetRelativeMouseMode());
        break;
    case TARGET_QUIT:
        wishes->quit = true;
        break;
    default:
        break;
    }
}

void window_poll(Window *window, WindowWishes *wishes)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            wishes->quit = true;
        } else if (event.type != SDL_MOUSEMOTION || SDL_GetRelativeMouseMode()) {
            obey(window, hands_handle(window->hands, &event), wishes);
        }
    }
}

static void upload(Window *window, const Screen *screen)
{
    int width = 0;
    int height = 0;
    SDL_QueryTexture(window->texture, NULL, NULL, &width, &height);
    if (width != (int)screen->width || height != (int)screen->height) {
        g_clear_pointer(&window->texture, SDL_DestroyTexture);
        window->texture =
            SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_BGR555, SDL_TEXTUREACCESS_STREAMING,
                              (int)screen->width, (int)screen->height);
    }
    SDL_UpdateTexture(window->texture, NULL, screen->pixels,
                      (int)(screen->width * sizeof *screen->pixels));
}

void window_show(Window *window, const Screen *screen, const char *title)
{
    SDL_ShowWindow(window->frame);
    SDL_RenderClear(window->renderer);
    if (screen->pixels != NULL) {
        int width = 0;
        int height = 0;
        SDL_GetRendererOutputSize(window->renderer, &width, &height);
        int unit = MIN(width / 4, height / 3);
        SDL_Rect place = {(width - 4 * unit) / 2, (height - 3 * unit) / 2, 4 * unit, 3 * unit};
        upload(window, screen);
        SDL_RenderCopy(window->renderer, window->texture, NULL, &place);
    }
    SDL_RenderPresent(window->renderer);
    SDL_SetWindowTitle(window->frame, title);
}

void window_play(Window *window, const int16_t *samples, size_t pairs)
{
    static const uint8_t silence[SOUND_CUSHION];
    Uint32 waiting = SDL_GetQueuedAudioSize(window->speaker);
    if (window->speaker == 0 || waiting > SOUND_LIMIT) {
        return;
    }
    if (waiting == 0) {
        SDL_QueueAudio(window->speaker, silence, sizeof silence);
    }
    SDL_QueueAudio(window->speaker, samples, (Uint32)(pairs * PAIR_SIZE));
}

Hands *window_hands(Window *window)
{
    return window->hands;
}
