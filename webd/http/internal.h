/* What the files of webd/http/ share. */
#pragma once

#include "webd/http/address.h"
#include "webd/http/cache.h"
#include "webd/http/connections.h"
#include "webd/http/http.h"
#include "webd/http/limits.h"
#include "webd/http/request.h"
#include "webd/http/workers.h"

enum { MAX_PATH_PARAMETERS = 4, MAX_REPLY_HEADERS = 10 };

/* Apart, so that pages are served while writes wait, and both during a burst of logins. */
enum { POOL_READS, POOL_WRITES, POOL_PASSWORDS, POOL_COUNT };

struct Http {
    Server *server;
    struct MHD_Daemon *daemon;
    char *url;
    Subnet trusted_proxies[CLI_MAX_WORDS];
    Connections *connections;
    Cache *cache;
    Limits *limits;
    Workers *pools[POOL_COUNT];
    _Atomic int64_t buffered_body_bytes;
    _Atomic int64_t replies_by_class[6], cache_hits;
    _Atomic int64_t by_duration[DURATION_BUCKETS], total_duration_us;
    atomic_bool is_draining;
    _Atomic int64_t unfinished; /* requests that began before the draining */
};

typedef struct {
    unsigned status; /* 0 until a reply is set */
    const char *type;
    Buffer body;
    const char *error_code; /* if set, `body` is the refusal's message */
    Prebuilt *prebuilt;
    struct MHD_Response *response;
    int header_count;
    struct {
        const char *name;
        char *value;
    } headers[MAX_REPLY_HEADERS];
} Reply;

typedef struct {
    const char *name; /* inside the route's path, so it ends at a slash */
    const char *value;
} PathParameter;

struct Request {
    Http *http;
    struct MHD_Connection *connection;
    Connection *client;
    enum { STAGE_HEADERS, STAGE_BODY, STAGE_HANDLED } stage;
    const char *method;
    const Route *route;
    Product *product;
    PathParameter parameters[MAX_PATH_PARAMETERS];
    Token token;
    Buffer body;
    int64_t body_size;
    double started_s, body_started_s;
    bool came_too_late; /* the server was already stopping */
    char *base_url;
    CacheStamp stamp;
    Work work;
    Reply reply;
    char *parameter_space; /* as long as `target`, and allocated with it */
    char target[];         /* the path and query as sent */
};

/* router.c: sets the route, product and parameters, or refuses and returns false. */
bool router_match(Request *request, const char *path);

/* admission.c: checks size, access, parameters and rate, or refuses and returns false. */
bool admission_check(Request *request);
bool http_trusts(const Http *http, const Address *address);
Address request_client_address(const Request *request);

/* reply.c */
bool request_fail(Request *request, const Error *err);
bool request_refuse_for_now(Request *request, const char *code, const char *reason);
void request_refuse_busy(Request *request);
/* Does the work of a reply (encoding, hashing, caching) on the thread that ran the handler. */
void reply_prepare(Request *request);
enum MHD_Result reply_send(Request *request);
void reply_clear(Reply *reply);

/* dispatch.c: libmicrohttpd's callbacks. */
void *dispatch_begin(void *http, const char *target, struct MHD_Connection *connection);
enum MHD_Result dispatch_step(void *http, struct MHD_Connection *connection, const char *path,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **context);
void dispatch_end(void *http, struct MHD_Connection *connection, void **context,
                  enum MHD_RequestTerminationCode why);
