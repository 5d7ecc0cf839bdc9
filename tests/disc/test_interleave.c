#include <string.h>

#include "disc/interleave.h"
#include "format/adpcm.h"
#include "support/test.h"

typedef struct Album {
    InterleaveSource sources[LIMIT_TRACKS + 1];
    Track tracks[LIMIT_TRACKS + 1];
    guint count;
    Report *report;
} Album;

static void album_clear(Album *album)
{
    for (guint i = 0; i < album->count; i++) {
        g_free((char *)album->sources[i].path);
        g_bytes_unref(album->sources[i].sound);
    }
    g_clear_pointer(&album->report, report_free);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Album, album_clear)

/* Each sector opens with its track's number, from 1, and its own. */
static void add_track(Album *album, const char *path, uint32_t length)
{
    XaSound *sound = g_new0(XaSound, length);
    for (uint32_t i = 0; i < length; i++) {
        memcpy(&sound[i], (uint32_t[]){album->count + 1, i}, 2 * sizeof(uint32_t));
    }
    InterleaveSource *source = &album->sources[album->count++];
    source->path = path != NULL ? g_strdup(path) : g_strdup_printf("Assets/%u.wav", album->count);
    source->sound = g_bytes_new_take(sound, length * sizeof *sound);
}

static gboolean plan(Album *album)
{
    album->report = report_new(NULL, NULL);
    return interleave_plan(album->sources, album->count, album->tracks, album->report);
}

static const DiscEntry *file_of(const Disc *disc, uint32_t number)
{
    g_autofree char *path = g_strdup_printf("DATA/X/%03u.XA", number);
    guint index = 0;
    while (strcmp(disc_entry(disc, index)->path, path) != 0) {
        index++;
    }
    return disc_entry(disc, index);
}

/* Filters the whole disc as the drive would: a track must find all of its own sound, on the beat,
 * and nothing else. Returns the share of the music's sectors that is unused, in percent. */
static unsigned assert_plays(Album *album)
{
    assert_true(plan(album));
    g_autoptr(Disc) disc = disc_new("Music", REGION_NTSC_U);
    interleave_add(disc, album->sources, album->tracks, album->count);
    assert_true(disc_finish(disc, NULL));

    uint32_t heard[LIMIT_TRACKS] = {0};
    uint32_t first = file_of(disc, 0)->sector;
    uint32_t end = disc_sector_count(disc) - DISC_POSTGAP;
    uint32_t unused = end - first;
    for (uint32_t number = first; number < end; number++) {
        Sector sector;
        disc_read_sector(disc, number, &sector);
        SectorSubheader subheader = sector.body.subheader;
        assert_true((subheader.submode & 0x7F) == 0x64 && subheader.coding == 1);
        assert_in_range(subheader.channel, 0, 31);
        for (guint i = 0; i < album->count; i++) {
            const Track *track = &album->tracks[i];
            if (subheader.file == track_subheader_file(track->file) &&
                subheader.channel == track->channel) {
                const uint32_t mark[] = {i + 1, heard[i]};
                assert_memory_equal(sector.body.data, mark, sizeof mark);
                assert_int_equal(number, file_of(disc, track->file)->sector + track->start +
                                             8 * heard[i]++);
                unused--;
            }
        }
    }
    for (guint i = 0; i < album->count; i++) {
        assert_int_equal(heard[i] * sizeof(XaSound), g_bytes_get_size(album->sources[i].sound));
    }
    return 100 * unused / (end - first);
}

TEST(sixty_four_tracks_of_mixed_lengths_waste_little)
{
    g_auto(Album) album = {0};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    while (album.count < 64) {
        add_track(&album, NULL, (uint32_t)g_rand_int_range(random, 1, 240));
    }
    assert_in_range(assert_plays(&album), 0, 4);
}

TEST(short_tracks_fill_the_lanes_beside_a_long_one)
{
    g_auto(Album) album = {0};
    while (album.count < 21) {
        add_track(&album, NULL, 10);
    }
    add_track(&album, "Assets/Music/Main.Theme.flac", 30);
    assert_int_equal(assert_plays(&album), 0);
    assert_string_equal(album.tracks[21].name, "Main.Theme");
}

TEST(one_track_lies_among_silence)
{
    g_auto(Album) album = {0};
    add_track(&album, NULL, 3);
    assert_int_equal(assert_plays(&album), 87);
}

TEST(bad_names_are_all_reported_at_once)
{
    g_auto(Album) album = {0};
    add_track(&album, "Assets/Été.wav", 1);
    add_track(&album, "Assets/Other/éTÉ.ogg", 1);
    add_track(&album, "Assets/a_name_that_goes_on_for_more_than_forty_seven_bytes.wav", 1);
    assert_false(plan(&album));
    assert_int_equal(album.report->errors->len, 2);
    assert_contains(album.report->errors->pdata[0],
                    "Assets/Other/éTÉ.ogg: the track \"éTÉ\" has the same name as Assets/Été.wav");
    assert_contains(album.report->errors->pdata[1], "at most 47 bytes");
}

TEST(a_track_past_the_limit_is_refused)
{
    g_auto(Album) album = {0};
    while (album.count <= LIMIT_TRACKS) {
        add_track(&album, NULL, 1);
    }
    assert_false(plan(&album));
    assert_contains(album.report->errors->pdata[0], "streams 65 tracks, and the limit is 64");
}

TEST(music_past_the_discs_capacity_names_the_longest_tracks)
{
    g_auto(Album) album = {0};
    add_track(&album, "Assets/short.wav", 75);
    add_track(&album, "Assets/opera.wav", 40 * 1125);
    assert_false(plan(&album));
    assert_contains(album.report->errors->pdata[0],
                    "Assets/opera.wav: the music needs 360000 sectors, and the disc's capacity");
    assert_contains(album.report->errors->pdata[0],
                    "Assets/opera.wav (40:00), Assets/short.wav (0:04)");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sixty_four_tracks_of_mixed_lengths_waste_little),
        cmocka_unit_test(short_tracks_fill_the_lanes_beside_a_long_one),
        cmocka_unit_test(one_track_lies_among_silence),
        cmocka_unit_test(bad_names_are_all_reported_at_once),
        cmocka_unit_test(a_track_past_the_limit_is_refused),
        cmocka_unit_test(music_past_the_discs_capacity_names_the_longest_tracks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
