/* The verbs that check, trim and copy the store. */
#include <inttypes.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/text.h"
#include "common/unused.h"
#include "updater/base/meter.h"
#include "updater/base/tree.h"
#include "updater/base/workers.h"
#include "updater/format/pack.h"
#include "updater/notgit/command.h"
#include "updater/notgit/publish.h"
#include "updater/notgit/scan.h"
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

/* Without its pointer, everything that a channel holds would pass for garbage. */
static bool check_no_channel_is_lost(const Repo *repo, Error *err) {
    AUTO(text_list_free) TextList channels = {0};
    if (!store_list_channels(&repo->store, &channels, err))
        return false;
    for (int64_t version = repo->newest_version; version > 0; version--) {
        AUTO(record_free) Record record = {0};
        Error reported_by_the_audit;
        if (repo_load_record(repo, version, &record, &reported_by_the_audit) &&
            !text_list_has(&channels, record.channel))
            return error_set(err,
                             STORE_FOLDER "/channels/%s is missing: to bring it back, run 'notgit "
                                          "promote %" PRId64 " %s' and then 'notgit key rotate'",
                             record.channel, version, record.channel);
    }
    return true;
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
    if (!check_no_channel_is_lost(audit->repo, &problem))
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
    if (!check_no_channel_is_lost(&command->repo, err) ||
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

typedef struct {
    const Repo *repo;
    Store site;
    Reach needed;
    atomic_size_t copied;
    _Atomic uint64_t copied_bytes;
} Export;

static void export_free(Export *export) {
    Error left_for_the_next_export;
    if (export->site.incoming >= 0)
        tree_remove(export->site.dir, "incoming", &left_for_the_next_export);
    store_close(&export->site);
    reach_free(&export->needed);
}

static bool export_object(void *context, size_t index, int worker UNUSED, Error *err) {
    Export *export = context;
    const Needed *needed = &export->needed.items[index];
    const Blob *blob = &needed->blob;
    if (store_has(&export->site, blob) ||
        (needed->optional && !store_has(&export->repo->store, blob)))
        return monitor_add(export->repo->monitor, blob->size, err);
    AUTO(fd_close) int fd = -1;
    AUTO(new_object_free) NewObject object = {0};
    if (!store_open_object(&export->repo->store, blob, &fd, err) ||
        !new_object_start(&export->site, export->repo->monitor, &object, err))
        return false;
    object.sink.is_progress = true;
    if (!unpack_content(fd, &(Content){.plain = *blob}, &object.sink, err))
        return error_wrap(err, "copying %s", blob_path(&blob->hash).text);
    export->copied++;
    export->copied_bytes += blob->size;
    return new_object_keep(&object, blob, err);
}

static bool check_site_is_ours(const Export *export, Error *err) {
    AUTO(text_list_free) TextList channels = {0};
    if (!store_list_channels(&export->site, &channels, err))
        return false;
    const Delegation *ours = &export->repo->delegation;
    for (size_t i = 0; i < channels.count; i++) {
        AUTO(head_free) Head head = {0};
        Error about_to_be_replaced;
        const Delegation *theirs = &head.pointer.delegation;
        if (store_load_pointer(&export->site, channels.items[i], &head, &about_to_be_replaced) &&
            (!public_key_equal(&theirs->root, &ours->root) ||
             !text_equal(theirs->product, ours->product)))
            return error_set(err, "it holds %s under another product's key", theirs->product);
    }
    return true;
}

static bool lists_folder(const Repo *repo, const Manifest *manifest, int folder) {
    for (size_t i = 0; i < manifest->count; i++) {
        if (manifest->entries[i].kind != ENTRY_FOLDER)
            continue;
        AUTO(fd_close) int listed = tree_open_folder(repo->folder, manifest->entries[i].path);
        if (listed >= 0 && tree_is_same(listed, folder))
            return true;
    }
    return false;
}

/* Commits leave an exported tree out, so the next would take the folder's files from players. */
static bool check_site_is_not_published(const Export *export, Error *err) {
    const Repo *repo = export->repo;
    AUTO(text_list_free) TextList channels = {0};
    if (!store_list_channels(&repo->store, &channels, err))
        return false;
    for (size_t i = 0; i < channels.count; i++) {
        AUTO(head_free) Head head = {0};
        if (!store_load_head(&repo->store, channels.items[i], &head, err))
            return false;
        if (lists_folder(repo, &head.manifest, export->site.dir))
            return error_set(err, "it is part of the release on %s; export to a new folder",
                             channels.items[i]);
    }
    return true;
}

static bool open_site(Export *export, const char *path, Error *err) {
    static const char NOTE[] = "This folder was written by 'notgit export'.\n";
    if (!folder_create(AT_FDCWD, path, 0777, err) ||
        !store_open(AT_FDCWD, path, &export->site, err))
        return false;
    int site = export->site.dir;
    if (tree_is_same(site, export->repo->folder) || tree_is_same(site, export->repo->store.dir))
        return error_set(err, "an export needs a folder of its own");
    if (!monitor_lock(export->repo->monitor, site, err) || !check_site_is_ours(export, err))
        return false;
    if (!file_exists(site, EXPORT_MARKER) && !check_site_is_not_published(export, err))
        return false;
    /* An export clears and prunes these, so they must not be somebody else's. */
    if (!file_exists(site, EXPORT_MARKER) && !file_exists(site, "channels") &&
        (file_exists(site, "incoming") || file_exists(site, "objects")))
        return error_set(err, "it has an 'incoming' or 'objects' folder that no export made");
    return file_replace(site, EXPORT_MARKER, NOTE, sizeof NOTE - 1, 0666, err) &&
           store_begin(&export->site, err);
}

/* The pointer goes last, so a web server never offers a release that is not all there. */
static bool export_channel(Export *export, const char *channel, Error *err) {
    const Repo *repo = export->repo;
    AUTO(head_free) Head head = {0};
    reach_free(&export->needed);
    if (!store_load_pointer(&repo->store, channel, &head, err) ||
        !reach_add_channel(&export->needed, &repo->store, &head.pointer, (ReachDef){.releases = 1},
                           err))
        return false;
    WorkersDef work = {export_object, export, export->needed.count, .monitor = repo->monitor};
    return monitor_begin(repo->monitor, STAGE_COPYING, export->needed.bytes, err) &&
           workers_run(&work, err) && store_settle(&export->site, err) &&
           store_write_pointer(&export->site, channel, &head.pointer_text, err);
}

bool verb_export(Command *command, Error *err) {
    const char *path = command->arguments[0];
    AUTO(text_list_free) TextList channels = {0};
    AUTO(export_free) Export export = {.repo = &command->repo, .site = STORE_CLOSED};
    if (!command_channels(command, &channels, err))
        return false;
    bool exported = open_site(&export, path, err);
    for (size_t i = 0; exported && i < channels.count; i++)
        exported = export_channel(&export, channels.items[i], err);
    Swept swept = {0};
    ReachDef kept = {.releases = DEFAULT_KEPT_RELEASES};
    if (!exported ||
        (command->options.prune && !store_sweep(&export.site, (SweepDef){kept}, &swept, err)))
        return error_wrap(err, "exporting to %s", path);
    publish_warn_of_expiry(&command->repo);
    report(command, "{so sI sI sI}", "channels", text_list_to_json(&channels), "copied_objects",
           (json_int_t) export.copied, "copied_bytes", (json_int_t) export.copied_bytes,
           "removed_objects", (json_int_t)swept.objects);
    say(command, "Exported %s to %s: %s, %s.\n", label_count(channels.count, "channel").text, path,
        label_count(export.copied, "new object").text, label_bytes(export.copied_bytes).text);
    if (swept.objects)
        say(command, "Removed %s, %s.\n", label_count(swept.objects, "old object").text,
            label_bytes(swept.bytes).text);
    return true;
}
