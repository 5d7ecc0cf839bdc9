#include "editor/support/user.h"

#include <sanitizer/common_interface_defs.h>
#include <sanitizer/lsan_interface.h>
#include <stdlib.h>
#include <string.h>

#include "common/screen.h"
#include "editor/shell/application.h"
#include "editor/shell/shell.h"
#include "project/edit/recovery.h"
#include "project/edit/tree.h"

/* Its header brings in Xlib, whose Region is not ours. */
unsigned long gdk_x11_surface_get_xid(GdkSurface *surface);

enum { PATIENCE = 120 };

/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer calls these by name. */
/* The fonts and the toolkit keep much for the life of the program. */
const char *__lsan_default_suppressions(void)
{
    return "leak:libfontconfig\nleak:librsvg\nleak:libX11\nleak:libgio\n"
           "leak:gtk_widget_add_mnemonic_label\n";
}

#if GLIB_CHECK_VERSION(2, 76, 0)
/* Lists come from malloc here, which shows GTK's own leak above. Only slow unwinding names it. */
const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "fast_unwind_on_malloc=0:malloc_context_size=8";
}
#endif

/* GLib abandons its table of quarks whenever that grows, which it does in steps of this size. It
 * has no frame pointers, so there is no function to name above. */
void __sanitizer_malloc_hook(const void *block, size_t size);
void __sanitizer_malloc_hook(const void *block, size_t size)
{
    if (size % (2048 * sizeof(char *)) == 0) {
        __lsan_ignore_object(block);
    }
}
/* NOLINTEND(bugprone-reserved-identifier) */

/* A widget whose size changes in the very frame that paints it, such as the scroll bar of a text
 * that a key has made longer, is left to the next frame. GTK warns, but only timing decides.
 * GTK 4.18 also warns when it measures a dialog of wrapped text by its old height. */
static gboolean is_late_layout(const GLogField *fields, gsize count)
{
    gboolean is_late = FALSE;
    for (gsize i = 0; i < count; i++) {
        is_late |= strcmp(fields[i].key, "MESSAGE") == 0 &&
                   (g_str_has_prefix(fields[i].value, "Trying to snapshot ") ||
                    g_str_has_prefix(fields[i].value, "Trying to measure GtkWindow "));
    }
    return is_late;
}

static GLogWriterOutput write_log(GLogLevelFlags level, const GLogField *fields, gsize count,
                                  G_GNUC_UNUSED void *user)
{
    g_log_writer_default(level, fields, count, NULL);
    if (level & (G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING) && !is_late_layout(fields, count)) {
        __sanitizer_print_stack_trace();
        _Exit(1);
    }
    return G_LOG_WRITER_HANDLED;
}

int user_start(G_GNUC_UNUSED void **state)
{
    test_screen();
    g_log_set_writer_func(write_log, NULL, NULL);
    assert_true(application_start(NULL));
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, "gtk-cursor-blink",
                 FALSE, NULL);
    return 0;
}

Editor *user_editor(void)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GObject) window = g_list_model_get_item(windows, i);
        if (TRIGON_IS_EDITOR(window)) {
            return TRIGON_EDITOR(window);
        }
    }
    return NULL;
}

static void close_editors(void)
{
    while (user_editor() != NULL) {
        shell_destroy(user_editor());
    }
}

int user_stop(G_GNUC_UNUSED void **state)
{
    close_editors();
    USER_AWAIT(!application_is_alive());
    user_settle();
    return 0;
}

void user_pass_time(gint64 since, const char *what)
{
    if (!g_main_context_iteration(NULL, FALSE)) {
        g_usleep(2000);
    }
    const char *given = g_getenv("TRIGON_PATIENCE");
    if ((g_get_monotonic_time() - since) / G_USEC_PER_SEC >
        (given != NULL ? strtol(given, NULL, 10) : PATIENCE)) {
        static int failures;
        user_screenshot(failures++ == 0 ? "failure" : "later-failure");
        fail_msg("waited in vain for %s", what);
    }
}

static gboolean set_flag(void *flag)
{
    *(gboolean *)flag = TRUE;
    return G_SOURCE_REMOVE;
}

static gboolean on_tick(G_GNUC_UNUSED GtkWidget *window, G_GNUC_UNUSED GdkFrameClock *clock,
                        void *flag)
{
    return set_flag(flag);
}

/* The window that was opened last, of those on the screen. */
static GtkWidget *top_window(void)
{
    GListModel *windows = gtk_window_get_toplevels();
    for (guint i = g_list_model_get_n_items(windows); i-- > 0;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        if (gtk_widget_get_mapped(window)) {
            return window;
        }
    }
    return NULL;
}

