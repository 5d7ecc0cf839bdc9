#include "editor/widgets.h"

#include <string.h>

#include "project/edit/tree.h"

const char *widgets_asset_icon(AssetKind kind)
{
    static const char *const icons[ASSET_KIND_COUNT] = {
        [ASSET_MODEL] = "trigon-model-symbolic",   [ASSET_PICTURE] = "image-x-generic-symbolic",
        [ASSET_SOUND] = "trigon-sound-symbolic",   [ASSET_SCRIPT] = "trigon-script-symbolic",
        [ASSET_FONT] = "font-x-generic-symbolic",  [ASSET_MATERIAL] = "trigon-material-symbolic",
        [ASSET_PREFAB] = "trigon-prefab-symbolic", [ASSET_SCENE] = "trigon-scene-symbolic",
    };
    return icons[kind];
}

const char *widgets_file_icon(const char *path)
{
    int kind = assets_kind_of(path);
    return kind >= 0 ? widgets_asset_icon((AssetKind)kind) : "text-x-generic-symbolic";
}

/* An object takes the icon of the first of these that it has. */
static const struct {
    const char *component, *icon;
} component_icons[] = {
    {"Camera", "camera-video-symbolic"},
    {"Camera2D", "camera-video-symbolic"},
    {"TileMap", "view-grid-symbolic"},
    {"Light", "trigon-light-symbolic"},
    {"CharacterController", "trigon-character-symbolic"},
    {"MeshRenderer", "trigon-model-symbolic"},
    {"Text", "font-x-generic-symbolic"},
    {"Sprite", "image-x-generic-symbolic"},
    {"Image", "image-x-generic-symbolic"},
    {"Billboard", "image-x-generic-symbolic"},
    {"Particles", "trigon-particles-symbolic"},
    {"Sky", "trigon-scene-symbolic"},
    {"AudioSource", "trigon-sound-symbolic"},
    {"Collider", "trigon-collider-symbolic"},
    {"Animator", "media-playback-start-symbolic"},
    {"Script", "trigon-script-symbolic"},
};

const char *widgets_component_icon(const char *component)
{
    for (size_t i = 0; i < G_N_ELEMENTS(component_icons); i++) {
        if (strcmp(component_icons[i].component, component) == 0) {
            return component_icons[i].icon;
        }
    }
    return "trigon-component-symbolic";
}

const char *widgets_object_icon(const EditNode *node)
{
    if (json_is_string(json_object_get(node->merged, "prefab"))) {
        return widgets_asset_icon(ASSET_PREFAB);
    }
    const json_t *components = json_object_get(node->merged, "components");
    for (size_t i = 0; i < G_N_ELEMENTS(component_icons); i++) {
        if (json_is_object(json_object_get(components, component_icons[i].component))) {
            return component_icons[i].icon;
        }
    }
    return json_object_size(components) > 0 ? "trigon-component-symbolic"
                                            : "trigon-object-symbolic";
}

static GtkLabel *new_label(const char *text, const char *style)
{
    GtkWidget *label = gtk_label_new(text);
    gtk_label_set_xalign(GTK_LABEL(label), 0);
    if (style != NULL) {
        gtk_widget_add_css_class(label, style);
    }
    return GTK_LABEL(label);
}

GtkWidget *widgets_label(const char *text, const char *style)
{
    GtkLabel *label = new_label(text, style);
    gtk_label_set_ellipsize(label, PANGO_ELLIPSIZE_END);
    return GTK_WIDGET(label);
}

GtkWidget *widgets_paragraph(const char *text, const char *style)
{
    GtkLabel *label = new_label(text, style);
    gtk_label_set_wrap(label, TRUE);
    gtk_label_set_wrap_mode(label, PANGO_WRAP_WORD_CHAR);
    return GTK_WIDGET(label);
}

GtkWidget *widgets_button(const char *label, const char *tooltip, GCallback clicked, void *user)
{
    GtkWidget *button = gtk_button_new_with_mnemonic(label);
    gtk_widget_set_tooltip_text(button, tooltip);
    g_signal_connect_swapped(button, "clicked", clicked, user);
    return button;
}

GtkWidget *widgets_icon_button(const char *icon, const char *tooltip, GCallback clicked, void *user)
{
    GtkWidget *button = gtk_button_new_from_icon_name(icon);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    gtk_widget_set_tooltip_text(button, tooltip);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip,
                                   -1);
    if (clicked != NULL) {
        g_signal_connect_swapped(button, "clicked", clicked, user);
    }
    return button;
}

