#include "game/sim/kart/pilot.h"

#include "game/sim/kart/handling.h"

static const Field TUNING_FIELDS[] = {
    FIELD(PilotTuning, look_ahead_s, FIELD_FLOAT, "How far ahead it steers for", 0.1, 3,
          .fallback = {0.5}),
    {0},
};
const Schema PILOT_TUNING = {"pilot", sizeof(PilotTuning), TUNING_FIELDS};

static const Field STATE_FIELDS[] = {FIELD(Pilot, slow_ticks, FIELD_INT, .max = 2e9), {0}};
const Schema PILOT_STATE = {"pilot", sizeof(Pilot), STATE_FIELDS};

static void steer(const Karter *karter, Pilot *pilot, const PilotTuning *tuning) {
    Race *race = karter->race;
    float speed_mps = maxf(karter->kart->speed_mps, 8);
    Station ahead =
        course_at(race->course, karter->racer->distance_m + speed_mps * tuning->look_ahead_s);
    Vec3 goal = pose_to_local(karter->pose, station_point(&ahead, 0.7f * ahead.line_offset_m));
    float wanted_radps = 2 * speed_mps * goal.x / (goal.x * goal.x + goal.y * goal.y + 1);
    float lock = clampf(wanted_radps / kart_turn_radps(karter->kart, speed_mps), -1, 1);
    bool slow = karter->kart->speed_mps < 3 && !racer_is_held(karter->racer, race);
    pilot->slow_ticks = slow ? pilot->slow_ticks + 1 : 0;
    int buttons = race->tick % 2 ? BUTTON_ITEM | BUTTON_ABILITY : 0;
    *karter->controls = (Controls){(int32_t)(lock * INPUT_FULL_STEER), INPUT_FULL_PEDAL, 0,
                                   pilot->slow_ticks > ticks_in(5) ? BUTTON_RESPAWN : buttons};
}

void pilot_system(void *game) {
    Race *race = game;
    for (int number = 0; race->setup.mode == MODE_KART && number < race->setup.car_count;
         number++) {
        Karter karter = karter_of(race, number);
        steer(&karter, world_state(race->world, race->cars[number], PILOT),
              world_tuning(race->world, race->cars[number], PILOT));
    }
}
