/* Part of execute.S: the dispatch, and the handlers that nearly every function runs. */

/* Two instructions for each opcode: a jump, and the start of its work. */
.macro handler label, first:vararg
    b       \label
     \first
.endm

.macro operator operands, operation
    handler \operands, address_of $t9, \operation
.endm

.macro left_to_lua names:vararg
    .irp name, \names
    handler step, nop
    .endr
.endm

    ALWAYS
handlers:
    handler op_move, addu B, BASE
    handler op_loadi, li TAG, TAG_INTEGER
    handler op_loadf, li TAG, TAG_FLOAT
    handler op_loadk, srl B, WORD, 15
    left_to_lua LOADKX
    handler store, li TAG, TAG_FALSE            /* LOADFALSE */
    handler op_lfalseskip, li TAG, TAG_FALSE
    handler store, li TAG, TAG_TRUE             /* LOADTRUE */
    handler op_loadnil, addu B, A
    handler op_getupval, nop
    handler op_setupval, move $a2, A
    handler op_gettabup, sll $t5, WORD, 16
    handler op_gettable, addu B, BASE
    handler op_geti, addu B, BASE
    handler op_getfield, addu B, BASE
    handler op_settabup, subu A, BASE
    handler op_settable, addu B, BASE
    handler op_seti, srl $a1, B, 3
    handler op_setfield, addu B, CONSTANTS
    handler op_newtable, andi $t0, WORD, 0x8000
    handler op_self, addu B, BASE
    operator with_immediate, add
    operator with_constant, add
    operator with_constant, subtract
    operator with_constant, multiply
    operator with_constant, modulo
    left_to_lua POWK
    operator with_constant, divide
    operator with_constant, floor_divide
    operator with_constant, bits_and
    operator with_constant, bits_or
    operator with_constant, bits_xor
    operator with_immediate, shift_right
    left_to_lua SHLI
    operator with_register, add
    operator with_register, subtract
    operator with_register, multiply
    operator with_register, modulo
    left_to_lua POW
    operator with_register, divide
    operator with_register, floor_divide
    operator with_register, bits_and
    operator with_register, bits_or
    operator with_register, bits_xor
    operator with_register, shift_left
    operator with_register, shift_right
    left_to_lua MMBIN, MMBINI, MMBINK
    handler op_unm, addu B, BASE
    left_to_lua BNOT
    handler op_not, addu B, BASE
    handler op_len, addu B, BASE
    handler op_concat, srl $a2, B, 3
    handler op_close, lw $t0, THREAD_TO_CLOSE(LUA)
    left_to_lua TBC
    handler op_jmp, nop
    handler op_eq, addu B, BASE
    operator against_register, less
    operator against_register, less_or_equal
    handler op_eq, addu B, CONSTANTS            /* EQK */
    handler op_eqi, srl $a1, B, 3
    operator against_immediate, less
    operator against_immediate, less_or_equal
    operator against_immediate, greater
    operator against_immediate, greater_or_equal
    handler op_test, sll $a2, WORD, 16
    handler op_testset, addu B, BASE
    handler op_call, addu $t3, A, B
    left_to_lua TAILCALL
    handler op_return, addiu $v0, B, -VALUE_SIZE
    handler return, li $v0, 0                   /* RETURN0 */
    handler return, li $v0, VALUE_SIZE          /* RETURN1 */
    handler op_forloop, lbu TAG, 2 * VALUE_SIZE + VALUE_TAG(A)
    handler op_forprep, lbu TAG, VALUE_TAG(A)
    handler op_tforprep, lbu TAG, 3 * VALUE_SIZE + VALUE_TAG(A)
    handler op_tforcall, move $a0, LUA
    handler op_tforloop, lbu TAG, 4 * VALUE_SIZE + VALUE_TAG(A)
    left_to_lua SETLIST
    handler op_closure, srl $a3, WORD, 15
    left_to_lua VARARG, VARARGPREP, EXTRAARG
    .if . - handlers != 8 * OPCODE_COUNT
    .error "each opcode needs a handler"
    .endif

    .globl  luaV_execute
    .type   luaV_execute, @function
