/* psx-spx: GTE Saturation, and the three chapters of calculation commands. */
#include "device/desktop/gte_state.h"

#include <glib.h>

enum {
    RTPS = 0x01,
    NCLIP = 0x06,
    OP = 0x0C,
    DPCS = 0x10,
    INTPL = 0x11,
    MVMVA = 0x12,
    NCDS = 0x13,
    CDP = 0x14,
    NCDT = 0x16,
    NCCS = 0x1B,
    CC = 0x1C,
    NCS = 0x1E,
    NCT = 0x20,
    SQR = 0x28,
    DCPL = 0x29,
    DPCT = 0x2A,
    AVSZ3 = 0x2D,
    AVSZ4 = 0x2E,
    RTPT = 0x30,
    GPF = 0x3D,
    GPL = 0x3E,
    NCCT = 0x3F,
};

/* Bits of FLAG. Where there is one for each axis, this is X's and the others lie below it. */
enum {
    FLAG_MAC_HIGH = 30,
    FLAG_MAC_LOW = 27,
    FLAG_IR = 24,
    FLAG_COLOR = 21,
    FLAG_DEPTH = 18,
    FLAG_DIVISION = 17,
    FLAG_MAC0_HIGH = 16,
    FLAG_MAC0_LOW = 15,
    FLAG_SCREEN = 14,
    FLAG_IR0 = 12,
};

/* The sets of a matrix and a vector lie this far apart among the control registers. */
enum { SET_STRIDE = GTE_LIGHT_DIRECTIONS - GTE_ROTATION, ONE = 0x1000, AXES = 3 };

/* One command in progress. */
typedef struct Unit {
    Gte *gte;
    int shift;        /* "sf": 12 or 0 */
    int32_t ir_least; /* "lm": 0 or -8000h */
    uint32_t flags;
} Unit;

typedef struct Vector {
    int64_t at[AXES];
} Vector;

typedef struct Matrix {
    int16_t at[AXES * AXES];
} Matrix;

static const Vector zero;

static Vector vector_at(const uint32_t *registers)
{
    return (Vector){{(int32_t)registers[0], (int32_t)registers[1], (int32_t)registers[2]}};
}

/* V0, V1, V2, or IR as the fourth. */
static Vector input_vector(const Gte *gte, uint32_t number)
{
    if (number == 3) {
        return vector_at(&gte->data[GTE_IR1]);
    }
    const uint32_t *pair = &gte->data[GTE_VXY0 + 2 * number];
    return (Vector){{(int16_t)pair[0], (int16_t)(pair[0] >> 16), (int16_t)pair[1]}};
}

static Vector ir_vector(const Gte *gte)
{
    return input_vector(gte, 3);
}

static Vector color_vector(uint32_t color, int shift)
{
    return (Vector){
        {(color & 0xFF) << shift, (color >> 8 & 0xFF) << shift, (color >> 16 & 0xFF) << shift}};
}

static Matrix matrix_at(const uint32_t *registers)
{
    Matrix matrix;
    for (int i = 0; i < AXES * AXES; i++) {
        matrix.at[i] = (int16_t)(registers[i / 2] >> (i % 2 * 16));
    }
    return matrix;
}

static uint32_t saturate(Unit *unit, int64_t value, int32_t least, int32_t most, int flag)
{
    if (value < least || value > most) {
        unit->flags |= 1U << flag;
        return (uint32_t)(value < least ? least : most);
    }
    return (uint32_t)value;
}

/* Each sum passes through a 44-bit accumulator, which flags an overflow and wraps. */
static int64_t accumulate(Unit *unit, int axis, int64_t sum)
{
    int64_t wrapped = (int64_t)((uint64_t)sum << 20) >> 20;
    if (wrapped != sum) {
        unit->flags |= 1U << ((sum > 0 ? FLAG_MAC_HIGH : FLAG_MAC_LOW) - axis);
    }
    return wrapped;
}

