#include "pipeline/budget.h"

#include <string.h>

enum { SHARES_SHOWN = 5 };

const BudgetType budget_types[BUDGET_COUNT] = {
    [BUDGET_RAM] = {"ram", "RAM"},
    [BUDGET_SCENE_BUFFER] = {"sceneBuffer", "scene buffer"},
    [BUDGET_VRAM] = {"vram", "VRAM"},
    [BUDGET_PACKETS] = {"packets", "packets"},
    [BUDGET_SOUND] = {"sound", "sound RAM"},
};

static void share_clear(void *share)
{
    g_free(((BudgetShare *)share)->name);
}

Budget budget_new(void)
{
    Budget budget = {.shares = g_array_new(FALSE, FALSE, sizeof(BudgetShare))};
    g_array_set_clear_func(budget.shares, share_clear);
    return budget;
}

static void place_clear(void *place)
{
    g_free(((VramPlace *)place)->name);
}

SceneBudgets *budgets_new(const char *name, const char *path)
{
    SceneBudgets *budgets = g_new0(SceneBudgets, 1);
    budgets->name = g_strdup(name);
    budgets->path = g_strdup(path);
    for (int kind = 0; kind < BUDGET_COUNT; kind++) {
        budgets->budgets[kind] = budget_new();
    }
    budgets->vram = g_array_new(FALSE, FALSE, sizeof(VramPlace));
    g_array_set_clear_func(budgets->vram, place_clear);
    return budgets;
}

void budgets_free(SceneBudgets *budgets)
{
    for (int kind = 0; kind < BUDGET_COUNT; kind++) {
        g_array_unref(budgets->budgets[kind].shares);
    }
    g_array_unref(budgets->vram);
    g_bytes_unref(budgets->texture_file);
    g_free(budgets->name);
    g_free(budgets->path);
    g_free(budgets);
}

void budget_share(Budget *budget, const char *name, guint64 bytes)
{
    guint at = 0;
    while (at < budget->shares->len &&
           strcmp(g_array_index(budget->shares, BudgetShare, at).name, name) != 0) {
        at++;
    }
    if (at == budget->shares->len) {
        g_array_append_vals(budget->shares, &(BudgetShare){g_strdup(name), 0}, 1);
    }
    BudgetShare *shares = (BudgetShare *)budget->shares->data;
    BudgetShare share = {shares[at].name, shares[at].bytes + bytes};
    for (; at > 0 && shares[at - 1].bytes < share.bytes; at--) {
        shares[at] = shares[at - 1];
    }
    shares[at] = share;
}

void budgets_check(const SceneBudgets *budgets, BudgetKind kind, const char *advice, Report *report)
{
    const Budget *budget = &budgets->budgets[kind];
    if (budget->used <= budget->limit) {
        return;
    }
    g_autoptr(GString) largest = g_string_new(NULL);
    for (guint i = 0; i < MIN(budget->shares->len, SHARES_SHOWN); i++) {
        const BudgetShare *share = &g_array_index(budget->shares, BudgetShare, i);
        g_string_append_printf(largest, "%s%s (%" G_GUINT64_FORMAT ")", i > 0 ? ", " : "",
                               share->name, share->bytes);
    }
    report_error(report,
                 "%s:1: the scene needs %" G_GUINT64_FORMAT " bytes of %s, over the limit of "
                 "%" G_GUINT64_FORMAT "; the largest are %s; %s",
                 budgets->path, budget->used, budget_types[kind].name, budget->limit, largest->str,
                 advice);
}
