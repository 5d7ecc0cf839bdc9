#include "support/playground.h"

#define assert_close(value, expected) assert_near(value, expected, 0.005)

static const Triple upright = {{0, 0, 0}};

static Playground *on_a_floor(void)
{
    Playground *playground = playground_new();
    playground_box(playground, triple(0, -0.5, 0), triple(200, 1, 200), upright);
    playground_move(playground, upright);
    return playground;
}

static bool grounded(const Playground *playground)
{
    return playground->footing.touches & WALK_GROUND;
}

/* Walks with a little weight, and insists on staying on the ground. */
static Triple walk(Playground *playground, double x, double z, int frames)
{
    Triple feet = upright;
    for (int frame = 0; frame < frames; frame++) {
        feet = playground_move(playground, triple(x, -0.01, z));
        assert_true(grounded(playground));
    }
    return feet;
}

/* A sheet that rises along X from the origin for 4 m, and a level one after it. */
static void add_ramp(Playground *playground, double degrees)
{
    double top = 4 * tan(degrees * G_PI / 180);
    const Triple corners[] = {
        {{0, 0, -9}},   {{0, 0, 9}},    {{4, top, 9}},  {{0, 0, -9}},
        {{4, top, 9}},  {{4, top, -9}}, {{4, top, -9}}, {{4, top, 9}},
        {{20, top, 9}}, {{4, top, -9}}, {{20, top, 9}}, {{20, top, -9}},
    };
    playground_mesh(playground, corners, G_N_ELEMENTS(corners), PLAYGROUND_AT(0, 0, 0));
}

TEST(a_wall_at_any_angle_keeps_the_motion_along_it)
{
    for (int degrees = 0; degrees < 360; degrees += 25) {
        g_autoptr(Playground) playground = on_a_floor();
        Triple out = triple(sin(degrees * G_PI / 180), 0, cos(degrees * G_PI / 180));
        Triple along = triple(out.z, 0, -out.x);
        playground_box(playground, triple_scale(out, -1), triple(40, 9, 1), triple(0, degrees, 0));
        Triple motion = triple_add(triple_scale(out, -0.1), triple_scale(along, 0.05));
        Triple feet = walk(playground, motion.x, motion.z, 40);
        assert_close(triple_dot(feet, out), -0.2);
        assert_near(triple_dot(feet, along), 2, 0.02);
        assert_true(playground->footing.touches & WALK_WALL);
    }
}

TEST(a_character_pressed_into_any_corner_comes_to_rest)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int trial = 0; trial < 200; trial++) {
        g_autoptr(Playground) playground = on_a_floor();
        double heading = g_rand_double_range(random, 0, 360);
        double half = g_rand_double_range(random, 8, 80);
        double speed = g_rand_double_range(random, 0.03, 0.5);
        Triple ahead = triple(sin(heading * G_PI / 180), 0, cos(heading * G_PI / 180));
        for (int side = -1; side <= 1; side += 2) {
            playground_box(playground, triple_scale(ahead, 3), triple(0, 9, 30),
                           triple(0, heading + side * half, 0));
        }
        double aim = (heading + g_rand_double_range(random, -0.7, 0.7) * (90 - half)) * G_PI / 180;
        Triple rest = walk(playground, sin(aim) * speed, cos(aim) * speed, (int)(14 / speed));
        assert_near(triple_dot(rest, ahead), 3 - 0.3 / sin(half * G_PI / 180), 0.03);
        for (int frame = 0; frame < 4; frame++) {
            Triple feet = walk(playground, sin(aim) * speed, cos(aim) * speed, 1);
            assert_true(triple_distance(feet, rest) == 0);
        }
    }
}

