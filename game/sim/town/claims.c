#include "game/sim/town/claims.h"

#include <stdlib.h>

#define CELL_M 24.0f

void claims_open(Claims *claims, Vec2 least, Vec2 most) {
    *claims = (Claims){least, (int)((most.x - least.x) / CELL_M) + 1,
                       (int)((most.y - least.y) / CELL_M) + 1};
    claims->first_links = memory_zeroed((size_t)claims->columns * claims->rows, sizeof(int));
}

void claims_close(Claims *claims) {
    free(claims->first_links);
    free(claims->claims.items);
    free(claims->links.items);
}

static float reach_along_m(const Plot *plot, Vec3 axis) {
    return plot->half_length_m * fabsf(vec3_dot(plot->frame.forward, axis)) +
           plot->half_width_m * fabsf(vec3_dot(plot->frame.left, axis));
}

static int cell_at(float from_origin_m, int count) {
    return (int)clampf(from_origin_m / CELL_M, 0, (float)count - 1);
}

static ChunkArea cells_of(const Claims *claims, const Plot *plot) {
    float x = plot->frame.at.x - claims->origin.x, y = plot->frame.at.y - claims->origin.y;
    float east_m = reach_along_m(plot, (Vec3){1, 0, 0});
    float north_m = reach_along_m(plot, (Vec3){0, 1, 0});
    return (ChunkArea){cell_at(x - east_m, claims->columns), cell_at(x + east_m, claims->columns),
                       cell_at(y - north_m, claims->rows), cell_at(y + north_m, claims->rows)};
}

void claims_add(Claims *claims, Claim claim) {
    ChunkArea cells = cells_of(claims, &claim.plot);
    for (int row = cells.first_row; row <= cells.last_row; row++) {
        for (int column = cells.first_column; column <= cells.last_column; column++) {
            int *first = &claims->first_links[row * claims->columns + column];
            *GROWING_PUSH(claims->links) = (ClaimLink){(int)claims->claims.count, *first};
            *first = (int)claims->links.count;
        }
    }
    *GROWING_PUSH(claims->claims) = claim;
}

/* Whether one of the first's own two axes has a gap between them. */
static bool parts_from(const Plot *plot, const Plot *other) {
    Vec3 apart = vec3_sub(other->frame.at, plot->frame.at);
    Vec3 forward = plot->frame.forward, left = plot->frame.left;
    return fabsf(vec3_dot(apart, forward)) >= plot->half_length_m + reach_along_m(other, forward) ||
           fabsf(vec3_dot(apart, left)) >= plot->half_width_m + reach_along_m(other, left);
}

const Claim *claims_find(const Claims *claims, Plot plot, uint32_t kinds, ClaimFilter *filter,
                         const void *context) {
    ChunkArea cells = cells_of(claims, &plot);
    for (int row = cells.first_row; row <= cells.last_row; row++) {
        for (int column = cells.first_column; column <= cells.last_column; column++) {
            int link = claims->first_links[row * claims->columns + column];
            for (; link; link = claims->links.items[link - 1].next) {
                const Claim *claim = &claims->claims.items[claims->links.items[link - 1].claim];
                if (claim->kind & kinds && (!filter || filter(claim, context)) &&
                    !parts_from(&plot, &claim->plot) && !parts_from(&claim->plot, &plot))
                    return claim;
            }
        }
    }
    return NULL;
}

Plot plot_between(Vec3 from, Vec3 to, float half_width_m) {
    return (Plot){frame_facing(vec3_lerp(from, to, 0.5f), vec3_sub(to, from)),
                  level_distance_m(from, to) / 2, half_width_m};
}

Vec3 plot_corner(Plot plot, int corner) {
    float ahead = corner < 2 ? 1.0f : -1.0f, left = corner == 1 || corner == 2 ? 1.0f : -1.0f;
    return frame_moved(plot.frame, ahead * plot.half_length_m, left * plot.half_width_m).at;
}

float plot_distance_m(Plot plot, Vec3 point) {
    Vec3 away = vec3_sub(point, plot.frame.at);
    float ahead_m = maxf(0, fabsf(vec3_dot(away, plot.frame.forward)) - plot.half_length_m);
    float aside_m = maxf(0, fabsf(vec3_dot(away, plot.frame.left)) - plot.half_width_m);
    return sqrtf(ahead_m * ahead_m + aside_m * aside_m);
}
