#include "updater/notgit/keys.h"

#include <stdlib.h>
#include <sys/param.h>
#include <time.h>

#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"
#include "updater/base/tree.h"

static char *keys_folder(void) {
    return path_in_xdg_folder("XDG_CONFIG_HOME", ".config", "notgit");
}

/* Named for the key, so that two stores of one product's name never overwrite each other's. */
static char *key_path(const char *product, const char *role, const PublicKey *key) {
    AUTO_FREE char *folder = keys_folder();
    char hex[PUBLIC_KEY_TEXT_SIZE];
    return text_format("%s/%s-%s-%.16s.pem", folder, product, role, public_key_format(key, hex));
}

char *keys_root_path(const Delegation *delegation) {
    return key_path(delegation->product, "root", &delegation->root);
}

char *keys_signer_path(const Delegation *delegation) {
    return key_path(delegation->product, "signing", &delegation->signer);
}

void keys_find_roots(const char *product, TextList *paths) {
    AUTO_FREE char *folder = keys_folder();
    AUTO_FREE char *start = text_format("%s-root-", product);
    AUTO(fd_close) int dir = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    AUTO(text_list_free) TextList names = {0};
    Error as_if_empty;
    if (dir < 0 || !tree_list(dir, &names, &as_if_empty))
        return;
    for (size_t i = 0; i < names.count; i++)
        if (text_starts_with(names.items[i], start))
            text_list_addf(paths, "%s/%s", folder, names.items[i]);
}

static bool save_key(const SecretKey *key, const char *path, Error *err) {
    AUTO_FREE char *folder = path_parent(path);
    return folder_create(AT_FDCWD, folder, 0700, err) && secret_key_save(key, path, err);
}

static bool load_key(const char *path, const PublicKey *expected, SecretKey *out, Error *err) {
    if (!secret_key_load(path, out, err))
        return false;
    PublicKey found = secret_key_public(out);
    return public_key_equal(&found, expected) ||
           error_set(err, "%s is not the key that this store uses", path);
}

static bool delegate_to_new_signer(Repo *repo, const SecretKey *root, Error *err) {
    AUTO(secret_key_free) SecretKey signer = secret_key_generate();
    Delegation *delegation = &repo->delegation;
    delegation->signer = secret_key_public(&signer);
    /* The clock keeps serials rising even in a store that was made afresh or restored. */
    delegation->serial = MAX(delegation->serial + 1, (int64_t)time(NULL));
    Buffer lines = {0};
    delegation_sign(delegation, root, &lines);
    free(repo->delegation_lines);
    repo->delegation_lines = lines.data;
    AUTO_FREE char *path = keys_signer_path(delegation);
    return save_key(&signer, path, err) && repo_save_settings(repo, err);
}

bool keys_create(Repo *repo, const char *product, const char *root_file, Error *err) {
    AUTO(secret_key_free) SecretKey root = {0};
    if (!root_file)
        root = secret_key_generate();
    else if (!secret_key_load(root_file, &root, err))
        return false;
    repo->delegation = (Delegation){.root = secret_key_public(&root)};
    text_store(repo->delegation.product, NAME_SIZE, product);
    AUTO_FREE char *path = keys_root_path(&repo->delegation);
    return (root_file || save_key(&root, path, err)) && delegate_to_new_signer(repo, &root, err);
}

bool keys_rotate(Repo *repo, const char *root_file, Error *err) {
    AUTO_FREE char *usual_path = keys_root_path(&repo->delegation);
    AUTO(secret_key_free) SecretKey root = {0};
    if (!load_key(root_file ?: usual_path, &repo->delegation.root, &root, err))
        return error_wrap(err, "rotation needs the root key (name its file with --root-key)");
    return delegate_to_new_signer(repo, &root, err);
}

bool keys_load_signer(const Repo *repo, SecretKey *out, Error *err) {
    AUTO_FREE char *path = keys_signer_path(&repo->delegation);
    return load_key(path, &repo->delegation.signer, out, err) ||
           error_set(err,
                     "%s; put the signing key there, or make a new one with 'notgit key rotate'",
                     err->message);
}
