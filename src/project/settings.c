#include "project/settings.h"

#include "format/input.h"
#include "format/limits.h"
#include "format/sound.h"
#include "project/error.h"
#include "project/files.h"

/* A member of one of the nameless structs in ProjectSettings. */
#define GROUPED(key, kind, group, member, default_json, help_text)                                 \
    .name = (key), .type = (kind), .initial = (default_json), .help = (help_text),                 \
    .offset = offsetof(ProjectSettings, group.member) - /* NOLINT(bugprone-macro-parentheses) */   \
              offsetof(ProjectSettings, group)

static const Field budget_fields[] = {
    {GROUPED("luaHeap", FIELD_INTEGER, budgets, lua_heap, "393216",
             "Bytes of main RAM for all of a scene's scripts and their data."),
     FIELD_RANGE(LIMIT_SMALLEST_LUA_HEAP, 1024 * 1024)},
    {GROUPED("packets", FIELD_INTEGER, budgets, packets, "180224",
             "Bytes of main RAM for what one frame draws. There are two such buffers."),
     FIELD_RANGE(LIMIT_SMALLEST_PACKET_BUFFER, 640 * 1024)},
    {GROUPED("sound", FIELD_INTEGER, budgets, sound, G_STRINGIFY(DEFAULT_SOUND_MEMORY),
             "Bytes of sound RAM for a scene's clips and reverb."),
     FIELD_RANGE(0, SOUND_RAM_USABLE)},
    {0},
};

static const Field music_fields[] = {
    {GROUPED("restartAfterLoad", FIELD_BOOL, music, restart_after_load, "false",
             "After a scene load, music starts again instead of going on.")},
    {0},
};

#define BUTTONS(key, member, help)                                                                 \
    {                                                                                              \
        FIELD(key, FIELD_CHOICES, ActionSettings, member, "[]", help), .choices = button_names     \
    }

static const Field action_fields[] = {
    {FIELD("name", FIELD_TEXT, ActionSettings, name, NULL, "What scripts call the action.")},
    BUTTONS("buttons", buttons, "Buttons that hold the action."),
    {FIELD("stick", FIELD_CHOICE, ActionSettings, stick, "\"none\"",
           "The stick that moves its axes."),
     .choices = stick_names},
    BUTTONS("left", left, "Buttons that push its axes left."),
    BUTTONS("right", right, "Buttons that push its axes right."),
    BUTTONS("down", down, "Buttons that push its axes down."),
    BUTTONS("up", up, "Buttons that push its axes up."),
    {0},
};

static const Field input_fields[] = {
    {GROUPED("deadZone", FIELD_NUMBER, input, dead_zone, "0.35",
             "How far a stick must move before it counts."),
     FIELD_RANGE(0, 0.8)},
    {GROUPED("analog", FIELD_BOOL, input, analog, "true",
             "Switches a DualShock to analog mode, and locks it there.")},
    {GROUPED("actions", FIELD_LIST, input, actions, "[]", "Names for buttons and axes."),
     FIELD_OF(ActionSettings, action_fields), .item_name = "action"},
    {0},
};

static const Field save_fields[] = {
    {GROUPED("id", FIELD_TEXT, save, id, "\"\"",
             "Names the save on a card: up to 18 letters, digits, - and _. By default it is made "
             "from the project's name.")},
    {GROUPED("title", FIELD_TEXT, save, title, "\"\"",
             "Up to 32 characters for the console's card manager; by default the project's name.")},
    {GROUPED("icon", FIELD_ASSET, save, icon, "null",
             "A square picture, or two or three side by side to animate."),
     .assets = 1 << ASSET_PICTURE},
    {GROUPED("version", FIELD_INTEGER, save, version, "1", "The version of the game's saved data."),
     FIELD_RANGE(1, 1000000)},
    {GROUPED("migration", FIELD_ASSET, save, migration, "null",
             "The module that brings older saved data up to date."),
     .assets = 1 << ASSET_SCRIPT},
    {0},
};

const Field settings_fields[] = {
    {FIELD("version", FIELD_INTEGER, ProjectSettings, version, NULL, "The file's format."),
     FIELD_AMONG("1")},
    {FIELD("name", FIELD_TEXT, ProjectSettings, name, NULL, "The game's name, and its disc's.")},
    {FIELD("startScene", FIELD_TEXT, ProjectSettings, start_scene, NULL,
           "The name, path or GUID of the first scene.")},
    {FIELD("region", FIELD_CHOICE, ProjectSettings, region, "\"NTSC-U\"",
           "The consoles that the disc is for."),
     FIELD_AMONG("NTSC-U", "NTSC-J", "PAL")},
    {FIELD("frameRate", FIELD_INTEGER, ProjectSettings, frame_rate, "30",
           "Frames a second. On PAL these are 16.7, 25 and 50."),
     FIELD_AMONG("20", "30", "60")},
    {FIELD("screenWidth", FIELD_INTEGER, ProjectSettings, screen_width, "320",
           "Pixels across the 4:3 screen, which has 240 lines. More leave less VRAM for textures."),
     FIELD_AMONG("256", "320", "368", "512", "640")},
    {FIELD("pixelsPerMeter", FIELD_INTEGER, ProjectSettings, pixels_per_metre, "16",
           "How many texels of a sprite or tile map make a metre."),
     FIELD_RANGE(1, 256)},
    {FIELD("loading", FIELD_GROUP, ProjectSettings, loading, "{}",
           "The screen that shows while a scene loads."),
     .fields = loading_fields},
    {FIELD("licenseFile", FIELD_TEXT, ProjectSettings, licence_file, "\"\"",
           "The path, under Assets/, of your own licence data for the disc's first sectors.")},
    {FIELD("budgets", FIELD_GROUP, ProjectSettings, budgets, "{}", "How memory is shared out."),
     .fields = budget_fields},
    {FIELD("music", FIELD_GROUP, ProjectSettings, music, "{}", "Streamed music."),
     .fields = music_fields},
    {FIELD("input", FIELD_GROUP, ProjectSettings, input, "{}", "Controllers."),
     .fields = input_fields},
    {FIELD("save", FIELD_GROUP, ProjectSettings, save, "{}", "The game's save on a memory card."),
     .fields = save_fields},
    {0},
};

gboolean settings_check_folder(const char *folder, GError **error)
{
    if (g_file_test(folder, G_FILE_TEST_IS_REGULAR)) {
        return error_set(error, "%s: this is a file; name the project's folder", folder);
    }
    g_autofree char *file = g_build_filename(folder, SETTINGS_PATH, NULL);
    if (!g_file_test(file, G_FILE_TEST_IS_REGULAR)) {
        return error_set(error,
                         "%s: there is no such file; name a project's folder, or make one with "
                         "`trigon new`",
                         file);
    }
    g_autofree char *assets = g_build_filename(folder, "Assets", NULL);
    return files_refuse_link(file, error) && files_refuse_link(assets, error);
}

Document *settings_load_document(const char *folder, GError **error)
{
    return settings_check_folder(folder, error) ? document_load(folder, SETTINGS_PATH, error)
                                                : NULL;
}

ProjectSettings *settings_read(Document *document, const Assets *assets, Report *report)
{
    ProjectSettings *settings = g_new0(ProjectSettings, 1);
    settings->document = document;
    field_read(document, document->root, settings_fields, settings, assets, report);
    return settings;
}

void settings_free(ProjectSettings *settings)
{
    document_free(settings->document);
    g_free(settings);
}

int settings_line(const ProjectSettings *settings, const char *key)
{
    return MAX(document_line(settings->document, settings->document->root, key), 1);
}
