#include "updater/notgit/repo.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/json.h"
#include "common/text.h"
#include "updater/base/tree.h"

static const char COMMITS_FOLDER[] = "commits", RECORD_FORMAT[] = "notgit-commit";
enum { FORMAT_VERSION = 1 };

static bool take_settings(const json_t *json, Repo *repo, Error *err) {
    repo->delegation_lines = text_copy(json_text_at(json, "delegation", ""));
    repo->lifetime_days = json_integer_value(json_object_get(json, "lifetime_days"));
    if (repo->lifetime_days < 1 || repo->lifetime_days > MAX_LIFETIME_DAYS)
        return error_set(err, "lifetime_days must be from 1 to %d", MAX_LIFETIME_DAYS);
    if (!text_list_add_json(&repo->mirrors, json_object_get(json, "mirrors")) ||
        repo->mirrors.count > MAX_MIRRORS)
        return error_set(err, "mirrors must be a list of up to %d addresses", MAX_MIRRORS);
    for (size_t i = 0; i < repo->mirrors.count; i++)
        if (!url_check(repo->mirrors.items[i], err))
            return false;
    if (!text_list_add_json(&repo->known_channels, json_object_get(json, "channels")))
        return error_set(err, "channels must be a list of names");
    return delegation_parse(repo->delegation_lines, &repo->delegation, err);
}

static bool load_settings(Repo *repo, Error *err) {
    AUTO_JSON json_t *json = NULL;
    if (!store_load_settings(&repo->store, &json, err))
        return error_wrap(err, STORE_FOLDER);
    return take_settings(json, repo, err) || error_wrap(err, STORE_FOLDER "/" STORE_SETTINGS_FILE);
}

bool repo_save_settings(const Repo *repo, Error *err) {
    AUTO_JSON json_t *json = store_settings_new();
    json_object_update_new(json, json_pack("{ss sI so ss}", "product", repo->delegation.product,
                                           "lifetime_days", (json_int_t)repo->lifetime_days,
                                           "mirrors", text_list_to_json(&repo->mirrors),
                                           "delegation", repo->delegation_lines));
    json_object_set_new(json, "channels", text_list_to_json(&repo->known_channels));
    return json_write_file(repo->store.dir, STORE_SETTINGS_FILE, json, 0666, err);
}

static char *record_path(int64_t version) {
    return text_format("%s/%06" PRId64 ".json", COMMITS_FOLDER, version);
}

