#include "game/sim/city/people/shown.h"

#include "common/text.h"
#include "game/engine/defs/coachwork.h"
#include "game/sim/city/people/on_foot.h"
#include "game/sim/city/people/seats.h"
#include "game/sim/components/children.h"
#include "game/sim/components/transform.h"
#include "game/sim/components/vehicle.h"

/* Cars further off keep their dark glass, and nobody is drawn in them. */
#define SEEN_INTO_M 26.0f
/* Of someone of size 1 who is seated: from their hips up to the top of a hat, and from their middle
 * to the side of it. The clips have their hips this far above their origin. */
#define SEATED_HEIGHT_M 0.98f
#define SEATED_HALF_WIDTH_M 0.27f
#define SEATED_HIPS_M 0.1f

static bool find_socket(const Model *model, const char *name, float side, Vec3 *at) {
    for (int i = 0; i < model->sockets.count; i++) {
        const Socket *socket = &model->sockets.items[i];
        bool mirrored = socket->at.x * side < 0;
        if (text_equal(socket->name, name) && (socket->mirror || !mirrored)) {
            *at = socket_position(socket, mirrored);
            return true;
        }
    }
    return false;
}

/* The size of the largest person who fits with their hips there. */
static float room_at(const Drawable *car, Vec3 hips) {
    const Coachwork *coach = coachwork_of(car->model);
    if (!coach || coach->open_top)
        return 0.9f;
    float above_m = (curve_at(&coach->roof, hips.y) - 0.04f - hips.z) * car->scale.z;
    float beside_m = (coach->roof_width + 0.04f - fabsf(hips.x)) * car->scale.x;
    return minf(above_m / SEATED_HEIGHT_M, beside_m / SEATED_HALF_WIDTH_M);
}

static Pose on_car(const Drawable *car, Vec3 in_model, float below_m) {
    return (Pose){raised(vec3_add(car->offset, vec3_mul(in_model, car->scale)), -below_m),
                  QUAT_IDENTITY};
}

bool person_look_seat(PersonLook *look, const Drawable *car, SeatName seat) {
    const Persona *persona = look->persona;
    Vec3 hips;
    if (!find_socket(car->model, seat < SEAT_REAR_LEFT ? "seat" : "rear_seat", seat_side(seat),
                     &hips))
        return false;
    float size = minf(persona->size, room_at(car, hips) / maxf(persona->head_size, 1));
    Pose local = on_car(car, hips, SEATED_HIPS_M * size);
    look->previous = pose_compose(car->previous, local);
    look->pose = pose_compose(car->pose, local);
    look->shrunk = 1 - size / persona->size;
    look->seated = 1;
    return true;
}

static bool drawable_of_car(const City *city, Entity car, Drawable *drawable) {
    const Look *look = world_state(city->sim.world, car, LOOK);
    const Transform *transform = world_state(city->sim.world, car, TRANSFORM);
    if (look)
        *drawable = drawable_of(look, transform->previous, transform->pose);
    return look;
}

/* From where they stand, over the sill at the door's socket, to the seat. */
static void put_in_doorway(PersonLook *look, const Person *person, const Drawable *car) {
    const float AT_SILL = 0.55f;
    Pose standing = {pose_to_world(car->pose, person->outside),
                     walker_pose(&person->walker).rotation};
    Vec3 moved = vec3_sub(car->pose.position, car->previous.position), sill;
    Vec3 seated = look->pose.position;
    float inside = person->inside;
    look->pose = pose_lerp(standing, look->pose, inside);
    if (person->side != 0 && find_socket(car->model, "door", person->side, &sill)) {
        sill = pose_compose(car->pose, on_car(car, sill, 0)).position;
        look->pose.position = inside < AT_SILL
                                  ? vec3_lerp(standing.position, sill, inside / AT_SILL)
                                  : vec3_lerp(sill, seated, rampf(AT_SILL, 1, inside));
    }
    look->previous = (Pose){vec3_sub(look->pose.position, moved), look->pose.rotation};
    look->seated = rampf(0, AT_SILL, inside);
    look->shrunk *= look->seated;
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
        put_in_doorway(look, person, &car);
    return true;
}

bool person_look(const City *city, Entity entity, PersonLook *look) {
    const Person *person = crowd_find(city, entity);
    return person && look_of(city, person, look);
}

static void add_person(Snapshot *snapshot, const PersonLook *look) {
    snapshot->drawables.items =
        memory_grow(snapshot->drawables.items, &snapshot->drawables.capacity,
                    snapshot->drawables.count + MAX_PERSON_DRAWABLES, sizeof(Drawable));
    snapshot->drawables.count += (size_t)person_assemble(
        look, snapshot->tick, snapshot->drawables.items + snapshot->drawables.count);
}

static bool is_seen_into(const Model *model, Vec3 position, Vec3 eye) {
    const Coachwork *coach = coachwork_of(model);
    return level_within(position, eye, coach && coach->open_top ? PEOPLE_SIGHT_M : SEEN_INTO_M);
}

static void add_unnamed_driver(Snapshot *snapshot, const City *city, Entity entity, Vec3 eye) {
    Drawable car;
    if (!car_has_unnamed_driver(city, entity) || !drawable_of_car(city, entity, &car) ||
        !is_seen_into(car.model, car.pose.position, eye))
        return;
    uint32_t whim = unnamed_driver_whim(entity);
    PersonDef def = crowd_pick_looks(city->sim.assets, whim);
    PersonLook look = {def.persona, def.outfit, whim};
    animation_play(&look.animation, def.persona,
                   persona_find_clip(def.persona, PERSON_ACTION_NAMES[ACTION_DRIVE]));
    if (person_look_seat(&look, &car, SEAT_DRIVER))
        add_person(snapshot, &look);
}

static bool is_shown(const City *city, const Person *person, Vec3 eye) {
    const Look *car = world_state(city->sim.world, person->seat.car, LOOK);
    if (person->stance == STANCE_SEATED && car)
        return is_seen_into(car->model.target, person->pose.position, eye);
    return person->entity.generation && level_within(person->pose.position, eye, PEOPLE_SIGHT_M);
}

static void add_people(Snapshot *snapshot, const City *city, Vec3 eye) {
    const Crowd *crowd = city->crowd;
    PersonLook look;
    for (const Person *person = crowd->people; person != crowd->people + crowd->used; person++)
        if (is_shown(city, person, eye) && look_of(city, person, &look))
            add_person(snapshot, &look);
    for (const CarBox *box = crowd->cars.items; box != crowd->cars.items + crowd->cars.count; box++)
        if (level_within(box->center, eye, PEOPLE_SIGHT_M))
            add_unnamed_driver(snapshot, city, box->car, eye);
}

void people_fill_status(CitySnapshot *snapshot, const City *city, int player) {
    Vec3 eye = city->players[player].position;
    add_people(&snapshot->world, city, eye);
    const Vehicle *near =
        world_state(city->sim.world, player_seat_in_reach(city, player).car, VEHICLE);
    snapshot->status.car_in_reach = near ? vehicle_car(near) : NULL;
    snapshot->status.wardrobe = wardrobe_status(city, player);
}
