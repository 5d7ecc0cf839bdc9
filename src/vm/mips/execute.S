/* The console's luaV_execute: the usual case of each common instruction, in code that fits the
 * 4 KB instruction cache beside the engine's calls. Everything else goes to `step`, where Lua's own
 * loop runs that one instruction. So a handler may give up at any point before its first effect.
 *
 * The desktop runs Lua's loop alone, and the two must not be told apart. That takes the same count
 * for the guard (vm/interpreter.h), the same calls of the allocator, and the same values even in
 * dead stack slots, which the collector marks.
 *
 * A load from RAM takes 8 cycles, or 6 straight after another, and a few instructions that do not
 * need it run meanwhile. So loads are bunched, and the last of them fetches the next instruction.
 * What stands in a branch's delay slot is indented by one more. */
#include "vm/mips/layout.h"

#define LUA $s0
#define CALL $s1
#define BASE $s2      /* register 0 */
#define PC $s3        /* just past the running instruction */
#define MARK $s4      /* trails PC by what the guard has yet to count */
#define CONSTANTS $s5
#define HANDLERS $gp  /* compiled code never touches it */
/* A handler starts with these three. */
#define WORD $a3      /* the instruction: C 8 bits, B 8, k 1, A 8, opcode 7 */
#define A $s6         /* the address of register A */
#define B $t8         /* B times VALUE_SIZE */
/* A result. */
#define VALUE $v0
#define TAG $v1

/* The C stack's frame, above room for four arguments. */
#define FIFTH_ARGUMENT 16
#define KEPT_WORD 20
#define KEPT_KEY 24
#define KEPT_TABLE 32
#define KEPT_REGISTERS 40
#define FRAME_SIZE 72

/* Tables that one lookup follows through __index, before Lua's loop is left to find the end. */
#define LONGEST_CHAIN 8

    .set noreorder
    .set nomacro

.macro each_kept operation
    .set slot, KEPT_REGISTERS
    .irp register, $ra, LUA, CALL, BASE, PC, MARK, CONSTANTS, A
    \operation \register, slot($sp)
    .set slot, slot + 4
    .endr
.endm

.macro address_of register, label
    addiu   \register, HANDLERS, %lo(\label - handlers)
.endm

/* C times VALUE_SIZE. */
.macro field_c register
    srl     \register, WORD, 21
    andi    \register, 0x7F8
.endm

/* Bx, as a distance in bytes. */
.macro field_bx register
    srl     \register, WORD, 15
    sll     \register, 2
.endm

/* The address of the constant or register C, as k says. Uses $t0 and $t1. */
.macro constant_or_register register
    sll     $t0, WORD, 16
    field_c $t1
    bltz    $t0, .Lconstant\@
     addu   \register, $t1, CONSTANTS
    addu    \register, $t1, BASE
.Lconstant\@:
.endm

/* Loads the UpVal whose number times VALUE_SIZE is in `number`, and spoils that. */
.macro upvalue register, number
    lw      \register, -VALUE_SIZE(BASE)
    srl     \number, 1
    addu    \register, \number
    lw      \register, CLOSURE_UPVALUES(\register)
    nop
.endm

.macro load value, tag, address
    lbu     \tag, VALUE_TAG(\address)
    lw      \value, 0(\address)
.endm

/* Looks for a short string among a table's nodes. Goes on with the node in $t3 and the low byte of
 * TAG holding its value's, or jumps to `elsewhere`. `fetch` is done while the node is read. */
.macro find_name table, name, elsewhere, fetch:vararg
    lw      $t1, STRING_HASH(\name)
    lbu     $t2, TABLE_NODE_BITS(\table)
    lw      $t3, TABLE_NODES(\table)
    li      $t4, -1
    sllv    $t4, $t4, $t2
    nor     $t4, $t4, $zero
    and     $t1, $t4
    sll     $t1, NODE_SHIFT
    addu    $t3, $t1
\elsewhere\()_again:
    lw      $t1, NODE_KEY($t3)
    lhu     TAG, VALUE_TAG($t3)
    bne     $t1, \name, \elsewhere
     srl    $t1, TAG, 8
    \fetch
    xori    $t1, TAG_SHORT_STRING
    bnez    $t1, \elsewhere
     andi   $t1, TAG, TAG_TYPE
.endm

/* Tries find_name's next node, and goes on if there is none. */
.macro next_node elsewhere
\elsewhere:
    lw      $t1, NODE_NEXT($t3)
    nop
    sll     $t1, NODE_SHIFT
    bnez    $t1, \elsewhere\()_again
     addu   $t3, $t1
.endm

/* Leaves the slot of the key $a1 in $t3, or jumps if the array of the table $a0 lacks it. */
.macro find_element elsewhere
    lw      $t0, TABLE_ARRAY_LIMIT($a0)
    lw      $t3, TABLE_ARRAY($a0)
    addiu   $t1, $a1, -1
    sltu    $t0, $t1, $t0
    beqz    $t0, \elsewhere
     sll    $t1, 3
    addu    $t3, $t1
.endm

.macro comparison name, label, instruction:vararg
\name:
    b       \label
     \instruction
    b       order_floats
     lui    $t2, 0xFF00
.endm

.macro fetch_result
    lw      VALUE, 0($t3)
    lw      WORD, 0(PC)
.endm

/* The two ways for a handler to end: with a result for register A, and without. */
.macro store_and_continue
    b       store_fetched
     lw     WORD, 0(PC)
.endm

.macro continue
    b       advance
     lw     WORD, 0(PC)
.endm

/* The cache is direct-mapped, so code shares its lines with whatever lies 4 KB on. After this section
 * come the floats' arithmetic and then the engine's calls. So handlers that are seldom run, or slow
 * anyway, come first and share with the floats; the rest share with the engine; the core with none. */
#define SELDOM .subsection 0
#define OFTEN .subsection 1
#define ALWAYS .subsection 2

    .section .text.hot.script.interpreter, "ax"
    .balign 16
#include "vm/mips/flow.inc"
#include "vm/mips/numbers.inc"
#include "vm/mips/tables.inc"
#include "vm/mips/core.inc"
