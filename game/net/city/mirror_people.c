#include "game/net/city/mirror_state.h"
#include "game/sim/city/people/moves.h"
#include "game/sim/components/transform.h"

#define LEAP_M 2.0f
#define DOORWAYS_A_SECOND 2.5f

/* No clip has this number, so whichever the server names next is started. */
enum { CLIP_UNKNOWN = -1 };

static bool is_predicted(const CityMirror *mirror, int number) {
    return mirror->self.moves == MOVES_FEET && number == mirror->self.news.person;
}

static void replace(CityMirror *mirror, int number, const PersonNews *news) {
    City *city = mirror->city;
    Crowd *crowd = city->crowd;
    Person *person = &crowd->people[number];
    Pose pose = person_motion_at(&news->motion, city->sim.tick);
    world_destroy(city->sim.world, person->entity);
    world_flush(city->sim.world);
    mirror->people[number] = (MirroredPerson){.car = NO_NUMBER, .truth = pose};
    *person = (Person){.player = NO_PLAYER, .doing.outcome.reason = ""};
    if (news->persona) {
        person->entity = world_spawn(city->sim.world, &(Spawn){crowd->type, pose});
        person->persona = news->persona;
        person->previous = person->pose = pose;
        person->walker.position = pose.position;
        person->inside = news->inside;
        crowd->used = number < crowd->used ? crowd->used : number + 1;
        world_flush(city->sim.world);
    }
    crowd_set_role(city, person, news->is_player ? ROLE_PLAYER : ROLE_CAST);
}

void mirror_take_person(CityMirror *mirror, int number, const Record *record) {
    MirroredPerson *mirrored = &mirror->people[number];
    Person *person = &mirror->city->crowd->people[number];
    PersonNews news = {0};
    carry_person_news(&(Carrier){.in = record, .assets = mirror->def.assets}, &news);
    if (!person->entity.generation || news.birth != mirrored->news.birth ||
        news.persona != person->persona)
        replace(mirror, number, &news);
    mirrored->news = news;
    if (!person->entity.generation)
        return;
    person->stance = news.stance;
    person->whim = (uint32_t)news.whim;
    person->outfit = news.outfit ?: person->persona->outfits.items[0].target;
    /* They are shown leaving a car for a moment after the server has done with it. */
    if (news.car != NO_NUMBER) {
        mirrored->car = news.car;
        person->seat.seat = news.seat;
        person->side = news.side;
        person->outside = news.outside;
    }
}

static Pose present_pose(const CityMirror *mirror, int number) {
    return is_predicted(mirror, number)
               ? walker_pose(&mirror->self.walker)
               : person_motion_at(&mirror->people[number].news.motion, mirror->city->sim.tick);
}

static void correct(CityMirror *mirror, int number) {
    MirroredPerson *mirrored = &mirror->people[number];
    Pose truth = present_pose(mirror, number);
    smoothing_absorb(&mirrored->smoothing, mirrored->truth, truth);
    mirrored->truth = truth;
}

static void find_car(const CityMirror *mirror, int number, Person *person) {
    const MirroredPerson *mirrored = &mirror->people[number];
    bool has_one = person->inside > 0 || mirrored->news.car != NO_NUMBER;
    person->seat.car = mirrored_car(mirror, has_one ? mirrored->car : NO_NUMBER);
}

void mirror_correct_people(CityMirror *mirror) {
    for (int number = 0; number < mirror->city->crowd->used; number++) {
        Person *person = mirrored_person(mirror, number);
        if (!person)
            continue;
        find_car(mirror, number, person);
        if (person->inside == 0)
            correct(mirror, number);
    }
}

static void move(CityMirror *mirror, int number, Person *person) {
    MirroredPerson *mirrored = &mirror->people[number];
    bool was_inside = person->inside > 0;
    person->inside = approachf(person->inside, mirrored->news.inside, DOORWAYS_A_SECOND * TICK_S);
    find_car(mirror, number, person);
    const Transform *car = world_state(mirror->city->sim.world, person->seat.car, TRANSFORM);
    if (person->inside > 0 && car) {
        mirrored->truth = (Pose){pose_to_world(car->pose, person->outside),
                                 present_pose(mirror, number).rotation};
        mirrored->smoothing = (Smoothing){0};
        person->pose = pose_lerp(mirrored->truth, car->pose, person->inside);
        return;
    }
    if (was_inside)
        correct(mirror, number);
    mirrored->truth = present_pose(mirror, number);
    person->pose = smoothing_show(&mirrored->smoothing, mirrored->truth);
}

static void start_clips(MirroredPerson *mirrored, Person *person, ClipLayer first) {
    for (ClipLayer layer = first; layer < LAYER_COUNT; layer++) {
        int32_t clip = mirrored->news.clips[layer];
        if (clip == mirrored->clips[layer])
            continue;
        mirrored->clips[layer] = clip;
        if (clip)
            animation_play(&person->animation, person->persona, clip);
        else
            animation_stop(&person->animation, person->persona,
                           person->animation.layers[layer].now.clip);
    }
}

static void animate_self(CityMirror *mirror, MirroredPerson *mirrored, Person *person) {
    person->walker = mirror->self.walker;
    mirrored->clips[LAYER_BODY] = CLIP_UNKNOWN;
    start_clips(mirrored, person, LAYER_BODY + 1);
    person_step_moves(mirror->city, person, &mirror->self.last_walker);
}

static void animate_other(City *city, MirroredPerson *mirrored, Person *person) {
    const PersonMotion *motion = &mirrored->news.motion;
    Vec3 feet = person->pose.position;
    person->walker = (Walker){feet, motion->velocity_mps, motion->heading_rad, motion->airborne};
    person->action = DEED_COUNT;
    person->step_lag_m = 0;
    if (city->sim.unseen)
        return;
    start_clips(mirrored, person, LAYER_BODY);
    float moved_m = person->inside > 0 ? 0 : level_distance_m(person->previous.position, feet);
    person_advance_animation(city, person, feet, moved_m);
}

void mirror_show_people(CityMirror *mirror) {
    City *city = mirror->city;
    for (int number = 0; number < city->crowd->used; number++) {
        Person *person = mirrored_person(mirror, number);
        if (!person)
            continue;
        person->previous = person->pose;
        move(mirror, number, person);
        if (vec3_distance(person->previous.position, person->pose.position) > LEAP_M)
            person->previous = person->pose;
        if (is_predicted(mirror, number))
            animate_self(mirror, &mirror->people[number], person);
        else
            animate_other(city, &mirror->people[number], person);
        *(Transform *)world_state(city->sim.world, person->entity, TRANSFORM) =
            (Transform){person->pose, person->previous};
    }
}
