/* What may befall a console in play: an opened lid, another disc, a scratch, a pad pulled out, and
 * a CPU exception. The player is told, and the game goes on once it is mended. */
#include <string.h>

#include "disc/disc.h"
#include "support/console.h"
#include "support/game.h"
#include "support/program_disc.h"
#include "support/sound.h"

enum { SECOND = 60, NOTICE = 8 << 10 | 3 << 5 | 2, GREEN = 31 << 5 };

typedef struct Discs {
    const char *project, *good;
} Discs;

/* Music plays over a green screen. Cross loads a scene that takes the drive a second. */
static const Discs *discs(void)
{
    static Discs made;
    if (made.good != NULL) {
        return &made;
    }
    const char *project = made.project = test_folder();
    test_project_settings(project, "");
    static const char scene[] = "{'background': [0, 1, 0], 'objects': [{'components': {"
                                "'Script': {'script': 'main.lua'}%s}}]}";
    test_write_json(project, "Assets/Main.scene", scene, "");
    test_write_json(project, "Assets/Next.scene", scene, ", 'AudioSource': {'clip': 'bulk.wav'}");
    test_write(project, "Assets/main.lua",
               "local pad\n"
               "function Start() print(Scene.GetName()) end\n"
               "function Update()\n"
               "  if Input.GetButtonDown(Input.CIRCLE) then Music.Play('tune', true) end\n"
               "  if Input.GetButtonDown(Input.CROSS) then Scene.Load('Next') end\n"
               "  if Input.GetButtonDown(Input.SQUARE) then print(math.ult(1, 2)) end\n"
               "  local now = Input.GetPadType() .. ' ' .. tostring(Input.GetButton(Input.L1))\n"
               "  if now ~= pad then pad = now print(pad) end\n"
               "end\n");
    tone_write(project, "Assets/bulk.wav", (Tone){.hertz = 101, .seconds = 12});
    tone_write(project, "Assets/tune.wav", (Tone){.hertz = 440, .seconds = 4});
    test_stream(project, "Assets/tune.wav");
    assert_int_equal(test_build(project)->status, 0);
    made.good = test_path(project, "Build/Test.cue");
    return &made;
}

/* A copy of the disc on which the drive cannot find the sectors of one file. */
static const char *scratched_disc(const char *victim)
{
    const char *build = test_path(discs()->project, "Build");
    g_autoptr(GBytes) file = test_read(test_path(build, "disc_root"), victim);
    GByteArray *image = g_bytes_unref_to_array(test_read(build, "Test.bin"));
    Sector *sectors = (Sector *)image->data;
    bool sound = g_str_has_suffix(victim, ".XA");
    size_t count = g_bytes_get_size(file) / (sound ? SECTOR_BODY_SIZE : SECTOR_DATA_SIZE);
    size_t first = 0;
    while (memcmp(sound ? (void *)&sectors[first].body : sectors[first].body.data,
                  g_bytes_get_data(file, NULL), SECTOR_DATA_SIZE) != 0) {
        assert_true(++first < image->len / SECTOR_SIZE);
    }
    for (size_t i = first; i < first + count; i++) {
        sectors[i].address = sector_address(0);
        memset(sectors[i].body.data, 0, sizeof sectors[i].body.data);
    }
    const char *folder = test_folder();
    g_autoptr(GBytes) bytes = g_byte_array_free_to_bytes(image);
    g_autoptr(GBytes) cue = test_read(build, "Test.cue");
    test_write_bytes(folder, "Test.bin", bytes);
    test_write_bytes(folder, "Test.cue", cue);
    return test_path(folder, "Test.cue");
}

static int count_pixels(const TestConsole *console, uint16_t color)
{
    const Screen *screen = core_screen(console->core);
    int count = 0;
    for (uint32_t i = 0; i < screen->width * screen->height; i++) {
        count += screen->pixels[i] == color;
    }
    return count;
}

