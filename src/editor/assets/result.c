/* All that takes time is done on another thread, one job at a time: first the study of the asset,
 * and then each new view of a model that is being turned. */
#include "authoring/facts.h"
#include "editor/assets/page.h"
#include "editor/easel.h"
#include "editor/inspector/form.h"
#include "editor/mirror.h"
#include "editor/widgets.h"
#include "editor/work.h"
#include "player/frontend/audition.h"
#include "player/preview/likeness.h"
#include "player/preview/portrait.h"

#define FONT_SAMPLE "The quick brown fox\njumps over the lazy dog.\n0123456789"

enum { STAGE_HEIGHT = 200, STAGE_MARGIN = 8, FONT_WIDTH = 290, KEY_TURN = 15 };

typedef struct Result Result;

/* A job has it to itself while it runs. */
typedef struct Study {
    Result *result;
    Stock *stock;
    const Asset *asset; /* the stock's */
    GPtrArray *facts;   /* NULL until it has been studied */
    Preview *portrait;
    Painter *painter;
    float peaks[WAVE_PEAKS];
    double yaw, pitch;
    int width, height;
    Frame frame;
} Study;

struct Result {
    Editor *editor;
    char *path;
    GtkWidget *section, *stage, *wave, *note;
    GtkBox *facts;
    Study *study; /* NULL while a job has it */
    Stock *own_stock;
    gboolean busy, is_new;
    AssetKind kind;
    Frame frame;
    double yaw, pitch, grabbed[2];
    int width, height; /* of the stage, in the screen's pixels */
};

static void study_free(Study *study)
{
    g_clear_pointer(&study->facts, g_ptr_array_unref);
    g_clear_pointer(&study->painter, painter_free);
    g_clear_pointer(&study->portrait, preview_free);
    frame_clear(&study->frame);
    stock_unref(study->stock);
    g_free(study);
}

static void run_study(void *data)
{
    Study *study = data;
    const Asset *asset = study->asset;
    const Content *content = project_content(study->stock->project, asset);
    if (study->facts == NULL) {
        study->facts = facts_of(study->stock->project, asset, study->stock->cache);
        study->portrait = portrait_new(study->stock, asset->path);
        study->painter = study->portrait != NULL ? painter_new() : NULL;
    }
    if (study->portrait != NULL) {
        portrait_draw(study->painter, study->portrait, study->yaw, study->pitch, study->width,
                      study->height, &study->frame);
    } else if (content->picture != NULL) {
        likeness_of_picture(picture_flat(content->picture), &study->frame);
    } else if (content->font != NULL) {
        likeness_of_font(content->font, &asset->settings.font, FONT_SAMPLE, FONT_WIDTH,
                         &study->frame);
    } else if (content->sound != NULL) {
        audition_peaks(content->sound, project_is_track(asset), study->peaks, WAVE_PEAKS);
    }
}

static void show_facts(const Result *result, const Study *study)
{
    const GPtrArray *facts = study->facts;
    widgets_clear(result->facts);
    for (guint i = 0; i < facts->len; i += 2) {
        GtkWidget *name = widgets_label(facts->pdata[i], "dim-label");
        GtkWidget *value = widgets_paragraph(facts->pdata[i + 1], NULL);
        g_object_set(name, "max-width-chars", 1, "width-request", 104, "valign", GTK_ALIGN_START,
                     "tooltip-text", facts->pdata[i], NULL);
        gtk_widget_set_hexpand(value, TRUE);
        gtk_box_append(result->facts, widgets_row(8, name, value, NULL));
    }
    gtk_widget_set_visible(result->note, facts->len == 0 && result->frame.pixels == NULL);
    gtk_label_set_text(GTK_LABEL(result->note), "It could not be imported.");
    gboolean is_empty = study->portrait != NULL && frame_is_blank(&result->frame);
    gtk_widget_set_visible(result->section, !is_empty || facts->len > 0);
    gtk_widget_set_visible(result->stage, result->frame.pixels != NULL);
    asset_wave_show(result->wave, project_content(study->stock->project, study->asset)->sound,
                    project_is_track(study->asset), study->peaks);
}

static void go_on(Result *result);

static void end_study(void *data, gboolean wanted)
{
    Study *study = data;
    if (!wanted) {
        study_free(study);
        return;
    }
    Result *result = study->result;
    result->busy = FALSE;
    result->study = study;
    frame_clear(&result->frame);
    result->frame = study->frame;
    study->frame = (Frame){0};
    if (result->is_new) {
        show_facts(result, study);
    }
    gtk_widget_queue_draw(result->stage);
    go_on(result);
}

/* The shared one does not follow scripts. */
static Stock *stock_for(Result *result)
{
    Build *build = editor_imported(result->editor);
    if (result->kind != ASSET_SCRIPT || build == NULL) {
        return mirror_stock(result->editor);
    }
    if (result->own_stock == NULL) {
        result->own_stock = stock_new(build);
    }
    return result->own_stock;
}

/* Starts whatever job is due. */
static void go_on(Result *result)
{
    Stock *stock = stock_for(result);
    const Asset *asset = stock != NULL ? assets_find(stock->project->assets, result->path) : NULL;
    const Study *last = result->study;
    if (result->busy || asset == NULL) {
        return;
    }
    result->is_new = last == NULL || last->stock != stock;
    if (result->is_new) {
        g_clear_pointer(&result->study, study_free);
        result->study = g_new(Study, 1);
        *result->study = (Study){.result = result, .stock = stock_ref(stock), .asset = asset};
    } else if (last->portrait == NULL ||
               (last->yaw == result->yaw && last->pitch == result->pitch &&
                last->width == result->width && last->height == result->height)) {
        return;
    }
    Study *study = g_steal_pointer(&result->study);
    study->yaw = result->yaw;
    study->pitch = result->pitch;
    study->width = result->width;
    study->height = result->height;
    result->busy = TRUE;
    work_start(result->section, run_study, end_study, study);
}

