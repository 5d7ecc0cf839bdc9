#include "player/input/input_file.h"
#include "programs/dice.h"
#include "support/test.h"

static GArray *read_text(const char *text, GError **error)
{
    const char *folder = test_folder();
    test_write(folder, "input.txt", text);
    return input_file_read(test_path(folder, "input.txt"), error);
}

static Controls controls_at(const GArray *events, uint32_t frame)
{
    Controls controls = controls_at_power_on();
    for (guint i = 0; i < events->len && g_array_index(events, InputEvent, i).frame <= frame; i++) {
        input_file_apply(&g_array_index(events, InputEvent, i), &controls);
    }
    return controls;
}

/* The lines that lead to `controls` from power-on. */
static char *describe(Controls controls)
{
    GString *text = g_string_new("");
    Controls start = controls_at_power_on();
    input_file_record(text, 0, &start, &controls);
    return g_string_free(text, FALSE);
}

static void assert_controls(const char *text, uint32_t frame, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) events = read_text(text, &error);
    assert_no_error(error);
    g_autofree char *actual = describe(controls_at(events, frame));
    assert_string_equal(actual, expected);
}

TEST(each_event_holds_from_its_frame_on)
{
    const char *text = "0  pad1 connect digital      # or: disconnect\n"
                       "30 pad1 press cross\n"
                       "32 pad1 release cross\n"
                       "40 pad1 left 1.0 -0.5\n"
                       "90 card1 remove\n";
    assert_controls(text, 29, "0 pad1 connect digital\n");
    assert_controls(text, 31, "0 pad1 connect digital\n0 pad1 press cross\n");
    assert_controls(text, 90, "0 pad1 connect digital\n0 pad1 left 1.000 -0.504\n0 card1 remove\n");
}

TEST(a_file_as_people_save_it_reads_like_a_clean_one)
{
    assert_controls("\xEF\xBB\xBF"
                    "7\tPAD1\tPress  L1 \r\n\r\n  # caf\xE9\r\n3 Pad1 RIGHT -1 +1#up\r\n"
                    "5 pad1 press start\r\n5 pad1 release start",
                    7, "0 pad1 press l1\n0 pad1 right -1.000 1.000\n");
    assert_controls("1 pad1 press up # one\r2 pad1 press l1\r", 2,
                    "0 pad1 press up\n0 pad1 press l1\n");
    assert_controls("", 7, "");
}

TEST(pad_2_is_connected_when_first_used_unless_the_file_does_it)
{
    assert_controls("5 pad2 press up\n", 4, "");
    assert_controls("5 pad2 press up\n", 5, "0 pad2 connect dualshock\n0 pad2 press up\n");
    assert_controls("2 pad2 connect joystick\n5 pad2 press up\n", 5,
                    "0 pad2 connect joystick\n0 pad2 press up\n");
}

TEST(a_mistake_is_reported_with_its_line_and_what_is_expected)
{
    static const char *const cases[][2] = {
        {"pad1 press cross", "\"pad1\" does not belong here; expected a frame number"},
        {"-1 pad1 press cross", "\"-1\" does not belong here; expected a frame number"},
        {"99999999999 pad1 press cross", "expected a frame number"},
        {"1 pad3 press cross", "expected a device: pad1, pad2, card1, card2"},
        {"1 pad1", "the line ends too soon; add an event: connect, disconnect, press"},
        {"1 card1 press cross", "expected an event: insert, remove"},
        {"1 pad1 press x", "\"x\" does not belong here; expected a button: select, l3"},
        {"1 pad1 press \xFF", "expected a button"},
        {"1 pad1 connect mouse", "expected a kind of pad: digital"},
        {"1 pad1 left 0.5", "add the stick's y"},
        {"1 pad1 left 0,5 0", "\"0,5\" does not belong here; expected the stick's x"},
        {"1 pad1 left 1.5 0", "expected the stick's x, from -1.0"},
        {"1 pad1 left 0 nan", "expected the stick's y"},
        {"1 pad1 press cross circle", "\"circle\" does not belong here; expected the end"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *text = g_strconcat("# first\n1 pad1 press up\n", cases[i][0], "\n", NULL);
        assert_null(read_text(text, &error));
        assert_contains(error->message, "input.txt:3: ");
        assert_contains(error->message, cases[i][1]);
    }
}

TEST(a_file_that_is_not_plain_text_is_refused)
{
    const char *folder = test_folder();
    g_autoptr(GBytes) utf16 = g_bytes_new("\xFF\xFE\x31\0 \0", 6);
    test_write_bytes(folder, "input.txt", utf16);
    g_autoptr(GError) error = NULL;
    assert_null(input_file_read(test_path(folder, "input.txt"), &error));
    assert_contains(error->message, "input.txt:1: this is not plain text; save it as UTF-8");
}

TEST(a_recording_gives_back_every_button_and_stick_position)
{
    enum { FRAMES = 256 };
    Controls played[FRAMES + 1] = {controls_at_power_on()};
    g_autoptr(GString) text = g_string_new("");
    Dice dice = 3;
    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        PadState pad = controls_pad_at_rest((PadKind)(1 + frame / 40 % 4));
        pad.held = (uint16_t)dice_word(&dice);
        pad.left = (PadStick){(uint8_t)frame, (uint8_t)(frame * 3)};
        pad.right = (PadStick){(uint8_t)(frame * 5), (uint8_t)(frame * 7)};
        played[frame] = played[frame - 1];
        played[frame].pads[frame % 2] = pad;
        input_file_record(text, frame, &played[frame - 1], &played[frame]);
    }
    g_autoptr(GArray) events = read_text(text->str, NULL);
    for (uint32_t frame = 1; frame <= FRAMES; frame++) {
        PadState replayed = controls_at(events, frame).pads[frame % 2];
        const PadState *pad = &played[frame].pads[frame % 2];
        assert_int_equal(replayed.kind, pad->kind);
        assert_int_equal(replayed.held, pad->held);
        assert_true(controls_same_stick(replayed.left, pad->left));
        assert_true(controls_same_stick(replayed.right, pad->right));
    }
}

TEST(a_tap_within_one_frame_is_not_lost)
{
    const char *text = "5 pad1 press up\n5 pad1 release up\n";
    assert_controls(text, 5, "0 pad1 press up\n");
    assert_controls(text, 6, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_event_holds_from_its_frame_on),
        cmocka_unit_test(a_file_as_people_save_it_reads_like_a_clean_one),
        cmocka_unit_test(pad_2_is_connected_when_first_used_unless_the_file_does_it),
        cmocka_unit_test(a_mistake_is_reported_with_its_line_and_what_is_expected),
        cmocka_unit_test(a_file_that_is_not_plain_text_is_refused),
        cmocka_unit_test(a_recording_gives_back_every_button_and_stick_position),
        cmocka_unit_test(a_tap_within_one_frame_is_not_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
