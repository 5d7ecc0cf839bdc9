/* Painting the selected tile map, from a palette over the view. A stroke is one step. */
#include "editor/scene/view.h"
#include "editor/widgets.h"
#include "player/preview/likeness.h"
#include "player/preview/sketch.h"
#include "project/edit/history.h"
#include "project/edit/space.h"
#include "project/edit/tiles.h"
#include "project/edit/tree.h"

enum { SWATCH_SIZE = 32 };

typedef struct Canvas {
    const TileMapSource *map;
    const Picture *picture; /* NULL until it has been chosen and imported */
    int columns, tiles;     /* of the picture */
} Canvas;

static bool find_canvas(const SceneView *view, Canvas *canvas)
{
    const Stock *stock = mirror_stock(view->editor);
    const TileMapSource *map = view->edit->selection->len == 1 && stock != NULL
                                   ? edit_tile_map(view->edit, edit_selected(view->edit))
                                   : NULL;
    const Asset *asset = map != NULL && map->picture != NULL
                             ? assets_find(stock->project->assets, map->picture->path)
                             : NULL;
    const Picture *picture = asset != NULL ? project_content(stock->project, asset)->picture : NULL;
    *canvas = (Canvas){.map = map, .picture = picture != NULL ? picture_flat(picture) : NULL};
    if (picture != NULL) {
        canvas->columns = (int)canvas->picture->width / map->tile_width;
        canvas->tiles = canvas->columns * ((int)canvas->picture->height / map->tile_height);
    }
    return picture != NULL;
}

/* Where the bottom left of the map is, and the size of a cell. False if no brush is in use. */
static bool find_grid(const SceneView *view, Triple *origin, Triple *size)
{
    Canvas canvas;
    if (view->brush == VIEW_NO_BRUSH || !view->eye.flat || !find_canvas(view, &canvas)) {
        return false;
    }
    EditMatrix world =
        edit_world_matrix(view->edit, edit_node(view->edit, edit_selected(view->edit)));
    *origin = triple(world.at[0][3], world.at[1][3], 0);
    *size = triple_scale(triple(canvas.map->tile_width, canvas.map->tile_height, 0),
                         1.0 / mirror_stock(view->editor)->project->settings->pixels_per_metre);
    return true;
}

bool view_has_brush(const SceneView *view)
{
    Triple origin;
    Triple size;
    return find_grid(view, &origin, &size);
}

static Triple cell_at(const SceneView *view, Pixel pointer, Triple origin, Triple size)
{
    Lens lens = view_lens(view);
    Sightline ray = lens_sightline(&lens, pointer);
    Triple point = transform_along(ray.origin, ray.direction,
                                   sightline_to_plane(ray, origin, triple(0, 0, 1)));
    return triple(floor((point.x - origin.x) / size.x), floor((point.y - origin.y) / size.y), 0);
}

void view_stroke(SceneView *view, Pixel from, Pixel to, GdkModifierType keys)
{
    Triple origin;
    Triple size;
    if (!find_grid(view, &origin, &size)) {
        return;
    }
    Triple first = cell_at(view, from, origin, size);
    Triple last = cell_at(view, to, origin, size);
    int steps = (int)MAX(fabs(last.x - first.x), fabs(last.y - first.y));
    guint brush = keys & GDK_SHIFT_MASK ? 0 : (guint)view->brush;
    Canvas canvas;
    /* Each cell that is painted makes the map's source anew. */
    for (int i = 0; i <= steps && find_canvas(view, &canvas); i++) {
        g_autoptr(GArray) palette = edit_tile_palette(canvas.map, canvas.tiles);
        Triple cell = triple_mix(first, last, (double)i / MAX(steps, 1));
        if (brush >= palette->len || !edit_paint_tile(view->edit, edit_selected(view->edit),
                                                      &g_array_index(palette, TileSource, brush),
                                                      (int)lround(cell.x), (int)lround(cell.y))) {
            break;
        }
    }
}

void view_paint_brush(const SceneView *view, GtkSnapshot *snapshot, const Lens *lens)
{
    Triple origin;
    Triple size;
    if (!find_grid(view, &origin, &size)) {
        return;
    }
    Pixel corner = lens_project(lens, origin);
    GdkRGBA color = easel_color(SKETCH_SELECTED, 1);
    easel_fill(snapshot, easel_rect(corner.x, MIN(corner.y, 0), 1, MAX(corner.y, 0)), 0, color);
    easel_fill(snapshot, easel_rect(corner.x, corner.y, MAX(lens->width - corner.x, 0), 1), 0,
               color);
    Triple cell = cell_at(view, view->pointer, origin, size);
    if (cell.x >= 0 && cell.y >= 0 && view->pointer.x >= 0) {
        Pixel far = lens_project(lens, triple_add(origin, size));
        Pixel span = {far.x - corner.x, corner.y - far.y};
        graphene_rect_t rect =
            easel_rect(corner.x + cell.x * span.x, far.y - cell.y * span.y, span.x, span.y);
        easel_outline(snapshot, rect, 2, easel_color(0xFFFFFF, 0.9));
    }
}

