/* Which ways across a junction cannot be used at once. */
#include "game/sim/town/site.h"

/* A car's width, and some for the corners that it swings out. */
#define TOO_NEAR_M 2.9f

enum { MAX_TURNS = MAX_ARMS * MAX_LANES_EACH_WAY * MAX_EXITS };

static bool lanes_conflict(const Lane *lane, const Lane *other) {
    if (vec3_distance(lane->points[0], other->points[0]) < 0.1f)
        return false;
    if (lane->exits[0] == other->exits[0])
        return true;
    for (int i = 0; i < lane->point_count; i++) {
        for (int j = 0; j < other->point_count;) {
            float spare_m = vec3_distance(lane->points[i], other->points[j]) - TOO_NEAR_M;
            if (spare_m < 0)
                return true;
            j += 1 + (int)(spare_m / other->step_m);
        }
    }
    return false;
}

static void find_among(Town *town, int first, int count) {
    bool conflict[MAX_TURNS][MAX_TURNS] = {0};
    Lane *lanes = &town->lanes[first];
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++)
            conflict[i][j] = conflict[j][i] = lanes_conflict(&lanes[i], &lanes[j]);
    for (int i = 0; i < count; i++) {
        int32_t *others = arena_zeroed(&town->arena, count, sizeof *others);
        lanes[i].conflicts.items = others;
        for (int j = 0; j < count; j++)
            if (conflict[i][j])
                others[lanes[i].conflicts.count++] = first + j;
    }
}

void site_find_conflicts(Site *site) {
    Town *town = site->town;
    /* Each junction's lanes come together. */
    for (int first = 0, end = 0; first < town->lane_count; first = end) {
        while (end < town->lane_count && town->lanes[end].junction == town->lanes[first].junction)
            end++;
        if (town->lanes[first].junction != NO_JUNCTION)
            find_among(town, first, end - first);
    }
}
