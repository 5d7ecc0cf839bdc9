#include <string.h>

#include "editor/script/listing.h"

#define COMMENT "--"

/* A selection that ends at the start of a line does not touch that line. */
static void selected_lines(GtkTextBuffer *buffer, int *first, int *last)
{
    GtkTextIter start;
    GtkTextIter end;
    gboolean selected = gtk_text_buffer_get_selection_bounds(buffer, &start, &end);
    *first = gtk_text_iter_get_line(&start);
    *last = gtk_text_iter_get_line(&end) - (selected && gtk_text_iter_starts_line(&end));
}

static char *text_of_lines(GtkTextBuffer *buffer, int first, int last, GtkTextIter *start)
{
    GtkTextIter end;
    gtk_text_buffer_get_iter_at_line(buffer, start, first);
    gtk_text_buffer_get_iter_at_line_offset(buffer, &end, last, G_MAXINT);
    return gtk_text_iter_get_text(start, &end);
}

void lines_toggle_comment(GtkTextBuffer *buffer)
{
    int first = 0;
    int last = 0;
    GtkTextIter start;
    selected_lines(buffer, &first, &last);
    gboolean all_comments = TRUE;
    gsize least_indent = G_MAXSIZE;
    for (int line = first; line <= last; line++) {
        g_autofree char *text = text_of_lines(buffer, line, line, &start);
        gsize indent = strspn(text, " \t");
        if (text[indent] != '\0') {
            all_comments &= g_str_has_prefix(text + indent, COMMENT);
            least_indent = MIN(least_indent, indent);
        }
    }
    gtk_text_buffer_begin_user_action(buffer);
    for (int line = first; line <= last; line++) {
        g_autofree char *text = text_of_lines(buffer, line, line, &start);
        gsize indent = strspn(text, " \t");
        if (text[indent] == '\0') {
            continue;
        }
        gtk_text_iter_forward_chars(&start, (int)(all_comments ? indent : least_indent));
        if (all_comments) {
            GtkTextIter end = start;
            gtk_text_iter_forward_chars(&end, (int)strlen(COMMENT) +
                                                  g_str_has_prefix(text + indent, COMMENT " "));
            gtk_text_buffer_delete(buffer, &start, &end);
        } else {
            gtk_text_buffer_insert(buffer, &start, COMMENT " ", -1);
        }
    }
    gtk_text_buffer_end_user_action(buffer);
}

/* The copy goes above, so the cursor stays on the lower of the two. */
void lines_duplicate(GtkTextBuffer *buffer)
{
    int first = 0;
    int last = 0;
    GtkTextIter start;
    selected_lines(buffer, &first, &last);
    g_autofree char *text = text_of_lines(buffer, first, last, &start);
    g_autofree char *copy = g_strconcat(text, "\n", NULL);
    gtk_text_buffer_insert_interactive(buffer, &start, copy, -1, TRUE);
}
