/* Which cars exist. They come from the pool where no player can see, one in a tick at most, and go
 * back to it once they have been left behind. */
#include "game/sim/city/people/people.h"
#include "game/sim/city/traffic/thought.h"
#include "game/sim/city/traffic/traffic_state.h"
#include "game/sim/components/transform.h"

enum { REVIEW_TICKS = 64, TRIES_A_TICK = 5, TRIES_FOR_EACH_AT_ONCE = 40, LIVERIES = 10 };

#define GONE_M 260.0f
#define LEFT_BEHIND_M 130.0f
#define PARKING_M 215.0f
#define FULLEST_PARKING 0.45f

static Vec3 position_of(const Traffic *traffic, int row) {
    return ((const Transform *)traffic->table->columns[TRANSFORM])[row].pose.position;
}

static bool is_traffic(const Motorist *motorist) {
    return motorist->hands == HANDS_AI && !motorist->keepers;
}

static bool is_leaving_everyone(const City *city, Vec3 position, Vec3 velocity_mps) {
    for (const Player *player = city->players; player < city->players + city->def.players; player++)
        if (player->present && level_within(player->position, position, GONE_M) &&
            vec3_dot(vec3_sub(velocity_mps, player->velocity_mps),
                     vec3_sub(position, player->position)) <= 0)
            return false;
    return true;
}

static bool is_spent(const City *city, int row) {
    const float IN_TROUBLE_S = 10;
    const Traffic *traffic = city->traffic;
    const Motorist *motorist = &traffic_motorists(traffic)[row];
    Vec3 position = position_of(traffic, row);
    float distance_m = city_distance_to_players_m(city, position);
    float stood_s = motorist->standstill.seconds;
    /* One that may be stuck stays until that is known, so that the count of them is true. */
    if (motorist->keepers || motorist->hands == HANDS_PLAYER ||
        (stood_s > IN_TROUBLE_S && stood_s <= STUCK_AFTER_S))
        return false;
    if (distance_m > GONE_M)
        return true;
    Vec3 velocity_mps = ((const Body *)traffic->table->columns[BODY])[row].velocity_mps;
    bool unwanted =
        stood_s > STUCK_AFTER_S || (distance_m > (motorist->parked ? CAR_SIGHT_M : LEFT_BEHIND_M) &&
                                    is_leaving_everyone(city, position, velocity_mps));
    return unwanted && (!motorist->parked || distance_m > PARKING_M) &&
           !city_in_sight(city, position, CAR_SIGHT_M);
}

static void review_cars(City *city) {
    Traffic *traffic = city->traffic;
    const Table *table = traffic->table;
    traffic->counts.driving = traffic->counts.parked = 0;
    for (int row = 0; row < table->count; row++) {
        const Motorist *motorist = &traffic_motorists(traffic)[row];
        traffic->counts.driving += is_traffic(motorist);
        traffic->counts.parked += motorist->parked;
        if ((city->sim.tick + row) % REVIEW_TICKS == 0 && is_spent(city, row) &&
            !car_has_people(city, table->entities[row]))
            world_destroy(city->sim.world, table->entities[row]);
    }
    world_flush(city->sim.world);
}

/* Players who are together share their cars, and those who are apart share the pool. */
static bool lacks(const City *city, const Player *player, bool parked) {
    const Traffic *traffic = city->traffic;
    int total = parked ? traffic->counts.parked : traffic->counts.driving;
    int most = parked ? traffic->most_parked : traffic->most_driving;
    int near = 0, crowds = 0;
    if (total >= most)
        return false;
    for (int row = 0; row < traffic->table->count; row++) {
        const Motorist *motorist = &traffic_motorists(traffic)[row];
        near += (parked ? motorist->parked : is_traffic(motorist)) &&
                level_within(position_of(traffic, row), player->position, GONE_M);
    }
    for (const Player *one = city->players; one < city->players + city->def.players; one++) {
        bool first = one->present;
        for (const Player *other = city->players; other < one; other++)
            first &=
                !other->present || !level_within(one->position, other->position, LEFT_BEHIND_M);
        crowds += first;
    }
    return near < (parked ? PARKED_ABOUT_A_PLAYER : city->def.traffic) && near * crowds < most;
}

