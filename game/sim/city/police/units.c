#include "game/sim/city/people/orders.h"
#include "game/sim/city/police/force.h"
#include "game/sim/components/transform.h"

#define PATROL_WITHIN_M 260.0f
#define CALLED_FROM_M 160.0f
#define LOST_BEYOND_M 380.0f
#define SEEN_FROM_M 120.0f
#define NEW_PATROL_M ((Range){110, 200})
#define NEW_CHASER_M ((Range){70, 150})
/* An officer gets out for someone on foot this near, and gives up on them from this far. */
#define GET_OUT_M 18.0f
#define GIVE_UP_M 60.0f
#define CAUGHT_M 2.2f
#define CORNERED_MPS 2.0f

enum {
    MAX_CARS_NEAR = 128,
    PATROL_TICKS = 2 * TICKS_PER_SECOND,
    BALKED_TICKS = 4 * TICKS_PER_SECOND,
    RETURN_TICKS = 40 * TICKS_PER_SECOND,
};

static Vec3 position_of(const City *city, Entity entity) {
    const Transform *transform = world_state(city->sim.world, entity, TRANSFORM);
    return transform ? transform->pose.position : (Vec3){0};
}

static float distance_to_m(const City *city, int player, Entity entity) {
    return vec3_distance(position_of(city, entity), city->players[player].position);
}

static bool is_on_patrol(const City *city, Entity car) {
    return car_is_police(city, car) && town_car_hands(city, car) == HANDS_AI &&
           !town_car_keepers(city, car) && !car_has_people(city, car);
}

/* Gives how many there are, and the nearest. */
static int find_patrols(const City *city, int player, float within_m, Entity *nearest) {
    Entity near[MAX_CARS_NEAR];
    int count = town_cars_near(city, city->players[player].position, within_m, near, MAX_CARS_NEAR);
    int patrols = 0;
    for (int i = 0; i < count; i++) {
        if (!is_on_patrol(city, near[i]))
            continue;
        if (!patrols++ ||
            distance_to_m(city, player, near[i]) < distance_to_m(city, player, *nearest))
            *nearest = near[i];
    }
    return patrols;
}

static Entity send_car(City *city, Vec3 near, Range distance_m) {
    const Car *model = law_role(city->police->law, PATROL_CAR_ROLE)->car.target;
    return town_car_spawn_unseen(city, &(TownCarDef){model, .hands = HANDS_AI}, near, distance_m);
}

void patrols_keep_up(City *city, int player) {
    Entity nearest = {0};
    if (city->sim.tick % PATROL_TICKS < LOOK_TICKS && city->def.traffic > 0 &&
        find_patrols(city, player, PATROL_WITHIN_M, &nearest) < city->police->law->patrols)
        send_car(city, city->players[player].position, NEW_PATROL_M);
}

bool unit_has_siren_on(const Unit *unit) {
    return unit->duty != DUTY_NONE && unit->duty != DUTY_LEAVE;
}

static Entity quarry(const City *city, int player) {
    const Player *wanted = &city->players[player];
    return wanted->car.generation ? wanted->car : wanted->person;
}

static bool is_at_wheel(const City *city, const Unit *unit) {
    return entity_equal(person_seat(city, unit->officer).car, unit->car);
}

void unit_assign(City *city, int player, Unit *unit, Duty duty) {
    unit->duty = duty;
    unit->since_tick = city->sim.tick;
    Errand errand = {ERRAND_NONE, MANNER_HURRIED,
                     case_pursuit(city, player)->top_kmh / KMH_PER_MPS};
    if (duty == DUTY_CHASE) {
        errand.kind = ERRAND_CHASE;
        errand.target = unit->quarry = quarry(city, player);
        errand.slot = unit->slot;
    } else if (duty == DUTY_SEARCH) {
        errand.kind = ERRAND_GO;
        errand.pose = (Pose){city->police->cases[player].last_known, QUAT_IDENTITY};
    } else if (duty == DUTY_LEAVE) {
        errand = (Errand){ERRAND_CRUISE};
    }
    if (is_at_wheel(city, unit))
        errand_give(city, unit->car, &errand);
    if (duty == DUTY_ON_FOOT)
        person_order(city, unit->officer,
                     &(Order){ORDER_FOLLOW, .target = city->players[player].person, .run = true});
    if (duty == DUTY_RETURN)
        person_order(city, unit->officer, &(Order){ORDER_ENTER, .target = unit->car, .run = true});
}

void unit_disband(City *city, Unit *unit) {
    if (is_at_wheel(city, unit)) {
        person_remove(city, unit->officer);
        errand_give(city, unit->car, &(Errand){ERRAND_CRUISE});
    } else {
        person_dismiss(city, unit->officer);
    }
    town_car_release(city, unit->car, KEEP_POLICE);
    *unit = (Unit){0};
}

/* The first that no other chaser has. */
static ChaseSlot free_slot(const Case *file) {
    uint32_t taken = 0;
    for (const Unit *unit = file->units; unit < file->units + MAX_UNITS; unit++)
        if (unit_has_siren_on(unit))
            taken |= 1u << unit->slot;
    return (ChaseSlot)(__builtin_ctz(~taken) % MAX_CHASERS);
}

