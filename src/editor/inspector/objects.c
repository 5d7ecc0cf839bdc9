/* The Inspector's page for objects: what all of the selection has in common. */
#include <string.h>

#include "editor/inspector/form.h"
#include "editor/inspector/inspector.h"
#include "editor/inspector/properties.h"
#include "editor/picker.h"
#include "editor/widgets.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/objects.h"
#include "project/edit/tree.h"

/* Of the window: the component that has just been added, for the next page to bring into sight. */
#define ADDED_KEY "added-component"

typedef struct Page {
    Editor *editor;
    Edit *edit;
    GArray *targets; /* EditTarget */
    GtkEditable *name;
    GtkCheckButton *active;
    GtkLabel *problems;
    gboolean showing;
    Field *properties;
} Page;

static EditId selected(const Edit *edit, guint index)
{
    return g_array_index(edit->selection, EditId, index);
}

static EditId id_of(const Page *page, guint index)
{
    return g_array_index(page->targets, EditTarget, index).id;
}

static gboolean all_have(const Edit *edit, const char *component)
{
    gboolean all = TRUE;
    for (guint i = 0; i < edit->selection->len && all; i++) {
        all = json_is_object(
            edit_get(edit, EDIT_OBJECT(selected(edit, i)), EDIT_PATH("components", component)));
    }
    return all;
}

const char *inspector_objects_script(const Edit *edit)
{
    const Asset *shared = NULL;
    for (guint i = 0; i < edit->selection->len; i++) {
        const char *reference = json_string_value(edit_get(
            edit, EDIT_OBJECT(selected(edit, i)), EDIT_PATH("components", "Script", "script")));
        const Asset *asset = reference != NULL
                                 ? assets_resolve(edit->assets, reference, 1 << ASSET_SCRIPT, NULL)
                                 : NULL;
        if (asset == NULL || (i > 0 && asset != shared)) {
            return NULL;
        }
        shared = asset;
    }
    return shared != NULL ? shared->path : NULL;
}

char *inspector_objects_shape(const Edit *edit)
{
    GString *shape = g_string_new(NULL);
    for (guint i = 0; i < edit->selection->len; i++) {
        g_string_append_printf(shape, "%u ", selected(edit, i));
    }
    for (const Field *field = component_fields; field->type != FIELD_END; field++) {
        g_string_append_c(shape, all_have(edit, field->name) ? '+' : '-');
    }
    const Asset *prefab = edit_prefab_of(edit, edit_selected(edit));
    g_string_append(shape, prefab != NULL ? prefab->path : "");
    g_string_append(shape, widgets_object_icon(edit_node(edit, edit_selected(edit))));
    return g_string_free(shape, FALSE);
}

static GtkWidget *make_form(const Page *page, FormOptions options)
{
    return form_new(page->editor, (const EditTarget *)page->targets->data, page->targets->len,
                    &options);
}

static void on_name_done(const Page *page)
{
    const EditNode *node = edit_node(page->edit, id_of(page, 0));
    if (node != NULL && g_object_steal_data(G_OBJECT(page->name), "typed") != NULL) {
        edit_rename(page->edit, node->id, gtk_editable_get_text(page->name));
        edit_notify(page->edit, EDIT_VALUES);
    }
}

static void on_name_typed(const Page *page)
{
    g_object_set_data(G_OBJECT(page->name), "typed", GINT_TO_POINTER(!page->showing));
}

static void on_active(const Page *page)
{
    if (!page->showing) {
        gboolean active = gtk_check_button_get_active(page->active);
        edit_begin(page->edit, active ? "Activate" : "Deactivate");
        for (guint i = 0; i < page->targets->len; i++) {
            edit_set(page->edit, EDIT_OBJECT(id_of(page, i)), EDIT_PATH("active"),
                     json_boolean(active));
        }
        edit_end(page->edit);
    }
}

/* The build names a field as its file does, such as "AudioSource.clip". */
static char *reword(const char *problem)
{
    g_auto(GStrv) parts = g_regex_split_simple("^([A-Z]\\w+)\\.([a-z]\\w*)", problem, 0, 0);
    if (g_strv_length(parts) < 4) {
        return g_strdup(problem);
    }
    g_autofree char *component = form_title(parts[1]);
    g_autofree char *field = form_title(parts[2]);
    return g_str_has_prefix(parts[3], " is missing")
               ? g_strdup_printf("Choose a %s for the %s component.", parts[2], component)
               : g_strdup_printf("%s › %s%s", component, field, parts[3]);
}