static int draw_livery(Traffic *traffic) {
    return (int)(random_next(&traffic->random) % LIVERIES);
}

static void set_rolling(City *city, Entity car, const Lane *lane, float along_m) {
    const float GENTLE_MPS2 = 2.5f;
    Pose pose = ((const Transform *)world_state(city->sim.world, car, TRANSFORM))->pose;
    float speed_mps = minf(0.7f * lane->limit_mps,
                           safe_speed_mps(lane->length_m - along_m - 6, 0, GENTLE_MPS2, 1));
    if (traffic_has_room(city, lane_pose(lane, along_m), 2.5f * speed_mps, car))
        body_place(
            city->sim.world, car,
            &(BodyMotion){pose, quat_rotate(pose.rotation, vec3_scale(VEC3_FORWARD, speed_mps))});
}

/* Where there are few roads, they would otherwise be packed solid. */
static bool is_crowded(const City *city, const Lane *lane, Pose pose) {
    const float AROUND_M = 90;
    Neighbours near;
    sightings_near(city_sightings(city), pose.position, AROUND_M, &near);
    int crowding = 0;
    for (int i = 0; i < near.count; i++) {
        Vec3 away = vec3_sub(near.items[i]->center, pose.position);
        int weight = near.items[i]->still_s > 0 ? 2 : 1;
        crowding +=
            weight * (near.items[i]->kind == SEEN_TRAFFIC &&
                      vec3_dot(near.items[i]->nose, pose_heading(pose)) > 0.7f &&
                      fabsf(vec3_dot(away, level_left(pose_heading(pose)))) < lane->width_m / 2);
    }
    return crowding * USUAL_TRAFFIC >= 5 * city->def.traffic;
}

static bool try_adding_traffic(City *city, const Player *player, bool even_in_sight) {
    const float LOOKS_AHEAD_S = 2.5f, NEAREST_M = 20;
    Vec3 soon = vec3_step(player->position, at_most(player->velocity_mps, 16), LOOKS_AHEAD_S);
    LanePlace place;
    if (!traffic_draw_place(city, soon, (Range){even_in_sight ? NEAREST_M : 50, 215}, &place))
        return false;
    const Lane *lane = &city->town->lanes[place.lane];
    TownCarDef def = {.pose = lane_pose(lane, place.along_m), .hands = HANDS_AI};
    bool would_leave = city_distance_to_players_m(city, def.pose.position) > LEFT_BEHIND_M &&
                       is_leaving_everyone(city, def.pose.position,
                                           vec3_scale(pose_heading(def.pose), lane->limit_mps));
    if (would_leave || is_crowded(city, lane, def.pose))
        return false;
    if (even_in_sight ? city_distance_to_players_m(city, def.pose.position) < NEAREST_M
                      : city_in_sight(city, def.pose.position, CAR_SIGHT_M))
        return false;
    def.livery = draw_livery(city->traffic);
    Entity car = town_car_spawn(city, &def);
    if (!town_car_exists(city, car))
        return false;
    set_rolling(city, car, lane, place.along_m);
    city->traffic->counts.driving++;
    return true;
}

static int chunks_in(ChunkArea area) {
    return (area.last_column - area.first_column + 1) * (area.last_row - area.first_row + 1);
}

static const Chunk *chunk_in(const Town *town, ChunkArea area, int index) {
    int columns = area.last_column - area.first_column + 1;
    return &town->chunks[(area.first_row + index / columns) * town->columns + area.first_column +
                         index % columns];
}

