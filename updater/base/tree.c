#include "updater/base/tree.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/text.h"

enum {
    SYNC_BYTES = 32 << 20,
    MAX_SEPARATE_SYNCS = 48,
    FOLDER_FLAGS = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC,
    /* O_NONBLOCK, so that a named pipe is refused instead of waited for. */
    FILE_FLAGS = O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC,
};

int tree_open_folder(int root, const char *path) {
    AUTO_FREE char *copy = text_copy(*path ? path : ".");
    int fd = root;
    for (char *rest = copy, *name; fd != -1 && (name = strsep(&rest, "/"));) {
        int parent = fd;
        fd = openat(parent, name, FOLDER_FLAGS);
        if (name != copy)
            fd_close(&parent);
    }
    return fd;
}

int tree_open_parent(int root, const char *path) {
    AUTO_FREE char *parent = path_parent(path);
    return tree_open_folder(root, parent);
}

int tree_open_file(int root, const char *path) {
    bool nested = strchr(path, '/');
    AUTO(fd_close) int parent = nested ? tree_open_parent(root, path) : -1;
    if (nested && parent < 0)
        return -1;
    int fd = openat(nested ? parent : root, tree_name(path), FILE_FLAGS);
    struct stat status;
    if (fd >= 0 && (fstat(fd, &status) < 0 || !S_ISREG(status.st_mode))) {
        fd_close(&fd);
        errno = EINVAL;
    }
    return fd;
}

bool tree_errno_is_absence(void) {
    return errno == ENOENT || errno == ENOTDIR || errno == ELOOP;
}

bool tree_is_same(int a, int b) {
    struct stat first, second;
    return fstat(a, &first) == 0 && fstat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

const char *tree_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *tree_join(const char *folder, const char *name) {
    return text_format("%s%s%s", folder, *folder ? "/" : "", name);
}

bool tree_ensure_folder(int dir, const char *name, int *fd, Error *err) {
    *fd = openat(dir, name, FOLDER_FLAGS);
    if (*fd < 0 && errno == ENOENT && (mkdirat(dir, name, 0777) == 0 || errno == EEXIST))
        *fd = openat(dir, name, FOLDER_FLAGS);
    return *fd >= 0 || error_set(err, "opening the folder %s: %m", name);
}

bool tree_list(int dir, TextList *names, Error *err) {
    int fd = openat(dir, ".", FOLDER_FLAGS);
    DIR *stream = fd < 0 ? NULL : fdopendir(fd);
    if (!stream) {
        fd_close(&fd);
        return error_set(err, "listing a folder: %m");
    }
    const struct dirent *item;
    for (errno = 0; (item = readdir(stream)); errno = 0)
        if (!text_equal(item->d_name, ".") && !text_equal(item->d_name, ".."))
            text_list_add(names, item->d_name);
    bool listed = errno == 0 || error_set(err, "listing a folder: %m");
    closedir(stream);
    text_list_sort(names);
    return listed;
}

bool tree_remove(int dir, const char *name, Error *err) {
    if (unlinkat(dir, name, 0) == 0 || errno == ENOENT)
        return true;
    AUTO(fd_close) int folder = errno == EISDIR ? openat(dir, name, FOLDER_FLAGS) : -1;
    if (folder < 0)
        return error_set(err, "removing %s: %m", name);
    AUTO(text_list_free) TextList names = {0};
    if (!tree_list(folder, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++)
        if (!tree_remove(folder, names.items[i], err))
            return false;
    return unlinkat(dir, name, AT_REMOVEDIR) == 0 || error_set(err, "removing %s: %m", name);
}

bool tree_sync(int root, const TextList *paths, Error *err) {
    if (paths->count > MAX_SEPARATE_SYNCS)
        return syncfs(root) == 0 || error_set(err, "syncing to disk: %m");
    for (size_t i = 0; i < paths->count; i++) {
        AUTO(fd_close) int fd = openat(root, paths->items[i], FILE_FLAGS);
        if (fd < 0 ? !tree_errno_is_absence() : fsync(fd) < 0)
            return error_set(err, "syncing %s to disk: %m", paths->items[i]);
    }
    return true;
}

bool tree_sync_folder(int dir, Error *err) {
    AUTO(text_list_free) TextList names = {0};
    if (!tree_list(dir, &names, err))
        return false;
    text_list_add(&names, ".");
    return tree_sync(dir, &names, err);
}

bool tree_sync_now_and_then(int dir, SyncTally *tally, uint64_t written_bytes, Error *err) {
    uint64_t before = atomic_fetch_add(tally, written_bytes);
    bool is_due = before / SYNC_BYTES != (before + written_bytes) / SYNC_BYTES;
    return !is_due || fsync(dir) == 0 || error_set(err, "syncing to disk: %m");
}