void user_settle(void)
{
    /* A game that is playing never lets the loop fall idle, so this waits for turns, not for rest.
     */
    for (int round = 0; round < 2; round++) {
        gdk_display_sync(gdk_display_get_default());
        gboolean handled = FALSE;
        g_idle_add_full(G_PRIORITY_HIGH_IDLE, set_flag, &handled, NULL);
        USER_AWAIT(g_atomic_int_get(&handled));
        g_autoptr(GtkWidget) window = top_window() != NULL ? g_object_ref(top_window()) : NULL;
        if (window != NULL) {
            gboolean drawn = FALSE;
            guint tick = gtk_widget_add_tick_callback(window, on_tick, &drawn, NULL);
            USER_AWAIT(drawn || !gtk_widget_get_mapped(window));
            gtk_widget_remove_tick_callback(window, tick);
        }
    }
}

void user_await_compile(void)
{
    user_settle();
    USER_AWAIT(!compiler_is_busy(user_editor()->compiler));
    user_settle();
}

Editor *user_open(const char *project)
{
    close_editors();
    g_autoptr(GError) error = NULL;
    application_open(project, &error);
    assert_no_error(error);
    user_await_compile();
    return user_editor();
}

EditNode *user_object(const char *name)
{
    EditNode *node = edit_next(user_editor()->edit->root);
    while (node != NULL && strcmp(edit_name(node), name) != 0) {
        node = edit_next(node);
    }
    return node;
}

gboolean user_can(const char *action)
{
    return g_action_group_get_action_enabled(G_ACTION_GROUP(user_editor()), action);
}

static gboolean has_recovery(void)
{
    g_auto(GStrv) paths = edit_recovery_list(user_editor()->edit);
    return *paths != NULL;
}

Editor *user_crash_and_open(const char *project)
{
    USER_AWAIT(has_recovery());
    return user_open(project);
}

static gboolean fits(const char *text, const char *name)
{
    return g_str_has_suffix(name, "*") ? strncmp(text, name, strlen(name) - 1) == 0
                                       : strcmp(text, name) == 0;
}

static GtkWidget *search(GtkWidget *widget, char **names)
{
    if (!gtk_widget_get_mapped(widget)) {
        return NULL;
    }
    if (fits(gtk_widget_get_name(widget), *names) ||
        (GTK_IS_LABEL(widget) && fits(gtk_label_get_text(GTK_LABEL(widget)), *names))) {
        GtkWidget *found = names[1] != NULL ? search(widget, names + 1) : widget;
        if (found != NULL) {
            return found;
        }
    }
    GtkWidget *first = NULL;
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child != NULL;
         child = gtk_widget_get_next_sibling(child)) {
        GtkWidget *found = search(child, names);
        /* What is in an open menu lies over the rest. */
        if (found != NULL && gtk_widget_get_native(found) != gtk_widget_get_native(widget)) {
            return found;
        }
        first = first != NULL ? first : found;
    }
    return first;
}

GtkWidget *user_peek(const char *name)
{
    g_auto(GStrv) names = g_strsplit(name, ">", -1);
    GListModel *windows = gtk_window_get_toplevels();
    GtkWidget *found = NULL;
    for (guint i = g_list_model_get_n_items(windows); i-- > 0 && found == NULL;) {
        g_autoptr(GtkWidget) window = g_list_model_get_item(windows, i);
        found = search(window, names);
    }
    return found;
}

GtkWidget *user_find(const char *name)
{
    gint64 since = g_get_monotonic_time();
    GtkWidget *found = NULL;
    while ((found = user_peek(name)) == NULL || gtk_widget_get_width(found) == 0) {
        user_pass_time(since, name);
    }
    return found;
}

/* The editor stands still while the events are sent. After a layout GTK asks the server which
 * buttons are down, and it drops a click whose release it learns of in that way first. */
void user_xdotool(const char *word, ...)
{
    const char *words[16] = {"xdotool", word};
    va_list arguments;
    va_start(arguments, word);
    for (size_t i = 2; words[i - 1] != NULL; i++) {
        words[i] = va_arg(arguments, const char *);
    }
    va_end(arguments);
    test_command_vector(words);
    user_settle();
}

static char *window_number(GtkWidget *widget)
{
    return g_strdup_printf(
        "%lu", gdk_x11_surface_get_xid(gtk_native_get_surface(gtk_widget_get_native(widget))));
}

static void scroll_into_view(GtkWidget *widget)
{
    GtkWidget *scroller = gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW);
    graphene_rect_t box;
    if (scroller == NULL || gtk_widget_get_native(scroller) != gtk_widget_get_native(widget) ||
        !gtk_widget_compute_bounds(widget, scroller, &box)) {
        return;
    }
    double below = box.origin.y + box.size.height - (double)gtk_widget_get_height(scroller);
    if ((box.origin.y < 0) != (below > 0)) {
        GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller));
        gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) +
                                             (below > 0 ? below : box.origin.y));
        user_settle();
    }
}

