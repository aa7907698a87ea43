/* A command's result, for a terminal. */
#pragma once

#include <jansson.h>

/* Lists become tables. A secret goes alone to stdout, so that a script can capture it. */
void print_result(json_t *result);
