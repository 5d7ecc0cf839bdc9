/* Asking the person: for a choice, a name or files. The answer comes later, to a callback. */
#pragma once

#include <gtk/gtk.h>

/* `answer` is an index of those that were offered. */
typedef void QuestionAnswered(void *user, int answer);
typedef void QuestionTyped(void *user, const char *text);

/* Asks in a dialog over the window of `over`. `answers` ends in NULL; the first cancels, and has no
 * button if it is empty; the last is the default. One that opens with '!' is marked as destructive.
 */
void question_ask(GtkWidget *over, const char *question, const char *detail,
                  const char *const *answers, QuestionAnswered *answered, void *user);

enum { QUESTION_DISCARD = 1, QUESTION_SAVE };
void question_ask_to_save(GtkWidget *over, const char *paths, QuestionAnswered *answered,
                          void *user);

/* The first few paths, a line each, for a question's detail. */
char *question_list(const char *const *paths, guint count);

/* Calls back with the name, unless that is cancelled or empty. */
void question_ask_name(GtkWidget *over, const char *question, const char *name,
                       QuestionTyped *named, void *user);

/* Asks for a line of text, in a bubble of `box` that points to `at`. The first `selected`
 * characters of `text` are selected. Escape gives no answer. */
void question_prompt(GtkWidget *box, GtkWidget *at, const char *label, const char *text,
                     int selected, QuestionTyped *typed, void *user);

/* Calls back once for each file or folder that is chosen. */
void question_choose(GtkWidget *over, const char *title, GtkFileChooserAction action,
                     gboolean several, QuestionTyped *chosen, void *user);
