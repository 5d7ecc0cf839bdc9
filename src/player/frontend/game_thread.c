#include "player/frontend/game_thread.h"

#include <string.h>

#include "player/emulator/emulator.h"
#include "player/loop.h"
#include "player/stdio_mute.h"

enum { SNAPSHOT_INTERVAL = G_USEC_PER_SEC / 8, TEXT_KINDS = MONITOR_ERROR + 1 };

#define LOCK_TO_END_OF_BLOCK(game_thread)                                                          \
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&(game_thread)->lock)

/* What the main thread has asked for since the game's last looked. */
typedef struct Orders {
    GArray *events; /* SDL_Event; a command is an SDL_USEREVENT */
    Disc *disc;
    bool fault_changed, snapshot_wanted;
    CardFault fault;
    int32_t watched;
} Orders;

struct GameThread {
    GameThreadSetup setup;
    char *folder, *cue, *scene;
    GThread *thread;
    GSource *bell;

    GMutex lock; /* guards these two */
    Orders orders;
    GameThreadNews *news;

    /* The game's thread's. */
    Frontend frontend;
    Machine *play; /* NULL on the console */
    Disc *lent;
    GString *unfinished[TEXT_KINDS];
    bool mouse_looks, was_resting;
    int32_t watched;
    gint64 snapshot_due;
};

static void clear_line(void *line)
{
    g_free(((GameThreadLine *)line)->text);
}

static GameThreadNews *news_new(void)
{
    GameThreadNews *news = g_new0(GameThreadNews, 1);
    news->lines = g_array_new(FALSE, FALSE, sizeof(GameThreadLine));
    g_array_set_clear_func(news->lines, clear_line);
    news->figures = g_array_new(FALSE, FALSE, sizeof(FrameStats));
    return news;
}

static void news_free(GameThreadNews *news)
{
    screen_clear(&news->screen);
    g_array_unref(news->lines);
    g_array_unref(news->figures);
    g_clear_pointer(&news->snapshot, snapshot_free);
    g_free(news->save);
    g_free(news);
}

static void on_text(void *user, MonitorKind kind, const char *text, size_t size)
{
    GameThread *game_thread = user;
    kind = MIN(kind, MONITOR_ERROR);
    LOCK_TO_END_OF_BLOCK(game_thread);
    GString *rest = g_string_append_len(game_thread->unfinished[kind], text, (gssize)size);
    for (const char *end; (end = memchr(rest->str, '\n', rest->len)) != NULL;) {
        GameThreadLine line = {kind, g_utf8_make_valid(rest->str, end - rest->str)};
        g_array_append_val(game_thread->news->lines, line);
        g_string_erase(rest, 0, end + 1 - rest->str);
    }
}

static void on_frame(void *user, const FrameStats *figures)
{
    GameThread *game_thread = user;
    LOCK_TO_END_OF_BLOCK(game_thread);
    g_array_append_vals(game_thread->news->figures, figures, 1);
}

static Disc *newer_disc(void *user)
{
    GameThread *game_thread = user;
    LOCK_TO_END_OF_BLOCK(game_thread);
    g_clear_pointer(&game_thread->lent, disc_unref);
    return game_thread->lent = g_steal_pointer(&game_thread->orders.disc);
}

static void take_event(GameThread *game_thread, const SDL_Event *event, FrontendRequests *requests)
{
    if (event->type != SDL_MOUSEMOTION || game_thread->mouse_looks) {
        ControlTarget command = event->type == SDL_USEREVENT
                                    ? (ControlTarget)event->user.code
                                    : desktop_input_handle(game_thread->frontend.input, event);
        game_thread->mouse_looks ^= command == TARGET_GRAB_MOUSE;
        frontend_request(requests, command);
    }
}

static void take_orders(GameThread *game_thread, FrontendRequests *requests)
{
    Orders *orders = &game_thread->orders;
    for (guint i = 0; i < orders->events->len; i++) {
        take_event(game_thread, &g_array_index(orders->events, SDL_Event, i), requests);
    }
    g_array_set_size(orders->events, 0);
    if (orders->fault_changed && game_thread->play != NULL) {
        play_set_fault(game_thread->play, orders->fault);
    }
    if (orders->fault_changed || orders->snapshot_wanted) {
        game_thread->snapshot_due = 0;
    }
    orders->fault_changed = orders->snapshot_wanted = false;
    game_thread->watched = orders->watched;
}

