#include "player/input/mapping.h"

#include <SDL.h>
#include <stdbool.h>
#include <string.h>

#include "player/input/line_parser.h"

/* Keys go by their place on a US keyboard. A joystick is taken to be a common USB gamepad. */
static const char defaults[] =
    "key up up\n key down down\n key left left\n key right right\n"
    "key x cross\n key space cross\n key c circle\n key z square\n key v triangle\n"
    "key q l1\n key e r1\n key 1 l2\n key 3 r2\n key f l3\n key h r3\n"
    "key return start\n key backspace select\n"
    "key a left_stick_left\n key d left_stick_right\n"
    "key s left_stick_down\n key w left_stick_up\n"
    "key j right_stick_left\n key l right_stick_right\n"
    "key k right_stick_down\n key i right_stick_up\n"
    "key p pause\n key n step\n key f11 fullscreen\n key tab grab_mouse\n key escape quit\n"
    "key f3 overlay\n"

    "mouse left cross\n mouse right circle\n mouse middle triangle\n"
    "mouse -x right_stick_left\n mouse +x right_stick_right\n"
    "mouse +y right_stick_down\n mouse -y right_stick_up\n"

    "controller dpup up\n controller dpdown down\n"
    "controller dpleft left\n controller dpright right\n"
    "controller a cross\n controller b circle\n controller x square\n controller y triangle\n"
    "controller leftshoulder l1\n controller rightshoulder r1\n"
    "controller lefttrigger l2\n controller righttrigger r2\n"
    "controller leftstick l3\n controller rightstick r3\n"
    "controller start start\n controller back select\n"
    "controller -leftx left_stick_left\n controller +leftx left_stick_right\n"
    "controller +lefty left_stick_down\n controller -lefty left_stick_up\n"
    "controller -rightx right_stick_left\n controller +rightx right_stick_right\n"
    "controller +righty right_stick_down\n controller -righty right_stick_up\n"

    "joystick hat_up up\n joystick hat_down down\n"
    "joystick hat_left left\n joystick hat_right right\n"
    "joystick button0 cross\n joystick button1 circle\n"
    "joystick button2 square\n joystick button3 triangle\n"
    "joystick button4 l1\n joystick button5 r1\n joystick button6 l2\n joystick button7 r2\n"
    "joystick button8 select\n joystick button9 start\n"
    "joystick button10 l3\n joystick button11 r3\n"
    "joystick -axis0 left_stick_left\n joystick +axis0 left_stick_right\n"
    "joystick +axis1 left_stick_down\n joystick -axis1 left_stick_up\n"
    "joystick -axis2 right_stick_left\n joystick +axis2 right_stick_right\n"
    "joystick +axis3 right_stick_down\n joystick -axis3 right_stick_up\n";

/* In the order of ControlTarget, after the buttons. */
static const char *const target_names[] = {
    "left_stick_left",
    "left_stick_right",
    "left_stick_down",
    "left_stick_up",
    "right_stick_left",
    "right_stick_right",
    "right_stick_down",
    "right_stick_up",
    "pause",
    "step",
    "overlay",
    "fullscreen",
    "grab_mouse",
    "quit",
    "none",
    NULL,
};

/* Each returns a negative code for a name that it does not know. */
typedef ControlSource SourceFinder(const char *name);

static int index_of(const char *name, const char *const *names)
{
    return line_parser_match(&(LineParser){.next = (const char *const[]){name, NULL}}, names);
}

static int number_after(const char *name, const char *prefix)
{
    guint64 number = 0;
    return g_str_has_prefix(name, prefix) && g_ascii_string_to_unsigned(name + strlen(prefix), 10,
                                                                        0, UINT8_MAX, &number, NULL)
               ? (int)number
               : -1;
}

static ControlSource find_key(const char *name)
{
    g_autofree char *spaced = g_strdelimit(g_strdup(name), "_", ' ');
    SDL_Scancode code = SDL_GetScancodeFromName(spaced);
    return (ControlSource){SOURCE_KEY, code != SDL_SCANCODE_UNKNOWN ? (int)code : -1};
}

