#include "game/view/geometry/road_mesh.h"

#include "game/view/geometry/road_span.h"

/* How far a span may cut a corner, and rise above or sink below the stations that it skips. */
static const struct {
    int longest;
    float aside_m, up_m;
} DETAILS[] = {[ROAD_NEAR] = {2, 0.04f, 0.008f}, [ROAD_FAR] = {8, 0.6f, 0.1f}};

static bool looks_alike(const RoadPlan *plan, int a, int b, RoadDetail detail) {
    const Station *first = course_station(plan->course, a),
                  *second = course_station(plan->course, b);
    if (first->bridge != second->bridge || first->surface != second->surface || first->rolled ||
        first->in_junction || second->in_junction)
        return false;
    for (int side = LEFT; side <= RIGHT; side++) {
        const Roadside *one = &road_plan_at(plan, a)->sides[side];
        const Roadside *other = &road_plan_at(plan, b)->sides[side];
        if (fabsf(one->verge_m - other->verge_m) > 4 ||
            (detail == ROAD_NEAR &&
             (one->barrier != other->barrier || one->barrier == BARRIER_TYRES)))
            return false;
    }
    return detail == ROAD_FAR || (!first->kerb && !second->kerb && first->runoff == second->runoff);
}

static bool can_span(const RoadPlan *plan, int index, int length, RoadDetail detail) {
    const Station *from = course_station(plan->course, index);
    const Station *to = course_station(plan->course, index + length);
    if (from->bridge && length > 1 + (detail == ROAD_FAR))
        return false;
    for (int i = 1; i < length; i++) {
        for (int side = LEFT; side <= RIGHT; side++) {
            Vec3 chord = vec3_lerp(station_barrier(from, side), station_barrier(to, side),
                                   (float)i / (float)length);
            Vec3 miss =
                vec3_sub(station_barrier(course_station(plan->course, index + i), side), chord);
            if (fabsf(vec3_dot(miss, from->left)) > DETAILS[detail].aside_m ||
                fabsf(vec3_dot(miss, from->up)) > DETAILS[detail].up_m)
                return false;
        }
        if (!looks_alike(plan, index, index + i, detail))
            return false;
    }
    return looks_alike(plan, index, index + length, detail);
}

static Span span_at(const RoadPlan *plan, int index, int length, RoadDetail detail, Mesh *mesh) {
    const Course *course = plan->course;
    return (Span){
        plan,          course,
        course->track, mesh,
        detail,        index,
        length,        {&course->stations[index], course_station(course, index + length)}};
}

void road_mesh_build(const RoadPlan *plan, int first, int end, RoadDetail detail, Mesh *mesh) {
    for (int index = first, length; index < end; index += length) {
        length = DETAILS[detail].longest;
        while (length > 1 &&
               (index % length || index + length > end || !can_span(plan, index, length, detail)))
            length /= 2;
        Span span = span_at(plan, index, length, detail, mesh);
        for (span.side = LEFT; span.side <= RIGHT; span.side++) {
            road_add_surface(&span);
            if (span.ends[0]->open[span.side])
                continue;
            road_add_barrier(&span);
            if (span.ends[0]->bridge && span.ends[1]->bridge)
                road_add_bridge(&span);
            else
                road_add_verge(&span);
        }
    }
    for (int index = first; index < end; index++) {
        Span span = span_at(plan, index, 1, detail, mesh);
        if (detail == ROAD_NEAR)
            road_add_paint(&span);
        road_add_noses(&span);
        for (span.side = LEFT; span.side <= RIGHT; span.side++)
            road_add_sign(&span);
    }
}
