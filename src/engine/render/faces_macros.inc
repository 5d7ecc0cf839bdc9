/* The registers of faces_loops.S, and the steps that its loops are made of. */
#include "engine/render/faces_layout.h"

#define scratch $a0
#define packet $a1 /* without its top byte, which makes it a link too */
#define face $a2   /* the one after that being drawn */
#define next $a3   /* its vertex indices */
#define screen $s0
#define signs $s1
#define end $s2
#define easy $s3
#define shading $s4
#define ground $s5
#define state_bytes $s6
#define bucket $s7
#define smooth_command $gp
#define drawn $ra
/* For each corner: the scratchpad plus four times its vertex, and later its colour; its place. */
#define at0 $t0
#define at1 $t1
#define at2 $t2
#define at3 $t3
#define xy0 $t4
#define xy1 $t5
#define xy2 $t6
#define xy3 $t7

#define DEPTH SCRATCH_DEPTHS

#define TABLE SCRATCH_SPARE
#define HARD SCRATCH_SPARE + 4
#define LIST SCRATCH_SPARE + 8
#define LAST SCRATCH_SPARE + 12
#define LIMIT SCRATCH_SPARE + 16

#define VXY0 $0
#define VZ0 $1
#define VXY1 $2
#define VZ1 $3
#define VXY2 $4
#define VZ2 $5
#define RGBC $6
#define IR0 $8
#define SXY0 $12
#define SXY1 $13
#define SXY2 $14
#define SZ1 $17
#define SZ2 $18
#define SZ3 $19
#define RGB0 $20
#define RGB1 $21
#define RGB2 $22
#define MAC0 $24
#define LZCS $30
#define LZCR $31
#define RTPT .word 0x4A280030
#define NCCT .word 0x4B18043F
#define NCLIP .word 0x4B400006
#define DPCS .word 0x4A780010
#define DPCT .word 0x4AF8002A

#define QUAD 0x0800
#define GOURAUD 0x1000
#define TEXTURE_WINDOW 0xE200
#define FULL_VEIL 4096 /* as IR0 takes it */

/* An instruction that only quads need. */
.macro fourth instruction:vararg
    .if corners == 4
    \instruction
    .endif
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
    .set uv, \with_uv
    .set stride, 4 + 4 * uv + 4 * \smooth
    .set length, 4 - 4 * \smooth + corners * stride
    .set kind, (corners - 3) * QUAD + \smooth * GOURAUD
.endm

/* Writes all of a packet but its later colours, and puts it at the head of the bucket. $v0 is the
 * word before its command, `bytes` those of its state, and `color` its first.
 * `command` may name a register that has the whole command. */
.macro write ink, bytes, color, command
    .ifb \command
    lw $at, \ink + INK_COMMAND(scratch)
    .endif
    lw $t8, \ink + INK_STATE(scratch)
    lw $t9, 4(bucket)
    sw packet, 4(bucket)
    sw $t8, 4(packet)
    .ifb \command
    or $at, \color
    lui $t8, kind
    or $at, $t8
    .else
    or $at, \command, \color
    .endif
    sw $at, 4($v0)
    addiu $at, \bytes, length / 2 * (2 - uv)
    sll $at, 22 + uv
    addu $at, $t9
    .if uv
    lw $v1, -8(face)
    .endif
    sw $at, 0(packet)
    sw xy0, 8($v0)
    sw xy1, 8 + stride($v0)
    sw xy2, 8 + 2 * stride($v0)
    fourth sw xy3, 8 + 3 * stride($v0)
    addiu packet, $v0, 4 + length
    .if uv
    lui $at, TEXTURE_WINDOW
    sw $at, 0(packet)
    addu packet, \bytes
    lw $t9, PEN_SCROLL(scratch)
    lw $t8, \ink + INK_PALETTE(scratch)
    addu $v1, $t9
    andi $at, $v1, 0xFFFF
    or $at, $t8
    lw $t8, \ink + INK_PAGE(scratch)
    sw $at, 12($v0)
    lw $at, -4(face)
    srl $v1, 16
    or $v1, $t8
    sw $v1, 12 + stride($v0)
    addu $at, $t9
    sw $at, 12 + 2 * stride($v0)
    fourth srl $at, 16
    fourth sw $at, 12 + 3 * stride($v0)
    .endif
.endm

/* The address of a corner's shade, from the indices in $fp. */
.macro shade result, corner
    .if \corner == 0
    sll \result, $fp, 2
    .else
    srl \result, $fp, 8 * \corner - 2
    .endif
    andi \result, 0x3FC
    addu \result, scratch
.endm

/* Leaves $t8 zero if the shades in $fp are all the same. */
.macro compare_shades
    srl $t8, $fp, 8
    xor $t8, $fp
    sll $t8, 8
.endm

/* From the first three depths in $v0, $t8 and $t9, to the least in $v0 and the most in $v1. */
.macro depth_range
    move $v1, $v0
    extend $t8
    fourth lhu $t8, DEPTH(at3)
    extend $t9
    .if corners == 4
    extend $t8
    .endif
.endm

/* From a depth to its veil, as IR0 takes it. $t8 holds where the veil starts, and $t9 its range. */
.macro veil_of depth
    subu \depth, $t8
    bgez \depth, 8f
    slt $at, $t9, \depth
    move \depth, $zero
8:  beqz $at, 9f
    lw $at, PEN_VEIL_SLOPE(scratch)
    move \depth, $t9
9:  lw $v1, PEN_VEIL_LEAST(scratch)
    multu \depth, $at
    mflo \depth
    srl \depth, 23 /* VEIL_SLOPE_SHIFT */
    addu \depth, $v1
    sll \depth, 5
.endm

/* Fades a corner's shade by its own veil, whose register then takes it. */
.macro fade_shade veil, corner
    shade $at, \corner
    lwc2 RGBC, SCRATCH_SHADES($at)
    mtc2 \veil, IR0
    nop
    nop
    DPCS
    mfc2 \veil, RGB2
.endm

/* Starts to fade RGBC by all but a veil; $v1 holds the full one. */
.macro fade_overlay veil
    subu $at, $v1, \veil
    mtc2 $at, IR0
    nop
    nop
    DPCS
.endm

/* $fp has the bytes of the overlay's state, and $v0 is as for `write`. */
.macro smooth_overlay with_uv
    lay_out \with_uv, 1
    fade_overlay at1
    swc2 RGB2, 4 + stride($v0)
    fade_overlay at2
    swc2 RGB2, 4 + 2 * stride($v0)
    .if corners == 4
    fade_overlay at3
    swc2 RGB2, 4 + 3 * stride($v0)
    .endif
    fade_overlay at0
    mfc2 $v1, RGB2
    write PEN_OVERLAY, $fp, $v1
.endm

/* Leaves a sign in $at if a place is outside the rectangle from $t8 to $t9. */
.macro guard place
    subu $v0, \place, $t8
    or $at, $v0
    subu $v0, $t9, \place
    or $at, $v0
.endm

.macro go_on name
    bne face, end, .L\name\()_top
    nop
    b .L\name\()_done
    nop
.endm
