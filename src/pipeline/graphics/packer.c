/* Keeps every largest free rectangle, overlapping as they may, and gives the items in turn, the
 * largest first, the free corner that is furthest left or furthest up. */
#include "pipeline/graphics/packer.h"

enum { ATTEMPTS = 16 };

typedef struct Space {
    guint left, top, right, bottom;
} Space;

guint packer_available_bytes(guint screen_width)
{
    return 2 * (VRAM_WIDTH * VRAM_HEIGHT - screen_width * VRAM_FONT_Y -
                VRAM_FONT_WIDTH * (VRAM_HEIGHT - VRAM_FONT_Y));
}

static guint align_up(guint value, guint step)
{
    return (value + step - 1) / step * step;
}

static gboolean fit(const PackerItem *item, Space space, Space *place)
{
    guint x = align_up(space.left, item->align_x);
    guint y = align_up(space.top, item->align_y);
    if (x % PACKER_PAGE_WIDTH + item->rect.width > item->reach) {
        x = align_up(x, PACKER_PAGE_WIDTH);
    }
    *place = (Space){x, y, x + item->rect.width, y + item->rect.height};
    return place->right <= space.right && place->bottom <= space.bottom;
}

static gboolean contains(Space outer, Space inner)
{
    return outer.left <= inner.left && outer.top <= inner.top && outer.right >= inner.right &&
           outer.bottom >= inner.bottom;
}

static void add_space(GArray *spaces, Space space)
{
    if (space.left >= space.right || space.top >= space.bottom) {
        return;
    }
    for (guint i = spaces->len; i-- > 0;) {
        if (contains(g_array_index(spaces, Space, i), space)) {
            return;
        }
        if (contains(space, g_array_index(spaces, Space, i))) {
            g_array_remove_index_fast(spaces, i);
        }
    }
    g_array_append_val(spaces, space);
}

static void occupy(GArray *spaces, Space taken)
{
    g_autoptr(GArray) broken = g_array_new(FALSE, FALSE, sizeof(Space));
    for (guint i = spaces->len; i-- > 0;) {
        Space space = g_array_index(spaces, Space, i);
        if (space.left < taken.right && taken.left < space.right && space.top < taken.bottom &&
            taken.top < space.bottom) {
            g_array_append_val(broken, space);
            g_array_remove_index_fast(spaces, i);
        }
    }
    for (guint i = 0; i < broken->len; i++) {
        Space space = g_array_index(broken, Space, i);
        add_space(spaces, (Space){space.left, space.top, taken.left, space.bottom});
        add_space(spaces, (Space){taken.right, space.top, space.right, space.bottom});
        add_space(spaces, (Space){space.left, space.top, space.right, taken.top});
        add_space(spaces, (Space){space.left, taken.bottom, space.right, space.bottom});
    }
}

static gboolean place_item(GArray *spaces, PackerItem *item, gboolean leftmost)
{
    Space best = {0};
    guint best_score = G_MAXUINT;
    for (guint i = 0; i < spaces->len; i++) {
        Space place;
        if (fit(item, g_array_index(spaces, Space, i), &place)) {
            guint score = leftmost ? place.left * VRAM_HEIGHT + place.top
                                   : place.top % PACKER_PAGE_HEIGHT * VRAM_WIDTH + place.left;
            best = score < best_score ? place : best;
            best_score = MIN(score, best_score);
        }
    }
    if (best_score == G_MAXUINT) {
        return FALSE;
    }
    item->rect.x = (guint16)best.left;
    item->rect.y = (guint16)best.top;
    occupy(spaces, best);
    return TRUE;
}

/* An item that finds no place goes to the front, for the next try. */
static gboolean place_all(GPtrArray *items, guint screen_width, gboolean leftmost)
{
    g_autoptr(GArray) spaces = g_array_new(FALSE, FALSE, sizeof(Space));
    add_space(spaces, (Space){screen_width, 0, VRAM_WIDTH, PACKER_PAGE_HEIGHT});
    add_space(spaces, (Space){screen_width, PACKER_PAGE_HEIGHT, VRAM_WIDTH, VRAM_HEIGHT});
    add_space(spaces, (Space){VRAM_FONT_WIDTH, VRAM_FONT_Y, VRAM_WIDTH, VRAM_HEIGHT});
    for (guint i = 0; i < items->len; i++) {
        if (!place_item(spaces, items->pdata[i], leftmost)) {
            g_ptr_array_insert(items, 0, g_ptr_array_steal_index(items, i));
            return FALSE;
        }
    }
    return TRUE;
}

static int compare_tallest_first(const void *a, const void *b)
{
    VramRect first = (*(const PackerItem *const *)a)->rect;
    VramRect second = (*(const PackerItem *const *)b)->rect;
    return first.height != second.height ? second.height - first.height
                                         : second.width - first.width;
}

static int compare_largest_first(const void *a, const void *b)
{
    VramRect first = (*(const PackerItem *const *)a)->rect;
    VramRect second = (*(const PackerItem *const *)b)->rect;
    return second.width * second.height - first.width * first.height;
}

gboolean packer_place(GPtrArray *items, guint screen_width)
{
    /* No one rule is best for all sets, so a nearly full VRAM gets each order with each rule. */
    static const GCompareFunc orders[] = {compare_tallest_first, compare_largest_first};
    for (guint rule = 0; rule < 2 * G_N_ELEMENTS(orders); rule++) {
        g_ptr_array_sort(items, orders[rule / 2]);
        for (guint attempt = 0; attempt < ATTEMPTS; attempt++) {
            if (place_all(items, screen_width, rule % 2 == 0)) {
                return TRUE;
            }
        }
    }
    return FALSE;
}
