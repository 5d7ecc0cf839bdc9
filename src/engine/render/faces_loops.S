/* The loops of faces.h for the console. faces.c says the same in C, and the tests hold the two to one
 * picture.
 *
 * A load from main RAM takes eight cycles, but up to five instructions after it run meanwhile if
 * they load nothing and leave its register alone. So each such load stands before a run of
 * arithmetic or of stores, and all else comes from registers or the scratchpad. */
#include "engine/render/faces_macros.inc"

    .set noreorder
    .set noat

/* Draws from `face` up to `end`. What every frame needs comes first, to share the instruction cache
 * with cluster.c; the rest goes into the second subsection. */
.macro loop name, count, textured
    .set corners, \count
    .set step, 8 + 8 * \textured
\name:
    beq face, end, .L\name\()_done
    lw $at, PEN_INK + INK_COMMAND(scratch)
    lw next, 0(face)
    lui smooth_command, (corners - 3) * QUAD + GOURAUD
    or smooth_command, $at
.L\name\()_top:
    sll at0, next, 2
    srl at1, next, 6
    srl at2, next, 14
    fourth srl at3, next, 22
    lw next, step(face)
    andi at0, 0x3FC
    andi at1, 0x3FC
    andi at2, 0x3FC
    fourth andi at3, 0x3FC
    addu at0, scratch
    addu at1, scratch
    addu at2, scratch
    fourth addu at3, scratch
    addiu face, step
    lw xy0, SCRATCH_PLACES(at0)
    lw xy1, SCRATCH_PLACES(at1)
    lw xy2, SCRATCH_PLACES(at2)
    subu $t8, screen, xy0
    or $at, $t8, xy0
    and $at, signs
    bnez $at, .L\name\()_edge
    .if corners == 4
    lw xy3, SCRATCH_PLACES(at3)
    .else
    nop
    .endif
.L\name\()_on_screen:
    mtc2 xy0, SXY0
    mtc2 xy1, SXY1
    mtc2 xy2, SXY2
    lhu $v0, DEPTH(at0)
    lw $t9, PEN_EASY_SPAN(scratch)
    NCLIP
    subu $at, $v0, easy
    sltu $at, $at, $t9
    lhu $t8, DEPTH(at1)
    beqz $at, .L\name\()_careful
    lhu $t9, DEPTH(at2)
    move $v1, $zero /* whether it may warp */
.L\name\()_key:
    bnez ground, .L\name\()_ground
    sltu $at, $v0, $t8
    addu $v0, $t8
    fourth lhu $t8, DEPTH(at3)
    addu $v0, $t9
    .if corners == 4
    addu $v0, $t8
    .else
    srl $at, $v0, 2
    addu $v0, $at
    srl $at, $v0, 4
    addu $v0, $at
    srl $at, $v0, 8
    addu $v0, $at
    .endif
.L\name\()_keyed:
    lw $t9, PEN_FRONT(scratch)
    mfc2 $t8, MAC0
    lw $at, PEN_KEY_BIAS(scratch)
    xor $t8, $t9
    bltz $t8, .L\name\()_away
    subu $v0, $at
.L\name\()_front:
    bnez $v1, .L\name\()_close
    mtc2 $v0, LZCS
.L\name\()_calm:
    lw $at, LIMIT(scratch)
    lw $t9, PEN_BUCKET_BIAS(scratch)
    sltu $at, $at, packet
    bnez $at, .L\name\()_full
    mfc2 $t8, LZCR
    blez $v0, .L\name\()_nearest
    sllv $v0, $v0, $t8
    sll $t8, 8
    srl $v0, 23
    subu $v0, $t8
    lw $t8, PEN_LAST_BUCKET(scratch)
    addu $v0, $t9
    lw $t9, TABLE(scratch)
    sltu $at, $v0, $t8
    beqz $at, .L\name\()_clamp
    sll bucket, $v0, 2
.L\name\()_bucket:
    bnez shading, .L\name\()_indexed
    addu bucket, $t9
    lw at0, SCRATCH_SHADES(at0)
.L\name\()_later_shades:
    lw at1, SCRATCH_SHADES(at1)
    lw at2, SCRATCH_SHADES(at2)
    fourth lw at3, SCRATCH_SHADES(at3)
.L\name\()_smooth:
    lay_out \textured, 1
    addu $v0, packet, state_bytes
    sw at1, 4 + stride($v0)
    sw at2, 4 + 2 * stride($v0)
    fourth sw at3, 4 + 3 * stride($v0)
    write PEN_INK, state_bytes, at0, smooth_command
    bne face, end, .L\name\()_top
    addiu drawn, corners - 2
    b .L\name\()_done
    nop

.L\name\()_indexed:
    bltz shading, .L\name\()_veiled
    lw $fp, 4 - step(face)
    nop
