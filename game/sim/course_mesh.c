#include "game/sim/course_mesh.h"

#include "common/memory.h"

/* Far higher than the barrier is drawn, so that a car in the air stays on the circuit. */
#define WALL_HEIGHT_M 6.0f
#define WALL_FOOT_M 0.5f

/* The points across a station, from left to right. The walls reach below the run-off's edge. */
enum {
    LEFT_WALL_TOP,
    LEFT_WALL_FOOT,
    LEFT_BARRIER,
    LEFT_KERB,
    LEFT_EDGE,
    MIDDLE,
    RIGHT_EDGE,
    RIGHT_KERB,
    RIGHT_BARRIER,
    RIGHT_WALL_FOOT,
    RIGHT_WALL_TOP,
    POINTS_ACROSS,
    STRIPS = POINTS_ACROSS - 3,
};

static void place_points(const Station *station, Vec3 *points) {
    float edge_m = station->half_width_m, kerb_m = edge_m + KERB_WIDTH_M;
    points[LEFT_BARRIER] = station_point(station, station->barrier_m[LEFT]);
    points[LEFT_KERB] = station_point(station, kerb_m);
    points[LEFT_EDGE] = station_point(station, edge_m);
    points[MIDDLE] = station->center;
    points[RIGHT_EDGE] = station_point(station, -edge_m);
    points[RIGHT_KERB] = station_point(station, -kerb_m);
    points[RIGHT_BARRIER] = station_point(station, -station->barrier_m[RIGHT]);
    points[LEFT_WALL_TOP] = vec3_step(points[LEFT_BARRIER], VEC3_UP, WALL_HEIGHT_M);
    points[LEFT_WALL_FOOT] = vec3_step(points[LEFT_BARRIER], VEC3_UP, -WALL_FOOT_M);
    points[RIGHT_WALL_TOP] = vec3_step(points[RIGHT_BARRIER], VEC3_UP, WALL_HEIGHT_M);
    points[RIGHT_WALL_FOOT] = vec3_step(points[RIGHT_BARRIER], VEC3_UP, -WALL_FOOT_M);
}

/* Of the strip that runs from `point` to the next on its right; NULL if there is none. */
static const Material *strip_material(const Track *track, const Station *station, int point) {
    switch (point) {
    case LEFT_WALL_TOP:
    case RIGHT_WALL_FOOT:
        return track->barrier.target;
    case LEFT_BARRIER:
    case RIGHT_KERB:
        return station->runoff;
    case LEFT_KERB:
    case RIGHT_EDGE:
        return station->kerb ? track->kerb.target : station->surface;
    case LEFT_EDGE:
    case MIDDLE:
        return station->surface;
    default:
        return NULL;
    }
}

void course_mesh_build(Course *course) {
    int vertex_count = course->count * POINTS_ACROSS, triangle_count = course->count * STRIPS * 2;
    course->vertices = memory_zeroed(vertex_count, sizeof(Vec3));
    course->corners = memory_zeroed(triangle_count, 3 * sizeof(int32_t));
    course->materials = memory_zeroed(triangle_count, sizeof(PhysicsMaterial));
    int32_t *corner = course->corners;
    PhysicsMaterial *material = course->materials;
    for (int i = 0; i < course->count; i++) {
        place_points(&course->stations[i], &course->vertices[i * POINTS_ACROSS]);
        for (int point = 0; point < POINTS_ACROSS; point++) {
            const Material *strip = strip_material(course->track, &course->stations[i], point);
            if (!strip)
                continue;
            int near = i * POINTS_ACROSS + point;
            int far = course_wrap(course, i + 1) * POINTS_ACROSS + point;
            const int32_t quad[] = {near, near + 1, far + 1, near, far + 1, far};
            for (size_t c = 0; c < COUNT_OF(quad); c++)
                *corner++ = quad[c];
            *material++ = strip;
            *material++ = strip;
        }
    }
    course->ground = ground_new(&(GroundDef){course->vertices, vertex_count, course->corners,
                                             course->materials, triangle_count});
}
