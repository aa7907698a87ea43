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

typedef struct Verb Verb;

typedef struct {
    const Verb *verb;
    const char *operand, *to; /* the operand is a file or a product */
    Options site;
    char *database; /* where the site's is */
    bool json;
} Task;

struct Verb {
    const char *name;
    bool (*run)(Task *task, json_t **report, Error *err);
    int least_operands, most_operands;
    bool takes_to;
};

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

static bool find_database(Task *task, bool needs_folder, Error *err) {
    if (!options_find_site(&task->site, err))
        return false;
    if (!task->site.data && (needs_folder || !task->site.database))
        cli_usage_error(PROGRAM, "--data DIR is required");
    return options_database(task->site.database, task->site.data, &task->database, err);
}

/* Holding the data folder keeps its daemon from taking runs that a copy would miss, and from
 * serving a product that is gone. */
static bool hold_folder(const Task *task, int *folder, Error *err) {
    return !task->site.data || data_folder_lock(task->site.data, folder, err) ||
           error_wrap(err, "stop the daemon first");
}

static bool hold_existing_site(Task *task, int *folder, Error *err) {
    if (!find_database(task, true, err))
        return false;
    if (!db_location_is_shared(task->database) && !file_exists(AT_FDCWD, task->database))
        return error_set(err, "there is no database at %s", task->database);
    return hold_folder(task, folder, err);
}

static bool check(Task *task, json_t **report, Error *err) {
    if (task->operand)
        return check_and_sum_up(task->operand, "", report, err);
    return find_database(task, false, err) && check_and_sum_up(task->database, "", report, err);
}

static bool restore(Task *task, json_t **report, Error *err) {
    AUTO(fd_close) int folder = -1;
    if (!find_database(task, false, err) || !hold_folder(task, &folder, err) ||
        !copy_and_check(task->operand, task->database, report, err))
        return false;
    row_set(*report, "message",
            json_sprintf("%s\nPushed releases are not in a backup: put releases/ back before you "
                         "start the daemon, or have them pushed again.",
                         json_text_at(*report, "message", "")));
    return true;
}

static bool move(Task *task, json_t **report, Error *err) {
    AUTO(fd_close) int folder = -1;
    AUTO_FREE char *target = NULL;
    return hold_existing_site(task, &folder, err) &&
           options_database(task->to, NULL, &target, err) &&
           copy_and_check(task->database, target, report, err);
}

static bool remove_if_unused(DbConnection *connection, void *context, Error *err) {
    const Task *task = context;
    int64_t product = db_product_find(connection, task->operand);
    if (!product)
        return error_set(err, "there is no product %.64s; 'admin products' lists them",
                         task->operand);
    const char *contents = db_product_contents(connection, product);
    if (contents)
        return error_set(err, "%s has %s, so it stays", task->operand, contents);
    db_product_remove(connection, product);
    return true;
}

static bool drop(Task *task, json_t **report, Error *err) {
    AUTO(fd_close) int folder = -1;
    AUTO(db_close) Db *db = NULL;
    DbUpgrade upgrade;
    if (!hold_existing_site(task, &folder, err) ||
        !db_connect(&(DbDef){task->database, task->site.data}, &db, &upgrade, err) ||
        !db_write(db, remove_if_unused, task, err))
        return false;
    *report =
        json_pack("{so}", "message",
                  json_sprintf("%s is gone, with its tokens and their audit log.", task->operand));
    return true;
}

static const Verb VERBS[] = {
    {"check", check, .most_operands = 1},
    {"restore", restore, .least_operands = 1, .most_operands = 1},
    {"move", move, .takes_to = true},
    {"drop", drop, .least_operands = 1, .most_operands = 1},
};

static const Verb *verb_named(const char *word) {
    for (size_t i = 0; i < COUNT_OF(VERBS); i++)
        if (text_equal(word, VERBS[i].name))
            return &VERBS[i];
    return NULL;
}

bool offline_has_verb(const char *word) {
    return verb_named(word) != NULL;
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
    const Verb *verb = verb_named(words.items[0]);
    int operands = words.count - 1;
    if (operands < verb->least_operands || operands > verb->most_operands ||
        verb->takes_to != (task->to != NULL))
        cli_usage_error(PROGRAM,
                        "expected: check [FILE], restore FILE, move --to URL, or drop PRODUCT");
    task->verb = verb;
    task->operand = words.items[1];
}

int offline_main(int argc, char **argv) {
    Task task = {0};
    parse(&task, argc, argv);
    AUTO_JSON json_t *report = NULL;
    Error err;
    bool finished = task.verb->run(&task, &report, &err);
    free(task.database);
    options_free(&task.site);
    if (!finished)
        return cli_fail(PROGRAM, task.json, &err);
    if (task.json)
        json_print(report);
    else
        print_result(report);
    return row_integer(report, "problem_count") ? EXIT_FAILURE : EXIT_SUCCESS;
}
