/* How many lit, skinned, animated characters of 500 triangles the emulated console shows at 30
 * frames a second. It needs `trigon` beside it. If a folder is named, the project stays there. */
#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>

#include "project/files.h"
#include "puppet.h"

enum { REQUIRED = 6, AIM = 10, IN_A_ROW = 7, FRAME_CYCLES = 1132000, TEXTURE_SIDE = 64 };

typedef struct Bench {
    const char *command, *project;
} Bench;

/* `fades` has each of them cross-fade without a pause. */
typedef struct Crowd {
    int count;
    gboolean fades, behind;
} Crowd;

typedef struct Figures {
    int late, dropped, triangles, cycles;
} Figures;

static const char SCRIPT[] = "local properties = Script.Properties({ fades = false })\n"
                             "function Start(id)\n"
                             "    local running = false\n"
                             "    Animator.SetTime(id, id * 0.13)\n"
                             "    local function change()\n"
                             "        running = not running\n"
                             "        Animator.Play(id, running and 'Run' or 'Walk', 1)\n"
                             "    end\n"
                             "    if properties.fades then change() Time.Every(1, change) end\n"
                             "end\n";

static void write_text(const Bench *bench, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(bench->project, name, NULL);
    files_write_text(path, text, FILES_GENERATED, NULL);
}

static void write_art(const Bench *bench)
{
    json_auto_t *model = puppet_make("skin.png");
    g_autofree char *text = json_dumps(model, 0);
    write_text(bench, "project.json",
               "{\"version\": 1, \"name\": \"Crowd\", \"startScene\": \"Main\"}");
    write_text(bench, "Assets/puppet.gltf", text);
    write_text(bench, "Assets/puppet.lua", SCRIPT);
    guint8 pixels[TEXTURE_SIDE * TEXTURE_SIDE][3];
    for (guint i = 0; i < G_N_ELEMENTS(pixels); i++) {
        const guint x = i % TEXTURE_SIDE;
        const guint y = i / TEXTURE_SIDE;
        pixels[i][0] = (x ^ y) & 4 ? 240 : 120;
        pixels[i][1] = (guint8)(80 + y / 8 * 20);
        pixels[i][2] = (guint8)(200 - x / 8 * 20);
    }
    g_autofree char *path = g_build_filename(bench->project, "Assets", "skin.png", NULL);
    stbi_write_png(path, TEXTURE_SIDE, TEXTURE_SIDE, 3, pixels, 0);
}

static void write_scene(const Bench *bench, Crowd crowd)
{
    g_autoptr(GString) scene = g_string_new(
        "{'version': 1, 'objects': [\n"
        "{'name': 'Camera', 'position': [0, 2.4, 4.2], 'rotation': [-18, 0, 0],"
        " 'components': {'Camera': {}}},\n"
        "{'name': 'Sun', 'rotation': [-40, 30, 0], 'components': {'Light': {}}},\n"
        "{'name': 'Sky', 'components': {'Light': {'type': 'ambient', 'intensity': 0.3}}}");
    for (int i = 0; i < crowd.count; i++) {
        const int row = i / IN_A_ROW;
        g_string_append_printf(
            scene,
            ",\n{'name': 'Puppet', 'position': [%de-2, 0, %d], 'rotation': [0, %d, 0],"
            " 'components': {'MeshRenderer': {'mesh': 'Assets/puppet.gltf'},"
            " 'Animator': {'clip': 'Walk'},"
            " 'Script': {'script': 'Assets/puppet.lua', 'properties': {'fades': %s}}}}",
            (i % IN_A_ROW - IN_A_ROW / 2) * 80 + row * 40, crowd.behind ? 10 : -row, i * 50 % 360,
            crowd.fades ? "true" : "false");
    }
    write_text(bench, "Assets/Main.scene",
               g_strdelimit(g_string_append(scene, "]}")->str, "'", '"'));
}

static Figures measure(const Bench *bench, Crowd crowd)
{
    write_scene(bench, crowd);
    g_autofree char *path = g_build_filename(bench->project, "stats.json", NULL);
    const char *words[] = {bench->command, "run",     bench->project, "--headless", "--frames",
                           "60",           "--stats", path,           NULL};
    int status = 1;
    g_spawn_sync(NULL, (char **)words, NULL, 0, NULL, NULL, NULL, NULL, &status, NULL);
    json_auto_t *stats = json_load_file(path, 0, NULL);
    Figures figures = {0};
    double triangles = 0;
    double cycles = 0;
    if (status != 0 || json_unpack(stats, "{s:i, s:i, s:F, s:{s:F}}", "frames_late", &figures.late,
                                   "triangles_dropped", &figures.dropped, "triangles_drawn",
                                   &triangles, "cycles", "total", &cycles) != 0) {
        g_printerr("characters: cannot run the game\n");
        exit(1);
    }
    figures.triangles = (int)triangles;
    figures.cycles = (int)cycles;
    return figures;
}

/* Adds characters until a frame is late. `empty` is the cycles of a frame without any. */
static void report_crowd(const Bench *bench, const char *title, gboolean fades, int empty)
{
    const Figures few = measure(bench, (Crowd){REQUIRED, fades, FALSE});
    int most = few.late + few.dropped == 0 ? REQUIRED : 0;
    for (; most > 0 && most < 2 * IN_A_ROW; most++) {
        const Figures more = measure(bench, (Crowd){most + 1, fades, FALSE});
        if (more.late + more.dropped > 0) {
            break;
        }
    }
    printf("characters, %s: %s%d at 30 fps (required %d, aim %d); %d cycles each; %d of them take "
           "%d%% of the CPU and draw %d triangles\n",
           title, most > 0 ? "" : "under ", MAX(most, REQUIRED), REQUIRED, AIM,
           (few.cycles - empty) / REQUIRED, REQUIRED, few.cycles / (FRAME_CYCLES / 100),
           few.triangles);
}

int main(int count, char **words)
{
    g_autofree char *folder = g_path_get_dirname(words[0]);
    g_autofree char *command = g_build_filename(folder, "trigon", NULL);
    g_autofree char *project =
        count > 1 ? g_strdup(words[1]) : g_dir_make_tmp("trigon-bench-XXXXXX", NULL);
    const Bench bench = {command, project};
    write_art(&bench);
    const int empty = measure(&bench, (Crowd){0}).cycles;
    printf("characters, out of view: %d cycles each\n",
           (measure(&bench, (Crowd){.count = AIM, .behind = TRUE}).cycles - empty) / AIM);
    report_crowd(&bench, "all cross-fading", TRUE, empty);
    report_crowd(&bench, "one clip each", FALSE, empty);
    if (count == 1) {
        files_remove_tree(project);
    }
    return 0;
}
