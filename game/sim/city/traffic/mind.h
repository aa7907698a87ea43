/* What one driver intends. A driver looks about and decides a few times a second, and works the
 * controls in every tick. Either changes nothing but the mind itself. */
#pragma once

#include "game/sim/ai/steering.h"
#include "game/sim/city/traffic/errand.h"
#include "game/sim/town/routes.h"

enum { THINK_TICKS = 8, LANES_AHEAD = 16, LONGEST_QUEUE = 30, NO_STEP = -1 };

#define THINK_S (THINK_TICKS * TICK_S)

/* The lanes that lie ahead. Each is an exit of the one before. */
typedef struct {
    int lanes[LANES_AHEAD], count; /* none until the car has found the road */
    float along_m;                 /* on the first */
    int routed;                    /* how many of them lead to the goal; the rest are a guess */
    bool arrives;                  /* the last of those holds the goal */
    int change_to;                 /* the lane beside the last of those, or NO_LANE */
    LanePlace goal;
    bool has_goal, way_judged;
    int changed_tick, turns_from_tick;
} Itinerary;

/* What other drivers can tell of one's plans. */
typedef struct {
    int crossing; /* the junction's lane that it is in, or NO_LANE */
    int wanted;   /* the one that it would take next, if nobody were in the way, or NO_LANE */
    bool claimed; /* it is going to, and those whose lanes conflict must wait */
    float arrives_s, leaves_s; /* until it enters `wanted`, and until it is through */
    float clears_s;            /* until it is out of `crossing` */
    float waited_s;
    int queue_place; /* 0 if it moves or waits for its turn; behind such a car, one more */
} Intent;

/* Backing up, to get round something or to turn. */
typedef struct {
    float left_s; /* 0 while it drives forwards */
    float least_m;
    Vec3 from;
    float pushing_s;        /* for which it has tried to go on, and not moved */
    float pause_s;          /* for which it has been held up since it last backed */
    float dodge_m, dodge_s; /* it aims that far to the left for that long */
} Shunt;

/* How long a car has been on one spot, give or take two lengths: shuffling about gets it nowhere.
 */
typedef struct {
    Vec3 spot;
    float seconds;
} Standstill;

void standstill_note(Standstill *standstill, Vec3 position, bool excused);

typedef enum { LEG_ROAD, LEG_OFF_ROAD, LEG_LINING_UP, LEG_BACKING, LEG_CLOSING_IN } Leg;

/* What the hands and feet do until the next thought. */
typedef struct {
    CarLimits limits;
    Vec3 aim;
    float gain_mps2, back_steering;
    bool stands, backs, boosts, hoots;
    bool on_lanes; /* so others can count on its intent */
    bool rests;    /* it stands because it wants to */
} Decision;

typedef struct {
    Errand errand;
    ErrandOutcome outcome;
    int began_tick;
    Random whim;
    float temper; /* 0 timid to 1 brisk */

    Itinerary itinerary;
    Intent intent;
    Leg leg;
    int step; /* the station, pose or step that it has come to, or its tries at lining up */
    float waited_s;
    float offset_m;  /* to the left of its line, where it is making for */
    float wall_side; /* by which it goes round what is in its way off the road: 1, -1 or 0 */
    Shunt shunt;
    Vec3 step_from;       /* where a script's step began */
    float held_s;         /* at a stand behind an obstacle */
    float jammed_s;       /* at a junction whose far side is full */
    float kept_waiting_s; /* behind a player who could cross the junction */
    float strays_s;       /* for which it may still use the pavement */
    Standstill standstill;
    Decision decision;
} Mind;

/* What a driver can see of the city, and of their own car. */
typedef struct {
    const City *city;
    Router *router;
    Entity car;
} Surroundings;

void mind_begin(Mind *mind, const City *city, const Errand *errand, uint64_t seed);
void mind_end(Mind *mind, ErrandState state, const char *reason);
/* After the car has been put somewhere else. */
void mind_lose_bearings(Mind *mind);

static inline bool mind_is_busy(const Mind *mind) {
    return mind->errand.kind != ERRAND_NONE && mind->outcome.state == ERRAND_RUNNING;
}

/* Every THINK_TICKS. */
void mind_think(Mind *mind, const Surroundings *around);
Controls mind_controls(const Mind *mind, const Vehicle *vehicle, const Body *body, Pose pose);

/* Stops the car and holds it, where the brake alone would go on to reverse. */
Controls controls_to_stand(const Vehicle *vehicle, float speed_mps);
