#include <stdlib.h>
#include <string.h>

#include "common/json.h"
#include "common/text.h"
#include "updater/base/meter.h"
#include "updater/notgit/command.h"

static const char USAGE[] =
    "Publishes a folder as signed releases that kerbside-update installs.\n"
    "\n"
    "Usage: notgit [-C FOLDER] VERB [OPTION]...\n"
    "\n"
    "  init --product NAME     make the store and its keys\n"
    "  key [rotate]            print the public key, or replace the signing key\n"
    "  status                  what a commit would change, and what players would download\n"
    "  diff [N [M]]            the same file by file; from version N, or between N and M\n"
    "  commit -m TEXT          publish the folder as the next version\n"
    "  log                     the versions, newest first\n"
    "  promote N CHANNEL       point a channel at version N\n"
    "  channels                list the channels and their versions\n"
    "  retire CHANNEL          close a channel; its players then follow stable\n"
    "  revert N                publish version N's files again, as the next version\n"
    "  renew                   sign every channel again, with a later expiry\n"
    "  mirror [add|remove URL] list or change the other addresses that players may use\n"
    "  push URL                send the channels to a kerbside-webd\n"
    "  export DIR              write the channels as files for any web server\n"
    "  fsck                    check every object and signature\n"
    "  gc                      remove what the channels' recent versions do not need\n";

static const char EXAMPLES[] = "  notgit init --product racer\n"
                               "  notgit commit -m 'Faster loading' --channel beta\n"
                               "  notgit promote 7 stable\n"
                               "  notgit push https://example.org/racer --token-file ~/token\n"
                               "  notgit export /var/www/racer\n";

typedef struct {
    const char *name;
    Verb *run;
    int min_arguments, max_arguments;
    const char *form;    /* shown on wrong usage */
    const char *options; /* those it takes besides -C and --json, each followed by a space */
} VerbRow;

static const VerbRow VERBS[] = {
    {"init", verb_init, 0, 0, "init --product NAME", "--product --root-key --days "},
    {"key", verb_key, 0, 1, "key [rotate]", "--root-key "},
    {"status", verb_status, 0, 0, "status", "--channel "},
    {"diff", verb_diff, 0, 2, "diff [N [M]]", "--channel "},
    {"commit", verb_commit, 0, 0, "commit -m TEXT", "--message --channel "},
    {"log", verb_log, 0, 0, "log", "--channel --limit "},
    {"promote", verb_promote, 2, 2, "promote N CHANNEL", ""},
    {"channels", verb_channels, 0, 0, "channels", ""},
    {"retire", verb_retire, 1, 1, "retire CHANNEL", ""},
    {"revert", verb_revert, 1, 1, "revert N", "--message --channel "},
    {"renew", verb_renew, 0, 0, "renew", "--days "},
    {"mirror", verb_mirror, 0, 2, "mirror [add|remove URL]", ""},
    {"push", verb_push, 1, 1, "push URL", "--channel --token --token-file --allow-http "},
    {"export", verb_export, 1, 1, "export DIR", "--channel --prune "},
    {"fsck", verb_fsck, 0, 0, "fsck", "--repair "},
    {"gc", verb_gc, 0, 0, "gc", "--keep --dry-run "},
};

enum { OPTIONS_OF_EVERY_VERB = 2 };

static const VerbRow *find_verb(const char *name) {
    if (!name)
        cli_usage_error(PROGRAM, "a verb is needed, such as status or commit");
    for (size_t i = 0; i < COUNT_OF(VERBS); i++)
        if (text_equal(VERBS[i].name, name))
            return &VERBS[i];
    for (size_t i = 0; i < COUNT_OF(VERBS); i++)
        if (text_edit_distance(VERBS[i].name, name) == 1)
            cli_usage_error(PROGRAM, "unknown verb '%s'; did you mean %s?", name, VERBS[i].name);
    cli_usage_error(PROGRAM, "unknown verb '%s'%s", name,
                    text_equal(name, "rollback") ? "; did you mean revert?" : "");
}

static bool was_given(const CliOption *option) {
    return option->flag ? *option->flag : option->text ? *option->text != NULL : *option->integer;
}

