/* The updater as a library: everything that kerbside-update does, for a launcher to call.
 *
 * Calls block, print nothing, and may be made from any thread. Each first waits for any other
 * updater in the same folder, and then finishes an apply that was interrupted. When one fails or is
 * cancelled the game's files are as they were, and what it downloaded is kept for the next try;
 * the exception is a disk error during STAGE_INSTALLING, whose work the next call finishes. */
#pragma once

#include "updater/base/progress.h"
#include "updater/format/step.h"
#include "updater/format/syntax.h"

typedef enum { FAULT_MISSING, FAULT_MODIFIED, FAULT_MODE, FAULT_TYPE } UpdateFaultKind;

/* A path of the installed release that is not as it was published. */
typedef struct {
    char *path;
    UpdateFaultKind kind;
} UpdateFault;

/* Use as AUTO(update_report_free) UpdateReport report = {0}, once for each call. */
typedef struct {
    char product[NAME_SIZE], channel[NAME_SIZE];
    int64_t version;           /* that the channel offers; offline, the installed one */
    int64_t installed_version; /* when the call returned; 0 for none */
    int64_t from_version;      /* when the call began */
    int64_t rollback_version;  /* where a rollback would go; 0 for nowhere */
    bool update_available;
    bool rolled_back;     /* the player rolled back from the offered version: do not press it */
    bool stale;           /* the channel's signature has expired: warn, and let them play */
    bool channel_retired; /* it now offers whatever stable does */
    int64_t expires_s;
    bool changed;   /* this call changed the game's files or version */
    bool recovered; /* this call finished an interrupted one */
    bool cancelled;
    uint64_t download_bytes;   /* of files and patches, as planned */
    uint64_t downloaded_bytes; /* and as received */
    CommitList commits;        /* since the installed version, newest first */
    UpdateFault *faults;       /* as found, before anything was mended */
    size_t fault_count;
    TextList backups; /* where the player's edits and files were moved, relative to the folder */
} UpdateReport;

/* Told what an apply is about to fetch and change, before it does. Return false to cancel. */
typedef bool UpdatePlanCallback(const UpdateReport *report, void *context);

/* All but `dir` is optional. The first apply needs `url` and `key`. An apply or a repair remembers
 * what it was given; a check uses it only for that call. */
typedef struct {
    const char *dir;
    const char *url, *key;
    const char *channel;        /* at first, "stable" */
    const char *product;        /* refuse any other; at first, whichever the key signed */
    const char *const *mirrors; /* ends with NULL, and replaces the remembered ones */
    bool replace_key;           /* trust `key` in place of the one that the install has pinned */
    int connections;            /* 0 means 8 */
    ProgressCallback *on_progress;
    UpdatePlanCallback *on_plan;
    void *context; /* for both callbacks */
} UpdateDef;

/* Says what an apply would do, and changes none of the game's files. */
bool update_check(const UpdateDef *def, UpdateReport *report, Error *err);

/* Makes the folder match the channel's release: installs, updates, switches channel or adopts. */
bool update_apply(const UpdateDef *def, UpdateReport *report, Error *err);

/* Hashes every file, offline. True if it could tell; the install is sound if there are no faults.
 */
bool update_verify(const UpdateDef *def, UpdateReport *report, Error *err);

/* Hashes every file and restores the installed version's faulty ones. */
bool update_repair(const UpdateDef *def, UpdateReport *report, Error *err);

/* Goes back to the version before, offline. */
bool update_rollback(const UpdateDef *def, UpdateReport *report, Error *err);

/* Only finishes an interrupted apply and reports the installed version. Offline and quick. */
bool update_recover(const UpdateDef *def, UpdateReport *report, Error *err);

/* These two take no lock, and change nothing. */

/* Whether an apply has begun to change the folder and has not finished. */
bool update_is_interrupted(const char *dir);
/* Reports the product, the channel and the installed and rollback versions. False if the updater
 * did not install the folder. */
bool update_describe(const char *dir, UpdateReport *report);

void update_report_free(UpdateReport *report);

/* "missing", "modified", "wrong mode" or "wrong type". */
const char *update_fault_name(UpdateFaultKind kind);

/* The product URL that a folder was installed from, for the caller to free, or NULL if the updater
 * did not install it. Takes no lock. */
char *update_source_url(const char *dir);
