#include "device/cd_machine.h"

#include "format/crc32.h"
#include "format/iso.h"
#include "format/track.h"

enum {
    /* A seek takes a tenth of a second at best, in which this many sectors pass by themselves. */
    SKIP_LIMIT = 15,
    /* About three pass in a tick. The rest lets a stream be caught up with after missed ticks. */
    SECTORS_PER_TICK = 6,
    /* Music goes on about a second after a place that has failed twice. */
    SCRATCH_SKIP = 19 * TRACK_LANES,
};

/* In ticks. */
enum {
    TIMEOUT = 180, /* enough to spin up and cross the disc */
    RETRY_DELAY = 60,
    LID_POLL_DELAY = 15,
};

/* In a row, before CD_FAILED. Music is skipped from then on. */
enum { READ_FAILURES_TOLERATED = 4, STREAM_FAILURES_TOLERATED = 1 };

static void go(CdMachine *machine, CdStep step)
{
    machine->step = step;
    machine->awaited = CD_SIGNAL_NONE;
    machine->waited = 0;
}

static CdJob wanted_job(const CdMachine *machine)
{
    if (machine->disc != CD_DISC_RIGHT) {
        return machine->disc == CD_DISC_UNCHECKED ? CD_JOB_IDENTIFY : CD_JOB_NONE;
    }
    if (machine->read_count > 0) {
        return CD_JOB_READ;
    }
    return machine->playing ? CD_JOB_PLAY : CD_JOB_NONE;
}

static uint32_t wanted_sector(const CdMachine *machine)
{
    switch (machine->job) {
    case CD_JOB_READ:
        return machine->reads[machine->first_read].sector;
    case CD_JOB_PLAY:
        /* The sound in a sector can only be played from its start. */
        return machine->stream.sector + machine->position - machine->position % TRACK_LANES;
    default:
        return ISO_VOLUME_SECTOR;
    }
}

static bool job_stands(const CdMachine *machine)
{
    return machine->job == wanted_job(machine) &&
           !(machine->job == CD_JOB_PLAY && machine->outdated);
}

static bool only_streams(const CdMachine *machine)
{
    return machine->job == CD_JOB_PLAY && machine->read_count == 0;
}

/* Trouble with music must not count against what is asked for next. */
static void forget_stream_failures(CdMachine *machine)
{
    if (only_streams(machine)) {
        machine->failures = 0;
        machine->delay = 0;
    }
}

bool cd_machine_read(CdMachine *machine, uint32_t sector, uint32_t count, void *destination)
{
    if (machine->read_count == CD_QUEUE_LENGTH) {
        return false;
    }
    if (count > 0) {
        forget_stream_failures(machine);
        uint32_t last = (machine->first_read + machine->read_count++) % CD_QUEUE_LENGTH;
        machine->reads[last] = (CdRead){sector, count, destination};
    }
    return true;
}

void cd_machine_play(CdMachine *machine, const CdStream *stream, uint32_t position)
{
    forget_stream_failures(machine);
    machine->stream = *stream;
    machine->position = position - position % TRACK_LANES;
    machine->playing = true;
    machine->audible = false;
    machine->outdated = true;
}

void cd_machine_stop(CdMachine *machine)
{
    forget_stream_failures(machine);
    machine->playing = false;
    machine->audible = false;
}

CdStatus cd_machine_status(const CdMachine *machine)
{
    if (machine->lid_opened) {
        return CD_LID_OPEN;
    }
    if (machine->disc == CD_DISC_WRONG) {
        return CD_WRONG_DISC;
    }
    bool streams = only_streams(machine);
    if (machine->failures == 0 || (streams && !machine->playing)) {
        return CD_OK;
    }
    return machine->failures > (streams ? STREAM_FAILURES_TOLERATED : READ_FAILURES_TOLERATED)
               ? CD_FAILED
               : CD_RETRYING;
}

static void move_stream(CdMachine *machine, uint32_t position)
{
    machine->position = position;
    if (position >= machine->stream.span) {
        machine->playing = machine->stream.loop;
        machine->position = machine->stream.loop ? 0 : machine->stream.span;
        machine->outdated = true;
    }
}

/* The first failure is often a sector served late, so it is tried again at once. A controller that
 * does not answer, or will not pause, is started afresh. */
