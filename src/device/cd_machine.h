/* What to say to the drive, and when: the whole of the CD driver but its registers.
 *
 * The machine is told what the game wants, what the drive answers and how time passes, and is asked
 * for its next command. It never waits and never gives up. One command is in flight at a time, and
 * the drive stays at double speed. A zeroed machine is ready to start.
 *
 *     CHECK > INIT > DEMUTE > IDLE > MODE > (FILTER) > LOCATE > START > READING or PLAYING
 *       ^                      ^                                              |
 *       the lid, or silence    +-------------------- PAUSE <------------------+
 */
#pragma once

#include "device/cd.h"
#include "device/cd_protocol.h"

typedef enum CdStep {
    CD_STEP_CHECK,
    CD_STEP_INIT,
    CD_STEP_DEMUTE,
    CD_STEP_IDLE,
    CD_STEP_MODE,
    CD_STEP_FILTER,
    CD_STEP_LOCATE,
    CD_STEP_START,
    CD_STEP_READING,
    CD_STEP_PLAYING,
    CD_STEP_PAUSE,
} CdStep;

/* In order of precedence. */
typedef enum CdJob {
    CD_JOB_IDENTIFY, /* read the volume descriptor, by which the disc is known again */
    CD_JOB_READ,
    CD_JOB_PLAY,
    CD_JOB_NONE,
} CdJob;

typedef struct CdRead {
    uint32_t sector, count;
    uint8_t *destination;
} CdRead;

typedef enum CdDisc { CD_DISC_UNCHECKED, CD_DISC_RIGHT, CD_DISC_WRONG } CdDisc;

typedef struct CdMachine {
    CdRead reads[CD_QUEUE_LENGTH]; /* a ring; the first shrinks as its sectors arrive */
    uint32_t first_read, read_count;
    uint32_t sectors_read, seeks;

    CdStream stream;
    bool playing;
    bool audible; /* whether the drive's mixer should be open: not for a stream that was cut off */
    uint32_t position;

    CdStep step;
    CdJob job;        /* that the steps from MODE on are for */
    bool outdated;    /* the stream has changed since those steps began */
    CdSignal awaited; /* from the command in flight */
    uint32_t head;    /* the sector that should come next */
    uint32_t delay;   /* ticks before the next command */
    uint32_t waited;  /* ticks since the last progress */
    uint32_t failures;

    bool lid_opened; /* and no disc has been read since */
    CdDisc disc;
    bool has_identity;
    uint32_t identity;
    uint32_t volume[SECTOR_DATA_SIZE / sizeof(uint32_t)];
} CdMachine;

/* The calls of device/cd.h. */
bool cd_machine_read(CdMachine *machine, uint32_t sector, uint32_t count, void *destination);
void cd_machine_play(CdMachine *machine, const CdStream *stream, uint32_t position);
void cd_machine_stop(CdMachine *machine);
CdStatus cd_machine_status(const CdMachine *machine);

/* Once per vertical blank. */
void cd_machine_tick(CdMachine *machine);

/* Ask after any other call, when the controller is free. A command that is given must be sent. */
bool cd_machine_command(CdMachine *machine, CdCommand *command);

/* Any signal but a sector. */
void cd_machine_answer(CdMachine *machine, CdSignal signal, const uint8_t result[CD_RESULT_SIZE]);

/* A sector has come. Returns where its data belongs, or NULL to drop it. Once the data is there,
 * call cd_machine_stored. */
void *cd_machine_sector(CdMachine *machine, SectorAddress address);
void cd_machine_stored(CdMachine *machine);
