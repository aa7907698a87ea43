/* The routes that `notgit push` talks to. */
#include <sys/file.h>

#include "updater/store/reach.h"
#include "updater/store/receive.h"
#include "webd/log.h"
#include "webd/releases/handlers.h"
#include "webd/releases/releases.h"

enum { NEW_OBJECT_GRACE_S = 24 * 3600 };

typedef bool PushHandler(Request *request, Shelf *shelf, Error *err);

static bool with_shelf(PushHandler *handle, Request *request, Error *err) {
    Product *product = request_product(request);
    Shelf *shelf;
    if (!shelf_for_push(request_server(request), product, &shelf, err))
        return false;
    if (!shelf)
        return request_refuse(request, 409, "served_from_folder",
                              "This server publishes %s from a --repo folder; commit there.",
                              product->name);
    return handle(request, shelf, err);
}

static bool refuse(Request *request, Refusal refusal, const Error *reason) {
    static const char *const CODES[] = {[REFUSAL_DAMAGED] = "damaged",
                                        [REFUSAL_CONFLICT] = "conflict",
                                        [REFUSAL_INCOMPLETE] = "incomplete"};
    return request_refuse(request, refusal == REFUSAL_DAMAGED ? 400 : 409, CODES[refusal], "%s",
                          reason->message);
}

static bool list_missing(Request *request, Shelf *shelf, Error *err) {
    const Buffer *body = request_body(request);
    AUTO_JSON json_t *question = NULL;
    json_parse(body->data, body->size, &question, err);
    const json_t *objects = json_object_get(question, "objects");
    bool is_sound = json_is_array(objects) && json_array_size(objects) <= PUSH_QUERY_OBJECTS;
    AUTO_JSON json_t *missing = json_array();
    for (size_t i = 0; is_sound && i < json_array_size(objects); i++) {
        Blob blob;
        is_sound = blob_from_json(json_array_get(objects, i), &blob);
        if (is_sound && !store_has(&shelf->store, &blob))
            json_array_append_new(
                missing, json_pack("{ss sI}", "sha256", blob_hex(&blob.hash).text, "received",
                                   (json_int_t)receive_progress(&shelf->store, &blob.hash)));
    }
    if (!is_sound)
        return request_refuse(
            request, 400, "bad_request",
            "Send {\"objects\": [{\"sha256\", \"size\"}]}, with up to %d objects.",
            PUSH_QUERY_OBJECTS);
    return request_reply_json(request, 200, json_pack("{sO}", "missing", missing));
}

static bool take_part(Request *request, Shelf *shelf, Error *err) {
    Blob object = {.size = (uint64_t)request_integer(request, &OBJECT_SIZE)};
    if (!hex_decode(request_parameter(request, "hash"), &object.hash, sizeof object.hash))
        return request_refuse(request, 400, "bad_request",
                              "Name the object by its SHA-256, in hex.");
    uint64_t offset = (uint64_t)request_integer(request, &PART_OFFSET);
    const Buffer *part = request_body(request);
    Refusal refusal;
    if (!receive_part(&shelf->store, &object, offset, buffer_text(part), part->size, &refusal, err))
        return false;
    if (refusal)
        return refuse(request, refusal, err);
    uint64_t received = offset + part->size;
    return request_reply_json(request, 200, json_pack("{sI}", "received", (json_int_t)received));
}

/* The release is live whether or not this works. */
static void drop_old_objects(const Shelf *shelf) {
    SweepDef def = {{DEFAULT_KEPT_RELEASES, .plain_too = true}, NEW_OBJECT_GRACE_S};
    Swept swept;
    Error err;
    if (!store_sweep(&shelf->store, def, &swept, &err))
        log_warning("removing old objects of %s: %s", shelf->product->name, err.message);
    receive_forget_abandoned(&shelf->store);
}

static bool take_pointer(Request *request, Shelf *shelf, Error *err) {
    const char *channel = request_parameter(request, "channel");
    Refusal refusal;
    pthread_mutex_lock(&shelf->push_lock);
    bool handled = (flock(shelf->push_lock_fd, LOCK_EX) == 0 || error_set(err, "locking: %m")) &&
                   receive_pointer(&shelf->store, shelf->product->name, channel,
                                   request_body(request), &refusal, err);
    if (handled && !refusal)
        drop_old_objects(shelf);
    flock(shelf->push_lock_fd, LOCK_UN);
    pthread_mutex_unlock(&shelf->push_lock);
    if (!handled || refusal)
        return handled && refuse(request, refusal, err);
    return releases_refresh(request_server(request), request_product(request), err) &&
           request_reply_json(request, 200, json_pack("{ss sb}", "channel", channel, "live", true));
}

bool missing_post(Request *request, Error *err) {
    return with_shelf(list_missing, request, err);
}

bool part_put(Request *request, Error *err) {
    return with_shelf(take_part, request, err);
}

bool pointer_put(Request *request, Error *err) {
    return with_shelf(take_pointer, request, err);
}
