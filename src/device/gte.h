/* The GTE, register by register (psx-spx: Geometry Transformation Engine), and the scratchpad that
 * its results go to. On the console each call is one inline instruction, so registers and commands
 * must be constants. */
#pragma once

#include <stdint.h>

#include "device/devices.h"

enum { GTE_SCRATCHPAD_SIZE = 1024 };

typedef enum GteData {
    GTE_VXY0,
    GTE_VZ0,
    GTE_VXY1,
    GTE_VZ1,
    GTE_VXY2,
    GTE_VZ2,
    GTE_RGBC,
    GTE_OTZ,
    GTE_IR0,
    GTE_IR1,
    GTE_IR2,
    GTE_IR3,
    GTE_SXY0,
    GTE_SXY1,
    GTE_SXY2,
    GTE_SXYP,
    GTE_SZ0,
    GTE_SZ1,
    GTE_SZ2,
    GTE_SZ3,
    GTE_RGB0,
    GTE_RGB1,
    GTE_RGB2,
    GTE_RES1,
    GTE_MAC0,
    GTE_MAC1,
    GTE_MAC2,
    GTE_MAC3,
    GTE_IRGB,
    GTE_ORGB,
    GTE_LZCS,
    GTE_LZCR,
} GteData;

/* Each matrix takes five registers of two 16-bit elements, row by row, and each vector three. */
typedef enum GteControl {
    GTE_ROTATION = 0,
    GTE_TRANSLATION = 5,
    GTE_LIGHT_DIRECTIONS = 8,
    GTE_AMBIENT = 13,
    GTE_LIGHT_COLORS = 16,
    GTE_FAR_COLOR = 21,
    GTE_OFX = 24,
    GTE_OFY,
    GTE_H,
    GTE_DQA,
    GTE_DQB,
    GTE_ZSF3,
    GTE_ZSF4,
    GTE_FLAG,
} GteControl;

typedef enum GteCommand {
    GTE_RTPS = 0x0180001,
    GTE_NCLIP = 0x1400006,
    GTE_NCCS = 0x108041B,
    GTE_DPCS = 0x0780010, /* takes RGBC towards the far colour by IR0 */
    /* MVMVA: MAC = (rotation * V0 >> 12) + translation. */
    GTE_TRANSFORM = 0x0480012,
    GTE_ROTATE = 0x0486012, /* the same without the translation */
    /* MAC = rotation * V0 and rotation * IR, with all their bits. */
    GTE_ROTATE_WIDE = 0x0406012,
    GTE_ROTATE_IR_WIDE = 0x041E012,
    GTE_LIGHT_IR = 0x04BE012, /* MAC = light directions * IR >> 12 */
    /* GPF: MAC = IR * IR0 >> 12. GPL adds that to MAC. */
    GTE_SCALE = 0x198003D,
    GTE_SCALE_ADD = 0x1A8003E,
} GteCommand;

#ifdef TRIGON_CONSOLE
#include "device/ps1/gte_inline.h"
#else
void gte_set(Gte *gte, GteData data, uint32_t value);
uint32_t gte_get(Gte *gte, GteData data);
/* The same, from and to an aligned word in memory. */
void gte_load(Gte *gte, GteData data, const void *word);
void gte_store(Gte *gte, GteData data, uint32_t *word);

void gte_set_control(Gte *gte, GteControl control, uint32_t value);
uint32_t gte_get_control(Gte *gte, GteControl control);

void gte_run(Gte *gte, GteCommand command);

/* Of a positive number. */
static inline uint32_t gte_leading_zeros(Gte *gte, uint32_t value)
{
    gte_set(gte, GTE_LZCS, value);
    return gte_get(gte, GTE_LZCR);
}

void *gte_scratchpad(Gte *gte);
#endif
