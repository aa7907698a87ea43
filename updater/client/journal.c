#include "updater/client/journal.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/memory.h"
#include "common/text.h"
#include "updater/base/tree.h"
#include "updater/client/placing.h"
#include "updater/client/staging.h"

/* The name tells how far it has got. A removal must never be repeated once placing has begun: on a
 * disk that ignores case, it would take the new file away. */
static const char REMOVING_FILE[] = "journal", PLACING_FILE[] = "journal.placing";
static const char NEXT_STATE_FILE[] = STAGING_FOLDER "/" STATE_FILE;
static const char FORMAT[] = "kerbside-journal";
enum { FORMAT_VERSION = 1, MAX_JOURNAL_BYTES = 1 << 30 };
enum { ACTION, PATH, ARGUMENT, OLD_HASH, OLD_SIZE, OLD_MODIFIED, FIELD_COUNT };

static const char *const ACTION_NAMES[] = {[ACTION_REMOVE] = "remove",
                                           [ACTION_PRUNE] = "prune",
                                           [ACTION_FOLDER] = "folder",
                                           [ACTION_PUT] = "put",
                                           [ACTION_MODE] = "mode"};

static bool is_removal(Action action) {
    return action == ACTION_REMOVE || action == ACTION_PRUNE;
}

static void format_entry(const Plan *plan, size_t position, Buffer *out) {
    const Slot *slot = &plan->survey.slots[position];
    Action action = plan->actions[position];
    AUTO_FREE char *argument = action == ACTION_PUT    ? staging_name(plan, position)
                               : action == ACTION_MODE ? text_format("%o", entry_mode(slot->new))
                                                       : text_copy("-");
    bool is_shipped_file = slot->is_old && slot->found == FOUND_FILE;
    buffer_printf(out, "%s\t%s\t%s\t%s\t%" PRId64 "\t%" PRId64 "\n", ACTION_NAMES[action],
                  slot->path, argument, is_shipped_file ? blob_hex(&slot->hash).text : "-",
                  slot->is_old ? (int64_t)slot->stamp.size : -1, slot->stamp.modified_ns);
}

static char *unused_backup_name(const Install *install) {
    char moment[32];
    struct tm parts;
    strftime(moment, sizeof moment, "%Y%m%d-%H%M%S", gmtime_r(&(time_t){time(NULL)}, &parts));
    for (int attempt = 1;; attempt++) {
        AUTO_FREE char *name =
            attempt == 1 ? text_copy(moment) : text_format("%s-%d", moment, attempt);
        AUTO_FREE char *path = tree_join(BACKUPS_FOLDER, name);
        if (!file_exists(install->meta, path))
            return STEAL(name);
    }
}

/* Removals go from the leaves up, and the rest from the root down. */
static void format_journal(const Install *install, const Plan *plan, Buffer *out) {
    AUTO_FREE char *backup_name = unused_backup_name(install);
    buffer_printf(out, "%s %d\n%s\n", FORMAT, FORMAT_VERSION, backup_name);
    for (size_t i = plan->survey.count; i-- > 0;)
        if (is_removal(plan->actions[i]))
            format_entry(plan, i, out);
    for (size_t i = 0; i < plan->survey.count; i++)
        if (plan->actions[i] != ACTION_NONE && !is_removal(plan->actions[i]))
            format_entry(plan, i, out);
    buffer_append_text(out, "end\n");
}

static bool is_file_name(const char *name) {
    return *name && *name != '.' && !strchr(name, '/');
}

static bool parse_entry(char *line, JournalEntry *entry, Error *err) {
    char *fields[FIELD_COUNT];
    if (line_split(line, fields, FIELD_COUNT) != FIELD_COUNT)
        return false;
    *entry = (JournalEntry){ACTION_NONE, fields[PATH], fields[ARGUMENT], fields[OLD_HASH]};
    for (Action action = ACTION_REMOVE; action <= ACTION_MODE; action++)
        if (text_equal(fields[ACTION], ACTION_NAMES[action]))
            entry->action = action;
    return entry->action != ACTION_NONE && release_path_check(entry->path, err) &&
           is_file_name(entry->argument) && is_file_name(entry->old_hash) &&
           text_to_integer(fields[OLD_SIZE], &entry->old_size) &&
           text_to_integer(fields[OLD_MODIFIED], &entry->old_modified_ns);
}

bool journal_parse(Journal *journal, Error *err) {
    char *rest = journal->text.data;
    if (!header_check(line_take(&rest), FORMAT, FORMAT_VERSION, err))
        return false;
    journal->backup_name = line_take(&rest);
    if (!journal->backup_name || !is_file_name(journal->backup_name))
        return error_set(err, "line 2 is malformed");
    for (char *line; (line = line_take(&rest));) {
        if (text_equal(line, "end"))
            return true;
        if (!parse_entry(line, ARRAY_PUSH(journal->entries, journal->count, journal->capacity),
                         err))
            return error_set(err, "line %zu is malformed", journal->count + 2);
    }
    return error_set(err, "it is cut short");
}

