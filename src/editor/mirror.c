#include "editor/mirror.h"

#include "editor/work.h"
#include "format/limits.h"
#include "project/edit/file.h"
#include "project/edit/tree.h"

/* An object as it was last seen. */
typedef struct Entry {
    EditId id;
    guint revision;
    int parent;
    Transform transform;
    json_t *rest; /* all that it says but for that */
} Entry;

/* The scene as it was at one moment, and what it compiled to. */
typedef struct Image {
    const EditFile *scene;
    json_t *heading; /* all that the scene says but for its objects */
    GArray *entries;
    GHashTable *numbers; /* from each id to one more than its entry's index */
    Stock *stock;
    PreviewOptions options;
    Preview *preview;
} Image;

struct Mirror {
    Editor *editor;
    GtkWidget *owner;
    MirrorListener *listener;
    void *user;
    PreviewOptions options;
    Image *image;
    Image *compiling; /* which belongs to another thread */
    bool stale, moved, closed;
};

Stock *mirror_stock(Editor *editor)
{
    Build *build = editor_imported(editor);
    Stock *stock = g_object_get_data(G_OBJECT(editor), "stock");
    if (build != NULL && (stock == NULL || !stock_matches(stock, build))) {
        stock = stock_new(build);
        g_object_set_data_full(G_OBJECT(editor), "stock", stock, (GDestroyNotify)stock_unref);
    }
    return stock;
}

static const char *const transform_keys[] = {"position", "rotation", "scale", "prefab", NULL};
static const char *const object_keys[] = {"objects", NULL};

/* It shares its values with `object`. */
static json_t *without(json_t *object, const char *const *keys)
{
    json_t *rest = json_is_object(object) ? json_copy(object) : json_object();
    for (; *keys != NULL; keys++) {
        json_object_del(rest, *keys);
    }
    return rest;
}

static json_t *copy_without(json_t *object, const char *const *keys)
{
    g_autoptr(json_t) rest = without(object, keys);
    return json_deep_copy(rest);
}

static bool equal_without(const json_t *copy, json_t *object, const char *const *keys)
{
    g_autoptr(json_t) rest = without(object, keys);
    return json_equal(copy, rest);
}

/* Much quicker than edit_source, which reads all else too. */
static Triple read_triple(const EditNode *node, const char *key, double initial, double limit)
{
    const json_t *list = json_object_get(node->merged, key);
    Triple read;
    for (size_t axis = 0; axis < 3; axis++) {
        read.axis[axis] = json_number_value(json_array_get(list, axis));
        if (json_array_size(list) != 3 || !json_is_number(json_array_get(list, axis)) ||
            fabs(read.axis[axis]) > limit) {
            return triple(initial, initial, initial);
        }
    }
    return read;
}

static Transform read_transform(const EditNode *node)
{
    return (Transform){read_triple(node, "position", 0, LIMIT_POSITION),
                       read_triple(node, "rotation", 0, LIMIT_ROTATION),
                       read_triple(node, "scale", 1, LIMIT_SCALE)};
}

static void add_entries(Image *image, const EditNode *above, int parent)
{
    for (guint i = 0; i < above->children->len; i++) {
        const EditNode *node = above->children->pdata[i];
        const Entry entry = {node->id, node->revision, parent, read_transform(node),
                             copy_without(node->merged, transform_keys)};
        g_array_append_val(image->entries, entry);
        g_hash_table_insert(image->numbers, GUINT_TO_POINTER(node->id),
                            GUINT_TO_POINTER(image->entries->len));
        add_entries(image, node, (int)image->entries->len - 1);
    }
}

static json_t *heading_of(const Edit *edit)
{
    return edit_shows_prefab(edit) ? NULL : edit->scene->root;
}

static void clear_entry(void *entry)
{
    json_decref(((Entry *)entry)->rest);
}

static Image *image_new(const Edit *edit, Stock *stock, PreviewOptions options)
{
    Image *image = g_new(Image, 1);
    *image = (Image){
        .scene = edit->scene,
        .heading = copy_without(heading_of(edit), object_keys),
        .entries = g_array_new(FALSE, FALSE, sizeof(Entry)),
        .numbers = g_hash_table_new(NULL, NULL),
        .stock = stock_ref(stock),
        .options = options,
    };
    image->options.studio = edit_shows_prefab(edit);
    g_array_set_clear_func(image->entries, clear_entry);
    add_entries(image, edit->root, PREVIEW_NONE);
    return image;
}

static void image_free(Image *image)
{
    json_decref(image->heading);
    g_array_unref(image->entries);
    g_hash_table_unref(image->numbers);
    g_clear_pointer(&image->preview, preview_free);
    stock_unref(image->stock);
    g_free(image);
}

static json_t *write_triple(Triple values)
{
    return json_pack("[fff]", values.x, values.y, values.z);
}

static void compile(void *user)
{
    const Mirror *mirror = user;
    Image *image = mirror->compiling;
    json_t *scene = json_deep_copy(image->heading);
    json_t *tops = json_array();
    json_object_set_new(scene, "objects", tops);
    g_autofree json_t **children = g_new(json_t *, image->entries->len);
    for (guint i = 0; i < image->entries->len; i++) {
        const Entry *entry = &g_array_index(image->entries, Entry, i);
        json_t *object = json_copy(entry->rest);
        json_object_set_new(object, "position", write_triple(entry->transform.position));
        json_object_set_new(object, "rotation", write_triple(entry->transform.rotation));
        json_object_set_new(object, "scale", write_triple(entry->transform.scale));
        json_object_set_new(object, "children", children[i] = json_array());
        json_array_append_new(entry->parent != PREVIEW_NONE ? children[entry->parent] : tops,
                              object);
    }
    image->preview = preview_new(image->stock, scene, image->options);
}

