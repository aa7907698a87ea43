/* The change log, its feed, and the file browser. */
#include "webd/site/release_pages.h"

#include <string.h>

#include "common/text.h"
#include "db/releases.h"
#include "webd/api/filters.h"
#include "webd/site/site.h"

enum { COMMITS_PER_PAGE = 20, PATHS_IN_LOG = 12, PATHS_PER_PAGE = 500 };

const Parameter PAGE_CHANNEL = {"channel", "The release channel; default stable"};

bool page_add_release(Request *request, json_t *model) {
    const char *asked = request_query(request, PAGE_CHANNEL.name);
    json_t *channels = db_release_channels(request_db(request), request_product(request)->id);
    json_t *release = asked ? NULL : json_array_get(channels, 0);
    for (size_t i = 0; asked && i < json_array_size(channels); i++)
        if (text_equal(json_text_at(json_array_get(channels, i), "name", ""), asked))
            release = json_array_get(channels, i);
    for (size_t i = 0; i < json_array_size(channels); i++)
        row_set_flag(json_array_get(channels, i), "chosen", json_array_get(channels, i) == release);
    row_set(model, "release", json_incref(release));
    row_set_flag(model, "several_channels", json_array_size(channels) > 1);
    row_set(model, "channels", channels);
    const char *name = json_text_at(release, "name", "stable");
    row_set(model, "channel_query",
            text_equal(name, "stable") ? NULL : json_sprintf("?channel=%s", name));
    return release || !asked ||
           !request_refuse(request, 404, "unknown_channel", "There is no channel '%.64s'.", asked);
}

static int64_t channel_of(const json_t *model) {
    return row_integer(json_object_get(model, "release"), "id");
}

static int64_t count_paths(const json_t *commit) {
    return row_integer(commit, "added") + row_integer(commit, "changed") +
           row_integer(commit, "removed");
}

/* Each commit gains its first `paths`, and how many `more` there are. */
static void add_commits(Request *request, json_t *model) {
    DbConnection *db = request_db(request);
    int64_t offset = request_integer(request, &OFFSET);
    json_t *commits = db_release_commits(db, channel_of(model), COMMITS_PER_PAGE + 1, offset);
    for (size_t i = 0; i < json_array_size(commits); i++) {
        json_t *commit = json_array_get(commits, i);
        json_t *paths = db_release_changes(db, request_product(request)->id,
                                           row_integer(commit, "version"), PATHS_IN_LOG, 0);
        row_set_integer(commit, "more", count_paths(commit) - (int64_t)json_array_size(paths));
        row_set(commit, "paths", paths);
    }
    page_add_list(model, request, "commits", commits, offset, COMMITS_PER_PAGE);
}

static bool changes_page(Request *request, Error *err UNUSED) {
    AUTO_JSON json_t *model = page_new(request, "changes", "Changes");
    if (!page_add_release(request, model))
        return true;
    add_commits(request, model);
    return page_reply(request, 200, "changes.html", STEAL(model));
}

static bool feed_get(Request *request, Error *err UNUSED) {
    AUTO_JSON json_t *model = page_new(request, NULL, NULL);
    if (!page_add_release(request, model))
        return true;
    add_commits(request, model);
    row_set_text(model, "base_url", request_base_url(request));
    row_set_integer(model, "updated_ms", row_integer(json_object_get(model, "release"), "time_ms"));
    return page_reply_as(request, "application/atom+xml", "changes.atom", STEAL(model));
}

static bool commit_page(Request *request, Error *err UNUSED) {
    DbConnection *db = request_db(request);
    int64_t product = request_product(request)->id, version = 0;
    text_to_integer(request_parameter(request, "version"), &version);
    json_t *commit = db_release_commit(db, product, version);
    if (!commit)
        return request_refuse(request, 404, "unknown_version", "There is no such version.");
    AUTO_FREE char *title = text_format("Version %lld", (long long)version);
    json_t *model = page_new(request, "changes", title);
    int64_t offset = request_integer(request, &OFFSET);
    row_set(model, "commit", commit);
    page_add_list(model, request, "paths",
                  db_release_changes(db, product, version, PATHS_PER_PAGE + 1, offset), offset,
                  PATHS_PER_PAGE);
    return page_reply(request, 200, "commit.html", model);
}

/* [{name, path}] for each folder on the way down. */
static json_t *breadcrumbs(const char *folder) {
    json_t *crumbs = json_array();
    for (const char *name = folder, *slash; (slash = strchr(name, '/')); name = slash + 1)
        json_array_append_new(crumbs, json_pack("{ss% ss%}", "name", name, (size_t)(slash - name),
                                                "path", folder, (size_t)(slash + 1 - folder)));
    return crumbs;
}

static bool has_folder(Request *request, const json_t *model, const char *folder) {
    AUTO_FREE char *path = text_format("%.*s", (int)strlen(folder) - 1, folder);
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    AUTO_FREE char *parent = text_format("%.*s", (int)(name - path), path);
    return db_release_has_folder(request_db(request), channel_of(model), parent, name);
}

static bool files_page(Request *request, Error *err UNUSED) {
    const char *path = request_parameter(request, "path");
    AUTO_FREE char *folder =
        text_format("%s%s", path, !*path || text_ends_with(path, "/") ? "" : "/");
    AUTO_JSON json_t *model = page_new(request, "files", "Files");
    if (!page_add_release(request, model))
        return true;
    int64_t offset = request_integer(request, &OFFSET);
    json_t *entries = db_release_folder(request_db(request), channel_of(model), folder,
                                        PATHS_PER_PAGE + 1, offset);
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        row_set_flag(entry, json_text_at(entry, "kind", ""), true);
    }
    page_add_list(model, request, "entries", entries, offset, PATHS_PER_PAGE);
    if (*folder && json_array_size(entries) == 0 && (offset || !has_folder(request, model, folder)))
        return request_refuse(request, 404, "not_found",
                              "The release has no files in that folder.");
    row_set(model, "crumbs", breadcrumbs(folder));
    return page_reply(request, 200, "files.html", STEAL(model));
}

const Route RELEASE_PAGES[] = {
    {"GET", "/:product/changes", changes_page, "The change log", ACCESS_ANYONE, ON_WORKER,
     .cached_by = DB_TOPIC_RELEASES, .query = QUERY(&PAGE_CHANNEL, &OFFSET), .produces = TYPE_HTML},
    {"GET", "/:product/changes.atom", feed_get, "The change log, as a feed", ACCESS_ANYONE,
     ON_WORKER, .cached_by = DB_TOPIC_RELEASES, .query = QUERY(&PAGE_CHANNEL, &OFFSET),
     .produces = "application/atom+xml"},
    {"GET", "/:product/changes/:version", commit_page, "One commit, with all of its files",
     ACCESS_ANYONE, ON_WORKER, .cached_by = DB_TOPIC_RELEASES, .query = QUERY(&OFFSET),
     .produces = TYPE_HTML},
    {"GET", "/:product/files/*path", files_page, "A folder of the current release, with hashes",
     ACCESS_ANYONE, ON_WORKER, .cached_by = DB_TOPIC_RELEASES,
     .query = QUERY(&PAGE_CHANNEL, &OFFSET), .produces = TYPE_HTML},
    {0},
};
