/* This copy's updates: one piece of the updater's work at a time, in the background. */
#pragma once

#include <pthread.h>

#include "game/app/online/task.h"
#include "updater/client/update.h"

typedef enum {
    UPDATES_CHECK,
    UPDATES_APPLY,
    UPDATES_VERIFY,
    UPDATES_REPAIR,
    UPDATES_ROLL_BACK
} UpdatesVerb;

typedef struct {
    UpdatesVerb verb;
    bool succeeded;
    UpdateReport report;
    Error error;
} UpdatesOutcome;

/* It must stay where it is while open. */
typedef struct {
    char *folder;                   /* NULL if the updater did not install this copy */
    char channel[NAME_SIZE];        /* that is installed */
    char wanted_channel[NAME_SIZE]; /* for the next check or apply */
    int64_t running_version;        /* of this process */
    int64_t installed_version, rollback_version;
    bool needs_restart; /* the files have changed under this process */

    Task *task;
    UpdatesVerb verb;     /* of the task */
    pthread_mutex_t lock; /* over the progress */
    Progress progress;

    bool has_offer, has_outcome;
    UpdateReport offer;     /* from the last check, if that still holds */
    UpdatesOutcome outcome; /* of the last work; a check's report has moved to `offer` */
} Updates;

/* For before anything is loaded: finishes an update that was interrupted, and if there was one,
 * starts the program again. Trouble goes to stderr, and the game starts as it is. */
void updates_finish_interrupted(char **argv);
/* Replaces this process with the installed game. It returns only if that fails. */
bool updates_restart(char **argv, Error *err);

void updates_open(Updates *updates);
/* Cancels any work, and waits for it. */
void updates_close(Updates *updates);

/* Does nothing while other work is under way. */
void updates_start(Updates *updates, UpdatesVerb verb);
/* Takes in work that has finished. */
void updates_poll(Updates *updates);
Progress updates_progress(Updates *updates);

/* An update that the player has not turned down by rolling back from it. */
bool updates_have_news(const Updates *updates);
