#include "authoring/new_project.h"

#include "authoring/reference/reference.h"
#include "pipeline/save_settings.h"
#include "project/files.h"
#include "project/template.h"

static const char ignored[] = "/Build/\n/Library/\n/Saves/\n";

static const char language_server[] =
    "{\n"
    "  \"runtime.version\": \"Lua 5.4\",\n"
    "  \"runtime.builtin\": {\"debug\": \"disable\", \"io\": \"disable\", \"os\": \"disable\"},\n"
    "  \"workspace.ignoreDir\": [\"Build\", \"Library\"]\n"
    "}\n";

static gboolean add_unless_there(const char *folder, const char *name, const char *text,
                                 GError **error)
{
    g_autofree char *file = g_build_filename(folder, name, NULL);
    return g_file_test(file, G_FILE_TEST_EXISTS) ||
           files_write_text(file, text, FILES_GENERATED, error);
}

gboolean new_project(const char *template_name, const char *folder, GError **error)
{
    g_autofree char *save_id = save_settings_new_id();
    g_autofree char *definitions = reference_definitions();
    return template_create(template_name, folder, save_id, error) &&
           add_unless_there(folder, ".gitignore", ignored, error) &&
           add_unless_there(folder, ".luarc.json", language_server, error) &&
           add_unless_there(folder, "trigon.d.lua", definitions, error);
}
