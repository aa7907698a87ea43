/* The HTTP client, on libcurl: one blocking request, and the settings that every transfer shares.
 */
#pragma once

#include <curl/curl.h>
#include <stdatomic.h>

#include "common/buffer.h"
#include "common/error.h"

typedef struct {
    const char *url;
    const char *method;       /* NULL means POST with a body, else GET */
    const char *content_type; /* of the body; NULL means application/json */
    const void *body;
    size_t body_size;
    const char *token;            /* sent as a bearer token; makes the request secret */
    bool secret;                  /* the body holds a password */
    bool allow_plain_http;        /* the user's explicit consent to send secrets unencrypted */
    size_t max_reply_bytes;       /* 0 means 16 MiB */
    int timeout_s;                /* 0 means 30 */
    const atomic_bool *cancelled; /* optional; once it is set, the request ends within a second */
} HttpRequest;

typedef struct {
    long status;
    Buffer body;
} HttpReply;

/* True for any reply, whatever its status. A secret request follows no redirect, and goes over
 * plain HTTP only to loopback, and then never through a proxy. */
bool http_send(const HttpRequest *request, HttpReply *reply, Error *err);
void http_reply_free(HttpReply *reply);

/* Sets `err` from a refusal: the server's own "message" where it sent one. Returns false. */
bool http_refusal(const HttpReply *reply, Error *err);

/* Sets `err` from a transfer that got no reply. `detail` is libcurl's error buffer. */
void http_describe_failure(CURLcode result, const char *detail, Error *err);

/* A handle for `url` with our user agent, protocols and stall limits, for callers that stream. */
CURL *http_handle_new(const char *url);
void http_handle_free(CURL **handle);

/* Applies the rules for secrets to a handle, or says why `url` must not get one. */
bool http_handle_protect(CURL *handle, const char *url, bool allow_plain_http, Error *err);
