/* The parts of the Script panel. A listing is one tab: a view of the text of one EditFile, which it
 * keeps up to date at each key, so that saving, closing and recovery need nothing of it. */
#pragma once

#include <gtksourceview/gtksource.h>

#include "editor/editor.h"
#include "project/edit/file.h"

typedef struct Listing {
    Editor *editor;
    EditFile *file;
    GtkWidget *page; /* owns the listing */
    GtkSourceView *view;
    GtkTextBuffer *buffer;
    GtkLabel *title, *hint, *place;

    guint loads; /* the file's, when the buffer was filled */
    gboolean filling;
    gboolean has_mark, has_returns; /* a byte-order mark and CR LF, which the buffer leaves out */

    GPtrArray *marks; /* GtkSourceMark, one for each problem */
    GtkWidget *problem;
    guint check_timer;
    guint edits; /* counts them, so that a check of older text can be told */
} Listing;

/* listing.c */
Listing *listing_new(Editor *editor, EditFile *file);
Listing *listing_of(GtkWidget *page);
void listing_go_to(const Listing *listing, int line);
GtkTextIter listing_cursor(const Listing *listing);
/* All of a buffer's text, and where `iter` lies in it, in bytes. */
char *listing_text(const GtkTextIter *iter, gsize *place);

/* marks.c: problems, from the text as it is typed, from builds and from the running game. */
GtkWidget *marks_attach(Listing *listing);
void marks_note_edit(Listing *listing);
void marks_show_nearest(const Listing *listing);
void marks_go_to_next(const Listing *listing);
/* What is wrong on a line, or NULL. */
char *marks_describe(const Listing *listing, int line);

/* completion.c */
void completion_attach(const Listing *listing);

/* indenter.c */
void indenter_attach(GtkSourceView *view);

/* finder.c: the bar that finds and replaces, in whichever listing is in front. */
typedef struct Finder Finder;
Finder *finder_new(GtkBox *parent);
void finder_follow(Finder *finder, const Listing *listing);
void finder_open(Finder *finder, gboolean replacing);
void finder_close(Finder *finder);
void finder_step(Finder *finder, gboolean forward);

/* lines.c: these act on all the lines that the selection touches. */
void lines_toggle_comment(GtkTextBuffer *buffer);
void lines_duplicate(GtkTextBuffer *buffer);
