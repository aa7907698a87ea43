/* The room that is taken while a town is built, so that nothing is put where something stands. */
#pragma once

#include "game/sim/town/curves.h"

/* A rectangle around a frame. */
typedef struct {
    Frame frame;
    float half_length_m, half_width_m;
} Plot;

typedef enum {
    CLAIM_ROAD = 1 << 0, /* between two junctions, with its pavements */
    CLAIM_JUNCTION = 1 << 1,
    CLAIM_YARD = 1 << 2,
    CLAIM_BUILDING = 1 << 3,
    CLAIM_PROP = 1 << 4,
    CLAIM_ACCESS = 1 << 5, /* the way in to a place, or up to a ramp */
    CLAIM_STREETS = CLAIM_ROAD | CLAIM_JUNCTION,
    CLAIM_ANY = (1 << 6) - 1,
} ClaimKind;

typedef struct {
    Plot plot;
    ClaimKind kind;
    int owner;     /* the road or the junction */
    float along_m; /* that road */
} Claim;

typedef struct {
    int claim, next; /* `next` counts from 1 */
} ClaimLink;

typedef struct {
    Vec2 origin;
    int columns, rows;
    int *first_links; /* of each cell, from 1 */
    GROWING(Claim) claims;
    GROWING(ClaimLink) links;
} Claims;

void claims_open(Claims *claims, Vec2 least, Vec2 most);
void claims_close(Claims *claims);
void claims_add(Claims *claims, Claim claim);

typedef bool ClaimFilter(const Claim *claim, const void *context);
/* A claim of those kinds that overlaps the plot and passes the filter, if there is one, or NULL. */
const Claim *claims_find(const Claims *claims, Plot plot, uint32_t kinds, ClaimFilter *filter,
                         const void *context);

static inline bool claims_meet(const Claims *claims, Plot plot, uint32_t kinds) {
    return claims_find(claims, plot, kinds, NULL, NULL) != NULL;
}

static inline Plot plot_grown(Plot plot, float by_m) {
    return (Plot){plot.frame, plot.half_length_m + by_m, plot.half_width_m + by_m};
}

Plot plot_between(Vec3 from, Vec3 to, float half_width_m);
/* From 0 to 3, anticlockwise from the front right. */
Vec3 plot_corner(Plot plot, int corner);
/* Seen from above; 0 inside it. */
float plot_distance_m(Plot plot, Vec3 point);
