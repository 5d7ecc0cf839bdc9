#include "support/playground.h"

static const Triple upright = {{0, 0, 0}};

static bool cast(const Playground *playground, Triple from, Triple toward, double length,
                 RayHit *hit, Triple *end)
{
    Ray ray = {.length = (int32_t)(length * FIXED_ONE)};
    playground_to_fixed(from, ray.origin);
    playground_to_fixed(triple_scale(triple_unit(toward), 16), ray.direction);
    fixed_normalize(ray.direction);
    *end = triple_add(from, triple_scale(playground_from_fixed(ray.direction), length));
    return ray_cast(&playground->space, &(SpaceFilter){.layers = 1, .characters = true}, &ray, hit);
}

TEST(rays_find_what_a_search_of_every_triangle_finds)
{
    enum { CORNERS = 3 * 150 };
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    int hits = 0;
    for (int heap = 0; heap < 12; heap++) {
        g_autoptr(Playground) playground = playground_new();
        Triple corners[CORNERS];
        for (int i = 0; i < CORNERS; i++) {
            corners[i] = i % 3 == 0 ? playground_random(random, -8, 8)
                                    : triple_add(corners[i - 1], playground_random(random, -3, 3));
        }
        Pose pose = PLAYGROUND_AT(heap * 150 - 900, 7, heap * -100);
        pose.rotation = heap % 2 == 0 ? upright : playground_random(random, 0, 360);
        pose.scale = heap % 3 == 0 ? triple(2, 2, 2) : triple(heap % 3 == 1 ? -1 : 1, 0.5, 1.5);
        playground_mesh(playground, corners, CORNERS, pose);
        playground_box(playground, pose.position, triple(3, 4, 5), pose.rotation);
        for (int i = 0; i < 150; i++) {
            Triple toward = triple_unit(playground_random(random, -1, 1));
            Triple from = triple_add(pose.position, playground_random(random, -5, 5));
            from = triple_add(from, triple_scale(toward, -20));
            RayHit hit;
            Triple end;
            bool found = cast(playground, from, toward, 40, &hit, &end);
            double soonest = 40 * playground_crossing(playground, from, end, 0.01);
            double latest = 40 * playground_crossing(playground, from, end, -0.01);
            assert_true(found ? soonest <= 40.1 : latest > 39.9);
            if (found) {
                double facing = -triple_dot(playground_from_fixed(hit.normal), toward);
                double distance = (double)hit.distance / FIXED_ONE;
                assert_true(facing > -0.001);
                assert_true((distance - soonest) * facing > -0.02);
                assert_true((distance - latest) * facing < 0.02);
                hits++;
            }
        }
    }
    assert_true(hits > 800);
}

TEST(no_ray_slips_through_the_seams_of_a_closed_mesh)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    g_autoptr(Playground) shape = playground_new();
    playground_box(shape, upright, triple(4, 4, 4), upright);
    for (int turn = 0; turn < 20; turn++) {
        g_autoptr(Playground) playground = playground_new();
        Pose pose = PLAYGROUND_AT(0, 0, 0);
        pose.rotation = turn == 0 ? upright : playground_random(random, 0, 360);
        playground_mesh(playground, (Triple *)shape->triangles->data, 36, pose);
        const Triple *corners = (Triple *)playground->triangles->data;
        for (int i = 0; i < 36 * 4; i++) {
            int corner = i % 36;
            int quarters = i / 36;
            Triple seam = triple_mix(corners[corner], corners[corner / 3 * 3], quarters * 0.25);
            RayHit hit;
            Triple end;
            assert_true(cast(playground, upright, seam, 10, &hit, &end));
        }
    }
}

TEST(rays_hit_round_bodies_from_outside_only)
{
    g_autoptr(Playground) playground = playground_new();
    const Body *sphere = playground_sphere(playground, triple(10, 0, 0), 2);
    Body *character = &playground->bodies[playground->space.count++];
    body_place_character(character, &playground->character, (const int32_t[3]){0, 0, 0});
    character->layer = 1;
    space_moved(&playground->space, character);
    const struct {
        Triple from, toward;
        const Body *body;
        double distance;
        Triple normal;
    } rays[] = {
        {{{5, 1, 0}}, {{1, 0, 0}}, sphere, 5 - sqrt(3), {{-sqrt(0.75), 0.5, 0}}},
        {{{10, 1, 0}}, {{-1, 0, 0}}, character, 9.7, {{1, 0, 0}}},
        {{{0, 1, 0}}, {{1, 0, 0}}, sphere, 10 - sqrt(3), {{-sqrt(0.75), 0.5, 0}}},
        {{{3.1, 5.6, 0}}, {{-3, -4, 0}}, character, 5, {{0, 1, 0}}},
        {{{0, -3, 3.3}}, {{0, 4, -3}}, character, 5, {{0, 0, 1}}},
        {.from = {{0, 0, 0}}, .toward = {{0, 1, 0}}},
        {.from = {{-5, 2.1, 0}}, .toward = {{1, 0, 0}}},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rays); i++) {
        RayHit hit;
        Triple end;
        bool found = cast(playground, rays[i].from, rays[i].toward, 50, &hit, &end);
        assert_ptr_equal(hit.body, rays[i].body);
        if (found) {
            assert_float_equal(((double)hit.distance / FIXED_ONE), rays[i].distance, 0.005);
            assert_true(triple_distance(playground_from_fixed(hit.normal), rays[i].normal) < 0.01);
        }
    }
}

