/* The parts of the Project panel. Its lists hold paths, and only the tiles in sight cost anything.
 */
#pragma once

#include "authoring/organize/paths.h"
#include "editor/editor.h"

typedef struct Folders Folders;
typedef struct Thumbnails Thumbnails;

enum { BROWSER_THUMBNAIL = 48 };

typedef struct Browser {
    Editor *editor;
    Edit *edit;
    GtkWidget *panel, *grid, *empty, *create, *spinner;
    GtkBox *crumbs;
    GtkEditable *search;

    char *folder;             /* in view */
    GHashTable *folder_paths; /* all there are */
    GtkStringList *paths;     /* of the tiles */
    GtkSelectionModel *selection;
    gboolean showing;
    char *activated;    /* to be opened in the next turn */
    GHashTable *tiles;  /* the widgets that show a path now */
    GHashTable *broken; /* from a path to its first error */
    Folders *folders;
    Thumbnails *thumbnails;

    guint jobs;        /* that are copying or deleting */
    GPtrArray *chosen; /* files to import, until the chooser has given them all */
    GStrv subject;     /* the paths that a question is about */
    char *answer;      /* the name or folder that goes with them */
    int creating;      /* an AssetKind, or -1 for a folder */
} Browser;

/* panel.c */
void browser_go_to(Browser *browser, const char *folder);
gboolean browser_is_folder(const Browser *browser, const char *path);
GStrv browser_selected(const Browser *browser);
void browser_count_job(Browser *browser, int change);
/* Takes copies, for the answer to a question. */
void browser_remember(Browser *browser, const char *const *subject, const char *answer);

/* tiles.c. A tile, a folder's row and a crumb each carry their path as data. */
#define BROWSER_PATH "path"
GtkListItemFactory *tiles_factory(Browser *browser);
void tiles_show(const Browser *browser);
GtkWidget *tiles_find(const Browser *browser, const char *path);
/* The one of those at a point of the panel, or NULL. */
GtkWidget *tiles_pick(const Browser *browser, double x, double y);

/* thumbnails.c */
Thumbnails *thumbnails_new(Browser *browser);
void thumbnails_free(Thumbnails *thumbnails);
/* The newest that there is, or NULL. */
GdkTexture *thumbnails_get(const Thumbnails *thumbnails, const char *path);
/* Has those in sight drawn, once the next frame is laid out. */
void thumbnails_want(Thumbnails *thumbnails);

/* folders.c: the tree at the left. */
GtkWidget *folders_new(Browser *browser);
void folders_show(Folders *folders);

/* commands.c */
void browser_add_commands(Browser *browser);
void browser_pop_menu(const Browser *browser, double x, double y);
void browser_open(Browser *browser, const char *path);

/* deleting.c */
void browser_delete(Browser *browser, const char *const *paths);
/* A few of the AssetUsers, a line each. */
char *browser_list_users(const GArray *users, gboolean only_by_name);

/* importing.c */
void browser_accept_drops(Browser *browser);
void browser_choose_imports(Browser *browser);
void browser_duplicate(Browser *browser, const char *const *paths);
