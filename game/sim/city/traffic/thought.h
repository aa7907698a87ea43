/* One round of a driver's thinking. The errand lays a trail; the rest is the same for all errands:
 * who is in the way, which side to pass them, how fast to go, and when to back up. */
#pragma once

#include "game/sim/city/traffic/sightings.h"
#include "game/sim/city/traffic/trail.h"

#define STANDING_MPS 0.5f
#define TURNING_RADIUS_M 5.5f
#define NO_LIMIT_MPS 120.0f

/* How a driver chooses to drive. The car may be able to do more. */
typedef struct {
    bool bold;         /* overtakes whatever is slower, and gives way to nobody */
    float limit_share; /* of the speed limit */
    float accelerate_mps2, brake_mps2, corner_mps2;
    float headway_s, response_s;
} Style;

/* A neighbour, as measured along the trail and across it. */
typedef struct {
    const Sighting *seen;
    float gap_m; /* from the driver's bumper to its near end; negative beside or behind */
    float length_m;
    float right_m, left_m; /* its edges, where they will be when the driver gets there */
    float speed_mps;
    bool obstacle; /* it is not going to move, so there is no use in queueing behind it */
} Block;

typedef struct {
    Mind *mind;
    const City *city;
    const Town *town;
    Router *router;
    Seat seat;
    Sighting self;
    Style style;

    /* From the errand. */
    Trail trail;
    bool on_lanes;     /* the trail is the itinerary's */
    bool turns_round;  /* the trail starts with a turn that the car may have no room for */
    float preferred_m; /* to the left of the trail */
    float top_mps;
    float stop_m;    /* along the trail, for the car's middle */
    bool walled;     /* that is for a wall */
    bool rests;      /* it stands because it wants to */
    bool backs;      /* the errand does the backing itself */
    bool waits_turn; /* at a junction */
    Entity ignored;

    float left_m; /* of the trail, where the car is */
    Block blocks[MAX_NEIGHBOURS];
    int block_count;
    const Block *leader; /* the one that holds it back most, or NULL */
} Thought;

/* Long enough to stop in. */
void thought_start_trail(Thought *thought, Pose pose, Leeway leeway);
/* Stands where it is, and ends the errand once it does. */
void thought_finish(Thought *thought);

static inline void thought_stop_by(Thought *thought, float along_m) {
    thought->stop_m = minf(thought->stop_m, along_m);
}

static inline bool thought_is_standing(const Thought *thought) {
    return fabsf(thought->seat.speed_mps) < STANDING_MPS;
}

/* The speed from which a driver can still slow to `end_mps` in that distance. */
static inline float safe_speed_mps(float distance_m, float end_mps, float brake_mps2,
                                   float delay_s) {
    float lost_mps = brake_mps2 * delay_s;
    float squared = lost_mps * lost_mps + end_mps * end_mps + 2 * brake_mps2 * distance_m;
    return maxf(sqrtf(maxf(squared, 0)) - lost_mps, 0);
}

/* Each kind of errand lays its trail. */
void cruise_think(Thought *thought);
void go_think(Thought *thought);
void line_up_think(Thought *thought);
void pull_over_think(Thought *thought);
void chase_think(Thought *thought);
void race_think(Thought *thought);
void ghost_think(Thought *thought);
void script_think(Thought *thought);

/* itinerary.c. From here on the lanes lead to that goal. */
void itinerary_aim(Thought *thought, LanePlace goal);
/* Keeps up with the car and lays the trail. Gives the distance to the goal; INFINITY if far. */
float itinerary_follow(Thought *thought);
/* Takes another way out of the next junction, or turns round, for a way that is blocked. */
void itinerary_detour(Thought *thought, int junction_index);
void itinerary_turn_round(Thought *thought);

/* lane_changes.c. For the route, or else to overtake and to keep right. */
int lane_to_change_to(Thought *thought);

/* junctions.c. Stops for lights and for others' right of way, and sets the intent. */
void junctions_consider(Thought *thought);

/* off_road.c. Lays a trail from the car to a point, round walls and water. */
void off_road_head_for(Thought *thought, Vec3 target, float limit_mps);
/* The same to the trail that is laid, unless the car is on it and faces along it. True if it is. */
bool off_road_join_trail(Thought *thought);
/* How far the car could go in that level direction before a wall, up to `most_m`. */
float off_road_clear_m(const Thought *thought, Vec3 from, Vec3 direction, float most_m);

/* passing.c. */
void passing_find_blocks(Thought *thought);
void passing_choose_offset(Thought *thought);
/* The speed that those in the way allow. It sets `leader`. */
float passing_speed_mps(Thought *thought);
Vec3 passing_aim(const Thought *thought);
bool block_is_on_line(const Thought *thought, const Block *block, float left_m);

/* shunt.c. Backs up when going forwards is no use. True while it does. */
bool shunt_consider(Thought *thought, float allowed_mps);
void shunt_begin(Thought *thought, float least_m);
bool shunt_has_room(const Thought *thought);
