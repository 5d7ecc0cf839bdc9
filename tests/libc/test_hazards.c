/* The console's CPU and GTE do not wait for every result, and emulators forgive much of that. So
 * the runtime's code is searched, along both ways of each branch, for what real ones would get
 * wrong (psx-spx: CPU Specifications, GTE Pipeline Timings). */
#include <stdbool.h>
#include <string.h>

#include "support/test.h"

enum {
    SPECIAL = 0x00,
    JUMP = 0x02,
    CALL = 0x03,
    COP0 = 0x10,
    COP2 = 0x12,
    LWL = 0x22,
    LWR = 0x26,
    LWC2 = 0x32,
    SWC2 = 0x3A,
    /* The first source field of a coprocessor's instruction. */
    MOVE_FROM = 0,
    MOVE_CONTROL_FROM = 2,
    MOVE_TO = 4,
    MOVE_CONTROL_TO = 6,
    COMMAND = 16,

    GTE_RGBC = 6,
    GTE_LZCS = 30,
    GTE_LZCR = 31,
    GTE_LONGEST_COMMAND = 44,
    /* Stands for the instruction after a jump through a register, which could be any. */
    UNKNOWN = -1,
};

typedef struct Instruction {
    uint32_t address, word;
    const char *function;
    uint32_t opcode, source, target, destination, code;
} Instruction;

typedef struct Program {
    const Instruction *instructions;
    int count;
} Program;

typedef enum Verdict { SAFE, LOOK_FURTHER, HAZARD } Verdict;

/* Judges `later`, which comes `distance` instructions after `first`, and is NULL if unknown. */
typedef Verdict Rule(const Instruction *first, const Instruction *later, int distance);

static bool moves(const Instruction *it, uint32_t coprocessor, uint32_t data, uint32_t control)
{
    return it->opcode == coprocessor && (it->source == data || it->source == control);
}

static bool is_load(const Instruction *it)
{
    return (it->opcode >= 0x20 && it->opcode <= LWR) || moves(it, COP0, MOVE_FROM, MOVE_FROM) ||
           moves(it, COP2, MOVE_FROM, MOVE_CONTROL_FROM);
}

static bool reads(const Instruction *it, uint32_t number)
{
    if (it->opcode == COP0 || it->opcode == COP2) {
        return moves(it, it->opcode, MOVE_TO, MOVE_CONTROL_TO) && it->target == number;
    }
    bool is_store = it->opcode >= 0x28 && it->opcode <= 0x2E;
    bool reads_target = it->opcode == SPECIAL || it->opcode == 4 || it->opcode == 5 || is_store;
    return it->opcode != JUMP && it->opcode != CALL &&
           (it->source == number || (reads_target && it->target == number));
}

static Verdict load_delay(const Instruction *first, const Instruction *later, int distance)
{
    (void)distance;
    bool loads = is_load(first) && first->target != 0;
    return loads && (later == NULL || reads(later, first->target)) ? HAZARD : SAFE;
}

/* An interrupt would repeat the mfhi or mflo after the next product had replaced its value. */
static Verdict product_delay(const Instruction *first, const Instruction *later, int distance)
{
    if (first->opcode != SPECIAL || (first->code & ~2U) != 0x10 || distance > 2 || later == NULL) {
        return SAFE;
    }
    return later->opcode == SPECIAL && (later->code & ~3U) == 0x18 ? HAZARD : LOOK_FURTHER;
}

static bool is_gte_command(const Instruction *it)
{
    return it->opcode == COP2 && it->source >= COMMAND;
}

/* The data register that it writes, or that it reads; else UNKNOWN. */
static int gte_register(const Instruction *it, uint32_t move, uint32_t memory_opcode)
{
    return moves(it, COP2, move, move)   ? (int)it->destination
           : it->opcode == memory_opcode ? (int)it->target
                                         : UNKNOWN;
}

static bool waits_for_gte(const Instruction *it)
{
    return is_gte_command(it) || it->opcode == SWC2 ||
           moves(it, COP2, MOVE_FROM, MOVE_CONTROL_FROM);
}

static Verdict gte_store_delay(const Instruction *first, const Instruction *later, int distance)
{
    int written = gte_register(first, MOVE_TO, LWC2);
    bool writes = written != UNKNOWN || moves(first, COP2, MOVE_CONTROL_TO, MOVE_CONTROL_TO);
    if (!writes || distance > 2 || later == NULL) {
        return SAFE;
    }
    int read = gte_register(later, MOVE_FROM, SWC2);
    bool needs_it = read != UNKNOWN && read == (written == GTE_LZCS ? GTE_LZCR : written);
    return needs_it || is_gte_command(later) ? HAZARD : LOOK_FURTHER;
}

/* A write does not wait for the command before it, which has taken its vectors within four cycles,
 * but may read or write any other register until it ends. The write takes a cycle at least. */
