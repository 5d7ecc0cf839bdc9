#include "player/input/input_file.h"

#include <math.h>

#include "device/desktop/pad.h"
#include "player/input/line_parser.h"

static const char *const devices[] = {"pad1", "pad2", "card1", "card2", NULL};
/* In the order of InputEventKind. */
static const char *const pad_events[] = {"connect", "disconnect", "press", "release",
                                         "left",    "right",      NULL};
static const char *const card_events[] = {"insert", "remove", NULL};

static gboolean read_frame(LineParser *parser, uint32_t *frame, GError **error)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(*parser->next, 10, 0, UINT32_MAX, &number, NULL)) {
        return line_parser_refuse(parser, "a frame number, as in \"30 pad1 press cross\"", error);
    }
    parser->next++;
    *frame = (uint32_t)number;
    return TRUE;
}

static gboolean read_stick(LineParser *parser, PadStick *stick, GError **error)
{
    double position[2];
    for (int axis = 0; axis < 2; axis++, parser->next++) {
        char *end = NULL;
        position[axis] = *parser->next != NULL ? g_ascii_strtod(*parser->next, &end) : 0;
        if (end == NULL || *end != '\0' || !(fabs(position[axis]) <= 1)) {
            return line_parser_refuse(parser,
                                      axis == 0 ? "the stick's x, from -1.0 (left) to 1.0 (right)"
                                                : "the stick's y, from -1.0 (down) to 1.0 (up)",
                                      error);
        }
    }
    *stick = pad_stick_at(position[0], position[1]);
    return TRUE;
}

static gboolean read_details(LineParser *parser, InputEvent *event, GError **error)
{
    int index = 0;
    switch (event->kind) {
    case EVENT_CONNECT:
        index = line_parser_choose(parser, "a kind of pad", &pad_kind_names[PAD_DIGITAL], error);
        event->pad = (PadKind)(PAD_DIGITAL + index);
        break;
    case EVENT_PRESS:
    case EVENT_RELEASE:
        index = line_parser_choose(parser, "a button", button_names, error);
        event->button = (Button)index;
        break;
    case EVENT_LEFT_STICK:
    case EVENT_RIGHT_STICK:
        return read_stick(parser, &event->stick, error);
    default:
        break;
    }
    return index >= 0;
}

static gboolean read_event(void *events, LineParser *parser, GError **error)
{
    InputEvent event = {.line = parser->line};
    int device = read_frame(parser, &event.frame, error)
                     ? line_parser_choose(parser, "a device", devices, error)
                     : -1;
    bool card = device >= PAD_PORTS;
    int kind = device >= 0
                   ? line_parser_choose(parser, "an event", card ? card_events : pad_events, error)
                   : -1;
    if (kind < 0) {
        return FALSE;
    }
    event.port = (unsigned)device % PAD_PORTS;
    event.kind = (InputEventKind)(card ? EVENT_INSERT + kind : kind);
    if (!read_details(parser, &event, error)) {
        return FALSE;
    }
    g_array_append_val(events, event);
    return TRUE;
}

static int compare_frames(const void *a, const void *b)
{
    uint32_t first = ((const InputEvent *)a)->frame;
    uint32_t second = ((const InputEvent *)b)->frame;
    return (first > second) - (first < second);
}

static void connect_second_pad(GArray *events)
{
    for (guint i = 0; i < events->len; i++) {
        InputEvent event = g_array_index(events, InputEvent, i);
        if (event.port == 1 && event.kind < EVENT_INSERT) {
            if (event.kind > EVENT_DISCONNECT) {
                event.kind = EVENT_CONNECT;
                event.pad = PAD_DUALSHOCK;
                g_array_insert_val(events, i, event);
            }
            return;
        }
    }
}

/* A frame sees one state of each button, so a release in the frame of its press would hide it. */
static void lengthen_taps(GArray *events)
{
    guint64 pressed_until[PAD_PORTS][BUTTON_COUNT] = {0};
    for (guint i = 0; i < events->len; i++) {
        InputEvent *event = &g_array_index(events, InputEvent, i);
        guint64 *until = &pressed_until[event->port][event->button];
        if (event->kind == EVENT_PRESS) {
            *until = event->frame + (guint64)1;
        } else if (event->kind == EVENT_RELEASE && event->frame < *until) {
            event->frame = (uint32_t)MIN(*until, UINT32_MAX);
        }
    }
    g_array_sort(events, compare_frames);
}

