#include "game/tools/import/spline_fit.h"

#include <stdlib.h>

#include "game/sim/course/spline.h"

#define CLOSEST_POINTS_M 7.0f
#define FURTHEST_POINTS_M 110.0f
/* Neighbouring gaps differ little, or the spline would overshoot between them. */
#define GAP_GROWTH 0.4f

enum { ROUNDS = 80, FEWEST_POINTS = 8 };

/* A chord's sag grows with its length squared, so the gaps go by the root of the radius. */
static float gap_wanted_m(const CentreLine *path, int index, float looseness) {
    enum { REACH = 5 };
    Vec3 here = path->items[index].at;
    Vec3 in = vec3_unit(vec3_sub(here, centre_line_point(path, index - REACH)->at));
    Vec3 out = vec3_unit(vec3_sub(centre_line_point(path, index + REACH)->at, here));
    float radius_m = REACH * PATH_STEP_M / maxf(vec3_distance(in, out), 1e-4f);
    return maxf(CLOSEST_POINTS_M, looseness * minf(4 * sqrtf(radius_m), FURTHEST_POINTS_M));
}

static void spread_places(const CentreLine *path, float looseness, Fit *fit) {
    int count = (int)path->count;
    AUTO_FREE float *gaps_m = memory_zeroed(count, sizeof(float));
    for (int i = 0; i < count; i++)
        gaps_m[i] = gap_wanted_m(path, i, looseness);
    for (int i = 1; i < 2 * count; i++)
        gaps_m[i % count] =
            minf(gaps_m[i % count], gaps_m[(i - 1) % count] + GAP_GROWTH * PATH_STEP_M);
    for (int i = 2 * count - 1; i >= 0; i--)
        gaps_m[i % count] =
            minf(gaps_m[i % count], gaps_m[(i + 1) % count] + GAP_GROWTH * PATH_STEP_M);
    float total = 0;
    for (int i = 0; i < count; i++) {
        fit->places[i] = total;
        total += PATH_STEP_M / gaps_m[i];
    }
    fit->count = (int)maxf(FEWEST_POINTS, ceilf(total));
    for (int i = 0; i < count; i++)
        fit->places[i] *= (float)fit->count / total;
}

/* What the path asks of one control point, summed by how much that point counts there. */
typedef struct {
    Vec3 move;
    float width_m, bank_deg, weight;
} Pull;

/* One round of least squares: each point moves by the mean miss of the stretch that it shapes. */
static void pull_points(const CentreLine *path, Fit *fit) {
    AUTO_FREE Pull *pulls = memory_zeroed(fit->count, sizeof(Pull));
    fit->worst_miss_m = 0;
    for (size_t i = 0; i < path->count; i++) {
        const LinePoint *wanted = &path->items[i];
        SplineBlend blend = spline_blend(fit->count, fit->places[i]);
        Vec3 miss = vec3_sub(wanted->at, spline_position(fit->points, &blend));
        for (int near = 0; near < SPLINE_ORDER; near++) {
            Pull *pull = &pulls[blend.indices[near]];
            float weight = blend.weights[near];
            pull->move = vec3_step(pull->move, miss, weight);
            pull->width_m += weight * (wanted->left_m + wanted->right_m);
            pull->bank_deg += weight * wanted->bank_deg;
            pull->weight += weight;
        }
        /* A miss along the road moves nothing that a driver would see. */
        Vec3 along = vec3_unit(vec3_sub(centre_line_point(path, (int)i + 1)->at, wanted->at));
        float miss_m = vec3_length(vec3_on_plane(miss, along));
        if (miss_m > fit->worst_miss_m) {
            fit->worst_miss_m = miss_m;
            fit->worst_line = wanted->line;
        }
    }
    for (int i = 0; i < fit->count; i++) {
        TrackPoint *point = &fit->points[i];
        point->at = vec3_step(point->at, pulls[i].move, 1 / pulls[i].weight);
        point->width_m = pulls[i].width_m / pulls[i].weight;
        point->bank_deg = pulls[i].bank_deg / pulls[i].weight;
    }
}

void fit_spline(const CentreLine *path, float looseness, Fit *fit) {
    fit->places = memory_zeroed(path->count, sizeof(float));
    spread_places(path, looseness, fit);
    fit->points = memory_zeroed(fit->count, sizeof(TrackPoint));
    for (int round = 0; round < ROUNDS; round++)
        pull_points(path, fit);
}

void fit_free(Fit *fit) {
    free(fit->points);
    free(fit->places);
    *fit = (Fit){0};
}

int fit_line_at(const Fit *fit, const CentreLine *path, float point) {
    size_t index = 0;
    while (index + 1 < path->count && fit->places[index] < point)
        index++;
    return path->items[index].line;
}
