/* One row of a form, as the files that make its controls see it. */
#pragma once

#include "editor/inspector/form.h"

/* What a form shows. It is counted, as a control may outlast its form. */
typedef struct Subject {
    Editor *editor;
    Edit *edit;
    GArray *targets; /* EditTarget; at least one */
    gboolean with_help;
} Subject;

void subject_release(void *subject);

typedef struct Row Row;

/* Shows Row.value. It is called only when that has changed, and what it does to widgets is never
 * taken for an edit. */
typedef void RowShow(Row *row);

struct Row {
    Subject *subject;
    const Field *field;
    GStrv path;
    char *name, *title;
    GtkWidget *widget, *label, *reset, *control;
    RowShow *show;
    void (*commit)(Row *row); /* of what is half typed; may be NULL */

    json_t *initial; /* the default; NULL if there is none */
    json_t *value;   /* of the first target, or else the default */
    unsigned mixed;  /* whether the targets differ: of a vector, a bit for each axis */
    gboolean showing, shown;

    GtkWidget *parts[3]; /* the control's own */
    GPtrArray *inner;    /* the rows within it */
    gsize gesture;       /* changes with the same one make one step */
};

/* Makes a row's control, and sets `show`. */
typedef GtkWidget *RowControl(Row *row);
RowControl control_switch, control_choice, control_choices, control_color, control_number,
    control_vector, control_text, control_asset, control_list, control_group;

/* Adds the rows of a table to `box` and to `rows`. */
void rows_add(Subject *subject, const FormOptions *options, GtkBox *box, GPtrArray *rows);

/* The row's memory belongs to its widget. `title` may be NULL for a bare control. */
Row *row_new(Subject *subject, const Field *field, EditPath path, const char *title);

/* Only ROW_ALWAYS takes back what is being typed over a value that has not changed. */
typedef enum RowUpdate { ROW_IF_CHANGED, ROW_NEW_ASSETS, ROW_ALWAYS } RowUpdate;
void row_update(Row *row, RowUpdate how);

/* Of one target, or else the default. */
json_t *row_value_of(const Row *row, guint target);

/* Gives each target what `make` makes from its value, as one step. */
typedef json_t *RowMake(const Row *row, json_t *before, const void *user);
void row_change(Row *row, RowMake *make, const void *user);

/* Takes `value`, and gives it to all. NULL resets. */
void row_set(Row *row, json_t *value);

/* From here until row_end_gesture, or the row's end, all changes are one step. */
void row_begin_gesture(Row *row);
void row_end_gesture(Row *row);

/* Has Enter and leaving `field` commit, and Escape take back what was typed. */
void row_edit_with(Row *row, GtkWidget *field, void (*commit)(Row *row));

/* `path` may be NULL. */
GStrv row_path_with(EditPath path, const char *key);
