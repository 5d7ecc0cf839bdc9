/* A button that opens a list to search and choose from. The list is made anew each time. */
#pragma once

#include <adwaita.h>

typedef struct Picker Picker;

typedef void PickerFill(void *user, Picker *picker);
typedef void PickerPicked(void *user, const char *key);

/* `child` is what the button shows. */
GtkWidget *picker_new(GtkWidget *child, PickerFill *fill, PickerPicked *picked, void *user);

/* For PickerFill. `icon` and `detail` may be NULL. */
void picker_add(Picker *picker, const char *key, const char *icon, const char *title,
                const char *detail);