static void show_problems(const Page *page, const EditNode *node)
{
    const Report *report = editor_problems(page->editor);
    g_autofree char *file = g_strconcat(page->edit->scene->path, ":", NULL);
    g_autofree char *mark = g_strdup_printf(": object \"%s\": ", edit_name(node));
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; report != NULL && page->targets->len == 1 && i < report->errors->len; i++) {
        const char *error = report->errors->pdata[i];
        const char *found = g_str_has_prefix(error, file) ? strstr(error, mark) : NULL;
        if (found != NULL &&
            edit_node_at_line(page->edit, (int)g_ascii_strtoll(error + strlen(file), NULL, 10)) ==
                node->id) {
            g_autofree char *problem = reword(found + strlen(mark));
            g_string_append_printf(text, "%s%s", text->len > 0 ? "\n" : "", problem);
        }
    }
    gtk_label_set_text(page->problems, text->str);
    gtk_widget_set_visible(GTK_WIDGET(page->problems), text->len > 0);
}

static void update(void *user, unsigned changes)
{
    Page *page = user;
    const EditNode *node = edit_node(page->edit, id_of(page, 0));
    if (node == NULL || edit_in_step(page->edit)) {
        return;
    }
    if (changes & EDITOR_COMMIT) {
        if (page->name != NULL) {
            on_name_done(page);
        }
        return;
    }
    guint active = 0;
    for (guint i = 0; i < page->targets->len; i++) {
        active +=
            !json_is_false(edit_get(page->edit, EDIT_OBJECT(id_of(page, i)), EDIT_PATH("active")));
    }
    page->showing = TRUE;
    g_object_set(page->active, "active", active == page->targets->len, "inconsistent",
                 active > 0 && active < page->targets->len, NULL);
    /* Setting the same text again would drop what is selected in it. */
    if (page->name != NULL && g_object_get_data(G_OBJECT(page->name), "typed") == NULL &&
        strcmp(gtk_editable_get_text(page->name), edit_name(node)) != 0) {
        gtk_editable_set_text(page->name, edit_name(node));
    }
    page->showing = FALSE;
    if (changes & EDITOR_COMPILED) {
        show_problems(page, node);
    }
}

static GtkWidget *make_heading(Page *page)
{
    const EditNode *node = edit_node(page->edit, id_of(page, 0));
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    gtk_widget_add_css_class(GTK_WIDGET(box), "inspector-heading");
    gtk_box_append(box, gtk_image_new_from_icon_name(widgets_object_icon(node)));
    if (page->targets->len == 1) {
        page->name = g_object_new(GTK_TYPE_ENTRY, "name", "object-name", "hexpand", TRUE,
                                  "width-chars", 4, "editable", !node->inherited, NULL);
        widgets_on_leave(page->name, G_CALLBACK(on_name_done), page);
        g_signal_connect_swapped(page->name, "activate", G_CALLBACK(on_name_done), page);
        g_signal_connect_swapped(page->name, "changed", G_CALLBACK(on_name_typed), page);
        gtk_box_append(box, GTK_WIDGET(page->name));
    } else {
        g_autofree char *text = g_strdup_printf("%u objects", page->targets->len);
        GtkWidget *label = widgets_label(text, "section-title");
        gtk_widget_set_hexpand(label, TRUE);
        gtk_box_append(box, label);
    }
    page->active = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", "Active", "name", "active",
                                "tooltip-text", "An inactive object waits for a script", NULL);
    g_signal_connect_swapped(page->active, "toggled", G_CALLBACK(on_active), page);
    gtk_box_append(box, GTK_WIDGET(page->active));
    return GTK_WIDGET(box);
}

