#include "editor/script/listing.h"

#include <string.h>

#include "authoring/assist.h"
#include "editor/widgets.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

Listing *listing_of(GtkWidget *page)
{
    return page != NULL ? g_object_get_data(G_OBJECT(page), "listing") : NULL;
}

GtkTextIter listing_cursor(const Listing *listing)
{
    GtkTextIter cursor;
    gtk_text_buffer_get_iter_at_mark(listing->buffer, &cursor,
                                     gtk_text_buffer_get_insert(listing->buffer));
    return cursor;
}

char *listing_text(const GtkTextIter *iter, gsize *place)
{
    char *text = NULL;
    g_object_get(gtk_text_iter_get_buffer(iter), "text", &text, NULL);
    *place = (gsize)(g_utf8_offset_to_pointer(text, gtk_text_iter_get_offset(iter)) - text);
    return text;
}

static gboolean scroll_to_cursor(void *view)
{
    gtk_text_view_scroll_to_mark(view, gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view)),
                                 0.25, FALSE, 0, 0);
    return G_SOURCE_REMOVE;
}

/* A view that has only just been shown has no size to scroll within, and measures its lines
 * only when the program is idle. */
static gboolean show_cursor(GtkWidget *view, G_GNUC_UNUSED GdkFrameClock *clock,
                            G_GNUC_UNUSED void *user)
{
    if (gtk_widget_get_height(view) == 0) {
        return G_SOURCE_CONTINUE;
    }
    g_idle_add_full(GTK_TEXT_VIEW_PRIORITY_VALIDATE + 1, scroll_to_cursor, g_object_ref(view),
                    g_object_unref);
    return G_SOURCE_REMOVE;
}

void listing_go_to(const Listing *listing, int line)
{
    if (line > 0) {
        GtkTextIter start;
        gtk_text_buffer_get_iter_at_line(listing->buffer, &start, line - 1);
        gtk_text_buffer_place_cursor(listing->buffer, &start);
        gtk_widget_add_tick_callback(GTK_WIDGET(listing->view), show_cursor, NULL, NULL);
    }
    gtk_widget_grab_focus(GTK_WIDGET(listing->view));
}

static char *replaced(const char *text, const char *old, const char *new)
{
    g_auto(GStrv) pieces = g_strsplit(text, old, -1);
    return g_strjoinv(new, pieces);
}

/* Any filling but the first can be undone. */
static void fill(Listing *listing)
{
    const char *text = listing->file->text;
    listing->has_mark = g_str_has_prefix(text, BYTE_ORDER_MARK);
    listing->has_returns = strstr(text, "\r\n") != NULL;
    g_autofree char *plain =
        replaced(text + (listing->has_mark ? strlen(BYTE_ORDER_MARK) : 0), "\r\n", "\n");
    GtkTextIter start = listing_cursor(listing);
    GtkTextIter end;
    int line = gtk_text_iter_get_line(&start);
    listing->filling = TRUE;
    if (listing->loads == 0) {
        gtk_text_buffer_set_text(listing->buffer, plain, -1);
    } else {
        gtk_text_buffer_begin_user_action(listing->buffer);
        gtk_text_buffer_get_bounds(listing->buffer, &start, &end);
        gtk_text_buffer_delete(listing->buffer, &start, &end);
        gtk_text_buffer_insert(listing->buffer, &start, plain, -1);
        gtk_text_buffer_end_user_action(listing->buffer);
    }
    listing->filling = FALSE;
    listing->loads = listing->file->loads;
    gtk_text_buffer_get_iter_at_line(listing->buffer, &start, line);
    gtk_text_buffer_place_cursor(listing->buffer, &start);
    if (line > 0) {
        gtk_widget_add_tick_callback(GTK_WIDGET(listing->view), show_cursor, NULL, NULL);
    }
    marks_note_edit(listing);
}

