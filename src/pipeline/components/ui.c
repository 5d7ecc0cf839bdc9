/* The records of panels, images, bars, menus and texts, and the section that all 2D shares. */
#include <math.h>
#include <string.h>

#include "engine/font.h"
#include "engine/ui/parts.h"
#include "pipeline/blob.h"
#include "pipeline/ui/fonts.h"
#include "pipeline/ui/sheets.h"

static UiWidget make_widget(const BoxSource *box, const TintSource *tint)
{
    UiWidget widget = {ui_make_look(tint, box->anchor),
                       {(gint16)box->x, (gint16)box->y},
                       {(gint16)box->width, (gint16)box->height}};
    widget.look.enabled = box->enabled;
    return widget;
}

static UiWidget make_opaque_widget(const BoxSource *box, const double color[3])
{
    return make_widget(box, &(TintSource){{color[0], color[1], color[2]}, UI_OPAQUE});
}

gboolean make_panel(Making *making, const void *source)
{
    const PanelSource *panel = source;
    UiPanel record = {
        .widget = make_widget(&panel->box, &panel->tint),
        .sheet.texture = UI_NONE,
        .end_color = making_color(panel->end_color),
        .border_color = making_color(panel->border.color),
        .border = (guint16)panel->border.width,
        .gradient = (guint8)panel->gradient,
        .behind = panel->behind,
    };
    if (panel->picture != NULL) {
        if (!ui_make_sheet(making, panel->line, panel->picture, 0, 0, &record.sheet)) {
            return FALSE;
        }
        if (2 * record.border >= MIN(record.sheet.size[0], record.sheet.size[1])) {
            return scene_build_complain(making->scene, making->item, panel->line,
                                        "Panel.border leaves no middle in %s, which is %u x %u; "
                                        "lower it",
                                        panel->picture->path, record.sheet.size[0],
                                        record.sheet.size[1]);
        }
    }
    return ui_add_state(making, &record, sizeof record);
}

gboolean make_image(Making *making, const void *source)
{
    const ImageSource *image = source;
    UiImage record = {.widget = make_widget(&image->box, &image->tint), .behind = image->behind};
    g_autoptr(GByteArray) clips = g_byte_array_new();
    return ui_make_animated_sheet(making, image->line, &image->sheet, &record.sheet, clips) &&
           ui_add_state(making, &record, sizeof record) &&
           making_add(making, clips->data, clips->len);
}

gboolean make_bar(Making *making, const void *source)
{
    const BarSource *bar = source;
    const UiBar record = {
        .widget = make_widget(&bar->box, &bar->tint),
        .value = (gint32)lround(bar->value * WIDE_ONE),
        .track_color = making_color(bar->track_color),
        .border_color = making_color(bar->border.color),
        .border = (guint16)bar->border.width,
        .direction = (guint16)bar->direction,
    };
    return ui_add_state(making, &record, sizeof record);
}

gboolean make_menu(Making *making, const void *source)
{
    const MenuSource *menu = source;
    UiMenu record = {
        .widget = make_opaque_widget(&menu->box, menu->color),
        .disabled_color = making_color(menu->disabled_color),
        .spacing = {(gint16)menu->column_spacing, (gint16)menu->spacing},
        .columns = (guint16)menu->columns,
        .wrap = menu->wrap,
        .confirm = (guint16)menu->confirm,
        .cancel = (guint16)menu->cancel,
    };
    if (g_strlcpy(record.cursor, menu->cursor, sizeof record.cursor) >= sizeof record.cursor ||
        ui_fonts_missing(menu->cursor) != 0) {
        return scene_build_complain(making->scene, making->item, menu->line,
                                    "Menu.cursor must be at most %zu bytes of characters that the "
                                    "built-in font has, such as \"▶\" or \">\"",
                                    sizeof record.cursor - 1);
    }
    /* Whoever makes circle confirm does not mean it to cancel too. */
    record.cancel &= (guint16)~record.confirm;
    return ui_add_state(making, &record, sizeof record);
}

gboolean make_text(Making *making, const void *source)
{
    const TextSource *text = source;
    /* Some systems save an accent apart from its letter. */
    g_autofree char *string = g_utf8_normalize(text->text, -1, G_NORMALIZE_NFC);
    int anchor = text->box.anchor == UI_ANCHOR_FILL ? UI_ANCHOR_CENTER : text->box.anchor;
    int enlarged = text->font == NULL ? (text->size + FONT_LINE_HEIGHT / 2) / FONT_LINE_HEIGHT : 1;
    const UiText record = {
        .widget = make_opaque_widget(&text->box, text->color),
        .effect_color = making_color(text->effect_color),
        .font = ui_fonts_choose(making, text, string),
        .line_spacing = (gint8)text->line_spacing,
        .row = (guint8)(text->box.anchor == UI_ANCHOR_FILL && text->align > 0 ? 0 : anchor / 3),
        .scale = (guint8)(text->scale * MAX(enlarged, 1)),
        .align = (guint8)(text->align > 0 ? text->align - 1 : anchor % 3),
        .effect = (guint8)text->effect,
        .reveal = INT32_MAX,
    };
    return ui_add_state(making, &record, sizeof record) &&
           making_add(making, string, strlen(string) + 1);
}

static void prepare(SceneBuild *build)
{
    UiWorkspace *workspace = build->workspaces[SECTION_UI] = g_new0(UiWorkspace, 1);
    workspace->textures = g_hash_table_new(NULL, NULL);
    workspace->pieces = g_ptr_array_new_with_free_func((GDestroyNotify)picture_free);
    ui_fonts_prepare(build);
}

static void finish(SceneBuild *build)
{
    g_autofree UiWorkspace *workspace = g_steal_pointer(&build->workspaces[SECTION_UI]);
    GByteArray *blob = blob_new(sizeof(UiSection));
    UiSection section = {.fonts = ui_fonts_write(workspace, blob),
                         .pixels_per_metre = build->project->settings->pixels_per_metre};
    for (guint i = 0; i < build->items->len; i++) {
        const SceneItem *item = scene_build_item(build, i);
        guint32 kinds = 0;
        for (int kind = 0; kind < COMPONENT_COUNT; kind++) {
            kinds |= (guint32)(item->source->components[kind] != NULL) << kind;
        }
        section.layers += (guint)__builtin_popcount(kinds & UI_LAYERS) * item->copies;
        section.widgets += kinds & UI_WIDGETS ? item->copies : 0;
    }
    memcpy(blob->data, &section, sizeof section);
    build->sections[SECTION_UI] = g_byte_array_free_to_bytes(blob);
    build->state_sizes[SECTION_UI] = (section.layers + section.widgets) * (guint)sizeof(UiSlot);
    g_hash_table_unref(workspace->textures);
    g_ptr_array_unref(workspace->pieces);
    g_ptr_array_unref(workspace->fonts);
}

const Stage ui_stage = {prepare, finish};
