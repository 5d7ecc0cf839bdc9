#include <string.h>

#include "format/track.h"
#include "support/mock_drive.h"
#include "support/test.h"

enum { COUNT = 100, FIRST = 1000, LANE = 3, SPAN = 75 * TRACK_LANES /* four seconds */ };

static uint32_t memory[COUNT][SECTOR_DATA_SIZE / sizeof(uint32_t)];
static const CdStream once = {MOCK_SOUND_START + LANE, SPAN, 1, LANE, false};

static void run_seconds(MockDrive *drive, double seconds)
{
    mock_drive_run(drive, (uint32_t)(seconds * MOCK_SECOND));
}

static MockDrive *started(void)
{
    memset(memory, 0, sizeof memory);
    MockDrive *drive = g_new0(MockDrive, 1);
    run_seconds(drive, 1);
    drive->machine.seeks = 0;
    return drive;
}

static void read_all(MockDrive *drive)
{
    assert_true(cd_machine_read(&drive->machine, FIRST, COUNT, memory));
}

static void assert_all_read(const MockDrive *drive)
{
    assert_int_equal(drive->machine.sectors_read, COUNT);
    assert_int_equal(cd_machine_status(&drive->machine), CD_OK);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_int_equal(memory[i][0], mock_drive_word(0, FIRST + i));
    }
}

/* The track was heard from start to end, but for repeats of up to `overlap` sectors. */
static void assert_heard_whole(const MockDrive *drive, uint32_t overlap)
{
    assert_int_equal(drive->heard[0], once.sector);
    for (uint32_t i = 1; i < drive->heard_count; i++) {
        uint32_t next = drive->heard[i - 1] + TRACK_LANES;
        assert_in_range(drive->heard[i], next - overlap * TRACK_LANES, next);
    }
    assert_true(drive->heard[drive->heard_count - 1] >= once.sector + SPAN - TRACK_LANES);
}

TEST(reads_that_follow_on_share_one_seek_and_then_the_drive_rests)
{
    g_autofree MockDrive *drive = started();
    for (uint32_t i = 0; i < COUNT; i += 2) {
        /* Each is queued only when the last has finished, as from a small buffer. */
        assert_true(cd_machine_read(&drive->machine, FIRST + i, 2, memory[i]));
        while (drive->machine.sectors_read < i + 2) {
            mock_drive_run(drive, 1);
        }
    }
    assert_all_read(drive);
    assert_int_equal(drive->machine.seeks, 1);
    run_seconds(drive, 0.1);
    assert_int_equal(drive->motion, MOCK_PAUSED);
}

TEST(a_short_gap_is_read_through_and_a_long_one_is_sought)
{
    g_autofree MockDrive *drive = started();
    static const uint32_t sectors[] = {100, 110, 500, 500, 90};
    for (size_t i = 0; i < G_N_ELEMENTS(sectors); i++) {
        cd_machine_read(&drive->machine, sectors[i], 1, memory[i]);
    }
    for (unsigned i = 0; i < 2 * MOCK_SECOND; i++) {
        mock_drive_run(drive, 1);
        assert_int_equal(cd_machine_status(&drive->machine), CD_OK);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(sectors); i++) {
        assert_int_equal(memory[i][0], sectors[i]);
    }
    assert_int_equal(drive->machine.seeks, 4);
}

TEST(a_full_queue_refuses_and_an_empty_read_takes_no_place)
{
    g_autofree MockDrive *drive = started();
    assert_true(cd_machine_read(&drive->machine, 0, 0, NULL));
    for (uint32_t i = 0; i < CD_QUEUE_LENGTH; i++) {
        assert_true(cd_machine_read(&drive->machine, FIRST + i, 1, memory[i]));
    }
    assert_false(cd_machine_read(&drive->machine, 0, 1, memory));
    run_seconds(drive, 1);
    assert_int_equal(drive->machine.sectors_read, CD_QUEUE_LENGTH);
}

TEST(lost_sectors_are_noticed_and_read_again_at_once)
{
    g_autofree MockDrive *drive = started();
    drive->lose_at = FIRST + 40;
    drive->lose_count = 3;
    read_all(drive);
    run_seconds(drive, 1.3);
    assert_all_read(drive);
    assert_int_equal(drive->machine.seeks, 2);
}

