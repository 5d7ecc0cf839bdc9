#include "support/stage.h"

void stage_write_scene(const char *project, const char *objects, const char *more)
{
    test_write_json(project, "Assets/Main.scene",
                    "{'version': 1, 'background': [0.251, 0.376, 0.502], 'objects': [%s%s]}",
                    objects, more);
}

const char *stage_project(const char *objects)
{
    const char *project = test_project("");
    stage_write_scene(project, objects, "");
    art_write_gltf(project, "Assets/square.gltf", ART_ONE_SQUARE "'materials': [{}]");
    art_write_picture(project, "Assets/quarters.png", 32, 32, art_quarters);
    return project;
}

void stage_write_material(const char *project, const char *name, const char *members)
{
    g_autofree char *path = g_strdup_printf("Assets/%s.mat", name);
    test_write_json(project, path, "{'version': 1, %s}", members);
}

guint32 stage_mean(const TestGame *game, double x, double y)
{
    guint32 mean = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        guint32 sum = 0;
        for (int i = 0; i < 16; i++) {
            sum += test_pixel(game, STAGE_X(x) - 2 + i % 4, STAGE_Y(y) - 2 + i / 4) >> shift & 0xFF;
        }
        mean |= sum / 16 << shift;
    }
    return mean;
}

void stage_assert_near(guint32 color, guint32 expected, int tolerance, const char *file, int line)
{
    if (test_color_distance(color, expected) > tolerance) {
        print_error("the colour is %06X, and should be about %06X\n", color, expected);
        _fail(file, line);
    }
}
