/* The verbs that preview, make and list versions. */
#include <inttypes.h>
#include <string.h>

#include "common/json.h"
#include "common/text.h"
#include "updater/base/meter.h"
#include "updater/notgit/changes.h"
#include "updater/notgit/keys.h"
#include "updater/notgit/snapshot.h"

enum { PATHS_SHOWN_BY_COMMIT = 20, PATHS_SHOWN_BY_LOG = 10 };

static const char *channel_of(const Command *command) {
    return command->options.channel ?: DEFAULT_CHANNEL;
}

static int64_t version_argument(const char *word) {
    int64_t version;
    if (!text_to_integer(word + (*word == 'v'), &version) || version < 1)
        cli_usage_error(PROGRAM, "'%s' is not a version number; 'notgit log' lists them", word);
    return version;
}

static void say_no_change(const Command *command, const Draft *draft) {
    if (draft->base.manifest.version)
        say(command, "Nothing to commit: no changes since version %" PRId64 ".\n",
            draft->base.manifest.version);
    else
        say(command, "Nothing to commit: the folder has no files to publish.\n");
}

bool verb_status(Command *command, Error *err) {
    AUTO(draft_free) Draft draft = {0};
    if (!draft_from_folder(&command->repo, channel_of(command), &draft, err))
        return false;
    changes_report(command, &draft);
    publish_warn_of_expiry(&command->repo);
    if (draft.delta.count == 0) {
        say_no_change(command, &draft);
        return true;
    }
    say(command, "A commit would make version %" PRId64 " of %s on %s:\n",
        command->repo.newest_version + 1, command->repo.delegation.product, draft.channel);
    changes_print_list(command, &draft, SIZE_MAX);
    changes_warn_of_loss(command, &draft, false);
    changes_print_totals(command, &draft);
    return true;
}

static bool compare_versions(Command *command, Draft *draft, Error *err) {
    Repo *repo = &command->repo;
    const char *const *words = command->arguments;
    int64_t from = version_argument(words[0]), to = words[1] ? version_argument(words[1]) : 0;
    AUTO(record_free) Record from_record = {0};
    AUTO(record_free) Record to_record = {0};
    text_store(draft->channel, NAME_SIZE, channel_of(command));
    return repo_load_version(repo, from, &from_record, &draft->base.manifest, err) &&
           (to ? repo_load_version(repo, to, &to_record, &draft->manifest, err)
               : snapshot_take(repo, &draft->base.manifest, &draft->manifest, err)) &&
           delta_make(repo, &draft->base.manifest, &draft->manifest, &draft->delta, err);
}

bool verb_diff(Command *command, Error *err) {
    AUTO(draft_free) Draft draft = {0};
    if (command->arguments[0]
            ? !compare_versions(command, &draft, err)
            : !draft_from_folder(&command->repo, channel_of(command), &draft, err))
        return false;
    changes_report(command, &draft);
    changes_show_details(command, &draft);
    if (draft.delta.count)
        changes_print_totals(command, &draft);
    else
        say(command, "No changes.\n");
    return true;
}

static bool check_message(const char *message, Error *err) {
    AUTO_JSON json_t *as_json = json_string(message);
    if (!as_json)
        return error_set(err, "the message is not UTF-8");
    if (!message[strspn(message, " \t\r\n")])
        return error_set(err, "the message is empty; players read it in the change log");
    return strlen(message) <= MAX_MESSAGE_BYTES ||
           error_set(err, "the message is longer than %d bytes", MAX_MESSAGE_BYTES);
}

/* The key comes first, so that a missing one is known before any long work. */
static bool prepare_to_publish(Command *command, SecretKey *signer, Error *err) {
    return keys_load_signer(&command->repo, signer, err) && store_begin(&command->repo.store, err);
}

/* A misspelt name opens a channel too, so it is never done in silence. */
static void say_if_opened(const Command *command, const Draft *draft) {
    if (draft_opens_channel(draft) && draft->manifest.version &&
        !text_equal(draft->channel, DEFAULT_CHANNEL))
        say(command, "Opened the channel %s at that version; 'notgit retire %s' closes it.\n",
            draft->channel, draft->channel);
}

static void report_commit(Command *command, const Draft *draft) {
    int64_t version = draft->manifest.version;
    changes_report(command, draft);
    report(command, "{sb sI}", "committed", draft->delta.count > 0, "version", (json_int_t)version);
    publish_warn_of_expiry(&command->repo);
    if (draft->delta.count) {
        say(command, "Published version %" PRId64 " of %s on %s:\n", version,
            command->repo.delegation.product, draft->channel);
        changes_print_list(command, draft, PATHS_SHOWN_BY_COMMIT);
        changes_print_totals(command, draft);
    } else {
        say_no_change(command, draft);
    }
    say_if_opened(command, draft);
}