TEST(feet_stay_on_a_slope_up_and_down_and_at_rest)
{
    for (int degrees = 5; degrees <= 45; degrees += 10) {
        g_autoptr(Playground) playground = on_a_floor();
        add_ramp(playground, degrees);
        playground_put(playground, triple(-1, 0, 0));
        for (int frame = 0; frame < 60; frame++) {
            Triple feet = walk(playground, frame < 30 ? 0.2 : -0.2, 0.01, 1);
            assert_near(feet.x, -1 + 0.2 * (30 - abs(29 - frame)), 0.01);
            assert_close(feet.y, CLAMP(feet.x, 0, 4) * tan(degrees * G_PI / 180));
        }
        Triple rest = walk(playground, 3, 0, 1);
        assert_true(triple_distance(playground_move(playground, triple(0, -5, 0)), rest) == 0);
    }
}

TEST(a_slope_over_the_limit_is_not_climbed_and_is_slid_down)
{
    for (int degrees = 47; degrees < 80; degrees += 10) {
        g_autoptr(Playground) playground = on_a_floor();
        add_ramp(playground, degrees);
        playground_put(playground, triple(-1, 0, 0));
        assert_close(walk(playground, 0.15, 0, 40).y, 0);

        playground_put(playground, triple(2, 2 * tan(degrees * G_PI / 180) + 2, 0));
        Triple feet = upright;
        for (int frame = 0; frame < 200 && !grounded(playground); frame++) {
            feet = playground_move(playground, triple(0.05, -0.3, 0));
        }
        assert_true(grounded(playground));
        assert_true(feet.x < 0.31 && feet.y == 0);
    }
}

TEST(steps_up_to_the_limit_are_taken_and_higher_ones_are_walls)
{
    for (int centimetres = 5; centimetres <= 65; centimetres += 5) {
        for (int speed = 2; speed < 100; speed *= 3) {
            g_autoptr(Playground) playground = on_a_floor();
            double height = centimetres / 100.0;
            playground_box(playground, triple(11, 0, 0), triple(20, 2 * height, 4), upright);
            Triple feet = walk(playground, speed / 100.0, 0, 200 / speed + 1);
            assert_close(feet.y, centimetres <= 30 ? height : 0);
            assert_true(centimetres <= 30 ? feet.x > 1.9 : fabs(feet.x - 0.7) < 0.005);
            assert_close(walk(playground, -speed / 100.0, 0, 200 / speed + 1).y, 0);
        }
    }
}

TEST(steep_stairs_are_taken_smoothly_at_full_speed)
{
    g_autoptr(Playground) playground = on_a_floor();
    for (int step = 0; step < 10; step++) {
        playground_box(playground, triple(6 + step * 0.25, 0.1 + step * 0.2, 0), triple(10, 0.2, 4),
                       upright);
    }
    Triple last = upright;
    for (int frame = 0; frame < 80; frame++) {
        Triple feet = walk(playground, frame < 40 ? 0.1 : -0.1, 0, 1);
        assert_close(fabs(feet.x - last.x), 0.1);
        assert_true(fabs(feet.y - last.y) < 0.11);
        assert_true(frame != 39 || fabs(feet.y - 2) < 0.005);
        last = feet;
    }
}

TEST(a_ledge_holds_the_character_level_until_it_is_clear)
{
    g_autoptr(Playground) playground = on_a_floor();
    playground_box(playground, triple(0, 1, 0), triple(2, 2, 2), upright);
    playground_put(playground, triple(0, 2, 0));
    assert_close(walk(playground, 0.04, 0, 32).y, 2);
    playground_move(playground, triple(0.04, -0.01, 0));
    assert_false(grounded(playground));
    Triple feet = playground_move(playground, triple(0, -900, 0));
    assert_close(feet.x, 1.32);
    assert_true(feet.y == 0 && grounded(playground));
}

TEST(a_ceiling_stops_a_jump_and_a_low_one_stops_a_walk)
{
    g_autoptr(Playground) playground = on_a_floor();
    playground_box(playground, triple(0, 2.5, 0), triple(4, 0, 4), upright);
    playground_box(playground, triple(6, 1.5, 0), triple(2, 0, 4), upright);
    assert_close(playground_move(playground, triple(0, 50, 0)).y, 0.9);
    assert_int_equal(playground->footing.touches, WALK_CEILING);
    playground_move(playground, triple(0, -50, 0));
    assert_close(walk(playground, 0.2, 0, 40).x, 4.7);
}

