/* A project that is being edited, with no user interface: its open files, the scene in view, the
 * selection, and one history of steps to undo.
 *
 * Files are held as the JSON that they are, so unknown fields and broken references survive. All of
 * it belongs to one thread. The structs are for reading; only these modules write to them. */
#pragma once

#include "project/scene.h"

/* Stays with an object through edits, undo and reloads. 0 is no object, or the top of the scene. */
typedef guint EditId;

typedef enum EditChange {
    EDIT_SCENE = 1 << 0,     /* another scene or prefab is in view */
    EDIT_TREE = 1 << 1,      /* objects came, went, moved or were renamed */
    EDIT_VALUES = 1 << 2,    /* of an object or a file; this also comes during a drag */
    EDIT_SELECTION = 1 << 3, /* of objects or of an asset */
    EDIT_HISTORY = 1 << 4,   /* a step was ended, undone or redone */
    EDIT_FILES = 1 << 5,     /* a file became unsaved, saved, reloaded or in conflict */
    EDIT_ASSETS = 1 << 6,    /* Edit.assets is new, and all `Asset` pointers are stale */
    EDIT_REFUSAL = 1 << 7,   /* Edit.refusal says why something was not done */
    EDIT_LAST_CHANGE = EDIT_REFUSAL,
} EditChange;

typedef struct EditFile EditFile;
typedef struct EditNode EditNode;
typedef struct EditHistory EditHistory;
typedef struct EditTree EditTree;

typedef struct Edit {
    char *folder; /* absolute */
    Assets *assets;
    guint scans;          /* counts the times that those were replaced */
    GPtrArray *files;     /* EditFile; each lasts as long as the Edit */
    EditFile *settings;   /* project.json */
    EditFile *scene;      /* the scene or prefab in view; NULL if the project has none */
    EditNode *root;       /* above the scene's objects; its id is 0 */
    GArray *selection;    /* EditId; the last is the one chosen last */
    char *selected_asset; /* a path, or NULL; never at once with objects */
    char *refusal;

    unsigned changes;         /* EditChange bits, gathered until the owner clears them */
    void (*wake)(void *user); /* may be NULL; called as changes are gathered, and must not edit */
    void *user;

    EditHistory *history;
    EditTree *tree;
    int claim; /* the descriptor that holds edit_recovery_claim, or -1 */
} Edit;

/* The start scene is in view. Broken files open, but not a project that is from a newer release,
 * has links for its parts, or cannot be written to. */
Edit *edit_open(const char *folder, GError **error);
void edit_free(Edit *edit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Edit, edit_free)

/* Looks at the disk again: scans the assets, follows open files that have moved, and reloads those
 * that have changed, or marks them in conflict. During a step, it waits for the step's end. */
void edit_refresh(Edit *edit);

/* The same, with the slow part done beforehand on any thread. It takes `scanned`, which must be
 * newer than Edit.assets: Edit.scans is as it was when the scan began. */
Assets *edit_scan(const char *folder);
void edit_refresh_from(Edit *edit, Assets *scanned);

/* Only scans the assets, and does so even during a step. */
void edit_rescan(Edit *edit);

/* Brings a scene or prefab into view. The one before it keeps its unsaved changes. */
void edit_show(Edit *edit, EditFile *scene);

void edit_notify(Edit *edit, unsigned changes);

/* Tells the person why not. Returns FALSE. */
gboolean edit_refuse(Edit *edit, const char *format, ...) G_GNUC_PRINTF(2, 3);

void edit_select(Edit *edit, const EditId *ids, guint count);
void edit_select_toggle(Edit *edit, EditId id);
void edit_select_asset(Edit *edit, const char *path);
gboolean edit_is_selected(const Edit *edit, EditId id);

/* The object chosen last, or 0. */
EditId edit_selected(const Edit *edit);