GtkWidget *widgets_plus(const char *name, const char *tooltip, GMenu *menu)
{
    GtkMenuButton *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "icon-name", "list-add-symbolic", "has-frame", FALSE,
                     "tooltip-text", tooltip, "name", name, "menu-model", menu, NULL);
    gtk_popover_set_has_arrow(gtk_menu_button_get_popover(button), FALSE);
    return GTK_WIDGET(button);
}

GtkMenuButton *widgets_opener(GtkWidget *face, gboolean with_arrow)
{
    GtkMenuButton *button =
        g_object_new(GTK_TYPE_MENU_BUTTON, "child", face, "always-show-arrow", with_arrow, NULL);
    gtk_widget_set_halign(gtk_widget_get_parent(face), GTK_ALIGN_FILL);
    return button;
}

void widgets_pass_keys(GtkWidget *widget)
{
    static const char *const keys[][2] = {{"<Control>z", "win.undo"},
                                          {"<Control><Shift>z|<Control>y", "win.redo"},
                                          {"<Control>s", "win.save"}};
    GtkEventController *controller = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        gtk_shortcut_controller_add_shortcut(
            GTK_SHORTCUT_CONTROLLER(controller),
            gtk_shortcut_new(gtk_shortcut_trigger_parse_string(keys[i][0]),
                             gtk_named_action_new(keys[i][1])));
    }
    gtk_widget_add_controller(widget, controller);
}

static GtkWidget *new_box(GtkOrientation orientation, int spacing, va_list children)
{
    GtkWidget *box = gtk_box_new(orientation, spacing);
    for (GtkWidget *child; (child = va_arg(children, void *)) != NULL;) {
        gtk_box_append(GTK_BOX(box), child);
    }
    return box;
}

GtkWidget *widgets_row(int spacing, ...)
{
    va_list children;
    va_start(children, spacing);
    GtkWidget *box = new_box(GTK_ORIENTATION_HORIZONTAL, spacing, children);
    va_end(children);
    return box;
}

GtkWidget *widgets_column(int spacing, ...)
{
    va_list children;
    va_start(children, spacing);
    GtkWidget *box = new_box(GTK_ORIENTATION_VERTICAL, spacing, children);
    va_end(children);
    return box;
}

GtkWidget *widgets_bar(void *first, ...)
{
    va_list children;
    va_start(children, first);
    GtkWidget *box = widgets_styled(new_box(GTK_ORIENTATION_HORIZONTAL, 4, children), "panel-bar");
    gtk_box_prepend(GTK_BOX(box), first);
    va_end(children);
    return box;
}

GtkWidget *widgets_styled(void *widget, const char *style)
{
    gtk_widget_add_css_class(widget, style);
    return widget;
}

/* The size of the far side can be given only once the pane has one. */
static gboolean place_end(GtkWidget *pane, G_GNUC_UNUSED GdkFrameClock *clock, void *size)
{
    int whole = gtk_widget_get_size(pane, gtk_orientable_get_orientation(GTK_ORIENTABLE(pane)));
    if (whole > 0) {
        gtk_paned_set_position(GTK_PANED(pane), whole - GPOINTER_TO_INT(size) - 1);
    }
    return whole == 0;
}

/* GTK 4.8 gives the divider every click within a finger's width, such as those on a row of tabs. */
static void keep_to_divider(GtkGesture *drag, GdkEventSequence *sequence, GtkWidget *pane)
{
    double x = 0;
    double y = 0;
    gtk_gesture_get_point(drag, sequence, &x, &y);
    GtkWidget *picked = gtk_widget_pick(pane, x, y, GTK_PICK_DEFAULT);
    if (picked == NULL || gtk_widget_get_parent(picked) != pane ||
        strcmp(gtk_widget_get_css_name(picked), "separator") != 0) {
        g_signal_stop_emission_by_name(drag, "begin");
        gtk_gesture_set_state(drag, GTK_EVENT_SEQUENCE_DENIED);
    }
}

