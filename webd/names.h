/* Players' names: any script and any visible characters, unique however they are spelled. */
#pragma once

#include "db/accounts.h"

/* Trims and composes `text`, and hashes the form that ignores case, width and invisible joiners.
 * The error is a sentence for the player. */
bool name_parse(const char *text, Name *out, Error *err);

/* The account that any spelling of `text` names. Its id is 0 if there is none. */
Account name_look_up(DbConnection *connection, int64_t product, const char *text);
