#include "webd/options.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

#include "common/memory.h"
#include "common/text.h"
#include "db/db.h"
#include "webd/config.h"

static const char PROGRAM[] = "kerbside-webd";

static const char USAGE[] =
    "Serves a game's releases, accounts, physics-verified scoreboards and website.\n\n"
    "  kerbside-webd --data DIR [--listen HOST:PORT] [--repo FOLDER]... [OPTION]...\n"
    "  kerbside-webd --config FILE [OPTION]...\n"
    "  kerbside-webd admin --data DIR VERB      manage a running daemon; see admin --help\n"
    "  kerbside-webd check|restore|move|drop    work on a whole database; see check --help\n";

static const char EXAMPLES[] =
    "  kerbside-webd --data site --listen 127.0.0.1:8080 --repo ~/games/kerbside\n"
    "  kerbside-webd --data /var/lib/kerbside --public-url https://play.example.org \\\n"
    "                --trusted-proxy 127.0.0.1\n"
    "  kerbside-webd --data scratch --role worker --database postgresql://db.internal/kerbside\n";

static const Options DEFAULTS = {
    .role = "all",
    .log_format = "text",
    .request_timeout_s = 10,
    .verify_timeout_s = 120,
    .verify_memory_mb = 1024,
    .rules_wait_s = 3 * 86400,
    .stop_timeout_s = 30,
};

/* The caller frees the table. */
static CliOption *table_for(Options *options) {
    const CliOption table[] = {
        {"config", "FILE", "JSON with any of the options below as its keys",
         .text = &options->config},
        {"data", "DIR", "where the database and pushed releases are kept", .text = &options->data},
        {"listen", "HOST:PORT", "default 127.0.0.1:8080; port 0 picks a free one",
         .text = &options->listen},
        {"repo", "FOLDER", "serve this notgit folder's releases", .list = &options->repos},
        {"verifier", "PROGRAM", "verify runs with it; the last one given sets the boards",
         .list = &options->verifiers},
        {"public-url", "URL", "the site's address as players see it", .text = &options->public_url},
        {"trusted-proxy", "ADDRESS", "believe its X-Forwarded-For and -Proto; also ADDRESS/BITS",
         .list = &options->trusted_proxies},
        {"tls-cert", "FILE", "speak HTTPS with this PEM chain, read again when it changes",
         .text = &options->tls_certificate},
        {"tls-key", "FILE", "its private key", .text = &options->tls_key},
        {"allow-bots", NULL, "rank laps driven by AI, labelled", .flag = &options->allow_bots},
        {"hold-flagged", NULL, "rank a flagged run only once it is approved",
         .flag = &options->hold_flagged},
        {"no-rate-limit", NULL, "turn rate limits off", .flag = &options->no_rate_limit},
        {"threads", "N", "event threads; default one on each core that is not verifying",
         .integer = &options->threads, .min = 1, .max = 256},
        {"database", "URL", "postgresql://..., or by default sqlite:DIR/webd.sqlite",
         .text = &options->database},
        {"role", "ROLE", "with PostgreSQL: all (the default), web or worker",
         .text = &options->role},
        {"releases", "DIR", "keep pushed releases here; several servers can share it",
         .text = &options->releases},
        {"objects-url", "URL", "send the updater to URL/PRODUCT/objects/ for its downloads",
         .text = &options->objects_url},
        {"no-migration-backup", NULL, "migrate an older database without copying it first",
         .flag = &options->no_migration_backup},
        {"log-format", "FORMAT", "text (the default) or json", .text = &options->log_format},
        {"log-requests", NULL, "log each request's route, status and duration",
         .flag = &options->log_requests},
        {"request-timeout", "SECONDS", "to send a request's headers; default 10",
         .number = &options->request_timeout_s, .min = 0.1, .max = 3600},
        {"stop-timeout", "SECONDS", "for requests to finish when stopping; default 30",
         .number = &options->stop_timeout_s, .min = 0, .max = 86400},
        {"verify-jobs", "N", "runs verified at once; default half the cores, or a worker's all",
         .integer = &options->verify_jobs, .min = 1, .max = 256},
        {"verify-timeout", "SECONDS", "for one run; default 120",
         .number = &options->verify_timeout_s, .min = 0.1, .max = 86400},
        {"verify-memory", "MB", "for one run; default 1024", .integer = &options->verify_memory_mb,
         .min = 16, .max = 1 << 20},
        {"rules-wait", "SECONDS", "how long a run waits for its verifier; default 3 days",
         .number = &options->rules_wait_s, .min = 0, .max = 1e9},
        {0},
    };
    return memory_copy(table, sizeof table);
}

static bool read_config(const char *path, Options *options, Arena *texts, Error *err) {
    AUTO_FREE CliOption *table = table_for(options);
    return config_read(path, table + 1, texts, err); /* a file cannot name another */
}

static void check_usage(Options *options, const CliWords *words) {
    if (words->count > 0)
        cli_usage_error(PROGRAM, "unexpected '%s'; operator commands start with 'admin'",
                        words->items[0]);
    if (!options->data)
        cli_usage_error(PROGRAM, "--data DIR is required");
    options->serves = text_equal(options->role, "all") || text_equal(options->role, "web");
    options->verifies = text_equal(options->role, "all") || text_equal(options->role, "worker");
    if (!options->serves && !options->verifies)
        cli_usage_error(PROGRAM, "--role is '%s', expected all, web or worker", options->role);
    if (options->serves != options->verifies &&
        !(options->database && db_location_is_shared(options->database)))
        cli_usage_error(PROGRAM, "--role %s needs a shared --database postgresql://...",
                        options->role);
    if (!text_equal(options->log_format, "text") && !text_equal(options->log_format, "json"))
        cli_usage_error(PROGRAM, "--log-format is '%s', expected text or json",
                        options->log_format);
    if (!options->tls_certificate != !options->tls_key)
        cli_usage_error(PROGRAM, "--tls-cert and --tls-key go together");
    if (!options->listen)
        options->listen = options->serves ? "127.0.0.1:8080" : "127.0.0.1:8081";
}

bool options_parse(Options *options, int argc, char **argv, Error *err) {
    *options = DEFAULTS;
    AUTO_FREE CliOption *table = table_for(options);
    const CliDef def = {PROGRAM, USAGE, table, EXAMPLES};
    CliWords words = cli_parse(&def, argc, argv);
    const char *config = options->config;
    /* The command line has the last word, so it is read again over the file. */
    if (config) {
        *options = DEFAULTS;
        if (!read_config(config, options, &options->texts, err))
            return false;
        optind = 0;
        cli_parse(&def, argc, argv);
    }
    check_usage(options, &words);
    return true;
}

bool options_find_site(Options *options, Error *err) {
    Options from_file = {0};
    if (options->config && !read_config(options->config, &from_file, &options->texts, err))
        return false;
    options->data = options->data ?: from_file.data;
    options->database = options->database ?: from_file.database;
    return true;
}

void options_free(Options *options) {
    arena_free(&options->texts);
}

bool options_database(const char *url, const char *data, char **location, Error *err) {
    static const char SQLITE[] = "sqlite:";
    if (!url)
        *location = text_format("%s/webd.sqlite", data);
    else if (db_location_is_shared(url))
        *location = text_copy(url);
    else if (text_starts_with(url, SQLITE) && url[strlen(SQLITE)])
        *location = text_copy(url + strlen(SQLITE));
    else
        return error_set(err, "a database is sqlite:PATH or postgresql://HOST/NAME");
    return true;
}
