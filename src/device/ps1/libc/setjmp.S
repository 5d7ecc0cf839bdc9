/* setjmp and longjmp. The registers that a call preserves are all the state there is. */

.macro each_preserved instruction
    .set offset, 0
    .irp register, $ra, $sp, $s0, $s1, $s2, $s3, $s4, $s5, $s6, $s7, $fp
    \instruction \register, offset($a0)
    .set offset, offset + 4
    .endr
.endm

    .text
    .globl setjmp
    .type setjmp, @function
setjmp:
    each_preserved sw
    move $v0, $zero
    jr $ra

    .globl longjmp
    .type longjmp, @function
longjmp:
    each_preserved lw
    sltiu $v0, $a1, 1 /* a value of 0 arrives as 1 */
    addu $v0, $v0, $a1
    jr $ra
