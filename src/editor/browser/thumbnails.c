/* Thumbnails are drawn a few at a time on another thread, and only for the tiles in sight. When the
 * assets change, the old ones stay until the new are ready. */
#include "editor/browser/browser.h"
#include "editor/easel.h"
#include "editor/mirror.h"
#include "editor/work.h"
#include "player/preview/likeness.h"

enum { BATCH = 6 };

struct Thumbnails {
    Browser *browser;
    Stock *stock;
    GHashTable *textures; /* by path */
    GHashTable *current;  /* the paths that have been tried with this stock */
    gboolean busy, wanted;
};

typedef struct Batch {
    Thumbnails *thumbnails;
    Stock *stock;
    int size;
    guint count;
    char *paths[BATCH];
    Frame frames[BATCH]; /* empty where there is none */
} Batch;

GdkTexture *thumbnails_get(const Thumbnails *thumbnails, const char *path)
{
    return g_hash_table_lookup(thumbnails->textures, path);
}

static void run_batch(void *data)
{
    Batch *batch = data;
    g_autoptr(Painter) painter = painter_new();
    for (guint i = 0; i < batch->count; i++) {
        if (!likeness_thumbnail(batch->stock, painter, batch->paths[i], batch->size,
                                &batch->frames[i])) {
            frame_clear(&batch->frames[i]);
        }
    }
}

static void end_batch(void *data, gboolean wanted)
{
    g_autofree Batch *batch = data;
    Thumbnails *thumbnails = batch->thumbnails;
    for (guint i = 0; i < batch->count; i++) {
        if (wanted && batch->frames[i].pixels != NULL) {
            g_hash_table_insert(thumbnails->textures, g_strdup(batch->paths[i]),
                                easel_texture(&batch->frames[i]));
        } else if (wanted) {
            g_hash_table_remove(thumbnails->textures, batch->paths[i]);
        }
        frame_clear(&batch->frames[i]);
        g_free(batch->paths[i]);
    }
    stock_unref(batch->stock);
    if (wanted) {
        thumbnails->busy = FALSE;
        tiles_show(thumbnails->browser);
        thumbnails_want(thumbnails);
    }
}

static gboolean is_in_sight(const Browser *browser, GtkWidget *tile)
{
    graphene_rect_t box;
    return gtk_widget_compute_bounds(tile, browser->grid, &box) && box.size.width > 0 &&
           box.origin.y + box.size.height > 0 &&
           box.origin.y < (float)gtk_widget_get_height(browser->grid);
}

static void add_if_due(void *tile, G_GNUC_UNUSED void *same, void *user)
{
    Batch *batch = user;
    const Thumbnails *thumbnails = batch->thumbnails;
    const char *path = g_object_get_data(tile, BROWSER_PATH);
    int kind = assets_kind_of(path);
    if (batch->count < BATCH && kind >= 0 && kind != ASSET_SCRIPT && kind != ASSET_SCENE &&
        !g_hash_table_contains(thumbnails->current, path) &&
        is_in_sight(thumbnails->browser, tile)) {
        g_hash_table_add(thumbnails->current, g_strdup(path));
        batch->paths[batch->count++] = g_strdup(path);
    }
}

static void after_paint(GtkWidget *grid, GdkFrameClock *clock)
{
    Thumbnails *thumbnails = g_object_get_data(G_OBJECT(grid), "thumbnails");
    g_signal_handlers_disconnect_by_func(clock, __extension__(void *) after_paint, grid);
    thumbnails->wanted = FALSE;
    Stock *stock = mirror_stock(thumbnails->browser->editor);
    if (thumbnails->busy || stock == NULL) {
        return;
    }
    if (stock != thumbnails->stock) {
        g_clear_pointer(&thumbnails->stock, stock_unref);
        thumbnails->stock = stock_ref(stock);
        g_hash_table_remove_all(thumbnails->current);
    }
    Batch batch = {.thumbnails = thumbnails,
                   .size = BROWSER_THUMBNAIL * gtk_widget_get_scale_factor(grid)};
    g_hash_table_foreach(thumbnails->browser->tiles, add_if_due, &batch);
    if (batch.count > 0) {
        batch.stock = stock_ref(stock);
        thumbnails->busy = TRUE;
        work_start(grid, run_batch, end_batch, g_memdup2(&batch, sizeof batch));
    }
}

void thumbnails_want(Thumbnails *thumbnails)
{
    GtkWidget *grid = thumbnails->browser->grid;
    if (!thumbnails->wanted && gtk_widget_get_mapped(grid)) {
        GdkFrameClock *clock = gtk_widget_get_frame_clock(grid);
        thumbnails->wanted = TRUE;
        g_signal_connect_object(clock, "after-paint", G_CALLBACK(after_paint), grid,
                                G_CONNECT_SWAPPED);
        gdk_frame_clock_request_phase(clock, GDK_FRAME_CLOCK_PHASE_AFTER_PAINT);
    }
}

Thumbnails *thumbnails_new(Browser *browser)
{
    Thumbnails *thumbnails = g_new(Thumbnails, 1);
    *thumbnails = (Thumbnails){
        .browser = browser,
        .textures = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref),
        .current = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(browser->grid));
    g_object_set_data(G_OBJECT(browser->grid), "thumbnails", thumbnails);
    g_signal_connect_swapped(scroll, "value-changed", G_CALLBACK(thumbnails_want), thumbnails);
    g_signal_connect_swapped(scroll, "changed", G_CALLBACK(thumbnails_want), thumbnails);
    g_signal_connect_data(browser->grid, "map", G_CALLBACK(thumbnails_want), thumbnails, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    return thumbnails;
}

void thumbnails_free(Thumbnails *thumbnails)
{
    g_clear_pointer(&thumbnails->stock, stock_unref);
    g_hash_table_unref(thumbnails->textures);
    g_hash_table_unref(thumbnails->current);
    g_free(thumbnails);
}
