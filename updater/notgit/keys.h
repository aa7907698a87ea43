/* The publisher's private keys, kept in $XDG_CONFIG_HOME/notgit/ and never in the store. */
#pragma once

#include "updater/notgit/repo.h"

/* These return a path for the caller to free. */
char *keys_root_path(const Delegation *delegation);
char *keys_signer_path(const Delegation *delegation);

/* Adds the root keys that earlier stores of this product left here. */
void keys_find_roots(const char *product, TextList *paths);

/* Gives a new store its keys. `root_file` names a root key to use again; NULL makes one. */
bool keys_create(Repo *repo, const char *product, const char *root_file, Error *err);

/* Replaces the signing key. `root_file` is for a root key that is kept somewhere else. */
bool keys_rotate(Repo *repo, const char *root_file, Error *err);

bool keys_load_signer(const Repo *repo, SecretKey *out, Error *err);
