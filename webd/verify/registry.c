#include "webd/verify/registry.h"

#include <pthread.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/text.h"
#include "db/boards.h"
#include "db/queue.h"
#include "db/verifiers.h"
#include "webd/log.h"
#include "webd/verify/protocol.h"

#define DEFAULT_PRODUCT "kerbside"
#define DEFAULT_VERIFIER "kerbside-sim"

/* Listing boards may mean driving reference laps, so a tight --verify-timeout does not apply. */
enum { LEAST_DESCRIBE_TIMEOUT_S = 120, LEAST_DESCRIBE_MEMORY_MB = 1024 };

struct Registry {
    Server *server;
    ChildDef limits;
    _Atomic int64_t revision;
    pthread_mutex_t lock;    /* for reloading, and for the rest */
    json_t *option_programs; /* product name: [path] */
    json_t *stamps;          /* product name: how its programs looked when last loaded */
    json_t *described;       /* path: description, for those asked while starting */
};

static json_t *stamp_of(const json_t *verifiers) {
    json_t *stamp = json_array();
    for (size_t i = 0; i < json_array_size(verifiers); i++) {
        const char *program = json_text_at(json_array_get(verifiers, i), "program", "");
        struct stat file = {0};
        stat(program, &file);
        json_array_append_new(stamp, json_sprintf("%s %ld %ld.%ld", program, (long)file.st_ino,
                                                  file.st_ctim.tv_sec, file.st_ctim.tv_nsec));
    }
    return stamp;
}

typedef struct {
    int64_t product;
    json_t *items; /* descriptions with the current one first, or programs */
} ProductList;

/* Last to first, so that boards which only an older verifier knows are there to be archived. */
static bool store_boards(DbConnection *connection, void *context, Error *err UNUSED) {
    const ProductList *descriptions = context;
    for (size_t i = json_array_size(descriptions->items); i-- > 0;) {
        const json_t *description = json_array_get(descriptions->items, i);
        if (json_is_object(description))
            db_boards_learn(connection, descriptions->product, description, i == 0,
                            clock_unix_ms());
    }
    db_queue_unpark(connection);
    return true;
}

static bool describe(Registry *registry, const char *program, json_t **description, Error *err) {
    *description = json_incref(json_object_get(registry->described, program));
    return *description || verifier_describe(program, &registry->limits, description, err);
}

/* A verifier that fails does not keep the others from loading, and its boards stay as they were. */
static bool reload_locked(Registry *registry, const Product *product, Error *err) {
    Db *db = registry->server->db;
    AUTO_JSON json_t *verifiers = db_verifiers(db_read(db), product->id);
    if (!db_read_end(db, err))
        return false;
    row_set(registry->stamps, product->name, stamp_of(verifiers));
    AUTO_JSON json_t *descriptions = json_array();
    bool all_answered = true;
    for (size_t i = 0; i < json_array_size(verifiers); i++) {
        json_t *description = NULL;
        all_answered &= describe(
            registry, json_text_at(json_array_get(verifiers, i), "program", ""), &description, err);
        json_array_append_new(descriptions, description ? description : json_null());
    }
    registry->revision++;
    if (db_write(db, store_boards, &(ProductList){product->id, descriptions}, err))
        return all_answered;
    row_set(registry->stamps, product->name, json_null()); /* so that it is tried again */
    return false;
}

bool registry_reload(Registry *registry, const Product *product, Error *err) {
    pthread_mutex_lock(&registry->lock);
    bool loaded = reload_locked(registry, product, err);
    pthread_mutex_unlock(&registry->lock);
    return loaded;
}

static bool store_options(DbConnection *connection, void *context, Error *err UNUSED) {
    const ProductList *programs = context;
    db_verifiers_set_options(connection, programs->product, programs->items);
    return true;
}

