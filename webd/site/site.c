#include "webd/site/site.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/hash.h"
#include "common/text.h"
#include "db/boards.h"
#include "webd/site/format.h"
#include "webd/site/template.h"
#include "webd/www.h"

enum { MAX_ASSETS = 16, VERSION_BYTES = 4, MAX_REPEATS = 100 };

typedef struct {
    const char *name;
    Prebuilt *reply;
} Asset;

typedef struct Site {
    Templates *templates;
    Asset assets[MAX_ASSETS];
    int asset_count;
    char version[2 * VERSION_BYTES + 1]; /* of all assets together, for their addresses */
} Site;

static const char *type_of(const char *name) {
    return text_ends_with(name, ".css")   ? "text/css; charset=utf-8"
           : text_ends_with(name, ".js")  ? "text/javascript; charset=utf-8"
           : text_ends_with(name, ".svg") ? "image/svg+xml"
                                          : "font/otf";
}

static void add_assets(Site *site, const EmbeddedFile *files, const char *folder, Hasher *hasher) {
    for (; files->name && site->asset_count < MAX_ASSETS; files++) {
        if (!text_starts_with(files->name, folder))
            continue;
        PrebuiltDef def = {type_of(files->name), files->bytes, files->end - files->bytes,
                           "public, max-age=86400"};
        site->assets[site->asset_count++] =
            (Asset){files->name + strlen(folder), prebuilt_new(&def)};
        hasher_add(hasher, def.bytes, def.size);
    }
}

/* A template can include those of the folders added before its own. */
static bool add_templates(Site *site, const char *folder, Error *err) {
    for (const EmbeddedFile *file = WWW; file->name; file++)
        if (text_starts_with(file->name, folder) &&
            !templates_add(site->templates, file->name + strlen(folder), file->bytes, err))
            return false;
    return true;
}

static void look_for_boards(DbConnection *db, Product *product) {
    AUTO_JSON json_t *boards = db_boards(db, product->id, false);
    if (json_array_size(boards) > 0)
        product->has_boards = true;
}

bool site_start(Server *server, Error *err) {
    Site *site = server->site = memory_zeroed(1, sizeof *site);
    server->reply_refusal_page = page_reply_refusal;
    AUTO(hasher_free) Hasher hasher = hasher_start(HASH_SHA256);
    add_assets(site, WWW, "static/", &hasher);
    add_assets(site, FONTS, "", &hasher);
    Sha256 hash;
    hasher_finish(&hasher, hash.bytes);
    hex_encode(hash.bytes, VERSION_BYTES, site->version);
    site->templates = templates_new();
    for (int i = 0; products_at(server->products, i); i++)
        look_for_boards(db_read(server->db), products_at(server->products, i));
    return db_read_end(server->db, err) && add_templates(site, "elements/", err) &&
           add_templates(site, "parts/", err) && add_templates(site, "pages/", err);
}

void site_stop(Server *server) {
    if (!server->site)
        return;
    for (int i = 0; i < server->site->asset_count; i++)
        prebuilt_release(&server->site->assets[i].reply);
    templates_free(&server->site->templates);
    free(STEAL(server->site));
}

static bool asset_get(Request *request, Error *err UNUSED) {
    const Site *site = request_server(request)->site;
    for (int i = 0; i < site->asset_count; i++)
        if (text_equal(site->assets[i].name, request_parameter(request, "name")))
            return request_reply_prebuilt(request, site->assets[i].reply);
    return request_refuse(request, 404, "not_found", "There is no such asset.");
}

const Route ASSET_ROUTES[] = {
    {"GET", "/_/:name", asset_get, "The website's styles, scripts, pictures and font",
     ACCESS_ANYONE, .produces = "*/*"},
    {0},
};

