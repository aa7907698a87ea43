#include "common/text.h"
#include "game/sim/car/car.h"
#include "game/sim/city/career/career.h"
#include "game/sim/city/career/delivery.h"
#include "game/sim/city/career/street_race.h"
#include "game/sim/city/police/police.h"
#include "game/sim/city/scripts/scripts.h"
#include "game/sim/city/story/progress.h"

#define PIN_M 12.0f
#define PIN_MPS 2.5f
#define MISSION_AMBER ((Color){1, 0.5f, 0.03f, 1})

enum {
    FAILED_TICKS = 20 * TICKS_PER_SECOND,
    PASSED_TICKS = 6 * TICKS_PER_SECOND,
    /* So that the key that skips a line or an arrest does not also try again. */
    RETRY_TICKS = TICKS_PER_SECOND / 4,
};

Story *story_new(City *city) {
    AssetList missions = assets_of_kind(city->sim.assets, &MISSION_KIND);
    for (int i = 0; i < missions.count; i++)
        troupe_reserve(&((const Mission *)missions.items[i])->troupe, city);
    Story *story = memory_zeroed(1, sizeof *story);
    story->phase = STORY_WAITING;
    return story;
}

void story_free(Story **handle) {
    memory_release(handle);
}

static const Mission *next_mission(const City *city) {
    AssetList missions = assets_of_kind(city->sim.assets, &MISSION_KIND);
    for (int i = 0; i < missions.count; i++) {
        const Mission *mission = (const Mission *)missions.items[i];
        if (!career_has_flag(city, mission->asset.name) &&
            (!mission->after.target || career_has_flag(city, mission->after.name)))
            return mission;
    }
    return NULL;
}

static void enter_phase(City *city, StoryPhase phase) {
    Story *story = city->story;
    story->phase = phase;
    story->phase_ticks = 0;
    story->left_the_pin = false;
    police_set_lenient(city, CAREER_PLAYER, phase == STORY_PLAYING && story->mission->lenient);
    career_ask_for_save(city);
}

static void tell(City *city, CityEventKind kind, const char *text) {
    scripts_tell(city, (CityEvent){kind, CAREER_PLAYER}, city->story->mission->asset.name, text);
}

void story_open_mission(City *city) {
    Story *story = city->story;
    story->run = (Run){{city, &story->mission->troupe, CAREER_PLAYER, KEEP_MISSION, story->retry}};
    enter_phase(city, STORY_PLAYING);
}

static void start(City *city) {
    Story *story = city->story;
    /* Whatever went wrong last time is forgiven. */
    if (story->phase == STORY_FAILED)
        police_pardon(city, CAREER_PLAYER);
    story_open_mission(city);
    cast_gather(&story->run.cast);
    tell(city, EVENT_MISSION_STARTED, story->mission->title);
    stage_begin(city, story->checkpoint, 0);
}

static void stop(City *city, StoryPhase phase) {
    stage_end(city);
    run_end(&city->story->run);
    if (phase != STORY_WAITING && !police_have(city, CAREER_PLAYER))
        talk_hush(city, CAREER_PLAYER);
    enter_phase(city, phase);
}

static void reward(City *city, const Mission *mission) {
    career_set_flag(city, mission->asset.name);
    if (mission->reward.money)
        career_pay(city, mission->reward.money, mission->title);
    if (mission->reward.car.target)
        career_give_car(city, mission->reward.car.target);
}

static void pass(City *city) {
    const Mission *mission = city->story->mission;
    tell(city, EVENT_MISSION_PASSED, mission->title);
    stop(city, STORY_WAITING);
    reward(city, mission);
    *city->story = (Story){STORY_WAITING, .passed = mission, .passed_tick = city->sim.tick};
}

static void play(City *city) {
    Story *story = city->story;
    if (city->players[CAREER_PLAYER].input.request.kind == REQUEST_ABANDON_MISSION) {
        tell(city, EVENT_MISSION_ABANDONED, story->mission->title);
        stop(city, STORY_SET_ASIDE);
        return;
    }
    RunState state = stage_step(city);
    if (state == RUN_FAILED) {
        tell(city, EVENT_MISSION_FAILED, story->reason);
        stop(city, STORY_FAILED);
        story->retry = true;
    } else if (state == RUN_DONE && story->stage + 1 == story->mission->stages.count) {
        pass(city);
    } else if (state == RUN_DONE) {
        stage_end(city);
        stage_begin(city, story->stage + 1, 0);
        career_ask_for_save(city);
    }
}