luaV_execute:
    addiu   $sp, -FRAME_SIZE
    each_kept sw
    lw      BASE, CALL_FUNCTION($a1)
    lw      PC, CALL_POSITION($a1)
    lw      $t0, 0(BASE)
    move    LUA, $a0
    lw      $t0, CLOSURE_CODE($t0)
    move    CALL, $a1
    addiu   BASE, VALUE_SIZE
    lui     HANDLERS, %hi(handlers)
    addiu   HANDLERS, %lo(handlers)
    move    MARK, PC
    lw      CONSTANTS, PROTO_CONSTANTS($t0)
looped:
    subu    $t1, PC, MARK
/* Charges $t1 to the guard, and goes on at PC. */
charge:
    lw      $t0, THREAD_ALLOWANCE(LUA)
    lw      WORD, 0(PC)
    subu    $t0, $t1
    sw      $t0, THREAD_ALLOWANCE(LUA)
    bgez    $t0, advance
     move   MARK, PC
    b       stop
     addiu  PC, 4

leave:
    each_kept lw
    jr      $ra
     addiu  $sp, FRAME_SIZE

op_move:
    load    VALUE, TAG, B
store:
    store_and_continue

/* Arithmetic that has worked skips the instruction that would call its metamethod. */
store_float:
    lw      WORD, 4(PC)
    li      TAG, TAG_FLOAT
skip_and_store:
    addiu   PC, 4
    addiu   MARK, 4
store_fetched:
    sw      VALUE, 0(A)
    sb      TAG, VALUE_TAG(A)
advance:
    addiu   PC, 4
    andi    $t0, WORD, 0x7F
    sll     $t0, 3
    addu    $t0, HANDLERS
    srl     A, WORD, 4
    andi    A, 0x7F8
    addu    A, BASE
    srl     B, WORD, 13
    jr      $t0
     andi   B, 0x7F8

/* With k, the upvalue is the script's environment; vm/shortcut.h has what follows from that. */
op_gettabup:
    bltz    $t5, get_global
     lui    $t5, %hi(shortcut)
get_of_upvalue:
    lw      $t1, -VALUE_SIZE(BASE)
    srl     B, 1
    addu    B, $t1
    lw      B, CLOSURE_UPVALUES(B)
    nop
    lw      B, UPVALUE_VALUE(B)
op_getfield:
    field_c $t0
    addu    $t0, CONSTANTS
    lw      $a1, 0($t0)
    load    $a0, TAG, B
    xori    TAG, TAG_TABLE
    bnez    TAG, step
     li     $t9, LONGEST_CHAIN
/* Of the table $a0, by the short string $a1. */
get_name:
    find_name $a0, $a1, get_elsewhere, fetch_result
    bnez    $t1, store_fetched
     nop
    next_node get_elsewhere
    b       get_inherited
     lw     $t5, TABLE_METATABLE($a0)

get_global:
    lw      $t2, 0(PC)
    lw      $t3, %lo(shortcut + SHORTCUT_BOUND_WORD)($t5)
    andi    $t0, $t2, 0x807F
    bne     $t0, $t3, get_unbound
     srl    $t2, 21
    andi    $t2, 0x7F8
    addu    $t2, CONSTANTS
    lw      $t0, VALUE_TAG($t2)
    lw      WORD, 4(PC)
    addiu   PC, 4
    sra     VALUE, $t0, 8
    lui     $t1, 0x8000 | BOUND_PAYLOAD >> 16 /* a function's sign puts it in cached RAM */
    ori     $t1, BOUND_PAYLOAD & 0xFFFF
    and     VALUE, $t1
    bltz    $t0, store_fetched
     li     TAG, TAG_C_FUNCTION
    b       store_fetched
     li     TAG, TAG_INTEGER

op_settabup:
    upvalue $t0, A
    lw      A, UPVALUE_VALUE($t0)
    addu    B, CONSTANTS
op_setfield:
    lw      $a1, 0(B)
    load    $a0, TAG, A
    xori    TAG, TAG_TABLE
    bnez    TAG, step
