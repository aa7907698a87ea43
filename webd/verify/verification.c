#include "webd/verify/verification.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/param.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"
#include "webd/log.h"
#include "webd/priority.h"
#include "webd/verify/judge.h"

enum { WATCH_INTERVAL_MS = 1000, PAUSE_AFTER_FAILURE_MS = 2000 };

typedef struct {
    Verification *verification;
    Judge judge;
    pthread_t thread;
    int64_t run; /* in hand, or 0 */
} Slot;

struct Verification {
    Server *server;
    Registry *registry;
    int cancel_fd;
    pthread_t watcher;
    Slot *slots;
    int slot_count;
    bool is_watching;
    _Atomic int64_t judged_runs, busy_ms;

    pthread_mutex_t lock; /* for these and each slot's run */
    pthread_cond_t woken;
    bool cancelled;
};

/* False if cancelled. */
static bool pause_for(const Verification *verification, int milliseconds) {
    return poll(&(struct pollfd){verification->cancel_fd, POLLIN}, 1, milliseconds) <= 0;
}

static QueuedRun find_free_run(const Verification *verification) {
    AUTO_FREE int64_t *in_hand = memory_zeroed(verification->slot_count, sizeof *in_hand);
    int count = 0;
    for (int i = 0; i < verification->slot_count; i++)
        if (verification->slots[i].run)
            in_hand[count++] = verification->slots[i].run;
    QueuedRun run;
    Error err;
    if (db_queue_take(verification->server->db, clock_unix_ms(), in_hand, count, &run, &err))
        return run;
    log_error("reading the queue: %s", err.message);
    return (QueuedRun){0};
}

/* Waits for a run. Its id is 0 once cancelled. */
static QueuedRun take_run(Slot *slot) {
    Verification *verification = slot->verification;
    QueuedRun run = {0};
    pthread_mutex_lock(&verification->lock);
    slot->run = 0;
    while (!verification->cancelled && !(run = find_free_run(verification)).run)
        pthread_cond_wait(&verification->woken, &verification->lock);
    slot->run = run.run;
    pthread_mutex_unlock(&verification->lock);
    return run;
}

static void *verify_runs(void *argument) {
    Slot *slot = argument;
    thread_enter_background("verify");
    for (QueuedRun run; (run = take_run(slot)).run;) {
        Error err;
        double started_s = clock_seconds();
        bool judged = judge_run(&slot->judge, &run, &err);
        slot->verification->busy_ms += (int64_t)((clock_seconds() - started_s) * 1000);
        slot->verification->judged_runs += judged;
        if (judged)
            continue;
        log_error("verifying run %lld: %s", (long long)run.run, err.message);
        pause_for(slot->verification, PAUSE_AFTER_FAILURE_MS);
    }
    return NULL;
}

/* Its regular waking also brings up the parked runs whose time is over, and those that other
 * processes have queued or dropped. */
static void *watch_verifiers(void *argument) {
    Verification *verification = argument;
    thread_enter_background("verifier-watch");
    while (pause_for(verification, WATCH_INTERVAL_MS)) {
        Error err;
        if (!products_catch_up(verification->server->products, &err))
            log_error("%s", err.message);
        else if (verification->slot_count)
            registry_notice_changes(verification->registry);
        verification_wake(verification);
    }
    return NULL;
}

static void start_threads(Verification *verification, const ChildDef *limits, const char *folder) {
    Server *server = verification->server;
    int jobs = (int)server->options.verify_jobs;
    if (server->options.verifies) {
        verification->slot_count = jobs ? jobs : MAX(CPU_COUNT(&server->cores.background), 1);
        verification->slots = memory_zeroed(verification->slot_count, sizeof(Slot));
    }
    for (int i = 0; i < verification->slot_count; i++) {
        Slot *slot = &verification->slots[i];
        slot->verification = verification;
        slot->judge =
            (Judge){server, verification->registry, *limits, text_format("%s/%d.replay", folder, i),
                    text_format("%s/%d.ghost", folder, i)};
        pthread_create(&slot->thread, NULL, verify_runs, slot);
    }
    verification->is_watching =
        pthread_create(&verification->watcher, NULL, watch_verifiers, verification) == 0;
}

bool verification_start(Server *server, Error *err) {
    Verification *verification = server->verification = memory_zeroed(1, sizeof *verification);
    *verification = (Verification){
        .server = server,
        .cancel_fd = eventfd(0, EFD_CLOEXEC),
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .woken = PTHREAD_COND_INITIALIZER,
    };
    ChildDef limits = {.timeout_s = server->options.verify_timeout_s,
                       .memory_mb = server->options.verify_memory_mb,
                       .cancel_fd = verification->cancel_fd};
    AUTO_FREE char *data = path_absolute(server->options.data);
    AUTO_FREE char *folder = text_format("%s/verifying", data);
    if (!folder_create(AT_FDCWD, folder, 0700, err) ||
        !registry_open(server, &limits, &verification->registry, err))
        return false;
    start_threads(verification, &limits, folder);
    return true;
}

void verification_wake(Verification *verification) {
    pthread_mutex_lock(&verification->lock);
    pthread_cond_broadcast(&verification->woken);
    pthread_mutex_unlock(&verification->lock);
}

void verification_cancel(Verification *verification) {
    if (!verification)
        return;
    pthread_mutex_lock(&verification->lock);
    verification->cancelled = true;
    pthread_mutex_unlock(&verification->lock);
    eventfd_write(verification->cancel_fd, 1);
    verification_wake(verification);
}

void verification_stop(Server *server) {
    Verification *verification = server->verification;
    if (!verification)
        return;
    if (verification->is_watching)
        pthread_join(verification->watcher, NULL);
    for (int i = 0; i < verification->slot_count; i++) {
        pthread_join(verification->slots[i].thread, NULL);
        free(verification->slots[i].judge.replay_path);
        free(verification->slots[i].judge.ghost_path);
    }
    free(verification->slots);
    registry_close(&verification->registry);
    close(verification->cancel_fd);
    free(STEAL(server->verification));
}

VerificationCounters verification_counters(const Verification *verification) {
    return (VerificationCounters){verification->slot_count, verification->judged_runs,
                                  verification->busy_ms};
}

Registry *verification_registry(const Verification *verification) {
    return verification->registry;
}
