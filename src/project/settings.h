/* project.json. */
#pragma once

#include "project/components/ui.h"

#define SETTINGS_PATH "project.json"

typedef struct ActionSettings {
    int line;
    const char *name;
    int buttons, left, right, down, up; /* a bit for each Button */
    int stick;                          /* a Stick */
} ActionSettings;

typedef struct ProjectSettings {
    int version;
    const char *name;
    const char *start_scene;
    int region; /* a Region */
    int frame_rate;
    int screen_width;
    int pixels_per_metre;
    LoadingSource loading;
    const char *licence_file;
    struct {
        int lua_heap, packets, sound;
    } budgets;
    struct {
        bool restart_after_load;
    } music;
    struct {
        double dead_zone;
        bool analog;
        FieldList actions; /* ActionSettings */
    } input;
    struct {
        const char *id, *title;
        const Asset *icon, *migration; /* they last only as long as the Assets */
        int version;
    } save;

    Document *document;
} ProjectSettings;

extern const Field settings_fields[];

/* Fails if `folder` is no project, or its project.json or Assets/ is a link. */
gboolean settings_check_folder(const char *folder, GError **error);

/* Checks that first. */
Document *settings_load_document(const char *folder, GError **error);

/* Takes the document. What is wrong is reported, and left at its default. */
ProjectSettings *settings_read(Document *document, const Assets *assets, Report *report);
void settings_free(ProjectSettings *settings);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ProjectSettings, settings_free)

/* The line of a top-level key. */
int settings_line(const ProjectSettings *settings, const char *key);
