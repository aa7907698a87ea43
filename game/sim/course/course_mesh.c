#include "game/sim/course/course_mesh.h"

#include "common/memory.h"

/* Far higher than the barrier is drawn, so that a car in the air stays on the circuit. */
#define WALL_HEIGHT_M 8.5f
/* Low, so that a kart that loses its grip on a wall ride falls clear. */
#define ROLLED_WALL_HEIGHT_M 2.5f
#define WALL_FOOT_M 0.5f
/* Bullet's contacts lose precision on triangles much over 10 m. */
#define WIDEST_STRIP_M 9.0f
#define NARROWEST_STRIP_M 2.0f
#define NARROWEST_ROLLED_STRIP_M 0.8f
/* Where the road twists, each quad creases along its diagonal, and a wheel feels the crease. */
#define DEEPEST_CREASE_M 0.012f

typedef struct {
    GROWING(Vec3) vertices;
    GROWING(int32_t) corners;
    GROWING(PhysicsMaterial) materials;
} Builder;

/* A line from one station to the next, as an offset at each. */
typedef struct {
    float at_m[2];
} Edge;

static void add_edge(Builder *builder, Vec3 near, Vec3 far) {
    *GROWING_PUSH(builder->vertices) = near;
    *GROWING_PUSH(builder->vertices) = far;
}

/* Joins the last two edges, the earlier one being on the left. */
static void add_quad(Builder *builder, const Material *material) {
    static const int32_t CORNERS[] = {0, 2, 3, 0, 3, 1};
    for (size_t i = 0; i < COUNT_OF(CORNERS); i++)
        *GROWING_PUSH(builder->corners) = (int32_t)builder->vertices.count - 4 + CORNERS[i];
    *GROWING_PUSH(builder->materials) = material;
    *GROWING_PUSH(builder->materials) = material;
}

/* Carries the ground on from the last edge, which is `left`, to `right`. */
static void add_band(Builder *builder, const Station *const *ends, Edge left, Edge right,
                     float strip_m, const Material *material) {
    float width_m = maxf(left.at_m[0] - right.at_m[0], left.at_m[1] - right.at_m[1]);
    int strips = (int)ceilf(width_m / strip_m);
    for (int remaining = strips - 1; remaining >= 0; remaining--) {
        float share = (float)remaining / (float)strips;
        add_edge(builder, station_point(ends[0], lerpf(right.at_m[0], left.at_m[0], share)),
                 station_point(ends[1], lerpf(right.at_m[1], left.at_m[1], share)));
        add_quad(builder, material);
    }
}

static Edge road_edge(const Station *const *ends, float sign, float outwards_m) {
    return (Edge){
        {sign * (ends[0]->half_width_m + outwards_m), sign * (ends[1]->half_width_m + outwards_m)}};
}

static void add_ground(Builder *builder, const Track *track, const Station *const *ends) {
    const Station *station = ends[0];
    const Material *kerb = station->kerb ? track->kerb.target : station->surface;
    const Material *bands[] = {station->runoff, kerb, station->surface, kerb,
                               station->runoff, NULL};
    Edge edges[] = {
        {{ends[0]->barrier_m[LEFT], ends[1]->barrier_m[LEFT]}},
        road_edge(ends, 1, KERB_WIDTH_M),
        road_edge(ends, 1, 0),
        road_edge(ends, -1, 0),
        road_edge(ends, -1, KERB_WIDTH_M),
        {{-ends[0]->barrier_m[RIGHT], -ends[1]->barrier_m[RIGHT]}},
    };
    for (size_t i = 0; i < COUNT_OF(edges); i++)
        for (int end = 0; end < 2; end++)
            edges[i].at_m[end] = station_clip(station, ends[end], edges[i].at_m[end]);
    float twist = maxf(fabsf(vec3_dot(ends[1]->left, station->up)), 1e-6f);
    float road_strip_m =
        clampf(DEEPEST_CREASE_M / twist,
               station->rolled ? NARROWEST_ROLLED_STRIP_M : NARROWEST_STRIP_M, WIDEST_STRIP_M);
    add_edge(builder, station_point(ends[0], edges[0].at_m[0]),
             station_point(ends[1], edges[0].at_m[1]));
    for (int first = 0, band = 0; bands[band]; band++) {
        if (bands[band] == bands[band + 1])
            continue;
        add_band(builder, ends, edges[first], edges[band + 1],
                 bands[band] == station->surface ? road_strip_m : WIDEST_STRIP_M, bands[band]);
        first = band + 1;
    }
}

/* Walls lean with the banking. An upright one would turn a car's speed up the bank into a leap. */
static Vec3 up_the_wall(const Station *station, int side, float height_m) {
    Vec3 up = vec3_unit(vec3_cross(vec3_on_plane(station->forward, VEC3_UP), station->left));
    return vec3_step(station_barrier(station, side), up, height_m);
}

static void add_wall(Builder *builder, const Track *track, const Station *const *ends, int side) {
    if (ends[0]->open[side])
        return;
    /* It must not come up through a road overhead. */
    float headroom_m = minf(ends[0]->headroom_m, ends[1]->headroom_m);
    float top_m =
        minf(ends[0]->rolled ? ROLLED_WALL_HEIGHT_M : WALL_HEIGHT_M, headroom_m - DECK_THICKNESS_M);
    const float heights_m[] = {side == LEFT ? top_m : -WALL_FOOT_M,
                               side == LEFT ? -WALL_FOOT_M : top_m};
    for (int i = 0; i < 2; i++)
        add_edge(builder, up_the_wall(ends[0], side, heights_m[i]),
                 up_the_wall(ends[1], side, heights_m[i]));
    add_quad(builder, track->barrier.target);
}

static void add_road(Builder *builder, const Course *course, int first, int end) {
    for (int i = first; i < end; i++) {
        const Station *ends[] = {&course->stations[i], course_station(course, i + 1)};
        add_wall(builder, course->track, ends, LEFT);
        add_ground(builder, course->track, ends);
        add_wall(builder, course->track, ends, RIGHT);
    }
}

static void add_nose(Builder *builder, const Track *track, const Junction *junction) {
    const Vec3 outline[] = {junction->corners[LEFT], junction->tip, junction->corners[RIGHT]};
    for (int i = 0; i < 3; i++) {
        add_edge(builder, vec3_step(outline[i], VEC3_UP, -WALL_FOOT_M),
                 vec3_step(outline[i], VEC3_UP, WALL_HEIGHT_M));
        if (i > 0)
            add_quad(builder, track->barrier.target);
    }
}

void course_mesh_build(Course *course) {
    Builder builder = {0};
    add_road(&builder, course, 0, course->count);
    for (const Fork *fork = course->forks; fork < course->forks + course->fork_count; fork++) {
        add_road(&builder, fork->route, fork->first, fork->route_last);
        add_nose(&builder, course->track, &fork->junctions[AT_FORK]);
        add_nose(&builder, course->track, &fork->junctions[AT_MERGE]);
    }
    course->vertices = builder.vertices.items;
    course->corners = builder.corners.items;
    course->materials = builder.materials.items;
    course->triangle_count = (int)builder.materials.count;
    course->ground =
        ground_new(&(GroundDef){course->vertices, (int)builder.vertices.count, course->corners,
                                course->materials, course->triangle_count});
}
