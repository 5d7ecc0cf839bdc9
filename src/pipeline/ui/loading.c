#include "pipeline/ui/loading.h"

#include <string.h>

#include "pipeline/ui/fonts.h"

/* The middle of it that the screen shows, or NULL. */
static Picture *visible_picture(const Project *project, guint *stretch)
{
    const Asset *asset = project->settings->loading.picture;
    const Picture *picture = asset != NULL ? project_content(project, asset)->picture : NULL;
    if (picture == NULL) {
        return NULL;
    }
    picture = picture_flat(picture);
    guint screen = (guint)project->settings->screen_width;
    /* One that is as wide as the screen has been drawn for its pixels. */
    *stretch = picture->width < screen ? (guint)ui_zoom(screen) : 1;
    guint width = MIN(picture->width, screen / *stretch);
    guint height = MIN(picture->height, SCREEN_HEIGHT);
    return picture_crop(picture, (picture->width - width) / 2, (picture->height - height) / 2,
                        width, height);
}

void loading_describe(LoadingSettings *settings, const Project *project, Report *report)
{
    const LoadingSource *source = &project->settings->loading;
    guint stretch = 1;
    g_autoptr(Picture) picture = visible_picture(project, &stretch);
    *settings = (LoadingSettings){
        .background = making_color(source->background),
        .text_color = making_color(source->text_color),
        .bar_color = making_color(source->bar_color),
        .track_color = making_color(source->track_color),
        .width = (guint16)(picture != NULL ? picture->width : 0),
        .height = (guint16)(picture != NULL ? picture->height : 0),
        .bits = (guint8)(picture != NULL ? picture->bits : 0),
        .stretch = (guint8)stretch,
        .anchor = (guint8)source->anchor,
        .bar = source->bar,
    };
    g_autofree char *text = g_utf8_normalize(source->text, -1, G_NORMALIZE_NFC);
    if (g_strlcpy(settings->text, text, sizeof settings->text) >= sizeof settings->text ||
        ui_fonts_missing(text) != 0) {
        report_error(report,
                     SETTINGS_PATH ":%d: loading.text must be at most %zu bytes of characters that "
                                   "the built-in font has; put other words into its picture",
                     settings_line(project->settings, "loading"), sizeof settings->text - 1);
    }
}

GBytes *loading_picture(const Project *project)
{
    g_autoptr(Picture) picture = visible_picture(project, &(guint){0});
    if (picture == NULL) {
        return NULL;
    }
    guint colors = picture->bits <= 8 ? 1U << picture->bits : 0;
    guint texels = picture_stride(picture) * picture->height;
    guint16 *file = g_new0(guint16, colors + texels);
    for (guint i = 0; i < picture->palette_size; i++) {
        file[i] = picture->palette[i];
    }
    memcpy(file + colors, picture->rows, texels * sizeof *file);
    return g_bytes_new_take(file, (colors + texels) * sizeof *file);
}
