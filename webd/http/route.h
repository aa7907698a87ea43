/* A route is a row. The dispatcher enforces what the row says, and the OpenAPI description is
 * generated from it. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "common/error.h"

#define TYPE_JSON "application/json"
#define TYPE_HTML "text/html; charset=utf-8"
#define TYPE_TEXT "text/plain; charset=utf-8"
#define TYPE_FORM "application/x-www-form-urlencoded"
#define TYPE_BYTES "application/octet-stream"

typedef struct Request Request;

/* Sets a reply, a refusal included, and returns true. False is for the server's own failures:
 * the dispatcher logs `err` and sends a plain 500, or a 503 if the cause will pass. */
typedef bool Handler(Request *request, Error *err);

/* Zero is strictest. Operators show a session cookie, the others a bearer token. */
typedef enum {
    ACCESS_OPERATOR,
    ACCESS_PUBLISHER,
    ACCESS_PLAYER,
    ACCESS_GAME_SERVER,
    ACCESS_ANYONE
} Access;

typedef enum {
    ON_EVENT_THREAD,   /* indexed reads and opening a file; stalls other clients if it blocks */
    ON_WORKER,         /* may block: writes, syncs, long reads */
    ON_PASSWORD_WORKER /* apart, so that a burst of logins delays nothing else */
} RunsOn;

typedef enum {
    LIMIT_NONE,
    LIMIT_SIGN_UP,
    LIMIT_LOGIN,
    LIMIT_GUESS,
    LIMIT_POST,
    LIMIT_EXPORT,
    LIMIT_TICKET
} Limit;

/* A query parameter. It is a whole number if `max` is set, else text. */
typedef struct {
    const char *name, *description;
    int64_t min, max, fallback;
    bool required;
} Parameter;

typedef struct {
    /* GET also answers HEAD. In the path, ":name" matches one segment and "*name" all the rest,
     * slashes included. A leading "/:product" must name a product. The first match wins. */
    const char *method, *path;
    Handler *handle;
    const char *summary;
    Access access;
    RunsOn runs_on;
    Limit limit; /* counted by account if the route has one, else by address */

    /* DbTopic bits. A 200 from request_reply_json() or request_reply_buffer() is then kept by URL
     * and sent again, without the handler, until one of the topics changes or the day ends. */
    unsigned cached_by;

    int64_t max_body_bytes; /* 0 allows no body */
    bool in_every_role;     /* a process with --role worker answers it too */

    /* For the description. */
    const Parameter *const *query; /* ends with NULL; write it with QUERY() */
    const char *consumes;          /* NULL means TYPE_JSON */
    const char *produces;          /* NULL means TYPE_JSON. With TYPE_HTML, refusals are pages */
    const char *body_schema, *reply_schema; /* names in www/openapi.json */
    unsigned status;                        /* of success; 0 means 200 */
} Route;

#define QUERY(...) ((const Parameter *const[]){__VA_ARGS__, NULL})

/* Every area's rows. Each array ends with {0}, and the list with NULL. */
extern const Route *const ROUTE_TABLES[];
