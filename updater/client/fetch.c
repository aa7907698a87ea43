#include "updater/client/fetch.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/file.h"
#include "common/memory.h"
#include "common/text.h"
#include "common/unused.h"
#include "updater/format/pack.h"

enum {
    OBJECT_ROUNDS = 5,
    POINTER_ROUNDS = 3,
    POINTER_TIMEOUT_S = 30,
    MAX_ADDRESSES = 32,
    RECEIVE_BUFFER_BYTES = 256 << 10,
    /* An address may send one damaged copy, which the network can cause, and not a second. */
    STRIKES_ALLOWED = 2,
};
static const double FIRST_PAUSE_S = 0.2;

typedef enum {
    OUTCOME_DONE,
    OUTCOME_RETRY,   /* the network or the server faltered */
    OUTCOME_DAMAGED, /* what came was wrong */
    OUTCOME_REFUSED, /* this address does not have it */
    OUTCOME_FATAL,   /* our disk failed, or the caller cancelled */
} Outcome;

typedef struct {
    Fetcher *fetcher;
    CURL *handle;
    Sink sink;
    bool is_file;      /* counts as progress, where documents do not */
    bool wants_range;  /* until the reply shows whether the server granted it */
    bool sink_refused; /* with the reason in `error` */
    Error error;
} Transfer;

static void transfer_free(Transfer *transfer) {
    sink_free(&transfer->sink);
}

static void add_address(Fetcher *fetcher, const char *address) {
    AUTO_FREE char *url = url_trimmed(address);
    if (!text_list_has(&fetcher->urls, url) && fetcher->urls.count < MAX_ADDRESSES)
        text_list_add(&fetcher->urls, url);
}

void fetcher_add_addresses(Fetcher *fetcher, const InstallState *state) {
    add_address(fetcher, state->url);
    for (size_t i = 0; i < state->mirrors.count; i++)
        add_address(fetcher, state->mirrors.items[i]);
    for (size_t i = 0; i < state->publisher_mirrors.count; i++)
        add_address(fetcher, state->publisher_mirrors.items[i]);
}

void fetcher_free(Fetcher *fetcher) {
    text_list_free(&fetcher->urls);
    for (int i = 0; i < MAX_WORKERS; i++)
        http_handle_free(&fetcher->handles[i]);
}

static bool start_over(Sink *sink, Error *err) {
    sink_finish(sink);
    if (sink->buffer)
        buffer_truncate(sink->buffer, 0);
    sink->write_failed =
        sink->fd >= 0 && (ftruncate(sink->fd, 0) < 0 || lseek(sink->fd, 0, SEEK_SET) < 0);
    return !sink->write_failed || error_set(err, "writing to disk: %m");
}

static long status_of(CURL *handle) {
    long status = 0;
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static size_t receive(char *bytes, size_t size, size_t count, void *context) {
    Transfer *transfer = context;
    bool got_whole_instead = transfer->wants_range && status_of(transfer->handle) != 206;
    transfer->wants_range = false;
    transfer->sink_refused =
        (got_whole_instead && !start_over(&transfer->sink, &transfer->error)) ||
        !sink_write(&transfer->sink, bytes, size * count, &transfer->error);
    if (transfer->is_file)
        transfer->fetcher->file_bytes += size * count;
    return transfer->sink_refused ? CURL_WRITEFUNC_ERROR : size * count;
}

static int poll_monitor(void *monitor, curl_off_t a UNUSED, curl_off_t b UNUSED,
                        curl_off_t c UNUSED, curl_off_t d UNUSED) {
    Error reported_after_the_transfer;
    return !monitor_add(monitor, 0, &reported_after_the_transfer);
}

static Transfer transfer_start(Fetcher *fetcher, int worker, int fd, long timeout_s) {
    if (!fetcher->handles[worker]) {
        CURL *handle = fetcher->handles[worker] = http_handle_new(fetcher->urls.items[0]);
        curl_easy_setopt(handle, CURLOPT_FAILONERROR, 1L);
        curl_easy_setopt(handle, CURLOPT_BUFFERSIZE, (long)RECEIVE_BUFFER_BYTES);
        curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, receive);
        curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
        curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, poll_monitor);
        curl_easy_setopt(handle, CURLOPT_XFERINFODATA, fetcher->monitor);
    }
    curl_easy_setopt(fetcher->handles[worker], CURLOPT_TIMEOUT, timeout_s);
    return (Transfer){fetcher, fetcher->handles[worker], sink_to(fd, fetcher->monitor)};
}

