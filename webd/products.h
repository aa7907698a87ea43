/* The products that the daemon serves. One is added by a --repo, a verifier or an operator's
 * command and is not removed while the daemon runs, so a Product pointer stays good. */
#pragma once

#include <stdatomic.h>

#include "db/db.h"

enum { PRODUCT_NAME_SIZE = 65, MAX_PRODUCTS = 256 };

typedef struct {
    int64_t id;
    char name[PRODUCT_NAME_SIZE];
    atomic_bool has_boards; /* once the website has seen some; belongs to webd/site/ */
    struct ProductReleases *_Atomic releases; /* belongs to webd/releases/ */
} Product;

typedef struct Products Products;

bool products_load(Db *db, Products **out, Error *err);
void products_free(Products **products);

/* Learns of the products that other processes have added to a shared database. */
bool products_catch_up(Products *products, Error *err);

/* Finds or creates. May write to the database, so not for event threads. */
bool products_ensure(Products *products, const char *name, Product **out, Error *err);

/* These take no lock. The first gives NULL for an unknown name, the second past the end. */
Product *products_find(Products *products, const char *name);
Product *products_at(Products *products, int index);
