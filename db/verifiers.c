#include "db/verifiers.h"

#include "common/json.h"
#include "db/sql.h"

static void add(DbConnection *connection, int64_t product, const char *program, bool previous,
                bool from_options) {
    sql_run(connection,
            "INSERT INTO verifiers (product, program, precedence, from_options)"
            " SELECT ?1, ?2, coalesce(CASE WHEN ?3 THEN min(precedence) - 1"
            " ELSE max(precedence) + 1 END, 0), ?4 FROM verifiers WHERE product = ?1"
            " ON CONFLICT (product, program) DO UPDATE SET precedence = excluded.precedence",
            product, program, previous, from_options);
}

void db_verifier_add(DbConnection *connection, int64_t product, const char *program,
                     bool previous) {
    add(connection, product, program, previous, false);
}

bool db_verifier_remove(DbConnection *connection, int64_t product, int64_t id) {
    return sql_run(connection, "DELETE FROM verifiers WHERE product = ?1 AND id = ?2", product, id);
}

void db_verifiers_set_options(DbConnection *connection, int64_t product, const json_t *programs) {
    AUTO(buffer_free) Buffer list = {0};
    json_append(&list, programs);
    sql_run(connection,
            "DELETE FROM verifiers WHERE product = ?1 AND from_options"
            " AND program NOT IN (SELECT value FROM json_each(?2))",
            product, list.data);
    bool changed = false;
    for (size_t i = 0; i < json_array_size(programs); i++) {
        const char *program = json_string_value(json_array_get(programs, i));
        changed |=
            !sql_integer(connection, "SELECT 1 FROM verifiers WHERE product = ?1 AND program = ?2",
                         product, program);
    }
    for (size_t i = 0; changed && i < json_array_size(programs); i++)
        add(connection, product, json_string_value(json_array_get(programs, i)), false, true);
}

json_t *db_verifiers(DbConnection *connection, int64_t product) {
    return sql_objects(connection,
                       "SELECT id, program, precedence = max(precedence) OVER () AS 'current:bool',"
                       " from_options AS 'from_options:bool' FROM verifiers WHERE product = ?1"
                       " ORDER BY precedence DESC",
                       product);
}
