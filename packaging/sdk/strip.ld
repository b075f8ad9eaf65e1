/* `strip` and -s leave these. Only a debugger reads .pdr, on MIPS: 16 KB or more. The others name the compilers and the ABI. */
SECTIONS { /DISCARD/ : { *(.pdr .comment .mdebug.abi32) } } INSERT AFTER .text;
