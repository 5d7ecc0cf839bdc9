#include "engine/lua/ranges.h"
#include "vm/stack.h"

enum {
    /* Scripts name a button by its Button, and a stick by its Stick plus this. */
    STICK_BASE = BUTTON_COUNT,
    /* The large motor does not start below this (psx-spx: Normal Mode - Command 42h). */
    MOTOR_START = 0x60,
};
_Static_assert((int)INPUT_ONE == FIXED_ONE, "axes are pushed as fixed point");

static unsigned check_port(lua_State *lua, int argument)
{
    lua_Integer number = luaL_optinteger(lua, argument, 1);
    luaL_argcheck(lua, number >= 1 && number <= PAD_PORTS, argument, "the pad must be 1 or 2");
    return (unsigned)number - 1;
}

static const InputPad *check_pad(lua_State *lua, int argument)
{
    return &binding_game(lua)->input.pads[check_port(lua, argument)];
}

static const InputAction *check_action(lua_State *lua)
{
    const char *name = lua_tostring(lua, 1);
    const InputAction *action = input_find_action(&binding_game(lua)->input, name);
    if (action == NULL) {
        luaL_error(lua, "there is no input action \"%s\"; add it to input.actions in project.json",
                   name);
    }
    return action;
}

/* What a script asks of a button: a bit for each pair of "held now" and "before" that counts. */
typedef enum Question { WENT_UP = 1 << 1, WENT_DOWN = 1 << 2, IS_HELD = 3 << 2 } Question;

static inline __attribute__((always_inline)) int answer(lua_State *lua, Question question, bool now,
                                                        bool before)
{
    s2v(stack_push(lua, 1))->tt_ = question >> (2 * now + before) & 1 ? LUA_VTRUE : LUA_VFALSE;
    return 1;
}

static __attribute__((noinline)) int ask_checked(lua_State *lua, Question question)
{
    const Input *input = &binding_game(lua)->input;
    const InputPad *pad = check_pad(lua, 2);
    if (ttisstring(stack_argument(lua, 1))) {
        const InputAction *action = check_action(lua);
        return answer(lua, question, input_action_held(input, &pad->now, action),
                      question != IS_HELD && input_action_held(input, &pad->before, action));
    }
    int is_integer = 0;
    lua_Unsigned button = (lua_Unsigned)lua_tointegerx(lua, 1, &is_integer);
    if (!is_integer || button >= BUTTON_COUNT) {
        return luaL_argerror(lua, 1, "expected a button such as Input.CROSS, or an action's name");
    }
    return answer(lua, question, pad->now.held >> button & 1, pad->before.held >> button & 1);
}

/* The usual case: a button of the first pad. */
BESIDE_INTERPRETER static int ask(lua_State *lua, Question question)
{
    const InputPad *pad = binding_game(lua)->input.pads;
    const TValue *button = stack_arguments(lua, 1);
    if (button == NULL || !ttisinteger(button) || (unsigned)button->value_.i >= BUTTON_COUNT) {
        return ask_checked(lua, question);
    }
    return answer(lua, question, pad->now.held >> button->value_.i & 1,
                  pad->before.held >> button->value_.i & 1);
}

BESIDE_INTERPRETER static int get_button(lua_State *lua)
{
    return ask(lua, IS_HELD);
}

BESIDE_INTERPRETER static int get_button_down(lua_State *lua)
{
    return ask(lua, WENT_DOWN);
}

static int get_button_up(lua_State *lua)
{
    return ask(lua, WENT_UP);
}

static Stick check_stick(lua_State *lua)
{
    lua_Integer constant = lua_tointeger(lua, 1);
    luaL_argcheck(lua, constant == STICK_BASE + STICK_LEFT || constant == STICK_BASE + STICK_RIGHT,
                  1, "expected Input.LEFT_STICK, Input.RIGHT_STICK or an action's name");
    return (Stick)(constant - STICK_BASE);
}

static int get_axis(lua_State *lua)
{
    const Input *input = &binding_game(lua)->input;
    const PadState *state = &check_pad(lua, 2)->now;
    InputAxis axis = lua_type(lua, 1) == LUA_TSTRING
                         ? input_action_axis(input, state, check_action(lua))
                         : input_stick(input, state, check_stick(lua));
    binding_push_fixed(lua, axis.x, FIXED_SHIFT);
    binding_push_fixed(lua, axis.y, FIXED_SHIFT);
    return 2;
}

