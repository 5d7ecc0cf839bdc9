/* The boot ROM runs in place and uncached. All its variables are on its stack, which lies below
 * the program that it loads. */
ENTRY(reset)

stack_top = 0x80010000;

SECTIONS
{
    .text 0xBFC00000 : {
        KEEP(*(.text.reset))
        *(.text .text.* .rodata .rodata.*)
    }
    .data : { *(.data .data.* .sdata .sdata.* .sbss .sbss.* .bss .bss.* COMMON) }
    ASSERT(SIZEOF(.data) == 0, "A ROM cannot hold variables")

    /DISCARD/ : { *(.MIPS.abiflags .reginfo .pdr .comment .note* .eh_frame .mdebug.*) }
}
