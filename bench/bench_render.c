/* The renderer's speed on the emulated console: terrain that fills the screen, and a large level in
 * fog. The scenes are plain OBJ files with default settings. A word on the command line picks the
 * rows whose titles have it, or the "extras". */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "common/big_game.h"
#include "support/bench.h"

enum { FRAMES = 60 };

typedef struct Layout {
    int cells;        /* along each side of the ground */
    double size;      /* of a cell, in metres */
    int pieces;       /* objects along each side */
    int boxes;        /* that stand about, each an object of 12 triangles */
    gboolean faceted; /* the ground has no normals, and so flat shading */
    gboolean fixed;   /* the objects are static */
} Layout;

typedef struct Row {
    const char *title;
    Layout layout;
    double height, pitch; /* of the camera */
    double fog_end;       /* 0 for none */
} Row;

static double height_at(double x, double z)
{
    return 0.6 * sin(x * 0.31) * cos(z * 0.27) + 0.15 * sin(x * 0.9 + z * 0.7);
}

/* A square part of the ground, where it lies. Its picture repeats every four cells. */
static void write_piece(const char *project, const char *name, const Layout *layout, int column,
                        int row)
{
    const int cells = layout->cells / layout->pieces;
    g_autoptr(GString) obj = g_string_new("mtllib ground.mtl\nusemtl ground\n");
    for (int i = 0; i < (cells + 1) * (cells + 1); i++) {
        const int across = column * cells + i % (cells + 1);
        const int down = row * cells + i / (cells + 1);
        const double x = (across - layout->cells / 2.0) * layout->size;
        const double z = (down - layout->cells / 2.0) * layout->size;
        g_string_append_printf(obj, "v %.4f %.4f %.4f\nvt %.2f %.2f\nvn %.4f 1 %.4f\n", x,
                               height_at(x, z), z, across / 4.0, down / 4.0,
                               height_at(x - 0.5, z) - height_at(x + 0.5, z),
                               height_at(x, z - 0.5) - height_at(x, z + 0.5));
    }
    for (int i = 0; i < cells * cells; i++) {
        const int first = 1 + i + i / cells;
        const int corners[] = {first, first + cells + 1, first + cells + 2,
                               first, first + cells + 2, first + 1};
        for (int c = 0; c < 6; c++) {
            g_string_append_printf(obj, "%s %d/%d", c % 3 == 0 ? "\nf" : "", corners[c],
                                   corners[c]);
            if (!layout->faceted) {
                g_string_append_printf(obj, "/%d", corners[c]);
            }
        }
    }
    test_write_json(project, name, "%s\n", obj->str);
}

static void add_objects(const char *project, const Layout *layout, GString *scene)
{
    const char *fixed = layout->fixed ? "true" : "false";
    for (int i = 0; i < layout->pieces * layout->pieces; i++) {
        g_autofree char *name = g_strdup_printf("Assets/ground%d.obj", i);
        write_piece(project, name, layout, i % layout->pieces, i / layout->pieces);
        g_string_append_printf(
            scene,
            ",\n{'name': 'Ground', 'static': %s, 'components': {'MeshRenderer': {'mesh': '%s'}}}",
            fixed, name);
    }
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    const double half = layout->cells * layout->size / 2;
    for (int i = 0; i < layout->boxes; i++) {
        /* They leave a lane for the camera. */
        const double x = g_rand_double_range(dice, 2.5, half) * (i % 2 == 0 ? 1 : -1);
        const double z = g_rand_double_range(dice, -half, half);
        g_string_append_printf(
            scene,
            ",\n{'name': 'Box', 'position': [%.2f, %.2f, %.2f], 'rotation': [0, %d, 0], 'static': "
            "%s, 'components':"
            " {'MeshRenderer': {'mesh': 'Builtin/Cube', 'material': 'Assets/box.png'}}}",
            x, height_at(x, z) + 0.5, z, i * 37 % 90, fixed);
    }
}

