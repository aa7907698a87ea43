#include "updater/client/install.h"

#include <errno.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/text.h"
#include "updater/base/tree.h"

WritableFolder writable_folder(int fd) {
    WritableFolder folder = {.fd = fd};
    struct stat status;
    if (fd >= 0 && fstat(fd, &status) == 0 && !(status.st_mode & S_IWUSR)) {
        folder.mode = status.st_mode & ALLPERMS;
        folder.was_read_only = fchmod(fd, folder.mode | S_IWUSR) == 0;
    }
    return folder;
}

void writable_folder_release(WritableFolder *folder) {
    if (folder->was_read_only)
        fchmod(folder->fd, folder->mode);
    fd_close(&folder->fd);
}

static bool create_meta(Install *install, Error *err) {
    AUTO(writable_folder_release)
    WritableFolder root = writable_folder(tree_open_folder(install->root, ""));
    return tree_ensure_folder(install->root, INSTALL_FOLDER, &install->meta, err);
}

bool install_open(Install *install, const char *dir, bool create, Error *err) {
    fd_close(&install->root);
    fd_close(&install->meta);
    if (create && !folder_create(AT_FDCWD, dir, 0777, err))
        return false;
    install->root = open(dir, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (install->root < 0)
        return (errno == ENOENT && !create) || error_set(err, "opening the folder %s: %m", dir);
    install->meta = tree_open_folder(install->root, INSTALL_FOLDER);
    if (install->meta < 0 && errno != ENOENT)
        return error_set(err, "opening %s/%s: %m", dir, INSTALL_FOLDER);
    if (install->meta < 0 && create && !create_meta(install, err))
        return error_wrap(err, "%s", dir);
    return install->meta < 0 || monitor_lock(install->monitor, install->meta, err);
}

void install_close(Install *install) {
    fd_close(&install->root);
    fd_close(&install->meta);
    install_state_free(&install->state);
}

bool install_save_state(const Install *install, Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    AUTO(buffer_free) Buffer saved = {0};
    install_state_format(&install->state, &text);
    if (file_read(install->meta, STATE_FILE, text.size, &saved, err) &&
        text_equal(buffer_text(&saved), text.data))
        return true;
    return file_replace(install->meta, STATE_FILE, text.data, text.size, 0666, err);
}

static char *manifest_path(const Content *content) {
    return tree_join(MANIFESTS_FOLDER, blob_hex(&content->plain.hash).text);
}

bool install_read_manifest(const Install *install, const Content *content, Buffer *text,
                           Error *err) {
    AUTO_FREE char *path = manifest_path(content);
    if (!file_read(install->meta, path, MAX_MANIFEST_BYTES, text, err))
        return false;
    Sha256 hash = sha256_of(buffer_text(text), text->size);
    if (sha256_equal(&hash, &content->plain.hash))
        return true;
    buffer_truncate(text, 0);
    return error_set(err, "%s/%s is damaged", INSTALL_FOLDER, path);
}

bool install_load_manifest(const Install *install, const Content *content, Manifest *out,
                           Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    return install_read_manifest(install, content, &text, err) && manifest_parse(&text, out, err);
}

bool install_keep_manifest(const Install *install, const Content *content, const Buffer *text,
                           Error *err) {
    AUTO_FREE char *path = manifest_path(content);
    return folder_create(install->meta, MANIFESTS_FOLDER, 0777, err) &&
           file_replace(install->meta, path, text->data, text->size, 0666, err);
}

bool install_has_files(const Install *install) {
    AUTO(text_list_free) TextList names = {0};
    Error counts_as_empty;
    return install->root >= 0 && tree_list(install->root, &names, &counts_as_empty) &&
           names.count > text_list_has(&names, INSTALL_FOLDER);
}

static void remove_all_but(int meta, const char *folder_name, const HashIndex *wanted) {
    AUTO(fd_close) int folder = tree_open_folder(meta, folder_name);
    AUTO(text_list_free) TextList names = {0};
    Error ignored;
    if (folder < 0 || !tree_list(folder, &names, &ignored))
        return;
    for (size_t i = 0; i < names.count; i++) {
        Sha256 hash;
        if (!hex_decode(names.items[i], &hash, sizeof hash) ||
            !hash_index_find(wanted, &hash, NULL))
            tree_remove(folder, names.items[i], &ignored);
    }
}

static void remove_unfinished_writes(int meta) {
    AUTO(text_list_free) TextList names = {0};
    Error ignored;
    tree_list(meta, &names, &ignored);
    for (size_t i = 0; i < names.count; i++)
        if (text_starts_with(names.items[i], ".staged-"))
            unlinkat(meta, names.items[i], 0);
}

void install_tidy(const Install *install) {
    if (!file_exists(install->meta, STAGING_FOLDER))
        return;
    const InstallState *state = &install->state;
    AUTO(hash_index_free) HashIndex wanted = {0};
    AUTO(manifest_free) Manifest previous = {0};
    Error ignored;
    hash_index_add(&wanted, &state->current.manifest.plain.hash, 0);
    hash_index_add(&wanted, &state->previous.manifest.plain.hash, 0);
    remove_all_but(install->meta, MANIFESTS_FOLDER, &wanted);
    if (!state->previous.version ||
        install_load_manifest(install, &state->previous.manifest, &previous, &ignored)) {
        manifest_index(&previous, &wanted);
        remove_all_but(install->meta, KEPT_FOLDER, &wanted);
    }
    remove_unfinished_writes(install->meta);
    tree_remove(install->meta, STAGING_FOLDER, &ignored);
}
