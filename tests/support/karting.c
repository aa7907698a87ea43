#include "tests/support/karting.h"

#include <assert.h>

#include "common/text.h"
#include "game/sim/components/transform.h"

static const char OVAL[] =
    "{'name': 'Oval', 'width_m': 40, 'start': 1, 'gates': 3, 'surface': '%s', 'props': [%s],"
    " 'points': [{'at': [-750, 0, 0]}, {'at': [-500, 0, 0]}, {'at': [-250, 0, 0]}, {'at': [0, 0, "
    "0]},"
    " {'at': [250, 0, 0]}, {'at': [500, 0, 0]}, {'at': [750, 0, 0]}, {'at': [950, 200, 0]},"
    " {'at': [750, 400, 0]}, {'at': [0, 400, 0]}, {'at': [-750, 400, 0]}, {'at': [-950, 200, 0]}]}";

static KartBuild build_from(const Assets *assets, const char *text) {
    KartBuild plain, chosen;
    Error err;
    bool parsed = kart_build_parse(assets, "racer+plain_engine+plain_wheels+plain_gadget", false,
                                   &plain, &err) &&
                  kart_build_parse(assets, text ?: "", false, &chosen, &err);
    assert(parsed);
    for (int slot = 0; slot < KART_SLOTS; slot++)
        chosen.parts[slot] = chosen.parts[slot] ?: plain.parts[slot];
    return chosen;
}

void karting_open(Karting *karting, const KartingDef *def) {
    AUTO_FREE char *oval =
        def->bare_track
            ? text_format("{'extends': '%s', 'props': [%s]}", def->bare_track, def->props ?: "")
            : text_format(OVAL, def->surface ?: "asphalt", def->props ?: "");
    const ExtraFile files[] = {
        {"kart_tracks", "oval", oval},
        {"kart_parts", "plain_engine", "{'name': 'Plain', 'slot': 'engine'}"},
        {"kart_parts", "plain_wheels", "{'name': 'Plain', 'slot': 'wheels'}"},
        {"kart_parts", "plain_gadget", "{'name': 'Plain', 'slot': 'gadget'}"},
        {"entities", "ceiling",
         "{'components': {'body': {'size_m': [100, 100, 1], 'center': [0, 0, 20.5],"
         " 'material': 'sticky', 'group': 'ground'}}}"},
        {0},
    };
    Assets *assets = scene_assets(files);
    RaceSetup setup = {assets_find(assets, &KART_TRACK_KIND, def->track ?: "oval"), MODE_KART,
                       .laps = 3, .car_count = def->karts ?: 1, .ai = AI_EASY};
    for (int number = 0; number < setup.car_count; number++) {
        const char *character = number == 0 ? def->character : NULL;
        setup.cars[number] = assets_find(assets, &CHARACTER_KIND, character ?: "pico");
        setup.karts[number] = build_from(assets, number == 0 ? def->parts : NULL);
    }
    *karting = (Karting){assets, course_new(setup.track)};
    karting->race = race_new(&(RaceDef){assets, karting->course, &setup, .unseen = true});
    karting->race->sim.tick = def->counting_down ? 0 : COUNTDOWN_TICKS;
}

void karting_close(Karting *karting) {
    race_free(&karting->race);
    course_free(&karting->course);
    assets_free(&karting->assets);
}

void karting_place(Karting *karting, int number, Vec2 at, float speed_mps) {
    Race *race = karting->race;
    Karter karter = karter_of(race, number);
    Pose pose = {{at.x, at.y, -karter.vehicle->physics.ground_z},
                 quat_facing((Vec3){1, 0, 0}, VEC3_UP)};
    body_place(race->sim.world, race->cars[number], &(BodyMotion){pose, {speed_mps, 0, 0}});
    racer_relocate(karter.racer, race, course_nearest(race->course, pose.position), pose.position);
    karter.kart->speed_mps = speed_mps;
    karting->inputs[number].throttle = speed_mps > 0 ? INPUT_FULL_PEDAL : 0;
}

/* Stands in for the AI, so that no test of the rules depends on it. */
static void step(Karting *karting) {
    Race *race = karting->race;
    System systems[MAX_SYSTEMS + 1] = {0};
    int count = 0;
    for (const System *system = RACE_SYSTEMS; system->name; system++)
        if (!text_equal(system->name, "kart AI"))
            systems[count++] = *system;
    for (int number = 0; number < race->setup.car_count; number++)
        *karter_of(race, number).controls = controls_from(karting->inputs[number]);
    race->sim.effects.played_count = 0;
    systems_run(systems, race->sim.world, NULL, NULL);
    race->sim.tick++;
}

void karting_run(Karting *karting, float seconds) {
    for (int tick = ticks_in(seconds); tick > 0; tick--)
        step(karting);
}

void karting_tap(Karting *karting, int number, int button) {
    karting->inputs[number].buttons |= button;
    step(karting);
    karting->inputs[number].buttons &= ~button;
    step(karting);
}

void karting_give(Karting *karting, int number, const char *item) {
    const Power *power = assets_find(karting->assets, &POWER_KIND, item);
    karting_kart(karting, number)->item = ref_to(power);
    karting_kart(karting, number)->item_uses = power->uses;
}

Kart *karting_kart(const Karting *karting, int number) {
    return karter_of(karting->race, number).kart;
}

Vec3 karting_position(const Karting *karting, int number) {
    return race_car_pose(karting->race, number).position;
}

int karting_count(const Karting *karting, const char *entity_type) {
    return scene_table(&(Scene){.race = karting->race}, entity_type)->count;
}
