#include "editor/widgets.h"

#include <string.h>

#include "project/edit/tree.h"
#include "project/files.h"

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

GtkWidget *widgets_icon_button(const char *icon, const char *tooltip)
{
    GtkWidget *button = gtk_button_new_from_icon_name(icon);
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    gtk_widget_set_tooltip_text(button, tooltip);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL, tooltip,
                                   -1);
    return button;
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

GtkWidget *widgets_bar(void)
{
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    gtk_widget_add_css_class(bar, "panel-bar");
    return bar;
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
    GtkWidget *box =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, "valign",
                     GTK_ALIGN_CENTER, "vexpand", TRUE, "can-target", FALSE, NULL);
    gtk_widget_add_css_class(box, "empty-panel");
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "pixel-size", 32, NULL));
    GtkWidget *label = widgets_paragraph(text, NULL);
    g_object_set(label, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
    gtk_box_append(GTK_BOX(box), label);
    return box;
}

GtkListItemFactory *widgets_factory(GCallback set_up, GCallback bind, GCallback unbind, void *user)
{
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect_swapped(factory, "setup", set_up, user);
    g_signal_connect_swapped(factory, "bind", bind, user);
    g_signal_connect_swapped(factory, "unbind", unbind, user);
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

static gboolean drop_menu(void *menu)
{
    gtk_widget_unparent(menu);
    return G_SOURCE_REMOVE;
}

/* A menu closes before its item acts, which it cannot do without a parent. */
static void on_menu_closed(GtkWidget *menu)
{
    g_idle_add_full(G_PRIORITY_DEFAULT, drop_menu, g_object_ref(menu), g_object_unref);
}

void widgets_pop_menu(GtkWidget *over, GMenuModel *menu, double x, double y)
{
    GtkWidget *popover = gtk_popover_menu_new_from_model_full(menu, GTK_POPOVER_MENU_NESTED);
    gtk_widget_set_parent(popover, over);
    gtk_widget_set_halign(popover, GTK_ALIGN_START);
    gtk_popover_set_has_arrow(GTK_POPOVER(popover), FALSE);
    gtk_popover_set_pointing_to(GTK_POPOVER(popover), &(GdkRectangle){(int)x, (int)y, 1, 1});
    g_signal_connect(popover, "closed", G_CALLBACK(on_menu_closed), NULL);
    gtk_popover_popup(GTK_POPOVER(popover));
}

typedef struct Question {
    WidgetsAnswer *answered;
    WidgetsChosen *chosen; /* takes a path, or what is typed in `entry` */
    void *user;
    GtkEditable *entry;
} Question;

static void on_answer(GtkWindow *dialog, int response, const Question *asked)
{
    const Question question = *asked;
    g_autofree char *name =
        question.entry != NULL ? g_strstrip(g_strdup(gtk_editable_get_text(question.entry))) : NULL;
    /* The answer may close the window under it, which the dialog outlasts. */
    gtk_window_set_transient_for(dialog, NULL);
    gtk_window_destroy(dialog);
    if (question.answered != NULL) {
        question.answered(question.user, MAX(response, 0));
    } else if (name != NULL && *name != '\0' && response > 0) {
        question.chosen(question.user, name);
    }
}

static Question *keep_question(void *dialog, Question question)
{
    Question *kept = g_memdup2(&question, sizeof question);
    g_object_set_data_full(dialog, "question", kept, g_free);
    return kept;
}

static void on_prompt_entered(GtkWidget *entry, const Question *question)
{
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(entry, GTK_TYPE_POPOVER)));
    question->chosen(question->user, gtk_editable_get_text(GTK_EDITABLE(entry)));
}

void widgets_prompt(GtkWidget *box, GtkWidget *at, const char *label, const char *text,
                    int selected, WidgetsTyped *typed, void *user)
{
    GtkWidget *entry =
        g_object_new(GTK_TYPE_ENTRY, "name", "prompt", "text", text, "width-chars", 24, NULL);
    GtkBox *column = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    gtk_box_append(column, widgets_label(label, "section-title"));
    gtk_box_append(column, entry);
    g_signal_connect(entry, "activate", G_CALLBACK(on_prompt_entered),
                     keep_question(entry, (Question){.chosen = typed, .user = user}));
    GtkPopover *popover = g_object_new(GTK_TYPE_POPOVER, "child", column, "position", GTK_POS_TOP,
                                       "has-arrow", FALSE, NULL);
    gtk_widget_set_parent(GTK_WIDGET(popover), box);
    GtkAllocation place = {0, 0, gtk_widget_get_width(at), gtk_widget_get_height(at)};
    double x = 0;
    double y = 0;
    gtk_widget_translate_coordinates(at, box, 0, 0, &x, &y);
    place.x = (int)x;
    place.y = (int)y;
    gtk_popover_set_pointing_to(popover, &place);
    g_signal_connect(popover, "closed", G_CALLBACK(on_menu_closed), NULL);
    gtk_popover_popup(popover);
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, selected);
}

