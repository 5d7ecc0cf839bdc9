#include "import/model/builtin.h"
#include "support/game.h"

/* By the divergence theorem, so only a closed shape whose faces all look outwards has its own. */
static double volume_of(const ModelPart *part)
{
    double volume = 0;
    for (gsize i = 0; i < part->triangle_count; i++) {
        Triple corners[3];
        for (int j = 0; j < 3; j++) {
            const ModelVertex *vertex = &part->vertices[part->indices[3 * i + (gsize)j]];
            corners[j] = triple_add(triple_from_floats(vertex->position), triple(1, 2, 3));
        }
        Triple facing = triple_facing(corners[0], corners[1], corners[2]);
        Triple normal = triple_from_floats(part->vertices[part->indices[3 * i]].normal);
        assert_true(triple_dot(triple_unit(facing), normal) > 0.9);
        volume += triple_dot(corners[0], facing) / 6;
    }
    return volume;
}

TEST(shapes_are_whole_and_face_outwards)
{
    static const struct {
        gsize triangles;
        double volume, size;
    } expected[BUILTIN_COUNT] = {
        {12, 1, 1}, {50, 200.0 / 3, 10}, {8, 0.5, 1}, {48, 0.75, 1}, {168, 0.481, 1},
    };
    for (Builtin shape = 0; shape < BUILTIN_COUNT; shape++) {
        g_autoptr(Model) model = builtin_model(shape);
        assert_int_equal(model->parts[0].triangle_count, expected[shape].triangles);
        assert_float_equal(volume_of(model->parts), expected[shape].volume, 0.001);
        assert_float_equal(bounds_longest_side(model_bounds(model)), expected[shape].size, 0.001);
    }
}

TEST(shapes_are_drawn_on_the_console_with_materials)
{
    const char *project = test_project(
        "{'position': [0, 0, 5], 'components': {'Camera': {}}},"
        "{'position': [-3, 0, 0], 'components': {'MeshRenderer': {'mesh': 'Builtin/Cube'}}},"
        "{'position': [-1, 0, 0], 'components': {'MeshRenderer': {'mesh': 'builtin/ramp'}}},"
        "{'position': [1, 0, 0], 'components': {'MeshRenderer': {'mesh': 'Builtin/Cylinder'}}},"
        "{'position': [0, -2, 0], 'components': {'MeshRenderer': {'mesh': 'Builtin/Plane'}}},"
        "{'position': [3, 0, 0], 'components': {'MeshRenderer':"
        "    {'mesh': 'Builtin/Sphere', 'material': 'Assets/red.mat'}}}");
    test_write_json(project, "Assets/red.mat", "{'tint': [1, 0, 0]}");
    const TestGame *game = test_both(project, 0);
    assert_pixel(game, 30, 120, 0xE4E4E4);
    assert_pixel(game, 118, 125, 0xF5F5F5);
    assert_pixel(game, 200, 120, 0xE4E4E4);
    assert_pixel(game, 160, 220, 0xEEEEEE);
    assert_pixel(game, 285, 120, 0xFF0000);
    assert_pixel(game, 160, 120, 0);
}

TEST(a_misspelt_shape_is_suggested)
{
    const TestCommand *build =
        test_build(test_project("{'components': {'MeshRenderer': {'mesh': 'Builtin/Cilinder'}}}"));
    assert_int_equal(build->status, 1);
    assert_contains(build->err, "Builtin/Cylinder");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_are_whole_and_face_outwards),
        cmocka_unit_test(shapes_are_drawn_on_the_console_with_materials),
        cmocka_unit_test(a_misspelt_shape_is_suggested),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