static void look_at_game(GameThread *game_thread, Game *game)
{
    GameThreadNews *news = game_thread->news;
    g_clear_pointer(&news->snapshot, snapshot_free);
    news->snapshot = snapshot_take(game, game_thread->watched);
    const CardImage *card = play_card(game_thread->play);
    news->save = g_renew(GameThreadSave, news->save, 1);
    news->save->present = card != NULL;
    news->save->entries = game->save.document;
    if (card != NULL) {
        news->save->card = *card;
    }
}

static void update(void *user, Player *player, bool resting, FrontendRequests *requests)
{
    GameThread *game_thread = user;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        take_event(game_thread, &event, requests);
    }
    const Screen *screen = player_screen(player);
    LOCK_TO_END_OF_BLOCK(game_thread);
    take_orders(game_thread, requests);
    GameThreadNews *news = game_thread->news;
    news->status = *player_status(player);
    news->paused = requests->paused;
    news->mouse_looks = game_thread->mouse_looks;
    if (!resting && screen->pixels != NULL) {
        screen_copy(&news->screen, screen);
    }
    Game *game = game_thread->play != NULL ? play_game(game_thread->play) : NULL;
    gint64 now = g_get_monotonic_time();
    if (game != NULL && (now >= game_thread->snapshot_due || resting != game_thread->was_resting)) {
        game_thread->snapshot_due = resting ? G_MAXINT64 : now + SNAPSHOT_INTERVAL;
        look_at_game(game_thread, game);
    }
    game_thread->was_resting = resting;
    g_source_set_ready_time(game_thread->bell, 0);
}

static Machine *make_machine(GameThread *game_thread, Cards *cards, GError **error)
{
    CardImage *first = cards_image(cards, 0);
    CardImage *second = cards_image(cards, 1);
    if (game_thread->cue != NULL) {
        return emulator_new(&(CoreSetup){.cue = game_thread->cue, .cards = {first, second}}, error);
    }
    const PlaySetup setup = {
        game_thread->setup.disc, {first, second}, game_thread->setup.fault, newer_disc, game_thread,
        game_thread->scene};
    return game_thread->play = play_new(&setup);
}

static void run_machine(GameThread *game_thread, Machine *machine, Cards *cards, GError **error)
{
    /* The system's libraries complain of each driver that SDL tries in vain. */
    stdio_mute_begin();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    game_thread->frontend.speaker = speaker_open();
    stdio_mute_end();
    const LoopSetup setup = {
        .frontend = &game_thread->frontend,
        .listener = {.text = on_text, .frame = on_frame, .user = game_thread},
    };
    loop_run(machine, cards, &setup, &(PlayerStatus){0}, error);
    g_clear_pointer(&game_thread->frontend.input, desktop_input_free);
    g_clear_pointer(&game_thread->frontend.speaker, speaker_close);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static void *run(void *user)
{
    GameThread *game_thread = user;
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) bindings = mapping_read(NULL, &error);
    g_autoptr(Cards) cards =
        bindings != NULL ? cards_open(game_thread->folder, NULL, &error) : NULL;
    Machine *machine = cards != NULL ? make_machine(game_thread, cards, &error) : NULL;
    if (machine != NULL) {
        game_thread->frontend = (Frontend){desktop_input_new(bindings), NULL, update, game_thread};
        run_machine(game_thread, machine, cards, &error);
    }
    if (error != NULL) {
        on_text(game_thread, MONITOR_ERROR, error->message, strlen(error->message));
        on_text(game_thread, MONITOR_ERROR, "\n", 1);
    }
    LOCK_TO_END_OF_BLOCK(game_thread);
    game_thread->news->ended = true;
    g_source_set_ready_time(game_thread->bell, 0);
    return NULL;
}

