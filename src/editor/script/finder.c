#include "editor/script/listing.h"
#include "editor/widgets.h"

struct Finder {
    GtkWidget *bar, *replacing;
    GtkEditable *wanted, *replacement;
    GtkLabel *count;
    GtkSourceSearchSettings *settings;
    const Listing *listing;         /* may be NULL */
    GtkSourceSearchContext *search; /* while the bar is open on a listing */
};

static void show_count(const Finder *finder)
{
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_selection_bounds(finder->listing->buffer, &start, &end);
    int count = gtk_source_search_context_get_occurrences_count(finder->search);
    int place = gtk_source_search_context_get_occurrence_position(finder->search, &start, &end);
    gboolean idle = count < 0 || *gtk_editable_get_text(finder->wanted) == '\0';
    g_autofree char *text =
        place > 0 ? g_strdup_printf("%d of %d", place, count) : g_strdup_printf("%d found", count);
    gtk_label_set_text(finder->count, idle ? "" : text);
    widgets_set_class(GTK_WIDGET(finder->wanted), "error", !idle && count == 0);
}

void finder_follow(Finder *finder, const Listing *listing)
{
    if (finder->search != NULL) {
        g_signal_handlers_disconnect_by_data(finder->search, finder);
    }
    g_clear_object(&finder->search);
    finder->listing = listing;
    if (listing == NULL) {
        gtk_widget_hide(finder->bar);
    } else if (gtk_widget_get_visible(finder->bar)) {
        finder->search =
            gtk_source_search_context_new(GTK_SOURCE_BUFFER(listing->buffer), finder->settings);
        g_signal_connect_swapped(finder->search, "notify::occurrences-count",
                                 G_CALLBACK(show_count), finder);
    }
}

static void seek(const Finder *finder, gboolean forward, gboolean past_selection)
{
    GtkTextIter start;
    GtkTextIter end;
    GtkTextBuffer *buffer = finder->listing->buffer;
    gtk_text_buffer_get_selection_bounds(buffer, &start, &end);
    GtkTextIter from = past_selection ? end : start;
    if ((forward ? gtk_source_search_context_forward
                 : gtk_source_search_context_backward)(finder->search, &from, &start, &end, NULL)) {
        gtk_text_buffer_select_range(buffer, &start, &end);
        gtk_text_view_scroll_to_mark(GTK_TEXT_VIEW(finder->listing->view),
                                     gtk_text_buffer_get_insert(buffer), 0.2, FALSE, 0, 0);
    }
    show_count(finder);
}

void finder_step(Finder *finder, gboolean forward)
{
    if (finder->search == NULL) {
        gtk_widget_show(finder->bar);
        finder_follow(finder, finder->listing);
    }
    seek(finder, forward, forward);
}

void finder_open(Finder *finder, gboolean replacing)
{
    GtkTextIter start;
    GtkTextIter end;
    gtk_widget_show(finder->bar);
    gtk_widget_set_visible(finder->replacing, replacing);
    finder_follow(finder, finder->listing);
    if (gtk_text_buffer_get_selection_bounds(finder->listing->buffer, &start, &end) &&
        gtk_text_iter_get_line(&start) == gtk_text_iter_get_line(&end)) {
        g_autofree char *selected = gtk_text_iter_get_text(&start, &end);
        gtk_editable_set_text(finder->wanted, selected);
    }
    gtk_widget_grab_focus(GTK_WIDGET(finder->wanted));
}

void finder_close(Finder *finder)
{
    listing_go_to(finder->listing, 0);
    gtk_widget_hide(finder->bar);
    finder_follow(finder, finder->listing);
}

static void on_typed(const Finder *finder)
{
    gtk_source_search_settings_set_search_text(finder->settings,
                                               gtk_editable_get_text(finder->wanted));
    if (finder->search != NULL) {
        seek(finder, TRUE, FALSE);
    }
}

static void next(Finder *finder)
{
    finder_step(finder, TRUE);
}

static void previous(Finder *finder)
{
    finder_step(finder, FALSE);
}

static void replace_one(Finder *finder)
{
    GtkTextIter start;
    GtkTextIter end;
    gtk_text_buffer_get_selection_bounds(finder->listing->buffer, &start, &end);
    if (gtk_source_search_context_replace(finder->search, &start, &end,
                                          gtk_editable_get_text(finder->replacement), -1, NULL)) {
        gtk_text_buffer_place_cursor(finder->listing->buffer, &end);
    }
    next(finder);
}

static void replace_all(const Finder *finder)
{
    guint count = gtk_source_search_context_replace_all(
        finder->search, gtk_editable_get_text(finder->replacement), -1, NULL);
    editor_toast(finder->listing->editor, "Replaced %u", count);
}

static GtkEditable *new_entry(Finder *finder, const char *name, const char *words,
                              GCallback entered)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "name", name, "placeholder-text", words,
                                    "width-chars", 8, "max-width-chars", 32, NULL);
    g_signal_connect_swapped(entry, "activate", entered, finder);
    return GTK_EDITABLE(entry);
}

static GtkWidget *make_finding_row(Finder *finder)
{
    static const char *const options[][3] = {{"case-sensitive", "Aa", "Match case"},
                                             {"at-word-boundaries", "Word", "Whole words only"},
                                             {"regex-enabled", ".*", "Regular expression"}};
    finder->wanted = new_entry(finder, "find-text", "Find", G_CALLBACK(next));
    g_signal_connect_swapped(finder->wanted, "changed", G_CALLBACK(on_typed), finder);
    GtkWidget *row = widgets_row(
        4, finder->wanted,
        widgets_icon_button("go-up-symbolic", "Previous (Shift+F3)", G_CALLBACK(previous), finder),
        widgets_icon_button("go-down-symbolic", "Next (F3)", G_CALLBACK(next), finder), NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(options); i++) {
        GtkWidget *toggle = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", options[i][1],
                                         "tooltip-text", options[i][2], "has-frame", FALSE, NULL);
        g_object_bind_property(toggle, "active", finder->settings, options[i][0], 0);
        gtk_box_append(GTK_BOX(row), toggle);
    }
    finder->count = GTK_LABEL(widgets_label(NULL, "dim-label"));
    g_object_set(finder->count, "hexpand", TRUE, "margin-start", 6, NULL);
    gtk_box_append(GTK_BOX(row), GTK_WIDGET(finder->count));
    gtk_box_append(GTK_BOX(row), widgets_icon_button("window-close-symbolic", "Close (Escape)",
                                                     G_CALLBACK(finder_close), finder));
    return row;
}

static void finder_free(void *data)
{
    Finder *finder = data;
    g_object_unref(finder->settings);
    g_free(finder);
}

Finder *finder_new(GtkBox *parent)
{
    Finder *finder = g_new0(Finder, 1);
    g_object_set_data_full(G_OBJECT(parent), "finder", finder, finder_free);
    finder->settings = g_object_new(GTK_SOURCE_TYPE_SEARCH_SETTINGS, "wrap-around", TRUE, NULL);
    finder->replacement =
        new_entry(finder, "replace-text", "Replace with", G_CALLBACK(replace_one));
    finder->replacing = widgets_row(
        4, finder->replacement, widgets_button("Replace", NULL, G_CALLBACK(replace_one), finder),
        widgets_button("Replace All", NULL, G_CALLBACK(replace_all), finder), NULL);
    finder->bar = widgets_bar(make_finding_row(finder), finder->replacing, NULL);
    g_object_set(finder->bar, "orientation", GTK_ORIENTATION_VERTICAL, "visible", FALSE, NULL);
    gtk_box_append(parent, finder->bar);
    return finder;
}
