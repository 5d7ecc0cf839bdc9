#include "editor/preferences.h"

#include "project/files.h"

static char *preferences_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "trigon", "editor.ini", NULL);
}

GKeyFile *preferences_get(void)
{
    static GKeyFile *preferences;
    if (preferences == NULL) {
        g_autofree char *path = preferences_path();
        preferences = g_key_file_new();
        g_key_file_load_from_file(preferences, path, G_KEY_FILE_KEEP_COMMENTS, NULL);
    }
    return preferences;
}

void preferences_save(void)
{
    g_autofree char *path = preferences_path();
    g_autofree char *text = g_key_file_to_data(preferences_get(), NULL, NULL);
    files_write_text(path, text, FILES_GENERATED, NULL);
}
