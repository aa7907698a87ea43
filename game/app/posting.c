#include "game/app/posting.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/http.h"
#include "common/text.h"
#include "game/app/account.h"
#include "game/app/settings.h"

enum { SEND_TRIES = 3, REQUEST_TIMEOUT_S = 10, VERDICT_WAIT_S = 45 };

struct Posting {
    pthread_mutex_t lock; /* over the status */
    PostStatus status;
    pthread_t thread;
    bool started;
    atomic_bool over, abandoned;
    Buffer replay;
    char *server;
    Account account;
    bool allow_plain_http;
};

const char *post_state_name(PostState state) {
    return (const char *[]){
        "withheld", "sending", "pending", "verified", "rejected", "failed"}[state];
}

static void publish(Posting *posting, const PostStatus *status) {
    pthread_mutex_lock(&posting->lock);
    posting->status = *status;
    pthread_mutex_unlock(&posting->lock);
}

/* `retry` tells trouble that may pass from a refusal. */
static bool exchange(const HttpRequest *request, json_t **answer, bool *retry, Error *err) {
    AUTO(http_reply_free) HttpReply reply = {0};
    *retry = true;
    if (!http_send(request, &reply, err))
        return false;
    *retry = reply.status >= 500;
    if (reply.status / 100 != 2)
        return http_refusal(&reply, err);
    return json_parse(reply.body.data, reply.body.size, answer, err);
}

/* The same replay always gets the same id, so sending it again is safe. */
static bool send_replay(Posting *posting, int64_t *run, Error *err) {
    AUTO_FREE char *url = text_format("%s/json/runs", posting->server);
    HttpRequest request = {url,
                           .content_type = "application/octet-stream",
                           .body = posting->replay.data,
                           .body_size = posting->replay.size,
                           .token = posting->account.token,
                           .allow_plain_http = posting->allow_plain_http,
                           .timeout_s = REQUEST_TIMEOUT_S};
    for (int tries = 1;; tries++) {
        AUTO_JSON json_t *answer = NULL;
        bool retry;
        if (exchange(&request, &answer, &retry, err)) {
            *run = json_integer_value(json_object_get(answer, "id"));
            return *run || error_set(err, "the server's answer has no id");
        }
        if (!retry || tries == SEND_TRIES || posting->abandoned)
            return false;
        clock_sleep(0.5 * tries);
    }
}

static void read_verdict(const json_t *run, PostStatus *status) {
    const char *state = json_text_at(run, "status", "");
    int rank = (int)json_integer_value(json_object_get(run, "rank"));
    if (text_equal(state, "verified")) {
        status->state = POST_VERIFIED;
        if (rank > 0)
            error_format(&status->text, "Physics-verified. You are number %d on this board.", rank);
        else
            error_format(&status->text, "Physics-verified.");
    } else if (text_equal(state, "rejected")) {
        status->state = POST_REJECTED;
        error_format(
            &status->text, "The server rejected this run: %s",
            json_text_at(run, "message", json_text_at(run, "reason", "it gave no reason")));
    }
}

static void await_verdict(Posting *posting, PostStatus *status) {
    AUTO_FREE char *url = text_format("%s/json/runs/%" PRId64, posting->server, status->run);
    double start_s = clock_seconds();
    while (status->state == POST_PENDING && !posting->abandoned &&
           clock_seconds() - start_s < VERDICT_WAIT_S) {
        clock_sleep(clock_seconds() - start_s < 2 ? 0.1 : 0.5);
        AUTO_JSON json_t *run = NULL;
        Error ignored; /* the run is safe on the server, whatever happens to this question */
        bool retry;
        if (exchange(&(HttpRequest){url, .timeout_s = REQUEST_TIMEOUT_S}, &run, &retry, &ignored))
            read_verdict(run, status);
    }
    if (status->state == POST_PENDING)
        error_format(&status->text, "Posted as run %" PRId64 ". The server will verify it later.",
                     status->run);
}

static void *post(void *context) {
    Posting *posting = context;
    PostStatus status = {POST_PENDING};
    if (send_replay(posting, &status.run, &status.text)) {
        error_format(&status.text, "Posted. The server is re-simulating it\u2026");
        publish(posting, &status);
        await_verdict(posting, &status);
    } else {
        status.state = POST_FAILED;
        error_prepend(&status.text, "Not posted");
    }
    publish(posting, &status);
    posting->over = true;
    return NULL;
}

Posting *posting_withheld(const char *reason) {
    Posting *posting = memory_zeroed(1, sizeof *posting);
    pthread_mutex_init(&posting->lock, NULL);
    posting->status.state = POST_WITHHELD;
    error_format(&posting->status.text, "Not posted: %s", reason);
    posting->over = true;
    return posting;
}

static bool find_consent(Posting *posting, const char *server, Error *why) {
    Settings settings;
    if (!settings_require(&settings, why))
        return false;
    if (!settings.share_scores)
        return error_set(
            why, "sharing is off. To join the scoreboard, run 'kerbside account create NAME' "
                 "and 'kerbside account share on'.");
    posting->allow_plain_http = settings.allow_plain_http;
    if (!(posting->server = settings_server(&settings, server)))
        return error_set(why, "no server is set. Give --server URL.");
    return account_find(posting->server, &posting->account, why) &&
           (posting->account.token[0] ||
            error_set(
                why, "you are not logged in to %s. Run 'kerbside account create NAME', or 'login'.",
                posting->server));
}

Posting *posting_start(const Buffer *replay, const char *server) {
    Posting *posting = posting_withheld("");
    if (!find_consent(posting, server, &posting->status.text)) {
        error_prepend(&posting->status.text, "Not posted");
        return posting;
    }
    buffer_append(&posting->replay, replay->data, replay->size);
    posting->status.state = POST_SENDING;
    error_format(&posting->status.text, "Posting\u2026");
    posting->over = false;
    posting->started = pthread_create(&posting->thread, NULL, post, posting) == 0;
    if (!posting->started)
        post(posting);
    return posting;
}

PostStatus posting_status(Posting *posting) {
    pthread_mutex_lock(&posting->lock);
    PostStatus status = posting->status;
    pthread_mutex_unlock(&posting->lock);
    return status;
}

bool posting_is_over(Posting *posting) {
    return posting->over;
}

void posting_free(Posting **handle) {
    AUTO_FREE Posting *posting = STEAL(*handle);
    if (!posting)
        return;
    posting->abandoned = true;
    if (posting->started)
        pthread_join(posting->thread, NULL);
    pthread_mutex_destroy(&posting->lock);
    buffer_free(&posting->replay);
    free(posting->server);
}