set_name:
    find_name $a0, $a1, set_elsewhere, lbu $t6, TABLE_FLAGS($a0)
    beqz    $t1, set_empty_name
     andi   $t6, FLAG_SEALED
    bnez    $t6, set_sealed
/* The slot $t3, which is in use, of the table $a0. */
set_slot:
    constant_or_register $a2
/* Copies the value at $a2 to $t3, which lies in the object $a0. */
assign:
    load    VALUE, TAG, $a2
    andi    $t0, TAG, TAG_COLLECTABLE
    bnez    $t0, check_colors
     move   A, $t3
    store_and_continue
    next_node set_elsewhere
    b       set_absent_name
     nop

/* An operator is four instructions at $t9: two for integers and two for floats, in $a0 and $a1. */
with_register:
    field_c $t0
    addu    $t0, BASE
with_address:
    addu    B, BASE
with_addresses:
    load    $a1, $t1, $t0
/* The first operand is at B, and the second is $a1 with the tag $t1. */
with_second:
    load    $a0, TAG, B
    lw      WORD, 4(PC)
with_both:
    bne     TAG, $t1, with_mixed
     xori   $t0, TAG, TAG_INTEGER
    bnez    $t0, 1f
     xori   $t0, TAG, TAG_FLOAT
    jr      $t9
1:   address_of $ra, store_float
    bnez    $t0, step
with_floats:
     addiu  $t0, $t9, 8
    jr      $t0
     nop

with_constant:
    field_c $t0
    b       with_address
     addu   $t0, CONSTANTS

add:
    handler skip_and_store, addu VALUE, $a0, $a1
    j       __addsf3
     nop
subtract:
    handler skip_and_store, subu VALUE, $a0, $a1
    j       __subsf3
     nop
multiply:
    handler 1f, mult $a0, $a1
    j       __mulsf3
     nop
1:  handler skip_and_store, mflo VALUE

/* A test keeps k in the sign of $a2. */
against_immediate:
    srl     $a1, B, 3
    addiu   $a1, -127
    li      $t1, TAG_INTEGER
    sll     $a2, WORD, 16
    b       with_second
     move   B, A

    comparison less, decide, slt VALUE, $a0, $a1
    comparison greater, decide, slt VALUE, $a1, $a0

/* Turns two floats into integers of the same order, with both zeros 0. NaNs are Lua's. */
order_floats:
    .irp float, $a0, $a1
    sll     $t0, \float, 1
    sltu    $t1, $t2, $t0
    bnez    $t1, step
     sra    $t1, \float, 31
    srl     $t0, 1
    xor     $t0, $t1
    subu    \float, $t0, $t1
    .endr
    jr      $t9
     nop

with_mixed:
    xori    $t2, $t1, TAG_FLOAT
    or      $t0, $t2
    beqz    $t0, convert_first
     xori   $t0, TAG, TAG_FLOAT
    xori    $t1, TAG_INTEGER
    or      $t0, $t1
    bnez    $t0, step
     move   VALUE, $a1
convert_second:
    bal     to_float
     nop
    move    $a1, VALUE
    b       with_floats
     address_of $ra, store_float

/* Converts VALUE, or gives up if that would round it. Uses $t0 to $t3. */
to_float:
    sra     $t0, VALUE, 31
    xor     $t1, VALUE, $t0
    subu    $t1, $t0
    mtc2    $t1, $30                /* the GTE counts leading zeros */
    srl     $t2, $t1, 24
    bnez    $t2, step
     sll    $t0, 31
    mfc2    $t2, $31
    beqz    $t1, 1f
     li     $t3, 127 + 30           /* the leading one adds itself to the exponent */
    subu    $t3, $t2
    sll     $t3, 23
    sllv    $t1, $t1, $t2
    srl     $t1, 8
    addu    $t1, $t3
    addu    VALUE, $t1, $t0
1:  jr      $ra
     nop

/* Only nil and false have tags below 2. */
op_test:
    lbu     TAG, VALUE_TAG(A)
    lw      WORD, 4(PC)
    sltiu   VALUE, TAG, 2
decide_opposite:
    xori    VALUE, 1
