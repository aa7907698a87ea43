#include "game/sim/city/players.h"

#include "common/text.h"
#include "game/engine/level.h"
#include "game/sim/city/city.h"
#include "game/sim/city/people/people.h"
#include "game/sim/components/body.h"
#include "game/sim/components/props.h"
#include "game/sim/components/transform.h"

#define WAYPOINT_RADIUS_M 14.0f
/* As a change of the player's speed in one tick. Leaning on a car is less. */
#define CRASH_MPS 0.4f
#define RAM_MPS 5.0f

enum { TICKS_OF_ONE_CRASH = TICKS_PER_SECOND };

const Goal *player_goal(const Player *player) {
    for (GoalSource source = 0; source < GOAL_SOURCE_COUNT; source++)
        if (player->goals[source].set)
            return &player->goals[source];
    return NULL;
}

int city_player_of(const City *city, Entity entity) {
    for (int number = 0; number < city->def.players && entity.generation; number++) {
        const Player *player = &city->players[number];
        if (player->present && (entity_equal(player->person, entity) ||
                                (player->driving && entity_equal(player->car, entity))))
            return number;
    }
    return NO_PLAYER;
}

float city_distance_to_players_m(const City *city, Vec3 position) {
    float nearest_m = INFINITY;
    for (const Player *player = city->players; player < city->players + city->def.players; player++)
        if (player->present)
            nearest_m = minf(nearest_m, level_distance_m(player->position, position));
    return nearest_m;
}

bool city_line_is_clear(const City *city, Vec3 from, Vec3 to) {
    Ray ray = {from, to};
    physics_cast(city->sim.physics, &ray, 1, GROUP_GROUND);
    return !ray.hit;
}

bool city_in_sight(const City *city, Vec3 position, float sight_m) {
    /* A camera stands behind and above its player, and so sees round the nearest corners. */
    const float AROUND_CORNERS_M = 45, EYE_M = 4, TOP_M = 2;
    for (int number = 0; number < city->def.players; number++) {
        const Player *player = &city->players[number];
        float away_m = level_distance_m(player->position, position);
        if (player->present && away_m < sight_m &&
            (away_m < AROUND_CORNERS_M ||
             city_line_is_clear(city, vec3_step(player->position, VEC3_UP, EYE_M),
                                vec3_step(position, VEC3_UP, TOP_M))))
            return true;
    }
    return false;
}

static void locate(const City *city, Player *player) {
    const World *world = city->sim.world;
    CarSeat seat = person_seat(city, player->person);
    player->car = seat.car;
    player->driving = seat.car.generation && seat.seat == SEAT_DRIVER;
    Entity mover = player->car.generation ? player->car : player->person;
    const Transform *transform = world_state(world, mover, TRANSFORM);
    if (!transform)
        return;
    player->position = transform->pose.position;
    player->velocity_mps = vec3_scale(
        vec3_sub(transform->pose.position, transform->previous.position), TICKS_PER_SECOND);
}

static void take_request(const City *city, Player *player) {
    const CityRequest *request = &player->input.request;
    if (request->kind == REQUEST_WAYPOINT &&
        isfinite(request->at.x + request->at.y + request->at.z)) {
        LanePlace road = town_nearest_lane(city->town, request->at, (Vec3){0});
        Vec3 at = lane_pose(&city->town->lanes[road.lane], road.along_m).position;
        player->goals[GOAL_WAYPOINT] = (Goal){true, at, WAYPOINT_RADIUS_M, "Waypoint"};
    }
    if (request->kind == REQUEST_NO_WAYPOINT)
        player->goals[GOAL_WAYPOINT].set = false;
    if (request->kind == REQUEST_AUTOPILOT) {
        player->autopilot = request->amount != 0;
        player->hurried = request->amount == 2;
    }
}

