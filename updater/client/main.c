/* kerbside-update: the command line and its wording, over the library in update.h. */
#include <inttypes.h>
#include <stdlib.h>

#include "common/cli.h"
#include "common/file.h"
#include "common/json.h"
#include "common/text.h"
#include "common/unused.h"
#include "updater/base/meter.h"
#include "updater/client/update.h"
#include "updater/format/syntax.h"

static const char PROGRAM[] = "kerbside-update";
enum { MAX_CONNECTIONS = 32, FAULTS_SHOWN = 50 };

static const char USAGE[] =
    "Installs a game that notgit publishes, and keeps it up to date.\n"
    "\n"
    "Usage: kerbside-update VERB --dir DIR [OPTION]...\n"
    "\n"
    "  check      say what is new and how large the download is\n"
    "  apply      install or update; also switches channel, and adopts an existing folder\n"
    "  verify     hash every file, offline; exit 1 if any is wrong\n"
    "  repair     fetch the files that are wrong\n"
    "  rollback   go back to the version before the last update, offline\n"
    "\n"
    "The address, key, channel and mirrors are remembered in DIR/.update/.\n";

static const char EXAMPLES[] =
    "  kerbside-update apply --dir racer --url https://example.org/racer --key PUBLIC_KEY\n"
    "  kerbside-update check --dir racer\n"
    "  kerbside-update apply --dir racer --channel beta\n"
    "  kerbside-update rollback --dir racer\n";

static void print_commits(const UpdateReport *report) {
    for (size_t i = 0; i < report->commits.count; i++) {
        const Commit *commit = &report->commits.items[i];
        printf("\nVersion %" PRId64 ", %s (%zu added, %zu changed, %zu removed)\n", commit->version,
               label_time(commit->time_s).text, commit->added.count, commit->changed.count,
               commit->removed.count);
        meter_print_indented(commit->message, 4);
    }
    putchar('\n');
}

static void print_offer(const UpdateReport *report) {
    printf("Version %" PRId64 " of %s is available on %s", report->version, report->product,
           report->channel);
    if (report->from_version)
        printf("; you have version %" PRId64, report->from_version);
    printf(".\n");
    print_commits(report);
    printf("Download: %s.\n", label_bytes(report->download_bytes).text);
}

static bool announce_plan(const UpdateReport *report, void *context UNUSED) {
    meter_clear();
    if (report->update_available)
        print_offer(report);
    fflush(stdout);
    return true;
}

static void print_faults(const UpdateReport *report) {
    for (size_t i = 0; i < report->fault_count && i < FAULTS_SHOWN; i++)
        printf("  %-10s %s\n", update_fault_name(report->faults[i].kind), report->faults[i].path);
    if (report->fault_count > FAULTS_SHOWN)
        printf("  ... and %zu more\n", report->fault_count - FAULTS_SHOWN);
}

static void print_up_to_date(const UpdateReport *report) {
    printf("%s is up to date: version %" PRId64 " on %s.\n", report->product,
           report->installed_version, report->channel);
}

static void print_check(const UpdateReport *report) {
    if (report->update_available)
        print_offer(report);
    else
        print_up_to_date(report);
    if (report->rolled_back)
        printf("You rolled back from this version.\n");
    if (report->fault_count) {
        printf("Apply will also restore %s:\n", label_count(report->fault_count, "path").text);
        print_faults(report);
    }
}

static void print_verify(const UpdateReport *report) {
    print_faults(report);
    if (report->fault_count)
        printf("Version %" PRId64 " of %s has %s; run repair.\n", report->installed_version,
               report->product, label_count(report->fault_count, "fault").text);
    else
        printf("Version %" PRId64 " of %s is intact.\n", report->installed_version,
               report->product);
}

static void print_repair(const UpdateReport *report) {
    if (!report->changed) {
        print_verify(report);
        return;
    }
    print_faults(report);
    printf("Restored %s of version %" PRId64 "; downloaded %s.\n",
           label_count(report->fault_count, "path").text, report->installed_version,
           label_bytes(report->downloaded_bytes).text);
}

static void print_apply(const UpdateReport *report) {
    if (!report->changed)
        print_up_to_date(report);
    else if (report->from_version == report->installed_version)
        print_repair(report);
    else
        printf("%s version %" PRId64 " of %s; downloaded %s.\n",
               report->from_version ? "Updated to" : "Installed", report->installed_version,
               report->product, label_bytes(report->downloaded_bytes).text);
}

static void print_rollback(const UpdateReport *report) {
    printf("Rolled %s back from version %" PRId64 " to version %" PRId64 ".\n", report->product,
           report->from_version, report->installed_version);
}

typedef struct {
    const char *name;
    bool (*run)(const UpdateDef *def, UpdateReport *report, Error *err);
    void (*print)(const UpdateReport *report);
} Verb;

static const Verb VERBS[] = {
    {"check", update_check, print_check},          {"apply", update_apply, print_apply},
    {"verify", update_verify, print_verify},       {"repair", update_repair, print_repair},
    {"rollback", update_rollback, print_rollback},
};

