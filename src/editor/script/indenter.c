/* Has GtkSourceView indent as authoring/indent.h says. */
#include <string.h>

#include "authoring/indent.h"
#include "editor/script/listing.h"

typedef GObject Indenter;
typedef GObjectClass IndenterClass;

static void indenter_implement(GtkSourceIndenterInterface *indenter);
GType indenter_get_type(void);

G_DEFINE_TYPE_WITH_CODE(Indenter, indenter, G_TYPE_OBJECT,
                        G_IMPLEMENT_INTERFACE(GTK_SOURCE_TYPE_INDENTER, indenter_implement))

static void indenter_class_init(G_GNUC_UNUSED IndenterClass *class)
{
}

static void indenter_init(G_GNUC_UNUSED Indenter *indenter)
{
}

/* By what stands before `iter`. */
static gboolean line_closes(const GtkTextIter *iter)
{
    GtkTextIter start = *iter;
    gtk_text_iter_set_line_offset(&start, 0);
    g_autofree char *code = gtk_text_iter_get_text(&start, iter);
    return indent_closes(code);
}

/* The text is no guide here: some releases of GtkSourceView ask before they type the key, and
 * others after. */
static gboolean is_trigger(G_GNUC_UNUSED GtkSourceIndenter *indenter,
                           G_GNUC_UNUSED GtkSourceView *view,
                           G_GNUC_UNUSED const GtkTextIter *cursor, GdkModifierType state,
                           guint key)
{
    gunichar typed = gdk_keyval_to_unicode(key);
    return !(state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) &&
           (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || (typed > ' ' && typed <= '~'));
}

static void indent_line(GtkSourceView *view, int line)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    GtkTextIter start;
    gtk_text_buffer_get_iter_at_line(buffer, &start, line);
    gsize place = 0;
    g_autofree char *text = listing_text(&start, &place);
    g_autofree char *spaces = g_strnfill(gtk_source_view_get_tab_width(view), ' ');
    g_autofree char *blanks = indent_of_line(
        text, place, gtk_source_view_get_insert_spaces_instead_of_tabs(view) ? spaces : "\t");
    GtkTextIter end = start;
    gtk_text_iter_forward_chars(&end, (int)strspn(text + place, " \t"));
    gtk_text_buffer_delete(buffer, &start, &end);
    gtk_text_buffer_insert(buffer, &start, blanks, -1);
}

static void indent(G_GNUC_UNUSED GtkSourceIndenter *indenter, GtkSourceView *view,
                   GtkTextIter *cursor)
{
    GtkTextBuffer *buffer = gtk_text_iter_get_buffer(cursor);
    int line = gtk_text_iter_get_line(cursor);
    gboolean closes = line_closes(cursor);
    gboolean entered = gtk_text_iter_starts_line(cursor);
    gboolean closed = gtk_text_iter_backward_char(cursor) && line_closes(cursor);
    /* The line that Enter has ended may have got its `end` from the list of suggestions. */
    if (entered && closed) {
        indent_line(view, line - 1);
    }
    /* A key may make a line close its block, or no longer: `end` may become `ending`. */
    if (entered || closes != closed) {
        indent_line(view, line);
    }
    gtk_text_buffer_get_iter_at_mark(buffer, cursor, gtk_text_buffer_get_insert(buffer));
}

static void indenter_implement(GtkSourceIndenterInterface *indenter)
{
    indenter->is_trigger = is_trigger;
    indenter->indent = indent;
}

void indenter_attach(GtkSourceView *view)
{
    g_autoptr(GObject) indenter = g_object_new(indenter_get_type(), NULL);
    g_object_set(view, "auto-indent", TRUE, "indenter", indenter, NULL);
}