GArray *input_file_read(const char *path, GError **error)
{
    g_autoptr(GArray) events = g_array_new(FALSE, FALSE, sizeof(InputEvent));
    if (!line_parser_read_file(path, read_event, events, error)) {
        return NULL;
    }
    g_array_sort(events, compare_frames);
    lengthen_taps(events);
    connect_second_pad(events);
    return g_steal_pointer(&events);
}

void input_file_apply(const InputEvent *event, Controls *controls)
{
    PadState *pad = &controls->pads[event->port];
    CardPresence *card = &controls->cards[event->port];
    switch (event->kind) {
    case EVENT_CONNECT:
    case EVENT_DISCONNECT:
        *pad = controls_pad_at_rest(event->pad);
        break;
    case EVENT_PRESS:
        pad->held |= (uint16_t)(1U << event->button);
        break;
    case EVENT_RELEASE:
        pad->held &= (uint16_t) ~(1U << event->button);
        break;
    case EVENT_LEFT_STICK:
        pad->left = event->stick;
        break;
    case EVENT_RIGHT_STICK:
        pad->right = event->stick;
        break;
    case EVENT_INSERT:
        *card = (CardPresence){true, card->insertions + 1};
        break;
    case EVENT_REMOVE:
        card->present = false;
        break;
    }
}

/* Three decimals tell all 256 positions apart. */
static void append_axis(GString *text, uint8_t position, int sign)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    double reach = position < PAD_CENTRE ? PAD_CENTRE : UINT8_MAX - PAD_CENTRE;
    g_ascii_formatd(number, sizeof number, "%.3f", sign * (position - PAD_CENTRE) / reach);
    g_string_append_printf(text, " %s", number);
}

static void append_event(GString *text, InputEvent event)
{
    bool card = event.kind >= EVENT_INSERT;
    g_string_append_printf(text, "%u %s %s", event.frame, devices[card * PAD_PORTS + event.port],
                           card ? card_events[event.kind - EVENT_INSERT] : pad_events[event.kind]);
    if (event.kind == EVENT_CONNECT) {
        g_string_append_printf(text, " %s", pad_kind_names[event.pad]);
    } else if (event.kind == EVENT_PRESS || event.kind == EVENT_RELEASE) {
        g_string_append_printf(text, " %s", button_names[event.button]);
    } else if (event.kind == EVENT_LEFT_STICK || event.kind == EVENT_RIGHT_STICK) {
        append_axis(text, event.stick.x, 1);
        append_axis(text, event.stick.y, -1);
    }
    g_string_append_c(text, '\n');
}

static void record_pad(GString *text, InputEvent event, PadState before, PadState after)
{
    if (after.kind != before.kind) {
        event.kind = after.kind == PAD_NONE ? EVENT_DISCONNECT : EVENT_CONNECT;
        event.pad = after.kind;
        append_event(text, event);
        before = controls_pad_at_rest(after.kind);
    }
    for (event.button = 0; event.button < BUTTON_COUNT; event.button++) {
        if ((before.held ^ after.held) >> event.button & 1) {
            event.kind = after.held >> event.button & 1 ? EVENT_PRESS : EVENT_RELEASE;
            append_event(text, event);
        }
    }
    for (event.kind = EVENT_LEFT_STICK; event.kind <= EVENT_RIGHT_STICK; event.kind++) {
        bool left = event.kind == EVENT_LEFT_STICK;
        event.stick = left ? after.left : after.right;
        if (!controls_same_stick(event.stick, left ? before.left : before.right)) {
            append_event(text, event);
        }
    }
}

static void record_card(GString *text, InputEvent event, CardPresence before, CardPresence after)
{
    bool inserted = after.insertions != before.insertions;
    if (inserted) {
        event.kind = EVENT_INSERT;
        append_event(text, event);
    }
    if (!after.present && (before.present || inserted)) {
        event.kind = EVENT_REMOVE;
        append_event(text, event);
    }
}

void input_file_record(GString *text, uint32_t frame, const Controls *before, const Controls *after)
{
    for (unsigned port = 0; port < PAD_PORTS; port++) {
        InputEvent event = {.frame = frame, .port = port};
        record_pad(text, event, before->pads[port], after->pads[port]);
        record_card(text, event, before->cards[port], after->cards[port]);
    }
}
