/* Keeps a Preview in step with the scene that is being edited.
 *
 * Objects that move are moved in it at once. Any other change is compiled on another thread, while
 * the last preview stays in use, so a part's object may have gone meanwhile. */
#pragma once

#include "editor/editor.h"
#include "player/preview/preview.h"

/* The imported project, for portraits. It stays the same one while the assets do. NULL until the
 * first EDITOR_IMPORTED. */
Stock *mirror_stock(Editor *editor);

typedef struct Mirror Mirror;

/* `replaced` says whether the preview is another, or its objects have only moved. */
typedef void MirrorListener(void *user, bool replaced);

/* It lasts as long as `owner`, and compiles only while that is on the screen. */
Mirror *mirror_new(Editor *editor, GtkWidget *owner, MirrorListener *listener, void *user);

void mirror_set_options(Mirror *mirror, PreviewOptions options);

/* NULL until the scene in view has been compiled. */
Preview *mirror_preview(const Mirror *mirror);

/* Takes the model's changes now, without waiting for their notice. */
void mirror_follow(Mirror *mirror);

EditId mirror_id(const Mirror *mirror, int part);

/* Or PREVIEW_NONE. */
int mirror_part(const Mirror *mirror, EditId id);
