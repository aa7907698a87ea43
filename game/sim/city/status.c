#include "game/sim/city/status.h"

#include <stdlib.h>

#include "game/sim/city/career/career.h"
#include "game/sim/city/people/shown.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/story/story.h"
#include "game/sim/city/traffic/traffic.h"
#include "game/sim/components/transform.h"

void city_snapshot_free(CitySnapshot *snapshot) {
    snapshot_free(&snapshot->world);
    free(snapshot->status.pins.items);
    free(snapshot->status.events.items);
    *snapshot = (CitySnapshot){0};
}

void city_snapshot_begin(CitySnapshot *snapshot) {
    snapshot_begin(&snapshot->world);
    snapshot->status.events.count = 0;
}

void city_snapshot_note_tick(CitySnapshot *snapshot, const City *city, int player) {
    const Entity *car = &city->players[player].car;
    bool in_car = world_type_of(city->sim.world, *car);
    snapshot_note_events(&snapshot->world, &city->sim, (Featured){car, in_car});
    for (int i = 0; i < city->heard.count; i++)
        if (city->heard.items[i].player == player)
            *GROWING_PUSH(snapshot->status.events) = city->heard.items[i];
}

typedef struct {
    Entity cars[MAX_CARS];
    float distances_m[MAX_CARS];
    int count;
} Nearest;

static void consider(Nearest *nearest, Entity car, float distance_m) {
    if (nearest->count == MAX_CARS && distance_m >= nearest->distances_m[MAX_CARS - 1])
        return;
    int place = nearest->count < MAX_CARS ? nearest->count++ : MAX_CARS - 1;
    for (; place > 0 && nearest->distances_m[place - 1] > distance_m; place--) {
        nearest->cars[place] = nearest->cars[place - 1];
        nearest->distances_m[place] = nearest->distances_m[place - 1];
    }
    nearest->cars[place] = car;
    nearest->distances_m[place] = distance_m;
}

/* The player's own comes first. */
static Nearest nearest_cars(const City *city, const Player *player) {
    Nearest nearest = {0};
    for (Table *const *next = world_occupied_tables(city->sim.world); *next; next++) {
        const Table *table = *next;
        const Transform *transforms = table->columns[TRANSFORM];
        for (int row = 0; table->columns[VEHICLE] && row < table->count; row++)
            consider(&nearest, table->entities[row],
                     entity_equal(table->entities[row], player->car)
                         ? -1
                         : vec3_distance(transforms[row].pose.position, player->position));
    }
    return nearest;
}

static void take_world(Snapshot *snapshot, const City *city, const Player *player) {
    Nearest nearest = nearest_cars(city, player);
    snapshot_take_world(snapshot, &city->sim, (Featured){nearest.cars, nearest.count});
    snapshot->time_ms = (int)((int64_t)city->sim.tick * 1000 / TICKS_PER_SECOND);
    snapshot->hour = city_hour(city);
    snapshot_note_live_chunks(snapshot, city->props);
}

static void show_taxi(const City *city, int player, CityStatus *status) {
    const Color CAB_YELLOW = {0.9f, 0.55f, 0.02f, 1};
    Entity cab = taxi_of(city, player);
    const Transform *transform = world_state(city->sim.world, cab, TRANSFORM);
    status->in_taxi = transform && entity_equal(cab, city->players[player].car);
    status->awaits_taxi = transform && !status->in_taxi;
    if (status->awaits_taxi)
        *GROWING_PUSH(status->pins) = (MapPin){"taxi_badge", "Your taxi", transform->pose.position,
                                               CAB_YELLOW, .always = true};
}

void city_snapshot_take(CitySnapshot *snapshot, const City *city, int player) {
    const Player *self = &city->players[player];
    CityStatus *status = &snapshot->status;
    take_world(&snapshot->world, city, self);
    const Transform *person = world_state(city->sim.world, self->person, TRANSFORM);
    status->pose = person ? person->pose : (Pose){self->position, QUAT_IDENTITY};
    status->previous = person ? person->previous : status->pose;
    status->hour = city_hour(city);
    status->district = town_district_at(city->town, self->position);
    status->velocity_mps = self->velocity_mps;
    status->in_car = world_type_of(city->sim.world, self->car);
    status->driving = self->driving;
    status->autopilot = self->autopilot;
    status->goal = player_goal(self) ? *player_goal(self) : (Goal){0};
    status->waypoint = self->goals[GOAL_WAYPOINT];
    status->pins.count = 0;
    show_taxi(city, player, status);
    people_fill_status(snapshot, city, player);
    career_fill_status(city, status);
    status->talk = self->talk;
    police_fill_snapshot(city, player, snapshot);
    story_fill_status(city, status);
}
