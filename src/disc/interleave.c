#include "disc/interleave.h"

#include <string.h>

#include "format/adpcm.h"
#include "format/name.h"

enum { SILENT_CHANNEL = 31, LONGEST_SHOWN = 3 };

/* One file of DATA/X, by channel. */
typedef struct Weave {
    uint32_t number, sectors;
    Track tracks[TRACKS_PER_FILE];
    GBytes *sounds[TRACKS_PER_FILE];
} Weave;

static char *stem_of(const char *path)
{
    char *stem = g_path_get_basename(path);
    char *dot = strrchr(stem, '.');
    if (dot != NULL && dot != stem) {
        *dot = '\0';
    }
    return stem;
}

static gboolean name_track(const InterleaveSource *sources, Track *tracks, guint index,
                           Report *report)
{
    const char *path = sources[index].path;
    g_autofree char *name = stem_of(path);
    if (strlen(name) > LIMIT_NAME) {
        report_error(report,
                     "%s: a track's name has at most %d bytes; give the file a shorter name", path,
                     LIMIT_NAME);
        return FALSE;
    }
    g_strlcpy(tracks[index].name, name, sizeof tracks[index].name);
    for (guint other = 0; other < index; other++) {
        if (name_equal(tracks[other].name, name)) {
            report_error(report,
                         "%s: the track \"%s\" has the same name as %s, whatever the folder or "
                         "letter case; rename one of them",
                         path, name, sources[other].path);
            return FALSE;
        }
    }
    return TRUE;
}

/* Longest first; of equal ones, the earlier. */
static int compare_lengths(const void *a, const void *b)
{
    const Track *first = *(Track *const *)a;
    const Track *second = *(Track *const *)b;
    if (first->length != second->length) {
        return first->length < second->length ? 1 : -1;
    }
    return (first > second) - (first < second);
}

/* Each track in turn goes into the lane that is shortest so far, which keeps the lanes even.
 * Returns the file's sectors. */
static uint64_t fill_lanes(Track *const *longest_first, guint count, uint32_t file)
{
    uint64_t lengths[TRACK_LANES] = {0};
    uint64_t longest = 0;
    for (guint i = 0; i < count; i++) {
        unsigned shortest = 0;
        for (unsigned lane = 1; lane < TRACK_LANES; lane++) {
            shortest = lengths[lane] < lengths[shortest] ? lane : shortest;
        }
        Track *track = longest_first[i];
        track->file = file;
        track->channel = i;
        track->start = (uint32_t)(lengths[shortest] * TRACK_LANES + shortest);
        lengths[shortest] += track->length;
        longest = MAX(longest, lengths[shortest]);
    }
    return longest * TRACK_LANES;
}

static void append_time(GString *text, uint64_t sectors)
{
    uint64_t seconds = sectors / TRACK_SECTORS_PER_SECOND;
    g_string_append_printf(text, "%u:%02u", (unsigned)(seconds / 60), (unsigned)(seconds % 60));
}

static void report_size(const InterleaveSource *sources, const Track *tracks,
                        const GPtrArray *longest_first, uint64_t sectors, Report *report)
{
    g_autoptr(GString) longest = g_string_new(NULL);
    for (guint i = 0; i < MIN(longest_first->len, LONGEST_SHOWN); i++) {
        const Track *track = longest_first->pdata[i];
        g_string_append_printf(longest, "%s%s (", i > 0 ? ", " : "", sources[track - tracks].path);
        append_time(longest, (uint64_t)track->length * TRACK_LANES);
        g_string_append_c(longest, ')');
    }
    report_error(
        report,
        "%s: the music needs %" G_GUINT64_FORMAT " sectors, and the disc's capacity is %d, "
        "or %d tracks of %d minutes side by side; shorten, split or remove the longest: %s",
        sources[(const Track *)longest_first->pdata[0] - tracks].path, sectors, DISC_CAPACITY,
        TRACK_LANES, DISC_CAPACITY / TRACK_SECTORS_PER_SECOND / 60, longest->str);
}

gboolean interleave_plan(const InterleaveSource *sources, guint count, Track *tracks,
                         Report *report)
{
    gboolean good = TRUE;
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    for (guint i = 0; i < count; i++) {
        tracks[i] =
            (Track){.length = (uint32_t)(g_bytes_get_size(sources[i].sound) / sizeof(XaSound))};
        good &= name_track(sources, tracks, i, report);
        g_ptr_array_add(order, &tracks[i]);
    }
    if (count > LIMIT_TRACKS) {
        report_error(report,
                     "%s: the project streams %u tracks, and the limit is %d; remove some, or turn "
                     "\"streaming\" off for short ones",
                     sources[LIMIT_TRACKS].path, count, LIMIT_TRACKS);
        return FALSE;
    }

    /* Tracks of like length share a file. */
    g_ptr_array_sort(order, compare_lengths);
    uint64_t sectors = 0;
    for (guint first = 0; first < count; first += TRACKS_PER_FILE) {
        sectors += fill_lanes((Track **)order->pdata + first, MIN(count - first, TRACKS_PER_FILE),
                              first / TRACKS_PER_FILE);
    }
    if (sectors > DISC_CAPACITY) {
        report_size(sources, tracks, order, sectors, report);
        return FALSE;
    }
    return good;
}

static void free_weave(void *memory)
{
    Weave *weave = memory;
    for (unsigned channel = 0; channel < TRACKS_PER_FILE; channel++) {
        g_bytes_unref(weave->sounds[channel]);
    }
    g_free(weave);
}

/* An unused sector is silent sound too, since the drive would interrupt for anything else. */
static void weave_sector(const void *user, uint32_t index, SectorBody *body)
{
    const Weave *weave = user;
    SectorSubheader subheader = {track_subheader_file(weave->number), SILENT_CHANNEL, SUBMODE_SOUND,
                                 SECTOR_CODING_STEREO};
    for (unsigned channel = 0; channel < TRACKS_PER_FILE; channel++) {
        const Track *track = &weave->tracks[channel];
        uint32_t offset = index - track->start;
        if (index >= track->start && offset % TRACK_LANES == 0 &&
            offset / TRACK_LANES < track->length) {
            const XaSound *sound = g_bytes_get_data(weave->sounds[channel], NULL);
            memcpy(body->data, &sound[offset / TRACK_LANES], sizeof *sound);
            subheader.channel = (uint8_t)channel;
        }
    }
    if (index + 1 == weave->sectors) {
        subheader.submode |= SUBMODE_END_OF_FILE;
    }
    sector_set_subheader(body, subheader);
}

void interleave_add(Disc *disc, const InterleaveSource *sources, const Track *tracks, guint count)
{
    disc_add_folder(disc, TRACK_FOLDER);
    for (uint32_t file = 0; file * TRACKS_PER_FILE < count; file++) {
        Weave *weave = g_new0(Weave, 1);
        weave->number = file;
        for (guint i = 0; i < count; i++) {
            const Track *track = &tracks[i];
            if (track->file == file) {
                weave->tracks[track->channel] = *track;
                weave->sounds[track->channel] = g_bytes_ref(sources[i].sound);
                uint32_t rows = track->start / TRACK_LANES + track->length;
                weave->sectors = MAX(weave->sectors, rows * TRACK_LANES);
            }
        }
        g_autofree char *path = g_strdup_printf(TRACK_FOLDER "/" TRACK_FILE_NAME, file);
        disc_add_xa(disc, path, weave->sectors, weave_sector, weave, free_weave);
    }
}