void journal_free(Journal *journal) {
    buffer_free(&journal->text);
    free(journal->entries);
    *journal = (Journal){0};
}

static void add_parent(TextList *folders, const char *path) {
    AUTO_FREE char *parent = path_parent(path);
    if (folders->count == 0 || !text_equal(folders->items[folders->count - 1], parent))
        text_list_add(folders, parent);
}

static bool check_folder(const Install *install, const char *path, Error *err) {
    AUTO(fd_close) int fd = tree_open_folder(install->root, path);
    if (fd < 0 && tree_errno_is_absence())
        return true;
    struct stat status, meta;
    if (fd < 0 || fstat(fd, &status) < 0 || fstat(install->meta, &meta) < 0)
        return error_set(err, "opening the folder %s: %m", path);
    if (status.st_dev != meta.st_dev)
        return error_set(err, "the folder %s is on another disk than %s", path, INSTALL_FOLDER);
    bool can_be_made_writable = status.st_uid == geteuid() && !(status.st_mode & S_IWUSR);
    return can_be_made_writable || faccessat(fd, ".", W_OK, AT_EACCESS) == 0 ||
           error_set(err, "the folder %s cannot be changed: %m", path);
}

static bool check_folders(const Install *install, const Plan *plan, Error *err) {
    AUTO(text_list_free) TextList folders = {0};
    for (size_t i = 0; i < plan->survey.count; i++)
        if (plan->actions[i] != ACTION_NONE)
            add_parent(&folders, plan->survey.slots[i].path);
    for (size_t i = 0; i < folders.count; i++)
        if (!check_folder(install, folders.items[i], err))
            return false;
    return true;
}

bool journal_write(const Install *install, const Plan *plan, const InstallState *next, Error *err) {
    AUTO(buffer_free) Buffer state = {0};
    AUTO(buffer_free) Buffer text = {0};
    install_state_format(next, &state);
    format_journal(install, plan, &text);
    return check_folders(install, plan, err) &&
           file_replace(install->meta, NEXT_STATE_FILE, state.data, state.size, 0666, err) &&
           file_replace(install->meta, REMOVING_FILE, text.data, text.size, 0666, err);
}

static const char *journal_file(const Install *install) {
    static const char *const NAMES[] = {REMOVING_FILE, PLACING_FILE};
    for (size_t i = 0; install->meta >= 0 && i < COUNT_OF(NAMES); i++)
        if (file_exists(install->meta, NAMES[i]) || errno != ENOENT)
            return NAMES[i];
    return NULL;
}

bool journal_exists(const Install *install) {
    return journal_file(install);
}

static bool run_phase(const Placing *placing, const Journal *journal, bool removals, Error *err) {
    AUTO(text_list_free) TextList folders = {0};
    for (size_t i = 0; i < journal->count; i++) {
        const JournalEntry *entry = &journal->entries[i];
        if (is_removal(entry->action) != removals)
            continue;
        if (!placing_do(placing, entry, err))
            return error_wrap(err, "%s", entry->path);
        add_parent(&folders, entry->path);
    }
    if (folders.count)
        text_list_add(&folders, INSTALL_FOLDER "/" KEPT_FOLDER);
    return tree_sync(placing->root, &folders, err);
}

static bool move_durably(int meta, const char *from, const char *to, Error *err) {
    return ((renameat(meta, from, meta, to) == 0 || errno == ENOENT) && fsync(meta) == 0) ||
           error_set(err, "writing %s/%s: %m", INSTALL_FOLDER, to);
}

static bool run(const Install *install, const char *name, TextList *backups, Error *err) {
    AUTO(journal_free) Journal journal = {0};
    if (!file_read(install->meta, name, MAX_JOURNAL_BYTES, &journal.text, err) ||
        !journal_parse(&journal, err))
        return error_wrap(err, "%s/%s", INSTALL_FOLDER, name);
    AUTO(placing_close) Placing placing = PLACING_CLOSED;
    if (!placing_open(&placing, install, journal.backup_name, err))
        return false;
    if (name == REMOVING_FILE && (!run_phase(&placing, &journal, true, err) ||
                                  !move_durably(install->meta, REMOVING_FILE, PLACING_FILE, err)))
        return false;
    return run_phase(&placing, &journal, false, err) &&
           placing_list_backups(&placing, backups, err) &&
           move_durably(install->meta, NEXT_STATE_FILE, STATE_FILE, err) &&
           tree_remove(install->meta, PLACING_FILE, err) &&
           (fsync(install->meta) == 0 || error_set(err, "syncing %s: %m", INSTALL_FOLDER));
}

bool journal_finish(const Install *install, TextList *backups, Error *err) {
    const char *name = journal_file(install);
    return !name || run(install, name, backups, err) ||
           error_set(err,
                     "the update is only part done, and the updater's next run will finish "
                     "it once this is put right: %s",
                     err->message);
}