.L\name\()_clear:
    shade at0, 0
    compare_shades
    beqz $t8, .L\name\()_flat
    lw at0, SCRATCH_SHADES(at0)
    shade at1, 1
    .if corners == 4
    shade at3, 3
    .endif
    srl at2, $fp, 14
    andi at2, 0x3FC
    b .L\name\()_later_shades
    addu at2, scratch

.L\name\()_flat:
    lay_out \textured, 0
    addu $v0, packet, state_bytes
    write PEN_INK, state_bytes, at0
    bne face, end, .L\name\()_top
    addiu drawn, corners - 2
    b .L\name\()_done
    nop

.L\name\()_ground:
    beqz $at, 1f
    sltu $at, $v0, $t9
    move $v0, $t8
    sltu $at, $v0, $t9
    .if corners == 4
1:  lhu $t8, DEPTH(at3)
    beqz $at, 2f
    sltu $at, $v0, $t8
    move $v0, $t9
    sltu $at, $v0, $t8
2:  beqz $at, .L\name\()_keyed
    sll $v0, 2
    b .L\name\()_keyed
    sll $v0, $t8, 2
    .else
1:  beqz $at, .L\name\()_keyed
    sll $v0, 2
    b .L\name\()_keyed
    sll $v0, $t9, 2
    .endif

.L\name\()_edge:
    subu $t9, screen, xy1
    and $t8, $t9
    subu $t9, screen, xy2
    and $t8, $t9
    fourth subu $t9, screen, xy3
    fourth and $t8, $t9
    and $at, xy0, xy1
    and $at, xy2
    fourth and $at, xy3
    or $at, $t8
    and $at, signs
    beqz $at, .L\name\()_on_screen
    nop
.L\name\()_skip:
    go_on \name

.L\name\()_away:
    beqz $t9, .L\name\()_front
    .if corners == 4
    mtc2 xy3, SXY0
    nop
    nop
    NCLIP
    mfc2 $t8, MAC0
    nop
    beqz $t8, 1f
    xor $t8, $t9
    bltz $t8, .L\name\()_front
    move xy0, xy1
    .else
    nop
    .endif
1:  go_on \name

.L\name\()_careful:
    depth_range
    lw $t8, PEN_NEAR(scratch)
    lw $t9, PEN_FAR(scratch)
    slt $at, $v1, $t8
    bnez $at, .L\name\()_skip
    slt $at, $t9, $v0
    bnez $at, .L\name\()_skip
    xori $at, $v1, 0xFFFF
    lw $t8, PEN_CALM(scratch)
    beqz $at, .L\name\()_hard
    subu bucket, $v1, $v0 /* these two are for may_warp */
    move $fp, $v0
    slt $v1, $v0, $t8
    beqz $v1, 1f
    lw $t9, PEN_UNSAFE(scratch)
    lw $t8, PEN_GUARD_LOW(scratch)
    subu $at, $v0, $t9
    bltz $at, .L\name\()_hard
    lw $t9, PEN_GUARD_HIGH(scratch)
    move $at, $zero
    guard xy0
    guard xy1
    guard xy2
    .if corners == 4
    guard xy3
    .endif
    sll $v0, $at, 16
    or $at, $v0
    bltz $at, .L\name\()_hard
1:  lhu $v0, DEPTH(at0)
    lhu $t8, DEPTH(at1)
    b .L\name\()_key
    lhu $t9, DEPTH(at2)
.L\name\()_hard:
    lw $t8, HARD(scratch)
    addiu $at, face, -step
    sw $at, 0($t8)
    addiu $t8, 4
    b .L\name\()_skip
    sw $t8, HARD(scratch)

.L\name\()_veiled:
    .set folds, corners == 4 && \textured
    .if folds
    mtc2 xy3, SXY0
    .endif
    lhu $v0, DEPTH(at0)
    lhu $t8, DEPTH(at1)
    lhu $t9, DEPTH(at2)
    .if folds
    NCLIP
    .endif
    depth_range
    .if folds
    mfc2 $t8, MAC0
    lw $t9, PEN_FRONT(scratch)
    nop
    beqz $t9, 1f
    xor $t8, $t9
    bltz $t8, 1f
    nop
    move xy3, xy2
