/* Writing the channels as static files, for any web server. */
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
#include "updater/store/reach.h"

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
    if (!command_channels_to_send(command, &channels, err))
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
    if (export.copied == 0)
        say_only_commits_go(command);
    if (swept.objects)
        say(command, "Removed %s, %s.\n", label_count(swept.objects, "old object").text,
            label_bytes(swept.bytes).text);
    return true;
}