static int64_t set_mac0(Unit *unit, int64_t value)
{
    if (value != (int32_t)value) {
        unit->flags |= 1U << (value > 0 ? FLAG_MAC0_HIGH : FLAG_MAC0_LOW);
    }
    unit->gte->data[GTE_MAC0] = (uint32_t)value;
    return value;
}

/* Shifts a sum into its MAC register, and from there saturates it into IR. */
static void set_result(Unit *unit, int axis, int64_t sum)
{
    int32_t mac = (int32_t)(accumulate(unit, axis, sum) >> unit->shift);
    unit->gte->data[GTE_MAC1 + axis] = (uint32_t)mac;
    unit->gte->data[GTE_IR1 + axis] =
        saturate(unit, mac, unit->ir_least, INT16_MAX, FLAG_IR - axis);
}

static void set_results(Unit *unit, Vector sums)
{
    for (int axis = 0; axis < AXES; axis++) {
        set_result(unit, axis, sums.at[axis]);
    }
}

static Vector multiply(Unit *unit, Matrix matrix, Vector vector, Vector offset)
{
    Vector sums;
    for (int row = 0; row < AXES; row++) {
        int64_t sum = offset.at[row] * ONE;
        for (int column = 0; column < AXES; column++) {
            sum = accumulate(unit, row, sum + matrix.at[row * AXES + column] * vector.at[column]);
        }
        sums.at[row] = sum;
    }
    return sums;
}

static Vector product(Vector a, Vector b)
{
    return (Vector){{a.at[0] * b.at[0], a.at[1] * b.at[1], a.at[2] * b.at[2]}};
}

static Vector scale(Vector vector, int64_t factor)
{
    return product(vector, (Vector){{factor, factor, factor}});
}

/* H / SZ3 in 16.16, by a first guess and Newton's method (psx-spx: GTE Division Inaccuracy). */
static int64_t divide(Unit *unit, uint32_t dividend, uint32_t divisor)
{
    enum { MOST = 0x1FFFF };
    if (dividend >= divisor * 2) {
        unit->flags |= 1U << FLAG_DIVISION;
        return MOST;
    }
    uint32_t spare_bits = 16 - g_bit_storage(divisor);
    divisor <<= spare_bits;
    uint32_t guess = MAX((0x40000 / ((divisor + 0x40) >> 7) + 1) / 2, 0x101);
    uint32_t correction = (0x2000080 - divisor * guess) >> 8;
    int64_t reciprocal = (0x80 + correction * guess) >> 8;
    return MIN(((dividend << spare_bits) * reciprocal + 0x8000) >> 16, MOST);
}

/* Returns the perspective factor. */
static int64_t project(Unit *unit, uint32_t number)
{
    Gte *gte = unit->gte;
    Vector sums = multiply(unit, matrix_at(&gte->control[GTE_ROTATION]), input_vector(gte, number),
                           vector_at(&gte->control[GTE_TRANSLATION]));
    int64_t depth = sums.at[2] >> 12;
    set_result(unit, 0, sums.at[0]);
    set_result(unit, 1, sums.at[1]);
    /* IR3's flag heeds neither "sf" nor "lm". */
    Unit unflagged = *unit;
    set_result(&unflagged, 2, sums.at[2]);
    saturate(unit, depth, INT16_MIN, INT16_MAX, FLAG_IR - 2);

    gte_push(gte, GTE_SZ0, GTE_SZ3, saturate(unit, depth, 0, UINT16_MAX, FLAG_DEPTH));
    int64_t factor = divide(unit, (uint16_t)gte->control[GTE_H], gte->data[GTE_SZ3]);
    uint32_t point = 0;
    for (int axis = 0; axis < 2; axis++) {
        int64_t position = set_mac0(unit, factor * (int32_t)gte->data[GTE_IR1 + axis] +
                                              (int32_t)gte->control[GTE_OFX + axis]);
        point |= (saturate(unit, position >> 16, -0x400, 0x3FF, FLAG_SCREEN - axis) & 0xFFFF)
                 << (16 * axis);
    }
    gte_push(gte, GTE_SXY0, GTE_SXY2, point);
    if (gte->witness != NULL && sums.at[2] > 0) {
        float exact = (float)(uint16_t)gte->control[GTE_H] / (float)sums.at[2];
        gte->witness->projected(gte->witness->user, point, (float)sums.at[0] * exact,
                                (float)sums.at[1] * exact);
    }
    return factor;
}

