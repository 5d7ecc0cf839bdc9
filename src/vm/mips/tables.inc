/* Part of execute.S: upvalues, and tables beyond a field that is there. */

    SELDOM
op_len:
    load    $a0, TAG, B
    xori    $t0, TAG, TAG_TABLE
    beqz    $t0, 1f
     xori   $t0, TAG, TAG_SHORT_STRING
    bnez    $t0, step
     li     TAG, TAG_INTEGER
    b       store
     lbu    VALUE, STRING_LENGTH($a0)
1:  lw      $t0, TABLE_METATABLE($a0)
    nop
    bnez    $t0, step
     nop
    jal     luaH_getn
     nop
    b       store
     li     TAG, TAG_INTEGER

/* Lua's loop sees to whatever could end a shortcut, which leaves globals that are not tables. */
set_sealed:
    lui     $t0, %hi(shortcut)
    lw      $t0, %lo(shortcut + SHORTCUT_GLOBALS)($t0)
    andi    TAG, 0xFF
    bne     $t0, $a0, step
     xori   TAG, TAG_TABLE
    bnez    TAG, set_slot
     nop
    b       step
     nop

set_absent_name:
    sw      WORD, KEPT_WORD($sp)
    sw      $a0, KEPT_TABLE($sp)
    sw      $a1, KEPT_KEY($sp)
    constant_or_register $a2
    jal     making_field
     nop
    bnez    $v0, next
     lui    $t3, %hi(absent)
    lw      WORD, KEPT_WORD($sp)
    lw      $a0, KEPT_TABLE($sp)
    lw      $a1, KEPT_KEY($sp)
    addiu   $t3, %lo(absent)
set_empty_name:
    li      $t5, TAG_SHORT_STRING
/* The slot $t3 holds nothing, or is `absent`. */
set_empty:
    sw      $a1, KEPT_KEY($sp)
    sb      $t5, KEPT_KEY + VALUE_TAG($sp)
    sw      $a0, KEPT_TABLE($sp)
set_empty_kept:
    lw      $t2, CALL_TOP(CALL)
    sw      PC, CALL_POSITION(CALL)
    sw      $t3, FIFTH_ARGUMENT($sp)
    li      $t0, TAG_TABLE
    sb      $t0, KEPT_TABLE + VALUE_TAG($sp)
    constant_or_register $a3
    sw      $t2, THREAD_TOP(LUA)
    move    $a0, LUA
    addiu   $a1, $sp, KEPT_TABLE
    addiu   $a2, $sp, KEPT_KEY
    j       luaV_finishset
     address_of $ra, find_stack

    .pushsection .rodata.absent, "a"
    .balign 4
absent:
    .word   0, TAG_ABSENT
    .popsection

    OFTEN
op_setupval:
    upvalue $a0, B
    b       assign
     lw     $t3, UPVALUE_VALUE($a0)

op_getupval:
    upvalue $t0, B
    lw      B, UPVALUE_VALUE($t0)
    b       op_move
     nop

/* A new object in one that the collector has finished with needs a barrier, which is Lua's. */
check_colors:
    lbu     $t0, OBJECT_COLOR($a0)
    lbu     $t1, OBJECT_COLOR(VALUE)
    lw      WORD, 0(PC)
    andi    $t0, COLOR_BLACK
    beqz    $t0, store_fetched
     andi   $t1, COLOR_WHITE
    beqz    $t1, store_fetched
     nop
    b       step
     nop

op_settable:
    load    $a1, $t5, B
    load    $a0, TAG, A
    xori    TAG, TAG_TABLE
    bnez    TAG, step
     xori   $t0, $t5, TAG_INTEGER
    beqz    $t0, set_element
     xori   $t0, $t5, TAG_SHORT_STRING
    beqz    $t0, set_name