bool verb_commit(Command *command, Error *err) {
    const char *message = command->options.message;
    AUTO(secret_key_free) SecretKey signer = {0};
    AUTO(draft_free) Draft draft = {0};
    if (!check_message(message, err) || !prepare_to_publish(command, &signer, err) ||
        !draft_from_folder(&command->repo, channel_of(command), &draft, err) ||
        !changes_confirm_emptying(command, &draft, err) ||
        !publish_commit(&command->repo, &draft, message, &signer, err))
        return false;
    report_commit(command, &draft);
    changes_warn_of_loss(command, &draft, true);
    return true;
}

bool verb_revert(Command *command, Error *err) {
    int64_t version = version_argument(command->arguments[0]);
    AUTO_FREE char *usual_message = text_format("Revert to version %" PRId64, version);
    const char *message = command->options.message ?: usual_message;
    AUTO(secret_key_free) SecretKey signer = {0};
    AUTO(draft_free) Draft draft = {0};
    if (!check_message(message, err) || !prepare_to_publish(command, &signer, err) ||
        !draft_from_version(&command->repo, channel_of(command), version, &draft, err) ||
        !publish_commit(&command->repo, &draft, message, &signer, err))
        return false;
    report_commit(command, &draft);
    if (draft.delta.count)
        say(command, "The folder's own files are as you left them, and the next commit publishes "
                     "them.\n");
    return true;
}

bool verb_promote(Command *command, Error *err) {
    int64_t version = version_argument(command->arguments[0]);
    const char *channel = command->arguments[1];
    AUTO(secret_key_free) SecretKey signer = {0};
    AUTO(draft_free) Draft draft = {0};
    if (!prepare_to_publish(command, &signer, err) ||
        !draft_from_version(&command->repo, channel, version, &draft, err) ||
        !publish_promotion(&command->repo, &draft, &signer, err))
        return false;
    bool moved = draft_opens_channel(&draft) || draft.base.pointer.version != version;
    changes_report(command, &draft);
    report(command, "{sb sI}", "promoted", moved, "version", (json_int_t)version);
    say(command, "The channel %s is %s at version %" PRId64 ".\n", channel,
        moved ? "now" : "already", version);
    if (!draft_opens_channel(&draft) && version < draft.base.pointer.version)
        say(command, "That takes its players back from version %" PRId64 ".\n",
            draft.base.pointer.version);
    say_if_opened(command, &draft);
    if (draft.delta.count)
        changes_print_totals(command, &draft);
    return true;
}

static void print_paths(const char *kind, const TextList *paths) {
    for (size_t i = 0; i < paths->count && i < PATHS_SHOWN_BY_LOG; i++)
        printf("  %-8s %s\n", kind, paths->items[i]);
    if (paths->count > PATHS_SHOWN_BY_LOG)
        printf("  %-8s ... and %zu more\n", kind, paths->count - PATHS_SHOWN_BY_LOG);
}

static void print_commit(const Commit *commit, json_t *channels) {
    printf("version %" PRId64 "  %s", commit->version, label_time(commit->time_s).text);
    const char *name;
    json_t *version;
    json_object_foreach (channels, name, version) {
        if (json_integer_value(version) == commit->version)
            printf("  [%s]", name);
    }
    putchar('\n');
    meter_print_indented(commit->message, 4);
    print_paths("added", &commit->added);
    print_paths("changed", &commit->changed);
    print_paths("removed", &commit->removed);
}

static bool load_log(const Command *command, size_t limit, json_t *channels, CommitList *out,
                     Error *err) {
    const Repo *repo = &command->repo;
    const char *wanted = command->options.channel;
    AUTO(text_list_free) TextList names = {0};
    if (wanted ? !command_channels(command, &names, err)
               : !store_list_channels(&repo->store, &names, err))
        return false;
    for (size_t i = 0; i < names.count; i++) {
        AUTO(head_free) Head head = {0};
        if (!store_load_pointer(&repo->store, names.items[i], &head, err) ||
            (wanted && !store_load_history(&repo->store, &head.pointer, out, err)))
            return false;
        if (!head.pointer.retired)
            json_object_set_new(channels, names.items[i], json_integer(head.pointer.version));
    }
    for (int64_t version = repo->newest_version; !wanted && version && out->count < limit;) {
        AUTO(record_free) Record record = {0};
        if (!repo_load_record(repo, version--, &record, err))
            return false;
        commit_list_take(out, &record.commit);
    }
    while (out->count > limit)
        commit_free(&out->items[--out->count]);
    return true;
}

bool verb_log(Command *command, Error *err) {
    AUTO(commit_list_free) CommitList commits = {0};
    AUTO_JSON json_t *channels = json_object();
    if (!load_log(command, (size_t)command->options.limit ?: SIZE_MAX, channels, &commits, err))
        return false;
    report(command, "{ss sO so}", "product", command->repo.delegation.product, "channels", channels,
           "commits", commit_list_to_json(&commits));
    if (commits.count == 0)
        say(command, "Nothing has been committed yet.\n");
    for (size_t i = 0; i < commits.count && !command->options.json; i++) {
        say(command, "%s", i ? "\n" : "");
        print_commit(&commits.items[i], channels);
    }
    return true;
}
