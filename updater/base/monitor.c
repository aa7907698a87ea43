#include "updater/base/monitor.h"

#include <errno.h>
#include <sys/file.h>

#include "common/clock.h"

static const double REPORT_INTERVAL_S = 0.1, RATE_MEMORY_S = 3, NAP_S = 0.02;

const char *progress_stage_name(ProgressStage stage) {
    static const char *const NAMES[] = {
        [STAGE_WAITING] = "Waiting for another process that is using the folder",
        [STAGE_CONTACTING] = "Contacting the server",
        [STAGE_READING] = "Reading files",
        [STAGE_PACKING] = "Packing",
        [STAGE_DOWNLOADING] = "Downloading",
        [STAGE_UPLOADING] = "Uploading",
        [STAGE_COPYING] = "Copying",
        [STAGE_INSTALLING] = "Installing",
    };
    return NAMES[stage];
}

Monitor monitor_make(ProgressCallback *callback, void *context) {
    return (Monitor){.callback = callback, .context = context, .owner = pthread_self()};
}

/* A moving average, so that the time left follows the line's speed without jumping about. */
static void estimate(Progress *progress, uint64_t done_bytes, double elapsed_s) {
    if (elapsed_s > 0 && done_bytes > 0) {
        double latest = (double)(done_bytes - progress->done_bytes) / elapsed_s;
        double weight = progress->done_bytes ? elapsed_s / (elapsed_s + RATE_MEMORY_S) : 1;
        progress->bytes_per_s += weight * (latest - progress->bytes_per_s);
    }
    progress->done_bytes = done_bytes;
    if (progress->total_bytes && done_bytes > progress->total_bytes)
        progress->total_bytes = done_bytes;
    if (progress->total_bytes && progress->bytes_per_s >= 1)
        progress->seconds_left =
            (double)(progress->total_bytes - done_bytes) / progress->bytes_per_s;
}

static void report(Monitor *monitor) {
    double now_s = clock_seconds();
    estimate(&monitor->progress, monitor->done_bytes, now_s - monitor->reported_at_s);
    monitor->reported_at_s = now_s;
    if (monitor->callback && !monitor->callback(&monitor->progress, monitor->context) &&
        monitor->progress.stage != STAGE_INSTALLING) {
        monitor->cancelled = true;
        monitor->stopping = true;
    }
}

static bool may_go_on(const Monitor *monitor, Error *err) {
    return !monitor->stopping || error_set(err, "cancelled");
}

bool monitor_begin(Monitor *monitor, ProgressStage stage, uint64_t total_bytes, Error *err) {
    if (!monitor)
        return true;
    monitor->progress = (Progress){.stage = stage, .total_bytes = total_bytes, .seconds_left = -1};
    monitor->done_bytes = 0;
    report(monitor);
    return may_go_on(monitor, err);
}

bool monitor_add(Monitor *monitor, uint64_t bytes, Error *err) {
    if (!monitor)
        return true;
    monitor->done_bytes += bytes;
    if (pthread_equal(pthread_self(), monitor->owner) &&
        clock_seconds() - monitor->reported_at_s >= REPORT_INTERVAL_S)
        report(monitor);
    return may_go_on(monitor, err);
}

bool monitor_end(Monitor *monitor, Error *err) {
    if (!monitor)
        return true;
    if (monitor->progress.total_bytes)
        monitor->progress.total_bytes = monitor->done_bytes;
    report(monitor);
    return may_go_on(monitor, err);
}

bool monitor_sleep(Monitor *monitor, double seconds, Error *err) {
    double until_s = clock_seconds() + seconds;
    while (clock_seconds() < until_s) {
        if (!monitor_add(monitor, 0, err))
            return false;
        clock_sleep(NAP_S);
    }
    return true;
}

bool monitor_lock(Monitor *monitor, int fd, Error *err) {
    for (bool announced = false; flock(fd, LOCK_EX | LOCK_NB) < 0; announced = true) {
        if (errno != EWOULDBLOCK && errno != EINTR)
            return error_set(err, "locking the folder: %m");
        if (!announced && !monitor_begin(monitor, STAGE_WAITING, 0, err))
            return false;
        if (!monitor_sleep(monitor, NAP_S, err))
            return false;
    }
    return true;
}
