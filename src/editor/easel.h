/* A widget that takes the focus and whatever room there is, and is painted by a callback. */
#pragma once

#include <gtk/gtk.h>

#include "player/preview/frame.h"

typedef void EaselPainter(void *user, GtkSnapshot *snapshot, int width, int height);

GtkWidget *easel_new(const char *name, const char *label, EaselPainter *painter, void *user);

/* A copy of the frame's pixels. */
GdkTexture *easel_texture(const Frame *frame);

/* Stretches the frame over a rectangle, with hard edges between its pixels unless it shrinks. */
void easel_pixels(GtkSnapshot *snapshot, const Frame *frame, graphene_rect_t rect);

/* One line of plain text on a dark plate, with that part of its width left of `x`. */
void easel_caption(GtkWidget *easel, GtkSnapshot *snapshot, const char *text, Pixel place,
                   double across);

static inline GdkRGBA easel_color(guint32 color, double opacity)
{
    return (GdkRGBA){(float)(color >> 16 & 255) / 255, (float)(color >> 8 & 255) / 255,
                     (float)(color & 255) / 255, (float)opacity};
}

static inline graphene_rect_t easel_rect(double x, double y, double width, double height)
{
    return (graphene_rect_t){{(float)x, (float)y}, {(float)width, (float)height}};
}

void easel_fill(GtkSnapshot *snapshot, graphene_rect_t rect, double radius, GdkRGBA color);

void easel_outline(GtkSnapshot *snapshot, graphene_rect_t rect, float width, GdkRGBA color);

/* The SDL_Scancode of the key at a place on the keyboard, whatever is printed on it. */
int easel_scancode(guint keycode);

/* Buttons for the bar over an easel. The first opens `content`. The second opens a table, from
 * pairs of keys and what they do, ending in NULL. */
GtkWidget *easel_popover(const char *name, const char *icon, const char *tooltip,
                         GtkWidget *content);
GtkWidget *easel_help(const char *name, const char *tooltip, const char *const *pairs);