static GtkWidget *make_prefab_bar(const Asset *prefab)
{
    static const char *const buttons[][3] = {
        {"Open", "win.open-prefab", "Edit the prefab itself"},
        {"Apply", "win.apply-prefab", "Write this copy’s overrides into the prefab"},
        {"Revert", "win.revert-prefab", "Drop this copy’s overrides"},
    };
    GtkBox *bar = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    gtk_widget_add_css_class(GTK_WIDGET(bar), "prefab-bar");
    GtkWidget *label = widgets_label(strrchr(prefab->path, '/') + 1, "accent");
    g_object_set(label, "hexpand", TRUE, "tooltip-text", prefab->path, NULL);
    gtk_box_append(bar, label);
    for (size_t i = 0; i < G_N_ELEMENTS(buttons); i++) {
        gtk_box_append(bar, g_object_new(GTK_TYPE_BUTTON, "label", buttons[i][0], "action-name",
                                         buttons[i][1], "tooltip-text", buttons[i][2], NULL));
    }
    return GTK_WIDGET(bar);
}

static void for_each(const Page *page, const char *label,
                     void (*change)(Edit *edit, EditId id, const char *name), const char *name)
{
    edit_begin(page->edit, label);
    for (guint i = 0; i < page->targets->len; i++) {
        change(page->edit, id_of(page, i), name);
    }
    edit_end(page->edit);
}

static void remove_component(const Page *page, GObject *button)
{
    for_each(page, "Remove Component", edit_remove_component,
             g_object_get_data(button, "component"));
}

static GtkWidget *make_component(Page *page, const Field *field, const json_t *properties)
{
    gboolean is_script = field->fields == script_fields;
    GtkWidget *body = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(
        GTK_BOX(body),
        make_form(page, (FormOptions){.fields = field->fields,
                                      .path = EDIT_PATH("components", field->name),
                                      .left_out = is_script ? EDIT_PATH("properties") : NULL}));
    if (is_script && properties != NULL) {
        page->properties = properties_fields(properties);
        GtkWidget *form = make_form(
            page, (FormOptions){.fields = page->properties,
                                .path = EDIT_PATH("components", field->name, "properties")});
        gtk_widget_add_css_class(form, "continued");
        gtk_box_append(GTK_BOX(body), form);
    }
    g_autofree char *name = g_strconcat("remove-", field->name, NULL);
    GtkWidget *remove = widgets_icon_button("window-close-symbolic", "Remove this component",
                                            G_CALLBACK(remove_component), page);
    gtk_widget_set_name(remove, name);
    g_object_set_data(G_OBJECT(remove), "component", (void *)field->name);
    g_autofree char *title = form_title(field->name);
    return form_section(widgets_component_icon(field->name), title, field->help, remove, body);
}

static void offer_components(void *user, Picker *picker)
{
    const Page *page = user;
    for (const Field *field = component_fields; field->type != FIELD_END; field++) {
        g_autofree char *title = form_title(field->name);
        if (!all_have(page->edit, field->name)) {
            picker_add(picker, field->name, widgets_component_icon(field->name), title,
                       field->help);
        }
    }
}

static void add_component(void *user, const char *name)
{
    const Page *page = user;
    g_object_set_data(G_OBJECT(page->editor), ADDED_KEY, (void *)g_intern_string(name));
    for_each(page, "Add Component", edit_add_component, name);
}

static void give_asset(Edit *edit, EditId id, const char *path)
{
    const Asset *asset = g_hash_table_lookup(edit->assets->by_path, path);
    if (asset != NULL) {
        edit_give_asset(edit, id, asset);
    }
}

static gboolean on_dropped(const Page *page, const GValue *value)
{
    for_each(page, "Assign Asset", give_asset, *(const char *const *)g_value_get_boxed(value));
    return TRUE;
}

static void page_free(void *data)
{
    Page *page = data;
    g_array_unref(page->targets);
    g_free(page->properties);
    g_free(page);
}

static gboolean bring_into_sight(GtkWidget *section, G_GNUC_UNUSED GdkFrameClock *clock,
                                 G_GNUC_UNUSED void *user)
{
    GtkAllocation place;
    gtk_widget_get_allocation(section, &place);
    if (place.height > 0) {
        GtkWidget *scroller = gtk_widget_get_ancestor(section, GTK_TYPE_SCROLLED_WINDOW);
        gtk_adjustment_clamp_page(
            gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller)), place.y,
            place.y + place.height);
    }
    return place.height == 0;
}

