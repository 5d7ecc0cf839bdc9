/* Runs every GTE command on random registers, and logs a line of checksum for each. */
#pragma once

#include "device/gte.h"
#include "device/monitor.h"
#include "dice.h"

// clang-format off
/* Each command as it is normally used, and then some with other options. */
#define EXERCISE_COMMANDS(X)                                                                       \
    X(0x0180001) X(0x0280030) X(0x1400006) X(0x108041B) X(0x0480012) X(0x158002D) X(0x168002E)     \
    X(0x0C8041E) X(0x0D80420) X(0x118043F) X(0x0E80413) X(0x0F80416) X(0x138041C) X(0x1280414)     \
    X(0x0680029) X(0x0780010) X(0x0F8002A) X(0x0980011) X(0x198003D) X(0x1A8003E) X(0x0A80428)     \
    X(0x178000C) X(0x0100001) X(0x0180401) X(0x0406012) X(0x04AA412) X(0x04DE012) X(0x0490012)     \
    X(0x0A00428) X(0x170040C) X(0x190003D) X(0x1A0043E) X(0x0900411) X(0x0E00013)

/* IRGB comes first, since it overwrites the three IR registers. */
#define EXERCISE_REGISTERS(X)                                                                      \
    X(28) X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14)          \
    X(15) X(16) X(17) X(18) X(19) X(20) X(21) X(22) X(23) X(24) X(25) X(26) X(27) X(29) X(30) X(31)
// clang-format on

enum { EXERCISE_ROUNDS = 250 };

/* Small values keep results in range, as in a game; large ones and extremes overflow them. */
static inline uint32_t exercise_value(Dice *dice, uint32_t style)
{
    static const uint32_t extremes[] = {0,          1,          0xFFFFFFFF, 0x7FFFFFFF,
                                        0x80000000, 0x7FFF7FFF, 0x80008000, 0x10001000};
    uint32_t word = dice_word(dice);
    switch (style) {
    case 0:
        return word;
    case 1:
        return extremes[word >> 29];
    case 2:
        return (uint32_t)((int32_t)word >> (word >> 3 & 31));
    case 3:
        return (uint32_t)((int32_t)word >> 19);
    default:
        return word & (word & 1 ? 0x07FF07FF : 0x7FF);
    }
}

static inline void exercise_load(Gte *gte, Dice *dice, uint32_t style)
{
#define LOAD(number)                                                                               \
    gte_set(gte, number, exercise_value(dice, style));                                             \
    gte_set_control(gte, number, exercise_value(dice, style));
    EXERCISE_REGISTERS(LOAD)
#undef LOAD
    if (dice_below(dice, 8) == 0) {
        gte_set(gte, GTE_IRGB, dice_word(dice));
    }
}

static inline uint32_t exercise_fold(Gte *gte, uint32_t sum)
{
#define FOLD(number)                                                                               \
    sum = (sum << 5 | sum >> 27) + gte_get(gte, number);                                           \
    sum = (sum ^ gte_get_control(gte, number)) * 16777619U;
    EXERCISE_REGISTERS(FOLD)
#undef FOLD
    return sum;
}

static inline void exercise_log(Monitor *monitor, uint32_t command, uint32_t sum)
{
    char line[] = "00000000 00000000\n";
    for (int i = 0; i < 8; i++) {
        line[7 - i] = "0123456789abcdef"[command >> (4 * i) & 15];
        line[16 - i] = "0123456789abcdef"[sum >> (4 * i) & 15];
    }
    monitor_write(monitor, MONITOR_LOG, 0, line, sizeof line - 1);
}

static inline void exercise_command(Gte *gte, uint32_t command)
{
    switch (command) {
#define RUN(constant)                                                                              \
    case constant:                                                                                 \
        gte_run(gte, constant);                                                                    \
        break;
        EXERCISE_COMMANDS(RUN)
#undef RUN
    default:
        break;
    }
}

static inline void gte_exercise(Gte *gte, Monitor *monitor)
{
#define LIST(constant) constant,
    /* The first is no command, to check the registers alone. */
    static const uint32_t commands[] = {0, EXERCISE_COMMANDS(LIST)};
#undef LIST
    Dice dice = 1;
    for (size_t i = 0; i < sizeof commands / sizeof *commands; i++) {
        uint32_t sum = 0;
        for (uint32_t round = 0; round < EXERCISE_ROUNDS; round++) {
            exercise_load(gte, &dice, round % 5);
            exercise_command(gte, commands[i]);
            sum = exercise_fold(gte, sum);
        }
        exercise_log(monitor, commands[i], sum);
    }
    monitor_write(monitor, MONITOR_LOG, 0, "done\n", 5);
}