static void project_vertices(Unit *unit, uint32_t count)
{
    Gte *gte = unit->gte;
    int64_t factor = 0;
    for (uint32_t i = 0; i < count; i++) {
        factor = project(unit, i);
    }
    int64_t cue =
        set_mac0(unit, factor * (int32_t)gte->control[GTE_DQA] + (int32_t)gte->control[GTE_DQB]);
    gte->data[GTE_IR0] = saturate(unit, cue >> 12, 0, ONE, FLAG_IR0);
}

static void measure_winding(Unit *unit)
{
    const uint32_t *points = &unit->gte->data[GTE_SXY0];
    const GteWitness *witness = unit->gte->witness;
    int64_t area = witness != NULL ? witness->area(witness->user, points) : 0;
    for (int i = 0; i < 3 && witness == NULL; i++) {
        int64_t rise = (int16_t)(points[(i + 1) % 3] >> 16) - (int16_t)(points[(i + 2) % 3] >> 16);
        area += (int16_t)points[i] * rise;
    }
    set_mac0(unit, area);
}

static void average_depths(Unit *unit, GteData first, GteControl factor)
{
    Gte *gte = unit->gte;
    int64_t sum = 0;
    for (GteData i = first; i <= GTE_SZ3; i++) {
        sum += gte->data[i];
    }
    int64_t average = set_mac0(unit, sum * (int32_t)gte->control[factor]);
    gte->data[GTE_OTZ] = saturate(unit, average >> 12, 0, UINT16_MAX, FLAG_DEPTH);
}

static void cross_with_diagonal(Unit *unit)
{
    Matrix matrix = matrix_at(&unit->gte->control[GTE_ROTATION]);
    Vector ir = ir_vector(unit->gte);
    for (int axis = 0; axis < AXES; axis++) {
        int next = (axis + 1) % AXES;
        int last = (axis + 2) % AXES;
        set_result(unit, axis,
                   matrix.at[next * (AXES + 1)] * ir.at[last] -
                       matrix.at[last * (AXES + 1)] * ir.at[next]);
    }
}

/* The hardware's fourth matrix is garbage, and it adds the far colour wrongly. */
static void transform(Unit *unit, uint32_t command)
{
    const uint32_t *control = unit->gte->control;
    uint32_t matrix = command >> 17 & 3;
    uint32_t offset = command >> 13 & 3;
    g_return_if_fail(matrix != 3 && offset != 2);
    set_results(
        unit,
        multiply(unit, matrix_at(&control[matrix * SET_STRIDE]),
                 input_vector(unit->gte, command >> 15 & 3),
                 offset == 3 ? zero : vector_at(&control[GTE_TRANSLATION + offset * SET_STRIDE])));
}

static void push_color(Unit *unit)
{
    Gte *gte = unit->gte;
    uint32_t color = gte->data[GTE_RGBC] & 0xFF000000;
    for (int axis = 0; axis < AXES; axis++) {
        int32_t level = (int32_t)gte->data[GTE_MAC1 + axis] >> 4;
        color |= saturate(unit, level, 0, UINT8_MAX, FLAG_COLOR - axis) << (8 * axis);
    }
    gte_push(gte, GTE_RGB0, GTE_RGB2, color);
}

/* Outputs the colour `base` + IR * IR0. */
static void interpolate(Unit *unit, Vector base)
{
    Vector step = scale(ir_vector(unit->gte), (int32_t)unit->gte->data[GTE_IR0]);
    for (int axis = 0; axis < AXES; axis++) {
        set_result(unit, axis, base.at[axis] + step.at[axis]);
    }
    push_color(unit);
}

