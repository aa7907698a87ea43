#include "game/app/online/posting.h"

#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>

#include "common/clock.h"
#include "common/text.h"
#include "game/app/online/courier.h"
#include "game/app/online/task.h"

enum { SEND_TRIES = 3, VERDICT_WAIT_S = 45 };

struct Posting {
    pthread_mutex_t lock; /* over the status */
    PostStatus status;
    Task *task;
};

typedef struct {
    Posting *posting;
    Parcel parcel;
    Buffer replay;
} Delivery;

const char *post_state_name(PostState state) {
    return (const char *[]){
        "withheld", "sending", "pending", "verified", "rejected", "failed"}[state];
}

static void publish(Posting *posting, const PostStatus *status) {
    pthread_mutex_lock(&posting->lock);
    posting->status = *status;
    pthread_mutex_unlock(&posting->lock);
}

/* `last` tells that nobody will look again. */
static PostStatus status_of(const Parcel *parcel, bool last) {
    PostStatus status = {.run = parcel->run, .rank = parcel->rank};
    if (parcel->state == PARCEL_VERIFIED) {
        status.state = POST_VERIFIED;
        if (parcel->rank > 0)
            error_format(&status.text, "Physics-verified. You are number %d on this board.",
                         parcel->rank);
        else
            error_format(&status.text, "Physics-verified. Your earlier best still stands.");
    } else if (parcel->state == PARCEL_REJECTED) {
        status.state = POST_REJECTED;
        error_format(&status.text, "The server rejected this run: %s", parcel->note);
    } else if (parcel->state == PARCEL_POSTED) {
        status.state = POST_PENDING;
        error_format(&status.text, "Posted as run %" PRId32 ". The server %s", parcel->run,
                     last ? "will verify it later." : "is re-simulating it\u2026");
    } else if (last) {
        status.state = POST_FAILED;
        error_format(&status.text, "Not posted yet, so it waits in the outbox: %s", parcel->note);
    } else {
        status.state = POST_SENDING;
        error_format(&status.text, "Posting\u2026");
    }
    return status;
}

static bool follow(Delivery *delivery, const atomic_bool *cancelled, Error *err) {
    Parcel *parcel = &delivery->parcel;
    double start_s = clock_seconds();
    for (int failures = 0; failures < SEND_TRIES;) {
        Trip trip = courier_carry(parcel, cancelled);
        if (trip == TRIP_NOT_OURS && !outbox_refresh(parcel))
            return error_set(err, "it was taken out of the outbox.");
        failures += trip == TRIP_FAILED;
        double waited_s = clock_seconds() - start_s;
        PostStatus status = status_of(parcel, false);
        publish(delivery->posting, &status);
        if (parcel_is_settled(parcel) || waited_s > VERDICT_WAIT_S ||
            !task_pause(cancelled, waited_s < 2 && !failures ? 0.1 : 0.5))
            break;
    }
    return true;
}

static void deliver(void *state, const atomic_bool *cancelled) {
    Delivery *delivery = state;
    PostStatus status = {POST_FAILED};
    if (outbox_add(&delivery->parcel, &delivery->replay, &status.text) &&
        follow(delivery, cancelled, &status.text))
        status = status_of(&delivery->parcel, true);
    else
        error_prepend(&status.text, "Not posted");
    publish(delivery->posting, &status);
    buffer_free(&delivery->replay);
}

static const TaskType DELIVERY = {sizeof(Delivery), deliver};

Posting *posting_withheld(const char *reason) {
    Posting *posting = memory_zeroed(1, sizeof *posting);
    pthread_mutex_init(&posting->lock, NULL);
    posting->status.state = POST_WITHHELD;
    error_format(&posting->status.text, "Not posted: %s", reason);
    return posting;
}

Posting *posting_start(const Buffer *replay, const char *given_server) {
    Server server;
    Account account;
    Error why;
    if (!courier_find_consent(given_server, &server, &account, &why))
        return posting_withheld(why.message);
    Delivery delivery = {posting_withheld("")};
    text_store(delivery.parcel.server, sizeof delivery.parcel.server, server.url);
    text_store(delivery.parcel.player, sizeof delivery.parcel.player, account.name);
    buffer_append(&delivery.replay, replay->data, replay->size);
    delivery.posting->status = status_of(&delivery.parcel, false);
    delivery.posting->task = task_start(&DELIVERY, &delivery);
    return delivery.posting;
}

PostStatus posting_status(Posting *posting) {
    pthread_mutex_lock(&posting->lock);
    PostStatus status = posting->status;
    pthread_mutex_unlock(&posting->lock);
    return status;
}

bool posting_is_over(Posting *posting) {
    return !posting->task || task_result(posting->task);
}

void posting_free(Posting **handle) {
    AUTO_FREE Posting *posting = STEAL(*handle);
    if (!posting)
        return;
    task_free(&posting->task);
    pthread_mutex_destroy(&posting->lock);
}
