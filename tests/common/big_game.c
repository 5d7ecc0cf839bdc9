#include "common/big_game.h"

#include <math.h>
#include <sndfile.h>
#include <stb_image_write.h>

#include "common/scratch.h"
#include "project/files.h"

enum { RATE = 22050, MODELS = 6, SOUNDS = 4 };
_Static_assert(2 * MODELS + SOUNDS + 4 == BIG_GAME_ASSETS,
               "with a material, a prefab, a script and the scene");

static char *make_path(const char *project, const char *name)
{
    char *path = g_build_filename(project, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    test_require(files_make_folder(folder, NULL), "make a folder");
    return path;
}

void big_game_picture(const char *project, const char *name, int side, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autofree guint8 *pixels = g_malloc_n((gsize)side * (gsize)side, 3);
    int tint = g_rand_int_range(random, 0, 1 << 24);
    for (int i = 0; i < side * side * 3; i++) {
        int stripe = (i / 3 % side / 8 + i / 3 / side / 8) % 2 * 48;
        pixels[i] = (guint8)((tint >> i % 3 * 8 & 127) + stripe + g_rand_int_range(random, 0, 64));
    }
    g_autofree char *path = make_path(project, name);
    test_require(stbi_write_png(path, side, side, 3, pixels, 0), "write a picture");
}

void big_game_sound(const char *project, const char *name, double seconds, gboolean streaming,
                    guint32 seed)
{
    g_autofree char *path = make_path(project, name);
    SF_INFO form = {.samplerate = RATE, .channels = 1, .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16};
    SNDFILE *file = sf_open(path, SFM_WRITE, &form);
    test_require(file != NULL, "write a sound");
    int count = (int)(seconds * RATE);
    g_autofree short *samples = g_new(short, (gsize)count);
    for (int i = 0; i < count; i++) {
        samples[i] = (short)(8000 * sin(i * (0.05 + seed % 1000 * 0.0003) + sin(i * 0.0007) * 9));
    }
    sf_write_short(file, samples, count);
    sf_close(file);
    if (streaming) {
        test_stream(project, name);
    }
}

void big_game_ground(const char *project, const char *name, int cells, guint32 seed)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < (cells + 1) * (cells + 1); i++) {
        int x = i % (cells + 1) - cells / 2;
        int z = i / (cells + 1) - cells / 2;
        g_string_append_printf(text, "v %d %.3f %d\nvt %.4f %.4f\n", x,
                               sin(x * 0.5 + seed) * cos(z * 0.4) * 0.8, z, 0.5 + (double)x / cells,
                               0.5 + (double)z / cells);
    }
    for (int i = 0; i < cells * cells; i++) {
        int a = i + i / cells + 1;
        int b = a + cells + 1;
        g_string_append_printf(text, "f %d/%d %d/%d %d/%d\nf %d/%d %d/%d %d/%d\n", a, a, b, b,
                               a + 1, a + 1, a + 1, a + 1, b, b, b + 1, b + 1);
    }
    test_write_json(project, name, "%s", text->str);
}

static const char *named(const char *format, ...) G_GNUC_PRINTF(1, 2);

static const char *named(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return test_keep(text);
}

static const char *scene_name(int scene)
{
    return scene == 0 ? "Main" : named("Scene%d", scene);
}

static void write_script(const char *project, BigGame game, int scene)
{
    test_write_json(
        project, named("Assets/%d/level.lua", scene),
        "local frame, sounds = 0, {'%d/0', '%d/1', '%d/2', '%d/3'}\n"
        "function Start() assert(Music.Play('track%d', true)) end\n"
        "function Update()\n"
        "  frame = frame + 1\n"
        "  local spark = GameObject.Spawn('%d/spark', frame %% 8, 1, 0)\n"
        "  Time.After(0.2, function() GameObject.Destroy(spark) end)\n"
        "  if frame %% 8 == 1 then assert(Audio.PlayOneShot(sounds[frame // 8 %% 4 + 1])) end\n"
        "  if frame == %d then\n"
        "    collectgarbage()\n"
        "    print(Scene.GetName(), collectgarbage('count') * 1024 // 1 | 0)\n"
        "    Scene.Load('%s')\n"
        "  end\n"
        "end\n",
        scene, scene, scene, scene, scene % game.tracks, scene, game.frames_each,
        scene_name((scene + 1) % game.scenes));
}

static void write_scene(const char *project, BigGame game, int scene)
{
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < MODELS; i++) {
        guint32 seed = (guint32)(scene * MODELS + i);
        big_game_ground(project, named("Assets/%d/%d.obj", scene, i), 8, seed);
        big_game_picture(project, named("Assets/%d/%d.png", scene, i), 32, seed);
        g_string_append_printf(
            objects,
            ", {'position': [%d, 0, %d], 'static': true, 'components': {'Collider': {'shape': "
            "'mesh'}, 'MeshRenderer': {'mesh': '%d/%d.obj', 'material': '%d/%d.png'}}}",
            i % 3 * 8 - 8, i / 3 * -8, scene, i, scene, i);
    }
    for (int i = 0; i < SOUNDS; i++) {
        big_game_sound(project, named("Assets/%d/%d.wav", scene, i), 0.1, FALSE,
                       (guint32)(scene * SOUNDS + i));
    }
    test_write_json(project, named("Assets/%d/glow.mat", scene),
                    "{'tint': [1, 1, 0], 'unlit': true}");
    test_write_json(
        project, named("Assets/%d/spark.prefab", scene),
        "{'scale': [0.05, 0.05, 0.05], 'components': {'MeshRenderer': {'mesh': '%d/0.obj', "
        "'material': '%d/glow.mat'}}}",
        scene, scene);
    write_script(project, game, scene);
    test_write_json(project, named("Assets/%d/%s.scene", scene, scene_name(scene)),
                    "{'objects': [{'position': [0, 6, 12], 'rotation': [-25, 0, 0], 'components': "
                    "{'Camera': {}, 'Light': {}, 'Script': {'script': '%d/level.lua'}}}%s]}",
                    scene, objects->str);
}

void big_game_write(const char *project, BigGame game)
{
    test_project_settings(project, "");
    for (int i = 0; i < game.tracks; i++) {
        big_game_sound(project, named("Assets/Music/track%d.wav", i), 1, TRUE, (guint32)i);
    }
    for (int i = 0; i < game.scenes; i++) {
        write_scene(project, game, i);
    }
}
