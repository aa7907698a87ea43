#include "game/view/geometry/scenery_plots.h"

#include <stdlib.h>

#include "game/view/geometry/model_mesh.h"

#define BUCKET_M 20.0f
#define BASE_HEIGHT_M 0.3f

void plots_open(Plots *plots) {
    *plots =
        (Plots){.buckets = memory_zeroed((size_t)PLOT_BUCKETS * PLOT_BUCKETS, sizeof(int32_t))};
}

void plots_close(Plots *plots) {
    free(plots->girths.items);
    free(plots->claims.items);
    free(plots->buckets);
    *plots = (Plots){0};
}

static void take_in(Bounds *bounds, Vec3 point) {
    *bounds = (Bounds){vec3_min(bounds->low, point), vec3_max(bounds->high, point)};
}

Girth plots_measure(Plots *plots, const Model *model) {
    static const Bounds EMPTY = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    for (size_t i = 0; i < plots->girths.count; i++)
        if (plots->girths.items[i].model == model)
            return plots->girths.items[i];
    /* The second level has the outline of the first, at a fraction of the work. */
    AUTO(mesh_free) Mesh mesh = {0};
    model_mesh_build(model, model->lods.count > 1, &mesh);
    Girth girth = {model, mesh_bounds(&mesh), {EMPTY, EMPTY}, EMPTY, INFINITY};
    for (size_t i = 0; i < mesh.vertices.count; i++) {
        Vec3 point = mesh.vertices.items[i].position;
        take_in(&girth.storeys[point.z < OVERHEAD_M ? STOREY_LOW : STOREY_HIGH], point);
        if (point.z < OVERHEAD_M)
            girth.opening_m = minf(girth.opening_m, fabsf(point.x));
        if (point.z < BASE_HEIGHT_M)
            take_in(&girth.base, point);
    }
    if (bounds_empty(girth.base))
        girth.base = (Bounds){0};
    return *GROWING_PUSH(plots->girths) = girth;
}

Plot plot_of(Bounds bounds, Pose pose, Vec3 scale) {
    Vec3 size = vec3_mul(vec3_sub(bounds.high, bounds.low), scale);
    return (Plot){pose_to_world(pose, vec3_mul(vec3_lerp(bounds.low, bounds.high, 0.5f), scale)),
                  vec3_unit(vec3_on_plane(quat_rotate(pose.rotation, VEC3_LEFT), VEC3_UP)),
                  {size.x / 2, size.y / 2}};
}

static Vec3 lengthways(const Plot *plot) {
    return (Vec3){-plot->across.y, plot->across.x, 0};
}

Vec3 plot_point(const Plot *plot, float x, float y) {
    return vec3_step(vec3_step(plot->middle, plot->across, x * plot->half.x), lengthways(plot),
                     y * plot->half.y);
}

float plot_reach(const Plot *plot, Vec3 axis) {
    return plot->half.x * fabsf(vec3_dot(plot->across, axis)) +
           plot->half.y * fabsf(vec3_dot(lengthways(plot), axis));
}

static bool overlap(const Plot *a, const Plot *b) {
    const Vec3 axes[] = {a->across, lengthways(a), b->across, lengthways(b)};
    for (size_t i = 0; i < COUNT_OF(axes); i++)
        if (fabsf(vec3_dot(vec3_sub(a->middle, b->middle), axes[i])) >=
            plot_reach(a, axes[i]) + plot_reach(b, axes[i]))
            return false;
    return true;
}

/* The buckets that a plot touches. */
typedef struct {
    int west, south, columns, count;
} Span;

static Span span_of(const Plot *plot) {
    /* Past this, a span would only meet its own buckets again. */
    const float MOST_M = BUCKET_M * PLOT_BUCKETS / 2;
    float east_m = minf(plot_reach(plot, (Vec3){1, 0, 0}), MOST_M);
    float north_m = minf(plot_reach(plot, (Vec3){0, 1, 0}), MOST_M);
    Span span = {(int)floorf((plot->middle.x - east_m) / BUCKET_M),
                 (int)floorf((plot->middle.y - north_m) / BUCKET_M)};
    span.columns = (int)floorf((plot->middle.x + east_m) / BUCKET_M) - span.west + 1;
    span.count =
        span.columns * ((int)floorf((plot->middle.y + north_m) / BUCKET_M) - span.south + 1);
    return span;
}

static int32_t *bucket_of(const Plots *plots, Span span, int index) {
    unsigned column = (unsigned)(span.west + index % span.columns) % PLOT_BUCKETS;
    unsigned row = (unsigned)(span.south + index / span.columns) % PLOT_BUCKETS;
    return &plots->buckets[row * PLOT_BUCKETS + column];
}

bool plots_are_free(const Plots *plots, const Plot *plot, Storey storey) {
    Span span = span_of(plot);
    for (int i = 0; i < span.count; i++) {
        for (int32_t link = *bucket_of(plots, span, i); link;) {
            const Claim *claim = &plots->claims.items[link - 1];
            if (claim->storey == storey && overlap(&claim->plot, plot))
                return false;
            link = claim->next;
        }
    }
    return true;
}

void plots_claim(Plots *plots, const Plot *plot, Storey storey) {
    /* Only something absurdly large comes near this, and it leaves no room anyway. */
    enum { MOST_CLAIMS = 200000 };
    Span span = span_of(plot);
    for (int i = 0; i < span.count && plots->claims.count < MOST_CLAIMS; i++) {
        int32_t *bucket = bucket_of(plots, span, i);
        *GROWING_PUSH(plots->claims) = (Claim){*plot, storey, *bucket};
        *bucket = (int32_t)plots->claims.count;
    }
}
