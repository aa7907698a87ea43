/* What is decided from the headers alone, before any of the body is read. */
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "common/clock.h"
#include "common/text.h"
#include "webd/http/internal.h"

bool http_trusts(const Http *http, const Address *address) {
    for (int i = 0; i < http->server->options.trusted_proxies.count; i++)
        if (subnet_holds(&http->trusted_proxies[i], address))
            return true;
    return false;
}

/* Some proxies add a line of their own after the client's, instead of adding to it. */
static enum MHD_Result join_forwarded(void *list, enum MHD_ValueKind kind UNUSED, const char *name,
                                      const char *value) {
    if (strcasecmp(name, "X-Forwarded-For") == 0)
        buffer_printf(list, ",%s", value);
    return MHD_YES;
}

/* Each proxy appends the address that it saw, so the list is believed from its end, and only for
 * as long as it names proxies that we trust. */
Address request_client_address(const Request *request) {
    Address address = request->client->address;
    AUTO(buffer_free) Buffer list = {0};
    MHD_get_connection_values(request->connection, MHD_HEADER_KIND, join_forwarded, &list);
    while (list.size && http_trusts(request->http, &address)) {
        const char *last = strrchr(list.data, ',') + 1;
        Address earlier;
        if (!address_parse(last + strspn(last, " "), &earlier))
            break;
        address = earlier;
        buffer_truncate(&list, last - 1 - list.data);
    }
    return address;
}

static bool within_limit(Request *request, Limit limit, const void *key, size_t key_size) {
    if (request->http->server->options.no_rate_limit)
        return true;
    double wait_s = limits_take(request->http->limits, limit, key, key_size, clock_seconds());
    if (wait_s == 0)
        return true;
    AUTO_FREE char *seconds = text_format("%.0f", ceil(wait_s));
    request_add_header(request, "Retry-After", seconds);
    return !request_refuse(request, 429, "rate_limited", "Too many attempts. Try again in %s s.",
                           seconds);
}

bool request_may_guess(Request *request, int64_t account) {
    Address address = request_client_address(request);
    struct {
        Address network;
        int64_t account;
    } key = {address_network(&address), account};
    return within_limit(request, LIMIT_GUESS, &key, sizeof key);
}

static bool check_rate(Request *request) {
    Limit limit = request->route->limit;
    if (limit == LIMIT_NONE)
        return true;
    if (request->token.account)
        return within_limit(request, limit, &request->token.account, sizeof(int64_t));
    Address address = request_client_address(request), network = address_network(&address);
    return within_limit(request, limit, &network, sizeof network);
}

static bool check_size(Request *request) {
    const char *length = request_header(request, "Content-Length");
    int64_t size = 0, most = request->route->max_body_bytes;
    if (length && (!text_to_integer(length, &size) || size > most))
        return !request_refuse(request, 413, "too_large",
                               "The body may have at most %" PRId64 " bytes.", most);
    return true;
}

static const char *bearer_token(const Request *request) {
    static const char SCHEME[] = "Bearer ";
    const char *header = request_header(request, "Authorization");
    bool present = header && strncasecmp(header, SCHEME, strlen(SCHEME)) == 0;
    return present ? header + strlen(SCHEME) : NULL;
}

static void refuse_access(Request *request, Access access) {
    if (access == ACCESS_OPERATOR) {
        AUTO_FREE char *login = text_format("/%s/operator/login", request->product->name);
        request_redirect(request, 303, login);
        return;
    }
    request_add_header(request, "WWW-Authenticate", "Bearer");
    if (access == ACCESS_PLAYER)
        request_refuse(request, 401, "bad_token",
                       "The token is missing or no longer valid. Log in again.");
    else
        request_refuse(request, 401, "bad_token",
                       "This needs a %s's token for the product; one that is mistyped, revoked or "
                       "another product's is refused. The site's operator makes one "
                       "with: kerbside-webd admin token create%s",
                       access == ACCESS_PUBLISHER ? "publisher" : "game server",
                       access == ACCESS_PUBLISHER ? "" : " LABEL --role game-server");
}

static bool check_access(Request *request) {
    static const Role ROLES[] = {
        [ACCESS_OPERATOR] = ROLE_OPERATOR,
        [ACCESS_PUBLISHER] = ROLE_PUBLISHER,
        [ACCESS_PLAYER] = ROLE_PLAYER,
        [ACCESS_GAME_SERVER] = ROLE_GAME_SERVER,
    };
    Access access = request->route->access;
    if (access == ACCESS_ANYONE)
        return true;
    const char *text =
        access == ACCESS_OPERATOR ? request_cookie(request, "session") : bearer_token(request);
    if (text)
        request->token =
            db_token_find(request_db(request), request->product->id, ROLES[access], text);
    Error err;
    if (!db_read_end(request->http->server->db, &err))
        return !request_fail(request, &err);
    if (!request->token.id)
        refuse_access(request, access);
    return request->token.id != 0;
}

static bool check_parameter(Request *request, const Parameter *parameter) {
    const char *text = request_query(request, parameter->name);
    int64_t value;
    if (!text && parameter->required)
        return !request_refuse(request, 400, "bad_parameter", "The parameter '%s' is required.",
                               parameter->name);
    if (text && parameter->max &&
        (!text_to_integer(text, &value) || value < parameter->min || value > parameter->max))
        return !request_refuse(request, 400, "bad_parameter",
                               "'%s' must be a whole number from %" PRId64 " to %" PRId64 ".",
                               parameter->name, parameter->min, parameter->max);
    return true;
}

bool admission_check(Request *request) {
    if (!check_size(request) || !check_access(request))
        return false;
    for (const Parameter *const *each = request->route->query; each && *each; each++)
        if (!check_parameter(request, *each))
            return false;
    return check_rate(request);
}