static Outcome judge_status(Transfer *transfer, Error *err) {
    long status = status_of(transfer->handle);
    error_format(err, "the server answered HTTP %ld%s", status, status == 404 ? ", not found" : "");
    if (status == 416)
        return start_over(&transfer->sink, err) ? OUTCOME_DAMAGED : OUTCOME_FATAL;
    return status >= 500 || status == 408 || status == 429 ? OUTCOME_RETRY : OUTCOME_REFUSED;
}

/* One request, for whatever the sink does not hold yet. */
static Outcome perform(Transfer *transfer, const char *url, Error *err) {
    CURL *handle = transfer->handle;
    char range[32], detail[CURL_ERROR_SIZE] = "";
    snprintf(range, sizeof range, "%" PRIu64 "-", transfer->sink.size);
    transfer->wants_range = transfer->sink.size > 0;
    transfer->sink_refused = false;
    curl_easy_setopt(handle, CURLOPT_URL, url);
    curl_easy_setopt(handle, CURLOPT_RANGE, transfer->wants_range ? range : NULL);
    curl_easy_setopt(handle, CURLOPT_WRITEDATA, transfer);
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, detail);
    CURLcode result = curl_easy_perform(handle);
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, NULL);
    if (!monitor_add(transfer->fetcher->monitor, 0, err))
        return OUTCOME_FATAL;
    if (transfer->sink_refused) {
        *err = transfer->error;
        return transfer->sink.overflowed && start_over(&transfer->sink, err) ? OUTCOME_DAMAGED
                                                                             : OUTCOME_FATAL;
    }
    if (result == CURLE_HTTP_RETURNED_ERROR)
        return judge_status(transfer, err);
    if (result == CURLE_OK)
        return OUTCOME_DONE;
    http_describe_failure(result, detail, err);
    return OUTCOME_RETRY;
}

/* Tries one address. */
typedef Outcome Attempt(Transfer *transfer, const char *url, void *context, Error *err);

/* Goes round the addresses, pausing longer after each round that gained no ground. Of several
 * errors it reports the first address's, which is the one that the player knows. */
static bool try_addresses(Transfer *transfer, const char *path, int max_rounds, Attempt *attempt,
                          void *context, Error *err) {
    Fetcher *fetcher = transfer->fetcher;
    int strikes[MAX_ADDRESSES] = {0};
    uint64_t furthest = transfer->sink.size;
    size_t first = fetcher->preferred, left = fetcher->urls.count;
    for (int round = 0; round < max_rounds && left > 0; round++) {
        if (round > 0 && !monitor_sleep(fetcher->monitor, FIRST_PAUSE_S * (1 << (round - 1)), err))
            return false;
        for (size_t turn = 0; turn < fetcher->urls.count; turn++) {
            size_t at = (first + turn) % fetcher->urls.count;
            if (strikes[at] >= STRIKES_ALLOWED)
                continue;
            AUTO_FREE char *url = text_format("%s/%s", fetcher->urls.items[at], path);
            Error problem;
            Outcome outcome = attempt(transfer, url, context, &problem);
            if (outcome == OUTCOME_DONE) {
                fetcher->preferred = at;
                return true;
            }
            if (outcome == OUTCOME_FATAL)
                return error_set(err, "%s", problem.message);
            if (at == 0)
                error_format(err, "%s: %s", url, problem.message);
            strikes[at] +=
                outcome == OUTCOME_REFUSED ? STRIKES_ALLOWED : outcome == OUTCOME_DAMAGED;
            left -= strikes[at] >= STRIKES_ALLOWED;
        }
        if (transfer->sink.fd >= 0 && transfer->sink.size > furthest) {
            furthest = transfer->sink.size;
            round = -1;
        }
    }
    return false;
}

