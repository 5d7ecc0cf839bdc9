#include "player/capture.h"

#include <glib/gstdio.h>
#include <sndfile.h>

#include "player/machine.h"
#include "project/error.h"
#include "project/files.h"

struct Capture {
    CapturePaths paths;
    const Stats *stats;
    SNDFILE *wav;
    bool sound_lost;
};

static gboolean check_writable(const char *path, GError **error)
{
    enum { WRITE_ACCESS = 2 };
    if (path == NULL) {
        return TRUE;
    }
    g_autofree char *folder = g_path_get_dirname(path);
    if (!files_make_folder(folder, error)) {
        return FALSE;
    }
    if (g_file_test(path, G_FILE_TEST_EXISTS) && !g_file_test(path, G_FILE_TEST_IS_REGULAR)) {
        return error_set(error, "%s: this is a folder or a device; name an ordinary file", path);
    }
    return g_access(folder, WRITE_ACCESS) == 0 ||
           error_set(error, "%s: cannot write in this folder; name a file elsewhere", path);
}

Capture *capture_new(const CapturePaths *paths, const Stats *stats, GError **error)
{
    if (!check_writable(paths->recording, error) || !check_writable(paths->screenshot, error) ||
        !check_writable(paths->audio, error) || !check_writable(paths->stats, error)) {
        return NULL;
    }
    SF_INFO format = {
        .samplerate = MACHINE_SAMPLE_RATE,
        .channels = 2,
        .format = SF_FORMAT_WAV | SF_FORMAT_PCM_16,
    };
    SNDFILE *wav = paths->audio != NULL ? sf_open(paths->audio, SFM_WRITE, &format) : NULL;
    if (paths->audio != NULL && wav == NULL) {
        error_set(error, "%s: cannot write this file (%s); name another", paths->audio,
                  sf_strerror(NULL));
        return NULL;
    }
    Capture *capture = g_new(Capture, 1);
    *capture = (Capture){.paths = *paths, .stats = stats, .wav = wav};
    return capture;
}

void capture_free(Capture *capture)
{
    g_clear_pointer(&capture->wav, sf_close);
    g_free(capture);
}

void capture_add_sound(Capture *capture, const int16_t *samples, size_t pairs)
{
    if (capture->wav != NULL && pairs > 0 &&
        sf_writef_short(capture->wav, samples, (sf_count_t)pairs) != (sf_count_t)pairs) {
        capture->sound_lost = true;
    }
}

gboolean capture_finish(Capture *capture, const Screen *screen, const char *recording,
                        GError **error)
{
    const CapturePaths *paths = &capture->paths;
    gboolean done = paths->recording == NULL ||
                    files_write_text(paths->recording, recording, FILES_PRECIOUS, error);
    if (paths->screenshot != NULL) {
        done &= screen_save_png(screen, paths->screenshot, done ? error : NULL);
    }
    if (paths->stats != NULL) {
        done &= stats_save(capture->stats, paths->stats, done ? error : NULL);
    }
    if (capture->wav != NULL &&
        (sf_close(g_steal_pointer(&capture->wav)) != 0 || capture->sound_lost)) {
        done = error_set(done ? error : NULL,
                         "%s: some of the sound was not written; check that the disk has room",
                         paths->audio);
    }
    return done;
}
