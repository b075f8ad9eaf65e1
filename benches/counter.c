// A QEMU plugin that models the cycles a static MIPS program takes on the RG99. Each thread has a
// core of its own, so that no figure depends on the host. docs/internals/cycle-model.md gives the rules.
//
// At exit it prints "cycles N instructions N stalls N memory N dcache_misses N" on stderr. Cycles
// are the sum of the next three. Tables give those five COUNTS in the same order. The options:
//   frames=FILE   "FRAME THREAD COUNTS" for each thread that ran in each frame. Frame 0 includes the
//                 program's start, thread 0 is the main one, and "end" follows the last frame.
//   profile=FILE  "frames N", then "SYMBOL COUNTS" summed over N frames, or over the run if N is 0.
//   warm_up=N     How many of the first frames the profile leaves out. The default is 1.
//   last=N        The last frame that the profile takes.
//   worst=1       Of those frames, it takes only the one in which the main thread spent the most.
//   model=FILE    The constants that `pocketblit bench --calibrate` measured.
//   clock=HERTZ   The program's clocks show modelled time, as on a CPU of that rate.
#include <elf.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// ---- The part of qemu-plugin.h that is needed; distributions do not package that header.

struct qemu_block;
struct qemu_instruction;
typedef void executed(unsigned cpu, void *context);
typedef void accessed(unsigned cpu, uint32_t kind, uint64_t address, void *context);
typedef void calling(uint64_t id, unsigned cpu, int64_t number, uint64_t, uint64_t, uint64_t, uint64_t,
                     uint64_t, uint64_t, uint64_t, uint64_t);
typedef void called(uint64_t id, unsigned cpu, int64_t number, int64_t result);
enum { NO_REGISTERS = 0, LOADS_AND_STORES = 3, LONGEST_BLOCK = 512 };
size_t qemu_plugin_tb_n_insns(const struct qemu_block *);
uint64_t qemu_plugin_tb_vaddr(const struct qemu_block *);
struct qemu_instruction *qemu_plugin_tb_get_insn(const struct qemu_block *, size_t index);
void *qemu_plugin_insn_haddr(const struct qemu_instruction *);
const char *qemu_plugin_path_to_binary(void);
uint64_t qemu_plugin_start_code(void);
void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, void (*)(uint64_t id, struct qemu_block *));
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_block *, executed *, int flags, void *context);
void qemu_plugin_register_vcpu_mem_cb(struct qemu_instruction *, accessed *, int flags, int kinds, void *context);
void qemu_plugin_register_vcpu_syscall_cb(uint64_t id, calling *);
void qemu_plugin_register_vcpu_syscall_ret_cb(uint64_t id, called *);
void qemu_plugin_register_atexit_cb(uint64_t id, void (*)(uint64_t id, void *context), void *context);
__attribute__((weak)) void *qemu_plugin_scoreboard_new(size_t);

int qemu_plugin_version = 1;

// QEMU 9, which brought scoreboards, refuses version 1, and earlier ones refuse version 2.
__attribute__((constructor)) static void choose_version(void) {
    if (qemu_plugin_scoreboard_new) qemu_plugin_version = 2;
}

static _Noreturn void fail(const char *subject, const char *cause) {
    fprintf(stderr, "%s: %s\n", subject, cause);
    _exit(1);
}

static void *zeroed(size_t bytes) {
    void *memory = calloc(1, bytes);
    if (!memory) fail("the cycle model", "out of memory");
    return memory;
}

// ---- The constants, in cycles

static int result_delay = 3, multiply_interval = 2, divide = 20, mispredict = 3, line_read = 72, line_write = 60,
           small_tlb_miss = 3, joint_tlb_miss = 40, display_word = 6, display_store = 18, display_load = 30;

#define NAMED(constant) {#constant, &constant}
static const struct { const char *name; int *value; } constants[] = {
    NAMED(result_delay),  NAMED(multiply_interval), NAMED(divide),         NAMED(mispredict),
    NAMED(line_read),     NAMED(line_write),        NAMED(small_tlb_miss), NAMED(joint_tlb_miss),
    NAMED(display_word),  NAMED(display_store),     NAMED(display_load),
};

