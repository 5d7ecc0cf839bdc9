#include "project/nearest.h"

#include <string.h>

/* Letters added, dropped, changed or swapped with a neighbour, whatever their case. It stops
 * once they are sure to be over `most`, since each missing path is held against every asset's. */
static guint edit_distance(const char *a, const char *b, guint most)
{
    for (; *a != '\0' && *a == *b; a++) {
        b++;
    }
    gsize width = strlen(b) + 1;
    g_autofree guint *rows = g_new0(guint, 3 * width);
    guint *row = rows;
    for (gsize i = 0; i <= strlen(a); i++) {
        const guint *above = rows + (i + 2) % 3 * width;
        const guint *two_above = rows + (i + 1) % 3 * width;
        row = rows + i % 3 * width;
        guint least = (guint)i;
        for (gsize j = 0; j < width; j++) {
            if (i == 0 || j == 0) {
                row[j] = (guint)(i + j);
                continue;
            }
            guint change = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            row[j] = MIN(MIN(above[j], row[j - 1]) + 1, above[j - 1] + change);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = MIN(row[j], two_above[j - 2] + 1);
            }
            least = MIN(least, row[j]);
        }
        if (least > most) {
            return least;
        }
    }
    return row[width - 1];
}

void nearest_consider(Nearest *nearest, const char *name)
{
    guint allowed = (guint)MIN(1 + strlen(name) / 5, 3);
    if (strlen(nearest->typed) > strlen(name) + allowed) {
        return;
    }
    guint distance = edit_distance(nearest->typed, name, allowed);
    if (distance <= allowed && (nearest->best == NULL || distance < nearest->distance)) {
        nearest->best = name;
        nearest->distance = distance;
    }
}

char *nearest_advice(const Nearest *nearest, const char *otherwise)
{
    return nearest->best != NULL ? g_strdup_printf("did you mean \"%s\"?", nearest->best)
                                 : g_strdup(otherwise);
}
