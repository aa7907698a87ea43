#include "game/sim/city/people/holding.h"

#include "game/sim/city/people/moves.h"
#include "game/sim/city/people/wayfinding.h"
#include "game/sim/components/body.h"
#include "game/sim/components/transform.h"

#define ABREAST_M 0.62f
#define OVERHEAD_M 1.74f

enum { LIFT_TICKS = TICKS(0.3) };

Person *holding_holder(const City *city, Entity target) {
    for (int i = 0; i < city->crowd->notable_count; i++)
        if (entity_equal(city->crowd->notable[i]->held, target))
            return city->crowd->notable[i];
    return NULL;
}

static void set_solid(City *city, Entity thing, bool solid) {
    const Body *body = world_state(city->sim.world, thing, BODY);
    const BodyTuning *tuning = world_tuning(city->sim.world, thing, BODY);
    if (body)
        physics_set_collides_with(city->sim.physics, body->handle,
                                  solid ? tuning->collides_with : 0);
}

/* From its underside up to its origin. */
static float origin_height_m(const City *city, Entity thing) {
    const BodyTuning *tuning = world_tuning(city->sim.world, thing, BODY);
    return tuning ? tuning->size_m.z / 2 - tuning->center.z : 0;
}

static void move_thing(City *city, Entity thing, Pose pose) {
    Transform *transform = world_state(city->sim.world, thing, TRANSFORM);
    Pose previous = transform->previous;
    if (world_state(city->sim.world, thing, BODY))
        body_place(city->sim.world, thing, &(BodyMotion){pose});
    *transform = (Transform){pose, previous};
}

void holding_take(City *city, Person *person, Entity target) {
    Person *other = crowd_find(city, target);
    person->held = target;
    person->held_ticks = 0;
    person_play_action(person, other ? DEED_LEAD : DEED_CARRY);
    if (!other) {
        set_solid(city, target, false);
        return;
    }
    holding_let_go(city, other);
    other->leader = person->entity;
    other->dodge_ticks = 0;
    person_set_stance(other, STANCE_LED);
    person_play_action(other, DEED_BE_LED);
}

void holding_put_down(City *city, Person *person, Vec3 at) {
    Entity held = person->held;
    if (!held.generation)
        return;
    person->held = (Entity){0};
    person_stop_action(person, DEED_LEAD);
    person_stop_action(person, DEED_CARRY);
    Person *other = crowd_find(city, held);
    if (other) {
        other->leader = (Entity){0};
        person_set_stance(other, STANCE_FREE);
        person_stop_action(other, DEED_BE_LED);
    } else if (world_type_of(city->sim.world, held)) {
        walker_find_floor(city->sim.physics, &at, 0.3f, 2);
        move_thing(
            city, held,
            (Pose){raised(at, origin_height_m(city, held)), walker_pose(&person->walker).rotation});
        set_solid(city, held, true);
    }
}

void holding_let_go(City *city, Person *person) {
    if (!person->held.generation)
        return;
    Walker ahead = person->walker;
    walker_shove(&ahead, heading_ahead(ahead.heading_rad), city->sim.physics);
    holding_put_down(city, person, ahead.position);
}

void holding_free(City *city, Person *person) {
    Person *leader = crowd_find(city, person->leader);
    holding_let_go(city, person);
    if (leader)
        holding_let_go(city, leader);
}

Stride holding_led_stride(const City *city, const Person *person) {
    const Walker *leader = &crowd_find(city, person->leader)->walker;
    Vec3 here = person->walker.position, ahead = heading_ahead(leader->heading_rad);
    Vec3 place = vec3_step(vec3_step(leader->position, level_left(ahead), ABREAST_M), ahead, 0.12f);
    /* Where there is no room for two, they follow. */
    if (car_boxes_at(&city->crowd->cars, place) || !way_is_open(city, leader->position, place) ||
        !way_is_open(city, here, place))
        place =
            vec3_step(leader->position, level_unit(vec3_sub(here, leader->position)), ABREAST_M);
    if (!level_within(here, place, 1.5f))
        place = way_next_point(city, here, place);
    Vec3 velocity = vec3_step(level(leader->velocity_mps), level_between(here, place), 5);
    return (Stride){vec3_length(velocity) < 0.3f ? (Vec3){0} : at_most(velocity, RUN_MPS)};
}

void holding_step(City *city, Person *person) {
    const Transform *thing = world_state(city->sim.world, person->held, TRANSFORM);
    if (crowd_find(city, person->held))
        return;
    if (!thing) {
        holding_let_go(city, person);
        return;
    }
    float height_m = OVERHEAD_M * person->persona->size + origin_height_m(city, person->held);
    Pose overhead = {raised(person->pose.position, height_m), person->pose.rotation};
    int left_ticks = LIFT_TICKS - person->held_ticks++;
    move_thing(city, person->held,
               left_ticks > 1 ? pose_lerp(thing->pose, overhead, 2 / (float)left_ticks) : overhead);
}

void person_let_go(City *city, Entity entity) {
    Person *person = crowd_find(city, entity);
    if (person)
        holding_let_go(city, person);
}
