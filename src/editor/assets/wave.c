#include <string.h>

#include "authoring/facts.h"
#include "editor/assets/page.h"
#include "editor/easel.h"
#include "editor/widgets.h"
#include "player/frontend/audition.h"
#include "player/preview/likeness.h"

typedef struct Wave {
    GtkWidget *easel;
    GtkButton *button;
    GtkLabel *clock;
    GBytes *sound;
    gboolean streaming;
    float peaks[WAVE_PEAKS];
    Audition *audition; /* while it plays */
    guint tick;
} Wave;

static double place_of(const Wave *wave)
{
    return wave->audition != NULL ? MIN(audition_place(wave->audition), 1) : 0;
}

static void show_state(const Wave *wave)
{
    gboolean playing = wave->audition != NULL;
    double seconds = place_of(wave) * facts_seconds(wave->sound, wave->streaming);
    g_autofree char *time = g_strdup_printf("%d:%04.1f", (int)seconds / 60, fmod(seconds, 60));
    gtk_label_set_text(wave->clock, time);
    g_object_set(gtk_button_get_child(wave->button), "label", playing ? "Stop" : "Listen",
                 "icon-name",
                 playing ? "media-playback-stop-symbolic" : "media-playback-start-symbolic", NULL);
    gtk_widget_queue_draw(wave->easel);
}

static void stop(Wave *wave)
{
    if (wave->audition != NULL) {
        g_clear_pointer(&wave->audition, audition_free);
        gtk_widget_remove_tick_callback(wave->easel, wave->tick);
        show_state(wave);
    }
}

static gboolean on_tick(G_GNUC_UNUSED GtkWidget *easel, G_GNUC_UNUSED GdkFrameClock *clock,
                        void *user)
{
    Wave *wave = user;
    if (audition_place(wave->audition) > 1) {
        stop(wave);
    }
    show_state(wave);
    return G_SOURCE_CONTINUE;
}

static void play_from(Wave *wave, double place)
{
    stop(wave);
    wave->audition = audition_new(wave->sound, wave->streaming, place);
    audition_play(wave->audition);
    wave->tick = gtk_widget_add_tick_callback(wave->easel, on_tick, wave, NULL);
    show_state(wave);
}

static void toggle(Wave *wave)
{
    if (wave->audition != NULL) {
        stop(wave);
    } else {
        play_from(wave, 0);
    }
}

static void on_pressed(Wave *wave, G_GNUC_UNUSED int presses, double x)
{
    play_from(wave, x / gtk_widget_get_width(wave->easel));
}

static void paint(void *user, GtkSnapshot *snapshot, int width, int height)
{
    const Wave *wave = user;
    int played = (int)(place_of(wave) * width);
    for (int x = 0; x < width; x++) {
        float peak = 0;
        for (int i = x * WAVE_PEAKS / width; i * width < (x + 1) * WAVE_PEAKS; i++) {
            peak = MAX(peak, wave->peaks[i]);
        }
        double reach = round(peak * (height / 2.0 - 4));
        GdkRGBA color = easel_color(likeness_sound_color(wave->streaming),
                                    wave->audition == NULL || x < played ? 1 : 0.5);
        easel_fill(snapshot, easel_rect(x, floor(height / 2.0) - reach, 1, 2 * reach + 1), 0,
                   color);
    }
    if (wave->audition != NULL) {
        easel_fill(snapshot, easel_rect(played, 0, 1, height), 0, easel_color(0xFFFFFF, 1));
    }
}

/* The same sound plays on, whatever else has been imported. */
void asset_wave_show(GtkWidget *widget, GBytes *sound, gboolean streaming, const float *peaks)
{
    Wave *wave = g_object_get_data(G_OBJECT(widget), "wave");
    gtk_widget_set_visible(widget, sound != NULL);
    if (sound != NULL && (wave->sound == NULL || !g_bytes_equal(sound, wave->sound))) {
        stop(wave);
        g_bytes_unref(wave->sound);
        wave->sound = g_bytes_ref(sound);
        wave->streaming = streaming;
        memcpy(wave->peaks, peaks, sizeof wave->peaks);
        show_state(wave);
    }
}

static void wave_free(void *data)
{
    g_bytes_unref(((Wave *)data)->sound);
    g_free(data);
}

GtkWidget *asset_wave_new(void)
{
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6,
                               "visible", FALSE, NULL);
    Wave *wave = g_new0(Wave, 1);
    g_object_set_data_full(G_OBJECT(box), "wave", wave, wave_free);
    wave->easel = easel_new("waveform", "The encoded sound", paint, wave);
    g_object_set(wave->easel, "height-request", 96, "vexpand", FALSE, "focusable", FALSE,
                 "tooltip-text", "Click to listen from there", NULL);
    gtk_widget_add_css_class(wave->easel, "asset-stage");
    widgets_on_press(wave->easel, G_CALLBACK(on_pressed), wave);
    wave->button = g_object_new(GTK_TYPE_BUTTON, "child", adw_button_content_new(), "name",
                                "listen", "width-request", 88, "tooltip-text",
                                "Play the sound as it is encoded for the console", NULL);
    wave->clock = GTK_LABEL(widgets_label(NULL, "numeric"));
    g_signal_connect_swapped(wave->button, "clicked", G_CALLBACK(toggle), wave);
    g_signal_connect_swapped(box, "unmap", G_CALLBACK(stop), wave);
    gtk_box_append(box, wave->easel);
    gtk_box_append(box, widgets_row(10, wave->button, wave->clock, NULL));
    return GTK_WIDGET(box);
}