/* From a point to a box, in floating point. */
static double distance_to(const Body *box, Triple point)
{
    Triple offset = triple_subtract(point, playground_from_fixed(box->center));
    Triple outside;
    for (int axis = 0; axis < 3; axis++) {
        double along = fabs(triple_dot(offset, playground_from_fixed(box->across[axis])));
        outside.axis[axis] = MAX(along - (double)box->depth[axis] / FIXED_ONE, 0);
    }
    return triple_length(outside);
}

TEST(round_bodies_overlap_a_turned_box_when_they_reach_it)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(6);
    int overlaps = 0;
    for (int trial = 0; trial < 2000; trial++) {
        g_autoptr(Playground) playground = playground_new();
        Triple rotation = playground_random(random, 0, 360);
        Triple size = playground_random(random, 0.1, 3);
        Triple center = playground_random(random, -1.5, 1.5);
        const Body *box = playground_box(playground, upright, size, rotation);
        const Body *sphere = playground_sphere(playground, center, 0.5);
        double gap = distance_to(box, center) - 0.5;
        assert_true(fabs(gap) < 0.003 || body_overlaps(sphere, box) == (gap < 0));
        overlaps += gap < 0;

        box = playground_box(playground, upright, triple(size.x, 9, size.z),
                             triple(0, rotation.y, 0));
        Body character = {0};
        body_place_character(&character, &playground->character, sphere->center);
        gap = distance_to(box, center) - 0.3;
        assert_true(fabs(gap) < 0.02 || body_overlaps(&character, box) == (gap < 0));
        assert_true(fabs(gap) < 0.02 || body_overlaps(box, &character) == (gap < 0));
    }
    assert_in_range(overlaps, 300, 1700);
}

static void count_body(void *user, Body *body)
{
    body->marks++;
    ++*(int *)user;
}

TEST(the_space_finds_exactly_the_bodies_in_a_box_as_they_move)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(Playground) playground = playground_new();
    Space *space = &playground->space;
    for (int i = 0; i < PLAYGROUND_BODIES; i++) {
        playground_sphere(playground, upright, 1);
    }
    int found = 0;
    for (int trial = 0; trial < 1000; trial++) {
        Body *moved = &space->bodies[trial % PLAYGROUND_BODIES];
        int32_t extent[3];
        playground_to_fixed(playground_random(random, -70, 70), moved->center);
        playground_to_fixed(playground_random(random, 0, trial % 3 == 0 ? 60 : 5), extent);
        body_bound(moved, extent);
        space_moved(space, moved);

        const Box box = space->bodies[g_rand_int_range(random, 0, PLAYGROUND_BODIES)].bounds;
        uint32_t first = (uint32_t)g_rand_int_range(random, 0, 40);
        uint32_t end = (uint32_t)g_rand_int_range(random, 40, PLAYGROUND_BODIES + 1);
        space_visit(space, first, end, 1, &box, count_body, &found);
        for (uint32_t i = 0; i < PLAYGROUND_BODIES; i++) {
            Body *body = &space->bodies[i];
            assert_int_equal(body->marks,
                             i >= first && i < end && box_touches(&box, &body->bounds));
            body->marks = 0;
        }
    }
    assert_true(found > 2000);
}

TEST(a_box_that_is_inside_out_takes_no_more_columns_than_there_are)
{
    g_autoptr(Playground) playground = playground_new();
    playground_sphere(playground, upright, 1);
    Body *body = playground->space.bodies;
    body_bound(body, (const int32_t[3]){-9 * FIXED_ONE, 0, 0});
    space_moved(&playground->space, body);
    assert_int_equal(body->columns[0][1], SPACE_COLUMNS);
}

TEST(a_damaged_mesh_is_refused)
{
    g_autoptr(Playground) playground = playground_new();
    const Triple corners[] = {{{0, 0, 0}}, {{0, 0, 1}}, {{1, 0, 0}}};
    playground_mesh(playground, corners, 3, PLAYGROUND_AT(0, 0, 0));
    GByteArray *meshes = playground->meshes;
    assert_false(collision_mesh_valid(meshes->data, meshes->len - 4, 0));
    assert_false(collision_mesh_valid(meshes->data, meshes->len, meshes->len));
    CollisionMesh *mesh = (CollisionMesh *)meshes->data;
    mesh->vertices.count--;
    assert_false(collision_mesh_valid(meshes->data, meshes->len, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rays_find_what_a_search_of_every_triangle_finds),
        cmocka_unit_test(no_ray_slips_through_the_seams_of_a_closed_mesh),
        cmocka_unit_test(rays_hit_round_bodies_from_outside_only),
        cmocka_unit_test(round_bodies_overlap_a_turned_box_when_they_reach_it),
        cmocka_unit_test(the_space_finds_exactly_the_bodies_in_a_box_as_they_move),
        cmocka_unit_test(a_box_that_is_inside_out_takes_no_more_columns_than_there_are),
        cmocka_unit_test(a_damaged_mesh_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
