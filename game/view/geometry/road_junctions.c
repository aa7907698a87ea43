/* The nose between two roads that part or meet: a striped wedge, with a pointer above a fork's. */
#include "game/view/geometry/road_span.h"

#define NOSE_HEIGHT_M 1.2f

static void add_wedge(const Junction *junction, Color stripe, Mesh *mesh) {
    enum { BANDS = 4 };
    const Vec3 outline[] = {junction->corners[LEFT], junction->tip, junction->corners[RIGHT]};
    Vec3 top[3];
    for (int edge = 0; edge < 3; edge++) {
        Vec3 from = outline[edge], to = outline[(edge + 1) % 3];
        top[edge] = vec3_step(from, VEC3_UP, NOSE_HEIGHT_M);
        for (int band = 0; band < BANDS; band++) {
            float low_m = NOSE_HEIGHT_M * (float)band / BANDS,
                  high_m = low_m + NOSE_HEIGHT_M / BANDS;
            const Vec3 corners[] = {vec3_step(from, VEC3_UP, low_m), vec3_step(to, VEC3_UP, low_m),
                                    vec3_step(to, VEC3_UP, high_m),
                                    vec3_step(from, VEC3_UP, high_m)};
            road_add_face(mesh, corners, 4, (Finish){band % 2 ? stripe : CHALK, .glow = 0.2f});
        }
    }
    road_add_face(mesh, top, 3, (Finish){stripe});
}

void road_add_noses(const Span *span) {
    const Course *main = span->plan->main;
    if (!span->plan->route)
        return;
    const Fork *fork = &main->forks[span->plan->route - 1];
    for (int end = AT_FORK; end <= AT_MERGE; end++) {
        const Junction *junction = &fork->junctions[end];
        int hint = end == AT_FORK ? fork->first : fork->route_last;
        if (course_follow(span->course, hint, junction->tip) != span->index)
            continue;
        add_wedge(junction, span->track->stripe, span->mesh);
        if (end == AT_FORK)
            road_add_fork_sign(span, junction);
    }
}
