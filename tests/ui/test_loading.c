/* The project's own loading screen, watched on the console at every vertical blank. */
#include "player/emulator/core.h"
#include "support/flat.h"

enum { MOST_VBLANKS = 1200, BAR_Y = 214, LOADS = 2 };

typedef struct Watch {
    int loads;
    int shown[LOADS];
    int least[LOADS], most[LOADS]; /* of the bar's full part */
} Watch;

static void on_record(void *user, const MonitorRecord *record, G_GNUC_UNUSED const void *data)
{
    assert_int_not_equal(record->kind, MONITOR_FATAL);
    ((Watch *)user)->loads += record->kind == MONITOR_LOAD;
}

static void look(Watch *watch, const Screen *screen)
{
    if (screen->width == 0 || (screen_pixel(screen, 0, 0) & 0x7FFF) != art_color(BLUE) % 0x8000) {
        return;
    }
    for (guint i = 0; i < 300 * 100; i++) {
        guint32 color = flat_speckle(i % 300, i / 300, 0, 0) >> 8;
        assert_int_equal(screen_pixel(screen, 10 + i % 300, 70 + i / 300) & 0x7FFF,
                         art_color(color) & 0x7FFF);
    }
    int full = 0;
    int written = 0;
    for (guint x = 0; x < screen->width; x++) {
        full += (screen_pixel(screen, x, BAR_Y) & 0x7FFF) == (art_color(RED) & 0x7FFF);
        written += (screen_pixel(screen, x, BAR_Y - 10) & 0x7FFF) == (art_color(GREEN) & 0x7FFF);
    }
    assert_true(written > 0);
    int load = MIN(watch->loads, LOADS - 1);
    watch->least[load] = watch->shown[load]++ == 0 ? full : watch->least[load];
    watch->most[load] = MAX(watch->most[load], full);
}

TEST(the_picture_stays_whole_and_the_bar_grows_while_textures_fill_vram)
{
    flat_add("", "'Image': {'picture': 'Assets/noise.png'}");
    const char *project = flat_project(
        "'loading': {'picture': 'Assets/logo.png', 'background': [0, 0, 1], 'text': 'Lädt', "
        "'textColor': [0, 1, 0], 'barColor': [1, 0, 0], 'anchor': 'bottom'}",
        "function Update() if Time.GetFrame() == 5 then Scene.Load('Main') end end");
    art_write_picture(project, "Assets/logo.png", 300, 100, flat_speckle);
    art_write_picture(project, "Assets/noise.png", 512, 256, art_noise);
    test_both(project, .frames = 8);

    g_autoptr(GError) error = NULL;
    g_autoptr(Core) core =
        core_open(&(CoreSetup){.cue = test_path(project, "Build/Test.cue")}, &error);
    assert_no_error(error);
    Watch watch = {0};
    for (int i = 0; i < MOST_VBLANKS && watch.loads < LOADS; i++) {
        assert_true(core_run(core, on_record, &watch));
        look(&watch, core_screen(core));
    }
    for (int load = 0; load < LOADS; load++) {
        assert_true(watch.shown[load] > 10);
        assert_true(watch.most[load] > 70);
    }
    assert_true(watch.least[0] < 30);
}

TEST(a_text_that_the_font_cannot_show_stops_the_build)
{
    const TestCommand *build = test_build(flat_project("'loading': {'text': '読込中'}", ""));
    assert_int_equal(build->status, 1);
    assert_contains(build->err, "project.json:2: loading.text must be");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_picture_stays_whole_and_the_bar_grows_while_textures_fill_vram),
        cmocka_unit_test(a_text_that_the_font_cannot_show_stops_the_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
