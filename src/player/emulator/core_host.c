#include "player/emulator/core_host.h"

#include <string.h>

#include "player/emulator/core_video.h"

static CoreHost *current;

static const uint8_t buttons[] = {
    [RETRO_DEVICE_ID_JOYPAD_B] = BUTTON_CROSS,       [RETRO_DEVICE_ID_JOYPAD_Y] = BUTTON_SQUARE,
    [RETRO_DEVICE_ID_JOYPAD_SELECT] = BUTTON_SELECT, [RETRO_DEVICE_ID_JOYPAD_START] = BUTTON_START,
    [RETRO_DEVICE_ID_JOYPAD_UP] = BUTTON_UP,         [RETRO_DEVICE_ID_JOYPAD_DOWN] = BUTTON_DOWN,
    [RETRO_DEVICE_ID_JOYPAD_LEFT] = BUTTON_LEFT,     [RETRO_DEVICE_ID_JOYPAD_RIGHT] = BUTTON_RIGHT,
    [RETRO_DEVICE_ID_JOYPAD_A] = BUTTON_CIRCLE,      [RETRO_DEVICE_ID_JOYPAD_X] = BUTTON_TRIANGLE,
    [RETRO_DEVICE_ID_JOYPAD_L] = BUTTON_L1,          [RETRO_DEVICE_ID_JOYPAD_R] = BUTTON_R1,
    [RETRO_DEVICE_ID_JOYPAD_L2] = BUTTON_L2,         [RETRO_DEVICE_ID_JOYPAD_R2] = BUTTON_R2,
    [RETRO_DEVICE_ID_JOYPAD_L3] = BUTTON_L3,         [RETRO_DEVICE_ID_JOYPAD_R3] = BUTTON_R3,
};

/* Cores number their controllers as they like, and tell them apart only by description. */
static const char *const descriptions[PAD_KIND_COUNT] = {
    [PAD_DUALSHOCK] = "dual ?shock",
    [PAD_DUAL_ANALOG] = "dual ?analog|^analog( controller)?$",
    [PAD_JOYSTICK] = "(flight|joy) ?stick",
};

static void note_devices(const struct retro_controller_info *port)
{
    for (int kind = PAD_DIGITAL + 1; kind < PAD_KIND_COUNT; kind++) {
        for (unsigned i = port->num_types; i-- > 0;) {
            const struct retro_controller_description *type = &port->types[i];
            if (type->desc != NULL &&
                g_regex_match_simple(descriptions[kind], type->desc, G_REGEX_CASELESS, 0)) {
                current->devices[kind] = type->id;
            }
        }
    }
}

/* Each reads "Title; default|other|other". */
static void note_options(const struct retro_variable *option)
{
    for (; option->key != NULL; option++) {
        const char *values = option->value != NULL ? strstr(option->value, "; ") : NULL;
        if (values != NULL) {
            values += strlen("; ");
            /* PCSX-ReARMed would stretch the sticks by a quarter. */
            if (g_str_equal(option->key, "pcsx_rearmed_analog_axis_modifier")) {
                values = "circle";
            }
            g_hash_table_insert(current->options, g_strdup(option->key),
                                g_strndup(values, strcspn(values, "|")));
        }
    }
}

G_GNUC_PRINTF(2, 3) static void on_log(enum retro_log_level level, const char *format, ...)
{
    if (level >= RETRO_LOG_WARN) {
        va_list arguments;
        va_start(arguments, format);
        g_free(current->complaint);
        current->complaint = g_strstrip(g_strdup_vprintf(format, arguments));
        va_end(arguments);
    }
}

static bool on_rumble(unsigned port, enum retro_rumble_effect effect, uint16_t strength)
{
    if (port < PAD_PORTS && effect == RETRO_RUMBLE_STRONG) {
        current->rumble[port].large = (uint8_t)(strength >> 8);
    } else if (port < PAD_PORTS) {
        current->rumble[port].small = strength != 0;
    }
    return true;
}

