/* The console has MIPS I and the GTE. The cross compiler's own libraries, and a careless line of
 * assembly, have more. */
#include <stdbool.h>
#include <string.h>

#include "support/test.h"

static const char branches[] =
    " b bal beq beqz bgez bgezal bgtz blez bltz bltzal bne bnez j jal jalr jr ";
static const char others[] =
    " add addi addiu addu and andi break div divu lb lbu lh lhu li lui lw lwl lwr mfhi mflo move "
    "mthi mtlo mult multu neg negu nop nor or ori sb sh sll sllv slt slti sltiu sltu sra srav srl "
    "srlv sub subu sw swl swr syscall xor xori mfc0 mtc0 rfe c2 cfc2 ctc2 lwc2 mfc2 mtc2 swc2 ";

static bool is_among(const char *list, const char *mnemonic)
{
    g_autofree char *word = g_strconcat(" ", mnemonic, " ", NULL);
    return strstr(list, word) != NULL;
}

/* objdump shows what MIPS I lacks as ".word", and a GTE command as "c2". */
static void check_program(const char *path)
{
    const TestCommand *dump =
        test_command("mipsel-linux-gnu-objdump", "--disassemble", "--disassemble-zeroes",
                     "--architecture=mips:3000", "--no-show-raw-insn", path, NULL);
    assert_int_equal(dump->status, 0);
    int count = 0;
    bool in_delay_slot = false;
    g_auto(GStrv) lines = g_strsplit_set(dump->out, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "\t", 3);
        if (g_strv_length(fields) < 2) {
            continue;
        }
        const char *mnemonic = fields[1];
        if (in_delay_slot && strcmp(mnemonic, "c2") == 0) {
            fail_msg("%s: a GTE command in a delay slot: %s", path, *line);
        }
        in_delay_slot = is_among(branches, mnemonic);
        if (!in_delay_slot && !is_among(others, mnemonic)) {
            fail_msg("%s: not an instruction of the console: %s", path, *line);
        }
        count++;
    }
    assert_true(count > 10000);
}

TEST(the_runtime_keeps_to_mips_one_and_the_gte)
{
    check_program(TRIGON_CONSOLE_FOLDER "/runtime.elf");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_runtime_keeps_to_mips_one_and_the_gte),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
