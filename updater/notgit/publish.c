#include "updater/notgit/publish.h"

#include <inttypes.h>
#include <time.h>

#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"
#include "updater/base/meter.h"
#include "updater/notgit/channels.h"
#include "updater/notgit/snapshot.h"

enum { DAY_S = 24 * 3600, WARNED_SHARE_OF_LIFETIME = 6 };

static bool choose_parent_channel(const Repo *repo, char name[NAME_SIZE], Error *err) {
    AUTO(text_list_free) TextList channels = {0};
    if (!store_list_channels(&repo->store, &channels, err))
        return false;
    text_store(name, NAME_SIZE, DEFAULT_CHANNEL);
    if (text_list_has(&channels, DEFAULT_CHANNEL))
        return true;
    int64_t newest = 0;
    for (size_t i = 0; i < channels.count; i++) {
        AUTO(head_free) Head head = {0};
        if (!store_load_pointer(&repo->store, channels.items[i], &head, err))
            return false;
        if (head.pointer.version > newest) {
            newest = head.pointer.version;
            text_store(name, NAME_SIZE, channels.items[i]);
        }
    }
    return true;
}

static bool load_base(const Repo *repo, const char *channel, Draft *draft, Error *err) {
    text_store(draft->channel, NAME_SIZE, channel);
    if (!store_load_head(&repo->store, channel, &draft->base, err))
        return false;
    draft->is_new_channel = !draft->base.pointer.sequence;
    char parent[NAME_SIZE];
    return !draft->is_new_channel || (choose_parent_channel(repo, parent, err) &&
                                      store_load_head(&repo->store, parent, &draft->base, err));
}

bool draft_from_folder(Repo *repo, const char *channel, Draft *out, Error *err) {
    return load_base(repo, channel, out, err) &&
           snapshot_take(repo, &out->base.manifest, &out->manifest, err) &&
           delta_make(repo, &out->base.manifest, &out->manifest, &out->delta, err);
}

bool draft_from_version(Repo *repo, const char *channel, int64_t version, Draft *out, Error *err) {
    AUTO(record_free) Record record = {0};
    if (!load_base(repo, channel, out, err) ||
        !repo_load_version(repo, version, &record, &out->manifest, err))
        return false;
    for (size_t i = 0; i < out->manifest.count; i++) {
        const Entry *entry = &out->manifest.entries[i];
        if (entry->kind == ENTRY_FILE &&
            (!store_has(&repo->store, &entry->content.plain) ||
             !store_has(&repo->store, content_on_wire(&entry->content))))
            return error_set(err, "the store no longer has version %" PRId64 " of %s", version,
                             entry->path);
    }
    return delta_make(repo, &out->base.manifest, &out->manifest, &out->delta, err);
}

void draft_free(Draft *draft) {
    delta_free(&draft->delta);
    manifest_free(&draft->manifest);
    head_free(&draft->base);
}

bool draft_opens_channel(const Draft *draft) {
    return draft->is_new_channel || draft->base.pointer.retired;
}

static int64_t next_sequence(const Draft *draft) {
    return draft->is_new_channel ? 1 : draft->base.pointer.sequence + 1;
}

/* `target` gives the version, the manifest and the step. */
static bool point_channel(const Repo *repo, const char *channel, int64_t sequence, Pointer target,
                          const SecretKey *signer, Error *err) {
    text_store(target.channel, NAME_SIZE, channel);
    target.sequence = sequence;
    target.delegation = repo->delegation;
    target.mirrors = repo->mirrors;
    target.expires_s = time(NULL) + repo->lifetime_days * DAY_S;
    AUTO(buffer_free) Buffer text = {0};
    pointer_sign(&target, repo->delegation_lines, signer, &text);
    return store_write_pointer(&repo->store, channel, &text, err);
}

/* Signing a pointer again vouches for it, so it has to be our own. */
static bool load_own_pointer(const Repo *repo, const char *channel, Head *out, Error *err) {
    if (!store_load_pointer(&repo->store, channel, out, err))
        return false;
    return public_key_equal(&out->pointer.delegation.root, &repo->delegation.root) ||
           error_set(err, "the channel %s was signed by another key", channel);
}

