/* A limit on how often something may happen, with room for a burst. {0} is full. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct {
    double per_s, burst;
} Rate;

typedef struct {
    double used, at_s;
} Allowance;

static inline bool allowance_spend(Allowance *allowance, Rate rate, double cost, double now_s) {
    allowance->used = fmax(allowance->used - (now_s - allowance->at_s) * rate.per_s, 0);
    allowance->at_s = now_s;
    if (allowance->used + cost > rate.burst)
        return false;
    allowance->used += cost;
    return true;
}
