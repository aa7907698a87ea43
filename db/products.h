/* The games that this site serves. */
#pragma once

#include <jansson.h>

#include "db/db.h"

/* The product's id, old or new. */
int64_t db_product_ensure(DbConnection *connection, const char *name);

/* [{id, name}], oldest first. */
json_t *db_products(DbConnection *connection);
