#include "game/sim/city/people/boarding.h"
#include "game/sim/city/people/doing.h"
#include "game/sim/city/people/holding.h"
#include "game/sim/city/people/moves.h"
#include "game/sim/city/people/wayfinding.h"
#include "game/sim/components/body.h"
#include "game/sim/components/transform.h"

#define PROGRESS_M 1.5f
#define ARMS_REACH_M 0.95f
#define ORDERED_WALK_MPS 1.8f

enum {
    JAMMED_TICKS = TICKS(1.5),
    STALLED_TICKS = TICKS(6),
    LONGEST_WAIT_TICKS = TICKS(20),
    STOOP_TICKS = TICKS(0.3),
    HANDLING_TICKS = TICKS(0.6),
};

static const Stride STAND = {0};

static Stride done(Person *person) {
    person->doing.outcome = (OrderOutcome){ORDER_DONE, ""};
    return STAND;
}

static Stride fail(Person *person, const char *reason) {
    person->doing.outcome = (OrderOutcome){ORDER_FAILED, reason};
    return STAND;
}

static Stride wait_or_fail(Person *person, int patience_ticks, const char *reason) {
    return ++person->doing.stalled_ticks > patience_ticks ? fail(person, reason) : STAND;
}

Vec3 velocity_towards(Vec3 from, Vec3 waypoint, Vec3 goal, float pace_mps) {
    float braking_mps = 0.6f + 4 * level_distance_m(from, goal);
    return vec3_scale(level_unit(vec3_sub(waypoint, from)), minf(pace_mps, braking_mps));
}

static Stride walk_to(City *city, Person *person, Vec3 goal) {
    Doing *doing = &person->doing;
    Vec3 here = person->walker.position;
    if (!level_within(here, doing->last_progress, PROGRESS_M)) {
        doing->last_progress = here;
        doing->stalled_ticks = 0;
    }
    if (++doing->stalled_ticks > STALLED_TICKS)
        return fail(person, "the way is blocked");
    doing->jammed |= doing->stalled_ticks > JAMMED_TICKS;
    if (!doing->has_waypoint || doing->ticks % (3 * THINK_TICKS) == 0 ||
        level_within(here, doing->waypoint, 0.15f))
        doing->waypoint = doing->jammed ? way_next_point_in_jam(city, here, goal)
                                        : way_next_point(city, here, goal);
    doing->has_waypoint = true;
    const Person *led = crowd_find(city, person->held);
    if (led && !level_within(here, led->walker.position, 2))
        return STAND;
    bool runs =
        doing->order.run || (doing->order.kind == ORDER_FOLLOW && !level_within(here, goal, 6));
    /* A hop frees them from most things that a foot catches on. */
    return (Stride){
        velocity_towards(here, doing->waypoint, goal, runs ? RUN_MPS : ORDERED_WALK_MPS),
        doing->stalled_ticks == STALLED_TICKS / 2};
}

static bool is_near(const Person *person, Vec3 goal, float within_m) {
    return level_within(person->walker.position, goal, within_m) &&
           fabsf(person->walker.position.z - goal.z) < 2.5f;
}

/* Where it stands, and how far it reaches from there. False if it is gone. */
static bool locate(const City *city, Entity target, Vec3 *at, float *radius_m) {
    const Person *person = crowd_find(city, target);
    const Transform *transform = world_state(city->sim.world, target, TRANSFORM);
    const BodyTuning *body = world_tuning(city->sim.world, target, BODY);
    CarBox box;
    if (!person && !transform)
        return false;
    *at = person ? person->walker.position : transform->pose.position;
    *radius_m = body ? vec3_length(level(body->size_m)) / 2 : 0;
    if (car_box_of(city->sim.world, person ? person->seat.car : target, &box))
        *radius_m = box.reach_m;
    return true;
}

static Stride go(City *city, Person *person) {
    const Order *order = &person->doing.order;
    Vec3 goal = way_reachable_goal(city, order->at);
    return is_near(person, goal, order->within_m ?: 0.3f) ? done(person)
                                                          : walk_to(city, person, goal);
}

static Stride follow(City *city, Person *person) {
    Doing *doing = &person->doing;
    Vec3 at;
    float radius_m;
    if (!locate(city, doing->order.target, &at, &radius_m))
        return fail(person, "there is nobody to follow");
    /* Once they have stopped, they let the other get a step ahead before setting off again. */
    float slack_m = doing->has_waypoint ? 0 : 0.7f;
    if (!is_near(person, at, radius_m + slack_m + (doing->order.within_m ?: 1.5f)))
        return walk_to(city, person, at);
    doing->has_waypoint = false;
    doing->stalled_ticks = 0;
    walker_turn(&person->walker, vec3_sub(at, person->walker.position));
    return STAND;
}

