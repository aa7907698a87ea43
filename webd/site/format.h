/* How values are written for people: the templates' filters. */
#pragma once

#include <stdint.h>

#include "common/json.h"

typedef void Formatter(Buffer *out, const json_t *value);

/* NULL if there is no such filter. */
Formatter *formatter_named(const char *name);

/* 1:02.345 */
void format_lap_time(Buffer *out, int64_t time_ms);
/* Percent-encodes all but unreserved characters and those in `keep`. */
void format_url_part(Buffer *out, const char *text, const char *keep);
