/* The files that an Edit has open: loading, saving, and noticing that another program wrote one.
 *
 * A file is written only if it differs from what was read, in one step, and never over a change
 * that the person has not been asked about. */
#pragma once

#include "project/edit/edit.h"

struct EditFile {
    char *path; /* from the project's folder; it follows an asset that is moved */
    char guid[GUID_LENGTH + 1];
    json_t *root;   /* always the same object; NULL in a text file */
    char *text;     /* of a text file */
    char *problem;  /* why it cannot be read, and so cannot be edited; or NULL */
    gboolean newer; /* that is a later release's format, so it is not to be mended either */
    gboolean unsaved;
    gboolean conflict; /* it is unsaved here, and has changed or gone on the disk */
    guint loads;       /* counts the times that its contents came from the disk or from recovery */

    GBytes *disk;  /* as last read or written; NULL if it was missing */
    json_t *saved; /* what `disk` says */
};

/* A scene, prefab, material, .meta or project.json. It is opened once, and never NULL. */
EditFile *edit_file(Edit *edit, const char *path);

/* A file for a text editor, which keeps its own undo. It joins in saving, conflicts and recovery.
 */
EditFile *edit_text_file(Edit *edit, const char *path);
void edit_file_set_text(Edit *edit, EditFile *file, const char *text);

/* What saving would leave on the disk. */
GBytes *edit_file_bytes(const EditFile *file);

gboolean edit_file_save(Edit *edit, EditFile *file, GError **error);

/* Saves all that it can, and gives the first error. */
gboolean edit_save_all(Edit *edit, GError **error);
guint edit_count_unsaved(const Edit *edit);

/* Takes what is on the disk, as a step that can be undone. This is one way out of a conflict. */
void edit_file_reload(Edit *edit, EditFile *file);

/* The other way: lets the next save write over what is on the disk now. */
void edit_file_keep(Edit *edit, EditFile *file);

/* Replaces the contents, as a step that can be undone. Returns FALSE if they cannot be read. */
gboolean edit_file_restore(Edit *edit, EditFile *file, GBytes *bytes, const char *label);

/* From the path of each unsaved JSON file to its GBytes, for pipeline_load. */
GHashTable *edit_drafts(const Edit *edit);

/* Writes a new file, at `folder`/`stem``extension` or with a number after the stem, and rescans.
 * Returns its path, or NULL after a refusal. */
char *edit_create_file(Edit *edit, const char *folder, const char *stem, const char *extension,
                       const char *text);

/* The same, for a script, material, prefab or scene with what a new one should hold. */
char *edit_create_asset(Edit *edit, const char *folder, const char *stem, AssetKind kind);

/* For the rest of the model. */
void edit_file_follow_disk(Edit *edit, EditFile *file);
void edit_file_judge(Edit *edit, EditFile *file);
void edit_file_free(EditFile *file);
