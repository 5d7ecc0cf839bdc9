/* Lays out and draws panels, images, bars, menus and texts. Each lies in the area of the one before
 * it on its object, or else of the last one on the nearest object above. */
#include <string.h>

#include "engine/ui/parts.h"

typedef struct Painter {
    const Ui *ui;
    const World *world;
    Canvas *front, *back;
} Painter;

/* How a menu marks one of its items, and all below it. */
typedef struct Marking {
    const uint32_t *color; /* or NULL */
    const char *cursor;    /* for the item's first widget, or NULL */
} Marking;

const char *widget_string(const World *world, const Member *member)
{
    const UiText *text = ui_state(world, member);
    const char *string = (const char *)member_record(world, member) + sizeof *text;
    if (text->replaced) {
        memcpy(&string, text->string, sizeof string);
    }
    return string;
}

TextStyle widget_text_style(const Ui *ui, const UiText *text)
{
    const UiFont *fonts = file_at(ui->section, ui->section->fonts.offset);
    const UiFont *font = text->font != UI_NONE ? &fonts[text->font] : NULL;
    int32_t height = font != NULL ? font->line_height : FONT_LINE_HEIGHT;
    return (TextStyle){
        .font = font,
        .section = ui->section,
        .textures = font != NULL ? ui->textures : font_textures,
        .scale = {text->scale * (font != NULL ? 1 : ui->zoom), text->scale},
        .pitch = fixed_max(height * text->scale + text->line_spacing, 1),
        .align = (UiAlign)text->align,
        .effect = (UiEffect)text->effect,
        .effect_color = text->effect_color,
        .reveal = text->reveal,
    };
}

static const int32_t *measure(const Ui *ui, const World *world, const Member *member, int32_t wrap)
{
    UiText *text = ui_state(world, member);
    wrap = fixed_max(wrap, 1);
    if (text->measured_for != wrap) {
        const TextStyle style = widget_text_style(ui, text);
        text->lines = text_measure(&style, widget_string(world, member), wrap, text->measured);
        text->measured_for = wrap;
    }
    return text->measured;
}

static Area place(const Ui *ui, const World *world, const Member *member, const Area *parent)
{
    const UiWidget *widget = ui_state(world, member);
    if (widget->look.anchor == UI_ANCHOR_FILL) {
        return canvas_inset(*parent, widget->at[0] * ui->zoom, widget->at[1]);
    }
    Area area;
    for (int axis = 0; axis < 2; axis++) {
        int32_t zoom = axis == 0 ? ui->zoom : 1;
        int32_t size = widget->size[axis] * zoom;
        if (size == 0 && member->kind == COMPONENT_TEXT) {
            int32_t wrap = (widget->size[0] > 0 ? widget->size[0] : ui->width) * ui->zoom;
            size = measure(ui, world, member, wrap)[axis];
        } else if (size == 0) {
            size = member->kind == COMPONENT_IMAGE
                       ? sheet_of(world, member)->frame_size[axis] * zoom
                       : parent->size[axis];
        }
        int32_t side = axis == 0 ? widget->look.anchor % 3 : widget->look.anchor / 3;
        area.size[axis] = size;
        area.at[axis] = parent->at[axis] + widget->at[axis] * zoom +
                        (parent->size[axis] - size) * side / (2 * zoom) * zoom;
    }
    return area;
}

static Area screen_area(const Ui *ui)
{
    return (Area){{0, 0}, {ui->width * ui->zoom, SCREEN_HEIGHT}};
}

/* Moves a menu's area to where its item of that index lies. */
static Area cell_of(const Ui *ui, const UiMenu *menu, Area area, int32_t index)
{
    area.at[0] += index % menu->columns * menu->spacing[0] * ui->zoom;
    area.at[1] += index / menu->columns * menu->spacing[1];
    return area;
}

/* The area that an object's first widget lies in. */
static Area surroundings(const Ui *ui, const World *world, const Object *object)
{
    if (object->parent == SCENE_NONE) {
        return screen_area(ui);
    }
    const Object *parent = &world->objects[object->parent];
    const Member *last = ui_last_member(world, parent, UI_WIDGETS);
    const Member *menu = world_member(world, parent, COMPONENT_MENU);
    const Area area = last != NULL ? widget_area(ui, world, last) : surroundings(ui, world, parent);
    return menu != NULL
               ? cell_of(ui, ui_state(world, menu), area, menu_count_items(world, parent, object))
               : area;
}