GtkWidget *widgets_split(GtkOrientation orientation, GtkWidget *start, GtkWidget *end,
                         gboolean start_grows, int other_size)
{
    GtkWidget *pane =
        g_object_new(GTK_TYPE_PANED, "orientation", orientation, "start-child", start, "end-child",
                     end, "resize-start-child", start_grows, "resize-end-child", !start_grows,
                     "shrink-start-child", FALSE, "shrink-end-child", FALSE, NULL);
    if (start_grows) {
        gtk_widget_add_tick_callback(pane, place_end, GINT_TO_POINTER(other_size), NULL);
    } else {
        gtk_paned_set_position(GTK_PANED(pane), other_size);
    }
    g_autoptr(GListModel) controllers = gtk_widget_observe_controllers(pane);
    for (guint i = 0; i < g_list_model_get_n_items(controllers); i++) {
        g_autoptr(GObject) controller = g_list_model_get_item(controllers, i);
        if (GTK_IS_GESTURE_DRAG(controller)) {
            g_signal_connect(controller, "begin", G_CALLBACK(keep_to_divider), pane);
        }
    }
    return pane;
}

GtkWidget *widgets_scroller(GtkWidget *child)
{
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand",
                        TRUE, "child", child, NULL);
}

GtkWidget *widgets_empty(const char *icon, const char *text)
{
    GtkWidget *label = widgets_paragraph(text, NULL);
    g_object_set(label, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
    GtkWidget *box = widgets_column(
        8, g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "pixel-size", 32, NULL), label, NULL);
    g_object_set(box, "valign", GTK_ALIGN_CENTER, "vexpand", TRUE, "can-target", FALSE, NULL);
    return widgets_styled(box, "empty-panel");
}

GtkWidget *widgets_list_area(GtkWidget *list, GtkWidget *empty)
{
    GtkWidget *overlay = g_object_new(GTK_TYPE_OVERLAY, "child", widgets_scroller(list), NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(overlay), empty);
    return overlay;
}

void widgets_show_empty(GtkWidget *empty, const char *text)
{
    gtk_widget_set_visible(empty, text != NULL);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(empty)), text);
}

GtkListItemFactory *widgets_factory(GCallback set_up, GCallback bind, GCallback unbind, void *user)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    if (set_up != NULL) {
        g_signal_connect_swapped(factory, "setup", set_up, user);
    }
    g_signal_connect_swapped(factory, "bind", bind, user);
    if (unbind != NULL) {
        g_signal_connect_swapped(factory, "unbind", unbind, user);
    }
    return factory;
}

void widgets_fill_list(GtkStringList *list, const GPtrArray *strings)
{
    guint old_end = g_list_model_get_n_items(G_LIST_MODEL(list));
    guint end = strings->len;
    guint start = 0;
    while (start < MIN(old_end, end) &&
           strcmp(gtk_string_list_get_string(list, start), strings->pdata[start]) == 0) {
        start++;
    }
    while (start < MIN(old_end, end) &&
           strcmp(gtk_string_list_get_string(list, old_end - 1), strings->pdata[end - 1]) == 0) {
        old_end--;
        end--;
    }
    g_autofree const char **added = g_new0(const char *, end - start + 1);
    for (guint i = start; i < end; i++) {
        added[i - start] = strings->pdata[i];
    }
    gtk_string_list_splice(list, start, old_end - start, added);
}

void widgets_clear(GtkBox *box)
{
    for (GtkWidget *child; (child = gtk_widget_get_last_child(GTK_WIDGET(box))) != NULL;) {
        gtk_box_remove(box, child);
    }
}

void widgets_clear_list(GtkListBox *list)
{
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list, 0)) != NULL;) {
        gtk_list_box_remove(list, GTK_WIDGET(row));
    }
}

void widgets_set_class(GtkWidget *widget, const char *style, gboolean wanted)
{
    (wanted ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, style);
}

char *widgets_short_path(const char *path)
{
    size_t length = strlen(g_get_home_dir());
    gboolean at_home = g_str_has_prefix(path, g_get_home_dir()) && G_IS_DIR_SEPARATOR(path[length]);
    g_autofree char *shown = g_filename_display_name(path + (at_home ? length : 0));
    return g_strconcat(at_home ? "~" : "", shown, NULL);
}

char *widgets_plain_help(const char *help)
{
    g_auto(GStrv) parts = g_strsplit(help, "`", -1);
    return g_strjoinv("", parts);
}

