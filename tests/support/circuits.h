/* Tracks that the tests of courses and of roads share. */
#pragma once

#include "tests/support/scene.h"

static const char *const CIRCUITS[] = {"bay",     "pines", "mesa", "frost",
                                       "harbour", "maple", "eight"};
static const char *const KART_TRACKS[] = {"lagoon", "cinder", "glacier", "garden"};

/* Wide run-off, and a bridge as low as one may be, on a plateau where floats are coarse. */
static const ExtraFile EIGHT[] = {
    {"tracks", "eight",
     "{'name': 'Eight', 'start': 2.5, 'runoff_m': 20, 'points': ["
     "{'at': [0, 0, 900]}, {'at': [100, 70, 900]}, {'at': [250, 120, 900]}, "
     "{'at': [400, 120, 900]}, {'at': [400, -120, 900]}, {'at': [200, -120, 904.6]}, "
     "{'at': [100, -70, 904.6]}, {'at': [0, 0, 904.6]}, {'at': [-100, 70, 904.6]}, "
     "{'at': [-250, 120, 904.6]}, {'at': [-250, -120, 900]}, {'at': [-100, -70, 900]}]}"},
    {0},
};

/* The wedge between two roads stands a little inside the line of their barriers. */
static inline bool is_in_a_nose(const Course *course, Vec3 at) {
    for (const Fork *fork = course->forks; fork < course->forks + course->fork_count; fork++)
        for (int end = AT_FORK; end <= AT_MERGE; end++)
            if (vec3_length(vec3_on_plane(vec3_sub(at, fork->junctions[end].tip), VEC3_UP)) < 4)
                return true;
    return false;
}