Area widget_area(const Ui *ui, const World *world, const Member *member)
{
    const Object *object = member_object(world, member);
    const Area outer = member != ui_first_member(world, object, UI_WIDGETS)
                           ? widget_area(ui, world, member - 1)
                           : surroundings(ui, world, object);
    return place(ui, world, member, &outer);
}

/* One of the nine parts, in three rows of three, that `inner` cuts `outer` into. */
static Area ninth(const Area *outer, const Area *inner, int part)
{
    Area area;
    for (int axis = 0; axis < 2; axis++, part /= 3) {
        const int32_t edges[] = {outer->at[axis], inner->at[axis],
                                 inner->at[axis] + inner->size[axis],
                                 outer->at[axis] + outer->size[axis]};
        area.at[axis] = edges[part % 3];
        area.size[axis] = edges[part % 3 + 1] - edges[part % 3];
    }
    return area;
}

/* Returns what is within it. */
static Area draw_border(Canvas *canvas, const Area *area, int32_t border, uint32_t color)
{
    const Area inner = canvas_inset(*area, border * canvas->zoom, border);
    canvas_set_pen(canvas, color, UI_OPAQUE);
    for (int part = 1; border > 0 && part < 9; part += 2) {
        Area side = ninth(area, &inner, part);
        if (part % 3 == 1) {
            side.at[0] = area->at[0];
            side.size[0] = area->size[0];
        }
        canvas_fill(canvas, &side);
    }
    return inner;
}

static void draw_panel(const Painter *painter, const UiPanel *panel, const Area *area,
                       uint32_t color)
{
    Canvas *canvas = panel->behind ? painter->back : painter->front;
    bool sliced = panel->sheet.texture != UI_NONE;
    const Area inner = sliced ? canvas_inset(*area, panel->border * canvas->zoom, panel->border)
                              : draw_border(canvas, area, panel->border, panel->border_color);
    canvas_set_pen(canvas, color, (UiBlend)panel->widget.look.blend);
    if (sliced) {
        const Area whole = sheet_frame(&panel->sheet, 0);
        const Area middle = canvas_inset(whole, panel->border, panel->border);
        for (int part = 0; part < 9; part++) {
            const Area from = ninth(&whole, &middle, part);
            const Area to = ninth(area, &inner, part);
            sheet_draw(painter->ui, canvas, &panel->sheet, &from, &to);
        }
    } else if (panel->gradient != UI_GRADIENT_NONE) {
        canvas_gradient(canvas, &inner, panel->end_color, panel->gradient == UI_GRADIENT_DOWN);
    } else {
        canvas_fill(canvas, &inner);
    }
}

static void draw_image(const Painter *painter, const UiImage *image, const Area *area,
                       uint32_t color)
{
    Canvas *canvas = image->behind ? painter->back : painter->front;
    const Area frame = sheet_frame(&image->sheet, image->sheet.frame);
    canvas_set_pen(canvas, color, (UiBlend)image->widget.look.blend);
    sheet_draw(painter->ui, canvas, &image->sheet, &frame, area);
}

static void draw_bar(Canvas *canvas, const UiBar *bar, const Area *area, uint32_t color)
{
    Area full = draw_border(canvas, area, bar->border, bar->border_color);
    Area empty = full;
    int axis = bar->direction % 2;
    int32_t size = full.size[axis];
    /* It looks empty or full only when it is. */
    full.size[axis] =
        fixed_min(fixed_max(fixed_multiply(size, bar->value, WIDE_SHIFT), bar->value > 0),
                  size - (bar->value < WIDE_ONE && size > 0));
    empty.size[axis] = size - full.size[axis];
    if (bar->direction >= UI_LEFT) {
        full.at[axis] += empty.size[axis];
    } else {
        empty.at[axis] += full.size[axis];
    }
    canvas_set_pen(canvas, color, (UiBlend)bar->widget.look.blend);
    canvas_fill(canvas, &full);
    canvas->color = bar->track_color;
    canvas_fill(canvas, &empty);
}