/* Tells messages apart by the pixels of their letters. 0 if there is none. */
static int message(const TestConsole *console)
{
    const Screen *screen = core_screen(console->core);
    int ground = count_pixels(console, NOTICE);
    int all = (int)(screen->width * screen->height);
    return ground > 0 ? all - ground - count_pixels(console, GREEN) : 0;
}

static int await_another_message(TestConsole *console, unsigned seconds)
{
    int before = message(console);
    for (unsigned i = 0; message(console) == before; i++) {
        assert_true(i < seconds * SECOND);
        test_console_run(console, 1);
    }
    return message(console);
}

static void hold(TestConsole *console, PadKind kind, uint16_t buttons)
{
    PadState pad = controls_pad_at_rest(kind);
    pad.held = buttons;
    core_set_pad(console->core, 0, pad);
    test_console_run(console, 8);
}

static void tap(TestConsole *console, Button button)
{
    hold(console, PAD_DUALSHOCK, (uint16_t)(1U << button));
    hold(console, PAD_DUALSHOCK, 0);
}

static void shut_lid(TestConsole *console, const char *cue)
{
    assert_true(core_shut_lid(console->core, cue));
    /* PCSX-ReARMed's takes two seconds by the clock, however fast the console runs. */
    if (g_getenv("TRIGON_CORE") != NULL) {
        g_usleep(2UL * G_USEC_PER_SEC);
    }
}

static void change_disc(TestConsole *console, const char *cue)
{
    assert_true(core_open_lid(console->core));
    test_console_run(console, 2 * SECOND);
    shut_lid(console, cue);
}

static Wave listen(TestConsole *console)
{
    test_console_run(console, SECOND / 2);
    g_array_set_size(console->sound, 0);
    test_console_run(console, SECOND / 4);
    return wave_side(console->sound, WAVE_LEFT);
}

static void assert_music_plays(TestConsole *console)
{
    assert_between(wave_level_at(listen(console), 440), 0.3, 0.55);
    assert_int_equal(message(console), 0);
}

TEST(a_load_waits_for_the_lid_and_for_its_own_disc)
{
    g_autoptr(TestConsole) console = test_console_boot(discs()->good, "Main");
    tap(console, BUTTON_CROSS);
    assert_true(core_open_lid(console->core));
    int lid = await_another_message(console, 5);
    assert_in_range(lid, 200, 2000);
    assert_int_equal(count_pixels(console, GREEN), 0);
    test_console_run(console, SECOND);

    shut_lid(console, program_disc("hello", REGION_NTSC_U));
    assert_in_range(await_another_message(console, 10), 200, 2000);
    test_console_run(console, SECOND);
    assert_null(strstr(console->log->str, "Next"));

    change_disc(console, discs()->good);
    assert_int_equal(message(console), lid);
    test_console_run_until(console, "Next");
    assert_string_equal(console->errors->str, "");
}

TEST(a_load_that_meets_a_scratch_ends_once_the_disc_is_clean)
{
    g_autoptr(TestConsole) console = test_console_boot(scratched_disc("DATA/A/001.BIN"), "Main");
    tap(console, BUTTON_CROSS);
    assert_in_range(await_another_message(console, 30), 200, 2000);
    assert_contains(console->errors->str, "The disc cannot be read");
    change_disc(console, discs()->good);
    test_console_run_until(console, "Next");
}

TEST(music_waits_for_the_lid_under_a_banner_while_the_game_runs)
{
    g_autoptr(TestConsole) console = test_console_boot(discs()->good, "Main");
    tap(console, BUTTON_CIRCLE);
    assert_music_plays(console);
    assert_true(core_open_lid(console->core));
    assert_in_range(await_another_message(console, 1), 200, 2000);
    assert_true(count_pixels(console, GREEN) > 320 * 180);
    assert_near(wave_peak(listen(console)), 0, 0.01);
    tap(console, BUTTON_SQUARE);
    assert_contains(console->log->str, "\ntrue\n");

    shut_lid(console, NULL);
    assert_int_equal(await_another_message(console, 5), 0);
    assert_music_plays(console);
    assert_string_equal(console->errors->str, "");
}