static GtkWindow *new_dialog(GtkWidget *over, const char *text, const char *detail,
                             const char *const *answers, Question question)
{
    GtkDialog *dialog = g_object_new(
        GTK_TYPE_MESSAGE_DIALOG, "transient-for", gtk_widget_get_root(over), "modal", TRUE,
        "destroy-with-parent", TRUE, "text", text, "secondary-text", detail, NULL);
    for (int i = answers[0][0] == '\0'; answers[i] != NULL; i++) {
        gboolean destroys = answers[i][0] == '!';
        GtkWidget *button = gtk_dialog_add_button(dialog, answers[i] + destroys, i);
        if (destroys || (i > 0 && answers[i + 1] == NULL)) {
            gtk_widget_add_css_class(button, destroys ? "destructive-action" : "suggested-action");
        }
        gtk_dialog_set_default_response(dialog, i);
        gtk_window_set_focus(GTK_WINDOW(dialog), button);
    }
    g_signal_connect(dialog, "response", G_CALLBACK(on_answer), keep_question(dialog, question));
    return GTK_WINDOW(dialog);
}

void widgets_ask(GtkWidget *over, const char *question, const char *detail,
                 const char *const *answers, WidgetsAnswer *answered, void *user)
{
    gtk_window_present(new_dialog(over, question, detail, answers,
                                  (Question){.answered = answered, .user = user}));
}

void widgets_ask_name(GtkWidget *over, const char *question, const char *name, WidgetsNamed *named,
                      void *user)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "text", name, "activates-default", TRUE, NULL);
    GtkWindow *dialog =
        new_dialog(over, question, NULL, (const char *const[]){"_Cancel", "C_reate", NULL},
                   (Question){.chosen = named, .user = user, .entry = GTK_EDITABLE(entry)});
    gtk_box_append(GTK_BOX(gtk_message_dialog_get_message_area(GTK_MESSAGE_DIALOG(dialog))), entry);
    gtk_widget_grab_focus(entry);
    gtk_window_present(dialog);
}

static void on_chosen(GtkFileChooser *chooser, int response, const Question *question)
{
    g_autoptr(GListModel) files = gtk_file_chooser_get_files(chooser);
    for (guint i = 0; response == GTK_RESPONSE_ACCEPT && i < g_list_model_get_n_items(files); i++) {
        g_autoptr(GFile) file = g_list_model_get_item(files, i);
        if (g_file_peek_path(file) != NULL) {
            question->chosen(question->user, g_file_peek_path(file));
        }
    }
    g_object_unref(chooser);
}

void widgets_choose(GtkWidget *over, const char *title, GtkFileChooserAction action,
                    gboolean several, WidgetsChosen *chosen, void *user)
{
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        title, GTK_WINDOW(gtk_widget_get_root(over)), action, NULL, NULL);
    gtk_file_chooser_set_select_multiple(GTK_FILE_CHOOSER(chooser), several);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    g_signal_connect(chooser, "response", G_CALLBACK(on_chosen),
                     keep_question(chooser, (Question){.chosen = chosen, .user = user}));
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}

static char *preferences_path(void)
{
    return g_build_filename(g_get_user_config_dir(), "trigon", "editor.ini", NULL);
}

GKeyFile *widgets_preferences(void)
{
    static GKeyFile *preferences;
    if (preferences == NULL) {
        g_autofree char *path = preferences_path();
        preferences = g_key_file_new();
        g_key_file_load_from_file(preferences, path, G_KEY_FILE_KEEP_COMMENTS, NULL);
    }
    return preferences;
}

void widgets_save_preferences(void)
{
    g_autofree char *path = preferences_path();
    g_autofree char *text = g_key_file_to_data(widgets_preferences(), NULL, NULL);
    files_write_text(path, text, FILES_GENERATED, NULL);
}