static const char *write_project(const Row *row)
{
    const char *project = test_folder();
    test_project_settings(project, "");
    big_game_picture(project, "Assets/ground.png", 64, 1);
    big_game_picture(project, "Assets/box.png", 32, 2);
    test_write_json(project, "Assets/ground.mtl", "newmtl ground\nmap_Kd ground.png\n");
    test_write_json(project, "Assets/camera.lua",
                    "local time = 0\n"
                    "function Update(id, dt)\n"
                    "  time = time + dt\n"
                    "  Transform.SetPosition(id, 0.3, %g, 16 - 4 * time)\n"
                    "  Transform.SetRotation(id, %g, 20 * time - 30, 0)\n"
                    "end\n",
                    row->height, row->pitch);
    g_autoptr(GString) scene = g_string_new(
        "{'name': 'Camera', 'components': {'Camera': {}, 'Script': {'script': "
        "'Assets/camera.lua'}}},\n"
        "{'name': 'Sun', 'rotation': [-40, 30, 0], 'components': {'Light': {'intensity': 0.9}}},\n"
        "{'name': 'Air', 'components': {'Light': {'type': 'ambient', 'intensity': 0.35}}}");
    if (row->fog_end > 0) {
        g_string_append_printf(scene, ",\n{'name': 'Fog', 'components': {'Fog': {'end': %g}}}",
                               row->fog_end);
    }
    add_objects(project, &row->layout, scene);
    test_write_json(project, "Assets/Main.scene", "{'version': 1, 'objects': [%s]}", scene->str);
    return project;
}

static void measure(const Row *row)
{
    json_auto_t *stats = bench_stats(write_project(row), FRAMES);
    const double triangles = test_number(stats, "triangles_drawn");
    const double render = test_number(stats, "cycles.render");
    printf("  %-42s %5.0f %4.0f%% %4.0f%% %8.0f %7.0f %4.0f %7.0f\n", row->title, triangles,
           100 * test_number(stats, "cycles.total") / BENCH_FRAME_CYCLES,
           100 * test_number(stats, "cycles.gpu") / BENCH_FRAME_CYCLES, render,
           triangles > 0 ? render / triangles : 0, test_number(stats, "frames_late"),
           test_number(stats, "triangles_dropped"));
    fflush(stdout);
}

static void measure_all(const char *heading, const Row *rows, const char *wanted)
{
    printf("%s\n  %-42s drawn   CPU   GPU   render  a tri. late dropped\n", heading, "");
    for (const Row *row = rows; row->title != NULL; row++) {
        if (strstr(row->title, wanted) != NULL) {
            measure(row);
        }
    }
}

/* Something that a scene has `count` of, in `objects` objects with these components. */
typedef struct Extra {
    const char *title, *components;
    int objects, count;
} Extra;

/* Over rolling ground. Returns the stats. */
static json_t *run_extra(const Extra *extra)
{
    const char *project = test_folder();
    test_project_settings(project, "");
    big_game_picture(project, "Assets/a.png", 32, 1);
    big_game_ground(project, "Assets/ground.obj", 40, 1);
    test_write_json(project, "Assets/walk.lua",
                    "function Update(id, dt)\n"
                    "  local x, y, z = Transform.GetPosition(id)\n"
                    "  Transform.SetPosition(id, x + dt, y, z)\n"
                    "end\n");
    g_autoptr(GString) scene = g_string_new(
        "{'name': 'Camera', 'position': [0, 5, 14], 'rotation': [-15, 0, 0], 'components': "
        "{'Camera': {}}},"
        "{'name': 'Sun', 'components': {'Light': {}}},"
        "{'name': 'Ground', 'components': {'MeshRenderer': {'mesh': 'Assets/ground.obj'}}}");
    for (int i = 0; i < extra->objects; i++) {
        g_string_append_printf(scene, ",{'name': 'A', 'position': [%d, 2, %d], 'components': {%s}}",
                               i % 10 - 5, -(i / 10), extra->components);
    }
    test_write_json(project, "Assets/Main.scene", "{'version': 1, 'objects': [%s]}", scene->str);
    return bench_stats(project, FRAMES / 2);
}

