/* The emulated console's cycles for each kind of collision work, on rolling terrain of 4,608
 * triangles. */
#include <stdio.h>

#include "common/big_game.h"
#include "support/bench.h"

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

int main(void)
{
    const char *project = test_folder();
    test_project_settings(project, "");
    big_game_ground(project, "Assets/land.obj", CELLS, 0);
    for (const Case *test = cases; test < cases + G_N_ELEMENTS(cases); test++) {
        g_autofree char *scene = make_scene(test);
        test_write_json(project, "Assets/Main.scene", "%s", scene);
        test_write_json(project, "Assets/hero.lua",
                        "local f, things = 0, GameObject.FindWithTag('thing')\n"
                        "function Update(id)\n f = f + 1\n"
                        " local x, z = math.cos(f / 50), math.sin(f / 50)\n %s\nend\n",
                        test->update);
        g_autoptr(json_t) stats = bench_stats(project, 300);
        printf("physics: %s: %.0f cycles a frame\n", test->name,
               test_number(stats, "cycles.physics"));
    }
    return 0;
}