// After the heading, each line is "NAME ASSUMED MEASURED". A constant that was not measured has "-".
static void calibrate(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) fail(path, "cannot open this calibration");
    char line[256], name[64], measured[64], place[4200], *end;
    bool headed = false;
    for (int number = 1; fscanf(file, "%255[^\r\n]", strcpy(line, "")) != EOF; number++) {
        int ending = getc(file);
        if (ending == '\r' && (ending = getc(file)) != '\n') ungetc(ending, file);
        const char *text = strncmp(line, "\xef\xbb\xbf", 3) ? line : line + 3;
        snprintf(place, sizeof place, "%s:%d", path, number);
        if (sscanf(text, "%63s", name) < 1 || *name == '#') continue;
        if (!headed) {
            int version;
            if (sscanf(text, " pocketblit-calibration %d", &version) < 1) fail(place, "this is not a calibration");
            if (version != 1) fail(place, "this calibration is of a later version than 1");
            headed = true;
            continue;
        }
        size_t index = 0;
        while (index < LENGTH(constants) && strcmp(constants[index].name, name)) index++;
        if (index == LENGTH(constants)) fail(place, "the model has no such constant");
        if (sscanf(text, "%*s %*s %63s", measured) < 1) fail(place, "expected a name, an assumed and a measured value");
        if (!strcmp(measured, "-")) continue;
        double cycles = strtod(measured, &end);
        if (*end || !(cycles >= 0 && cycles <= 1e6)) fail(place, "the measured value is not from 0 to 1000000");
        *constants[index].value = cycles + 0.5;
    }
    if (!headed) fail(path, "this is not a calibration");
    fclose(file);
}

// ---- The program: its functions and its prefetches

struct counts {
    uint64_t instructions, stalls, memory, misses;
};

struct function {
    uint32_t start;
    const char *name;
    struct counts in_frame, in_other_frames, in_profile;
};

static char *guest; // Where the program's address 0 lies in this process.
static struct function *functions;
static size_t function_count;

static int by_start(const void *left, const void *right) {
    const struct function *a = left, *b = right;
    return a->start != b->start ? (a->start > b->start) - (a->start < b->start) : strcmp(b->name, a->name);
}

static struct function *function_at(uint32_t address) {
    size_t low = 0, high = function_count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        if (functions[middle].start <= address) low = middle; else high = middle;
    }
    return &functions[low];
}

enum { OP_LBU = 0x24, OP_PREF = 0x33 };

// QEMU drops `pref` without telling its address, so each becomes a load into the zero register.
static void reveal_prefetches(uint32_t *word, size_t bytes) {
    uintptr_t page = (uintptr_t)word & -(uintptr_t)sysconf(_SC_PAGESIZE);
    if (mprotect((void *)page, (uintptr_t)word + bytes - page, PROT_READ | PROT_WRITE))
        fail("the cycle model", "cannot reach the program's code");
    for (uint32_t *end = word + bytes / 4; word < end; word++)
        if (*word >> 26 == OP_PREF) *word = (uint32_t)OP_LBU << 26 | (*word & 0x03e0ffff);
}

static void read_program(void) {
    const char *path = qemu_plugin_path_to_binary();
    int file = open(path, O_RDONLY);
    size_t size = lseek(file, 0, SEEK_END);
    const char *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes == MAP_FAILED) fail(path, "cannot read this program");
    close(file);
    const Elf32_Ehdr *header = (const void *)bytes;
    const Elf32_Shdr *sections = (const void *)(bytes + header->e_shoff), *symbols = NULL;
    if (header->e_shoff + header->e_shnum * sizeof *sections > size) fail(path, "this program is cut short");

    // A position-independent program is loaded elsewhere than it says.
    uint32_t moved = 0;
    const Elf32_Phdr *segments = (const void *)(bytes + header->e_phoff);
    for (int index = header->e_phnum - 1; index >= 0; index--)
        if (segments[index].p_type == PT_LOAD && segments[index].p_flags & PF_X)
            moved = qemu_plugin_start_code() - segments[index].p_vaddr;

    for (const Elf32_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        if (section->sh_type == SHT_SYMTAB) symbols = section;
        if (section->sh_flags & SHF_EXECINSTR)
            reveal_prefetches((uint32_t *)(guest + (uint32_t)(section->sh_addr + moved)), section->sh_size);
    }

    size_t count = symbols ? symbols->sh_size / sizeof(Elf32_Sym) : 0;
    functions = zeroed((count + 1) * sizeof *functions);
    functions[function_count++].name = "(unnamed)";
    for (size_t index = 0; index < count; index++) {
        const Elf32_Sym *symbol = (const Elf32_Sym *)(bytes + symbols->sh_offset) + index;
        const char *name = bytes + sections[symbols->sh_link].sh_offset + symbol->st_name;
        bool is_code = symbol->st_shndx < header->e_shnum && sections[symbol->st_shndx].sh_flags & SHF_EXECINSTR;
        bool is_label = !*name || *name == '.' || *name == '$';
        if (is_code && !is_label)
            functions[function_count++] = (struct function){.start = symbol->st_value + moved, .name = name};
    }
    qsort(functions, function_count, sizeof *functions, by_start);
}

