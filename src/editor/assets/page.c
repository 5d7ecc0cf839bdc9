#include "editor/assets/page.h"

#include "editor/inspector/form.h"
#include "editor/widgets.h"
#include "project/edit/file.h"
#include "project/meta.h"

enum { MOST_PROBLEMS = 8 };

typedef struct Page {
    Editor *editor;
    char *path, *meta_path;
    EditFile *meta; /* NULL if there are no import settings */
    GtkBox *problems;
    GtkWidget *mend, *form, *apply, *revert;
} Page;

static void add_problems(const Page *page, const GPtrArray *messages, const char *style)
{
    for (guint i = 0, shown = 0; i < messages->len && shown < MOST_PROBLEMS; i++) {
        int line = 0;
        const char *said = report_about(messages->pdata[i], page->meta_path, &line);
        const char *where = said != NULL ? "Its .meta, line" : "Line";
        said = said != NULL ? said : report_about(messages->pdata[i], page->path, &line);
        if (said != NULL) {
            g_autofree char *placed = g_strdup_printf("%s %d: %s", where, line, said);
            g_autofree char *text = g_utf8_make_valid(line > 0 ? placed : said, -1);
            *text = g_ascii_toupper(*text);
            GtkWidget *label = widgets_paragraph(text, "problem");
            gtk_widget_add_css_class(label, style);
            gtk_widget_set_name(label, "asset-problem");
            gtk_box_append(page->problems, label);
            shown++;
        }
    }
}

static void update(void *user, unsigned changes)
{
    const Page *page = user;
    const Report *report = editor_problems(page->editor);
    if (changes & EDITOR_COMPILED && report != NULL) {
        widgets_clear(page->problems);
        add_problems(page, report->errors, "grave");
        add_problems(page, report->warnings, "mild");
        gtk_widget_set_visible(GTK_WIDGET(page->problems),
                               gtk_widget_get_first_child(GTK_WIDGET(page->problems)) != NULL);
    }
    if (page->meta != NULL) {
        gtk_widget_set_visible(page->mend, page->meta->problem != NULL && !page->meta->newer);
        gtk_widget_set_visible(page->form, page->meta->problem == NULL);
        gtk_widget_set_sensitive(page->revert, page->meta->unsaved);
        widgets_set_class(page->apply, "suggested-action", page->meta->unsaved);
    }
}

static void apply(const Page *page)
{
    editor_save_file(page->editor, page->meta);
}

static void revert(const Page *page)
{
    edit_file_reload(editor_model(page->editor), page->meta);
}

static void open_asset(const Page *page)
{
    editor_open(page->editor, page->path, 0);
}

static void open_meta(const Page *page)
{
    editor_open(page->editor, page->meta_path, 0);
}

static GtkWidget *make_settings(Page *page, const Field *fields)
{
    page->meta = edit_file(editor_model(page->editor), page->meta_path);
    page->revert = widgets_button("Revert", "Go back to the settings that were applied",
                                  G_CALLBACK(revert), page);
    page->apply =
        widgets_button("Apply & Import", "Save these settings, and import the file with them",
                       G_CALLBACK(apply), page);
    GtkWidget *buttons =
        widgets_styled(widgets_row(6, page->revert, page->apply, NULL), "asset-buttons");
    gtk_widget_set_halign(buttons, GTK_ALIGN_END);
    const FormOptions options = {.fields = fields, .path = EDIT_PATH("settings")};
    page->form = widgets_column(0, form_new(page->editor, &EDIT_FILE(page->meta), 1, &options),
                                buttons, NULL);
    page->mend =
        widgets_button("Mend It as Text", "Open the .meta file", G_CALLBACK(open_meta), page);
    return form_section(
        "emblem-system-symbolic", "Import Settings", NULL, NULL,
        widgets_column(0, page->form, widgets_styled(page->mend, "add-component"), NULL));
}

static void page_free(void *data)
{
    Page *page = data;
    g_free(page->path);
    g_free(page->meta_path);
    g_free(page);
}

GtkWidget *asset_page_new(Editor *editor, const char *path)
{
    GtkBox *box = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    Page *page = g_new(Page, 1);
    *page = (Page){.editor = editor,
                   .path = g_strdup(path),
                   .meta_path = g_strconcat(path, META_SUFFIX, NULL),
                   .problems = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                            "margin-bottom", 8, NULL)};
    g_object_set_data_full(G_OBJECT(box), "page", page, page_free);
    gtk_box_append(box, GTK_WIDGET(page->problems));
    const Asset *asset = g_hash_table_lookup(editor_model(editor)->assets->by_path, path);
    if (asset != NULL && asset->kind == ASSET_SCRIPT) {
        GtkWidget *open = widgets_button("Open", "Edit it", G_CALLBACK(open_asset), page);
        gtk_box_append(box, widgets_styled(open, "add-component"));
    } else if (asset != NULL && asset_types[asset->kind].settings->type != FIELD_END) {
        gtk_box_append(box, make_settings(page, asset_types[asset->kind].settings));
    }
    if (asset != NULL && asset->kind != ASSET_SCENE) {
        gtk_box_append(box, asset_result_new(editor, path));
    }
    gtk_box_append(box, asset_used_by_new(editor, path));
    editor_watch(editor, EDITOR_COMPILED | EDIT_FILES, update, page, GTK_WIDGET(box));
    update(page, EDITOR_COMPILED);
    return GTK_WIDGET(box);
}
