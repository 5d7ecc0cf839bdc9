/* The emulated console's cycles for each sprite, tile and letter. It needs `trigon` beside it. */
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>

#include "project/files.h"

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

static void trigon(const char *const *words)
{
    int status = 1;
    g_spawn_sync(NULL, (char **)words, NULL, G_SPAWN_STDOUT_TO_DEV_NULL, NULL, NULL, NULL, NULL,
                 &status, NULL);
    if (status != 0) {
        exit(1);
    }
}

static void put_json(const char *project, const char *name, char *text)
{
    g_autofree char *path = g_build_filename(project, name, NULL);
    files_write_text(path, g_strdelimit(text, "'", '"'), FILES_GENERATED, NULL);
}

static double cycles_of(const char *command, const char *project, const Case *which, int objects)
{
    g_autoptr(GString) scene = g_string_new("{'objects': [{}");
    for (int i = 0; i < objects; i++) {
        g_string_append_printf(scene, ", {%s}", which->object);
    }
    g_autofree char *settings = g_strdup_printf(
        "{'version': 1, 'name': 'Flat', 'startScene': 'Main', 'screenWidth': %d}", which->width);
    put_json(project, "Assets/Main.scene", g_string_append(scene, "]}")->str);
    put_json(project, "project.json", settings);
    g_autofree char *path = g_build_filename(project, "stats.json", NULL);
    trigon((const char *[]){command, "run", project, "--headless", "--frames", "30", "--stats",
                            path, NULL});
    json_auto_t *stats = json_load_file(path, 0, NULL);
    return json_number_value(json_object_get(json_object_get(stats, "cycles"), "total"));
}

int main(G_GNUC_UNUSED int count, char **words)
{
    g_autofree char *beside = g_path_get_dirname(words[0]);
    g_autofree char *command = g_build_filename(beside, "trigon", NULL);
    g_autofree char *project = g_dir_make_tmp("trigon-bench-XXXXXX", NULL);
    trigon((const char *[]){command, "new", project, "--template", "2d", NULL});
    const double empty = cycles_of(command, project, cases, 0);
    for (const Case *which = cases; which < cases + G_N_ELEMENTS(cases); which++) {
        printf("2D, %s: %.0f cycles\n", which->name,
               (cycles_of(command, project, which, which->objects) - empty) /
                   (which->objects * which->units));
    }
    files_remove_tree(project);
    return 0;
}