/* By the key $a1 with the tag $t5. */
set_any:
     sw     $a1, KEPT_KEY($sp)
    sb      $t5, KEPT_KEY + VALUE_TAG($sp)
    sw      $a0, KEPT_TABLE($sp)
    sw      WORD, KEPT_WORD($sp)
    jal     luaH_get
     addiu  $a1, $sp, KEPT_KEY
    lbu     $t0, VALUE_TAG($v0)
    lw      $a0, KEPT_TABLE($sp)
    lw      WORD, KEPT_WORD($sp)
    andi    $t0, TAG_TYPE
    bnez    $t0, set_slot
     move   $t3, $v0
    b       set_empty_kept
     nop

op_seti:
    load    $a0, TAG, A
    xori    TAG, TAG_TABLE
    bnez    TAG, step
     li     $t5, TAG_INTEGER
set_element:
    find_element set_any
    lbu     $t0, VALUE_TAG($t3)
    nop
    andi    $t0, TAG_TYPE
    bnez    $t0, set_slot
     nop
    b       set_empty
     nop

op_gettable:
    field_c $t0
    addu    $t0, BASE
    load    $a1, $t5, $t0
    load    $a0, TAG, B
    xori    TAG, TAG_TABLE
    bnez    TAG, step
     xori   $t0, $t5, TAG_INTEGER
    beqz    $t0, get_element
     xori   $t0, $t5, TAG_SHORT_STRING
    beqz    $t0, get_name
     li     $t9, LONGEST_CHAIN
/* By the key $a1 with the tag $t5. */
get_any:
    sw      $a1, KEPT_KEY($sp)
    sb      $t5, KEPT_KEY + VALUE_TAG($sp)
    sw      $a0, KEPT_TABLE($sp)
    jal     luaH_get
     addiu  $a1, $sp, KEPT_KEY
    lw      $a0, KEPT_TABLE($sp)
    b       get_slot
     move   $t3, $v0

op_geti:
    load    $a0, TAG, B
    srl     $a1, WORD, 24
    xori    TAG, TAG_TABLE
    bnez    TAG, step
     li     $t5, TAG_INTEGER
get_element:
    find_element get_any
get_slot:
    lbu     TAG, VALUE_TAG($t3)
    fetch_result
    andi    $t0, TAG, TAG_TYPE
    bnez    $t0, store_fetched
     nop
    lw      $t0, TABLE_METATABLE($a0)
    nop
    beqz    $t0, store_fetched
     li     TAG, 0
    b       step
     nop

op_self:
    constant_or_register $t2
    load    $a1, $t5, $t2
    load    $a0, TAG, B
    xori    $t0, TAG, TAG_TABLE
    xori    $t5, TAG_SHORT_STRING
    or      $t0, $t5
    bnez    $t0, step
     li     $t9, LONGEST_CHAIN
    sw      $a0, VALUE_SIZE(A)      /* `step` would only do this again */
    b       get_name
     sb     TAG, VALUE_SIZE + VALUE_TAG(A)

get_unbound:
    field_c $t0
    addu    $t0, CONSTANTS
    lw      $a1, 0($t0)
    lw      $a0, %lo(shortcut + SHORTCUT_GLOBALS)($t5)
    lbu     $t0, STRING_FLAGS($a1)
    beqz    $a0, get_of_upvalue
     andi   $t0, FLAG_SHADOWED
    beqz    $t0, get_name
     li     $t9, LONGEST_CHAIN
    b       get_of_upvalue
     nop

/* The table lacks the name $a1. Its metatable is $t5, and $t9 more may be tried. */
get_inherited:
    lui     $t0, %hi(shortcut)
    beqz    $t5, get_nil
     addiu  $t9, -1
    beqz    $t9, step
     lw     $a2, %lo(shortcut + SHORTCUT_INDEX_NAME)($t0)
    nop
    find_name $t5, $a2, index_elsewhere, lw $a0, 0($t3)
    beqz    $t1, get_nil
     andi   TAG, 0xFF
    xori    TAG, TAG_TABLE
    beqz    TAG, get_name
     nop
    b       step
    next_node index_elsewhere
get_nil:
    b       store
     li     TAG, 0
