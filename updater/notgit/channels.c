#include "updater/notgit/channels.h"

#include <inttypes.h>

#include "common/memory.h"
#include "common/text.h"

void channels_list_retired(const Repo *repo, TextList *out) {
    AUTO(text_list_free) TextList channels = {0};
    Error left_for_fsck;
    store_list_channels(&repo->store, &channels, &left_for_fsck);
    for (size_t i = 0; i < channels.count; i++) {
        AUTO(head_free) Head head = {0};
        if (store_load_pointer(&repo->store, channels.items[i], &head, &left_for_fsck) &&
            head.pointer.retired)
            text_list_add(out, channels.items[i]);
    }
}

/* The release is out by now, so a failure here is no failure of the command. */
void channels_remember(Repo *repo) {
    AUTO(text_list_free) TextList channels = {0};
    size_t known_before = repo->known_channels.count;
    Error problem;
    bool listed = store_list_channels(&repo->store, &channels, &problem);
    for (size_t i = 0; i < channels.count; i++)
        if (!text_list_has(&repo->known_channels, channels.items[i]))
            text_list_add(&repo->known_channels, channels.items[i]);
    bool has_new = repo->known_channels.count > known_before;
    if (!listed || (has_new && !repo_save_settings(repo, &problem)))
        text_list_addf(&repo->warnings, "recording the list of channels: %s", problem.message);
}

static bool describe_loss(const char *channel, const char *version, Error *err) {
    return error_set(err,
                     STORE_FOLDER "/channels/%s is missing: to bring it back, run 'notgit promote "
                                  "%s %s' and then 'notgit key rotate'",
                     channel, version, channel);
}

bool channels_check_none_lost(const Repo *repo, Error *err) {
    AUTO(text_list_free) TextList present = {0};
    if (!store_list_channels(&repo->store, &present, err))
        return false;
    for (int64_t version = repo->newest_version; version > 0; version--) {
        AUTO(record_free) Record record = {0};
        Error left_for_fsck;
        if (repo_load_record(repo, version, &record, &left_for_fsck) &&
            !text_list_has(&present, record.channel)) {
            AUTO_FREE char *number = text_format("%" PRId64, version);
            return describe_loss(record.channel, number, err);
        }
    }
    /* No commit names a channel that has only had promotions. */
    for (size_t i = 0; i < repo->known_channels.count; i++)
        if (!text_list_has(&present, repo->known_channels.items[i]))
            return describe_loss(repo->known_channels.items[i], "VERSION", err);
    return true;
}