// ---- Blocks, boiled down to the instructions that can wait or make another wait

enum { LINE_BYTES = 32, WAYS = 4, SETS = 16 * 1024 / LINE_BYTES / WAYS, FRAME_MARK = 0x24005042 };

// The kinds from LOAD on touch memory.
enum kind { PLAIN, MARK, MULTIPLY, DIVIDE, FROM_HI_LO, TO_HI_LO, LOAD, PREFETCH, STORE };

struct step {
    uint32_t new_code_line; // 0 if the step before was on the same line.
    uint16_t skipped;       // The instructions since that step, which take a cycle each.
    uint8_t kind, reads[2], writes;
};

struct block {
    uint32_t start, branch; // `branch` is its address, or 0.
    uint16_t instructions, steps, skipped_at_end;
    struct function *function;
    struct step step[];
};

static bool is_branch(uint32_t word) {
    unsigned op = word >> 26;
    if (op == 0) return (word & 0x3e) == 0x08; // jr, jalr
    if (op == 1) return !(word & 8 << 16);     // The others of this group are traps.
    return (op & ~0x10u) >> 2 == 1 || op <= 3;
}

static bool is_partial_word(uint32_t word) { return (word >> 26 & 0x33) == 0x22; } // lwl, lwr, swl, swr

static struct step decode(uint32_t word) {
    uint8_t s = word >> 21 & 31, t = word >> 16 & 31, d = word >> 11 & 31;
#define STEP(what, first, second, result) (struct step){.kind = what, .reads = {first, second}, .writes = result}
    if (word == FRAME_MARK) return STEP(MARK, 0, 0, 0);
    switch (word >> 26) {
    case 0x00:
        switch (word & 63) {
        case 0x0c ... 0x0f: return STEP(PLAIN, 0, 0, 0); // syscall, break, sync
        case 0x10: case 0x12: return STEP(FROM_HI_LO, 0, 0, d);
        case 0x11: case 0x13: return STEP(TO_HI_LO, s, 0, 0);
        case 0x18: case 0x19: return STEP(MULTIPLY, s, t, 0);
        case 0x1a: case 0x1b: return STEP(DIVIDE, s, t, 0);
        case 0x30 ... 0x3f: return STEP(PLAIN, s, t, 0); // traps
        default: return STEP(PLAIN, s, t, d);
        }
    case 0x01: return STEP(PLAIN, s, 0, 0);                           // bltz and its kin
    case 0x03: return STEP(PLAIN, 0, 0, 31);                          // jal
    case 0x04 ... 0x07: case 0x14 ... 0x17: return STEP(PLAIN, s, t, 0); // beq and its kin
    case 0x08 ... 0x0f: return STEP(PLAIN, s, 0, t);                  // with an immediate
    case 0x1c: return word & 0x38 ? STEP(PLAIN, s, 0, d) : STEP(MULTIPLY, s, t, d); // clz; mul, madd
    case 0x22: case 0x26: return STEP(LOAD, s, t, t);                 // lwl and lwr keep part of t
    case 0x20: case 0x21: case 0x23 ... 0x25: case 0x30: return STEP(t ? LOAD : PREFETCH, s, 0, t);
    case 0x28 ... 0x2e: case 0x38: return STEP(STORE, s, t, 0);
    default: return STEP(PLAIN, 0, 0, 0);
    }
}

