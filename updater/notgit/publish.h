/* Moving channels: new versions, old versions again, and fresh signatures. */
#pragma once

#include "updater/notgit/delta.h"

/* A release beside the one that it would replace. Use as AUTO(draft_free) Draft draft = {0}. */
typedef struct {
    char channel[NAME_SIZE];
    /* The channel's head. A new channel starts from stable's, or else from the newest there is. */
    Head base;
    bool is_new_channel;
    Manifest manifest;
    Delta delta;
} Draft;

/* Each fills in a draft: from the working folder, or from an earlier version. */
bool draft_from_folder(Repo *repo, const char *channel, Draft *out, Error *err);
bool draft_from_version(Repo *repo, const char *channel, int64_t version, Draft *out, Error *err);
void draft_free(Draft *draft);

/* Whether its channel is new, or retired until now. */
bool draft_opens_channel(const Draft *draft);

/* Publishes the draft as the next version, and sets its manifest's version. With no change it makes
 * no version, though it does open a new channel at the one there is. */
bool publish_commit(Repo *repo, Draft *draft, const char *message, const SecretKey *signer,
                    Error *err);

/* Points the channel at the version that the draft was made from. */
bool publish_promotion(Repo *repo, Draft *draft, const SecretKey *signer, Error *err);

/* Makes the channel offer what stable does, now and whenever stable moves. Installs need to know
 * nothing of it, so none is left on a channel that has stopped. */
bool publish_retirement(Repo *repo, const char *channel, const SecretKey *signer, Error *err);

/* Signs every channel again, with the current key, mirrors and lifetime. */
bool publish_renewal(Repo *repo, const SecretKey *signer, Error *err);

/* Adds a warning for each channel whose signature has expired or soon will. */
void publish_warn_of_expiry(Repo *repo);
