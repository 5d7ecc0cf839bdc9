/* The exception vector's first stop. It does what port_acknowledged does for a routine byte, in a
 * fraction of the time that a handler in C takes, and passes all else on to interrupt_entry. It
 * may use only k0 and k1. Without it, a flush takes 18% of the CPU instead of 5%. */
    .set noreorder
    .set noat

#define COP0_CAUSE $13
#define COP0_EPC $14
#define CAUSE_CODE 0x7C
#define GTE_OPCODE 0x25

#define IO_PAGE 0xBF80
#define SERIAL_DATA 0x1040
#define SERIAL_STATUS 0x1044
#define SERIAL_CONTROL 0x104A
#define INTERRUPT_STATUS 0x1070
#define DELAY_VALUE 0x1100

#define STATUS_ACKNOWLEDGED 0x202 /* an interrupt, and a byte received */
#define STATUS_LINE_HELD 0x80
#define CONTROL_CLEAR_INTERRUPT 0x10
#define INTERRUPT_DELAY 0x10
#define INTERRUPT_SERIAL 0x80

/* Offsets in Port, which port.c asserts. The position is first. */
#define PORT_REQUEST 4
#define PORT_REPLY 144

/* The line is held for about 100 cycles, less than it would take to come back later. */
#define LOOKS 12

    .section .text.port_pump, "ax"
    .globl port_pump
port_pump:
    lui     $k0, %hi(port_bus)
    lw      $k0, %lo(port_bus)($k0)
    lui     $k1, %hi(port_pump_end)
    lw      $k1, %lo(port_pump_end)($k1)
    nop
    sltu    $k0, $k0, $k1
    mfc0    $k1, COP0_CAUSE
    beqz    $k0, pass_on
    andi    $k1, CAUSE_CODE
    bnez    $k1, pass_on
    li      $k1, LOOKS
1:  lui     $k0, IO_PAGE
    lhu     $k0, SERIAL_STATUS($k0)
    addiu   $k1, -1
    andi    $k0, STATUS_ACKNOWLEDGED | STATUS_LINE_HELD
    xori    $k0, STATUS_ACKNOWLEDGED
    beqz    $k0, pump
    xori    $k0, STATUS_LINE_HELD
    bnez    $k0, pass_on
    nop
    bnez    $k1, 1b
    nop
pass_on:
    j       interrupt_entry
    nop

pump:
    lui     $k1, IO_PAGE
    li      $k0, ~INTERRUPT_SERIAL
    sw      $k0, INTERRUPT_STATUS($k1)
    lhu     $k0, SERIAL_CONTROL($k1)
    nop
    ori     $k0, CONTROL_CLEAR_INTERRUPT
    sh      $k0, SERIAL_CONTROL($k1)

    /* reply[position++] = the byte received; send request[position] */
    lui     $k1, %hi(port_bus)
    lw      $k0, %lo(port_bus)($k1)
    nop
    addiu   $k0, 1
    sw      $k0, %lo(port_bus)($k1)
    addiu   $k1, %lo(port_bus)
    addu    $k0, $k1
    lui     $k1, IO_PAGE
    lbu     $k1, SERIAL_DATA($k1)
    nop
    sb      $k1, PORT_REPLY - 1($k0)
    lbu     $k0, PORT_REQUEST($k0)
    lui     $k1, IO_PAGE
    sb      $k0, SERIAL_DATA($k1)

    /* The same delay starts again: from 1, as writing 0 interrupts in some emulators. */
    li      $k0, 1
    sh      $k0, DELAY_VALUE($k1)
    li      $k0, ~INTERRUPT_DELAY
    sw      $k0, INTERRUPT_STATUS($k1)

    /* An interrupted GTE command has already run (psx-spx: Interrupts vs GTE Commands). */
    mfc0    $k0, COP0_EPC
    nop
    lw      $k1, 0($k0)
    nop
    srl     $k1, 25
    xori    $k1, GTE_OPCODE
    sltiu   $k1, $k1, 1
    sll     $k1, 2
    addu    $k0, $k1
    jr      $k0
    rfe