static void recruit(City *city, int player) {
    Case *file = &city->police->cases[player];
    Unit *vacant = NULL;
    for (Unit *unit = file->units; unit < file->units + MAX_UNITS; unit++) {
        if (unit->duty == DUTY_LEAVE) {
            unit->slot = free_slot(file);
            unit_assign(city, player, unit, DUTY_SEARCH);
            return;
        }
        vacant = unit->duty == DUTY_NONE ? unit : vacant;
    }
    Entity car = {0};
    if (vacant && !find_patrols(city, player, CALLED_FROM_M, &car))
        car = send_car(city, file->last_known, NEW_CHASER_M);
    if (!vacant || !car.generation)
        return;
    const Persona *persona = law_role(city->police->law, OFFICER_ROLE)->person.target;
    Entity officer = person_spawn(city, &(PersonDef){persona, .seat = {car, SEAT_DRIVER}});
    if (!officer.generation)
        return;
    town_car_keep(city, car, KEEP_POLICE);
    *vacant = (Unit){.car = car, .officer = officer, .slot = free_slot(file)};
    unit_assign(city, player, vacant, DUTY_SEARCH);
}

static bool should_get_out(const City *city, int player, const Unit *unit) {
    float away_m = distance_to_m(city, player, unit->car);
    bool balked = city->sim.tick - unit->since_tick > BALKED_TICKS &&
                  mover_speed_mps(city, unit->car) < CORNERED_MPS;
    return !city->players[player].car.generation && city->police->cases[player].seen &&
           away_m < (balked ? 0.8f * GIVE_UP_M : GET_OUT_M);
}

static Duty duty_on_foot(const City *city, int player, const Unit *unit) {
    const Case *file = &city->police->cases[player];
    bool pursues = file->stars >= 1 && !file->arrested && !city->players[player].car.generation &&
                   city->sim.tick < file->known_until_tick &&
                   distance_to_m(city, player, unit->officer) < GIVE_UP_M;
    return pursues ? DUTY_ON_FOOT : DUTY_RETURN;
}

static Duty duty_due(const City *city, int player, const Unit *unit) {
    const Case *file = &city->police->cases[player];
    if (unit->duty == DUTY_ON_FOOT || !is_at_wheel(city, unit))
        return duty_on_foot(city, player, unit);
    if (file->stars < 1 || file->arrested || unit->duty == DUTY_LEAVE)
        return DUTY_LEAVE;
    if (city->sim.tick >= file->known_until_tick)
        return DUTY_SEARCH;
    return should_get_out(city, player, unit) ? DUTY_ON_FOOT : DUTY_CHASE;
}

static bool is_out_of_action(const City *city, int player, const Unit *unit) {
    if (!town_car_exists(city, unit->car) || !person_exists(city, unit->officer) ||
        town_car_hands(city, unit->car) == HANDS_PLAYER)
        return true;
    if (unit->duty == DUTY_LEAVE)
        return !city_in_sight(city, position_of(city, unit->car), SEEN_FROM_M);
    return distance_to_m(city, player, unit->car) > LOST_BEYOND_M ||
           (unit->duty == DUTY_RETURN && city->sim.tick - unit->since_tick > RETURN_TICKS);
}

/* What a duty began can come to an end before the duty does. */
static void carry_on(City *city, int player, Unit *unit) {
    bool driven_out = errand_outcome(city, unit->car).state != ERRAND_RUNNING;
    bool new_quarry = !entity_equal(unit->quarry, quarry(city, player));
    if (unit->duty == DUTY_SEARCH && driven_out)
        errand_give(city, unit->car, &(Errand){ERRAND_CRUISE});
    if (unit->duty == DUTY_CHASE && (driven_out || new_quarry))
        unit_assign(city, player, unit, DUTY_CHASE);
    if ((unit->duty == DUTY_ON_FOOT || unit->duty == DUTY_RETURN) &&
        person_outcome(city, unit->officer).state != ORDER_RUNNING) {
        int since_tick = unit->since_tick;
        unit_assign(city, player, unit, unit->duty);
        unit->since_tick = since_tick;
    }
}

void units_command(City *city, int player) {
    Case *file = &city->police->cases[player];
    int chasers = 0;
    for (Unit *unit = file->units; unit < file->units + MAX_UNITS; unit++) {
        if (unit->duty == DUTY_NONE || unit->duty == DUTY_ARREST)
            continue;
        if (is_out_of_action(city, player, unit)) {
            unit_disband(city, unit);
            continue;
        }
        Duty duty = duty_due(city, player, unit);
        if (duty != unit->duty)
            unit_assign(city, player, unit, duty);
        else
            carry_on(city, player, unit);
        chasers += unit_has_siren_on(unit);
    }
    bool hunted = file->stars >= 1 && !file->arrested && city->sim.tick < file->known_until_tick;
    if (hunted && chasers < case_pursuit(city, player)->cars)
        recruit(city, player);
}

Unit *unit_upon(City *city, int player) {
    Case *file = &city->police->cases[player];
    const Player *wanted = &city->players[player];
    bool on_foot = !wanted->car.generation;
    if (!file->seen || (!on_foot && vec3_length(wanted->velocity_mps) > CORNERED_MPS))
        return NULL;
    Unit *nearest = NULL;
    float nearest_m = on_foot ? CAUGHT_M : city->police->law->cornered_m;
    for (Unit *unit = file->units; unit < file->units + MAX_UNITS; unit++) {
        float away_m = distance_to_m(city, player, unit->officer);
        bool able = unit_has_siren_on(unit) && (!on_foot || person_is_free(city, unit->officer));
        if (able && away_m < nearest_m) {
            nearest = unit;
            nearest_m = away_m;
        }
    }
    return nearest;
}
