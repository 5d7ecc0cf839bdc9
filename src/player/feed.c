#include "player/feed.h"

#include "player/input_file.h"
#include "project/error.h"

struct Feed {
    GArray *events;
    guint applied;
    Controls from_file, recorded;
    GString *recording;
};

/* What `machine` would have to do for an event but cannot, or NULL. */
static const char *obstacle(const Machine *machine, const Event *event)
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

Feed *feed_new(const char *path, const Machine *machine, GError **error)
{
    g_autoptr(GArray) events =
        path != NULL ? input_file_read(path, error) : g_array_new(FALSE, FALSE, sizeof(Event));
    if (events == NULL) {
        return NULL;
    }
    for (guint i = 0; i < events->len; i++) {
        const Event *event = &g_array_index(events, Event, i);
        if (obstacle(machine, event) != NULL) {
            error_set(
                error,
                "%s:%u: this emulator core cannot %s; use `trigon play`, or take the line out",
                path, event->line, obstacle(machine, event));
            return NULL;
        }
    }
    Feed *feed = g_new(Feed, 1);
    *feed = (Feed){
        .events = g_steal_pointer(&events),
        .from_file = controls_at_power_on(),
        .recorded = controls_at_power_on(),
        .recording = g_string_new(""),
    };
    return feed;
}

void feed_free(Feed *feed)
{
    g_array_unref(feed->events);
    g_string_free(feed->recording, TRUE);
    g_free(feed);
}

uint32_t feed_last_frame(const Feed *feed)
{
    const GArray *events = feed->events;
    return events->len > 0 ? g_array_index(events, Event, events->len - 1).frame : 0;
}

static void add_live_pad(PadState *pad, PadState live)
{
    PadStick centre = {PAD_CENTRE, PAD_CENTRE};
    pad->held |= live.held;
    pad->left = controls_same_stick(live.left, centre) ? pad->left : live.left;
    pad->right = controls_same_stick(live.right, centre) ? pad->right : live.right;
}

Controls feed_controls(Feed *feed, uint32_t frame, const PadState live[PAD_PORTS])
{
    for (; feed->applied < feed->events->len; feed->applied++) {
        const Event *event = &g_array_index(feed->events, Event, feed->applied);
        if (event->frame > frame) {
            break;
        }
        input_file_apply(event, &feed->from_file);
    }
    Controls controls = feed->from_file;
    /* Port 1 is never empty unless the file says so. Port 2 follows the hands once the file is
     * over. */
    PadState *second = &controls.pads[1];
    if (second->kind == PAD_NONE && feed->applied == feed->events->len) {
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

void feed_record(Feed *feed, uint32_t frame, const Controls *controls)
{
    input_file_record(feed->recording, frame, &feed->recorded, controls);
    feed->recorded = *controls;
}

const char *feed_recording(const Feed *feed)
{
    return feed->recording->str;
}