static json_t *report_to_json(const UpdateReport *report, bool ok) {
    json_t *faults = json_array();
    for (size_t i = 0; i < report->fault_count; i++)
        json_array_append_new(faults, json_pack("{ss ss}", "path", report->faults[i].path, "fault",
                                                update_fault_name(report->faults[i].kind)));
    json_t *json = json_pack("{sb ss ss sb sI sI sI sI}", "ok", ok, "product", report->product,
                             "channel", report->channel, "update_available",
                             report->update_available, "version", (json_int_t)report->version,
                             "installed_version", (json_int_t)report->installed_version,
                             "from_version", (json_int_t)report->from_version, "rollback_version",
                             (json_int_t)report->rollback_version);
    json_object_update_new(
        json, json_pack("{sb sb sb sb sI sI sI so so so}", "changed", report->changed, "recovered",
                        report->recovered, "rolled_back", report->rolled_back, "stale",
                        report->stale, "expires", (json_int_t)report->expires_s, "download_bytes",
                        (json_int_t)report->download_bytes, "downloaded_bytes",
                        (json_int_t)report->downloaded_bytes, "commits",
                        commit_list_to_json(&report->commits), "faults", faults, "backups",
                        text_list_to_json(&report->backups)));
    json_object_set_new(json, "channel_retired", json_boolean(report->channel_retired));
    return json;
}

static void print_backups(FILE *stream, const UpdateReport *report) {
    if (report->backups.count)
        fprintf(stream, "What you had edited, or had in the way, is kept as:\n");
    for (size_t i = 0; i < report->backups.count; i++) {
        AUTO_FREE char *path = text_copy(report->backups.items[i]);
        text_make_printable(path);
        fprintf(stream, "  %s\n", path);
    }
}

static void warn_if_stale(const UpdateReport *report) {
    if (report->stale)
        fprintf(stderr,
                "%s: warning: the publisher's signature expired on %s, so this release is stale "
                "and there may be a newer one. You can still play.\n",
                PROGRAM, label_time(report->expires_s).text);
}

/* Not refused, since it is also how a publisher gets a release back into the folder. */
static void warn_if_published_from(const char *dir) {
    AUTO_FREE char *store = text_format("%s/" STORE_FOLDER, dir);
    if (file_exists(AT_FDCWD, store))
        fprintf(stderr,
                "%s: warning: this folder holds " STORE_FOLDER
                ", so it is a publisher's. Files that differ from the release are replaced, and "
                "kept in .update/backups. Try a release in another folder.\n",
                PROGRAM);
}

static const Verb *find_verb(const CliWords *words) {
    static const char CHOICES[] = "check, apply, verify, repair or rollback";
    if (words->count != 1)
        cli_usage_error(PROGRAM, "one verb is needed: %s", CHOICES);
    for (size_t i = 0; i < COUNT_OF(VERBS); i++)
        if (text_equal(VERBS[i].name, words->items[0]))
            return &VERBS[i];
    cli_usage_error(PROGRAM, "unknown verb '%s'; use %s", words->items[0], CHOICES);
}

static int run(const Verb *verb, const UpdateDef *def, bool json) {
    AUTO(update_report_free) UpdateReport report = {0};
    Error err;
    bool succeeded = verb->run(def, &report, &err);
    meter_clear();
    warn_if_stale(&report);
    if (!succeeded) {
        print_backups(stderr, &report);
        return cli_fail(PROGRAM, json, &err);
    }
    bool ok = verb->run != update_verify || report.fault_count == 0;
    if (json) {
        AUTO_JSON json_t *result = report_to_json(&report, ok);
        json_print(result);
    } else {
        if (report.recovered)
            printf("Finished an update that had been interrupted.\n");
        verb->print(&report);
        if (report.channel_retired)
            printf("The publisher has retired %s, so it gets what is on stable.\n", report.channel);
        print_backups(stdout, &report);
    }
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}

int main(int argc, char **argv) {
    UpdateDef def = {.on_progress = meter_show};
    CliWords mirrors = {0};
    int64_t connections = 0;
    bool json = false, no_mirrors = false;
    const CliOption options[] = {
        {"dir", "DIR", "the game's folder", .text = &def.dir},
        {"url", "URL", "the product's address", .text = &def.url},
        {"key", "KEY", "the publisher's public key, from 'notgit key'", .text = &def.key},
        {"channel", "NAME", "the channel to follow; at first, stable", .text = &def.channel},
        {"product", "NAME", "refuse any other product", .text = &def.product},
        {"mirror", "URL", "another address to try; may be repeated", .list = &mirrors},
        {"no-mirrors", NULL, "forget the mirrors given before", .flag = &no_mirrors},
        {"replace-key", NULL, "trust --key in place of the remembered one",
         .flag = &def.replace_key},
        {"connections", "N", "downloads at once (8)", .integer = &connections, .min = 1,
         .max = MAX_CONNECTIONS},
        {"json", NULL, "print one JSON object", .flag = &json},
        {0},
    };
    CliWords words = cli_parse(&(CliDef){PROGRAM, USAGE, options, EXAMPLES}, argc, argv);
    const Verb *verb = find_verb(&words);
    if (!def.dir)
        cli_usage_error(PROGRAM, "%s needs --dir, the game's folder", verb->name);
    if (def.channel && verb->run != update_check && verb->run != update_apply)
        cli_usage_error(PROGRAM, "only check and apply take --channel");
    if (verb->run == update_apply)
        warn_if_published_from(def.dir);
    def.mirrors = mirrors.count || no_mirrors ? mirrors.items : NULL;
    def.connections = (int)connections;
    def.on_plan = json ? NULL : announce_plan;
    meter_cancel_on_signals();
    return run(verb, &def, json);
}
