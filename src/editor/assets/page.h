/* The Inspector's page for an imported asset: its problems, its import settings, what it has
 * become and costs, and who uses it. */
#pragma once

#include "editor/editor.h"

/* It keeps itself up to date. */
GtkWidget *asset_page_new(Editor *editor, const char *path);

/* result.c: a picture of the asset, and its facts. */
GtkWidget *asset_result_new(Editor *editor, const char *path);

/* wave.c: a sound's waveform, and its playback. */
enum { WAVE_PEAKS = 600 };
GtkWidget *asset_wave_new(void);
void asset_wave_show(GtkWidget *widget, GBytes *sound, gboolean streaming, const float *peaks);

/* used_by.c: a whole section. */
GtkWidget *asset_used_by_new(Editor *editor, const char *path);

/* Finds the AssetUsers of `paths` in the newest import, on another thread, and calls back if
 * `owner` is still there. Returns FALSE, and does nothing, before the first import. */
typedef void AssetUsersFound(void *user, const char *const *paths, const GArray *users);
gboolean asset_find_users(Editor *editor, GtkWidget *owner, const char *const *paths,
                          AssetUsersFound *found, void *user);
