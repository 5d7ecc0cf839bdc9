/* faces_draw for the console. faces.c says the same in C, and the tests hold the two to one picture.
 *
 * A load from main RAM takes eight cycles, but up to five instructions after it run meanwhile if
 * they load nothing and leave its register alone. So each such load stands before a run of
 * arithmetic or of stores, and all else comes from the scratchpad. */
#include "engine/render/faces_layout.h"

#define scratch $a0
#define packet $a1 /* without its top byte, which makes it a link too */
#define face $a2   /* the one after that being drawn */
#define next $a3   /* its vertex indices */
#define drawn $ra
/* Each corner's Projected, and later its shade or its veil; and its place on the screen. */
#define at0 $t0
#define at1 $t1
#define at2 $t2
#define at3 $t3
#define xy0 $t4
#define xy1 $t5
#define xy2 $t6
#define xy3 $t7

#define XY SCRATCH_VERTICES
#define DEPTH SCRATCH_VERTICES + 4
#define FLAGS SCRATCH_VERTICES + 6
#define VEIL SCRATCH_VERTICES + 7

#define END SCRATCH_SPARE
#define LIMIT SCRATCH_SPARE + 4
#define TABLE SCRATCH_SPARE + 8
#define HARD SCRATCH_SPARE + 12

/* In the caller's frame. */
#define SAVED_RETURN 0
#define SAVED_LIST 4
#define ARGUMENT_END 16
#define ARGUMENT_HARD 20

#define VXY1 $2
#define RGBC $6
#define IR0 $8
#define SXY0 $12
#define SXY1 $13
#define SXY2 $14
#define RGB2 $22
#define MAC0 $24
#define LZCS $30
#define LZCR $31
#define NCLIP .word 0x4B400006
#define DPCS .word 0x4A780010

#define QUAD 0x0800
#define GOURAUD 0x1000
#define TEXTURE_WINDOW 0xE200

    .set noreorder
    .set noat

/* An instruction that only quads need. */
.macro fourth instruction:vararg
    .if corners == 4
    \instruction
    .endif
.endm

.macro keep_most most, value
    slt $at, \most, \value
    beqz $at, 9f
    nop
    move \most, \value
9:
.endm

/* Widens the range from $v0 to $v1. */
.macro extend value
    slt $at, \value, $v0
    beqz $at, 8f
    slt $at, $v1, \value
    move $v0, \value
8:  beqz $at, 9f
    nop
    move $v1, \value
9:
.endm

/* Where the words of a packet lie, from the one before its command. */
.macro lay_out with_uv, smooth
    .set stride, 4 + 4 * \with_uv + 4 * \smooth
    .set length, 4 - 4 * \smooth + corners * stride
    .set kind, (corners - 3) * QUAD + \smooth * GOURAUD
.endm

/* Writes the ink's state. Leaves in $v0 the word before the command, and in $t8 the state's bytes. */
.macro open ink
    lw $at, \ink + INK_STATE(scratch)
    lw $t8, \ink + INK_STATE_BYTES(scratch)
    sw $at, 4(packet)
    addu $v0, packet, $t8
.endm

/* Writes the first colour, from at0, with the command. */
.macro command ink
    lw $at, \ink + INK_COMMAND(scratch)
    lui $v1, kind
    or $at, at0
    or $at, $v1
    sw $at, 4($v0)
.endm

/* Writes the corners' places and UVs. It takes $v1 and the places' registers. */
.macro geometry ink, with_uv
    .if \with_uv
    lw $v1, -8(face)
    .endif
    sw xy0, 8($v0)
    sw xy1, 8 + stride($v0)
    sw xy2, 8 + 2 * stride($v0)
    fourth sw xy3, 8 + 3 * stride($v0)
    .if \with_uv
    lw xy0, PEN_SCROLL(scratch)
    lw xy1, \ink + INK_PALETTE(scratch)
    lw xy2, \ink + INK_PAGE(scratch)
    lw xy3, -4(face)
    addu $v1, xy0
    andi $at, $v1, 0xFFFF
    or xy1, $at
    sw xy1, 12($v0)
    srl $v1, 16
    or xy2, $v1
    sw xy2, 12 + stride($v0)
    addu xy3, xy0
    sw xy3, 12 + 2 * stride($v0)
    fourth srl xy3, 16
    fourth sw xy3, 12 + 3 * stride($v0)
    .endif
.endm