static void draw_text(const Painter *painter, const Member *member, Area area, uint32_t color)
{
    const UiText *text = ui_state(painter->world, member);
    TextStyle style = widget_text_style(painter->ui, text);
    bool natural = text->widget.size[0] == 0 && text->widget.look.anchor != UI_ANCHOR_FILL;
    int32_t wrap = natural ? painter->front->width : area.size[0];
    int32_t slack = area.size[1] - measure(painter->ui, painter->world, member, wrap)[1];
    style.single_line = text->lines == 1 ? text->measured[0] : 0;
    area.at[1] += slack * text->row / 2;
    text_draw(painter->front, &style, widget_string(painter->world, member), wrap, &area, color);
}

static void draw_cursor(const Painter *painter, const Area *item, Marking marking)
{
    enum { GAP = 4 };
    TextStyle style = text_plain_style(painter->ui->zoom);
    style.align = UI_ALIGN_RIGHT;
    const Area place = {{item->at[0] - GAP * painter->ui->zoom,
                         item->at[1] + (item->size[1] - FONT_LINE_HEIGHT) / 2},
                        {0, 0}};
    text_draw(painter->front, &style, marking.cursor, UI_REACH, &place, *marking.color);
}

static void draw_widget(const Painter *painter, const Member *member, const Area *area,
                        const uint32_t *marked)
{
    const void *state = ui_state(painter->world, member);
    uint32_t color = marked != NULL ? *marked : ((const UiLook *)state)->color;
    if (member->kind == COMPONENT_PANEL) {
        draw_panel(painter, state, area, color);
    } else if (member->kind == COMPONENT_IMAGE) {
        draw_image(painter, state, area, color);
    } else if (member->kind == COMPONENT_BAR) {
        draw_bar(painter->front, state, area, color);
    } else if (member->kind == COMPONENT_TEXT) {
        draw_text(painter, member, *area, color);
    }
}

static void draw_object(const Painter *painter, const Object *object, Area area, Marking marking);

static void draw_items(const Painter *painter, const Member *member, const Area *area)
{
    const World *world = painter->world;
    const UiMenu *menu = ui_state(world, member);
    const Object *owner = member_object(world, member);
    const Object *selected = menu_selected(world, member);
    int32_t index = 0;
    for (const Object *item = menu_next_item(world, owner, NULL); item != NULL;
         item = menu_next_item(world, owner, item), index++) {
        const uint32_t *dimmed = menu_item_enabled(world, item) ? NULL : &menu->disabled_color;
        draw_object(painter, item, cell_of(painter->ui, menu, *area, index),
                    item == selected ? (Marking){&menu->widget.look.color, menu->cursor}
                                     : (Marking){dimmed, NULL});
    }
}

static void draw_object(const Painter *painter, const Object *object, Area area, Marking marking)
{
    const World *world = painter->world;
    const Member *last = ui_last_member(world, object, UI_WIDGETS);
    for (const Member *member = ui_first_member(world, object, UI_WIDGETS);
         last != NULL && member <= last; member++) {
        area = place(painter->ui, world, member, &area);
        /* A mark colours texts, and items that are nothing but one picture, panel or bar. */
        bool marked =
            member == last && (member->kind == COMPONENT_TEXT || object->child == SCENE_NONE);
        draw_widget(painter, member, &area, marked ? marking.color : NULL);
        if (marking.cursor != NULL) {
            draw_cursor(painter, &area, marking);
            marking.cursor = NULL;
        }
    }
    const Member *menu = world_member(world, object, COMPONENT_MENU);
    if (menu != NULL) {
        draw_items(painter, menu, &area);
        return;
    }
    for (uint32_t i = object->child; i != SCENE_NONE; i = world->objects[i].sibling) {
        if (!(world->objects[i].flags & OBJECT_HIDDEN)) {
            draw_object(painter, &world->objects[i], area, marking);
        }
    }
}

static bool is_outermost(const World *world, const Object *object)
{
    uint32_t above = object->parent;
    while (above != SCENE_NONE && !(world->objects[above].components & UI_WIDGETS)) {
        above = world->objects[above].parent;
    }
    return above == SCENE_NONE;
}

void widgets_draw(const Ui *ui, const World *world, Canvas *front, Canvas *back)
{
    const Painter painter = {ui, world, front, back};
    for (uint32_t i = 0; i < ui->section->widgets; i++) {
        const Object *object = &world->objects[ui->widgets[i].index];
        if (!(object->flags & OBJECT_HIDDEN) && is_outermost(world, object)) {
            draw_object(&painter, object, screen_area(ui), (Marking){NULL, NULL});
        }
    }
}
