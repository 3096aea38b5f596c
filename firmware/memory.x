/* The limits of 512 KiB of flash and 256 KiB of RAM are the linker's to enforce. The log has the flash's second
   MiB. The stack lies at the bottom of RAM, so that an overflow faults and does not run over the statics. */
MEMORY {
    BOOT2 : ORIGIN = 0x10000000, LENGTH = 0x100
    FLASH : ORIGIN = 0x10000100, LENGTH = 512K - 0x100
    STACK : ORIGIN = 0x20000000, LENGTH = 208K
    RAM   : ORIGIN = 0x20000000 + 208K, LENGTH = 48K
}

_stack_start = ORIGIN(STACK) + LENGTH(STACK);
_stack_end = ORIGIN(STACK);

SECTIONS {
    .boot2 ORIGIN(BOOT2) : { KEEP(*(.boot2)); } > BOOT2
} INSERT BEFORE .text;

/* The code between a lift and its hints. It is copied to RAM with the statics, where it never waits for the
   flash, and it leaves the 16 KiB cache to the rest. */
SECTIONS {
    .hot_code : ALIGN(4) {
        *(.text.TIMER_IRQ_0 .text.*rlyeh_board*Scanner*)
        *(.text.*compiler_builtins*mem*memc* .text.*compiler_builtins*mem*memset* .text.*compiler_builtins*u32_div_rem*)
        *(.text.*__aeabi_mem* .text.memc* .text.*__aeabi_lmul* .text.*__aeabi_uidiv*)
        *(.text.*rlyeh_rules*attacks* .text.*rlyeh_rules*reach* .text.*rlyeh_rules*visit_moves*)
        *(.text.*rlyeh_rules*with_pieces_moved* .text.*rlyeh_rules*play*remove*)
        *(.text.*rlyeh_rules?safety*)
        *(.text.*rlyeh_firmware?scan?react* .text.*rlyeh_board?reflex* .text.*paint_hand* .text.*paint_lifted*)
        *(.text.*rlyeh_protocol?light* .text.*rlyeh_protocol?palette* .text.*rlyeh_board?frame*)
        . = ALIGN(4);
    } > RAM AT > FLASH
} INSERT AFTER .data;