static bool follow_stable(const Repo *repo, const char *channel, const SecretKey *signer,
                          Error *err) {
    AUTO(head_free) Head stable = {0};
    AUTO(head_free) Head follower = {0};
    if (!load_own_pointer(repo, DEFAULT_CHANNEL, &stable, err) ||
        !store_load_pointer(&repo->store, channel, &follower, err))
        return false;
    if (follower.pointer.retired &&
        blob_equal(&follower.pointer.step.plain, &stable.pointer.step.plain))
        return true;
    stable.pointer.retired = true;
    return point_channel(repo, channel, follower.pointer.sequence + 1, stable.pointer, signer, err);
}

/* It runs after a commit with no change too, which so completes one that was cut short here. */
static bool finish_publishing(Repo *repo, const Draft *draft, const SecretKey *signer, Error *err) {
    if (draft->is_new_channel && text_list_has(&repo->known_channels, draft->channel))
        text_list_addf(&repo->warnings,
                       "the channel %s had been lost: run 'notgit key rotate', or its installs "
                       "will take this release for a downgrade",
                       draft->channel);
    channels_remember(repo);
    AUTO(text_list_free) TextList retired = {0};
    if (text_equal(draft->channel, DEFAULT_CHANNEL))
        channels_list_retired(repo, &retired);
    for (size_t i = 0; i < retired.count; i++)
        if (!follow_stable(repo, retired.items[i], signer, err))
            return error_wrap(err, "moving the retired channel %s along", retired.items[i]);
    return true;
}

/* Stores the step from the draft's base to `manifest`, and makes everything new durable. */
static bool store_step(const Repo *repo, Draft *draft, const Content *manifest, CommitList commits,
                       Pointer *target, Error *err) {
    const Head *base = &draft->base;
    bool has_previous = base->pointer.sequence;
    if (has_previous &&
        !delta_patch_manifest(repo, &base->step.manifest, manifest, &draft->delta, err))
        return false;
    Step borrowed = {.version = draft->manifest.version,
                     .manifest = *manifest,
                     .has_previous = has_previous,
                     .previous = base->pointer.step,
                     .previous_manifest = base->pointer.manifest,
                     .commits = commits,
                     .patches = draft->delta.patches};
    AUTO(buffer_free) Buffer text = {0};
    step_format(&borrowed, &text);
    if (text.size > MAX_STEP_BYTES)
        return error_set(err, "the list of changes is larger than %d bytes", MAX_STEP_BYTES);
    *target = (Pointer){.version = borrowed.version, .manifest = manifest->plain.hash};
    return store_add_document(&repo->store, &text, &target->step, err) &&
           store_settle(&repo->store, err);
}

static bool store_manifest(const Repo *repo, Manifest *manifest, Content *out, Error *err) {
    text_store(manifest->product, NAME_SIZE, repo->delegation.product);
    manifest->version = repo->newest_version + 1;
    AUTO(buffer_free) Buffer text = {0};
    manifest_format(manifest, &text);
    if (text.size > MAX_MANIFEST_BYTES)
        return error_set(err, "the list of files is larger than %d bytes", MAX_MANIFEST_BYTES);
    return store_add_document(&repo->store, &text, out, err);
}

static bool publish_no_change(Repo *repo, Draft *draft, const SecretKey *signer, Error *err) {
    Pointer target = draft->base.pointer;
    target.retired = false;
    draft->manifest.version = target.version;
    /* Reading the folder may have brought back objects that the store had lost. */
    if (!store_settle(&repo->store, err))
        return false;
    if (!target.version)
        return true;
    if (draft_opens_channel(draft) &&
        !point_channel(repo, draft->channel, next_sequence(draft), target, signer, err))
        return false;
    return finish_publishing(repo, draft, signer, err);
}