/* An option that is silently ignored, such as --dry-run on a commit, could do real harm. */
static void check_usage(const VerbRow *verb, const CliOption *options, const Command *command,
                        int argument_count) {
    for (const CliOption *option = options + OPTIONS_OF_EVERY_VERB; option->name; option++) {
        AUTO_FREE char *listed = text_format("--%s ", option->name);
        bool is_stray = was_given(option) && !strstr(verb->options, listed);
        memory_release(&listed);
        if (is_stray)
            cli_usage_error(PROGRAM, "%s does not take --%s", verb->name, option->name);
    }
    const Options *given = &command->options;
    if (argument_count < verb->min_arguments || argument_count > verb->max_arguments ||
        (verb->run == verb_init && !given->product) ||
        (verb->run == verb_commit && !given->message))
        cli_usage_error(PROGRAM, "the form is: notgit %s", verb->form);
    Error problem;
    if ((given->product && !name_check("product", given->product, &problem)) ||
        (given->channel && !name_check("channel", given->channel, &problem)))
        cli_usage_error(PROGRAM, "%s", problem.message);
}

static const VerbRow *parse(int argc, char **argv, Command *command, CliWords *words) {
    Options *given = &command->options;
    const CliOption options[] = {
        {"folder", "FOLDER", "work there instead of here", 'C', .text = &given->folder},
        {"json", NULL, "print one JSON object", .flag = &given->json},
        {"product", "NAME", "init: the name in the product's URL", .text = &given->product},
        {"message", "TEXT", "commit, revert: the change log entry", 'm', .text = &given->message},
        {"channel", "NAME", "default: stable; for log, push and export, all",
         .text = &given->channel},
        {"limit", "N", "log: only the newest N", 'n', .integer = &given->limit, .min = 1,
         .max = 1e9},
        {"days", "N", "init, renew: how long signatures last (90)", .integer = &given->days,
         .min = 1, .max = MAX_LIFETIME_DAYS},
        {"root-key", "FILE", "init, key rotate: use this root key", .text = &given->root_key},
        {"token", "TOKEN", "push: a publisher's token; or set NOTGIT_TOKEN", .text = &given->token},
        {"token-file", "FILE", "push: read the token from a file", .text = &given->token_file},
        {"allow-http", NULL, "push: send the token unencrypted to another host",
         .flag = &given->allow_http},
        {"prune", NULL, "export: remove what recent versions do not need", .flag = &given->prune},
        {"repair", NULL, "fsck: restore objects from the folder's files", .flag = &given->repair},
        {"keep", "N", "gc: versions to keep on each channel (5)", .integer = &given->keep, .min = 1,
         .max = 1e9},
        {"dry-run", NULL, "gc: only say what would go", .flag = &given->dry_run},
        {0},
    };
    *words = cli_parse(&(CliDef){PROGRAM, USAGE, options, EXAMPLES}, argc, argv);
    const VerbRow *verb = find_verb(words->items[0]);
    check_usage(verb, options, command, words->count - 1);
    command->arguments = words->items + 1;
    return verb;
}

static int finish(Command *command, bool succeeded, const Error *err) {
    meter_clear();
    fflush(stdout);
    const TextList *warnings = &command->repo.warnings;
    for (size_t i = 0; i < warnings->count; i++)
        fprintf(stderr, "%s: warning: %s\n", PROGRAM, warnings->items[i]);
    if (!succeeded)
        return cli_fail(PROGRAM, command->options.json, err);
    json_object_set_new(command->result, "warnings", text_list_to_json(warnings));
    if (command->options.json)
        json_print(command->result);
    return command->found_faults ? EXIT_FAILURE : EXIT_SUCCESS;
}

int main(int argc, char **argv) {
    Command command = {.repo = REPO_CLOSED};
    CliWords words;
    const VerbRow *verb = parse(argc, argv, &command, &words);
    meter_cancel_on_signals();
    Monitor monitor = monitor_make(meter_show, NULL);
    command.result = json_object();
    Error err;
    bool succeeded = repo_open(command.options.folder ?: ".", verb->run == verb_init, &monitor,
                               &command.repo, &err) &&
                     verb->run(&command, &err);
    if (!succeeded && monitor.cancelled)
        error_format(&err, "cancelled");
    int status = finish(&command, succeeded, &err);
    json_decref(command.result);
    repo_close(&command.repo);
    return status;
}