/* Takes the jump that follows if VALUE equals k. WORD holds the instruction after that jump. */
decide:
    srl     $a2, 31
    addiu   PC, 4
    bne     VALUE, $a2, advance
     addiu  MARK, 4
    lw      WORD, -4(PC)
op_jmp:
    lui     $t1, 0xFC00
    srl     $t0, WORD, 5
    addiu   $t1, 4 - (OPCODE_JUMP >> 5)
    addu    $t0, $t1
/* By $t0 bytes. */
jump:
    addu    PC, $t0
    bltz    $t0, looped
     addu   MARK, $t0
    continue

/* $t3 is the end of the arguments, unless the instruction before has left that in the thread. */
op_call:
    bnez    B, 1f
     lbu    TAG, VALUE_TAG(A)
    lw      $t3, THREAD_TOP(LUA)
1:  lw      VALUE, 0(A)
    lw      $t5, CALL_NEXT(CALL)
    lw      $t6, THREAD_STACK_END(LUA)
    sw      PC, CALL_POSITION(CALL)
    srl     $t7, WORD, 24
    addiu   $t7, -1
    beqz    $t5, step
     xori   $t0, TAG, TAG_C_FUNCTION
    bnez    $t0, call_closure
     subu   $t6, $t3
call_c:
    slti    $t0, $t6, C_FUNCTION_ROOM + 1
    bnez    $t0, step
     addiu  $t0, $t3, C_FUNCTION_ROOM
    move    CALL, $t5
    sw      A, CALL_FUNCTION(CALL)
    sw      $t0, CALL_TOP(CALL)
    sh      $t7, CALL_WANTED(CALL)
    li      $t0, STATUS_C
    sh      $t0, CALL_STATUS(CALL)
    sw      $t3, THREAD_TOP(LUA)
    sw      CALL, THREAD_CALL(LUA)
    jalr    VALUE
     move   $a0, LUA
    lw      $a1, THREAD_TOP(LUA)
    lw      $t3, CALL_FUNCTION(CALL)
    lh      $t7, CALL_WANTED(CALL)
    lw      $t5, CALL_PREVIOUS(CALL)
    lw      WORD, 0(PC)
    slti    $t0, $t7, -1
    bnez    $t0, close_c_call
     subu   BASE, A                 /* the stack may have moved */
    addu    BASE, $t3
    sll     $v0, 3
    address_of $t9, advance
/* Moves the $v0 bytes of results that end at $a1 to $t3, as the $t7 that are wanted, or all for -1.
 * Then goes on at $t9, in the call $t5. */
deliver:
    subu    $a0, $a1, $v0
    bltz    $t7, 1f
     move   CALL, $t5
    sll     $v0, $t7, 3
1:  addu    $t1, $t3, $v0
    sw      $t1, THREAD_TOP(LUA)
    beqz    $v0, 3f
     sw     CALL, THREAD_CALL(LUA)
2:  beq     $a0, $a1, 4f
     addiu  $t3, VALUE_SIZE
    load    VALUE, TAG, $a0
    addiu   $a0, VALUE_SIZE
    sw      VALUE, -VALUE_SIZE($t3)
    bne     $t3, $t1, 2b
     sb     TAG, VALUE_TAG - VALUE_SIZE($t3)
3:  jr      $t9
     nop
4:  bne     $t3, $t1, 2b
     sb     $zero, VALUE_TAG - VALUE_SIZE($t3)
    jr      $t9
     nop

/* Returns the $v0 bytes of values from A on. */
return:
    lw      $t0, THREAD_ALLOWANCE(LUA)
    lhu     $t2, CALL_STATUS(CALL)
    lh      $t7, CALL_WANTED(CALL)
    lw      $t5, CALL_PREVIOUS(CALL)
    subu    $t0, PC
    addu    $t0, MARK
    sw      $t0, THREAD_ALLOWANCE(LUA)
    addiu   $t3, BASE, -VALUE_SIZE
    addu    $a1, A, $v0
    andi    $t2, STATUS_FRESH
    bnez    $t2, deliver
     address_of $t9, leave
    b       deliver
     address_of $t9, returned
