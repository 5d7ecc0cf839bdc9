#include "support/square.h"

#include <stb_image_write.h>

#include "support/game.h"

void test_square_write_scene(const char *project, double x)
{
    test_write_json(project, "Assets/Main.scene",
                    "{'version': 1, 'background': [0, 0, 0], 'objects': [\n"
                    "{'name': 'Camera', 'position': [0, 0, 4], 'components': {'Camera': {}}},\n"
                    "{'name': 'Square', 'position': [%g, 0, 0], 'components': {\n"
                    "  'MeshRenderer': {'mesh': 'Assets/square.obj'},\n"
                    "  'Script': {'script': 'Assets/main.lua'}}}]}",
                    x);
}

void test_square_write_model(const char *project, int half_width)
{
    g_autofree char *model = g_strdup_printf(
        "mtllib square.mtl\nusemtl paint\nv -%d -1 0\nv %d -1 0\nv %d 1 0\nv -%d 1 0\n"
        "vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n",
        half_width, half_width, half_width, half_width);
    test_write(project, "Assets/square.obj", model);
}

void test_square_write_picture(const char *project, guint32 rgb)
{
    enum { SIDE = 8 };
    guint8 pixels[SIDE * SIDE * 3];
    for (size_t i = 0; i < sizeof pixels; i++) {
        pixels[i] = (guint8)(rgb >> (16 - i % 3 * 8));
    }
    assert_true(stbi_write_png(test_path(project, "Assets/paint.png"), SIDE, SIDE, 3, pixels, 0));
}

const char *test_square_project(const char *lua)
{
    const char *project = test_script_project(lua);
    test_write(project, "Assets/square.mtl", "newmtl paint\nKd 1 1 1\nmap_Kd paint.png\n");
    test_square_write_scene(project, 0);
    test_square_write_model(project, 1);
    test_square_write_picture(project, 0xFF0000);
    return project;
}
