/* The programs that the operator has allowed to verify each product's runs. */
#pragma once

#include <jansson.h>

#include "db/db.h"

/* The program becomes the current one, or with `previous` the last to be tried. */
void db_verifier_add(DbConnection *connection, int64_t product, const char *program, bool previous);
bool db_verifier_remove(DbConnection *connection, int64_t product, int64_t id);

/* Replaces those that came from the daemon's options with `programs`, an array of paths that ends
 * with the newest. While the options stay the same, so does every verifier's precedence. */
void db_verifiers_set_options(DbConnection *connection, int64_t product, const json_t *programs);

/* The current one first: [{id, program, current, from_options}]. */
json_t *db_verifiers(DbConnection *connection, int64_t product);
