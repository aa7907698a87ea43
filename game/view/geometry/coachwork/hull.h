/* The left half of a car's skin as a grid: cross-sections from the middle of the nose to the middle
 * of the tail, each from the sill up to the crown. */
#pragma once

#include "game/engine/defs/coachwork.h"

enum { MAX_SECTION_POINTS = 10, MAX_SECTIONS = 96, MAX_ARCHES = 4 };

/* What one level of detail spends its triangles on. */
typedef struct {
    float least_detail;
    uint32_t points;             /* which of a section's it has */
    float nearest_m, furthest_m; /* from one section to the next */
    int arch_steps;              /* with none, arches are only painted on */
    int end_sections;            /* across the nose, and across the tail */
    int disc_corners;
    bool seams, hinged;
} Fineness;

typedef struct {
    Vec3 hub;
    float radius;
} Arch;

typedef struct {
    float y;    /* before the nose, the tail and the windscreen are bowed */
    int inward; /* how many sections across the nose or tail it is; 0 along the side */
    Vec3 points[MAX_SECTION_POINTS];
} Section;

typedef struct {
    const Coachwork *coach;
    const Fineness *fineness;
    Arch arches[MAX_ARCHES];
    int arch_count;
    Band bands[MAX_SECTION_POINTS]; /* of the strip above each point */
    int point_count;
    Section sections[MAX_SECTIONS];
    int section_count;
} Hull;

/* `hull` must be zeroed. */
void hull_loft(Hull *hull, const Model *model, const Coachwork *coach, float detail);

/* The x of the flank. */
float hull_flank_at(const Hull *hull, float y, float z);

/* The arch that is cut out at `y`, or NULL. */
const Arch *hull_arch_at(const Hull *hull, float y);

static inline bool range_holds(Range range, float value) {
    return range.min < range.max && value >= range.min && value <= range.max;
}