UserPoint user_point(const char *name, double across, double down)
{
    /* What has just changed may move it in the next frame. */
    user_find(name);
    user_settle();
    scroll_into_view(user_find(name));
    GtkWidget *widget = user_find(name);
    g_autofree char *number = window_number(widget);
    const char *geometry =
        test_command("xdotool", "getwindowgeometry", "--shell", number, NULL)->out;
    GtkNative *native = gtk_widget_get_native(widget);
    graphene_rect_t box;
    assert_true(gtk_widget_compute_bounds(widget, GTK_WIDGET(native), &box));
    double x = 0;
    double y = 0;
    gtk_native_get_surface_transform(native, &x, &y);
    return (UserPoint){(int)(strtod(strstr(geometry, "\nX=") + 3, NULL) + x + box.origin.x +
                             box.size.width * across),
                       (int)(strtod(strstr(geometry, "\nY=") + 3, NULL) + y + box.origin.y +
                             box.size.height * down)};
}

void user_move(UserPoint point)
{
    g_autofree char *x = g_strdup_printf("%d", point.x);
    g_autofree char *y = g_strdup_printf("%d", point.y);
    user_xdotool("mousemove", x, y, NULL);
}

/* With no window manager, nothing else would give it the keyboard. */
static void focus_top_window(void)
{
    if (!gtk_window_is_active(GTK_WINDOW(top_window()))) {
        g_autofree char *number = window_number(top_window());
        user_xdotool("windowfocus", number, NULL);
    }
}

/* How clicks are counted must not depend on how fast the machine is. A GtkListBox drops a press
 * that lasts longer than a double click may. */
static void click(const char *name, const char *button, const char *count)
{
    UserPoint point = user_point(name, 0.5, 0.5);
    GtkWidget *list = gtk_widget_get_ancestor(user_find(name), GTK_TYPE_LIST_BOX);
    gboolean is_brief = *count == '1' && list == NULL;
    /* A list is given a long time, so it must forget its last click, or this is a second one. */
    g_autoptr(GListModel) controllers = list != NULL ? gtk_widget_observe_controllers(list) : NULL;
    for (guint i = 0; list != NULL && i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        gtk_event_controller_reset(GTK_EVENT_CONTROLLER(controller));
    }
    g_clear_object(&controllers);
    focus_top_window();
    user_move(point);
    g_object_set(gtk_settings_get_default(), "gtk-double-click-time", is_brief ? 1 : 5000, NULL);
    user_xdotool("click", "--repeat", count, "--delay", "5", button, NULL);
}

void user_click(const char *name)
{
    click(name, "1", "1");
}

void user_double_click(const char *name)
{
    click(name, "1", "2");
}

void user_right_click(const char *name)
{
    click(name, "3", "1");
}

void user_drag(UserPoint from, UserPoint to)
{
    enum { STEPS = 5, HOLD = 150 * 1000 };
    focus_top_window();
    user_move(from);
    user_xdotool("mousedown", "1", NULL);
    /* GTK starts no drag in the first tenth of a second. */
    gint64 pressed = g_get_monotonic_time();
    USER_AWAIT(g_get_monotonic_time() - pressed > HOLD);
    for (int step = 1; step <= STEPS; step++) {
        user_move((UserPoint){from.x + (to.x - from.x) * step / STEPS,
                              from.y + (to.y - from.y) * step / STEPS});
    }
    user_xdotool("mouseup", "1", NULL);
}

void user_keys(const char *keys)
{
    g_auto(GStrv) each = g_strsplit(keys, " ", -1);
    for (char **key = each; *key != NULL; key++) {
        focus_top_window();
        user_xdotool("key", "--delay", "2", *key, NULL);
    }
}

void user_type(const char *text)
{
    focus_top_window();
    user_xdotool("type", "--delay", "2", "--", text, NULL);
}

void user_fill(const char *name, const char *text)
{
    user_click(name);
    user_keys("ctrl+a");
    user_type(text);
    user_keys("Return");
}

void user_pick(const char *button, const char *search)
{
    user_click(button);
    user_find("picker");
    user_type(search);
    user_keys("Return");
}

void user_screenshot(const char *name)
{
    const char *folder = g_getenv("TRIGON_SCREENSHOTS");
    if (folder != NULL) {
        g_autofree char *path = g_strdup_printf("%s/%s.png", folder, name);
        gdk_display_sync(gdk_display_get_default());
        test_command("ffmpeg", "-y", "-f", "x11grab", "-draw_mouse", "0", "-i", g_getenv("DISPLAY"),
                     "-frames:v", "1", path, NULL);
    }
}

/* The chooser ignores Enter until it has looked the path up. */
void user_choose_file(const char *path)
{
    user_find("GtkFileChooserWidget");
    user_keys("ctrl+l");
    gtk_editable_set_text(GTK_EDITABLE(user_find("GtkFileChooserEntry")), path);
    user_keys("Return");
    /* It ignores Enter while it reads a folder, and a second key might reach the window below. */
    gint64 since = g_get_monotonic_time();
    for (GtkWidget *entry; (entry = user_peek("GtkFileChooserEntry")) != NULL; user_settle()) {
        gtk_widget_activate_default(entry);
        user_pass_time(since, path);
    }
}
