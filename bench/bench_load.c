/* How long scenes take to load on the emulated console, and what memory they may have. */
#include <stdio.h>

#include "common/big_game.h"
#include "format/limits.h"
#include "support/bench.h"

enum { DRIVE_RATE = 307200, PICTURES = 10, SOUNDS = 6 };

/* Goes to and fro between Main and a scene that nearly fills main RAM, VRAM and sound RAM. */
static const char *full_project(void)
{
    const char *project = test_folder();
    test_project_settings(project, "");
    test_write_json(
        project, "Assets/go.lua",
        "function Update() Scene.Load(Scene.GetName() == 'Main' and 'Full' or 'Main') end");
    const char *script = "{'components': {'Camera': {'far': 10}, 'Script': {'script': 'go.lua'}}}";
    test_write_json(project, "Assets/Main.scene", "{'objects': [%s]}", script);
    g_autoptr(GString) objects = g_string_new(script);
    for (int i = 0; i < PICTURES; i++) {
        g_autofree char *model = g_strdup_printf("Assets/%d.obj", i);
        g_autofree char *picture = g_strdup_printf("Assets/%d.png", i);
        big_game_ground(project, model, 34, (guint32)i);
        big_game_picture(project, picture, 240, (guint32)i);
        g_string_append_printf(objects,
                               ", {'position': [%d, -2, 0], 'components': {'MeshRenderer': "
                               "{'mesh': '%s', 'material': '%s'}}}",
                               i * 34, model, picture);
    }
    for (int i = 0; i < SOUNDS; i++) {
        g_autofree char *clip = g_strdup_printf("Assets/%d.wav", i);
        big_game_sound(project, clip, 6, FALSE, (guint32)i);
        g_string_append_printf(objects, ", {'components': {'AudioSource': {'clip': '%s'}}}", clip);
    }
    test_write_json(project, "Assets/Full.scene", "{'objects': [%s]}", objects->str);
    return project;
}

static void report_load(const char *title, json_t *stats, size_t index)
{
    json_t *load = json_array_get(json_object_get(stats, "loads"), index);
    double bytes = test_number(load, "bytes");
    printf("load: %s: %.0f bytes in %.2f s (required: %.2f, the drive alone: %.2f), with %.0f "
           "seek\n",
           title, bytes, test_number(load, "seconds"), 1.1 * bytes / DRIVE_RATE + 0.5,
           bytes / DRIVE_RATE, test_number(load, "seeks"));
}

int main(void)
{
    g_autoptr(json_t) full = bench_stats(full_project(), 4);
    report_load("a scene that fills the console", full, 3);
    report_load("an empty scene", full, 2);
    g_autoptr(json_t) example = bench_stats(test_copy_project(TEST_EXAMPLE), 1);
    report_load("the example's first scene", example, 0);
    printf("memory: %d bytes of main RAM for the game (required: %d, aim: %d)\n", LIMIT_GAME_MEMORY,
           3 << 19, (int)(1.65 * (1 << 20)));
    return 0;
}