static Stride face(City *city, Person *person) {
    const Order *order = &person->doing.order;
    Vec3 at = order->at;
    float radius_m;
    if (order->target.generation && !locate(city, order->target, &at, &radius_m))
        return fail(person, "there is nothing to face");
    return walker_turn(&person->walker, vec3_sub(at, person->walker.position)) ? done(person)
                                                                               : STAND;
}

static Stride enter(City *city, Person *person) {
    CarSeat seat = {person->doing.order.target, person->doing.order.seat};
    if (car_seat_count(city, seat.car) == 0)
        return fail(person, "the car is gone");
    if (!seat_settle(city, &seat))
        return fail(person, "the car has no such seat free");
    const Person *holder = seat_holder(city, seat);
    bool can_be_pulled = holder && seat.seat == SEAT_DRIVER && holder->stance == STANCE_SEATED &&
                         !(holder->role == ROLE_PLAYER && person->role == ROLE_PLAYER);
    bool leaving = holder && holder->stance > STANCE_SEATED;
    if (holder && !can_be_pulled && !leaving)
        return fail(person, "the seat is taken");
    Doorstep step = seat_best_doorstep(city, seat);
    if (!is_near(person, step.at, step.clear ? 0.2f : 2.5f))
        return walk_to(city, person, step.at);
    if (leaving || car_speed_mps(city, seat.car) > BOARDING_MPS)
        return wait_or_fail(person, STALLED_TICKS, "the car does not stop");
    holding_let_go(city, person);
    boarding_begin(city, person, seat, step);
    return STAND;
}

/* Ticks since they began to reach, which they do once they face it. Until then it is 0. */
static int reach_for(Person *person, Vec3 at, Deed action) {
    Doing *doing = &person->doing;
    if (!doing->last_step_tick &&
        walker_turn(&person->walker, vec3_sub(at, person->walker.position))) {
        doing->last_step_tick = doing->ticks;
        person_play_action(person, action);
    }
    return doing->last_step_tick ? doing->ticks - doing->last_step_tick : 0;
}

static Stride grab_person(City *city, Person *person, Person *other) {
    Vec3 at = other->walker.position;
    if (person_is_with_car(other))
        at = seat_doorstep(city, other->seat).position;
    if (!is_near(person, at, ARMS_REACH_M + (person_is_with_car(other) ? 0.4f : 0)))
        return walk_to(city, person, at);
    walker_turn(&person->walker, vec3_sub(other->walker.position, person->walker.position));
    if (other->stance == STANCE_SEATED && !person_is_busy(other))
        doing_begin(city, other, &(Order){ORDER_GET_OUT});
    if (other->stance != STANCE_FREE)
        return wait_or_fail(person, LONGEST_WAIT_TICKS, "they are out of reach");
    if (person_is_busy(other))
        fail(other, "they were taken by the arm");
    if (other->role == ROLE_PEDESTRIAN)
        crowd_set_role(city, other, ROLE_CAST);
    holding_take(city, person, other->entity);
    return done(person);
}

static Stride grab(City *city, Person *person) {
    Entity target = person->doing.order.target;
    const BodyTuning *body = world_tuning(city->sim.world, target, BODY);
    Vec3 at;
    float radius_m;
    if (!locate(city, target, &at, &radius_m) || entity_equal(target, person->entity))
        return fail(person, "there is nothing to grab");
    if (entity_equal(person->held, target))
        return person->doing.last_step_tick && reach_for(person, at, DEED_GRAB) < HANDLING_TICKS
                   ? STAND
                   : done(person);
    if (person->held.generation || holding_holder(city, target))
        return fail(person, person->held.generation ? "their hands are full" : "another has it");
    if (crowd_find(city, target))
        return grab_person(city, person, crowd_find(city, target));
    if (car_seat_count(city, target) > 0 || (body && body->mass_kg == 0))
        return fail(person, "it cannot be lifted");
    if (!person->doing.last_step_tick && !is_near(person, at, radius_m + ARMS_REACH_M / 2))
        return walk_to(
            city, person,
            vec3_step(at, level_unit(vec3_sub(person->walker.position, at)), radius_m + 0.1f));
    if (reach_for(person, at, DEED_GRAB) >= STOOP_TICKS)
        holding_take(city, person, target);
    return STAND;
}

