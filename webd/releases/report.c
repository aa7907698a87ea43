/* The full report: written from the index once for each release, then sent as it is.
 * Also the list of channels. */
#include "common/clock.h"
#include "common/unused.h"
#include "db/releases.h"
#include "webd/releases/handlers.h"

static void append_member(Buffer *out, const char *key, json_t *value) {
    AUTO_JSON json_t *name = json_string(key);
    if (out->data[out->size - 1] != '{')
        buffer_append_text(out, ",");
    json_append(out, name);
    buffer_append_text(out, ":");
    json_append(out, value);
    json_decref(value);
}

static void append_file(const ReleaseEntry *entry, void *out) {
    append_member(out, entry->path,
                  json_pack("{ss ss sI}", "md5", entry->md5, "sha256", entry->sha256, "size",
                            (json_int_t)entry->size));
}

static void append_link(const ReleaseEntry *entry, void *out) {
    append_member(out, entry->path, json_string(entry->target));
}

static void append_commit(DbConnection *db, int64_t product, const json_t *row, Buffer *out) {
    AUTO_JSON json_t *commit =
        json_pack("{sI sI ss s[] s[] s[]}", "version", (json_int_t)json_integer_at(row, "version"),
                  "time", (json_int_t)(json_integer_at(row, "time_ms") / MS_PER_S), "message",
                  json_text_at(row, "message", ""), "added", "changed", "removed");
    AUTO_JSON json_t *changes =
        db_release_changes(db, product, json_integer_at(row, "version"), -1, 0);
    size_t i;
    json_t *change;
    json_array_foreach (changes, i, change) {
        json_array_append(json_object_get(commit, json_text_at(change, "change", "")),
                          json_object_get(change, "path"));
    }
    json_append(out, commit);
}

/* Piece by piece: as one tree, a large release's report would take many times its size. */
static void write_report(DbConnection *db, const Product *product, const char *name, Buffer *out) {
    AUTO_JSON json_t *channel = db_release_channel(db, product->id, name);
    int64_t id = json_integer_at(channel, "id");
    buffer_append_text(out, "{");
    append_member(out, "product", json_string(product->name));
    append_member(out, "channel", json_string(name));
    append_member(out, "version", json_integer(json_integer_at(channel, "version")));
    buffer_append_text(out, ",\"files\":{");
    db_release_visit(db, id, "file", append_file, out);
    buffer_append_text(out, "},\"links\":{");
    db_release_visit(db, id, "link", append_link, out);
    buffer_append_text(out, "},\"commits\":[");
    AUTO_JSON json_t *commits = db_release_commits(db, id, -1, 0);
    for (size_t i = 0; i < json_array_size(commits); i++) {
        buffer_append_text(out, i ? "," : "");
        append_commit(db, product->id, json_array_get(commits, i), out);
    }
    buffer_append_text(out, "]}\n");
}

/* Should the channel move meanwhile, the report is of the newer release, which does no harm. */
static bool ensure_report(Db *db, Product *product, Release *release, Error *err) {
    if (release->report)
        return true;
    if (!index_update(db, product, err))
        return false;
    AUTO(buffer_free) Buffer text = {0};
    write_report(db_read(db), product, release->head.pointer.channel, &text);
    if (!db_read_end(db, err))
        return false;
    release->report = prebuilt_new(&(PrebuiltDef){TYPE_JSON, text.data, text.size});
    return true;
}

bool report_get(Request *request, Error *err) {
    AUTO(release_put) Release *release = request_release(request, NULL);
    if (!release)
        return true;
    Product *product = request_product(request);
    Shelf *shelf = product->releases;
    pthread_mutex_lock(&shelf->index_lock);
    bool is_ready = ensure_report(request_server(request)->db, product, release, err);
    pthread_mutex_unlock(&shelf->index_lock);
    return is_ready && request_reply_prebuilt(request, release->report);
}

bool channels_get(Request *request, Error *err UNUSED) {
    AUTO_JSON json_t *rows = db_release_channels(request_db(request), request_product(request)->id);
    json_t *channels = json_array();
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        json_array_append_new(channels,
                              json_pack("{ss sI}", "name", json_text_at(row, "name", ""), "version",
                                        (json_int_t)json_integer_at(row, "version")));
    }
    return request_reply_json(request, 200, json_pack("{so}", "channels", channels));
}