static void on_imported(void *result, G_GNUC_UNUSED unsigned changes)
{
    g_clear_pointer(&((Result *)result)->own_stock, stock_unref);
    go_on(result);
}

static void paint_checks(GtkSnapshot *snapshot, graphene_rect_t rect)
{
    enum { CHECK = 8 };
    int width = (int)rect.size.width;
    int height = (int)rect.size.height;
    g_auto(Frame) checks = {width, height, g_new(guint32, (gsize)(width * height)), NULL};
    for (int i = 0; i < width * height; i++) {
        checks.pixels[i] = (i % width / CHECK + i / width / CHECK) % 2 ? 0xFF777777 : 0xFF999999;
    }
    easel_pixels(snapshot, &checks, rect);
}

static void paint(void *user, GtkSnapshot *snapshot, int width, int height)
{
    Result *result = user;
    const Frame *frame = &result->frame;
    gboolean is_flat = result->kind == ASSET_PICTURE || result->kind == ASSET_FONT;
    graphene_rect_t place = easel_rect(0, 0, width, height);
    if (is_flat) {
        double scale = MIN((double)(width - 2 * STAGE_MARGIN) / frame->width,
                           (double)(height - 2 * STAGE_MARGIN) / frame->height);
        scale = scale > 1 ? floor(scale) : scale;
        place = easel_rect(round((width - frame->width * scale) / 2),
                           round((height - frame->height * scale) / 2), ceil(frame->width * scale),
                           ceil(frame->height * scale));
    }
    if (result->kind == ASSET_PICTURE) {
        paint_checks(snapshot, place);
    }
    easel_pixels(snapshot, frame, place);
    result->width = width * gtk_widget_get_scale_factor(result->stage);
    result->height = height * gtk_widget_get_scale_factor(result->stage);
    go_on(result);
}

static void turn_to(Result *result, double yaw, double pitch)
{
    result->yaw = yaw;
    result->pitch = CLAMP(pitch, -89, 89);
    go_on(result);
}

static void on_grabbed(Result *result)
{
    result->grabbed[0] = result->yaw;
    result->grabbed[1] = result->pitch;
    gtk_widget_grab_focus(result->stage);
}

static void on_dragged(Result *result, double across, double down)
{
    turn_to(result, result->grabbed[0] - across * 0.8, result->grabbed[1] - down * 0.6);
}

static gboolean on_key(Result *result, guint key)
{
    int across = (key == GDK_KEY_Left) - (key == GDK_KEY_Right);
    int down = (key == GDK_KEY_Up) - (key == GDK_KEY_Down);
    turn_to(result, result->yaw + across * KEY_TURN, result->pitch + down * KEY_TURN);
    return across != 0 || down != 0;
}

static GtkWidget *make_stage(Result *result)
{
    GtkWidget *stage = easel_new("asset-picture", "The imported asset", paint, result);
    gboolean turns = result->kind != ASSET_PICTURE && result->kind != ASSET_FONT;
    g_object_set(stage, "height-request",
                 result->kind == ASSET_FONT ? STAGE_HEIGHT / 2 : STAGE_HEIGHT, "vexpand", FALSE,
                 "visible", FALSE, "focusable", turns, "tooltip-text",
                 turns ? "Drag, or use the arrow keys, to turn it" : "As the console has it", NULL);
    gtk_widget_add_css_class(stage, "asset-stage");
    if (turns) {
        GtkGesture *drag = gtk_gesture_drag_new();
        g_signal_connect_swapped(drag, "drag-begin", G_CALLBACK(on_grabbed), result);
        g_signal_connect_swapped(drag, "drag-update", G_CALLBACK(on_dragged), result);
        gtk_widget_add_controller(stage, GTK_EVENT_CONTROLLER(drag));
        widgets_on_key(stage, GTK_PHASE_BUBBLE, G_CALLBACK(on_key), result);
        gtk_widget_set_cursor_from_name(stage, "grab");
    }
    return stage;
}

static void result_free(void *data)
{
    Result *result = data;
    g_clear_pointer(&result->study, study_free);
    g_clear_pointer(&result->own_stock, stock_unref);
    frame_clear(&result->frame);
    g_free(result->path);
    g_free(result);
}

GtkWidget *asset_result_new(Editor *editor, const char *path)
{
    Result *result = g_new(Result, 1);
    *result = (Result){.editor = editor,
                       .path = g_strdup(path),
                       .kind = (AssetKind)assets_kind_of(path),
                       .wave = asset_wave_new(),
                       .note = widgets_label("Importing…", "dim-label"),
                       .facts = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                             "spacing", 4, "name", "asset-facts", NULL),
                       .yaw = PORTRAIT_YAW,
                       .pitch = PORTRAIT_PITCH,
                       .width = FONT_WIDTH,
                       .height = STAGE_HEIGHT};
    result->stage = make_stage(result);
    GtkWidget *body =
        widgets_column(8, result->note, result->stage, result->wave, result->facts, NULL);
    result->section = form_section(widgets_asset_icon(result->kind), "Result",
                                   "What the console gets. A percentage is of one scene's budget.",
                                   NULL, widgets_styled(body, "asset-result"));
    g_object_set_data_full(G_OBJECT(result->section), "result", result, result_free);
    editor_watch(editor, EDITOR_IMPORTED, on_imported, result, result->section);
    go_on(result);
    return result->section;
}
