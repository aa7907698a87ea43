#include "game/sim/city/traffic/town_car.h"

#include "common/text.h"
#include "game/sim/city/traffic/traffic_state.h"
#include "game/sim/components/livery.h"
#include "game/sim/components/transform.h"

enum { TRIES_FOR_A_PLACE = 12, HORN_TICKS = TICKS_PER_SECOND / 2 };

#define LEVELS_APART_M 3.0f

/* Players' own cars are left out, so that every copy of the game has the same traffic. */
static float weight_of(const Car *car) {
    return car->asset.shipped ? car->probability : 0;
}

static const Car *draw_car(City *city) {
    AssetList cars = assets_of_kind(city->sim.assets, &CAR_KIND);
    float total = 0;
    for (int i = 0; i < cars.count; i++)
        total += weight_of((const Car *)cars.items[i]);
    float left = random_between(&city->traffic->random, 0, total);
    const Car *drawn = NULL;
    for (int i = 0; i < cars.count && left >= 0; i++) {
        const Car *car = (const Car *)cars.items[i];
        drawn = weight_of(car) > 0 ? car : drawn;
        left -= weight_of(car);
    }
    return drawn;
}

static Pose stood_on(Pose surface, const CarPhysics *physics) {
    return (Pose){pose_to_world(surface, (Vec3){0, 0, -physics->ground_z}), surface.rotation};
}

Entity town_car_spawn(City *city, const TownCarDef *def) {
    Traffic *traffic = city->traffic;
    const Car *car = def->car ?: draw_car(city);
    if (!car || !traffic->type)
        return (Entity){0};
    CarPhysics physics = car_physics(car);
    Entity entity =
        world_spawn(city->sim.world, &(Spawn){traffic->type, stood_on(def->pose, &physics),
                                              .details = car, .variant = def->livery});
    world_flush(city->sim.world);
    Motorist *motorist = motorist_of(city, entity);
    if (!motorist)
        return (Entity){0};
    *motorist = (Motorist){def->keepers, .serial = traffic->births++};
    town_car_set_hands(city, entity, def->hands);
    Sighting sighting = sighting_of_car(city->sim.world, entity);
    sightings_add(&traffic->sightings, &sighting);
    return entity;
}

Color town_car_paint(const City *city, const Car *car, int livery) {
    const EntityType *type = city->traffic->type;
    const LookTuning *look = type ? type->tuning[LOOK] : NULL;
    return look ? livery_paint(look, car, livery) : car->colors.main;
}

bool traffic_has_room(const City *city, Pose pose, float clear_m, Entity except) {
    const float HALF_LENGTH_M = 3, HALF_WIDTH_M = 1.3f, WARNING_S = 2.5f, FURTHEST_M = 80;
    Neighbours near;
    sightings_near(city_sightings(city), pose.position, FURTHEST_M, &near);
    Vec3 ahead = pose_heading(pose), left = level_left(ahead);
    for (int i = 0; i < near.count; i++) {
        const Sighting *seen = near.items[i];
        Vec3 away = vec3_sub(seen->center, pose.position);
        float along_m = vec3_dot(away, ahead);
        float closing_mps = maxf(-signf(along_m) * vec3_dot(seen->velocity_mps, ahead), 0);
        if (!entity_equal(seen->entity, except) &&
            fabsf(away.z) < LEVELS_APART_M + 0.1f * fabsf(along_m) &&
            fabsf(vec3_dot(away, left)) < HALF_WIDTH_M + sighting_reach_m(seen, left) &&
            fabsf(along_m) <
                HALF_LENGTH_M + sighting_reach_m(seen, ahead) + clear_m + WARNING_S * closing_mps)
            return false;
    }
    return true;
}

bool traffic_draw_place(City *city, Vec3 near, Range distance_m, LanePlace *out) {
    const float BEFORE_THE_LINE_M = 12, AFTER_THE_JUNCTION_M = 8, CLEAR_M = 8;
    const Town *town = city->town;
    Random *random = &city->traffic->random;
    float bearing_rad = random_between(random, 0, 2 * PI);
    float reach_m = random_in(random, distance_m);
    Vec3 at = vec3_step(near, (Vec3){cosf(bearing_rad), sinf(bearing_rad), 0}, reach_m);
    Indices lanes = town->chunks[town_chunk_at(town, at)].lanes;
    if (lanes.count == 0)
        return false;
    /* The first of a few that is a road, since junctions have many more lanes than roads do. */
    const Lane *lane = NULL;
    for (int i = 0; i < TRIES_FOR_A_PLACE && (!lane || lane->junction != NO_JUNCTION); i++) {
        out->lane = lanes.items[random_next(random) % (uint32_t)lanes.count];
        lane = &town->lanes[out->lane];
    }
    if (lane->junction != NO_JUNCTION || random_unit(random) >= lane->traffic ||
        lane->length_m < BEFORE_THE_LINE_M + AFTER_THE_JUNCTION_M)
        return false;
    out->along_m = clampf(lane_follow(lane, lane->length_m / 2, at), AFTER_THE_JUNCTION_M,
                          lane->length_m - BEFORE_THE_LINE_M);
    Pose pose = lane_pose(lane, out->along_m);
    float found_m = level_distance_m(pose.position, near);
    return found_m >= distance_m.min && found_m <= distance_m.max &&
           traffic_has_room(city, pose, CLEAR_M, (Entity){0});
}