/* The last steps are the other's own, and the order comes out as theirs does. */
static Stride put_person(City *city, Person *person) {
    Doing *doing = &person->doing;
    const Order *order = &doing->order;
    Person *other = crowd_find(city, doing->handed.generation ? doing->handed : person->held);
    if (!other)
        return fail(person, "they are gone");
    if (doing->handed.generation) {
        walker_turn(&person->walker, vec3_sub(other->walker.position, person->walker.position));
        doing->outcome = other->doing.outcome;
        return STAND;
    }
    CarSeat seat = {order->target, order->seat};
    bool into_car = order->target.generation;
    if (into_car && !seat_settle(city, &seat))
        return fail(person, "the car has no such seat free");
    Vec3 goal = into_car ? seat_doorstep(city, seat).position : order->at;
    if (!is_near(person, goal, 1.5f))
        return walk_to(city, person, goal);
    doing->handed = other->entity;
    doing_begin(city, other,
                &(Order){into_car ? ORDER_ENTER : ORDER_GO, goal, seat.car, seat.seat});
    return STAND;
}

static Stride put(City *city, Person *person) {
    Doing *doing = &person->doing;
    if (doing->handed.generation || crowd_find(city, person->held))
        return put_person(city, person);
    Vec3 at = doing->order.at;
    float radius_m = 0;
    if (!doing->last_step_tick && !person->held.generation)
        return fail(person, "their hands are empty");
    if (doing->order.target.generation && !locate(city, doing->order.target, &at, &radius_m))
        return fail(person, "there is nowhere to put it");
    at = way_reachable_goal(city, at);
    if (!doing->last_step_tick && !is_near(person, at, 1.2f))
        return walk_to(city, person, at);
    int ticks = reach_for(person, at, DEED_PUT);
    if (ticks == STOOP_TICKS)
        holding_put_down(city, person, at);
    return ticks < HANDLING_TICKS ? STAND : done(person);
}

static bool sits_as_ordered(const Person *person) {
    const Order *order = &person->doing.order;
    return order->kind == ORDER_ENTER && entity_equal(order->target, person->seat.car) &&
           (order->seat == SEAT_ANY_PASSENGER ? person->seat.seat != SEAT_DRIVER
                                              : order->seat == person->seat.seat);
}

static Stride step_seated(City *city, Person *person) {
    if (sits_as_ordered(person) || person->doing.order.kind == ORDER_FACE)
        return done(person);
    if (car_speed_mps(city, person->seat.car) > BOARDING_MPS)
        return wait_or_fail(person, LONGEST_WAIT_TICKS, "the car does not stop");
    person->doing.stalled_ticks = 0;
    return boarding_begin_leaving(city, person) ? STAND
                                                : fail(person, "there is no room to get out");
}

Stride doing_step(City *city, Person *person) {
    static Stride (*const STEPS[])(City *, Person *) = {
        [ORDER_GO] = go,       [ORDER_FOLLOW] = follow, [ORDER_FACE] = face,
        [ORDER_ENTER] = enter, [ORDER_GRAB] = grab,     [ORDER_PUT] = put,
    };
    OrderKind kind = person->doing.order.kind;
    person->doing.ticks++;
    if (person->stance == STANCE_SEATED)
        return step_seated(city, person);
    if (person->stance != STANCE_FREE)
        return STAND;
    return kind == ORDER_GET_OUT ? done(person) : STEPS[kind](city, person);
}

void doing_begin(City *city, Person *person, const Order *order) {
    Person *leader = crowd_find(city, person->leader);
    if (leader && order->kind != ORDER_NONE)
        holding_let_go(city, leader);
    person->cross_ticks = 0;
    person->doing = (Doing){*order,
                            {order->kind == ORDER_NONE ? ORDER_DONE : ORDER_RUNNING, ""},
                            .last_progress = person->walker.position};
}

void person_order(City *city, Entity entity, const Order *order) {
    Person *person = crowd_find(city, entity);
    if (!person)
        return;
    if (person->role == ROLE_PEDESTRIAN)
        crowd_set_role(city, person, ROLE_CAST);
    person->stroll.leaving = false;
    doing_begin(city, person, order);
}

OrderOutcome person_outcome(const City *city, Entity entity) {
    const Person *person = crowd_find(city, entity);
    return person ? person->doing.outcome : (OrderOutcome){ORDER_FAILED, "they are gone"};
}
