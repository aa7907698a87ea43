/* Makes one chosen file-system call go wrong. The linker routes the program's calls through here.
 *
 *   FAULT_KIND=kill  FAULT_AT=N   die just before the Nth call that changes anything
 *   FAULT_KIND=fail  FAULT_AT=N   the Nth call of any sort gives an error
 *   FAULT_KIND=nolinks            no hard links, as on FAT
 *   FAULT_KIND=trace              list syncs and renames on stderr
 *
 * "fault injected" on stderr tells a test that the Nth call was reached. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/text.h"

static bool kind_is(const char *kind) {
    return text_equal(getenv("FAULT_KIND") ?: "", kind);
}

static bool goes_wrong(const char *call, bool changes) {
    static atomic_long calls;
    if (!(kind_is("fail") || (kind_is("kill") && changes)) ||
        ++calls != strtol(getenv("FAULT_AT") ?: "0", NULL, 10))
        return false;
    fprintf(stderr, "fault injected in %s\n", call);
    if (kind_is("kill"))
        kill(getpid(), SIGKILL);
    errno = changes ? ENOSPC : EIO;
    return true;
}

static void trace(const char *call, int fd, const char *name) {
    char link[32], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (kind_is("trace") && readlink(link, path, sizeof path - 1) > 0)
        fprintf(stderr, "%s %s%s%s\n", call, path, *name ? "/" : "", name);
}

#define WRAP(type, call, changes, parameters, ...)                                                 \
    type __real_##call parameters; /* NOLINT(bugprone-macro-parentheses) */                        \
    type __wrap_##call parameters {                                                                \
        return goes_wrong(#call, changes) ? -1 : __real_##call(__VA_ARGS__);                       \
    }

WRAP(int, fchmod, true, (int fd, mode_t mode), fd, mode)
WRAP(int, fchmodat, true, (int dir, const char *path, mode_t mode, int flags), dir, path, mode,
     flags)
WRAP(int, ftruncate64, true, (int fd, off_t size), fd, size)
WRAP(int, futimens, true, (int fd, const struct timespec *times), fd, times)
WRAP(int, mkdirat, true, (int dir, const char *path, mode_t mode), dir, path, mode)
WRAP(int, symlinkat, true, (const char *target, int dir, const char *path), target, dir, path)
WRAP(int, syncfs, true, (int fd), fd)
WRAP(int, unlinkat, true, (int dir, const char *path, int flags), dir, path, flags)
WRAP(ssize_t, write, true, (int fd, const void *bytes, size_t size), fd, bytes, size)
WRAP(ssize_t, read, false, (int fd, void *bytes, size_t size), fd, bytes, size)
WRAP(ssize_t, pread64, false, (int fd, void *bytes, size_t size, off_t at), fd, bytes, size, at)
WRAP(int, fstatat64, false, (int dir, const char *path, struct stat *out, int flags), dir, path,
     out, flags)

int __real_fsync(int fd);
int __real_linkat(int from_dir, const char *from, int to_dir, const char *to, int flags);
int __real_renameat(int from_dir, const char *from, int to_dir, const char *to);
int __real_openat64(int dir, const char *path, int flags, ...);

int __wrap_fsync(int fd) {
    trace("sync", fd, "");
    return goes_wrong("fsync", true) ? -1 : __real_fsync(fd);
}

int __wrap_linkat(int from_dir, const char *from, int to_dir, const char *to, int flags) {
    errno = EPERM;
    return kind_is("nolinks") || goes_wrong("linkat", true)
               ? -1
               : __real_linkat(from_dir, from, to_dir, to, flags);
}

int __wrap_renameat(int from_dir, const char *from, int to_dir, const char *to) {
    trace("from", from_dir, from);
    trace("to", to_dir, to);
    return goes_wrong("renameat", true) ? -1 : __real_renameat(from_dir, from, to_dir, to);
}

int __wrap_openat64(int dir, const char *path, int flags, ...) {
    va_list arguments;
    va_start(arguments, flags);
    /* NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): the branch misleads it */
    mode_t mode = flags & O_CREAT ? va_arg(arguments, mode_t) : 0;
    va_end(arguments);
    return goes_wrong("openat", flags & O_CREAT) ? -1 : __real_openat64(dir, path, flags, mode);
}
