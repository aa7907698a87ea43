#include "updater/client/placing.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/text.h"
#include "updater/base/tree.h"

/* One path in the game's folder, and what is there now. */
typedef struct {
    int parent;
    const char *name;
    struct stat status;
    bool exists;
} Spot;

bool placing_open(Placing *placing, const Install *install, const char *backup_name, Error *err) {
    placing->root = install->root;
    placing->meta = install->meta;
    placing->backup_path = tree_join(BACKUPS_FOLDER, backup_name);
    return tree_ensure_folder(install->meta, STAGING_FOLDER, &placing->staging, err) &&
           tree_ensure_folder(install->meta, KEPT_FOLDER, &placing->kept, err);
}

void placing_close(Placing *placing) {
    fd_close(&placing->staging);
    fd_close(&placing->kept);
    memory_release(&placing->backup_path);
}

/* A second name, where the disk allows one, leaves the file in place until its successor is
 * renamed over it: a program that is being replaced is never missing, even after a crash. */
static bool link_or_move(const Spot *spot, int dir, const char *path, Error *err) {
    return linkat(spot->parent, spot->name, dir, path, 0) == 0 ||
           ((errno == EPERM || errno == EOPNOTSUPP || errno == EMLINK) &&
            renameat(spot->parent, spot->name, dir, path) == 0) ||
           error_set(err, "setting the old file aside: %m");
}

static bool back_up(const Placing *placing, const Spot *spot, const char *path, Error *err) {
    AUTO_FREE char *backup = tree_join(placing->backup_path, path);
    AUTO_FREE char *folder = path_parent(backup);
    if (!folder_create(placing->meta, folder, 0777, err))
        return false;
    struct stat earlier;
    for (int copy = 2; fstatat(placing->meta, backup, &earlier, AT_SYMLINK_NOFOLLOW) == 0; copy++) {
        if (earlier.st_ino == spot->status.st_ino)
            return true;
        memory_release(&backup);
        backup = text_format("%s/%d~%.200s", folder, copy, spot->name);
    }
    /* Moving a folder rewrites its "..", which takes the right to write to it. */
    AUTO(writable_folder_release)
    WritableFolder moved = writable_folder(tree_open_folder(spot->parent, spot->name));
    AUTO(text_list_free) TextList folders = {0};
    text_list_add(&folders, folder);
    return link_or_move(spot, placing->meta, backup, err) &&
           tree_sync(placing->meta, &folders, err);
}

static bool is_as_shipped(const JournalEntry *entry, const Spot *spot) {
    Stamp stamp = stamp_of(&spot->status);
    return (int64_t)stamp.size == entry->old_size && stamp.modified_ns == entry->old_modified_ns;
}

/* Makes it safe to remove or overwrite what is at the spot. A folder there is gone afterwards. */
static bool preserve(const Placing *placing, const JournalEntry *entry, const Spot *spot,
                     Error *err) {
    if (!spot->exists)
        return true;
    if (S_ISDIR(spot->status.st_mode))
        return unlinkat(spot->parent, spot->name, AT_REMOVEDIR) == 0 ||
               back_up(placing, spot, entry->path, err);
    if (!is_as_shipped(entry, spot))
        return back_up(placing, spot, entry->path, err);
    return text_equal(entry->old_hash, "-") ||
           (tree_remove(placing->kept, entry->old_hash, err) &&
            link_or_move(spot, placing->kept, entry->old_hash, err));
}

static bool clear(const Placing *placing, const JournalEntry *entry, const Spot *spot, Error *err) {
    return preserve(placing, entry, spot, err) &&
           (unlinkat(spot->parent, spot->name, 0) == 0 || errno == ENOENT ||
            error_set(err, "removing it: %m"));
}

static bool prune(const Spot *spot, Error *err) {
    return unlinkat(spot->parent, spot->name, AT_REMOVEDIR) == 0 || errno == ENOTEMPTY ||
           errno == EEXIST || errno == EBUSY || error_set(err, "removing the folder: %m");
}