TEST(a_bad_sector_is_retried_then_reported_and_still_tried)
{
    for (int silently = 0; silently < 2; silently++) {
        g_autofree MockDrive *drive = started();
        drive->bad_from = FIRST + 10;
        drive->bad_to = FIRST + 11;
        drive->bad_tries = 1000;
        drive->bad_silently = silently;
        read_all(drive);
        run_seconds(drive, silently ? 4 : 1);
        assert_int_equal(cd_machine_status(&drive->machine), CD_RETRYING);
        run_seconds(drive, silently ? 16 : 4);
        assert_int_equal(cd_machine_status(&drive->machine), CD_FAILED);
        assert_int_equal(drive->machine.sectors_read, 10);
        /* The drive is given a second between tries. */
        assert_in_range(drive->machine.seeks, 5, 7);
        drive->bad_tries = 0;
        run_seconds(drive, 6);
        assert_all_read(drive);
    }
}

TEST(a_controller_that_hangs_is_reported_and_started_afresh)
{
    for (int busy = 0; busy < 2; busy++) {
        g_autofree MockDrive *drive = started();
        drive->deaf = !busy;
        drive->busy = busy;
        read_all(drive);
        run_seconds(drive, 20);
        assert_int_equal(cd_machine_status(&drive->machine), CD_FAILED);
        drive->deaf = drive->busy = false;
        run_seconds(drive, 6);
        assert_all_read(drive);
    }
}

static void swap_disc(MockDrive *drive, uint32_t disc)
{
    drive->lid_open = true;
    run_seconds(drive, 1);
    assert_int_equal(cd_machine_status(&drive->machine), CD_LID_OPEN);
    drive->disc = disc;
    drive->lid_open = false;
}

TEST(the_lid_may_open_at_any_moment_of_a_read)
{
    for (uint32_t moment = 0; moment < MOCK_SECOND; moment++) {
        g_autofree MockDrive *drive = started();
        read_all(drive);
        mock_drive_run(drive, moment);
        swap_disc(drive, 0);
        run_seconds(drive, 5);
        assert_all_read(drive);
    }
}

TEST(nothing_is_read_from_another_disc)
{
    g_autofree MockDrive *drive = started();
    read_all(drive);
    run_seconds(drive, 0.5);
    uint32_t before = drive->machine.sectors_read;
    swap_disc(drive, 1);
    run_seconds(drive, 30);
    assert_int_equal(cd_machine_status(&drive->machine), CD_WRONG_DISC);
    assert_int_equal(drive->machine.sectors_read, before);
    swap_disc(drive, 0);
    run_seconds(drive, 5);
    assert_all_read(drive);
}

TEST(a_stream_plays_once_through_and_stops_by_itself)
{
    g_autofree MockDrive *drive = started();
    cd_machine_play(&drive->machine, &once, 0);
    run_seconds(drive, 2.2);
    assert_in_range(drive->machine.position, SPAN / 2 - 6, SPAN / 2);
    run_seconds(drive, 1.95);
    assert_true(drive->machine.playing);
    run_seconds(drive, 0.1);
    assert_false(drive->machine.playing);
    assert_int_equal(drive->motion, MOCK_PAUSED);
    assert_heard_whole(drive, 0);
    assert_int_equal(drive->machine.seeks, 1);
}

TEST(a_looping_stream_goes_back_at_the_cost_of_one_seek)
{
    g_autofree MockDrive *drive = started();
    CdStream loop = once;
    loop.loop = true;
    cd_machine_play(&drive->machine, &loop, 0);
    run_seconds(drive, 2 * 4.2 + 1.2);
    assert_true(drive->machine.playing);
    assert_int_equal(drive->machine.seeks, 3);
    assert_in_range(drive->machine.position, 135, 150);
}

