#include "webd/products.h"

#include <ctype.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "db/products.h"
#include "db/rows.h"

struct Products {
    Db *db;
    pthread_mutex_t changing;
    atomic_int count; /* raised once the item is complete */
    Product items[MAX_PRODUCTS];
};

/* With the lock held. Two threads can learn of the same product. NULL if there is no room. */
static Product *remember(Products *products, int64_t id, const char *name) {
    Product *product = products_find(products, name);
    if (!product && products->count < MAX_PRODUCTS) {
        product = &products->items[products->count];
        product->id = id;
        text_store(product->name, sizeof product->name, name);
        products->count++;
    }
    return product;
}

static bool is_listed(const json_t *rows, const Product *product) {
    for (size_t i = 0; i < json_array_size(rows); i++)
        if (row_integer(json_array_get(rows, i), "id") == product->id)
            return true;
    return false;
}

static void take_rows(Products *products, const json_t *rows) {
    for (int i = 0; i < products->count; i++)
        if (!is_listed(rows, &products->items[i]))
            products->items[i].is_removed = true;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        remember(products, row_integer(row, "id"), json_text_at(row, "name", ""));
    }
}

/* The lock covers the query, or a product that was added meanwhile would seem to be gone. */
static bool read_all(Products *products, Error *err) {
    pthread_mutex_lock(&products->changing);
    AUTO_JSON json_t *rows = db_products(db_read(products->db));
    bool was_read = db_read_end(products->db, err);
    if (was_read)
        take_rows(products, rows);
    pthread_mutex_unlock(&products->changing);
    return was_read;
}

bool products_load(Db *db, Products **out, Error *err) {
    Products *products = *out = memory_zeroed(1, sizeof *products);
    products->db = db;
    pthread_mutex_init(&products->changing, NULL);
    return read_all(products, err);
}

bool products_catch_up(Products *products, Error *err) {
    return !db_is_shared(products->db) || read_all(products, err);
}

void products_free(Products **products) {
    free(STEAL(*products));
}

Product *products_at(Products *products, int index) {
    for (int i = 0; i < products->count; i++)
        if (!products->items[i].is_removed && index-- == 0)
            return &products->items[i];
    return NULL;
}

Product *products_find(Products *products, const char *name) {
    for (int i = 0; i < products->count; i++)
        if (text_equal(products->items[i].name, name) && !products->items[i].is_removed)
            return &products->items[i];
    return NULL;
}

static bool check_name(const char *name, Error *err) {
    size_t length = 0;
    while (isalnum((unsigned char)name[length]) ||
           (length > 0 && name[length] && strchr("._-", name[length])))
        length++;
    if (length == 0 || name[length] || length >= PRODUCT_NAME_SIZE)
        return error_set(err, "a product's name is up to 64 letters, digits, '.', '_' and '-', "
                              "and starts with a letter or a digit");
    if (text_equal(name, "healthz") || text_equal(name, "metrics") ||
        text_equal(name, "openapi.json") || text_equal(name, "robots.txt"))
        return error_set(err, "/%s is the server's own address; give the product another name",
                         name);
    return true;
}

typedef struct {
    const char *name;
    int64_t id;
} NewProduct;

static bool store_product(DbConnection *connection, void *context, Error *err) {
    NewProduct *product = context;
    if (!check_name(product->name, err))
        return false;
    product->id = db_product_ensure(connection, product->name);
    return true;
}

bool products_ensure(Products *products, const char *name, Product **out, Error *err) {
    NewProduct product = {name};
    *out = products_find(products, name);
    if (!*out && products->count < MAX_PRODUCTS) {
        if (!db_write(products->db, store_product, &product, err))
            return false;
        pthread_mutex_lock(&products->changing);
        *out = remember(products, product.id, name);
        pthread_mutex_unlock(&products->changing);
    }
    return *out || error_set(err, "a site holds at most %d products", MAX_PRODUCTS);
}

static bool drop_product(DbConnection *connection, void *context, Error *err) {
    const Product *product = context;
    const char *contents =
        product->releases ? "a store of releases" : db_product_contents(connection, product->id);
    if (contents)
        return error_set(err, "%s has %s; only an unused product can be removed", product->name,
                         contents);
    db_product_remove(connection, product->id);
    return true;
}

bool products_remove(Products *products, Product *product, Error *err) {
    if (!db_write(products->db, drop_product, product, err))
        return false;
    pthread_mutex_lock(&products->changing);
    product->is_removed = true;
    pthread_mutex_unlock(&products->changing);
    return true;
}
