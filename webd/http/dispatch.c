/* A request's life: headers, body, handler, reply. */
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "common/clock.h"
#include "common/text.h"
#include "webd/http/internal.h"
#include "webd/log.h"

enum {
    SLOWEST_BODY_BYTES_PER_S = 2048,
    BUFFERED_BODIES_BUDGET_BYTES = 64 << 20,
    SMALL_BODY_BYTES = 4096, /* logins still get through when the budget is spent */
    IDLE_TIMEOUT_FACTOR = 3, /* between requests, as a multiple of --request-timeout */
};

static double timeout_s(const Request *request) {
    return request->http->server->options.request_timeout_s;
}

void *dispatch_begin(void *http, const char *target, struct MHD_Connection *connection) {
    size_t size = strlen(target) + 1;
    Request *request = memory_resize(NULL, 1, sizeof *request + 2 * size + MAX_PATH_PARAMETERS);
    *request = (Request){
        .http = http,
        .connection = connection,
        .client =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context,
    };
    request->parameter_space = mempcpy(request->target, target, size);
    request->started_s = clock_seconds();
    request->client->deadline_s = request->started_s + timeout_s(request);
    /* Counted before looking, so that a stop either sees the request or is seen by it. */
    request->http->unfinished++;
    request->came_too_late = request->http->is_draining;
    if (request->came_too_late)
        request->http->unfinished--;
    return request;
}

static void drop_body(Request *request) {
    if (request->body.size)
        request->http->buffered_body_bytes -= (int64_t)request->body.size;
    buffer_free(&request->body);
}

/* The route's pattern is logged and not the path, which can hold a player's name. */
static void account_for(const Request *request, double duration_s, bool completed) {
    Http *http = request->http;
    int bucket = 0;
    while (bucket < DURATION_BUCKETS - 1 && duration_s > DURATION_BOUNDS_S[bucket])
        bucket++;
    http->by_duration[bucket]++;
    http->total_duration_us += (int64_t)(duration_s * 1e6);
    if (!request->came_too_late)
        http->unfinished--;
    const Route *route = request->route;
    if (http->server->options.log_requests)
        log_event("info", "request",
                  json_pack("{ss? ss? ss? si sI sb}", "method", route ? route->method : NULL,
                            "route", route ? route->path : NULL, "product",
                            request->product ? request->product->name : NULL, "status",
                            request->reply.status, "duration_us", (json_int_t)(duration_s * 1e6),
                            "completed", completed));
}

void dispatch_end(void *http UNUSED, struct MHD_Connection *connection UNUSED, void **context,
                  enum MHD_RequestTerminationCode why) {
    Request *request = STEAL(*context);
    if (!request)
        return;
    double now_s = clock_seconds();
    request->client->deadline_s = now_s + IDLE_TIMEOUT_FACTOR * timeout_s(request);
    account_for(request, now_s - request->started_s, why == MHD_REQUEST_TERMINATED_COMPLETED_OK);
    drop_body(request);
    reply_clear(&request->reply);
    free(request->base_url);
    free(request);
}

typedef struct {
    int lengths, encodings;
    bool has_body, understood;
} Framing;

static enum MHD_Result note_framing(void *context, enum MHD_ValueKind kind UNUSED, const char *name,
                                    const char *value) {
    Framing *framing = context;
    if (strcasecmp(name, "Content-Length") == 0) {
        framing->lengths++;
        framing->has_body |= !text_equal(value, "0");
    } else if (strcasecmp(name, "Transfer-Encoding") == 0) {
        framing->encodings++;
        framing->has_body = true;
        framing->understood &= strcasecmp(value, "chunked") == 0;
    }
    return MHD_YES;
}

static bool check_syntax(Request *request, const Framing *framing) {
    /* A proxy in front could pick the other length, and take part of a body for a request. */
    if (framing->lengths + framing->encodings > 1 || !framing->understood)
        return !request_refuse(request, 400, "bad_request",
                               "Send one Content-Length, or Transfer-Encoding: chunked.");
    if (strstr(request->target, "%00"))
        return !request_refuse(request, 400, "bad_request", "An address cannot hold a NUL byte.");
    return true;
}

static bool check_timing(Request *request) {
    if (!request->came_too_late)
        return true;
    request_add_header(request, "Connection", "close");
    return !request_refuse_for_now(request, "stopping", "The server is stopping.");
}

