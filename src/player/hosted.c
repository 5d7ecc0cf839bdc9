#include "player/hosted.h"

#include <string.h>

#include "player/emulator.h"
#include "player/loop.h"
#include "player/quiet.h"

enum { SURVEY_INTERVAL = G_USEC_PER_SEC / 8, TEXT_KINDS = MONITOR_ERROR + 1 };

#define LOCK_TO_END_OF_BLOCK(hosted)                                                               \
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&(hosted)->lock)

/* What the main thread has asked for since the game's last looked. */
typedef struct Orders {
    GArray *events; /* SDL_Event; a command is an SDL_USEREVENT */
    Disc *disc;
    bool fault_changed, survey_wanted;
    CardFault fault;
    int32_t watched;
} Orders;

struct Hosted {
    HostedSetup setup;
    char *folder, *cue, *scene;
    GThread *thread;
    GSource *bell;

    GMutex lock; /* guards these two */
    Orders orders;
    HostedNews *news;

    /* The game's thread's. */
    Audience audience;
    Machine *play; /* NULL on the console */
    Disc *lent;
    GString *unfinished[TEXT_KINDS];
    bool mouse_looks, was_resting;
    int32_t watched;
    gint64 survey_due;
};

static void clear_line(void *line)
{
    g_free(((HostedLine *)line)->text);
}

static HostedNews *news_new(void)
{
    HostedNews *news = g_new0(HostedNews, 1);
    news->lines = g_array_new(FALSE, FALSE, sizeof(HostedLine));
    g_array_set_clear_func(news->lines, clear_line);
    news->figures = g_array_new(FALSE, FALSE, sizeof(FrameFigures));
    return news;
}

static void news_free(HostedNews *news)
{
    screen_clear(&news->screen);
    g_array_unref(news->lines);
    g_array_unref(news->figures);
    g_clear_pointer(&news->survey, survey_free);
    g_free(news->save);
    g_free(news);
}

static void add_text(Hosted *hosted, MonitorKind kind, const char *text, size_t size)
{
    LOCK_TO_END_OF_BLOCK(hosted);
    GString *rest = g_string_append_len(hosted->unfinished[kind], text, (gssize)size);
    for (const char *end; (end = memchr(rest->str, '\n', rest->len)) != NULL;) {
        HostedLine line = {kind, g_utf8_make_valid(rest->str, end - rest->str)};
        g_array_append_val(hosted->news->lines, line);
        g_string_erase(rest, 0, end + 1 - rest->str);
    }
}

static void on_log(void *user, const char *text, size_t size)
{
    add_text(user, MONITOR_LOG, text, size);
}

static void on_warning(void *user, const char *text, size_t size)
{
    add_text(user, MONITOR_WARNING, text, size);
}

static void on_problem(void *user, const char *text, size_t size)
{
    add_text(user, MONITOR_ERROR, text, size);
}

static void on_frame(void *user, const FrameFigures *figures)
{
    Hosted *hosted = user;
    LOCK_TO_END_OF_BLOCK(hosted);
    g_array_append_vals(hosted->news->figures, figures, 1);
}

static Disc *newer_disc(void *user)
{
    Hosted *hosted = user;
    LOCK_TO_END_OF_BLOCK(hosted);
    g_clear_pointer(&hosted->lent, disc_unref);
    return hosted->lent = g_steal_pointer(&hosted->orders.disc);
}

static void take_event(Hosted *hosted, const SDL_Event *event, Wishes *wishes)
{
    if (event->type != SDL_MOUSEMOTION || hosted->mouse_looks) {
        Target command = event->type == SDL_USEREVENT ? (Target)event->user.code
                                                      : hands_handle(hosted->audience.hands, event);
        hosted->mouse_looks ^= command == TARGET_GRAB_MOUSE;
        wishes_obey(wishes, command);
    }
}