typedef struct {
    const InstallState *state;
    Pointer *pointer;
} PointerRequest;

static Outcome attempt_pointer(Transfer *transfer, const char *url, void *context, Error *err) {
    const PointerRequest *request = context;
    pointer_free(request->pointer);
    start_over(&transfer->sink, err);
    Outcome outcome = perform(transfer, url, err);
    if (outcome == OUTCOME_DAMAGED) {
        error_format(err, "it is far longer than a signed release; it may be a web page");
        return OUTCOME_REFUSED;
    }
    if (outcome == OUTCOME_REFUSED && status_of(transfer->handle) == 404)
        error_format(err, "nothing is published there (HTTP 404): check the address and channel");
    if (outcome != OUTCOME_DONE)
        return outcome;
    return pointer_parse(transfer->sink.buffer, &request->state->key, request->pointer, err) &&
                   install_state_check(request->state, request->pointer, err)
               ? OUTCOME_DONE
               : OUTCOME_REFUSED;
}

bool fetch_pointer(Fetcher *fetcher, const InstallState *state, Pointer *out, Error *err) {
    AUTO(buffer_free) Buffer text = {0};
    AUTO(transfer_free) Transfer transfer = transfer_start(fetcher, 0, -1, POINTER_TIMEOUT_S);
    transfer.sink.buffer = &text;
    transfer.sink.max_bytes = MAX_POINTER_BYTES;
    AUTO_FREE char *path = text_format("channels/%s", state->channel);
    return try_addresses(&transfer, path, POINTER_ROUNDS, attempt_pointer,
                         &(PointerRequest){state, out}, err);
}

static Outcome attempt_object(Transfer *transfer, const char *url, void *context, Error *err) {
    const Blob *blob = context;
    Outcome outcome = transfer->sink.size < blob->size ? perform(transfer, url, err) : OUTCOME_DONE;
    if (outcome != OUTCOME_DONE || sink_expect(&transfer->sink, blob, err))
        return outcome;
    return start_over(&transfer->sink, err) ? OUTCOME_DAMAGED : OUTCOME_FATAL;
}

/* Hashes what an earlier run left, so that the check at the end covers those bytes too. */
static bool resume(Sink *sink, Error *err) {
    struct stat status;
    int fd = sink->fd;
    if (fstat(fd, &status) < 0)
        return error_set(err, "%m");
    if (status.st_size == 0)
        return true;
    sink->fd = -1;
    bool hashed = sink_write_file(sink, fd, err);
    sink->fd = fd;
    if (!hashed)
        return sink->overflowed && start_over(sink, err);
    return lseek(fd, 0, SEEK_END) >= 0 || error_set(err, "%m");
}

static bool fetch_into(Fetcher *fetcher, int worker, Blob blob, int fd, bool is_file, Error *err) {
    AUTO(transfer_free) Transfer transfer = transfer_start(fetcher, worker, fd, 0);
    transfer.sink.max_bytes = blob.size;
    if (!resume(&transfer.sink, err))
        return false;
    transfer.is_file = transfer.sink.is_progress = is_file;
    return try_addresses(&transfer, blob_path(&blob.hash).text, OBJECT_ROUNDS, attempt_object,
                         &blob, err);
}

bool fetch_object(Fetcher *fetcher, int worker, const Blob *blob, int fd, Error *err) {
    return fetch_into(fetcher, worker, *blob, fd, true, err);
}

bool fetch_document(Fetcher *fetcher, const Content *content, size_t max_bytes, Buffer *out,
                    Error *err) {
    if (content->plain.size > max_bytes || content->packed.size > max_bytes)
        return error_set(err, "it is larger than the limit of %zu bytes", max_bytes);
    AUTO(fd_close) int fd = -1;
    AUTO(sink_free) Sink sink = sink_to(-1, NULL);
    sink.buffer = out;
    return fd_from_bytes("", 0, &fd, err) &&
           fetch_into(fetcher, 0, *content_on_wire(content), fd, false, err) &&
           unpack_content(fd, content, &sink, err);
}
