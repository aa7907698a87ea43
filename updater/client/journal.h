/* The journal: every change to the game's folder, written down before the first is made. Once it
 * exists the update has happened, and any later start can finish it with no network. */
#pragma once

#include "updater/client/plan.h"

typedef struct {
    Action action;
    const char *path;
    const char *argument; /* ACTION_PUT: a name in staging; ACTION_MODE: "755" or "644" */
    /* What the release had put at the path, as it was found. Anything else there is the player's.
     */
    const char *old_hash; /* of a file; "-" for a link or nothing */
    int64_t old_size;     /* negative for nothing */
    int64_t old_modified_ns;
} JournalEntry;

typedef struct {
    Buffer text; /* that the entries point into */
    const char *backup_name;
    JournalEntry *entries;
    size_t count, capacity;
} Journal;

/* Writes the journal for a plan whose files are staged, with the state that is to follow it.
 * Refuses first if some folder is one that it could not change. */
bool journal_write(const Install *install, const Plan *plan, const InstallState *next, Error *err);

bool journal_exists(const Install *install);

/* Carries out what is left of the journal, and adds where it put the player's files. */
bool journal_finish(const Install *install, TextList *backups, Error *err);

/* Parses `journal->text`. */
bool journal_parse(Journal *journal, Error *err);
void journal_free(Journal *journal);
