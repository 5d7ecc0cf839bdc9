/* Edges, sticks, actions and rumble, over the desktop's pads. */
#include <math.h>

#include "device/desktop/pad.h"
#include "engine/input.h"
#include "support/test.h"

enum { CROSS = 1 << BUTTON_CROSS, L1 = 1 << BUTTON_L1, R1 = 1 << BUTTON_R1 };

static const InputSettings settings = {
    .dead_zone = INPUT_ONE * 35 / 100,
    .action_count = 3,
    .actions = {{.name = "Jump", .buttons = CROSS},
                {.name = "Move", .stick = STICK_LEFT, .up = 1 << BUTTON_UP},
                {.name = "Turn", .left = L1, .right = R1}},
};

static PadState pushed(PadStick stick)
{
    return (PadState){PAD_DUALSHOCK, true, 0, stick, {PAD_CENTRE, PAD_CENTRE}};
}

static InputAxis left_stick(PadState pad)
{
    return input_stick(&(Input){.settings = &settings}, &pad, STICK_LEFT);
}

#define assert_axis(axis, want_x, want_y)                                                          \
    do {                                                                                           \
        assert_int_equal((axis).x, want_x);                                                        \
        assert_int_equal((axis).y, want_y);                                                        \
    } while (0)

TEST(a_stick_rests_at_zero_and_reaches_one_on_worn_pads_too)
{
    assert_axis(left_stick(pushed((PadStick){0x80, 0xAC})), 0, 0);
    assert_axis(left_stick(pushed((PadStick){0x9F, 0x96})), 0, 0);
    assert_axis(left_stick(pushed((PadStick){0xED, 0x80})), INPUT_ONE, 0);
    assert_axis(left_stick(pushed((PadStick){0x80, 0x11})), 0, INPUT_ONE);
    assert_axis(left_stick(pushed(pad_stick_at(-1, 0))), -INPUT_ONE, 0);
    assert_axis(left_stick(pushed(pad_stick_at(1, -1))), INPUT_ONE, -INPUT_ONE);
}

TEST(every_position_keeps_its_direction_and_grows_from_the_dead_zone)
{
    for (int position = 0; position < 256 * 256; position++) {
        PadStick stick = {(uint8_t)position, (uint8_t)(position >> 8)};
        double x = (stick.x - 128) / (stick.x < 128 ? 128.0 : 127.0);
        double y = (128 - stick.y) / (stick.y < 128 ? 128.0 : 127.0);
        double length = fmax(hypot(x, y), 1e-9);
        double push = fmin(fmax(length - 0.35, 0) / (109 / 127.0 - 0.35), fmax(length, 1));
        InputAxis axis = left_stick(pushed(stick));
        assert_true(ABS(axis.x) <= INPUT_ONE && ABS(axis.y) <= INPUT_ONE);
        assert_true(fabs((double)axis.x / INPUT_ONE - x * (length > 1 ? 1 : push / length)) <
                    0.003);
        assert_true(fabs((double)axis.y / INPUT_ONE - y * (length > 1 ? 1 : push / length)) <
                    0.003);
    }
}

TEST(on_a_digital_pad_the_dpad_is_the_left_stick)
{
    PadState pad = {.kind = PAD_DIGITAL, .held = 1 << BUTTON_UP | 1 << BUTTON_LEFT};
    assert_axis(left_stick(pad), -INPUT_ONE, INPUT_ONE);
    assert_axis(input_stick(&(Input){.settings = &settings}, &pad, STICK_RIGHT), 0, 0);
}

TEST(actions_serve_as_buttons_and_as_axes)
{
    const Input input = {.settings = &settings};
    const InputAction *jump = input_find_action(&input, "Jump");
    const InputAction *move = input_find_action(&input, "mOVE");
    const InputAction *turn = input_find_action(&input, "Turn");
    assert_null(input_find_action(&input, "Jum"));

    PadState pad = pushed(pad_stick_at(0.5, 0));
    assert_false(input_action_held(&input, &pad, move) || input_action_held(&input, &pad, jump));
    pad = pushed(pad_stick_at(0, 1));
    assert_true(input_action_held(&input, &pad, move));
    pad.held = CROSS | L1 | 1 << BUTTON_UP;
    assert_true(input_action_held(&input, &pad, jump) && input_action_held(&input, &pad, turn));
    assert_axis(input_action_axis(&input, &pad, move), 0, INPUT_ONE);
    assert_axis(input_action_axis(&input, &pad, turn), -INPUT_ONE, 0);
    assert_axis(input_action_axis(&input, &pad, jump), INPUT_ONE, 0);
}

TEST(unplugging_releases_what_was_held)
{
    g_autoptr(Pad) pad = pad_new(NULL);
    Input input;
    input_init(&input, pad, &settings, 2);
    pad_set_state(pad, 1, (PadState){.kind = PAD_DIGITAL, .held = CROSS});
    input_update(&input, 1);
    assert_int_equal(input.pads[1].now.held & ~input.pads[1].before.held, CROSS);
    pad_set_state(pad, 1, (PadState){.kind = PAD_NONE, .held = CROSS});
    input_update(&input, 2);
    assert_int_equal(input.pads[1].before.held & ~input.pads[1].now.held, CROSS);
}

TEST(rumble_lasts_as_many_frames_as_asked)
{
    g_autoptr(Pad) pad = pad_new(NULL);
    Input input;
    input_init(&input, pad, &settings, 2);
    pad_set_state(pad, 0, (PadState){.kind = PAD_DUALSHOCK});
    input_set_rumble(&input, 0, (PadRumble){true, 99}, 3);
    for (uint32_t frame = 1; frame <= 3; frame++) {
        assert_int_equal(pad_rumble(pad, 0).large, 99);
        input_update(&input, frame);
    }
    assert_int_equal(pad_rumble(pad, 0).large, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stick_rests_at_zero_and_reaches_one_on_worn_pads_too),
        cmocka_unit_test(every_position_keeps_its_direction_and_grows_from_the_dead_zone),
        cmocka_unit_test(on_a_digital_pad_the_dpad_is_the_left_stick),
        cmocka_unit_test(actions_serve_as_buttons_and_as_axes),
        cmocka_unit_test(unplugging_releases_what_was_held),
        cmocka_unit_test(rumble_lasts_as_many_frames_as_asked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
