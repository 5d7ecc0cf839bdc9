/* Each problem is a mark in the margin and a line under the text, and moves as the text does. */
#include <string.h>

#include "authoring/assist.h"
#include "editor/script/listing.h"
#include "editor/widgets.h"
#include "editor/work.h"

/* Milliseconds from a key to the check. */
enum { CHECK_DELAY = 400 };

typedef enum Origin { FROM_TYPING, FROM_BUILD, FROM_GAME } Origin;

static const struct {
    const char *name, *icon;
    GdkRGBA color;
} grades[] = {
    {"error", "trigon-mark-error", {0.93F, 0.2F, 0.23F, 1}},
    {"warning", "trigon-mark-warning", {0.9F, 0.65F, 0.04F, 1}},
};

typedef struct Check {
    const Listing *listing;
    char *path, *text;
    guint edits;
    Report *report;
} Check;

static int line_of(const Listing *listing, GtkTextMark *mark)
{
    GtkTextIter iter;
    gtk_text_buffer_get_iter_at_mark(listing->buffer, &iter, mark);
    return gtk_text_iter_get_line(&iter);
}

static const char *message_of(void *mark)
{
    return g_object_get_data(mark, "message");
}

static Origin origin_of(void *mark)
{
    return (Origin)GPOINTER_TO_INT(g_object_get_data(mark, "origin"));
}

static void remove_mark(const Listing *listing, guint index)
{
    gtk_text_buffer_delete_mark(listing->buffer, g_ptr_array_remove_index(listing->marks, index));
}

static void clear(const Listing *listing, Origin origin)
{
    for (guint i = listing->marks->len; i-- > 0;) {
        if (origin_of(listing->marks->pdata[i]) == origin) {
            remove_mark(listing, i);
        }
    }
}

static void add(const Listing *listing, Origin origin, const GPtrArray *messages, const char *grade)
{
    for (guint i = 0; i < messages->len; i++) {
        int line = 0;
        const char *place = strstr(messages->pdata[i], listing->file->path);
        const char *said = place != NULL ? report_about(place, listing->file->path, &line) : NULL;
        if (said != NULL && (line > 0 || place == messages->pdata[i])) {
            GtkTextIter start;
            gtk_text_buffer_get_iter_at_line(listing->buffer, &start, MAX(line - 1, 0));
            void *mark = gtk_source_buffer_create_source_mark(GTK_SOURCE_BUFFER(listing->buffer),
                                                              NULL, grade, &start);
            g_autofree char *first = g_strndup(said, strcspn(said, "\n"));
            g_object_set_data_full(mark, "message", g_utf8_make_valid(first, -1), g_free);
            g_object_set_data(mark, "origin", GINT_TO_POINTER(origin));
            g_ptr_array_add(listing->marks, mark);
        }
    }
}

static void underline(const Listing *listing)
{
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_bounds(listing->buffer, &start, &end);
    for (size_t i = 0; i < G_N_ELEMENTS(grades); i++) {
        gtk_text_buffer_remove_tag_by_name(listing->buffer, grades[i].name, &start, &end);
    }
    for (guint i = 0; i < listing->marks->len; i++) {
        gtk_text_buffer_get_iter_at_line(listing->buffer, &start,
                                         line_of(listing, listing->marks->pdata[i]));
        while (!gtk_text_iter_ends_line(&start) &&
               g_unichar_isspace(gtk_text_iter_get_char(&start))) {
            gtk_text_iter_forward_char(&start);
        }
        end = start;
        if (!gtk_text_iter_ends_line(&end)) {
            gtk_text_iter_forward_to_line_end(&end);
        }
        gtk_text_buffer_apply_tag_by_name(
            listing->buffer, gtk_source_mark_get_category(listing->marks->pdata[i]), &start, &end);
    }
    marks_show_nearest(listing);
}

static void replace(const Listing *listing, Origin origin, const Report *report)
{
    clear(listing, origin);
    add(listing, origin, report->errors, "error");
    add(listing, origin, report->warnings, "warning");
    underline(listing);
}

/* The first from that line on, round the end; NULL if there is none. */
static GtkTextMark *first_from(const Listing *listing, int line)
{
    GtkTextMark *first = NULL;
    for (guint i = 0; i < listing->marks->len; i++) {
        GtkTextMark *mark = listing->marks->pdata[i];
        if (first == NULL ||
            (guint)(line_of(listing, mark) - line) < (guint)(line_of(listing, first) - line)) {
            first = mark;
        }
    }
    return first;
}

static int cursor_line(const Listing *listing)
{
    return line_of(listing, gtk_text_buffer_get_insert(listing->buffer));
}

/* The bar takes the view's last lines, where the cursor may be. */
static void make_room(const Listing *listing)
{
    enum { BAR_HEIGHT = 28 };
    GtkTextIter cursor = listing_cursor(listing);
    GdkRectangle sight;
    GdkRectangle place;
    gtk_text_view_get_visible_rect(GTK_TEXT_VIEW(listing->view), &sight);
    gtk_text_view_get_iter_location(GTK_TEXT_VIEW(listing->view), &cursor, &place);
    int below = sight.y + sight.height - place.y - place.height;
    if (below >= 0 && below < BAR_HEIGHT) {
        GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(listing->view));
        gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + BAR_HEIGHT - below);
    }
}

