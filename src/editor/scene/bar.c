/* The Scene view's row of tools, and the choices that it remembers. */
#include "editor/preferences.h"
#include "editor/scene/view.h"
#include "editor/widgets.h"

#define GROUP "scene"

static const struct {
    const char *action;
    const char *label; /* in the menu, if it is there */
    bool initial;
} switches[VIEW_SWITCH_COUNT] = {
    [VIEW_LOCAL] = {"local-axes", NULL, false},
    [VIEW_SNAP] = {"snap", NULL, false},
    [VIEW_CONSOLE] = {"console-resolution", NULL, false},
    [VIEW_GRID] = {"show-grid", "Grid", true},
    [VIEW_ICONS] = {"show-icons", "Icons", true},
    [VIEW_COLLIDERS] = {"show-colliders", "All Colliders", false},
    [VIEW_SKY] = {"show-sky", "Sky", true},
    /* From where a whole level is seen, fog would hide it. */
    [VIEW_FOG] = {"show-fog", "Fog", false},
    [VIEW_UI] = {"show-ui", "UI", true},
    [VIEW_BAKED] = {"show-baked", "Baked Light", false},
};

/* In the order of the bar. */
static const struct {
    int tool;
    const char *name, *icon, *tooltip;
} tools[] = {
    {VIEW_HAND, "pan-tool", "trigon-hand-symbolic", "Pan (Q)"},
    {GIZMO_MOVE, "move-tool", "trigon-move-symbolic", "Move (W)"},
    {GIZMO_ROTATE, "rotate-tool", "trigon-rotate-symbolic", "Rotate (E)"},
    {GIZMO_SCALE, "scale-tool", "trigon-scale-symbolic", "Scale (R)"},
};

static const struct {
    const char *key, *label;
    double initial, least, most, step;
} steps[GIZMO_TOOL_COUNT] = {
    [GIZMO_MOVE] = {"move-step", "Move, metres", 0.5, 0.001, 100, 0.25},
    [GIZMO_ROTATE] = {"rotate-step", "Rotate, degrees", 15, 0.1, 180, 5},
    [GIZMO_SCALE] = {"scale-step", "Scale, times", 0.25, 0.01, 10, 0.05},
};

static void apply_switches(SceneView *view)
{
    const bool *on = view->switches;
    guint32 without = (on[VIEW_SKY] ? 0 : PREVIEW_BIT(COMPONENT_SKY)) |
                      (on[VIEW_FOG] ? 0 : PREVIEW_BIT(COMPONENT_FOG)) |
                      (on[VIEW_UI] ? 0 : PREVIEW_UI);
    mirror_set_options(view->mirror, (PreviewOptions){.without = without, .baked = on[VIEW_BAKED]});
    view_redraw(view);
}

static void on_switch(GSimpleAction *action, GVariant *state, SceneView *view)
{
    g_simple_action_set_state(action, state);
    for (int i = 0; i < VIEW_SWITCH_COUNT; i++) {
        if (g_str_equal(switches[i].action, g_action_get_name(G_ACTION(action)))) {
            view->switches[i] = g_variant_get_boolean(state);
            g_key_file_set_boolean(preferences_get(), GROUP, switches[i].action, view->switches[i]);
        }
    }
    preferences_save();
    apply_switches(view);
}

static void on_tool(GSimpleAction *action, GVariant *state, SceneView *view)
{
    g_simple_action_set_state(action, state);
    view->tool = g_variant_get_int32(state);
    view->hovered = GIZMO_NO_HANDLE;
    view_take_brush(view, VIEW_NO_BRUSH);
}

static void on_flat(GSimpleAction *action, GVariant *state, SceneView *view)
{
    g_simple_action_set_state(action, state);
    view->eye.flat = g_variant_get_boolean(state);
    view_redraw(view);
}

void view_set_flat(SceneView *view, bool flat)
{
    g_action_group_change_action_state(G_ACTION_GROUP(view->editor), "flat-view",
                                       g_variant_new_boolean(flat));
}

