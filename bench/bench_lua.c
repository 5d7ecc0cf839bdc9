/* What scripts of several shapes cost on the console. Each is a file of bench/lua. */
#include <stdio.h>

#include "project/files.h"
#include "support/bench.h"

/* Long enough for the collector to go round. */
enum { FRAMES = 120 };

typedef struct Shape {
    const char *name, *unit;
    int objects, passes; /* `passes` of its loop in each Update */
    int stock, required; /* cycles, or 0 where none is known */
} Shape;

static const Shape shapes[] = {
    {"drifter", "a typical Update", 100, 1, 7700, 3800},
    {"empty", "an empty Update", 100, 1, 860, 0},
    {"integers", "a pass of s = s + i * 3", 2, 1000, 223, 0},
    {"floats", "a pass of s = s * 0.99 + 1.5", 2, 1000, 331, 0},
    {"arrays", "a pass of t[i] = t[i + 1] & 255", 5, 200, 0, 0},
    {"iterators", "a pass of ipairs or pairs", 5, 200, 0, 0},
    {"calls", "a pass with a call of a Lua function", 5, 200, 0, 0},
    {"methods", "a pass with a call of a method", 5, 200, 0, 0},
    {"garbage", "making a table of three fields", 10, 20, 0, 0},
    {"closures", "making and calling a closure", 10, 20, 0, 0},
    {"coroutines", "a resume and a yield", 5, 50, 0, 0},
    {"maths", "sin, sqrt, max and floor together", 5, 50, 0, 0},
    {"strings", "a line made by .. and string.format", 5, 10, 0, 0},
};

static const char *project_of(const Shape *shape)
{
    const char *project = test_folder();
    g_autofree char *source = g_strdup_printf(TRIGON_ROOT "/bench/lua/%s.lua", shape->name);
    g_autofree char *target = g_build_filename(project, "Assets", "shape.lua", NULL);
    g_autoptr(GBytes) script = files_read(source, NULL);
    test_require(script != NULL && files_write(target, script, FILES_GENERATED, NULL),
                 "copy a script");
    g_autoptr(GString) objects = g_string_new("{'name': 'Camera', 'components': {'Camera': {}}}");
    for (int i = 0; i < shape->objects; i++) {
        g_string_append(
            objects,
            ", {'name': 'Thing', 'components': {'Script': {'script': 'Assets/shape.lua'}}}");
    }
    test_project_settings(project, "");
    test_write_json(project, "Assets/Main.scene", "{'version': 1, 'objects': [%s]}", objects->str);
    return project;
}

int main(void)
{
    for (const Shape *shape = shapes; shape < shapes + G_N_ELEMENTS(shapes); shape++) {
        g_autoptr(json_t) stats = bench_stats(project_of(shape), FRAMES);
        double cycles =
            test_number(stats, "cycles.script") + test_number(stats, "cycles.collector");
        printf("lua: %s: %.0f cycles", shape->unit, cycles / (shape->objects * shape->passes));
        if (shape->stock != 0) {
            printf("; stock Lua %d", shape->stock);
        }
        if (shape->required != 0) {
            printf("; required at most %d", shape->required);
        }
        printf("\n");
    }
    return 0;
}
