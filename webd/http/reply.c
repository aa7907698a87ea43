/* Setting a reply, and turning it into a response. */
#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/text.h"
#include "webd/http/internal.h"
#include "webd/log.h"

static void clear_content(Reply *reply) {
    buffer_free(&reply->body);
    prebuilt_release(&reply->prebuilt);
    if (reply->response)
        MHD_destroy_response(STEAL(reply->response));
    reply->error_code = NULL;
}

void reply_clear(Reply *reply) {
    clear_content(reply);
    while (reply->header_count > 0)
        free(reply->headers[--reply->header_count].value);
}

static Reply *start_reply(Request *request, unsigned status, const char *type) {
    clear_content(&request->reply);
    request->reply.status = status;
    request->reply.type = type;
    return &request->reply;
}

unsigned request_reply_status(const Request *request) {
    return request->reply.status;
}

void request_add_header(Request *request, const char *name, const char *value) {
    Reply *reply = &request->reply;
    assert(reply->header_count < MAX_REPLY_HEADERS);
    reply->headers[reply->header_count].name = name;
    reply->headers[reply->header_count++].value = text_copy(value);
}

bool request_refuse(Request *request, unsigned status, const char *code, const char *format, ...) {
    Reply *reply = start_reply(request, status, TYPE_JSON);
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&reply->body, format, arguments);
    va_end(arguments);
    text_make_printable(reply->body.data);
    reply->error_code = code;
    return true;
}

bool request_refuse_for_now(Request *request, const char *code, const char *reason) {
    request_add_header(request, "Retry-After", "5");
    return request_refuse(request, 503, code, "%s Try again in a moment.", reason);
}

void request_refuse_busy(Request *request) {
    request_refuse_for_now(request, "busy", "The server is busy.");
}

static bool failure_will_pass(const Error *err) {
    static const int FULL_DISK[] = {ENOSPC, EDQUOT, EFBIG};
    for (size_t i = 0; i < COUNT_OF(FULL_DISK); i++)
        if (strstr(err->message, strerror(FULL_DISK[i])))
            return true;
    return db_error_is_temporary(err);
}

bool request_fail(Request *request, const Error *err) {
    log_event(
        "error", err->message,
        json_pack("{ss ss}", "method", request->route->method, "route", request->route->path));
    reply_clear(&request->reply);
    if (failure_will_pass(err))
        return request_refuse_for_now(request, "unavailable",
                                      "The server cannot use its storage just now.");
    return request_refuse(request, 500, "server_error",
                          "The server failed; its log says why. Try again later.");
}

bool request_reply_json(Request *request, unsigned status, json_t *json) {
    json_append(&start_reply(request, status, TYPE_JSON)->body, json);
    buffer_append_text(&request->reply.body, "\n");
    json_decref(json);
    return true;
}

bool request_reply_buffer(Request *request, unsigned status, const char *type, Buffer *body) {
    start_reply(request, status, type)->body = *body;
    *body = (Buffer){0};
    return true;
}

bool request_redirect(Request *request, unsigned status, const char *location) {
    start_reply(request, status, TYPE_TEXT);
    request_add_header(request, "Location", location);
    return true;
}

bool request_reply_prebuilt(Request *request, Prebuilt *prebuilt) {
    start_reply(request, 200, NULL)->prebuilt = prebuilt_retain(prebuilt);
    return true;
}

bool request_reply_file(Request *request, unsigned status, const char *type, int fd, int64_t offset,
                        int64_t size) {
    start_reply(request, status, type)->response =
        MHD_create_response_from_fd_at_offset64(size, fd, offset);
    if (!request->reply.response)
        abort(); /* out of memory */
    return true;
}

bool request_reply_response(Request *request, unsigned status, struct MHD_Response *response) {
    start_reply(request, status, NULL)->response = response;
    return true;
}

static bool expects_page(const Request *request) {
    if (request->route)
        return request->route->produces && text_equal(request->route->produces, TYPE_HTML);
    const char *accepted = request_header(request, "Accept");
    return accepted && strstr(accepted, "text/html");
}

static void encode_refusal(Request *request) {
    Reply *reply = &request->reply;
    if (expects_page(request)) {
        request_server(request)->reply_refusal_page(request, reply->status, reply->body.data);
        return;
    }
    request_reply_json(
        request, reply->status,
        json_pack("{ss ss}", "error", reply->error_code, "message", reply->body.data));
}

static bool is_public_document(const Request *request) {
    return request->reply.status == 200 && request->reply.header_count == 0 &&
           request->route->access == ACCESS_ANYONE && text_equal(request->route->method, "GET");
}

static void prebuild(Request *request) {
    Reply *reply = &request->reply;
    reply->prebuilt = prebuilt_new(&(PrebuiltDef){reply->type, reply->body.data, reply->body.size});
    buffer_free(&reply->body);
    /* A reply that quotes the Host header is right only for the client that sent it. */
    bool quotes_host = request->base_url && !request->http->server->options.public_url;
    if (request->route->cached_by && !quotes_host)
        cache_store(request->http->cache, request->target, request->stamp, reply->prebuilt);
}

void reply_prepare(Request *request) {
    Reply *reply = &request->reply;
    if (reply->error_code)
        encode_refusal(request);
    if (reply->prebuilt)
        return;
    if (!reply->response && is_public_document(request)) {
        prebuild(request);
        return;
    }
    if (!reply->response) {
        reply->response = MHD_create_response_from_buffer(reply->body.size, reply->body.data,
                                                          MHD_RESPMEM_MUST_FREE);
        reply->body = (Buffer){0};
        if (reply->status != 304)
            MHD_add_response_header(reply->response, "Cache-Control", "no-store");
    }
    if (reply->type)
        response_set_type(reply->response, reply->type);
    for (int i = 0; i < reply->header_count; i++)
        MHD_add_response_header(reply->response, reply->headers[i].name, reply->headers[i].value);
}

enum MHD_Result reply_send(Request *request) {
    Reply *reply = &request->reply;
    struct MHD_Response *response = reply->response;
    if (reply->prebuilt) {
        PrebuiltForm form = prebuilt_form(reply->prebuilt, request_accepts_gzip(request));
        response = form.response;
        if (request_has_etag(request, form.etag))
            reply->status = 304; /* libmicrohttpd then leaves the body out */
    }
    request->http->replies_by_class[reply->status / 100]++;
    return MHD_queue_response(request->connection, reply->status, response);
}
