/* Reading a request. */
#include <assert.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "common/text.h"
#include "webd/http/internal.h"

Server *request_server(const Request *request) {
    return request->http->server;
}

const Route *request_route(const Request *request) {
    return request->route;
}

Product *request_product(const Request *request) {
    return request->product;
}

Token request_token(const Request *request) {
    return request->token;
}

DbConnection *request_db(const Request *request) {
    return db_read(request->http->server->db);
}

const char *request_parameter(const Request *request, const char *name) {
    size_t length = strlen(name);
    for (int i = 0; i < MAX_PATH_PARAMETERS && request->parameters[i].name; i++) {
        const char *known = request->parameters[i].name;
        if (strncmp(known, name, length) == 0 && (known[length] == '/' || !known[length]))
            return request->parameters[i].value;
    }
    assert(!"the route has no such parameter");
    return "";
}

typedef struct {
    const char *name;
    const char **values;
    int capacity, count;
} Collector;

static enum MHD_Result collect(void *context, enum MHD_ValueKind kind UNUSED, const char *name,
                               const char *value) {
    Collector *collector = context;
    if (value && *value && text_equal(name, collector->name) &&
        collector->count++ < collector->capacity)
        collector->values[collector->count - 1] = value;
    return MHD_YES;
}

int request_query_all(const Request *request, const char *name, const char **values, int capacity) {
    Collector collector = {name, values, capacity};
    MHD_get_connection_values(request->connection, MHD_GET_ARGUMENT_KIND, collect, &collector);
    return collector.count;
}

const char *request_query(const Request *request, const char *name) {
    const char *value = NULL;
    request_query_all(request, name, &value, 1);
    return value;
}

int64_t request_integer(const Request *request, const Parameter *parameter) {
    const char *text = request_query(request, parameter->name);
    int64_t value;
    return text && text_to_integer(text, &value) ? value : parameter->fallback;
}

const char *request_header(const Request *request, const char *name) {
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *request_cookie(const Request *request, const char *name) {
    return MHD_lookup_connection_value(request->connection, MHD_COOKIE_KIND, name);
}

bool request_is_head(const Request *request) {
    return text_equal(request->method, "HEAD");
}

static bool came_over_https(const Request *request) {
    const char *scheme = request_header(request, "X-Forwarded-Proto");
    if (scheme && http_trusts(request->http, &request->client->address))
        return text_equal(scheme, "https");
    return request->http->server->options.tls_certificate;
}

bool request_is_private(const Request *request) {
    Address client = request_client_address(request);
    return came_over_https(request) || address_is_localhost(&client);
}

/* The address goes into shell lines that people paste, so nothing else may pass. */
static bool is_plain_host(const char *host) {
    size_t length = 0;
    while (isalnum((unsigned char)host[length]) || (host[length] && strchr(".-_:[]", host[length])))
        length++;
    return length > 0 && length < 256 && !host[length];
}

const char *request_base_url(Request *request) {
    if (request->base_url)
        return request->base_url;
    const char *public_url = request->http->server->options.public_url;
    const char *host = request_header(request, "Host");
    if (public_url)
        request->base_url = text_format(
            "%.*s", (int)strlen(public_url) - text_ends_with(public_url, "/"), public_url);
    else if (host && is_plain_host(host))
        request->base_url = text_format("http%s://%s", came_over_https(request) ? "s" : "", host);
    else
        request->base_url = text_copy(request->http->url);
    return request->base_url;
}

const Buffer *request_body(const Request *request) {
    return &request->body;
}

bool request_has_etag(const Request *request, const char *etag) {
    const char *list = request_header(request, "If-None-Match");
    return list && (strstr(list, etag) || text_equal(list, "*"));
}

bool request_accepts_gzip(const Request *request) {
    const char *list = request_header(request, "Accept-Encoding");
    const char *gzip = list ? strcasestr(list, "gzip") : NULL;
    if (!gzip)
        return false;
    const char *weight = gzip + strlen("gzip");
    weight += strspn(weight, " ;");
    return strncasecmp(weight, "q=", 2) != 0 || strtod(weight + 2, NULL) > 0;
}
