#include "import/model/builtin.h"

enum { PLANE_TILES = 5, SEGMENTS = 12, SPHERE_RINGS = 8 };

typedef struct Point {
    Triple position, normal;
    double u, v;
} Point;

static void add_vertex(GArray *vertices, Point point)
{
    /* A swatch gives way to any material. This one tells the faces apart in a scene without lights.
     */
    guint8 grey = (guint8)(204 + 40 * triple_dot(point.normal, triple(0.3, 0.85, 0.6)));
    ModelVertex vertex = {
        .uv = {(float)point.u, (float)point.v},
        .color = {255, 255, 255},
        .swatch = {grey, grey, grey},
    };
    for (int axis = 0; axis < 3; axis++) {
        /* Rounded, so that the two sides of a seam meet to the bit. */
        vertex.position[axis] = (float)lround(point.position.axis[axis] * 65536) / 65536;
        vertex.normal[axis] = (float)point.normal.axis[axis];
    }
    g_array_append_val(vertices, vertex);
}

/* Counter-clockwise. Two corners may be one, as at a pole. */
static void add_quad(GArray *vertices, const Point corners[4])
{
    for (int i = 1; i < 3; i++) {
        Triple facing =
            triple_facing(corners[0].position, corners[i].position, corners[i + 1].position);
        if (triple_length(facing) > 1e-9) {
            add_vertex(vertices, corners[0]);
            add_vertex(vertices, corners[i]);
            add_vertex(vertices, corners[i + 1]);
        }
    }
}

/* The texture's corners, counter-clockwise from its bottom left. */
static const double corner_u[4] = {0, 1, 1, 0}, corner_v[4] = {1, 1, 0, 0};

/* A rectangle with the whole texture on it. Leaves out the corner `missing`, unless that is -1. */
static void add_face(GArray *vertices, Triple middle, Triple right, Triple up, int missing)
{
    Point corners[4];
    for (int i = 0; i < 4; i++) {
        int corner = i == missing ? (i + 3) % 4 : i;
        double u = corner_u[corner];
        double v = corner_v[corner];
        Triple offset = triple_add(triple_scale(right, u - 0.5), triple_scale(up, 0.5 - v));
        corners[i] =
            (Point){triple_add(middle, offset), triple_unit(triple_cross(right, up)), u, v};
    }
    add_quad(vertices, corners);
}

static void add_side(GArray *vertices, Triple right, Triple up, int missing)
{
    add_face(vertices, triple_scale(triple_cross(right, up), 0.5), right, up, missing);
}

static void make_cube(GArray *vertices)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        add_side(vertices, triple(sign, 0, 0), triple(0, 1, 0), -1);
        add_side(vertices, triple(0, 0, sign), triple(0, 1, 0), -1);
        add_side(vertices, triple(1, 0, 0), triple(0, 0, sign), -1);
    }
}

static void make_plane(GArray *vertices)
{
    for (int z = 1 - PLANE_TILES; z < PLANE_TILES; z += 2) {
        for (int x = 1 - PLANE_TILES; x < PLANE_TILES; x += 2) {
            add_face(vertices, triple(x, 0, z), triple(2, 0, 0), triple(0, 0, -2), -1);
        }
    }
}

/* It rises towards -Z, which is ahead. */
static void make_ramp(GArray *vertices)
{
    add_face(vertices, triple(0, 0, 0), triple(1, 0, 0), triple(0, 1, -1), -1);
    add_side(vertices, triple(-1, 0, 0), triple(0, 1, 0), -1);
    add_side(vertices, triple(1, 0, 0), triple(0, 0, 1), -1);
    add_side(vertices, triple(0, 0, -1), triple(0, 1, 0), 3);
    add_side(vertices, triple(0, 0, 1), triple(0, 1, 0), 2);
}

/* `u` runs once around the Y axis, from the back. */
static Triple outward(double u)
{
    return triple(-sin(2 * G_PI * u), 0, -cos(2 * G_PI * u));
}

static Point on_cylinder(double u, double v)
{
    Triple out = outward(u);
    return (Point){triple(out.x / 2, 0.5 - v, out.z / 2), out, u, v};
}

static Point on_sphere(double u, double v)
{
    Triple out = triple_add(triple_scale(outward(u), sin(G_PI * v)), triple(0, cos(G_PI * v), 0));
    return (Point){triple_scale(out, 0.5), out, u, v};
}

static void add_turned(GArray *vertices, Point (*surface)(double u, double v), int rings)
{
    for (int ring = 0; ring < rings; ring++) {
        for (int segment = 0; segment < SEGMENTS; segment++) {
            Point corners[4];
            for (int i = 0; i < 4; i++) {
                corners[i] =
                    surface((segment + corner_u[i]) / SEGMENTS, (ring + corner_v[i]) / rings);
            }
            add_quad(vertices, corners);
        }
    }
}

static void make_cylinder(GArray *vertices)
{
    add_turned(vertices, on_cylinder, 1);
    for (int sign = -1; sign <= 1; sign += 2) {
        for (int segment = 0; segment < SEGMENTS; segment += 2) {
            Point corners[4];
            for (int i = 0; i < 4; i++) {
                Triple out =
                    triple_scale(outward(sign * (segment + i - 1.0) / SEGMENTS), i == 0 ? 0 : 0.5);
                corners[i] = (Point){triple(out.x, sign * 0.5, out.z), triple(0, sign, 0),
                                     0.5 + out.x, 0.5 + sign * out.z};
            }
            add_quad(vertices, corners);
        }
    }
}

static void make_sphere(GArray *vertices)
{
    add_turned(vertices, on_sphere, SPHERE_RINGS);
}

Model *builtin_model(Builtin shape)
{
    static void (*const makers[BUILTIN_COUNT])(GArray * vertices) = {
        [BUILTIN_CUBE] = make_cube,     [BUILTIN_PLANE] = make_plane,
        [BUILTIN_RAMP] = make_ramp,     [BUILTIN_CYLINDER] = make_cylinder,
        [BUILTIN_SPHERE] = make_sphere,
    };
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(ModelVertex));
    makers[shape](vertices);
    return model_from_triangles(vertices);
}
