#include <math.h>

#include "authoring/organize/creation.h"
#include "editor/hierarchy/hierarchy.h"
#include "project/builtin.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/objects.h"
#include "project/edit/tree.h"
#include "project/edit/value.h"

/* What the menu can create, after the shapes. `rest` is JSON with single quotes. */
static const struct {
    const char *group, *name, *rest;
} presets[] = {
    {"Light", "Directional Light", "'rotation': [-50, -30, 0], 'components': {'Light': {}}"},
    {"Light", "Point Light", "'components': {'Light': {'type': 'point'}}"},
    {"Light", "Ambient Light", "'components': {'Light': {'type': 'ambient', 'intensity': 0.4}}"},
    {"Camera", "Camera", "'components': {'Camera': {}}"},
    {"Camera", "Follow Camera", "'components': {'Camera': {}, 'FollowCamera': {}}"},
    {"Gameplay", "Character", "'components': {'CharacterController': {}}"},
    {"Gameplay", "Trigger", "'components': {'Collider': {'trigger': true}}"},
    {"Gameplay", "Audio Source", "'components': {'AudioSource': {}}"},
    {"Effects", "Sky", "'components': {'Sky': {}}"},
    {"Effects", "Fog", "'components': {'Fog': {}}"},
    {"Effects", "Particles", "'components': {'Particles': {}}"},
    {"Effects", "Billboard", "'components': {'Billboard': {}}"},
    {"UI", "Text", "'components': {'Text': {'text': 'Text'}}"},
    {"UI", "Image", "'components': {'Image': {}}"},
    {"UI", "Panel", "'components': {'Panel': {'width': 96, 'height': 48}}"},
    {"UI", "Bar", "'components': {'Bar': {'width': 80, 'height': 8}}"},
    {"UI", "Menu",
     "'components': {'Menu': {'y': 104}}, 'children': ["
     "{'name': 'Play', 'components': {'Text': {'text': 'Play', 'anchor': 'top'}}},"
     "{'name': 'Options', 'components': {'Text': {'text': 'Options', 'anchor': 'top'}}}]"},
    {"2D", "Sprite", "'components': {'Sprite': {}}"},
    {"2D", "Tile Map", "'components': {'TileMap': {}}"},
    {"2D", "Camera 2D", "'components': {'Camera2D': {}}"},
};

static void add_item(GMenu *menu, const char *label, const char *object, gboolean as_child)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(item, "win.create", "(sb)", object, as_child);
    g_menu_append_item(menu, item);
}

static GMenu *add_group(GMenu *menu, const char *title)
{
    g_autoptr(GMenu) group = g_menu_new();
    g_menu_append_submenu(menu, title, G_MENU_MODEL(group));
    return group;
}

GMenu *hierarchy_create_menu(gboolean as_child)
{
    GMenu *menu = g_menu_new();
    add_item(menu, "Empty Object", "{\"name\": \"Object\"}", as_child);
    GMenu *group = add_group(menu, "Shape");
    for (Builtin shape = 0; shape < BUILTIN_COUNT; shape++) {
        g_autoptr(json_t) object = builtin_object(shape);
        g_autofree char *text = document_format(object);
        add_item(group, builtin_name(shape), text, as_child);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(presets); i++) {
        if (i == 0 || !g_str_equal(presets[i].group, presets[i - 1].group)) {
            group = add_group(menu, presets[i].group);
        }
        g_autofree char *text =
            g_strdup_printf("{'name': '%s', %s}", presets[i].name, presets[i].rest);
        add_item(group, presets[i].name, g_strdelimit(text, "'", '"'), as_child);
    }
    return menu;
}

/* Whether it has the component of a preset of that group. */
static gboolean belongs_to(const Edit *edit, EditId id, const char *group)
{
    gboolean found = FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(presets); i++) {
        g_autoptr(GString) component = g_string_new(presets[i].name);
        g_string_replace(component, " ", "", 0);
        found |= g_str_equal(presets[i].group, group) &&
                 edit_get(edit, EDIT_OBJECT(id), EDIT_PATH("components", component->str)) != NULL;
    }
    return found;
}

static void create(Editor *editor, GVariant *target)
{
    Edit *edit = editor_model(editor);
    const char *text = NULL;
    gboolean as_child = FALSE;
    g_variant_get(target, "(&sb)", &text, &as_child);
    edit_begin(edit, "Create Object");
    EditId id = edit_add(edit, json_loads(text, 0, NULL), as_child ? edit_selected(edit) : 0);
    gboolean flat = id != 0 && belongs_to(edit, id, "2D");
    if (flat) {
        g_action_group_change_action_state(G_ACTION_GROUP(editor), "flat-view",
                                           g_variant_new_boolean(TRUE));
    }
    /* The UI takes no notice of where its objects are. */
    if (id != 0 && edit_node(edit, id)->parent == edit->root && !belongs_to(edit, id, "UI")) {
        const double *point = editor_focus_point(editor);
        edit_set_vector(edit, id, "position",
                        (double[]){round(point[0] * 2) / 2, round(point[1] * 2) / 2,
                                   flat ? 0 : round(point[2] * 2) / 2});
    }
    edit_end(edit);
}

static void copy(void *editor)
{
    g_autofree char *text = edit_copy(editor_model(editor));
    gdk_clipboard_set_text(gtk_widget_get_clipboard(editor), text);
}

static void cut(void *editor)
{
    copy(editor);
    edit_begin(editor_model(editor), "Cut");
    edit_delete(editor_model(editor));
    edit_end(editor_model(editor));
}