static void on_edited(Listing *listing)
{
    if (!listing->filling) {
        g_autofree char *typed = NULL;
        g_object_get(listing->buffer, "text", &typed, NULL);
        /* What is pasted may have other line ends than the file. */
        g_autofree char *plain = replaced(typed, "\r\n", "\n");
        g_autofree char *joined = replaced(plain, "\n", listing->has_returns ? "\r\n" : "\n");
        g_autofree char *text = g_strconcat(listing->has_mark ? BYTE_ORDER_MARK : "", joined, NULL);
        edit_file_set_text(editor_model(listing->editor), listing->file, text);
        marks_note_edit(listing);
    }
}

static void show_hint(const Listing *listing, const GtkTextIter *cursor)
{
    gsize place = 0;
    g_autofree char *text = listing_text(cursor, &place);
    AssistHint hint = assist_call(text, place);
    g_autofree char *signature = hint.signature;
    g_autofree char *help = signature != NULL ? widgets_plain_help(hint.help) : NULL;
    g_autofree char *whole = signature != NULL ? g_strconcat(signature, "   ", help, NULL) : NULL;
    g_autoptr(PangoAttrList) styles = pango_attr_list_new();
    PangoAttribute *current = pango_attr_weight_new(PANGO_WEIGHT_BOLD);
    PangoAttribute *faint = pango_attr_foreground_alpha_new(G_MAXUINT16 * 6 / 10);
    current->start_index = hint.start;
    current->end_index = hint.end;
    faint->start_index = signature != NULL ? (guint)strlen(signature) : 0;
    pango_attr_list_insert(styles, current);
    pango_attr_list_insert(styles, faint);
    g_object_set(listing->hint, "label", whole != NULL ? whole : "", "attributes", styles,
                 "tooltip-text", whole, NULL);
}

static void on_cursor_moved(const Listing *listing)
{
    GtkTextIter cursor = listing_cursor(listing);
    g_autofree char *place =
        g_strdup_printf("Line %d, column %u", gtk_text_iter_get_line(&cursor) + 1,
                        gtk_source_view_get_visual_column(listing->view, &cursor) + 1);
    gtk_label_set_text(listing->place, place);
    show_hint(listing, &cursor);
    marks_show_nearest(listing);
}

static gboolean on_tooltip(const Listing *listing, int x, int y, gboolean by_keys,
                           GtkTooltip *tooltip)
{
    GtkTextView *view = GTK_TEXT_VIEW(listing->view);
    GtkTextIter iter = listing_cursor(listing);
    gtk_text_view_window_to_buffer_coords(view, GTK_TEXT_WINDOW_WIDGET, x, y, &x, &y);
    if (!by_keys && !gtk_text_view_get_iter_at_location(view, &iter, MAX(x, 0), y)) {
        return FALSE;
    }
    gsize place = 0;
    g_autofree char *text = listing_text(&iter, &place);
    g_autofree char *shown = marks_describe(listing, gtk_text_iter_get_line(&iter));
    AssistHint hint = assist_name(text, place);
    g_autofree char *signature = hint.signature;
    if (shown == NULL && signature != NULL) {
        g_autofree char *help = widgets_plain_help(hint.help);
        shown = g_strconcat(signature, "\n\n", help, NULL);
    }
    gtk_tooltip_set_text(tooltip, shown);
    return shown != NULL;
}

static void on_change(void *user, G_GNUC_UNUSED unsigned changes)
{
    Listing *listing = user;
    const EditFile *file = listing->file;
    if (file->loads != listing->loads) {
        fill(listing);
    }
    g_autofree char *name = g_path_get_basename(file->path);
    g_autofree char *title = g_strconcat(file->unsaved ? "• " : "", name, NULL);
    g_object_set(listing->title, "label", title, "tooltip-text", file->path, "width-chars",
                 (int)MIN(g_utf8_strlen(title, -1), 20), NULL);
    gtk_text_view_set_editable(GTK_TEXT_VIEW(listing->view), file->problem == NULL);
    gboolean dark = adw_style_manager_get_dark(adw_style_manager_get_default());
    gtk_source_buffer_set_style_scheme(
        GTK_SOURCE_BUFFER(listing->buffer),
        gtk_source_style_scheme_manager_get_scheme(gtk_source_style_scheme_manager_get_default(),
                                                   dark ? "Adwaita-dark" : "Adwaita"));
}