TEST(a_sphere_is_walked_around_stood_on_and_slid_off)
{
    g_autoptr(Playground) playground = on_a_floor();
    playground_sphere(playground, triple(3, 1, 0), 1);
    assert_close(walk(playground, 0.1, 0, 30).x, 1.7);
    assert_true(walk(playground, 0.1, 0.01, 90).x > 5);
    playground_put(playground, triple(3.5, 9, 0));
    assert_close(playground_move(playground, triple(0, -20, 0)).y, 1 + sqrt(0.75));
    playground_put(playground, triple(4.1, 9, 0));
    assert_close(playground_move(playground, triple(0, -20, 0)).y, 0);
}

TEST(a_character_wedged_between_steep_slopes_can_jump)
{
    g_autoptr(Playground) playground = playground_new();
    playground_box(playground, upright, triple(9, 0, 9), triple(0, 0, 65));
    playground_box(playground, upright, triple(9, 0, 9), triple(0, 0, -65));
    playground_put(playground, triple(0.5, 4, 0));
    Triple feet = playground_move(playground, triple(0, -20, 0));
    assert_true(grounded(playground) && feet.y > 0 && feet.y < 0.5);
    assert_close(playground_move(playground, triple(0, 1, 0)).y, feet.y + 1);
}

TEST(a_character_put_into_a_box_gets_out)
{
    g_autoptr(Playground) playground = on_a_floor();
    playground_box(playground, triple(0, 1, 0), triple(2, 2, 2), upright);
    assert_true(walk(playground, 0.1, 0, 30).x > 2.9);
    playground_put(playground, triple(5, -0.6, 0));
    assert_close(walk(playground, 0, 0, 1).y, 0);
}

/* A heap of triangles, boxes and spheres, 12 m across. */
static void add_clutter(Playground *playground, GRand *random, Triple middle, int triangles)
{
    g_autofree Triple *corners = g_new(Triple, 3 * triangles);
    for (int i = 0; i < 3 * triangles; i++) {
        corners[i] = i % 3 == 0 ? playground_random(random, -6, 6)
                                : triple_add(corners[i - 1], playground_random(random, -3, 3));
    }
    playground_mesh(playground, corners, 3 * (guint)triangles,
                    (Pose){middle, playground_random(random, 0, 360), triple(1.2, -0.8, 1)});
    for (int i = 0; i < 6; i++) {
        Triple center = triple_add(middle, playground_random(random, -6, 6));
        Triple size = playground_random(random, 0, 3);
        playground_box(playground, center, size, playground_random(random, 0, i % 2 * 360 + 0.001));
    }
    playground_sphere(playground, triple_add(middle, playground_random(random, -5, 5)), 1);
}

static void choose_character(Playground *playground, GRand *random)
{
    SceneCharacter *character = &playground->character;
    double limit = g_rand_double_range(random, 10, 70) * G_PI / 180;
    character->radius = g_rand_int_range(random, 400, 2500);
    character->height = g_rand_int_range(random, 2000, 9000);
    character->step = g_rand_int_range(random, 0, character->height / 2);
    character->slope = (int32_t)(tan(limit) * FIXED_ONE);
    character->level = (uint16_t)(cos(limit) * FIXED_ONE);
}