/* It reads no database, so that a refusal can be shown while that is away. */
static json_t *frame_new(Request *request, const char *section, const char *title) {
    const Product *product = request_product(request);
    char game[PRODUCT_NAME_SIZE];
    text_store(game, sizeof game, product ? product->name : "kerbside");
    /* A name such as my-editor is no word, and looks wrong with a capital. */
    if (!strpbrk(game, "._-"))
        game[0] = (char)toupper((unsigned char)game[0]);
    bool is_kerbside = text_equal(game, "Kerbside");
    json_t *model = json_pack("{s{sb} s{}}", "in", section ? section : "none", true, "query");
    row_set_text(model, "page_title", title);
    row_set_text(model, "product", product ? product->name : NULL);
    row_set_text(model, "game", game);
    row_set_flag(model, "own_logo", is_kerbside);
    row_set_flag(model, "racing", product && (is_kerbside || product->has_boards));
    row_set_text(model, "assets", request_server(request)->site->version);
    row_set(model, "root", json_sprintf("%s%s", product ? "/" : "", product ? product->name : ""));
    const Route *route = request_route(request);
    for (const Parameter *const *each = route ? route->query : NULL; each && *each; each++)
        row_set_text(json_object_get(model, "query"), (*each)->name,
                     request_query(request, (*each)->name));
    return model;
}

bool site_finds_boards(DbConnection *connection, Product *product) {
    if (!product->has_boards)
        look_for_boards(connection, product);
    return product->has_boards;
}

json_t *page_new(Request *request, const char *section, const char *title) {
    Product *product = request_product(request);
    if (product)
        site_finds_boards(request_db(request), product);
    return frame_new(request, section, title);
}

static bool reply(Request *request, unsigned status, const char *type, const char *template,
                  json_t *model) {
    Buffer body = {0};
    templates_render(request_server(request)->site->templates, template, model, &body);
    json_decref(model);
    return request_reply_buffer(request, status, type, &body);
}

bool page_reply(Request *request, unsigned status, const char *template, json_t *model) {
    return reply(request, status, TYPE_HTML, template, model);
}

bool page_reply_as(Request *request, const char *type, const char *template, json_t *model) {
    return reply(request, 200, type, template, model);
}

static const char *refusal_title(unsigned status, bool racing) {
    if (status == 404)
        return racing ? "Off the track" : "Not found";
    if (status < 500)
        return racing ? "Not allowed to start" : "Not allowed";
    return racing ? "Red flag" : "Not available";
}

bool page_reply_refusal(Request *request, unsigned status, const char *message) {
    json_t *model = frame_new(request, NULL, NULL);
    row_set_text(model, "page_title", refusal_title(status, row_flag(model, "racing")));
    row_set_integer(model, "status", status);
    row_set_text(model, "message", message);
    return page_reply(request, status, "refusal.html", model);
}

static void append_parameter(Buffer *link, const char *name, const char *value) {
    buffer_printf(link, "%c%s=", link->size ? '&' : '?', name);
    format_url_part(link, value, ",");
}

json_t *page_link(const Request *request, const char *name, const char *value) {
    AUTO(buffer_free) Buffer link = {0};
    bool paging = text_equal(name, "offset");
    for (const Parameter *const *each = request_route(request)->query; *each; each++) {
        const char *kept = (*each)->name, *values[MAX_REPEATS];
        if (text_equal(kept, name) || text_equal(kept, "offset") ||
            (paging && text_equal(kept, "around")))
            continue;
        int count = request_query_all(request, kept, values, MAX_REPEATS);
        for (int i = 0; i < MIN(count, MAX_REPEATS); i++)
            append_parameter(&link, kept, values[i]);
    }
    if (value)
        append_parameter(&link, name, value);
    return json_string(link.size ? link.data : "?");
}

static json_t *link_to_offset(const Request *request, int64_t offset) {
    AUTO_FREE char *text = text_format("%lld", (long long)offset);
    return page_link(request, "offset", offset > 0 ? text : NULL);
}

void page_add_pager(json_t *model, const Request *request, int64_t offset, int64_t limit,
                    bool more) {
    if (offset > 0 || more)
        row_set(model, "pager",
                json_pack("{so? so?}", "previous",
                          offset > 0 ? link_to_offset(request, offset - limit) : NULL, "next",
                          more ? link_to_offset(request, offset + limit) : NULL));
}

void page_add_list(json_t *model, const Request *request, const char *key, json_t *rows,
                   int64_t offset, int64_t limit) {
    page_add_pager(model, request, offset, limit, json_array_remove(rows, limit) == 0);
    row_set(model, key, rows);
}
