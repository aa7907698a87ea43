/* The journal's changes to the game's folder. Each can be repeated after a crash, follows no link,
 * and destroys nothing that the release did not put there. */
#pragma once

#include "updater/client/journal.h"

typedef struct {
    int root, meta; /* borrowed */
    int staging, kept;
    char *backup_path; /* under .update/; made when it is first needed */
} Placing;

#define PLACING_CLOSED ((Placing){.staging = -1, .kept = -1})

bool placing_open(Placing *placing, const Install *install, const char *backup_name, Error *err);
void placing_close(Placing *placing);

bool placing_do(const Placing *placing, const JournalEntry *entry, Error *err);

/* Adds all that this journal has backed up, in this run or an earlier one. */
bool placing_list_backups(const Placing *placing, TextList *paths, Error *err);
