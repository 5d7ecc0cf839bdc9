/* The emulated console's cycles for each kind of collision work, on rolling terrain of 4,608
 * triangles. It needs `trigon` beside it, and leaves its projects in a folder, if one is named. */
#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "project/files.h"

enum { CELLS = 48 };

typedef struct Case {
    const char *name;
    const char *update;     /* of the hero, who has the direction (x, z) at frame `f` */
    const char *components; /* of each extra object, which are `things` to the script */
    int things;
} Case;

#define WALK "Character.Move(id, x * 0.15, -0.1, z * 0.15)"
#define EACH(call) "for i, thing in ipairs(things) do " call " end"
#define BOX "'Collider': {}"
#define TRIGGER(shape) "'Collider': {'trigger': true, 'shape': '" shape "'}"
#define SPIN EACH("Transform.SetRotation(thing, 0, f * 5, 0)")

static const Case cases[] = {
    {"nothing moves", "", "", 0},
    {"500 idle colliders", "", BOX, 500},
    {"a walk on the terrain", WALK, "", 0},
    {"the same under 500 idle triggers", WALK, TRIGGER("box"), 500},
    {"standing on the terrain", "Character.Move(id, 0, -0.1, 0)", "", 0},
    {"a walk on a box", "if f == 1 then Transform.SetPosition(id, 0, 20.5, 0) end " WALK,
     "'Collider': {'size': [200, 1, 200], 'center': [0, 10, 0]}", 1},
    {"riding a box",
     "if f == 1 then Transform.SetPosition(id, -20, 10.5, -20) end "
     "Transform.SetPosition(things[1], -20 + f / 20, 10, -20) Character.Move(id, 0, -0.1, 0)",
     BOX, 1},
    {"a ray of 2 m, down", "Physics.Raycast(x * 9, 1, z * 9, 0, -1, 0, 2)", "", 0},
    {"a ray of 20 m, slanting", "Physics.Raycast(1, 3, 1, x, -0.15, z, 20)", "", 0},
    {"a walk with a follow camera", WALK, "'Camera': {}, 'FollowCamera': {}", 1},
    {"50 spinning sphere triggers", SPIN, TRIGGER("sphere"), 50},
    {"50 spinning box triggers", SPIN, TRIGGER("box"), 50},
    {"50 bobbing sphere triggers",
     EACH(
         "Transform.SetPosition(thing, (i - 1) % 22 * 2 - 20, 10 + x / 4, (i - 1) // 22 * 2 - 20)"),
     TRIGGER("sphere"), 50},
    {"10 shots over the terrain", EACH("Transform.SetPosition(thing, f % 40 - 20, 1.2, i + 2)"),
     "'Collider': {'trigger': true, 'scenery': true, 'shape': 'sphere', 'radius': 0.1}", 10},
};

static void require(gboolean done, const char *what)
{
    if (!done) {
        g_printerr("physics: cannot %s\n", what);
        exit(1);
    }
}

/* Frees `text`, whose single quotes stand for double ones. */
static void put(const char *project, const char *name, char *text)
{
    g_autofree char *path = g_build_filename(project, name, NULL);
    require(files_write_text(path, g_strdelimit(text, "'", '"'), FILES_GENERATED, NULL), "write");
    g_free(text);
}

static char *make_terrain(void)
{
    GString *text = g_string_new(NULL);
    for (int i = 0; i < (CELLS + 1) * (CELLS + 1); i++) {
        int x = i % (CELLS + 1) - CELLS / 2;
        int z = i / (CELLS + 1) - CELLS / 2;
        g_string_append_printf(text, "v %d %.3f %d\n", x, sin(x * 0.5) * cos(z * 0.4) * 0.8, z);
    }
    for (int i = 0; i < CELLS * CELLS; i++) {
        int a = i + i / CELLS + 1;
        int b = a + CELLS + 1;
        g_string_append_printf(text, "f %d %d %d\nf %d %d %d\n", a, b, a + 1, a + 1, b, b + 1);
    }
    return g_string_free(text, FALSE);
}

static char *make_scene(const Case *test)
{
    GString *text = g_string_new(
        "{'version': 1, 'objects': [{'name': 'Land', 'components': {'Collider': {'shape': 'mesh', "
        "'mesh': 'Assets/land.obj'}}}, {'name': 'Hero', 'components': {'CharacterController': {}, "
        "'Script': {'script': 'Assets/hero.lua'}}}");
    for (int i = 0; i < test->things; i++) {
        g_string_append_printf(
            text,
            ", {'name': 'Thing', 'tags': ['thing'], 'position': [%d, 10, %d], 'components': {%s}}",
            i % 22 * 2 - 20, i / 22 * 2 - 20, test->components);
    }
    return g_string_free(g_string_append(text, "]}"), FALSE);
}

static void measure(const char *command, const char *project, const Case *test)
{
    put(project, "project.json", g_strdup("{'version': 1, 'name': 'Bench', 'startScene': 'Main'}"));
    put(project, "Assets/land.obj", make_terrain());
    put(project, "Assets/Main.scene", make_scene(test));
    put(project, "Assets/hero.lua",
        g_strdup_printf("local f, things = 0, GameObject.FindWithTag('thing')\n"
                        "function Update(id)\n f = f + 1\n"
                        " local x, z = math.cos(f / 50), math.sin(f / 50)\n %s\nend\n",
                        test->update));
    g_autofree char *path = g_build_filename(project, "stats.json", NULL);
    const char *words[] = {command, "run",     project, "--headless", "--frames",
                           "300",   "--stats", path,    NULL};
    int status = 1;
    g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                 &status, NULL);
    require(status == 0, "run `trigon run`");
    json_t *stats = json_load_file(path, 0, NULL);
    printf("physics: %s: %.0f cycles a frame\n", test->name,
           json_number_value(json_object_get(json_object_get(stats, "cycles"), "physics")));
    json_decref(stats);
}

int main(int count, char **words)
{
    g_autofree char *beside = g_path_get_dirname(words[0]);
    g_autofree char *command = g_build_filename(beside, "trigon", NULL);
    g_autofree char *folder =
        count > 1 ? g_strdup(words[1]) : g_dir_make_tmp("trigon-bench-XXXXXX", NULL);
    for (guint i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *project = g_strdup_printf("%s/%u", folder, i);
        measure(command, project, &cases[i]);
    }
    if (count == 1) {
        files_remove_tree(folder);
    }
    return 0;
}
