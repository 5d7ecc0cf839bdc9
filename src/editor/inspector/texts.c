/* Controls for text, lists of texts and raw JSON. A text that names something offers the names. */
#include <stdlib.h>
#include <string.h>

#include "editor/inspector/row.h"
#include "editor/picker.h"
#include "editor/widgets.h"
#include "project/edit/tree.h"

/* Tags are words. In other lists, such as the rows of a tile map, commas and spaces count. */
static gboolean is_tags(const Row *row)
{
    return strcmp(row->field->name, "tags") == 0;
}

static gboolean has_lines(const Row *row)
{
    return row->field->type == FIELD_TEXTS ? !is_tags(row) : strcmp(row->name, "Text.text") == 0;
}

static char *text_of(const Row *row)
{
    if (row->mixed || row->value == NULL || json_is_null(row->value)) {
        return g_strdup("");
    }
    if (json_is_string(row->value)) {
        return g_strdup(json_string_value(row->value));
    }
    if (row->field->type != FIELD_TEXTS || !json_is_array(row->value)) {
        char *dumped = json_dumps(row->value, JSON_ENCODE_ANY);
        char *text = g_strdup(dumped);
        free(dumped);
        return text;
    }
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < json_array_size(row->value); i++) {
        const char *item = json_string_value(json_array_get(row->value, i));
        g_string_append(text, i == 0 ? "" : is_tags(row) ? ", " : "\n");
        g_string_append(text, item != NULL ? item : "");
    }
    return g_string_free(text, FALSE);
}

/* The GtkEntry or GtkTextBuffer; each has a "text". */
static void *holder_of(const Row *row)
{
    return has_lines(row) ? (void *)gtk_text_view_get_buffer(GTK_TEXT_VIEW(row->parts[0]))
                          : (void *)row->parts[0];
}

static char *typed_in(const Row *row)
{
    char *typed = NULL;
    g_object_get(holder_of(row), "text", &typed, NULL);
    return typed;
}

static void show(Row *row)
{
    g_autofree char *text = text_of(row);
    g_autofree char *typed = typed_in(row);
    if (strcmp(text, typed) != 0) {
        g_object_set(holder_of(row), "text", text, NULL);
    }
    if (!has_lines(row)) {
        gtk_entry_set_placeholder_text(GTK_ENTRY(row->parts[0]), row->mixed ? "—" : "");
    }
}

static json_t *split(const Row *row, const char *typed)
{
    g_auto(GStrv) items = g_strsplit(typed, is_tags(row) ? "," : "\n", -1);
    json_t *list = json_array();
    for (char **item = items; *item != NULL; item++) {
        if (is_tags(row) ? *g_strstrip(*item) != '\0' : **item != '\0' || item[1] != NULL) {
            json_array_append_new(list, json_string(*item));
        }
    }
    return list;
}

static void commit(Row *row)
{
    g_autofree char *shown = text_of(row);
    g_autofree char *typed = typed_in(row);
    if (strcmp(shown, typed) == 0) {
        return;
    }
    gboolean resets =
        *typed == '\0' && (row->field->type == FIELD_JSON || json_is_null(row->initial));
    json_t *value = resets                            ? NULL
                    : row->field->type == FIELD_TEXT  ? json_string(typed)
                    : row->field->type == FIELD_TEXTS ? split(row, typed)
                                                      : json_loads(typed, 0, NULL);
    if (value == NULL && !resets) {
        edit_refuse(row->subject->edit, "%s must be JSON", row->title);
    } else {
        row_set(row, value);
    }
    row_update(row, ROW_ALWAYS);
}

static void offer_objects(void *user, Picker *picker)
{
    const Edit *edit = ((const Row *)user)->subject->edit;
    for (const EditNode *node = edit_next(edit->root); node != NULL; node = edit_next(node)) {
        picker_add(picker, edit_name(node), widgets_object_icon(node), edit_name(node), NULL);
    }
}