static void add_sections(Page *page, GtkBox *box, const json_t *properties)
{
    const char *added = g_object_steal_data(G_OBJECT(page->editor), ADDED_KEY);
    gboolean prefab_is_lost =
        edit_prefab_of(page->edit, id_of(page, 0)) == NULL &&
        json_is_string(edit_get(page->edit, EDIT_OBJECT(id_of(page, 0)), EDIT_PATH("prefab")));
    gtk_box_append(
        box, form_section("trigon-transform-symbolic", "Transform", NULL, NULL,
                          make_form(page, (FormOptions){.fields = object_fields,
                                                        .only = EDIT_PATH("position", "rotation",
                                                                          "scale")})));
    for (const Field *field = component_fields; field->type != FIELD_END; field++) {
        if (all_have(page->edit, field->name)) {
            GtkWidget *section = make_component(page, field, properties);
            gtk_box_append(box, section);
            if (g_strcmp0(added, field->name) == 0) {
                gtk_widget_add_tick_callback(section, bring_into_sight, NULL, NULL);
            }
        }
    }
    GtkWidget *rest = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_append(GTK_BOX(rest),
                   make_form(page, (FormOptions){.fields = object_fields,
                                                 .left_out = EDIT_PATH(
                                                     "name", "active", "position", "rotation",
                                                     "scale", "components", "children", "version",
                                                     "pool", prefab_is_lost ? NULL : "prefab")}));
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (const Field *field = component_fields; field->type != FIELD_END; field++) {
        g_strv_builder_add(builder, field->name);
    }
    g_auto(GStrv) known = g_strv_builder_end(builder);
    GtkWidget *unknown = make_form(page, (FormOptions){.fields = component_fields,
                                                       .path = EDIT_PATH("components"),
                                                       .left_out = (EditPath)known});
    gtk_widget_add_css_class(unknown, "continued");
    gtk_box_append(GTK_BOX(rest), unknown);
    gtk_box_append(box, form_section("trigon-object-symbolic", "Object", NULL, NULL, rest));
}

GtkWidget *inspector_objects_page(Editor *editor, const json_t *properties)
{
    Edit *edit = editor_model(editor);
    Page *page = g_new(Page, 1);
    *page = (Page){
        .editor = editor, .edit = edit, .targets = g_array_new(FALSE, FALSE, sizeof(EditTarget))};
    for (guint i = edit->selection->len; i-- > 0;) {
        g_array_append_vals(page->targets, &EDIT_OBJECT(selected(edit, i)), 1);
    }
    GtkWidget *whole = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    g_object_set_data_full(G_OBJECT(whole), "page", page, page_free);
    gtk_box_append(GTK_BOX(whole), make_heading(page));
    const Asset *prefab = edit_prefab_of(edit, id_of(page, 0));
    if (prefab != NULL && page->targets->len == 1) {
        gtk_box_append(GTK_BOX(whole), make_prefab_bar(prefab));
    }
    GtkBox *sections = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    add_sections(page, sections, properties);
    gtk_box_append(GTK_BOX(whole), inspector_scroller(GTK_WIDGET(sections)));
    page->problems = GTK_LABEL(widgets_paragraph(NULL, "problem"));
    g_object_set(page->problems, "lines", 4, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_box_append(GTK_BOX(whole), GTK_WIDGET(page->problems));

    GtkWidget *add = picker_new(g_object_new(ADW_TYPE_BUTTON_CONTENT, "label", "Add Component",
                                             "icon-name", "list-add-symbolic", "halign",
                                             GTK_ALIGN_CENTER, "hexpand", TRUE, NULL),
                                offer_components, add_component, page);
    g_object_set(add, "name", "add-component", "direction", GTK_ARROW_UP, NULL);
    gtk_widget_add_css_class(add, "add-component");
    gtk_box_append(GTK_BOX(whole), add);

    widgets_on_drop(whole, DRAG_ASSETS, 0, G_CALLBACK(on_dropped), page);
    editor_watch(editor, EDIT_VALUES | EDITOR_COMPILED | EDITOR_COMMIT, update, page, whole);
    update(page, EDITOR_COMPILED);
    return whole;
}
