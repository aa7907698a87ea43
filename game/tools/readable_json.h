/* JSON laid out as a person would write it. */
#pragma once

#include "common/json.h"

/* Indented JSON for people to edit, with short values and lists of numbers kept on one line. */
void json_append_readable(Buffer *out, const json_t *json);
