#include "db/releases.h"

#include <string.h>

#include "common/text.h"
#include "db/sql.h"

#define SELECT_CHANNELS                                                                            \
    "SELECT id, name, version, files, bytes, public_key, fingerprint, expires_ms,"                 \
    " (SELECT time_ms FROM release_commits c WHERE c.product = ?1 AND c.version = r.version)"      \
    " AS time_ms, (SELECT count(*) FROM release_log WHERE channel = r.id) AS commits"              \
    " FROM release_channels r WHERE product = ?1"

#define SELECT_COMMITS                                                                             \
    "SELECT c.version, time_ms, message, added, changed, removed FROM release_commits c"

json_t *db_release_channels(DbConnection *connection, int64_t product) {
    return sql_objects(connection, SELECT_CHANNELS " ORDER BY name <> 'stable', name", product);
}

json_t *db_release_channel(DbConnection *connection, int64_t product, const char *name) {
    return sql_object(connection, SELECT_CHANNELS " AND name = ?2", product, name);
}

json_t *db_release_commits(DbConnection *connection, int64_t channel, int64_t limit,
                           int64_t offset) {
    return sql_objects(connection,
                       SELECT_COMMITS
                       " JOIN release_log l ON l.version = c.version WHERE l.channel = ?1"
                       " AND c.product = (SELECT product FROM release_channels WHERE id = ?1)"
                       " ORDER BY l.position LIMIT ?2 OFFSET ?3",
                       channel, limit, offset);
}

json_t *db_release_commit(DbConnection *connection, int64_t product, int64_t version) {
    return sql_object(connection, SELECT_COMMITS " WHERE product = ?1 AND version = ?2", product,
                      version);
}

json_t *db_release_changes(DbConnection *connection, int64_t product, int64_t version,
                           int64_t limit, int64_t offset) {
    return sql_objects(
        connection,
        "SELECT change, path FROM release_changes WHERE product = ?1 AND version = ?2"
        " ORDER BY change, path LIMIT ?3 OFFSET ?4",
        product, version, limit, offset);
}

json_t *db_release_folder(DbConnection *connection, int64_t channel, const char *folder,
                          int64_t limit, int64_t offset) {
    return sql_objects(connection,
                       "SELECT name, folder || name AS path, kind, size, sha256, md5,"
                       " executable AS \"executable:bool\", target FROM release_entries"
                       " WHERE channel = ?1 AND folder = ?2"
                       " ORDER BY kind <> 'folder', name LIMIT ?3 OFFSET ?4",
                       channel, folder, limit, offset);
}

bool db_release_has_folder(DbConnection *connection, int64_t channel, const char *parent,
                           const char *name) {
    return sql_integer(connection,
                       "SELECT count(*) FROM release_entries"
                       " WHERE channel = ?1 AND folder = ?2 AND name = ?3 AND kind = 'folder'",
                       channel, parent, name) > 0;
}

void db_release_visit(DbConnection *connection, int64_t channel, const char *kind,
                      ReleaseEntryVisitor *visit, void *context) {
    AUTO(query_end)
    Query query = sql_query(connection,
                            "SELECT folder || name, size, sha256, md5, executable, target"
                            " FROM release_entries WHERE channel = ?1 AND kind = ?2"
                            " ORDER BY folder, name",
                            channel, kind);
    while (query_next(&query))
        visit(&(ReleaseEntry){query_text(&query, 0), kind, query_integer(&query, 1),
                              query_text(&query, 2), query_text(&query, 3),
                              query_integer(&query, 4), query_text(&query, 5)},
              context);
}

static void empty_channel(DbConnection *connection, int64_t channel) {
    sql_run(connection, "DELETE FROM release_entries WHERE channel = ?1", channel);
    sql_run(connection, "DELETE FROM release_log WHERE channel = ?1", channel);
}

int64_t db_release_set_channel(DbConnection *connection, const ReleaseChannel *channel,
                               bool *moved) {
    *moved = !sql_integer(
        connection, "SELECT 1 FROM release_channels WHERE product = ?1 AND name = ?2 AND step = ?3",
        channel->product, channel->name, channel->step);
    int64_t id = sql_integer(
        connection,
        "INSERT INTO release_channels"
        " (product, name, version, step, public_key, fingerprint, expires_ms, files, bytes)"
        " VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9) ON CONFLICT (product, name) DO UPDATE SET"
        " version = ?3, step = ?4, public_key = ?5, fingerprint = ?6, expires_ms = ?7, files = ?8,"
        " bytes = ?9 RETURNING id",
        channel->product, channel->name, channel->version, channel->step, channel->public_key,
        channel->fingerprint, channel->expires_ms, channel->files, channel->bytes);
    if (*moved)
        empty_channel(connection, id);
    db_touch(connection, DB_TOPIC_RELEASES);
    return id;
}

void db_release_add_entry(DbConnection *connection, int64_t channel, const ReleaseEntry *entry) {
    const char *slash = strrchr(entry->path, '/'), *name = slash ? slash + 1 : entry->path;
    AUTO_FREE char *folder = text_format("%.*s", (int)(name - entry->path), entry->path);
    sql_run(connection, "INSERT INTO release_entries VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9)",
            channel, folder, name, entry->kind, entry->size, entry->sha256, entry->md5,
            entry->executable, entry->target);
}

static void add_changes(DbConnection *connection, int64_t product, int64_t version,
                        const char *change, ReleasePaths paths) {
    for (size_t i = 0; i < paths.count; i++)
        sql_run(connection,
                "INSERT INTO release_changes VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO NOTHING",
                product, version, change, paths.paths[i]);
}

void db_release_add_commit(DbConnection *connection, int64_t product, int64_t channel,
                           const ReleaseCommit *commit) {
    sql_run(connection,
            "INSERT INTO release_log SELECT ?1, coalesce(max(position) + 1, 0), ?2"
            " FROM release_log WHERE channel = ?1",
            channel, commit->version);
    /* A store that was made afresh uses the same numbers for other commits. */
    bool is_new = sql_run(
        connection,
        "INSERT INTO release_commits AS c VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7)"
        " ON CONFLICT (product, version) DO UPDATE SET"
        " time_ms = ?3, message = ?4, added = ?5, changed = ?6, removed = ?7"
        " WHERE (c.time_ms, c.message, c.added, c.changed, c.removed) <> (?3, ?4, ?5, ?6, ?7)",
        product, commit->version, commit->time_ms, commit->message, commit->added.count,
        commit->changed.count, commit->removed.count);
    if (!is_new)
        return;
    sql_run(connection, "DELETE FROM release_changes WHERE product = ?1 AND version = ?2", product,
            commit->version);
    add_changes(connection, product, commit->version, "added", commit->added);
    add_changes(connection, product, commit->version, "changed", commit->changed);
    add_changes(connection, product, commit->version, "removed", commit->removed);
}

void db_release_remove_channel(DbConnection *connection, int64_t channel) {
    empty_channel(connection, channel);
    sql_run(connection, "DELETE FROM release_channels WHERE id = ?1", channel);
    db_touch(connection, DB_TOPIC_RELEASES);
}