gboolean widgets_matches(const char *text, const char *wanted)
{
    g_autofree char *folded = g_utf8_casefold(text, -1);
    g_autofree char *part = g_strstrip(g_utf8_casefold(wanted, -1));
    return strstr(folded, part) != NULL;
}

GtkWindow *widgets_window(GtkWidget *over, const char *title, GtkWidget *content, int width,
                          int height)
{
    /* An AdwWindow of libadwaita 1.7 cuts off what does not fit, where this one grows. */
    GtkWidget *window =
        g_object_new(GTK_TYPE_WINDOW, "title", title, "transient-for", gtk_widget_get_root(over),
                     "destroy-with-parent", TRUE, "default-width", width, "default-height", height,
                     "titlebar", adw_header_bar_new(), "child", content, NULL);
    gtk_widget_add_css_class(window, "trigon");
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                          gtk_named_action_new("window.close")));
    gtk_widget_add_controller(window, keys);
    return GTK_WINDOW(window);
}

static void *attach(void *widget, void *controller, const char *signal, GCallback callback,
                    void *user)
{
    g_signal_connect_swapped(controller, signal, callback, user);
    gtk_widget_add_controller(widget, controller);
    return controller;
}

GtkEventController *widgets_on_key(void *widget, GtkPropagationPhase phase, GCallback pressed,
                                   void *user)
{
    return attach(widget,
                  g_object_new(GTK_TYPE_EVENT_CONTROLLER_KEY, "propagation-phase", phase, NULL),
                  "key-pressed", pressed, user);
}

GtkGestureSingle *widgets_on_press(void *widget, GCallback pressed, void *user)
{
    return attach(widget, gtk_gesture_click_new(), "pressed", pressed, user);
}

void widgets_on_leave(void *widget, GCallback left, void *user)
{
    attach(widget, gtk_event_controller_focus_new(), "leave", left, user);
}

void widgets_on_drag(void *widget, GdkDragAction action, GCallback prepare, void *user)
{
    attach(widget, g_object_new(GTK_TYPE_DRAG_SOURCE, "actions", action, NULL), "prepare", prepare,
           user);
}

GtkDropTarget *widgets_on_drop(void *widget, GType type, GType other, GCallback dropped, void *user)
{
    /* Only objects move. Files that another program offers to move would be deleted there. */
    gboolean moves = type == DRAG_OBJECT || other == DRAG_OBJECT;
    GtkDropTarget *target =
        gtk_drop_target_new(G_TYPE_INVALID, GDK_ACTION_COPY | (moves ? GDK_ACTION_MOVE : 0));
    gtk_drop_target_set_gtypes(target, (GType[]){type, other}, other != 0 ? 2 : 1);
    return attach(widget, target, "drop", dropped, user);
}

static gboolean drop_menu(void *menu)
{
    gtk_widget_unparent(menu);
    return G_SOURCE_REMOVE;
}

/* A menu closes before its item acts, which it cannot do without a parent. */
static void on_menu_closed(GtkWidget *menu)
{
    /* GTK would give the focus to the window's first button, which is Play. */
    GtkWidget *focus = g_object_get_data(G_OBJECT(menu), "focus");
    if (focus != NULL && gtk_widget_get_mapped(focus)) {
        gtk_root_set_focus(gtk_widget_get_root(focus), focus);
    }
    g_idle_add_full(G_PRIORITY_DEFAULT, drop_menu, g_object_ref(menu), g_object_unref);
}

void widgets_pop(GtkWidget *over, GtkPopover *popover, GdkRectangle at)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(over));
    if (focus != NULL) {
        g_object_set_data_full(G_OBJECT(popover), "focus", g_object_ref(focus), g_object_unref);
    }
    gtk_widget_set_parent(GTK_WIDGET(popover), over);
    gtk_popover_set_has_arrow(popover, FALSE);
    gtk_popover_set_pointing_to(popover, &at);
    g_signal_connect(popover, "closed", G_CALLBACK(on_menu_closed), NULL);
    gtk_popover_popup(popover);
}

void widgets_pop_menu(GtkWidget *over, GMenuModel *menu, double x, double y)
{
    GtkWidget *popover = gtk_popover_menu_new_from_model_full(menu, GTK_POPOVER_MENU_NESTED);
    gtk_widget_set_halign(popover, GTK_ALIGN_START);
    widgets_pop(over, GTK_POPOVER(popover), (GdkRectangle){(int)x, (int)y, 1, 1});
}