void view_take_brush(SceneView *view, int brush)
{
    view->brush = brush;
    int index = 0;
    for (GtkWidget *swatch = gtk_widget_get_first_child(GTK_WIDGET(view->palette)); swatch != NULL;
         swatch = gtk_widget_get_next_sibling(swatch)) {
        widgets_set_class(swatch, "chosen", index++ == brush);
    }
    if (brush != VIEW_NO_BRUSH) {
        view_set_flat(view, true);
        gtk_widget_grab_focus(view->easel);
    }
    gtk_widget_queue_draw(view->easel);
}

static void on_swatch(SceneView *view, GObject *swatch)
{
    int brush = GPOINTER_TO_INT(g_object_get_data(swatch, "brush"));
    view_take_brush(view, brush == view->brush ? VIEW_NO_BRUSH : brush);
}

static GtkWidget *make_face(const SceneView *view, const Canvas *canvas, const TileSource *tile)
{
    g_auto(Frame) frame = {0};
    if (tile->tile >= 0) {
        guint width = (guint)canvas->map->tile_width;
        guint height = (guint)canvas->map->tile_height;
        g_autoptr(Picture) piece =
            picture_crop(canvas->picture, (guint)(tile->tile % canvas->columns) * width,
                         (guint)(tile->tile / canvas->columns) * height, width, height);
        likeness_fitted(piece, SWATCH_SIZE, &frame);
    } else if (tile->prefab == NULL ||
               !likeness_thumbnail(mirror_stock(view->editor), view->painter, tile->prefab->path,
                                   SWATCH_SIZE, &frame)) {
        return gtk_label_new(tile->key);
    }
    g_autoptr(GdkTexture) texture = easel_texture(&frame);
    return g_object_new(GTK_TYPE_IMAGE, "paintable", texture, "pixel-size", SWATCH_SIZE, NULL);
}

static char *describe(const TileSource *tile)
{
    return tile->key == NULL
               ? g_strdup_printf("Tile %d; painting adds it to the legend, as solid", tile->tile)
               : g_strconcat("“", tile->key, "”", tile->solid ? "  solid" : "",
                             tile->trigger ? "  trigger" : "", tile->prefab != NULL ? "  " : NULL,
                             tile->prefab != NULL ? tile->prefab->path : NULL, NULL);
}

/* Swatches that stay as they are must not be replaced under the pointer. */
static bool is_shown(const SceneView *view, const Canvas *canvas, const GArray *palette)
{
    GString *shape = g_string_new(NULL);
    g_string_printf(shape, "%p %s %d %d", (void *)mirror_stock(view->editor),
                    canvas->map->picture->path, canvas->map->tile_width, canvas->map->tile_height);
    for (guint i = 0; i < palette->len; i++) {
        g_autofree char *text = describe(&g_array_index(palette, TileSource, i));
        g_string_append_printf(shape, "%d%s", g_array_index(palette, TileSource, i).tile, text);
    }
    bool same = g_strcmp0(shape->str, g_object_get_data(G_OBJECT(view->palette), "shape")) == 0;
    g_object_set_data_full(G_OBJECT(view->palette), "shape", g_string_free(shape, FALSE), g_free);
    return same;
}

static void fill_palette(SceneView *view, const Canvas *canvas)
{
    g_autoptr(GArray) palette = edit_tile_palette(canvas->map, canvas->tiles);
    if (is_shown(view, canvas, palette)) {
        return;
    }
    widgets_clear(view->palette);
    for (guint i = 0; i < palette->len; i++) {
        const TileSource *tile = &g_array_index(palette, TileSource, i);
        g_autofree char *tooltip = i > 0 ? describe(tile) : g_strdup("Erase");
        g_autofree char *name = g_strdup_printf("swatch-%u", i);
        GtkWidget *swatch =
            widgets_icon_button("edit-clear-symbolic", tooltip, G_CALLBACK(on_swatch), view);
        g_object_set(swatch, "name", name, "focus-on-click", FALSE, NULL);
        g_object_set_data(G_OBJECT(swatch), "brush", GUINT_TO_POINTER(i));
        widgets_set_class(swatch, "chosen", (int)i == view->brush);
        if (i > 0) {
            gtk_button_set_child(GTK_BUTTON(swatch), make_face(view, canvas, tile));
        }
        gtk_box_append(view->palette, swatch);
    }
}

static void on_change(void *user, unsigned changes)
{
    SceneView *view = user;
    Canvas canvas;
    bool found = find_canvas(view, &canvas);
    if (!found || changes & EDIT_SELECTION) {
        view_take_brush(view, VIEW_NO_BRUSH);
    }
    if (found) {
        fill_palette(view, &canvas);
    }
    gtk_widget_set_visible(
        gtk_widget_get_ancestor(GTK_WIDGET(view->palette), GTK_TYPE_SCROLLED_WINDOW), found);
}

GtkWidget *view_palette(SceneView *view)
{
    view->palette = GTK_BOX(widgets_styled(widgets_row(2, NULL), "palette"));
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view->palette, "vscrollbar-policy",
                     GTK_POLICY_NEVER, "valign", GTK_ALIGN_START, "visible", FALSE, NULL);
    editor_watch(view->editor, EDIT_SELECTION | EDIT_HISTORY | EDITOR_IMPORTED, on_change, view,
                 scroller);
    return widgets_styled(scroller, "background");
}