// ---- One core

struct line {
    uint32_t number;
    bool dirty;
    uint64_t filled_at;
};

// Every set and TLB keeps its entries newest first.
struct core {
    uint64_t now, ready_at[32], multiplier_free_at, hi_lo_ready_at, bus_free_at;
    volatile struct counts spent; // Written by its thread alone, and read by whichever ends a frame.
    struct counts reported;
    // A block is timed once it has run, when its addresses are known.
    const struct block *running;
    uint32_t addresses[LONGEST_BLOCK], open_branch, code_line, next_display_word, mapping_bytes, timespec;
    size_t last_partial_step;
    uint32_t small_tlb[4], joint_tlb[32];
    struct target { uint32_t branch, address, confidence; } targets[64];
    struct line data[SETS][WAYS], code[SETS][WAYS];
    struct core *next;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct core *cores, **cores_end = &cores;
static __thread __attribute__((tls_model("initial-exec"))) struct core *current;
static struct { uint32_t start, bytes; } displays[64];
static size_t display_count;
static FILE *frames, *profile;
static unsigned long frames_ended, frames_profiled, warm_up = 1, last_profiled = -1, hertz;
static bool profiles_worst;

static inline uint64_t occupy_bus(struct core *core, uint64_t now, int cycles) {
    core->bus_free_at = MAX(core->bus_free_at, now) + cycles;
    return core->bus_free_at;
}

// Makes the line the newest of its set, and starts to read it if it is absent.
static inline struct line *fetch(struct core *core, struct line set[WAYS], uint32_t number, uint64_t now,
                                 uint64_t *misses) {
    if (set->number == number) return set;
    struct line carried = set[0];
    for (int way = 1; way < WAYS; way++) {
        struct line displaced = set[way];
        set[way] = carried;
        carried = displaced;
        if (carried.number == number) {
            *set = carried;
            return set;
        }
    }
    *set = (struct line){.number = number, .filled_at = occupy_bus(core, now, line_read)};
    if (carried.dirty) occupy_bus(core, now, line_write);
    ++*misses;
    return set;
}

static inline bool tlb_hit(uint32_t *entries, size_t count, uint32_t page) {
    uint32_t carried = page;
    for (size_t index = 0; index < count; index++) {
        uint32_t displaced = entries[index];
        entries[index] = carried;
        if (displaced == page) return true;
        carried = displaced;
    }
    return false;
}

static inline bool is_display(uint32_t address) {
    bool inside = false;
    for (size_t index = 0; index < display_count; index++) inside |= address - displays[index].start < displays[index].bytes;
    return inside;
}

// Returns the time at which the core goes on.
static inline uint64_t access_memory(struct core *core, enum kind kind, uint32_t address, uint64_t now,
                                     uint64_t *misses) {
    // An entry maps a pair of pages: of 4 KiB in the small TLB, and of 16 KiB in the joint one.
    if (!tlb_hit(core->small_tlb, LENGTH(core->small_tlb), address >> 13)) {
        now += small_tlb_miss;
        if (!tlb_hit(core->joint_tlb, LENGTH(core->joint_tlb), address >> 15)) now += joint_tlb_miss;
    }
    int64_t done;
    if (!is_display(address)) {
        uint32_t number = address / LINE_BYTES;
        struct line *line = fetch(core, core->data[number % SETS], number, now, misses);
        if (kind == STORE) line->dirty = true;
        // A prefetch waits only for its turn on the bus.
        done = line->filled_at - (kind == PREFETCH ? line_read : 0);
    } else if (kind == STORE) {
        bool combines = address == core->next_display_word && address % LINE_BYTES;
        core->next_display_word = address + 4;
        // The write buffer holds two lines.
        done = occupy_bus(core, now, combines ? display_word : display_store) - 2 * line_write;
    } else {
        done = occupy_bus(core, now, display_load);
    }
    return MAX((int64_t)now, done);
}

// Learns where the branch went, with a two-bit counter. Returns whether that was foreseen.
static inline bool predict(struct core *core, uint32_t branch, uint32_t went_to) {
    struct target *target = &core->targets[branch / 4 % LENGTH(core->targets)];
    uint32_t straight_on = branch + 8;
    if (target->branch != branch) {
        if (went_to != straight_on) *target = (struct target){branch, went_to, 2};
        return went_to == straight_on;
    }
    bool foreseen = went_to == (target->confidence < 2 ? straight_on : target->address);
    if (went_to == straight_on) {
        if (target->confidence) target->confidence--;
    } else {
        if (target->confidence < 3) target->confidence++;
        target->address = went_to;
    }
    return foreseen;
}

// ---- Counting

static void add(volatile struct counts *sum, struct counts more) {
    sum->instructions += more.instructions;
    sum->stalls += more.stalls;
    sum->memory += more.memory;
    sum->misses += more.misses;
}

static void print_counts(FILE *file, const char *format, struct counts counts) {
    fprintf(file, format, counts.instructions + counts.stalls + counts.memory, counts.instructions, counts.stalls,
            counts.memory, counts.misses);
}

static const char COLUMNS[] = "\t%lu\t%lu\t%lu\t%lu\t%lu\n";

static void print_frame(const char *frame) {
    unsigned thread = 0;
    for (struct core *core = cores; core; core = core->next, thread++) {
        struct counts now = core->spent, before = core->reported;
        if (now.instructions == before.instructions) continue;
        fprintf(frames, "%s\t%u", frame, thread);
        print_counts(frames, COLUMNS, (struct counts){now.instructions - before.instructions, now.stalls - before.stalls,
                                                      now.memory - before.memory, now.misses - before.misses});
        core->reported = now;
    }
}

// Whether the main thread spent as much on the frame that ends as on any that was a candidate.
static bool is_worst_so_far(bool is_candidate) {
    static uint64_t start, most;
    struct counts spent = cores->spent;
    uint64_t cycles = spent.instructions + spent.stalls + spent.memory - start;
    start += cycles;
    if (!is_candidate || cycles < most) return false;
    most = cycles;
    return true;
}

static void end_frame(void) {
    char frame[24];
    pthread_mutex_lock(&lock);
    snprintf(frame, sizeof frame, "%lu", frames_ended);
    if (frames) print_frame(frame);
    bool is_taken = frames_ended >= warm_up && frames_ended <= last_profiled;
    if (profiles_worst) is_taken = is_worst_so_far(is_taken);
    if (is_taken) frames_profiled = profiles_worst ? 1 : frames_profiled + 1;
    for (struct function *it = functions; profile && it < functions + function_count; it++) {
        if (is_taken && profiles_worst) it->in_profile = (struct counts){0};
        add(is_taken ? &it->in_profile : &it->in_other_frames, it->in_frame);
        it->in_frame = (struct counts){0};
    }
    frames_ended++;
    pthread_mutex_unlock(&lock);
}

static void print_profile(void) {
    fprintf(profile, "frames\t%lu\n", frames_profiled);
    for (struct function *it = functions; it < functions + function_count; it++) {
        add(&it->in_other_frames, it->in_frame);
        struct counts counts = frames_profiled ? it->in_profile : it->in_other_frames;
        if (!counts.instructions) continue;
        fputs(it->name, profile);
        print_counts(profile, COLUMNS, counts);
    }
}

// Times the block that has just run. `next` is where the program went on, or 0 if that is not known.
static inline void time_block(struct core *core, uint32_t next) {
    const struct block *block = core->running;
    uint64_t now = core->now, memory = 0, misses = 0, code_misses = 0;
    bool ends_frame = false;
    for (size_t index = 0; index < block->steps; index++) {
        const struct step *step = &block->step[index];
        now += step->skipped;
        if (step->new_code_line && step->new_code_line != core->code_line) {
            uint32_t number = core->code_line = step->new_code_line;
            uint64_t filled_at = fetch(core, core->code[number % SETS], number, now, &code_misses)->filled_at;
            if (filled_at > now) memory += filled_at - now, now = filled_at;
        }
        now = MAX(now, MAX(core->ready_at[step->reads[0]], core->ready_at[step->reads[1]]));
        int delay = result_delay;
        if (step->kind >= LOAD) {
            uint64_t done = access_memory(core, step->kind, core->addresses[index], ++now, &misses);
            memory += done - now;
            now = done;
        } else if (step->kind <= MARK) {
            now++;
            delay = 0;
            ends_frame |= step->kind == MARK;
        } else if (step->kind == MULTIPLY) {
            now = MAX(now, core->multiplier_free_at) + 1;
            core->multiplier_free_at = now + multiply_interval - 1;
            core->hi_lo_ready_at = now + result_delay;
        } else {
            now = MAX(now, core->hi_lo_ready_at) + 1;
            if (step->kind == DIVIDE) core->multiplier_free_at = core->hi_lo_ready_at = now + divide;
        }
        core->ready_at[step->writes] = now + delay;
        core->ready_at[0] = 0;
    }
    now += block->skipped_at_end;

    // A block may end between a branch and its delay slot.
    if (block->branch) core->open_branch = block->branch;
    if (core->open_branch && next && next != core->open_branch + 4) {
        if (!predict(core, core->open_branch, next)) now += mispredict;
        core->open_branch = 0;
    }

    struct counts spent = {block->instructions, now - core->now - block->instructions - memory, memory, misses};
    core->now = now;
    add(&core->spent, spent);
    if (profile) {
        pthread_mutex_lock(&lock);
        add(&block->function->in_frame, spent);
        pthread_mutex_unlock(&lock);
    }
    if (ends_frame) end_frame();
}

// ---- What QEMU calls

static void enter_block(unsigned cpu, void *context) {
    const struct block *block = context;
    if (!current) {
        current = zeroed(sizeof *current);
        pthread_mutex_lock(&lock);
        *cores_end = current;
        cores_end = &current->next;
        pthread_mutex_unlock(&lock);
    }
    struct core *core = current;
    if (core->running) time_block(core, block->start);
    core->running = block;
    core->last_partial_step = LONGEST_BLOCK;
}

static void note_address(unsigned cpu, uint32_t kind, uint64_t address, void *step) {
    current->addresses[(size_t)step] = address;
}

// QEMU takes several accesses for part of a word, and the CPU takes one.
static void note_first_address(unsigned cpu, uint32_t kind, uint64_t address, void *step) {
    if (current->last_partial_step != (size_t)step) current->addresses[(size_t)step] = address;
    current->last_partial_step = (size_t)step;
}

static void translate(uint64_t id, struct qemu_block *source) {
    size_t count = qemu_plugin_tb_n_insns(source);
    uint32_t start = qemu_plugin_tb_vaddr(source);
    const uint32_t *words = qemu_plugin_insn_haddr(qemu_plugin_tb_get_insn(source, 0));
    if (!functions) guest = (char *)words - start, read_program();
    struct block *block = zeroed(sizeof *block + count * sizeof *block->step);
    *block = (struct block){.start = start, .instructions = count, .function = function_at(start)};

    // Before which instruction each register may still be awaited. At the start, any may be.
    size_t late_until[32] = {0};
    for (int index = 1; index < 32; index++) late_until[index] = result_delay;
    for (size_t index = 0; index < count; index++) {
        uint32_t address = start + 4 * index;
        struct step step = decode(words[index]);
        if (is_branch(words[index])) block->branch = address;
        if (index == 0 || address % LINE_BYTES == 0) step.new_code_line = address / LINE_BYTES;
        size_t late = MAX(late_until[step.writes], MAX(late_until[step.reads[0]], late_until[step.reads[1]]));
        if (step.kind == PLAIN && !step.new_code_line && index >= late) {
            block->skipped_at_end++;
            continue;
        }
        if (step.kind != PLAIN && step.writes) late_until[step.writes] = index + 1 + result_delay;
        if (step.kind >= LOAD)
            qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(source, index),
                                             is_partial_word(words[index]) ? note_first_address : note_address,
                                             NO_REGISTERS, LOADS_AND_STORES, (void *)(size_t)block->steps);
        step.skipped = block->skipped_at_end;
        block->skipped_at_end = 0;
        block->step[block->steps++] = step;
    }
    qemu_plugin_register_vcpu_tb_exec_cb(source, enter_block, NO_REGISTERS, block);
}

