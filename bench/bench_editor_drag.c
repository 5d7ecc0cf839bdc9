/* Frames a second while objects are dragged in a scene of 2,000, all of them in view: the whole
 * editor in a real window on a private X server, worked by real pointer events. */
#include <stdio.h>
#include <time.h>

#include "common/big_game.h"
#include "common/screen.h"
#include "editor/scene/panel.h"
#include "editor/shell/application.h"
#include "project/edit/history.h"
#include "project/edit/tree.h"
#include "support/bench.h"

enum { COLUMNS = 50, ROWS = 40, OBJECTS = COLUMNS * ROWS, MOVES = 1000 };

typedef struct Count {
    Edit *edit;
    guint revision;
    GArray *times; /* of each frame that shows a new place, in microseconds */
    clock_t first_cpu, last_cpu;
} Count;

static const char *write_project(void)
{
    static const char *const shapes[] = {"Cube", "Ramp", "Cube", "Cylinder"};
    const char *project = test_folder();
    test_project_settings(project, "");
    big_game_picture(project, "Assets/wall.png", 64, 1);
    g_autoptr(GString) objects = g_string_new(NULL);
    for (int i = 0; i < OBJECTS; i++) {
        g_string_append_printf(
            objects,
            "{'name': 'Block %d', 'position': [%d, 0, %d], 'components': {'Collider': {},"
            " 'MeshRenderer': {'mesh': 'Builtin/%s', 'material': 'Assets/wall.png'}}},\n",
            i, 2 * (i % COLUMNS) - COLUMNS, 2 * (i / COLUMNS) - ROWS, shapes[i % 4]);
    }
    test_write_json(project, "Assets/Main.scene",
                    "{'objects': [%s {'rotation': [-50, 10, 0], 'components': {'Light': {}}}]}",
                    objects->str);
    return project;
}

static gboolean set_flag(void *flag)
{
    *(gboolean *)flag = TRUE;
    return G_SOURCE_REMOVE;
}

static void run_for(guint milliseconds)
{
    gboolean over = FALSE;
    g_timeout_add(milliseconds, set_flag, &over);
    while (!over) {
        g_main_context_iteration(NULL, TRUE);
    }
}

static GtkWidget *find_view(GtkWidget *widget)
{
    GtkWidget *found = g_str_equal(gtk_widget_get_name(widget), "scene-view") ? widget : NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL && found == NULL;
         child = gtk_widget_get_next_sibling(child)) {
        found = find_view(child);
    }
    return found;
}

/* With no window manager, the window is at the screen's corner. */
static Pixel on_screen(Editor *editor, Triple point)
{
    Lens lens;
    scene_panel_lens(editor, &lens);
    Pixel pixel = lens_project(&lens, point);
    Pixel margin;
    gtk_widget_translate_coordinates(find_view(GTK_WIDGET(editor)), GTK_WIDGET(editor), pixel.x,
                                     pixel.y, &pixel.x, &pixel.y);
    gtk_native_get_surface_transform(GTK_NATIVE(editor), &margin.x, &margin.y);
    return (Pixel){pixel.x + margin.x, pixel.y + margin.y};
}

static void on_painted(Count *count)
{
    guint revision = edit_node(count->edit, edit_selected(count->edit))->revision;
    if (revision != count->revision && edit_in_step(count->edit)) {
        count->revision = revision;
        g_array_append_val(count->times, (gint64){g_get_monotonic_time()});
        count->last_cpu = clock();
        count->first_cpu = count->times->len == 1 ? count->last_cpu : count->first_cpu;
    }
}

/* In circles from the middle handle, some 200 moves a second. */
static void circle_from(Pixel start)
{
    g_autoptr(GString) words = g_string_new(NULL);
    g_string_printf(words, "xdotool mousemove %.0f %.0f sleep 0.3 mousedown 1 sleep 0.3", start.x,
                    start.y);
    for (int i = 0; i < MOVES; i++) {
        g_string_append_printf(words, " mousemove %.0f %.0f sleep 0.005",
                               start.x + 60 * sin(i / 30.0), start.y + 30 - 30 * cos(i / 30.0));
    }
    g_auto(GStrv) command = g_strsplit(g_string_append(words, " mouseup 1")->str, " ", -1);
    g_autoptr(GSubprocess) process = g_subprocess_newv((const char *const *)command, 0, NULL);
    test_require(process != NULL, "start xdotool");
    while (g_subprocess_get_identifier(process) != NULL) {
        run_for(50);
    }
    run_for(500);
}

static void time_drag(Editor *editor, const char *what, Triple handle)
{
    Edit *edit = editor_model(editor);
    Count count = {.edit = edit,
                   .revision = edit_node(edit, edit_selected(edit))->revision,
                   .times = g_array_new(FALSE, FALSE, sizeof(gint64))};
    run_for(2000);
    GdkFrameClock *frames = gtk_widget_get_frame_clock(GTK_WIDGET(editor));
    gulong handler =
        g_signal_connect_swapped(frames, "after-paint", G_CALLBACK(on_painted), &count);
    circle_from(on_screen(editor, handle));
    g_signal_handler_disconnect(frames, handler);
    test_require(count.times->len > 1, "drag the selection");

    const gint64 *times = (const gint64 *)count.times->data;
    guint gaps = count.times->len - 1;
    gint64 longest = 0;
    for (guint i = 0; i < gaps; i++) {
        longest = MAX(longest, times[i + 1] - times[i]);
    }
    printf("  %-22s %5.1f frames a second; %4.1f ms of CPU each; the longest %3.0f ms\n", what,
           gaps * 1e6 / (double)(times[gaps] - times[0]),
           (double)(count.last_cpu - count.first_cpu) * 1000 / CLOCKS_PER_SEC / gaps,
           (double)longest / 1000);
    g_array_unref(count.times);
    edit_undo(edit);
}

int main(void)
{
    test_screen();
    test_require(application_start(NULL), "open the display");
    Editor *editor = TRIGON_EDITOR(application_open(write_project(), NULL));
    Lens lens;
    while (!scene_panel_lens(editor, &lens) || editor_compiled(editor) == NULL) {
        g_main_context_iteration(NULL, TRUE);
    }
    run_for(1000);
    scene_panel_lens(editor, &lens);
    printf("Dragging in a scene of %d objects, in a view of %d by %d\n", OBJECTS, lens.width,
           lens.height);

    Edit *edit = editor_model(editor);
    EditId ids[OBJECTS];
    for (int i = 0; i < OBJECTS; i++) {
        ids[i] = ((const EditNode *)edit->root->children->pdata[i])->id;
    }
    edit_select(edit, &ids[OBJECTS / 2 + COLUMNS / 2], 1);
    time_drag(editor, "one object", triple(0, 0, 0));
    edit_select(edit, ids + OBJECTS / 2, 2 * COLUMNS);
    time_drag(editor, "100 objects", triple(-1, 0, 1));
    edit_select(edit, ids, OBJECTS);
    time_drag(editor, "all 2,000", triple(-1, 0, -1));
    return 0;
}
