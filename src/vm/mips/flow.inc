/* Part of execute.S: Lua's own loop, calls of Lua functions, and loops. */

    SELDOM
/* The error is laid to the instruction before PC. */
stop:
    lw      $t0, CALL_TOP(CALL)
    sw      PC, CALL_POSITION(CALL)
    sw      $t0, THREAD_TOP(LUA)
    jal     guard_stop
     move   $a0, LUA

/* The C function has marked a slot as to be closed, which may run Lua code. */
close_c_call:
    move    $a0, LUA
    move    $a1, CALL
    move    CALL, $t5
    jal     luaD_poscall
     move   $a2, $v0
/* After anything that may have moved the stack. */
find_stack:
    lw      BASE, CALL_FUNCTION(CALL)
    lw      WORD, 0(PC)
    b       advance
     addiu  BASE, VALUE_SIZE

/* Calls one of making.h. */
.macro make function
    sw      PC, CALL_POSITION(CALL)
    move    $a0, LUA
    move    $a1, A
    j       \function
     address_of $ra, find_stack
.endm

/* An instruction with more of the array's size always follows, but counts only with k. */
op_newtable:
    bnez    $t0, step
     srl    $a2, B, 3
    srl     $a3, WORD, 24
    addiu   PC, 4
    addiu   MARK, 4
    make    making_table

op_closure:
    move    $a2, BASE
    make    making_closure

op_concat:
    make    making_concatenation

/* Only upvalues: $t0 is the newest slot with a __close to call. */
op_close:
    move    $a0, LUA
    sltu    $t0, $t0, A
    beqz    $t0, step
     move   $a1, A
    j       luaF_closeupval
     address_of $ra, next

    OFTEN
op_tforprep:
    field_bx $t0
    bnez    TAG, step
     nop
    b       jump
     sw     $zero, 3 * VALUE_SIZE(A) /* vm/iteration.h */

op_tforcall:
    move    $a1, A
    jal     iteration_advance
     srl    $a2, WORD, 24
    beqz    $v0, step
     nop
    continue

op_tforloop:
    lw      VALUE, 4 * VALUE_SIZE(A)
    beqz    TAG, next
     nop
    sw      VALUE, 2 * VALUE_SIZE(A)
    b       loop_back
     sb     TAG, 2 * VALUE_SIZE + VALUE_TAG(A)

/* Leaves the instruction to Lua's own loop: see step.h. */
step:
    move    $a0, LUA
    move    $a1, CALL
    addiu   $a2, PC, -4
    jal     interpreter_step
     move   $a3, MARK
    bgez    $v0, 1f
     lw     CALL, THREAD_CALL(LUA)
    b       leave
returned:
     li     $v0, 0
1:  nop
    lw      BASE, CALL_FUNCTION(CALL)
    lw      PC, CALL_POSITION(CALL)
    lw      $t0, 0(BASE)
    addiu   BASE, VALUE_SIZE
    lw      $t0, CLOSURE_CODE($t0)
    lw      WORD, 0(PC)
    lw      CONSTANTS, PROTO_CONSTANTS($t0)
    b       advance
     subu   MARK, PC, $v0

/* The rest of op_call. The new call is $t5, the stack has $t6 bytes left, and $t7 are wanted. */
call_closure:
    xori    $t0, TAG, TAG_LUA_CLOSURE
    beqz    $t0, 1f
     xori   $t0, TAG, TAG_C_CLOSURE
    bnez    $t0, step
     nop
    b       call_c
     lw     VALUE, CLOSURE_CODE(VALUE)
1:  lw      $t4, CLOSURE_CODE(VALUE)
    nop
    lbu     $t0, PROTO_REGISTERS($t4)
    lbu     $t2, PROTO_PARAMETERS($t4)
    lw      $a0, PROTO_CODE($t4)
    lw      CONSTANTS, PROTO_CONSTANTS($t4) /* `step` does not need the caller's */
    sll     $t0, 3
    slt     $t1, $t0, $t6
    beqz    $t1, step
     addiu  BASE, A, VALUE_SIZE
    move    CALL, $t5
    addu    $t0, BASE
    sw      A, CALL_FUNCTION(CALL)
    sw      $t0, CALL_TOP(CALL)
    sw      $a0, CALL_POSITION(CALL)
    sh      $t7, CALL_WANTED(CALL)
    sh      $zero, CALL_STATUS(CALL)
    sw      CALL, THREAD_CALL(LUA)
    subu    $t1, PC, MARK
    move    PC, $a0
    sll     $t2, 3
    addu    $t2, BASE
2:  sltu    $t0, $t3, $t2
    beqz    $t0, charge
     sw     $t3, THREAD_TOP(LUA)
    sb      $zero, VALUE_TAG($t3)   /* a missing argument */
    b       2b
     addiu  $t3, VALUE_SIZE

/* With k there are upvalues to close, and with C variable arguments to drop. */
op_return:
    srl     $t0, WORD, 24
    andi    $t1, WORD, 0x8000
    or      $t0, $t1
    bnez    $t0, step
     nop
    bnez    B, return
     lw     $t0, THREAD_TOP(LUA)
    nop
    b       return
     subu   $v0, $t0, A

/* Loops over integers, by 1 or -1. A holds the start, the limit, the step and the variable. */
op_forprep:
    lbu     $t1, VALUE_SIZE + VALUE_TAG(A)
    lbu     $t2, 2 * VALUE_SIZE + VALUE_TAG(A)
    lw      $a2, 2 * VALUE_SIZE(A)
    lw      VALUE, 0(A)
    lw      $a1, VALUE_SIZE(A)
    xor     $t1, TAG
    xor     $t2, TAG
    xori    $t0, TAG, TAG_INTEGER
    or      $t0, $t1
    or      $t0, $t2
    sra     $t2, $a2, 31
    ori     $t1, $t2, 1
    xor     $t1, $a2
    or      $t0, $t1
    bnez    $t0, step
     xor    $a0, VALUE, $t2         /* inverting both turns a descent into an ascent */
    xor     $a1, $t2
    sw      VALUE, 3 * VALUE_SIZE(A)
    sb      TAG, 3 * VALUE_SIZE + VALUE_TAG(A)
    field_bx $t0
    slt     $t1, $a1, $a0
    bnez    $t1, jump
     addiu  $t0, 4
    subu    $a1, $a0
    sw      $a1, VALUE_SIZE(A)      /* the passes after the first */
next:
    continue

op_forloop:
    lw      $t1, VALUE_SIZE(A)
    lw      $t2, 2 * VALUE_SIZE(A)
    lw      VALUE, 0(A)
    xori    $t0, TAG, TAG_INTEGER
    bnez    $t0, step
     addu   VALUE, $t2
    beqz    $t1, next
     addiu  $t1, -1
    sw      $t1, VALUE_SIZE(A)
    sw      VALUE, 0(A)
    sw      VALUE, 3 * VALUE_SIZE(A)
    sb      TAG, 3 * VALUE_SIZE + VALUE_TAG(A)
loop_back:
    field_bx $t0
    subu    $t1, PC, MARK
    b       charge
     subu   PC, $t0

op_testset:
    load    VALUE, TAG, B
    sll     $a2, WORD, 16
    lw      WORD, 4(PC)
    srl     $t1, $a2, 31
    sltiu   $t0, TAG, 2
    beq     $t0, $t1, 1f
     nop
    sw      VALUE, 0(A)
    sb      TAG, VALUE_TAG(A)
1:  b       decide_opposite
     move   VALUE, $t0