static void take_orders(Hosted *hosted, Wishes *wishes)
{
    Orders *orders = &hosted->orders;
    for (guint i = 0; i < orders->events->len; i++) {
        take_event(hosted, &g_array_index(orders->events, SDL_Event, i), wishes);
    }
    g_array_set_size(orders->events, 0);
    if (orders->fault_changed && hosted->play != NULL) {
        play_set_fault(hosted->play, orders->fault);
    }
    if (orders->fault_changed || orders->survey_wanted) {
        hosted->survey_due = 0;
    }
    orders->fault_changed = orders->survey_wanted = false;
    hosted->watched = orders->watched;
}

static void look_at_game(Hosted *hosted, Game *game)
{
    HostedNews *news = hosted->news;
    g_clear_pointer(&news->survey, survey_free);
    news->survey = survey_take(game, hosted->watched);
    const CardImage *card = play_card(hosted->play);
    news->save = g_renew(HostedSave, news->save, 1);
    news->save->present = card != NULL;
    news->save->entries = game->save.document;
    if (card != NULL) {
        news->save->card = *card;
    }
}

static void attend(void *user, Player *player, bool resting, Wishes *wishes)
{
    Hosted *hosted = user;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        take_event(hosted, &event, wishes);
    }
    const Screen *screen = player_screen(player);
    LOCK_TO_END_OF_BLOCK(hosted);
    take_orders(hosted, wishes);
    HostedNews *news = hosted->news;
    news->status = *player_status(player);
    news->paused = wishes->paused;
    news->mouse_looks = hosted->mouse_looks;
    if (!resting && screen->pixels != NULL) {
        screen_copy(&news->screen, screen);
    }
    Game *game = hosted->play != NULL ? play_game(hosted->play) : NULL;
    gint64 now = g_get_monotonic_time();
    if (game != NULL && (now >= hosted->survey_due || resting != hosted->was_resting)) {
        hosted->survey_due = resting ? G_MAXINT64 : now + SURVEY_INTERVAL;
        look_at_game(hosted, game);
    }
    hosted->was_resting = resting;
    g_source_set_ready_time(hosted->bell, 0);
}

static Machine *make_machine(Hosted *hosted, Cards *cards, GError **error)
{
    CardImage *first = cards_image(cards, 0);
    CardImage *second = cards_image(cards, 1);
    if (hosted->cue != NULL) {
        return emulator_new(&(CoreSetup){.cue = hosted->cue, .cards = {first, second}}, error);
    }
    const PlaySetup setup = {hosted->setup.disc, {first, second}, hosted->setup.fault,
                             newer_disc,         hosted,          hosted->scene};
    return hosted->play = play_new(&setup);
}

static void run_machine(Hosted *hosted, Machine *machine, Cards *cards, GError **error)
{
    /* The system's libraries complain of each driver that SDL tries in vain. */
    quiet_begin();
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    hosted->audience.speaker = speaker_open();
    quiet_end();
    const LoopSetup setup = {
        .audience = &hosted->audience,
        .listener = {.log = on_log,
                     .warning = on_warning,
                     .problem = on_problem,
                     .frame = on_frame,
                     .user = hosted},
    };
    loop_run(machine, cards, &setup, &(PlayerStatus){0}, error);
    g_clear_pointer(&hosted->audience.hands, hands_free);
    speaker_close(hosted->audience.speaker);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
}

static void *run(void *user)
{
    Hosted *hosted = user;
    g_autoptr(GError) error = NULL;
    g_autofree char *first = cards_default_path(hosted->folder, 0, &error);
    g_autofree char *second = first != NULL ? cards_default_path(hosted->folder, 1, &error) : NULL;
    g_autoptr(GArray) bindings = second != NULL ? mapping_read(NULL, &error) : NULL;
    g_autoptr(Cards) cards =
        bindings != NULL ? cards_open((const char *const[]){first, second}, &error) : NULL;
    Machine *machine = cards != NULL ? make_machine(hosted, cards, &error) : NULL;
    if (machine != NULL) {
        hosted->audience = (Audience){hands_new(bindings), NULL, attend, hosted};
        run_machine(hosted, machine, cards, &error);
    }
    if (error != NULL) {
        on_problem(hosted, error->message, strlen(error->message));
        on_problem(hosted, "\n", 1);
    }
    LOCK_TO_END_OF_BLOCK(hosted);
    hosted->news->ended = true;
    g_source_set_ready_time(hosted->bell, 0);
    return NULL;
}

