/* The sending end of a push: ask what the server lacks, send it in parts, then the pointer. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "common/file.h"
#include "common/http.h"
#include "common/json.h"
#include "common/text.h"
#include "common/token_file.h"
#include "common/unused.h"
#include "updater/base/meter.h"
#include "updater/base/workers.h"
#include "updater/notgit/command.h"
#include "updater/notgit/publish.h"
#include "updater/store/reach.h"
#include "updater/store/receive.h"

enum {
    CONNECTIONS = 4,
    ATTEMPTS = 4,
    MAX_REPLY_BYTES = 4 << 20,
    /* The server is silent while it checks a large object or unpacks a release. */
    SILENCE_LIMIT_S = 1800,
};
static const double FIRST_PAUSE_S = 0.25;

typedef struct {
    Blob blob;
    uint64_t received; /* by an earlier push */
} Upload;

typedef struct {
    const Repo *repo;
    char *url, *token;
    bool allow_http, product_was_added; /* to an address that had a path of its own */
    CURL *handles[CONNECTIONS];
    char details[CONNECTIONS][CURL_ERROR_SIZE];
    Upload *uploads;
    size_t count, capacity;
    uint64_t sent_bytes;
} Push;

static void push_free(Push *push) {
    free(push->url);
    free(push->token);
    free(push->uploads);
    for (int i = 0; i < CONNECTIONS; i++)
        http_handle_free(&push->handles[i]);
}

static size_t keep_reply(char *bytes, size_t size, size_t count, void *context) {
    Buffer *body = context;
    if (size * count > MAX_REPLY_BYTES - body->size)
        return 0;
    buffer_append(body, bytes, size * count);
    return size * count;
}

static int poll_monitor(void *monitor, curl_off_t a UNUSED, curl_off_t b UNUSED,
                        curl_off_t c UNUSED, curl_off_t d UNUSED) {
    Error reported_by_the_pause;
    return !monitor_add(monitor, 0, &reported_by_the_pause);
}

static bool connect_worker(Push *push, int worker, Error *err) {
    CURL *handle = push->handles[worker] = http_handle_new(push->url);
    curl_easy_setopt(handle, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
    curl_easy_setopt(handle, CURLOPT_XOAUTH2_BEARER, push->token);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, keep_reply);
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, push->details[worker]);
    curl_easy_setopt(handle, CURLOPT_LOW_SPEED_TIME, (long)SILENCE_LIMIT_S);
    curl_easy_setopt(handle, CURLOPT_TCP_KEEPALIVE, 1L);
    curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, poll_monitor);
    curl_easy_setopt(handle, CURLOPT_XFERINFODATA, push->repo->monitor);
    return http_handle_protect(handle, push->url, push->allow_http, err) ||
           error_set(err, "%s; use https, or pass --allow-http", err->message);
}

static CURLcode perform(CURL *handle, const char *method, const char *url, const Buffer *body,
                        HttpReply *reply) {
    struct curl_slist *headers =
        curl_slist_append(NULL, text_equal(method, "PUT") ? "Content-Type: application/octet-stream"
                                                          : "Content-Type: application/json");
    buffer_truncate(&reply->body, 0);
    curl_easy_setopt(handle, CURLOPT_URL, url);
    curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(handle, CURLOPT_POSTFIELDS, buffer_text(body));
    curl_easy_setopt(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)body->size);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, &reply->body);
    CURLcode result = curl_easy_perform(handle);
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &reply->status);
    curl_slist_free_all(headers);
    return result;
}

static void describe_refusal(const Push *push, int worker, const HttpReply *reply, Error *err) {
    const char *elsewhere = NULL;
    curl_easy_getinfo(push->handles[worker], CURLINFO_REDIRECT_URL, &elsewhere);
    http_refusal(reply, err);
    if (elsewhere)
        error_format(err, "%s, and points to %.200s; a token follows no redirect", err->message,
                     elsewhere);
    else if (reply->status == 404 && push->product_was_added)
        error_format(err,
                     "%s; this folder publishes %s, and the address given does not end in that",
                     err->message, push->repo->delegation.product);
}

