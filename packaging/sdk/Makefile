# Builds hello for @DEVICE@. `make CC=...` takes another compiler.
ZIG ?= $(if $(shell command -v zig),zig,python3 -m ziglang)
CC = @CC@
CFLAGS = -std=c99 -Wall -Wextra -Os
LDFLAGS = -s -Wl,-T,../lib/strip.ld

hello: hello.c ../include/pocketblit.h ../lib/libpocketblit.a
	$(CC) $(CFLAGS) -I../include hello.c ../lib/libpocketblit.a @SDL2@ @LINK@ $(LDFLAGS) -o $@

clean:
	rm -f hello

.PHONY: clean
