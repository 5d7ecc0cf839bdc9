/* The objects of the scene in view, with their prefabs merged in as the build merges them.
 *
 * A node lasts until its object leaves the scene, so keep its id, not its address. */
#pragma once

#include "project/edit/edit.h"

struct EditNode {
    EditId id;
    EditNode *parent;    /* Edit.root at the top; NULL only for that */
    guint index;         /* among its parent's children */
    GPtrArray *children; /* EditNode */
    json_t *own;         /* what the file says; NULL for a prefab's child with no override */
    json_t *merged;      /* what holds, without "children" */
    gboolean inherited;  /* a prefab brings it, so it cannot be renamed, moved or deleted here */
    guint revision;      /* changes whenever `merged` or the assets do */

    Document *document;
    const ObjectSource *source;
    guint visit;
};

/* NULL if there is no such object now. 0 gives Edit.root. */
EditNode *edit_node(const Edit *edit, EditId id);

/* Walks all nodes, parents first: for (n = edit_next(edit->root); n != NULL; n = edit_next(n)). */
EditNode *edit_next(const EditNode *node);

const char *edit_name(const EditNode *node);

/* The object as the build reads it, but with no children. A bad value gives its default, and a
 * broken reference NULL. It lasts until the node's revision changes. */
const ObjectSource *edit_source(const Edit *edit, EditNode *node);

/* Whether `node` is `above`, or lies under it. */
gboolean edit_is_within(const EditNode *node, const EditNode *above);

/* The selected objects that have no selected parent, as EditNode, in the scene's order. */
GPtrArray *edit_selected_tops(const Edit *edit);

/* The object that a line of the scene's file, as it would be saved, belongs to; or 0. */
EditId edit_node_at_line(const Edit *edit, int line);

/* Whether what is in view is a prefab. Its one top object is then the file itself. */
gboolean edit_shows_prefab(const Edit *edit);

/* For the rest of the model. */
EditTree *edit_tree_new(void);
void edit_tree_free(EditTree *tree);
void edit_tree_rebuild(Edit *edit);
void edit_tree_revise(Edit *edit, EditNode *node);
EditId edit_tree_id(const Edit *edit, json_t *own);
/* Gives the objects of a file's new contents the ids of their namesakes in the old. */
void edit_tree_pass_on(const Edit *edit, json_t *before, json_t *after);
