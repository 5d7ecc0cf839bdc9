#include <string.h>

#include "player/emulator/core_host.h"
#include "player/emulator/core_video.h"
#include "support/console.h"
#include "support/program_disc.h"
#include "support/test.h"

static void assert_refused(CoreSetup setup, const char *reason)
{
    g_autoptr(GError) error = NULL;
    assert_null(core_open(&setup, &error));
    assert_contains(error->message, reason);
}

TEST(a_disc_boots_to_its_log_picture_and_sound)
{
    g_autoptr(TestConsole) console =
        test_console_boot(program_disc("triangle", REGION_NTSC_U), "triangle\n");
    const Screen *screen = core_screen(console->core);
    assert_string_equal(console->log->str, "triangle\n");
    assert_int_equal(screen->width, 320);
    assert_int_equal(screen->height, 240);
    assert_int_equal(screen_pixel(screen, 0, 0), 8 << 10);
    assert_int_equal(screen_pixel(screen, 319, 239), 8 << 10);
    assert_int_equal(screen_pixel(screen, 160, 21), 31);
    size_t pairs = 0;
    core_sound(console->core, &pairs);
    assert_in_range(pairs, 736, 738);
}

TEST(what_cannot_be_run_is_refused_with_the_reason)
{
    const char *cue = program_disc("triangle", REGION_NTSC_U);
    const char *folder = test_folder();
    const char *text = test_path(folder, "notes.txt");
    test_write(folder, "notes.txt", "Not what it should be.");
    test_write(folder, "lost.cue",
               "FILE \"lost.bin\" BINARY\n  TRACK 01 MODE2/2352\n    INDEX 01 00:00:00\n");
    assert_refused((CoreSetup){.cue = test_path(folder, "none.cue")}, "none.cue: no such file");
    assert_refused((CoreSetup){.cue = text}, "notes.txt: not a cue sheet");
    assert_refused((CoreSetup){.cue = test_path(folder, "lost.cue")}, "cannot open this disc");
    assert_refused((CoreSetup){.cue = cue, .bios = text}, "notes.txt: not a BIOS image");
    assert_refused((CoreSetup){.cue = cue, .library = text}, "notes.txt: cannot load this core");

    g_autoptr(TestConsole) console = test_console_start(cue);
    assert_refused((CoreSetup){.cue = cue}, "running already");
    test_console_run_until(console, "triangle\n");
}

static retro_environment_t ask_host;

static void keep_environment(retro_environment_t environment)
{
    ask_host = environment;
}

static const char *option_value(const char *key)
{
    struct retro_variable option = {.key = key};
    assert_true(ask_host(RETRO_ENVIRONMENT_GET_VARIABLE, &option));
    return option.value;
}

TEST(a_core_keeps_its_defaults_but_may_not_stretch_the_sticks)
{
    CoreLibrary library = {0};
    CoreHost host = {0};
    assert_true(core_library_open(&library, NULL, NULL));
    library.set_environment = keep_environment;
    assert_true(core_host_attach(&host, &library));
    struct retro_variable options[] = {
        {"dither", "Dithering; on|off"},
        {"pcsx_rearmed_analog_axis_modifier", "Bounds; square|circle"},
        {0},
    };
    assert_true(ask_host(RETRO_ENVIRONMENT_SET_VARIABLES, options));
    assert_string_equal(option_value(options[0].key), "on");
    assert_string_equal(option_value(options[1].key), "circle");
    core_host_detach(&host);
    core_library_close(&library);
}

TEST(every_pixel_format_gives_the_same_five_bits)
{
    static const uint32_t wide = 0x00FF8408;
    static const uint16_t green_of_6 = 31 << 11 | 33 << 5 | 1;
    static const uint16_t green_of_5 = 31 << 10 | 16 << 5 | 1;
    const CoreFrame frames[] = {
        {&wide, 1, 1, sizeof wide, RETRO_PIXEL_FORMAT_XRGB8888},
        {&green_of_6, 1, 1, sizeof green_of_6, RETRO_PIXEL_FORMAT_RGB565},
        {&green_of_5, 1, 1, sizeof green_of_5, RETRO_PIXEL_FORMAT_0RGB1555},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(frames); i++) {
        g_auto(Screen) screen = {0};
        core_video_crop(&frames[i], &screen);
        assert_int_equal(screen_pixel(&screen, 0, 0), 31 | 16 << 5 | 1 << 10);
    }
}

static void post(MonitorMailbox *shared, const char *text)
{
    struct {
        MonitorRecord record;
        char text[32];
    } letter = {.record.size = (uint16_t)strlen(text)};
    g_strlcpy(letter.text, text, sizeof letter.text);
    for (size_t i = 0; i < sizeof letter.record + letter.record.size; i++) {
        shared->ring[shared->written++ % MONITOR_RING_SIZE] = ((const uint8_t *)&letter)[i];
    }
}

static void append(void *log, const MonitorRecord *record, const void *data)
{
    g_string_append_len(log, data, record->size);
}

static bool read_at(Mailbox *mailbox, const MonitorMailbox *shared, size_t offset, GString *log)
{
    g_autofree uint8_t *state = g_malloc0(2 * sizeof *shared);
    memcpy(state + offset, shared, sizeof *shared);
    return mailbox_read(mailbox, state, 2 * sizeof *shared, append, log);
}

TEST(the_mailbox_is_followed_around_its_ring_and_through_a_moving_save_state)
{
    static MonitorMailbox shared;
    for (size_t i = 0; i < sizeof shared.mark; i++) {
        shared.mark[i] = (uint8_t)~MONITOR_MARK[i];
    }
    Mailbox mailbox = {0};
    g_autoptr(GString) log = g_string_new("");
    for (unsigned i = 0; i < 1000; i++) {
        g_string_truncate(log, 0);
        post(&shared, "one ");
        post(&shared, "and two");
        assert_true(read_at(&mailbox, &shared, i / 100 * 37, log));
        assert_string_equal(log->str, "one and two");
    }
    shared.written += 3 * MONITOR_RING_SIZE;
    assert_false(read_at(&mailbox, &shared, 0, log));
    assert_string_equal(log->str, "one and two");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_disc_boots_to_its_log_picture_and_sound),
        cmocka_unit_test(what_cannot_be_run_is_refused_with_the_reason),
        cmocka_unit_test(a_core_keeps_its_defaults_but_may_not_stretch_the_sticks),
        cmocka_unit_test(every_pixel_format_gives_the_same_five_bits),
        cmocka_unit_test(the_mailbox_is_followed_around_its_ring_and_through_a_moving_save_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
