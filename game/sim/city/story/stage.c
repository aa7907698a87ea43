#include <stdio.h>

#include "common/text.h"
#include "game/sim/city/career/career.h"
#include "game/sim/city/career/delivery.h"
#include "game/sim/city/career/street_race.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/scripts/scripts.h"
#include "game/sim/city/story/progress.h"

#define ARRIVED_MPS 2.5f
#define CAR_GOAL_M 3.5f
#define SUNK_M 1.0f

const Stage *story_stage(const City *city) {
    const Story *story = city->story;
    bool playing = story && story->phase == STORY_PLAYING;
    return playing ? &story->mission->stages.items[story->stage] : NULL;
}

static const char *car_role(const Stage *stage) {
    return stage->delivery ? "truck" : stage->in;
}

Entity story_car(const City *city) {
    const Stage *stage = story_stage(city);
    return stage ? cast_member(&city->story->run.cast, car_role(stage)) : (Entity){0};
}

static bool is_out_of_the_car(const City *city) {
    const Player *player = &city->players[CAREER_PLAYER];
    Entity car = story_car(city);
    return car.generation && !(player->driving && entity_equal(player->car, car));
}

static bool is_contest(const Stage *stage) {
    return stage->race.target || stage->delivery || stage->wanted;
}

static void write_objective(const City *city, char text[EVENT_TEXT_BYTES]) {
    const Stage *stage = story_stage(city);
    bool has_more_to_it = stage->goal[0] || is_contest(stage) || stage->done_when.count;
    const Player *player = &city->players[CAREER_PLAYER];
    if (is_out_of_the_car(city) && player->car.generation && has_more_to_it)
        snprintf(text, EVENT_TEXT_BYTES, "Get out with {door}, and get into %s",
                 cast_title(&city->story->run.cast, car_role(stage)));
    else if (is_out_of_the_car(city) && has_more_to_it)
        snprintf(text, EVENT_TEXT_BYTES, "Walk up to %s and press {door} to get in",
                 cast_title(&city->story->run.cast, car_role(stage)));
    else
        text_store(text, EVENT_TEXT_BYTES, stage->objective);
}

/* A race that is under way and a delivery have goals of their own. */
static void point_the_way(City *city) {
    const Stage *stage = story_stage(city);
    const Cast *cast = &city->story->run.cast;
    Goal *goal = &city->players[CAREER_PLAYER].goals[GOAL_MISSION];
    Pose pose = POSE_IDENTITY;
    *goal = (Goal){.radius_m = stage->radius_m};
    if (is_out_of_the_car(city)) {
        goal->set = cast_locate(cast, car_role(stage), (Vec3){0}, &pose);
        goal->radius_m = CAR_GOAL_M;
    } else if (stage->race.target) {
        goal->set = street_race_phase(city) == STREET_RACE_NONE;
        pose = street_race_start(city, stage->race.target);
    } else if (stage->goal[0]) {
        goal->set = cast_locate(cast, stage->goal, (Vec3){0}, &pose);
    }
    goal->at = pose.position;
    text_store(goal->text, sizeof goal->text, city->story->mission->title);
}

void stage_begin(City *city, int index, int task) {
    Story *story = city->story;
    const Stage *stage = &story->mission->stages.items[index];
    story->stage = index;
    story->checkpoint = stage->checkpoint ? index : story->checkpoint;
    story->stage_ticks = 0;
    story->contest_begun = story->contest_won = false;
    run_start(&story->run, &stage->chain, task);
    scripts_tell(city, (CityEvent){EVENT_OBJECTIVE, CAREER_PLAYER}, stage->name, stage->objective);
}

void stage_end(City *city) {
    const Story *story = city->story;
    const Stage *stage = story_stage(city);
    city->players[CAREER_PLAYER].goals[GOAL_MISSION].set = false;
    if (stage->race.target)
        street_race_invite(city, NULL);
    if (!story->contest_begun || story->contest_won)
        return;
    if (stage->delivery && delivery_truck(city).generation)
        delivery_cancel(city);
    if (stage->wanted)
        police_pardon(city, CAREER_PLAYER);
}

static bool begin_contest(City *city, const Stage *stage) {
    const MissionLoad *load = stage->delivery;
    if (stage->race.target)
        street_race_invite(city, stage->race.target);
    if (stage->wanted)
        police_alarm(city, CAREER_PLAYER, stage->wanted);
    if (!load)
        return true;
    DeliveryOrder order = {town_find_place(city->town, load->from),
                           town_find_place(city->town, load->to), load->cargo.target, load->pieces};
    /* A delivery of the player's own must be finished first. */
    return order.from && order.to && delivery_begin(city, &order);
}

static bool heard_of_race(const City *city, const Stage *stage, CityEventKind kind) {
    const CityEvent *event = city_heard(city, kind, CAREER_PLAYER);
    return stage->race.target && event && text_equal(event->name, stage->race.name);
}

