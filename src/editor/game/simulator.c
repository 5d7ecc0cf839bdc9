/* The Save Data Simulator: the state of the card in slot 1, and what is saved on it. */
#include <string.h>

#include "editor/game/view.h"
#include "editor/question.h"
#include "editor/widgets.h"
#include "project/card_entries.h"
#include "project/card_file.h"
#include "project/card_saves.h"

static const struct {
    CardFaultKind kind;
    unsigned most; /* of its number, if it has one */
    const char *name, *help;
} faults[] = {
    {CARD_FAULT_NONE, 0, "Working", "The project's own card"},
    {CARD_FAULT_MISSING, 0, "Missing", "The slot is empty"},
    {CARD_FAULT_FULL, 0, "Full", "A scratch card with no free block"},
    {CARD_FAULT_UNFORMATTED, 0, "Unformatted", "A scratch card that was never formatted"},
    {CARD_FAULT_UNREADABLE, 0, "Unreadable", "Every transfer fails"},
    {CARD_FAULT_CORRUPT, 0, "Corrupt save", "A scratch card with a damaged save"},
    {CARD_FAULT_NEWER, 0, "Newer save", "A scratch card with a later format's save"},
    {CARD_FAULT_REMOVE_AFTER, CARD_FRAMES, "Pulled out", "After this many frames are written"},
    {CARD_FAULT_BAD_FRAME, CARD_FRAMES - 1, "Worn frame", "This frame keeps nothing new"},
};

enum { FAULTS = G_N_ELEMENTS(faults), FIRST_SAVED_FRAME = 68 };

struct Simulator {
    GameView *view;
    GtkWindow *window;
    GtkCheckButton *choices[FAULTS];
    GtkSpinButton *numbers[FAULTS]; /* NULL for most */
    GtkBox *contents;
    GameThreadSave *shown; /* NULL if that is the file */
    unsigned asked_block;  /* of the save that may be deleted */
};

const char *simulator_fault_name(CardFault fault)
{
    size_t i = 0;
    while (faults[i].kind != fault.kind) {
        i++;
    }
    return faults[i].name;
}

static CardImage *read_card(const Simulator *simulator, char **path, GError **error)
{
    *path = cards_default_path(editor_model(simulator->view->editor)->folder, 0, error);
    return *path != NULL ? card_file_read_or_new(*path, error) : NULL;
}

static void on_delete_answer(void *user, int answer)
{
    enum { DELETE = 1 };
    Simulator *simulator = user;
    if (answer != DELETE) {
        return;
    }
    if (simulator->view->game_thread != NULL) {
        editor_toast(simulator->view->editor, "Not deleted: a game is using the card");
        return;
    }
    g_autofree char *path = NULL;
    g_autoptr(GError) error = NULL;
    g_autofree CardImage *card = read_card(simulator, &path, &error);
    if (card != NULL && card_saves_delete(card, simulator->asked_block, &error) &&
        card_file_write(path, card, &error)) {
        simulator_show(simulator, NULL);
    } else {
        editor_toast(simulator->view->editor, "Not deleted: %s", error->message);
    }
}

static void ask_to_delete(Simulator *simulator, GObject *button)
{
    simulator->asked_block = GPOINTER_TO_UINT(g_object_get_data(button, "block"));
    question_ask(GTK_WIDGET(simulator->window), "Delete this save?", "It cannot be brought back.",
                 (const char *const[]){"", "!_Delete", "_Keep It", NULL}, on_delete_answer,
                 simulator);
}

static GtkBox *add_card(const Simulator *simulator, const char *title, const char *detail)
{
    GtkWidget *label = widgets_label(title, "heading");
    gtk_widget_set_hexpand(label, TRUE);
    GtkWidget *card = widgets_column(4, widgets_row(6, label, NULL),
                                     widgets_paragraph(detail, "dim-label"), NULL);
    gtk_box_append(simulator->contents, widgets_styled(widgets_styled(card, "card"), "save"));
    return GTK_BOX(card);
}