/* Leaves the tag's length in $at and the packet's end in $v0. */
.macro close with_uv
    .if \with_uv
    lui $at, TEXTURE_WINDOW
    sw $at, 4 + length($v0)
    addu $v0, $t8
    .endif
    addiu $v0, 4 + length
    addiu $at, $t8, length / 2 * (2 - \with_uv)
    sll $at, 22 + \with_uv
.endm

/* Ends a packet that leads to $t9, and goes on to the next face. */
.macro finish with_uv, top, done
    close \with_uv
    addu $at, $t9
    lw $t8, END(scratch)
    sw $at, 0(packet)
    bne face, $t8, \top
    move packet, $v0
    b \done
    nop
.endm

/* The address of a corner's shade, from the indices in $v1. */
.macro shade result, corner
    .if \corner == 0
    sll \result, $v1, 2
    .else
    srl \result, $v1, 8 * \corner - 2
    .endif
    andi \result, 0x3FC
    addu \result, scratch
.endm

/* Starts to fade a corner's shade by its veil, which then takes the place of its Projected. */
.macro fade_shade vertex, corner
    lbu \vertex, VEIL(\vertex)
    shade $at, \corner
    lwc2 RGBC, SCRATCH_SHADES($at)
    sll \vertex, 5
    mtc2 \vertex, IR0
    nop
    nop
    DPCS
.endm

/* Starts to fade RGBC by all but a veil; $v1 holds the full one. */
.macro fade_overlay veil
    subu $at, $v1, \veil
    mtc2 $at, IR0
    nop
    nop
    DPCS
.endm

.macro smooth_overlay with_uv, top, done
    lay_out \with_uv, 1
    li $v1, 4096
    fade_overlay at0
    open PEN_OVERLAY
    mfc2 at0, RGB2
    fade_overlay at1
    swc2 RGB2, 4 + stride($v0)
    fade_overlay at2
    swc2 RGB2, 4 + 2 * stride($v0)
    .if corners == 4
    fade_overlay at3
    swc2 RGB2, 4 + 3 * stride($v0)
    .endif
    command PEN_OVERLAY
    geometry PEN_OVERLAY, \with_uv
    finish \with_uv, \top, \done
.endm

/* Draws from `face` up to END. */
.macro loop name, count, textured
    .set corners, \count
    .set step, 8 + 8 * \textured
\name:
    lw $t8, END(scratch)
    lw next, 0(face)
    beq face, $t8, .L\name\()_done
    nop
.L\name\()_top:
    sll at0, next, 3
    srl at1, next, 5
    srl at2, next, 13
    fourth srl at3, next, 21
    lw $v1, PEN_CAREFUL(scratch)
    lw next, step(face)
    andi at0, 0x7F8
    andi at1, 0x7F8
    andi at2, 0x7F8
    fourth andi at3, 0x7F8
    addu at0, scratch
    addu at1, scratch
    addu at2, scratch
    fourth addu at3, scratch
    beqz $v1, .L\name\()_measure
    addiu face, step

    lbu $v0, FLAGS(at0)
    lbu $v1, FLAGS(at1)
    lbu $t8, FLAGS(at2)
    fourth lbu $t9, FLAGS(at3)
    and $at, $v0, $v1
    and $at, $t8
    fourth and $at, $t9
    andi $at, 0x3F /* VERTEX_OUTSIDE */
    bnez $at, .L\name\()_skip
    or $v1, $v0
    or $v1, $t8
    fourth or $v1, $t9
    andi $at, $v1, 0x40 /* VERTEX_UNSAFE */
    bnez $at, .L\name\()_hard
    andi $v1, 0x80 /* VERTEX_CLOSE */

.L\name\()_measure:
    lw xy0, XY(at0)
    lw xy1, XY(at1)
    lw xy2, XY(at2)
    mtc2 xy0, SXY0
    mtc2 xy1, SXY1
    mtc2 xy2, SXY2
    lhu $v0, DEPTH(at0)
    lhu $t8, DEPTH(at1)
    NCLIP
    lhu $t9, DEPTH(at2)
    lw $at, PEN_GROUND(scratch)
    fourth lw xy3, XY(at3)
    .if corners == 3
    nop
    .endif
    bnez $at, .L\name\()_ground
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
    ori $v0, 1

    /* The bucket, into $v0. */
    mtc2 $v0, LZCS
    lw $t9, LIMIT(scratch)
    lw $v1, 4 - step(face)
    sltu $at, $t9, packet
    bnez $at, .L\name\()_full
    sra $at, $v0, 31
    mfc2 $t8, LZCR
    addiu drawn, corners - 2
    sllv $v0, $v0, $t8
    lw $t9, PEN_BUCKET_BIAS(scratch)
    sll $t8, 8
    srl $v0, 23
    subu $v0, $t8
    lw $t8, PEN_LAST_BUCKET(scratch)
    addu $v0, $t9
    or $v0, $at
    sltu $at, $v0, $t8
    lw $t9, TABLE(scratch)
    beqz $at, .L\name\()_clamp
    sll $at, $v0, 2
