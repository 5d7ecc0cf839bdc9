#include "support/flat.h"

static GString *objects;

guint32 flat_speckle(guint x, guint y, G_GNUC_UNUSED guint width, G_GNUC_UNUSED guint height)
{
    guint32 hash = (x * 7919 + y * 104729 + 1) * 2654435761U;
    guint32 bits = ((hash ^ hash >> 15) * 2246822519U >> 16) % 7 + 1;
    return (bits & 1 ? 0xFF000000 : 0) | (bits & 2 ? 0xFF0000 : 0) | (bits & 4 ? 0xFF00 : 0) | 0xFF;
}

void flat_add(const char *members, const char *components, ...)
{
    objects = objects != NULL ? g_string_append(objects, ",\n") : g_string_new(NULL);
    g_string_append_printf(objects, "{%s%s'components': {", members, *members != '\0' ? ", " : "");
    va_list arguments;
    va_start(arguments, components);
    g_string_append_vprintf(objects, components, arguments);
    va_end(arguments);
    g_string_append(objects, "}}");
}

const char *flat_project(const char *settings, const char *lua)
{
    if (lua != NULL) {
        flat_add("'name': 'Main'", "'Script': {'script': 'Assets/main.lua'}");
    }
    g_autofree char *text = g_string_free(g_steal_pointer(&objects), FALSE);
    const char *project = test_project(text);
    test_project_settings(project, settings);
    if (lua != NULL) {
        test_write(project, "Assets/main.lua", lua);
    }
    return project;
}

void flat_assert_speckle(const TestGame *game, int x, int y, FlatBox texels, int across, int down)
{
    for (int row = MAX(-y, 0); row < MIN(texels.height * ABS(down), game->height - y); row++) {
        for (int column = MAX(-x, 0); column < MIN(texels.width * ABS(across), game->width - x);
             column++) {
            int u = texels.x + column / across + (across < 0 ? texels.width - 1 : 0);
            int v = texels.y + row / down + (down < 0 ? texels.height - 1 : 0);
            if (test_pixel(game, x + column, y + row) !=
                flat_speckle((guint)u, (guint)v, 0, 0) >> 8) {
                fail_msg("the picture at %d,%d, magnified by %d and %d, is wrong %d,%d into it", x,
                         y, across, down, column, row);
            }
        }
    }
}

FlatBox flat_box(const TestGame *game, guint32 color)
{
    int low[2] = {game->width, game->height};
    int high[2] = {0, 0};
    for (int i = 0; i < game->width * game->height; i++) {
        const int at[2] = {i % game->width, i / game->width};
        for (int axis = 0; axis < 2 && test_pixel(game, at[0], at[1]) == color; axis++) {
            low[axis] = MIN(low[axis], at[axis]);
            high[axis] = MAX(high[axis], at[axis] + 1);
        }
    }
    return high[0] > 0 ? (FlatBox){low[0], low[1], high[0] - low[0], high[1] - low[1]}
                       : (FlatBox){0};
}

const char *flat_bounds(const TestGame *game, guint32 color)
{
    FlatBox box = flat_box(game, color);
    return test_keep(g_strdup_printf("%d,%d %dx%d", box.x, box.y, box.width, box.height));
}

guint32 flat_white(G_GNUC_UNUSED guint x, G_GNUC_UNUSED guint y, G_GNUC_UNUSED guint width,
                   G_GNUC_UNUSED guint height)
{
    return 0xFFFFFFFF;
}