static void add_state(SceneView *view, const char *name, const GVariantType *parameter,
                      GVariant *state, GCallback changed)
{
    g_autoptr(GSimpleAction) action = g_simple_action_new_stateful(name, parameter, state);
    g_signal_connect(action, "change-state", changed, view);
    g_action_map_add_action(G_ACTION_MAP(view->editor), G_ACTION(action));
}

static void add_states(SceneView *view)
{
    GKeyFile *preferences = preferences_get();
    for (int i = 0; i < VIEW_SWITCH_COUNT; i++) {
        const char *name = switches[i].action;
        view->switches[i] = g_key_file_has_key(preferences, GROUP, name, NULL)
                                ? g_key_file_get_boolean(preferences, GROUP, name, NULL)
                                : switches[i].initial;
        add_state(view, name, NULL, g_variant_new_boolean(view->switches[i]),
                  G_CALLBACK(on_switch));
    }
    add_state(view, "flat-view", NULL, g_variant_new_boolean(FALSE), G_CALLBACK(on_flat));
    add_state(view, "scene-tool", G_VARIANT_TYPE_INT32, g_variant_new_int32(view->tool),
              G_CALLBACK(on_tool));
}

static void activate(const SceneView *view, const char *name, GVariant *parameter)
{
    g_action_group_activate_action(G_ACTION_GROUP(view->editor), name, parameter);
}

static void take_hand(void *view)
{
    activate(view, "scene-tool", g_variant_new_int32(VIEW_HAND));
}

static void take_move(void *view)
{
    activate(view, "scene-tool", g_variant_new_int32(GIZMO_MOVE));
}

static void take_rotate(void *view)
{
    activate(view, "scene-tool", g_variant_new_int32(GIZMO_ROTATE));
}

static void take_scale(void *view)
{
    activate(view, "scene-tool", g_variant_new_int32(GIZMO_SCALE));
}

static void toggle_local(void *view)
{
    activate(view, switches[VIEW_LOCAL].action, NULL);
}

static void toggle_snap(void *view)
{
    activate(view, switches[VIEW_SNAP].action, NULL);
}

static void toggle_flat(void *view)
{
    activate(view, "flat-view", NULL);
}

static const EditorAction actions[] = {
    {"take-hand", "Pan Tool", "q", MENU_NONE, take_hand},
    {"take-move", "Move Tool", "w", MENU_NONE, take_move},
    {"take-rotate", "Rotate Tool", "e", MENU_NONE, take_rotate},
    {"take-scale", "Scale Tool", "r", MENU_NONE, take_scale},
    {"toggle-local", "Local or World Axes", "x", MENU_NONE, toggle_local},
    {"toggle-snap", "Snap", "y", MENU_NONE, toggle_snap},
    {"toggle-flat", "2D or 3D", "2|KP_2", MENU_NONE, toggle_flat},
    {0},
};

static GtkWidget *toggle(const char *name, const char *action, const char *tooltip)
{
    g_autofree char *full = g_strconcat("win.", action, NULL);
    GtkWidget *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "name", name, "has-frame", FALSE,
                                     "focus-on-click", FALSE, "tooltip-text", tooltip, NULL);
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), full);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip,
                                   -1);
    return button;
}

static GtkWidget *new_switch(const char *action, const char *label, const char *tooltip)
{
    GtkWidget *button = toggle(action, action, tooltip);
    gtk_button_set_label(GTK_BUTTON(button), label);
    return button;
}

static void on_step(GtkSpinButton *spin, double *step)
{
    *step = gtk_spin_button_get_value(spin);
    g_key_file_set_double(preferences_get(), GROUP, gtk_widget_get_name(GTK_WIDGET(spin)), *step);
    preferences_save();
}

