#include "player/frontend/window.h"

#include <string.h>

#include "player/stdio_mute.h"
#include "project/error.h"

enum { FIRST_WIDTH = 960, FIRST_HEIGHT = 720 };

struct Window {
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    Frontend frontend;
    const char *title;
};

/* With no display, SDL falls back on drivers that show nothing. */
static bool has_display(void)
{
    const char *driver = SDL_GetCurrentVideoDriver();
    return driver != NULL && (g_getenv("SDL_VIDEODRIVER") != NULL ||
                              (strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0));
}

gboolean window_check_display(GError **error)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    return (SDL_Init(SDL_INIT_VIDEO) == 0 && has_display()) ||
           error_set(error, "there is no display to open a window on; add --headless and "
                            "--frames N to run without one, and --screenshot FILE to see it");
}

static gboolean start_sdl(Window *window, GError **error)
{
    SDL_SetHint(SDL_HINT_RENDER_SCALE_QUALITY, "nearest");
    if (!window_check_display(error)) {
        return FALSE;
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
    window->frontend.speaker = speaker_open();
    return TRUE;
}

Window *window_open(const char *controls, GError **error)
{
    g_autoptr(GArray) bindings = mapping_read(controls, error);
    if (bindings == NULL) {
        return NULL;
    }
    Window *window = g_new0(Window, 1);
    window->frontend.input = desktop_input_new(bindings);
    /* The system's libraries complain of each driver that SDL tries in vain. */
    stdio_mute_begin();
    gboolean started = start_sdl(window, error);
    stdio_mute_end();
    if (!started) {
        g_clear_pointer(&window, window_close);
    }
    return window;
}

void window_close(Window *window)
{
    desktop_input_free(window->frontend.input);
    g_clear_pointer(&window->frontend.speaker, speaker_close);
    g_clear_pointer(&window->renderer, SDL_DestroyRenderer);
    g_clear_pointer(&window->frame, SDL_DestroyWindow);
    SDL_Quit();
    g_free(window);
}

static void obey(Window *window, ControlTarget command, FrontendRequests *requests)
{
    if (command == TARGET_FULLSCREEN) {
        Uint32 flags = SDL_GetWindowFlags(window->frame);
        SDL_SetWindowFullscreen(window->frame, ~flags & SDL_WINDOW_FULLSCREEN_DESKTOP);
    } else if (command == TARGET_GRAB_MOUSE) {
        SDL_SetRelativeMouseMode(!SDL_GetRelativeMouseMode());
    }
    frontend_request(requests, command);
}

static void take_events(Window *window, FrontendRequests *requests)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) {
            requests->quit = true;
        } else if (event.type != SDL_MOUSEMOTION || SDL_GetRelativeMouseMode()) {
            obey(window, desktop_input_handle(window->frontend.input, &event), requests);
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

static void show(Window *window, const Screen *screen, const char *title)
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

static void update(void *user, Player *player, bool resting, FrontendRequests *requests)
{
    Window *window = user;
    g_autofree char *title = resting ? g_strdup_printf("%s - paused at frame %u", window->title,
                                                       player_status(player)->frame)
                                     : g_strdup(window->title);
    show(window, player_screen(player), title);
    take_events(window, requests);
}

const Frontend *window_frontend(Window *window, const char *title)
{
    window->title = title;
    window->frontend.update = update;
    window->frontend.user = window;
    return &window->frontend;
}
