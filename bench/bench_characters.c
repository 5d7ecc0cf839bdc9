/* How many lit, skinned, animated characters of 500 triangles the emulated console shows at 30
 * frames a second. */
#include <stb_image_write.h>
#include <stdio.h>

#include "support/bench.h"
#include "support/puppet.h"

enum { REQUIRED = 6, AIM = 10, IN_A_ROW = 7, TEXTURE_SIDE = 64 };

/* `fades` has each of them cross-fade without a pause, and `armed` puts a model in each one's hand.
 */
typedef struct Crowd {
    int count;
    gboolean fades, behind, armed;
} Crowd;

typedef struct Figures {
    gboolean holds; /* no frame was late, and no triangle dropped */
    int triangles, cycles;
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

static const char HELD[] = "{'name': 'Held', 'components': {'Attachment': {'bone': 'Bone15'},"
                           " 'MeshRenderer': {'mesh': 'Assets/puppet.gltf'}}}";

static void write_art(const char *project)
{
    json_auto_t *model = puppet_make("skin.png");
    g_autofree char *text = json_dumps(model, 0);
    test_project_settings(project, "");
    test_write_json(project, "Assets/puppet.gltf", "%s", text);
    test_write_json(project, "Assets/puppet.lua", "%s", SCRIPT);
    guint8 pixels[TEXTURE_SIDE * TEXTURE_SIDE][3];
    for (guint i = 0; i < G_N_ELEMENTS(pixels); i++) {
        const guint x = i % TEXTURE_SIDE;
        const guint y = i / TEXTURE_SIDE;
        pixels[i][0] = (x ^ y) & 4 ? 240 : 120;
        pixels[i][1] = (guint8)(80 + y / 8 * 20);
        pixels[i][2] = (guint8)(200 - x / 8 * 20);
    }
    g_autofree char *path = g_build_filename(project, "Assets", "skin.png", NULL);
    stbi_write_png(path, TEXTURE_SIDE, TEXTURE_SIDE, 3, pixels, 0);
}

static void write_scene(const char *project, Crowd crowd)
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
            " 'Script': {'script': 'Assets/puppet.lua', 'properties': {'fades': %s}}},"
            " 'children': [%s]}",
            (i % IN_A_ROW - IN_A_ROW / 2) * 80 + row * 40, crowd.behind ? 10 : -row, i * 50 % 360,
            crowd.fades ? "true" : "false", crowd.armed ? HELD : "");
    }
    test_write_json(project, "Assets/Main.scene", "%s]}", scene->str);
}

static Figures measure(const char *project, Crowd crowd)
{
    write_scene(project, crowd);
    json_auto_t *stats = bench_stats(project, 60);
    return (Figures){
        test_number(stats, "frames_late") + test_number(stats, "triangles_dropped") == 0,
        (int)test_number(stats, "triangles_drawn"), (int)test_number(stats, "cycles.total")};
}

/* Adds characters until a frame is late. `empty` is the cycles of a frame without any. */
static void report_crowd(const char *project, const char *title, gboolean fades, int empty)
{
    const Figures few = measure(project, (Crowd){.count = REQUIRED, .fades = fades});
    int most = few.holds ? REQUIRED : 0;
    while (most > 0 && most < 2 * IN_A_ROW &&
           measure(project, (Crowd){.count = most + 1, .fades = fades}).holds) {
        most++;
    }
    printf("characters, %s: %s%d at 30 fps (required %d, aim %d); %d cycles each; %d of them take "
           "%d%% of the CPU and draw %d triangles\n",
           title, most > 0 ? "" : "under ", MAX(most, REQUIRED), REQUIRED, AIM,
           (few.cycles - empty) / REQUIRED, REQUIRED, few.cycles / (BENCH_FRAME_CYCLES / 100),
           few.triangles);
}

int main(void)
{
    const char *project = test_folder();
    write_art(project);
    const int empty = measure(project, (Crowd){0}).cycles;
    const int unseen = measure(project, (Crowd){.count = AIM, .behind = TRUE}).cycles;
    const int armed = measure(project, (Crowd){.count = AIM, .behind = TRUE, .armed = TRUE}).cycles;
    printf("characters, out of view: %d cycles each, and %d more with an Attachment on a hand\n",
           (unseen - empty) / AIM, (armed - unseen) / AIM);
    report_crowd(project, "all cross-fading", TRUE, empty);
    report_crowd(project, "one clip each", FALSE, empty);
    return 0;
}
