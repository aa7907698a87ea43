/* The handlers behind RELEASE_ROUTES, and what they share. */
#pragma once

#include "webd/releases/shelf.h"

extern const Parameter PART_OFFSET, OBJECT_SIZE;

Handler pointer_get, object_get, download_get; /* downloads.c */
Handler archive_get;                           /* archive.c */
Handler report_get, channels_get;              /* report.c */
Handler missing_post, part_put, pointer_put;   /* push.c */

/* Makes the database's index of a product match its store, which it need not have. The caller holds
 * the shelf's index_lock. */
bool index_update(Db *db, Product *product, Error *err);
