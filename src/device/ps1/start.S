/* The entry point, and what C cannot say: the cache flush and the exception entry. */
    .set noreorder
    .set noat

#define COP0_BREAKPOINTS $7
#define COP0_BAD_ADDRESS $8
#define COP0_STATUS $12
#define COP0_CAUSE $13
#define COP0_EPC $14
#define STATUS_ISOLATE_CACHE 0x00010000
#define STATUS_GTE 0x40000000

    .section .text.start, "ax"
    .globl start
start:
    li      $t0, STATUS_GTE             /* interrupts off, vectors in RAM */
    mtc0    $t0, COP0_STATUS
    mtc0    $zero, COP0_BREAKPOINTS     /* which a cheat cartridge or a loader may have set */
    la      $t0, image_end
    la      $t1, bss_end
    b       2f
    nop
1:  sw      $zero, 0($t0)
    sw      $zero, 4($t0)
    sw      $zero, 8($t0)
    sw      $zero, 12($t0)
    addiu   $t0, 16
2:  bne     $t0, $t1, 1b
    nop
    /* The BIOS draws its logo with the GTE. Play Mode's starts as zeros, and so must this one. */
    .irp register, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30
    ctc2    $zero, $\register
    .endr
    la      $sp, main_stack_top - 16    /* a callee may store four arguments above sp */
    jal     main
    nop
3:  b       3b
    nop

/* With the cache isolated and its tags exposed, a store invalidates a line. That must run from
 * uncached memory (psx-spx: i-Cache, Cache Control). */
    .section .text.system_flush_cache, "ax"
    .globl system_flush_cache
system_flush_cache:
    la      $t0, 1f + 0x20000000
    jr      $t0
    nop
1:  mfc0    $t3, COP0_STATUS
    li      $t2, 0xFFFE0130
    li      $t0, 0x804
    sw      $t0, 0($t2)
    li      $t0, STATUS_ISOLATE_CACHE
    mtc0    $t0, COP0_STATUS
    nop
    li      $t0, 4096 - 16
2:  sw      $zero, 0($t0)
    bnez    $t0, 2b
    addiu   $t0, -16
    mtc0    $zero, COP0_STATUS
    nop
    li      $t0, 0x1E988
    sw      $t0, 0($t2)
    mtc0    $t3, COP0_STATUS
    jr      $ra
    nop

/* Applies `operation` to the registers that a C function may change. */
.macro scratch_registers operation
    .set slot, 16
    .irp register, $1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $24, $25, $31
    \operation \register, slot($sp)
    .set slot, slot + 4
    .endr
.endm
#define SAVED_HI 88
#define SAVED_LO 92
#define SAVED_SP 96
#define FRAME_SIZE 104

    .section .text.interrupt_entry, "ax"
    .globl interrupt_entry
interrupt_entry:
    move    $k0, $sp
    la      $sp, interrupt_stack_top - FRAME_SIZE
    sw      $k0, SAVED_SP($sp)
    scratch_registers sw
    mfhi    $t0
    mflo    $t1
    sw      $t0, SAVED_HI($sp)
    sw      $t1, SAVED_LO($sp)
    mfc0    $a0, COP0_CAUSE
    mfc0    $a1, COP0_EPC
    mfc0    $a2, COP0_BAD_ADDRESS
    jal     interrupt_dispatch
    nop
    lw      $t0, SAVED_HI($sp)
    lw      $t1, SAVED_LO($sp)
    move    $k0, $v0
    mthi    $t0
    mtlo    $t1
    scratch_registers lw
    lw      $sp, SAVED_SP($sp)
    jr      $k0
    rfe
