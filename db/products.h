/* The games that this site serves. */
#pragma once

#include <jansson.h>

#include "db/db.h"

/* 0 if there is none. */
int64_t db_product_find(DbConnection *connection, const char *name);
/* The product's id, old or new. */
int64_t db_product_ensure(DbConnection *connection, const char *name);

/* What the product holds besides tokens and their log, such as "accounts", or NULL if nothing. */
const char *db_product_contents(DbConnection *connection, int64_t product);
/* Only for one that holds nothing. */
void db_product_remove(DbConnection *connection, int64_t product);

/* [{id, name}], oldest first. */
json_t *db_products(DbConnection *connection);
