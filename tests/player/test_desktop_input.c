/* Controllers and joysticks are SDL's virtual ones, so their events take the real path. */
#include "player/input/controls.h"
#include "player/input/desktop_input.h"
#include "support/test.h"

static DesktopInput *input_with(const char *changes)
{
    const char *folder = test_folder();
    test_write(folder, "controls.txt", changes);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) bindings = mapping_read(test_path(folder, "controls.txt"), &error);
    assert_no_error(error);
    return desktop_input_new(bindings);
}

static ControlTarget key(DesktopInput *input, SDL_Scancode code, Uint8 state)
{
    SDL_KeyboardEvent event = {
        .type = state ? SDL_KEYDOWN : SDL_KEYUP, .state = state, .keysym.scancode = code};
    return desktop_input_handle(input, &(SDL_Event){.key = event});
}

static PadState next_frame(DesktopInput *input, unsigned port)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        desktop_input_handle(input, &event);
    }
    PadState pads[PAD_PORTS];
    desktop_input_read(input, pads);
    return pads[port];
}

static void assert_stick(PadStick stick, int x, int y)
{
    assert_int_equal(stick.x, x);
    assert_int_equal(stick.y, y);
}

TEST(keys_press_buttons_push_sticks_and_give_commands)
{
    g_autoptr(DesktopInput) input = input_with("");
    key(input, SDL_SCANCODE_X, SDL_PRESSED);
    key(input, SDL_SCANCODE_SPACE, SDL_PRESSED);
    key(input, SDL_SCANCODE_W, SDL_PRESSED);
    key(input, SDL_SCANCODE_L, SDL_PRESSED);
    PadState pad = next_frame(input, 0);
    assert_int_equal(pad.held, 1 << BUTTON_CROSS);
    assert_stick(pad.left, PAD_CENTRE, 0);
    assert_stick(pad.right, 255, PAD_CENTRE);

    key(input, SDL_SCANCODE_X, SDL_RELEASED);
    assert_int_equal(next_frame(input, 0).held, 1 << BUTTON_CROSS);
    assert_int_equal(next_frame(input, 1).kind, PAD_NONE);
    assert_int_equal(key(input, SDL_SCANCODE_P, SDL_PRESSED), TARGET_PAUSE);
    assert_int_equal(key(input, SDL_SCANCODE_P, SDL_RELEASED), TARGET_NONE);
}

TEST(a_tap_between_two_frames_is_held_for_one)
{
    g_autoptr(DesktopInput) input = input_with("");
    key(input, SDL_SCANCODE_RETURN, SDL_PRESSED);
    key(input, SDL_SCANCODE_RETURN, SDL_RELEASED);
    assert_int_equal(next_frame(input, 0).held, 1 << BUTTON_START);
    assert_int_equal(next_frame(input, 0).held, 0);
}

TEST(the_mouse_presses_buttons_and_pushes_a_stick_while_it_moves)
{
    g_autoptr(DesktopInput) input = input_with("");
    desktop_input_handle(
        input, &(SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .xrel = -12, .yrel = 99}});
    desktop_input_handle(input, &(SDL_Event){.button = {.type = SDL_MOUSEBUTTONDOWN,
                                                        .button = SDL_BUTTON_RIGHT,
                                                        .state = SDL_PRESSED}});
    assert_stick(next_frame(input, 0).right, 64, 255);
    PadState pad = next_frame(input, 0);
    assert_stick(pad.right, PAD_CENTRE, PAD_CENTRE);
    assert_int_equal(pad.held, 1 << BUTTON_CIRCLE);
}

TEST(a_mapping_file_changes_only_what_it_names)
{
    g_autoptr(DesktopInput) input =
        input_with("Key Left_Shift R2\r\nkey x none\r\nkey - pad2 cross\r\n");
    key(input, SDL_SCANCODE_LSHIFT, SDL_PRESSED);
    key(input, SDL_SCANCODE_X, SDL_PRESSED);
    key(input, SDL_SCANCODE_UP, SDL_PRESSED);
    key(input, SDL_SCANCODE_MINUS, SDL_PRESSED);
    assert_int_equal(next_frame(input, 0).held, 1 << BUTTON_R2 | 1 << BUTTON_UP);
    assert_int_equal(next_frame(input, 1).kind, PAD_DUALSHOCK);
    assert_int_equal(next_frame(input, 1).held, 1 << BUTTON_CROSS);
}