/* Every request of a push can safely be sent twice. */
static bool request(Push *push, int worker, const char *method, const char *path,
                    const Buffer *body, HttpReply *reply, Error *err) {
    if (!push->handles[worker] && !connect_worker(push, worker, err))
        return false;
    AUTO_FREE char *url = text_format("%s/push/%s", push->url, path);
    for (int attempt = 1;; attempt++) {
        CURLcode result = perform(push->handles[worker], method, url, body, reply);
        if (result == CURLE_OK && reply->status / 100 == 2)
            return true;
        if (result == CURLE_OK)
            describe_refusal(push, worker, reply, err);
        else
            http_describe_failure(result, push->details[worker], err);
        bool may_pass = result != CURLE_OK || reply->status == 429 || reply->status >= 500;
        if (!may_pass || attempt == ATTEMPTS ||
            !monitor_sleep(push->repo->monitor, FIRST_PAUSE_S * (1 << attempt) / 2, err))
            return false;
    }
}

static bool note_missing(Push *push, const Reach *needed, const json_t *missing, Error *err) {
    for (size_t i = 0; i < json_array_size(missing); i++) {
        const json_t *item = json_array_get(missing, i);
        Sha256 hash;
        size_t position;
        if (!hex_decode(json_text_at(item, "sha256", ""), &hash, sizeof hash) ||
            !hash_index_find(&needed->index, &hash, &position))
            return error_set(err, "the server asked for an object that was not offered");
        const Needed *object = &needed->items[position];
        uint64_t received = (uint64_t)json_integer_value(json_object_get(item, "received"));
        if (!object->optional || store_has(&push->repo->store, &object->blob))
            *ARRAY_PUSH(push->uploads, push->count, push->capacity) =
                (Upload){object->blob, received <= object->blob.size ? received : 0};
    }
    return json_is_array(missing) || error_set(err, "the server is not a kerbside-webd");
}

static bool ask_what_is_missing(Push *push, const Reach *needed, size_t first, Error *err) {
    AUTO_JSON json_t *question = json_pack("{s[]}", "objects");
    for (size_t i = first; i < MIN(needed->count, first + PUSH_QUERY_OBJECTS); i++)
        json_array_append_new(json_object_get(question, "objects"),
                              blob_to_json(&needed->items[i].blob));
    AUTO(buffer_free) Buffer body = {0};
    json_append(&body, question);
    AUTO(http_reply_free) HttpReply reply = {0};
    if (!request(push, 0, "POST", "missing", &body, &reply, err))
        return false;
    AUTO_JSON json_t *answer = json_loadb(buffer_text(&reply.body), reply.body.size, 0, NULL);
    return note_missing(push, needed, json_object_get(answer, "missing"), err);
}

static bool upload_object(void *context, size_t index, int worker, Error *err) {
    Push *push = context;
    const Blob *blob = &push->uploads[index].blob;
    AUTO(fd_close) int fd = -1;
    if (!store_open_object(&push->repo->store, blob, &fd, err))
        return false;
    uint64_t offset = push->uploads[index].received;
    do {
        size_t size = MIN(blob->size - offset, PUSH_PART_BYTES);
        AUTO(buffer_free) Buffer part = {0};
        AUTO(http_reply_free) HttpReply reply = {0};
        AUTO_FREE char *path = text_format("objects/%s?size=%" PRIu64 "&offset=%" PRIu64,
                                           blob_hex(&blob->hash).text, blob->size, offset);
        if (!fd_read_exactly(fd, buffer_extend(&part, size), size, offset, err) ||
            !request(push, worker, "PUT", path, &part, &reply, err) ||
            !monitor_add(push->repo->monitor, size, err))
            return error_wrap(err, "sending %s", blob_path(&blob->hash).text);
        offset += size;
    } while (offset < blob->size);
    return true;
}