.L\name\()_bucket:
    lw $t8, PEN_VEILED(scratch)
    addu $v0, $t9, $at
    lw $t9, 4($v0)
    bnez $t8, .L\name\()_veiled
    sw packet, 4($v0)

.L\name\()_clear:
    shade at0, 0
    srl at1, $v1, 8
    xor at1, $v1
    sll at1, 8
    open PEN_INK
    beqz at1, .L\name\()_flat
    lw at0, SCRATCH_SHADES(at0)
    lay_out \textured, 1
    shade at1, 1
    shade at2, 2
    .if corners == 4
    shade at3, 3
    .endif
    lw at1, SCRATCH_SHADES(at1)
    lw at2, SCRATCH_SHADES(at2)
    fourth lw at3, SCRATCH_SHADES(at3)
    command PEN_INK
    sw at1, 4 + stride($v0)
    sw at2, 4 + 2 * stride($v0)
    fourth sw at3, 4 + 3 * stride($v0)
    geometry PEN_INK, \textured
    finish \textured, .L\name\()_top, .L\name\()_done

.L\name\()_flat:
    lay_out \textured, 0
    command PEN_INK
    geometry PEN_INK, \textured
    finish \textured, .L\name\()_top, .L\name\()_done

.L\name\()_ground:
    beqz $at, 1f
    nop
    move $v0, $t8
1:  fourth lhu $t8, DEPTH(at3)
    keep_most $v0, $t9
    .if corners == 4
    keep_most $v0, $t8
    .endif
    b .L\name\()_keyed
    sll $v0, 2

.L\name\()_away:
    beqz $t9, .L\name\()_front
    .if corners == 4
    mtc2 xy3, SXY0
    nop
    nop
    NCLIP
    mfc2 $t8, MAC0
    nop
    beqz $t8, .L\name\()_skip
    xor $t8, $t9
    bltz $t8, .L\name\()_front
    .endif
.L\name\()_skip:
    lw $t8, END(scratch)
    nop
    bne face, $t8, .L\name\()_top
    nop
    b .L\name\()_done
    nop

.L\name\()_close:
    .if corners == 3
    move xy3, xy2
    move at3, at2
    .endif
    mtc2 drawn, VXY1
    jal may_warp
    move $v0, xy0
    mfc2 drawn, VXY1
    beqz $at, .L\name\()_measure
    move $v1, $zero
.L\name\()_hard:
    lw $t8, HARD(scratch)
    addiu $at, face, -step
    sw $at, 0($t8)
    addiu $t8, 4
    b .L\name\()_skip
    sw $t8, HARD(scratch)

.L\name\()_full:
    lw $t8, SAVED_LIST($sp)
    nop
    lw $at, LIST_DROPPED($t8)
    nop
    addiu $at, corners - 2
    b .L\name\()_skip
    sw $at, LIST_DROPPED($t8)

.L\name\()_clamp:
    bltz $v0, .L\name\()_bucket
    move $at, $zero
    addiu $at, $t8, -1
    b .L\name\()_bucket
    sll $at, 2

.L\name\()_veiled:
    lbu $v0, VEIL(at0)
    lbu $t8, VEIL(at1)
    lbu $at, VEIL(at2)
    or $v0, $t8
    fourth lbu $t8, VEIL(at3)
    or $v0, $at
    fourth or $v0, $t8
    beqz $v0, .L\name\()_clear
    lay_out \textured, 1
    lui $t8, kind
    mtc2 xy0, SXY0 /* the GTE keeps the places for the overlay */
    fourth mtc2 xy3, VXY1
    fade_shade at0, 0
    lw $v0, PEN_INK + INK_COMMAND(scratch)
    mfc2 $at, RGB2
    or $v0, $t8
    lw $t8, PEN_INK + INK_STATE_BYTES(scratch)
    or $at, $v0
    addu $v0, packet, $t8
    lw $t8, PEN_INK + INK_STATE(scratch)
    nop
    sw $t8, 4(packet)
    sw $at, 4($v0)
    fade_shade at1, 1
    subu $t8, $v0, packet
    swc2 RGB2, 4 + stride($v0)
    fade_shade at2, 2
    swc2 RGB2, 4 + 2 * stride($v0)
    .if corners == 4
    fade_shade at3, 3
    swc2 RGB2, 4 + 3 * stride($v0)
    .endif
    geometry PEN_INK, \textured
    .if \textured
    lw $v1, PEN_OVERLAY + INK_COMMAND(scratch)
    nop
    bnez $v1, .L\name\()_overlay
    nop
    .endif
    finish \textured, .L\name\()_top, .L\name\()_done

    .if \textured
    /* The overlay follows in memory and in the list. */
