#include "webd/admin/offline.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/file.h"
#include "common/text.h"
#include "db/check.h"
#include "db/copy.h"
#include "db/products.h"
#include "db/rows.h"
#include "webd/admin/print.h"
#include "webd/server.h"

static const char PROGRAM[] = "kerbside-webd";

static const char USAGE[] =
    "Works on a site's whole database, SQLite or PostgreSQL.\n\n"
    "  kerbside-webd check [FILE]     check the site, even while it runs, or a backup\n"
    "  kerbside-webd restore FILE     fill an empty database from a backup, and check it\n"
    "  kerbside-webd move --to URL    copy a stopped site to an empty database, and check it\n"
    "  kerbside-webd drop PRODUCT     take a product that has only tokens off a stopped site\n";

static const char EXAMPLES[] =
    "  kerbside-webd check --data /var/lib/kerbside\n"
    "  kerbside-webd restore monday.sqlite --data /var/lib/kerbside\n"
    "  kerbside-webd move --data /var/lib/kerbside --to postgresql://db.internal/kerbside\n";

typedef struct {
    Options site;
    const char *verb, *file, *product, *to;
    bool json;
} Task;

bool offline_has_verb(const char *word) {
    return text_equal(word, "check") || text_equal(word, "restore") || text_equal(word, "move") ||
           text_equal(word, "drop");
}

static void parse(Task *task, int argc, char **argv) {
    const CliOption table[] = {
        {"data", "DIR", "the site's data folder", .text = &task->site.data},
        {"database", "URL", "its database, if that is elsewhere", .text = &task->site.database},
        {"config", "FILE", "take those two from the daemon's config file",
         .text = &task->site.config},
        {"to", "URL", "with move: postgresql://... or sqlite:PATH", .text = &task->to},
        {"json", NULL, "print one JSON object", .flag = &task->json},
        {0},
    };
    CliWords words = cli_parse(&(CliDef){PROGRAM, USAGE, table, EXAMPLES}, argc, argv);
    task->verb = words.items[0];
    bool moves = text_equal(task->verb, "move"), checks = text_equal(task->verb, "check");
    *(text_equal(task->verb, "drop") ? &task->product : &task->file) = words.items[1];
    if (words.count > 2 || moves != (task->to != NULL) || (!checks && words.count != 2 - moves))
        cli_usage_error(PROGRAM,
                        "expected: check [FILE], restore FILE, move --to URL, or drop PRODUCT");
}

static bool check_and_sum_up(const char *location, const char *done, json_t **report, Error *err) {
    if (!db_check(location, report, err))
        return false;
    int64_t problems = row_integer(*report, "problem_count");
    AUTO_FREE char *verdict =
        problems ? text_format("%" PRId64 " problem%s. 'admin rerank' mends places, points, counts "
                               "and records; for the rest, restore a backup",
                               problems, problems > 1 ? "s" : "")
                 : NULL;
    row_set(*report, "message",
            json_sprintf("%sChecked %" PRId64 " accounts and %" PRId64 " runs%s%s.", done,
                         row_integer(*report, "accounts"), row_integer(*report, "runs"),
                         verdict ? ": " : "", verdict ? verdict : ""));
    return true;
}

static bool copy_and_check(const char *from, const char *to, json_t **report, Error *err) {
    int64_t rows;
    if (!db_copy(from, to, &rows, err))
        return false;
    AUTO_FREE char *done = text_format("Copied and compared %" PRId64 " rows. ", rows);
    if (!check_and_sum_up(to, done, report, err))
        return false;
    row_set_integer(*report, "rows", rows);
    return true;
}

static bool restore(const char *backup, const char *site, json_t **report, Error *err) {
    if (!copy_and_check(backup, site, report, err))
        return false;
    row_set(*report, "message",
            json_sprintf("%s\nPushed releases are not in a backup: put releases/ back before you "
                         "start the daemon, or have them pushed again.",
                         json_text_at(*report, "message", "")));
    return true;
}

static bool remove_if_unused(DbConnection *connection, void *context, Error *err) {
    const Task *task = context;
    int64_t product = db_product_find(connection, task->product);
    if (!product)
        return error_set(err, "there is no product %.64s; 'admin products' lists them",
                         task->product);
    const char *contents = db_product_contents(connection, product);
    if (contents)
        return error_set(err, "%s has %s, so it stays", task->product, contents);
    db_product_remove(connection, product);
    return true;
}

static bool drop_product(Task *task, const char *site, json_t **report, Error *err) {
    AUTO(db_close) Db *db = NULL;
    DbUpgrade upgrade;
    if (!db_connect(&(DbDef){site, task->site.data}, &db, &upgrade, err) ||
        !db_write(db, remove_if_unused, task, err))
        return false;
    *report =
        json_pack("{so}", "message",
                  json_sprintf("%s is gone, with its tokens and their audit log.", task->product));
    return true;
}

/* Holding the data folder keeps its daemon from taking runs that a copy would miss, and from
 * serving a product that is gone. */
static bool change_stopped_site(Task *task, const char *site, json_t **report, Error *err) {
    AUTO(fd_close) int folder = -1;
    if (!task->file && !db_location_is_shared(site) && !file_exists(AT_FDCWD, site))
        return error_set(err, "there is no database at %s", site);
    if (task->site.data && !data_folder_lock(task->site.data, &folder, err))
        return error_wrap(err, "stop the daemon first");
    if (task->file)
        return restore(task->file, site, report, err);
    if (task->product)
        return drop_product(task, site, report, err);
    AUTO_FREE char *target = NULL;
    return options_database(task->to, NULL, &target, err) &&
           copy_and_check(site, target, report, err);
}

static bool run(Task *task, json_t **report, Error *err) {
    bool checks = text_equal(task->verb, "check");
    if (checks && task->file)
        return check_and_sum_up(task->file, "", report, err);
    if (!options_find_site(&task->site, err))
        return false;
    if (!task->site.data && (task->to || task->product || !task->site.database))
        cli_usage_error(PROGRAM, "--data DIR is required");
    AUTO_FREE char *site = NULL;
    if (!options_database(task->site.database, task->site.data, &site, err))
        return false;
    return checks ? check_and_sum_up(site, "", report, err)
                  : change_stopped_site(task, site, report, err);
}

int offline_main(int argc, char **argv) {
    Task task = {0};
    parse(&task, argc, argv);
    AUTO_JSON json_t *report = NULL;
    Error err;
    bool finished = run(&task, &report, &err);
    options_free(&task.site);
    if (!finished)
        return cli_fail(PROGRAM, task.json, &err);
    if (task.json)
        json_print(report);
    else
        print_result(report);
    return row_integer(report, "problem_count") ? EXIT_FAILURE : EXIT_SUCCESS;
}