static ControlSource find_mouse(const char *name)
{
    static const char *const buttons[] = {"left", "middle", "right", "x1", "x2", NULL};
    static const char *const axes[] = {"x", "y", NULL};
    int button = index_of(name, buttons);
    return button >= 0 ? (ControlSource){SOURCE_MOUSE_BUTTON, SDL_BUTTON_LEFT + button}
                       : (ControlSource){SOURCE_MOUSE_MOTION, index_of(name, axes)};
}

static ControlSource find_controller(const char *name)
{
    int button = SDL_GameControllerGetButtonFromString(name);
    return button >= 0
               ? (ControlSource){SOURCE_CONTROLLER_BUTTON, button}
               : (ControlSource){SOURCE_CONTROLLER_AXIS, SDL_GameControllerGetAxisFromString(name)};
}

static ControlSource find_joystick(const char *name)
{
    static const char *const hat[] = {"hat_up", "hat_right", "hat_down", "hat_left", NULL};
    int button = number_after(name, "button");
    int axis = number_after(name, "axis");
    return button >= 0 ? (ControlSource){SOURCE_JOYSTICK_BUTTON, button}
           : axis >= 0 ? (ControlSource){SOURCE_JOYSTICK_AXIS, axis}
                       : (ControlSource){SOURCE_JOYSTICK_HAT, index_of(name, hat)};
}

static gboolean read_source(LineParser *parser, ControlBinding *binding, GError **error)
{
    static const char *const names[] = {"key", "mouse", "controller", "joystick", NULL};
    static const struct {
        SourceFinder *find;
        const char *wanted;
    } devices[] = {
        {find_key, "a key's name, such as a, f5, space or left_shift"},
        {find_mouse, "left, middle, right, x1, x2, +x, -x, +y or -y"},
        {find_controller,
         "SDL's name for a button or axis, such as a, dpup, +leftx or lefttrigger"},
        {find_joystick, "a name such as button0, +axis1, -axis1 or hat_up"},
    };
    int device = line_parser_choose(parser, "a device", names, error);
    if (device < 0) {
        return FALSE;
    }
    const char *name = *parser->next != NULL ? *parser->next : "";
    bool has_sign = (name[0] == '+' || name[0] == '-') && name[1] != '\0';
    binding->sign = has_sign && name[0] == '-' ? -1 : 1;
    binding->source = devices[device].find(name + has_sign);
    SourceKind kind = binding->source.kind;
    bool axis = kind == SOURCE_MOUSE_MOTION || kind == SOURCE_CONTROLLER_AXIS ||
                kind == SOURCE_JOYSTICK_AXIS;
    if (binding->source.code < 0 || (has_sign && !axis)) {
        return line_parser_refuse(parser, devices[device].wanted, error);
    }
    parser->next++;
    return TRUE;
}

static gboolean read_binding(void *user, LineParser *parser, GError **error)
{
    static const char *const ports[] = {"pad1", "pad2", NULL};
    GArray *bindings = user;
    ControlBinding binding = {0};
    if (!read_source(parser, &binding, error)) {
        return FALSE;
    }
    binding.port =
        binding.source.kind < SOURCE_CONTROLLER_BUTTON && line_parser_match(parser, ports) == 1;
    int button = line_parser_match(parser, button_names);
    int other =
        button >= 0 ? 0 : line_parser_choose(parser, "a pad's button, or", target_names, error);
    if (other < 0) {
        return FALSE;
    }
    binding.target = (ControlTarget)(button >= 0 ? button : BUTTON_COUNT + other);
    for (guint i = 0; i < bindings->len; i++) {
        ControlBinding *old = &g_array_index(bindings, ControlBinding, i);
        if (old->source.kind == binding.source.kind && old->source.code == binding.source.code &&
            old->sign == binding.sign) {
            *old = binding;
            return TRUE;
        }
    }
    g_array_append_val(bindings, binding);
    return TRUE;
}

GArray *mapping_read(const char *path, GError **error)
{
    g_autofree char *own =
        g_build_filename(g_get_user_config_dir(), "trigon", "controls.txt", NULL);
    if (path == NULL && g_file_test(own, G_FILE_TEST_EXISTS)) {
        path = own;
    }
    g_autoptr(GArray) bindings = g_array_new(FALSE, FALSE, sizeof(ControlBinding));
    return line_parser_read_text("default controls", defaults, read_binding, bindings, error) &&
                   (path == NULL || line_parser_read_file(path, read_binding, bindings, error))
               ? g_steal_pointer(&bindings)
               : NULL;
}