1:
    .endif
    lw $t8, PEN_VEIL_START(scratch)
    lw $t9, PEN_VEIL_EVEN(scratch)
    slt $at, $t8, $v1
    beqz $at, .L\name\()_clear
    subu $at, $v1, $v0
    slt $at, $t9, $at
    bnez $at, .L\name\()_uneven
    lw $t9, PEN_VEIL_RANGE(scratch)
    .if \textured
    lw $at, PEN_OVERLAY + INK_COMMAND(scratch)
    addu $v0, $v1
    sll $at, 5 /* GP0_TEXTURED */
    bltz $at, .L\name\()_uneven
    .else
    addu $v0, $v1
    .endif
    srl $v0, 1
    veil_of $v0
    .if \textured
    lw $t9, PEN_OVERLAY + INK_COMMAND(scratch)
    lwc2 RGBC, PEN_OVERLAY_COLOR(scratch)
    beqz $t9, 1f
    move at3, $v0
    li $at, FULL_VEIL
    subu $at, at3
    mtc2 $at, IR0
    lw at1, PEN_OVERLAY + INK_STATE_BYTES(scratch)
    lay_out 0, 0
    nop
    DPCS
    addu $v0, packet, at1
    mfc2 at0, RGB2
    write PEN_OVERLAY, at1, at0
    .else
    move at3, $v0
    .endif
1:  mtc2 at3, IR0
    shade at0, 0
    compare_shades
    bnez $t8, 2f
    lwc2 RGBC, SCRATCH_SHADES(at0)
    nop
    nop
    DPCS
    b .L\name\()_flat
    mfc2 at0, RGB2
2:  lwc2 RGB0, SCRATCH_SHADES(at0)
    shade at1, 1
    lwc2 RGB1, SCRATCH_SHADES(at1)
    shade at2, 2
    lwc2 RGB2, SCRATCH_SHADES(at2)
    .if corners == 4
    shade at3, 3
    .else
    nop
    nop
    .endif
    DPCT
    mfc2 at0, RGB0
    .if corners == 4
    lwc2 RGBC, SCRATCH_SHADES(at3)
    .endif
    mfc2 at1, RGB1
    .if corners == 4
    mfc2 at2, RGB2
    DPCS
    b .L\name\()_smooth
    mfc2 at3, RGB2
    .else
    b .L\name\()_smooth
    mfc2 at2, RGB2
    .endif

    .subsection 1
.L\name\()_uneven:
    lhu at0, DEPTH(at0)
    lhu at1, DEPTH(at1)
    lhu at2, DEPTH(at2)
    fourth lhu at3, DEPTH(at3)
    mtc2 drawn, VXY1 /* a register to spare */
    jal veils_of_corners
    nop
    mfc2 drawn, VXY1
    .if \textured
    lw $t9, PEN_OVERLAY + INK_COMMAND(scratch)
    lw $fp, PEN_OVERLAY + INK_STATE_BYTES(scratch)
    beqz $t9, 2f
    sll $t9, 5
    lwc2 RGBC, PEN_OVERLAY_COLOR(scratch)
    addu $v0, packet, $fp
    bltz $t9, 1f
    li $v1, FULL_VEIL
    smooth_overlay 0
    b 2f
    nop
1:  smooth_overlay 1
2:  lw $fp, 4 - step(face)
    nop
    .endif
    fade_shade at0, 0
    fade_shade at1, 1
    fade_shade at2, 2
    .if corners == 4
    fade_shade at3, 3
    .endif
    b .L\name\()_smooth
    nop

.L\name\()_close:
    .if corners == 3
    move xy3, xy2
    .endif
    mtc2 drawn, VXY1
    jal may_warp
    move $v0, xy0
    mfc2 drawn, VXY1
    beqz $at, .L\name\()_calm
    mfc2 $v0, LZCS
    b .L\name\()_hard
    nop

.L\name\()_full:
    lw $t8, LIST(scratch)
    nop
    lw $at, LIST_DROPPED($t8)
    nop
    addiu $at, corners - 2
    b .L\name\()_skip
    sw $at, LIST_DROPPED($t8)

.L\name\()_clamp:
    addiu $t8, -1
    bgez $v0, .L\name\()_bucket
    sll bucket, $t8, 2
.L\name\()_nearest:
    lw $t9, TABLE(scratch)
    b .L\name\()_bucket
    move bucket, $zero
    .subsection 0
.L\name\()_done:
.endm

.macro load_three
    lw $t0, 0($a1)
    lw $t1, 4($a1)
    lw $t2, 8($a1)
    lw $t3, 12($a1)
    lw $t4, 16($a1)
    lw $t5, 20($a1)
.endm

.macro set_three
    mtc2 $t0, VXY0
    mtc2 $t1, VZ0
    mtc2 $t2, VXY1
    mtc2 $t3, VZ1
    mtc2 $t4, VXY2
    mtc2 $t5, VZ2
.endm

    .section .text.render.b5, "ax"

/* These two take $a2 vectors from $a1, and put their results at $a3. They fetch the next three while
 * the GTE works. It projects faster than they load, so the last loads each cover some other work. */
    .globl faces_project
faces_project:
    load_three
    sll $a2, 2
    set_three
    addu $a2, $a3
    nop