TEST(music_that_cannot_be_read_says_so_and_plays_once_the_disc_is_clean)
{
    g_autoptr(TestConsole) console = test_console_boot(scratched_disc("DATA/X/000.XA"), "Main");
    tap(console, BUTTON_CIRCLE);
    assert_in_range(await_another_message(console, 30), 200, 2000);
    assert_true(count_pixels(console, GREEN) > 320 * 180);
    assert_contains(console->errors->str, "The disc cannot be read");
    change_disc(console, discs()->good);
    assert_int_equal(await_another_message(console, 5), 0);
    assert_music_plays(console);
}

/* Debian's Beetle cannot empty a port. PCSX-ReARMed can: name it in TRIGON_CORE. */
TEST(a_pad_that_is_pulled_out_lets_go_of_its_buttons_and_comes_back)
{
    g_autoptr(TestConsole) console = test_console_boot(discs()->good, "dualshock");
    if (!core_can_connect(console->core, PAD_NONE)) {
        test_console_stop(g_steal_pointer(&console));
        skip();
        return;
    }
    static const PadKind kinds[] = {PAD_DUALSHOCK, PAD_NONE, PAD_DIGITAL, PAD_NONE, PAD_DUALSHOCK};
    g_string_truncate(console->log, 0);
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        hold(console, kinds[i], kinds[i] != PAD_NONE ? 1 << BUTTON_L1 : 0);
        test_console_run(console, SECOND);
    }
    assert_string_equal(console->log->str,
                        "dualshock true\nnone false\ndigital true\nnone false\ndualshock true\n");
}

static uint32_t address_of(const char *function)
{
    const TestCommand *symbols =
        test_command("mipsel-linux-gnu-nm", TRIGON_CONSOLE_FOLDER "/runtime.elf", NULL);
    g_autofree char *line_end = g_strdup_printf(" t %s\n", function);
    assert_contains(symbols->out, line_end);
    return (uint32_t)g_ascii_strtoull(strstr(symbols->out, line_end) - 8, NULL, 16);
}

TEST(a_cpu_exception_gives_a_readable_screen_and_silence)
{
    enum { NO_INSTRUCTION = 0x7C000000, HEADER_SIZE = 2048 };
    uint32_t address = address_of("math_ult");
    const char *root = test_path(test_folder(), "root");
    test_command("cp", "-r", test_path(discs()->project, "Build/disc_root"), root, NULL);
    GByteArray *program = g_bytes_unref_to_array(test_read(root, "POLYGON.EXE"));
    memcpy(program->data + HEADER_SIZE + (address - 0x80010000), &(int){NO_INSTRUCTION}, 4);
    g_autoptr(GBytes) patched = g_byte_array_free_to_bytes(program);
    test_write_bytes(root, "POLYGON.EXE", patched);

    g_autoptr(TestConsole) console =
        test_console_boot(program_disc_repack(root, REGION_NTSC_U), "Main");
    tap(console, BUTTON_CIRCLE);
    assert_music_plays(console);
    hold(console, PAD_DUALSHOCK, 1 << BUTTON_SQUARE);
    g_autofree char *expected =
        g_strdup_printf("CPU exception (unknown instruction) at %08X,", address);
    assert_contains(console->errors->str, expected);
    assert_near(wave_peak(listen(console)), 0, 0.01);
    assert_in_range(message(console), 800, 4000);
    assert_int_equal(count_pixels(console, GREEN), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_waits_for_the_lid_and_for_its_own_disc),
        cmocka_unit_test(a_load_that_meets_a_scratch_ends_once_the_disc_is_clean),
        cmocka_unit_test(music_waits_for_the_lid_under_a_banner_while_the_game_runs),
        cmocka_unit_test(music_that_cannot_be_read_says_so_and_plays_once_the_disc_is_clean),
        cmocka_unit_test(a_pad_that_is_pulled_out_lets_go_of_its_buttons_and_comes_back),
        cmocka_unit_test(a_cpu_exception_gives_a_readable_screen_and_silence),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