static gboolean tell(void *user)
{
    Hosted *hosted = user;
    g_mutex_lock(&hosted->lock);
    g_source_set_ready_time(hosted->bell, -1);
    HostedNews *news = hosted->news;
    hosted->news = news_new();
    hosted->news->status = news->status;
    g_mutex_unlock(&hosted->lock);
    hosted->setup.listener(hosted->setup.user, news);
    news_free(news);
    return G_SOURCE_CONTINUE;
}

static gboolean ring(G_GNUC_UNUSED GSource *bell, GSourceFunc callback, void *user)
{
    return callback(user);
}

Hosted *hosted_start(const HostedSetup *setup)
{
    static GSourceFuncs bell_type = {.dispatch = ring};
    Hosted *hosted = g_new0(Hosted, 1);
    hosted->setup = *setup;
    hosted->setup.disc = setup->disc != NULL ? disc_ref(setup->disc) : NULL;
    hosted->folder = g_strdup(setup->folder);
    hosted->cue = g_strdup(setup->cue);
    hosted->scene = g_strdup(setup->scene);
    hosted->orders.events = g_array_new(FALSE, FALSE, sizeof(SDL_Event));
    hosted->news = news_new();
    for (int kind = 0; kind < TEXT_KINDS; kind++) {
        hosted->unfinished[kind] = g_string_new(NULL);
    }
    g_mutex_init(&hosted->lock);
    hosted->bell = g_source_new(&bell_type, sizeof(GSource));
    /* Below input and drawing, so that a game that is faster than the window never starves them. */
    g_source_set_priority(hosted->bell, G_PRIORITY_HIGH_IDLE + 20);
    g_source_set_callback(hosted->bell, tell, hosted, NULL);
    g_source_attach(hosted->bell, NULL);
    hosted->thread = g_thread_new("game", run, hosted);
    return hosted;
}

void hosted_free(Hosted *hosted)
{
    hosted_command(hosted, TARGET_QUIT);
    g_thread_join(hosted->thread);
    g_source_destroy(hosted->bell);
    g_source_unref(hosted->bell);
    g_mutex_clear(&hosted->lock);
    for (int kind = 0; kind < TEXT_KINDS; kind++) {
        g_string_free(hosted->unfinished[kind], TRUE);
    }
    news_free(hosted->news);
    g_array_unref(hosted->orders.events);
    g_clear_pointer(&hosted->orders.disc, disc_unref);
    g_clear_pointer(&hosted->lent, disc_unref);
    g_clear_pointer(&hosted->setup.disc, disc_unref);
    g_free(hosted->folder);
    g_free(hosted->cue);
    g_free(hosted->scene);
    g_free(hosted);
}

void hosted_command(Hosted *hosted, Target command)
{
    hosted_send(hosted, &(SDL_Event){.user = {.type = SDL_USEREVENT, .code = (Sint32)command}});
}

void hosted_send(Hosted *hosted, const SDL_Event *event)
{
    LOCK_TO_END_OF_BLOCK(hosted);
    g_array_append_vals(hosted->orders.events, event, 1);
}

void hosted_reload(Hosted *hosted, Disc *disc)
{
    LOCK_TO_END_OF_BLOCK(hosted);
    g_clear_pointer(&hosted->orders.disc, disc_unref);
    hosted->orders.disc = disc_ref(disc);
}

void hosted_set_fault(Hosted *hosted, CardFault fault)
{
    LOCK_TO_END_OF_BLOCK(hosted);
    hosted->orders.fault = fault;
    hosted->orders.fault_changed = true;
}

void hosted_watch(Hosted *hosted, int32_t object)
{
    LOCK_TO_END_OF_BLOCK(hosted);
    hosted->orders.watched = object;
    hosted->orders.survey_wanted = true;
}

void hosted_ask_again(Hosted *hosted)
{
    LOCK_TO_END_OF_BLOCK(hosted);
    hosted->orders.survey_wanted = true;
}