static int is_connected(lua_State *lua)
{
    lua_pushboolean(lua, check_pad(lua, 1)->now.kind != PAD_NONE);
    return 1;
}

static int has_analog(lua_State *lua)
{
    lua_pushboolean(lua, check_pad(lua, 1)->now.analog);
    return 1;
}

static int get_pad_type(lua_State *lua)
{
    lua_pushstring(lua, pad_kind_names[check_pad(lua, 1)->now.kind]);
    return 1;
}

/* From 0 to INPUT_ONE. */
static int32_t check_strength(lua_State *lua, int argument)
{
    int32_t strength = lua_isboolean(lua, argument) ? lua_toboolean(lua, argument) * INPUT_ONE
                                                    : binding_fixed(lua, argument, FIXED_SHIFT);
    return fixed_clamp(strength, 0, INPUT_ONE);
}

static PadRumble check_motors(lua_State *lua)
{
    bool small = check_strength(lua, 1) != 0;
    int32_t large = check_strength(lua, 2);
    return (PadRumble){
        small, (uint8_t)(large == 0 ? 0 : MOTOR_START + large * (0xFF - MOTOR_START) / INPUT_ONE)};
}

static int set_rumble(lua_State *lua)
{
    PadRumble motors = check_motors(lua);
    input_set_rumble(&binding_game(lua)->input, check_port(lua, 3), motors, 0);
    return 0;
}

static int rumble(lua_State *lua)
{
    PadRumble motors = check_motors(lua);
    int32_t frames = fixed_max(fixed_round(ranges_duration(lua, 3), FIXED_SHIFT), 1);
    input_set_rumble(&binding_game(lua)->input, check_port(lua, 4), motors, (uint32_t)frames);
    return 0;
}

static const Binding functions[] = {
    BINDING("GetButton", get_button, "button: integer|string, pad?: integer -> held: boolean",
            "Whether a button, or the action of that name, is held."),
    BINDING("GetButtonDown", get_button_down,
            "button: integer|string, pad?: integer -> pressed: boolean",
            "Whether it has gone down in this frame."),
    BINDING("GetButtonUp", get_button_up,
            "button: integer|string, pad?: integer -> released: boolean",
            "Whether it has come up in this frame."),
    BINDING("GetAxis", get_axis, "stick: integer|string, pad?: integer -> x: number, y: number",
            "A stick, or the action of that name, from -1 to 1 with right and up positive. Without "
            "analog sticks, the D-pad is the left stick."),
    BINDING("IsConnected", is_connected, "pad?: integer -> connected: boolean",
            "Whether a pad is plugged in."),
    BINDING("HasAnalog", has_analog, "pad?: integer -> analog: boolean",
            "Whether the pad is reporting analog sticks."),
    BINDING("GetPadType", get_pad_type, "pad?: integer -> type: string",
            "\"none\", \"digital\", \"joystick\", \"dualanalog\" or \"dualshock\"."),
    BINDING("SetRumble", set_rumble, "small: number|boolean, large: number|boolean, pad?: integer",
            "Runs a DualShock's motors, from 0 to 1, until they are set again or the scene ends. "
            "The small one is only on or off."),
    BINDING("Rumble", rumble,
            "small: number|boolean, large: number|boolean, seconds: number, pad?: integer",
            "Runs the motors for a time."),
    {0},
};

static const BindingConstant constants[] = {
    {"CROSS", BUTTON_CROSS},
    {"CIRCLE", BUTTON_CIRCLE},
    {"SQUARE", BUTTON_SQUARE},
    {"TRIANGLE", BUTTON_TRIANGLE},
    {"UP", BUTTON_UP},
    {"DOWN", BUTTON_DOWN},
    {"LEFT", BUTTON_LEFT},
    {"RIGHT", BUTTON_RIGHT},
    {"START", BUTTON_START},
    {"SELECT", BUTTON_SELECT},
    {"L1", BUTTON_L1},
    {"L2", BUTTON_L2},
    {"L3", BUTTON_L3},
    {"R1", BUTTON_R1},
    {"R2", BUTTON_R2},
    {"R3", BUTTON_R3},
    {"LEFT_STICK", STICK_BASE + STICK_LEFT},
    {"RIGHT_STICK", STICK_BASE + STICK_RIGHT},
    {0},
};

const BindingTable binding_input = {
    "Input", functions, constants,
    BINDING_HELP("The controllers. `pad` is 1, the default, or 2. Actions are named in the "
                 "project's input settings.")};