static double cycles_of(const Extra *extra)
{
    json_auto_t *stats = run_extra(extra);
    return test_number(stats, "cycles.render") + test_number(stats, "cycles.effects");
}

static void measure_extras(void)
{
    static const Extra extras[] = {
        {"a lit cube", "'MeshRenderer': {'mesh': 'Builtin/Cube', 'material': 'Assets/a.png'}", 100,
         100},
        {"a billboard", "'Billboard': {'picture': 'Assets/a.png'}", 100, 100},
        {"a particle",
         "'Particles': {'limit': 100, 'burst': 100, 'rate': 0, 'life': 9, 'speed': 1}", 1, 100},
        {"a shadow that stays", "'Shadow': {}", 10, 10},
        {"a shadow that flies", "'Shadow': {}, 'Script': {'script': 'Assets/walk.lua'}", 10, 10},
        {"a sky with a panorama", "'Sky': {'picture': 'Assets/a.png'}", 1, 1},
    };
    const double bare = cycles_of(&(Extra){0});
    printf("Cycles a frame for each more of these in view\n");
    for (const Extra *extra = extras; extra < extras + G_N_ELEMENTS(extras); extra++) {
        printf("  %-42s %6.0f\n", extra->title, (cycles_of(extra) - bare) / extra->count);
    }
}

int main(int count, char **words)
{
    static const Row terrains[] = {
        {"terrain, baked", {.cells = 80, 1, 1, .fixed = TRUE}, 24.6, -70, 0},
        {"terrain, baked, from higher up", {.cells = 80, 1, 1, .fixed = TRUE}, 27, -70, 0},
        {"terrain, lit live", {.cells = 80, 1, 1}, 24.6, -70, 0},
        {"terrain, lit live, faceted", {.cells = 80, 1, 1, .faceted = TRUE}, 24.6, -70, 0},
        {"terrain, baked, 100 objects", {.cells = 80, 1, 10, .fixed = TRUE}, 24.6, -70, 0},
        {"terrain, lit live, 100 objects", {.cells = 80, 1, 10}, 24.6, -70, 0},
        {"terrain, baked, at a slant", {.cells = 100, 1, 1, .fixed = TRUE}, 8.5, -42, 0},
        {0},
    };
    static const Row levels[] = {
        {"level, baked", {.cells = 100, 1, 1, .fixed = TRUE}, 2.2, -8, 39},
        {"level, lit live", {.cells = 100, 1, 1}, 2.2, -8, 39},
        {"level, baked, 100 objects", {.cells = 100, 1, 10, .fixed = TRUE}, 2.2, -8, 39},
        {"level, lit live, 400 objects", {.cells = 100, 1, 20}, 2.2, -8, 39},
        {"level, baked, 2 m cells and 600 boxes",
         {.cells = 80, 2, 1, 600, .fixed = TRUE},
         2.2,
         -8,
         70},
        {"level, lit live, 2 m cells and 600 boxes", {.cells = 80, 2, 1, 600}, 2.2, -8, 70},
        {"level, all out of view", {.cells = 100, 1, 1, .fixed = TRUE}, 12, 70, 39},
        {"level, all out of view, 400 objects", {.cells = 100, 1, 20}, 12, 70, 39},
        {0},
    };
    static const Row floors[] = {{"floor of 10 m faces", {.cells = 8, 10, 1}, 2.2, -25, 0}, {0}};
    const char *wanted = count > 1 ? words[1] : "";
    printf("Baselines, in cycles a triangle: a plain loop 171, the best case 56, the GPU 268.\n");
    measure_all("Textured Gouraud terrain that fills the screen (required: 3,000 on 45%; aim: "
                "3,600 on 30%)",
                terrains, wanted);
    measure_all(
        "Walking through 20,000 triangles in fog (required: 2,000 in view, none late; aim: 50%)",
        levels, wanted);
    measure_all("Faces so large and near that nearly all are subdivided", floors, wanted);
    if (strstr("extras", wanted) != NULL) {
        measure_extras();
    }
    return 0;
}