static void fail(CdMachine *machine, bool restart)
{
    machine->failures++;
    if (machine->failures > STREAM_FAILURES_TOLERATED && machine->step == CD_STEP_PLAYING &&
        job_stands(machine)) {
        move_stream(machine, machine->position + SCRATCH_SKIP);
    }
    if (restart || machine->step < CD_STEP_IDLE || machine->step == CD_STEP_PAUSE) {
        go(machine, CD_STEP_CHECK);
        machine->delay = machine->failures > 1 ? RETRY_DELAY : 0;
    } else {
        go(machine, CD_STEP_PAUSE);
        machine->delay = 0;
    }
}

void cd_machine_tick(CdMachine *machine)
{
    if (machine->delay > 0) {
        machine->delay--;
    } else if (machine->step == CD_STEP_IDLE && wanted_job(machine) == CD_JOB_NONE) {
        machine->waited = 0;
    } else if (++machine->waited > TIMEOUT) {
        bool travelling = machine->step == CD_STEP_READING || machine->step == CD_STEP_PLAYING;
        fail(machine, !travelling);
    }
}

/* Turns to what is wanted now. A read that is over is left running until its next sector comes,
 * since a read that follows on may yet be queued. */
static void plan(CdMachine *machine)
{
    if (machine->step == CD_STEP_IDLE && wanted_job(machine) != CD_JOB_NONE) {
        machine->job = wanted_job(machine);
        machine->outdated = false;
        go(machine, CD_STEP_MODE);
    } else if (machine->step == CD_STEP_IDLE && machine->disc == CD_DISC_WRONG) {
        /* Mednafen's drive tells of its lid only when it is asked. */
        go(machine, CD_STEP_CHECK);
    } else if (machine->step > CD_STEP_IDLE && machine->step != CD_STEP_READING &&
               machine->step != CD_STEP_PAUSE && !job_stands(machine)) {
        go(machine, CD_STEP_PAUSE);
    }
}

static CdCommand command_for_step(CdMachine *machine)
{
    bool play = machine->job == CD_JOB_PLAY;
    switch (machine->step) {
    case CD_STEP_INIT:
        return (CdCommand){.opcode = CD_INIT};
    case CD_STEP_DEMUTE:
        return (CdCommand){.opcode = CD_DEMUTE};
    case CD_STEP_MODE:
        return (CdCommand){CD_SETMODE, 1, {play ? CD_MODE_PLAY : CD_MODE_READ}};
    case CD_STEP_FILTER:
        return (CdCommand){CD_SETFILTER, 2, {machine->stream.file, machine->stream.channel}};
    case CD_STEP_LOCATE:
        machine->head = wanted_sector(machine);
        return cd_setloc(machine->head);
    case CD_STEP_START:
        machine->seeks++;
        return (CdCommand){.opcode = play ? CD_READS : CD_READN};
    case CD_STEP_PLAYING:
        /* XA sound raises no interrupts, so the drive must be asked where it is. */
        return (CdCommand){.opcode = CD_GETLOCL};
    case CD_STEP_PAUSE:
        return (CdCommand){.opcode = CD_PAUSE};
    default:
        return (CdCommand){.opcode = CD_NOP};
    }
}

bool cd_machine_command(CdMachine *machine, CdCommand *command)
{
    if (machine->awaited != CD_SIGNAL_NONE || machine->delay > 0) {
        return false;
    }
    plan(machine);
    if (machine->step == CD_STEP_IDLE || machine->step == CD_STEP_READING) {
        return false;
    }
    *command = command_for_step(machine);
    machine->awaited = CD_SIGNAL_ACKNOWLEDGE;
    return true;
}

static void finish_step(CdMachine *machine)
{
    bool play = machine->job == CD_JOB_PLAY;
    switch (machine->step) {
    case CD_STEP_CHECK:
        go(machine, machine->disc == CD_DISC_WRONG ? CD_STEP_IDLE : CD_STEP_INIT);
        machine->delay = machine->disc == CD_DISC_WRONG ? LID_POLL_DELAY : 0;
        break;
    case CD_STEP_MODE:
        go(machine, play ? CD_STEP_FILTER : CD_STEP_LOCATE);
        break;
    case CD_STEP_START:
        machine->audible = play && job_stands(machine);
        go(machine, play ? CD_STEP_PLAYING : CD_STEP_READING);
        break;
    case CD_STEP_PAUSE:
        go(machine, CD_STEP_IDLE);
        machine->delay = machine->failures > 1 ? RETRY_DELAY : 0;
        break;
    default:
        go(machine, machine->step + 1);
    }
}

/* Asks again at the next tick. Time goes on counting against the step. */
static void repeat_step(CdMachine *machine)
{
    machine->awaited = CD_SIGNAL_NONE;
    machine->delay = 1;
    if (++machine->waited > TIMEOUT) {
        fail(machine, false);
    }
}