.L\name\()_overlay:
    mfc2 xy0, SXY0
    mfc2 xy1, SXY1
    mfc2 xy2, SXY2
    fourth mfc2 xy3, VXY1
    close 1
    addu $at, $v0
    sw $at, 0(packet)
    move packet, $v0
    lwc2 RGBC, PEN_OVERLAY_COLOR(scratch)
    sll $v1, 5
    bltz $v1, .L\name\()_silhouette
    move $v0, at0
    move $v1, at0
    extend at1
    extend at2
    .if corners == 4
    extend at3
    .endif
    lw $t8, PEN_OVERLAY_EVEN(scratch)
    subu $at, $v1, $v0
    srl $at, 5
    sltu $at, $t8, $at
    bnez $at, .L\name\()_uneven
    addu $v0, $v1
    srl $v0, 6
    sll $v0, 5
    li $v1, 4096
    fade_overlay $v0
    lay_out 0, 0
    open PEN_OVERLAY
    mfc2 at0, RGB2
    command PEN_OVERLAY
    geometry PEN_OVERLAY, 0
    finish 0, .L\name\()_top, .L\name\()_done
.L\name\()_uneven:
    smooth_overlay 0, .L\name\()_top, .L\name\()_done
.L\name\()_silhouette:
    smooth_overlay 1, .L\name\()_top, .L\name\()_done
    .endif
.L\name\()_done:
.endm

.macro quads_and_triangles name, textured
    loop \name\()_quads, 4, \textured
    lw $t8, ARGUMENT_END($sp)
    nop
    sw $t8, END(scratch)
    loop \name\()_triangles, 3, \textured
    lw $t8, SAVED_LIST($sp)
    lw $t9, SAVED_RETURN($sp)
    lw $t0, LIST_DRAWN($t8)
    lui $at, 0x8000
    or packet, $at
    sw packet, LIST_NEXT($t8)
    lw $v0, HARD(scratch)
    addu $t0, drawn
    jr $t9
    sw $t0, LIST_DRAWN($t8)
.endm

    .section .text.faces_draw, "ax"

    
/* Of the four corners, with the first one's place in $v0 too. It answers in $at, and takes the
 * places' registers. */
may_warp:
    move $v1, xy0
    extend xy1
    extend xy2
    extend xy3
    sra $v0, 16
    sra $v1, 16
    subu $t9, $v1, $v0
    sll $v0, xy0, 16
    move $v1, $v0
    .irp place, xy1, xy2, xy3
    sll $t8, \place, 16
    extend $t8
    .endr
    subu $v1, $v0
    sra $v1, 16
    keep_most $t9, $v1
    lhu $v0, DEPTH(at0)
    lhu xy1, DEPTH(at1)
    lhu xy2, DEPTH(at2)
    lhu xy3, DEPTH(at3)
    move $v1, $v0
    extend xy1
    extend xy2
    extend xy3
    subu $v1, $v0
    addiu $v1, 1
    multu $t9, $v1
    sll $at, $v0, 1 /* times 4 * VIEW_WARP */
    addu $v0, $at
    sll $v0, 2
    mflo $t9
    jr $ra
    sltu $at, $v0, $t9

    .globl faces_draw
faces_draw:
    lui scratch, 0x1F80
    sw $ra, SAVED_RETURN($sp)
    sw $a1, SAVED_LIST($sp)
    sw $a3, END(scratch)
    lw $t0, LIST_TABLE($a1)
    lw $t1, LIST_END($a1)
    lw $t2, ARGUMENT_HARD($sp)
    lw packet, LIST_NEXT($a1)
    lui $at, 0x8000
    sw $t0, TABLE(scratch)
    addiu $t1, -FACES_MAX_BYTES
    xor $t1, $at
    sw $t1, LIMIT(scratch)
    sw $t2, HARD(scratch)
    lw $t0, PEN_INK + INK_COMMAND(scratch)
    xor packet, $at
    sll $t0, 5
    bgez $t0, plain_quads
    move drawn, $zero
    quads_and_triangles textured, 1
    quads_and_triangles plain, 0
    .size faces_draw, . - faces_draw