/* Returns whether anything has moved. */
static bool follow(Mirror *mirror)
{
    const Edit *edit = editor_model(mirror->editor);
    const Image *image = mirror->image;
    bool moved = false;
    mirror->stale |= !equal_without(image->heading, heading_of(edit), object_keys);
    for (guint i = 0; i < image->entries->len; i++) {
        Entry *entry = &g_array_index(image->entries, Entry, i);
        const EditNode *node = edit_node(edit, entry->id);
        if (node == NULL || node->revision == entry->revision) {
            continue;
        }
        entry->revision = node->revision;
        mirror->stale |= !equal_without(entry->rest, node->merged, transform_keys);
        Transform transform = read_transform(node);
        if (!transform_equal(&transform, &entry->transform)) {
            entry->transform = transform;
            int part = g_array_index(image->preview->object_parts, int, i);
            if (part != PREVIEW_NONE) {
                preview_move(image->preview, part, &transform);
            }
            moved = true;
        }
    }
    mirror->moved |= moved;
    return moved;
}

static void start(Mirror *mirror);

static void on_compiled(void *user)
{
    Mirror *mirror = user;
    Image *image = g_steal_pointer(&mirror->compiling);
    if (mirror->closed || image->scene != editor_model(mirror->editor)->scene) {
        image_free(image);
    } else {
        g_clear_pointer(&mirror->image, image_free);
        mirror->image = image;
        follow(mirror);
        mirror->listener(mirror->user, true);
    }
    start(mirror);
}

static void start(Mirror *mirror)
{
    if (!mirror->stale || mirror->compiling != NULL || mirror->closed ||
        !gtk_widget_get_mapped(mirror->owner)) {
        return;
    }
    const Edit *edit = editor_model(mirror->editor);
    Stock *stock = mirror_stock(mirror->editor);
    if (stock != NULL && edit->scene != NULL) {
        mirror->stale = mirror->moved = false;
        mirror->compiling = image_new(edit, stock, mirror->options);
        work_start_holding(mirror->owner, compile, on_compiled, mirror);
    }
}

void mirror_follow(Mirror *mirror)
{
    if (mirror->image != NULL && mirror->image->scene != editor_model(mirror->editor)->scene) {
        g_clear_pointer(&mirror->image, image_free);
        mirror->listener(mirror->user, true);
    }
    if (mirror->image != NULL && gtk_widget_get_mapped(mirror->owner) && follow(mirror)) {
        mirror->listener(mirror->user, false);
    }
    start(mirror);
}

static void on_change(void *user, unsigned changes)
{
    Mirror *mirror = user;
    if (changes & EDITOR_CLOSING) {
        mirror->closed = true;
        return;
    }
    mirror->stale |= (changes & (EDIT_SCENE | EDIT_TREE)) != 0;
    /* Light that is baked falls elsewhere once something has moved. */
    mirror->stale |=
        changes & EDIT_HISTORY && mirror->options.baked && (mirror->moved || changes & EDIT_VALUES);
    mirror->stale |=
        changes & EDITOR_IMPORTED &&
        (mirror->image == NULL || mirror->image->stock != mirror_stock(mirror->editor));
    mirror_follow(mirror);
}

static void mirror_free(void *data)
{
    g_clear_pointer(&((Mirror *)data)->image, image_free);
    g_free(data);
}

Mirror *mirror_new(Editor *editor, GtkWidget *owner, MirrorListener *listener, void *user)
{
    Mirror *mirror = g_new(Mirror, 1);
    *mirror = (Mirror){
        .editor = editor, .owner = owner, .listener = listener, .user = user, .stale = true};
    g_object_set_data_full(G_OBJECT(owner), "mirror", mirror, mirror_free);
    g_signal_connect_data(owner, "map", G_CALLBACK(mirror_follow), mirror, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    editor_watch(editor,
                 EDIT_SCENE | EDIT_TREE | EDIT_VALUES | EDIT_HISTORY | EDITOR_IMPORTED |
                     EDITOR_CLOSING,
                 on_change, mirror, owner);
    return mirror;
}

void mirror_set_options(Mirror *mirror, PreviewOptions options)
{
    mirror->stale |=
        options.without != mirror->options.without || options.baked != mirror->options.baked;
    mirror->options = options;
    start(mirror);
}

Preview *mirror_preview(const Mirror *mirror)
{
    return mirror->image != NULL ? mirror->image->preview : NULL;
}

EditId mirror_id(const Mirror *mirror, int part)
{
    return g_array_index(mirror->image->entries, Entry, mirror->image->preview->parts[part].object)
        .id;
}

int mirror_part(const Mirror *mirror, EditId id)
{
    const Image *image = mirror->image;
    guint number = image != NULL
                       ? GPOINTER_TO_UINT(g_hash_table_lookup(image->numbers, GUINT_TO_POINTER(id)))
                       : 0;
    return number > 0 ? g_array_index(image->preview->object_parts, int, number - 1) : PREVIEW_NONE;
}