static bool player_is_busy(const City *city) {
    return police_stars(city, CAREER_PLAYER) > 0 || delivery_truck(city).generation ||
           street_race_phase(city) != STREET_RACE_NONE;
}

static bool has_come_to_the_pin(City *city) {
    Story *story = city->story;
    const Player *player = &city->players[CAREER_PLAYER];
    Pose pin;
    if (!town_locate(city->town, story->mission->start, &pin))
        return false;
    float away_m = vec3_distance(player->position, pin.position);
    story->left_the_pin |= away_m > 3 * PIN_M;
    return story->left_the_pin && away_m < PIN_M && vec3_length(player->velocity_mps) < PIN_MPS;
}

static bool is_called_for(City *city) {
    const Story *story = city->story;
    const Player *player = &city->players[CAREER_PLAYER];
    if (police_have(city, CAREER_PLAYER))
        return false;
    if (player->input.request.kind == REQUEST_START_MISSION)
        return true;
    if (story->phase == STORY_FAILED)
        return story->phase_ticks > RETRY_TICKS && (player->pressed & KEY_SKIP);
    if (player_is_busy(city))
        return false;
    if (story->phase == STORY_SET_ASIDE)
        return has_come_to_the_pin(city);
    return (float)story->phase_ticks >= story->mission->delay_s * TICKS_PER_SECOND;
}

static void wait_for_the_player(City *city) {
    Story *story = city->story;
    story->mission = story->mission ?: next_mission(city);
    if (!story->mission) {
        story->phase = STORY_OVER;
        return;
    }
    bool held_up =
        story->phase == STORY_FAILED ? police_have(city, CAREER_PLAYER) : player_is_busy(city);
    story->phase_ticks += !held_up;
    if (is_called_for(city)) {
        start(city);
    } else if (story->phase == STORY_FAILED && story->phase_ticks > FAILED_TICKS) {
        enter_phase(city, STORY_SET_ASIDE);
        city_notify(city, CAREER_PLAYER, "%s will wait for you. It is on the map.",
                    story->mission->title);
    }
}

void story_system(void *game) {
    City *city = game;
    if (!city->story || !city->players[CAREER_PLAYER].present)
        return;
    if (city->story->phase == STORY_PLAYING)
        play(city);
    else if (city->story->phase != STORY_OVER)
        wait_for_the_player(city);
}

bool story_offers_retry(const City *city) {
    return city->story && city->story->phase == STORY_FAILED && !police_have(city, CAREER_PLAYER);
}

void story_skip_to(City *city, const Mission *mission) {
    for (const Mission *earlier = mission->after.target; earlier; earlier = earlier->after.target)
        reward(city, earlier);
    city->story->mission = mission;
}

static void show_reward(const Mission *mission, StoryStatus *status) {
    const Car *car = mission->reward.car.target;
    text_store(status->passed, sizeof status->passed, mission->title);
    text_store(status->reward_car, sizeof status->reward_car, car ? car->title : "");
    status->reward_money = mission->reward.money;
}

void story_fill_status(const City *city, CityStatus *status) {
    const Story *story = city->story;
    StoryStatus *shown = &status->story;
    *shown = (StoryStatus){story ? story->phase : STORY_OVER};
    if (story && story->passed && city->sim.tick - story->passed_tick < PASSED_TICKS)
        show_reward(story->passed, shown);
    if (!story || !story->mission)
        return;
    text_store(shown->title, sizeof shown->title, story->mission->title);
    if (story->phase == STORY_PLAYING)
        stage_fill_status(city, shown);
    if (story->phase == STORY_FAILED)
        text_store(shown->objective, sizeof shown->objective, story->reason);
    Pose pin;
    if (story->phase == STORY_SET_ASIDE && town_locate(city->town, story->mission->start, &pin))
        *GROWING_PUSH(status->pins) =
            (MapPin){"star", story->mission->title, pin.position, MISSION_AMBER, .always = true};
}
