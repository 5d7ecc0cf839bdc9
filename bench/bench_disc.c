/* How long music takes to lay out, and how fast an image is written. */
#include <stdio.h>
#include <sys/resource.h>
#include <time.h>

#include "disc/interleave.h"
#include "disc/write.h"
#include "format/adpcm.h"
#include "project/files.h"
#include "support/bench.h"

enum { MEGABYTE = 1000 * 1000, TRACKS = 16, SECTORS_PER_MINUTE = 60 * XA_RATE / XA_SECTOR_FRAMES };

static GBytes *noise(size_t size)
{
    uint32_t *words = g_malloc(size);
    uint32_t state = 1;
    for (size_t i = 0; i < size / sizeof *words; i++) {
        words[i] = state = state * 1664525 + 1013904223;
    }
    return g_bytes_new_take(words, size);
}

static double seconds_since(clock_t start)
{
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static gboolean time_writing(const char *title, const Disc *disc, const char *folder,
                             GError **error)
{
    g_autofree char *bin = g_build_filename(folder, "disc.bin", NULL);
    clock_t start = clock();
    if (!disc_write_image(disc, DISC_BIN, bin, NULL, error)) {
        return FALSE;
    }
    double megabytes = (double)disc_sector_count(disc) * SECTOR_SIZE / MEGABYTE;
    struct rusage usage = {0};
    getrusage(RUSAGE_SELF, &usage);
    printf("disc: %s, a .bin of %.0f MB: %.0f MB/s of CPU time (mkpsxiso: about 390 on two cores), "
           "in %ld MB of memory (required: under 100)\n",
           title, megabytes, megabytes / seconds_since(start), usage.ru_maxrss / 1024);
    files_remove_tree(bin);
    return TRUE;
}

static gboolean time_data(const char *folder, GError **error)
{
    g_autoptr(GBytes) data = noise(10 * MEGABYTE);
    g_autoptr(Disc) disc = disc_new("Data", REGION_NTSC_U);
    for (unsigned i = 0; i < 26; i++) {
        g_autofree char *path = g_strdup_printf("DATA/%u.BIN", i);
        disc_add_file(disc, path, data);
    }
    return disc_finish(disc, error) && time_writing("data", disc, folder, error);
}

static gboolean time_music(const char *folder, GError **error)
{
    g_autoptr(GBytes) sound = noise(2 * SECTORS_PER_MINUTE * sizeof(XaSound));
    char paths[TRACKS][16];
    InterleaveSource sources[TRACKS];
    for (unsigned i = 0; i < TRACKS; i++) {
        g_snprintf(paths[i], sizeof paths[i], "%u.wav", i);
        sources[i] = (InterleaveSource){paths[i], sound};
    }
    clock_t start = clock();
    g_autoptr(Report) report = report_new(NULL, NULL);
    g_autoptr(Disc) disc = disc_new("Music", REGION_NTSC_U);
    Track tracks[TRACKS];
    interleave_plan(sources, TRACKS, tracks, report);
    interleave_add(disc, sources, tracks, TRACKS);
    if (!disc_finish(disc, error)) {
        return FALSE;
    }
    printf("disc: %d minutes of music laid out in %.2f ms\n", 2 * TRACKS,
           1000 * seconds_since(start));
    return time_writing("music", disc, folder, error);
}

int main(void)
{
    g_autoptr(GError) error = NULL;
    gboolean good = time_data(test_folder(), &error) && time_music(test_folder(), &error);
    if (!good) {
        g_printerr("%s\n", error->message);
    }
    return !good;
}
