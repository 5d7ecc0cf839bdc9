#include "authoring/facts.h"
#include "editor/budgets/panel.h"
#include "editor/easel.h"
#include "editor/widgets.h"
#include "player/preview/vram_map.h"

typedef struct Map {
    Editor *editor;
    GtkWidget *easel;
    Build *build;
    const SceneBudgets *scene;
    Frame frame;
    double scale;
    Pixel corner;
} Map;

static graphene_rect_t rect_of(const Map *map, VramRect rect)
{
    return easel_rect(map->corner.x + rect.x * map->scale, map->corner.y + rect.y * map->scale,
                      rect.width * map->scale, rect.height * map->scale);
}

static void paint_screens(const Map *map, GtkSnapshot *snapshot)
{
    guint16 width = (guint16)map->build->settings->screen_width;
    for (int i = 0; i < 2; i++) {
        graphene_rect_t screen =
            rect_of(map, (VramRect){0, (guint16)(i * SCREEN_HEIGHT), width, SCREEN_HEIGHT - 2});
        easel_fill(snapshot, screen, 0, easel_color(0x4A5468, 1));
        easel_caption(map->easel, snapshot, "Screen",
                      (Pixel){screen.origin.x + screen.size.width / 2,
                              screen.origin.y + screen.size.height / 2},
                      0.5);
    }
    easel_fill(snapshot,
               rect_of(map, (VramRect){0, VRAM_FONT_Y, VRAM_FONT_WIDTH, VRAM_HEIGHT - VRAM_FONT_Y}),
               0, easel_color(0x4A5468, 1));
}

static void paint(void *user, GtkSnapshot *snapshot, int width, int height)
{
    Map *map = user;
    map->scale = MIN((double)width / VRAM_WIDTH, (double)height / VRAM_HEIGHT);
    map->corner = (Pixel){round((width - VRAM_WIDTH * map->scale) / 2), 0};
    graphene_rect_t whole = rect_of(map, (VramRect){0, 0, VRAM_WIDTH, VRAM_HEIGHT});
    easel_fill(snapshot, whole, 0, easel_color(0x1C1E23, 1));
    if (map->scene->texture_file == NULL) {
        easel_caption(map->easel, snapshot, "The textures do not fit",
                      (Pixel){width / 2.0, whole.size.height / 2}, 0.5);
        return;
    }
    if (map->frame.pixels == NULL) {
        vram_map_draw(map->scene, &map->frame);
    }
    paint_screens(map, snapshot);
    easel_pixels(snapshot, &map->frame, whole);
    for (guint i = 0; i < map->scene->vram->len; i++) {
        const VramPlace *place = &g_array_index(map->scene->vram, VramPlace, i);
        if (g_strcmp0(place->name, editor_model(map->editor)->selected_asset) == 0) {
            graphene_rect_t rect = rect_of(map, place->texels);
            easel_outline(snapshot, *graphene_rect_inset(&rect, -1, -1), 2,
                          easel_color(0xFFFFFF, 1));
        }
    }
}

static const VramPlace *place_at(const Map *map, double x, double y)
{
    return map->scale > 0 ? vram_map_find(map->scene, (int)floor((x - map->corner.x) / map->scale),
                                          (int)floor((y - map->corner.y) / map->scale))
                          : NULL;
}

static gboolean on_tooltip(const Map *map, int x, int y, G_GNUC_UNUSED gboolean by_keys,
                           GtkTooltip *tooltip)
{
    const VramPlace *place = place_at(map, x, y);
    g_autofree char *size = place != NULL ? facts_size(vram_place_bytes(place)) : NULL;
    g_autofree char *text =
        place != NULL ? g_strdup_printf("%s\n%u bits, %s", place->name, place->bits, size) : NULL;
    gtk_tooltip_set_text(tooltip, text != NULL
                                      ? text
                                      : "The console's VRAM. A picture of 8 bits takes half "
                                        "its width, and one of 4 bits a quarter.");
    return TRUE;
}

static void on_pressed(const Map *map, G_GNUC_UNUSED int presses, double x, double y)
{
    const VramPlace *place = place_at(map, x, y);
    if (place != NULL) {
        budgets_go_to(map->editor, place->name);
    }
}

static void on_selection(void *easel, G_GNUC_UNUSED unsigned changes)
{
    gtk_widget_queue_draw(easel);
}

static void map_clear(Map *map)
{
    g_clear_pointer(&map->build, build_unref);
    frame_clear(&map->frame);
}

void budgets_map_show(GtkWidget *widget, Build *build, const SceneBudgets *scene)
{
    Map *map = g_object_get_data(G_OBJECT(widget), "map");
    map_clear(map);
    map->build = build_ref(build);
    map->scene = scene;
    gtk_widget_queue_draw(widget);
}

static void map_free(void *map)
{
    map_clear(map);
    g_free(map);
}

GtkWidget *budgets_map_new(Editor *editor)
{
    Map *map = g_new0(Map, 1);
    map->editor = editor;
    map->easel = easel_new("vram-map", "The map of VRAM", paint, map);
    g_object_set_data_full(G_OBJECT(map->easel), "map", map, map_free);
    g_object_set(map->easel, "has-tooltip", TRUE, "focusable", FALSE, NULL);
    gtk_widget_add_css_class(map->easel, "vram-map");
    widgets_on_press(map->easel, G_CALLBACK(on_pressed), map);
    g_signal_connect_swapped(map->easel, "query-tooltip", G_CALLBACK(on_tooltip), map);
    editor_watch(editor, EDIT_SELECTION, on_selection, map->easel, map->easel);
    return map->easel;
}