bool publish_commit(Repo *repo, Draft *draft, const char *message, const SecretKey *signer,
                    Error *err) {
    if (draft->delta.count == 0)
        return publish_no_change(repo, draft, signer, err);
    AUTO(record_free)
    Record record = {
        .commit = {repo->newest_version + 1, time(NULL), text_copy(message)},
        .sequence = next_sequence(draft),
        .parent = draft->base.pointer.version,
    };
    text_store(record.channel, NAME_SIZE, draft->channel);
    delta_list(&draft->delta, &record.commit);
    Pointer target;
    return store_manifest(repo, &draft->manifest, &record.manifest, err) &&
           store_step(repo, draft, &record.manifest, (CommitList){&record.commit, 1}, &target,
                      err) &&
           repo_save_record(repo, &record, err) &&
           point_channel(repo, draft->channel, record.sequence, target, signer, err) &&
           finish_publishing(repo, draft, signer, err);
}

static bool has_version(const CommitList *commits, int64_t version) {
    for (size_t i = 0; i < commits->count; i++)
        if (commits->items[i].version == version)
            return true;
    return false;
}

/* The version's own commit, and those behind it that the channel's players have not been told. */
static bool gather_news(const Repo *repo, const Draft *draft, CommitList *news, Content *manifest,
                        Error *err) {
    AUTO(commit_list_free) CommitList told = {0};
    if (!store_load_history(&repo->store, &draft->base.pointer, &told, err))
        return false;
    int64_t version = draft->manifest.version;
    do {
        AUTO(record_free) Record record = {0};
        if (!repo_load_record(repo, version, &record, err))
            return false;
        if (news->count == 0)
            *manifest = record.manifest;
        version = record.parent;
        commit_list_take(news, &record.commit);
    } while (version > 0 && !has_version(&told, version));
    return true;
}

bool publish_promotion(Repo *repo, Draft *draft, const SecretKey *signer, Error *err) {
    if (draft->manifest.version == draft->base.pointer.version)
        return publish_no_change(repo, draft, signer, err);
    AUTO(commit_list_free) CommitList news = {0};
    Content manifest = {0};
    Pointer target;
    return gather_news(repo, draft, &news, &manifest, err) &&
           store_step(repo, draft, &manifest, news, &target, err) &&
           point_channel(repo, draft->channel, next_sequence(draft), target, signer, err) &&
           finish_publishing(repo, draft, signer, err);
}

bool publish_retirement(Repo *repo, const char *channel, const SecretKey *signer, Error *err) {
    if (text_equal(channel, DEFAULT_CHANNEL))
        return error_set(err, DEFAULT_CHANNEL " cannot be retired: retired channels follow it");
    if (!file_exists(repo->store.dir, "channels/" DEFAULT_CHANNEL))
        return error_set(err,
                         "a retired channel follows " DEFAULT_CHANNEL ", which has no release: "
                         "run 'notgit promote VERSION " DEFAULT_CHANNEL "' first");
    channels_remember(repo);
    return follow_stable(repo, channel, signer, err);
}

bool publish_renewal(Repo *repo, const SecretKey *signer, Error *err) {
    AUTO(text_list_free) TextList channels = {0};
    if (!store_list_channels(&repo->store, &channels, err))
        return false;
    for (size_t i = 0; i < channels.count; i++) {
        AUTO(head_free) Head head = {0};
        if (!load_own_pointer(repo, channels.items[i], &head, err) ||
            !point_channel(repo, channels.items[i], head.pointer.sequence + 1, head.pointer, signer,
                           err))
            return false;
    }
    channels_remember(repo);
    return true;
}

void publish_warn_of_expiry(Repo *repo) {
    AUTO(text_list_free) TextList channels = {0};
    Error left_for_fsck;
    store_list_channels(&repo->store, &channels, &left_for_fsck);
    for (size_t i = 0; i < channels.count; i++) {
        AUTO(head_free) Head head = {0};
        if (!store_load_pointer(&repo->store, channels.items[i], &head, &left_for_fsck))
            continue;
        int64_t left_s = head.pointer.expires_s - time(NULL);
        if (left_s < repo->lifetime_days * DAY_S / WARNED_SHARE_OF_LIFETIME)
            text_list_addf(&repo->warnings, "the signature of %s %s on %s: run 'notgit renew'",
                           channels.items[i], left_s < 0 ? "expired" : "expires",
                           label_time(head.pointer.expires_s).text);
    }
}
