/* Finds the row for a request's method and path. */
#include <assert.h>
#include <string.h>

#include "common/text.h"
#include "webd/http/internal.h"

static bool match_path(Request *request, const char *pattern, const char *path) {
    char *space = request->parameter_space;
    int count = 0;
    while (*pattern) {
        if (*pattern != ':' && *pattern != '*') {
            if (*pattern++ != *path++)
                return false;
            continue;
        }
        size_t length = *pattern == '*' ? strlen(path) : (size_t)(strchrnul(path, '/') - path);
        if (length == 0 && *pattern == ':')
            return false;
        assert(count < MAX_PATH_PARAMETERS);
        request->parameters[count++] = (PathParameter){pattern + 1, space};
        space = mempcpy(space, path, length);
        *space++ = '\0';
        path += length;
        pattern = strchrnul(pattern, '/');
    }
    if (count < MAX_PATH_PARAMETERS)
        request->parameters[count].name = NULL;
    return *path == '\0';
}

/* Sets the route, or lists in `allowed` the methods that the path does have. */
static void find_route(Request *request, const char *path, Buffer *allowed) {
    const char *method = request_is_head(request) ? "GET" : request->method;
    bool serves = request->http->server->options.serves;
    for (const Route *const *table = ROUTE_TABLES; *table; table++) {
        for (const Route *route = *table; route->path; route++) {
            if (!(serves || route->in_every_role) || !match_path(request, route->path, path))
                continue;
            if (text_equal(route->method, method)) {
                request->route = route;
                return;
            }
            if (!strstr(buffer_text(allowed), route->method))
                buffer_printf(allowed, "%s%s%s", allowed->size ? ", " : "", route->method,
                              text_equal(route->method, "GET") ? ", HEAD" : "");
        }
    }
}

static Product *product_in(const Request *request, const char *path) {
    char name[PRODUCT_NAME_SIZE + 1];
    text_store(name, sizeof name, path + (*path == '/'));
    *strchrnul(name, '/') = '\0';
    return products_find(request->http->server->products, name);
}

bool router_match(Request *request, const char *path) {
    AUTO(buffer_free) Buffer allowed = {0};
    find_route(request, path, &allowed);
    request->product = product_in(request, path);
    if (request->route &&
        (request->product || !text_starts_with(request->route->path, "/:product")))
        return true;
    Error err;
    if (request->route && !products_catch_up(request->http->server->products, &err))
        return !request_fail(request, &err);
    if (request->route && (request->product = product_in(request, path)))
        return true;
    if (request->route) {
        request_refuse(request, 404, "unknown_product", "This site has no product named '%.64s'.",
                       request_parameter(request, "product"));
    } else if (allowed.size) {
        request_add_header(request, "Allow", allowed.data);
        request_refuse(request, 405, "wrong_method", "This address takes %s.", allowed.data);
    } else {
        request_refuse(request, 404, "not_found", "There is nothing at this address.");
    }
    return false;
}
