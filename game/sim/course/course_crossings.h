/* Where one part of a lap comes near another, as seen from above. */
#pragma once

#include "game/sim/course/course.h"

/* Two stations from different parts of the lap. */
typedef struct {
    int lower, upper;
    float between_m; /* from barrier to barrier; negative where they overlap */
    float rise_m;
} Meeting;

typedef void MeetingVisitor(void *context, const Meeting *meeting);

/* Visits every pair with less than `within_m` between their barriers. */
void course_visit_meetings(const Course *course, float within_m, MeetingVisitor *visit,
                           void *context);

/* Sets `bridge` and `headroom_m` wherever the road passes over itself. */
void course_find_bridges(Course *course);
