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
    pthread_mutex_t adding;
    atomic_int count; /* raised once the item is complete */
    Product items[MAX_PRODUCTS];
};

/* Two threads can learn of the same product at once. NULL if there is no room. */
static Product *remember(Products *products, int64_t id, const char *name) {
    pthread_mutex_lock(&products->adding);
    Product *product = products_find(products, name);
    if (!product && products->count < MAX_PRODUCTS) {
        product = &products->items[products->count];
        product->id = id;
        text_store(product->name, sizeof product->name, name);
        products->count++;
    }
    pthread_mutex_unlock(&products->adding);
    return product;
}

static bool read_all(Products *products, Error *err) {
    AUTO_JSON json_t *rows = db_products(db_read(products->db));
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        remember(products, row_integer(row, "id"), json_text_at(row, "name", ""));
    }
    return db_read_end(products->db, err);
}

bool products_load(Db *db, Products **out, Error *err) {
    Products *products = *out = memory_zeroed(1, sizeof *products);
    products->db = db;
    pthread_mutex_init(&products->adding, NULL);
    return read_all(products, err);
}

bool products_catch_up(Products *products, Error *err) {
    return !db_is_shared(products->db) || read_all(products, err);
}

void products_free(Products **products) {
    free(STEAL(*products));
}

Product *products_at(Products *products, int index) {
    return index < products->count ? &products->items[index] : NULL;
}

Product *products_find(Products *products, const char *name) {
    for (int i = 0; i < products->count; i++)
        if (text_equal(products->items[i].name, name))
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
        *out = remember(products, product.id, name);
    }
    return *out || error_set(err, "a site holds at most %d products", MAX_PRODUCTS);
}
