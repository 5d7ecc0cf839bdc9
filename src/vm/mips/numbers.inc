/* Part of execute.S: constants, and the rest of the operators and comparisons. */

    SELDOM
op_loadnil:
    sb      $zero, VALUE_TAG(A)
    bne     A, B, op_loadnil
     addiu  A, VALUE_SIZE
    continue

op_lfalseskip:
    b       skip_and_store
     lw     WORD, 4(PC)

op_not:
    lbu     $t0, VALUE_TAG(B)
    lw      WORD, 0(PC)
    sltiu   $t0, $t0, 2
    sll     $t0, 4
    b       store_fetched
     ori    TAG, $t0, TAG_FALSE

op_unm:
    load    $a0, TAG, B
    lw      WORD, 0(PC)
    xori    $t0, TAG, TAG_INTEGER
    beqz    $t0, store_fetched
     negu   VALUE, $a0
    xori    $t0, TAG, TAG_FLOAT
    bnez    $t0, step
     lui    $t0, 0x8000
    b       store_fetched
     xor    VALUE, $a0, $t0

.macro integer_operator name, label, instruction:vararg
\name:
    b       \label
     \instruction
    b       step
     nop
.endm
    integer_operator bits_and, skip_and_store, and VALUE, $a0, $a1
    integer_operator bits_or, skip_and_store, or VALUE, $a0, $a1
    integer_operator bits_xor, skip_and_store, xor VALUE, $a0, $a1
    integer_operator shift_left, shift, negu $a1, $a1
    integer_operator shift_right, shift, nop
    integer_operator modulo, floor_remainder, div $zero, $a0, $a1
    integer_operator floor_divide, floor_quotient, div $zero, $a0, $a1

/* To the right by $a1, which may be negative or past the width. */
shift:
    bgez    $a1, 1f
     srlv   VALUE, $a0, $a1
    negu    $a1, $a1
    sllv    VALUE, $a0, $a1
1:  sltiu   $t0, $a1, 32
    negu    $t0, $t0
    b       skip_and_store
     and    VALUE, $t0

/* Only by positive divisors. The CPU rounds toward zero, so a negative remainder means one less. */
floor_remainder:
    blez    $a1, step
     mfhi   VALUE
    sra     $t0, VALUE, 31
    and     $t0, $a1
    b       skip_and_store
     addu   VALUE, $t0
floor_quotient:
    blez    $a1, step
     mfhi   $t0
    mflo    VALUE
    sra     $t0, 31
    b       skip_and_store
     addu   VALUE, $t0

    OFTEN
divide:
    b       1f
     move   VALUE, $a0
    j       __divsf3
     nop
1:  bal     to_float
     nop
    move    $a0, VALUE
    b       convert_second
     move   VALUE, $a1

convert_first:
    bal     to_float
     move   VALUE, $a0
    move    $a0, VALUE
    b       with_floats
     address_of $ra, store_float

op_loadf:
    srl     VALUE, WORD, 15
    addiu   VALUE, -0x8000
    bal     to_float
     addiu  VALUE, -0x7FFF
    store_and_continue

op_loadi:
    srl     VALUE, WORD, 15
    lw      WORD, 0(PC)
    addiu   VALUE, -0x8000
    b       store_fetched
     addiu  VALUE, -0x7FFF

op_loadk:
    sll     B, 3
    b       op_move
     addu   B, CONSTANTS

with_immediate:
    srl     $a1, WORD, 24
    addiu   $a1, -127
    li      $t1, TAG_INTEGER
    b       with_second
     addu   B, BASE

against_register:
    sll     $a2, WORD, 16
    addu    $t0, B, BASE
    b       with_addresses
     move   B, A

    comparison less_or_equal, decide_opposite, slt VALUE, $a1, $a0
    comparison greater_or_equal, decide_opposite, slt VALUE, $a0, $a1
    comparison equal, 1f, xor VALUE, $a0, $a1
1:  b       decide
     sltiu  VALUE, VALUE, 1

op_eqi:
    addiu   $a1, -127
    b       1f
     li     $t1, TAG_INTEGER
op_eq:
    load    $a1, $t1, B
1:  load    $a0, TAG, A
    sll     $a2, WORD, 16
    lw      WORD, 4(PC)
    xor     $t2, TAG, $t1
    andi    $t0, $t2, TAG_TYPE
    bnez    $t0, decide
     li     VALUE, 0
    andi    $t3, TAG, TAG_TYPE
    xori    $t0, $t3, TAG_INTEGER
    beqz    $t0, with_both
     address_of $t9, equal
    bnez    $t2, decide             /* two variants of one type */
     sltiu  $t0, $t3, 2
    bnez    $t0, decide_opposite    /* nil and the booleans are all tag */
     xori   $t0, TAG, TAG_SHORT_STRING
    beqz    $t0, equal
     xori   $t0, TAG, TAG_TABLE
    bnez    $t0, step
     nop
    beq     $a0, $a1, decide_opposite
     lw     $t0, TABLE_METATABLE($a0)
    lw      $t1, TABLE_METATABLE($a1)
    bnez    $t0, step
     nop
    beqz    $t1, decide
     nop
    b       step
     nop
