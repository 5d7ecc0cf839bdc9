#include "bootrom/drive.h"

#include "device/ps1/cd_port.h"

enum {
    /* A poll from this ROM takes some microseconds, so this is a few seconds. */
    WAIT_POLLS = 1000000,
    /* An emulated drive refuses to read for a second after power-on. */
    READ_TRIES = 40,
    RETRY_POLLS = WAIT_POLLS / 50,
};

/* Leaves the signal to be acknowledged. */
static CdSignal await_signal(uint32_t polls)
{
    CdSignal signal = CD_SIGNAL_NONE;
    while (polls-- > 0 && (signal = cd_port_signal()) == CD_SIGNAL_NONE) {
    }
    return signal;
}

/* Passes over the sectors of an earlier read. */
static bool await_answer(CdSignal wanted)
{
    CdSignal signal = CD_SIGNAL_NONE;
    do {
        signal = await_signal(WAIT_POLLS);
        cd_port_acknowledge();
    } while (signal == CD_SIGNAL_SECTOR);
    return signal == wanted;
}

static bool run(CdCommand command)
{
    for (uint32_t polls = 0; polls < WAIT_POLLS && !cd_port_free(); polls++) {
        cd_port_acknowledge();
    }
    cd_port_send(&command);
    return await_answer(CD_SIGNAL_ACKNOWLEDGE) &&
           ((command.opcode != CD_INIT && command.opcode != CD_PAUSE) ||
            await_answer(CD_SIGNAL_COMPLETE));
}

void drive_start(void)
{
    DMA_PRIORITIES = 0x8U << DMA_CD * 4;
    cd_port_init();
    run((CdCommand){.opcode = CD_NOP});
    run((CdCommand){.opcode = CD_INIT});
}

/* Returns how many sectors came, in order, before anything went wrong. */
static uint32_t read_once(uint32_t sector, uint32_t count, uint8_t *destination)
{
    if (!run((CdCommand){CD_SETMODE, 1, {CD_MODE_READ}}) || !run(cd_setloc(sector)) ||
        !run((CdCommand){.opcode = CD_READN})) {
        await_signal(RETRY_POLLS);
        return 0;
    }
    uint32_t done = 0;
    CdHeader header = {0};
    while (done < count && await_signal(WAIT_POLLS) == CD_SIGNAL_SECTOR &&
           cd_port_open_sector(&header) &&
           sector_number(header.address) == (int32_t)(sector + done)) {
        cd_port_take(destination + done++ * SECTOR_DATA_SIZE, SECTOR_DATA_SIZE);
        cd_port_acknowledge();
    }
    return done;
}

bool drive_read(uint32_t sector, uint32_t count, void *destination)
{
    uint32_t done = 0;
    for (unsigned tries = 0; tries < READ_TRIES && done < count; tries++) {
        done += read_once(sector + done, count - done,
                          (uint8_t *)destination + done * SECTOR_DATA_SIZE);
    }
    return done == count;
}

void drive_finish(void)
{
    run((CdCommand){.opcode = CD_PAUSE});
}
