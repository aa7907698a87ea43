/* What long work tells its caller, and how the caller stops it. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    STAGE_WAITING, /* another process holds the folder */
    STAGE_CONTACTING,
    STAGE_READING,
    STAGE_PACKING,
    STAGE_DOWNLOADING,
    STAGE_UPLOADING,
    STAGE_COPYING,
    STAGE_INSTALLING, /* short, and the only stage that cannot be cancelled */
} ProgressStage;

typedef struct {
    ProgressStage stage;
    uint64_t done_bytes, total_bytes; /* of this stage; the total is 0 where there is no measure */
    double bytes_per_s;
    double seconds_left; /* negative until it can be estimated */
} Progress;

/* Called on the caller's own thread: when a stage begins, about ten times a second, and when it
 * ends. Return false to cancel. */
typedef bool ProgressCallback(const Progress *progress, void *context);

/* "Downloading", and so on. */
const char *progress_stage_name(ProgressStage stage);