static enum MHD_Result on_headers(Request *request, const char *path) {
    Framing framing = {.understood = true};
    MHD_get_connection_values(request->connection, MHD_HEADER_KIND, note_framing, &framing);
    bool admitted = check_timing(request) && check_syntax(request, &framing) &&
                    router_match(request, path) && admission_check(request);
    request->stage = STAGE_BODY;
    if (!framing.has_body)
        return MHD_YES; /* even a refusal waits for the next call, which keeps the connection */
    request->body_started_s = clock_seconds();
    request->client->deadline_s = request->body_started_s + timeout_s(request);
    if (admitted)
        return MHD_YES;
    connections_linger(request->http->connections, request->client);
    reply_prepare(request);
    return reply_send(request);
}

static void keep_body(Request *request, const char *bytes, size_t size) {
    if (request->body_size > request->route->max_body_bytes) {
        request_refuse(request, 413, "too_large", "The body may have at most %lld bytes.",
                       (long long)request->route->max_body_bytes);
    } else if (request->http->buffered_body_bytes > BUFFERED_BODIES_BUDGET_BYTES &&
               request->body_size > SMALL_BODY_BYTES) {
        request_refuse_busy(request);
    } else {
        request->http->buffered_body_bytes += (int64_t)size;
        buffer_append(&request->body, bytes, size);
    }
}

/* No reply can be sent in the middle of a body. Once refused, it is dropped as it comes, and its
 * deadline stops moving. */
static enum MHD_Result on_body(Request *request, const char *bytes, size_t size) {
    request->body_size += (int64_t)size;
    if (request->reply.status) {
        drop_body(request);
        return MHD_YES;
    }
    keep_body(request, bytes, size);
    double earned_s = (double)request->body_size / SLOWEST_BODY_BYTES_PER_S;
    request->client->deadline_s =
        fmin(request->body_started_s + earned_s, clock_seconds()) + timeout_s(request);
    return MHD_YES;
}

static void run_handler(Request *request) {
    Error err = {"the handler set no reply"};
    bool handled = request->route->handle(request, &err) && request->reply.status;
    if (!db_read_end(request->http->server->db, &err) || !handled)
        request_fail(request, &err);
    drop_body(request);
    reply_prepare(request);
}

static void suspend(void *context) {
    MHD_suspend_connection(((Request *)context)->connection);
}

static void run_handler_and_resume(void *context) {
    Request *request = context;
    run_handler(request);
    MHD_resume_connection(request->connection);
}

static bool answer_from_cache(Request *request) {
    Http *http = request->http;
    if (!request->route->cached_by)
        return false;
    request->stamp = (CacheStamp){db_generation(http->server->db, request->route->cached_by),
                                  time(NULL) / 86400};
    Error err;
    if (request->stamp.generation < 0 && !db_read_end(http->server->db, &err))
        return request_fail(request, &err);
    request->reply.prebuilt = cache_find(http->cache, request->target, request->stamp);
    if (!request->reply.prebuilt)
        return false;
    request->reply.status = 200;
    http->cache_hits++;
    return true;
}

static int pool_for(const Route *route) {
    if (route->runs_on == ON_PASSWORD_WORKER)
        return POOL_PASSWORDS;
    return text_equal(route->method, "GET") ? POOL_READS : POOL_WRITES;
}

static enum MHD_Result on_complete(Request *request) {
    request->stage = STAGE_HANDLED;
    request->client->deadline_s = INFINITY;
    if (request->reply.status || answer_from_cache(request)) {
        reply_prepare(request);
    } else if (request->route->runs_on == ON_EVENT_THREAD) {
        run_handler(request);
    } else {
        request->work = (Work){suspend, run_handler_and_resume, request};
        if (workers_submit(request->http->pools[pool_for(request->route)], &request->work))
            return MHD_YES;
        request_refuse_busy(request);
        reply_prepare(request);
    }
    return reply_send(request);
}

enum MHD_Result dispatch_step(void *http UNUSED, struct MHD_Connection *connection UNUSED,
                              const char *path, const char *method, const char *version UNUSED,
                              const char *upload, size_t *upload_size, void **context) {
    Request *request = *context;
    request->method = method;
    if (request->stage == STAGE_HEADERS)
        return on_headers(request, path);
    if (request->stage == STAGE_HANDLED)
        return reply_send(request);
    size_t size = *upload_size;
    *upload_size = 0;
    return size ? on_body(request, upload, size) : on_complete(request);
}
