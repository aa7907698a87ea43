/* Race times as text. */
#pragma once

#include <stdio.h>

typedef struct {
    char text[24];
} LapTimeText;

/* Such as "1:02.345". No time at all, 0 or less, is "-:--.---". */
static inline LapTimeText lap_time_text(int time_ms) {
    LapTimeText result = {"-:--.---"};
    if (time_ms > 0)
        snprintf(result.text, sizeof result.text, "%d:%02d.%03d", time_ms / 60000,
                 time_ms / 1000 % 60, time_ms % 1000);
    return result;
}
