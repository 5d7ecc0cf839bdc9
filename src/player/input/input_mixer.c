#include "player/input/input_mixer.h"

#include "player/input/input_file.h"
#include "project/error.h"

struct InputMixer {
    GArray *events;
    guint applied;
    Controls from_file, recorded;
    GString *recording;
};

/* What `machine` would have to do for an event but cannot, or NULL. */
static const char *obstacle(const Machine *machine, const InputEvent *event)
{
    switch (event->kind) {
    case EVENT_CONNECT:
        return machine->can_connect[event->pad] ? NULL : "connect this kind of pad";
    case EVENT_INSERT:
    case EVENT_REMOVE:
        /* The cards are in from the start. */
        return machine->can_remove_cards || (event->kind == EVENT_INSERT && event->frame == 0)
                   ? NULL
                   : "insert or remove a card";
    default:
        return NULL;
    }
}

InputMixer *input_mixer_new(const char *path, const Machine *machine, GError **error)
{
    g_autoptr(GArray) events =
        path != NULL ? input_file_read(path, error) : g_array_new(FALSE, FALSE, sizeof(InputEvent));
    if (events == NULL) {
        return NULL;
    }
    for (guint i = 0; i < events->len; i++) {
        const InputEvent *event = &g_array_index(events, InputEvent, i);
        if (obstacle(machine, event) != NULL) {
            error_set(
                error,
                "%s:%u: this emulator core cannot %s; use `trigon play`, or take the line out",
                path, event->line, obstacle(machine, event));
            return NULL;
        }
    }
    InputMixer *mixer = g_new(InputMixer, 1);
    *mixer = (InputMixer){
        .events = g_steal_pointer(&events),
        .from_file = controls_at_power_on(),
        .recorded = controls_at_power_on(),
        .recording = g_string_new(""),
    };
    return mixer;
}

void input_mixer_free(InputMixer *mixer)
{
    g_array_unref(mixer->events);
    g_string_free(mixer->recording, TRUE);
    g_free(mixer);
}

uint32_t input_mixer_last_frame(const InputMixer *mixer)
{
    const GArray *events = mixer->events;
    return events->len > 0 ? g_array_index(events, InputEvent, events->len - 1).frame : 0;
}

static void add_live_pad(PadState *pad, PadState live)
{
    PadStick centre = {PAD_CENTRE, PAD_CENTRE};
    pad->held |= live.held;
    pad->left = controls_same_stick(live.left, centre) ? pad->left : live.left;
    pad->right = controls_same_stick(live.right, centre) ? pad->right : live.right;
}

Controls input_mixer_controls(InputMixer *mixer, uint32_t frame, const PadState live[PAD_PORTS])
{
    for (; mixer->applied < mixer->events->len; mixer->applied++) {
        const InputEvent *event = &g_array_index(mixer->events, InputEvent, mixer->applied);
        if (event->frame > frame) {
            break;
        }
        input_file_apply(event, &mixer->from_file);
    }
    Controls controls = mixer->from_file;
    /* Port 1 is never empty unless the file says so. Port 2 follows live input once the file is
     * over. */
    PadState *second = &controls.pads[1];
    if (second->kind == PAD_NONE && mixer->applied == mixer->events->len) {
        *second = controls_pad_at_rest(live[1].kind);
    }
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        if (controls.pads[port].kind == PAD_NONE) {
            controls.pads[port] = controls_pad_at_rest(PAD_NONE);
        } else {
            add_live_pad(&controls.pads[port], live[port]);
        }
    }
    return controls;
}

void input_mixer_record(InputMixer *mixer, uint32_t frame, const Controls *controls)
{
    input_file_record(mixer->recording, frame, &mixer->recorded, controls);
    mixer->recorded = *controls;
}

const char *input_mixer_recording(const InputMixer *mixer)
{
    return mixer->recording->str;
}
