// A QEMU plugin that counts the instructions of a program for any CPU, and prints
// "instructions N" on stderr at exit. counter.c models cycles, but only on MIPS.
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

// The part of qemu-plugin.h that is needed; distributions do not package that header.
struct qemu_block;
size_t qemu_plugin_tb_n_insns(const struct qemu_block *);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t id, struct qemu_block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_block *, void (*)(unsigned cpu, void *), int flags, void *);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*)(uint64_t id, void *), void *);
__attribute__((weak)) void *qemu_plugin_scoreboard_new(size_t);

int qemu_plugin_version = 1;

// QEMU 9, which brought scoreboards, refuses version 1, and earlier ones refuse version 2.
__attribute__((constructor)) static void choose_version(void) {
    if (qemu_plugin_scoreboard_new) qemu_plugin_version = 2;
}

static atomic_ullong total;

static void execute(unsigned cpu, void *length) { total += (uintptr_t)length; }

static void translate(uint64_t id, struct qemu_block *block) {
    qemu_plugin_register_vcpu_tb_exec_cb(block, execute, 0, (void *)qemu_plugin_tb_n_insns(block));
}

static void finish(uint64_t id, void *context) { fprintf(stderr, "instructions %llu\n", (unsigned long long)total); }

int qemu_plugin_install(uint64_t id, const void *qemu, int count, char **options) {
    qemu_plugin_register_vcpu_tb_trans_cb(id, translate);
    qemu_plugin_register_atexit_cb(id, finish, NULL);
    return 0;
}
