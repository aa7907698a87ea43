#include "db/products.h"

#include "db/sql.h"

int64_t db_product_ensure(DbConnection *connection, const char *name) {
    return sql_integer(connection, "SELECT id FROM products WHERE name = ?1", name)
               ?: sql_integer(connection, "INSERT INTO products (name) VALUES (?1) RETURNING id",
                              name);
}

json_t *db_products(DbConnection *connection) {
    return sql_objects(connection, "SELECT id, name FROM products ORDER BY id");
}