/* Beside the selected object. */
static void on_clipboard(GObject *clipboard, GAsyncResult *result, void *user)
{
    g_autoptr(Editor) editor = user;
    Edit *edit = editor_model(editor);
    g_autofree char *text = gdk_clipboard_read_text_finish(GDK_CLIPBOARD(clipboard), result, NULL);
    const EditNode *parent = edit_node(edit, edit_selected(edit))->parent;
    edit_paste(edit, text != NULL ? text : "", parent != NULL ? parent->id : 0);
}

static void paste(void *editor)
{
    gdk_clipboard_read_text_async(gtk_widget_get_clipboard(editor), NULL, on_clipboard,
                                  g_object_ref(editor));
}

static void duplicate(void *editor)
{
    edit_duplicate(editor_model(editor));
}

static void delete_selected(void *editor)
{
    edit_delete(editor_model(editor));
}

static void select_all(void *editor)
{
    /* A text field of GTK 4.8 sometimes passes Ctrl+A on, after it has selected its text. */
    if (GTK_IS_TEXT(gtk_root_get_focus(editor))) {
        return;
    }
    Edit *edit = editor_model(editor);
    g_autoptr(GArray) ids = g_array_new(FALSE, FALSE, sizeof(EditId));
    for (const EditNode *node = edit_next(edit->root); node != NULL; node = edit_next(node)) {
        g_array_append_val(ids, node->id);
    }
    edit_select(edit, (const EditId *)ids->data, ids->len);
}

static void select_none(void *editor)
{
    edit_select(editor_model(editor), NULL, 0);
}

static void group(void *editor)
{
    edit_group(editor_model(editor));
}

static void make_prefab(void *editor)
{
    Edit *edit = editor_model(editor);
    EditId id = edit_selected(edit);
    if (creation_make_prefab(edit, id, "Assets")) {
        editor_toast(editor, "Made %s", edit_prefab_of(edit, id)->path);
    }
}

static void open_prefab(void *editor)
{
    Edit *edit = editor_model(editor);
    g_autofree char *path = g_strdup(edit_prefab_of(edit, edit_selected(edit))->path);
    editor_open(editor, path, 0);
}

static void apply_prefab(void *editor)
{
    edit_apply_overrides(editor_model(editor), edit_selected(editor_model(editor)));
}

static void revert_prefab(void *editor)
{
    edit_revert_overrides(editor_model(editor), edit_selected(editor_model(editor)));
}

static void unpack_prefab(void *editor)
{
    edit_unpack_prefab(editor_model(editor), edit_selected(editor_model(editor)));
}

static void offer(void *editor, G_GNUC_UNUSED unsigned changes)
{
    static const char *const for_any[] = {"cut", "copy", "duplicate", "delete", "group"};
    static const char *const for_copies[] = {"open-prefab", "apply-prefab", "revert-prefab",
                                             "unpack-prefab"};
    const Edit *edit = editor_model(editor);
    gboolean one = edit->selection->len == 1;
    for (size_t i = 0; i < G_N_ELEMENTS(for_any); i++) {
        editor_enable(editor, for_any[i], edit->selection->len > 0);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(for_copies); i++) {
        editor_enable(editor, for_copies[i],
                      one && edit_prefab_of(edit, edit_selected(edit)) != NULL);
    }
    editor_enable(editor, "rename", one);
    editor_enable(editor, "make-prefab", one);
}

void hierarchy_add_commands(Editor *editor)
{
    static const EditorAction actions[] = {
        {"cut", "Cut", "<Control>x", MENU_EDIT_CLIPBOARD, cut},
        {"copy", "Copy", "<Control>c", MENU_EDIT_CLIPBOARD, copy},
        {"paste", "Paste", "<Control>v", MENU_EDIT_CLIPBOARD, paste},
        {"duplicate", "Duplicate", "<Control>d", MENU_EDIT_CLIPBOARD, duplicate},
        {"delete", "Delete", "Delete", MENU_EDIT_CLIPBOARD, delete_selected},
        {"select-all", "Select All", "<Control>a", MENU_EDIT_SELECTION, select_all},
        {"select-none", "Select None", "<Control><Shift>a", MENU_EDIT_SELECTION, select_none},
        {"group", "Group", "<Control>g", MENU_OBJECT_PREFAB, group},
        {"make-prefab", "Make Prefab", NULL, MENU_OBJECT_PREFAB, make_prefab},
        {"open-prefab", "Open Prefab", NULL, MENU_OBJECT_PREFAB, open_prefab},
        {"apply-prefab", "Apply to Prefab", NULL, MENU_OBJECT_PREFAB, apply_prefab},
        {"revert-prefab", "Revert to Prefab", NULL, MENU_OBJECT_PREFAB, revert_prefab},
        {"unpack-prefab", "Unpack Prefab", NULL, MENU_OBJECT_PREFAB, unpack_prefab},
        {0},
    };
    editor_add_actions(editor, "Objects", actions, editor, NULL);
    g_autoptr(GSimpleAction) action = g_simple_action_new("create", G_VARIANT_TYPE("(sb)"));
    g_signal_connect_swapped(action, "activate", G_CALLBACK(create), editor);
    g_action_map_add_action(G_ACTION_MAP(editor), G_ACTION(action));
    g_autoptr(GMenu) menu = hierarchy_create_menu(FALSE);
    g_menu_append_section(editor_menu(editor, MENU_OBJECT_CREATE), NULL, G_MENU_MODEL(menu));
    editor_watch(editor, EDIT_SELECTION | EDIT_HISTORY | EDIT_ASSETS, offer, editor,
                 GTK_WIDGET(editor));
    edit_notify(editor_model(editor), EDIT_SELECTION);
}
