/* A product's home page, and the ways that lead to it. */
#include <string.h>

#include "common/text.h"
#include "db/releases.h"
#include "webd/site/board_pages.h"
#include "webd/site/release_pages.h"
#include "webd/site/site.h"

enum { LEADERS = 5, LATEST_COMMITS = 4, FEATURED_BOARDS = 6, FILES_SEARCHED = 1000 };

/* NAME, or NAME with an ending such as .sh. */
static bool is_program_named(const json_t *entry, const char *name) {
    const char *found = json_text_at(entry, "name", "");
    return row_flag(entry, "executable") && text_starts_with(found, name) &&
           (!found[strlen(name)] || found[strlen(name)] == '.');
}

/* The path of the release's program of that name, in bin/ or at the top; or NULL. */
static json_t *find_program(Request *request, int64_t channel, const char *name) {
    static const char *const FOLDERS[] = {"bin/", ""};
    for (size_t folder = 0; folder < COUNT_OF(FOLDERS); folder++) {
        AUTO_JSON json_t *entries =
            db_release_folder(request_db(request), channel, FOLDERS[folder], FILES_SEARCHED, 0);
        for (size_t i = 0; i < json_array_size(entries); i++)
            if (is_program_named(json_array_get(entries, i), name))
                return json_incref(json_object_get(json_array_get(entries, i), "path"));
    }
    return NULL;
}

static bool home_page(Request *request, Error *err UNUSED) {
    AUTO_JSON json_t *model = page_new(request, "home", NULL);
    if (!page_add_release(request, model))
        return true;
    int64_t channel = row_integer(json_object_get(model, "release"), "id");
    row_set_text(model, "base_url", request_base_url(request));
    row_set(model, "launcher", find_program(request, channel, request_product(request)->name));
    row_set(model, "updater", find_program(request, channel, "kerbside-update"));
    row_set(model, "commits", db_release_commits(request_db(request), channel, LATEST_COMMITS, 0));
    row_set(model, "rows", scoreboard_leaders(request, LEADERS));
    row_set(model, "cards", track_cards(request, false, FEATURED_BOARDS));
    return page_reply(request, 200, "home.html", STEAL(model));
}

static bool redirect_into(Request *request, unsigned status, const Product *product,
                          const char *rest) {
    AUTO_FREE char *location = text_format("/%s%s/", product->name, rest);
    return request_redirect(request, status, location);
}

static bool add_final_slash(Request *request, Error *err UNUSED) {
    const char *rest = request_route(request)->path + strlen("/:product");
    return redirect_into(request, 301, request_product(request), rest);
}

static bool has_anything_to_show(Request *request, Product *product) {
    AUTO_JSON json_t *channels = db_release_channels(request_db(request), product->id);
    return json_array_size(channels) > 0 || site_finds_boards(request_db(request), product);
}

/* One that has only a token so far, perhaps under a misspelt name, is not shown to the public. */
static bool products_page(Request *request, Error *err UNUSED) {
    Products *products = request_server(request)->products;
    AUTO_JSON json_t *names = json_array();
    Product *product, *last_shown = NULL;
    for (int i = 0; (product = products_at(products, i)); i++) {
        if (products_at(products, 1) && !has_anything_to_show(request, product))
            continue;
        json_array_append_new(names, json_string(product->name));
        last_shown = product;
    }
    if (json_array_size(names) == 1)
        return redirect_into(request, 302, last_shown, "");
    json_t *model = page_new(request, NULL, NULL);
    row_set(model, "products", STEAL(names));
    return page_reply(request, 200, "products.html", model);
}

const Route HOME_ROUTES[] = {
    {"GET", "/", products_page, "The site's products, or a redirect to its only one", ACCESS_ANYONE,
     ON_WORKER, .produces = TYPE_HTML},
    {"GET", "/:product/", home_page, "The home page", ACCESS_ANYONE, ON_WORKER,
     .cached_by = DB_TOPIC_SCORES | DB_TOPIC_RELEASES, .query = QUERY(&PAGE_CHANNEL),
     .produces = TYPE_HTML},
    {"GET", "/:product", add_final_slash, "A redirect to the home page", ACCESS_ANYONE,
     .produces = TYPE_HTML, .status = 301},
    {"GET", "/:product/files", add_final_slash, "A redirect to the file browser", ACCESS_ANYONE,
     .produces = TYPE_HTML, .status = 301},
    {0},
};