static void offer_scenes(void *user, Picker *picker)
{
    const GPtrArray *assets = ((const Row *)user)->subject->edit->assets->list;
    for (guint i = 0; i < assets->len; i++) {
        const Asset *asset = assets->pdata[i];
        if (asset->kind == ASSET_SCENE) {
            picker_add(picker, asset->stem, widgets_asset_icon(ASSET_SCENE), asset->stem,
                       asset->path);
        }
    }
}

static void offer_model_clips(void *user, Picker *picker)
{
    const Subject *subject = ((const Row *)user)->subject;
    const Build *imported = editor_imported(subject->editor);
    const char *mesh =
        json_string_value(edit_get(subject->edit, g_array_index(subject->targets, EditTarget, 0),
                                   EDIT_PATH("components", "MeshRenderer", "mesh")));
    const Asset *asset =
        imported != NULL && mesh != NULL
            ? assets_resolve(imported->project->assets, mesh, 1 << ASSET_MODEL, NULL)
            : NULL;
    const Model *model = asset != NULL ? project_content(imported->project, asset)->model : NULL;
    for (guint i = 0; model != NULL && i < model->skeleton.clip_count; i++) {
        picker_add(picker, model->skeleton.clips[i].name, "media-playback-start-symbolic",
                   model->skeleton.clips[i].name, NULL);
    }
}

static PickerFill *offer_for(const Row *row)
{
    static const struct {
        const char *name;
        PickerFill *offer;
    } offers[] = {
        {"startScene", offer_scenes},
        {"Animator.clip", offer_model_clips},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(offers); i++) {
        if (strcmp(row->name, offers[i].name) == 0) {
            return offers[i].offer;
        }
    }
    return field_names_object(row->field) ? offer_objects : NULL;
}

static void on_picked(void *row, const char *name)
{
    row_set(row, json_string(name));
}

static gboolean on_object_dropped(Row *row, const GValue *value)
{
    const EditNode *node = edit_node(row->subject->edit, g_value_get_uint(value));
    if (node != NULL) {
        on_picked(row, edit_name(node));
    }
    return node != NULL;
}

static GtkWidget *with_offers(Row *row, PickerFill *offer)
{
    GtkWidget *button =
        picker_new(gtk_image_new_from_icon_name("pan-down-symbolic"), offer, on_picked, row);
    g_autofree char *name = g_strconcat("choose-", row->name, NULL);
    g_object_set(button, "name", name, "tooltip-text", "Choose", NULL);
    GtkWidget *box = widgets_styled(widgets_row(0, row->parts[0], button, NULL), "linked");
    if (offer == offer_objects) {
        GtkDropTarget *drop =
            widgets_on_drop(box, DRAG_OBJECT, 0, G_CALLBACK(on_object_dropped), row);
        gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drop), GTK_PHASE_CAPTURE);
    }
    return box;
}

GtkWidget *control_text(Row *row)
{
    row->show = show;
    row->parts[0] = has_lines(row)
                        ? g_object_new(GTK_TYPE_TEXT_VIEW, "monospace",
                                       row->field->type == FIELD_TEXTS, "accepts-tab", FALSE, NULL)
                        : g_object_new(GTK_TYPE_ENTRY, "width-chars", 4, "max-width-chars", 4,
                                       "hexpand", TRUE, NULL);
    row_edit_with(row, row->parts[0], commit);
    if (has_lines(row)) {
        gboolean is_list = row->field->type == FIELD_TEXTS;
        GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", row->parts[0],
                                           "min-content-height", is_list ? 150 : 56, NULL);
        gtk_widget_add_css_class(scroller, "lines");
        if (!is_list) {
            return scroller;
        }
        /* Long lines need the whole width. */
        gtk_box_append(GTK_BOX(row->widget), scroller);
        return widgets_label("One to a line", "dim-label");
    }
    return offer_for(row) != NULL ? with_offers(row, offer_for(row)) : row->parts[0];
}
