/* Every function of the engine, called at random with wrong, odd and extreme arguments, and from
 * within every callback. Each call works or raises an error, alike on both machines. */
#include <string.h>

#include "engine/lua/binding.h"
#include "support/arm.h"
#include "support/art.h"
#include "support/game.h"
#include "support/sound.h"

#define TOY "'tags': ['toy'], 'components': {'Script': {'script': 'toy.lua'}, "
#define CLIPS "'picture': 'sheet.png', 'frameWidth': 8, 'clips': [{'name': 'walk', 'to': 1}]"

static const char toy[] =
    "{'pool': 4, " TOY "'MeshRenderer': {'mesh': 'arm.gltf'}, 'Shadow': {},"
    "  'Animator': {'clip': 'Lift', 'events': [{'time': 0.1, 'name': 'step'}]},"
    "  'CharacterController': {}, 'AudioSource': {'clip': 'beep.wav', 'spatial': true}},"
    " 'children': ["
    "  {" TOY "'Attachment': {'bone': 'Elbow'}, 'Collider': {'trigger': true}, 'Particles': {},"
    "    'Light': {'type': 'point'}, 'Billboard': {'picture': 'sheet.png'}}},"
    "  {" TOY "'Sprite': {" CLIPS "}, 'Collider': {'shape': 'sphere'}, 'Camera2D': {},"
    "    'TileMap': {'picture': 'sheet.png', 'legend': [{'key': '#'}], 'rows': ['##', '##']}}},"
    "  {" TOY "'Camera': {}, 'FollowCamera': {'target': 'Toy'}, 'Fog': {}, 'Sky': {},"
    "    'MeshRenderer': {'mesh': 'Builtin/Cube'}, 'Collider': {'shape': 'mesh'}}},"
    "  {" TOY "'Panel': {'width': 99, 'height': 60}, 'Menu': {}}, 'children': ["
    "    {" TOY "'Image': {" CLIPS "}, 'Bar': {}, 'Text': {'text': 'Toy'}}}]}]}";

/* These depend on a card's speed, end the scene, print their text, or show times. */
static bool is_left_out(const char *name)
{
    static const char *const names[] = {"SaveData.Load",
                                        "SaveData.Flush",
                                        "SaveData.FlushAsync",
                                        "SaveData.Replace",
                                        "SaveData.Format",
                                        "Scene.Load",
                                        "_G.print",
                                        "Log.Print",
                                        "Profiler.Show",
                                        "Music.Play",
                                        NULL};
    return g_strv_contains(names, name);
}

static void write_calls(const char *project)
{
    g_autoptr(GRegex) type = g_regex_new("[^:]*: (\\w+)[^,]*", 0, 0, NULL);
    g_autoptr(GString) lua = g_string_new("return {\n");
    for (const BindingTable *const *table = binding_tables; *table != NULL; table++) {
        for (const Binding *binding = (*table)->functions; binding->name != NULL; binding++) {
            g_autofree char *name = g_strconcat((*table)->name != NULL ? (*table)->name : "_G", ".",
                                                binding->name, NULL);
            g_autofree char *parameters =
                g_strndup(binding->signature, strcspn(binding->signature, "-"));
            g_autofree char *types = g_regex_replace(type, parameters, -1, 0, ", '\\1'", 0, NULL);
            if (!is_left_out(name)) {
                g_string_append_printf(lua, "{%s%s},\n", name, types);
            }
        }
    }
    test_write(project, "Assets/calls.lua", g_string_append(lua, "}\n")->str);
}

static const char *monkey_project(void)
{
    /* Small numbers are also ids, so the object that must go on comes last. */
    const char *project = test_project(
        "{'prefab': 'Toy.prefab'},"
        "{'name': 'Floor', 'static': true, 'position': [0, -1, 0], 'scale': [20, 1, 20],"
        " 'components': {'MeshRenderer': {'mesh': 'Builtin/Cube'}, 'Collider': {}}},"
        "{'name': 'Main', 'ignoresPause': true, 'components': {'Script': {'script': 'main.lua'}}}");
    test_write_json(project, "Assets/Toy.prefab", "%s", toy);
    arm_write(project, "Assets/arm.gltf", "");
    art_write_picture(project, "Assets/sheet.png", 16, 16, art_quarters);
    tone_write(project, "Assets/beep.wav", (Tone){440, .seconds = 0.1});
    write_calls(project);
    g_autoptr(GBytes) monkey = test_read(TRIGON_ROOT, "tests/game/monkey.lua");
    test_write_bytes(project, "Assets/monkey.lua", monkey);

    g_autoptr(GString) callbacks = g_string_new("local play = require('monkey').play\n");
    for (const Binding *callback = binding_callbacks.functions; callback->name != NULL;
         callback++) {
        g_string_append_printf(callbacks, "%s = play\n", callback->name);
    }
    test_write(project, "Assets/toy.lua", callbacks->str);
    test_write(project, "Assets/main.lua",
               "local monkey = require('monkey')\n"
               "math.randomseed(Time.GetFrame())\n"
               "function Update()\n"
               "  monkey.restock()\n"
               "  Time.SetPaused(false)\n"
               "  if Time.GetFrame() % 40 == 0 then\n"
               "    print(monkey.made, monkey.worked, collectgarbage('count'))\n"
               "    Scene.Load('Main')\n"
               "  end\n"
               "  assert(Time.GetFrame() < 120, 'the end')\n"
               "end\n");
    return project;
}

TEST(random_calls_work_or_raise_an_error_alike_on_both_machines)
{
    /* The run ends in an error of its own, since a frame may or may not overflow its packets. */
    const TestGame *game = test_both(monkey_project(), .frames = 120, .status = 1);
    assert_contains(game->errors, "the end");
    assert_ptr_equal(strstr(game->errors, "has stopped"), g_strrstr(game->errors, "has stopped"));
    char *rest = NULL;
    gint64 made = g_ascii_strtoll(game->log, &rest, 10);
    assert_true(made > 2000);
    assert_in_range(g_ascii_strtoll(rest, NULL, 10), made / 5, made * 4 / 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_work_or_raise_an_error_alike_on_both_machines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
