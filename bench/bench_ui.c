/* The emulated console's cycles for each sprite, tile and letter. */
#include <stdio.h>

#include "support/bench.h"

#define TILES "'picture': 'Assets/Art/tiles.png'"
#define SPRITE "'Sprite': {" TILES ", 'frameWidth': 16, 'frameHeight': 16"
#define TEXT "'Text': {'text': 'Fortylettersandnotasinglespaceamongthem.'"
#define ROW "'####################'"
#define ROWS ROW "," ROW "," ROW "," ROW "," ROW
#define MAP                                                                                        \
    "'position': [-10, -7.5, 0], 'components': {'TileMap': {" TILES                                \
    ", 'legend': [{'key': '#', 'tile': 6}], 'rows': [" ROWS "," ROWS "," ROWS "]}}"

typedef struct Case {
    const char *name, *object;
    int objects, units; /* the second for each object */
    int width;
} Case;

static const Case cases[] = {
    {"sprite", "'components': {" SPRITE "}}", 100, 1, 320},
    {"sprite, flipped", "'components': {" SPRITE ", 'frame': 6, 'flipX': true}}", 100, 1, 320},
    {"sprite, turned", "'rotation': [0, 0, 30], 'components': {" SPRITE "}}", 100, 1, 320},
    {"sprite, off the screen", "'position': [99, 0, 0], 'components': {" SPRITE "}}", 100, 1, 320},
    {"tile", MAP, 2, 300, 320},
    {"tile, magnified", MAP, 1, 300, 640},
    {"letter", "'components': {" TEXT "}}", 10, 40, 320},
    {"letter, outlined", "'components': {" TEXT ", 'effect': 'outline'}}", 10, 40, 320},
    {"letter, magnified", "'components': {" TEXT "}}", 10, 40, 640},
};

static double cycles_of(const char *project, const Case *which, int objects)
{
    g_autoptr(GString) scene = g_string_new("{}");
    for (int i = 0; i < objects; i++) {
        g_string_append_printf(scene, ", {%s}", which->object);
    }
    g_autofree char *width = g_strdup_printf("'screenWidth': %d", which->width);
    test_project_settings(project, width);
    test_write_json(project, "Assets/Main.scene", "{'objects': [%s]}", scene->str);
    g_autoptr(json_t) stats = bench_stats(project, 30);
    return test_number(stats, "cycles.total");
}

int main(void)
{
    const char *project = test_folder();
    g_free(bench_trigon("new", project, "--template", "2d", NULL).out);
    const double empty = cycles_of(project, cases, 0);
    for (const Case *which = cases; which < cases + G_N_ELEMENTS(cases); which++) {
        printf("2D, %s: %.0f cycles\n", which->name,
               (cycles_of(project, which, which->objects) - empty) /
                   (which->objects * which->units));
    }
    return 0;
}