static bool upload_missing(Push *push, const Reach *needed, Error *err) {
    Monitor *monitor = push->repo->monitor;
    if (!monitor_begin(monitor, STAGE_CONTACTING, 0, err))
        return false;
    for (size_t first = 0; first < needed->count; first += PUSH_QUERY_OBJECTS)
        if (!ask_what_is_missing(push, needed, first, err))
            return false;
    for (size_t i = 0; i < push->count; i++)
        push->sent_bytes += push->uploads[i].blob.size - push->uploads[i].received;
    return monitor_begin(monitor, STAGE_UPLOADING, push->sent_bytes, err) &&
           workers_run(&(WorkersDef){upload_object, push, push->count, CONNECTIONS, monitor}, err);
}

static bool push_channel(Command *command, Push *push, const char *channel, json_t *versions,
                         Error *err) {
    const Store *store = &push->repo->store;
    AUTO(head_free) Head head = {0};
    AUTO(reach_free) Reach needed = {0};
    AUTO(http_reply_free) HttpReply reply = {0};
    AUTO_FREE char *path = text_format("channels/%s", channel);
    push->count = push->sent_bytes = 0;
    if (!store_load_pointer(store, channel, &head, err) ||
        !reach_add_channel(&needed, store, &head.pointer, (ReachDef){.releases = 1}, err) ||
        !upload_missing(push, &needed, err) ||
        !monitor_begin(push->repo->monitor, STAGE_CONTACTING, 0, err) ||
        !request(push, 0, "PUT", path, &head.pointer_text, &reply, err))
        return error_wrap(err, "pushing %s to %s", channel, push->url);
    json_object_set_new(versions, channel, json_integer(head.pointer.version));
    say(command, "Version %" PRId64 " is live on %s%s at %s (sent %s, %s).\n", head.pointer.version,
        head.pointer.retired ? "the retired channel " : "", channel, push->url,
        label_count(push->count, "object").text, label_bytes(push->sent_bytes).text);
    return true;
}

/* Words may follow a token, as a note. */
static bool read_token(const char *path, char **out, Error *err) {
    bool has_more;
    return token_read_file(path, out, &has_more, err) &&
           ((**out && (!has_more || text_starts_with(*out, "kb_"))) ||
            error_set(err, "%s should start with the token, which is the word that begins kb_",
                      path));
}

static bool find_token(const Options *options, char **out, Error *err) {
    if (options->token_file && !options->token)
        return read_token(options->token_file, out, err);
    *out = token_in_text(options->token ?: getenv("NOTGIT_TOKEN") ?: "");
    return **out || error_set(err, "a push needs a publisher's token, which the server's operator "
                                   "makes with 'kerbside-webd admin': pass --token-file FILE or "
                                   "set NOTGIT_TOKEN");
}

/* The site's address will do as well as the product's. */
static void aim_at(Push *push, const char *address) {
    const char *product = push->repo->delegation.product;
    AUTO_FREE char *url = url_trimmed(address);
    const char *path = strchr(strstr(url, "//") + 2, '/');
    bool has_product = path && text_equal(strrchr(path, '/') + 1, product);
    push->product_was_added = path && !has_product;
    push->url = has_product ? STEAL(url) : text_format("%s/%s", url, product);
}

bool verb_push(Command *command, Error *err) {
    AUTO(push_free) Push push = {.repo = &command->repo, .allow_http = command->options.allow_http};
    AUTO(text_list_free) TextList channels = {0};
    if (!url_check(command->arguments[0], err) ||
        !command_channels_to_send(command, &channels, err) ||
        !find_token(&command->options, &push.token, err))
        return false;
    aim_at(&push, command->arguments[0]);
    AUTO_JSON json_t *versions = json_object();
    uint64_t objects = 0, bytes = 0;
    for (size_t i = 0; i < channels.count; i++) {
        if (!push_channel(command, &push, channels.items[i], versions, err))
            return false;
        objects += push.count;
        bytes += push.sent_bytes;
    }
    if (objects == 0)
        say_only_commits_go(command);
    publish_warn_of_expiry(&command->repo);
    report(command, "{ss sO sI sI}", "url", push.url, "channels", versions, "sent_objects",
           (json_int_t)objects, "sent_bytes", (json_int_t)bytes);
    return true;
}
