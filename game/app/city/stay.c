#include "game/app/city/stay.h"

#include <stdio.h>

#include "common/clock.h"
#include "common/json.h"
#include "game/sim/city/career/save.h"
#include "game/sim/city/people/people.h"
#include "game/sim/city/scenario/trial.h"
#include "game/sim/city/traffic/town_car.h"
#include "game/sim/content.h"

#define GUEST_HOUR 10.0f
#define HEADLESS_S 60.0

const TownPlan *stay_town_plan(const Assets *assets, Error *err) {
    return assets_require(assets, &TOWN_KIND, "kerbside", err);
}

bool stay_is_for_a_guest(const Options *options) {
    const CityOptions *city = &options->in_city;
    return options->autopilot || options->race.car || options->race.seed >= 0 || city->place ||
           city->hour >= 0 || city->scenario;
}

static CityDef city_def(Stay *stay) {
    const Options *options = stay->def.options;
    const CityOptions *wish = &options->in_city;
    bool guest = stay->def.guest;
    return (CityDef){
        .assets = stay->def.data->assets,
        .town = stay->def.town,
        .seed = options->race.seed >= 0 ? (int)options->race.seed : 1,
        .traffic = wish->traffic >= 0 ? (int)wish->traffic : USUAL_TRAFFIC,
        .pedestrians = wish->pedestrians >= 0 ? (int)wish->pedestrians : USUAL_PEDESTRIANS,
        .hour = guest && wish->hour >= 0 ? (float)wish->hour : GUEST_HOUR,
        .career = !guest,
        .story = !guest,
        .police = !(guest && options->autopilot),
        .jobs = stay->def.data->jobs,
        .times = stay->def.options->headless ? NULL : &stay->times,
    };
}

/* With `car_name`, at its wheel. */
static bool join_as_guest(Stay *stay, Pose pose, const char *car_name, Error *err) {
    City *city = stay->city;
    const Car *car = car_name ? assets_require(city->sim.assets, &CAR_KIND, car_name, err) : NULL;
    if (car_name && !car)
        return false;
    Entity seat = car ? town_car_spawn(city, &(TownCarDef){car, pose}) : (Entity){0};
    city_join(city, 0, pose);
    if (car)
        person_place_in_seat(city, city->players[0].person, (CarSeat){seat, SEAT_DRIVER});
    city->players[0].autopilot = stay->def.options->autopilot;
    return true;
}

static void end_scenario(Stay *stay) {
    if (stay->trial)
        trial_end(stay->trial);
    memory_release(&stay->trial);
}

static bool begin_scenario(Stay *stay, Error *err) {
    const Assets *assets = stay->def.data->assets;
    const Scenario *scenario =
        assets_require(assets, &SCENARIO_KIND, stay->def.options->in_city.scenario, err);
    if (!scenario)
        return error_wrap(err, "--scenario");
    CityDef usual = city_def(stay);
    CityDef def = scenario_city_def(scenario, assets, usual.town, usual.seed);
    def.jobs = usual.jobs;
    def.times = usual.times;
    city_free(&stay->city);
    end_scenario(stay);
    stay->city = city_new(&def);
    stay->trial = memory_zeroed(1, sizeof *stay->trial);
    trial_begin(stay->trial, scenario, stay->city);
    return true;
}

static bool begin_as_guest(Stay *stay, Error *err) {
    const Options *options = stay->def.options;
    if (options->in_city.scenario)
        return begin_scenario(stay, err);
    const Town *town = stay->def.town;
    const char *name = options->in_city.place ?: "home";
    const Place *place = town_find_place(town, name);
    if (!place) {
        AUTO(buffer_free) Buffer names = {0};
        for (int i = 0; i < town->place_count; i++)
            buffer_printf(&names, "%s%s", i ? ", " : "", town->places[i].name);
        return error_set(err, "--place is '%s', expected one of %s", name, buffer_text(&names));
    }
    if (!options->autopilot && !options->race.car)
        return join_as_guest(stay, place->stop, NULL, err);
    return join_as_guest(stay, lane_pose(&town->lanes[place->kerb.lane], place->kerb.along_m),
                         options->race.car_name, err);
}

static void step(Stay *stay) {
    Trial *trial = stay->trial;
    if (!trial) {
        city_step(stay->city, &stay->input);
        return;
    }
    bool was_playing = trial->state == TRIAL_PLAYING;
    trial_step(trial, stay->city);
    if (was_playing && trial->state == TRIAL_PASSED)
        city_notify(stay->city, 0, "The scenario has passed");
    if (was_playing && trial->state == TRIAL_FAILED)
        error_format(&stay->news, "The scenario has failed: %s", trial->reason.message);
}

static void carry_out_order(void *context) {
    Stay *stay = context;
    CitySnapshot *snapshot = &stay->snapshots[stay->filling];
    city_snapshot_begin(snapshot);
    for (int tick = 0; tick < stay->ticks; tick++) {
        step(stay);
        stay->input.request = (CityRequest){0};
        city_snapshot_note_tick(snapshot, stay->city, 0);
    }
    city_snapshot_take(snapshot, stay->city, 0);
    if (stay->save_file) {
        save_file_keep_up(stay->save_file, stay->city);
        save_file_take_news(stay->save_file, &stay->news);
    }
}

