/* Rate limits: each key has a burst of uses, which come back one at a time. */
#pragma once

#include "webd/http/route.h"

typedef struct Limits Limits;

Limits *limits_new(void);
void limits_free(Limits **limits);

/* Takes one use and gives 0, or gives the seconds until there is one to take. */
double limits_take(Limits *limits, Limit limit, const void *key, size_t key_size, double now_s);
