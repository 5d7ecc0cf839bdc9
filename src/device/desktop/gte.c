/* psx-spx: GTE Registers. */
#include "device/desktop/gte_state.h"

#include <glib.h>
#include <string.h>

#define FLAG_WRITABLE 0x7FFFF000U
#define FLAG_ERRORS 0x7F87E000U
#define FLAG_ANY_ERROR 0x80000000U

/* Of a matrix's five registers, the one that holds a single element. */
enum { MATRIX_LAST = 4 };

Gte *gte_new(void)
{
    return g_new0(Gte, 1);
}

void gte_free(Gte *gte)
{
    g_free(gte);
}

void *gte_scratchpad(Gte *gte)
{
    return gte->scratchpad;
}

void gte_set_witness(Gte *gte, const GteWitness *witness)
{
    gte->witness = witness;
}

static uint32_t extend_sign(uint32_t value)
{
    return (uint32_t)(int16_t)value;
}

void gte_set(Gte *gte, GteData data, uint32_t value)
{
    switch (data) {
    case GTE_VZ0:
    case GTE_VZ1:
    case GTE_VZ2:
    case GTE_IR0:
    case GTE_IR1:
    case GTE_IR2:
    case GTE_IR3:
        gte->data[data] = extend_sign(value);
        break;
    case GTE_OTZ:
    case GTE_SZ0:
    case GTE_SZ1:
    case GTE_SZ2:
    case GTE_SZ3:
        gte->data[data] = (uint16_t)value;
        break;
    case GTE_SXYP:
        gte_push(gte, GTE_SXY0, GTE_SXY2, value);
        break;
    case GTE_IRGB:
        for (int i = 0; i < 3; i++) {
            gte->data[GTE_IR1 + i] = (value >> (5 * i) & 31) << 7;
        }
        break;
    default:
        gte->data[data] = value;
    }
}

static uint32_t packed_color(const Gte *gte)
{
    uint32_t color = 0;
    for (int i = 0; i < 3; i++) {
        int32_t level = (int32_t)gte->data[GTE_IR1 + i] >> 7;
        color |= (uint32_t)CLAMP(level, 0, 31) << (5 * i);
    }
    return color;
}

static uint32_t leading_sign_bits(uint32_t value)
{
    uint32_t magnitude = (int32_t)value < 0 ? ~value : value;
    return magnitude == 0 ? 32 : 32 - g_bit_storage(magnitude);
}

uint32_t gte_get(Gte *gte, GteData data)
{
    switch (data) {
    case GTE_SXYP:
        return gte->data[GTE_SXY2];
    case GTE_IRGB:
    case GTE_ORGB:
        return packed_color(gte);
    case GTE_LZCR:
        return leading_sign_bits(gte->data[GTE_LZCS]);
    default:
        return gte->data[data];
    }
}

void gte_load(Gte *gte, GteData data, const void *word)
{
    uint32_t value;
    /* The console would trap. */
    g_assert((uintptr_t)word % sizeof value == 0);
    memcpy(&value, word, sizeof value);
    gte_set(gte, data, value);
}

void gte_store(Gte *gte, GteData data, uint32_t *word)
{
    *word = gte_get(gte, data);
}

void gte_set_control(Gte *gte, GteControl control, uint32_t value)
{
    switch ((int)control) {
    case GTE_ROTATION + MATRIX_LAST:
    case GTE_LIGHT_DIRECTIONS + MATRIX_LAST:
    case GTE_LIGHT_COLORS + MATRIX_LAST:
    case GTE_H: /* unsigned, but it reads back as if it had a sign */
    case GTE_DQA:
    case GTE_ZSF3:
    case GTE_ZSF4:
        gte->control[control] = extend_sign(value);
        break;
    case GTE_FLAG:
        gte->control[control] = value & FLAG_WRITABLE;
        break;
    default:
        gte->control[control] = value;
    }
}

uint32_t gte_get_control(Gte *gte, GteControl control)
{
    uint32_t value = gte->control[control];
    return control == GTE_FLAG && (value & FLAG_ERRORS) != 0 ? value | FLAG_ANY_ERROR : value;
}
