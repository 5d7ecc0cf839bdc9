/* From a project's "save" settings to what the runtime writes on a card. */
#pragma once

#include <glib.h>

#include "format/region.h"
#include "format/save.h"

/* What is not set is NULL or empty. */
typedef struct SaveSource {
    const char *project_name;
    Region region;
    const char *id, *title;
    const char *icon; /* a picture's path, to open */
    guint32 game_version;
    const char *migration; /* a module's name, as `require` takes it */
} SaveSource;

/* An error names the setting but not project.json, which the caller puts before it. */
gboolean save_settings_compile(const SaveSource *source, SaveSettings *settings, GError **error);

/* A random ID for a new project. */
char *save_settings_new_id(void);