static GtkWidget *steps_form(SceneView *view)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 12, NULL);
    for (int i = 0; i < GIZMO_TOOL_COUNT; i++) {
        double step = g_key_file_get_double(preferences_get(), GROUP, steps[i].key, NULL);
        view->steps[i] = step >= steps[i].least && step <= steps[i].most ? step : steps[i].initial;
        GtkWidget *spin =
            gtk_spin_button_new_with_range(steps[i].least, steps[i].most, steps[i].step);
        g_object_set(spin, "name", steps[i].key, "digits", 3, "value", view->steps[i], NULL);
        g_signal_connect(spin, "value-changed", G_CALLBACK(on_step), &view->steps[i]);
        gtk_grid_attach(grid,
                        g_object_new(GTK_TYPE_LABEL, "label", steps[i].label, "xalign", 0.0, NULL),
                        0, i, 1, 1);
        gtk_grid_attach(grid, spin, 1, i, 1, 1);
    }
    return GTK_WIDGET(grid);
}

static GtkWidget *show_menu(void)
{
    g_autoptr(GMenu) menu = g_menu_new();
    for (int i = VIEW_GRID; i < VIEW_SWITCH_COUNT; i++) {
        g_autofree char *action = g_strconcat("win.", switches[i].action, NULL);
        g_menu_append(menu, switches[i].label, action);
    }
    GtkWidget *popover = gtk_popover_menu_new_from_model(G_MENU_MODEL(menu));
    gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
    return g_object_new(GTK_TYPE_MENU_BUTTON, "name", "show-menu", "label", "Show", "has-frame",
                        FALSE, "focus-on-click", FALSE, "popover", popover, "tooltip-text",
                        "What the view shows", NULL);
}

static const char *const help[] = {
    "Click, or drag a box",
    "Select; with Shift or Ctrl, more",
    "Alt + drag",
    "Orbit; or drag the axes in the corner",
    "Middle button",
    "Pan; with Shift, orbit",
    "Right button",
    "Look around, and fly with W A S D, Q and E",
    "Right click",
    "Create something there",
    "Wheel, + and −",
    "Zoom",
    "Arrow keys",
    "Pan; with Shift, orbit",
    "F",
    "Frame the selection",
    "1, 3, 7",
    "Look from the front, the side, the top",
    "Ctrl in a drag",
    "Snap, or not, for this once",
    "Shift in a drag",
    "From the middle handle: put it on a surface",
    "Escape in a drag",
    "Put it back",
    NULL,
};

GtkWidget *view_bar(SceneView *view)
{
    add_states(view);
    editor_add_actions(view->editor, "Scene Tools", actions, view, NULL);
    GtkWidget *bar = widgets_bar(
        gtk_separator_new(GTK_ORIENTATION_VERTICAL),
        new_switch(switches[VIEW_LOCAL].action, "Local",
                   "Use the object's own axes, not the world's (X)"),
        new_switch(switches[VIEW_SNAP].action, "Snap", "Move, rotate and scale in steps (Y)"),
        easel_popover("snap-steps", "pan-down-symbolic", "Steps to snap to", steps_form(view)),
        gtk_separator_new(GTK_ORIENTATION_VERTICAL),
        editor_button(view->editor, "frame-selection", "trigon-frame-symbolic"),
        g_object_new(GTK_TYPE_BOX, "hexpand", TRUE, NULL),
        new_switch("flat-view", "2D", "Look straight at the sprites and tile maps (2)"),
        new_switch(switches[VIEW_CONSOLE].action, "240p", "Draw at the console's resolution"),
        show_menu(), easel_help("scene-help", "Moving around", help), NULL);
    for (size_t i = G_N_ELEMENTS(tools); i-- > 0;) {
        g_autofree char *action = g_strdup_printf("scene-tool(%d)", tools[i].tool);
        GtkWidget *button = toggle(tools[i].name, action, tools[i].tooltip);
        gtk_button_set_icon_name(GTK_BUTTON(button), tools[i].icon);
        gtk_box_prepend(GTK_BOX(bar), button);
    }
    apply_switches(view);
    return widgets_styled(bar, "scene-bar");
}
