/* What the files in this folder share, and the shared city mirrors. Other parts use people.h and
 * orders.h. */
#pragma once

#include "common/memory.h"
#include "game/engine/level.h"
#include "game/sim/city/people/animation.h"
#include "game/sim/city/people/car_boxes.h"
#include "game/sim/city/people/orders.h"
#include "game/sim/city/people/walker.h"
#include "game/sim/city/people/wardrobe.h"
#include "game/sim/town/routes.h"

#define TICKS(seconds) ((int)((seconds)*TICKS_PER_SECOND))
/* Nobody is drawn further off than this. */
#define PEOPLE_SIGHT_M 85.0f

/* Everyone makes up their mind this seldom, each in a tick of their own. */
enum { THINK_TICKS = 6, MAX_OPEN_DOORS = 32 };

typedef enum { ROLE_CAST, ROLE_PLAYER, ROLE_PEDESTRIAN } Role;

typedef enum {
    STANCE_FREE,
    STANCE_LED,
    STANCE_TUMBLING,
    STANCE_GETTING_UP,
    /* From here on they move with a car. */
    STANCE_OPENING,
    STANCE_PULLING,
    STANCE_SITTING_DOWN,
    STANCE_SEATED,
    STANCE_GETTING_OUT,
    STANCE_PULLED,
} Stance;

/* An order as it is being carried out. */
typedef struct {
    Order order;
    OrderOutcome outcome;
    bool by_choice;  /* of a player, who can change their mind */
    bool stick_idle; /* at some time since they chose */
    int ticks;
    int last_step_tick; /* at which the last part of it began; 0 before that */
    Entity handed;      /* whom they have let go of, and are watching in */
    Vec3 waypoint;
    bool has_waypoint;
    bool jammed; /* they have been held up, and pick their way with more care */
    Vec3 last_progress;
    int stalled_ticks;
} Doing;

typedef struct {
    int way; /* a footway, or -1 */
    int end; /* of it, that they make for */
    float pace_mps;
    float keep_right; /* as a share of its half width */
    int pause_ticks;
    int waited_ticks;          /* at the kerb; 0 once they may cross */
    bool off_way;              /* so that walls and drops need looking out for */
    bool leaving;              /* as soon as nobody is looking */
    Vec3 velocity_mps, facing; /* with no `facing`, they stay as they are */
    Vec3 spot;                 /* that they have been trying to leave for `spot_ticks` */
    int spot_ticks;
} Stroll;

typedef struct {
    Entity entity; /* {0} in a free slot */
    Role role;
    int player; /* or NO_PLAYER */
    Walker walker;
    Pose previous, pose;
    Stance stance;
    int stance_ticks;
    bool restrained;
    Doing doing;
    Stroll stroll;

    CarSeat seat;
    float side;   /* of the door that they use: 1 is the left and -1 the right */
    Vec3 outside; /* in the car's frame, where they stand beside it or on it */
    float inside; /* how far they are from there to the seat, 0 to 1 */

    Entity leader, held;
    int held_ticks;
    Vec3 dodge_mps;
    int dodge_ticks, cross_ticks, swim_ticks;
    int safe_ticks; /* before any car can be touching them */

    /* For looks alone. */
    const Persona *persona;
    const Outfit *outfit;
    uint32_t whim;
    Animation animation;
    Deed action;      /* that the body was last given */
    int gesture;      /* a clip that has the body for as long as they stand still */
    float step_lag_m; /* how far they are drawn above their feet, which smooths a stair */
} Person;

typedef struct {
    Entity car;
    float side;
    int held_tick;
    const Persona *opener;
} OpenDoor;

struct Crowd {
    const EntityType *type;
    Person *people;
    int most_pedestrians;
    int capacity, used; /* no slot from `used` on is taken */
    /* Of all but pedestrians, and so of anyone who has to do with a car. */
    Person **notable;
    int notable_count;
    CarBoxes cars;
    OpenDoor doors[MAX_OPEN_DOORS];
    int door_count;
    RoadUser *in_road;
    int in_road_count;
    Router *router;
    Wardrobe wardrobe;
};

/* NULL if they are gone. */
Person *crowd_find(const City *city, Entity entity);
/* NULL if there is no room. */
Person *crowd_add(City *city, const PersonDef *def, Role role);
void crowd_set_role(City *city, Person *person, Role role);

/* One of the personas that pedestrians have, and its outfit, as the whim picks them. */
PersonDef crowd_pick_looks(const Assets *assets, uint32_t whim);

static inline bool person_is_with_car(const Person *person) {
    return person->stance >= STANCE_OPENING;
}

static inline void person_set_stance(Person *person, Stance stance) {
    person->stance = stance;
    person->stance_ticks = 0;
}

static inline bool person_thinks_now(const City *city, const Person *person) {
    return (city->sim.tick + (int)(person - city->crowd->people)) % THINK_TICKS == 0;
}