static bool on_environment(unsigned request, void *data)
{
    switch (request) {
    case RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY:
    case RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY:
        *(const char **)data = current->folder;
        return true;
    case RETRO_ENVIRONMENT_GET_OVERSCAN: /* Beetle's own cropping cuts into the picture. */
    case RETRO_ENVIRONMENT_GET_CAN_DUPE:
        *(bool *)data = true;
        return true;
    case RETRO_ENVIRONMENT_SET_PIXEL_FORMAT:
        current->format = *(const enum retro_pixel_format *)data;
        return current->format <= RETRO_PIXEL_FORMAT_RGB565;
    case RETRO_ENVIRONMENT_SET_VARIABLES:
        note_options(data);
        return true;
    case RETRO_ENVIRONMENT_GET_VARIABLE: {
        struct retro_variable *option = data;
        option->value = g_hash_table_lookup(current->options, option->key);
        return option->value != NULL;
    }
    case RETRO_ENVIRONMENT_SET_CONTROLLER_INFO:
        note_devices(data);
        return true;
    case RETRO_ENVIRONMENT_SET_DISK_CONTROL_INTERFACE:
        current->drive = *(const struct retro_disk_control_callback *)data;
        return true;
    case RETRO_ENVIRONMENT_GET_LOG_INTERFACE:
        ((struct retro_log_callback *)data)->log = on_log;
        return true;
    case RETRO_ENVIRONMENT_GET_RUMBLE_INTERFACE:
        ((struct retro_rumble_interface *)data)->set_rumble_state = on_rumble;
        return true;
    default:
        return false;
    }
}

static void on_video(const void *pixels, unsigned width, unsigned height, size_t pitch)
{
    /* Without pixels, the last frame is shown again. */
    if (pixels != NULL && width > 0 && height > 0) {
        core_video_crop(&(CoreFrame){pixels, width, height, pitch, current->format},
                        &current->screen);
    }
}

static size_t on_samples(const int16_t *samples, size_t pairs)
{
    g_array_append_vals(current->sound, samples, (guint)pairs * 2);
    return pairs;
}

static void on_sample(int16_t left, int16_t right)
{
    on_samples((const int16_t[]){left, right}, 1);
}

static void on_poll(void)
{
}

/* Aims at the middle of the range that becomes this byte, whichever way the core rounds. */
static int16_t axis_value(uint8_t position)
{
    int offset = position - PAD_CENTRE;
    return (int16_t)(offset == 0 ? 0 : offset * 256 + 128);
}

static int16_t on_input(unsigned port, unsigned device, unsigned index, unsigned id)
{
    if (port >= PAD_PORTS) {
        return 0;
    }
    const PadState *pad = &current->pads[port];
    if (device == RETRO_DEVICE_JOYPAD && id < G_N_ELEMENTS(buttons)) {
        return (int16_t)(pad->held >> buttons[id] & 1);
    }
    if (device == RETRO_DEVICE_ANALOG && index <= RETRO_DEVICE_INDEX_ANALOG_RIGHT) {
        PadStick stick = index == RETRO_DEVICE_INDEX_ANALOG_LEFT ? pad->left : pad->right;
        return axis_value(id == RETRO_DEVICE_ID_ANALOG_X ? stick.x : stick.y);
    }
    return 0;
}

bool core_host_attach(CoreHost *host, const CoreLibrary *library)
{
    if (!g_atomic_pointer_compare_and_exchange(&current, NULL, host)) {
        return false;
    }
    host->options = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    host->sound = g_array_new(FALSE, FALSE, sizeof(int16_t));
    host->devices[PAD_DIGITAL] = RETRO_DEVICE_JOYPAD;
    library->set_environment(on_environment);
    library->set_video_refresh(on_video);
    library->set_audio_sample(on_sample);
    library->set_audio_sample_batch(on_samples);
    library->set_input_poll(on_poll);
    library->set_input_state(on_input);
    return true;
}

void core_host_detach(CoreHost *host)
{
    g_hash_table_unref(host->options);
    g_array_unref(host->sound);
    g_free(host->complaint);
    screen_clear(&host->screen);
    g_atomic_pointer_set(&current, NULL);
}
