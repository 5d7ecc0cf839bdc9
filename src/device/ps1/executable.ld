/* A PS-X EXE, and the map of main RAM:
 *
 *   80000080  exception vector
 *   80000100  the monitor's mailbox
 *   80002400  interrupt stack
 *   80003000  main stack
 *   80010000  code, data, and zeroed data that includes the game's memory
 *
 * The first 64 KB are the BIOS's until start-up, which is the last that we see of it. */
ENTRY(start)

interrupt_stack_top = 0x80003000;
main_stack_top = 0x80010000;

SECTIONS
{
    /* psx-spx: Playstation EXE and SYSTEM.CNF */
    .header 0x80010000 - 2048 : {
        LONG(0x582D5350) LONG(0x45584520) /* "PS-X EXE" */
        . = 0x10;
        LONG(start) LONG(0) LONG(0x80010000) LONG(image_end - 0x80010000)
        . = 0x30;
        LONG(0x801FFFF0)
        . = 2048;
    }
    .text : {
        /* What each Update runs lies together, so that no part evicts another from the cache. */
        *(.text.hot.script.interpreter)
        *(.text.__addsf3 .text.__subsf3 .text.__mulsf3)
        *(.text.hot.script)
        /* Each of these groups comes after enough cold code to miss the interpreter's core. */
        *(.text.loadFunction .text.main)
        *(.text.luaM_malloc_ .text.luaM_free_ .text.heap_resize .text.luaC_newobj .text.luaH_new)
        *(.text.sweeplist .text.freeobj .text.luaH_free .text.making_table .text.making_field)
        *(.text.str_pack .text.str_unpack)
        *(.text.quick_floor .text.quick_abs .text.quick_extreme .text.luaL_checknumber .text.__floatsisf)
        *(.text.iteration_advance)
        *(.text.hot .text.hot.*)
        *(SORT(.text.render.*)) /* see RENDER_PASS */
        *(.text .text.*)
    }
    .data : {
        *(.rodata .rodata.* .data .data.* .sdata .sdata.*)
        BYTE(0)
        . = ALIGN(2048);
        image_end = .;
    }
    .bss (NOLOAD) : {
        *(.sbss .sbss.* .bss .bss.* COMMON)
        . = ALIGN(16);
        bss_end = .;
    }
    ASSERT(bss_end <= 0x80200000, "The runtime and the game's memory do not fit in 2 MB")

    /DISCARD/ : { *(.MIPS.abiflags .reginfo .pdr .comment .note* .eh_frame .mdebug.*) }
}
