/* The verbs that check and trim the store. */
#include <inttypes.h>

#include "common/memory.h"
#include "common/text.h"
#include "common/unused.h"
#include "updater/base/meter.h"
#include "updater/base/tree.h"
#include "updater/base/workers.h"
#include "updater/notgit/channels.h"
#include "updater/notgit/command.h"
#include "updater/notgit/publish.h"
#include "updater/notgit/snapshot.h"
#include "updater/store/reach.h"

typedef struct {
    Repo *repo;
    Reach stored;
    bool *damaged; /* for each stored object */
    TextList problems;
} Audit;

static void audit_free(Audit *audit) {
    reach_free(&audit->stored);
    memory_release(&audit->damaged);
    text_list_free(&audit->problems);
}

static bool hash_object(void *context, size_t index, int worker UNUSED, Error *err) {
    Audit *audit = context;
    const Blob *named = &audit->stored.items[index].blob;
    AUTO(fd_close) int fd = -1;
    Blob found;
    if (!store_open_object(&audit->repo->store, named, &fd, err) ||
        !blob_of_file(fd, audit->repo->monitor, &found, err))
        return false;
    audit->damaged[index] = !blob_equal(&found, named);
    return true;
}

static bool hash_objects(Audit *audit, Error *err) {
    Monitor *monitor = audit->repo->monitor;
    if (!reach_add_stored(&audit->stored, &audit->repo->store, err))
        return false;
    audit->damaged = memory_zeroed(audit->stored.count + 1, sizeof(bool));
    return monitor_begin(monitor, STAGE_READING, audit->stored.bytes, err) &&
           workers_run(&(WorkersDef){hash_object, audit, audit->stored.count, .monitor = monitor},
                       err);
}

static const char *fault_of(const Audit *audit, const Blob *blob) {
    size_t position;
    if (!hash_index_find(&audit->stored.index, &blob->hash, &position))
        return "missing";
    return audit->damaged[position] ? "damaged" : NULL;
}

static void audit_version(Audit *audit, int64_t version) {
    AUTO(record_free) Record record = {0};
    AUTO(manifest_free) Manifest manifest = {0};
    const Store *store = &audit->repo->store;
    Error problem;
    if (!repo_load_record(audit->repo, version, &record, &problem) ||
        (store_has(store, content_on_wire(&record.manifest)) &&
         !store_load_manifest(store, &record.manifest, &manifest, &problem))) {
        text_list_addf(&audit->problems, "version %" PRId64 ": %s", version, problem.message);
        return;
    }
    for (size_t i = 0; i < manifest.count; i++) {
        const Entry *entry = &manifest.entries[i];
        const char *fault = fault_of(audit, &entry->content.plain)
                                ?: fault_of(audit, content_on_wire(&entry->content));
        if (entry->kind == ENTRY_FILE && fault)
            text_list_addf(&audit->problems, "version %" PRId64 ": %s is %s", version, entry->path,
                           fault);
    }
}

static bool check_channel(const Repo *repo, const char *channel, Error *err) {
    AUTO(head_free) Head head = {0};
    AUTO(commit_list_free) CommitList history = {0};
    if (!store_load_head(&repo->store, channel, &head, err))
        return false;
    if (!public_key_equal(&head.pointer.delegation.root, &repo->delegation.root))
        return error_set(err, "it was signed by another root key");
    if (head.pointer.delegation.serial != repo->delegation.serial)
        return error_set(err, "it is signed with a replaced key: run 'notgit renew'");
    return store_load_history(&repo->store, &head.pointer, &history, err);
}

static bool run_audit(Audit *audit, Error *err) {
    AUTO(text_list_free) TextList channels = {0};
    if (!hash_objects(audit, err) || !store_list_channels(&audit->repo->store, &channels, err))
        return false;
    for (size_t i = 0; i < audit->stored.count; i++)
        if (audit->damaged[i])
            text_list_addf(&audit->problems, "%s is damaged",
                           blob_path(&audit->stored.items[i].blob.hash).text);
    for (int64_t version = 1; version <= audit->repo->newest_version; version++)
        audit_version(audit, version);
    Error problem;
    if (!channels_check_none_lost(audit->repo, &problem))
        text_list_add(&audit->problems, problem.message);
    for (size_t i = 0; i < channels.count; i++)
        if (!check_channel(audit->repo, channels.items[i], &problem))
            text_list_addf(&audit->problems, "channel %s: %s", channels.items[i], problem.message);
    return true;
}

/* Objects are named by their contents, so storing the folder's files afresh replaces lost ones. */
static bool restore_from_folder(Repo *repo, Error *err) {
    AUTO(audit_free) Audit audit = {.repo = repo};
    if (!hash_objects(&audit, err))
        return false;
    for (size_t i = 0; i < audit.stored.count; i++)
        if (audit.damaged[i] &&
            !tree_remove(repo->store.dir, blob_path(&audit.stored.items[i].blob.hash).text, err))
            return false;
    AUTO(manifest_free) Manifest manifest = {0};
    return store_begin(&repo->store, err) && snapshot_take(repo, &(Manifest){0}, &manifest, err) &&
           store_settle(&repo->store, err);
}

bool verb_fsck(Command *command, Error *err) {
    AUTO(audit_free) Audit audit = {.repo = &command->repo};
    if ((command->options.repair && !restore_from_folder(&command->repo, err)) ||
        !run_audit(&audit, err))
        return false;
    publish_warn_of_expiry(&command->repo);
    command->found_faults = audit.problems.count > 0;
    report(command, "{sb sI sI so}", "ok", !command->found_faults, "objects",
           (json_int_t)audit.stored.count, "bytes", (json_int_t)audit.stored.bytes, "problems",
           text_list_to_json(&audit.problems));
    meter_clear();
    for (size_t i = 0; i < audit.problems.count; i++)
        fprintf(stderr, "%s: %s\n", PROGRAM, audit.problems.items[i]);
    if (!command->found_faults)
        say(command, "The store is sound: %s, %s, %s.\n",
            label_count((size_t)command->repo.newest_version, "version").text,
            label_count(audit.stored.count, "object").text, label_bytes(audit.stored.bytes).text);
    else
        say(command, "Found %s. %s\n", label_count(audit.problems.count, "problem").text,
            command->options.repair
                ? "The rest can come only from a backup of " STORE_FOLDER "/."
                : "'notgit fsck --repair' restores what the folder's files still hold.");
    return true;
}

bool verb_gc(Command *command, Error *err) {
    const Options *options = &command->options;
    ReachDef kept = {.releases = options->keep ?: DEFAULT_KEPT_RELEASES, .plain_too = true};
    Swept swept;
    if (!channels_check_none_lost(&command->repo, err) ||
        (!options->dry_run && !store_begin(&command->repo.store, err)) ||
        !store_sweep(&command->repo.store, (SweepDef){kept, .dry_run = options->dry_run}, &swept,
                     err))
        return false;
    report(command, "{sI sI sb}", "removed_objects", (json_int_t)swept.objects, "removed_bytes",
           (json_int_t)swept.bytes, "dry_run", options->dry_run);
    say(command, "%s %s (%s), keeping the last %s of each channel.\n",
        options->dry_run ? "Would remove" : "Removed", label_count(swept.objects, "object").text,
        label_bytes(swept.bytes).text, label_count((size_t)kept.releases, "version").text);
    return true;
}