/* Gives the reason if it has been lost. */
static const char *watch_contest(City *city, const Stage *stage) {
    Story *story = city->story;
    if (!story->contest_begun) {
        story->contest_begun = begin_contest(city, stage);
        return NULL;
    }
    if (heard_of_race(city, stage, EVENT_RACE_LOST))
        return "The race was lost.";
    story->contest_won |= heard_of_race(city, stage, EVENT_RACE_WON);
    if (stage->wanted)
        story->contest_won = police_stars(city, CAREER_PLAYER) == 0;
    if (!stage->delivery || story->contest_won)
        return NULL;
    const CityEvent *spilled = city_heard(city, EVENT_CARGO_SPILLED, CAREER_PLAYER);
    if (spilled && spilled->amount < (float)stage->delivery->least)
        return "Too much of the load was spilled.";
    if (city_heard(city, EVENT_DELIVERY_FAILED, CAREER_PLAYER))
        return "The load did not arrive.";
    story->contest_won = city_heard(city, EVENT_DELIVERED, CAREER_PLAYER);
    return NULL;
}

static const char *first_failure(const Cast *cast, const Failures *failures) {
    for (int i = 0; i < failures->count; i++)
        if (conditions_hold(cast, &failures->items[i].when))
            return failures->items[i].reason;
    return NULL;
}

static float seconds_left(const City *city, const Stage *stage) {
    return stage->time_limit_s - (float)city->story->stage_ticks / TICKS_PER_SECOND;
}

/* Whoever is still at the wheel of a car that has sunk can have it put back on the road. */
static bool car_is_lost(const City *city, const Stage *stage) {
    const Cast *cast = &city->story->run.cast;
    Pose pose;
    if (!stage->in[0] || troupe_find_role(cast->troupe, stage->in) >= ROLE_PLAYER)
        return false;
    return !cast_locate(cast, stage->in, (Vec3){0}, &pose) ||
           (pose.position.z < city->town->water_z - SUNK_M && is_out_of_the_car(city));
}

/* The mission's own words come before ours. */
static const char *why_failed(City *city, const Stage *stage) {
    const Story *story = city->story;
    const char *reason = first_failure(&story->run.cast, &stage->failures)
                             ?: first_failure(&story->run.cast, &story->mission->failures);
    if (reason)
        return reason;
    if (city_heard(city, EVENT_ARRESTED, CAREER_PLAYER))
        return "You were arrested.";
    if (stage->time_limit_s > 0 && seconds_left(city, stage) <= 0)
        return "Time ran out.";
    if (car_is_lost(city, stage))
        return "The car was lost.";
    return is_contest(stage) ? watch_contest(city, stage) : NULL;
}

static bool has_arrived(const City *city, const Stage *stage) {
    const Player *player = &city->players[CAREER_PLAYER];
    Pose goal;
    return cast_locate(&city->story->run.cast, stage->goal, (Vec3){0}, &goal) &&
           vec3_distance(player->position, goal.position) <= stage->radius_m &&
           (!player->car.generation || vec3_length(player->velocity_mps) < ARRIVED_MPS);
}

static bool is_done(const City *city, const Stage *stage, RunState tasks) {
    const Story *story = city->story;
    if (!stage->goal[0] && !stage->in[0] && !is_contest(stage) && !stage->done_when.count)
        return tasks == RUN_DONE;
    return (!is_contest(stage) || story->contest_won) && !is_out_of_the_car(city) &&
           (!stage->goal[0] || has_arrived(city, stage)) &&
           conditions_hold(&story->run.cast, &stage->done_when);
}

RunState stage_step(City *city) {
    Story *story = city->story;
    const Stage *stage = story_stage(city);
    story->stage_ticks += story->stage_ticks < MAX_STAGE_TICKS;
    const char *reason = why_failed(city, stage);
    RunState tasks = reason ? RUN_FAILED : run_step(&story->run);
    if (!reason && tasks == RUN_FAILED && story->run.gave_reason)
        reason = story->run.reason;
    if (!reason && tasks == RUN_FAILED) {
        scripts_tell(city, (CityEvent){EVENT_SCRIPT_FAILED, CAREER_PLAYER},
                     story->mission->asset.name, story->run.reason);
        reason = "Things did not go to plan.";
    }
    if (reason) {
        text_store(story->reason, sizeof story->reason, reason);
        return RUN_FAILED;
    }
    point_the_way(city);
    return is_done(city, stage, tasks) ? RUN_DONE : RUN_PLAYING;
}

static void show_fragility(const City *city, const Failures *failures, StoryStatus *status) {
    for (int i = 0; i < failures->count; i++) {
        const Condition *first = &failures->items[i].when.items[0];
        if (first->is != IS_DAMAGED || first->negated)
            continue;
        Entity car = cast_member(&city->story->run.cast, first->who);
        if (!car.generation || !entity_equal(car, city->players[CAREER_PLAYER].car))
            continue;
        status->fragile = true;
        status->condition = rampf(first->amount, 0, car_harm(city, car));
    }
}

void stage_fill_status(const City *city, StoryStatus *status) {
    const Stage *stage = story_stage(city);
    /* A race has a HUD of its own. */
    if (street_race_phase(city) == STREET_RACE_NONE)
        write_objective(city, status->objective);
    status->timed = stage->time_limit_s > 0;
    status->seconds_left = maxf(0, seconds_left(city, stage));
    show_fragility(city, &city->story->mission->failures, status);
    show_fragility(city, &stage->failures, status);
}
