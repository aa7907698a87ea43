/* What a handler sees of a request, and the ways in which it can reply.
 * Strings that a request gives out last until it ends. All are percent-decoded and hold no NUL,
 * but they can hold anything else, ".." and broken UTF-8 included. */
#pragma once

#include <microhttpd.h>

#include "db/rows.h"
#include "db/tokens.h"
#include "webd/http/prebuilt.h"
#include "webd/http/route.h"
#include "webd/server.h"

Server *request_server(const Request *request);
/* NULL only while refusing a request that matched none. */
const Route *request_route(const Request *request);
/* Never NULL if the route starts with "/:product". */
Product *request_product(const Request *request);
/* The token that satisfied the route's access level. */
Token request_token(const Request *request);
/* A snapshot for reading. The dispatcher ends it, and sends a 500 if a query failed. */
DbConnection *request_db(const Request *request);

/* A ":name" or "*name" of the route's path. */
const char *request_parameter(const Request *request, const char *name);
/* These give NULL for what is absent. An empty query value counts as absent. */
const char *request_query(const Request *request, const char *name);
const char *request_header(const Request *request, const char *name);
const char *request_cookie(const Request *request, const char *name);
/* Every value of a repeated query parameter. Gives how many there are, even past `capacity`. */
int request_query_all(const Request *request, const char *name, const char **values, int capacity);
/* The dispatcher has already refused values outside the range of a parameter in the route's row. */
int64_t request_integer(const Request *request, const Parameter *parameter);
bool request_is_head(const Request *request);

/* "https://host" without a final slash: --public-url, else what the client asked for. */
const char *request_base_url(Request *request);
/* Whether secrets are safe on the way: HTTPS, to us or to a trusted proxy, or a client on this
 * machine. */
bool request_is_private(const Request *request);

const Buffer *request_body(const Request *request);

/* Replies. Each returns true, so that a handler can end with `return request_reply_...`.
 * HEAD needs no care: the body is left out. */

/* {"error": code, "message": ...}, or a page. The message says what to do. */
bool request_refuse(Request *request, unsigned status, const char *code, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

/* These take over `json` and the contents of `body`. A 200 to a GET gains an ETag, 304 and gzip. */
bool request_reply_json(Request *request, unsigned status, json_t *json);
bool request_reply_buffer(Request *request, unsigned status, const char *type, Buffer *body);
bool request_redirect(Request *request, unsigned status, const char *location);

/* The fastest reply: 200 or 304, plain or gzip. Takes a reference of its own. */
bool request_reply_prebuilt(Request *request, Prebuilt *prebuilt);

/* Sends part of a file with sendfile(), and closes `fd`. Range and ETag are the caller's. */
bool request_reply_file(Request *request, unsigned status, const char *type, int fd, int64_t offset,
                        int64_t size);

/* Takes over any response, such as one from MHD_create_response_from_callback(). Its callback
 * runs on the event thread, so each call should be short. */
bool request_reply_response(Request *request, unsigned status, struct MHD_Response *response);

/* 0 until a reply is set. */
unsigned request_reply_status(const Request *request);

/* Adds a header, before or after setting the reply. A prebuilt reply ignores it. */
void request_add_header(Request *request, const char *name, const char *value);

/* Whether If-None-Match lists `etag`, which includes its quotes. */
bool request_has_etag(const Request *request, const char *etag);
bool request_accepts_gzip(const Request *request);

/* Counts one try at an account's password from this client. After too many, refuses with 429 and
 * returns false. Counting each client apart keeps a stranger from locking the owner out. */
bool request_may_guess(Request *request, int64_t account);