enum { SYS_MMAP = 4090, SYS_MUNMAP = 4091, SYS_MMAP2 = 4210, SYS_CLOCK = 4263, SYS_CLOCK64 = 4403 };

// A shared mapping stands for the display's memory.
static void enter_kernel(uint64_t id, unsigned cpu, int64_t number, uint64_t first, uint64_t second,
                         uint64_t protection, uint64_t flags, uint64_t fifth, uint64_t sixth, uint64_t seventh,
                         uint64_t eighth) {
    if (current->running) time_block(current, 0);
    current->running = NULL;
    current->timespec = second;
    current->mapping_bytes = (number == SYS_MMAP || number == SYS_MMAP2) && flags & MAP_SHARED ? second : 0;
    for (size_t index = 0; number == SYS_MUNMAP && index < display_count; index++)
        if (displays[index].start == (uint32_t)first) displays[index].bytes = 0;
}

static void show_modelled_time(const struct core *core, bool is_wide) {
    uint64_t wide[] = {core->now / hertz, core->now % hertz * 1000000000 / hertz};
    uint32_t narrow[] = {wide[0], wide[1]};
    memcpy(guest + core->timespec, is_wide ? (void *)wide : narrow, is_wide ? sizeof wide : sizeof narrow);
}

static void leave_kernel(uint64_t id, unsigned cpu, int64_t number, int64_t result) {
    if (hertz && !result && (number == SYS_CLOCK || number == SYS_CLOCK64))
        show_modelled_time(current, number == SYS_CLOCK64);
    if (!current->mapping_bytes || (uint32_t)result > -4096u) return;
    pthread_mutex_lock(&lock);
    size_t index = 0;
    while (index < display_count && displays[index].bytes) index++;
    if (index == LENGTH(displays)) fail("the cycle model", "the program has over 64 shared mappings");
    displays[index].start = result;
    displays[index].bytes = current->mapping_bytes;
    display_count = MAX(display_count, index + 1);
    pthread_mutex_unlock(&lock);
}