/* A header from before the seek, or from a head that has jumped, is not where the stream can be. */
static void follow_stream(CdMachine *machine, SectorAddress address)
{
    int32_t advance =
        sector_number(address) - (int32_t)(machine->stream.sector + machine->position);
    if (!job_stands(machine) || advance <= 0 ||
        (uint32_t)advance > SKIP_LIMIT + SECTORS_PER_TICK * machine->waited) {
        repeat_step(machine);
        return;
    }
    move_stream(machine, machine->position + (uint32_t)advance);
    /* A header from past the end does not show that the stream itself can be read. */
    machine->failures = machine->outdated ? machine->failures : 0;
    if (machine->outdated && machine->playing) {
        /* A loop needs no pause: the drive has already passed the last of its sound. */
        machine->outdated = false;
        go(machine, CD_STEP_LOCATE);
    } else {
        go(machine, CD_STEP_PLAYING);
        machine->delay = machine->playing;
    }
}

static void notice_lid(CdMachine *machine)
{
    go(machine, CD_STEP_CHECK);
    machine->disc = CD_DISC_UNCHECKED;
    machine->lid_opened = true;
    machine->failures = 0;
    machine->delay = LID_POLL_DELAY;
}

static void take_error(CdMachine *machine, uint8_t code)
{
    /* The drive refuses these two while it seeks. */
    bool refusable = machine->step == CD_STEP_PLAYING || machine->step == CD_STEP_PAUSE;
    if (refusable && code == CD_ERROR_NOT_READY) {
        repeat_step(machine);
    } else if (machine->awaited != CD_SIGNAL_NONE || machine->step == CD_STEP_READING ||
               machine->step == CD_STEP_PLAYING) {
        fail(machine, false);
    }
}

void cd_machine_answer(CdMachine *machine, CdSignal signal, const uint8_t result[CD_RESULT_SIZE])
{
    bool awaited = signal == machine->awaited;
    if (awaited && machine->step == CD_STEP_PLAYING) {
        follow_stream(machine, (SectorAddress){result[0], result[1], result[2]});
    } else if (!awaited && signal != CD_SIGNAL_ERROR) {
        return; /* the late answer to a command that was given up */
    } else if (result[0] & CD_STATUS_LID) {
        notice_lid(machine);
    } else if (signal == CD_SIGNAL_ERROR) {
        take_error(machine, result[1]);
    } else if (signal == CD_SIGNAL_ACKNOWLEDGE &&
               (machine->step == CD_STEP_INIT || machine->step == CD_STEP_PAUSE)) {
        machine->awaited = CD_SIGNAL_COMPLETE;
    } else {
        finish_step(machine);
    }
}

void *cd_machine_sector(CdMachine *machine, SectorAddress address)
{
    if (machine->step != CD_STEP_READING) {
        return NULL;
    }
    if (machine->job == CD_JOB_IDENTIFY && wanted_job(machine) == CD_JOB_READ) {
        machine->job = CD_JOB_READ;
    }
    int32_t wanted = (int32_t)wanted_sector(machine);
    int32_t early = wanted - sector_number(address);
    if (!job_stands(machine) || (uint32_t)wanted - machine->head > SKIP_LIMIT) {
        go(machine, CD_STEP_PAUSE);
    } else if (early == 0) {
        return machine->job == CD_JOB_READ ? (void *)machine->reads[machine->first_read].destination
                                           : machine->volume;
    } else if (early < 0 || early > SKIP_LIMIT) {
        fail(machine, false);
    }
    return NULL;
}

static void identify(CdMachine *machine)
{
    uint32_t identity = crc32_update(0, machine->volume, sizeof machine->volume);
    if (!machine->has_identity) {
        machine->has_identity = true;
        machine->identity = identity;
    }
    machine->disc = identity == machine->identity ? CD_DISC_RIGHT : CD_DISC_WRONG;
    machine->lid_opened = false;
}

void cd_machine_stored(CdMachine *machine)
{
    machine->head = wanted_sector(machine) + 1;
    machine->waited = 0;
    machine->failures = 0;
    if (machine->job == CD_JOB_IDENTIFY) {
        identify(machine);
        return;
    }
    CdRead *read = &machine->reads[machine->first_read];
    machine->sectors_read++;
    read->sector++;
    read->destination += SECTOR_DATA_SIZE;
    if (--read->count == 0) {
        machine->first_read = (machine->first_read + 1) % CD_QUEUE_LENGTH;
        machine->read_count--;
    }
}
