#include "common/file.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/text.h"

void fd_close(int *fd) {
    int saved_errno = errno;
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
    errno = saved_errno;
}

bool fd_write_all(int fd, const void *bytes, size_t size, Error *err) {
    for (size_t done = 0; done < size;) {
        ssize_t written = write(fd, (const char *)bytes + done, size - done);
        if (written < 0 && errno != EINTR)
            return error_set(err, "%m");
        if (written > 0)
            done += (size_t)written;
    }
    return true;
}

bool file_exists(int dir, const char *path) {
    return faccessat(dir, path, F_OK, 0) == 0;
}

bool file_read(int dir, const char *path, size_t max_bytes, Buffer *out, Error *err) {
    /* O_NONBLOCK, so that a named pipe is refused below instead of waited for here. */
    AUTO(fd_close) int fd = openat(dir, path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0)
        return error_set(err, "reading %s: %m", path);
    if (!S_ISREG(status.st_mode)) {
        errno = EINVAL;
        return error_set(err, "reading %s: it is not a regular file", path);
    }
    size_t size = (size_t)status.st_size;
    if (size > max_bytes) {
        errno = EFBIG;
        return error_set(err, "reading %s: it has %zu bytes, and the limit is %zu", path, size,
                         max_bytes);
    }
    size_t start = out->size, done = 0;
    char *bytes = buffer_extend(out, size);
    while (done < size) {
        ssize_t count = read(fd, bytes + done, size - done);
        if (count == 0)
            break;
        if (count < 0 && errno != EINTR) {
            buffer_truncate(out, start);
            return error_set(err, "reading %s: %m", path);
        }
        if (count > 0)
            done += (size_t)count;
    }
    buffer_truncate(out, start + done);
    return true;
}

static bool write_and_sync(int dir, const char *path, const void *bytes, size_t size, mode_t mode,
                           Error *err) {
    /* A leftover from a killed run would keep its old mode. */
    unlinkat(dir, path, 0);
    AUTO(fd_close) int fd = openat(dir, path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return error_set(err, "%m");
    if (!fd_write_all(fd, bytes, size, err))
        return false;
    return fsync(fd) == 0 || error_set(err, "%m");
}

bool file_replace(int dir, const char *path, const void *bytes, size_t size, mode_t mode,
                  Error *err) {
    AUTO_FREE char *parent_path = path_parent(path);
    AUTO(fd_close) int parent = openat(dir, parent_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (parent < 0)
        return error_set(err, "writing %s: %m", path);
    /* Named for the thread, so that two writers in one folder never share a staging file. */
    AUTO_FREE char *staged = text_format(".staged-%d", (int)gettid());
    bool replaced = write_and_sync(parent, staged, bytes, size, mode, err) &&
                    (renameat(parent, staged, dir, path) == 0 || error_set(err, "%m"));
    if (!replaced) {
        int saved_errno = errno;
        unlinkat(parent, staged, 0);
        errno = saved_errno;
        return error_wrap(err, "writing %s", path);
    }
    return fsync(parent) == 0 || error_set(err, "syncing the folder of %s: %m", path);
}

bool folder_create(int dir, const char *path, mode_t mode, Error *err) {
    AUTO_FREE char *partial = text_format("%s/", path);
    for (char *slash = strchr(partial + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        if (mkdirat(dir, partial, mode) < 0 && errno != EEXIST)
            return error_set(err, "creating the folder %s: %m", partial);
        *slash = '/';
    }
    /* The trailing slash makes this fail where a file has the folder's name. */
    return file_exists(dir, partial) || error_set(err, "creating the folder %s: %m", path);
}

char *path_parent(const char *path) {
    AUTO_FREE char *copy = text_copy(path);
    return text_copy(dirname(copy));
}

static char program_path[PATH_MAX];

/* As the program starts: an update can move its file away while it runs. */
__attribute__((constructor)) static void find_program(void) {
    if (readlink("/proc/self/exe", program_path, sizeof program_path - 1) < 0)
        text_store(program_path, sizeof program_path, program_invocation_name);
}

char *path_of_program_folder(void) {
    return path_parent(program_path);
}

char *path_in_xdg_folder(const char *variable, const char *fallback, const char *name) {
    const char *base = getenv(variable);
    if (base && base[0] == '/')
        return text_format("%s/%s", base, name);
    const char *home = getenv("HOME");
    if (!home || !home[0]) {
        const struct passwd *user = getpwuid(getuid());
        home = user ? user->pw_dir : ".";
    }
    return text_format("%s/%s/%s", home, fallback, name);
}

char *path_absolute(const char *path) {
    AUTO_FREE char *here = getcwd(NULL, 0);
    return *path == '/' || !here ? text_copy(path) : text_format("%s/%s", here, path);
}