static gboolean tell(void *user)
{
    GameThread *game_thread = user;
    g_mutex_lock(&game_thread->lock);
    g_source_set_ready_time(game_thread->bell, -1);
    GameThreadNews *news = game_thread->news;
    game_thread->news = news_new();
    game_thread->news->status = news->status;
    g_mutex_unlock(&game_thread->lock);
    game_thread->setup.listener(game_thread->setup.user, news);
    news_free(news);
    return G_SOURCE_CONTINUE;
}

static gboolean ring(G_GNUC_UNUSED GSource *bell, GSourceFunc callback, void *user)
{
    return callback(user);
}

GameThread *game_thread_start(const GameThreadSetup *setup)
{
    static GSourceFuncs bell_type = {.dispatch = ring};
    GameThread *game_thread = g_new0(GameThread, 1);
    game_thread->setup = *setup;
    game_thread->setup.disc = setup->disc != NULL ? disc_ref(setup->disc) : NULL;
    game_thread->folder = g_strdup(setup->folder);
    game_thread->cue = g_strdup(setup->cue);
    game_thread->scene = g_strdup(setup->scene);
    game_thread->orders.events = g_array_new(FALSE, FALSE, sizeof(SDL_Event));
    game_thread->news = news_new();
    for (int kind = 0; kind < TEXT_KINDS; kind++) {
        game_thread->unfinished[kind] = g_string_new(NULL);
    }
    g_mutex_init(&game_thread->lock);
    game_thread->bell = g_source_new(&bell_type, sizeof(GSource));
    /* Below input and drawing, so that a game that is faster than the window never starves them. */
    g_source_set_priority(game_thread->bell, G_PRIORITY_HIGH_IDLE + 20);
    g_source_set_callback(game_thread->bell, tell, game_thread, NULL);
    g_source_attach(game_thread->bell, NULL);
    game_thread->thread = g_thread_new("game", run, game_thread);
    return game_thread;
}

void game_thread_free(GameThread *game_thread)
{
    game_thread_command(game_thread, TARGET_QUIT);
    g_thread_join(game_thread->thread);
    g_source_destroy(game_thread->bell);
    g_source_unref(game_thread->bell);
    g_mutex_clear(&game_thread->lock);
    for (int kind = 0; kind < TEXT_KINDS; kind++) {
        g_string_free(game_thread->unfinished[kind], TRUE);
    }
    news_free(game_thread->news);
    g_array_unref(game_thread->orders.events);
    g_clear_pointer(&game_thread->orders.disc, disc_unref);
    g_clear_pointer(&game_thread->lent, disc_unref);
    g_clear_pointer(&game_thread->setup.disc, disc_unref);
    g_free(game_thread->folder);
    g_free(game_thread->cue);
    g_free(game_thread->scene);
    g_free(game_thread);
}

void game_thread_command(GameThread *game_thread, ControlTarget command)
{
    game_thread_send(game_thread,
                     &(SDL_Event){.user = {.type = SDL_USEREVENT, .code = (Sint32)command}});
}

void game_thread_send(GameThread *game_thread, const SDL_Event *event)
{
    LOCK_TO_END_OF_BLOCK(game_thread);
    g_array_append_vals(game_thread->orders.events, event, 1);
}

void game_thread_reload(GameThread *game_thread, Disc *disc)
{
    LOCK_TO_END_OF_BLOCK(game_thread);
    g_clear_pointer(&game_thread->orders.disc, disc_unref);
    game_thread->orders.disc = disc_ref(disc);
}

void game_thread_set_fault(GameThread *game_thread, CardFault fault)
{
    LOCK_TO_END_OF_BLOCK(game_thread);
    game_thread->orders.fault = fault;
    game_thread->orders.fault_changed = true;
}

void game_thread_watch(GameThread *game_thread, int32_t object)
{
    LOCK_TO_END_OF_BLOCK(game_thread);
    game_thread->orders.watched = object;
    game_thread->orders.snapshot_wanted = true;
}

void game_thread_ask_again(GameThread *game_thread)
{
    LOCK_TO_END_OF_BLOCK(game_thread);
    game_thread->orders.snapshot_wanted = true;
}
