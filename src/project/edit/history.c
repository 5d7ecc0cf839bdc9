#include "project/edit/history.h"

#include "project/edit/file.h"
#include "project/edit/tree.h"

typedef struct Deed {
    EditDeed *run;
    void *data;
    GDestroyNotify free_data;
} Deed;

typedef struct Step {
    char *label;
    gsize gesture;
    GHashTable *others; /* from each container to the contents that it does not have now */
    GHashTable *files;
    GArray *deeds;
    EditFile *scene;
    GArray *selections[2]; /* before and after */
} Step;

struct EditHistory {
    GPtrArray *done, *undone; /* Step, the nearest last */
    Step *open;
    guint depth;
    gboolean refresh_later;
};

static void deed_clear(void *data)
{
    const Deed *deed = data;
    deed->free_data(deed->data);
}

static void step_clear(void *data)
{
    Step *step = data;
    g_free(step->label);
    g_hash_table_unref(step->others);
    g_hash_table_unref(step->files);
    g_array_unref(step->deeds);
    g_array_unref(step->selections[0]);
    g_clear_pointer(&step->selections[1], g_array_unref);
}

static void step_unref(void *step)
{
    g_rc_box_release_full(step, step_clear);
}

EditHistory *edit_history_new(void)
{
    EditHistory *history = g_new0(EditHistory, 1);
    history->done = g_ptr_array_new_with_free_func(step_unref);
    history->undone = g_ptr_array_new_with_free_func(step_unref);
    return history;
}

void edit_history_free(EditHistory *history)
{
    g_ptr_array_unref(history->done);
    g_ptr_array_unref(history->undone);
    g_clear_pointer(&history->open, step_unref);
    g_free(history);
}

void edit_history_refresh_later(EditHistory *history)
{
    history->refresh_later = TRUE;
}

gboolean edit_in_step(const Edit *edit)
{
    return edit->history->depth > 0;
}

void edit_begin(Edit *edit, const char *label)
{
    if (edit->history->depth++ > 0) {
        return;
    }
    Step *step = edit->history->open = g_rc_box_new0(Step);
    step->label = g_strdup(label);
    step->others =
        g_hash_table_new_full(NULL, NULL, (GDestroyNotify)json_decref, (GDestroyNotify)json_decref);
    step->files = g_hash_table_new(NULL, NULL);
    step->deeds = g_array_new(FALSE, FALSE, sizeof(Deed));
    g_array_set_clear_func(step->deeds, deed_clear);
    step->scene = edit->scene;
    step->selections[0] = g_array_copy(edit->selection);
}

void edit_resume(Edit *edit, const char *label, gsize gesture)
{
    EditHistory *history = edit->history;
    GPtrArray *done = history->done;
    if (history->depth > 0 || gesture == 0) {
        edit_begin(edit, label);
    } else if (done->len > 0 && ((const Step *)done->pdata[done->len - 1])->gesture == gesture) {
        history->open = g_ptr_array_steal_index(done, done->len - 1);
        history->depth = 1;
        g_clear_pointer(&history->open->selections[1], g_array_unref);
        edit_notify(edit, EDIT_HISTORY);
    } else {
        edit_begin(edit, label);
        history->open->gesture = gesture;
    }
}

void edit_touch(Edit *edit, EditFile *file, json_t *container)
{
    const Step *step = edit->history->open;
    g_hash_table_add(step->files, file);
    if (!g_hash_table_contains(step->others, container)) {
        g_hash_table_insert(step->others, json_incref(container), json_copy(container));
    }
}

void edit_record(Edit *edit, EditDeed *deed, void *data, GDestroyNotify free_data)
{
    g_array_append_vals(edit->history->open->deeds, &(Deed){deed, data, free_data}, 1);
}

static void refill(json_t *container, json_t *contents)
{
    if (json_is_object(container)) {
        json_object_clear(container);
        json_object_update(container, contents);
    } else {
        json_array_clear(container);
        json_array_extend(container, contents);
    }
}

static void swap(void *container, void *other, G_GNUC_UNUSED void *user)
{
    g_autoptr(json_t) now = json_copy(container);
    refill(container, other);
    refill(other, now);
}

static gboolean differs(void *container, void *other, G_GNUC_UNUSED void *user)
{
    return !json_equal(container, other);
}

static void judge(void *file, G_GNUC_UNUSED void *same, void *edit)
{
    edit_file_judge(edit, file);
}

static void settle(Edit *edit, const Step *step)
{
    if (g_hash_table_size(step->files) > 0) {
        g_hash_table_foreach(step->files, judge, edit);
        edit_tree_rebuild(edit);
        edit_notify(edit, EDIT_VALUES);
    }
}

static void replay(Edit *edit, const Step *step, gboolean undo)
{
    g_hash_table_foreach(step->others, swap, NULL);
    settle(edit, step);
    for (guint i = 0; i < step->deeds->len; i++) {
        const Deed *deed = &g_array_index(step->deeds, Deed, undo ? step->deeds->len - 1 - i : i);
        deed->run(edit, deed->data, undo);
    }
}

void edit_roll_back(Edit *edit)
{
    const Step *step = edit->history->open;
    replay(edit, step, TRUE);
    g_hash_table_remove_all(step->others);
    g_array_set_size(step->deeds, 0);
}

void edit_end(Edit *edit)
{
    EditHistory *history = edit->history;
    if (--history->depth > 0) {
        return;
    }
    Step *step = g_steal_pointer(&history->open);
    if (step->deeds->len > 0 || g_hash_table_find(step->others, differs, NULL) != NULL) {
        settle(edit, step);
        step->selections[1] = g_array_copy(edit->selection);
        g_ptr_array_add(history->done, step);
        g_ptr_array_set_size(history->undone, 0);
        edit_notify(edit, EDIT_HISTORY);
    } else {
        /* Equal parts may have been put in the place of those that other steps know. */
        replay(edit, step, TRUE);
        step_unref(step);
    }
    if (history->refresh_later) {
        history->refresh_later = FALSE;
        edit_refresh(edit);
    }
}

static const char *label_of(const Edit *edit, const GPtrArray *steps)
{
    return steps->len > 0 && !edit_in_step(edit)
               ? ((const Step *)steps->pdata[steps->len - 1])->label
               : NULL;
}

const char *edit_undo_label(const Edit *edit)
{
    return label_of(edit, edit->history->done);
}

const char *edit_redo_label(const Edit *edit)
{
    return label_of(edit, edit->history->undone);
}

static void travel(Edit *edit, GPtrArray *from, GPtrArray *to, gboolean undo)
{
    if (label_of(edit, from) == NULL) {
        return;
    }
    Step *step = g_ptr_array_steal_index(from, from->len - 1);
    /* A deed may find a file changed on the disk, and reloading that ends all that can be redone.
     */
    g_ptr_array_add(to, g_rc_box_acquire(step));
    replay(edit, step, undo);
    if (g_hash_table_contains(step->files, step->scene)) {
        const GArray *selection = step->selections[undo ? 0 : 1];
        edit_show(edit, step->scene);
        edit_select(edit, (const EditId *)selection->data, selection->len);
    }
    step_unref(step);
    edit_notify(edit, EDIT_HISTORY);
}

void edit_undo(Edit *edit)
{
    travel(edit, edit->history->done, edit->history->undone, TRUE);
}

void edit_redo(Edit *edit)
{
    travel(edit, edit->history->undone, edit->history->done, FALSE);
}
