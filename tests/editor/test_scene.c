/* The Scene view, worked with the pointer and the keys. */
#include "editor/mirror.h"
#include "editor/scene/panel.h"
#include "editor/support/user.h"
#include "editor/widgets.h"
#include "player/preview/gizmo.h"
#include "project/edit/file.h"
#include "project/edit/history.h"
#include "project/edit/objects.h"
#include "project/edit/tiles.h"
#include "project/edit/tree.h"
#include "project/edit/value.h"

static Editor *editor;
static Edit *edit;

static Lens lens(void)
{
    Lens now;
    user_settle();
    USER_AWAIT(scene_panel_lens(editor, &now));
    return now;
}

static void open_project(const char *project)
{
    editor = user_open(project);
    edit = editor_model(editor);
    lens();
}

static void open_level(void)
{
    const char *project = test_path(test_folder(), "Game");
    test_command(TRIGON_COMMAND, "new", project, NULL);
    test_write_json(project, "Assets/Tower.prefab",
                    "{'components': {'MeshRenderer': {'mesh': 'Builtin/Cylinder'}}, 'children': ["
                    "{'name': 'Top', 'position': [0, 1, 0],"
                    " 'components': {'MeshRenderer': {'mesh': 'Builtin/Sphere'}}}]}");
    test_write_json(project, "Assets/Main.scene",
                    "{'background': [0.45, 0.65, 0.9], 'objects': ["
                    "{'name': 'Camera', 'position': [-3, 2, 4], 'components': {'Camera': {}}},"
                    "{'name': 'Sun', 'position': [3, 3, -3], 'rotation': [-50, 10, 0], "
                    "'components': {'Light': {}}},"
                    "{'name': 'Ground', 'components': {'MeshRenderer': {'mesh': 'Builtin/Plane', "
                    "'material': 'grass.png'}}},"
                    "{'name': 'Crate', 'position': [0, 0.5, 0], 'components': {'Collider': {},"
                    "  'MeshRenderer': {'mesh': 'cube.obj', 'material': 'crate.png'}}},"
                    "{'name': 'Tower', 'prefab': 'Tower.prefab', 'position': [-3, 0.5, 0]}]}");
    open_project(project);
}

static UserPoint on_screen(Triple point)
{
    const Lens now = lens();
    Pixel pixel = lens_project(&now, point);
    return user_point("scene-view", (pixel.x + 0.5) / now.width, (pixel.y + 0.5) / now.height);
}

/* A point that many sizes of a gizmo from its origin. */
static UserPoint on_gizmo(Triple origin, Triple offset)
{
    const Lens now = lens();
    return on_screen(
        transform_along(origin, offset, GIZMO_SIZE * lens_depth(&now, origin) / now.focal));
}

static void click_at(UserPoint point)
{
    user_drag(point, point);
}

static Transform transform_named(const char *name)
{
    return transform_of(edit_source(edit, user_object(name)));
}

static const char *selection(void)
{
    GString *names = g_string_new(NULL);
    for (guint i = 0; i < edit->selection->len; i++) {
        g_string_append_printf(
            names, "%s%s", i > 0 ? " " : "",
            edit_name(edit_node(edit, g_array_index(edit->selection, EditId, i))));
    }
    return test_keep(g_string_free(names, FALSE));
}

#define assert_near_point(actual, x, y, z, slack)                                                  \
    assert_float_equal(triple_distance(actual, triple(x, y, z)), 0, slack)

static const Triple crate = {.axis = {0, 0.5, 0}};

TEST(clicks_and_boxes_select)
{
    open_level();
    click_at(on_screen(crate));
    assert_string_equal(selection(), "Crate");
    user_screenshot("scene");
    user_xdotool("keydown", "shift", NULL);
    click_at(on_screen(triple(-3, 2, 4)));
    user_xdotool("keyup", "shift", NULL);
    assert_string_equal(selection(), "Crate Camera");
    user_screenshot("scene-camera");

    click_at(user_point("scene-view", 0.03, 0.05));
    assert_string_equal(selection(), "");
    click_at(on_screen(triple(-3, 1.7, 0.3)));
    assert_string_equal(selection(), "Tower");
    click_at(on_screen(triple(-3, 1.7, 0.3)));
    assert_string_equal(selection(), "Top");

    user_drag(on_screen(triple(-4.5, 3, 0)), on_screen(triple(2, -0.5, 0.5)));
    assert_string_equal(selection(), "Crate Tower");
    assert_null(edit_undo_label(edit));
}