static void add_entries(GtkBox *card, const CardEntries *entries)
{
    g_autofree char *text = card_entries_describe(entries);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 16, NULL);
    for (guint32 i = 0; i < entries->document.count; i++) {
        char *value = strchr(lines[i], '=');
        *value++ = '\0';
        gtk_grid_attach(grid, widgets_label(lines[i], "monospace"), 0, (int)i, 1, 1);
        GtkWidget *label = widgets_paragraph(value, "monospace");
        g_object_set(label, "selectable", TRUE, "focusable", FALSE, "hexpand", TRUE, NULL);
        gtk_widget_add_css_class(label, "accent");
        gtk_grid_attach(grid, label, 1, (int)i, 1, 1);
    }
    gtk_box_append(card, GTK_WIDGET(grid));
}

static void add_save(Simulator *simulator, const CardImage *image, unsigned block)
{
    g_autofree char *name = card_saves_name(image, block);
    g_autofree char *title = card_saves_title(image, block);
    g_autoptr(GError) error = NULL;
    CardEntries entries;
    bool readable =
        card_entries_is_ours(image, block) && card_entries_read(image, block, &entries, &error);
    g_autofree char *detail =
        readable ? g_strdup_printf("%s, version %u, %u of %d entries", name, entries.game_version,
                                   entries.document.count, SAVE_MAX_ENTRIES)
                 : g_strdup_printf("%s: %s", name,
                                   error != NULL ? error->message : "not a Trigon game's");
    GtkBox *card = add_card(simulator, *title != '\0' ? title : name, detail);
    if (readable) {
        add_entries(card, &entries);
    }
    /* A running game would write its own image over the file. */
    if (simulator->view->game_thread == NULL) {
        GtkWidget *button = widgets_icon_button("user-trash-symbolic", "Delete this save",
                                                G_CALLBACK(ask_to_delete), simulator);
        gtk_widget_set_name(button, "delete-save");
        g_object_set_data(G_OBJECT(button), "block", GUINT_TO_POINTER(block));
        gtk_box_append(GTK_BOX(gtk_widget_get_first_child(GTK_WIDGET(card))), button);
    }
}

static void add_image(Simulator *simulator, const CardImage *image, const char *title)
{
    bool formatted = image != NULL && card_saves_formatted(image, NULL);
    g_autofree char *state =
        formatted ? g_strdup_printf("%s: %u of %d blocks free", title,
                                    card_saves_free_blocks(image), CARD_BLOCKS - 1)
                  : g_strdup_printf("%s: %s", title, image != NULL ? "not formatted" : "no card");
    gtk_box_append(simulator->contents, widgets_label(state, "heading"));
    for (unsigned block = 1; formatted && block < CARD_BLOCKS; block++) {
        if (card_saves_starts_at(image, block)) {
            add_save(simulator, image, block);
        }
    }
    if (formatted && card_saves_free_blocks(image) == CARD_BLOCKS - 1) {
        gtk_box_append(simulator->contents,
                       widgets_paragraph("Nothing is saved yet. A script saves with SaveData.Write "
                                         "and SaveData.Flush.",
                                         "dim-label"));
    }
}

static bool same_save(const GameThreadSave *a, const GameThreadSave *b)
{
    return a->present == b->present && memcmp(&a->entries, &b->entries, sizeof a->entries) == 0 &&
           (!a->present ||
            memcmp((const void *)&a->card, (const void *)&b->card, sizeof a->card) == 0);
}

void simulator_show(Simulator *simulator, const GameThreadSave *save)
{
    if (save != NULL && simulator->shown != NULL && same_save(save, simulator->shown)) {
        return;
    }
    g_free(simulator->shown);
    simulator->shown = g_memdup2(save, sizeof *save);
    widgets_clear(simulator->contents);
    if (save != NULL) {
        add_entries(add_card(simulator, "In the running game",
                             save->entries.count > 0 ? "What a flush would save"
                                                     : "It has loaded and written nothing"),
                    &(CardEntries){.document = save->entries});
        add_image(simulator, save->present ? &save->card : NULL, "Slot 1");
        return;
    }
    g_autofree char *path = NULL;
    g_autoptr(GError) error = NULL;
    g_autofree CardImage *card = read_card(simulator, &path, &error);
    if (card != NULL) {
        add_image(simulator, card, "Saves/card1.mcr");
    } else {
        gtk_box_append(simulator->contents, widgets_paragraph(error->message, "error"));
    }
}

