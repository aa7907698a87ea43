/* kerbside-sim import-track: a centre line in a CSV file becomes a track's file. */
#pragma once

#include "common/json.h"

/* Writes nothing if it fails. The report has `length_m`, `points`, `worst_miss_m` and `notes`. */
bool track_import(const char *csv_path, const char *track_path, json_t **report, Error *err);
void track_import_print(const json_t *report);
