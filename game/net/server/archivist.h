/* Saves each race's log and posts its results, on a thread, so that no game waits for a disk or a
 * website. */
#pragma once

#include "common/json.h"

/* Borrowed. Each part is optional. */
typedef struct {
    const char *log_folder;
    int64_t max_logs;        /* past which the oldest are deleted; 0 keeps them all */
    const char *url, *token; /* the product's, and a game server's */
    bool allow_plain_http;
} ArchivistDef;

typedef struct Archivist Archivist;

bool archivist_start(const ArchivistDef *def, Archivist **out, Error *err);
/* Saves all that is waiting, and gives each report one more try. */
void archivist_stop(Archivist **handle);

/* Takes a log's body. The report is copied, and is posted only if it has any results. */
void archivist_file(Archivist *archivist, Buffer log, const json_t *report);
