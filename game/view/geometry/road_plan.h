/* What stands beside, on and under each station of a course, worked out before any triangle. */
#pragma once

#include "game/sim/course/route.h"

/* Behind a barrier the ground stays level for a shelf, then a bank falls to meet the land. */
#define SHELF_WIDTH_M 5.0f
#define BANK_WIDTH_M 9.0f
#define BANK_DROP_M 3.5f
#define PIER_WIDTH_M 1.8f

typedef enum { ROAD_NEAR, ROAD_FAR } RoadDetail;

typedef enum {
    SIGN_NONE,
    SIGN_50_M,
    SIGN_100_M,
    SIGN_150_M,
    SIGN_CHEVRON,
    SIGN_JUMP_AHEAD,
    SIGN_TAKE_OFF,
} RoadSign;

typedef struct {
    float verge_m; /* for the shelf and bank; less than both where another road is near */
    BarrierLook barrier;
    RoadSign sign;
} Roadside;

typedef struct {
    Roadside sides[2];
    float wear;   /* of the racing line, from 0 to 1 */
    float deck_m; /* from a bridge's road down to its underside */
    bool pier;
} StationPlan;

typedef struct {
    const Course *main, *course; /* the second is the route's */
    int route;
    int first, end; /* of the stations that no earlier route has */
    StationPlan *stations;
} RoadPlan;

RoadPlan road_plan(const Course *main, int route);
void road_plan_free(RoadPlan *plan);

static inline StationPlan *road_plan_at(const RoadPlan *plan, int index) {
    return &plan->stations[course_wrap(plan->course, index)];
}

/* Loose ground shows ruts, and takes no paint. */
static inline bool material_is_paved(const Material *material) {
    return material->looseness < 0.2f && !material->water;
}