TEST(a_drag_is_one_step_that_snaps_and_escape_takes_back)
{
    click_at(on_screen(crate));
    user_keys("f");
    user_keys("minus minus minus minus minus");
    UserPoint handle = on_gizmo(crate, triple(0.8, 0, 0));
    user_drag(handle, on_gizmo(crate, triple(1.8, 0, 0)));
    Triple moved = transform_named("Crate").position;
    assert_true(moved.x > 0.5 && moved.y == 0.5 && moved.z == 0);
    user_keys("ctrl+z");
    assert_null(edit_undo_label(edit));
    assert_false(edit->scene->unsaved);

    user_move(handle);
    user_xdotool("mousedown", "1", NULL);
    user_move((UserPoint){handle.x + 60, handle.y});
    assert_true(transform_named("Crate").position.x > 0);
    user_screenshot("scene-move");
    user_keys("Escape");
    user_xdotool("mouseup", "1", NULL);
    assert_near_point(transform_named("Crate").position, 0, 0.5, 0, 0);
    assert_null(edit_undo_label(edit));

    user_click("snap");
    user_keys("e");
    user_drag(on_gizmo(crate, triple(0.4, 0, 0.8)), on_gizmo(crate, triple(0.8, 0, -0.38)));
    assert_near_point(transform_named("Crate").rotation, 0, 90, 0, 0);
    user_screenshot("scene-rotate");
    user_click("scale-tool");
    user_drag(on_gizmo(crate, triple(0, 0, -1)), on_gizmo(crate, triple(0, 0, -2)));
    assert_near_point(transform_named("Crate").scale, 2, 1, 1, 0);
    user_screenshot("scene-scale");

    user_keys("w x");
    user_drag(on_gizmo(crate, triple(0, 0, -1)), on_gizmo(crate, triple(0, 0, -2)));
    moved = transform_named("Crate").position;
    assert_true(moved.x == 0 && moved.z < 0 && fmod(moved.z, 0.5) == 0);
    user_keys("x y ctrl+z ctrl+z ctrl+z");
    assert_false(edit->scene->unsaved);
}

static void drag_with(const char *button, const char *held, int right, int down)
{
    UserPoint from = user_point("scene-view", 0.2, 0.3);
    user_move(from);
    user_xdotool("keydown", held, "mousedown", button, NULL);
    user_move((UserPoint){from.x + right, from.y + down});
    user_xdotool("mouseup", button, "keyup", held, NULL);
}

TEST(the_view_orbits_pans_flies_and_is_remembered)
{
    user_keys("f 1");
    Triple eye = lens().pose.columns[3];
    assert_near_point(eye, 0, 0.5, eye.z, 0.001);
    drag_with("1", "alt", -300 / 2, 0);
    assert_near_point(lens().pose.columns[3], eye.z * sqrt(0.5), 0.5, eye.z * sqrt(0.5), 0.001);
    user_keys("1");
    drag_with("2", "ctrl", 100, 0);
    assert_near_point(lens().pose.columns[3], -100 * eye.z / lens().focal, 0.5, eye.z, 0.001);
    user_xdotool("click", "5", NULL);
    double back = lens().pose.columns[3].z;
    assert_true(back > eye.z);

    user_xdotool("mousedown", "3", "keydown", "s", NULL);
    USER_AWAIT(lens().pose.columns[3].z > back + 0.5);
    user_xdotool("keyup", "s", "mouseup", "3", NULL);

    eye = lens().pose.columns[3];
    open_project(test_keep(g_strdup(edit->folder)));
    assert_near_point(lens().pose.columns[3], eye.x, eye.y, eye.z, 0.001);
}

static GdkContentProvider *offer(const char *path)
{
    return gdk_content_provider_new_typed(DRAG_ASSETS, (const char *const[]){path, NULL});
}

/* From a label that stands in for the Project panel. */
static void drop(const char *path, Triple point)
{
    GtkWidget *label = gtk_label_new("Drag me");
    GtkDragSource *source = gtk_drag_source_new();
    g_signal_connect_swapped(source, "prepare", G_CALLBACK(offer), (void *)path);
    gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(source));
    editor_cover_panel(editor, "hierarchy", label);
    const char *before = edit_undo_label(edit);
    user_drag(user_point("Drag me", 0.5, 0.5), on_screen(point));
    USER_AWAIT(edit_undo_label(edit) != before);
    editor_cover_panel(editor, "hierarchy", NULL);
}

TEST(what_is_dropped_lands_on_the_surface_or_paints_it)
{
    open_level();
    drop("Assets/cube.obj", triple(0, 1, 0));
    assert_string_equal(selection(), "cube");
    assert_near_point(transform_named("cube").position, 0, 1.5, 0, 0.1);
    assert_float_equal(transform_named("cube").position.y, 1.5, 0);
    drop("Assets/crate.png", triple(2, 0, 3));
    const RendererSource *ground =
        edit_source(edit, user_object("Ground"))->components[COMPONENT_RENDERER];
    assert_string_equal(ground->material->path, "Assets/crate.png");
    drop("Assets/Tower.prefab", triple(3, 0, 1));
    assert_near_point(transform_named(selection()).position, 3, 0.5, 1, 0.1);

    /* Only a compile of the changed scene can know of the new cube. */
    USER_AWAIT((click_at(on_screen(triple(0, 1.6, 0.5))), g_str_equal(selection(), "cube")));
    user_click("console-resolution");
    user_click("show-menu");
    user_screenshot("scene-console");
    user_keys("Escape");
    user_click("console-resolution");
}

