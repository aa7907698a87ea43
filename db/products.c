#include "db/products.h"

#include "db/sql.h"

int64_t db_product_find(DbConnection *connection, const char *name) {
    return sql_integer(connection, "SELECT id FROM products WHERE name = ?1", name);
}

int64_t db_product_ensure(DbConnection *connection, const char *name) {
    return db_product_find(connection, name)
               ?: sql_integer(connection, "INSERT INTO products (name) VALUES (?1) RETURNING id",
                              name);
}

const char *db_product_contents(DbConnection *connection, int64_t product) {
    if (sql_integer(connection, "SELECT 1 FROM accounts WHERE product = ?1 LIMIT 1", product))
        return "accounts";
    if (sql_integer(connection, "SELECT 1 FROM release_commits WHERE product = ?1 LIMIT 1",
                    product))
        return "releases";
    if (sql_integer(connection, "SELECT 1 FROM verifiers WHERE product = ?1 LIMIT 1", product))
        return "verifiers";
    if (sql_integer(connection, "SELECT 1 FROM boards WHERE product = ?1 LIMIT 1", product))
        return "boards";
    if (sql_integer(connection, "SELECT 1 FROM races WHERE product = ?1 LIMIT 1", product))
        return "races";
    return NULL;
}

void db_product_remove(DbConnection *connection, int64_t product) {
    sql_run(connection, "DELETE FROM tokens WHERE product = ?1", product);
    sql_run(connection, "DELETE FROM audit WHERE product = ?1", product);
    sql_run(connection, "DELETE FROM products WHERE id = ?1", product);
}

json_t *db_products(DbConnection *connection) {
    return sql_objects(connection, "SELECT id, name FROM products ORDER BY id");
}
