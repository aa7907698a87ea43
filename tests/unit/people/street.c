#include "tests/unit/people/street.h"

#include "common/unused.h"
#include "tests/support/scene.h"

const Assets *street_assets;
const Town *street_town;

int street_open(UNUSED void **state) {
    street_assets = scene_assets(NULL);
    street_town = town_new(assets_find(street_assets, &TOWN_KIND, "kerbside"));
    return 0;
}

int street_close(UNUSED void **state) {
    town_free((Town **)&street_town);
    assets_free((Assets **)&street_assets);
    return 0;
}

const Place *street_place(const char *name) {
    return town_find_place(street_town, name);
}

City *street_city(CityDef def, const char *place) {
    def.assets = street_assets;
    def.town = street_town;
    City *city = city_new(&def);
    for (int player = 0; player < city->def.players; player++)
        city_join(city, player, street_place(place)->door);
    return city;
}

Pose street_lane_pose(const char *place, float along_m) {
    LanePlace kerb = street_place(place)->kerb;
    Pose pose = lane_pose(&street_town->lanes[kerb.lane], kerb.along_m);
    pose.position = pose_to_world(pose, vec3_scale(VEC3_FORWARD, along_m));
    return pose;
}

Entity street_car(City *city, const char *name, Pose pose) {
    const Car *car = assets_find(street_assets, &CAR_KIND, name);
    Entity entity = town_car_spawn(city, &(TownCarDef){car, pose, KEEP_PEOPLE});
    street_play(city, (CityInput){0}, 0.3f);
    return entity;
}

Entity street_person(City *city, const char *persona, Vec3 at) {
    return person_spawn(city, &(PersonDef){assets_find(street_assets, &PERSONA_KIND, persona),
                                           .pose = {at, QUAT_IDENTITY}});
}

void street_play(City *city, CityInput input, float seconds) {
    CityInput inputs[MAX_PLAYERS] = {input};
    int ticks = TICKS(seconds) ?: 1;
    while (ticks--)
        city_step(city, inputs);
}

void street_press(City *city, uint8_t key) {
    street_play(city, (CityInput){.keys = key}, 0);
}

OrderOutcome street_carry_out(City *city, Entity person, Order order, float most_s) {
    person_order(city, person, &order);
    for (int tick = 0; tick < TICKS(most_s) && person_outcome(city, person).state == ORDER_RUNNING;
         tick++)
        street_play(city, (CityInput){0}, 0);
    return person_outcome(city, person);
}

void street_build(Physics *physics, Pose pose, Vec3 size_m) {
    physics_reserve(physics, 1);
    physics_add(physics, &(BodyDef){SHAPE_BOX, size_m, .center = {0, 0, size_m.z / 2}, .pose = pose,
                                    .group = GROUP_GROUND, .collides_with = GROUP_ALL});
}
