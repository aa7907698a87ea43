#include "webd/admin/client.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "common/file.h"
#include "common/text.h"
#include "webd/admin/commands.h"
#include "webd/admin/print.h"
#include "webd/admin/socket.h"

static const char PROGRAM[] = "kerbside-webd admin";

static const char EXAMPLES[] =
    "  kerbside-webd admin --data site token create 'build server' --product mygame\n"
    "  kerbside-webd admin --data site operator add Ana\n"
    "  kerbside-webd admin --data site hide 1042 --note 'cut the chicane'\n"
    "  kerbside-webd admin --data site flagged --json\n";

typedef struct {
    Options site;
    const char *product, *note, *role;
    bool json, previous;
    int64_t limit, offset;
} AdminOptions;

static void write_usage(Buffer *usage) {
    buffer_append_text(usage, "Manages the kerbside-webd that is running on DIR.\n\n"
                              "  kerbside-webd admin --data DIR VERB\n\nVerbs:\n");
    for (const Command *command = COMMANDS; command->verb; command++) {
        AUTO_FREE char *form =
            text_format("%s %s", command->verb, command->argument ? command->argument : "");
        buffer_printf(usage, "  %-26s %s\n", form, command->help);
    }
}

static CliWords parse_options(AdminOptions *options, int argc, char **argv) {
    const CliOption table[] = {
        {"data", "DIR", "the daemon's data folder", .text = &options->site.data},
        {"config", "FILE", "take it from the daemon's config file", .text = &options->site.config},
        {"product", "NAME", "needed if the site has several", .text = &options->product},
        {"note", "TEXT", "the reason, for the audit log", .text = &options->note},
        {"role", "ROLE", "with token create: publisher (the default) or game-server",
         .text = &options->role},
        {"previous", NULL, "with verifier add: leave the current boards as they are",
         .flag = &options->previous},
        {"limit", "N", "rows of a list; default 50", .integer = &options->limit, .min = 1,
         .max = 10000},
        {"offset", "N", "rows to skip", .integer = &options->offset, .max = 1e9},
        {"json", NULL, "print one JSON object", .flag = &options->json},
        {0},
    };
    AUTO(buffer_free) Buffer usage = {0};
    write_usage(&usage);
    return cli_parse(&(CliDef){PROGRAM, usage.data, table, EXAMPLES}, argc, argv);
}

static _Noreturn void refuse_verb(const char *first_word, const char *verb) {
    char group[128], choices[256] = "";
    snprintf(group, sizeof group, "%s ", first_word);
    for (const Command *command = COMMANDS; command->verb; command++) {
        size_t used = strlen(choices);
        if (text_starts_with(command->verb, group) ||
            text_edit_distance(command->verb, first_word) == 1 ||
            text_edit_distance(command->verb, verb) == 1)
            snprintf(choices + used, sizeof choices - used, "%s'%s'", used ? " or " : "; try ",
                     command->verb);
    }
    cli_usage_error(PROGRAM, "unknown verb '%s'%s", verb, choices);
}

/* A verb is one word or two. */
static const Command *parse_command(const CliWords *words, const char **argument) {
    if (words->count == 0)
        cli_usage_error(PROGRAM, "a verb is required");
    char verb[128];
    snprintf(verb, sizeof verb, "%s%s%s", words->items[0], words->count > 1 ? " " : "",
             words->count > 1 ? words->items[1] : "");
    const Command *command = command_find(words->items[0]);
    int used = command ? 1 : 2;
    if (!command && !(command = command_find(verb)))
        refuse_verb(words->items[0], verb);
    if (words->count != used + (command->argument != NULL))
        cli_usage_error(PROGRAM, "expected: %s %s", command->verb,
                        command->argument ? command->argument : "");
    *argument = command->argument ? words->items[used] : "";
    return command;
}

static bool ask(Options *site, const json_t *question, json_t **result, Error *err) {
    bool found = options_find_site(site, err);
    if (found && !site->data)
        cli_usage_error(PROGRAM, "--data DIR is required");
    bool answered = found && admin_socket_ask(site->data, question, result, err);
    options_free(site);
    return answered;
}

/* A hardened service has a /tmp of its own, which goes when it stops. */
static bool check_made(const char *path, Error *err) {
    return file_exists(AT_FDCWD, path) || errno != ENOENT ||
           error_set(err,
                     "the daemon sees another %s than you do, so the copy is out of your reach; "
                     "choose a place in its data folder",
                     path);
}

int admin_main(int argc, char **argv) {
    signal(SIGPIPE, SIG_IGN);
    AdminOptions options = {.limit = 50};
    CliWords words = parse_options(&options, argc, argv);
    const char *word = NULL;
    const Command *command = parse_command(&words, &word);
    AUTO_FREE char *argument = command->argument_is_path ? path_absolute(word) : text_copy(word);
    AUTO_JSON json_t *question =
        json_pack("{si ss ss ss* ss* ss* sb sI sI}", "version", ADMIN_PROTOCOL_VERSION, "verb",
                  command->verb, "argument", argument, "product", options.product, "note",
                  options.note, "role", options.role, "previous", options.previous, "limit",
                  (json_int_t)options.limit, "offset", (json_int_t)options.offset);
    Error err = {"the arguments must be UTF-8 text"};
    AUTO_JSON json_t *result = NULL;
    if (!question || !ask(&options.site, question, &result, &err) ||
        (command->makes_that_file && !check_made(argument, &err)))
        return cli_fail(PROGRAM, options.json, &err);
    if (options.json)
        json_print(result);
    else
        print_result(result);
    return EXIT_SUCCESS;
}