1:  RTPT
    lw $t0, 24($a1)
    lw $t1, 28($a1)
    lw $t2, 32($a1)
    lw $t3, 36($a1)
    swc2 SXY0, 0($a3)
    swc2 SXY1, 4($a3)
    swc2 SXY2, 8($a3)
    swc2 SZ1, SCRATCH_DEPTHS - SCRATCH_PLACES($a3)
    swc2 SZ2, SCRATCH_DEPTHS - SCRATCH_PLACES + 4($a3)
    swc2 SZ3, SCRATCH_DEPTHS - SCRATCH_PLACES + 8($a3)
    lw $t4, 40($a1)
    lw $t5, 44($a1)
    addiu $a3, 12
    sltu $at, $a3, $a2
    set_three
    bnez $at, 1b
    addiu $a1, 24
    jr $ra
    nop

    .globl faces_light
faces_light:
    load_three
    sll $a2, 2
    addu $a2, $a3
1:  set_three
    addiu $a1, 24
    addiu $a3, 12
    NCCT
    load_three
    sltu $at, $a3, $a2
    swc2 RGB0, -12($a3)
    swc2 RGB1, -8($a3)
    bnez $at, 1b
    swc2 RGB2, -4($a3)
    jr $ra
    nop

    .globl faces_draw
faces_draw:
    addiu $sp, -48
    .set saved, 0
    .irp register, $s0, $s1, $s2, $s3, $s4, $s5, $s6, $s7, $gp, $fp, $ra
    sw \register, saved($sp)
    .set saved, saved + 4
    .endr
    lui scratch, 0x1F80
    sw $a1, LIST(scratch)
    lw $t0, LIST_TABLE($a1)
    lw $t3, LIST_END($a1)
    lw $t1, 48 + 16($sp)
    lw $t2, 48 + 20($sp)
    lw packet, LIST_NEXT($a1)
    move end, $a3
    sw $t0, TABLE(scratch)
    sw $t1, LAST(scratch)
    sw $t2, HARD(scratch)
    lui $at, 0x8000
    addiu $t3, -FACES_MAX_BYTES
    xor $t3, $at
    sw $t3, LIMIT(scratch)
    xor packet, $at
    lw $t0, PEN_INK + INK_COMMAND(scratch)
    lw screen, PEN_SCREEN(scratch)
    lw signs, PEN_SIGNS(scratch)
    lw easy, PEN_EASY(scratch)
    lw ground, PEN_GROUND(scratch)
    lw shading, PEN_SHADING(scratch)
    lw state_bytes, PEN_INK + INK_STATE_BYTES(scratch)
    sll $t0, 5
    bgez $t0, plain_quads
    move drawn, $zero
    b textured_quads
    nop

.Lfinished:
    lw $t8, LIST(scratch)
    move $t9, drawn
    lw $v0, HARD(scratch)
    lw $t0, LIST_DRAWN($t8)
    .set saved, 0
    .irp register, $s0, $s1, $s2, $s3, $s4, $s5, $s6, $s7, $gp, $fp, $ra
    lw \register, saved($sp)
    .set saved, saved + 4
    .endr
    lui $at, 0x8000
    or packet, $at
    sw packet, LIST_NEXT($t8)
    addu $t0, $t9
    sw $t0, LIST_DRAWN($t8)
    jr $ra
    addiu $sp, 48

.macro quads_and_triangles name, textured
    loop \name\()_quads, 4, \textured
    lw end, LAST(scratch)
    nop
    beq face, end, .Lfinished
    nop
    loop \name\()_triangles, 3, \textured
    b .Lfinished
    nop
.endm
    quads_and_triangles textured, 1
    quads_and_triangles plain, 0

/* From the depths in at0 to at3. */
veils_of_corners:
    .irp corner, at0, at1, at2, at3
    veil_of \corner
    .endr
    jr $ra
    nop

/* Answers in $at. It takes the first place in $v0 too, the least depth in $fp, and the span of the
 * depths in `bucket`. */
may_warp:
    move $v1, xy0
    extend xy1
    extend xy2
    extend xy3
    sra $v0, 16
    sra $v1, 16
    subu $t9, $v1, $v0
    lw $t8, PEN_WARP(scratch)
    sll $v0, xy0, 16
    multu $t8, $fp
    move $v1, $v0
    .irp place, xy1, xy2, xy3
    sll $t8, \place, 16
    extend $t8
    .endr
    mflo $t8
    subu $v1, $v0
    sra $v1, 16
    slt $at, $t9, $v1
    beqz $at, 1f
    addiu bucket, 1
    move $t9, $v1
1:  multu $t9, bucket
    mflo $t9
    jr $ra
    sltu $at, $t8, $t9