static bool begin_career(Stay *stay, Error *err) {
    AUTO_FREE char *folder = player_path("city");
    AUTO(city_save_free) CitySave *save = NULL;
    if (!save_file_open(folder, &stay->save_file, &save, &stay->news, err))
        return false;
    career_begin(stay->city, save);
    return true;
}

static void save_and_close(Stay *stay) {
    save_file_write_city(stay->save_file, stay->city);
    if (!save_file_wait(stay->save_file, &stay->news))
        fprintf(stderr, "kerbside: %s\n", stay->news.message);
    save_file_close(&stay->save_file);
}

bool stay_begin(Stay *stay, const StayDef *def, Error *err) {
    *stay = (Stay){*def, .times = {clock_seconds}};
    CityDef city = city_def(stay);
    stay->city = city_new(&city);
    if (!(def->guest ? begin_as_guest : begin_career)(stay, err))
        return false;
    if (!frame_worker_start(carry_out_order, stay, &stay->worker, err))
        return false;
    stay_order(stay, 1, (CityInput){0});
    return true;
}

void stay_end(Stay *stay) {
    frame_worker_stop(&stay->worker);
    if (stay->save_file)
        save_and_close(stay);
    city_free(&stay->city);
    end_scenario(stay);
    city_snapshot_free(&stay->snapshots[0]);
    city_snapshot_free(&stay->snapshots[1]);
}

const CitySnapshot *stay_settle(Stay *stay) {
    frame_worker_wait(stay->worker);
    return &stay->snapshots[stay->filling];
}

void stay_order(Stay *stay, int ticks, CityInput input) {
    stay->ticks = ticks;
    stay->input = input;
    stay->filling = !stay->filling;
    frame_worker_go(stay->worker);
}

static void move_guest(Stay *stay, const City *old) {
    const CitySnapshot *last = stay_settle(stay);
    Pose pose = last->status.pose;
    const CarStatus *car = last->status.in_car ? &last->world.cars[0] : NULL;
    if (car)
        pose = (Pose){pose_to_world(car->pose, car->ground_offset), car->pose.rotation};
    stay->city->day_ticks = old->day_ticks;
    Error gone;
    if (!join_as_guest(stay, pose, car ? car->car->asset.name : NULL, &gone))
        join_as_guest(stay, pose, NULL, &gone);
}

static void move_career(Stay *stay, const City *old) {
    AUTO(buffer_free) Buffer bytes = {0};
    AUTO(city_save_free) CitySave *save = NULL;
    city_save_encode(old, &bytes);
    city_save_decode(bytes.data, bytes.size, &save, &stay->news);
    career_begin(stay->city, save);
}

void stay_move(Stay *stay, const Town *town) {
    stay_settle(stay);
    stay->def.town = town;
    if (stay->trial && begin_scenario(stay, &stay->news)) {
        stay_order(stay, 1, (CityInput){0});
        return;
    }
    end_scenario(stay);
    AUTO(city_free) City *old = stay->city;
    CityDef def = city_def(stay);
    stay->city = city_new(&def);
    (stay->def.guest ? move_guest : move_career)(stay, old);
    stay_order(stay, 1, (CityInput){0});
}

void stay_start_over(Stay *stay) {
    stay_settle(stay);
    if (!save_file_retire(stay->save_file, stay->city, &stay->news))
        return;
    city_free(&stay->city);
    CityDef def = city_def(stay);
    stay->city = city_new(&def);
    career_begin(stay->city, NULL);
    save_file_write_city(stay->save_file, stay->city);
    stay_order(stay, 1, (CityInput){0});
}

bool stay_headless(const Options *options, const GameData *data, Error *err) {
    const TownPlan *plan = stay_town_plan(data->assets, err);
    if (!plan)
        return false;
    AUTO(town_free) Town *town = town_new(plan);
    AUTO(stay_end) Stay stay = {0};
    if (!stay_begin(&stay, &(StayDef){options, data, town, .guest = true}, err))
        return false;
    double seconds = options->screenshot_at_s > 0 ? options->screenshot_at_s : HEADLESS_S;
    stay_settle(&stay);
    while (stay.city->sim.tick < seconds * TICKS_PER_SECOND)
        step(&stay);
    Vec3 at = stay.city->players[0].position;
    Id hash = city_state_hash(stay.city);
    AUTO_JSON json_t *report =
        json_pack("{s:i, s:s, s:s, s:[fff]}", "ticks", stay.city->sim.tick, "state_hash", hash.hex,
                  "district", town_district_at(town, at), "position", at.x, at.y, at.z);
    if (options->json)
        json_print(report);
    else
        printf("The autopilot drove for %.0f s, and got to %s.\n", seconds,
               town_district_at(town, at));
    return true;
}
