// Linked into a program in C, C++ or Rust, this records where it spends its time. `samples.rs` describes the record.
// A C++ compiler builds it too.

#ifndef _GNU_SOURCE
#define _GNU_SOURCE
#endif
#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>
#include <unwind.h>

enum { PERIOD_MICROSECONDS = 4000, MOST_FRAMES = 60, SLOTS = 4093, LINE = 64 };

static int record;
// Where the program was loaded. Its table of lines counts from there.
static unsigned long base;

static struct Function {
    void *address;
    unsigned long calls, unfinished;
    int is_recursive;
} functions[SLOTS];

struct Sample {
    char text[(MOST_FRAMES + 4) * LINE];
    int length, frames;
};

static void add_line(struct Sample *sample, const char *format, unsigned long first, unsigned long second) {
    // NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.*): the length is bounded, and glibc has no snprintf_s.
    sample->length += snprintf(sample->text + sample->length, LINE, format, first, second);
}

static _Unwind_Reason_Code add_frame(struct _Unwind_Context *frame, void *data) {
    struct Sample *sample = (struct Sample *)data;
    int was_interrupted = 0;
    unsigned long address = _Unwind_GetIPInfo(frame, &was_interrupted);
    // The frames before the interrupted one are the handler's. Each later one has the address that follows its call.
    if (was_interrupted || sample->frames > 0) {
        add_line(sample, "at %lx\n", address - base - !was_interrupted, 0);
        sample->frames++;
    }
    return sample->frames < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

static void write_with_memory(struct Sample *sample) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    add_line(sample, "memory %lu\n", usage.ru_maxrss * 1024, 0);
    if (write(record, sample->text, sample->length) < 0) _exit(1);
}

static void take_sample(int signal_number) {
    (void)signal_number;
    struct Sample sample = {"Stack\n", 6, 0};
    _Unwind_Backtrace(add_frame, &sample);
    const struct Function *busiest = NULL;
    for (const struct Function *each = functions; each < functions + SLOTS; each++)
        if (each->is_recursive && (!busiest || each->calls > busiest->calls)) busiest = each;
    if (busiest) add_line(&sample, "calls %lu 0 %lx\n", busiest->calls, (unsigned long)busiest->address - base);
    write_with_memory(&sample);
}

// The first object is the program itself.
static int find_base(struct dl_phdr_info *object, size_t size, void *data) {
    (void)size, (void)data;
    base = object->dlpi_addr;
    return 1;
}

// It runs before the constructors of the program's own globals.
__attribute__((constructor(101))) static void start(void) {
    dl_iterate_phdr(find_base, NULL);
    record = open("stars-judge.record", O_WRONLY | O_CREAT | O_APPEND, 0600);
    struct Sample none = {"", 0, 0};
    write_with_memory(&none);
    signal(SIGPROF, take_sample);
    struct itimerval timer = {{0, PERIOD_MICROSECONDS}, {0, PERIOD_MICROSECONDS}};
    setitimer(ITIMER_PROF, &timer, NULL);
}

// With -finstrument-functions, a function calls these two.
#ifdef __cplusplus
extern "C" {
#endif

void __cyg_profile_func_enter(void *address, void *caller) {
    (void)caller;
    struct Function *function = &functions[(unsigned long)address % SLOTS];
    function->address = address;
    function->calls++;
    if (function->unfinished++ > 0) function->is_recursive = 1;
}

void __cyg_profile_func_exit(void *address, void *caller) {
    (void)caller;
    functions[(unsigned long)address % SLOTS].unfinished--;
}

#ifdef __cplusplus
}
#endif
