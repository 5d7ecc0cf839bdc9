/* Input files and control mappings. */
#include "fuzz/harness/fuzz.h"
#include "player/input/input_file.h"
#include "player/input/mapping.h"
#include "project/files.h"

static GArray *read_with(GArray *reader(const char *path, GError **error), GBytes *input)
{
    static const char *path;
    path = path != NULL ? path : test_path(test_folder(), "controls.txt");
    g_assert(files_write(path, input, FILES_GENERATED, NULL));
    g_autoptr(GError) error = NULL;
    GArray *items = reader(path, &error);
    g_assert(items != NULL || g_str_has_prefix(error->message, path));
    return items;
}

static void add_input_file(GPtrArray *seeds)
{
    fuzz_add_text(seeds,
                  "0 pad1 connect digital # a\r\n30 pad2 press cross\n32 pad2 release cross\n"
                  "40 pad1 connect dualshock\n41 pad1 left 1.0 -0.5\n90 card1 remove\n"
                  "91 card1 insert\n99 pad2 disconnect\n");
}

static gboolean run_input_file(GBytes *input)
{
    g_autoptr(GArray) events = read_with(input_file_read, input);
    g_autoptr(GString) recording = g_string_new("");
    Controls controls = controls_at_power_on();
    for (guint i = 0; events != NULL && i < events->len; i++) {
        const InputEvent *event = &g_array_index(events, InputEvent, i);
        const Controls before = controls;
        input_file_apply(event, &controls);
        input_file_record(recording, event->frame, &before, &controls);
    }
    /* What is recorded of a good file is a good file. */
    g_autoptr(GBytes) text = g_bytes_new_static(recording->str, recording->len);
    g_autoptr(GArray) again = read_with(input_file_read, text);
    g_assert(again != NULL);
    return events != NULL;
}

const FuzzTarget fuzz_input_file = {"input_file", add_input_file, run_input_file, 300};

static void add_mapping(GPtrArray *seeds)
{
    fuzz_add_text(seeds, "key left_shift r2\nkey x none\nkey keypad_0 pad2 cross # a\r\n"
                         "mouse -y right_stick_down\ncontroller guide pause\njoystick +axis4 r2\n");
}

static gboolean run_mapping(GBytes *input)
{
    g_autoptr(GArray) bindings = read_with(mapping_read, input);
    for (guint i = 0; bindings != NULL && i < bindings->len; i++) {
        const ControlBinding *binding = &g_array_index(bindings, ControlBinding, i);
        g_assert(binding->port < PAD_PORTS && binding->target <= TARGET_NONE &&
                 binding->source.code >= 0);
    }
    return bindings != NULL;
}

const FuzzTarget fuzz_mapping = {"mapping", add_mapping, run_mapping, 100};