Entity town_car_spawn_unseen(City *city, const TownCarDef *def, Vec3 near, Range distance_m) {
    for (int i = 0; i < TRIES_FOR_A_PLACE; i++) {
        LanePlace place;
        if (!traffic_draw_place(city, near, distance_m, &place))
            continue;
        TownCarDef placed = *def;
        placed.pose = lane_pose(&city->town->lanes[place.lane], place.along_m);
        if (!city_in_sight(city, placed.pose.position, CAR_SIGHT_M))
            return town_car_spawn(city, &placed);
    }
    return (Entity){0};
}

bool town_car_exists(const City *city, Entity car) {
    return motorist_of(city, car) != NULL;
}

void town_car_remove(City *city, Entity car) {
    if (!town_car_exists(city, car))
        return;
    world_destroy(city->sim.world, car);
    world_flush(city->sim.world);
}

void town_car_keep(City *city, Entity car, Keeper keeper) {
    Motorist *motorist = motorist_of(city, car);
    if (motorist)
        motorist->keepers |= keeper;
}

void town_car_release(City *city, Entity car, Keeper keeper) {
    Motorist *motorist = motorist_of(city, car);
    if (motorist)
        motorist->keepers &= ~(uint32_t)keeper;
}

uint32_t town_car_keepers(const City *city, Entity car) {
    const Motorist *motorist = motorist_of(city, car);
    return motorist ? motorist->keepers : 0;
}

void town_car_set_hands(City *city, Entity car, Hands hands) {
    Motorist *motorist = motorist_of(city, car);
    if (!motorist || motorist->hands == (int32_t)hands)
        return;
    motorist->hands = hands;
    motorist->parked = false;
    if (hands == HANDS_AI)
        errand_give(city, car, &(Errand){ERRAND_CRUISE});
    else if (mind_is_busy(&motorist->mind))
        mind_end(&motorist->mind, ERRAND_FAILED, "the driver has left the car");
}

Hands town_car_hands(const City *city, Entity car) {
    const Motorist *motorist = motorist_of(city, car);
    return motorist ? (Hands)motorist->hands : HANDS_NOBODY;
}

void town_car_place(City *city, Entity car, Pose pose) {
    Motorist *motorist = motorist_of(city, car);
    if (!motorist)
        return;
    Vehicle *vehicle = world_state(city->sim.world, car, VEHICLE);
    body_place(city->sim.world, car, &(BodyMotion){stood_on(pose, &vehicle->physics)});
    vehicle_settle(vehicle);
    mind_lose_bearings(&motorist->mind);
    motorist->helpless_s = motorist->standstill.seconds = 0;
}

void town_car_place_on_road(City *city, Entity car, LanePlace place) {
    const float STEP_M = 4;
    enum { MOST_STEPS = 40 };

    const Lane *lane = &city->town->lanes[place.lane];
    for (int step = 0; step < MOST_STEPS; step++) {
        if (lane->junction == NO_JUNCTION &&
            traffic_has_room(city, lane_pose(lane, place.along_m), 1, car))
            break;
        place.along_m += STEP_M;
        if (place.along_m > lane->length_m && lane->exit_count > 0) {
            place.along_m = 0;
            lane = &city->town->lanes[lane->exits[0]];
        }
    }
    town_car_place(city, car, lane_pose(lane, place.along_m));
}

void town_car_rescue(City *city, Entity car) {
    if (!town_car_exists(city, car))
        return;
    Sighting self = sighting_of_car(city->sim.world, car);
    town_car_place_on_road(city, car, town_nearest_lane(city->town, self.center, self.nose));
    city->traffic->counts.rescues++;
}

void town_car_sound_horn(City *city, Entity car) {
    Motorist *motorist = motorist_of(city, car);
    if (!motorist || city->sim.tick < motorist->horn_tick)
        return;
    motorist->horn_tick = city->sim.tick + HORN_TICKS;
    const MotoristTuning *tuning = world_tuning(city->sim.world, car, MOTORIST);
    const Transform *transform = world_state(city->sim.world, car, TRANSFORM);
    const Body *body = world_state(city->sim.world, car, BODY);
    city_tell(city,
              &(CityEvent){EVENT_HOOTED, city_player_of(city, car), car, transform->pose.position});
    if (tuning->horn.target)
        effects_play(&city->sim.effects, tuning->horn.target, transform->pose, body->velocity_mps,
                     city->sim.tick);
}

const Car *town_car_of_type(const City *city, const char *type) {
    AssetList cars = assets_of_kind(city->sim.assets, &CAR_KIND);
    for (int i = 0; i < cars.count; i++)
        if (cars.items[i]->shipped && text_equal(((const Car *)cars.items[i])->type, type))
            return (const Car *)cars.items[i];
    return NULL;
}

int town_cars_near(const City *city, Vec3 position, float radius_m, Entity *cars, int most) {
    Neighbours near;
    sightings_near(city_sightings(city), position, radius_m, &near);
    int count = 0;
    for (int i = 0; i < near.count && count < most; i++)
        if (town_car_exists(city, near.items[i]->entity))
            cars[count++] = near.items[i]->entity;
    return count;
}
