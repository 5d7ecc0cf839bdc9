#include "editor/question.h"

#include "editor/widgets.h"

typedef struct Question {
    QuestionAnswered *answered;
    QuestionTyped *chosen; /* takes a path, or what is typed in `entry` */
    void *user;
    GtkEditable *entry;
} Question;

static void on_answer(GtkWindow *dialog, int response, const Question *asked)
{
    const Question question = *asked;
    g_autofree char *name =
        question.entry != NULL ? g_strstrip(g_strdup(gtk_editable_get_text(question.entry))) : NULL;
    /* The answer may close the window under it, which the dialog outlasts. */
    gtk_window_set_transient_for(dialog, NULL);
    gtk_window_destroy(dialog);
    if (question.answered != NULL) {
        question.answered(question.user, MAX(response, 0));
    } else if (name != NULL && *name != '\0' && response > 0) {
        question.chosen(question.user, name);
    }
}

static Question *keep_question(void *dialog, Question question)
{
    Question *kept = g_memdup2(&question, sizeof question);
    g_object_set_data_full(dialog, "question", kept, g_free);
    return kept;
}

static void on_prompt_entered(GtkWidget *entry, const Question *question)
{
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(entry, GTK_TYPE_POPOVER)));
    question->chosen(question->user, gtk_editable_get_text(GTK_EDITABLE(entry)));
}

void question_prompt(GtkWidget *box, GtkWidget *at, const char *label, const char *text,
                     int selected, QuestionTyped *typed, void *user)
{
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "name", "prompt", "text", text, "width-chars", 24, NULL);
    GtkWidget *column = widgets_column(6, widgets_label(label, "section-title"), entry, NULL);
    g_signal_connect(entry, "activate", G_CALLBACK(on_prompt_entered),
                     keep_question(entry, (Question){.chosen = typed, .user = user}));
    GtkPopover *popover =
        g_object_new(GTK_TYPE_POPOVER, "child", column, "position", GTK_POS_TOP, NULL);
    double x = 0;
    double y = 0;
    gtk_widget_translate_coordinates(at, box, 0, 0, &x, &y);
    widgets_pop(
        box, popover,
        (GdkRectangle){(int)x, (int)y, gtk_widget_get_width(at), gtk_widget_get_height(at)});
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, selected);
}

static GtkWindow *new_dialog(GtkWidget *over, const char *text, const char *detail,
                             const char *const *answers, Question question)
{
    GtkDialog *dialog = g_object_new(
        GTK_TYPE_MESSAGE_DIALOG, "transient-for", gtk_widget_get_root(over), "modal", TRUE,
        "destroy-with-parent", TRUE, "text", text, "secondary-text", detail, NULL);
    for (int i = answers[0][0] == '\0'; answers[i] != NULL; i++) {
        gboolean destroys = answers[i][0] == '!';
        GtkWidget *button = gtk_dialog_add_button(dialog, answers[i] + destroys, i);
        if (destroys || (i > 0 && answers[i + 1] == NULL)) {
            gtk_widget_add_css_class(button, destroys ? "destructive-action" : "suggested-action");
        }
        gtk_dialog_set_default_response(dialog, i);
        gtk_window_set_focus(GTK_WINDOW(dialog), button);
    }
    g_signal_connect(dialog, "response", G_CALLBACK(on_answer), keep_question(dialog, question));
    return GTK_WINDOW(dialog);
}

void question_ask(GtkWidget *over, const char *question, const char *detail,
                  const char *const *answers, QuestionAnswered *answered, void *user)
{
    gtk_window_present(new_dialog(over, question, detail, answers,
                                  (Question){.answered = answered, .user = user}));
}

void question_ask_name(GtkWidget *over, const char *question, const char *name,
                       QuestionTyped *named, void *user)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", name, "activates-default", TRUE, NULL);
    GtkWindow *dialog =
        new_dialog(over, question, NULL, (const char *const[]){"_Cancel", "C_reate", NULL},
                   (Question){.chosen = named, .user = user, .entry = GTK_EDITABLE(entry)});
    gtk_box_append(GTK_BOX(gtk_message_dialog_get_message_area(GTK_MESSAGE_DIALOG(dialog))), entry);
    gtk_widget_grab_focus(entry);
    gtk_window_present(dialog);
}

static void on_chosen(GtkFileChooser *chooser, int response, const Question *question)
{
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
    for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        if (g_file_peek_path(file) != NULL) {
            question->chosen(question->user, g_file_peek_path(file));
        }
    }
    g_object_unref(chooser);
}

void question_choose(GtkWidget *over, const char *title, GtkFileChooserAction action,
                     gboolean several, QuestionTyped *chosen, void *user)
{
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        title, GTK_WINDOW(gtk_widget_get_root(over)), action, NULL, NULL);
    gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(chooser), several);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    g_signal_connect(chooser, "response", G_CALLBACK(on_chosen),
                     keep_question(chooser, (Question){.chosen = chosen, .user = user}));
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

void question_ask_to_save(GtkWidget *over, const char *paths, QuestionAnswered *answered,
                          void *user)
{
    g_autofree char *detail =
        g_strconcat(paths, "\n\nChanges that are not saved will be lost.", NULL);
    question_ask(over, "Save changes before closing?", detail,
                 (const char *const[]){"_Cancel", "!_Discard", "_Save", NULL}, answered, user);
}

char *question_list(const char *const *paths, guint count)
{
    enum { MOST = 8 };
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(count, MOST); i++) {
        g_string_append_printf(text, "%s%s", i > 0 ? "\n" : "", paths[i]);
    }
    if (count > MOST) {
        g_string_append_printf(text, "\nand %u more", count - MOST);
    }
    return g_string_free(text, FALSE);
}