TEST(a_mistake_in_a_mapping_is_reported_with_its_line)
{
    static const char *const cases[][2] = {
        {"wheel up cross", "expected a device: key, mouse"},
        {"key shifty cross", "\"shifty\" does not belong here; expected a key's name"},
        {"controller +a cross", "expected SDL's name"},
        {"joystick button", "expected a name such as button0"},
        {"key a jump", "\"jump\" does not belong here; expected a pad's button"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        const char *folder = test_folder();
        test_write(folder, "controls.txt", cases[i][0]);
        g_autoptr(GError) error = NULL;
        assert_null(mapping_read(test_path(folder, "controls.txt"), &error));
        assert_contains(error->message, "controls.txt:1: ");
        assert_contains(error->message, cases[i][1]);
    }
}

#if SDL_VERSION_ATLEAST(2, 24, 0)
static int note_rumble(void *motors, Uint16 large, Uint16 small)
{
    ((Uint16 *)motors)[0] = large;
    ((Uint16 *)motors)[1] = small;
    return 0;
}

static SDL_Joystick *plug_in(SDL_JoystickType type, void *motors)
{
    SDL_VirtualJoystickDesc description = {
        .version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
        .type = (Uint16)type,
        .naxes = SDL_CONTROLLER_AXIS_MAX,
        .nbuttons = SDL_CONTROLLER_BUTTON_DPAD_RIGHT + 1,
        .nhats = 1,
        .userdata = motors,
        .Rumble = note_rumble,
    };
    return SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
}

TEST(controllers_and_joysticks_come_and_go_and_keep_their_ports)
{
    if (SDL_NumJoysticks() > 0) {
        skip(); /* a real one would take a port */
    }
    Uint16 motors[2][2] = {0};
    g_autoptr(DesktopInput) input = input_with("");
    SDL_Joystick *controller = plug_in(SDL_JOYSTICK_TYPE_GAMECONTROLLER, motors[0]);
    assert_int_equal(next_frame(input, 1).kind, PAD_NONE);
    SDL_Joystick *joystick = plug_in(SDL_JOYSTICK_TYPE_FLIGHT_STICK, motors[1]);
    assert_int_equal(next_frame(input, 1).kind, PAD_DUALSHOCK);

    SDL_JoystickSetVirtualButton(controller, SDL_CONTROLLER_BUTTON_START, SDL_PRESSED);
    SDL_JoystickSetVirtualAxis(controller, SDL_CONTROLLER_AXIS_LEFTY, SDL_JOYSTICK_AXIS_MIN);
    SDL_JoystickSetVirtualAxis(controller, SDL_CONTROLLER_AXIS_TRIGGERLEFT, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualButton(joystick, 3, SDL_PRESSED);
    SDL_JoystickSetVirtualHat(joystick, 0, SDL_HAT_LEFTDOWN);
    SDL_JoystickSetVirtualAxis(joystick, 2, -16384);
    assert_int_equal(next_frame(input, 0).held, 1 << BUTTON_START | 1 << BUTTON_L2);
    assert_stick(next_frame(input, 0).left, PAD_CENTRE, 0);
    assert_int_equal(next_frame(input, 1).held,
                     1 << BUTTON_TRIANGLE | 1 << BUTTON_LEFT | 1 << BUTTON_DOWN);
    assert_stick(next_frame(input, 1).right, 64, PAD_CENTRE);

    desktop_input_rumble(input, 0, (PadRumble){.small = true, .large = 0x80});
    assert_memory_equal(motors, ((Uint16[2][2]){{0x8080, 0xFFFF}}), sizeof motors);

    SDL_JoystickClose(controller);
    SDL_JoystickDetachVirtual(0);
    assert_int_equal(next_frame(input, 0).held, 0);
    assert_int_not_equal(next_frame(input, 1).held, 0);
    SDL_JoystickClose(joystick);
    SDL_JoystickDetachVirtual(0);
    assert_int_equal(next_frame(input, 1).kind, PAD_NONE);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_press_buttons_push_sticks_and_give_commands),
        cmocka_unit_test(a_tap_between_two_frames_is_held_for_one),
        cmocka_unit_test(the_mouse_presses_buttons_and_pushes_a_stick_while_it_moves),
        cmocka_unit_test(a_mapping_file_changes_only_what_it_names),
        cmocka_unit_test(a_mistake_in_a_mapping_is_reported_with_its_line),
#if SDL_VERSION_ATLEAST(2, 24, 0)
        cmocka_unit_test(controllers_and_joysticks_come_and_go_and_keep_their_ports),
#endif
    };
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_Init(SDL_INIT_GAMECONTROLLER);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    SDL_Quit();
    return failures;
}
