/* The living city. Its next state depends on its state and its players' inputs, and on nothing
 * else. Only what is near a player exists. */
#pragma once

#include "game/sim/city/city_input.h"
#include "game/sim/city/events.h"
#include "game/sim/city/scripts/talk.h"
#include "game/sim/race/setup.h"
#include "game/sim/sim.h"
#include "game/sim/town/prop_stream.h"

enum {
    MAX_PLAYERS = 16,
    USUAL_TRAFFIC = 36,
    USUAL_PEDESTRIANS = 60,
    MAX_TRAFFIC = 400,
    MAX_PEDESTRIANS = 400,
    TICKS_PER_DAY = 24 * 60 * TICKS_PER_SECOND, /* an hour to the minute */
};

/* Where two things want the player, the earlier has the arrow. */
typedef enum {
    GOAL_STREET_RACE,
    GOAL_WAYPOINT,
    GOAL_MISSION,
    GOAL_DELIVERY,
    GOAL_SOURCE_COUNT,
} GoalSource;

typedef struct {
    bool set;
    Vec3 at;
    float radius_m;
    char text[EVENT_TEXT_BYTES]; /* such as "Take the crates to the harbour" */
    bool direct;                 /* the arrow points straight at it, and not along the roads */
} Goal;

typedef struct {
    bool present;
    Entity person;
    CityInput input; /* of this tick */
    uint8_t pressed; /* the keys that went down in this tick */
    bool autopilot;  /* their car's own driver takes it to their goal */
    bool hurried;    /* and runs red lights on the way */
    /* As the tick began. */
    Entity car;   /* the one that they sit in, or {0} */
    bool driving; /* and not riding */
    Vec3 position, velocity_mps;
    Goal goals[GOAL_SOURCE_COUNT];
    Talk talk;
    Entity crashed_into;
    int crash_tick;
} Player;

/* Everything is borrowed, and must outlive the city. */
typedef struct {
    const Assets *assets;
    const Town *town;
    int seed;
    int players;              /* the most that it has room for; 0 means 1 */
    int traffic, pedestrians; /* how many are kept about a player; 0 is none */
    float hour;
    bool career; /* player 0 has money, a garage and saves */
    bool story;  /* and missions */
    bool police;
    Jobs *jobs;
    SystemTimes *times;
    bool unseen;
} CityDef;

struct City {
    Sim sim;
    CityDef def;
    const Town *town;
    int32_t day_ticks; /* since midnight */
    Player players[MAX_PLAYERS];
    CityEvents told, heard; /* in this tick, and in the last */

    /* Each part's own. NULL where the def leaves it out. */
    PropStream *props;
    struct Traffic *traffic;

    struct Crowd *crowd;

    struct Career *career;

    struct Scripts *scripts;
    struct Police *police;
    struct Story *story;
};

/* Ends with {0}. */
extern const System CITY_SYSTEMS[];

/* It has no players yet. */
City *city_new(const CityDef *def);
void city_free(City **handle);

/* Between ticks. The player stands at `pose`, and the streets around are filled at once. */
void city_join(City *city, int player, Pose pose);
void city_leave(City *city, int player);

/* One input for each player, up to the last who is present. */
void city_step(City *city, const CityInput *inputs);

Id city_state_hash(const City *city);

static inline float city_hour(const City *city) {
    return (float)city->day_ticks * (24.0f / TICKS_PER_DAY);
}

/* The goal that has the arrow, or NULL. */
const Goal *player_goal(const Player *player);
/* Who is, or drives, that entity; otherwise NO_PLAYER. */
int city_player_of(const City *city, Entity entity);
/* Seen from above; INFINITY with no players. */
float city_distance_to_players_m(const City *city, Vec3 position);
/* Whether no wall or hill stands between the two. */
bool city_line_is_clear(const City *city, Vec3 from, Vec3 to);
/* Whether a player could see something appear or vanish there, whichever way their camera faces. */
bool city_in_sight(const City *city, Vec3 position, float sight_m);