void marks_show_nearest(const Listing *listing)
{
    GtkTextMark *mark = first_from(listing, cursor_line(listing));
    gtk_widget_set_visible(listing->problem, mark != NULL);
    if (mark != NULL) {
        g_autofree char *more = g_strdup_printf("   (and %u more)", listing->marks->len - 1);
        g_autofree char *text =
            g_strdup_printf("Line %d: %s%s", line_of(listing, mark) + 1, message_of(mark),
                            listing->marks->len > 1 ? more : "");
        gtk_label_set_text(GTK_LABEL(gtk_button_get_child(GTK_BUTTON(listing->problem))), text);
        const char *grade = gtk_source_mark_get_category(GTK_SOURCE_MARK(mark));
        gtk_widget_set_css_classes(listing->problem,
                                   (const char *[]){"script-problem", grade, NULL});
    }
}

static void go_to_first_from(const Listing *listing, int line)
{
    GtkTextMark *mark = first_from(listing, line);
    if (mark != NULL) {
        listing_go_to(listing, line_of(listing, mark) + 1);
    }
}

void marks_go_to_next(const Listing *listing)
{
    go_to_first_from(listing, cursor_line(listing) + 1);
}

char *marks_describe(const Listing *listing, int line)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; i < listing->marks->len; i++) {
        if (line_of(listing, listing->marks->pdata[i]) == line) {
            g_string_append_printf(text, "\n%s", message_of(listing->marks->pdata[i]));
        }
    }
    return text->len > 0 ? g_strdup(text->str + 1) : NULL;
}

static void run_check(void *data)
{
    const Check *check = data;
    assist_check(check->path, check->text, check->report);
}

static void end_check(void *data, gboolean wanted)
{
    g_autofree Check *check = data;
    if (wanted && check->listing->edits == check->edits) {
        replace(check->listing, FROM_TYPING, check->report);
    }
    report_free(check->report);
    g_free(check->path);
    g_free(check->text);
}

static gboolean start_check(void *user)
{
    Listing *listing = user;
    Check *check = g_new(Check, 1);
    *check = (Check){listing, g_strdup(listing->file->path), g_strdup(listing->file->text),
                     listing->edits, report_new(NULL, NULL)};
    work_start(listing->page, run_check, end_check, check);
    listing->check_timer = 0;
    return G_SOURCE_REMOVE;
}

/* What the build and the game said of a line no longer holds once it is edited. */
void marks_note_edit(Listing *listing)
{
    for (guint i = listing->marks->len; i-- > 0;) {
        void *mark = listing->marks->pdata[i];
        if (origin_of(mark) != FROM_TYPING && line_of(listing, mark) == cursor_line(listing)) {
            remove_mark(listing, i);
        }
    }
    g_clear_handle_id(&listing->check_timer, g_source_remove);
    listing->check_timer =
        g_timeout_add(listing->edits++ > 0 ? CHECK_DELAY : 0, start_check, listing);
}

/* Text that does not compile gets the same error from the check here. */
static gboolean is_compiled(const Listing *listing)
{
    const Build *build = editor_compiled(listing->editor);
    const Asset *asset =
        build != NULL ? g_hash_table_lookup(build->project->assets->by_path, listing->file->path)
                      : NULL;
    const Content *content = asset != NULL ? project_content(build->project, asset) : NULL;
    return content != NULL && (content->script != NULL || content->document != NULL);
}

/* Their lines are those of the saved text. */
static void on_change(void *user, unsigned changes)
{
    Listing *listing = user;
    if (changes & EDITOR_CLOSING) {
        g_clear_handle_id(&listing->check_timer, g_source_remove);
        return;
    }
    if (changes & EDITOR_LOGGED) {
        const GPtrArray *errors = editor_logged_errors(listing->editor);
        if (!listing->file->unsaved || errors->len == 0) {
            clear(listing, FROM_GAME);
            add(listing, FROM_GAME, errors, "error");
        }
    }
    if (changes & EDITOR_COMPILED && !listing->file->unsaved) {
        clear(listing, FROM_BUILD);
        if (is_compiled(listing)) {
            replace(listing, FROM_BUILD, editor_problems(listing->editor));
        }
    }
    underline(listing);
}

static void on_realize(Listing *listing)
{
    on_change(listing, EDITOR_LOGGED | EDITOR_COMPILED);
}

static void go_to_shown(const Listing *listing)
{
    go_to_first_from(listing, cursor_line(listing));
}

GtkWidget *marks_attach(Listing *listing)
{
    listing->marks = g_ptr_array_new();
    for (size_t i = 0; i < G_N_ELEMENTS(grades); i++) {
        GdkRGBA faint = grades[i].color;
        faint.alpha = 0.14F;
        g_autoptr(GtkSourceMarkAttributes) look = gtk_source_mark_attributes_new();
        gtk_source_mark_attributes_set_background(look, &faint);
        gtk_source_mark_attributes_set_icon_name(look, grades[i].icon);
        gtk_source_view_set_mark_attributes(listing->view, grades[i].name, look, i == 0);
        gtk_text_buffer_create_tag(listing->buffer, grades[i].name, "underline",
                                   PANGO_UNDERLINE_ERROR, "underline-rgba", &grades[i].color, NULL);
    }
    listing->problem = g_object_new(GTK_TYPE_BUTTON, "child", widgets_paragraph(NULL, NULL), "name",
                                    "script-problem", "visible", FALSE, "tooltip-text",
                                    "Go to this line. F8 goes to the next problem", NULL);
    g_signal_connect_swapped(listing->problem, "clicked", G_CALLBACK(go_to_shown), listing);
    g_signal_connect_swapped(listing->problem, "show", G_CALLBACK(make_room), listing);
    g_signal_connect_swapped(listing->page, "realize", G_CALLBACK(on_realize), listing);
    editor_watch(listing->editor, EDITOR_COMPILED | EDITOR_LOGGED | EDITOR_CLOSING, on_change,
                 listing, listing->page);
    return listing->problem;
}
