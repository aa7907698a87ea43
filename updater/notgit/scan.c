#include "updater/notgit/scan.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

#include "common/memory.h"
#include "common/text.h"
#include "updater/base/tree.h"
#include "updater/notgit/patterns.h"

static const char IGNORE_FILE[] = ".notgitignore", ONCE_FILE[] = ".notgitonce";
static const char SITE_DATABASE[] = "webd.sqlite";

typedef struct {
    Repo *repo;
    Manifest *manifest;
    Patterns ignored, once;
} Scan;

static bool scan_contents(Scan *scan, int dir, const char *folder, bool once, Error *err);

static bool is_never_published(const char *path) {
    const char *name = tree_name(path);
    return text_equal(name, ".git") || text_equal(name, STORE_FOLDER) ||
           text_equal(name, IGNORE_FILE) || text_equal(name, ONCE_FILE) ||
           text_equal(path, INSTALL_FOLDER);
}

static bool scan_subfolder(Scan *scan, int dir, const char *path, bool once, Error *err) {
    AUTO(fd_close) int folder = tree_open_folder(dir, tree_name(path));
    if (folder < 0)
        return error_set(err, "reading the folder %s: %m", path);
    if (file_exists(folder, EXPORT_MARKER))
        return true;
    if (file_exists(folder, SITE_DATABASE)) {
        text_list_addf(&scan->repo->warnings, "%s holds a site's data and accounts: left out",
                       path);
        return true;
    }
    manifest_add(scan->manifest, ENTRY_FOLDER, path);
    return scan_contents(scan, folder, path, once, err);
}

static bool scan_link(Scan *scan, int dir, const char *path, Error *err) {
    AUTO_FREE char *target = memory_zeroed(PATH_MAX + 1, 1);
    if (readlinkat(dir, tree_name(path), target, PATH_MAX) < 0)
        return error_set(err, "reading the link %s: %m", path);
    manifest_add(scan->manifest, ENTRY_LINK, path)->target = text_copy(target);
    return true;
}

static bool scan_entry(Scan *scan, int dir, const char *path, bool in_once_folder, Error *err) {
    struct stat status;
    if (fstatat(dir, tree_name(path), &status, AT_SYMLINK_NOFOLLOW) < 0)
        return tree_errno_is_absence() || error_set(err, "reading %s: %m", path);
    bool is_folder = S_ISDIR(status.st_mode);
    if (is_never_published(path) || patterns_match(&scan->ignored, path, is_folder, false))
        return true;
    if (!release_path_check(path, err))
        return error_set(err, "%s; rename it or add it to %s", err->message, IGNORE_FILE);
    bool once = patterns_match(&scan->once, path, is_folder, in_once_folder);
    if (is_folder)
        return scan_subfolder(scan, dir, path, once, err);
    if (S_ISLNK(status.st_mode))
        return scan_link(scan, dir, path, err);
    if (!S_ISREG(status.st_mode)) {
        text_list_addf(&scan->repo->warnings, "%s is not a file, folder or link: left out", path);
        return true;
    }
    if (status.st_size > MAX_BLOB_BYTES)
        return error_set(err, "%s is larger than 1 TiB, the limit for one file", path);
    Entry *entry = manifest_add(scan->manifest, ENTRY_FILE, path);
    entry->executable = status.st_mode & S_IXUSR;
    entry->once = once;
    entry->content.plain.size = (uint64_t)status.st_size;
    return true;
}

/* The name as a file system that ignores case and Unicode form would see it. */
static Sha256 folded_name(const char *name) {
    AUTO_FREE utf8proc_uint8_t *folded = NULL;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)name, 0, &folded,
                     UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
    return length < 0 ? sha256_of(name, strlen(name)) : sha256_of(folded, (size_t)length);
}

static void warn_of_collision(Scan *scan, HashIndex *siblings, size_t position) {
    const Entry *entries = scan->manifest->entries;
    Sha256 key = folded_name(tree_name(entries[position].path));
    size_t earlier;
    if (hash_index_find(siblings, &key, &earlier))
        text_list_addf(&scan->repo->warnings,
                       "%s and %s differ only by case or Unicode form, and will collide on some "
                       "players' disks",
                       entries[earlier].path, entries[position].path);
    else
        hash_index_add(siblings, &key, position);
}

static bool scan_contents(Scan *scan, int dir, const char *folder, bool once, Error *err) {
    size_t outer_ignored = scan->ignored.count, outer_once = scan->once.count;
    AUTO(text_list_free) TextList names = {0};
    AUTO(hash_index_free) HashIndex siblings = {0};
    if (!tree_list(dir, &names, err))
        return error_wrap(err, "%s", *folder ? folder : ".");
    if (!patterns_add_file(&scan->ignored, dir, folder, IGNORE_FILE, err) ||
        !patterns_add_file(&scan->once, dir, folder, ONCE_FILE, err))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        AUTO_FREE char *path = tree_join(folder, names.items[i]);
        size_t position = scan->manifest->count;
        if (!scan_entry(scan, dir, path, once, err))
            return false;
        if (scan->manifest->count > position)
            warn_of_collision(scan, &siblings, position);
    }
    patterns_truncate(&scan->ignored, outer_ignored);
    patterns_truncate(&scan->once, outer_once);
    return true;
}

/* The first is the error and the rest are warnings, so that one run names them all. */
static bool check_links(Repo *repo, const Manifest *manifest, Error *err) {
    bool all_good = true;
    for (const Entry *entry = manifest->entries; entry < manifest->entries + manifest->count;
         entry++) {
        Error problem;
        if (entry->kind != ENTRY_LINK || manifest_check_link(manifest, entry, &problem))
            continue;
        if (all_good)
            error_format(err, "%s; change it or add it to %s", problem.message, IGNORE_FILE);
        else
            text_list_add(&repo->warnings, problem.message);
        all_good = false;
    }
    return all_good;
}

bool scan_folder(Repo *repo, Manifest *out, Error *err) {
    Scan scan = {.repo = repo, .manifest = out};
    bool scanned = scan_contents(&scan, repo->folder, "", false, err);
    patterns_free(&scan.ignored);
    patterns_free(&scan.once);
    manifest_sort(out);
    return scanned && check_links(repo, out, err) && manifest_check(out, err);
}
