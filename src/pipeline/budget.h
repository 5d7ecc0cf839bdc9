/* How much of each of the console's memories a scene takes, and what takes most. */
#pragma once

#include "format/vram.h"
#include "project/report.h"

typedef enum BudgetKind {
    BUDGET_RAM,
    BUDGET_SCENE_BUFFER,
    BUDGET_VRAM,
    BUDGET_PACKETS,
    BUDGET_SOUND,
    BUDGET_COUNT,
} BudgetKind;

typedef struct BudgetType {
    const char *key;  /* in JSON */
    const char *name; /* for people */
} BudgetType;

extern const BudgetType budget_types[BUDGET_COUNT];

typedef struct BudgetShare {
    char *name; /* an asset's path, or a phrase */
    guint64 bytes;
} BudgetShare;

typedef struct Budget {
    guint64 used, limit; /* in bytes */
    GArray *shares;      /* BudgetShare, the largest first */
} Budget;

/* One picture in VRAM. */
typedef struct VramPlace {
    char *name;
    VramRect texels, palette; /* at 15 bits, the palette has no width */
    guint bits;
} VramPlace;

static inline guint vram_place_bytes(const VramPlace *place)
{
    return 2 * ((guint)place->texels.width * place->texels.height + place->palette.width);
}

typedef struct SceneBudgets {
    char *name, *path;
    Budget budgets[BUDGET_COUNT];
    guint triangles_in_view; /* from where the camera starts */
    guint64 disc_bytes;
    GArray *vram;         /* VramPlace */
    GBytes *texture_file; /* NULL if they do not fit, and so have only their sizes */
} SceneBudgets;

SceneBudgets *budgets_new(const char *name, const char *path);
void budgets_free(SceneBudgets *budgets);

Budget budget_new(void);

/* Adds to the share of that name. It does not change `used`. */
void budget_share(Budget *budget, const char *name, guint64 bytes);

/* Reports a budget that is broken, with its largest shares and `advice`. */
void budgets_check(const SceneBudgets *budgets, BudgetKind kind, const char *advice,
                   Report *report);