static void insert(const Simulator *simulator)
{
    GameView *view = simulator->view;
    for (size_t i = 0; i < FAULTS; i++) {
        GtkSpinButton *number = simulator->numbers[i];
        if (gtk_check_button_get_active(simulator->choices[i])) {
            view->fault = (CardFault){
                faults[i].kind,
                number != NULL ? (unsigned)gtk_spin_button_get_value_as_int(number) : 0};
            if (view->game_thread != NULL) {
                game_thread_set_fault(view->game_thread, view->fault);
            }
        }
    }
    game_view_refresh(view);
}

static void add_choice(Simulator *simulator, GtkGrid *grid, int index)
{
    CardFault now = simulator->view->fault;
    GtkBox *words = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                 "margin-start", 6, NULL);
    gtk_box_append(words, widgets_label(faults[index].name, NULL));
    GtkWidget *help =
        g_object_new(GTK_TYPE_LABEL, "label", faults[index].help, "xalign", 0.0, NULL);
    gtk_widget_set_css_classes(help, (const char *[]){"dim-label", "caption", NULL});
    gtk_box_append(words, help);
    GtkWidget *choice =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "child", words, "group", simulator->choices[0], NULL);
    simulator->choices[index] = GTK_CHECK_BUTTON(choice);
    gtk_check_button_set_active(simulator->choices[index], now.kind == faults[index].kind);
    gtk_grid_attach(grid, choice, 0, index, faults[index].most > 0 ? 1 : 2, 1);
    if (faults[index].most > 0) {
        GtkWidget *number = gtk_spin_button_new_with_range(0, faults[index].most, 1);
        double usual = faults[index].kind == CARD_FAULT_BAD_FRAME ? FIRST_SAVED_FRAME : 1;
        g_object_set(number, "valign", GTK_ALIGN_CENTER, "value",
                     now.kind == faults[index].kind ? now.number : usual, NULL);
        g_object_bind_property(choice, "active", number, "sensitive", G_BINDING_SYNC_CREATE);
        g_signal_connect_swapped(number, "value-changed", G_CALLBACK(insert), simulator);
        simulator->numbers[index] = GTK_SPIN_BUTTON(number);
        gtk_grid_attach(grid, number, 1, index, 1, 1);
    }
}

static GtkWidget *make_choices(Simulator *simulator)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 8, "vexpand", TRUE, NULL);
    for (int i = 0; i < FAULTS; i++) {
        add_choice(simulator, grid, i);
    }
    for (int i = 0; i < FAULTS; i++) {
        g_signal_connect_swapped(simulator->choices[i], "toggled", G_CALLBACK(insert), simulator);
    }
    GtkWidget *again =
        widgets_button("Take Out and Put Back",
                       "The running game finds a newly inserted card, in the state chosen here",
                       G_CALLBACK(insert), simulator);
    gtk_widget_set_halign(again, GTK_ALIGN_START);
    return widgets_styled(
        widgets_column(8, widgets_label("The card in slot 1, in Play Mode", "heading"), grid, again,
                       NULL),
        "simulator-side");
}

static void on_closed(Simulator *simulator)
{
    simulator->view->simulator = NULL;
}

static void simulator_free(void *simulator)
{
    g_free(((Simulator *)simulator)->shown);
    g_free(simulator);
}

void simulator_open(void *user)
{
    GameView *view = user;
    if (view->simulator == NULL) {
        Simulator *simulator = view->simulator = g_new0(Simulator, 1);
        simulator->view = view;
        simulator->contents = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                           "spacing", 10, "hexpand", TRUE, "name", "saves", NULL);
        gtk_widget_add_css_class(GTK_WIDGET(simulator->contents), "page");
        GtkWidget *row = widgets_row(0, make_choices(simulator),
                                     widgets_scroller(GTK_WIDGET(simulator->contents)), NULL);
        simulator->window =
            widgets_window(GTK_WIDGET(view->editor), "Save Data Simulator", row, 760, -1);
        g_object_set_data_full(G_OBJECT(simulator->window), "simulator", simulator, simulator_free);
        g_signal_connect_swapped(simulator->window, "unrealize", G_CALLBACK(on_closed), simulator);
        simulator_show(simulator, NULL);
        if (view->game_thread != NULL) {
            game_thread_ask_again(view->game_thread);
        }
    }
    gtk_window_present(view->simulator->window);
}
