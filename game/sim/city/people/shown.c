#include "game/sim/city/people/shown.h"

#include "game/sim/city/people/cabin.h"
#include "game/sim/city/people/on_foot.h"
#include "game/sim/city/people/seats.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle.h"

static bool drawable_of_car(const City *city, Entity car, Drawable *drawable) {
    const Look *look = world_state(city->sim.world, car, LOOK);
    const Transform *transform = world_state(city->sim.world, car, TRANSFORM);
    if (look)
        *drawable = drawable_of(look, transform->previous, transform->pose);
    return look;
}

static bool look_of(const City *city, const Person *person, PersonLook *look) {
    *look = (PersonLook){person->persona,   person->outfit,   person->whim,
                         person->animation, person->previous, person->pose};
    if (person->inside == 0) {
        Vec3 ground = person->pose.position;
        if (person->walker.air_ticks > 0)
            walker_find_floor(city->sim.physics, &ground, 0.1f, 20);
        look->ground_z = ground.z;
        look->previous.position.z += person->step_lag_m;
        look->pose.position.z += person->step_lag_m;
        return true;
    }
    Drawable car;
    if (!drawable_of_car(city, person->seat.car, &car) ||
        !person_look_seat(look, &car, person->seat.seat))
        return person->inside < 0.5f;
    if (person->inside < 1)
        person_look_in_doorway(
            look, &car,
            (Pose){pose_to_world(car.pose, person->outside), walker_pose(&person->walker).rotation},
            person->side, person->inside);
    return true;
}

void snapshot_add_driver(Snapshot *snapshot, const City *city, Entity entity, uint32_t whim,
                         Vec3 eye) {
    Drawable car;
    if (!drawable_of_car(city, entity, &car) ||
        !cabin_is_seen_into(car.model, car.pose.position, eye))
        return;
    PersonDef def = crowd_pick_looks(city->sim.assets, whim);
    PersonLook look = {def.persona, def.outfit, whim};
    animation_play(&look.animation, def.persona,
                   persona_find_clip(def.persona, DEED_ACTIONS[DEED_DRIVE]));
    if (person_look_seat(&look, &car, SEAT_DRIVER))
        snapshot_add_person(snapshot, &look);
}

static bool is_shown(const City *city, const Person *person, Vec3 eye) {
    const Look *car = world_state(city->sim.world, person->seat.car, LOOK);
    if (person->stance == STANCE_SEATED && car)
        return cabin_is_seen_into(car->model.target, person->pose.position, eye);
    return person->entity.generation && level_within(person->pose.position, eye, PEOPLE_SIGHT_M);
}

static void add_people(Snapshot *snapshot, const City *city, Vec3 eye) {
    const Crowd *crowd = city->crowd;
    PersonLook look;
    for (const Person *person = crowd->people; person != crowd->people + crowd->used; person++)
        if (is_shown(city, person, eye) && look_of(city, person, &look))
            snapshot_add_person(snapshot, &look);
    for (const CarBox *box = crowd->cars.items; box != crowd->cars.items + crowd->cars.count; box++)
        if (level_within(box->center, eye, PEOPLE_SIGHT_M) &&
            car_has_unnamed_driver(city, box->car))
            snapshot_add_driver(snapshot, city, box->car, unnamed_driver_whim(box->car), eye);
}

void people_fill_status(CitySnapshot *snapshot, const City *city, int player) {
    Vec3 eye = city->players[player].position;
    for (size_t i = 0; i < snapshot->world.drawables.count; i++)
        cabin_show(&snapshot->world.drawables.items[i], eye);
    add_people(&snapshot->world, city, eye);
    const Vehicle *near =
        world_state(city->sim.world, player_seat_in_reach(city, player).car, VEHICLE);
    snapshot->status.car_in_reach = near ? vehicle_car(near) : NULL;
    snapshot->status.wardrobe = wardrobe_status(city, player);
}
