#include "game/sim/city/people/moves.h"

#define NOTICED_M 30.0f
#define FOOTSTEPS_HEARD_M 9.0f
#define RUNNING_FROM_MPS 2.9f
#define HARD_LANDING_MPS 3.5f

static int clip_for(const Person *person, Deed action) {
    return persona_find_clip(person->persona, DEED_ACTIONS[action]);
}

void person_play_action(Person *person, Deed action) {
    animation_play(&person->animation, person->persona, clip_for(person, action));
}

void person_stop_action(Person *person, Deed action) {
    animation_stop(&person->animation, person->persona, clip_for(person, action));
}

void people_play_effect(City *city, const Ref *effect, Vec3 at) {
    if (effect->target && city_distance_to_players_m(city, at) < NOTICED_M)
        effects_play(&city->sim.effects, effect->target, (Pose){at, QUAT_IDENTITY}, (Vec3){0},
                     city->sim.tick);
}

static bool body_clip_is_over(const Person *person) {
    const ClipTime *time = &person->animation.layers[LAYER_BODY].now;
    return time->clip == 0 || time->share == 1;
}

static Deed action_on_foot(const Person *person, const Walker *before) {
    const Walker *walker = &person->walker;
    float speed_mps = vec3_length(level(walker->velocity_mps));
    if (walker->swimming)
        return DEED_SWIM;
    if (person->dodge_ticks > 0)
        return DEED_DODGE;
    if (walker->velocity_mps.z > 0)
        return DEED_JUMP;
    if (walker->air_ticks > TICKS(0.12))
        return DEED_FALL;
    /* A margin, so that a pace on the line between two gaits does not flit between them. */
    if (speed_mps > RUNNING_FROM_MPS - (person->action == DEED_RUN ? 0.4f : 0))
        return DEED_RUN;
    if (speed_mps > (person->action == DEED_WALK ? 0.1f : 0.25f))
        return DEED_WALK;
    bool landing = person->action == DEED_LAND ? !body_clip_is_over(person)
                                               : before->velocity_mps.z < -HARD_LANDING_MPS;
    if (landing)
        return DEED_LAND;
    return person->cross_ticks > 0 ? DEED_CROSS : DEED_IDLE;
}

static Deed action_of(const Person *person, const Walker *before) {
    static const Deed OF_STANCE[] = {
        [STANCE_TUMBLING] = DEED_TUMBLE,     [STANCE_GETTING_UP] = DEED_GET_UP,
        [STANCE_OPENING] = DEED_OPEN_DOOR,   [STANCE_PULLING] = DEED_PULL_OUT,
        [STANCE_SITTING_DOWN] = DEED_SIT,    [STANCE_SEATED] = DEED_RIDE,
        [STANCE_GETTING_OUT] = DEED_GET_OUT, [STANCE_PULLED] = DEED_BE_PULLED,
    };
    if (person->stance <= STANCE_LED)
        return action_on_foot(person, before);
    if (person->stance == STANCE_SEATED && person->seat.seat == SEAT_DRIVER)
        return DEED_DRIVE;
    /* That clip goes on until they are lying in the road. */
    if (person->stance == STANCE_TUMBLING && person->action == DEED_BE_PULLED)
        return DEED_BE_PULLED;
    return OF_STANCE[person->stance];
}

void person_start_moves(Person *person) {
    person->animation.layers[LAYER_BODY] = (AnimationLayer){0};
    person->action = action_of(person, &person->walker);
    person->gesture = 0;
    person->step_lag_m = 0;
    person_play_action(person, person->action);
}

static bool gesture_is_over(const Person *person) {
    return person->animation.layers[LAYER_BODY].now.clip != person->gesture ||
           (body_clip_is_over(person) && !persona_clip(person->persona, person->gesture)->keep);
}

static bool is_slowing(const Person *person, const Walker *before) {
    return vec3_length(person->walker.velocity_mps) < vec3_length(before->velocity_mps);
}

static void smooth_steps(Person *person, const Walker *before) {
    float stepped_m = person->walker.position.z - before->position.z;
    bool grounded = before->air_ticks == 0 && person->walker.air_ticks == 0;
    if (grounded && !person_is_with_car(person) && fabsf(stepped_m) <= WALKER_STEP_M)
        person->step_lag_m -= stepped_m;
    person->step_lag_m = fabsf(person->step_lag_m) < 1e-3f ? 0 : person->step_lag_m * 0.85f;
}

void person_advance_animation(City *city, Person *person, Vec3 feet, float moved_m) {
    if (animation_advance(&person->animation, person->persona, TICK_S, moved_m) &&
        city_distance_to_players_m(city, feet) < FOOTSTEPS_HEARD_M)
        people_play_effect(city, &person->persona->effects.step, feet);
}

void person_step_moves(City *city, Person *person, const Walker *before) {
    const PersonEffects *effects = &person->persona->effects;
    Vec3 feet = person->walker.position;
    Deed action = action_of(person, before);
    if (person->gesture &&
        (action == DEED_CROSS || (action <= DEED_RUN && is_slowing(person, before))))
        action = DEED_IDLE;
    if (action != person->action || (person->gesture && gesture_is_over(person))) {
        person->action = action;
        person->gesture = 0;
        person_play_action(person, action);
        if (action == DEED_JUMP)
            people_play_effect(city, &effects->jump, feet);
    }
    if (before->velocity_mps.z < -HARD_LANDING_MPS && person->walker.air_ticks == 0 &&
        !person->walker.swimming && !person_is_with_car(person))
        people_play_effect(city, &effects->land, feet);
    person_advance_animation(city, person, feet, level_distance_m(before->position, feet));
    smooth_steps(person, before);
}

bool person_play(City *city, Entity entity, const char *action) {
    Person *person = crowd_find(city, entity);
    int number = person ? persona_find_clip(person->persona, action) : 0;
    if (!number)
        return false;
    bool takes_body = persona_clip(person->persona, number)->layer == LAYER_BODY;
    if (takes_body && person->stance != STANCE_FREE)
        return true;
    if (takes_body) {
        /* So that coming to a stand, if they have only just stopped, does not end it. */
        person->action = DEED_IDLE;
        person->gesture = number;
    }
    animation_play(&person->animation, person->persona, number);
    return true;
}

void person_stop(City *city, Entity entity, const char *action) {
    Person *person = crowd_find(city, entity);
    int number = person ? persona_find_clip(person->persona, action) : 0;
    if (!number)
        return;
    if (person->gesture == number) {
        person->gesture = 0;
        person_play_action(person, person->action);
    } else if (persona_clip(person->persona, number)->layer != LAYER_BODY) {
        animation_stop(&person->animation, person->persona, number);
    }
}

bool person_is_playing(const City *city, Entity entity, const char *action) {
    const Person *person = crowd_find(city, entity);
    return person && animation_is_playing(&person->animation, person->persona,
                                          persona_find_clip(person->persona, action));
}
