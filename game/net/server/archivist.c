#include "game/net/server/archivist.h"

#include <dirent.h>
#include <fnmatch.h>
#include <pthread.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "common/file.h"
#include "common/hash.h"
#include "common/http.h"
#include "common/text.h"
#include "game/sim/shared/race_log.h"

/* The waits double from a second, and add up to about the life of a ticket. */
enum { LONGEST_WAIT_S = 300, MOST_TRIES = 32, POST_TIMEOUT_S = 10 };

typedef struct Filing {
    struct Filing *next;
    Buffer log; /* empty once it has been saved */
    json_t *report;
    int tries;
    time_t due;
} Filing;

struct Archivist {
    ArchivistDef def;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t wake;
    Filing *waiting; /* the soonest first */
    bool stopping;
};

/* A log that someone has renamed is theirs to keep. */
static int is_named_by_server(const struct dirent *entry) {
    return fnmatch("[0-9]???????T??????Z-????????????.racelog", entry->d_name, 0) == 0;
}

/* Names start with the time, so the oldest sort first. The one just saved stays even if the clock
 * has been set back. */
static void prune_logs(const ArchivistDef *def, const char *saved_path) {
    AUTO_FREE struct dirent **logs = NULL;
    int count = scandir(def->log_folder, &logs, is_named_by_server, alphasort);
    int64_t surplus = count - def->max_logs;
    for (int i = 0; i < count; i++) {
        AUTO_FREE char *path = text_format("%s/%s", def->log_folder, logs[i]->d_name);
        free(logs[i]);
        if (surplus <= 0 || text_equal(path, saved_path))
            continue;
        surplus--;
        if (unlink(path) < 0)
            fprintf(stderr, "could not delete the old log %s: %m\n", path);
    }
}

static void save_log(const ArchivistDef *def, Filing *filing) {
    AUTO(buffer_free) Buffer file = {0};
    char hash[SHA256_HEX_SIZE], stamp[32];
    race_log_pack(&filing->log, &file);
    buffer_free(&filing->log);
    hex_encode(sha256_of(file.data, file.size).bytes, SHA256_BYTES, hash);
    json_object_set_new(filing->report, "race", json_string(hash));
    if (!def->log_folder)
        return;
    strftime(stamp, sizeof stamp, "%Y%m%dT%H%M%SZ", gmtime_r(&filing->due, &(struct tm){0}));
    AUTO_FREE char *path = text_format("%s/%s-%.12s.racelog", def->log_folder, stamp, hash);
    Error err;
    if (!file_replace(AT_FDCWD, path, file.data, file.size, 0644, &err)) {
        fprintf(stderr, "could not save a race's log: %s\n", err.message);
        return;
    }
    if (def->max_logs)
        prune_logs(def, path);
    fprintf(stderr, "saved %s\n", path);
}

/* Returns whether that is the end of it. */
static bool post(const ArchivistDef *def, const json_t *report) {
    if (!def->url || json_array_size(json_object_get(report, "results")) == 0)
        return true;
    AUTO_FREE char *url = text_format("%s/json/races", def->url);
    AUTO(buffer_free) Buffer body = {0};
    AUTO(http_reply_free) HttpReply reply = {0};
    json_append(&body, report);
    HttpRequest request = {url,
                           .body = body.data,
                           .body_size = body.size,
                           .token = def->token,
                           .allow_plain_http = def->allow_plain_http,
                           .timeout_s = POST_TIMEOUT_S};
    Error err;
    if (http_send(&request, &reply, &err) &&
        (reply.status / 100 == 2 || http_refusal(&reply, &err))) {
        fprintf(stderr, "posted the results of %.12s\n", json_text_at(report, "race", ""));
        return true;
    }
    text_make_printable(err.message);
    fprintf(stderr, "could not post the results of %.12s: %s\n", json_text_at(report, "race", ""),
            err.message);
    return reply.status / 100 == 4 && reply.status != 429;
}

static void enqueue(Archivist *archivist, Filing *filing) {
    Filing **link = &archivist->waiting;
    while (*link && (*link)->due <= filing->due)
        link = &(*link)->next;
    filing->next = *link;
    *link = filing;
}

/* Called with the lock, which it lets go of while it works. */
static void handle_first(Archivist *archivist) {
    Filing *filing = archivist->waiting;
    archivist->waiting = filing->next;
    bool last_try = archivist->stopping || ++filing->tries == MOST_TRIES;
    pthread_mutex_unlock(&archivist->lock);
    if (filing->log.size)
        save_log(&archivist->def, filing);
    bool done = post(&archivist->def, filing->report) || last_try;
    pthread_mutex_lock(&archivist->lock);
    if (done) {
        json_decref(filing->report);
        free(filing);
        return;
    }
    filing->due = time(NULL) + (filing->tries < 10 ? 1 << (filing->tries - 1) : LONGEST_WAIT_S);
    enqueue(archivist, filing);
}

static void *work(void *argument) {
    Archivist *archivist = argument;
    pthread_mutex_lock(&archivist->lock);
    while (archivist->waiting || !archivist->stopping) {
        if (!archivist->waiting)
            pthread_cond_wait(&archivist->wake, &archivist->lock);
        else if (archivist->stopping || archivist->waiting->due <= time(NULL))
            handle_first(archivist);
        else
            pthread_cond_timedwait(&archivist->wake, &archivist->lock,
                                   &(struct timespec){archivist->waiting->due, 50000000});
    }
    pthread_mutex_unlock(&archivist->lock);
    return NULL;
}

static bool check_url(const ArchivistDef *def, Error *err) {
    AUTO(http_handle_free) CURL *handle = http_handle_new(def->url);
    return http_handle_protect(handle, def->url, def->allow_plain_http, err);
}

bool archivist_start(const ArchivistDef *def, Archivist **out, Error *err) {
    if ((def->log_folder && !folder_create(AT_FDCWD, def->log_folder, 0755, err)) ||
        (def->url && !check_url(def, err)))
        return false;
    AUTO_FREE Archivist *archivist = memory_zeroed(1, sizeof *archivist);
    *archivist =
        (Archivist){*def, .lock = PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER};
    if (pthread_create(&archivist->thread, NULL, work, archivist) != 0)
        return error_set(err, "starting a thread for the records");
    *out = STEAL(archivist);
    return true;
}

void archivist_stop(Archivist **handle) {
    AUTO_FREE Archivist *archivist = STEAL(*handle);
    if (!archivist)
        return;
    pthread_mutex_lock(&archivist->lock);
    archivist->stopping = true;
    pthread_cond_signal(&archivist->wake);
    pthread_mutex_unlock(&archivist->lock);
    pthread_join(archivist->thread, NULL);
}

void archivist_file(Archivist *archivist, Buffer log, const json_t *report) {
    Filing *filing = memory_zeroed(1, sizeof *filing);
    *filing = (Filing){.log = log, .report = json_deep_copy(report), .due = time(NULL)};
    pthread_mutex_lock(&archivist->lock);
    enqueue(archivist, filing);
    pthread_cond_signal(&archivist->wake);
    pthread_mutex_unlock(&archivist->lock);
}
