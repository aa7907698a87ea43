/* What the home page shares with the pages of releases. */
#pragma once

#include "webd/http/request.h"

extern const Parameter PAGE_CHANNEL;

/* Sets `channels`, `release` (null before the first one) and `channel_query`, which is for links.
 * Refuses a channel that is not there, and returns false. */
bool page_add_release(Request *request, json_t *model);