/* With nothing left to undo here, the keys must not go on to undo the scene. */
static gboolean on_key(const Listing *listing, guint key, G_GNUC_UNUSED guint code,
                       GdkModifierType state)
{
    key = state & GDK_CONTROL_MASK ? gdk_keyval_to_lower(key) : 0;
    if (key == GDK_KEY_slash) {
        gtk_widget_activate_action(listing->page, "win.comment-lines", NULL);
    }
    gboolean undoes = key == GDK_KEY_z && !(state & GDK_SHIFT_MASK);
    gboolean redoes = key == GDK_KEY_y || (key == GDK_KEY_z && !undoes);
    return key == GDK_KEY_slash || (undoes && !gtk_text_buffer_get_can_undo(listing->buffer)) ||
           (redoes && !gtk_text_buffer_get_can_redo(listing->buffer));
}

static GtkWidget *make_view(Listing *listing)
{
    gboolean is_lua = assets_kind_of(listing->file->path) == ASSET_SCRIPT;
    listing->buffer = GTK_TEXT_BUFFER(
        gtk_source_buffer_new_with_language(gtk_source_language_manager_get_language(
            gtk_source_language_manager_get_default(), is_lua ? "lua" : "json")));
    listing->view = g_object_new(
        GTK_SOURCE_TYPE_VIEW, "buffer", listing->buffer, "name", "script-text", "monospace", TRUE,
        "show-line-numbers", TRUE, "show-line-marks", TRUE, "highlight-current-line", TRUE,
        "tab-width", 4, "insert-spaces-instead-of-tabs",
        strstr(listing->file->text, "\n\t") == NULL, "smart-backspace", TRUE, "smart-home-end",
        GTK_SOURCE_SMART_HOME_END_BEFORE, "left-margin", 6, "top-margin", 4, "bottom-margin", 48,
        "has-tooltip", TRUE, NULL);
    g_signal_connect_swapped(listing->view, "query-tooltip", G_CALLBACK(on_tooltip), listing);
    widgets_on_key(listing->view, GTK_PHASE_CAPTURE, G_CALLBACK(on_key), listing);
    indenter_attach(listing->view);
    if (is_lua) {
        completion_attach(listing);
    }
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "vexpand", TRUE, "child", listing->view, NULL);
}

static GtkWidget *make_status(Listing *listing)
{
    listing->hint = GTK_LABEL(widgets_label(NULL, NULL));
    listing->place = GTK_LABEL(gtk_label_new(NULL));
    gtk_widget_add_css_class(GTK_WIDGET(listing->place), "dim-label");
    g_object_set(listing->hint, "hexpand", TRUE, "name", "script-hint", NULL);
    return widgets_styled(widgets_row(12, listing->hint, listing->place, NULL), "script-status");
}

static void listing_free(void *data)
{
    Listing *listing = data;
    g_clear_handle_id(&listing->check_timer, g_source_remove);
    g_signal_handlers_disconnect_by_data(listing->buffer, listing);
    g_ptr_array_unref(listing->marks);
    g_object_unref(listing->buffer);
    g_object_unref(listing->title);
    g_free(listing);
}

Listing *listing_new(Editor *editor, EditFile *file)
{
    GtkBox *page = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    Listing *listing = g_new(Listing, 1);
    *listing = (Listing){.editor = editor,
                         .file = file,
                         .page = GTK_WIDGET(page),
                         .title = g_object_ref_sink(GTK_LABEL(widgets_label(NULL, NULL)))};
    g_object_set_data_full(G_OBJECT(page), "listing", listing, listing_free);
    gtk_box_append(page, make_view(listing));
    gtk_box_append(page, marks_attach(listing));
    gtk_box_append(page, make_status(listing));
    on_change(listing, 0);
    on_cursor_moved(listing);
    g_signal_connect_swapped(listing->buffer, "changed", G_CALLBACK(on_edited), listing);
    g_signal_connect_swapped(listing->buffer, "cursor-moved", G_CALLBACK(on_cursor_moved), listing);
    editor_watch(editor, EDIT_FILES | EDITOR_STYLE, on_change, listing, listing->page);
    return listing;
}
