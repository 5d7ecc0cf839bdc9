/* From power-on to C, and from C into the program. */
    .set noreorder

#define COP0_STATUS $12
#define STATUS_ISOLATE_CACHE 0x00010000
#define IO_BASE 0xBF801000
#define CACHE_CONTROL 0xFFFE0130

.macro store value, offset
    li      $t0, \value
    sw      $t0, \offset($t1)
.endm

    .section .text.reset, "ax"
    .globl reset
reset:
    /* The width and timing of each bus, at their usual values (psx-spx: Memory Control). */
    li      $t1, IO_BASE
    store   0x0013243F, 0x10            /* this ROM */
    store   0x00000B88, 0x60            /* main RAM */
    store   0x1F000000, 0x00            /* where the two expansion regions are */
    store   0x1F802000, 0x04
    store   0x0013243F, 0x08            /* expansion 1 */
    store   0x00003022, 0x0C            /* expansion 3 */
    store   0x200931E1, 0x14            /* the SPU */
    store   0x00020943, 0x18            /* the drive */
    store   0x00070777, 0x1C            /* expansion 2 */
    store   0x00001325, 0x20            /* delays that they share */

    /* Invalidates the instruction cache, and turns it and the scratchpad on. No code here is
     * cached, so it is still empty when the program starts. */
    li      $t1, CACHE_CONTROL
    store   0x804, 0
    li      $t0, STATUS_ISOLATE_CACHE
    mtc0    $t0, COP0_STATUS
    li      $t0, 4096 - 16
1:  sw      $zero, 0($t0)
    bnez    $t0, 1b
    addiu   $t0, -16
    mtc0    $zero, COP0_STATUS
    nop
    store   0x1E988, 0

    la      $sp, stack_top - 16
    j       boot
    nop

    .globl boot_enter
boot_enter:
    move    $gp, $a1
    move    $sp, $a2
    jr      $a0
    move    $fp, $a2
