/* POLYGON.EXE: the engine on the console's own devices. It is the same for every game. */
#include <stdio.h>

#include "device/cd.h"
#include "device/ps1/interrupt.h"
#include "device/ps1/port.h"
#include "device/ps1/system.h"
#include "engine/font.h"
#include "engine/game.h"

static const Devices devices;
static Game game;
static _Alignas(8) uint8_t memory[GAME_MEMORY_SIZE];

/* psx-spx: COP0 - Exception Handling */
static const char *exception_name(uint32_t code)
{
    static const char *const names[] = {
        [4] = "bad address in a read",
        [5] = "bad address in a write",
        [6] = "bus error in a fetch",
        [7] = "bus error",
        [8] = "system call",
        [9] = "breakpoint",
        [10] = "unknown instruction",
        [11] = "missing coprocessor",
        [12] = "overflow",
    };
    return code < sizeof names / sizeof *names && names[code] != NULL ? names[code] : "unknown";
}

static void crash(uint32_t code, uint32_t instruction, uint32_t bad_address)
{
    snprintf(game.message, sizeof game.message,
             "The game has crashed: CPU exception (%s) at %08X, address %08X, in frame %u. Please "
             "reset the console.",
             exception_name(code), (unsigned)instruction, (unsigned)bad_address,
             (unsigned)game.frame);
    game.devices = &devices;
    game_report(&game, MONITOR_FATAL, "%s", game.message);
    spu_init();
    spu_set_cd_volume(NULL, 0); /* the drive plays on, into whatever follows the track */
    gpu_init();
    display_init(&game.display, &devices, 320, gpu_is_pal(NULL));
    font_upload(NULL);
    game.notice.packets = (uint32_t *)memory;
    notice_show_now(&game.notice, &game.display, game.message);
    for (;;) {
    }
}

int main(void)
{
    system_init();
    interrupt_on_crash(crash);
    cd_init();
    spu_init();
    port_init();
    game_init(&game, &devices, memory);
    for (;;) {
        game_step(&game);
    }
}
