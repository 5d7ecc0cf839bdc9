#include "support/mock_drive.h"

#include "format/track.h"
#include "support/test.h"

enum {
    SECTOR_TIME = MOCK_SECOND / 150,
    TICK_TIME = MOCK_SECOND / 60,
    PAUSE_TIME = MOCK_SECOND / 30,
    SPIN_UP_TIME = 2 * MOCK_SECOND,
    ERROR_SEEK_FAILED = 0x04,
    ERROR_LID_OPENED = 0x08,
};

static void answer(MockDrive *drive, CdSignal signal, uint8_t code)
{
    uint8_t result[CD_RESULT_SIZE] = {drive->lid_latch ? CD_STATUS_LID : 0, code};
    cd_machine_answer(&drive->machine, signal, result);
}

static bool refuses(const MockDrive *drive, CdOpcode opcode)
{
    if (drive->lid_open || drive->now < drive->ready_at) {
        return opcode != CD_NOP;
    }
    return drive->motion == MOCK_SEEKING && (opcode == CD_PAUSE || opcode == CD_GETLOCL);
}

static void obey(MockDrive *drive, const CdCommand *command)
{
    const uint8_t *parameters = command->parameters;
    switch (command->opcode) {
    case CD_INIT:
    case CD_PAUSE:
        drive->mode = command->opcode == CD_INIT ? CD_MODE_HEADERS : drive->mode;
        drive->motion = MOCK_PAUSED;
        drive->complete_at = drive->now + PAUSE_TIME;
        break;
    case CD_DEMUTE:
        drive->demuted = true;
        break;
    case CD_SETMODE:
        drive->mode = parameters[0];
        break;
    case CD_SETFILTER:
        drive->file = parameters[0];
        drive->channel = parameters[1];
        break;
    case CD_SETLOC:
        drive->target =
            (uint32_t)sector_number((SectorAddress){parameters[0], parameters[1], parameters[2]});
        break;
    case CD_READN:
    case CD_READS:
        assert_int_equal(drive->mode, command->opcode == CD_READN ? 0xA0 : 0xE8);
        drive->motion = MOCK_SEEKING;
        drive->arrival = drive->now + MOCK_SEEK;
        break;
    default:
        break;
    }
}

static void execute(MockDrive *drive)
{
    drive->has_command = false;
    CdOpcode opcode = drive->command.opcode;
    if (refuses(drive, opcode)) {
        answer(drive, CD_SIGNAL_ERROR, CD_ERROR_NOT_READY);
    } else if (opcode == CD_GETLOCL) {
        SectorAddress at = sector_address(drive->last_header);
        const uint8_t header[CD_RESULT_SIZE] = {at.minute, at.second, at.frame, 2};
        cd_machine_answer(&drive->machine, CD_SIGNAL_ACKNOWLEDGE, header);
    } else {
        obey(drive, &drive->command);
        answer(drive, CD_SIGNAL_ACKNOWLEDGE, 0);
        drive->lid_latch &= opcode != CD_NOP || drive->lid_open;
    }
}

static void deliver(MockDrive *drive, uint32_t sector)
{
    if (sector >= MOCK_SOUND_START && (drive->mode & CD_MODE_XA)) {
        if (drive->file == 1 && drive->channel == sector % TRACK_LANES && drive->demuted &&
            drive->machine.audible) {
            assert_true(drive->heard_count < MOCK_MAX_HEARD);
            drive->heard[drive->heard_count++] = sector;
        }
        return;
    }
    uint32_t *words = cd_machine_sector(&drive->machine, sector_address(sector));
    if (words != NULL) {
        for (size_t i = 0; i < SECTOR_DATA_SIZE / sizeof *words; i++) {
            words[i] = mock_drive_word(drive->disc, sector);
        }
        cd_machine_stored(&drive->machine);
    }
}

static void turn(MockDrive *drive)
{
    if (drive->motion == MOCK_SEEKING && drive->now >= drive->arrival) {
        drive->motion = MOCK_READING;
        drive->head = drive->target;
    }
    if (drive->motion != MOCK_READING) {
        return;
    }
    uint32_t sector = drive->head++;
    if (sector >= drive->bad_from && sector < drive->bad_to && drive->bad_tries > 0) {
        drive->bad_tries--;
        drive->motion = MOCK_PAUSED;
        if (!drive->bad_silently) {
            answer(drive, CD_SIGNAL_ERROR, ERROR_SEEK_FAILED);
        }
    } else if (sector == drive->lose_at && drive->lose_count > 0) {
        drive->lose_at++;
        drive->lose_count--;
    } else {
        drive->last_header = sector;
        deliver(drive, sector);
    }
}

static void watch_lid(MockDrive *drive)
{
    if (drive->lid_open) {
        drive->ready_at = drive->now + SPIN_UP_TIME;
    }
    if (drive->lid_open && !drive->lid_seen_open) {
        drive->lid_latch = true;
        drive->motion = MOCK_PAUSED;
        drive->complete_at = 0;
        answer(drive, CD_SIGNAL_ERROR, ERROR_LID_OPENED);
    }
    drive->lid_seen_open = drive->lid_open;
}

void mock_drive_run(MockDrive *drive, uint32_t moments)
{
    for (; moments > 0; moments--) {
        drive->now++;
        watch_lid(drive);
        if (drive->has_command) {
            execute(drive);
        }
        if (drive->now == drive->complete_at) {
            drive->complete_at = 0;
            answer(drive, CD_SIGNAL_COMPLETE, 0);
        }
        if (drive->now % SECTOR_TIME == 0) {
            turn(drive);
        }
        if (drive->now % TICK_TIME == 0) {
            cd_machine_tick(&drive->machine);
        }
        if (!drive->busy && cd_machine_command(&drive->machine, &drive->command)) {
            assert_int_equal(drive->complete_at, 0);
            drive->has_command = !drive->deaf;
        }
    }
}
