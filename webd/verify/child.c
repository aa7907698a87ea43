#include "webd/verify/child.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"
#include "common/unused.h"

/* clang's way of asking about sanitizers, which gcc lacks. */
#ifndef __has_feature
#define __has_feature(name) 0
#endif

enum { CHECK_INTERVAL_MS = 20, KEPT_DIAGNOSTICS_BYTES = 400, EXIT_CANNOT_RUN = 127 };

typedef struct {
    pid_t pid;
    int output, diagnostics;
} Child;

/* Resident memory is watched from outside, which gives the exact reason. This wider limit is for
 * what the watch cannot see: the child's own children. Sanitizers reserve terabytes. */
static rlim_t address_space_limit(const ChildDef *def UNUSED) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__) ||                               \
    __has_feature(address_sanitizer)
    return RLIM_INFINITY;
#else
    return (2 * def->memory_mb + 2048) << 20;
#endif
}

static void set_limit(int resource, rlim_t most) {
    setrlimit(resource, &(struct rlimit){most, most});
}

/* Shares the daemon's memory until it execs, so it makes system calls and nothing else. */
static void become_child(const ChildDef *def, int output, int diagnostics) {
    static const char *const ENVIRONMENT[] = {"PATH=/usr/local/bin:/usr/bin:/bin", NULL};
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    set_limit(RLIMIT_CPU, (rlim_t)def->timeout_s + 2);
    set_limit(RLIMIT_AS, address_space_limit(def));
    set_limit(RLIMIT_FSIZE, CHILD_MAX_FILE_BYTES);
    set_limit(RLIMIT_CORE, 0);
    dup2(output, STDOUT_FILENO);
    dup2(diagnostics, STDERR_FILENO);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    closefrom(STDERR_FILENO + 1);
    signal(SIGXFSZ, SIG_DFL);
    sigprocmask(SIG_SETMASK, &(sigset_t){0}, NULL);
    execve(def->argv[0], (char *const *)def->argv, (char *const *)ENVIRONMENT);
}

/* fork() would copy the daemon's page tables and stall its event threads on every run, and
 * posix_spawn() cannot set limits. */
static __attribute__((noinline)) pid_t spawn(const ChildDef *def, int output, int diagnostics) {
    volatile int failure = 0;
    // NOLINTBEGIN(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork)
    pid_t pid = vfork();
    if (pid == 0) {
        become_child(def, output, diagnostics);
        failure = errno;
        _exit(EXIT_CANNOT_RUN);
    }
    // NOLINTEND(clang-analyzer-security.insecureAPI.vfork, clang-analyzer-unix.Vfork)
    if (!failure)
        return pid;
    waitpid(pid, NULL, 0);
    errno = failure;
    return -1;
}

static bool start(const ChildDef *def, Child *child) {
    int output[2] = {-1, -1}, diagnostics[2] = {-1, -1};
    if (pipe2(output, O_CLOEXEC) == 0 && pipe2(diagnostics, O_CLOEXEC) == 0)
        child->pid = spawn(def, output[1], diagnostics[1]);
    int cause = errno;
    fd_close(&output[1]);
    fd_close(&diagnostics[1]);
    child->output = output[0];
    child->diagnostics = diagnostics[0];
    errno = cause;
    return child->pid > 0;
}

static int64_t resident_mb(pid_t pid) {
    char path[48], text[128] = "";
    snprintf(path, sizeof path, "/proc/%d/statm", pid);
    AUTO(fd_close) int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0 || read(fd, text, sizeof text - 1) < 0)
        return 0;
    return strtoll(strchrnul(text, ' '), NULL, 10) * getpagesize() >> 20;
}

/* Closes the descriptor at its end. */
static void read_some(int *fd, Buffer *into) {
    char piece[1 << 16];
    ssize_t size = read(*fd, piece, sizeof piece);
    if (size > 0)
        buffer_append(into, piece, size);
    else
        fd_close(fd);
}

static bool has_exited(pid_t pid) {
    siginfo_t info = {0};
    return waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || info.si_pid != 0;
}

static ChildEnd supervise(const ChildDef *def, Child *child, ChildResult *result) {
    double deadline_s = clock_seconds() + def->timeout_s;
    for (;;) {
        bool exited = has_exited(child->pid);
        bool closed = child->output < 0 && child->diagnostics < 0;
        struct pollfd waits[] = {
            {child->output, POLLIN}, {child->diagnostics, POLLIN}, {def->cancel_fd, POLLIN}};
        int ready = poll(waits, COUNT_OF(waits), exited ? 0 : closed ? 1 : CHECK_INTERVAL_MS);
        if (exited && ready == 0)
            return CHILD_EXITED;
        if (waits[0].revents)
            read_some(&child->output, &result->output);
        if (waits[1].revents)
            read_some(&child->diagnostics, &result->diagnostics);
        if (waits[2].revents)
            return CHILD_CANCELLED;
        if (result->output.size + result->diagnostics.size > CHILD_MAX_FILE_BYTES)
            return CHILD_TOO_TALKATIVE;
        if (resident_mb(child->pid) > def->memory_mb)
            return CHILD_OUT_OF_MEMORY;
        if (clock_seconds() > deadline_s)
            return CHILD_TIMED_OUT;
    }
}

static void reap(pid_t pid, ChildResult *result) {
    int status = 0;
    kill(-pid, SIGKILL); /* not yet reaped, so the group's id is still this child's */
    waitpid(pid, &status, 0);
    if (result->end != CHILD_EXITED)
        return;
    result->status = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    if (WIFSIGNALED(status))
        result->end = CHILD_CRASHED;
    else if (result->status == EXIT_CANNOT_RUN) /* the loader's word for a missing library */
        *result = (ChildResult){CHILD_UNSTARTABLE, ELIBACC, result->output, result->diagnostics};
}

ChildResult child_run(const ChildDef *def) {
    Child child = {0};
    ChildResult result = {CHILD_UNSTARTABLE};
    if (start(def, &child)) {
        result.end = supervise(def, &child, &result);
        reap(child.pid, &result);
    } else {
        result.status = errno;
    }
    fd_close(&child.output);
    fd_close(&child.diagnostics);
    return result;
}

void child_result_free(ChildResult *result) {
    buffer_free(&result->output);
    buffer_free(&result->diagnostics);
}

char *child_explain(const ChildResult *result) {
    static const char *const ENDS[] = {
        [CHILD_TIMED_OUT] = "ran out of time (--verify-timeout)",
        [CHILD_OUT_OF_MEMORY] = "ran out of memory (--verify-memory)",
        [CHILD_TOO_TALKATIVE] = "printed more than 16 MiB",
        [CHILD_CANCELLED] = "was stopped with the daemon",
    };
    Buffer text = {0};
    if (result->end == CHILD_EXITED)
        buffer_printf(&text, "exited with status %d", result->status);
    else if (result->end == CHILD_UNSTARTABLE)
        buffer_printf(&text, "cannot be started: %s", strerror(result->status));
    else if (result->end == CHILD_CRASHED)
        buffer_printf(&text, "crashed: %s", strsignal(result->status));
    else
        buffer_append_text(&text, ENDS[result->end]);
    const char *said = buffer_text(&result->diagnostics);
    int length = (int)fmin((double)strcspn(said, "\n"), KEPT_DIAGNOSTICS_BYTES);
    if (length)
        buffer_printf(&text, "; it said: %.*s", length, said);
    text_make_printable(text.data);
    return text.data;
}

bool child_is_cancelled(const ChildDef *def) {
    return poll(&(struct pollfd){def->cancel_fd, POLLIN}, 1, 0) > 0;
}