static bool find_newest_version(Repo *repo, Error *err) {
    AUTO(fd_close) int folder = tree_open_folder(repo->store.dir, COMMITS_FOLDER);
    if (folder < 0)
        return errno == ENOENT || error_set(err, "opening the store's commits: %m");
    AUTO(text_list_free) TextList names = {0};
    if (!tree_list(folder, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        char *end;
        int64_t version = strtoll(names.items[i], &end, 10);
        if (text_equal(end, ".json") && version > repo->newest_version && version < INT32_MAX)
            repo->newest_version = version;
    }
    return true;
}

/* A commit happens when its pointer is written. Its record comes just before, so a record that no
 * pointer has caught up with is from a commit that was cut short. Damage is left for fsck. */
static bool take_back_unfinished_commit(Repo *repo, Error *err) {
    AUTO(record_free) Record record = {0};
    AUTO(head_free) Head head = {0};
    Error damage;
    if (!repo_load_record(repo, repo->newest_version, &record, &damage) ||
        !store_load_pointer(&repo->store, record.channel, &head, &damage) ||
        head.pointer.sequence != record.sequence - 1 ||
        head.pointer.version == record.commit.version)
        return true;
    bool pointer_is_lost =
        !head.pointer.sequence && text_list_has(&repo->known_channels, record.channel);
    if (pointer_is_lost)
        return true;
    AUTO_FREE char *path = record_path(repo->newest_version--);
    return tree_remove(repo->store.dir, path, err);
}

char *repo_find_above(const char *path) {
    AUTO_FREE char *folder = realpath(path, NULL);
    for (char *slash; folder && (slash = strrchr(folder, '/')) && slash != folder;) {
        *slash = '\0';
        AUTO_FREE char *settings = tree_join(folder, STORE_FOLDER "/" STORE_SETTINGS_FILE);
        if (file_exists(AT_FDCWD, settings))
            return STEAL(folder);
    }
    return NULL;
}

static bool describe_no_store(const char *path, Error *err) {
    const char *name = text_equal(path, ".") ? "this folder" : path;
    AUTO_FREE char *above = repo_find_above(path);
    if (above)
        return error_set(err,
                         "%s is inside the published folder %s: work there, or name it with -C",
                         name, above);
    return error_set(err,
                     "%s has no store: run 'notgit init --product NAME' there, or name the "
                     "published folder with -C",
                     name);
}

bool repo_open(const char *path, bool create, Monitor *monitor, Repo *out, Error *err) {
    out->monitor = monitor;
    out->lifetime_days = DEFAULT_LIFETIME_DAYS;
    out->folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (out->folder < 0)
        return error_set(err, "opening the folder %s: %m", path);
    if (create && !folder_create(out->folder, STORE_FOLDER, 0777, err))
        return false;
    if (!create && !file_exists(out->folder, STORE_FOLDER "/" STORE_SETTINGS_FILE))
        return describe_no_store(path, err);
    if (!store_open(out->folder, STORE_FOLDER, &out->store, err) ||
        !monitor_lock(monitor, out->store.dir, err))
        return false;
    if (!file_exists(out->store.dir, STORE_SETTINGS_FILE))
        return true;
    return load_settings(out, err) && find_newest_version(out, err) &&
           take_back_unfinished_commit(out, err);
}

void repo_close(Repo *repo) {
    Error left_for_the_next_writer;
    if (repo->store.incoming >= 0)
        tree_remove(repo->store.dir, "incoming", &left_for_the_next_writer);
    store_close(&repo->store);
    fd_close(&repo->folder);
    free(repo->delegation_lines);
    text_list_free(&repo->mirrors);
    text_list_free(&repo->known_channels);
    text_list_free(&repo->warnings);
    *repo = REPO_CLOSED;
}

bool repo_load_record(const Repo *repo, int64_t version, Record *out, Error *err) {
    if (version < 1 || version > repo->newest_version)
        return error_set(err, "there is no version %" PRId64 "; 'notgit log' lists them", version);
    AUTO_FREE char *path = record_path(version);
    AUTO_JSON json_t *json = NULL;
    if (!json_read_file(repo->store.dir, path, MAX_STEP_BYTES, &json, err))
        return false;
    if (!header_check_json(json, RECORD_FORMAT, FORMAT_VERSION, err))
        return error_wrap(err, "%s", path);
    out->sequence = json_integer_value(json_object_get(json, "sequence"));
    out->parent = json_integer_value(json_object_get(json, "parent"));
    bool sound = commit_from_json(json, &out->commit) && out->commit.version == version &&
                 out->parent < version && out->sequence > 0 &&
                 text_store(out->channel, NAME_SIZE, json_text_at(json, "channel", "")) &&
                 content_from_json(json_object_get(json, "manifest"), &out->manifest);
    return sound || error_set(err, "%s is malformed", path);
}

bool repo_save_record(const Repo *repo, const Record *record, Error *err) {
    AUTO_JSON json_t *json = header_json(RECORD_FORMAT, FORMAT_VERSION);
    json_object_update_new(json, commit_to_json(&record->commit));
    json_object_update_new(json, json_pack("{ss sI sI so}", "channel", record->channel, "sequence",
                                           (json_int_t)record->sequence, "parent",
                                           (json_int_t)record->parent, "manifest",
                                           content_to_json(&record->manifest)));
    AUTO_FREE char *path = record_path(record->commit.version);
    return folder_create(repo->store.dir, COMMITS_FOLDER, 0777, err) &&
           json_write_file(repo->store.dir, path, json, 0666, err);
}

void record_free(Record *record) {
    commit_free(&record->commit);
}

bool repo_load_version(const Repo *repo, int64_t version, Record *record, Manifest *manifest,
                       Error *err) {
    if (!repo_load_record(repo, version, record, err))
        return false;
    if (!store_has(&repo->store, content_on_wire(&record->manifest)))
        return error_set(err, "the files of version %" PRId64 " were removed by 'notgit gc'",
                         version);
    return store_load_manifest(&repo->store, &record->manifest, manifest, err);
}
