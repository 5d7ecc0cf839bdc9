/* Programs of the person's own choosing, such as an emulator or a text editor. Each is a setting of
 * theirs and never of a project, so that opening a project cannot start a program; and no shell is
 * involved. */
#pragma once

#include "editor/editor.h"

typedef struct Outside {
    const char *group; /* in the preferences; its controls are named "GROUP-program" and so on */
    const char *title; /* of its settings */
    const char *noun, *menu;         /* for messages: what it is, and where to set it */
    const char *purpose;             /* a sentence */
    const char *inside, *outside;    /* the two choices */
    const char *program, *arguments; /* examples */
    const char *help;                /* about the arguments */
} Outside;

gboolean outside_is_chosen(const Outside *outside);

/* `words` are pairs of a word such as "{disc}" and what it stands for, ending in NULL. The first is
 * added as the last argument if none has it. */
void outside_run(Editor *editor, const Outside *outside, const char *const *words);

void outside_open_settings(Editor *editor, const Outside *outside);
