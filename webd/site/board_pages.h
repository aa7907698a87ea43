/* What the home page borrows from the pages of boards. Each gives a new array. */
#pragma once

#include "webd/http/request.h"

/* For www/parts/track_cards.html. At most `most` of them. */
json_t *track_cards(Request *request, bool archived, size_t most);
/* For www/parts/scoreboard_table.html. */
json_t *scoreboard_leaders(Request *request, int64_t count);
