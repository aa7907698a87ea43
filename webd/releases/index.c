/* Copying what a store publishes into the database. */
#include <malloc.h>

#include "common/clock.h"
#include "common/unused.h"
#include "db/releases.h"
#include "db/rows.h"
#include "webd/releases/handlers.h"

typedef struct {
    int64_t product;
    Shelf *shelf;
    const Head *head;
    const CommitList *history;
    bool is_outdated;
} Indexing;

static void add_entry(DbConnection *connection, int64_t channel, const Entry *entry) {
    static const char *const KINDS[] = {
        [ENTRY_FILE] = "file", [ENTRY_FOLDER] = "folder", [ENTRY_LINK] = "link"};
    BlobName sha256 = blob_hex(&entry->content.plain.hash);
    char md5[MD5_HEX_SIZE];
    bool is_file = entry->kind == ENTRY_FILE;
    db_release_add_entry(connection, channel,
                         &(ReleaseEntry){
                             .path = entry->path,
                             .kind = KINDS[entry->kind],
                             .size = (int64_t)entry->content.plain.size,
                             .sha256 = is_file ? sha256.text : NULL,
                             .md5 = is_file ? hex_encode(entry->md5, sizeof entry->md5, md5) : NULL,
                             .executable = entry->executable,
                             .target = entry->target,
                         });
}

static ReleasePaths paths_of(const TextList *list) {
    return (ReleasePaths){list->items, list->count};
}

static int64_t milliseconds(int64_t time_s) {
    return time_s > 0 && time_s < INT64_MAX / MS_PER_S ? time_s * MS_PER_S : 0;
}

static bool write_channel(DbConnection *connection, void *context, Error *err UNUSED) {
    Indexing *indexing = context;
    const Pointer *pointer = &indexing->head->pointer;
    /* While this waited its turn, another server may have indexed a later release. */
    AUTO(release_put) Release *current = shelf_current(indexing->shelf, pointer->channel);
    indexing->is_outdated = current && &current->head != indexing->head;
    if (indexing->is_outdated)
        return true;
    const Manifest *manifest = &indexing->head->manifest;
    ManifestTotals totals = manifest_totals(manifest);
    BlobName step = blob_hex(&pointer->step.plain.hash);
    char key[PUBLIC_KEY_TEXT_SIZE], fingerprint[FINGERPRINT_TEXT_SIZE];
    ReleaseChannel row = {
        .product = indexing->product,
        .name = pointer->channel,
        .version = pointer->version,
        .step = step.text,
        .public_key = public_key_format(&pointer->delegation.root, key),
        .fingerprint = public_key_fingerprint(&pointer->delegation.root, fingerprint),
        .expires_ms = milliseconds(pointer->expires_s),
        .files = (int64_t)totals.files,
        .bytes = (int64_t)totals.bytes,
    };
    bool moved;
    int64_t channel = db_release_set_channel(connection, &row, &moved);
    for (size_t i = 0; moved && i < manifest->count; i++)
        add_entry(connection, channel, &manifest->entries[i]);
    for (size_t i = 0; moved && i < indexing->history->count; i++) {
        const Commit *commit = &indexing->history->items[i];
        db_release_add_commit(connection, indexing->product, channel,
                              &(ReleaseCommit){commit->version, milliseconds(commit->time_s),
                                               commit->message, paths_of(&commit->added),
                                               paths_of(&commit->changed),
                                               paths_of(&commit->removed)});
    }
    return true;
}

static bool index_channel(Db *db, Shelf *shelf, const char *channel, Error *err) {
    AUTO(release_put) Release *release = shelf_current(shelf, channel);
    if (!release || release->is_indexed)
        return true;
    AUTO(commit_list_free) CommitList history = {0};
    Indexing indexing = {shelf->product->id, shelf, &release->head, &history};
    release->is_indexed =
        store_load_history(&shelf->store, &release->head.pointer, &history, err) &&
        db_write(db, write_channel, &indexing, err);
    commit_list_free(&history);
    malloc_trim(0); /* or each thread that has ever indexed keeps the memory it took */
    return indexing.is_outdated ? index_channel(db, shelf, channel, err) : release->is_indexed;
}

static bool remove_channel(DbConnection *connection, void *channel, Error *err UNUSED) {
    db_release_remove_channel(connection, row_integer(channel, "id"));
    return true;
}

static bool list_open_channels(Shelf *shelf, TextList *out, Error *err) {
    AUTO(text_list_free) TextList all = {0};
    if (!store_list_channels(&shelf->store, &all, err))
        return false;
    for (size_t i = 0; i < all.count; i++) {
        AUTO(release_put) Release *release = shelf_current(shelf, all.items[i]);
        if (!release || !release->head.pointer.retired)
            text_list_add(out, all.items[i]);
    }
    return true;
}

bool index_update(Db *db, Product *product, Error *err) {
    Shelf *shelf = product->releases;
    AUTO(text_list_free) TextList channels = {0};
    AUTO_JSON json_t *indexed = db_release_channels(db_read(db), product->id);
    if (!db_read_end(db, err) || (shelf && !list_open_channels(shelf, &channels, err)))
        return false;
    size_t i;
    json_t *row;
    json_array_foreach (indexed, i, row) {
        if (!text_list_has(&channels, json_text_at(row, "name", "")) &&
            !db_write(db, remove_channel, row, err))
            return false;
    }
    for (i = 0; shelf && i < channels.count; i++)
        if (!index_channel(db, shelf, channels.items[i], err))
            return false;
    return true;
}
