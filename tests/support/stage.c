#include "tests/support/stage.h"

#include <assert.h>

#include "game/sim/ai/driver.h"

enum { MAX_FILES = 8 };

static const ExtraFile OVAL = {
    "tracks", "oval",
    "{'name': 'Oval', 'width_m': 14, 'runoff_m': 5, 'start': 2, 'gates': 8, 'points': ["
    "{'at': [-200, 0, 0]}, {'at': [-100, 0, 0]}, {'at': [0, 0, 0]}, {'at': [250, 0, 0]}, "
    "{'at': [450, 0, 0]}, {'at': [510, 0, 0]}, {'at': [560, 0, 0]}, {'at': [560, 90, 0]}, "
    "{'at': [500, 90, 0]}, {'at': [150, 90, 0]}, {'at': [-200, 90, 0]}, {'at': [-260, 90, 0]}, "
    "{'at': [-260, 0, 0]}]}"};

void stage_open(Scene *scene, const StageDef *def) {
    ExtraFile files[MAX_FILES + 2] = {OVAL};
    for (int i = 0; def->files && def->files[i].name && i < MAX_FILES; i++)
        files[i + 1] = def->files[i];
    scene->assets = scene_assets(files);
    RaceSetup *setup = &scene->setup;
    Mode mode = def->parts ? MODE_KART : MODE_RACE;
    *setup = (RaceSetup){assets_find(scene->assets, mode_kinds(mode).track, def->track ?: "oval"),
                         mode, def->laps ?: 3, .ai = def->ai};
    for (; setup->car_count < MAX_CARS && def->cars[setup->car_count]; setup->car_count++)
        setup->cars[setup->car_count] =
            assets_find(scene->assets, mode_kinds(mode).car, def->cars[setup->car_count]);
    Error err;
    bool parsed = kart_build_parse(scene->assets, def->parts ?: "", false, &setup->karts[0], &err);
    assert(parsed);
    scene->course = course_new(setup->track);
    scene->race = race_new(&(RaceDef){scene->assets, scene->course, setup, .unseen = true});
    while (scene->race->sim.tick < COUNTDOWN_TICKS)
        race_step(scene->race, NULL);
}

void stage_fling(Scene *scene, int number, Mark mark) {
    Race *race = scene->race;
    Station station = course_at(scene->course, mark.distance_m);
    Vec3 nose = quat_rotate(quat_around(station.up, mark.turn_deg * DEGREES), station.forward);
    const Vehicle *vehicle = world_state(race->sim.world, race->cars[number], VEHICLE);
    Pose pose = {vec3_step(station_point(&station, mark.offset_m), station.up,
                           mark.up_m - vehicle->physics.ground_z),
                 quat_facing(nose, station.up)};
    body_place(race->sim.world, race->cars[number],
               &(BodyMotion){pose, vec3_scale(nose, mark.speed_mps)});
    Racer *racer = race_racer(race, number);
    racer->station = course_wrap(scene->course, (int)(mark.distance_m / scene->course->spacing_m));
    racer->distance_m = mark.distance_m;
    racer->offset_m = mark.offset_m;
    Driver *driver = world_state(race->sim.world, race->cars[number], DRIVER);
    driver->craft = racecraft_from(mark.offset_m);
    driver->recovery = (Recovery){mark.distance_m};
}

static float gate_m(const Course *course, int gate) {
    return (float)course_gate_station(course, gate) * course->spacing_m;
}

void stage_put(Scene *scene, int number, Mark mark) {
    stage_fling(scene, number, mark);
    Racer *racer = race_racer(scene->race, number);
    racer->gates_passed = 0;
    while (gate_m(scene->course, racer->gates_passed + 1) < mark.distance_m)
        racer->gates_passed++;
    racer->since_gate_m = mark.distance_m - gate_m(scene->course, racer->gates_passed);
}

static bool is_car(const Race *race, const Contact *contact, int side) {
    Entity entity = {contact->owners[side].index, contact->owners[side].generation};
    return world_state(race->sim.world, entity, RACER) != NULL;
}

bool stage_cars_touch(const Scene *scene) {
    int count;
    const Contact *contacts = physics_contacts(scene->race->sim.physics, &count);
    for (int i = 0; i < count; i++)
        if (is_car(scene->race, &contacts[i], 0) && is_car(scene->race, &contacts[i], 1))
            return true;
    return false;
}
