/* Transactions, generations, and what is left in the file after a deletion. */
#include <pthread.h>

#include "common/file.h"
#include "common/text.h"
#include "db/accounts.h"
#include "db/products.h"
#include "db/sql.h"
#include "tests/unit/db/scratch.h"

enum { WRITERS = 6, WRITES_EACH = 30, ACCOUNTS = 1500 };

typedef struct {
    Db *db;
    int number, write, successes;
} Scribe;

/* A third fail in the change's own code and a third in SQL, each after a good insert. */
static bool add_product(DbConnection *connection, void *context, Error *err) {
    const Scribe *writer = context;
    AUTO_FREE char *name =
        text_format("%d %d %d", writer->write % 3, writer->number, writer->write);
    db_product_ensure(connection, name);
    if (writer->write % 3 == 1)
        sql_run(connection, "INSERT INTO products (name) VALUES (?1)", name);
    return writer->write % 3 != 2 || error_set(err, "changed its mind");
}

static void *write_many(void *context) {
    Scribe *writer = context;
    Error err;
    for (; writer->write < WRITES_EACH; writer->write++)
        writer->successes += db_write(writer->db, add_product, writer, &err);
    return NULL;
}

TEST(a_failed_change_is_undone_and_spares_the_rest_of_its_batch) {
    AUTO(scratch_close) Scratch scratch = scratch_open();
    Scribe writers[WRITERS];
    pthread_t threads[WRITERS];
    for (int i = 0; i < WRITERS; i++) {
        writers[i] = (Scribe){scratch.db, i};
        pthread_create(&threads[i], NULL, write_many, &writers[i]);
    }
    for (int i = 0; i < WRITERS; i++) {
        pthread_join(threads[i], NULL);
        assert_int_equal(writers[i].successes, WRITES_EACH / 3);
    }
    DbConnection *reader = db_read(scratch.db);
    assert_int_equal(sql_integer(reader, "SELECT count(*) FROM products"),
                     WRITERS * WRITES_EACH / 3);
    assert_int_equal(sql_integer(reader, "SELECT count(*) FROM products WHERE name >= '1'"), 0);
}

static bool fill_the_disk(DbConnection *connection, void *context UNUSED, Error *err UNUSED) {
    sql_run(connection, "PRAGMA max_page_count = 100");
    sql_run(connection, "INSERT INTO products (name) VALUES (hex(zeroblob(1000000)))");
    return true;
}

static bool touch_scores(DbConnection *connection, void *context UNUSED, Error *err UNUSED) {
    db_touch(connection, DB_TOPIC_SCORES);
    return true;
}

TEST(a_full_database_fails_the_write_and_goes_on) {
    AUTO(scratch_close) Scratch scratch = scratch_open();
    Error err;
    assert_fails_with(db_write(scratch.db, fill_the_disk, NULL, &err), "full");
    assert_succeeds(db_write(scratch.db, touch_scores, NULL, &err));
}

TEST(a_failed_read_is_reported_once) {
    AUTO(scratch_close) Scratch scratch = scratch_open();
    Error err;
    sql_integer(db_read(scratch.db), "SELECT 1 FROM nowhere");
    assert_fails_with(db_read_end(scratch.db, &err), "no such table");
    assert_int_equal(sql_integer(db_read(scratch.db), "SELECT 7"), 7);
    assert_succeeds(db_read_end(scratch.db, &err));
}

TEST(generations_rise_by_topic_and_outlast_a_restart) {
    AUTO(scratch_close) Scratch scratch = scratch_open();
    Error err;
    assert_succeeds(db_write(scratch.db, touch_scores, NULL, &err));
    db_close(&scratch.db);
    assert_succeeds(db_connect(&(DbDef){scratch.path}, &scratch.db, &(DbUpgrade){0}, &err));
    assert_int_equal(db_generation(scratch.db, DB_TOPIC_SCORES), 1);
    assert_int_equal(db_generation(scratch.db, DB_TOPIC_RELEASES), 0);
}

static bool create_accounts(DbConnection *connection, void *context UNUSED, Error *err UNUSED) {
    int64_t product = db_product_ensure(connection, "game");
    for (int id = 1; id <= ACCOUNTS; id++) {
        Name name = {.hash = sha256_of(&id, sizeof id)};
        snprintf(name.text, sizeof name.text, "%s-%0*d", id % 5 ? "leaver" : "stayer", id % 30, id);
        db_account_create(connection, product, &name, id % 5 ? "leaver's first" : "stayer's first",
                          0);
        db_account_set_password(connection, id / 2 + 1,
                                (id / 2 + 1) % 5 ? "leaver's later" : "stayer's later");
    }
    return true;
}

static bool delete_leavers(DbConnection *connection, void *context UNUSED, Error *err UNUSED) {
    for (int i = 0; i < ACCOUNTS; i++) {
        int id = i * 7 % ACCOUNTS + 1;
        if (id % 5)
            db_account_delete(connection, id);
    }
    return true;
}

TEST(no_copy_of_a_deleted_name_stays_in_a_file_of_many_pages) {
    AUTO(scratch_close) Scratch scratch = scratch_open();
    Error err;
    assert_succeeds(db_write(scratch.db, create_accounts, NULL, &err));
    assert_succeeds(db_write(scratch.db, delete_leavers, NULL, &err));
    AUTO(buffer_free) Buffer bytes = {0};
    AUTO_FREE char *log = text_format("%s-wal", scratch.path);
    assert_succeeds(file_read(AT_FDCWD, scratch.path, 1 << 30, &bytes, &err));
    assert_succeeds(file_read(AT_FDCWD, log, 1 << 30, &bytes, &err));
    assert_non_null(memmem(bytes.data, bytes.size, "stayer-", 7));
    assert_null(memmem(bytes.data, bytes.size, "leaver", 6));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_change_is_undone_and_spares_the_rest_of_its_batch),
        cmocka_unit_test(a_full_database_fails_the_write_and_goes_on),
        cmocka_unit_test(a_failed_read_is_reported_once),
        cmocka_unit_test(generations_rise_by_topic_and_outlast_a_restart),
        cmocka_unit_test(no_copy_of_a_deleted_name_stays_in_a_file_of_many_pages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