static bool refresh_if_changed(Registry *registry, const Product *product, bool *changed,
                               Error *err) {
    Db *db = registry->server->db;
    const json_t *known = json_object_get(registry->stamps, product->name);
    json_t *programs = json_object_get(registry->option_programs, product->name);
    /* In a shared database, a process that names no verifier uses those that others have named. */
    if (!known && (programs || !db_is_shared(db))) {
        AUTO_JSON json_t *none = json_array();
        if (!db_write(db, store_options, &(ProductList){product->id, programs ? programs : none},
                      err))
            return false;
    }
    AUTO_JSON json_t *verifiers = db_verifiers(db_read(db), product->id);
    AUTO_JSON json_t *stamp = stamp_of(verifiers);
    if (!db_read_end(db, err))
        return false;
    if (json_equal(known, stamp))
        return true;
    *changed = true;
    return reload_locked(registry, product, err);
}

bool registry_notice_changes(Registry *registry) {
    bool changed = false;
    pthread_mutex_lock(&registry->lock);
    const Product *product;
    for (int i = 0; (product = products_at(registry->server->products, i)); i++) {
        Error err;
        if (!refresh_if_changed(registry, product, &changed, &err))
            log_warning("loading the boards of %s: %s", product->name, err.message);
    }
    pthread_mutex_unlock(&registry->lock);
    return changed;
}

static void assign(Registry *registry, const char *product, const char *program) {
    if (!json_object_get(registry->option_programs, product))
        row_set(registry->option_programs, product, json_array());
    json_array_append_new(json_object_get(registry->option_programs, product),
                          json_string(program));
}

/* A verifier serves the product that it names. But where that is no product of a site that serves
 * folders, the operator can only mean it for the products that are there. */
static bool take_option(Registry *registry, const char *option, Error *err) {
    Products *products = registry->server->products;
    AUTO_FREE char *program = path_absolute(option);
    json_t *description = NULL;
    if (!verifier_describe(program, &registry->limits, &description, err))
        return false;
    row_set(registry->described, program, description);
    const char *name = json_text_at(json_object_get(registry->described, program), "product", "");
    if (registry->server->options.repos.count > 0 && !products_find(products, name)) {
        for (int i = 0; products_at(products, i); i++)
            assign(registry, products_at(products, i)->name, program);
        return true;
    }
    Product *product;
    assign(registry, name, program);
    return products_ensure(products, name, &product, err);
}

static bool take_default(Registry *registry, Error *err) {
    AUTO_FREE char *folder = path_of_program_folder();
    AUTO_FREE char *program = text_format("%s/" DEFAULT_VERIFIER, folder);
    if (json_object_get(registry->option_programs, DEFAULT_PRODUCT) || access(program, X_OK) < 0)
        return true;
    assign(registry, DEFAULT_PRODUCT, program);
    Product *product;
    Products *products = registry->server->products;
    return products_at(products, 0) || products_ensure(products, DEFAULT_PRODUCT, &product, err);
}

bool registry_open(Server *server, const ChildDef *limits, Registry **out, Error *err) {
    Registry *registry = *out = memory_zeroed(1, sizeof *registry);
    *registry = (Registry){
        .server = server,
        .limits = {.timeout_s = MAX(limits->timeout_s, LEAST_DESCRIBE_TIMEOUT_S),
                   .memory_mb = MAX(limits->memory_mb, LEAST_DESCRIBE_MEMORY_MB),
                   .cancel_fd = limits->cancel_fd},
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .option_programs = json_object(),
        .stamps = json_object(),
        .described = json_object(),
    };
    if (!server->options.verifies)
        return true;
    for (int i = 0; i < server->options.verifiers.count; i++)
        if (!take_option(registry, server->options.verifiers.items[i], err))
            return false;
    if (!take_default(registry, err))
        return false;
    registry_notice_changes(registry);
    json_object_clear(registry->described);
    return true;
}

void registry_close(Registry **registry) {
    if (!*registry)
        return;
    json_decref((*registry)->option_programs);
    json_decref((*registry)->stamps);
    json_decref((*registry)->described);
    free(STEAL(*registry));
}

int64_t registry_revision(const Registry *registry) {
    return registry->revision;
}

bool registry_try(const Registry *registry, const char *program, Error *err) {
    AUTO_JSON json_t *description = NULL;
    return verifier_describe(program, &registry->limits, &description, err);
}