TEST(nothing_leaves_a_closed_room_at_any_speed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    for (int room = 0; room < 40; room++) {
        g_autoptr(Playground) playground = playground_new();
        g_autoptr(Playground) shape = playground_new();
        Triple middle = playground_random(random, -1900, 1900);
        Triple rotation = room % 4 == 0 ? upright : playground_random(random, 0, 360);
        const Body *walls = playground_box(shape, middle, triple(9, 9, 9), rotation);
        playground_mesh(playground, (Triple *)shape->triangles->data, 36, PLAYGROUND_AT(0, 0, 0));
        add_clutter(playground, random, middle, room * 2 + 1);
        choose_character(playground, random);
        playground_put(playground, middle);
        for (int move = 0; move < 150; move++) {
            double speed = pow(10, g_rand_double_range(random, -1.5, move % 30 == 0 ? 3 : 1.3));
            playground_move(playground, playground_random(random, -speed, speed));
            int32_t chest[3];
            vector_between(chest, walls->center, playground->footing.position);
            chest[Y] += playground->character.height * 3 / 4;
            for (int axis = 0; axis < 3; axis++) {
                assert_true(abs(vector_along(walls->across[axis], chest)) < walls->depth[axis]);
            }
        }
    }
}

TEST(a_stride_never_ends_with_anything_through_the_body)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(3);
    int blocked = 0;
    for (int heap = 0; heap < 30; heap++) {
        g_autoptr(Playground) playground = playground_new();
        add_clutter(playground, random, upright, 60);
        choose_character(playground, random);
        double height = (double)playground->character.height / FIXED_ONE;
        for (int drop = 0; drop < 4; drop++) {
            Triple start = playground_random(random, -4, 4);
            playground_put(playground, triple(start.x, 14, start.z));
            Triple feet = playground_move(playground, triple(0, -9, 0));
            for (int move = 0; move < 80 && feet.y > -6; move++) {
                Triple motion = playground_random(random, -0.5, 0.5);
                feet = playground_move(playground, triple_add(motion, triple(0, -0.2, 0)));
                assert_true(
                    playground_crossing(playground, triple_add(feet, triple(0, height * 0.51, 0)),
                                        triple_add(feet, triple(0, height * 0.98, 0)), -0.002) > 1);
                blocked += playground->footing.touches != 0;
            }
        }
    }
    assert_true(blocked > 1000);
}

TEST(ground_too_fine_to_keep_in_mind_is_walked_like_any_other)
{
    enum { CELLS = 40 };
    static const int corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    g_autoptr(Playground) playground = playground_new();
    g_autofree Triple *points = g_new(Triple, 6 * CELLS * CELLS);
    for (int i = 0; i < 6 * CELLS * CELLS; i++) {
        int column = i / 6 % CELLS + corners[i % 6][0];
        int row = i / 6 / CELLS + corners[i % 6][1];
        points[i] = triple(column * 0.05, column * 0.02, row * 0.05 - 1);
    }
    playground_mesh(playground, points, 6 * CELLS * CELLS, PLAYGROUND_AT(0, 0, 0));
    playground_box(playground, triple(2, 0, 0), triple(0.4, 9, 9), upright);
    Triple feet = walk(playground, 0.1, 0, 30);
    assert_close(feet.x, 1.5);
    assert_close(feet.y, 0.6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_at_any_angle_keeps_the_motion_along_it),
        cmocka_unit_test(a_character_pressed_into_any_corner_comes_to_rest),
        cmocka_unit_test(feet_stay_on_a_slope_up_and_down_and_at_rest),
        cmocka_unit_test(a_slope_over_the_limit_is_not_climbed_and_is_slid_down),
        cmocka_unit_test(steps_up_to_the_limit_are_taken_and_higher_ones_are_walls),
        cmocka_unit_test(steep_stairs_are_taken_smoothly_at_full_speed),
        cmocka_unit_test(a_ledge_holds_the_character_level_until_it_is_clear),
        cmocka_unit_test(a_ceiling_stops_a_jump_and_a_low_one_stops_a_walk),
        cmocka_unit_test(a_sphere_is_walked_around_stood_on_and_slid_off),
        cmocka_unit_test(a_character_wedged_between_steep_slopes_can_jump),
        cmocka_unit_test(a_character_put_into_a_box_gets_out),
        cmocka_unit_test(nothing_leaves_a_closed_room_at_any_speed),
        cmocka_unit_test(a_stride_never_ends_with_anything_through_the_body),
        cmocka_unit_test(ground_too_fine_to_keep_in_mind_is_walked_like_any_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