TEST(a_read_at_any_moment_comes_first_and_the_stream_goes_on)
{
    for (uint32_t moment = 0; moment < MOCK_SECOND / 2; moment++) {
        g_autofree MockDrive *drive = started();
        cd_machine_play(&drive->machine, &once, 0);
        mock_drive_run(drive, moment);
        read_all(drive);
        run_seconds(drive, 1.2);
        assert_all_read(drive);
        run_seconds(drive, 4.5);
        assert_false(drive->machine.playing);
        assert_heard_whole(drive, 2);
    }
}

TEST(a_stream_replaced_at_any_moment_is_heard_no_more)
{
    const CdStream other = {MOCK_SOUND_START + 805, SPAN, 1, 5, true};
    for (uint32_t moment = 0; moment < MOCK_SECOND / 2; moment++) {
        g_autofree MockDrive *drive = started();
        cd_machine_play(&drive->machine, &other, 0);
        mock_drive_run(drive, moment);
        cd_machine_play(&drive->machine, &once, 0);
        drive->heard_count = 0;
        run_seconds(drive, 4.6);
        assert_false(drive->machine.playing);
        assert_heard_whole(drive, 0);
    }
}

TEST(a_stream_goes_on_after_an_error_and_after_the_lid)
{
    g_autofree MockDrive *drive = started();
    drive->bad_from = once.sector + 100;
    drive->bad_to = once.sector + 101;
    drive->bad_tries = 1;
    cd_machine_play(&drive->machine, &once, 0);
    run_seconds(drive, 2);
    swap_disc(drive, 0);
    assert_true(drive->machine.playing);
    run_seconds(drive, 8);
    assert_false(drive->machine.playing);
    assert_heard_whole(drive, 2);
}

TEST(a_stream_steps_over_a_scratch)
{
    for (int silently = 0; silently < 2; silently++) {
        g_autofree MockDrive *drive = started();
        drive->bad_from = once.sector + 100;
        drive->bad_to = once.sector + 200;
        drive->bad_tries = 1000;
        drive->bad_silently = silently;
        cd_machine_play(&drive->machine, &once, 0);
        run_seconds(drive, silently ? 15 : 6);
        assert_false(drive->machine.playing);
        assert_in_range(drive->heard_count, 50, 64);
        assert_int_equal(cd_machine_status(&drive->machine), CD_OK);
    }
}

TEST(unreadable_music_does_not_count_against_a_read)
{
    g_autofree MockDrive *drive = started();
    const CdStream loop = {once.sector, SPAN, 1, LANE, true};
    drive->bad_from = MOCK_SOUND_START;
    drive->bad_to = UINT32_MAX;
    drive->bad_tries = 1000;
    cd_machine_play(&drive->machine, &loop, 0);
    run_seconds(drive, 30);
    assert_int_equal(cd_machine_status(&drive->machine), CD_FAILED);
    read_all(drive);
    assert_int_equal(cd_machine_status(&drive->machine), CD_OK);
    while (drive->machine.sectors_read < COUNT) {
        mock_drive_run(drive, 1);
    }
    assert_all_read(drive);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_that_follow_on_share_one_seek_and_then_the_drive_rests),
        cmocka_unit_test(a_short_gap_is_read_through_and_a_long_one_is_sought),
        cmocka_unit_test(a_full_queue_refuses_and_an_empty_read_takes_no_place),
        cmocka_unit_test(lost_sectors_are_noticed_and_read_again_at_once),
        cmocka_unit_test(a_bad_sector_is_retried_then_reported_and_still_tried),
        cmocka_unit_test(a_controller_that_hangs_is_reported_and_started_afresh),
        cmocka_unit_test(the_lid_may_open_at_any_moment_of_a_read),
        cmocka_unit_test(nothing_is_read_from_another_disc),
        cmocka_unit_test(a_stream_plays_once_through_and_stops_by_itself),
        cmocka_unit_test(a_looping_stream_goes_back_at_the_cost_of_one_seek),
        cmocka_unit_test(a_read_at_any_moment_comes_first_and_the_stream_goes_on),
        cmocka_unit_test(a_stream_replaced_at_any_moment_is_heard_no_more),
        cmocka_unit_test(a_stream_goes_on_after_an_error_and_after_the_lid),
        cmocka_unit_test(a_stream_steps_over_a_scratch),
        cmocka_unit_test(unreadable_music_does_not_count_against_a_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