static Verdict gte_busy(const Instruction *first, const Instruction *later, int distance)
{
    static const uint8_t cycles[64] = {
        [0x01] = 15, [0x06] = 8,  [0x0C] = 6, [0x10] = 8,  [0x11] = 8, [0x12] = 8,
        [0x13] = 19, [0x1B] = 17, [0x28] = 5, [0x2A] = 17, [0x2D] = 5, [0x2E] = 6,
        [0x30] = 23, [0x3D] = 5,  [0x3E] = 5, [0x3F] = 39,
    };
    int length = cycles[first->code] != 0 ? cycles[first->code] : GTE_LONGEST_COMMAND;
    if (!is_gte_command(first) || distance + 1 >= length || later == NULL || waits_for_gte(later)) {
        return SAFE;
    }
    int written = gte_register(later, MOVE_TO, LWC2);
    bool harmless = written == UNKNOWN
                        ? !moves(later, COP2, MOVE_CONTROL_TO, MOVE_CONTROL_TO)
                        : written == GTE_LZCS || (written < GTE_RGBC && distance > 4);
    return harmless ? LOOK_FURTHER : HAZARD;
}

/* What may run after the instruction at `index`. Returns how many ways there are. */
static int successors(const Program *program, int index, int ways[2])
{
    const Instruction *before = &program->instructions[MAX(index - 1, 0)];
    ways[0] = index + 1;
    if (before->opcode == SPECIAL && (before->code & ~1U) == 8) {
        ways[0] = UNKNOWN;
    } else if (before->opcode == JUMP || before->opcode == CALL) {
        ways[0] = (int)(((before->word << 2) - program->instructions->address) % (1 << 24) / 4);
    } else if (before->opcode >= 1 && before->opcode <= 7) {
        bool always = before->opcode == 4 && before->source == before->target;
        ways[always ? 0 : 1] = index + (int16_t)before->word;
        return always ? 1 : 2;
    }
    return 1;
}

static bool leads_to_hazard(const Program *program, Rule *rule, int first, int index, int distance)
{
    int ways[2];
    for (int way = successors(program, index, ways); way-- > 0;) {
        bool known = ways[way] >= 0 && ways[way] < program->count;
        Verdict verdict = rule(&program->instructions[first],
                               known ? &program->instructions[ways[way]] : NULL, distance);
        if (verdict == HAZARD || (verdict == LOOK_FURTHER &&
                                  leads_to_hazard(program, rule, first, ways[way], distance + 1))) {
            return true;
        }
    }
    return false;
}

/* A line for each. */
static char *find_hazards(const Program *program)
{
    static const struct {
        Rule *rule;
        const char *name;
    } rules[] = {
        {load_delay, "a loaded register is used at once"},
        {product_delay, "a product or quotient follows mfhi or mflo too soon"},
        {gte_store_delay, "a GTE register is used before it has arrived"},
        {gte_busy, "a GTE register is written while a command runs"},
    };
    GString *found = g_string_new("");
    for (int i = 0; i < program->count; i++) {
        for (size_t r = 0; r < G_N_ELEMENTS(rules); r++) {
            if (leads_to_hazard(program, rules[r].rule, i, i, 1)) {
                g_string_append_printf(found, "%08X %s %s\n", program->instructions[i].address,
                                       program->instructions[i].function, rules[r].name);
            }
        }
    }
    return test_keep(g_string_free(found, FALSE));
}

static Instruction decode(uint32_t address, uint32_t word, const char *function)
{
    return (Instruction){
        address,         word,     function, word >> 26, word >> 21 & 31, word >> 16 & 31,
        word >> 11 & 31, word & 63};
}

TEST(each_kind_of_hazard_is_found)
{
    static const struct {
        uint32_t words[4];
        const char *hazard;
    } cases[] = {
        /* b over a nop; lw v0; nop; move v1, v0 */
        {{0x10000002, 0x8C820000, 0, 0x00401825}, "used at once"},
        {{0x00001012, 0, 0x00850018}, "follows mfhi or mflo"},    /* mflo; nop; mult */
        {{0x48820000, 0, 0x4A180001}, "before it has arrived"},   /* mtc2 VXY0; nop; RTPS */
        {{0x4A180001, 0, 0, 0x48824000}, "while a command runs"}, /* RTPS; nop; nop; mtc2 IR0 */
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        Instruction code[4];
        for (uint32_t at = 0; at < 4; at++) {
            code[at] = decode(4 * at, cases[i].words[at], "");
        }
        assert_contains(find_hazards(&(Program){code, 4}), cases[i].hazard);
    }
}

TEST(the_runtime_has_none)
{
    const TestCommand *dump =
        test_command("mipsel-linux-gnu-objdump", "--disassemble", "--disassemble-zeroes",
                     TRIGON_CONSOLE_FOLDER "/runtime.elf", NULL);
    g_autoptr(GArray) code = g_array_new(FALSE, FALSE, sizeof(Instruction));
    g_auto(GStrv) lines = g_strsplit_set(dump->out, "\n", -1);
    const char *function = "";
    for (char **line = lines; *line != NULL; line++) {
        char *rest = NULL;
        uint32_t address = (uint32_t)g_ascii_strtoull(*line, &rest, 16);
        if (g_str_has_prefix(rest, ":\t")) {
            Instruction it =
                decode(address, (uint32_t)g_ascii_strtoull(rest + 2, NULL, 16), function);
            g_array_append_val(code, it);
        } else if (g_str_has_prefix(rest, " <")) {
            function = rest + 1;
        }
    }
    assert_true(code->len > 10000);
    assert_string_equal(find_hazards(&(Program){(Instruction *)code->data, (int)code->len}), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_hazard_is_found),
        cmocka_unit_test(the_runtime_has_none),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