/* So that the cars are spread over the streets around, however many spots those have. */
static float parking_share(const Town *town, ChunkArea area) {
    int spots = 1;
    for (int i = 0; i < chunks_in(area); i++)
        spots += chunk_in(town, area, i)->parking.count;
    return minf(1.3f * PARKED_ABOUT_A_PLAYER / (float)spots, FULLEST_PARKING);
}

/* Fills one of the chunk's spots. The same ones are taken whenever the player comes back. */
static bool try_parking(City *city, int number, const Chunk *chunk, bool even_in_sight) {
    const float NEAREST_M = 8;
    Traffic *traffic = city->traffic;
    for (int spot = chunk->parking.first; spot < chunk->parking.first + chunk->parking.count;
         spot++) {
        TownCarDef def = {.pose = city->town->parking[spot]};
        const Motorist *there = motorist_of(city, traffic->parked[spot]);
        float luck = random_unit(&(Random){(uint64_t)city->def.seed << 32 | (uint32_t)spot});
        if (luck >= traffic->customers[number].parking_share || (there && there->parked) ||
            !level_within(def.pose.position, city->players[number].position, PARKING_M) ||
            !lacks(city, &city->players[number], true) ||
            !traffic_has_room(city, def.pose, 0, (Entity){0}) ||
            (even_in_sight ? city_distance_to_players_m(city, def.pose.position) < NEAREST_M
                           : city_in_sight(city, def.pose.position, CAR_SIGHT_M)))
            continue;
        def.livery = draw_livery(traffic);
        traffic->parked[spot] = town_car_spawn(city, &def);
        Motorist *motorist = motorist_of(city, traffic->parked[spot]);
        if (!motorist)
            return false;
        motorist->parked = true;
        traffic->counts.parked++;
        return true;
    }
    return false;
}

static void sweep_parking(City *city, int number) {
    Customer *customer = &city->traffic->customers[number];
    ChunkArea area = town_chunks_near(city->town, city->players[number].position, PARKING_M);
    if (++customer->parking_chunk >= chunks_in(area)) {
        customer->parking_chunk = 0;
        customer->parking_share = parking_share(city->town, area);
    }
    try_parking(city, number, chunk_in(city->town, area, customer->parking_chunk), false);
}

void population_step(City *city) {
    review_cars(city);
    int turn = city->sim.tick / 2, present = 0, numbers[MAX_PLAYERS];
    for (int number = 0; number < city->def.players; number++)
        if (city->players[number].present)
            numbers[present++] = number;
    if (!present || !city->def.traffic)
        return;
    const Player *player = &city->players[numbers[turn % present]];
    if (city->sim.tick % 2)
        sweep_parking(city, numbers[turn % present]);
    else if (lacks(city, player, false))
        for (int i = 0; i < TRIES_A_TICK && !try_adding_traffic(city, player, false); i++)
            continue;
}

void traffic_fill(City *city, int player) {
    const Player *self = &city->players[player];
    if (!city->traffic->table || !city->def.traffic)
        return;
    /* Anyone else who is near would see them appear. */
    bool alone = true;
    for (const Player *other = city->players; other < city->players + city->def.players; other++)
        alone &= other == self || !other->present ||
                 !level_within(other->position, self->position, GONE_M + CAR_SIGHT_M);
    /* Some of the pool is left for those who join next. */
    int left = city->traffic->most_driving / city->def.players;
    for (int i = 0;
         i < TRIES_FOR_EACH_AT_ONCE * city->def.traffic && left > 0 && lacks(city, self, false);
         i++)
        left -= try_adding_traffic(city, self, alone);
    ChunkArea area = town_chunks_near(city->town, self->position, PARKING_M);
    city->traffic->customers[player].parking_share = parking_share(city->town, area);
    for (int i = 0; i < chunks_in(area); i++)
        while (try_parking(city, player, chunk_in(city->town, area, i), alone))
            continue;
}