static void watch_waypoint(City *city, int number) {
    Player *player = &city->players[number];
    Goal *waypoint = &player->goals[GOAL_WAYPOINT];
    if (!waypoint->set || vec3_distance(player->position, waypoint->at) > waypoint->radius_m)
        return;
    waypoint->set = false;
    city_tell(city, &(CityEvent){EVENT_REACHED_WAYPOINT, number, .at = waypoint->at});
}

void players_system(void *game) {
    City *city = game;
    for (int number = 0; number < city->def.players; number++) {
        if (!city->players[number].present)
            continue;
        locate(city, &city->players[number]);
        take_request(city, &city->players[number]);
        watch_waypoint(city, number);
    }
}

/* From a standstill the brake would reverse, and going backwards it is the throttle that brakes. */
static Input stopping_input(const City *city, const Player *player) {
    const Transform *transform = world_state(city->sim.world, player->car, TRANSFORM);
    float onward_mps =
        vec3_dot(player->velocity_mps, quat_rotate(transform->pose.rotation, VEC3_FORWARD));
    return (Input){player->input.drive.steer, onward_mps < -1 ? INPUT_FULL_PEDAL : 0,
                   onward_mps > 1 ? INPUT_FULL_PEDAL : 0,
                   fabsf(onward_mps) > 1 ? 0 : BUTTON_HANDBRAKE};
}

void player_controls_system(void *game) {
    City *city = game;
    for (Player *player = city->players; player < city->players + city->def.players; player++) {
        Controls *controls = world_state(city->sim.world, player->car, CONTROLS);
        if (controls && player->present && player->driving && !player->autopilot)
            *controls =
                controls_from(car_is_boarding(city, player->car) ? stopping_input(city, player)
                                                                 : player->input.drive);
    }
}

static void tell_of_crash(City *city, int number, const Contact *contact, int side) {
    Player *player = &city->players[number];
    Entity other = contact_entity(contact, 1 - side);
    const Vehicle *ours = world_state(city->sim.world, player->car, VEHICLE);
    const Vehicle *theirs = world_state(city->sim.world, other, VEHICLE);
    bool same_crash = entity_equal(player->crashed_into, other) &&
                      city->sim.tick - player->crash_tick < TICKS_OF_ONE_CRASH;
    if (!ours || !theirs || same_crash ||
        contact->impulse_ns < CRASH_MPS * vehicle_car(ours)->mass_kg)
        return;
    player->crashed_into = other;
    player->crash_tick = city->sim.tick;

    Vec3 towards = vec3_scale(contact->normal, side ? 1 : -1);
    float our_mps = vec3_dot(ours->last_velocity_mps, towards);
    float their_mps = -vec3_dot(theirs->last_velocity_mps, towards);
    CityEvent event = {EVENT_CRASHED, number, other, contact->point, our_mps + their_mps};
    city_tell(city, &event);
    event.kind = EVENT_RAMMED;
    if (event.amount > RAM_MPS && our_mps > their_mps)
        city_tell(city, &event);
}

static void tell_of_breakage(City *city, int number, Entity prop, Vec3 at) {
    const Breakable *breakable = world_state(city->sim.world, prop, BREAKABLE);
    if (!breakable || !breakable->broken)
        return;
    CityEvent event = {EVENT_BROKE_PROP, number, prop, at};
    text_store(event.name, sizeof event.name, world_type_of(city->sim.world, prop)->asset.name);
    city_tell(city, &event);
}

void player_crash_system(void *game) {
    City *city = game;
    int count;
    const Contact *contacts = physics_contacts(city->sim.physics, &count);
    for (const Contact *contact = contacts; count--; contact++)
        for (int side = 0; side < 2 && !contact->sensor; side++) {
            int number = city_player_of(city, contact_entity(contact, side));
            if (number == NO_PLAYER)
                continue;
            tell_of_crash(city, number, contact, side);
            tell_of_breakage(city, number, contact_entity(contact, 1 - side), contact->point);
        }
}
