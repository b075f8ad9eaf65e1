/* On MIPS, `strip` and -s leave this table, which only a debugger reads: 16 KB or more. */
SECTIONS { /DISCARD/ : { *(.pdr) } } INSERT AFTER .text;
