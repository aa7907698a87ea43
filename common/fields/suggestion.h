/* Finds the likeliest meaning of a misspelt word among the candidates that it is shown. */
#pragma once

#include "common/fields/fields.h"

typedef struct {
    const char *word, *nearest;
    int distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);
/* "; did you mean \"x\"?", or nothing if no candidate was near. */
KeyText suggestion_text(const Suggestion *suggestion);
