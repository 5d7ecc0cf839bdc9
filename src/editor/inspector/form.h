/* A form made from a table of fields: a labelled control for each, with its help, a mark where the
 * value is wrong or overrides a prefab, and a button that resets it.
 *
 * It keeps itself up to date, and each change is a step to undo. With several targets it edits all
 * at once, and shows a dash where they differ. A control is named by its path, such as "Camera.fov"
 * or "position.x". */
#pragma once

#include "editor/editor.h"
#include "project/edit/value.h"

typedef struct FormOptions {
    const Field *fields;         /* which must outlast the form */
    EditPath path;               /* of the JSON object that they describe; NULL for the top */
    const char *const *only;     /* if given, just these; otherwise unknown keys are shown too */
    const char *const *left_out; /* may be NULL */
    gboolean with_help;          /* under each control, and not only as a tooltip */
} FormOptions;

GtkWidget *form_new(Editor *editor, const EditTarget *targets, guint count,
                    const FormOptions *options);

/* A heading that folds `body` away, and remembers that by its title. `help` and `tool`, a widget
 * for its right end, may be NULL. */
GtkWidget *form_section(const char *icon, const char *title, const char *help, GtkWidget *tool,
                        GtkWidget *body);

/* A field's name as people read it: "playOnStart" gives "Play On Start". */
char *form_title(const char *name);
