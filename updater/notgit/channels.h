/* Which channels a store has, has retired, and has lost. */
#pragma once

#include "updater/notgit/repo.h"

/* Adds the channels that follow stable. One whose pointer is damaged is left for fsck. */
void channels_list_retired(const Repo *repo, TextList *out);

/* Records the store's channels in its settings, so that the loss of a pointer can be noticed. */
void channels_remember(Repo *repo);

/* Without its pointer, everything that a channel holds would pass for garbage. */
bool channels_check_none_lost(const Repo *repo, Error *err);