static void finish(uint64_t id, void *context) {
    struct counts total = {0};
    pthread_mutex_lock(&lock);
    if (frames) print_frame("end");
    if (profile) print_profile();
    if (fflush(NULL)) fail("the cycle model", "cannot write its tables");
    for (struct core *core = cores; core; core = core->next) add(&total, core->spent);
    pthread_mutex_unlock(&lock);
    print_counts(stderr, "cycles %lu instructions %lu stalls %lu memory %lu dcache_misses %lu\n", total);
}

static const char *value_of(const char *option, const char *key) {
    return strncmp(option, key, strlen(key)) ? NULL : option + strlen(key);
}

static FILE *create(const char *path) {
    FILE *file = fopen(path, "w");
    if (!file) fail(path, "cannot create this file");
    return file;
}

int qemu_plugin_install(uint64_t id, const void *qemu, int count, char **options) {
    for (int index = 0; index < count; index++) {
        const char *option = options[index], *value;
        if ((value = value_of(option, "frames="))) frames = create(value);
        else if ((value = value_of(option, "profile="))) profile = create(value);
        else if ((value = value_of(option, "warm_up="))) warm_up = strtoul(value, NULL, 10);
        else if ((value = value_of(option, "last="))) last_profiled = strtoul(value, NULL, 10);
        else if ((value = value_of(option, "worst="))) profiles_worst = strtoul(value, NULL, 10);
        else if ((value = value_of(option, "model="))) calibrate(value);
        else if ((value = value_of(option, "clock="))) hertz = strtoul(value, NULL, 10);
        else fail(option, "the options are frames=FILE, profile=FILE, warm_up=N, last=N, worst=1, model=FILE and clock=HERTZ");
    }
    qemu_plugin_register_vcpu_tb_trans_cb(id, translate);
    qemu_plugin_register_vcpu_syscall_cb(id, enter_kernel);
    qemu_plugin_register_vcpu_syscall_ret_cb(id, leave_kernel);
    qemu_plugin_register_atexit_cb(id, finish, NULL);
    return 0;
}
