#include "webd/metrics.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/clock.h"
#include "db/queue.h"
#include "webd/http/http.h"
#include "webd/http/request.h"
#include "webd/verify/verification.h"

static void describe(Buffer *out, const char *name, const char *type, const char *help) {
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name, type);
}

static void add_counter(Buffer *out, const char *name, const char *help, double value) {
    describe(out, name, "counter", help);
    buffer_printf(out, "%s %.15g\n", name, value);
}

static void add_gauge(Buffer *out, const char *name, const char *help, int64_t value) {
    describe(out, name, "gauge", help);
    buffer_printf(out, "%s %" PRId64 "\n", name, value);
}

static void add_durations(Buffer *out, const HttpCounters *counters) {
    describe(out, "webd_request_seconds", "histogram", "From a request's first line to its end.");
    int64_t count = 0;
    for (int i = 0; i < DURATION_BUCKETS; i++) {
        count += counters->by_duration[i];
        if (i < DURATION_BUCKETS - 1)
            buffer_printf(out, "webd_request_seconds_bucket{le=\"%g\"} %" PRId64 "\n",
                          DURATION_BOUNDS_S[i], count);
    }
    buffer_printf(out, "webd_request_seconds_bucket{le=\"+Inf\"} %" PRId64 "\n", count);
    buffer_printf(out, "webd_request_seconds_sum %.6f\nwebd_request_seconds_count %" PRId64 "\n",
                  (double)counters->total_duration_us / 1e6, count);
}

static void add_http(Buffer *out, const Http *http) {
    HttpCounters counters = http_counters(http);
    describe(out, "webd_replies_total", "counter", "Replies by class of status.");
    for (int hundreds = 2; hundreds <= 5; hundreds++)
        buffer_printf(out, "webd_replies_total{status=\"%dxx\"} %" PRId64 "\n", hundreds,
                      counters.replies_by_class[hundreds]);
    add_counter(out, "webd_cache_hits_total", "Replies from the cache.",
                (double)counters.cache_hits);
    add_gauge(out, "webd_connections", "Open connections.", counters.connections);
    add_counter(out, "webd_timeouts_total", "Connections closed as idle or too slow.",
                (double)counters.timeouts);
    add_durations(out, &counters);
}

/* The rest is most wanted just when the database is away, so that is a value and not a failure. */
static void add_database(Buffer *out, Db *db) {
    int64_t queued = db_queue_length(db_read(db));
    int64_t oldest_ms = db_queue_oldest_ms(db_read(db));
    int64_t bytes = db_size_bytes(db_read(db));
    Error ignored;
    bool is_up = db_read_end(db, &ignored);
    add_gauge(out, "webd_database_up", "1 if the database can be read.", is_up);
    if (is_up) {
        add_gauge(out, "webd_queued_runs", "Runs that wait for a verdict.", queued);
        add_gauge(out, "webd_queue_wait_seconds", "Age of the oldest run that is due.",
                  oldest_ms ? (clock_unix_ms() - oldest_ms) / 1000 : 0);
        add_gauge(out, "webd_database_bytes", "The database's size.", bytes);
    }
    DbCounters counters = db_counters(db);
    add_counter(out, "webd_commits_total", "Batches of writes.", (double)counters.commits);
    add_counter(out, "webd_failed_commits_total", "Batches that were lost whole.",
                (double)counters.failed_commits);
    add_counter(out, "webd_lost_database_connections_total", "Connections that had to be remade.",
                (double)counters.lost_connections);
}

static void add_verification(Buffer *out, const Verification *verification) {
    VerificationCounters counters = verification_counters(verification);
    add_gauge(out, "webd_verify_jobs", "Runs that this process can verify at once.", counters.jobs);
    add_counter(out, "webd_verifications_total", "Runs that this process has judged.",
                (double)counters.runs);
    add_counter(out, "webd_verification_seconds_total", "Time spent on them.",
                (double)counters.busy_ms / 1000);
}

static int64_t resident_bytes(void) {
    char text[128] = "", *second = NULL;
    FILE *file = fopen("/proc/self/statm", "re");
    if (!file)
        return 0;
    bool was_read = fgets(text, sizeof text, file);
    fclose(file);
    strtoll(text, &second, 10);
    return was_read ? strtoll(second, NULL, 10) * sysconf(_SC_PAGESIZE) : 0;
}

static int64_t open_descriptors(void) {
    DIR *folder = opendir("/proc/self/fd");
    if (!folder)
        return 0;
    int64_t count = -1; /* for the listing's own */
    for (const struct dirent *entry; (entry = readdir(folder));)
        count += entry->d_name[0] != '.';
    closedir(folder);
    return count;
}

static void add_process(Buffer *out, const Server *server) {
    struct rusage usage = {0};
    struct statvfs disk = {0};
    getrusage(RUSAGE_SELF, &usage);
    fstatvfs(server->data_dir, &disk);
    add_gauge(out, "webd_disk_free_bytes", "Room on the data folder's disk.",
              (int64_t)(disk.f_bavail * disk.f_frsize));
    add_counter(out, "process_cpu_seconds_total", "Processor time, without the verifiers'.",
                (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                    (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6);
    add_gauge(out, "process_resident_memory_bytes", "Resident memory.", resident_bytes());
    add_gauge(out, "process_open_fds", "Open descriptors.", open_descriptors());
    add_gauge(out, "process_start_time_seconds", "When it started.", server->started_ms / 1000);
}

bool metrics_get(Request *request, Error *err UNUSED) {
    const Server *server = request_server(request);
    Buffer out = {0};
    describe(&out, "webd_info", "gauge", "The program's version and role.");
    buffer_printf(&out, "webd_info{version=\"%s\",role=\"%s\"} 1\n", KERBSIDE_VERSION,
                  server->options.role);
    add_http(&out, server->http);
    add_database(&out, server->db);
    add_verification(&out, server->verification);
    add_process(&out, server);
    return request_reply_buffer(request, 200, "text/plain; version=0.0.4; charset=utf-8", &out);
}