TEST(a_right_click_creates_a_shape_where_it_points)
{
    user_move(on_screen(triple(-2, 0, 3)));
    user_xdotool("click", "3", NULL);
    assert_string_equal(selection(), "Ground");
    user_screenshot("scene-menu");
    user_click("Shape");
    user_click("Ramp");
    USER_AWAIT(g_str_equal(selection(), "Ramp"));
    assert_near_point(transform_named("Ramp").position, -2, 0, 3, 0);
}

TEST(a_2d_scene_is_seen_flat_and_its_ui_is_dragged_by_pixels)
{
    const char *project = test_keep(g_strdup(edit->folder));
    test_write_json(project, "Assets/Flat.scene",
                    "{'background': [0.1, 0.1, 0.2], 'objects': ["
                    "{'name': 'Hud', 'components': {'Menu': {'anchor': 'fill'}}},"
                    "{'name': 'Eye', 'position': [10, 6, 0], 'components': {'Camera2D': {}}},"
                    "{'name': 'Near', 'position': [2, 2, 0], 'components': {'Sprite': {'picture': "
                    "'crate.png'}}},"
                    "{'name': 'Far', 'position': [40, 9, 0], 'components': {'Sprite': {'picture': "
                    "'grass.png'}}},"
                    "{'name': 'Score', 'components': {'Panel': {'anchor': 'topLeft', 'x': 10, 'y': "
                    "10, 'width': 80,"
                    "  'height': 24, 'color': [0, 0, 0.6]}, 'Text': {'text': 'Score 100'}}}]}");
    USER_AWAIT(assets_resolve(edit->assets, "Flat.scene", ~0U, NULL) != NULL);
    user_await_compile();
    editor_open(editor, "Assets/Flat.scene", 0);
    assert_true(lens().flat);
    click_at(on_screen(triple(40, 9, 0)));
    assert_string_equal(selection(), "Far");
    user_drag(on_screen(triple(40, 9, 0)), on_screen(triple(30, 5, 0)));
    assert_near_point(transform_named("Far").position, 30, 5, 0, 0.2);
    user_screenshot("scene-flat");

    const Lens now = lens();
    UserPoint panel = on_screen(lens_screen_point(&now, 20.0 / 320, 20.0 / 240));
    click_at(panel);
    assert_string_equal(selection(), "Score");
    user_drag(panel, on_screen(lens_screen_point(&now, 70.0 / 320, 50.0 / 240)));
    const PanelSource *moved = edit_source(edit, user_object("Score"))->components[COMPONENT_PANEL];
    assert_in_range(moved->box.x, 59, 61);
    assert_in_range(moved->box.y, 39, 41);
    user_screenshot("scene-ui");

    drop("Assets/crate.png", triple(20.3, 3.3, 0));
    Triple pixels = triple_scale(transform_named("crate").position, 16);
    assert_near_point(pixels, round(pixels.x), round(pixels.y), 0, 0);
}

TEST(a_new_tile_map_is_seen_flat_and_painted_a_stroke_at_a_time)
{
    open_level();
    user_click("create-object");
    user_click("GtkPopoverMenu>2D");
    user_click("Tile Map");
    assert_true(lens().flat);
    user_pick("TileMap.picture", "grass");
    user_click("swatch-2");
    user_find("No problems");
    Triple corner = transform_named("Tile Map").position;
    user_drag(on_screen(triple_add(corner, triple(1.5, 0.5, 0))),
              on_screen(triple_add(corner, triple(3.5, 0.5, 0))));
    user_xdotool("keydown", "shift", NULL);
    click_at(on_screen(triple_add(corner, triple(2.5, 0.5, 0))));
    user_xdotool("keyup", "shift", NULL);
    user_screenshot("scene-brush");
    const FieldList rows = edit_tile_map(edit, edit_selected(edit))->rows;
    assert_int_equal(rows.count, 1);
    assert_string_equal(*(const char **)rows.items, " # #");
    user_keys("ctrl+z ctrl+z");
    assert_int_equal(edit_tile_map(edit, edit_selected(edit))->legend.count, 0);
    assert_string_equal(edit_undo_label(edit), "Change Picture");
    user_keys("Escape");
    click_at(on_screen(triple_add(corner, triple(3.5, 0.5, 0))));
    assert_string_equal(edit_undo_label(edit), "Change Picture");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clicks_and_boxes_select),
        cmocka_unit_test(a_drag_is_one_step_that_snaps_and_escape_takes_back),
        cmocka_unit_test(the_view_orbits_pans_flies_and_is_remembered),
        cmocka_unit_test(what_is_dropped_lands_on_the_surface_or_paints_it),
        cmocka_unit_test(a_right_click_creates_a_shape_where_it_points),
        cmocka_unit_test(a_2d_scene_is_seen_flat_and_its_ui_is_dragged_by_pixels),
        cmocka_unit_test(a_new_tile_map_is_seen_flat_and_painted_a_stroke_at_a_time),
    };
    return cmocka_run_group_tests(tests, user_start, user_stop);
}
