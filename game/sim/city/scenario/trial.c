#include "game/sim/city/scenario/trial.h"

#include <stdlib.h>

#include "game/sim/city/career/career.h"
#include "game/sim/city/career/head_start.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/scripts/cast.h"
#include "game/sim/city/story/story.h"

/* In one tick: more than any car covers. */
#define JUMP_M 1.0f
#define RESUMES_WITHIN_M 5.0f
#define ENDS_WITHIN_M 30.0f
#define USUAL_TIMEOUT_S 600.0f

CityDef scenario_city_def(const Scenario *scenario, const Assets *assets, const Town *town,
                          int seed) {
    return (CityDef){.assets = assets,
                     .town = town,
                     .seed = seed,
                     .traffic = USUAL_TRAFFIC,
                     .pedestrians = USUAL_PEDESTRIANS,
                     .hour = scenario->hour,
                     .career = true,
                     .story = scenario->mission.target,
                     .police = true};
}

static Vec3 player_position(const City *city) {
    return person_pose(city, city->players[CAREER_PLAYER].person).position;
}

void trial_begin(Trial *trial, const Scenario *scenario, City *city) {
    *trial = (Trial){scenario};
    bot_open(&trial->bot, city->town);
    career_begin_ahead(city, &(HeadStart){scenario->money, scenario->won.items, scenario->won.count,
                                          scenario->car.target, scenario->on_grid.target});
    city->day_ticks = (int32_t)(scenario->hour / 24 * TICKS_PER_DAY) % TICKS_PER_DAY;
    if (scenario->mission.target)
        story_skip_to(city, scenario->mission.target);
    trial->last_position = trial->firm_position = player_position(city);
}

void trial_end(Trial *trial) {
    bot_close(&trial->bot);
    free(trial->events.items);
    *trial = (Trial){0};
}

static bool check_stride(Trial *trial, const City *city, Error *err) {
    Vec3 position = player_position(city);
    float stride_m = vec3_distance(position, trial->last_position);
    trial->last_position = position;
    const Player *player = &city->players[CAREER_PLAYER];
    if (!player->driving || car_find_footing(city, player->car, &(Pose){0}))
        trial->firm_position = position;
    /* Skipping a scene is the player's own choice, and the game says when it cuts. */
    if (trial->skipped && city_heard(city, EVENT_CUT, CAREER_PLAYER)) {
        trial->skipped = false;
        return true;
    }
    trial->longest_stride_m = maxf(trial->longest_stride_m, stride_m);
    return stride_m <= JUMP_M || error_set(err, "the player jumped %.1f m", (double)stride_m);
}

static bool check_event(const Trial *trial, const Step *step, const CityEvent *event, Error *err) {
    const Happenings *forbid = &trial->scenario->forbid;
    bool awaited = step->until && happening_matches(step->until, event);
    bool unwanted = !awaited && step->kind == STEP_PLAY && event->kind == EVENT_MISSION_FAILED;
    for (int i = 0; i < forbid->count; i++)
        unwanted |= happening_matches(&forbid->items[i], event);
    return !unwanted || error_set(err, "%s %s happened%s%s", EVENT_NAMES[event->kind], event->name,
                                  event->text[0] ? ": " : "", event->text);
}

static bool check_end(const Trial *trial, const City *city, Error *err) {
    const Scenario *scenario = trial->scenario;
    int found = 0;
    for (size_t i = 0; i < trial->events.count && found < scenario->expect.count; i++)
        found += happening_matches(&scenario->expect.items[found], &trial->events.items[i].event);
    if (found < scenario->expect.count)
        return error_set(err, "expect[%d]: %s %s did not happen", found,
                         EVENT_NAMES[scenario->expect.items[found].event],
                         scenario->expect.items[found].name);
    Pose end;
    if (town_locate(city->town, scenario->ends_at, &end) &&
        vec3_distance(end.position, trial->last_position) > ENDS_WITHIN_M)
        return error_set(err, "the player ended %.0f m from %s",
                         (double)vec3_distance(end.position, trial->last_position),
                         scenario->ends_at);
    return !police_have(city, CAREER_PLAYER) || error_set(err, "the police still have the player");
}

/* Sets `done` if the step is. */
static bool judge_tick(Trial *trial, const City *city, const Step *step, bool *done, Error *err) {
    float spent_s = (float)trial->step_ticks / TICKS_PER_SECOND;
    *done = step->seconds > 0 ? spent_s >= step->seconds : !step->until && trial->step_finished;
    for (int i = 0; i < city->heard.count; i++) {
        const CityEvent *event = &city->heard.items[i];
        if (event->player != CAREER_PLAYER)
            continue;
        *GROWING_PUSH(trial->events) = (NotedEvent){trial->ticks, *event};
        *done |= step->until && happening_matches(step->until, event);
        if (!check_event(trial, step, event, err))
            return false;
    }
    if (!*done && spent_s > (step->timeout_s ?: USUAL_TIMEOUT_S))
        return error_set(err, "it was not done in %.0f s", (double)spent_s);
    return check_stride(trial, city, err);
}

void trial_step(Trial *trial, City *city) {
    if (trial->state != TRIAL_PLAYING) {
        CityInput input = bot_play(&trial->bot, city, &(Step){STEP_WAIT}, &trial->step_finished);
        city_step(city, &input);
        return;
    }
    const Step *step = &trial->scenario->steps.items[trial->step];
    CityInput input = bot_play(&trial->bot, city, step, &trial->step_finished);
    trial->skipped |= (input.keys & KEY_SKIP) && police_have(city, CAREER_PLAYER);
    city_step(city, &input);
    trial->ticks++;
    trial->step_ticks++;
    bool done = false;
    if (!judge_tick(trial, city, step, &done, &trial->reason)) {
        error_prepend(&trial->reason, "steps[%d] (%s)", trial->step, STEP_NAMES[step->kind]);
        trial->state = TRIAL_FAILED;
    } else if (done) {
        bot_start_afresh(&trial->bot);
        trial->step_ticks = 0;
        if (++trial->step == trial->scenario->steps.count)
            trial->state = check_end(trial, city, &trial->reason) ? TRIAL_PASSED : TRIAL_FAILED;
    }
}

void trial_resume(Trial *trial, const City *city) {
    float moved_m = vec3_distance(player_position(city), trial->firm_position);
    trial->last_position = trial->firm_position = player_position(city);
    /* Loading skips what is left of an arrest. */
    trial->skipped |= police_have(city, CAREER_PLAYER);
    bot_start_afresh(&trial->bot);
    if (moved_m <= RESUMES_WITHIN_M || trial->state != TRIAL_PLAYING)
        return;
    error_format(&trial->reason, "loading moved the player by %.1f m", (double)moved_m);
    trial->state = TRIAL_FAILED;
}
