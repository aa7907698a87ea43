#include "updater/notgit/snapshot.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/memory.h"
#include "updater/base/stamps.h"
#include "updater/base/tree.h"
#include "updater/base/workers.h"
#include "updater/format/pack.h"
#include "updater/notgit/scan.h"
#include "updater/notgit/secrets.h"

enum { READ_ATTEMPTS = 3, MIN_SAVED_BYTES = 64 };

/* Some threads are usually waiting for the disk. */
enum { MAX_BUSY_THREADS = 8, WAITING_THREADS = 2 };

/* What reading one entry found out. */
typedef struct {
    Stamp stamp;
    bool stamp_is_usable, is_known;
    const char *secret; /* what keeps it out of the release, if anything */
} Reading;

typedef struct {
    Repo *repo;
    const Manifest *known;
    Manifest *manifest;
    HashIndex known_by_hash;
    Stamps stamps;
    Reading *readings;
    HashIndex packed; /* the position of the entry that packs each new content */
    pthread_mutex_t packed_lock;
    SyncTally stored;
    ZSTD_CCtx *compressors[MAX_WORKERS];
} Snapshot;

static void snapshot_free(Snapshot *snapshot) {
    hash_index_free(&snapshot->known_by_hash);
    stamps_free(&snapshot->stamps);
    free(snapshot->readings);
    hash_index_free(&snapshot->packed);
    for (int i = 0; i < MAX_WORKERS; i++)
        compressor_free(&snapshot->compressors[i]);
}

static bool take_known(const Snapshot *snapshot, const Sha256 *hash, Entry *entry) {
    size_t position;
    if (!hash_index_find(&snapshot->known_by_hash, hash, &position))
        return false;
    const Entry *known = &snapshot->known->entries[position];
    const Store *store = &snapshot->repo->store;
    if (!store_has(store, &known->content.plain) ||
        (known->content.packed.size && !store_has(store, &known->content.packed)))
        return false;
    entry->content = known->content;
    memcpy(entry->md5, known->md5, sizeof entry->md5);
    return true;
}

/* Builds often write a file again as it was, and hashing alone is far cheaper than storing. */
static bool recognise_by_hash(Snapshot *snapshot, int fd, Entry *entry, Reading *reading,
                              Error *err) {
    const Entry *before = manifest_find(snapshot->known, entry->path);
    if (!before || before->kind != ENTRY_FILE || before->content.plain.size != reading->stamp.size)
        return true;
    Blob blob;
    if (!blob_of_file(fd, snapshot->repo->monitor, &blob, err))
        return false;
    reading->is_known = take_known(snapshot, &blob.hash, entry);
    return true;
}

static bool copy_into_store(Snapshot *snapshot, int fd, Entry *entry, Reading *reading,
                            Error *err) {
    AUTO(new_object_free) NewObject object = {0};
    AUTO(hasher_free) Hasher md5 = hasher_start(HASH_MD5);
    const Repo *repo = snapshot->repo;
    if (!new_object_start_sized(&repo->store, reading->stamp.size, repo->monitor, &object, err))
        return false;
    object.sink.also = &md5;
    object.sink.is_progress = true;
    /* A file that grows as fast as it is read would never end; the caller sees its stamp move. */
    object.sink.max_bytes = reading->stamp.size;
    if (!sink_write_file(&object.sink, fd, err) && !object.sink.overflowed)
        return false;
    entry->content = (Content){.plain = sink_finish(&object.sink)};
    hasher_finish(&md5, entry->md5);
    reading->is_known = take_known(snapshot, &entry->content.plain.hash, entry);
    return new_object_keep(&object, &entry->content.plain, err);
}

static bool stamp_file(int fd, Stamp *out, Error *err) {
    struct stat status;
    if (fd < 0 || fstat(fd, &status) < 0)
        return error_set(err, "%m");
    *out = stamp_of(&status);
    return true;
}

static bool read_once(Snapshot *snapshot, Entry *entry, Reading *reading, bool *steady,
                      Error *err) {
    AUTO(fd_close) int fd = tree_open_file(snapshot->repo->folder, entry->path);
    *reading = (Reading){0};
    if (!stamp_file(fd, &reading->stamp, err))
        return false;
    reading->stamp_is_usable = stamp_is_settled(&reading->stamp);
    Sha256 hash;
    reading->is_known = stamps_find(&snapshot->stamps, &reading->stamp, &hash) &&
                        take_known(snapshot, &hash, entry);
    /* A stamp may be from a release of notgit that did not look for tokens. */
    bool is_cleared = reading->is_known && reading->stamp.size > MAX_TOKEN_FILE_BYTES;
    reading->secret = is_cleared ? NULL : secret_in_file(fd);
    *steady = reading->is_known || reading->secret;
    if (*steady)
        return monitor_add(snapshot->repo->monitor, reading->stamp.size, err);

    Stamp after;
    if (!recognise_by_hash(snapshot, fd, entry, reading, err) ||
        (!reading->is_known && !copy_into_store(snapshot, fd, entry, reading, err)) ||
        !stamp_file(fd, &after, err))
        return false;
    *steady = stamp_equal(&reading->stamp, &after) && entry->content.plain.size == after.size;
    return true;
}

static bool read_entry(Snapshot *snapshot, size_t position, Error *err) {
    Entry *entry = &snapshot->manifest->entries[position];
    bool steady = entry->kind != ENTRY_FILE;
    for (int attempt = 0; !steady && attempt < READ_ATTEMPTS; attempt++)
        if (!read_once(snapshot, entry, &snapshot->readings[position], &steady, err))
            return error_wrap(err, "reading %s", entry->path);
    return steady || error_set(err,
                               "%s keeps changing while it is read; stop what writes to it, or "
                               "add it to .notgitignore",
                               entry->path);
}

