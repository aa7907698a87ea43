#include "common/http.h"

#include <arpa/inet.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "common/json.h"
#include "common/text.h"
#include "common/unused.h"

enum { DEFAULT_MAX_REPLY_BYTES = 16 << 20, DEFAULT_TIMEOUT_S = 30 };

static void start_libcurl(void) {
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

CURL *http_handle_new(const char *url) {
    static pthread_once_t started = PTHREAD_ONCE_INIT;
    pthread_once(&started, start_libcurl);
    CURL *handle = curl_easy_init();
    if (!handle) {
        fputs("libcurl could not start\n", stderr);
        abort();
    }
    curl_easy_setopt(handle, CURLOPT_URL, url);
    curl_easy_setopt(handle, CURLOPT_USERAGENT, "kerbside/" KERBSIDE_VERSION);
    curl_easy_setopt(handle, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_REDIR_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(handle, CURLOPT_FOLLOWLOCATION, 1L);
    curl_easy_setopt(handle, CURLOPT_MAXREDIRS, 5L);
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_CONNECTTIMEOUT, 15L);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_LIMIT, 64L);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, 30L);
    /* As for OpenSSL's own programs: a site with a private authority, or a system with its own. */
    const char *authorities = getenv("SSL_CERT_FILE");
    if (authorities && authorities[0])
        curl_easy_setopt(handle, CURLOPT_CAINFO, authorities);
    return handle;
}

void http_handle_free(CURL **handle) {
    curl_easy_cleanup(*handle);
    *handle = NULL;
}

static bool is_loopback(const char *host) {
    struct in_addr address;
    if (inet_pton(AF_INET, host, &address) == 1)
        return ntohl(address.s_addr) >> 24 == 127;
    return strcasecmp(host, "localhost") == 0 || text_equal(host, "[::1]");
}

bool http_handle_protect(CURL *handle, const char *url, bool allow_plain_http, Error *err) {
    CURLU *parts = curl_url();
    char *scheme = NULL, *host = NULL;
    bool parsed = curl_url_set(parts, CURLUPART_URL, url, 0) == CURLUE_OK &&
                  curl_url_get(parts, CURLUPART_SCHEME, &scheme, 0) == CURLUE_OK &&
                  curl_url_get(parts, CURLUPART_HOST, &host, 0) == CURLUE_OK;
    bool encrypted = parsed && text_equal(scheme, "https");
    bool local = parsed && is_loopback(host);
    curl_free(scheme);
    curl_free(host);
    curl_url_cleanup(parts);
    if (!parsed)
        return error_set(err, "%s is not an http:// or https:// address", url);
    if (!encrypted && !local && !allow_plain_http)
        return error_set(err, "refusing to send a password or token over plain HTTP to %s", url);
    if (local)
        curl_easy_setopt(handle, CURLOPT_NOPROXY, "*");
    curl_easy_setopt(handle, CURLOPT_FOLLOWLOCATION, 0L);
    return true;
}

typedef struct {
    Buffer *body;
    size_t max_bytes;
} Receiver;

static size_t receive(char *bytes, size_t size, size_t count, void *context) {
    Receiver *receiver = context;
    if (size * count > receiver->max_bytes - receiver->body->size)
        return 0;
    buffer_append(receiver->body, bytes, size * count);
    return size * count;
}

static int is_cancelled(void *flag, curl_off_t a UNUSED, curl_off_t b UNUSED, curl_off_t c UNUSED,
                        curl_off_t d UNUSED) {
    return *(const atomic_bool *)flag;
}

static struct curl_slist *set_body(CURL *handle, const HttpRequest *request) {
    if (!request->body)
        return NULL;
    curl_easy_setopt(handle, CURLOPT_POSTFIELDS, request->body);
    curl_easy_setopt(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body_size);
    const char *type = request->content_type ? request->content_type : "application/json";
    AUTO_FREE char *header = text_format("Content-Type: %s", type);
    return curl_slist_append(NULL, header);
}

/* A handshake is partly random, so a plain HTTP server answers some with an error page and drops
 * others. libcurl has one code for every failed handshake; only its text tells them apart. */
static bool is_hang_up(const char *detail) {
    return strstr(detail, "SSL_ERROR_SYSCALL") || strstr(detail, "unexpected eof") ||
           strstr(detail, "reset by peer");
}

void http_describe_failure(CURLcode result, const char *detail, Error *err) {
    if (result == CURLE_SSL_CONNECT_ERROR && strstr(detail, "wrong version number"))
        error_format(err, "the server does not speak HTTPS on that port");
    else if (result == CURLE_SSL_CONNECT_ERROR && is_hang_up(detail))
        error_format(err, "the server hung up; perhaps it does not speak HTTPS on that port");
    else if (result == CURLE_PEER_FAILED_VERIFICATION)
        error_format(err, "%s (a private authority's certificate goes in SSL_CERT_FILE)", detail);
    else
        error_format(err, "%s", *detail ? detail : curl_easy_strerror(result));
}

bool http_send(const HttpRequest *request, HttpReply *reply, Error *err) {
    AUTO(http_handle_free) CURL *handle = http_handle_new(request->url);
    if ((request->secret || request->token) &&
        !http_handle_protect(handle, request->url, request->allow_plain_http, err))
        return false;
    if (request->token) {
        if (strpbrk(request->token, "\r\n"))
            return error_set(err, "the token has a line break in it");
        curl_easy_setopt(handle, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        curl_easy_setopt(handle, CURLOPT_XOAUTH2_BEARER, request->token);
    }
    Receiver receiver = {&reply->body, request->max_reply_bytes ?: DEFAULT_MAX_REPLY_BYTES};
    char detail[CURL_ERROR_SIZE] = "";
    struct curl_slist *headers = set_body(handle, request);
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, request->method);
    curl_easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "gzip");
    curl_easy_setopt(handle, CURLOPT_TIMEOUT, (long)(request->timeout_s ?: DEFAULT_TIMEOUT_S));
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, receive);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, &receiver);
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, detail);
    curl_easy_setopt(handle, CURLOPT_NOPROGRESS, request->cancelled ? 0L : 1L);
    curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, is_cancelled);
    curl_easy_setopt(handle, CURLOPT_XFERINFODATA, request->cancelled);
    CURLcode result = curl_easy_perform(handle);
    curl_slist_free_all(headers);
    if (result == CURLE_WRITE_ERROR)
        return error_set(err, "%s: the reply is larger than %zu bytes", request->url,
                         receiver.max_bytes);
    if (result != CURLE_OK) {
        http_describe_failure(result, detail, err);
        return error_wrap(err, "%s", request->url);
    }
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &reply->status);
    return true;
}

void http_reply_free(HttpReply *reply) {
    buffer_free(&reply->body);
}

bool http_refusal(const HttpReply *reply, Error *err) {
    AUTO_JSON json_t *json = NULL;
    const char *message = NULL;
    if (json_parse(reply->body.data, reply->body.size, &json, err))
        message = json_text_at(json, "message", NULL);
    if (message)
        return error_set(err, "%s (HTTP %ld)", message, reply->status);
    return error_set(err, "the server answered HTTP %ld", reply->status);
}