static bool put(const Placing *placing, const JournalEntry *entry, const Spot *spot, Error *err) {
    struct stat staged;
    if (fstatat(placing->staging, entry->argument, &staged, AT_SYMLINK_NOFOLLOW) < 0)
        return errno == ENOENT || error_set(err, "finding its new contents: %m");
    return preserve(placing, entry, spot, err) &&
           (renameat(placing->staging, entry->argument, spot->parent, spot->name) == 0 ||
            error_set(err, "putting it in place: %m"));
}

/* Whoever may read the file may run it, so the player's own choice of who may read it stays. */
static bool set_mode(const JournalEntry *entry, const Spot *spot, Error *err) {
    mode_t mode = spot->status.st_mode & DEFFILEMODE;
    if (text_equal(entry->argument, "755"))
        mode |= S_IXUSR | (mode & (S_IRGRP | S_IROTH)) >> 2;
    /* EPERM would hold the journal up for ever; a verify reports the mode. */
    return fchmodat(spot->parent, spot->name, mode, 0) == 0 || errno == EPERM ||
           error_set(err, "setting its mode: %m");
}

static bool act(const Placing *placing, const JournalEntry *entry, const Spot *spot, Error *err) {
    bool is_folder = spot->exists && S_ISDIR(spot->status.st_mode);
    switch (entry->action) {
    case ACTION_REMOVE:
        return !spot->exists || is_folder || clear(placing, entry, spot, err);
    case ACTION_PRUNE:
        return !is_folder || prune(spot, err);
    case ACTION_FOLDER:
        return is_folder ||
               (clear(placing, entry, spot, err) && (mkdirat(spot->parent, spot->name, 0777) == 0 ||
                                                     error_set(err, "making the folder: %m")));
    case ACTION_PUT:
        return put(placing, entry, spot, err);
    default:
        return !spot->exists || !S_ISREG(spot->status.st_mode) || set_mode(entry, spot, err);
    }
}

/* A folder can vanish after the plan was made, most likely between a crash and the next start. */
static bool restore_parent(const Placing *placing, const char *path, Error *err) {
    AUTO_FREE char *parent = path_parent(path);
    JournalEntry entry = {ACTION_FOLDER, parent, "-", "-", .old_size = -1};
    return placing_do(placing, &entry, err);
}

bool placing_do(const Placing *placing, const JournalEntry *entry, Error *err) {
    int fd = tree_open_parent(placing->root, entry->path);
    if (fd < 0 && tree_errno_is_absence() && tree_name(entry->path) != entry->path) {
        if (entry->action != ACTION_PUT && entry->action != ACTION_FOLDER)
            return true;
        if (!restore_parent(placing, entry->path, err))
            return false;
        fd = tree_open_parent(placing->root, entry->path);
    }
    if (fd < 0)
        return error_set(err, "opening its folder: %m");
    AUTO(writable_folder_release) WritableFolder parent = writable_folder(fd);
    Spot spot = {.parent = fd, .name = tree_name(entry->path)};
    spot.exists = fstatat(fd, spot.name, &spot.status, AT_SYMLINK_NOFOLLOW) == 0;
    if (!spot.exists && errno != ENOENT)
        return error_set(err, "%m");
    return act(placing, entry, &spot, err);
}

static bool list_files(int root, const char *path, TextList *paths, Error *err) {
    AUTO(fd_close) int folder = tree_open_folder(root, path);
    if (folder < 0) {
        if (errno != ENOENT)
            text_list_add(paths, path);
        return true;
    }
    AUTO(text_list_free) TextList names = {0};
    if (!tree_list(folder, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *child = tree_join(path, names.items[i]);
        if (!list_files(root, child, paths, err))
            return false;
    }
    return true;
}

bool placing_list_backups(const Placing *placing, TextList *paths, Error *err) {
    AUTO_FREE char *path = tree_join(INSTALL_FOLDER, placing->backup_path);
    return list_files(placing->root, path, paths, err);
}