/* Outputs `color`, moved towards the far colour by IR0. */
static void fade(Unit *unit, Vector color)
{
    Vector far_color = vector_at(&unit->gte->control[GTE_FAR_COLOR]);
    Unit with_sign = *unit;
    with_sign.ir_least = INT16_MIN;
    for (int axis = 0; axis < AXES; axis++) {
        set_result(&with_sign, axis, far_color.at[axis] * ONE - color.at[axis]);
    }
    unit->flags = with_sign.flags;
    interpolate(unit, color);
}

/* The light in IR, falling on RGBC. */
static Vector lit_color(const Gte *gte)
{
    return product(color_vector(gte->data[GTE_RGBC], 4), ir_vector(gte));
}

typedef enum Finish { LIGHT_ONLY, COLORED, FADED } Finish;

/* From each lamp's strength, in IR, to a colour. */
static void mix_lights(Unit *unit, Finish finish)
{
    Gte *gte = unit->gte;
    set_results(unit, multiply(unit, matrix_at(&gte->control[GTE_LIGHT_COLORS]), ir_vector(gte),
                               vector_at(&gte->control[GTE_AMBIENT])));
    if (finish == FADED) {
        fade(unit, lit_color(gte));
        return;
    }
    if (finish == COLORED) {
        set_results(unit, lit_color(gte));
    }
    push_color(unit);
}

static void light_normals(Unit *unit, uint32_t count, Finish finish)
{
    Matrix directions = matrix_at(&unit->gte->control[GTE_LIGHT_DIRECTIONS]);
    for (uint32_t i = 0; i < count; i++) {
        set_results(unit, multiply(unit, directions, input_vector(unit->gte, i), zero));
        mix_lights(unit, finish);
    }
}

static void run_color_command(Unit *unit, uint32_t operation)
{
    Gte *gte = unit->gte;
    switch (operation) {
    case NCS:
    case NCT:
        light_normals(unit, operation == NCT ? 3 : 1, LIGHT_ONLY);
        break;
    case NCCS:
    case NCCT:
        light_normals(unit, operation == NCCT ? 3 : 1, COLORED);
        break;
    case NCDS:
    case NCDT:
        light_normals(unit, operation == NCDT ? 3 : 1, FADED);
        break;
    case CC:
    case CDP:
        mix_lights(unit, operation == CC ? COLORED : FADED);
        break;
    case DCPL:
        fade(unit, lit_color(gte));
        break;
    case INTPL:
        fade(unit, scale(ir_vector(gte), ONE));
        break;
    case DPCS:
        fade(unit, color_vector(gte->data[GTE_RGBC], 16));
        break;
    case DPCT:
        for (int i = 0; i < 3; i++) {
            fade(unit, color_vector(gte->data[GTE_RGB0], 16));
        }
        break;
    case GPF:
        interpolate(unit, zero);
        break;
    case GPL:
        interpolate(unit, scale(vector_at(&gte->data[GTE_MAC1]), 1 << unit->shift));
        break;
    default:
        g_critical("the GTE has no command %#x", operation);
    }
}

void gte_run(Gte *gte, GteCommand command)
{
    Unit unit = {
        .gte = gte,
        .shift = command >> 19 & 1 ? 12 : 0,
        .ir_least = command >> 10 & 1 ? 0 : INT16_MIN,
    };
    uint32_t operation = command & 0x3F;
    switch (operation) {
    case RTPS:
    case RTPT:
        project_vertices(&unit, operation == RTPT ? 3 : 1);
        break;
    case NCLIP:
        measure_winding(&unit);
        break;
    case AVSZ3:
        average_depths(&unit, GTE_SZ1, GTE_ZSF3);
        break;
    case AVSZ4:
        average_depths(&unit, GTE_SZ0, GTE_ZSF4);
        break;
    case MVMVA:
        transform(&unit, command);
        break;
    case OP:
        cross_with_diagonal(&unit);
        break;
    case SQR:
        set_results(&unit, product(ir_vector(gte), ir_vector(gte)));
        break;
    default:
        run_color_command(&unit, operation);
    }
    gte->control[GTE_FLAG] = unit.flags;
}