bool snapshot_open(const Repo *repo, const Entry *entry, int *fd, Error *err) {
    if (repo->store.incoming >= 0 || store_has(&repo->store, &entry->content.plain))
        return store_open_object(&repo->store, &entry->content.plain, fd, err);
    *fd = tree_open_file(repo->folder, entry->path);
    return *fd >= 0 || error_set(err, "%m");
}

static bool pack_if_worthwhile(const Repo *repo, ZSTD_CCtx *compressor, Entry *entry, Error *err) {
    uint64_t size = entry->content.plain.size;
    AUTO(fd_close) int fd = -1;
    if (!snapshot_open(repo, entry, &fd, err))
        return false;
    int level = pack_choose_level(compressor, fd, size);
    if (level == 0)
        return true;
    AUTO(new_object_free) NewObject object = {0};
    if (!new_object_start_sized(&repo->store, size, repo->monitor, &object, err) ||
        !pack_file(compressor, level, fd, size, &object.sink, err))
        return false;
    Blob packed = sink_finish(&object.sink);
    if (packed.size + MIN_SAVED_BYTES > size - size / 32)
        return true;
    entry->content.packed = packed;
    return new_object_keep(&object, &packed, err);
}

static bool is_new_file(const Snapshot *snapshot, size_t position) {
    const Reading *reading = &snapshot->readings[position];
    return snapshot->manifest->entries[position].kind == ENTRY_FILE && !reading->is_known &&
           !reading->secret;
}

/* Each new content is packed once, however many paths have it. */
static bool claim_packing(Snapshot *snapshot, size_t position) {
    const Sha256 *hash = &snapshot->manifest->entries[position].content.plain.hash;
    pthread_mutex_lock(&snapshot->packed_lock);
    bool is_first = hash_index_add(&snapshot->packed, hash, position);
    pthread_mutex_unlock(&snapshot->packed_lock);
    return is_first;
}

/* Packs a file straight after storing it, which keeps the processor busy while the disk is. */
static bool store_entry(void *context, size_t position, int worker, Error *err) {
    Snapshot *snapshot = context;
    Entry *entry = &snapshot->manifest->entries[position];
    if (!read_entry(snapshot, position, err))
        return false;
    if (!is_new_file(snapshot, position) || !claim_packing(snapshot, position))
        return true;
    int incoming = snapshot->repo->store.incoming;
    if (incoming >= 0 &&
        !tree_sync_now_and_then(incoming, &snapshot->stored, entry->content.plain.size, err))
        return false;
    if (!snapshot->compressors[worker])
        snapshot->compressors[worker] = ZSTD_createCCtx();
    return pack_if_worthwhile(snapshot->repo, snapshot->compressors[worker], entry, err) ||
           error_wrap(err, "packing %s", entry->path);
}

static void share_packed_forms(Snapshot *snapshot) {
    Entry *entries = snapshot->manifest->entries;
    for (size_t i = 0, twin; i < snapshot->manifest->count; i++)
        if (is_new_file(snapshot, i) &&
            hash_index_find(&snapshot->packed, &entries[i].content.plain.hash, &twin))
            entries[i].content.packed = entries[twin].content.packed;
}

static void save_stamps(const Snapshot *snapshot) {
    AUTO(stamps_free) Stamps stamps = {0};
    for (size_t i = 0; i < snapshot->manifest->count; i++) {
        const Reading *reading = &snapshot->readings[i];
        if (reading->stamp_is_usable && !reading->secret)
            stamps_add(&stamps, &reading->stamp,
                       &snapshot->manifest->entries[i].content.plain.hash);
    }
    stamps_save(snapshot->repo->store.dir, &stamps);
}

static void drop_secrets(Snapshot *snapshot) {
    Manifest *manifest = snapshot->manifest;
    size_t kept = 0;
    for (size_t i = 0; i < manifest->count; i++) {
        Entry entry = manifest->entries[i];
        if (!snapshot->readings[i].secret) {
            manifest->entries[kept++] = entry;
            continue;
        }
        text_list_addf(&snapshot->repo->warnings, "%s holds %s: left out", entry.path,
                       snapshot->readings[i].secret);
        free(entry.path);
    }
    manifest->count = kept;
}

bool snapshot_take(Repo *repo, const Manifest *known, Manifest *out, Error *err) {
    if (!scan_folder(repo, out, err))
        return false;
    AUTO(snapshot_free)
    Snapshot snapshot = {
        .repo = repo,
        .known = known,
        .manifest = out,
        .readings = memory_zeroed(out->count + 1, sizeof(Reading)),
        .packed_lock = PTHREAD_MUTEX_INITIALIZER,
    };
    manifest_index(known, &snapshot.known_by_hash);
    stamps_load(repo->store.dir, &snapshot.stamps);
    WorkersDef work = {store_entry, &snapshot, out->count,
                       workers_for_cores(MAX_BUSY_THREADS) + WAITING_THREADS, repo->monitor};
    if (!monitor_begin(repo->monitor, STAGE_READING, manifest_totals(out).bytes, err) ||
        !workers_run(&work, err))
        return false;
    share_packed_forms(&snapshot);
    save_stamps(&snapshot);
    drop_secrets(&snapshot);
    return true;
}
